use super::signal::{RATE, largest_step, level, peak, purity, tone, wav};
use super::{Studio, TICK, load};
use crate::{Audio, Sound};

/// A second of `hertz`.
fn second(name: &'static str, hertz: f64) -> Sound {
    load(name, &tone(hertz, 48_000, 48_000))
}

/// Four seconds whose samples tell the time: a tenth for each second.
fn clock() -> Sound {
    let samples = (0..32_000).flat_map(|index| (index as f32 / 80_000.0).to_le_bytes());
    load("clock", &wav(3, 1, 8000, 32, &samples.collect::<Vec<_>>()))
}

/// Checks where in the clock the listener is.
#[track_caller]
fn assert_at(studio: &Studio, seconds: f32) {
    let heard = studio.left.last().unwrap() * 10.0;
    assert!((heard - seconds).abs() < 0.03, "at {heard}, not {seconds}");
}

#[track_caller]
fn assert_near(value: f64, wanted: f64) {
    assert!((value - wanted).abs() < 0.01, "{value}, not {wanted}");
}

#[test]
fn a_loop_of_any_rate_and_length_is_one_pure_tone() {
    for (rate, frames, hertz) in [
        (8000, 8, 3000.0), // it cannot hold 4 kHz
        (11_025, 441, 4000.0),
        (22_050, 441 * 7, 4000.0),
        (32_000, 1032, 4000.0),
        (44_100, 441 * 11, 4000.0),
        (48_000, 12, 4000.0),
        (96_000, 24 * 101, 4000.0),
    ] {
        let mut studio = Studio::new();
        let sound = load("tone", &tone(hertz, rate, frames));
        studio.audio.play_music(&sound);
        studio.wait(3);
        let purity = purity(studio.wait(24), hertz);
        assert!(purity > 55.0, "{purity} dB from {rate} Hz");
    }
}

#[test]
fn what_is_too_high_for_the_output_is_left_out() {
    let mut studio = Studio::new();
    let sound = load("bat", &tone(40_000.0, 96_000, 96_000));
    studio.audio.play(&sound);
    assert!(peak(studio.settled()) < 0.001);
}

#[test]
fn an_effect_has_its_volume_pitch_and_pan() {
    let (mut studio, sound) = (Studio::new(), second("a", 1000.0));
    let cue = studio.audio.play_with(&sound);
    cue.volume(0.5).pitch(2.0).pan(-0.5);
    assert_near(level(studio.settled(), 2000.0), 0.25);
    assert_near(level(&studio.right[6 * TICK..], 2000.0), 0.125);
    studio.wait(19);
    assert_eq!(peak(studio.wait(1)), 0.0, "it takes half as long");
}

#[test]
fn a_varied_pitch_differs_each_time_and_stays_within_its_share() {
    let (mut studio, sound) = (Studio::new(), load("a", &tone(1000.0, 8000, 1600)));
    let cycles = [(); 6].map(|()| {
        studio.wait(9);
        studio.audio.play_with(&sound).vary_pitch(0.1);
        let pairs = studio.wait(7)[TICK..].windows(2);
        pairs.filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
    });
    assert!(cycles.iter().all(|count| (89..=111).contains(count)));
    assert!(cycles.iter().any(|&count| count < 98) && cycles.iter().any(|&count| count > 102));
}

#[test]
fn nothing_clicks() {
    // A constant is the worst sound to cut into.
    let constant = |name| load(name, &tone(0.0, 8000, 1500));
    let (a, b, mut studio) = (constant("a"), constant("b"), Studio::new());
    let requests: [&dyn Fn(&mut Audio); 11] = [
        &|audio| audio.play(&a),
        &|audio| _ = audio.keep_playing("hum", &a),
        &|audio| audio.play_music(&a),
        &|audio| _ = audio.play_music_with(&a).volume(0.1),
        &|audio| audio.play_music(&b),
        &Audio::pause_music,
        &Audio::resume_music,
        &|audio| audio.seek_music(3),
        &|audio| audio.play_jingle(&a),
        &|audio| _ = audio.play_music_with(&a).fade(0.1),
        &Audio::stop_music,
    ];
    for (index, request) in requests.into_iter().enumerate() {
        request(&mut studio.audio);
        studio.wait(15);
        let step = largest_step(&studio.left);
        assert!(step < 0.01, "a step of {step} after request {index}");
    }
    assert!(peak(&studio.left) > 0.49 && peak(studio.wait(1)) == 0.0);
}

