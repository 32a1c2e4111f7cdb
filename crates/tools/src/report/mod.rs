//! The playtest report: one page that shows how the runs in some text went.

mod figure;
mod html;
mod level;
mod page;
mod played;
mod sources;
mod trail;

use crate::rules::Table;
use level::Level;
use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::round::{BadCode, Run};

/// Where the page is written.
const FILE: &str = "report.html";

/// Plays each code in the file or folder at `path`, and writes the page.
pub fn write(table: Table, title: &str, path: &Path) -> Result<()> {
    if std::fs::read(FILE).is_ok_and(|bytes| !page::is_one(&bytes)) {
        let why = "the report would replace this file, which is not a report; rename it";
        return Err(Error::new(FILE, why));
    }
    let mut report = Report::new(table);
    for file in sources::files(path)? {
        let name = sources::name(&file, path);
        match sources::read(&file) {
            // An earlier report would bring back codes that have since been taken out.
            Ok(bytes) if file != path && page::is_one(&bytes) => {}
            Ok(bytes) => report.add_all(&String::from_utf8_lossy(&bytes), &name),
            Err(why) if file == path => return Err(Error::new(path.display(), why)),
            Err(why) => report.skip(&format!("The file {why}."), &name, 1),
        }
    }
    for (why, files) in &report.skipped {
        let count: usize = files.values().map(Vec::len).sum();
        let first = files.keys().next().map_or("", String::as_str);
        platform::print(&format!("Left out {count}, as in {first}: {why}"));
    }
    let runs: usize = report.levels.iter().map(|level| level.runs.len()).sum();
    if runs == 0 {
        return Err(Error::new(
            path.display(),
            "it has no code that this game can play",
        ));
    }
    let page = page::write(table, title, &mut report.levels, &report.skipped);
    platform::write_file(FILE.as_ref(), page.as_bytes())?;
    platform::print(&format!("Wrote {FILE}, of {}.", html::counted(runs, "run")));
    Ok(())
}

struct Report<'a> {
    table: Table<'a>,
    /// The game's own come first, in its order.
    levels: Vec<Level>,
    /// A comment that is quoted has its code twice.
    seen: BTreeSet<String>,
    skipped: page::Skipped,
}

impl<'a> Report<'a> {
    fn new(table: Table<'a>) -> Self {
        let setups = table.rules.setups(table.data).into_iter();
        Self {
            table,
            levels: setups.map(|setup| Level::new(table, setup)).collect(),
            seen: BTreeSet::new(),
            skipped: BTreeMap::new(),
        }
    }

    fn add_all(&mut self, text: &str, file: &str) {
        let (mut line, mut counted) = (1, 0);
        for (offset, run) in Run::places_in(text, self.table.id) {
            line += text[counted..offset].matches('\n').count();
            counted = offset;
            match catch_unwind(AssertUnwindSafe(|| self.add(run?))) {
                Ok(Ok(())) => {}
                Ok(Err(why)) => self.skip(why.message(), file, line),
                Err(_) => self.skip("That run makes the game panic.", file, line),
            }
        }
    }

    fn add(&mut self, run: Run) -> Result<(), BadCode> {
        let code = run.code(self.table.id);
        if !self.seen.insert(code.clone()) {
            return Ok(());
        }
        let played = played::play(self.table, &run, code)?;
        let setup = run.origin.setup;
        match self.levels.iter_mut().find(|level| level.setup == setup) {
            Some(level) => level.runs.push(played),
            None => {
                let mut level = Level::new(self.table, setup);
                level.runs.push(played);
                self.levels.push(level);
            }
        }
        Ok(())
    }

    fn skip(&mut self, why: &str, file: &str, line: usize) {
        let files = self.skipped.entry(why.into()).or_default();
        files.entry(file.into()).or_default().push(line);
    }
}
