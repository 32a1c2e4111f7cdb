// Turns a copy of this repository into a project that stands alone.

import "template/manifests/lock" as lock;

fn names_in(folder) {
    let names = [];
    for path in file::listdir(folder) {
        path.replace("\\", "/");
        names.push(path.split("/").pop());
    }
    names
}

// The lock file, with the game where cargo would sort it, so that cargo leaves the file alone.
fn lock_file(packages, game) {
    let heading = "\n[[package]]\n";
    let parts = packages.split(heading);
    let text = parts.shift();
    let before = parts.filter(|part| part < game);
    parts.insert(before.len(), game);
    for part in parts {
        text += heading + part;
    }
    text
}

let starter = variable::get("starter");

// template/ is deleted at the end, so whatever is not taken back out of it is left behind.
for name in names_in(".") {
    if name != "template" {
        file::rename(name, `template/root-${name}`);
    }
}
for folder in ["template/project", `template/${starter}`] {
    for name in names_in(folder) {
        file::rename(`${folder}/${name}`, name);
    }
}
// A hook cannot make a folder, but those two are now empty.
file::rename("template/project", "engine");
file::rename(`template/${starter}`, "web");

for name in ["src", "embed", "web", "docs", "LICENSE"] {
    file::rename(`template/root-${name}`, `engine/${name}`);
}
// The scripts are the library's, and the page is the game's.
for name in names_in("engine/web") {
    if !name.ends_with(".js") {
        file::rename(`engine/web/${name}`, `web/${name}`);
    }
}
for name in [".cargo", ".gitattributes"] {
    file::rename(`template/root-${name}`, name);
}
for name in ["xtask", "clippy.toml"] {
    file::rename(`template/${name}`, name);
}

file::rename("template/manifests/package.toml", "Cargo.toml");
file::rename("template/manifests/engine.toml", "engine/Cargo.toml");
file::rename(`template/manifests/${starter}.toml`, "game.toml");
let game = `name = "${variable::get("package")}"` + lock::GAME;
file::write("Cargo.lock", lock_file(lock::PACKAGES, game));

file::delete("template");

if variable::get("within_cargo_project") {
    print("The game is a workspace of its own, but you are inside another Cargo project.");
    print("If it is now added to that project's workspace members, take it out again.");
}
