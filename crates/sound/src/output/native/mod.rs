//! Sound from the mixer to a device. Neither the game's thread nor the device's ever decodes:
//! short sounds are decoded ahead and kept, and each long one has a thread while it plays.

mod device;

use crate::output::{Chunk, Chunks, Clip, Kind, Order, Source, Stereo};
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
                replay(Arc::clone(kept), clip.rate, source.kind == Kind::Loop)
            }
            _ => decode_ahead(source.chunks),
        };
        Source { chunks, ..source }
    }
}

fn replay(kept: Kept, rate: u32, loops: bool) -> Chunks {
    let mut at = 0;
    Box::new(std::iter::from_fn(move || {
        let all = kept.get()?;
        if at == all.len() && loops {
            at = 0;
        }
        let frames = all[at..].chunks(1024).next()?.to_vec();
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
