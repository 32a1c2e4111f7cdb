//! Online play. The library runs the match and the room's screens, and this ties them to the rest.

use crate::data::Data;
use crate::night::Night;
use crate::scores::Scores;
use crate::{DAILY, ONLINE, ROOM, SCORES, State};
use tickquad::online::Status;
use tickquad::{Round, Tick};

impl State {
    pub fn is_online(&self) -> bool {
        self.online.status() != Status::Offline
    }

    /// The match to show.
    pub fn night(&self) -> &Night {
        self.online.round().unwrap_or(self.play.round())
    }

    /// Runs in every tick. Returns whether the room's screens have the players' input.
    pub fn update_online(&mut self, data: &Data, tick: &mut Tick) -> bool {
        let (is_online, was_open) = (self.is_online(), self.room.is_open());
        self.online
            .update(data, tick, was_open || self.screens.is_open());
        if self.online.is_available() {
            self.screens.set_title_rows(&[ONLINE, DAILY, SCORES]);
        }
        self.screens
            .set_pause_rows(if is_online { &[ROOM] } else { &[] });
        self.screens.stop_world_on_pause(!is_online);
        self.screens.pause_on_focus_loss(!is_online);
        if is_online && self.screens.is_on_title() {
            self.screens.close(); // for `--online`
        }

        // The score is that of the confirmed match. It shows once the sun has risen.
        self.finished = self.online.finished().cloned().or(self.finished.take());
        let has_begun_anew = is_online && self.night().outcome().is_none();
        let is_due = has_begun_anew || self.night().afterwards > 3.0;
        if let Some(run) = self.finished.take_if(|_| is_due) {
            self.scores = Some(Scores::new(*run.setup(), Some(&run), tick));
            self.play = run;
            self.screens.close();
        }
        self.scores.take_if(|_| has_begun_anew);

        if self.room.update(&mut self.online, self.play.setup(), tick) {
            self.show_title(data, tick);
        }
        was_open || self.room.is_open()
    }

    /// Works the menus of upgrades. A player's number in the match is not their seat's on this machine.
    pub fn pick_online(&mut self, tick: &mut Tick) {
        for member in Vec::from_iter(self.online.members()) {
            if let (Some(night), Some(seat)) = (self.online.round(), member.local)
                && let Some(offer) = self.picks.update(night, member.player, seat, tick)
            {
                self.online.choose(seat, offer);
            }
        }
    }
}
