//! The manual is true: its code compiles and passes its tests, and its links lead somewhere.

use crate::support::*;
use std::fs;
use std::path::Path;

/// Inserts each Rust block of `page` where the comment above it says: `<!-- FILE, after: TEXT -->`.
/// With `in place of:` it replaces that line, and with only `<!-- FILE -->` it is the whole file.
fn follow(page: &str, project: &Path) {
    let page = fs::read_to_string(Path::new(ROOT).join(page)).unwrap();
    let steps: Vec<_> = page.split("<!-- ").skip(1).collect();
    assert_eq!(
        page.matches(" -->\n```rust").count(),
        page.matches("```rust").count()
    );
    for step in steps {
        let (place, rest) = step.split_once(" -->\n```").unwrap();
        let (_language, rest) = rest.split_once('\n').unwrap();
        let block = rest.split_once("```").unwrap().0;
        let replaced = place.split_once(", in place of: ");
        let Some((file, anchor)) = replaced.or(place.split_once(", after: ")) else {
            fs::write(project.join(place), block).unwrap();
            continue;
        };
        let mut source = fs::read_to_string(project.join(file)).unwrap();
        let line = source
            .find(anchor)
            .unwrap_or_else(|| panic!("{file} has no `{anchor}`"));
        let end = line + source[line..].find('\n').unwrap() + 1;
        let start = replaced.map_or(end, |_| source[..line].rfind('\n').unwrap() + 1);
        source.replace_range(start..end, block);
        fs::write(project.join(file), source).unwrap();
    }
}

/// Follows `page` in a new blank game, and returns what its tests print.
fn test_after(page: &str, name: &str) -> String {
    let (template, place) = (Template::new(), Place::new());
    let args = ["--path", template.path(), "-dstarter=blank", "--name", name];
    let project = place.generate(&generators()[0], &args).unwrap();
    backdate(&project);
    follow(page, &project);
    let _turn = BUILDING.lock();
    let printed = run(&mut cargo_command(&project, "test"));
    assert!(!printed.contains("warning: unused"), "{printed}");
    printed
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn the_first_game_works_as_written() {
    let printed = test_after("docs/first-game.md", "first-game");
    assert!(
        printed.contains("the_best_score_is_remembered ... ok"),
        "{printed}"
    );
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn the_ghost_race_works_as_written() {
    let printed = test_after("docs/ghosts.md", "ghost-race");
    assert!(
        printed.contains("a_friend_races_my_best_lap ... ok"),
        "{printed}"
    );
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn the_couch_game_goes_online_as_written() {
    let printed = test_after("docs/online.md", "coins");
    assert!(printed.contains("test result: ok. 2 passed"), "{printed}");
}

#[test]
#[ignore = "needs cargo-generate and git"]
fn the_blank_starter_takes_screens_as_written() {
    let printed = test_after("template/blank/README.md", "with-screens");
    assert!(
        printed.contains("holding_right_walks_right ... ok"),
        "{printed}"
    );
}

#[test]
fn every_link_leads_to_a_file_and_heading() {
    let docs = fs::read_dir(Path::new(ROOT).join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut broken = Vec::new();
    for page in docs
        .chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name)))
        .filter(|page| page.extension().unwrap() == "md")
    {
        let text = fs::read_to_string(&page).unwrap();
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0);
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                page.clone()
            } else {
                page.parent().unwrap().join(file)
            };
            let found = match heading {
                "" => target.exists(),
                _ => fs::read_to_string(target)
                    .unwrap()
                    .to_lowercase()
                    .replace(',', "")
                    .replace(' ', "-")
                    .contains(&format!("#-{heading}\n")),
            };
            broken.extend((!found).then(|| format!("{}: {link}", page.display())));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
