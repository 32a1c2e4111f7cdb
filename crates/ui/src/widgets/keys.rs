//! Working widgets with keys or a pad, and where the focus goes.

use super::widget::{Kind, Signal, Widget};
use super::{Hold, Ui};
use crate::host::UiTick;
use macroquad::math::{Rect, Vec2, vec2};
use tickquad_record::input::Action;

/// The presses that take a slider with no notches from empty to full.
const SMOOTH_STEPS: u8 = 20;
/// Further than any step across a canvas.
const DETOUR: f32 = 10_000.0;

impl<Id: Copy + PartialEq> Ui<Id> {
    fn own(&self, action: Action) -> Action {
        self.player.map_or(action.anyone(), |it| action.player(it))
    }

    pub(super) fn is_direction_pressed(&self, tick: &dyn UiTick) -> bool {
        let directions = [Action::LEFT, Action::RIGHT, Action::UP, Action::DOWN];
        (directions.into_iter()).any(|action| tick.input().pressed(self.own(action)))
    }

    pub(super) fn follow_keys(&mut self, tick: &dyn UiTick) -> Option<Signal<Id>> {
        let (input, player) = (tick.input(), self.player);
        if input.is_idle() {
            return None;
        }
        let pressed = |action| input.pressed(self.own(action));
        let repeated = |action| i32::from(self.is_steered && input.repeated(self.own(action)));

        // Escape belongs to player 1.
        let escaped = input.escaped() && player.is_none_or(|player| player == 1);
        if pressed(Action::CANCEL) || pressed(Action::PAUSE) || escaped {
            return Some(self.put_back().map_or(Signal::Cancelled, Signal::PutBack));
        }
        let right = repeated(Action::RIGHT) - repeated(Action::LEFT);
        let down = repeated(Action::DOWN) - repeated(Action::UP);
        let confirms = pressed(Action::CONFIRM);
        let is_busy = matches!(self.hold, Hold::Sliding(_) | Hold::Dragging(_));
        if is_busy || (right, down, confirms) == (0, 0, false) {
            return None;
        }

        let was_hidden = self.focus().is_none();
        (self.by_pointer, self.is_away) = (false, false);
        self.settle_focus(None);
        self.reveal_focus();
        if was_hidden {
            return None;
        }
        if self.is_list && self.carried.is_none() {
            self.step_through_list(down, true);
        } else if down != 0 {
            self.move_focus(vec2(0.0, down as f32));
        }
        let id = self.focus?;
        if confirms {
            return self.confirm(id);
        }
        (right != 0).then(|| self.go_sideways(id, right))?
    }

    fn confirm(&mut self, id: Id) -> Option<Signal<Id>> {
        if self.carried.is_some() {
            return self.drop_on(Some(id));
        }
        if self.get(id).is_some_and(|it| self.aim(it).is_draggable) {
            self.grab(id);
            return Some(Signal::Grabbed(id));
        }
        self.fire(id)
    }

    fn go_sideways(&mut self, id: Id, step: i32) -> Option<Signal<Id>> {
        let widget = self.get(id)?;
        match widget.kind {
            Kind::Slider { level, notches } if widget.is_enabled => {
                let steps = f32::from(if notches > 0 { notches } else { SMOOTH_STEPS });
                self.slide_to(id, ((level * steps).round() + step as f32) / steps)
            }
            _ if !self.is_list || self.carried.is_some() => {
                self.move_focus(vec2(step as f32, 0.0));
                None
            }
            _ if !widget.is_enabled => None,
            Kind::Toggle(is_on) => (is_on != (step > 0)).then(|| self.fire(id))?,
            _ => Some(Signal::Adjusted(id, step)),
        }
    }

    pub(super) fn step_through_list(&mut self, steps: i32, goes_round: bool) {
        let is_focused = |widget: &Widget<Id>| Some(widget.id) == self.focus;
        if let Some(row) = self.widgets.iter().position(is_focused) {
            let (row, len) = (row as i32 + steps, self.widgets.len() as i32);
            let row = if goes_round {
                row.rem_euclid(len)
            } else {
                row.clamp(0, len - 1)
            };
            self.set_focus(self.widgets[row as usize].id);
        }
    }

    fn move_focus(&mut self, way: Vec2) -> Option<()> {
        let from = self.get(self.focus?)?;
        let cost = |to: &Widget<Id>| {
            let areas = [from, to].map(|widget| self.aim(widget).hitbox.area);
            let cost = cost_of_step(areas[0], areas[1], way)?;
            if from.is_fixed == to.is_fixed {
                return Some(cost);
            }
            // The focus leaves what scrolls only at its end, and comes back to a part in view.
            self.aim(to).is_in_view().then_some(cost + DETOUR)
        };
        self.set_focus(self.cheapest(cost)?);
        Some(())
    }

    /// If the focus is on nothing that may have it, moves it to what is nearest to `point`.
    pub(super) fn settle_focus(&mut self, point: Option<Vec2>) {
        let focused = self.focus.and_then(|id| self.get(id));
        if focused.is_some_and(|widget| self.may_focus(widget)) {
            return;
        }
        let center = |widget: &Widget<Id>| self.aim(widget).hitbox.area.center();
        let distance = |it: &Widget<Id>| Some(point.map_or(0.0, |at| at.distance(center(it))));
        // With no target in sight it stays, so that the search can start from here later.
        self.focus = self.cheapest(distance).or(focused.map(|widget| widget.id));
        self.is_away |= self.by_pointer;
        if !self.by_pointer {
            self.reveal_focus();
        }
    }

    pub(super) fn may_focus(&self, widget: &Widget<Id>) -> bool {
        (self.carried).is_none_or(|carried| widget.takes_drops() && widget.id != carried)
    }

    fn cheapest(&self, cost: impl Fn(&Widget<Id>) -> Option<f32>) -> Option<Id> {
        let widgets = self.widgets.iter().filter(|widget| self.may_focus(widget));
        let costs = widgets.filter_map(|widget| Some((widget.id, cost(widget)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}

/// How far out of the way it is to go from one area to another, if that lies along `way` at all.
fn cost_of_step(from: Rect, to: Rect, way: Vec2) -> Option<f32> {
    let (along, across) = (way.abs(), way.perp().abs());
    let step = to.center() - from.center();
    let (ahead, aside) = (step.dot(way), step.dot(across).abs());
    // The next card in a fan is a little higher, but it is not above.
    let is_ahead = ahead > aside || ahead > from.size().dot(along) / 2.0;
    let miss = (aside - (from.size() + to.size()).dot(across) / 2.0).max(0.0);
    is_ahead.then_some(ahead + 3.0 * miss + 0.5 * aside)
}
