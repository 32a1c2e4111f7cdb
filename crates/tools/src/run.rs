//! All that the tools see of a game.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use tickquad_base::assets::Assets;
use tickquad_base::config::Config;
use tickquad_base::error::{Error, Result};
use tickquad_base::hash::Tree;
use tickquad_graphics::Canvas;
use tickquad_record::input::Bindings;
use tickquad_record::replay::{Edition, Replay};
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

    /// `None` if the game has no such hook.
    fn snapshot(&self) -> Option<Snapshot>;

    /// Goes to a snapshot that was taken along `tape` or, given none, to the tape's start.
    fn restore(&mut self, snapshot: Option<&Snapshot>, tape: &Replay);

    /// Goes on with the game's snapshot of itself, which shows whether that is whole.
    fn become_snapshot(&mut self);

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

/// A state to go back to.
pub struct Snapshot {
    /// How many ticks had run.
    pub count: u64,
    /// Only the run that made it knows its type.
    pub state: Box<dyn Any>,
}
