// Checks the project's name, and sets the variables that the Liquid in the template's files uses.

// Why cargo or a file system would not take `name`, or "".
fn objection(name) {
    if name == "" {
        return "it has no letters";
    }
    if name.to_chars().some(|c| c > '~') {
        return "a package's name must be ASCII. The title, in game.toml, can be anything";
    }
    if name[0] <= '9' {
        return `a package's name cannot start with a digit. Try game-${name}`;
    }
    if name.len() > 64 {
        return "it is longer than 64 characters";
    }
    let snake = to_snake_case(name);
    let rust = ["alloc", "core", "proc_macro", "std", "test", "crate", "self", "super"];
    let cargo = ["build", "build_script_build", "deps", "examples", "incremental"];
    if snake in rust || snake in cargo {
        return `Rust keeps that name for itself. Try ${name}-game`;
    }
    let windows = ["aux", "con", "nul", "prn"];
    for digit in 1..=9 {
        windows += [`com${digit}`, `lpt${digit}`];
    }
    if name in windows {
        return `no file on Windows can have that name. Try ${name}-game`;
    }
    let parts = [
        "base", "broker", "decode", "devices", "embed", "graphics", "grid", "map", "online", "record",
        "sound", "tools", "ui",
    ];
    let crates = ["macroquad", "serde", "tickquad", "xtask"];
    for part in parts {
        crates.push("tickquad_" + part);
    }
    if snake in crates {
        return `the project uses a crate of that name. Try ${name}-game`;
    }
    ""
}

// cargo-generate's working folder has a random name, and is a hook's only source of chance.
fn random_suffix(folder) {
    let hash = 0;
    for c in folder {
        hash = (hash * 131 + c.to_int()) % 0xf0000000;
    }
    (0x10000000 + hash).to_hex()
}

if variable::is_set("project-name") && !variable::is_set("package") {
    let name = variable::get("project-name");
    // As cargo-generate names the folder.
    let slug = if name == to_snake_case(name) { name } else { to_kebab_case(name) };
    let reason = objection(slug);
    if reason != "" {
        abort(`The project cannot be called "${name}": ${reason}.`);
    }

    // "my-game" becomes "My Game", while "Tom & Jerry" is a title already.
    let is_title = name != slug && name.to_chars().all(|c| c >= ' ' && c != '\x7f');
    let title = if is_title { name } else { to_title_case(name) };
    variable::set("title", title);
    variable::set("package", slug);
    variable::set("newline", "\n");

    // For game.toml. Games on a jam site share one localStorage, and many are called "game".
    let id = `${slug}-${random_suffix(env::working_directory)}`;
    title.replace("\\", "\\\\");
    title.replace("\"", "\\\"");
    variable::set("names", "\n" + `title = "${title}"` + "\n" + `id = "${id}"`);
}
