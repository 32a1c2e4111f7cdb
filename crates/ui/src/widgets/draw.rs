//! Widgets in the game's skin.

use super::Ui;
use super::widget::{Kind, Widget};
use crate::host::UiFrame;
use crate::{layout::inset, paint, tooltip::tooltip};
use macroquad::prelude::{Color, Rect, vec2};
use tickquad_graphics::{Font, NineSlice};
use tickquad_record::aim::Aim;

impl<Id: Copy + PartialEq> Ui<Id> {
    /// Draws every widget but the [areas](Widget::area), and then the tooltip. Their words are
    /// translated.
    pub fn draw(&self, frame: &dyn UiFrame) {
        let font = frame.style().widget_font();
        for widget in self.widgets.iter().filter(|it| it.kind != Kind::Area) {
            let (aim, draw) = (self.aim(widget), || self.draw_widget(frame, &font, widget));
            match aim.window {
                Some(window) => paint::within(frame, window, aim.hitbox.area, draw),
                None => draw(),
            }
        }
        if let Some(scroll) = &self.scroll {
            scroll.draw_arrows(frame);
        }
        let rested_on = self.tip_to_draw(frame).and_then(|id| self.get(id));
        if let Some(widget) = rested_on.filter(|widget| !widget.tip.is_empty()) {
            draw_tip(frame, &font, &widget.tip, self.aim(widget));
        }
    }

    /// After [`draw`](Self::draw), adds `value` at the right end of a widget. Use it for what only
    /// `draw` can know, and [`Widget::value`] for the rest.
    pub fn draw_value(&self, frame: &dyn UiFrame, id: Id, value: &str) {
        if let Some(widget) = self.get(id) {
            let (font, area) = (
                frame.style().widget_font(),
                self.contents(widget, &frame.style().skin),
            );
            let draw = || {
                font.draw_right(
                    value,
                    paint::text_at(&font, area.right(), area),
                    frame.style().dim,
                )
            };
            paint::within(frame, self.aim(widget).window.unwrap_or(area), area, draw);
        }
    }

    fn draw_widget(&self, frame: &dyn UiFrame, font: &Font, widget: &Widget<Id>) {
        let (style, skin) = (frame.style(), &frame.style().skin);
        let (area, contents) = (self.aim(widget).hitbox.area, self.contents(widget, skin));
        let (is_focused, is_held) = (self.focus() == Some(widget.id), self.is_held(widget.id));
        let is_row = self.is_list && !widget.is_fixed;
        if is_row {
            paint::row(frame, area, skin.cursor, is_focused);
        } else {
            draw_button(frame, area, widget.is_enabled, is_focused, is_held);
        }

        let color = match widget.is_enabled {
            true if is_focused || is_held => style.highlight,
            true => style.text,
            false => style.dim,
        };
        let label = frame.translate(&widget.label);
        let at = |x| paint::text_at(font, x, area);
        if !is_row && widget.kind == Kind::Button && widget.value.is_empty() {
            font.draw_centered(label, at(area.center().x), color);
        } else {
            font.draw(label, at(contents.x), color);
        }
        let lit = if widget.is_enabled {
            style.highlight
        } else {
            style.dim
        };
        let thickness = (font.line_height() / 2.0).floor() + 1.0;
        let margin = ((area.h - thickness) / 2.0).ceil();
        let mut end = contents.right();
        match widget.kind {
            Kind::Slider { level, notches } => {
                let bar = widget.bar(skin, contents);
                // Notches for a finger are as much taller as they are wider.
                let margin = if notches > 0 {
                    margin.min((area.h / 4.0).floor())
                } else {
                    margin
                };
                let height = if notches > 0 {
                    area.h - 2.0 * margin + 1.0
                } else {
                    thickness
                };
                draw_bar(
                    frame,
                    Rect::new(bar.x, bar.y + margin, bar.w, height),
                    level,
                    notches,
                    lit,
                );
                end = bar.x - skin.gap;
            }
            Kind::Toggle(is_on) => {
                let track = Rect::new(
                    end - 2.4 * thickness,
                    area.y + margin,
                    2.4 * thickness,
                    thickness,
                );
                draw_switch(frame, track, is_on, lit);
                end = track.x - skin.gap;
            }
            Kind::Area | Kind::Button => {}
        }
        font.draw_right(frame.translate(&widget.value), at(end), style.dim);
    }
}

