use super::list::{BACK, List};
use super::settings::{self, SETTINGS};
use super::{Options, Outcome, Row, Screen, page};
use macroquad::prelude::{BLACK, Vec2, vec2};
use serde::Serialize;
use tickquad::ui::Menu;
use tickquad::{Frame, Go, Tick};

const CONTINUE: Row = Row::button("Continue");
const NEW_GAME: Row = Row::button("New game");
const CREDITS: Row = Row::button("Credits");
const QUIT: Row = Row::button("Quit");
/// How far down the canvas the game's name is.
const NAME_AT: f32 = 0.15;

#[derive(Clone, Debug, Serialize)]
pub struct Title {
    list: List,
    items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
    let list = List::new(tick);
    Screen::Title(Title { list, items })
}

impl Title {
    pub(super) fn lay_out(&mut self, tick: &Tick, own: &[Row]) {
        let first = self.items.contains(&Item::Continue).then_some(CONTINUE);
        let last = self.items.contains(&Item::Quit).then_some(QUIT);
        let (first, last) = (first.as_slice(), last.as_slice());
        let rows = [first, &[NEW_GAME], own, &[SETTINGS, CREDITS], last];
        let mut area = self.list.fit(tick, 7.0, &rows);

        let (height, row_height) = (tick.size().y, Menu::row_height(tick));
        let name_ends = height * NAME_AT + 1.7 * tick.font().line_height();
        // A long list scrolls, rather than cover the name.
        while area.h > height - name_ends && area.h > 3.0 * row_height {
            area.h -= row_height;
        }
        area.y = area.y.max(name_ends.ceil()).min(height - area.h);
        area.y = area.y.max((height * 0.92 - area.h).floor());
        self.list.menu.resize(area, row_height);
    }

    pub(super) fn update(
        &mut self,
        tick: &mut Tick,
        credits: &str,
        options: &mut Options,
        outcome: &mut Outcome,
    ) -> Go<Screen> {
        match self.list.update(tick) {
            Some(CONTINUE) => *outcome = Outcome::Continue,
            Some(NEW_GAME) => *outcome = Outcome::NewGame,
            Some(SETTINGS) => return Go::push(settings::open(tick)),
            Some(CREDITS) => return Go::push(page::open(tick, "Credits", credits, 0)),
            Some(QUIT) => tick.quit(),
            Some(BACK) => {}
            own => options.picked = own,
        }
        if *outcome == Outcome::Waiting {
            return Go::stay();
        }
        Go::reset(Screen::Closed)
    }

    pub fn draw(&self, frame: &Frame) {
        let (canvas, name) = (frame.canvas.size(), frame.translate(frame.title));
        let large = frame.font.with_size(frame.font.size() * 2.0);
        let font = if large.width(name) < canvas.x {
            &large
        } else {
            frame.font
        };
        let mut top = vec2(canvas.x / 2.0, canvas.y * NAME_AT).floor();
        for line in font.wrap(name, canvas.x) {
            font.draw_centered(line, top + Vec2::ONE, BLACK);
            font.draw_centered(line, top, frame.style.highlight);
            top.y += font.line_height();
        }
        self.list.draw(frame);
    }
}
