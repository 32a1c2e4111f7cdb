//! A level's map, with its trails and a pin wherever something happened.

use super::html::{Escaped, counted};
use super::level::Level;
use super::played::Played;
use super::trail::UNIT;
use crate::{backdrop, rules::Table};
use base64::{display::Base64Display, prelude::BASE64_STANDARD};
use macroquad::math::{Rect, Vec2, vec2};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

/// The maps that are drawn for a level whose seed makes its map.
const MAX_MAPS: usize = 6;
/// A map's picture is made smaller if it has a longer side, or more pixels.
const MAX_SIDE: f32 = 8192.0;
const MAX_PIXELS: f32 = 4e6;
/// The room that a figure is made for, in the page's pixels. A longer map scrolls.
const ROOM: Vec2 = vec2(1120.0, 620.0);
const LEAST_SIDE: f32 = 120.0;
/// Events that are about this near on the page share a pin.
const PIN_REACH: f32 = 26.0;
const COLORS: [&str; 6] = [
    "#ffd84d", "#b78cff", "#4de1c1", "#ff8fd0", "#a8e05f", "#8fb8ff",
];

/// Something to switch on and off: the pins of an event, or of an ending.
struct Pins<'a> {
    name: &'a str,
    color: &'a str,
    /// Otherwise they mark where runs ended.
    is_event: bool,
}

/// A run, with its row in the table.
type Row<'a> = (usize, &'a Played);

/// One figure for each map that the level was played on, with the most played first.
pub fn write_all(page: &mut String, table: Table, level: &Level) -> fmt::Result {
    let mut by_map = BTreeMap::<_, Vec<Row>>::new();
    for row in level.runs.iter().enumerate() {
        by_map.entry(row.1.map).or_default().push(row);
    }
    let mut maps = Vec::from_iter(by_map.into_values());
    maps.sort_by_key(|rows| (usize::MAX - rows.len(), rows[0].0));
    let pins = kinds_of_pin(level);
    for rows in maps.iter().take(MAX_MAPS) {
        if maps.len() > 1 {
            let (seed, runs) = (rows[0].1.origin.seed, counted(rows.len(), "run"));
            write!(page, "<h3>The map of seed {seed}, with {runs}</h3>")?;
        }
        write_one(page, table, rows, &pins)?;
    }
    if maps.len() > MAX_MAPS {
        let rest = counted(maps.len() - MAX_MAPS, "map");
        write!(
            page,
            "<p class=note>Not drawn: {rest} more. The table has their runs.</p>"
        )?;
    }
    Ok(())
}

/// In the order of drawing, so that what matters most is on top.
fn kinds_of_pin(level: &Level) -> Vec<Pins<'static>> {
    let pins = |(name, color), is_event| Pins {
        name,
        color,
        is_event,
    };
    let others = level
        .event_names()
        .into_iter()
        .filter(|&name| name != "died");
    let events = others
        .zip(COLORS.into_iter().cycle())
        .chain([("died", "#ff4d5e")]);
    let endings = [("lost", "#ff9d42"), ("gave up", "#ffffff")].map(|it| pins(it, false));
    events.map(|it| pins(it, true)).chain(endings).collect()
}

fn write_one(page: &mut String, table: Table, rows: &[Row], kinds: &[Pins]) -> fmt::Result {
    let round = table.start(&rows[0].1.origin).ok();
    let map = round.as_ref().and_then(|round| round.map(table.data));
    let reached = rows
        .iter()
        .filter_map(|row| row.1.bounds)
        .reduce(Rect::combine_with);
    let padded = |it: Rect| Rect::new(it.x - 16.0, it.y - 16.0, it.w + 32.0, it.h + 32.0);
    let bounds = map
        .map(|map| map.bounds())
        .filter(|it| it.w > 0.0 && it.h > 0.0);
    let Some(area) = bounds.or(reached.map(padded)) else {
        let advice = "Call <code>step.trace</code> in the round to see where players went.";
        return write!(page, "<p class=note>{advice}</p>");
    };
    let fits = (ROOM / area.size()).min_element();
    let scale = fits.max((LEAST_SIDE / area.size().min_element()).min(1.0));

    page.push_str("<figure><div class=switches>");
    let traces = trace_names(rows);
    for (index, name) in traces.iter().enumerate() {
        switch(
            page,
            &format!("trail{index}"),
            index == 0,
            "class=line",
            Escaped(name),
        )?;
    }
    let spots = Vec::from_iter(kinds.iter().map(|kind| spots(rows, kind)));
    for (index, (kind, spots)) in kinds.iter().zip(&spots).enumerate().rev() {
        if !spots.is_empty() {
            let label = format!("{} <b>{}</b>", Escaped(kind.name), spots.len());
            switch(page, &format!("pins{index}"), true, &look(kind), label)?;
        }
    }
    page.push_str(
        "<label class=zoom>zoom <input type=range min=-1 max=3 step=0.1 value=0></label>",
    );

    let (Rect { x, y, w, h }, width) = (area, area.w * scale);
    let least = if scale > fits { width } else { 0.0 };
    // Many trails are faint, so that the usual way stands out.
    let opacity = (2.5 / (rows.len() as f32).sqrt()).clamp(0.1, 0.9);
    write!(
        page,
        "</div><div class=view><div class=map style=\"--width:{width:.0}px;--least:{least:.0}px;\
         --faint:{opacity:.2};aspect-ratio:{w}/{h}\">"
    )?;
    if let Some(map) = map.filter(|_| bounds.is_some()) {
        let most = (MAX_SIDE / w.max(h)).min((MAX_PIXELS / (w * h)).sqrt());
        let file = backdrop::png(&backdrop::of(map, most.min(1.0)));
        let file = Base64Display::new(&file, &BASE64_STANDARD);
        write!(
            page,
            "<img alt=\"The level's map\" src=\"data:image/png;base64,{file}\">"
        )?;
    }
    let [x, y, w, h] = [x, y, w, h].map(|n| n / UNIT);
    write!(page, "<svg viewBox=\"{x} {y} {w} {h}\">")?;
    for (index, name) in traces.iter().enumerate() {
        let hidden = if index == 0 { "" } else { " class=off" };
        write!(page, "<g data-layer=trail{index}{hidden}>")?;
        for (row, run) in rows.iter().rev() {
            for (_, path) in run.trails.iter().filter(|trail| trail.0 == *name) {
                let class = run.ending().0;
                writeln!(page, "<path class={class} data-run={row} d=\"{path}\"/>")?;
            }
        }
        page.push_str("</g>");
    }
    page.push_str("</svg><svg class=chosen></svg>");
    for (index, (kind, spots)) in kinds.iter().zip(&spots).enumerate() {
        write!(page, "<div data-layer=pins{index} {}>", look(kind))?;
        write_pins(page, kind.name, spots, area, scale)?;
        page.push_str("</div>");
    }
    page.write_str("</div></div></figure>")
}

