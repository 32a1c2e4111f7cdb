//! `--shrink`: cuts a crashing replay down to the inputs that its panic needs.

use crate::run::Run;
use crate::script;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_record::input::Event;
use tickquad_record::replay::{Edition, Replay, Start};

/// After this it settles for the best so far.
const PATIENCE: Duration = Duration::from_secs(50);

/// One input. A press goes with its release, so that no cut leaves an action stuck.
#[derive(Clone, Copy)]
struct Gesture {
    event: Event,
    tick: u64,
    release: Option<u64>,
}

#[derive(Clone)]
struct Case {
    /// The replay up to its checkpoint, which cannot be cut. The rest counts its ticks from there.
    past: Rc<Replay>,
    start: Start,
    editions: Vec<Edition>,
    gestures: Vec<Gesture>,
    ticks: u64,
}

impl Case {
    fn new(replay: &Replay) -> Self {
        let first = replay.first_tick();
        let mut past = replay.until(first);
        let had = past.checkpoints.last().map_or(0, |it| it.editions.max(1));
        past.editions.truncate(had);
        let mut editions = replay.editions[past.editions.len()..].to_vec();
        for edition in &mut editions {
            edition.from = edition.from.saturating_sub(first);
        }
        let mut gestures = Vec::<Gesture>::new();
        for &(tick, event) in &replay.events[past.events.len()..] {
            let (tick, release) = (tick - first, None);
            let press = match event {
                Event::Release(it) => gestures.iter_mut().rfind(|g| g.event == Event::Press(it)),
                _ => None,
            };
            match press {
                Some(press) => _ = press.release.get_or_insert(tick),
                None => gestures.push(Gesture {
                    event,
                    tick,
                    release,
                }),
            }
        }
        Self {
            past: Rc::new(past),
            start: replay.start.clone(),
            editions,
            gestures,
            ticks: replay.ticks - first,
        }
    }

    fn tape(&self) -> Replay {
        let mut tape = Replay::clone(&self.past);
        let first = tape.ticks;
        let events = self.events().into_iter();
        (tape.events).extend(events.map(|(tick, event)| (first + tick, event)));
        tape.editions.extend(self.editions.iter().map(|it| Edition {
            from: first + it.from,
            ..it.clone()
        }));
        (tape.start, tape.ticks) = (self.start.clone(), first + self.ticks);
        tape
    }

    fn events(&self) -> Vec<(u64, Event)> {
        let mut events = Vec::new();
        for gesture in &self.gestures {
            events.push((gesture.tick, gesture.event));
            if let (Event::Press(action), Some(tick)) = (gesture.event, gesture.release) {
                events.push((tick, Event::Release(action)));
            }
        }
        events.retain(|&(tick, _)| tick < self.ticks);
        events.sort_by_key(|&(tick, _)| tick);
        events
    }

    /// Takes `span` out of time, with the gestures that begin in it.
    fn cut(&mut self, span: Range<u64>) {
        let moved = |tick: u64| tick - (tick.clamp(span.start, span.end) - span.start);
        self.gestures
            .retain(|gesture| !span.contains(&gesture.tick));
        for gesture in &mut self.gestures {
            gesture.tick = moved(gesture.tick);
            gesture.release = gesture.release.map(moved);
        }
        for edition in &mut self.editions {
            edition.from = moved(edition.from);
        }
        self.ticks = moved(self.ticks);
    }
}

struct Shrinker<'a> {
    run: &'a mut dyn Run,
    /// The place and the message of each panic, from the hook.
    panics: Receiver<(String, String)>,
    /// The smallest so far that gives the `panic`.
    best: Case,
    panic: Option<(String, String)>,
    deadline: Duration,
}

/// Shrinks `replay`, which came from `path`, to the file `out`, and prints it as a test. `config`
/// is what such a test would start with.
pub fn run(
    run: &mut dyn Run,
    config: &Config,
    replay: &Replay,
    path: &Path,
    out: Option<&Path>,
) -> Result<()> {
    let (sender, panics) = channel();
    let mut shrinker = Shrinker {
        run,
        panics,
        best: Case::new(replay),
        panic: None,
        deadline: platform::clock() + PATIENCE,
    };
    let inputs = shrinker.best.gestures.len();
    std::panic::set_hook(Box::new(move |info| {
        let (place, text) = (info.location().map(ToString::to_string), info.to_string());
        let _ = sender.send((place.unwrap_or_default(), text));
    }));
    if !shrinker.keeps(|_| {}) {
        let why = "it plays to its end without a panic. One in `draw` cannot be shrunk";
        return Err(Error::new(path.display(), why));
    }
    if !replay.checkpoints.is_empty() {
        shrinker.try_from_the_start(replay);
    }
    shrinker.shrink(config);
    if !shrinker.has_time() {
        platform::warn("That is as far as it got in the time. Shrink the result to go on.");
    }

    let best = shrinker.best.clone();
    let (_, (_, text)) = shrinker.play(&best, None).unwrap_or_default();
    let panic = format!("The game {text}");
    let small = Replay {
        panic: Some(panic.clone()),
        ..shrinker.run.recording().take()
    };
    out.map_or(Ok(()), |out| platform::write_kept(out, &small.encode()))?;
    let (before, after) = (replay.ticks - replay.first_tick(), best.ticks);
    let kept = best.gestures.len();
    platform::warn(&format!(
        "{panic}\n{inputs} inputs in {before} ticks came down to {kept} in {after}.\n"
    ));
    platform::print(&script::test(
        shrinker.run,
        config,
        &small,
        out.unwrap_or(path),
    ));
    Ok(())
}

