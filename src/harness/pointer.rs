//! Clicks, drags and pinches in a test, and finding widgets to aim them at.

use super::Harness;
use crate::game::Game;
use macroquad::math::Vec2;
use tickquad_record::aim::Aim;
use tickquad_record::input::{Action, Device, Event, press_code};

/// The ticks for which a drag or a pinch moves.
const STEPS: u8 = 8;
/// The most steps of the wheel that a search takes.
const MOST_SCROLLS: u32 = 10_000;

impl<G: Game> Harness<G> {
    /// Clicks at `point` of the canvas, which takes one tick. That tick sees the press and the release.
    #[track_caller]
    pub fn click(&mut self, point: Vec2) -> &mut Self {
        if self.tick().input.is_click_down() {
            self.up(Action::CLICK).wait(1);
        }
        let (channel, index) = self.place(Action::CLICK);
        let code = press_code(channel, index);
        (self.up(Action::CLICK).point_at(point).events)
            .extend([Event::Press(code), Event::Release(code)]);
        self.wait(1)
    }

    /// Presses at `from`, moves to `to` and lets go at once, which takes ten ticks. To do it with a
    /// finger, first call [`use_device`](Self::use_device).
    #[track_caller]
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> &mut Self {
        self.put_down(from).glide(to).up(Action::CLICK).wait(1)
    }

    /// Puts two fingers around `center`, `from` pixels apart, and moves them until they are `to` apart.
    #[track_caller]
    pub fn pinch(&mut self, center: Vec2, from: f32, to: f32) -> &mut Self {
        self.put_down(center - Vec2::X * from / 2.0);
        for step in 0..=STEPS {
            let reach = Vec2::X * (from + (to - from) * f32::from(step) / f32::from(STEPS)) / 2.0;
            let second = (center + reach).to_array().map(|it| it as i16);
            self.events.push(Event::SecondFinger(Some(second)));
            self.point_at(center - reach).wait(1);
        }
        self.events.push(Event::SecondFinger(None));
        self.up(Action::CLICK).wait(1)
    }

    /// The labels of the widgets that the last tick updated, before translation.
    pub fn labels(&self) -> Vec<&str> {
        let aims = self.tick().input.aims.iter();
        aims.map(|(label, _)| label).collect()
    }

    /// A point on the first widget with this `label`, in English or in the language in use. It runs
    /// two ticks to see what is open, and more if it has to scroll.
    ///
    /// # Panics
    /// If there is none, or others cover it. The message lists the labels that there are.
    #[track_caller]
    pub fn find(&mut self, label: &str) -> Vec2 {
        self.find_such(label, |_| true).0
    }

    /// [Finds](Self::find) a widget and clicks it. It waits first if that would be a double click.
    #[track_caller]
    pub fn click_on(&mut self, label: &str) -> &mut Self {
        let point = self.wait_out_click().find(label);
        self.click(point)
    }

    /// [Finds](Self::find) a draggable widget, and drags it onto a target.
    #[track_caller]
    pub fn drag_onto(&mut self, label: &str, target: &str) -> &mut Self {
        let (from, aim) = self
            .wait_out_click()
            .find_such(label, |aim| aim.is_draggable);
        // Far enough to pick it up, since the targets may depend on what is carried.
        let lifted = from - Vec2::Y * self.tick().size().max_element() / 20.0;
        self.put_down(from);
        if aim.window.is_some() && self.tick().input.device() == Device::Touch {
            self.wait(self.tick().ticks_in(0.5)); // or it could be a swipe
        }
        let (to, _) = self.glide(lifted).find_such(target, |aim| aim.is_target);
        self.glide(to).up(Action::CLICK).wait(1)
    }

    /// [Finds](Self::find) a slider, and drags it to `level`, from 0 to 1.
    #[track_caller]
    pub fn slide(&mut self, label: &str, level: f32) -> &mut Self {
        let is_slider = |aim: &Aim| aim.bar.is_some();
        let (point, aim) = self.wait_out_click().find_such(label, is_slider);
        let bar = aim.bar.unwrap_or_default();
        let at = |level: f32| point.with_x((bar.x + level * bar.w).floor());
        // From the far half, since a finger's short move is a tap.
        let from = at(if level < 0.5 { 0.9 } else { 0.1 });
        self.drag(from, at(level))
    }

    fn wait_out_click(&mut self) -> &mut Self {
        let double = u64::from(self.tick().ticks_in(0.5));
        let end = self.last_click.map_or(0, |tick| tick + double);
        self.wait(end.saturating_sub(self.tick().count) as u32)
    }

    #[track_caller]
    fn put_down(&mut self, point: Vec2) -> &mut Self {
        self.point_at(point)
            .press(Action::CLICK)
            .down(Action::CLICK)
    }

    fn glide(&mut self, to: Vec2) -> &mut Self {
        let from = self.tick().input.pointer();
        for step in 1..=STEPS {
            let share = f32::from(step) / f32::from(STEPS);
            self.point_at(from.lerp(to, share).round()).wait(1);
        }
        self
    }

    #[track_caller]
    fn find_such(&mut self, label: &str, suits: impl Fn(&Aim) -> bool) -> (Vec2, Aim) {
        self.wait(1); // a game may lay its widgets out after updating them
        for _ in 0..MOST_SCROLLS {
            let tick = self.wait(1).tick();
            let aims = &tick.input.aims;
            let found = || {
                let is_named = |it| it == label || tick.translate(it) == label;
                (aims.iter().enumerate()).filter(move |(_, (it, _))| is_named(*it))
            };
            let found = || found().filter(|(_, (_, aim))| suits(aim));
            let reach = |(index, (_, aim))| Some((aims.point_on(index, tick.size())?, aim));
            if let Some(reached) = found().find_map(reach) {
                return reached;
            }
            let hidden = found().find_map(|(_, (_, aim))| Some((aim.hitbox.area, aim.window?)));
            let Some((area, window)) = hidden.filter(|(it, window)| !window.contains(it.center()))
            else {
                break;
            };
            let is_before = area.center().cmplt(window.point()).any();
            if !window.contains(tick.input.pointer()) {
                self.point_at(window.center());
            }
            self.events
                .push(Event::Wheel(if is_before { 1 } else { -1 }));
        }
        let labels = self.labels();
        if labels.contains(&label) {
            panic!("the widget `{label}` is covered, off the canvas, or cannot be used like that");
        }
        panic!("no widget has the label `{label}`: there are {labels:?}");
    }
}
