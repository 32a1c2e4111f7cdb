//! Judder and lag of four game loops on the same frame timings.
//!
//! `cargo bench --bench pacing -- [FOLDER] [--plot FILE.svg]`
//!
//! FOLDER holds more traces: CSV files with the columns `shown_ns` and `clock_ns`.

#[path = "../tests/library/traces.rs"]
mod traces;

use game_loop::{GameLoop, TimeTrait};
use lexopt::Arg;
use std::cell::Cell;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;
use traces::{Frame, Noise, WARM_UP, errors, judder, lag, paced, plain, steady, switch, variable};

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Trace = (String, Vec<Frame>);

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<()> {
    let mut traces = synthetic();
    let mut args = lexopt::Parser::from_env();
    while let Some(arg) = args.next()? {
        match arg {
            Arg::Long("bench") => {} // cargo adds it
            Arg::Long("plot") => {
                let file = PathBuf::from(args.value()?);
                fs::write(&file, plot()).map_err(|error| at(&file, error))?;
            }
            Arg::Value(folder) => traces.extend(read_folder(folder.as_ref())?),
            _ => return Err(arg.unexpected().into()),
        }
    }

    println!("Judder in µs (lag in ms)\n");
    println!("| trace | plain | `game-loop` | 4-frame average | `FramePacer` | share of plain |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, frames) in &traces {
        print!("| {name} |");
        let scores = [plain, game_loop_crate, averaged, paced].map(|play| {
            let game = play(frames);
            (judder(frames, &game), lag(frames, &game))
        });
        for (judder, lag) in scores {
            let decimals = if judder < 10e-6 { 2 } else { 0 };
            print!(" {:.decimals$} ({:.1}) |", judder * 1e6, lag * 1e3);
        }
        match scores[0].0 / scores[3].0 {
            gain if gain >= 10.0 => println!(" 1/{gain:.0} |"),
            gain if gain >= 2.0 => println!(" 1/{gain:.1} |"),
            gain => println!(" {:.2} |", 1.0 / gain),
        }
    }
    Ok(())
}

fn synthetic() -> Vec<Trace> {
    let mut all = Vec::new();
    let mut add = |name: &str, rates: &[f64], dropped, noise| {
        for &hz in rates {
            all.push((format!("{hz} Hz, {name}"), steady(hz, dropped, noise, 1)));
        }
    };
    let half_frame = 0.5 / 60.0;
    add("late", &[30.0, 59.94, 144.0, 360.0], 0.0, Noise::Late);
    add("rounded", &[60.0, 144.0], 0.0, Noise::Rounded(0.001));
    add("late, 2% dropped", &[60.0, 360.0], 0.02, Noise::Late);
    add("early and late", &[60.0], 0.0, Noise::Bell(0.0003));
    add("spikes", &[60.0], 0.0, Noise::Spiky(half_frame));
    add("very late", &[60.0], 0.0, Noise::Even(half_frame));
    for (from, to) in [(60.0, 144.0), (144.0, 60.0)] {
        all.push((format!("{from} Hz, then {to} Hz"), switch(from, to, 1)));
    }
    all.push(("variable, 7 to 22 ms".into(), variable(7.0, 22.0, 1)));
    all
}

fn at(path: &Path, error: impl std::fmt::Display) -> String {
    format!("{}: {error}", path.display())
}

fn read_folder(folder: &Path) -> Result<Vec<Trace>> {
    let mut traces = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| at(folder, error))? {
        let path = entry?.path();
        let extension = path.extension().unwrap_or_default();
        if extension.eq_ignore_ascii_case("csv") {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            traces.push((name, read_csv(&path).map_err(|error| at(&path, error))?));
        }
    }
    if traces.is_empty() {
        return Err(at(folder, "no CSV files here").into());
    }
    traces.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(traces)
}

