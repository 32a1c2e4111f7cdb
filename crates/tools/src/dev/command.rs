//! What a key or a click asks of the tools, and what that does. None of it needs a window.

use super::deck::Deck;
use super::place::Stretch;
use super::switches::{SPEEDS, Switches};
use crate::run::Run;
use macroquad::input::KeyCode;

const REWIND_SECONDS: u64 = 5;
/// The length of a loop of which only one end has been given.
const LOOP_SECONDS: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    ToggleOverlay,
    TogglePause,
    Step,
    ToggleInterpolation,
    Slower,
    Faster,
    Rewind,
    ToggleTimeline,
    ToggleState,
    /// Pauses at this tick, or at the end if the run is shorter.
    GoTo(u64),
    /// Hands the game back to the player, here.
    PlayOn,
    Loop(Stretch),
    ToggleLoop,
    LoopFromHere,
    LoopToHere,
}

pub const FUNCTION_KEYS: [(KeyCode, Command); 8] = [
    (KeyCode::F1, Command::ToggleOverlay),
    (KeyCode::F2, Command::TogglePause),
    (KeyCode::F3, Command::Step),
    (KeyCode::F4, Command::ToggleInterpolation),
    (KeyCode::F6, Command::Slower),
    (KeyCode::F7, Command::Faster),
    (KeyCode::F8, Command::Rewind),
    (KeyCode::F9, Command::ToggleTimeline),
];

impl Command {
    /// Returns whether one tick is to be played live.
    pub fn obey(self, switches: &mut Switches, deck: &mut Deck, run: &mut dyn Run) -> bool {
        let (now, end) = (deck.playhead(run), deck.history.end(run));
        let second = u64::from(run.config().tick_rate);
        let (looped, length) = (deck.looped(), LOOP_SECONDS * second);
        let mut set_loop = |from, to: u64| {
            let to = to.min(end);
            deck.set_loop(run, Some(Stretch { from, to }));
            switches.replays = true;
            switches.paused = deck.looped().is_none() || self == Self::LoopFromHere;
        };
        match self {
            Self::Loop(Stretch { from, to }) => set_loop(from, to),
            Self::ToggleLoop if looped.is_none() => {
                let from = now.saturating_sub(length);
                set_loop(from, from + length);
            }
            Self::LoopFromHere => {
                let to = looped.map(|looped| looped.to).filter(|&to| to > now);
                set_loop(now, to.unwrap_or(now + length));
            }
            Self::LoopToHere => {
                let from = looped.map(|looped| looped.from).filter(|&from| from < now);
                set_loop(from.unwrap_or(now.saturating_sub(length)), now);
            }
            Self::ToggleLoop => {
                deck.set_loop(run, None);
                switches.paused = true;
            }
            Self::ToggleOverlay => switches.shows_overlay ^= true,
            Self::ToggleInterpolation => switches.interpolates ^= true,
            Self::ToggleState => switches.shows_state ^= true,
            Self::Slower => switches.speed = switches.speed.saturating_sub(1),
            Self::Faster => switches.speed = (switches.speed + 1).min(SPEEDS.len() - 1),
            Self::Rewind => deck.seek(run, now.saturating_sub(REWIND_SECONDS * second)),
            Self::TogglePause => {
                switches.paused ^= true;
                let has_more = now < end || looped.is_some() || switches.paused;
                switches.replays = looped.is_some() || switches.shows_timeline && has_more;
            }
            Self::Step => {
                switches.paused = true;
                switches.replays |= switches.shows_timeline;
                if switches.replays && (now < end || looped.is_some()) {
                    deck.seek(run, now + 1);
                } else {
                    return true;
                }
            }
            Self::GoTo(tick) => {
                (switches.paused, switches.replays) = (true, true);
                deck.seek(run, tick);
            }
            Self::PlayOn => {
                (switches.paused, switches.replays) = (false, false);
                deck.set_loop(run, None);
            }
            Self::ToggleTimeline => {
                switches.shows_timeline ^= true;
                if looped.is_none() {
                    switches.paused = switches.shows_timeline;
                    switches.replays = switches.shows_timeline;
                }
            }
        }
        false
    }
}
