//! A sound card for one desk: a PulseAudio server of its own, with a null sink that is recorded.

use super::signal::RATE;
use crate::desk::{Desk, wait_for};
use std::fs;
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Instant;

/// The left channel so far, and when each stretch of it had come.
#[derive(Default)]
pub struct Recording {
    pub samples: Vec<f32>,
    pub arrivals: Vec<(usize, Instant)>,
}

pub struct Card {
    processes: [Child; 2],
    pub recording: Arc<Mutex<Recording>>,
}

/// Has the desk's games look for the card, whether or not it is there yet.
pub fn wire(desk: &Desk) {
    let config = format!(
        "pcm.default {{ type pulse server {:?} }}",
        desk.path("card")
    );
    fs::write(desk.path("alsa.conf"), config).unwrap();
}

impl Card {
    pub fn plug_in(desk: &Desk) -> Self {
        wire(desk);
        let socket = desk.path("card");
        let start = |program: &str, args: &[&str]| {
            let mut command = Command::new(program);
            for variable in ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"] {
                command.env(variable, desk.path(""));
            }
            command
                .args(args)
                .stdout(Stdio::piped())
                .stderr(Stdio::null());
            command.spawn().expect(program)
        };
        let _ = fs::remove_file(&socket);
        let sink = format!("module-null-sink sink_name=card rate={RATE} format=float32le");
        let door = format!("module-native-protocol-unix auth-anonymous=1 socket={socket:?}");
        let quiet = ["-n", "--exit-idle-time=-1", "--use-pid-file=no"];
        let modules = ["-L", &(sink + " norewinds=1"), "-L", &door];
        let server = start("pulseaudio", &[&quiet[..], &modules].concat());
        wait_for("the sound server", || socket.exists());

        let form = format!("-d card.monitor --format=float32le --rate={RATE} --latency-msec=5 -s");
        let mut args: Vec<_> = form.split(' ').collect();
        args.push(socket.to_str().unwrap());
        let mut recorder = start("parec", &args);
        let mut output = recorder.stdout.take().unwrap();
        let recording = Arc::<Mutex<Recording>>::default();
        let shared = Arc::clone(&recording);
        std::thread::spawn(move || {
            let mut bytes = [0; 48 * 8];
            while output.read_exact(&mut bytes).is_ok() {
                let Recording { samples, arrivals } = &mut *shared.lock().unwrap();
                let left = |frame: &[u8]| f32::from_le_bytes(*frame.first_chunk().unwrap());
                samples.extend(bytes.chunks(8).map(left));
                arrivals.push((samples.len(), Instant::now()));
            }
        });
        Self {
            processes: [recorder, server],
            recording,
        }
    }

    /// The next `frames` frames.
    pub fn listen(&self, frames: usize) -> Vec<f32> {
        let length = || self.recording.lock().unwrap().samples.len();
        let start = length();
        wait_for("the recording", || length() >= start + frames);
        self.recording.lock().unwrap().samples[start..start + frames].to_vec()
    }
}

impl Drop for Card {
    fn drop(&mut self) {
        for process in &mut self.processes {
            let _ = process.kill();
            process.wait().unwrap();
        }
    }
}
