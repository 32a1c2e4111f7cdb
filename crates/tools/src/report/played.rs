//! What playing one code showed.

use super::trail::Trail;
use crate::rules::Table;
use macroquad::math::{Rect, Vec2};
use tickquad_base::hash::hash;
use tickquad_record::round::{BadCode, Mark, Origin, Outcome, Run, Score};

/// The trails of one name that a run keeps. A crowd's would make a page too large to open.
const MAX_TRAILS: usize = 8;

pub struct Played {
    pub name: String,
    pub code: String,
    pub origin: Origin,
    pub score: Score,
    /// The hash of the map that it began on, which a seed may have made.
    pub map: Option<u64>,
    /// Each name that was traced, in order, with its trails as the `d` of an SVG path.
    pub trails: Vec<(&'static str, String)>,
    pub events: Vec<Mark>,
    /// Where the first trail ends.
    pub end: Option<Vec2>,
    /// What holds all its trails and events.
    pub bounds: Option<Rect>,
}

impl Played {
    pub fn is_won(&self) -> bool {
        self.score.outcome == Some(Outcome::Won)
    }

    pub fn count(&self, event: &str) -> usize {
        self.events.iter().filter(|mark| mark.name == event).count()
    }

    /// How it ended: a class for the page's style, and words.
    pub fn ending(&self) -> (&'static str, &'static str) {
        match self.score.outcome {
            Some(Outcome::Won) => ("won", "finished"),
            Some(Outcome::Lost) => ("lost", "lost"),
            None => ("quit", "gave up"),
        }
    }
}

/// The trails of one name, and how many of them this tick has added to.
struct Traced(&'static str, Vec<Trail>, usize);

pub fn play(table: Table, run: &Run, code: String) -> Result<Played, BadCode> {
    let (mut traced, mut events) = (Vec::<Traced>::new(), Vec::new());
    let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
    let score = table.play(run, |tick, marks| {
        traced.iter_mut().for_each(|Traced(.., used)| *used = 0);
        for mark in marks {
            if mark.is_event {
                events.push(*mark);
            }
            if mark.at.is_finite() {
                (low, high) = (low.min(mark.at), high.max(mark.at));
                if !mark.is_event {
                    trace(&mut traced, tick, mark);
                }
            }
        }
    })?;
    let path = |Traced(name, trails, _): &Traced| {
        let mut path = String::new();
        trails.iter().for_each(|trail| trail.write(&mut path));
        (*name, path)
    };
    let size = high - low;
    Ok(Played {
        name: run.name.clone(),
        code,
        origin: run.origin.clone(),
        score,
        map: table.start(&run.origin)?.map(table.data).map(hash),
        trails: traced.iter().map(path).collect(),
        events,
        end: traced.first().and_then(|first| first.1[0].end()),
        bounds: (low.x <= high.x).then(|| Rect::new(low.x, low.y, size.x, size.y)),
    })
}

fn trace(traced: &mut Vec<Traced>, tick: u32, mark: &Mark) {
    let index = traced.iter().position(|known| known.0 == mark.name);
    let index = index.unwrap_or_else(|| {
        traced.push(Traced(mark.name, Vec::new(), 0));
        traced.len() - 1
    });
    let Traced(_, trails, used) = &mut traced[index];
    if *used < MAX_TRAILS {
        if *used == trails.len() {
            trails.push(Trail::default());
        }
        trails[*used].add(tick, mark.at);
        *used += 1;
    }
}
