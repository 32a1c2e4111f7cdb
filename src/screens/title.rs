use super::{Outcome, Screen, area, page, settings};
use macroquad::prelude::{BLACK, Vec2, vec2};
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Go, Tick};

#[derive(Clone, Debug, Serialize)]
pub struct Title {
    menu: Menu,
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, Serialize)]
enum Item {
    Continue,
    NewGame,
    Settings,
    Credits,
    Quit,
}

pub(super) fn open(tick: &Tick, can_continue: bool) -> Screen {
    let mut items = Vec::from_iter(can_continue.then_some(Item::Continue));
    items.extend([Item::NewGame, Item::Settings, Item::Credits]);
    items.extend(tick.can_quit().then_some(Item::Quit));
    let mut area = area(tick, 7.0, items.len());
    area.y = area.y.max((tick.size().y * 0.92 - area.h).floor());
    let menu = Menu::new(area, items.len());
    Screen::Title(Title { menu, items })
}

impl Title {
    pub(super) fn update(
        &mut self,
        tick: &mut Tick,
        text: &str,
        outcome: &mut Outcome,
    ) -> Go<Screen> {
        let Some(Choice::Picked(index)) = self.menu.update(tick) else {
            return Go::stay();
        };
        match self.items[index] {
            Item::Continue => *outcome = Outcome::Continue,
            Item::NewGame => *outcome = Outcome::NewGame,
            Item::Settings => return Go::push(settings::open(tick)),
            Item::Credits => return Go::push(page::open(tick, "Credits", text, 0)),
            Item::Quit => {
                tick.quit();
                return Go::stay();
            }
        }
        Go::reset(Screen::Closed)
    }

    pub fn draw(&self, frame: &Frame) {
        let canvas = frame.canvas.size();
        let large = frame.font.with_size(frame.font.size() * 2.0);
        let font = if large.width(frame.title) < canvas.x {
            &large
        } else {
            frame.font
        };
        let mut top = vec2(canvas.x / 2.0, canvas.y * 0.15).floor();
        for line in font.wrap(frame.title, canvas.x) {
            font.draw_centered(line, top + Vec2::ONE, BLACK);
            font.draw_centered(line, top, frame.style.highlight);
            top.y += font.line_height();
        }
        let labels = self.items.iter().map(|item| match item {
            Item::Continue => "Continue",
            Item::NewGame => "New game",
            Item::Settings => "Settings",
            Item::Credits => "Credits",
            Item::Quit => "Quit",
        });
        self.menu.draw(frame, labels);
    }
}
