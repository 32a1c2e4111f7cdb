use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use tickquad::{Asset, Assets, Font, Sheet, Sound, Texture, Toml};

const PNG: &[u8] = include_bytes!("../../assets/blank/player.png");
const WAV: &[u8] = include_bytes!("../../assets/jrpg/sounds/hit.wav");
const FILES: &[(&str, &[u8])] = &[
    ("Art É/My Hero.PNG", PNG),
    ("Art É/deeper/b.png", PNG),
    ("broken.png", b"\x89PNG\r\n\x1a\n"),
    ("latin1.txt", b"one\ncaf\xe9"),
    ("notes.txt", b"\xef\xbb\xbfone\r\ntwo\r\n"),
    ("short.wav", WAV.split_at(100).0),
    ("song.ogg", b"ID3 an MP3 by another name"),
    ("stats.toml", b"\xef\xbb\xbf\r\nhp = 1\r\nmp = 'x'\r\n"),
];

fn finish<T>(future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    loop {
        if let Poll::Ready(value) = future
            .as_mut()
            .poll(&mut Context::from_waker(Waker::noop()))
        {
            return value;
        }
    }
}

/// Runs `check` on the same files, embedded and on disk.
fn on_both(check: impl Fn(&Assets)) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in FILES.iter().chain(&[(".hidden.png", PNG)]) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    check(&Assets::embedded(FILES));
    check(&Assets::folder(&folder));
}

fn error<T: Asset>(assets: &Assets, name: &str) -> String {
    T::load(assets, name).err().unwrap().to_string()
}

#[test]
fn any_spelling_of_a_name_finds_the_file() {
    on_both(|assets| {
        for name in [
            "Art É/My Hero.PNG",
            "art é\\my hero.png",
            "art e\u{301}/my hero.png",
            "./x/../ART É//My Hero.png",
        ] {
            assert_eq!(
                Texture::load(assets, name).unwrap().size(),
                (64.0, 16.0).into()
            );
        }
        let all = finish(assets.load_all::<Texture>("ART É/", "png")).unwrap();
        assert_eq!(Vec::from_iter(all.keys()), ["my hero"]);
        assert_eq!(Assets::fold("Zoe\u{308} É"), "zoë é");
        assert_eq!(assets.text("notes.txt").unwrap(), "one\ntwo\n");
        assert!(!assets.exists(".hidden.png"));
    });
}

#[test]
fn errors_name_the_file_and_the_cause() {
    on_both(|assets| {
        type Stats = Toml<std::collections::BTreeMap<String, u8>>;
        for (found, expected) in [
            (
                error::<String>(assets, "assets/notes.md"),
                "assets/notes.md: no such file in the assets folder; did you mean `notes.txt`?",
            ),
            (
                error::<Sound>(assets, "short.wav"),
                "short.wav: cannot be played",
            ),
            (
                error::<Texture>(assets, "gone.png"),
                "gone.png: no such file",
            ),
            (
                error::<Texture>(assets, "../x.png"),
                "../x.png: this is outside the assets",
            ),
            (
                error::<Texture>(assets, "C:\\x.png"),
                "C:\\x.png: this is outside the assets",
            ),
            (
                error::<Texture>(assets, "broken.png"),
                "broken.png: not a readable PNG",
            ),
            (
                error::<String>(assets, "latin1.txt"),
                "latin1.txt:2: this is not UTF-8",
            ),
            (
                error::<Sound>(assets, "song.ogg"),
                "song.ogg: not a WAV or Ogg Vorbis",
            ),
            (error::<Font>(assets, "notes.txt"), "notes.txt: not a TTF"),
            (
                error::<Stats>(assets, "stats.toml"),
                "stats.toml:3: invalid type",
            ),
        ] {
            assert!(found.starts_with(expected), "{found}");
        }
    });
    let twins = Assets::embedded(&[("a.txt", b""), ("A.txt", b"")]);
    assert!(error::<String>(&twins, "a.txt").contains("differ only in letter case"));
}

#[test]
fn every_kind_of_png_becomes_rgba_and_a_huge_one_is_refused() {
    use png::{BitDepth::*, ColorType::*};
    let load = |width, color, depth, pixels: &[u8]| {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(pixels)
            .unwrap();
        let files = vec![("a.png", &*file.leak())].leak();
        Texture::load(&Assets::embedded(files), "a.png")
            .map(|texture| texture.image().bytes.clone())
    };
    assert_eq!(load(1, Grayscale, One, &[0x80]).unwrap(), [255; 4]);
    assert_eq!(
        load(1, Grayscale, Sixteen, &[9, 0]).unwrap(),
        [9, 9, 9, 255]
    );
    assert_eq!(
        load(1, GrayscaleAlpha, Eight, &[9, 5]).unwrap(),
        [9, 9, 9, 5]
    );
    assert_eq!(load(1, Rgb, Eight, &[1, 2, 3]).unwrap(), [1, 2, 3, 255]);
    assert_eq!(
        load(1, Rgb, Sixteen, &[1, 0, 2, 0, 3, 0]).unwrap(),
        [1, 2, 3, 255]
    );
    assert_eq!(
        load(1, Rgba, Sixteen, &[1, 0, 2, 0, 3, 0, 4, 0]).unwrap(),
        [1, 2, 3, 4]
    );
    assert!(
        load(9000, Grayscale, One, &[0; 1125])
            .unwrap_err()
            .message()
            .contains("limit is 8192")
    );
}

#[test]
fn a_sheet_animates_by_ticks_and_checks_its_frames() {
    let assets = Assets::embedded(FILES);
    let sheet = |width| finish(Sheet::load(&assets, "art é/my hero.png", width, 16));
    let both = sheet(16)
        .unwrap()
        .looping("walk", [2, 3], 8)
        .unwrap()
        .once("fall", 0..3, 8)
        .unwrap();
    assert_eq!(
        [0, 7, 8, 16, 999].map(|ticks| both.frame("walk", ticks)),
        [2, 2, 3, 2, 2]
    );
    assert_eq!(
        [0, 7, 8, 16, 999].map(|ticks| both.frame("fall", ticks)),
        [0, 0, 1, 2, 2]
    );
    assert!(
        both.looping("run", [4], 1)
            .unwrap_err()
            .message()
            .contains("has 0 to 3")
    );
    assert!(
        sheet(15)
            .unwrap_err()
            .message()
            .contains("no whole number of 15x16 frames")
    );
    assert!(sheet(0).is_err());
}

#[test]
fn loading_needs_nothing_of_the_executor() {
    // macroquad's waker panics, and other executors poll only when woken.
    struct Macroquad;
    impl Wake for Macroquad {
        fn wake(self: Arc<Self>) {
            panic!("woken");
        }
    }
    let (assets, waker) = (Assets::embedded(FILES), Waker::from(Arc::new(Macroquad)));
    let loading = std::pin::pin!(assets.load::<String>("notes.txt"));
    assert!(loading.poll(&mut Context::from_waker(&waker)).is_ready());
}
