//! A conversation over the field, and the scene that follows it. Its rules are in `rules::story`.

use super::{menus, next::Next, text_box::TextBox};
use crate::data::Data;
use crate::data::tables::{Answer, Talk};
use crate::rules::{party::Party, story};
use serde::{Deserialize, Serialize};
use tickquad::ui::{Choice, Menu};
use tickquad::{Frame, Tick};

#[derive(Clone, Serialize, Deserialize)]
pub struct Dialogue {
    /// The entry in dialogue.toml.
    pub id: String,
    /// Who was spoken to.
    villager: String,
    pub text: TextBox,
    /// Whether the text has been read, and the entry has done what it does to the party.
    is_read: bool,
    pub choices: Option<Menu>,
}

impl Dialogue {
    pub fn new(id: &str, villager: &str, data: &Data, tick: &Tick) -> Self {
        let talk = &data.dialogue[id];
        let speaker = talk.speaker.as_deref().unwrap_or(villager);
        Self {
            id: id.into(),
            villager: villager.into(),
            text: TextBox::new(speaker, &story::texts(talk, data), tick),
            is_read: false,
            choices: None,
        }
    }

    pub fn update(&mut self, party: &mut Party, data: &Data, tick: &mut Tick) -> Option<Next> {
        let is_dismissed = self.text.update(data, tick);
        let Some(talk) = data.dialogue.get(&self.id) else {
            return Some(Next::Close); // it was deleted from the file just now
        };
        let is_shop = !talk.sell.names().is_empty();
        let is_question = is_shop || !talk.choices.is_empty();
        if !self.is_read && (is_dismissed || is_question && self.text.is_finished()) {
            self.is_read = true;
            story::apply(talk, party, data);
            if talk.rest {
                tick.audio.play(&data.sounds.heal);
                return Some(Next::Save);
            }
        }
        if !self.is_read {
            None
        } else if is_shop {
            let (id, greeting) = (self.id.clone(), self.text.clone());
            Some(Next::Shop { id, greeting })
        } else if is_question {
            self.ask(&talk.choices, party, data, tick)
        } else {
            Some(self.finish(talk))
        }
    }

    fn ask(
        &mut self,
        answers: &[Answer],
        party: &mut Party,
        data: &Data,
        tick: &mut Tick,
    ) -> Option<Next> {
        let Some(menu) = &mut self.choices else {
            self.choices = Some(menu_of(answers, data, tick));
            return None;
        };
        let choice = menus::update_carefully(menu, tick);
        menus::place_answers(menu, answers.len(), tick);
        match choice {
            Some(Choice::Picked(index)) => {
                let id = answers
                    .get(index)
                    .and_then(|it| story::choose(it, party, data));
                Some(self.go_to(id))
            }
            Some(Choice::Cancelled) => Some(Next::Close),
            _ => None,
        }
    }

    fn finish(&self, talk: &Talk) -> Next {
        let next = self.go_to(talk.next.as_ref().map(|id| id.as_ref().as_str()));
        if talk.ending {
            Next::Ending { won: true }
        } else if talk.fight.names().is_empty() {
            next
        } else {
            Next::Battle {
                enemies: talk.fight.names().to_vec(),
                after_victory: Box::new(next),
            }
        }
    }

    fn go_to(&self, id: Option<&str>) -> Next {
        id.map_or(Next::Close, |id| Next::talk(id, &self.villager))
    }

    pub fn draw(&self, party: &Party, data: &Data, frame: &Frame) {
        self.text.draw(frame);
        let (Some(menu), Some(talk)) = (&self.choices, data.dialogue.get(&self.id)) else {
            return self.text.draw_arrow(frame);
        };
        menu.draw(frame, talk.choices.iter().map(|answer| &answer.say));
        for (index, answer) in talk.choices.iter().enumerate() {
            match story::price(answer, party, data) {
                _ if answer.cost == 0 => {}
                0 => menu.draw_value(frame, index, "free"),
                price => menu.draw_value(frame, index, format_args!("{price} g")),
            }
        }
        if talk.choices.iter().any(|answer| answer.cost > 0) {
            menus::draw_purse(frame, party.gold);
        }
    }
}

fn menu_of(answers: &[Answer], data: &Data, tick: &Tick) -> Menu {
    let mut width = 0.0_f32;
    for answer in answers {
        let price = if answer.cost > 0 { 30.0 } else { 0.0 };
        width = width.max(tick.font().width(&answer.say) + price);
    }
    let harmless = answers.iter().position(|it| story::is_harmless(it, data));
    menus::answers(answers.len(), harmless.unwrap_or(0), width, tick)
}
