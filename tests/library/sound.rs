//! What `update` and a game's tests can know of sound. None of it needs the `audio` feature.

use tickquad::{Action, Assets, Audio, Config, Frame, Game, Harness, Result, Sound, Tick};

const FILES: &[(&str, &[u8])] = &[
    ("long.mp3", include_bytes!("../sounds/tone.mp3")),
    ("long.ogg", include_bytes!("../sounds/tone.ogg")),
    ("blip.wav", include_bytes!("../sounds/blip.mp3")), // known by its content
];

/// A second and a half twice, and a tenth of a second.
type Sounds = [Sound; 3];

/// Makes its request in each tick that Confirm is held.
struct Asker(fn(&mut Audio, &Sounds));

impl Game for Asker {
    type Data = Sounds;

    async fn load(assets: &Assets) -> Result<Sounds> {
        let load = async |index: usize| assets.load(FILES[index].0).await;
        Ok([load(0).await?, load(1).await?, load(2).await?])
    }

    fn new([_, hello, _]: &Sounds, tick: &mut Tick) -> Self {
        tick.audio.play(hello);
        Self(|_, _| {})
    }

    fn update(&mut self, sounds: &Sounds, tick: &mut Tick) {
        if tick.input.held(Action::CONFIRM) {
            self.0(&mut tick.audio, sounds);
        }
    }

    fn draw(&self, _: &Sounds, _: &Frame) {}
}

fn start(tick_rate: u32) -> Harness<Asker> {
    let mut config = Config::new("sound");
    (config.embedded, config.tick_rate) = (Some(FILES), tick_rate);
    Harness::new(config)
}

/// Asks in one tick, and returns the state after `ticks` in all.
fn ask(play: &mut Harness<Asker>, ticks: u32, request: fn(&mut Audio, &Sounds)) -> Audio {
    play.game_mut().0 = request;
    play.press(Action::CONFIRM).wait(ticks - 1);
    play.tick().audio.clone()
}

#[test]
fn a_length_is_in_ticks_and_rounded_up() {
    for (tick_rate, lengths) in [(60, [90, 90, 6]), (25, [38, 38, 3])] {
        let play = start(tick_rate);
        let length = |sound| play.tick().audio.length(sound);
        assert_eq!(play.data().each_ref().map(length), lengths);
    }
}

#[test]
fn a_test_sees_effects_and_lasting_sounds_and_they_leave_the_rng_alone() {
    let play = &mut start(60);
    let audio = ask(play, 1, |audio, [long, _, blip]| {
        audio.play(long);
        audio.play_with(blip).volume(0.5).pan(-1.0).vary_pitch(0.1);
        audio.keep_playing("engine", long).pitch(2.0);
    });
    let cue = &play.cues()[2];
    assert_eq!((cue.volume, cue.pitch, cue.pan), (0.5, 1.0, -1.0));
    assert_eq!(audio.playing("engine").unwrap().pitch, 2.0);
    assert!(play.wait(1).tick().audio.playing("engine").is_none());
    assert_eq!(play.sounds(), ["long.ogg", "long.mp3", "blip.wav"]);
    assert_eq!(play.hash(), start(60).wait(2).hash());
}

#[test]
fn the_position_does_not_drift_over_loops_of_a_fraction_of_a_tick() {
    let play = &mut start(25); // 37.5 ticks a loop
    let audio = ask(play, 37, |audio, [long, ..]| audio.play_music(long));
    assert_eq!(audio.music_position(), 37);
    assert_eq!(play.wait(1).tick().audio.music_position(), 0);
    assert_eq!(play.wait(75 * 100 + 40).tick().audio.music_position(), 3);
}

#[test]
fn the_position_counts_an_intro_and_loops_back_to_its_end() {
    let play = &mut start(60);
    let audio = ask(play, 95, |audio, [long, _, blip]| {
        audio.play_music_with(long).intro(blip);
    });
    assert_eq!(audio.music_position(), 95);
    assert_eq!(play.wait(1).tick().audio.music_position(), 6);
    let audio = ask(play, 91, |audio, [_, long, _]| {
        audio.play_music_with(long).loop_from(0.5);
    });
    assert_eq!(audio.music_position(), 31);
    assert_eq!(ask(play, 2, |it, _| it.seek_music(70)).music_position(), 72);
}

#[test]
fn a_pause_and_a_jingle_hold_the_position() {
    let play = &mut start(60);
    ask(play, 10, |audio, [long, ..]| audio.play_music(long));
    let audio = ask(play, 10, |audio, _| audio.pause_music());
    assert!(audio.music_is_paused() && audio.music().is_some());
    assert_eq!(ask(play, 1, |it, _| it.resume_music()).music_position(), 11);

    let audio = ask(play, 5, |audio, [.., blip]| audio.play_jingle(blip));
    assert_eq!(audio.jingle().unwrap().name(), "blip.wav");
    let audio = &play.wait(3).tick().audio;
    assert!(audio.jingle().is_none() && audio.music_position() == 13);
}

#[test]
fn a_test_sees_both_sides_of_a_cross_fade() {
    let play = &mut start(60);
    let [old, new, _] = play.data().clone();
    ask(play, 5, |audio, [old, ..]| audio.play_music(old));
    let audio = ask(play, 20, |audio, [_, new, _]| {
        audio.play_music_with(new).fade(1.0).volume(0.5);
    });
    assert!((audio.music_level(&old) - 0.866).abs() < 0.001);
    assert!((audio.music_level(&new) - 0.25).abs() < 0.001);
    let audio = &play.wait(41).tick().audio;
    assert_eq!([&old, &new].map(|it| audio.music_level(it)), [0.0, 0.5]);
}

#[test]
fn music_is_none_once_it_is_fading_out_or_has_played_once() {
    let play = &mut start(60);
    let audio = ask(play, 89, |it, [long, ..]| {
        _ = it.play_music_with(long).once()
    });
    assert!(audio.music().is_some());
    assert!(play.wait(1).tick().audio.music().is_none());
    ask(play, 5, |audio, [long, ..]| audio.play_music(long));
    let audio = ask(play, 1, |audio, _| audio.fade_out_music(1.0));
    assert!(audio.music().is_none() && audio.music_position() == 0);
}
