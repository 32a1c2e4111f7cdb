//! The state as a tree, with what the last step changed in gold.

use super::ui::{self, Ui};
use crate::run::Run;
use macroquad::prelude::*;
use std::collections::BTreeMap;
use std::time::Duration;
use tickquad_base::hash::{Node, Tree};
use tickquad_base::platform;

const INDENT: f32 = 6.0;
/// A branch with more children than this opens only by a click.
const FEW: usize = 12;
const MOST_ROWS: usize = 5000;
const NO_HOOK: &str = "To see the state here, give the game this hook:\n\n\
    fn hash(&self) -> Option<u64> {\n    Some(tickquad::hash(self))\n}";

type Branches = BTreeMap<String, bool>;

#[derive(Default)]
pub struct Inspector {
    /// The tick that `now` is of.
    tick: Option<u64>,
    now: Option<Tree>,
    /// An earlier state, and its tick.
    before: Option<(u64, Tree)>,
    /// A large state is looked at less often while the game runs.
    rests_until: Duration,
    /// `None` when they have to be worked out again.
    rows: Option<Vec<Row>>,
    first_row: usize,
}

struct Row {
    path: String,
    depth: usize,
    name: String,
    value: String,
    /// `None` for what has no parts to show.
    is_open: Option<bool>,
    /// What it was, if it has changed.
    was: Option<String>,
}

impl Inspector {
    pub fn look_at(&mut self, run: &dyn Run) {
        let (tick, started) = (run.count(), platform::clock());
        let earlier = self.now.take();
        match self.tick.replace(tick) {
            Some(last) if last == tick => {}
            Some(last) if last < tick && tick - last <= 60 => self.before = Some(last).zip(earlier),
            _ => self.before = None,
        }
        (self.now, self.rows) = (run.state(), None);
        self.rests_until = started + (platform::clock() - started) * 20;
    }

    pub fn look_again(&mut self) {
        (self.tick, self.now, self.before) = (None, None, None);
    }

    pub fn keep_up_with(&mut self, run: &dyn Run, paused: bool) {
        let is_stale = self.tick != Some(run.count());
        if is_stale && (paused || self.tick.is_none() || platform::clock() >= self.rests_until) {
            self.look_at(run);
        }
    }

    /// Which tick the values are of. A large state, or one that is being sought, lags behind.
    fn heading(&self, playhead: u64) -> String {
        let tick = self.tick.unwrap_or_default();
        match &self.before {
            _ if tick != playhead => format!("as it was at tick {tick}"),
            Some((since, _)) if since + 1 < tick => format!("tick {tick}, gold since {since}"),
            _ => format!("tick {tick}"),
        }
    }

    pub fn show(&mut self, ui: &Ui, panel: Rect, playhead: u64, branches: &mut Branches) {
        ui::fill(panel, ui::PANEL);
        ui::fill(Rect { w: 1.0, ..panel }, ui::RAISED);
        let mut inside = Rect::new(panel.x + 4.0, panel.y + 3.0, panel.w - 9.0, panel.h - 4.0);
        let Some(now) = &self.now else {
            let why = if self.tick.is_some() { NO_HOOK } else { "" };
            return ui.font.draw_wrapped(why, inside, ui::DIM);
        };
        ui.text(&self.heading(playhead), inside.point(), inside.w, ui::DIM);
        (inside.y, inside.h) = (inside.y + ui::LINE, inside.h - ui::LINE);
        let before = self.before.as_ref().map(|(_, tree)| tree);
        let rows = (self.rows).get_or_insert_with(|| rows(now, before, branches));
        let shown = (inside.h / ui::LINE) as usize;
        let turn = -3 * ui.wheel_over(panel) as isize;
        let first = self.first_row.saturating_add_signed(turn);
        self.first_row = first.min(rows.len().saturating_sub(shown));

        let mut pointed = None;
        for (index, row) in rows[self.first_row..].iter().take(shown).enumerate() {
            let y = inside.y + index as f32 * ui::LINE;
            let line = Rect::new(panel.x + 1.0, y, panel.w - 1.0, ui::LINE);
            if ui.is_over(line) {
                ui::fill(line, ui::RAISED);
                pointed = Some(row);
            }
            draw_row(ui, row, Rect { y, ..inside });
        }
        if rows.len() > shown {
            let share = panel.h / rows.len() as f32;
            let (y, h) = (self.first_row as f32 * share, shown as f32 * share);
            let thumb = Rect::new(panel.right() - 3.0, panel.y + y, 2.0, h.max(4.0));
            ui::fill(thumb, ui::HOVERED);
        }
        let Some(row) = pointed else { return };
        draw_whole_row(ui, row, panel);
        if let Some(is_open) = row.is_open.filter(|_| ui.pressed) {
            branches.insert(row.path.clone(), !is_open);
            self.rows = None;
        }
    }
}

