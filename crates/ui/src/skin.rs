use macroquad::prelude::{BLACK, Color, Rect, Vec2};
use tickquad_graphics::{Font, NineSlice};

/// The pictures and sizes of panels and widgets: the `skin` of a [`Style`](super::Style).
///
/// Whatever has no picture is drawn in the style's colours. Sizes are in canvas pixels, and start
/// at values that suit the canvas. Those given here are for 320×180, and 1280×720 triples them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skin {
    /// Behind menus, text fields and tooltips.
    pub panel: Option<NineSlice>,
    /// Behind a button, toggle or slider that is not in a list.
    pub button: Option<NineSlice>,
    /// In place of `button` while it has the focus.
    pub button_focused: Option<NineSlice>,
    /// In place of `button` while it is held down.
    pub button_pressed: Option<NineSlice>,
    /// Behind each row of a list or a menu.
    pub row: Option<NineSlice>,
    /// In place of `row` under the cursor.
    pub row_focused: Option<NineSlice>,
    /// Behind the heading above a screen, and the note below it.
    pub banner: Option<NineSlice>,
    /// The whole bar of a slider, and the switch of a toggle.
    pub track: Option<NineSlice>,
    /// The full part of a slider, and the knob of a toggle.
    pub fill: Option<NineSlice>,
    /// For widgets and the screens, in place of the default font.
    pub font: Option<Font>,
    /// What the screens dim the game with.
    pub shade: Color,
    /// From the edge of a panel or a button to its contents: 6.
    pub padding: f32,
    /// Between a panel and its heading, or a widget and its tooltip: 4.
    pub gap: f32,
    /// The least height of a row. It is never less than a line of text.
    pub row_height: f32,
    /// The least height of a row for a finger: 24, and 96 at 1280×720.
    pub finger: f32,
    /// The length of a list's cursor and of the arrows that scroll: 4.
    pub cursor: f32,
    /// The width of a slider's bar: 60.
    pub slider: f32,
    /// The thickness of a panel's border: 1.
    pub line: f32,
    /// The radius of a panel's corners. Pixel art starts with 0, which cuts off one pixel.
    pub corner: f32,
    /// How many times as large as at 320×180 the sizes started.
    pub(super) zoom: f32,
}

impl Skin {
    pub(crate) fn for_canvas(size: Vec2, is_pixel_art: bool) -> Self {
        // Whole, to keep the built-in font even. A larger canvas wants finer widgets.
        let zoom = (size.min_element() / 240.0).round().max(1.0);
        Self {
            panel: None,
            button: None,
            button_focused: None,
            button_pressed: None,
            row: None,
            row_focused: None,
            banner: None,
            track: None,
            fill: None,
            font: None,
            shade: BLACK.with_alpha(0.55),
            padding: 6.0 * zoom,
            gap: 4.0 * zoom,
            row_height: if zoom > 1.0 { 14.0 * zoom } else { 0.0 },
            finger: (size.max_element() * 0.075).round(),
            cursor: 4.0 * zoom,
            slider: 60.0 * zoom,
            line: zoom.min(2.0),
            corner: if is_pixel_art { 0.0 } else { 4.0 * zoom },
            zoom,
        }
    }

    /// The width of a slider's bar in a row of this `height`. It is wider for a finger.
    pub fn slider_in(&self, height: f32) -> f32 {
        let least = if height >= self.finger {
            self.finger
        } else {
            0.0
        };
        self.slider.max((least * 0.4).round() * 10.0)
    }

    /// What a list's row keeps free at each end: a [`gap`](Self::gap), if rows have a backing.
    pub fn row_margin(&self) -> f32 {
        let has_backing = self.corner > 0.0 || self.row.is_some() || self.row_focused.is_some();
        if has_backing { self.gap } else { 0.0 }
    }

    /// The part of a panel at `area` that is within the [`padding`](Self::padding).
    pub fn inside(&self, area: Rect) -> Rect {
        let (corner, size) = (
            area.point() + self.padding,
            area.size() - 2.0 * self.padding,
        );
        Rect::new(corner.x, corner.y, size.x, size.y)
    }
}
