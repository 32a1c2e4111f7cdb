//! Assembling the page: the user's `web/` folder, the scripts and the wasm.

use super::imports;
use crate::{
    cargo::{self, Build, Profile},
    files::{self, Files},
    project::{Project, Settings},
};
use anyhow::{Context, Result};
use serde_json::json;
use std::hash::{DefaultHasher, Hash, Hasher};

/// The library's scripts, in the order that they run. They share one scope.
const SCRIPTS: [&str; 5] = ["page.js", "sound.js", "plugin.js", "loader.js", RELOAD];
const RELOAD: &str = "reload.js";

#[derive(Clone, Copy)]
pub enum Mode {
    Develop { resume: bool },
    Ship,
}

pub struct Site {
    pub files: Files,
    /// Changes whenever any file does.
    pub version: String,
}

impl Site {
    pub fn build(project: &Project, mode: Mode) -> Result<Self> {
        let (profile, resume) = match mode {
            Mode::Develop { resume } => (Profile::Dev, resume),
            Mode::Ship => (Profile::Release, false),
        };
        let build = cargo::build_wasm(project, profile)?;
        let wasm = files::read(&build.executable)?;
        let settings = Settings::read(&project.folder)?;
        let crate_scripts = crate_scripts(&build)?;

        let web = project.root.join("web");
        let mut files = files::read_folder(&web)?;
        let library = build
            .source_of("tickquad")
            .context("the game does not use tickquad")?;
        let library = library.join("web");
        if library == web {
            files.retain(|name, _| !SCRIPTS.contains(&name.as_str()));
        }
        let wanted = SCRIPTS
            .iter()
            .filter(|&&name| name != RELOAD || profile == Profile::Dev);
        let scripts = wanted.map(|name| files::read_text(&library.join(name)));
        let scripts = scripts.collect::<Result<String>>()?;

        let is_code = |name: &str| name.ends_with(".js") || name.ends_with(".html");
        let user_code = files.iter().filter(|(name, _)| is_code(name));
        let user_code = user_code.map(|(_, code)| String::from_utf8_lossy(code));
        let user_code: String = user_code.collect();
        imports::check(
            &wasm,
            &[&crate_scripts, &scripts, &user_code],
            project,
            &build,
        )?;

        // A cache cannot answer for a name that it has never seen.
        let wasm_name = format!("game-{}.wasm", digest(&wasm));
        let mut icon_name = String::from("data:,"); // Or the browser asks for /favicon.ico.
        if let Some(icon) = settings.icon {
            icon_name = format!("icon-{}.png", digest(&icon));
            files.insert(icon_name.clone(), icon);
        }
        let version = digest(&(&wasm_name, &settings.title, &scripts, &files, resume));
        let facts =
            json!({ "wasm": wasm_name, "size": wasm.len(), "version": version, "resume": resume });
        // The scripts are inside the page, so they always match it and cannot fail to download.
        let tags = format!(
            "<script>\n{crate_scripts}</script>\n\
             <script>\n\"use strict\";\n{{\nconst build = {facts};\n{scripts}}}\n</script>"
        );
        let path = web.join("index.html");
        let page = fill(
            &files::read_text(&path)?,
            &settings.title,
            &icon_name,
            &tags,
        )
        .with_context(|| format!("{} has no {{{{scripts}}}}", path.display()))?;
        files.insert("index.html".into(), page.into());
        files.insert(wasm_name, wasm);
        Ok(Self { files, version })
    }
}

/// The JavaScript halves of miniquad and, in a game with sound, of quad-snd.
fn crate_scripts(build: &Build) -> Result<String> {
    let miniquad = build
        .source_of("miniquad")
        .context("the game does not use miniquad")?;
    let mut scripts = files::read_text(&miniquad.join("js/gl.js"))? + "\n";
    if let Some(quad_snd) = build.source_of("quad_snd") {
        scripts += &(files::read_text(&quad_snd.join("js/audio.js"))? + "\n");
    }
    Ok(scripts)
}

/// Fills the placeholders. The title goes in last, so none is looked for inside it.
fn fill(page: &str, title: &str, icon: &str, scripts: &str) -> Option<String> {
    let title = html_escape::encode_quoted_attribute(title);
    let fill = |part: &str| part.replace("{{icon}}", icon).replace("{{title}}", &title);
    let (before, after) = page.rsplit_once("{{scripts}}")?;
    Some(fill(before) + scripts + &fill(after))
}

fn digest(value: &impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text() {
        let page = fill(
            "{{title}}|{{icon}}|{{scripts}}",
            "<\"&' {{icon}}{{scripts}}",
            "i",
            "s",
        );
        assert_eq!(
            page.unwrap(),
            "&lt;&quot;&amp;&#x27; {{icon}}{{scripts}}|i|s"
        );
    }

    #[test]
    fn a_page_without_the_scripts_is_refused() {
        assert_eq!(fill("{{title}}", "t", "i", "s"), None);
    }
}
