use super::layout::Layout;
use super::widget::{Kind, THROW, WAYS, Widget};
use macroquad::prelude::*;
use tickquad_graphics::{Canvas, Font};
use tickquad_record::input::Pad;

// Light on dark, to show against whatever colour the game clears the window to.
const FILL: Color = Color::new(0.12, 0.12, 0.16, 0.8);
const IDLE: Color = Color::new(1.0, 1.0, 1.0, 0.55);

pub(super) fn draw(layout: &Layout, pad: Pad) {
    Canvas::fit(layout.window, layout.window).reset();
    let light = |is_down: bool| if is_down { WHITE } else { IDLE };
    for &Widget {
        kind,
        centre,
        radius,
    } in &layout.widgets
    {
        match kind {
            Kind::Button(button) => {
                let (label, color) = (button.touch_label(), light(pad.is_down(button)));
                disc(centre, radius, color);
                let font = Font::default();
                let room = vec2(1.5, 1.2) * radius / vec2(font.width(label), font.line_height());
                let font = font.with_size(font.size() * room.min_element().floor().max(1.0));
                font.draw_centered(label, centre - vec2(0.0, font.line_height() / 2.0), color);
            }
            Kind::Cross(arrows) => {
                disc(centre, radius, IDLE);
                for (button, way) in arrows.into_iter().zip(WAYS) {
                    let (base, side) = (centre + way * radius * 0.48, way.perp() * radius * 0.24);
                    let tip = centre + way * radius * 0.8;
                    draw_triangle(tip, base + side, base - side, light(pad.is_down(button)));
                }
            }
            Kind::Stick(side, _) => {
                let push = pad.analog.stick(side);
                disc(centre, radius, IDLE);
                let knob = centre + push * radius * THROW;
                disc(knob, radius * (1.0 - THROW), light(push != Vec2::ZERO));
            }
        }
    }
}

fn disc(centre: Vec2, radius: f32, rim: Color) {
    let (Vec2 { x, y }, thickness) = (centre, radius.sqrt() / 2.0);
    draw_poly(x, y, 48, radius, 0.0, FILL);
    draw_poly_lines(x, y, 48, radius - thickness, 0.0, thickness, rim);
}
