use super::{Screen, area, controls, draw_heading};
use macroquad::prelude::{Rect, draw_rectangle};
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Action, Font, Frame, Go, Tick};

const ITEMS: [&str; 5] = ["Music", "Effects", "Fullscreen", "Controls", "Back"];
const MUSIC: usize = 0;
const EFFECTS: usize = 1;
const FULLSCREEN: usize = 2;
const CONTROLS: usize = 3;
/// A volume bar's notches, and the width of one.
const NOTCHES: f32 = 10.0;
const NOTCH: f32 = 6.0;

#[derive(Clone, Debug, Serialize)]
pub struct Settings(Menu);

pub(super) fn open(tick: &Tick) -> Screen {
    Screen::Settings(Settings(Menu::new(
        area(tick, 13.0, ITEMS.len()),
        ITEMS.len(),
    )))
}

impl Settings {
    pub(super) fn update(&mut self, tick: &mut Tick) -> Go<Screen> {
        match self.0.update(tick) {
            Some(Choice::Adjusted(item @ (MUSIC | EFFECTS), step)) => {
                set_notches(tick, item, notches(&tick.settings, item) + step as f32);
                if let Some(sound) = tick.style().move_sound.clone() {
                    tick.audio.play(&sound); // to hear the new volume by
                }
            }
            Some(Choice::Picked(item @ (MUSIC | EFFECTS))) => {
                let level = match self.bar(tick.font(), item) {
                    Some(bar) if tick.input.pressed(Action::CLICK) => {
                        ((tick.input.pointer().x - bar.x) / NOTCH).ceil()
                    }
                    _ => (notches(&tick.settings, item) + 1.0) % (NOTCHES + 1.0),
                };
                set_notches(tick, item, level);
            }
            Some(Choice::Picked(FULLSCREEN)) => tick.toggle_fullscreen(),
            Some(Choice::Picked(CONTROLS)) => return Go::push(controls::open(tick)),
            Some(Choice::Picked(_) | Choice::Cancelled) => return Go::pop(),
            _ => {}
        }
        Go::stay()
    }

    fn bar(&self, font: &Font, item: usize) -> Option<Rect> {
        let (row, width) = (self.0.row(font, item)?, NOTCHES * NOTCH);
        Some(Rect::new(
            row.right() - width,
            row.y + 3.0,
            width,
            row.h - 5.0,
        ))
    }

    pub fn draw(&self, frame: &Frame) {
        draw_heading(frame, "Settings", self.0.area());
        self.0.draw(frame, ITEMS);
        (self.0).draw_value(
            frame,
            FULLSCREEN,
            if frame.fullscreen { "On" } else { "Off" },
        );
        for item in [MUSIC, EFFECTS] {
            let Some(bar) = self.bar(frame.font, item) else {
                continue;
            };
            for notch in (0..NOTCHES as u8).map(f32::from) {
                let color = match notch < notches(frame.settings, item) {
                    true => frame.style.highlight,
                    false => frame.style.dim.with_alpha(0.4),
                };
                draw_rectangle(bar.x + notch * NOTCH, bar.y, NOTCH - 1.0, bar.h, color);
            }
        }
    }
}

fn notches(settings: &tickquad::Settings, item: usize) -> f32 {
    let volume = if item == MUSIC {
        settings.music_volume()
    } else {
        settings.effects_volume()
    };
    (volume * NOTCHES).round()
}

fn set_notches(tick: &mut Tick, item: usize, notches: f32) {
    match item {
        MUSIC => tick.settings.set_music_volume(notches / NOTCHES),
        _ => tick.settings.set_effects_volume(notches / NOTCHES),
    }
}