fn draw_button(frame: &dyn UiFrame, area: Rect, is_enabled: bool, is_focused: bool, is_held: bool) {
    let (style, skin) = (frame.style(), &frame.style().skin);
    let is_held = is_held && is_enabled;
    let pressed = skin.button_pressed.as_ref().filter(|_| is_held);
    let focused = skin.button_focused.as_ref().filter(|_| is_focused);
    if let Some(picture) = pressed.or(focused).or(skin.button.as_ref()) {
        let light = if is_enabled { 1.0 } else { 0.6 };
        return picture.draw_tinted(area, Color::new(light, light, light, 1.0));
    }
    let glow = if is_held { 0.25 } else { 0.0 };
    let fill = Color::from_vec(style.panel.to_vec().lerp(style.highlight.to_vec(), glow));
    let border = match (is_focused, is_enabled) {
        (true, true) => style.highlight,
        (false, false) => style.dim.with_alpha(0.4),
        _ => style.dim,
    };
    paint::framed(frame, area, fill, border);
}

/// Draws a part of a slider or a toggle.
fn draw_part(frame: &dyn UiFrame, picture: &Option<NineSlice>, area: Rect, color: Color) {
    match picture {
        Some(picture) => picture.draw(area),
        None => paint::rounded(area, frame.style().skin.corner, color),
    }
}

fn draw_bar(frame: &dyn UiFrame, bar: Rect, level: f32, notches: u8, lit: Color) {
    let (skin, unlit) = (&frame.style().skin, frame.style().dim.with_alpha(0.4));
    if notches == 0 || skin.track.is_some() || skin.fill.is_some() {
        draw_part(frame, &skin.track, bar, unlit);
        let w = (bar.w * level).round();
        if w > 0.0 {
            draw_part(frame, &skin.fill, Rect { w, ..bar }, lit);
        }
        return;
    }
    let (step, full) = (bar.w / f32::from(notches), level * f32::from(notches));
    for notch in (0..notches).map(f32::from) {
        let area = Rect::new(bar.x + notch * step, bar.y, step - skin.gap / 4.0, bar.h);
        let color = if notch < full.round() { lit } else { unlit };
        paint::rounded(area, skin.corner / 4.0, color);
    }
}

fn draw_switch(frame: &dyn UiFrame, track: Rect, is_on: bool, lit: Color) {
    let (skin, side) = (&frame.style().skin, track.h);
    let color = if is_on { lit } else { frame.style().dim };
    draw_part(frame, &skin.track, track, color.with_alpha(0.4));
    let x = if is_on { track.right() - side } else { track.x };
    let knob = inset(
        Rect {
            x,
            w: side,
            ..track
        },
        -skin.line,
        -skin.line,
    );
    draw_part(frame, &skin.fill, knob, color);
}

fn draw_tip(frame: &dyn UiFrame, font: &Font, text: &str, aim: Aim) {
    let most = frame.canvas().size().x - 2.0 * frame.style().skin.padding;
    let lines = || font.wrap(frame.translate(text), most.min(12.0 * font.line_height()));
    let width = lines().map(|line| font.width(line)).fold(0.0, f32::max);
    let size = vec2(width, lines().count() as f32 * font.line_height());
    let (skin, canvas) = (&frame.style().skin, frame.canvas().size());
    let needed = size.x.ceil() + 2.0 * skin.padding + skin.gap;
    let has_room = |list: &Rect| list.x.max(canvas.x - list.right()) >= needed;
    // With no room above or below, it goes at the side of a list, where it hides no row.
    let top = aim.hitbox.area.center().y - canvas.y;
    let tall = |list: Rect| Rect::new(list.x, top, list.w, 2.0 * canvas.y);
    let beside = aim.window.filter(has_room).map_or(aim.hitbox.area, tall);
    let mut at = tooltip(frame, beside, size.ceil()).point();
    for line in lines() {
        font.draw(line, at, frame.style().text);
        at.y += font.line_height();
    }
}
