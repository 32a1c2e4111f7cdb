//! Working widgets with the mouse or a finger.

use super::widget::{Kind, Signal, Widget};
use super::{Hold, Ui};
use crate::host::UiTick;
use crate::{gestures::Gesture, layout::inset};
use macroquad::math::Vec2;
use tickquad_record::input::Device;

fn is_finger(tick: &dyn UiTick) -> bool {
    tick.input().device() == Device::Touch
}

impl<Id: Copy + PartialEq> Ui<Id> {
    pub(super) fn follow_pointer(&mut self, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let seats = &tick.input().seats;
        if (self.player).is_some_and(|player| seats.count() > 0 && !seats.has_pointer(player)) {
            (self.by_pointer, self.is_away) = (false, false);
            return None;
        }
        let gesture = self.gestures.update(tick);
        let signal = gesture.and_then(|gesture| self.follow_gesture(gesture, tick));
        // Widgets can move under a mouse that rests. A list's cursor must not follow them.
        let hovers = self.by_pointer && !self.is_list && !is_finger(tick);
        if self.hold == Hold::Up && (hovers || matches!(gesture, Some(Gesture::Hover(_)))) {
            self.point_at(tick.input().pointer());
        }
        let is_swipe = self.hold == Hold::Swiping || !matches!(gesture, Some(Gesture::Drag { .. }));
        if let Some(scroll) = &mut self.scroll {
            scroll.follow_swipe(gesture.filter(|_| is_swipe), tick);
            let is_ours = self.player.is_none() || scroll.window().contains(tick.input().pointer());
            if !self.is_list {
                scroll.follow_wheel(tick);
            } else if is_ours && tick.input().wheel() != 0 {
                self.step_through_list(-tick.input().wheel(), false);
            }
        }
        match (signal, self.hold) {
            (None, Hold::Sliding(id)) => self.slide_under(id, tick.input().pointer(), tick),
            _ => signal,
        }
    }

    fn follow_gesture(&mut self, gesture: Gesture, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let (from, to) = match gesture {
            Gesture::Press(at) | Gesture::Tap(at) | Gesture::LongPress(at) => (at, at),
            Gesture::Drag { from, to, .. } | Gesture::Drop { from, to } => (from, to),
            Gesture::Cancel => {
                let id = self.drag().and_then(|_| self.put_back());
                self.hold = Hold::Up;
                return id.map(Signal::PutBack);
            }
            _ => return None,
        };
        if self.hold == Hold::Up {
            self.press(from, tick);
        }
        match gesture {
            Gesture::Tap(_) => self.lift(to, true, tick),
            Gesture::Drag { .. } => self.drag_to(from, to, tick),
            Gesture::Drop { .. } => {
                if from != to || self.drag().is_some_and(|way| way != Vec2::ZERO) {
                    self.drag_to(from, to, tick);
                }
                self.lift(to, false, tick)
            }
            Gesture::LongPress(_) if is_finger(tick) => self.hold_finger(),
            _ => None,
        }
    }

    /// A finger that is held lifts something out of a list, or else asks for its tooltip.
    fn hold_finger(&mut self) -> Option<Signal<Id>> {
        let Hold::On(Some(id)) = self.hold else {
            return None;
        };
        let widget = self.get(id)?;
        let aim = self.aim(widget);
        if aim.is_draggable && aim.window.is_some() {
            (self.hold, self.carried) = (Hold::Dragging(Vec2::ZERO), Some(id));
            self.is_away = true;
            return Some(Signal::Grabbed(id));
        }
        if !widget.tip.is_empty() || widget.kind == Kind::Area {
            self.hold = Hold::Asking(id);
        }
        None
    }

    /// The topmost widget at `point` that passes `test`.
    fn at(&self, point: Vec2, test: impl Fn(&Widget<Id>) -> bool) -> Option<Id> {
        let is_hit = |widget: &&Widget<Id>| test(widget) && self.aim(widget).contains(point);
        let id = self.widgets.iter().rfind(is_hit)?.id;
        (!self.is_new || Some(id) == self.focus()).then_some(id)
    }

    fn point_at(&mut self, point: Vec2) {
        let under = self.at(point, |widget| self.may_focus(widget));
        (self.by_pointer, self.is_away) = (true, under.is_none());
        self.focus = under.or(self.focus);
    }

    fn press(&mut self, point: Vec2, tick: &dyn UiTick) {
        let under = self.at(point, |_| true);
        let window = under.and_then(|id| self.aim(self.get(id)?).window);
        if window.is_some() && self.scroll.as_ref().is_some_and(|it| it.is_gliding()) {
            self.hold = Hold::Swiping; // it only stops the glide
            return;
        }
        // A finger may be starting a swipe, so it changes nothing in a list yet.
        if !(is_finger(tick) && self.is_list) {
            self.point_at(point);
        }
        self.hold = match under {
            Some(id) if !is_finger(tick) && self.is_on_bar(id, point, tick) => Hold::Sliding(id),
            _ => Hold::On(under),
        };
    }

