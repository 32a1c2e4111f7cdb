use lexopt::prelude::*;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use tickquad_base::platform::IS_NATIVE;

pub const HELP: &str = "Flags:
  --seed N           seed the random generator
  --ticks N          stop after N ticks, and print the state's hash
  --screenshot FILE  save the last frame as a PNG; alone, after one second
  --record FILE      save the run as a replay
  --replay FILE      play a replay, checking that it goes as it did
  --wav FILE         save the sound of a replay or a monkey, with no window
  --check-sounds     with --headless, fail on a damaged sound
  --gif FILE         film a replay or a monkey; --from TICK and --size WxH frame it
  --shrink FILE      cut a crashing replay down, to the --record file and a test
  --check            find where a replay or a monkey's run is not repeatable
  --against PROGRAM  with --check, also compare with another build of the game
  --run CODE         play a run's code, or a file with one; with --headless, print its score
  --explore          search for a way to win each round; --seconds N limits each search
  --report PATH      write report.html, of the runs whose codes are in a file or a folder
  --online ROOM      skip the menus, and join or make that room; --ticks counts the round's
  --players N        with --online, start when N players are there, and not 2
  --broker URL       meet on this broker, and not on those of game.toml
  --headless         run at full speed with no window; needs --ticks or --replay
  --monkey           play seeded random input; after the replay, if there is one";

#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub screenshot: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub wav: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub from: Option<u64>,
    pub size: Option<(u16, u16)>,
    pub shrink: Option<PathBuf>,
    pub run: Option<String>,
    pub explore: bool,
    pub report: Option<PathBuf>,
    pub seconds: Option<u64>,
    pub online: Option<String>,
    pub players: Option<u8>,
    pub broker: Option<String>,
    pub check: bool,
    pub against: Option<PathBuf>,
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
                Long("gif") => flags.gif = Some(parser.value()?.into()),
                Long("from") => flags.from = Some(parser.value()?.parse()?),
                Long("size") => flags.size = Some(parser.value()?.parse_with(size)?),
                Long("shrink") => flags.shrink = Some(parser.value()?.into()),
                Long("against") => flags.against = Some(parser.value()?.into()),
                Long("run") => flags.run = Some(parser.value()?.string()?),
                Long("explore") => flags.explore = true,
                Long("report") => flags.report = Some(parser.value()?.into()),
                Long("seconds") => flags.seconds = Some(parser.value()?.parse()?),
                Long("online") => flags.online = Some(parser.value()?.string()?),
                Long("players") => flags.players = Some(parser.value()?.parse()?),
                Long("broker") => flags.broker = Some(parser.value()?.string()?),
                Long("check") => flags.check = true,
                Long("check-sounds") => flags.check_sounds = true,
                Long("headless") => flags.headless = true,
                Long("monkey") => flags.monkey = true,
                Long("help") | Short('h') => flags.help = true,
                _ => return Err(arg.unexpected()),
            }
        }
        flags.headless |= flags.wav.is_some() || flags.shrink.is_some() || flags.check;
        flags.headless |= flags.explore || flags.report.is_some();
        match flags.objection() {
            Some(objection) => Err(objection.into()),
            None => Ok(flags),
        }
    }

    fn objection(&self) -> Option<&'static str> {
        let (shrinks, films) = (self.shrink.is_some(), self.gif.is_some());
        let tools = [self.wav.is_some(), films, shrinks, self.check, self.explore];
        let read = self.replay.as_deref().or(self.shrink.as_deref()).map(real);
        let written = [&self.record, &self.wav, &self.gif, &self.screenshot];
        let has_input = self.replay.is_some() || self.monkey;
        let objections = [
            (
                tools.into_iter().filter(|&is_on| is_on).count() > 1,
                "--wav, --gif, --shrink, --check and --explore go one at a time",
            ),
            (
                self.report.is_some() && (tools.contains(&true) || has_input || self.run.is_some()),
                "--report plays the codes that it reads: leave out other tools, --run, --replay and --monkey",
            ),
            (
                self.headless && (films || self.screenshot.is_some()),
                "--screenshot and --gif need a window, which --headless, --wav, --shrink and --check lack",
            ),
            (
                shrinks && (has_input || self.seed.or(self.ticks).is_some()),
                "--shrink takes all from its file: leave out --replay, --monkey, --seed and --ticks",
            ),
            (
                (self.headless || films) && !shrinks && !self.ends_by_itself(),
                "this needs --ticks or --replay, or it would never end",
            ),
            (
                (self.run.is_some() || self.explore) && has_input
                    || self.run.is_some() && self.explore,
                "--run and --explore bring their own input: leave out the other, --replay and --monkey",
            ),
            (
                self.seconds.is_some() && !self.explore,
                "--seconds goes with --explore",
            ),
            (
                self.replay.is_some() && self.seed.is_some() && !self.monkey,
                "a replay has its own seed: leave out --seed",
            ),
            (
                read.is_some() && written.iter().any(|file| file.as_deref().map(real) == read),
                "that would overwrite the replay",
            ),
            (
                !films && (self.from.is_some() || self.size.is_some()),
                "--from and --size go with --gif",
            ),
            (
                (self.players)
                    .is_some_and(|count| self.online.is_none() || !(1..=4).contains(&count)),
                "--players goes with --online, and is from 1 to 4",
            ),
            (
                self.online.is_some() && (self.plays_back() || tools.contains(&true)),
                "--online plays live: --record it, and use the other tools on that replay",
            ),
            (
                self.online.is_some() && !IS_NATIVE && (self.headless || self.screenshot.is_some()),
                "in a page, --online needs frames to hear the others: leave out --headless",
            ),
            (
                self.against.is_some() && !self.check,
                "--against goes with --check",
            ),
            (
                self.check_sounds && !self.headless,
                "--check-sounds goes with --headless",
            ),
        ];
        objections
            .into_iter()
            .find_map(|(applies, why)| applies.then_some(why))
    }

    pub fn ends_by_itself(&self) -> bool {
        let has_end = self.replay.is_some() && !self.monkey || self.run.is_some() || self.explore;
        has_end || self.report.is_some() || self.ticks.is_some() || self.screenshot.is_some()
    }

    /// Whether a person is playing. Only then are the real saves read and written.
    pub fn is_live(&self) -> bool {
        !(self.headless || self.gif.is_some() || self.monkey || self.plays_back())
    }

    pub fn plays_back(&self) -> bool {
        self.replay.is_some() || self.run.is_some()
    }
}

/// One spelling for all the paths of a file, even through folders that a write would have to make.
fn real(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        real = real.canonicalize().unwrap_or(real);
    }
    real
}

fn size(text: &str) -> Result<(u16, u16), &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=4096).contains(side));
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(width, height)| side(width).zip(side(height)));
    size.ok_or("a size is like 630x500, and up to 4096 a side")
}
