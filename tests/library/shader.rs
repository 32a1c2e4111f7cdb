//! Loading shaders without a window.

use tickquad::{Asset, Assets, Result, Shader};

const MAIN: &str = "void main() { gl_FragColor = vec4(1.0); }\n";

fn load(text: impl AsRef<[u8]>) -> Result<Shader> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("My Glow.GLSL"), text).unwrap();
    Shader::load(&Assets::folder(&folder), "my glow.glsl")
}

#[test]
fn a_file_loads_as_editors_save_it() {
    let text = format!("\n// Größe\n#version 100 // ES\nuniform lowp float size;\n\n{MAIN}");
    for ending in ["\n", "\r\n", "\r"] {
        load(format!("\u{feff}{}", text.replace('\n', ending))).unwrap();
    }
}

#[test]
fn what_cannot_work_is_refused_with_its_line() {
    let seven = "uniform sampler2D a, b, c, d, e, f, g;";
    for (line, cause) in [
        ("#version 330 core", "only `#version 100`"),
        ("uniform mat3 turn;", "can be an int, float"),
        ("uniform vec2 lights[COUNT];", "length as a number"),
        ("uniform vec2 lights[4000000000];", "from 1 to 1024"),
        ("uniform sampler2D maps[2];", "cannot be in an array"),
        (seven, "up to 6 textures"),
        ("uniform float glow = 1.0;", "`uniform TYPE NAME;`"),
        ("uniform float glow", "`uniform TYPE NAME;`"),
        ("uniform;", "`uniform TYPE NAME;`"),
        ("/* to do", "has no `*/`"),
        ("float\u{a0}glow;", "U+00A0"),
        ("\0", "NUL bytes"),
    ] {
        let error = load(format!("/* one\r\ntwo */\r\n{line}\r\n{MAIN}")).unwrap_err();
        assert_eq!((error.file(), error.line()), ("my glow.glsl", Some(3)));
        assert!(error.message().contains(cause), "{line}: {error}");
    }
    assert!(load("").unwrap_err().message().contains("no `void main()`"));
    let huge = load(MAIN.repeat(30_000)).unwrap_err();
    assert!(huge.message().contains("1 MiB"));
}