fn read_csv(path: &Path) -> Result<Vec<Frame>> {
    #[derive(serde::Deserialize)]
    struct Row {
        shown_ns: u64,
        clock_ns: u64,
    }
    let mut frames = Vec::new();
    let mut reader = csv::ReaderBuilder::new()
        .trim(csv::Trim::All)
        .from_path(path)?;
    for row in reader.deserialize() {
        let row: Row = row?;
        frames.push(Frame {
            shown: row.shown_ns as f64 / 1e9,
            clock: Duration::from_nanos(row.clock_ns),
        });
    }
    if frames.len() <= WARM_UP {
        return Err(format!("a trace needs more than {WARM_UP} frames").into());
    }
    Ok(frames)
}

/// The usual remedy: each frame adds the mean of the last four frame times.
fn averaged(frames: &[Frame]) -> Vec<f64> {
    let (mut seen, mut now) = (Vec::new(), Duration::ZERO);
    traces::play(frames, |raw| {
        let count = seen.len().min(4);
        seen.push(raw);
        now += raw.saturating_sub(seen[seen.len() - 1 - count]) / count.max(1) as u32;
        now
    })
}

thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });

/// Lets `game-loop` read the trace in place of the system's clock.
#[derive(Clone, Copy)]
struct TraceTime(f64);

impl TimeTrait for TraceTime {
    fn now() -> Self {
        Self(NOW.get())
    }

    fn sub(&self, other: &Self) -> f64 {
        self.0 - other.0
    }

    fn supports_sleep() -> bool {
        false
    }

    fn sleep(_: f64) {}
}

fn game_loop_crate(frames: &[Frame]) -> Vec<f64> {
    NOW.set(frames[0].clock.as_secs_f64());
    let mut peer = GameLoop::<(), TraceTime, ()>::new((), 60, 0.25, ());
    let game_time = |frame: &Frame| {
        NOW.set(frame.clock.as_secs_f64());
        peer.next_frame(|_| {}, |_| {});
        (peer.number_of_updates() as f64 + peer.blending_factor()) * peer.fixed_time_step()
    };
    frames.iter().map(game_time).collect()
}

/// Each frame's error, plain and paced, over 240 frames of three traces.
fn plot() -> String {
    const PLAIN: &str = "#e69f00";
    const PACED: &str = "#0059a0";
    let panels = [
        (
            "60 Hz, late wake-ups, 2% of frames dropped",
            steady(60.0, 0.02, Noise::Late, 1),
        ),
        (
            "60 Hz, then 144 Hz: it lets go, and finds the new beat",
            switch(60.0, 144.0, 1),
        ),
        (
            "Variable refresh: no beat, so it steps aside",
            variable(7.0, 22.0, 1),
        ),
    ];
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="800" height="490" font-family="sans-serif" font-size="13">
<rect width="800" height="490" fill="white"/>
<text x="60" y="24" font-weight="bold">Error in each frame's movement, over 240 frames</text>
<path d="M500 20h24" stroke="{PLAIN}" stroke-width="4"/><text x="530" y="24">plain accumulator</text>
<path d="M676 20h24" stroke="{PACED}" stroke-width="1.5"/><text x="706" y="24">FramePacer</text>
"##
    );
    for ((title, frames), zero) in panels.iter().zip([125, 270, 415]) {
        svg += &format!("<text x=\"60\" y=\"{}\">{title}</text>\n", zero - 62);
        for (label, y) in [("+2 ms", zero - 54), ("0", zero), ("−2 ms", zero + 54)] {
            svg += &format!(r##"<path d="M60 {y}h720" stroke="#ddd"/>"##);
            svg += &format!(r#"<text x="54" y="{y}" dy="4" text-anchor="end">{label}</text>"#);
        }
        for (game, colour, width) in [(plain(frames), PLAIN, 2.5), (paced(frames), PACED, 1.2)] {
            svg += &format!(r#"<polyline fill="none" stroke="{colour}" stroke-width="{width}" "#);
            svg += r#"stroke-linejoin="round" points=""#;
            for (n, error) in errors(frames, &game)[690..=930].iter().enumerate() {
                svg += &format!("{},{:.1} ", 60 + n * 3, f64::from(zero) - error * 27_000.0);
            }
            svg += "\"/>\n";
        }
    }
    svg + "</svg>\n"
}
