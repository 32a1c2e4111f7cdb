use lexopt::prelude::*;
use std::ffi::OsString;
use std::path::PathBuf;

pub const HELP: &str = "Flags:
  --seed N           seed the random generator
  --ticks N          stop after N ticks, and print the state's hash
  --screenshot FILE  save the last frame as a PNG; alone, after one second
  --record FILE      save the run as a replay
  --replay FILE      play a replay, checking that it goes as it did
  --wav FILE         save the sound of a replay or a monkey, with no window
  --check-sounds     with --headless, fail on a damaged sound
  --headless         run at full speed with no window; needs --ticks or --replay
  --monkey           play seeded random input";

#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub check_sounds: bool,
    pub headless: bool,
    pub monkey: bool,
    pub help: bool,
}

impl Flags {
    pub fn parse(args: Vec<OsString>) -> Result<Self, lexopt::Error> {
        let (mut flags, mut parser) = (Self::default(), lexopt::Parser::from_args(args));
        while let Some(arg) = parser.next()? {
            match arg {
                Long("seed") => flags.seed = Some(parser.value()?.parse()?),
                Long("ticks") => flags.ticks = Some(parser.value()?.parse()?),
                Long("screenshot") => flags.screenshot = Some(parser.value()?.into()),
                Long("record") => flags.record = Some(parser.value()?.into()),
                Long("replay") => flags.replay = Some(parser.value()?.into()),
                Long("wav") => flags.wav = Some(parser.value()?.into()),
                Long("check-sounds") => flags.check_sounds = true,
                Long("headless") => flags.headless = true,
                Long("monkey") => flags.monkey = true,
                Long("help") | Short('h') => flags.help = true,
                _ => return Err(arg.unexpected()),
            }
        }
        flags.headless |= flags.wav.is_some();
        if flags.wav.is_some() && (flags.screenshot.is_some() || !flags.ends_by_itself()) {
            Err("--wav opens no window: it needs --ticks or --replay, and no --screenshot".into())
        } else if flags.wav.is_some() && flags.wav == flags.replay {
            Err("--wav would overwrite the file given to --replay".into())
        } else if flags.check_sounds && !flags.headless {
            Err("--check-sounds goes with --headless".into())
        } else if flags.headless && flags.screenshot.is_some() {
            Err("--screenshot needs a window, so it cannot go with --headless".into())
        } else if flags.headless && !flags.ends_by_itself() {
            Err("--headless needs --ticks or --replay, or it would never end".into())
        } else if flags.replay.is_some() && (flags.monkey || flags.seed.is_some()) {
            Err("a replay has its own seed and input: leave out --seed and --monkey".into())
        } else if flags.replay.is_some() && flags.replay == flags.record {
            Err("--record would overwrite the file given to --replay".into())
        } else {
            Ok(flags)
        }
    }

    pub fn ends_by_itself(&self) -> bool {
        self.ticks.is_some() || self.replay.is_some() || self.screenshot.is_some()
    }

    /// Whether a person is playing. Only then are the real saves read and written.
    pub fn is_live(&self) -> bool {
        !(self.headless || self.monkey || self.replay.is_some())
    }
}
