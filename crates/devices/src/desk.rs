//! What the keys, the mouse and the fingers mean. It needs no window.

use super::raw::Raw;
use super::target::Target;
use super::touch::TouchPad;
use super::wheel::Wheel;
use macroquad::math::Vec2;
use macroquad::miniquad::{KeyCode, MouseButton, TouchPhase};
use std::time::Duration;
use tickquad_base::platform;
use tickquad_record::input::{Claims, Control, Device, Event, Source};

/// How far the mouse must move, in screen pixels, to take over: a pad's rumble nudges it.
const NUDGE: f32 = 8.0;

#[derive(Default)]
pub(super) struct Desk {
    pub device: Device,
    pub touch: TouchPad,
    wheel: Wheel,
    /// In the window, so that it outlasts a restart and follows a change of the canvas.
    pointer: Option<Vec2>,
    /// Where the mouse was first seen since a pad or a finger took over.
    mouse_rest: Option<Vec2>,
    keys_down: Vec<KeyCode>,
    /// The finger that is the pointer, and where it landed.
    finger: Option<(u64, Vec2)>,
    /// The finger that pinches with it.
    second_finger: Option<u64>,
    /// A click and all after it, kept until the game's GUI has said whose it is.
    waiting: Vec<Raw>,
}

impl Desk {
    /// Handles one frame's events. `claims` are those of the frame before.
    pub fn frame(&mut self, mut events: Vec<Raw>, claims: Claims, now: Duration, to: &mut Target) {
        let is_click = |raw: &Raw| {
            matches!(
                raw,
                Raw::Button(_, true) | Raw::Touch(TouchPhase::Started, ..)
            )
        };
        let ready = match claims.pointer {
            Some(_) => events.iter().position(is_click).unwrap_or(events.len()),
            None => events.len(),
        };
        let earlier = std::mem::replace(&mut self.waiting, events.split_off(ready));
        self.wheel.start_frame(now);
        if let Some(point) = self.pointer {
            self.point_at(point, to);
        }
        for raw in earlier.into_iter().chain(events) {
            self.handle(raw, claims, to);
        }
        to.latch.device = self.device;
    }

    fn handle(&mut self, raw: Raw, claims: Claims, to: &mut Target) {
        let gui_has_pointer = claims.pointer == Some(true);
        match raw {
            Raw::Key(_, true) | Raw::Char(_) if claims.keys => {}
            Raw::Button(_, true) | Raw::Wheel(_) if gui_has_pointer => {}
            Raw::Key(key, true) => self.key_down(key, to),
            Raw::Key(key, false) => self.key_up(key, to),
            Raw::Char(letter) => to.latch.push(Event::Char(letter)),
            Raw::Motion(point) => self.mouse_moved(point, to),
            Raw::Button(button, down) => self.button(button, down, to),
            Raw::Wheel(delta) => {
                if let Some(step) = self.wheel.turn(delta, platform::WHEEL) {
                    self.use_desk(Device::Mouse);
                    to.latch.push(Event::Wheel(step));
                }
            }
            Raw::Touch(phase, id, point) => {
                if phase == TouchPhase::Started {
                    self.device = Device::Touch;
                }
                let is_on_pad = self.touch.finger(phase, id, point);
                self.touch.report(to);
                let may_click = !is_on_pad && !gui_has_pointer;
                self.pinch_with(phase, id, point, may_click, to);
                self.point_with(phase, id, point, may_click, to);
            }
            Raw::Focus(false) => {
                self.keys_down.clear();
                self.finger = None;
                self.touch.lift_all();
                self.touch.report(to);
                to.latch.lose_focus();
            }
            Raw::Focus(true) => {}
        }
    }

    fn use_desk(&mut self, device: Device) {
        (self.device, self.mouse_rest) = (device, None);
    }

    fn key_down(&mut self, key: KeyCode, to: &mut Target) {
        // A key that repeats is no news, and one that we do not know may be a phone's volume.
        if !self.keys_down.contains(&key) && is_known(Control::Key(key)) {
            self.keys_down.push(key);
            self.use_desk(Device::Keyboard);
        }
        set(Control::Key(key), true, to);
    }

    fn key_up(&mut self, key: KeyCode, to: &mut Target) {
        use KeyCode::*;
        // macOS reports no release of an ordinary key while Cmd is down.
        let is_cmd = matches!(key, LeftSuper | RightSuper);
        let is_modifier = |key| {
            matches!(key, LeftShift | LeftControl | LeftAlt)
                || matches!(key, RightShift | RightControl | RightAlt)
        };
        let is_up = |other: &mut KeyCode| *other == key || is_cmd && !is_modifier(*other);
        for key in self.keys_down.extract_if(.., is_up) {
            set(Control::Key(key), false, to);
        }
    }

    fn button(&mut self, button: MouseButton, down: bool, to: &mut Target) {
        // A press is a new click, even if the last release went unreported.
        set(Control::Mouse(button), false, to);
        if down {
            self.use_desk(Device::Mouse);
            set(Control::Mouse(button), true, to);
        }
    }

    /// The first finger that `may_click` is the pointer until it lifts.
    fn point_with(
        &mut self,
        phase: TouchPhase,
        id: u64,
        point: Vec2,
        may_click: bool,
        to: &mut Target,
    ) {
        let start = match self.finger {
            Some((first, start)) if first == id => start,
            None if phase == TouchPhase::Started && may_click => point,
            _ => return,
        };
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        let is_cancelled = phase == TouchPhase::Cancelled;
        self.finger = is_down.then_some((id, start));
        // So a game that takes a cancel for a drop puts the thing back where it was.
        self.point_at(if is_cancelled { start } else { point }, to);
        if phase != TouchPhase::Moved {
            let click = Control::Mouse(MouseButton::Left);
            to.latch.set(to.bindings, Source::Touch, click, is_down);
        }
        if is_cancelled {
            to.latch.push(Event::ClickCancelled);
        }
    }

    /// The next finger that `may_click` pinches with the first, until either lifts.
    fn pinch_with(
        &mut self,
        phase: TouchPhase,
        id: u64,
        point: Vec2,
        may_click: bool,
        to: &mut Target,
    ) {
        let has_first = self.finger.is_some_and(|(first, _)| first != id);
        let joins = phase == TouchPhase::Started && may_click && self.second_finger.is_none();
        if self.finger.is_none() {
            self.second_finger = None;
        } else if has_first && (joins || self.second_finger == Some(id)) {
            let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
            self.second_finger = is_down.then_some(id);
            let at = to
                .canvas
                .to_canvas(point)
                .floor()
                .to_array()
                .map(|it| it as i16);
            to.latch.push(Event::SecondFinger(is_down.then_some(at)));
        }
    }

    fn mouse_moved(&mut self, point: Vec2, to: &mut Target) {
        if matches!(self.device, Device::Pad | Device::Touch)
            && self.mouse_rest.get_or_insert(point).distance(point) > NUDGE
        {
            self.use_desk(Device::Mouse);
        }
        self.point_at(point, to);
    }

    fn point_at(&mut self, point: Vec2, to: &mut Target) {
        self.pointer = Some(point);
        to.latch.point_at(to.canvas.to_canvas(point));
    }
}

fn is_known(control: Control) -> bool {
    Control::all().any(|known| known == control)
}

fn set(control: Control, down: bool, to: &mut Target) {
    if is_known(control) {
        to.latch.set(to.bindings, Source::Desk, control, down);
    }
}
