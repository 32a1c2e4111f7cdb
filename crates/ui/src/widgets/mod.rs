//! A set of widgets with one focus. `pointer` and `keys` work it, and `draw` shows it.

mod draw;
mod keys;
mod pointer;
mod widget;

pub use widget::{Signal, Widget};

use super::gestures::Gestures;
use super::layout::inset;
use super::paint;
use super::scroll::Scroll;
use crate::host::{UiFrame, UiTick};
use crate::skin::Skin;
use macroquad::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};
use tickquad_record::aim::{Aim, Hitbox};
use tickquad_record::input::Device;
use widget::Kind;

/// Buttons, sliders, toggles and things to drag. Each works by mouse, touch, keys and pad.
///
/// ```
/// # use {macroquad::math::Rect, tickquad::{Tick, ui::{Signal, Ui, Widget}}};
/// #[derive(Clone, Copy, PartialEq)]
/// enum Id { Play }
///
/// let mut ui = Ui::default();
/// ui.set([Widget::button(Id::Play, "Play", Rect::new(120.0, 80.0, 80.0, 20.0))]);
/// # let _ = |tick: &mut Tick| {
/// if ui.update(tick) == Some(Signal::Picked(Id::Play)) { /* start */ }
/// # };
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ui<Id> {
    widgets: Vec<Widget<Id>>,
    focus: Option<Id>,
    /// Whether the pointer, and not a key, last moved the focus.
    by_pointer: bool,
    /// Whether the pointer is on nothing. The focus then hides until a key brings it back.
    is_away: bool,
    /// The ticks until the focus has rested for long enough to show a tooltip.
    tip_in: u32,
    carried: Option<Id>,
    hold: Hold<Id>,
    gestures: Gestures,
    scroll: Option<Scroll>,
    is_list: bool,
    /// The only player whose actions it follows.
    player: Option<u8>,
    /// The tick after the last one in which it was open.
    open_until: Option<u64>,
    /// Whether the player was clicking on one spot when it opened, and has not stopped yet.
    #[doc(hidden)]
    pub is_new: bool,
    /// Whether a direction has been pressed since it opened. One that was already held is not for it.
    is_steered: bool,
}

/// What the mouse button or the finger is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Hold<Id> {
    Up,
    /// It may yet become a tap, or any of the next three.
    On(Option<Id>),
    Sliding(Id),
    Swiping,
    /// This far from where it began.
    Dragging(Vec2),
    /// A finger is held on something, to read about it.
    Asking(Id),
    /// It is still down, but can do nothing more.
    Spent,
}

impl<Id> Default for Ui<Id> {
    fn default() -> Self {
        Self {
            widgets: Vec::new(),
            focus: None,
            by_pointer: false,
            is_away: true,
            tip_in: 1,
            carried: None,
            hold: Hold::Up,
            gestures: Gestures::default(),
            scroll: None,
            is_list: false,
            player: None,
            open_until: None,
            is_new: true,
            is_steered: false,
        }
    }
}

impl<Id: Copy + PartialEq> Ui<Id> {
    /// Replaces the widgets. Later ones lie on top. The focus and a drag stay with their ids, so
    /// you can call this after every update.
    pub fn set(&mut self, widgets: impl IntoIterator<Item = Widget<Id>>) {
        let was_at = self.focus.and_then(|id| self.hitbox(id));
        self.widgets.clear();
        self.widgets.extend(widgets);
        if self.carried.is_some_and(|id| self.get(id).is_none()) {
            self.put_back();
        }
        self.fit_scroll();
        self.settle_focus(was_at.map(|hitbox| hitbox.area.center()));
    }

    /// The widgets, to change in place.
    pub fn widgets_mut(&mut self) -> &mut [Widget<Id>] {
        &mut self.widgets
    }