fn trace_names(rows: &[Row]) -> Vec<&'static str> {
    let mut seen = BTreeSet::new();
    let names = rows
        .iter()
        .flat_map(|row| &row.1.trails)
        .map(|trail| trail.0);
    names.filter(|name| seen.insert(*name)).collect()
}

fn look(kind: &Pins) -> String {
    let is_grave = kind.name == "died";
    let class = if !kind.is_event {
        "end"
    } else if is_grave {
        "grave"
    } else {
        "event"
    };
    format!("class={class} style=\"--color:{}\"", kind.color)
}

fn switch(
    page: &mut String,
    layer: &str,
    is_on: bool,
    look: &str,
    label: impl fmt::Display,
) -> fmt::Result {
    let checked = if is_on { " checked" } else { "" };
    write!(
        page,
        "<label {look}><input type=checkbox value={layer}{checked}><i></i>{label}</label>"
    )
}

/// Each place that gets this kind of pin, with its run's row.
fn spots(rows: &[Row], kind: &Pins) -> Vec<(usize, Vec2)> {
    let mut spots = Vec::new();
    for &(row, run) in rows {
        if kind.is_event {
            let events = run.events.iter().filter(|mark| mark.name == kind.name);
            spots.extend(events.map(|mark| (row, mark.at)));
        } else if run.ending().1 == kind.name {
            spots.extend(run.end.map(|at| (row, at)));
        }
    }
    spots
}

/// Spots that are near each other.
#[derive(Default)]
struct Cluster {
    sum: Vec2,
    count: usize,
    rows: BTreeSet<usize>,
}

fn write_pins(
    page: &mut String,
    name: &str,
    spots: &[(usize, Vec2)],
    area: Rect,
    scale: f32,
) -> fmt::Result {
    let mut clusters = BTreeMap::<[i32; 2], Cluster>::new();
    for &(row, at) in spots.iter().filter(|spot| spot.1.is_finite()) {
        // A fall ends below the map, and is pinned to its edge.
        let at = (at - area.point()).clamp(Vec2::ZERO, area.size());
        let cell = (at * scale / PIN_REACH).as_ivec2();
        let cluster = clusters.entry(cell.to_array()).or_default();
        cluster.sum += at;
        cluster.count += 1;
        cluster.rows.insert(row);
    }
    let mut clusters = Vec::from_iter(clusters.into_values());
    clusters.sort_by_key(|cluster| cluster.count);
    let most = clusters.last().map_or(1, |largest| largest.count).max(8);
    for Cluster { sum, count, rows } in clusters {
        let at = sum / count as f32;
        let (Vec2 { x, y }, place) = (at + area.point(), at / area.size() * 100.0);
        let (times, runs) = (counted(count, "time"), counted(rows.len(), "run"));
        let rows = Vec::from_iter(rows.iter().map(usize::to_string)).join(" ");
        let weight = (count as f32 / most as f32).sqrt();
        let label = if count > 1 && weight > 0.45 {
            count.to_string()
        } else {
            String::new()
        };
        writeln!(
            page,
            "<b data-runs=\"{rows}\" style=\"left:{:.2}%;top:{:.2}%;--weight:{weight:.2}\" \
             title=\"{}: {times} in {runs}, near ({x:.0}, {y:.0})\">{label}</b>",
            place.x,
            place.y,
            Escaped(name),
        )?;
    }
    Ok(())
}