impl Shrinker<'_> {
    fn has_time(&self) -> bool {
        platform::clock() < self.deadline
    }

    /// If `case` panics, returns how many ticks it began, and the panic's place and message.
    fn play(&mut self, case: &Case, deadline: Option<Duration>) -> Option<(u64, (String, String))> {
        let tape = case.tape();
        let has_time = || deadline.is_none_or(|deadline| platform::clock() < deadline);
        let played = catch_unwind(AssertUnwindSafe(|| {
            self.run.restart(&tape, u64::MAX);
            while self.run.count() < tape.ticks && has_time() {
                self.run.play(&tape);
            }
        }));
        let panic = self.panics.try_iter().last().filter(|_| played.is_err())?;
        let ticks = self.run.recording().borrow().ticks;
        Some((ticks.saturating_sub(case.past.ticks), panic))
    }

    /// Makes `change` to the best case, if it then still gives the same panic.
    fn keeps(&mut self, change: impl FnOnce(&mut Case)) -> bool {
        if self.panic.is_some() && !self.has_time() {
            return false;
        }
        let mut case = self.best.clone();
        change(&mut case);
        self.takes(case, None)
    }

    /// With no checkpoint, all of the input can be cut, and the result can be written as calls.
    fn try_from_the_start(&mut self, replay: &Replay) {
        let whole = Replay {
            checkpoints: Vec::new(),
            ..replay.clone()
        };
        self.takes(Case::new(&whole), Some(platform::clock() + PATIENCE / 25));
    }

    fn takes(&mut self, mut case: Case, deadline: Option<Duration>) -> bool {
        let Some((ticks, (place, mut text))) = self.play(&case, deadline) else {
            return false;
        };
        // The numbers in a message, such as a position, change with the way there.
        text.retain(|letter| !matches!(letter, '0'..='9' | '-' | '.'));
        let panic = (place, text);
        if *self.panic.get_or_insert_with(|| panic.clone()) != panic {
            return false;
        }
        case.gestures.retain(|gesture| gesture.tick < ticks);
        self.best = Case { ticks, ..case };
        true
    }

    fn shrink(&mut self, config: &Config) {
        // With the files on disk all along, or else with fewer reloads.
        self.keeps(|case| case.editions.clear());
        for index in (1..self.best.editions.len()).rev() {
            self.keeps(|case| drop(case.editions.remove(index)));
        }
        for key in self.best.start.storage.clone().keys() {
            self.keeps(|case| case.start.storage.remove(key));
        }
        self.keeps(|case| {
            case.start.tick_rate = config.tick_rate;
            case.start.can_quit = true;
        });
        self.keeps(|case| case.start.today = Default::default());
        let mut size = None;
        while size != Some((self.best.gestures.len(), self.best.ticks)) {
            size = Some((self.best.gestures.len(), self.best.ticks));
            self.drop_kinds();
            self.drop_gestures();
            self.cut_stretches();
            self.shorten_holds();
            self.shorten_waits();
        }
    }

    /// Each action in turn, and then all that is no action.
    fn drop_kinds(&mut self) {
        let kind = |gesture: &Gesture| match gesture.event {
            Event::Press(action) => Some(action),
            _ => None,
        };
        let kinds = std::collections::BTreeSet::from_iter(self.best.gestures.iter().map(kind));
        for dropped in kinds {
            self.keeps(|case| case.gestures.retain(|gesture| kind(gesture) != dropped));
        }
    }

    /// Halves, then quarters, and so on down to single ones.
    fn drop_gestures(&mut self) {
        let mut run = self.best.gestures.len() / 2;
        while run > 0 && self.has_time() {
            let mut first = 0;
            while first < self.best.gestures.len() {
                let end = (first + run).min(self.best.gestures.len());
                if !self.keeps(|case| drop(case.gestures.drain(first..end))) {
                    first = end;
                }
            }
            // Where one input leads to the next, cutting time gains more, and shortens each try.
            if self.best.gestures.len() / run == 8 {
                self.cut_stretches();
            }
            run /= 2;
        }
    }

    /// Likewise with time, down to stretches that hold about one gesture.
    fn cut_stretches(&mut self) {
        let mut length = self.best.ticks / 2;
        while length > 0 && length * self.best.gestures.len() as u64 >= self.best.ticks {
            let mut start = 0;
            while start + length < self.best.ticks {
                if !self.keeps(|case| case.cut(start..start + length)) {
                    start += length;
                }
            }
            length /= 2;
        }
    }

    /// A tap reads better in a test than a key that is held for no reason.
    fn shorten_holds(&mut self) {
        for (index, gesture) in self.best.gestures.clone().into_iter().enumerate().rev() {
            let tap = Some(gesture.tick + 1);
            let is_hold = matches!(gesture.event, Event::Press(_)) && gesture.release != tap;
            if is_hold && index < self.best.gestures.len() {
                self.keeps(|case| case.gestures[index].release = tap);
            }
        }
    }

    /// The ticks in which nothing happens before each event, last first.
    fn shorten_waits(&mut self) {
        let mut busy = Vec::from_iter(self.best.events().iter().map(|&(tick, _)| tick));
        busy.dedup();
        for (index, &tick) in busy.iter().enumerate().rev() {
            let start = index.checked_sub(1).map_or(0, |before| busy[before] + 1);
            let (mut left, mut length) = (tick - start, tick - start);
            while length > 0 {
                if self.keeps(|case| case.cut(start..start + length)) {
                    left -= length;
                    length = length.min(left);
                } else {
                    length /= 2;
                }
            }
        }
    }
}