    /// Shows the widgets only inside `window`, and scrolls to those that reach beyond it. Widgets
    /// that are [`fixed`](Widget::fixed) stay where they are.
    pub fn scroll_within(&mut self, window: Rect) {
        (self.scroll.get_or_insert_default()).resize(window, Vec2::INFINITY);
        self.fit_scroll();
    }

    /// Makes the widgets the rows of a list that scrolls in `window`, as in a menu. Call it after
    /// [`set`](Self::set). A list always shows its cursor, which goes round at the ends.
    pub fn stack(&mut self, window: Rect, row_height: f32) {
        let mut has_moved = self.scroll.as_ref().map(Scroll::window) != Some(window);
        let mut row = Rect::new(window.x, window.y, window.w, row_height);
        for widget in self.widgets.iter_mut().filter(|widget| !widget.is_fixed) {
            has_moved |= std::mem::replace(&mut widget.hitbox.area, row) != row;
            row.y += row_height;
        }
        self.is_list = true;
        self.scroll_within(window);
        if has_moved {
            self.reveal_focus();
        }
    }

    /// Has it follow only the actions of one local player, counted from 1, or everyone's again.
    /// With seats, it follows the pointer only if that is theirs.
    pub fn set_player(&mut self, player: Option<u8>) {
        self.player = player;
    }

    /// What is under the pointer, or what the keys have moved to. While something is carried, this
    /// is the target that it would be dropped on.
    pub fn focus(&self) -> Option<Id> {
        self.focus.filter(|_| self.is_list || !self.is_away)
    }

    /// Moves the focus to `id`, and scrolls to it.
    pub fn set_focus(&mut self, id: Id) {
        if self.get(id).is_some() {
            self.focus = Some(id);
            self.reveal_focus();
        }
    }

    /// What to draw a tooltip for: what the player [rests on](Self::resting_on), unless the last
    /// tick did not update the widgets, as in a pause.
    pub fn tip_to_draw(&self, frame: &dyn UiFrame) -> Option<Id> {
        let is_open = self.open_until == Some(frame.ticks());
        self.resting_on().filter(|_| is_open)
    }

    /// What the focus has rested on for a moment, or a finger is held on.
    pub fn resting_on(&self) -> Option<Id> {
        let id = match self.hold {
            Hold::Asking(id) => id,
            Hold::Dragging(Vec2::ZERO) => self.carried?,
            Hold::Up if self.tip_in == 0 && self.carried.is_none() => self.focus()?,
            _ => return None,
        };
        self.aim(self.get(id)?).is_in_view().then_some(id)
    }

    /// What the player is dragging, or has picked up with Confirm.
    pub fn carried(&self) -> Option<Id> {
        self.carried
    }

    /// How far the pointer has dragged what is carried. It is `None` for keys and pads.
    pub fn drag(&self) -> Option<Vec2> {
        match self.hold {
            Hold::Dragging(travel) => Some(travel),
            _ => None,
        }
    }

    /// Picks `id` up as Confirm would, so that a tap on a target drops it there.
    pub fn grab(&mut self, id: Id) {
        if let Some(hitbox) = self.hitbox(id) {
            self.carried = Some(id);
            self.settle_focus(Some(hitbox.area.center()));
        }
    }

    /// Lets go of what is carried, and gives it the focus.
    pub fn put_back(&mut self) -> Option<Id> {
        if self.hold != Hold::Up {
            self.hold = Hold::Spent;
        }
        let id = self.carried.take()?;
        self.set_focus(id);
        Some(id)
    }

    /// Where `id` is on the canvas, after scrolling.
    pub fn hitbox(&self, id: Id) -> Option<Hitbox> {
        self.get(id).map(|widget| self.aim(widget).hitbox)
    }

