//! Sound from the mixer to a device. Neither the game's thread nor the device's ever decodes:
//! short sounds are decoded ahead and kept, and each long one has a thread while it plays.

mod device;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(any(windows, test))]
mod windows;

use crate::chunk::{Chunk, Chunks, Stereo};
use crate::output::order::{Clip, Kind, Order, Source};
use std::collections::BTreeMap;
use std::sync::mpsc::{Sender, TryRecvError, channel, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread;

const LONGEST_KEPT_SECONDS: f64 = 10.0;
const MOST_KEPT_BYTES: u64 = 64_000_000;
/// About a second.
const CHUNKS_AHEAD: usize = 48;

type Kept = Arc<OnceLock<Vec<Stereo>>>;

pub struct SoundOutput {
    orders: Sender<Order>,
    kept: BTreeMap<u32, Kept>,
}

impl SoundOutput {
    pub fn new() -> Self {
        let (orders, inbox) = channel();
        thread::spawn(|| device::serve(inbox));
        Self {
            orders,
            kept: BTreeMap::new(),
        }
    }

    /// Seconds, by a clock that runs while sound does.
    pub fn now(&self) -> f64 {
        tickquad_base::platform::clock().as_secs_f64()
    }

    /// Call it once a frame.
    pub fn update(&mut self, orders: Vec<Order>) {
        for order in orders {
            let order = match order {
                Order::Prepare(sources) => {
                    self.prepare(sources);
                    continue;
                }
                Order::Start(id, source, levels) => Order::Start(id, self.decoded(source), levels),
                order => order,
            };
            let _ = self.orders.send(order); // no thread, no sound
        }
    }

    fn prepare(&mut self, sources: Vec<Source>) {
        let mut earlier = std::mem::take(&mut self.kept);
        let (mut bytes, mut jobs) = (0, Vec::new());
        for source in sources {
            let Some(clip) = source.clip else { continue };
            bytes += clip.frames * size_of::<Stereo>() as u64;
            if clip.seconds() > LONGEST_KEPT_SECONDS || bytes > MOST_KEPT_BYTES {
                break;
            }
            let kept = earlier.remove(&clip.id).unwrap_or_default();
            jobs.push((Arc::clone(&kept), source.chunks));
            self.kept.insert(clip.id, kept);
        }
        thread::spawn(|| {
            for (kept, chunks) in jobs {
                kept.get_or_init(|| chunks.flat_map(|chunk| chunk.frames).collect());
            }
        });
    }

    /// The same sound, from chunks that take no time to get.
    fn decoded(&self, source: Source) -> Source {
        let kept = |clip: Clip| Some((clip, self.kept.get(&clip.id)?));
        let chunks = match source.clip.and_then(kept) {
            Some((clip, kept)) if kept.get().is_some() => {
                replay(Arc::clone(kept), clip, source.kind == Kind::Loop)
            }
            _ => decode_ahead(source.chunks),
        };
        Source { chunks, ..source }
    }
}

fn replay(kept: Kept, clip: Clip, loops: bool) -> Chunks {
    let (start, end) = if loops { clip.looped } else { (0, clip.frames) };
    let (rate, mut at) = (clip.rate, 0);
    Box::new(std::iter::from_fn(move || {
        if at == end as usize && loops {
            at = start as usize;
        }
        let frames = kept.get()?[at..end as usize].chunks(1024).next()?.to_vec();
        at += frames.len();
        Some(Chunk { rate, frames })
    }))
}

fn decode_ahead(mut chunks: Chunks) -> Chunks {
    let (sender, receiver) = sync_channel(CHUNKS_AHEAD);
    // It ends when the sound does, or when the voice is dropped.
    thread::spawn(move || chunks.try_for_each(|chunk| sender.send(chunk)));
    Box::new(std::iter::from_fn(move || match receiver.try_recv() {
        Ok(chunk) => Some(chunk),
        Err(TryRecvError::Empty) => Some(Chunk {
            rate: 0,
            frames: Vec::new(),
        }),
        Err(TryRecvError::Disconnected) => None,
    }))
}

#[test]
fn a_kept_sound_repeats_only_its_loop() {
    let kept = Kept::new([1.0, 2.0, 3.0, 4.0].map(|it| [it; 2]).to_vec().into());
    let clip = Clip {
        id: 0,
        rate: 8000,
        frames: 4,
        looped: (1, 3),
    };
    let left = |loops| {
        let frames = replay(kept.clone(), clip, loops).flat_map(|chunk| chunk.frames);
        Vec::from_iter(frames.take(6).map(|[left, _]| left))
    };
    assert_eq!(left(true), [1.0, 2.0, 3.0, 2.0, 3.0, 2.0]);
    assert_eq!(left(false), [1.0, 2.0, 3.0, 4.0]);
}
