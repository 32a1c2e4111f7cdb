//! Keeps a text field and the page's box for a phone's keyboard in step.
//!
//! Such a keyboard rewrites whole words and names no keys, so the box gives its whole text.

use tickquad_base::platform;
use tickquad_record::input::{Edit, Event, Latch};

#[derive(Default)]
pub(super) struct PhoneKeys {
    /// The field's text and its most letters, as of the last tick.
    field: Option<(String, usize)>,
    /// What is in the box. The field lags behind it until a tick has run.
    typed: String,
}

impl PhoneKeys {
    pub fn follow(&mut self, field: &Option<(String, usize)>) {
        if self.field == *field {
            return;
        }
        self.field.clone_from(field);
        match field {
            Some((text, most)) => {
                platform::show_text_box(text, *most);
                self.typed.clone_from(text);
            }
            None => platform::hide_text_box(),
        }
    }

    pub fn poll(&mut self, latch: &mut Latch) {
        let Some((field, _)) = &self.field else {
            return;
        };
        let Some(text) = platform::text_box() else {
            return;
        };
        // The field holds one of these two, or is about to. What all three begin with can stay.
        let letters = field.chars().zip(self.typed.chars()).zip(text.chars());
        let kept = letters.take_while(|((a, b), c)| a == b && b == c).count();
        let longest = field.chars().count().max(self.typed.chars().count());
        latch.push(Event::Edit(Edit::Home));
        for edit in [(Edit::Right, kept), (Edit::Delete, longest - kept)] {
            (0..edit.1).for_each(|_| latch.push(Event::Edit(edit.0)));
        }
        for letter in text.chars().skip(kept) {
            latch.push(match letter {
                '\n' => Event::Edit(Edit::Enter),
                _ => Event::Char(letter),
            });
        }
        self.typed = text;
    }
}