    /// Handles this tick's input. A button fires when the pointer lifts on it.
    ///
    /// Widgets can appear under a player who is double-clicking, or clicking through text. Until
    /// they stop or move, those clicks reach only the widget that has the focus.
    pub fn update(&mut self, tick: &mut dyn UiTick) -> Option<Signal<Id>> {
        let was_open = self.open_until.replace(tick.count() + 1) >= Some(tick.count());
        self.is_new = (self.is_new || !was_open) && tick.input().is_clicking_on();
        if !was_open {
            self.by_pointer = matches!(tick.input().device(), Device::Mouse | Device::Touch);
            self.is_away = self.by_pointer;
        }
        self.is_steered = self.is_steered && was_open || self.is_direction_pressed(tick);
        let before = self.focus();
        let signal = self.follow_pointer(tick).or_else(|| self.follow_keys(tick));
        let has_moved = self.focus() != before;
        self.tip_in = match signal {
            None if was_open && !has_moved => self.tip_in.saturating_sub(1),
            _ => tick.ticks_in(0.4),
        };
        let style = tick.style();
        let sound = match signal {
            Some(Signal::Picked(_) | Signal::Toggled(..)) => &style.confirm_sound,
            Some(Signal::Cancelled) => &style.cancel_sound,
            _ if has_moved && self.focus().is_some() => &style.move_sound,
            _ => &None,
        };
        if let Some(sound) = sound.clone() {
            tick.play(&sound);
        }
        for widget in &self.widgets {
            let (skin, mut aim) = (&tick.style().skin, self.aim(widget));
            let is_slider = matches!(widget.kind, Kind::Slider { .. });
            aim.bar = is_slider.then(|| widget.bar(skin, self.contents(widget, skin)));
            tick.aims().add(&widget.label, aim);
        }
        signal
    }

    /// Whether the pointer is down on `id`, and would pick it by lifting.
    pub fn is_held(&self, id: Id) -> bool {
        self.hold == Hold::On(Some(id))
    }

    /// How it scrolls, if it does.
    pub fn scroll(&self) -> Option<&Scroll> {
        self.scroll.as_ref()
    }

    fn get(&self, id: Id) -> Option<&Widget<Id>> {
        self.widgets.iter().find(|widget| widget.id == id)
    }

    fn get_mut(&mut self, id: Id) -> Option<&mut Widget<Id>> {
        self.widgets.iter_mut().find(|widget| widget.id == id)
    }

    /// Where a widget shows, and what can be done with it.
    fn aim(&self, widget: &Widget<Id>) -> Aim {
        let scroll = self.scroll.as_ref().filter(|_| !widget.is_fixed);
        let offset = scroll.map_or(Vec2::ZERO, Scroll::offset);
        Aim {
            hitbox: Hitbox::new(widget.hitbox.area.offset(-offset), widget.hitbox.rotation),
            window: scroll.map(Scroll::window),
            bar: None,
            is_draggable: widget.is_draggable && widget.is_enabled,
            is_target: widget.takes_drops(),
        }
    }

    /// The part of a widget that its label and its bar share.
    fn contents(&self, widget: &Widget<Id>, skin: &Skin) -> Rect {
        let area = self.aim(widget).hitbox.area;
        if self.is_list && !widget.is_fixed {
            paint::row_contents(skin, area, skin.cursor)
        } else {
            inset(area, skin.padding, 0.0)
        }
    }

    fn fit_scroll(&mut self) {
        if let Some(scroll) = &mut self.scroll {
            let (window, widgets) = (scroll.window(), self.widgets.iter());
            let areas = widgets.filter(|it| !it.is_fixed).map(|it| it.hitbox.area);
            let end = areas.fold(window.point(), |end, it| end.max(it.point() + it.size()));
            scroll.resize(window, end - window.point());
        }
    }

    fn reveal_focus(&mut self) {
        let widget = self.focus.and_then(|id| self.get(id));
        let area = widget.filter(|it| !it.is_fixed).map(|it| it.hitbox.area);
        if let (Some(area), Some(scroll)) = (area, &mut self.scroll) {
            scroll.reveal(area);
        }
    }
}
