//! Sound through Web Audio nodes, which mix off the game's thread. The imports are in `sound.js`.
//!
//! The browser is given samples at its own rate: whole if a sound is short, and otherwise a piece
//! at a time. Its own decoder would hold 69 MB for three minutes, and in some Safaris has no Ogg.

use crate::chunk::Stereo;
use crate::output::order::{Clip, GLIDE_SECONDS, Kind, Levels, Order, Source};
use crate::output::resampler::{Kernel, Resampler};
use std::cell::LazyCell;
use std::collections::BTreeSet;

const LONGEST_KEPT_SECONDS: f64 = 10.0;
const MOST_PREPARED_SECONDS: f64 = 150.0;
/// A longer effect that is not ready yet is streamed, so as not to hold up a frame.
const LONGEST_RUSHED_SECONDS: f64 = 1.0;
const PIECE_FRAMES: usize = 4096;
/// How much of a long sound is queued, which is how long the game can stall without a gap.
const AHEAD_SECONDS: f64 = 3.0;
/// The same at its start, and where the pitch may change: what is queued keeps its pitch.
const LEAST_AHEAD_SECONDS: f64 = 0.3;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Opens the output. It gives 0 in a browser that has none.
    safe fn tickquad_sound_rate() -> f64;
    safe fn tickquad_sound_now() -> f64;
    safe fn tickquad_sound_is_barred() -> i32;
    safe fn tickquad_sound_forget(clip: u32);
    safe fn tickquad_sound_start(voice: u32, left: f32, right: f32);
    safe fn tickquad_sound_play(voice: u32, clip: u32, loops: i32, pitch: f32);
    safe fn tickquad_sound_ahead(voice: u32) -> f64;
    safe fn tickquad_sound_adjust(voice: u32, left: f32, right: f32, pitch: f32, glide: f32);
    safe fn tickquad_sound_stop(voice: u32, glide: f32);
    // These only read the memory they are shown.
    /// A `loop_start` of 0 keeps it as an effect.
    safe fn tickquad_sound_keep(clip: u32, loop_start: usize, frames: *const Stereo, count: usize);
    safe fn tickquad_sound_queue(voice: u32, frames: *const Stereo, count: usize, is_last: i32);
}

/// A long sound that is playing.
struct Stream {
    voice: u32,
    sound: Resampler,
    kind: Kind,
    pitch: f32,
    started: f64,
}

/// A short sound on its way to the page.
struct Draft {
    clip: u32,
    /// The frame that a loop goes back to, which is never the first. It is 0 for an effect.
    loop_start: usize,
    sound: Resampler,
    rate: f64,
    frames: Vec<Stereo>,
    length: usize,
}

pub struct SoundOutput {
    /// The clips that the page has, and whether as a loop.
    kept: BTreeSet<(u32, bool)>,
    /// Those to make ready, a little in each frame, from the end.
    drafts: Vec<Draft>,
    streams: Vec<Stream>,
    /// A game with no sound never pays for it.
    kernel: LazyCell<Kernel>,
}

impl SoundOutput {
    pub fn new() -> Self {
        Self {
            kept: BTreeSet::new(),
            drafts: Vec::new(),
            streams: Vec::new(),
            kernel: LazyCell::new(Kernel::new),
        }
    }

    /// Seconds, by a clock that runs while sound does.
    pub fn now(&self) -> f64 {
        tickquad_sound_now()
    }

    /// Call it once a frame.
    pub fn update(&mut self, orders: Vec<Order>) {
        for order in orders {
            match order {
                Order::Prepare(sources) => self.prepare(sources),
                Order::Start(voice, source, levels) => self.start(voice, source, levels),
                Order::Adjust(voice, Levels { gains, pitch }) => {
                    tickquad_sound_adjust(voice, gains[0], gains[1], pitch, GLIDE_SECONDS);
                    if let Some(stream) = self.streams.iter_mut().find(|it| it.voice == voice) {
                        stream.pitch = pitch;
                    }
                }
                Order::Stop(voice) => {
                    tickquad_sound_stop(voice, GLIDE_SECONDS);
                    self.streams.retain(|stream| stream.voice != voice);
                }
            }
        }
        self.streams.retain_mut(Stream::feed);
        if let Some(draft) = self.drafts.pop_if(|draft| draft.grow(2 * PIECE_FRAMES)) {
            self.keep(&draft);
        }
    }

