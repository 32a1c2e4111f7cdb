//! What a game's process really gives out: to a sound card, and to `--wav`.

mod card;
#[path = "../../../crates/sound/src/tests/signal.rs"]
mod signal;

use crate::desk::{Desk, wait_for};
use card::Card;
use signal::{RATE, level, peak, purity, tone};
use std::fs;

fn write(desk: &Desk, name: &str, bytes: impl AsRef<[u8]>) {
    fs::write(desk.path(&format!("assets/{name}")), bytes).unwrap();
}

/// Waits for a quarter of a second of nothing but `hertz`. A busy machine may break up others.
fn hear(card: &Card, hertz: f64, decibels: f64) {
    wait_for(&format!("{hertz} Hz at {decibels} dB"), || {
        let heard = card.listen(RATE / 4);
        peak(&heard) > 0.4 && purity(&heard, hertz) > decibels
    });
}

fn damage_a_file(desk: &Desk) {
    let mut bytes = include_bytes!("../../sounds/tone.ogg").to_vec();
    bytes[5000] ^= 1;
    write(desk, "bad.ogg", bytes);
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and PulseAudio"]
fn sound_comes_and_goes_with_the_device_and_follows_its_files() {
    let desk = Desk::new();
    // It is a tenth of a second, so that what is heard has seams in it.
    write(&desk, "loop.wav", tone(4000.0, 22_050, 2205));
    desk.copy("tests/sounds/tone.mp3", "assets/tone.mp3");
    write(
        &desk,
        "cues.txt",
        "- 0 music loop.wav\nm 0 keep tone.mp3 1 0.5",
    );
    card::wire(&desk);
    let mut game = desk.play("cues", "");
    game.frame();
    hear(&Card::plug_in(&desk), 4000.0, 50.0);
    let card = Card::plug_in(&desk);
    hear(&card, 4000.0, 50.0);
    assert_eq!(desk.errors(), "");

    write(&desk, "loop.wav", tone(1000.0, 96_000, 9600));
    hear(&card, 1000.0, 50.0);

    damage_a_file(&desk);
    wait_for("the warning", || {
        desk.errors().contains("bad.ogg: it is damaged at 0:00")
    });
    write(&desk, "loop.wav", &tone(1000.0, 96_000, 9600)[..100]);
    wait_for("the refusal", || {
        desk.errors().contains("loop.wav: cannot be played")
    });
    desk.xdotool("key m");
    hear(&card, 2000.0, 50.0);
    assert!(game.child.try_wait().unwrap().is_none());
}

#[test]
#[ignore = "builds the games"]
fn wav_renders_a_run_and_its_replay_alike() {
    let desk = Desk::without_display();
    desk.copy("tests/sounds/tone.ogg", "assets/tone.ogg");
    write(&desk, "low.wav", tone(500.0, 8000, 8000));
    write(
        &desk,
        "cues.txt",
        "- 0 music tone.ogg\n- 30 play low.wav 0.5",
    );
    let first = desk.run("cues", "--ticks 60 --record r --wav first.wav");
    assert_eq!(first, desk.run("cues", "--replay r --wav second.wav"));
    assert_eq!(first, desk.run("cues", "--replay r --headless"));
    let file = fs::read(desk.path("first.wav")).unwrap();
    assert!(file == fs::read(desk.path("second.wav")).unwrap());

    assert_eq!(file, signal::wav(1, 2, RATE as u32, 16, &file[44..]));
    let left = |frame: &[u8]| f32::from(i16::from_le_bytes([frame[0], frame[1]])) / 32768.0;
    let heard: Vec<_> = file[44..].chunks(4).map(left).collect();
    assert_eq!(heard.len(), RATE);
    assert!(purity(&heard[RATE / 4..RATE / 2], 4000.0) > 50.0);
    assert!((level(&heard[RATE / 2..], 500.0) - 0.25).abs() < 0.01);

    for (flags, code, why) in [
        ("--wav a.wav", 2, "needs --ticks or --replay"),
        ("--wav r --replay r", 2, "would overwrite"),
        ("--wav a.wav --ticks 999999", 1, "over an hour"),
    ] {
        assert_eq!(desk.run("cues", flags).0, code);
        assert!(desk.errors().contains(why), "{}", desk.errors());
    }
}

#[test]
#[ignore = "builds the games"]
fn the_check_before_packing_names_every_damaged_sound() {
    let desk = Desk::without_display();
    let check = || desk.run("cues", "--headless --ticks 1 --check-sounds").0;
    write(&desk, "cues.txt", "");
    assert_eq!(check(), 0);
    damage_a_file(&desk);
    write(
        &desk,
        "cut.mp3",
        &include_bytes!("../../sounds/tone.mp3")[..5000],
    );
    assert_eq!(check(), 1);
    for why in ["bad.ogg: it is damaged", "cut.mp3: it is cut short"] {
        assert!(desk.errors().contains(why), "{}", desk.errors());
    }
    assert_eq!(desk.run("cues", "--headless --ticks 1").0, 0);
}