fn draw_row(ui: &Ui, row: &Row, line: Rect) {
    let mut at = line.point() + vec2((row.depth as f32 * INDENT).min(line.w / 2.0).floor(), 0.0);
    if let Some(is_open) = row.is_open {
        ui.font
            .draw(if is_open { '▼' } else { '▶' }, at, ui::DIM.with_alpha(0.6));
    }
    at.x += 9.0;
    let is_marked = row.was.is_some() && row.is_open != Some(true);
    let (name, value) = if is_marked {
        (ui::CHANGED, ui::CHANGED)
    } else {
        (ui::DIM, ui::TEXT)
    };
    at.x += ui.text(&row.name, at, line.right() - at.x, name) + 4.0;
    ui.text(&row.value, at, line.right() - at.x, value);
}

/// Its path, its value and what that was, at the end of the panel away from the pointer.
fn draw_whole_row(ui: &Ui, row: &Row, panel: Rect) {
    let mut text = format!("{} {}", row.path.trim_start_matches('.'), row.value);
    if let Some(was) = row.was.as_ref().filter(|_| row.is_open != Some(true)) {
        text += &format!("\nwas {was}");
    }
    let width = panel.w - 9.0;
    let lines = ui.font.wrap(&text, width).count() as f32;
    let height = (lines * ui::LINE + 4.0).min(panel.h / 2.0);
    let is_low = ui.pointer.y >= panel.bottom() - height;
    let y = if is_low {
        panel.y
    } else {
        panel.bottom() - height
    };
    ui::fill(Rect::new(panel.x, y, panel.w, height), ui::HOVERED);
    let area = Rect::new(panel.x + 4.0, y + 2.0, width, height - 2.0);
    ui.font.draw_wrapped(&text, area, ui::TEXT);
}

fn rows(now: &Tree, before: Option<&Tree>, branches: &mut Branches) -> Vec<Row> {
    let mut lister = Lister {
        rows: Vec::new(),
        branches,
        compares: before.is_some(),
    };
    let (now, before) = (now.root(), before.map(Tree::root));
    if now.count_parts(1) == 0 {
        lister.add("", now, before, "", 0);
    }
    lister.add_parts(now, before, "", 0);
    lister.rows
}

/// An `Interpolated` reads as its value.
fn current(node: Node) -> Node {
    let few = (node.count_parts(3) == 2).then(|| node.parts());
    match &Vec::from_iter(few.into_iter().flatten())[..] {
        [(first, _), (second, current)] if first == ".previous" && second == ".current" => *current,
        _ => node,
    }
}

struct Lister<'a> {
    rows: Vec<Row>,
    branches: &'a mut Branches,
    compares: bool,
}

impl Lister<'_> {
    fn add_parts(&mut self, node: Node, before: Option<Node>, path: &str, depth: usize) {
        for ((step, part), old) in node.parts_beside(before) {
            if self.rows.len() >= MOST_ROWS {
                break;
            }
            self.add(&step, part, old, path, depth);
        }
    }

    fn add(&mut self, step: &str, node: Node, before: Option<Node>, parent: &str, depth: usize) {
        let path = format!("{parent}{step}");
        let has_changed = self.compares && before.is_none_or(|it| it.differs_from(node));
        let (parts, shown) = (node.count_parts(FEW + 1), current(node));
        let is_pair =
            shown.count_parts(3) <= 2 && shown.parts().all(|(_, part)| part.count_parts(1) == 0);
        // A branch in which something moves opens, and stays open, so that the rows hold still.
        if has_changed && before.is_some() && !is_pair && parts <= FEW {
            self.branches.entry(path.clone()).or_insert(true);
        }
        let is_open = parts > 0 && self.branches.get(&path) == Some(&true);
        let was = || before.map_or("absent".into(), |before| current(before).summary(120));
        self.rows.push(Row {
            path: path.clone(),
            depth,
            name: step.trim_start_matches('.').into(),
            value: if is_open {
                node.value()
            } else {
                shown.summary(120)
            },
            is_open: (parts > 0).then_some(is_open),
            was: has_changed.then(was),
        });
        if is_open {
            self.add_parts(node, before, &path, depth + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use tickquad_base::hash::{hash, tree_of};

    #[test]
    fn what_changed_is_marked_and_opened_unless_it_was_closed() {
        let state = |x: u8| ((1, 2, 3), (4, (x, 6), 7));
        let [before, now] = [0, 5].map(|x| tree_of(|| hash(&state(x))).unwrap());
        let list = |branches: &mut Branches| {
            let rows = rows(&now, Some(&before), branches).into_iter();
            let mark = |row: &Row| if row.was.is_some() { "*" } else { "" };
            Vec::from_iter(rows.map(|row| format!("{}{} {}", mark(&row), row.path, row.value)))
        };
        let opened = [
            "[0] (1, 2, 3)",
            "*[1] ",
            "[1][0] 4",
            "*[1][1] (5, 6)",
            "[1][2] 7",
        ];
        assert_eq!(list(&mut Branches::new()), opened);
        let closed = ["[0] (1, 2, 3)", "*[1] (4, (5, 6), 7)"];
        assert_eq!(list(&mut [("[1]".into(), false)].into()), closed);
    }
}
