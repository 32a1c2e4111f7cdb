//! Mends a drag that leaves the window on X11.
//!
//! macroquad gives up X11's hold on the mouse in every frame, so the window hears nothing of it
//! outside. When the mouse comes back, macroquad reports a release that did not happen.

use super::raw::Raw;
use macroquad::math::{Rect, Vec2};
use macroquad::miniquad::MouseButton;
use tickquad_base::platform::Mouse;

#[derive(Default)]
pub(super) struct Drag {
    held: Vec<MouseButton>,
    /// The mouse a frame ago. Any event from before then has arrived by now.
    earlier: Option<Mouse>,
}

impl Drag {
    /// Whether a button is down, or goes down in `events`.
    pub fn is_on(&self, events: &[Raw]) -> bool {
        !self.held.is_empty() || events.iter().any(|raw| matches!(raw, Raw::Button(_, true)))
    }

    /// Corrects a frame's `events` by the mouse as it is `now`, if the system says.
    pub fn correct(&mut self, events: &mut Vec<Raw>, now: Option<Mouse>, window: Vec2) {
        for &button in now.iter().flat_map(|mouse| &mouse.down) {
            let last = events.iter().rposition(|raw| change(raw, button).is_some());
            if let Some(last) = last.filter(|&last| change(&events[last], button) == Some(false)) {
                events.remove(last);
            }
        }
        if let Some(earlier) = std::mem::replace(&mut self.earlier, now) {
            let is_lost = |&&button: &&MouseButton| {
                let first = events.iter().find_map(|raw| change(raw, button));
                !earlier.down.contains(&button) && first != Some(false)
            };
            let lost = self.held.iter().filter(is_lost);
            let mut missed: Vec<Raw> = lost.map(|&button| Raw::Button(button, false)).collect();
            let is_outside = !Rect::new(0.0, 0.0, window.x, window.y).contains(earlier.point);
            if is_outside || !missed.is_empty() {
                missed.insert(0, Raw::Motion(earlier.point));
            }
            events.splice(..0, missed);
        }
        for raw in events {
            if let Raw::Button(button, is_down) = *raw {
                self.held.retain(|&other| other != button);
                self.held.extend(is_down.then_some(button));
            }
        }
    }
}

/// Whether `button` goes down or up in this event, if either.
fn change(raw: &Raw, button: MouseButton) -> Option<bool> {
    match *raw {
        Raw::Button(other, is_down) if other == button => Some(is_down),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use macroquad::math::vec2;

    const DOWN: Raw = Raw::Button(MouseButton::Left, true);
    const UP: Raw = Raw::Button(MouseButton::Left, false);

    fn at(x: f32) -> Raw {
        Raw::Motion(vec2(x, 0.0))
    }

    /// A frame in a window 100 wide, after which the mouse is at `x`.
    fn frame(drag: &mut Drag, events: &[Raw], x: f32, is_down: bool) -> Vec<Raw> {
        let mut events = events.to_vec();
        let now = drag.is_on(&events).then(|| Mouse {
            point: vec2(x, 0.0),
            down: Vec::from_iter(is_down.then_some(MouseButton::Left)),
        });
        drag.correct(&mut events, now, Vec2::splat(100.0));
        events
    }

    #[test]
    fn a_drag_goes_out_comes_back_and_is_released_outside() {
        let drag = &mut Drag::default();
        assert_eq!(frame(drag, &[DOWN], 150.0, true), [DOWN]);
        let back = frame(drag, &[at(99.0), UP], 99.0, true);
        assert_eq!(back, [at(150.0), at(99.0)]);
        assert_eq!(frame(drag, &[], -20.0, false), []);
        assert_eq!(frame(drag, &[], -90.0, false), [at(-20.0), UP]);
    }

    #[test]
    fn a_release_that_is_still_on_its_way_keeps_its_own_place() {
        let drag = &mut Drag::default();
        frame(drag, &[DOWN], 80.0, false);
        let flick = [at(40.0), UP, at(80.0)];
        assert_eq!(frame(drag, &flick, 80.0, false), flick);
        assert!(!drag.is_on(&[]));
    }
}
