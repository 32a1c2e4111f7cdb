use super::step::Step;
use crate::game::frame::Frame;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tickquad_map::Map;
use tickquad_record::input::{Action, Side};
use tickquad_record::round::Outcome;

/// A level or a match: the part of a game that is the same for everyone who plays it.
///
/// It cannot reach saves, settings or the window, so its whole past is a setup, a seed and the
/// players' input. That gives it codes, ghosts, a report, an explorer and online play. A game holds
/// one in a [`Play`](crate::Play), and names its type in [`Game::rounds`](crate::Game::rounds).
pub trait Round: Clone + Serialize + DeserializeOwned + 'static {
    /// The game's `Data`.
    type Data: 'static;

    /// What sets one round apart from another, such as the number of its level. It goes into a run's
    /// code, so keep it small. Use `()` if there is only one kind.
    type Setup: Clone + PartialEq + Serialize + DeserializeOwned;

    /// The actions that reach the round, 16 at most. Add new ones at the end, since codes store
    /// their positions.
    const ACTIONS: &[Action];

    /// The sticks that reach the round. Each makes a run's code much longer.
    const STICKS: &[Side] = &[];

    /// How many different [choices](crate::Player::choice) the explorer and the monkey try.
    const CHOICES: u8 = 0;

    /// Whether a lower [`score`](Self::score) is the better one, as with a time.
    const LOW_SCORE_WINS: bool = false;

    /// Every setup that the game has. The explorer tries each, and a code with another is refused.
    fn setups(data: &Self::Data) -> Vec<Self::Setup>;

    /// The state before the first tick.
    fn new(data: &Self::Data, setup: &Self::Setup, step: &mut Step) -> Self;

    /// Simulates one tick. It is also called after the round has ended, for as long as it is shown.
    fn update(&mut self, data: &Self::Data, step: &mut Step);

    /// Draws the round. `--run` calls it, and so does your own `Game::draw`.
    fn draw(&self, data: &Self::Data, frame: &Frame);

    /// `None` while the round goes on. The first tick that has an outcome ends the run.
    fn outcome(&self) -> Option<Outcome>;

    /// The points so far, or the time taken.
    fn score(&self) -> i64;

    /// Whether a code may ask for `setup`. Replace it if there are too many setups to list.
    fn allows(data: &Self::Data, setup: &Self::Setup) -> bool {
        Self::setups(data).contains(setup)
    }

    /// What the report and the explorer call a setup.
    fn name(_data: &Self::Data, setup: &Self::Setup) -> String {
        serde_json::to_string(setup).unwrap_or_default()
    }

    /// The map that the report and the explorer draw under the trails.
    fn map<'a>(&'a self, _data: &'a Self::Data) -> Option<&'a Map> {
        None
    }

    /// What the explorer counts as a place: a [`hash`](crate::hash) of, say, the player's cell and
    /// the keys that they hold. An abandoned run's code stays valid while it stops in the same place.
    fn place(&self) -> u64 {
        tickquad_base::hash::hash(self)
    }

    /// Restores what is not serialised, such as a `Map`, after the round has been read back for a
    /// resume or for a player who joins late.
    fn rebuild(&mut self, _data: &Self::Data) {}
}