#[test]
fn fifty_explosions_a_tick_are_turned_down_and_not_cut_off() {
    let (mut studio, boom) = (Studio::new(), second("boom", 600.0));
    studio.run(12, |audio| {
        for index in 0..50 {
            audio.play_with(&boom).volume(4.0).pan(index as f32 / 50.0);
        }
    });
    assert!(purity(studio.settled(), 600.0) > 40.0);
    assert!((0.9..0.99).contains(&peak(&studio.left)));
    studio.wait(120);
    studio.audio.play(&boom);
    assert_near(level(studio.settled(), 600.0), 0.5);
}

#[test]
fn a_slow_mixer_spares_the_music_and_a_few_effects() {
    let (low, silence) = (tone(3000.0, 8000, 8000), tone(0.0, 8000, 8000));
    // Straight lines between the samples of the low file add a tone at 5 kHz.
    for (is_music, others, is_rough) in [(true, 12, false), (false, 4, false), (false, 12, true)] {
        let (mut studio, low, silence) = (Studio::new(), load("a", &low), load("b", &silence));
        studio.mixer.is_slow = true;
        if is_music {
            studio.audio.play_music(&low);
        } else {
            studio.audio.play(&low);
        }
        let heard = studio.run(12, |audio| {
            for key in 0..others {
                audio.keep_playing(&key.to_string(), &silence).volume(0.0);
            }
        });
        let heard = &heard[heard.len() / 2..];
        assert!(level(heard, 3000.0) > 0.25);
        assert_eq!(level(heard, 5000.0) > 0.05, is_rough);
    }
}

#[test]
fn the_same_effect_twice_in_a_frame_is_heard_once() {
    let (mut studio, coin) = (Studio::new(), second("coin", 1000.0));
    (0..20).for_each(|_| studio.audio.play(&coin));
    assert_near(level(studio.settled(), 1000.0), 0.5);
}

#[test]
fn absurd_numbers_harm_no_other_sound() {
    let (a, b) = (second("a", 1000.0), second("b", 100.0));
    for number in [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0] {
        let mut studio = Studio::new();
        studio.run(3, |audio| {
            audio.play_with(&b).pitch(number).pan(number);
            audio.play_with(&b).volume(number).vary_pitch(number);
            audio.keep_playing("", &b).pitch(number).volume(number);
            let track = audio.play_music_with(&b);
            track.fade(number).loop_from(number).volume(number);
        });
        studio.audio.play_music(&a);
        assert!(level(studio.settled(), 1000.0) > 0.05, "{number}");
        assert!(studio.left.iter().all(|sample| sample.abs() < 1.0));
    }
}

#[test]
fn a_lasting_sound_follows_each_tick_and_comes_back_with_a_rewind() {
    let (mut studio, hum) = (Studio::new(), load("hum", &tone(1000.0, 8000, 80)));
    let at = |pitch| {
        let hum = hum.clone();
        move |audio: &mut Audio| _ = audio.keep_playing("engine", &hum).pitch(pitch)
    };
    assert!(purity(&studio.run(12, at(1.0))[6 * TICK..], 1000.0) > 55.0);
    let earlier = studio.audio.clone();
    assert!(purity(&studio.run(12, at(1.5))[6 * TICK..], 1500.0) > 50.0);
    assert!(largest_step(&studio.left) < 0.1);
    assert!(peak(studio.settled()) < 0.001);
    studio.audio = earlier;
    assert_near(level(&studio.run(12, at(1.0))[6 * TICK..], 1000.0), 0.5);
}

