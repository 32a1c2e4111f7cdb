//! How the controls screen speaks of keys and buttons.

use tickquad::{Action, Bindings, Control, Frame, Tick};

/// The seconds for which each part of a long list of controls shows.
const TURN: f32 = 1.5;

/// Says which other actions lost `control`, and what they got in exchange.
pub fn what_moved(
    [before, after]: [&Bindings; 2],
    action: Action,
    control: Control,
    tick: &Tick,
) -> String {
    let name = |control| name_of(control, |text| tick.translate(text).into());
    let mut sentences = Vec::new();
    for other in before.actions().filter(|&other| other != action) {
        let had = before.controls(other);
        let has = after.controls(other);
        if had.contains(&control) && !has.contains(&control) {
            let sentence = tick.translate("The action {} lost {}.");
            let sentence = sentence.replacen("{}", tick.translate(&other.to_string()), 1);
            sentences.push(sentence.replacen("{}", &name(control), 1));
        }
        let got = has.iter().copied().filter(|it| !had.contains(it));
        let got: Vec<String> = got.map(name).collect();
        if !got.is_empty() {
            let sentence = tick.translate("It now has {}.");
            sentences.push(sentence.replace("{}", &got.join(", ")));
        }
    }
    sentences.join(" ")
}

fn name_of(control: Control, translate: impl Fn(&str) -> String) -> String {
    let name = control.name();
    // A pad has an A too. Its longer names, such as "D-pad up", speak for themselves.
    if control.is_pad() && !name.contains(' ') {
        return translate("Pad {}").replace("{}", &translate(&name));
    }
    translate(&name)
}

/// The names of `controls`. If they are wider than `room`, they take turns.
pub fn list(frame: &Frame, controls: &[Control], room: f32) -> String {
    let font = frame.style.widget_font();
    let mut parts: Vec<String> = Vec::new();
    for &control in controls {
        let name = name_of(control, |text| frame.translate(text).into());
        match parts.last_mut() {
            Some(part) if font.width(format_args!("{part}, {name}…")) <= room => {
                *part += &format!(", {name}");
            }
            _ => parts.push(name),
        }
    }
    if parts.len() < 2 {
        return parts.concat();
    }
    let turn = (frame.ticks as f32 * frame.delta / TURN) as usize;
    format!("{}…", parts[turn % parts.len()])
}
