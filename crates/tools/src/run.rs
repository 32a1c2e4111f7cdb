//! All that the tools see of a game.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;
use tickquad_base::assets::Assets;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::Tree;
use tickquad_graphics::Canvas;
use tickquad_record::input::Bindings;
use tickquad_record::replay::{Checkpoint, Edition, Replay};
use tickquad_record::trace::Traced;
use tickquad_sound::Audio;

/// A game in play, which can be stepped, looked at and put back.
///
/// A *tape* is a replay that the run takes its input from. Nothing here writes a save.
pub trait Run {
    /// The name of the game's type.
    fn name(&self) -> &'static str;

    fn config(&self) -> &Config;

    /// The actions, in the order by which events number them.
    fn bindings(&self) -> Bindings;

    /// How many ticks have run.
    fn count(&self) -> u64;

    /// The replay that leads here.
    fn recording(&self) -> &Rc<RefCell<Replay>>;

    /// What replays compare.
    fn hash(&self) -> u64;

    /// What the game's `hash` hook passes to `tickquad::hash`, field by field.
    fn state(&self) -> Option<Tree>;

    /// A hash of the random generator.
    fn dice(&self) -> u64;

    /// What the last tick traced.
    fn traced(&self) -> &[Traced];

    /// What the last tick wants to be heard.
    fn audio(&self) -> &Audio;

    /// Draws the game at `alpha` of the last tick.
    fn draw(&self, canvas: Canvas, alpha: f32);

    /// Runs the next tick of `tape`, and then the reloads that followed it.
    fn play(&mut self, tape: &Replay);

    /// `None` if the game has neither the `snapshot` hook nor `resume`.
    fn snapshot(&self) -> Option<Snapshot>;

    /// Roughly the bytes that a snapshot takes, if the hooks tell. It is as slow as a hash.
    fn weight(&self) -> Option<usize>;

    /// Goes to the last checkpoint of `tape` that is no later than `latest` and can be read, or
    /// else to its start.
    fn restart(&mut self, tape: &Replay, latest: u64);

    /// Goes to a snapshot that was taken along `tape`.
    fn restore(&mut self, snapshot: &Snapshot, tape: &Replay);

    /// Goes on with the game's snapshot of itself, which shows whether that is whole.
    fn become_snapshot(&mut self);

    /// Whether the game has the `resume` hook.
    fn resumes_from_state(&self) -> bool;

    /// Goes on with the state that a resume would give, or says why there would be none.
    fn become_resumed(&mut self) -> Result<(), String>;

    /// What there is to say about the last [`restart`](Self::restart).
    fn take_remark(&mut self) -> Option<Remark>;

    /// Today's files: those that were on disk when they were last loaded.
    fn assets(&self) -> &Assets;

    /// Loads today's files anew. The game gets them when it is next given an edition.
    fn load_again(&mut self) -> Result<()>;

    /// Reloads the game's data for each of `editions` that is due and that it has not had.
    fn follow(&mut self, editions: &[Edition]);

    fn has_todays_files(&self) -> bool;

    /// Why the files of some edition did not load, so that later ones stood in for them.
    fn take_refusal(&mut self) -> Option<Error>;
}

/// A state to go back to. A clone shares it.
#[derive(Clone)]
pub struct Snapshot {
    /// How many ticks had run.
    pub count: u64,
    pub state: Rc<dyn Kept>,
}

/// The contents of a snapshot. Only the run that made it knows their type.
pub trait Kept: Any {
    /// The state for another build, or why it cannot be written. `None` without the `resume` hook.
    fn checkpoint(&self) -> Option<Result<Checkpoint, String>>;
}

/// How reading a checkpoint fell short.
pub enum Remark {
    /// It could not be read, for this reason.
    Unread(String),
    /// These fields are new, and there was no value to give them.
    Zeroed(Vec<String>),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unread(why) => write!(
                f,
                "The state from the earlier build cannot be read, so the input is played again: \
                 {why}."
            ),
            Self::Zeroed(fields) => write!(
                f,
                "New, and so zero or empty in what was already there: {}.",
                fields.join(", ")
            ),
        }
    }
}
