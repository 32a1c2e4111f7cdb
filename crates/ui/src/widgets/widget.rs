use crate::skin::Skin;
use macroquad::math::Rect;
use serde::{Deserialize, Serialize};
use tickquad_record::aim::Hitbox;

/// One thing in a [`Ui`](super::Ui). `Id` is what the game knows it by: usually its own enum.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Widget<Id> {
    /// No two in a `Ui` may have the same.
    pub id: Id,
    /// What it says, before translation. Tests find it by this.
    pub label: String,
    /// What it says at its right end, such as a price.
    pub value: String,
    /// Where it is, before any scrolling.
    pub hitbox: Hitbox,
    /// If not, it is dimmed and does nothing, but still takes the focus and shows its tooltip.
    pub is_enabled: bool,
    pub(super) kind: Kind,
    pub(super) tip: String,
    pub(super) is_draggable: bool,
    pub(super) is_target: bool,
    pub(super) is_fixed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Kind {
    Area,
    Button,
    Toggle(bool),
    /// With no notches, it is smooth.
    Slider {
        level: f32,
        notches: u8,
    },
}

/// What the player did in a [`Ui`](super::Ui).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Signal<Id> {
    /// Tapped, clicked or confirmed a button or an area.
    Picked(Id),
    /// Turned a toggle on or off.
    Toggled(Id, bool),
    /// Moved a slider to this level, from 0 to 1.
    Slid(Id, f32),
    /// Pressed left (-1) or right (1) on a row of a list.
    Adjusted(Id, i32),
    /// Began to drag this, or confirmed on it.
    Grabbed(Id),
    /// Dropped the first on the second, which is a target.
    Dropped(Id, Id),
    /// Let go of this where there is no target, or cancelled while carrying it.
    PutBack(Id),
    /// Pressed Cancel, Pause or Escape while carrying nothing.
    Cancelled,
}

impl<Id> Widget<Id> {
    fn new(id: Id, label: &str, area: Rect, kind: Kind) -> Self {
        Self {
            id,
            label: label.into(),
            value: String::new(),
            hitbox: Hitbox::new(area, 0.0),
            is_enabled: true,
            kind,
            tip: String::new(),
            is_draggable: false,
            is_target: false,
            is_fixed: false,
        }
    }

    /// A button.
    pub fn button(id: Id, label: &str, area: Rect) -> Self {
        Self::new(id, label, area, Kind::Button)
    }

    /// A switch.
    pub fn toggle(id: Id, label: &str, area: Rect, is_on: bool) -> Self {
        Self::new(id, label, area, Kind::Toggle(is_on))
    }

    /// A bar that is filled to `level`, from 0 to 1. With an empty label, it fills the `area`.
    pub fn slider(id: Id, label: &str, area: Rect, level: f32) -> Self {
        let mut slider = Self::new(id, label, area, Kind::Slider { level, notches: 0 });
        slider.set_level(level);
        slider
    }

    /// Something that you draw yourself, such as a card or an enemy.
    pub fn area(id: Id, label: &str, area: Rect) -> Self {
        Self::new(id, label, area, Kind::Area)
    }

    /// Has a slider move in `count` steps.
    pub fn notches(mut self, count: u8) -> Self {
        if let Kind::Slider { notches, .. } = &mut self.kind {
            *notches = count;
        }
        self
    }

    /// Gives it a tooltip, which shows while the focus rests on it or a finger is held on it.
    pub fn tip(mut self, text: &str) -> Self {
        self.tip = text.into();
        self
    }

    /// Sets [`is_enabled`](Self::is_enabled).
    pub fn enabled(mut self, is_enabled: bool) -> Self {
        self.is_enabled = is_enabled;
        self
    }

    /// Turns an area clockwise about its centre.
    pub fn turned(mut self, radians: f32) -> Self {
        self.hitbox.rotation = radians;
        self
    }

    /// Lets the player carry it to a [`target`](Self::target).
    pub fn draggable(mut self) -> Self {
        self.is_draggable = true;
        self
    }

    /// Lets the player drop things on it.
    pub fn target(mut self) -> Self {
        self.is_target = true;
        self
    }

    /// Keeps it in its place while the others [scroll](super::Ui::scroll_within).
    pub fn fixed(mut self) -> Self {
        self.is_fixed = true;
        self
    }

    /// Moves a slider, or turns a toggle on for any level above 0.
    pub fn set_level(&mut self, to: f32) {
        match &mut self.kind {
            Kind::Slider { level, .. } => *level = if to > 0.0 { to.min(1.0) } else { 0.0 },
            Kind::Toggle(is_on) => *is_on = to > 0.0,
            Kind::Area | Kind::Button => {}
        }
    }

    /// A slider's bar, at the right end of the widget's `contents`.
    pub(super) fn bar(&self, skin: &Skin, contents: Rect) -> Rect {
        if self.label.is_empty() {
            return contents;
        }
        let width = skin.slider_in(contents.h).min((contents.w * 0.8).floor());
        Rect::new(contents.right() - width, contents.y, width, contents.h)
    }

    pub(super) fn takes_drops(&self) -> bool {
        self.is_target && self.is_enabled
    }
}
