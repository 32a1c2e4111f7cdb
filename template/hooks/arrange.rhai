// Turns a copy of this repository into a project that stands alone.

fn names_in(folder) {
    let names = [];
    for path in file::listdir(folder) {
        path.replace("\\", "/");
        names.push(path.split("/").pop());
    }
    names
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

for name in ["src", "crates", "embed", "web", "docs", "CHANGELOG.md", "Cargo.toml", "LICENSE"] {
    file::rename(`template/root-${name}`, `engine/${name}`);
}
// The scripts are the library's, and the page is the game's.
for name in names_in("engine/web") {
    if !name.ends_with(".js") {
        file::rename(`engine/web/${name}`, `web/${name}`);
    }
}
// The lock file pins the versions tested here. Cargo fits it to the project on its first run.
for name in [".cargo", ".gitattributes", "Cargo.lock"] {
    file::rename(`template/root-${name}`, name);
}
for name in ["xtask", "clippy.toml"] {
    file::rename(`template/${name}`, name);
}

file::rename("template/manifests/package.toml", "Cargo.toml");
file::rename(`template/root-assets/${starter}`, "assets");

file::delete("template");

// The folder may have its own, which a hook can neither read nor add to. See embed/src/adopt.rs.
if variable::get("is_init") {
    for name in [".gitignore", ".gitattributes"] {
        file::rename(name, `${name}.tickquad`);
    }
    print("The first build adds the template's lines to your .gitignore and .gitattributes.");
}

if variable::get("within_cargo_project") {
    print("The game is a workspace of its own, but you are inside another Cargo project.");
    print("If it is now added to that project's workspace members, take it out again.");
}
