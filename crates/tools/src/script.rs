//! A replay as the source of a `Harness` test.

use crate::run::Run;
use std::path::Path;
use tickquad_base::config::Config;
use tickquad_record::input::{Action, Bindings, Event, press_code};
use tickquad_record::replay::Replay;

/// A test that does what `replay` does, call by call. Where calls cannot, it plays `file`.
pub fn test(run: &dyn Run, config: &Config, replay: &Replay, file: &Path) -> String {
    let game = run.name().rsplit("::").next().unwrap_or_default();
    let harness = format!("tickquad::Harness::<{game}>");
    let body = match constructor(config, replay).zip(calls(replay, &run.bindings())) {
        Some((new, calls)) => {
            let lines = String::from_iter(calls.iter().map(|call| format!("\n    play.{call};")));
            let import = if lines.contains("Action::") {
                "use tickquad::Action;\n    "
            } else {
                ""
            };
            format!("{import}let mut play = {harness}::{new};{lines}")
        }
        None => format!("{harness}::replay(tickquad::config!(), {file:?});"),
    };
    format!("#[test]\nfn does_not_panic() {{\n    {body}\n}}")
}

fn constructor(config: &Config, replay: &Replay) -> Option<String> {
    let start = &replay.start;
    let is_usual =
        start.can_quit && start.tick_rate == config.tick_rate && replay.editions.is_empty();
    let new = format!("with_seed(tickquad::config!(), {})", start.seed);
    (is_usual
        && start.storage.is_empty()
        && start.run.is_none()
        && replay.checkpoints.is_empty()
        && start.today == Default::default())
    .then_some(new)
}

fn calls(replay: &Replay, bindings: &Bindings) -> Option<Vec<String>> {
    let actions = Vec::from_iter(bindings.actions().map(source));
    let (mut calls, mut now) = (Vec::new(), 0);
    let click = bindings.actions().position(|it| it == Action::CLICK);
    let click = click.map(|index| press_code(0, index));
    for events in replay.events.chunk_by(|a, b| a.0 == b.0) {
        let tick = events[0].0;
        wait(&mut calls, tick.checked_sub(now)?);
        now = tick;
        // These calls run the tick themselves, so they come last, and only one fits.
        let mut closing = Vec::new();
        let mut events = Vec::from_iter(events.iter().map(|it| it.1));
        closing.extend(click.and_then(|code| take_click(&mut events, code)));
        for &event in &events {
            match event {
                // Which player that is depends on the seats.
                Event::Press(64..) | Event::Release(64..) => return None,
                Event::Knock(controller) => {
                    closing.push(format!("join(tickquad::Controller::{controller:?})"))
                }
                Event::Press(index) if events.contains(&Event::Release(index)) => {
                    return None;
                }
                Event::Press(index) => calls.push(format!("down({})", actions[usize::from(index)])),
                Event::Release(index) => release(&mut calls, &actions[usize::from(index)]),
                Event::Pointer(x, y) => calls.push(format!("point_at(({x}.0, {y}.0).into())")),
                Event::Device(device) => {
                    calls.push(format!("use_device(tickquad::Device::{device:?})"))
                }
                Event::WriteFailed => calls.push("fail_write()".into()),
                Event::Char(letter) => closing.push(format!("type_text({:?})", letter.to_string())),
                _ => return None,
            }
        }
        if closing.len() > 1 {
            return None;
        }
        now += closing.len() as u64;
        calls.append(&mut closing);
    }
    wait(&mut calls, replay.ticks - now);
    // It ends in the panic, so what comes after the last tick does not matter.
    if let Some(&(_, Event::Press(index))) = replay.events.last() {
        release(&mut calls, &actions[usize::from(index)]);
        calls.pop_if(|call| call.starts_with("up("));
    }
    Some(calls)
}

/// Takes a click that begins and ends in this tick out of its `events`, and returns its call.
fn take_click(events: &mut Vec<Event>, code: u16) -> Option<String> {
    let halves = [Event::Press(code), Event::Release(code)];
    let is_part = |event: &Event| halves.contains(event) || matches!(event, Event::Pointer(..));
    let parts = Vec::from_iter(events.iter().copied().filter(is_part));
    let call = match parts.strip_suffix(&halves)? {
        [] => "click(play.tick().input.pointer())".into(),
        [Event::Pointer(x, y)] => format!("click(({x}.0, {y}.0).into())"),
        _ => return None,
    };
    events.retain(|event| !is_part(event));
    Some(call)
}

fn wait(calls: &mut Vec<String>, ticks: u64) {
    calls.extend((ticks > 0).then(|| format!("wait({ticks})")));
}

/// Adds `up`, or makes one call of `down`, `wait` and `up`.
fn release(calls: &mut Vec<String>, action: &str) {
    if let [.., down, wait] = &calls[..]
        && *down == format!("down({action})")
        && let Some(rest) = wait.strip_prefix("wait(")
    {
        let call = if rest == "1)" {
            format!("press({action})")
        } else {
            format!("hold({action}, {rest}")
        };
        calls.truncate(calls.len() - 2);
        return calls.push(call);
    }
    calls.push(format!("up({action})"));
}

/// How a program names `action`.
fn source(action: Action) -> String {
    let first = action.player(1);
    let mut code = if Bindings::default()
        .actions()
        .any(|standard| standard == first)
    {
        format!("Action::{}", first.to_string().to_uppercase())
    } else {
        format!("Action::new({:?})", first.to_string())
    };
    if let Some(player) = (2..=u8::MAX).find(|&player| action.player(player) == action) {
        code += &format!(".player({player})");
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_within_one_tick_is_one_call() {
        let bindings = Bindings::default();
        let index = bindings.actions().position(|it| it == Action::CLICK);
        let code = press_code(0, index.unwrap());
        let (press, release) = (Event::Press(code), Event::Release(code));
        let mut replay = Replay::default();
        let first = [Event::Pointer(7, 9), press, release].map(|event| (2, event));
        replay.events = [&first[..], &[(5, press), (5, release)]].concat();
        replay.ticks = 6;
        let (there, again) = (
            "click((7.0, 9.0).into())",
            "click(play.tick().input.pointer())",
        );
        let calls = calls(&replay, &bindings).unwrap();
        assert_eq!(calls, ["wait(2)", there, "wait(2)", again]);
    }
}
