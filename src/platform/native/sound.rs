//! Sound on a thread of its own, so that decoding music does not hold up the start.

use crate::audio::Sound;
use crate::audio::{Command, mixer::Mixer};
use crate::error::{Error, Result};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// Set when quad-snd's thread has died; it would print a line for every sound after that.
pub(super) static DEVICE_LOST: AtomicBool = AtomicBool::new(false);

pub struct SoundOutput {
    commands: Sender<(Instant, Command)>,
    errors: Receiver<Error>,
}

impl SoundOutput {
    pub fn new() -> Self {
        let ((commands, inbox), (outbox, errors)) = (channel(), channel());
        std::thread::spawn(move || serve(&inbox, &outbox));
        Self { commands, errors }
    }

    pub fn send(&mut self, command: Command) {
        let _ = self.commands.send((Instant::now(), command)); // no thread, no sound
    }

    pub fn poll(&mut self) -> Option<Error> {
        self.errors.try_recv().ok()
    }
}

fn serve(commands: &Receiver<(Instant, Command)>, errors: &Sender<Error>) {
    let mut mixer = has_device().then(|| Mixer::new(|_| true));
    for (sent, command) in commands {
        mixer.take_if(|_| DEVICE_LOST.load(Ordering::Relaxed));
        match &command {
            Command::Load(sound) if mixer.as_ref().is_some_and(|mixer| mixer.has(sound)) => {
                continue;
            }
            Command::Load(sound) => {
                if let Err(error) = check(sound) {
                    let _ = errors.send(error);
                    continue;
                }
            }
            // It waited behind a long decode, and would now come out of the blue.
            Command::Effect(..) if sent.elapsed() > Duration::from_millis(200) => continue,
            _ => {}
        }
        if let Some(mixer) = &mut mixer {
            mixer.run(command);
        }
    }
}

/// quad-snd panics on a file that does not decode, and hangs on looping an empty one.
fn check(sound: &Sound) -> Result<()> {
    let broken =
        |why: &dyn std::fmt::Display| Error::new(sound.name(), format!("cannot be played: {why}"));
    let mut reader =
        audrey::Reader::new(std::io::Cursor::new(sound.bytes())).map_err(|e| broken(&e))?;
    let count = reader
        .samples::<f32>()
        .try_fold(0, |count, sample| sample.map(|_| count + 1));
    match count.map_err(|e| broken(&e))? {
        0..16 => Err(broken(&"it is empty")),
        _ => Ok(()),
    }
}

/// Tries the devices that quad-snd will, as it panics when there is none.
#[cfg(target_os = "linux")]
fn has_device() -> bool {
    use quad_alsa_sys as alsa;
    use std::ffi::{c_char, c_int};

    unsafe extern "C" fn quiet(
        _: *const c_char,
        _: c_int,
        _: *const c_char,
        _: c_int,
        _: *const c_char,
    ) {
    }
    // SAFETY: the handler's type is variadic, which Rust cannot define, and ignoring arguments
    // is sound in the C calling convention. The names are C strings, and an opened device is closed.
    unsafe {
        alsa::snd_lib_error_set_handler(std::mem::transmute::<
            *const (),
            alsa::snd_lib_error_handler_t,
        >(quiet as *const ()));
        [c"default", c"pipewire"].iter().any(|name| {
            let mut device = std::ptr::null_mut();
            alsa::snd_pcm_open(&mut device, name.as_ptr(), alsa::SND_PCM_STREAM_PLAYBACK, 0) >= 0
                && alsa::snd_pcm_close(device) >= 0
        })
    }
}

/// Elsewhere a missing device shows as a panic off the main thread: see `is_sound_failure`.
#[cfg(not(target_os = "linux"))]
fn has_device() -> bool {
    true
}
