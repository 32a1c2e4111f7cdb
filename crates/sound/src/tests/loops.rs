//! Loop points. Each file here is a second of 300 Hz, one of 600 and one of 1200, at 8 kHz.

use super::signal::{RATE, level, purity, tone, wav};
use super::{Studio, load};
use crate::file::ogg::Page;
use crate::{Audio, Sound};
use std::ops::Range;

/// It loops its second second, by `LOOPSTART` and `LOOPLENGTH`.
const OGG: &[u8] = include_bytes!("../../../../tests/sounds/loop-tags.ogg");
const ALL: Range<u64> = 0..24_000;

/// A `smpl` chunk with these loops, each as its first and last frame.
fn smpl(loops: &[(u32, u32)]) -> Vec<u8> {
    let mut fields = vec![0, 0, 125_000, 60, 0, 0, 0, loops.len() as u32, 0];
    for &(first, last) in loops {
        fields.extend([0, 0, first, last, 0, 0]);
    }
    fields.insert(0, 4 * fields.len() as u32);
    let fields = fields.into_iter().flat_map(u32::to_le_bytes);
    b"smpl".iter().copied().chain(fields).collect()
}

fn plain_wav() -> Vec<u8> {
    let seconds = [300.0, 600.0, 1200.0].map(|hertz| tone(hertz, 8000, 8000).split_off(44));
    wav(1, 1, 8000, 16, &seconds.concat())
}

fn looping_files() -> [Sound; 2] {
    let wav = [plain_wav(), smpl(&[(8000, 15_999)])].concat();
    [load("a.ogg", OGG), load("a.wav", &wav)]
}

/// `OGG` with other tags, spread over pages as an encoder would. They lack their checksums.
fn tagged(tags: &[&str]) -> Sound {
    let text = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
    let count = (tags.len() as u32).to_le_bytes();
    let mut packet = [&b"\x03vorbis"[..], &text("an encoder"), &count].concat();
    packet.extend(tags.iter().flat_map(|tag| text(tag)));

    let second = Page::at(OGG, 58).unwrap().whole;
    let mut bytes = OGG[..58].to_vec();
    for piece in packet.chunks(255) {
        bytes.extend([&second[..26], &[1, piece.len() as u8], piece].concat());
    }
    load("a.ogg", &[&bytes, &OGG[58 + second.len()..]].concat())
}

/// The loudest of the three tones in each of the next `count` seconds.
fn seconds(studio: &mut Studio, count: usize, update: impl FnMut(&mut Audio)) -> Vec<u32> {
    let loudest = |second: &[f32]| {
        let middle = &second[RATE / 2..][..RATE / 10];
        let found = [300, 600, 1200].map(|hertz| (level(middle, hertz.into()) > 0.2, hertz));
        found.iter().find(|it| it.0).map_or(0, |it| it.1)
    };
    let heard = studio.run(count * 60, update);
    heard.chunks(RATE).map(loudest).collect()
}

#[test]
fn music_and_lasting_sounds_repeat_between_the_loop_points() {
    for sound in looping_files() {
        let requests: [&dyn Fn(&mut Audio); 2] = [&|it| it.play_music(&sound), &|it| {
            it.keep_playing("hum", &sound);
        }];
        for request in requests {
            let mut studio = Studio::new();
            assert_eq!(seconds(&mut studio, 4, request), [300, 600, 600, 600]);
            for seam in [2, 3] {
                let around = &studio.left[seam * RATE - RATE / 20..][..RATE / 10];
                assert!(purity(around, 600.0) > 25.0, "{sound:?} at {seam}");
            }
        }
    }
}

#[test]
fn a_file_that_plays_once_plays_whole() {
    let [sound, _] = looping_files();
    let requests: [fn(&mut Audio, &Sound); 3] = [Audio::play, Audio::play_jingle, |it, sound| {
        it.play_music_with(sound).once();
    }];
    for request in requests {
        let mut studio = Studio::new();
        request(&mut studio.audio, &sound);
        assert_eq!(seconds(&mut studio, 4, |_| {}), [300, 600, 1200, 0]);
    }
}

#[test]
fn the_position_and_a_rewind_stay_within_the_loop() {
    for sound in looping_files() {
        let mut studio = Studio::new();
        studio.audio.play_music(&sound);
        assert_eq!(studio.audio.length(&sound), 180);
        for (ticks, position) in [(119, 119), (1, 60), (60 * 4 + 5, 65)] {
            (0..ticks).for_each(|_| studio.audio.end_tick());
            assert_eq!(studio.audio.music_position(), position);
        }
        assert_eq!(seconds(&mut studio, 2, |_| {}), [600, 600]);
    }
}

#[test]
fn loop_from_moves_only_the_start_of_the_loop() {
    let [sound, _] = looping_files();
    for (from, looped) in [(0.0, 0..16_000), (2.5, 20_000..24_000), (9.0, 8000..16_000)] {
        let mut audio = Audio::new(60);
        let track = audio.play_music_with(&sound).loop_from(from);
        assert_eq!(track.looped(), Some(looped));
    }
}

#[test]
fn a_loop_of_any_length_gives_the_frames_of_the_file() {
    let cave = include_bytes!("../../../../assets/jrpg/music/cave.ogg");
    let sound = load("cave", cave);
    let frames = |looped, count| {
        let chunks = sound.chunks(0.0, looped);
        Vec::from_iter(chunks.flat_map(|chunk| chunk.frames).take(count))
    };
    let all = frames(None, 100_000);
    for (start, end) in [(5000, 5001), (30_001, 33_333), (12_345, 99_999)] {
        let laps = [&all[..end], &all[start..end], &all[start..end]].concat();
        assert!(frames(Some(start as u64..end as u64), laps.len()) == laps);
    }
}

#[test]
fn tags_are_read_however_they_are_written() {
    let picture = format!("METADATA_BLOCK_PICTURE={}", "A".repeat(3000));
    for (tags, looped) in [
        (&["LoopStart=100", "loopend=300"][..], 100..300),
        (&["LOOP_LENGTH= 50\r", "LOOP-START=100"], 100..150),
        (&[&picture, "LOOPSTART=100"], 100..24_000),
        (&["LOOPSTART=100", "LOOPLENGTH=0", "LOOPEND="], 100..24_000),
        (&["LOOPSTART=100", "LOOPEND=99999"], 100..24_000),
        (&["LOOPEND=300"], 0..300),
        (&["TITLE=LOOPSTART=100", "LOOPS=3", "LOOPSTART"], ALL),
    ] {
        assert_eq!(tagged(tags).header().looped(), Ok(looped), "{tags:?}");
    }
    for (tags, reason) in [
        (&["LOOPSTART=0:01.5"][..], "not whole numbers"),
        (&["LOOPSTART=24000"], "starts after its end"),
        (&["LOOPSTART=300", "LOOPEND=300"], "ends before it starts"),
    ] {
        let sound = tagged(tags);
        assert!(sound.header().looped().unwrap_err().contains(reason));
        assert_eq!(sound.looped(), ALL);
    }
}

#[test]
fn the_first_loop_of_a_wav_counts_wherever_it_is() {
    let plain = plain_wav();
    for (loops, looped) in [
        (&[(100, 299), (5, 6)][..], 100..300),
        (&[(100, 24_000)], 100..24_000),
        (&[(0, 0)], ALL),
        (&[], ALL),
    ] {
        for at in [36, plain.len()] {
            let bytes = [&plain[..at], &smpl(loops), &plain[at..]].concat();
            assert_eq!(load("a", &bytes).header().looped(), Ok(looped.clone()));
        }
    }
}