    fn drag_to(&mut self, from: Vec2, to: Vec2, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let held = match self.hold {
            Hold::On(held) => held,
            Hold::Asking(id) => Some(id),
            Hold::Dragging(_) => {
                self.hold = Hold::Dragging(to - from);
                self.point_at(to);
                return None;
            }
            _ => return None,
        };
        let (way, aim) = (to - from, held.and_then(|id| Some(self.aim(self.get(id)?))));
        let scroll = (self.scroll.as_ref()).filter(|it| it.window().contains(from));
        let scroll = scroll.filter(|_| aim.is_none_or(|aim| aim.window.is_some()));
        let scrolls = scroll.is_some_and(|scroll| scroll.goes(way));
        // A finger that goes nearly straight along a list is scrolling it.
        let is_straight = way.abs().max_element() > 2.0 * way.abs().min_element();
        let may_grab = !(scrolls && is_straight && is_finger(tick));
        match held {
            Some(id) if way.x.abs() > way.y.abs() && self.is_on_bar(id, from, tick) => {
                (self.hold, self.focus) = (Hold::Sliding(id), held);
            }
            Some(id) if may_grab && aim.is_some_and(|aim| aim.is_draggable) => {
                (self.hold, self.carried) = (Hold::Dragging(way), held);
                self.point_at(to);
                return Some(Signal::Grabbed(id));
            }
            _ if scrolls || scroll.is_some() && is_finger(tick) => self.hold = Hold::Swiping,
            _ => {}
        }
        None
    }

    fn lift(&mut self, point: Vec2, is_tap: bool, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let held = match std::mem::replace(&mut self.hold, Hold::Up) {
            Hold::Dragging(_) => return self.drop_on(self.focus.filter(|_| !self.is_away)),
            Hold::Sliding(id) if is_tap => return self.slide_under(id, point, tick),
            Hold::On(held) => held,
            _ => {
                self.is_away |= is_finger(tick);
                return None;
            }
        };
        // After a tap it need not be there still: rows grow when a finger first touches them.
        let is_under = |it: &Widget<Id>| is_tap || self.aim(it).contains(point);
        let widget = held.and_then(|id| self.get(id)).filter(|it| is_under(it));
        let Some(widget) = widget else {
            self.is_away = true;
            if is_tap {
                self.tap_arrow(point, tick);
            }
            return self.drop_on(None);
        };
        let id = widget.id;
        let drops = self.carried == Some(id) || self.carried.is_some() && widget.takes_drops();
        // No finger hovers, so only what the game draws stays lit.
        self.is_away = is_finger(tick) && widget.kind != Kind::Area;
        self.focus = Some(id);
        if drops {
            return self.drop_on(Some(id));
        }
        let put_back = self.carried.take().map(Signal::PutBack);
        if self.is_on_bar(id, point, tick) {
            return self.slide_under(id, point, tick).or(put_back);
        }
        self.fire(id).or(put_back)
    }

    /// Scrolls if `point` is just outside the window, where the arrows are.
    fn tap_arrow(&mut self, point: Vec2, tick: &dyn UiTick) {
        let (Some(scroll), Some(first)) = (&mut self.scroll, self.widgets.first()) else {
            return;
        };
        let (window, margin) = (scroll.window(), tick.style().skin.padding);
        if inset(window, -margin, -margin).contains(point) {
            let side = |near: f32, at: f32, far: f32| f32::from(at >= far) - f32::from(at < near);
            let x = side(window.left(), point.x, window.right());
            let y = side(window.top(), point.y, window.bottom());
            let step = match self.is_list {
                true => first.hitbox.area.size(),
                false => window.size() / 2.0,
            };
            scroll.scroll_by(Vec2::new(x, y) * step);
        }
    }

    fn is_on_bar(&self, id: Id, point: Vec2, tick: &dyn UiTick) -> bool {
        let skin = &tick.style().skin;
        self.get(id).is_some_and(|widget| {
            let is_slider = matches!(widget.kind, Kind::Slider { .. }) && widget.is_enabled;
            is_slider && point.x >= widget.bar(skin, self.contents(widget, skin)).x
        })
    }

    fn slide_under(&mut self, id: Id, point: Vec2, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let (widget, skin) = (self.get(id)?, &tick.style().skin);
        let bar = widget.bar(skin, self.contents(widget, skin));
        let mut level = (point.x - bar.x) / bar.w;
        if let Kind::Slider {
            notches: count @ 1..,
            ..
        } = widget.kind
        {
            let notch = (point.x - bar.x) / (bar.w / f32::from(count));
            level = notch.ceil() / f32::from(count);
        }
        self.slide_to(id, level)
    }

    pub(super) fn slide_to(&mut self, id: Id, to: f32) -> Option<Signal<Id>> {
        let widget = self.get_mut(id)?;
        let before = widget.kind;
        widget.set_level(to);
        match widget.kind {
            Kind::Slider { level, .. } if widget.kind != before => Some(Signal::Slid(id, level)),
            _ => None,
        }
    }

    pub(super) fn fire(&mut self, id: Id) -> Option<Signal<Id>> {
        let widget = self.get_mut(id).filter(|widget| widget.is_enabled)?;
        match &mut widget.kind {
            Kind::Area | Kind::Button => Some(Signal::Picked(id)),
            Kind::Toggle(is_on) => {
                *is_on = !*is_on;
                Some(Signal::Toggled(id, *is_on))
            }
            Kind::Slider { .. } => None,
        }
    }

    pub(super) fn drop_on(&mut self, target: Option<Id>) -> Option<Signal<Id>> {
        let target = target.filter(|&id| self.get(id).is_some_and(|it| self.may_focus(it)));
        let id = self.carried.take()?;
        // The keys go on from where it was picked up.
        self.focus = Some(id);
        self.is_away |= self.by_pointer;
        Some(target.map_or(Signal::PutBack(id), |target| Signal::Dropped(id, target)))
    }
}
