//! `--report`, on the runs of `walk.rs`. The browser tests look at the page itself.

use crate::desk::Desk;
use std::fs;

const COMMENTS: &str = include_str!("comments.html");

#[test]
#[ignore = "builds the probes"]
fn a_folder_of_any_text_gives_the_same_runs_as_one_file() {
    let desk = Desk::without_display();
    let rows = |path: &str| {
        let (code, printed) = desk.run("walk", &format!("--report {path}"));
        assert!(
            code == 0 && printed.contains("report.html, of 6 runs"),
            "{printed}"
        );
        let page = fs::read_to_string(desk.path("report.html")).unwrap();
        let rows = page.lines().filter(|line| line.contains("<tr data-run"));
        Vec::from_iter(rows.map(String::from))
    };
    fs::write(desk.path("comments.html"), COMMENTS).unwrap();
    let wanted = rows("comments.html");

    // As Notepad saves "Unicode", in a folder that has the last report and a picture too.
    let wide = ["\u{feff}", &COMMENTS.replace('\n', "\r\n")].concat();
    let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
    fs::create_dir_all(desk.path("jam/day 2")).unwrap();
    fs::write(desk.path("jam/day 2/chat.txt"), wide).unwrap();
    desk.copy("tests/library/images/stripes.png", "jam/avatar.png");
    fs::copy(desk.path("report.html"), desk.path("jam/old.html")).unwrap();
    assert_eq!(rows("jam"), wanted);

    fs::remove_file(desk.path("jam/day 2/chat.txt")).unwrap();
    for (path, error) in [
        ("jam", "jam: it has no code"),
        ("nothing", "nothing: cannot be read"),
    ] {
        assert_eq!(desk.run("walk", &format!("--report {path}")).0, 1);
        assert!(desk.errors().contains(error), "{}", desk.errors());
    }
}

#[test]
#[ignore = "builds the probes"]
fn it_replaces_no_file_but_a_report() {
    let desk = Desk::without_display();
    fs::write(desk.path("report.html"), COMMENTS).unwrap();
    assert_eq!(desk.run("walk", "--report report.html").0, 1);
    assert!(desk.errors().contains("which is not a report"));
    assert_eq!(
        fs::read_to_string(desk.path("report.html")).unwrap(),
        COMMENTS
    );
}
