use super::signal::{level, purity, tone, wav};
use super::{Studio, load, try_load};
use crate::Sound;
use crate::chunk::Stereo;
use tickquad_base::rng::Rng;

/// A second and a half at 48 kHz: 4 kHz on the left, and 1 kHz on the right.
const OGG: &[u8] = include_bytes!("../../../../tests/sounds/tone.ogg");
const MP3: &[u8] = include_bytes!("../../../../tests/sounds/tone.mp3");
/// A tenth of a second of 1 kHz, in mono at 22 kHz.
const SHORT_OGG: &[u8] = include_bytes!("../../../../tests/sounds/blip.ogg");
const SHORT_MP3: &[u8] = include_bytes!("../../../../tests/sounds/blip.mp3");

fn frames_from(sound: &Sound, seconds: f64) -> Vec<Stereo> {
    let chunks = sound.chunks(seconds, None);
    chunks.flat_map(|chunk| chunk.frames).collect()
}

fn frames(bytes: &[u8]) -> Vec<Stereo> {
    let sound = load("sound", bytes);
    assert_eq!(sound.find_damage(), None);
    frames_from(&sound, 0.0)
}

/// An ID3v2 tag with a picture that is full of what looks like MP3.
fn tag() -> Vec<u8> {
    [&b"ID3\x04\0\0\0\0\x10\0"[..], &MP3[2000..4048]].concat()
}

#[test]
fn compressed_files_give_the_frames_that_were_encoded() {
    for (bytes, rate, count, hertz) in [
        (OGG, 48_000.0, 72_000, [4000.0, 1000.0]),
        (MP3, 48_000.0, 72_000, [4000.0, 1000.0]),
        (SHORT_OGG, 22_050.0, 2205, [1000.0; 2]),
        (SHORT_MP3, 22_050.0, 2205, [1000.0; 2]),
    ] {
        let frames = frames(bytes);
        assert_eq!(frames.len(), count);
        for (index, frame) in frames.iter().enumerate() {
            let wanted = hertz.map(|it| (std::f64::consts::TAU * it * index as f64 / rate).sin());
            let error = |side: usize| (f64::from(frame[side]) - wanted[side] / 2.0).abs();
            assert!(error(0).max(error(1)) < 0.05, "frame {index} of {count}");
        }
    }
}

#[test]
fn compressed_files_loop_with_no_gap() {
    for bytes in [SHORT_OGG, SHORT_MP3] {
        let mut studio = Studio::new();
        studio.audio.play_music(&load("loop", bytes));
        studio.wait(3);
        assert!(purity(studio.wait(24), 1000.0) > 35.0);
    }
}

#[test]
fn starting_in_the_middle_gives_the_same_frames() {
    let cave = include_bytes!("../../../../assets/jrpg/music/cave.ogg");
    for (bytes, starts) in [(&cave[..], [0.5, 9.0, 17.5]), (MP3, [0.125, 0.75, 1.375])] {
        let (sound, all) = (load("sound", bytes), frames(bytes));
        for seconds in starts {
            let from = (seconds * f64::from(sound.header().rate)) as usize;
            assert!(frames_from(&sound, seconds) == all[from..], "at {seconds}");
        }
    }
}

#[test]
fn every_kind_of_wav_gives_its_samples() {
    let floats = [0.5_f32, -1.0].map(f32::to_le_bytes).concat();
    let doubles = [0.5_f64, -1.0].map(f64::to_le_bytes).concat();
    for (kind, bits, samples) in [
        (1, 8, &[0xc0, 0][..]),
        (1, 16, &[0, 0x40, 0, 0x80]),
        (1, 24, &[0, 0, 0x40, 0, 0, 0x80]),
        (1, 32, &[0, 0, 0, 0x40, 0, 0, 0, 0x80]),
        (3, 32, &floats),
        (3, 64, &doubles),
    ] {
        assert_eq!(frames(&wav(kind, 2, 8000, bits, samples)), [[0.5, -1.0]]);
        let mut extensible = wav(0xfffe, 1, 8000, bits, samples);
        let extension = [
            &[22, 0, bits as u8, 0, 4, 0, 0, 0, kind as u8][..],
            &[0; 15],
        ]
        .concat();
        extensible.splice(36..36, extension);
        extensible[16] = 40;
        assert_eq!(frames(&extensible), [[0.5; 2], [-1.0; 2]]);
    }
    let spoilt = [f32::NAN, 1e30].map(f32::to_le_bytes).concat();
    assert_eq!(frames(&wav(3, 2, 8000, 32, &spoilt)), [[0.0; 2]]);
}

