//! A box of typewriter text over the field, and what follows from it.

use super::{FADE, Scene, battle::Battle, ending::Ending};
use crate::data::Data;
use crate::data::tables::{Answer, Id, Talk};
use crate::rules::party::{Party, SAVE};
use crate::rules::story;
use macroquad::prelude::*;
use serde::Serialize;
use tickquad::ui::{self, Choice, Menu};
use tickquad::{Action, Font, Frame, Go, Tick};

/// The lines on a page.
const LINES: usize = 2;

#[derive(Clone, Serialize)]
pub struct Dialogue {
    /// The entry in dialogue.toml; empty for a plain message.
    pub id: String,
    /// Who was spoken to.
    villager: String,
    /// The pages still to read, already wrapped so that words do not jump while being typed.
    pub pages: Vec<String>,
    /// How many letters of the first page show.
    pub typed: usize,
    pub choices: Option<Menu>,
}

impl Dialogue {
    /// The dialogue `id`, or what the story's flags put in its place.
    pub fn open(
        id: &str,
        villager: &str,
        party: &Party,
        data: &Data,
        tick: &Tick,
    ) -> Option<Scene> {
        let id = story::resolve(id, party, data)?;
        let texts = story::texts(&data.dialogue[id], data);
        Some(Self::showing(id, villager, texts, tick))
    }

    pub fn found(item: &str, count: u16, data: &Data, tick: &mut Tick) -> Scene {
        tick.audio.play(&data.sounds.chest);
        Self::showing(
            "",
            "",
            [format!("Found: {} ×{count}.", data.items[item].name)],
            tick,
        )
    }

    fn showing(
        id: &str,
        villager: &str,
        texts: impl IntoIterator<Item = String>,
        tick: &Tick,
    ) -> Scene {
        let width = ui::inside(area(tick.size(), tick.font())).w - 8.0;
        let mut pages = Vec::new();
        for text in texts {
            let lines: Vec<&str> = tick.font().wrap(&text, width).collect();
            pages.extend(lines.chunks(LINES).map(|page| page.join("\n")));
        }
        Scene::Dialogue(Self {
            id: id.into(),
            villager: villager.into(),
            pages,
            typed: 0,
            choices: None,
        })
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        let talk = data.dialogue.get(&self.id);
        let answers = talk.map_or(&[][..], |talk| &talk.choices);
        if let Some(menu) = &mut self.choices {
            return match menu.update(tick) {
                Some(Choice::Picked(index)) => self.answer(answers.get(index), party, data, tick),
                Some(Choice::Cancelled) => Go::pop(),
                _ => Go::stay(),
            };
        }
        let pressed = [Action::CONFIRM, Action::CANCEL, Action::CLICK]
            .iter()
            .any(|&a| tick.input.pressed(a));
        let length = self.pages[0].chars().count();
        if self.typed < length {
            if self.typed.is_multiple_of(5) {
                tick.audio.play(&data.sounds.text);
            }
            self.typed = if pressed { length } else { self.typed + 1 };
        } else if self.pages.len() > 1 {
            if pressed {
                self.pages.remove(0);
                self.typed = 0;
            }
        } else if let Some(talk) = talk.filter(|_| !answers.is_empty()) {
            apply(talk, party, data, tick);
            self.choices = Some(menu(answers, tick));
        } else if pressed {
            return talk.map_or(Go::pop(), |talk| self.finish(talk, party, data, tick));
        }
        Go::stay()
    }

    fn answer(
        &self,
        answer: Option<&Answer>,
        party: &mut Party,
        data: &Data,
        tick: &Tick,
    ) -> Go<Scene> {
        let Some(answer) = answer else {
            return Go::pop(); // it was just deleted from the file
        };
        let next = story::choose(answer, party);
        self.go_to(next, party, data, tick)
    }

    fn finish(&self, talk: &Talk, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        apply(talk, party, data, tick);
        if talk.ending {
            return Go::reset(Scene::Ending(Ending::new(true))).fade(3 * FADE);
        }
        let Some(enemy) = text(&talk.fight) else {
            return self.go_to(text(&talk.next), party, data, tick);
        };
        let after =
            text(&talk.next).and_then(|id| Self::open(id, &self.villager, party, data, tick));
        Go::replace(Battle::open(&[enemy], after, party, data, tick)).fade(FADE)
    }

    fn go_to(&self, id: Option<&str>, party: &Party, data: &Data, tick: &Tick) -> Go<Scene> {
        let next = id.and_then(|id| Self::open(id, &self.villager, party, data, tick));
        next.map_or(Go::pop(), Go::replace)
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        let (font, style, talk) = (frame.font, frame.style, data.dialogue.get(&self.id));
        let area = area(frame.canvas.size(), font);
        let label = |text: &str, x: f32, color| {
            let height = Menu::height(font, 1) - 2.0;
            let tab = Rect::new(
                x,
                area.y - height,
                font.width(text) + 2.0 * ui::PADDING,
                height,
            );
            font.draw(text, ui::panel(frame, tab).point() - Vec2::Y, color);
        };
        let speaker = talk
            .and_then(|talk| talk.speaker.as_ref())
            .unwrap_or(&self.villager);
        if !speaker.is_empty() {
            label(speaker, area.x, style.highlight);
        }
        let inside = ui::panel(frame, area);
        let shown: String = self.pages[0].chars().take(self.typed).collect();
        font.draw(&shown, inside.point(), style.text);

        if let (Some(menu), Some(talk)) = (&self.choices, talk) {
            menu.draw(frame, talk.choices.iter().map(|answer| &answer.say));
            for (index, answer) in talk
                .choices
                .iter()
                .enumerate()
                .filter(|(_, one)| one.cost > 0)
            {
                menu.draw_value(frame, index, format_args!("{} g", answer.cost));
            }
            if talk.choices.iter().any(|answer| answer.cost > 0) {
                label(
                    &format!("{} gold", party.gold),
                    area.center().x - 20.0,
                    style.text,
                );
            }
        } else if shown == self.pages[0] && frame.ticks % 40 < 28 {
            let tip = vec2(inside.right() - 3.0, inside.bottom());
            draw_triangle(
                tip,
                tip - vec2(4.0, 4.0),
                tip - vec2(-4.0, 4.0),
                style.highlight,
            );
        }
    }
}

/// Does what a dialogue does to the party.
fn apply(talk: &Talk, party: &mut Party, data: &Data, tick: &mut Tick) {
    story::apply(talk, party, data);
    if talk.rest {
        tick.storage.save(SAVE, party);
        tick.audio.play(&data.sounds.heal);
    }
}

fn text(id: &Option<Id>) -> Option<&str> {
    id.as_ref().map(|id| id.as_ref().as_str())
}

fn area(canvas: Vec2, font: &Font) -> Rect {
    let height = Menu::height(font, LINES);
    Rect::new(4.0, canvas.y - height - 4.0, canvas.x - 8.0, height)
}

fn menu(answers: &[Answer], tick: &Tick) -> Menu {
    let (font, below) = (tick.font(), area(tick.size(), tick.font()));
    let width =
        |answer: &Answer| font.width(&answer.say) + if answer.cost > 0 { 52.0 } else { 22.0 };
    let width = answers.iter().map(width).fold(0.0, f32::max).min(below.w);
    let height = Menu::height(font, answers.len().min(6));
    Menu::new(
        Rect::new(below.right() - width, below.y - height, width, height),
        answers.len(),
    )
}
