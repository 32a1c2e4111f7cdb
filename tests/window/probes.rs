//! The games that the window tests play, linked once. The variable `PROBE` names the one to run.

#[path = "shader/card.rs"]
mod card;
#[path = "sound/cues.rs"]
mod cues;
mod door_probe;
mod faults;
mod horde;
mod input_probe;
mod probe;
#[path = "shader/smooth.rs"]
mod smooth;
#[path = "report/walk.rs"]
mod walk;

fn main() {
    match std::env::var("PROBE").unwrap_or_default().as_str() {
        "card" => card::main(),
        "cues" => cues::main(),
        "door_probe" => door_probe::main(),
        "faults" => faults::main(),
        "horde" => horde::main(),
        "input_probe" => input_probe::main(),
        "probe" => probe::main(),
        "smooth" => smooth::main(),
        "walk" => walk::main(),
        other => panic!("PROBE={other} names no probe"),
    }
}
