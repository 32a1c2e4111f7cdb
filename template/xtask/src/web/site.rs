//! Assembling the page: the user's `web/` folder, the scripts and the wasm.

use super::{
    bindgen::{self, Bindings},
    features, imports, scripts,
};
use crate::{
    cargo::{self, Build, WASM},
    files::{self, Files, digest},
    online::{self, Broker},
    project::{Project, Settings},
    release::Release,
    tool,
};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::{collections::BTreeSet, path::PathBuf};

#[derive(Clone, Copy)]
pub enum Mode<'a> {
    Develop { resume: bool, broker: &'a Broker },
    Ship(&'a Release<'a>),
}

#[derive(Default)]
pub struct Site {
    pub files: Files,
    /// Changes whenever any file does.
    pub version: String,
    /// The folders of the packages that it uses by path.
    pub packages: BTreeSet<PathBuf>,
}

impl Site {
    pub fn build(project: &Project, mode: Mode) -> Result<Self> {
        let build = compile(project, mode)?;
        let settings = Settings::read(&project.folder)?;

        let web = project.root.join("web");
        let (mut files, resume, broker) = match mode {
            Mode::Develop { resume, broker } => {
                let broker = broker.url_for(&build, project)?;
                (files::read_folder(&web)?, resume, broker)
            }
            Mode::Ship(release) => (release.web_files()?, false, None),
        };
        let library = build.source_of("tickquad")?.join("web");
        if library == web {
            files.retain(|name, _| !name.ends_with(".js"));
        }
        let crate_scripts = scripts::of_crates(&build, &files)?;
        let is_developing = matches!(mode, Mode::Develop { .. });
        let scripts = scripts::of_library(&library, is_developing, online::is_in(&build))?;

        let mut wasm = files::read(&build.executable)?;
        let mut bindings_tag = String::new();
        if bindgen::is_needed(&wasm)? {
            let bindings = Bindings::make(project, &build)?;
            files.extend(bindings.scripts);
            (wasm, bindings_tag) = (bindings.wasm, bindings.tag);
        }

        let is_code = |name: &str| name.ends_with(".js") || name.ends_with(".html");
        let page_code = files.iter().filter(|(name, _)| is_code(name));
        let page_code = page_code.map(|(_, code)| String::from_utf8_lossy(code));
        let page_code: String = page_code.collect();
        let all_code = [&*crate_scripts, &scripts, &page_code];
        imports::check(&wasm, &all_code, project, &build)?;

        // A cache cannot answer for a name that it has never seen.
        let wasm_name = format!("game-{}.wasm", digest(&wasm));
        let mut icon_name = String::from("data:,"); // Or the browser asks for /favicon.ico.
        if let Some(icon) = settings.icon {
            icon_name = format!("icon-{}.png", digest(&icon));
            files.insert(icon_name.clone(), icon);
        }
        let version = digest(&(
            &wasm_name,
            &settings.title,
            &scripts,
            &files,
            resume,
            broker,
        ));
        let mut facts =
            json!({ "wasm": wasm_name, "size": wasm.len(), "version": version, "resume": resume });
        if let Some(url) = broker {
            facts["broker"] = url.into();
        }
        // The scripts are inside the page, so they always match it and cannot fail to download.
        let tags = format!(
            "{crate_scripts}{bindings_tag}\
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
        Ok(Self {
            files,
            version,
            packages: build.local,
        })
    }
}

pub fn check_tools() -> Result<()> {
    ensure!(
        tool::has_target(WASM)?,
        "Rust's web target is not installed. Add it with:\n\n    rustup target add {WASM}\n"
    );
    Ok(())
}

fn compile(project: &Project, mode: Mode) -> Result<Build> {
    // Also in .cargo/config.toml, which cargo ignores when RUSTFLAGS is set.
    let mut flags = vec!["-Clink-arg=--import-undefined"];
    let build = match mode {
        Mode::Develop { .. } => {
            // Most of the file, and a browser shows function names without it.
            flags.push("-Cstrip=debuginfo");
            cargo::build_for(WASM, cargo::compile("rustc", project), &flags)
        }
        Mode::Ship(release) => {
            if bindgen::version(project)?.is_some() {
                // wasm-bindgen reads this section, which `strip = true` would remove.
                flags.push("-Clink-arg=--keep-section=target_features");
            }
            release.build(Some(WASM), &flags)
        }
    };
    let build = build.map_err(|error| features::explain(error, project))?;
    features::warn(&build);
    Ok(build)
}

/// Fills the placeholders. The title goes in last, so none is looked for inside it.
fn fill(page: &str, title: &str, icon: &str, scripts: &str) -> Option<String> {
    let title = html_escape::encode_quoted_attribute(title);
    let fill = |part: &str| part.replace("{{icon}}", icon).replace("{{title}}", &title);
    let (before, after) = page.rsplit_once("{{scripts}}")?;
    Some(fill(before) + scripts + &fill(after))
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
