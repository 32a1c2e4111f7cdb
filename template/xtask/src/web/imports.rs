//! Finding, at build time, the functions that the wasm needs and no script provides.

use crate::{
    cargo::{self, Build},
    files,
    project::Project,
};
use anyhow::{Result, bail};
use std::collections::HashSet;
use wasmparser::{Import, Parser, Payload};

pub fn check(wasm: &[u8], scripts: &[&str], project: &Project, build: &Build) -> Result<()> {
    let Some(import) = first_missing(wasm, scripts)? else {
        return Ok(());
    };
    bail!(
        "the wasm imports `{}` from `{}`, which no script provides. It comes from:\n\n{}\n\
         Provide it in a miniquad plugin in web/index.html, or do without it on the web.",
        import.name,
        import.module,
        culprit(import.name, project, build)?,
    )
}

pub fn list(wasm: &[u8]) -> Result<Vec<Import<'_>>> {
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::ImportSection(section) = payload? {
            return Ok(section.into_imports().collect::<Result<_, _>>()?);
        }
    }
    Ok(Vec::new())
}

/// Any mention of a name counts as providing it. The browser makes the exact check.
fn first_missing<'a>(wasm: &'a [u8], scripts: &[&str]) -> Result<Option<Import<'a>>> {
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let words: HashSet<_> = scripts
        .iter()
        .flat_map(|script| script.split(is_gap))
        .collect();
    let mut imports = list(wasm)?.into_iter();
    Ok(imports.find(|import| !words.contains(import.name)))
}

/// The crate whose compiled code names `symbol`, and how the game comes to depend on it.
fn culprit(symbol: &str, project: &Project, build: &Build) -> Result<String> {
    // In an object file a name follows its length, which tells it from part of a longer one.
    let name = format!("{}{symbol}", char::from(symbol.len().min(127) as u8));
    for library in &build.libraries {
        if String::from_utf8_lossy(&files::read(&library.rlib)?).contains(&name) {
            return cargo::tree(
                project,
                cargo::WASM,
                &["--invert", &library.package_id.repr],
            );
        }
    }
    Ok(format!("{}\n", project.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module that only imports the function `env.beep`.
    const BEEPS: &[u8] = b"\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x02\x0c\x01\x03env\x04beep\0\0";

    #[test]
    fn an_import_needs_its_whole_name_in_a_script() {
        let missing = |script| {
            first_missing(BEEPS, &[script])
                .unwrap()
                .map(|import| import.name)
        };
        assert_eq!(missing("imports.env.beep = () => {};"), None);
        assert_eq!(missing("imports.env.beep_twice = () => {};"), Some("beep"));
    }
}
