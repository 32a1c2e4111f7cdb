//! A conversation over the field, and the scene that follows it. Its rules are in `rules::story`.

use super::{FADE, Scene, battle::Battle, ending::Ending, menus, save::Save, text_box::TextBox};
use crate::data::Data;
use crate::data::tables::{Answer, Talk};
use crate::rules::{party::Party, story};
use macroquad::math::Rect;
use serde::Serialize;
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Go, Tick};

#[derive(Clone, Serialize)]
pub struct Dialogue {
    /// The entry in dialogue.toml; empty for a plain message.
    pub id: String,
    /// Who was spoken to.
    villager: String,
    pub text: TextBox,
    /// Whether the text has been read, and the entry has done what it does to the party.
    is_read: bool,
    pub choices: Option<Menu>,
}

impl Dialogue {
    /// The dialogue `id`, or what the story puts in its place.
    pub fn open(
        id: &str,
        villager: &str,
        party: &Party,
        data: &Data,
        tick: &Tick,
    ) -> Option<Scene> {
        let id = story::resolve(id, party, data)?;
        let talk = &data.dialogue[id];
        if let Some(item) = story::lacking(&talk.take, party) {
            let text = format!("Still needed: {}.", data.items[item].name);
            return Some(Self::message(&text, tick));
        }
        let speaker = talk.speaker.as_deref().unwrap_or(villager);
        let text = TextBox::new(speaker, &story::texts(talk, data), tick);
        Some(Self::showing(id, villager, text))
    }

    pub fn message(text: &str, tick: &Tick) -> Scene {
        Self::showing("", "", TextBox::new("", &[text], tick))
    }

    fn showing(id: &str, villager: &str, text: TextBox) -> Scene {
        Scene::Dialogue(Self {
            id: id.into(),
            villager: villager.into(),
            text,
            is_read: false,
            choices: None,
        })
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        let is_dismissed = self.text.update(data, tick);
        let Some(talk) = data.dialogue.get(&self.id) else {
            return if is_dismissed { Go::pop() } else { Go::stay() };
        };
        let is_question = !talk.choices.is_empty();
        if !self.is_read && (is_dismissed || is_question && self.text.is_finished()) {
            self.is_read = true;
            story::apply(talk, party, data);
            if talk.rest {
                tick.audio.play(&data.sounds.heal);
                return Go::overlay(Save::open(tick));
            }
        }
        if !self.is_read {
            Go::stay()
        } else if is_question {
            self.ask(&talk.choices, party, data, tick)
        } else {
            self.finish(talk, party, data, tick)
        }
    }

    fn ask(
        &mut self,
        answers: &[Answer],
        party: &mut Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Go<Scene> {
        let Some(menu) = &mut self.choices else {
            let mut menu = Menu::new(Rect::default(), answers.len());
            // Whoever is skipping the text may press once too often.
            let free = answers.iter().position(|it| story::is_free(it, data));
            menu.set_cursor(free.unwrap_or(0));
            place(&mut menu, answers, tick);
            self.choices = Some(menu);
            return Go::stay();
        };
        let choice = menus::update_carefully(menu, tick);
        place(menu, answers, tick);
        match choice {
            Some(Choice::Picked(index)) => {
                let next = answers.get(index).and_then(|it| story::choose(it, party));
                self.go_to(next, party, data, tick)
            }
            Some(Choice::Cancelled) => Go::pop(),
            _ => Go::stay(),
        }
    }

    fn finish(&self, talk: &Talk, party: &Party, data: &Data, tick: &mut Tick) -> Go<Scene> {
        let next = talk.next.as_ref().map(|id| id.as_ref().as_str());
        let enemies: Vec<&str> = talk.fight.names().iter().map(String::as_str).collect();
        if talk.ending {
            Go::reset(Scene::Ending(Ending::new(true))).fade(3 * FADE)
        } else if enemies.is_empty() {
            self.go_to(next, party, data, tick)
        } else {
            let after = next.map(|id| (id.into(), self.villager.clone()));
            Go::replace(Battle::open(&enemies, after, party, data, tick)).fade(FADE)
        }
    }

    fn go_to(&self, id: Option<&str>, party: &Party, data: &Data, tick: &Tick) -> Go<Scene> {
        let next = id.and_then(|id| Self::open(id, &self.villager, party, data, tick));
        next.map_or(Go::pop(), Go::replace)
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        self.text.draw(frame);
        let (Some(menu), Some(talk)) = (&self.choices, data.dialogue.get(&self.id)) else {
            return self.text.draw_arrow(frame);
        };
        menu.draw(frame, talk.choices.iter().map(|answer| &answer.say));
        for (index, answer) in talk.choices.iter().enumerate() {
            if answer.cost > 0 {
                menu.draw_value(frame, index, format_args!("{} g", answer.cost));
            }
        }
        if talk.choices.iter().any(|answer| answer.cost > 0) {
            let (purse, x) = (format!("{} gold", party.gold), menu.area().x - 70.0);
            TextBox::draw_tab(frame, &purse, x, frame.style.text);
        }
    }
}

fn place(menu: &mut Menu, answers: &[Answer], tick: &Tick) {
    let mut width = 0.0_f32;
    for answer in answers {
        let price = if answer.cost > 0 { 30.0 } else { 0.0 };
        width = width.max(tick.font().width(&answer.say) + price);
    }
    // The last part leaves room for the buttons that scroll a finger's rows.
    width += 10.0 + Menu::row_height(tick) * 1.5;
    let room = menus::room_above(TextBox::area(tick.size(), tick.font()), width);
    menus::place(menu, answers.len(), room, tick);
}
