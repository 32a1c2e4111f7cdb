//! The JavaScript that goes inside the page: that of the game's crates, then the library's.

use crate::{
    cargo::Build,
    files::{self, Files},
};
use anyhow::Result;
use std::path::Path;

/// Tags for miniquad's own script, and for each miniquad plugin in a crate's `js/` folder.
/// A file of the same name in `own`, the game's `web/`, takes a plugin's place.
pub fn of_crates(build: &Build, own: &Files) -> Result<String> {
    let miniquad = build.source_of("miniquad")?.join("js/gl.js");
    let mut tags = tag(&files::read_text(&miniquad)?);
    for library in &build.libraries {
        for (name, code) in read_scripts(&library.folder.join("js"))? {
            let is_replaced = own
                .keys()
                .any(|path| path.rsplit('/').next() == Some(&name));
            if is_plugin(&code) && !is_replaced {
                tags += &tag(&code);
            }
        }
    }
    Ok(tags)
}

/// macroquad's bundle adds plugins too, but it is also a second copy of miniquad's script.
fn is_plugin(code: &str) -> bool {
    code.contains("miniquad_add_plugin") && !code.contains("function miniquad_add_plugin")
}

/// Each script has a tag to itself, as its author expected: not all of them are strict.
fn tag(code: &str) -> String {
    let code = code.replace("</script", "<\\/script");
    format!("<script>\n{code}\n</script>\n")
}

/// The scripts in the library's `web/`, joined in the order that they run. They share one scope.
pub fn of_library(folder: &Path, is_developing: bool, is_online: bool) -> Result<String> {
    let is_for_development = |name: &str| name.starts_with("reload");
    let mut scripts = read_scripts(folder)?;
    scripts.retain(|(name, _)| is_developing || !is_for_development(name));
    scripts.retain(|(name, _)| is_online || name != "online.js");
    scripts.sort_by_key(|(name, _)| match name.as_str() {
        "page.js" => 0,
        "plugin.js" => 1,
        "loader.js" => 3,
        name if is_for_development(name) => 4,
        _ => 2,
    });
    Ok(scripts.into_iter().map(|(_, code)| code).collect())
}

/// The name and code of each script that is directly in `folder`, if there is such a folder.
fn read_scripts(folder: &Path) -> Result<Vec<(String, String)>> {
    let mut scripts = Vec::new();
    for name in tickquad_embed::files(folder).flatten() {
        if name.ends_with(".js") && !name.contains('/') {
            let code = files::read(&folder.join(&name))?;
            scripts.push((name, String::from_utf8_lossy(&code).into()));
        }
    }
    Ok(scripts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_loader_runs_last_and_only_development_reloads() {
        let web = tempfile::tempdir().unwrap();
        for name in [
            "input", "loader", "online", "page", "plugin", "reload", "sound",
        ] {
            let file = web.path().join(format!("{name}.js"));
            files::write(&file, format!("{name} ").as_bytes()).unwrap();
        }
        let order = |is_developing| of_library(web.path(), is_developing, false).unwrap();
        assert_eq!(order(false), "page plugin input sound loader ");
        assert!(order(true).ends_with("loader reload "));
        let online = of_library(web.path(), false, true).unwrap();
        assert_eq!(online, "page plugin input online sound loader ");
    }

    #[test]
    fn a_script_cannot_end_its_tag() {
        assert_eq!(tag("'</script>'").matches("</script").count(), 1);
    }
}