#[test]
fn what_tools_leave_in_a_file_changes_nothing() {
    let plain = tone(1000.0, 8000, 100);
    let with = |at: usize, removed: usize, bytes: &[u8]| {
        [&plain[..at], bytes, &plain[at + removed..]].concat()
    };
    for odd in [
        with(36, 0, b"bext\x03\0\0\0abc\0"),
        with(36, 0, b"bext\x03\0\0\0abc"), // without its padding
        with(12, 0, b"JUNK\x02\0\0\0\0\0"),
        with(plain.len(), 0, b"LIST\xff\0\0\0INFO"),
        with(28, 4, &[0; 4]),    // no bytes a second
        with(4, 4, &[0; 4]),     // no size
        with(40, 4, &[0xff; 4]), // written to a pipe
        with(0, 0, &tag()),
    ] {
        assert_eq!(frames(&odd), frames(&plain));
    }
    let id3v1 = [&b"TAG"[..], &[b' '; 125]].concat();
    for plain in [SHORT_MP3, SHORT_OGG] {
        assert!(frames(&[&tag(), plain, &id3v1].concat()) == frames(plain));
    }
    let padded = [&[0; 500], SHORT_MP3, b"APETAGEX and so on"].concat();
    assert!(frames(&padded) == frames(SHORT_MP3));
}

#[test]
fn a_file_that_cannot_play_is_refused_with_the_reason() {
    let opus = [&OGG[..28], b"OpusHead", &OGG[36..]].concat();
    for (bytes, reason) in [
        (&b""[..], "not a WAV or Ogg Vorbis file, nor an MP3"),
        (&[b"fLaC", MP3].concat(), "it is FLAC"),
        (&[&tag()[..], b"fLaC"].concat(), "it is FLAC"),
        (
            &[&OGG[..28], b"\x7fFLAC", &OGG[33..]].concat(),
            "it is FLAC",
        ),
        (b"RF64\xff\xff\xff\xffWAVEds64", "it is RF64"),
        (b"FORM\0\0\0\0AIFFCOMM", "it is AIFF"),
        (&[SHORT_OGG, OGG].concat(), "chained Ogg"),
        (&OGG.repeat(2), "chained Ogg"),
        (&[SHORT_MP3, MP3].concat(), "several files joined"),
        (&tone(1.0, 8000, 100).repeat(2), "several files joined"),
        (&opus, "it is Opus"),
        (&OGG[..200], "cut short"),
        (&tone(1.0, 8000, 100)[..90], "cut short"),
        (&tone(1.0, 8000, 0), "it is empty"),
        (&wav(1, 6, 8000, 8, &[0; 6]), "6 channels"),
        (&wav(1, 0, 8000, 8, &[0; 6]), "0 channels"),
        (&wav(1, 1, 0, 8, &[0; 6]), "sample rate is 0"),
        (&wav(2, 1, 8000, 4, &[0; 6]), "compressed"),
    ] {
        let error = try_load("a.wav", bytes).unwrap_err().to_string();
        assert!(
            error.starts_with("a.wav: ") && error.contains(reason),
            "{error}"
        );
    }
}

#[test]
fn a_damaged_file_is_named_once_and_the_rest_of_it_plays() {
    let cave = include_bytes!("../../../../assets/jrpg/music/cave.ogg");
    let mut flipped = cave.to_vec();
    flipped[20_000] ^= 1;
    let holed = [&MP3[..3000], &[0; 2000], &MP3[5000..]].concat();
    let mut no_headers = OGG.to_vec();
    no_headers[1000] ^= 1;
    for (bytes, reason) in [
        (&flipped[..], "it is damaged at 0:0"),
        (
            &[&cave[..15_000], &cave[22_000..]].concat(),
            "it is damaged",
        ),
        (&cave[..20_000], "it is cut short"),
        (&holed, "it is damaged at 0:00"),
        (&MP3[..5000], "it is cut short"),
        (&no_headers, "its headers are damaged"),
    ] {
        let (mut studio, sound) = (Studio::new(), load("bad", bytes));
        studio.conductor.load(std::slice::from_ref(&sound));
        assert_eq!(studio.conductor.next_problem(), sound.damage());
        let (was_told, count) = (sound.damage().is_some(), frames_from(&sound, 0.0).len());
        assert_eq!(count as u64, sound.header().frames);
        let problem = sound.damage().unwrap().to_string();
        assert!(problem.starts_with(&format!("bad: {reason}")), "{problem}");
        assert_eq!(studio.conductor.next_problem().is_some(), !was_told);
        assert_eq!(studio.conductor.next_problem(), None);
        assert!(load("bad", bytes).find_damage().is_some());

        studio.audio.play_music(&sound);
        studio.audio.play(&load("good", &tone(300.0, 8000, 8000)));
        assert!(level(studio.settled(), 300.0) > 0.4);
    }
    let (whole, mended) = (frames(cave), frames_from(&load("bad", &flipped), 0.0));
    assert!(whole[..100_000] == mended[..100_000] && whole[300_000..] == mended[300_000..]);
}

#[test]
fn no_damage_causes_a_panic() {
    let mut rng = Rng::new(1);
    for whole in [SHORT_OGG, SHORT_MP3, &tone(1000.0, 8000, 20)] {
        for _ in 0..150 {
            let mut bytes = whole.to_vec();
            for _ in 0..rng.range(1..6) {
                let within = bytes.len().min(1 << rng.range(5..14));
                bytes[rng.range(0..within as i32) as usize] = rng.next_u32() as u8;
            }
            bytes.truncate(rng.range(0..whole.len() as i32 * 4) as usize);
            if let Ok(sound) = try_load("bad", &bytes) {
                assert_eq!(frames_from(&sound, 0.0).len() as u64, sound.header().frames);
            }
        }
    }
}