#[test]
fn a_cross_fade_keeps_the_loudness() {
    let (mut studio, a, b) = (Studio::new(), second("a", 600.0), second("b", 1200.0));
    studio.run(6, |audio| audio.play_music(&a));
    let fade = studio.run(72, |audio| _ = audio.play_music_with(&b).fade(1.0));
    let levels = |tick: usize| [600.0, 1200.0].map(|it| level(&fade[tick * TICK..][..TICK], it));
    for tick in 0..72 {
        assert_near(levels(tick)[0].hypot(levels(tick)[1]), 0.5);
    }
    assert!((levels(30)[0] - levels(30)[1]).abs() < 0.03);
    assert_near(levels(66)[0], 0.0);

    studio.audio.fade_out_music(0.5);
    assert!(level(studio.settled(), 1200.0) > 0.3);
    studio.wait(20);
    assert!(peak(studio.settled()) < 0.001);
}

#[test]
fn an_intro_runs_into_its_loop_with_no_seam() {
    for intro_rate in [44_100, 48_000] {
        let intro = load("intro", &tone(100.0, intro_rate, intro_rate as usize / 10));
        let (mut studio, main) = (Studio::new(), load("loop", &tone(100.0, 44_100, 882)));
        studio.audio.play_music_with(&main).intro(&intro);
        studio.wait(3);
        assert!(purity(studio.wait(12), 100.0) > 40.0);
    }
    let mut studio = Studio::new();
    studio.audio.play_music_with(&clock()).loop_from(3.0);
    studio.wait(270);
    assert_at(&studio, 3.5);
}

#[test]
fn music_goes_on_from_where_a_pause_or_a_jingle_held_it() {
    let mut studio = Studio::new();
    studio.audio.play_music(&clock());
    studio.wait(30);
    studio.audio.pause_music();
    assert!(peak(studio.settled()) < 0.001);
    studio.audio.resume_music();
    studio.wait(30);
    assert_at(&studio, 1.0);

    studio.audio.play_jingle(&second("jingle", 1000.0));
    assert!(purity(studio.settled(), 1000.0) > 50.0);
    assert!(peak(&studio.wait(48)[47 * TICK..]) > 0.49, "to its end");
    studio.wait(30);
    assert_at(&studio, 1.5);
}

#[test]
fn music_follows_a_rewind_and_a_resume() {
    let mut studio = Studio::new();
    studio.audio.play_music(&clock());
    studio.wait(60);
    let earlier = studio.audio.clone();
    studio.wait(60);
    for mut studio in [studio, Studio::new()] {
        studio.audio = earlier.clone();
        studio.wait(30);
        assert_at(&studio, 1.5);
    }
}

#[test]
fn after_a_stall_only_music_that_is_in_step_skips_back() {
    for (in_step, seconds) in [(false, 2.0), (true, 1.5)] {
        let mut studio = Studio::new();
        let track = studio.audio.play_music_with(&clock());
        if in_step {
            track.in_step();
        }
        studio.wait(60);
        studio.stall(30);
        studio.wait(30);
        assert_at(&studio, seconds);
    }
}

#[test]
fn stopping_and_playing_the_same_music_in_one_tick_does_not_restart_it() {
    let (mut studio, clock) = (Studio::new(), clock());
    studio.run(30, |audio| {
        audio.stop_music();
        audio.play_music(&clock);
    });
    assert_at(&studio, 0.5);
}

#[test]
fn a_saved_file_replaces_the_one_that_is_playing() {
    let (mut studio, old) = (Studio::new(), second("a", 1000.0));
    let update = |audio: &mut Audio| {
        audio.play_music_with(&old).volume(0.5);
        audio.keep_playing("hum", &old).volume(0.5).pitch(2.0);
    };
    studio.run(6, update);
    studio.conductor.load(&[second("a", 300.0)]);
    let heard = &studio.run(12, update)[RATE / 10..];
    for (hertz, wanted) in [(300.0, 0.25), (600.0, 0.25), (1000.0, 0.0), (2000.0, 0.0)] {
        assert_near(level(heard, hertz), wanted);
    }
}

#[test]
fn the_position_follows_the_file_that_the_game_asks_for() {
    let (mut studio, shorter) = (Studio::new(), load("a", &tone(1000.0, 8000, 800)));
    studio.audio.play_music(&second("a", 1000.0));
    studio.conductor.load(std::slice::from_ref(&shorter));
    studio.wait(9);
    assert_eq!(studio.audio.music_position(), 9, "not what is heard");
    studio.audio.play_music(&shorter);
    assert_eq!(studio.audio.music_position(), 3);
}
