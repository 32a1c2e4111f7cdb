//! Keeps the mixer playing into whatever device there is, or into nothing while there is none.

use crate::output::mixer::Mixer;
use crate::output::order::Order;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How much sound the device asks for at a time. It holds twice that.
const SHORTEST_PERIOD: Duration = Duration::from_millis(10);
const LONGEST_PERIOD: Duration = Duration::from_millis(40);
/// What cpal's "buffer size" is, in periods. On Windows it is all that the device holds, and the
/// system takes 10 ms of that at a time.
const BUFFER_SIZE: u32 = if cfg!(windows) { 4 } else { 1 };
/// A device that asks for nothing in this time is taken to be gone. Bluetooth is slow to wake.
const PATIENCE: Duration = Duration::from_secs(3);
const RETRY_EVERY: Duration = Duration::from_millis(500);

struct Desk {
    mixer: Mixer,
    orders: Receiver<Order>,
    was_asked: bool,
}

#[derive(Clone)]
struct SharedDesk(Arc<Mutex<Desk>>);

impl SharedDesk {
    fn lock(&self) -> MutexGuard<'_, Desk> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fills frames of `channels` samples. A third speaker and any more get silence.
    fn fill<T: SizedSample + FromSample<f32>>(&self, samples: &mut [T], channels: u16, rate: u32) {
        let desk = &mut *self.lock();
        desk.was_asked = true;
        for order in desk.orders.try_iter() {
            desk.mixer.obey(order);
        }
        for frame in samples.chunks_mut(channels.into()) {
            let [left, right] = desk.mixer.next_frame(rate);
            if let [first, second, rest @ ..] = frame {
                (*first, *second) = (T::from_sample(left), T::from_sample(right));
                rest.fill(T::EQUILIBRIUM);
            } else {
                frame.fill(T::from_sample((left + right) / 2.0));
            }
        }
    }
}

#[derive(Debug, PartialEq)]
enum Trouble {
    Lost,
    Stutters,
}

/// Never returns.
pub fn serve(orders: Receiver<Order>) {
    let mut mixer = Mixer::new();
    mixer.is_slow = cfg!(debug_assertions);
    let desk = SharedDesk(Arc::new(Mutex::new(Desk {
        mixer,
        orders,
        was_asked: false,
    })));
    let mut period = SHORTEST_PERIOD;
    loop {
        // ALSA would print a screenful each time that it finds no device.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        match play(&desk, period) {
            Trouble::Stutters => period *= 2, // better late than broken
            Trouble::Lost => {
                period = SHORTEST_PERIOD;
                play_unheard(&desk);
            }
        }
    }
}

/// Lets time pass for the voices, so that they are at the right place when a device comes.
fn play_unheard(desk: &SharedDesk) {
    const RATE: u32 = 8000;
    let start = Instant::now();
    let mut done = 0;
    while start.elapsed() < RETRY_EVERY {
        std::thread::sleep(LONGEST_PERIOD);
        // No more than that: the computer may have slept.
        let due = start.elapsed().min(PATIENCE).as_secs_f32() * RATE as f32;
        desk.fill(&mut vec![0.0_f32; due as usize - done], 1, RATE);
        done = due as usize;
    }
}

fn play(desk: &SharedDesk, period: Duration) -> Trouble {
    let host = cpal::default_host();
    let (report, errors) = sync_channel(256);
    let open = |device: Device| open(&device, desk, period, &report);
    let stream = host.default_output_device().and_then(open);
    // Where PipeWire has the card but is not ALSA's default.
    #[cfg(target_os = "linux")]
    let stream = stream.or_else(|| open(host.device_by_id(&"alsa:pipewire".parse().ok()?)?));
    if stream.is_none() {
        return Trouble::Lost;
    }
    watch(&errors, period, || {
        std::mem::take(&mut desk.lock().was_asked)
    })
}

/// Waits for a reason to open the device again. `was_asked` is since it was last called.
fn watch(
    errors: &Receiver<ErrorKind>,
    period: Duration,
    mut was_asked: impl FnMut() -> bool,
) -> Trouble {
    loop {
        let (start, mut underruns) = (Instant::now(), 0);
        while let Some(left) = PATIENCE.checked_sub(start.elapsed())
            && let Ok(error) = errors.recv_timeout(left)
        {
            match error {
                ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated => {
                    return Trouble::Lost;
                }
                ErrorKind::Xrun => underruns += 1,
                // PulseAudio gives the same error for a hiccup as for its end.
                _ => {}
            }
            if underruns == 3 && period < LONGEST_PERIOD {
                return Trouble::Stutters;
            }
        }
        if !was_asked() {
            return Trouble::Lost;
        }
    }
}

fn open(
    device: &Device,
    desk: &SharedDesk,
    period: Duration,
    report: &SyncSender<ErrorKind>,
) -> Option<cpal::Stream> {
    let usual = device.default_output_config().ok()?;
    let build = match usual.sample_format() {
        SampleFormat::F32 => build::<f32>,
        SampleFormat::I32 => build::<i32>,
        _ => build::<i16>,
    };
    let frames = (period.as_secs_f64() * f64::from(usual.sample_rate())) as u32;
    let sizes = [BufferSize::Fixed(frames * BUFFER_SIZE), BufferSize::Default];
    sizes.into_iter().find_map(|buffer_size| {
        let config = StreamConfig {
            buffer_size,
            ..usual.config()
        };
        build(device, config, desk.clone(), report.clone()).ok()
    })
}

fn build<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    desk: SharedDesk,
    report: SyncSender<ErrorKind>,
) -> Result<cpal::Stream, cpal::Error> {
    #[cfg(windows)]
    let (mut requests, underruns) = (super::windows::Requests::default(), report.clone());
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [T], _| {
            #[cfg(windows)]
            if requests.ran_dry(samples.len()) {
                _ = underruns.try_send(ErrorKind::Xrun);
            }
            desk.fill(samples, config.channels, config.sample_rate);
        },
        move |error| {
            _ = report.try_send(error.kind());
            // After such an error cpal tries again at once, for as long as it lasts.
            if error.kind() == ErrorKind::BackendError {
                std::thread::sleep(Duration::from_millis(1));
            }
        },
        None,
    )?;
    stream.play()?;
    Ok(stream)
}

#[cfg(test)]
mod tests {
    use super::*;
    use ErrorKind::{BackendError, DeviceChanged, DeviceNotAvailable, StreamInvalidated, Xrun};

    /// What comes of `errors`, from a device that goes on asking for a while.
    fn after(errors: &[ErrorKind]) -> Trouble {
        let (report, inbox) = sync_channel(errors.len());
        errors.iter().for_each(|&error| report.send(error).unwrap());
        drop(report);
        let mut asks = 0..3;
        watch(&inbox, SHORTEST_PERIOD, || asks.next().is_some())
    }

    #[test]
    fn a_device_is_lost_only_if_it_says_so_or_stops_asking() {
        let hiccup = [&[BackendError; 300][..], &[DeviceChanged, Xrun]].concat();
        assert_eq!(after(&hiccup.repeat(3)), Trouble::Stutters);
        for gone in [DeviceNotAvailable, StreamInvalidated] {
            assert_eq!(after(&[gone, Xrun, Xrun, Xrun]), Trouble::Lost);
        }
        assert_eq!(after(&[BackendError]), Trouble::Lost);
    }
}