    fn prepare(&mut self, sources: Vec<Source>) {
        // Opened now, it is there for the first input to start.
        if sources.is_empty() || tickquad_sound_rate() == 0.0 {
            return;
        }
        let is_there = |id| sources.iter().flat_map(|it| it.clip).any(|it| it.id == id);
        self.kept.retain(|&(id, _)| {
            if !is_there(id) {
                tickquad_sound_forget(id);
            }
            is_there(id)
        });
        self.drafts.clear();
        let mut seconds = 0.0;
        for source in sources {
            let Some(clip) = source.clip else { continue };
            seconds += clip.seconds();
            if clip.seconds() > LONGEST_KEPT_SECONDS || seconds > MOST_PREPARED_SECONDS {
                break;
            }
            self.drafts.push(Draft::new(clip, source, &self.kernel));
        }
        self.drafts.reverse();
    }

    fn start(&mut self, voice: u32, source: Source, Levels { gains, pitch }: Levels) {
        // Effects from before the first input would queue up, and then sound all at once.
        let kind = source.kind;
        if tickquad_sound_rate() == 0.0 || kind == Kind::Effect && tickquad_sound_is_barred() != 0 {
            return;
        }
        tickquad_sound_start(voice, gains[0], gains[1]);
        let loops = kind == Kind::Loop;
        let is_kept = |clip: &Clip| self.kept.contains(&(clip.id, loops));
        let longest = if loops {
            LONGEST_KEPT_SECONDS
        } else {
            LONGEST_RUSHED_SECONDS
        };
        if let Some(clip) = source
            .clip
            .filter(|it| is_kept(it) || it.seconds() <= longest)
        {
            if !is_kept(&clip) {
                let mut draft = Draft::new(clip, source, &self.kernel);
                draft.grow(draft.length);
                self.keep(&draft);
            }
            tickquad_sound_play(voice, clip.id, loops.into(), pitch);
        } else {
            self.streams.push(Stream {
                voice,
                sound: Resampler::new(source.chunks, &self.kernel),
                kind,
                pitch,
                started: self.now(),
            });
        }
    }

    fn keep(&mut self, draft: &Draft) {
        let (frames, loop_start) = (&draft.frames, draft.loop_start);
        self.kept.insert((draft.clip, loop_start > 0));
        tickquad_sound_keep(draft.clip, loop_start, frames.as_ptr(), frames.len());
    }
}

impl Draft {
    fn new(clip: Clip, source: Source, kernel: &Kernel) -> Self {
        let loops = source.kind == Kind::Loop;
        let (start, end) = if loops { clip.looped } else { (0, clip.frames) };
        let [before, lap] = [start, end - start].map(|it| it as f64 / f64::from(clip.rate));
        // A loop must be a whole number of frames. Repeating a tiny one first keeps it in tune.
        let repeats = if loops { 0.5 / lap } else { 1.0 };
        let seconds = lap * repeats.ceil();
        let length = (seconds * tickquad_sound_rate()).round().max(1.0);
        let rate = length / seconds;
        // It is joined a little way in, past the fade-in and all trace of what came before.
        let loop_start = usize::from(loops) * ((before * rate) as usize + 1024);
        Self {
            clip: clip.id,
            loop_start,
            sound: Resampler::new(source.chunks, kernel),
            rate,
            frames: Vec::new(),
            length: loop_start + length as usize,
        }
    }

    /// Adds up to `count` frames, and returns whether it is then whole.
    fn grow(&mut self, count: usize) -> bool {
        let done = self.frames.len();
        self.frames
            .resize((done + count).min(self.length), [0.0; 2]);
        self.sound.fill(&mut self.frames[done..], self.rate);
        self.frames.len() == self.length
    }
}

impl Stream {
    /// Returns whether there is more to come.
    fn feed(&mut self) -> bool {
        // The queue grows over a second, to spread the decoding over many frames.
        let grown = match self.kind {
            Kind::Loop => 0.0,
            _ => (tickquad_sound_now() - self.started) * AHEAD_SECONDS,
        };
        let wanted = (LEAST_AHEAD_SECONDS + grown).min(AHEAD_SECONDS);
        let rate = tickquad_sound_rate() / f64::from(self.pitch);
        // Bounded, for a machine that decodes more slowly than it plays.
        let missing = (wanted - tickquad_sound_ahead(self.voice)) * tickquad_sound_rate();
        for _ in 0..(missing / PIECE_FRAMES as f64).ceil() as usize {
            let mut frames = vec![[0.0; 2]; PIECE_FRAMES];
            self.sound.fill(&mut frames, rate);
            let has_ended = self.sound.has_ended();
            tickquad_sound_queue(self.voice, frames.as_ptr(), frames.len(), has_ended.into());
            if has_ended {
                return false;
            }
        }
        true
    }
}
