//! The report's HTML.

use super::figure;
use super::html::{Escaped, counted, percent, time};
use super::level::Level;
use crate::rules::Table;
use std::collections::BTreeMap;
use std::fmt::{self, Write};

/// How each report begins.
const START: &str = "<!doctype html><!-- A playtest report, by tickquad -->";
/// The page stands alone, so it may fetch nothing.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// For each reason to leave something out, the lines where that was in each file.
pub type Skipped = BTreeMap<String, BTreeMap<String, Vec<usize>>>;

pub fn is_one(file: &[u8]) -> bool {
    file.starts_with(START.as_bytes())
}

pub fn write(table: Table, title: &str, levels: &mut [Level], skipped: &Skipped) -> String {
    let mut page = String::new();
    whole(&mut page, table, title, levels, skipped).expect("a `String` takes any text");
    page
}

fn whole(
    page: &mut String,
    table: Table,
    title: &str,
    levels: &mut [Level],
    skipped: &Skipped,
) -> fmt::Result {
    let (title, style) = (Escaped(title), include_str!("page.css"));
    let runs = counted(levels.iter().map(|level| level.runs.len()).sum(), "run");
    let played = counted(
        levels.iter().filter(|level| !level.runs.is_empty()).count(),
        "level",
    );
    writeln!(
        page,
        "{START}<html lang=en><meta charset=utf-8>\
         <meta name=viewport content=\"width=device-width, initial-scale=1\">\
         <meta http-equiv=Content-Security-Policy content=\"{POLICY}\">\
         <title>{title}: playtest report</title><link rel=icon href=data:,><style>{style}</style>\
         <header><p class=note>Playtest report</p><h1>{title}</h1>\
         <p>{runs} of {played}. Each score was worked out by playing its code.</p></header>"
    )?;
    overview(page, table, levels)?;
    for (number, level) in (1..)
        .zip(levels)
        .filter(|(_, level)| !level.runs.is_empty())
    {
        let ranks = level.rank(table.rules.low_score_wins());
        write!(
            page,
            "<section id=level-{number}><h2>{}</h2>",
            Escaped(&level.name)
        )?;
        figures(page, table, level)?;
        figure::write_all(page, table, level)?;
        ranking(page, table, level, &ranks)?;
        page.push_str("</section>\n");
    }
    left_out(page, skipped)?;
    writeln!(page, "<script>{}</script>", include_str!("page.js"))
}

fn median(table: Table, level: &Level) -> String {
    let times = level.times();
    match times.len() {
        0 => "–".into(),
        count => time(
            (times[(count - 1) / 2] + times[count / 2]) / 2,
            table.tick_rate,
        ),
    }
}

fn overview(page: &mut String, table: Table, levels: &[Level]) -> fmt::Result {
    page.push_str(
        "<nav class=rows><table><thead><tr><th class=words>Level<th>Runs<th>Finished\
         <th class=words><span class=won>finished</span> · <span class=lost>lost</span> · \
         <span class=quit>gave up</span><th>Median time<tbody>",
    );
    for (number, level) in (1..).zip(levels) {
        let (name, runs) = (Escaped(&level.name), level.runs.len());
        if runs == 0 {
            writeln!(
                page,
                "<tr class=note><td class=words>{name}<td>0<td>–<td><td>–"
            )?;
            continue;
        }
        let share = percent(level.ended("won"), runs);
        write!(
            page,
            "<tr><td class=words><a href=#level-{number}>{name}</a><td>{runs}<td>{share}%\
             <td><div class=bar>"
        )?;
        for class in ["won", "lost", "quit"] {
            write!(
                page,
                "<i class={class} style=flex:{}></i>",
                level.ended(class)
            )?;
        }
        writeln!(page, "</div><td>{}", median(table, level))?;
    }
    page.write_str("</table></nav>")
}

fn figures(page: &mut String, table: Table, level: &Level) -> fmt::Result {
    let (runs, won, (winners, players)) = (level.runs.len(), level.ended("won"), level.players());
    let share = |part, whole| format!("{}%", percent(part, whole));
    let best = level
        .times()
        .first()
        .map(|&ticks| time(ticks, table.tick_rate));
    let tiles = [
        (
            share(won, runs),
            format!("{won} of {} finished", counted(runs, "run")),
        ),
        (
            share(winners, players),
            format!("{winners} of {} finished", counted(players, "player")),
        ),
        (level.ended("quit").to_string(), "gave up".into()),
        (best.unwrap_or("–".into()), "fastest".into()),
        (median(table, level), "median time".into()),
    ];
    page.push_str("<ul class=tiles>");
    for (figure, words) in tiles {
        write!(page, "<li><b>{figure}</b> {words}")?;
    }
    page.write_str("</ul>")
}

fn ranking(page: &mut String, table: Table, level: &Level, ranks: &[Option<usize>]) -> fmt::Result {
    page.push_str(
        "<p class=note>Point at a row to see its trail, and click to keep it there.</p>\
         <div class=rows><table class=ranking><thead><tr><th>Rank<th class=words>Player\
         <th class=words>Result<th>Score<th>Time",
    );
    // Runs with other seeds, such as those of other days, did not have the same chances.
    let has_seeds = (level.runs.iter()).any(|run| run.origin.seed != level.runs[0].origin.seed);
    if has_seeds {
        page.push_str("<th>Seed");
    }
    let events = level.event_names();
    for name in &events {
        write!(page, "<th>{}", Escaped(name))?;
    }
    page.push_str("<th class=words>Code, for --run<tbody>");
    for (row, (run, rank)) in level.runs.iter().zip(ranks).enumerate() {
        let (rank, (class, ending)) = (rank.map_or("–".into(), |it| it.to_string()), run.ending());
        let (name, points) = (Escaped(&run.name), run.score.points);
        write!(
            page,
            "<tr data-run={row} tabindex=0><td>{rank}<td class=words><bdi>{name}</bdi>\
             <td class=\"words {class}\">{ending}<td>{points}<td>{}",
            time(run.score.ticks, table.tick_rate)
        )?;
        if has_seeds {
            write!(page, "<td>{}", run.origin.seed)?;
        }
        for name in &events {
            write!(page, "<td>{}", run.count(name))?;
        }
        writeln!(page, "<td class=words><code>{}</code>", run.code)?;
    }
    page.write_str("</table></div>")
}

fn left_out(page: &mut String, skipped: &Skipped) -> fmt::Result {
    if skipped.is_empty() {
        return Ok(());
    }
    page.push_str(
        "<section id=left-out><h2>Left out</h2><div class=rows><table><thead><tr><th>Count\
         <th class=words>Why<th class=words>File<th class=words>Lines<tbody>",
    );
    for (why, files) in skipped {
        for (file, lines) in files {
            let (why, file, count) = (Escaped(why), Escaped(file), lines.len());
            let lines = Vec::from_iter(lines.iter().map(usize::to_string)).join(", ");
            writeln!(
                page,
                "<tr><td>{count}<td class=words>{why}<td class=words>{file}<td class=words>{lines}"
            )?;
        }
    }
    page.write_str("</table></div></section>")
}
