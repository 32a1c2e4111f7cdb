//! Prints the native sound figures in `docs/performance.md`, from a debug build and a null sink.
//! It needs what the window tests do, and sox, lame and oggenc. Recordings stay in `target/tmp`.
//!
//! `cargo bench --profile dev --bench sound`
#![allow(dead_code)]

mod card;
#[path = "../desk.rs"]
mod desk;
#[path = "../../../benches/resident/mod.rs"]
mod resident;
#[path = "../../../crates/sound/src/tests/signal.rs"]
mod signal;

use card::Card;
use desk::{Desk, Running, wait_for};
use signal::{RATE, largest_step, peak, purity, tone, wav};
use std::fs;
use std::process::Command;
use std::time::Instant;

const RATES: [u32; 7] = [8000, 11_025, 22_050, 32_000, 44_100, 48_000, 96_000];

fn main() {
    let desk = Desk::new();
    let card = Card::plug_in(&desk);
    tones(&desk, &card);
    long_tracks(&desk, &card);
}

fn shell(desk: &Desk, script: &str) {
    let mut command = Command::new("sh");
    command
        .args(["-ec", script])
        .current_dir(desk.path("assets"));
    assert!(command.status().unwrap().success(), "{script}");
}

fn keep(name: &str, samples: &[f32]) {
    let bytes: Vec<_> = samples.iter().flat_map(|it| it.to_le_bytes()).collect();
    let path = format!("{}/{name}.wav", env!("CARGO_TARGET_TMPDIR"));
    fs::write(path, wav(3, 1, RATE as u32, 32, &bytes)).unwrap();
}

/// Types `key` in silence, and returns the milliseconds from the game's request to the sound.
fn delay(desk: &Desk, card: &Card, game: &Running, key: &str) -> f64 {
    desk.xdotool("key z");
    wait_for("silence", || peak(&card.listen(RATE / 10)) < 0.001);
    let from = card.recording.lock().unwrap().samples.len();
    desk.xdotool(&format!("key {key}"));
    game.frame();
    let asked = Instant::now();
    card.listen(RATE / 2);
    let recording = card.recording.lock().unwrap();
    let onset = recording.samples[from..]
        .iter()
        .position(|it| it.abs() > 0.001);
    let onset = from + onset.expect("a sound");
    let arrival = recording.arrivals.iter().find(|(end, _)| *end > onset);
    (arrival.unwrap().1 - asked).as_secs_f64() * 1000.0
}

/// Of three seconds, since a busy machine may break one up.
fn best_purity(card: &Card, hertz: f64) -> f64 {
    let second = |_| purity(&card.listen(RATE), hertz);
    (0..3).map(second).fold(0.0, f64::max)
}

fn tones(desk: &Desk, card: &Card) {
    let hertz = |rate| if rate == 8000 { 3000.0 } else { 4000.0 };
    let mut cues = String::from("p 15 play beep.wav\n");
    for (key, rate) in RATES.into_iter().enumerate() {
        let file = tone(hertz(rate), rate, rate as usize * 7 / 25);
        fs::write(desk.path(&format!("assets/{rate}.wav")), file).unwrap();
        cues += &format!("{key} 0 music {rate}.wav\n");
    }
    fs::write(desk.path("assets/cues.txt"), cues).unwrap();
    let game = desk.play("cues", "");
    card.listen(RATE);
    let mut delays = [(); 15].map(|()| delay(desk, card, &game, "p"));
    delays.sort_by(f64::total_cmp);
    let [least, median, most] = [0, 7, 14].map(|index| delays[index]);
    println!("from `play` to the recorder: {median:.0} ms ({least:.0} to {most:.0})");

    for (key, rate) in RATES.into_iter().enumerate() {
        desk.xdotool(&format!("key {key}"));
        game.frame();
        card.listen(RATE / 2);
        let (hertz, purity) = (hertz(rate), best_purity(card, hertz(rate)));
        println!("{hertz} Hz from a {rate} Hz file, over three seams: {purity:.0} dB");
    }
}

fn megabytes(game: &Running) -> u64 {
    resident::megabytes(game.child.id(), "VmHWM:") as u64
}

fn long_tracks(desk: &Desk, card: &Card) {
    shell(desk, "rm *.wav; echo '- 60 stop' > cues.txt");
    let game = desk.play("cues", "");
    game.frame();
    let bare = megabytes(&game);
    drop(game);

    // Noise takes all the bits, and so all the decoding, that the bit rate allows.
    let script = r#"
        synth() { sox -V1 -r 48000 -c 2 -n -b 16 -t wav - synth "$@"; }
        synth 180 pinknoise vol 0.1 | lame --quiet -q 9 -b 128 - 0.mp3
        for n in $(seq 19); do cp 0.mp3 $n.mp3; done
        synth 2 brownnoise fade 0 2 2 | oggenc -Q -o boom.ogg -
        synth 420 sine 4000 vol 0.5 | oggenc -Q -q 10 -o long.ogg -"#;
    shell(desk, script);
    let mut cues = String::from("m 15 music 7.mp3\nl 0 music long.ogg\nl 0 seek 24000\n");
    cues += "s 0 music 1.mp3\ns 30 fade 2.mp3\ns 50 fade long.ogg\n";
    for tick in 0..50 * 12 {
        let (tick, pitch) = (tick / 50 * 10, 0.8 + (tick % 50) as f32 / 125.0);
        cues += &format!("s {tick} play boom.ogg 1 {pitch}\n");
    }
    fs::write(desk.path("assets/cues.txt"), cues).unwrap();
    let game = desk.play("cues", "");
    card.listen(RATE * 2);
    let delay = delay(desk, card, &game, "m");
    println!("one of 20 MP3s of 3 minutes starts in {delay:.0} ms");
    desk.xdotool("key l");
    card.listen(RATE);
    let purity = best_purity(card, 4000.0);
    println!("a 48 kHz Ogg track at 6:41: {purity:.0} dB");

    desk.xdotool("key s");
    let heard = card.listen(RATE * 4);
    let gaps = heard
        .chunks(48)
        .skip_while(|it| peak(it) == 0.0)
        .filter(|it| largest_step(it) == 0.0)
        .count();
    let peak = peak(&heard);
    println!("cross-fades under bursts of 50 explosions: peak {peak:.2}, {gaps} ms of dropouts");
    println!(
        "memory: {} MB more than with no sounds",
        megabytes(&game) - bare
    );
    keep("explosions", &heard);
}
