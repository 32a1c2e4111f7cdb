//! The timeline's picture. It reads the keys and the pointer as it draws, and answers in commands.

mod close_up;
mod graphs;
mod inspector;
mod shown;
mod toolbar;
mod tracks;
mod trails;
pub mod ui;

pub use trails::{before_the_game_draws, draw_trails};

use super::command::Command;
use super::deck::Deck;
use super::switches::Switches;
use crate::run::Run;
use inspector::Inspector;
use macroquad::prelude::*;
use shown::Shown;
use tickquad_graphics::Canvas;
use tickquad_record::input::Claims;
use toolbar::Toolbar;
use tracks::Tracks;
use ui::Ui;

const MARGIN: f32 = 4.0;

#[derive(Default)]
pub struct Timeline {
    toolbar: Toolbar,
    tracks: Tracks,
    inspector: Inspector,
    /// What the panels leave of the window, in its own pixels.
    room: Option<Vec2>,
}

impl Timeline {
    /// Notes a state, so that the next can be shown with its changes marked.
    pub fn look_at(&mut self, run: &dyn Run) {
        self.inspector.look_at(run);
    }

    /// Call it while the state is not shown: what was seen may never come again.
    pub fn look_away(&mut self) {
        self.inspector = Inspector::default();
    }

    /// Call it when the state has changed without a tick.
    pub fn look_again(&mut self) {
        self.inspector.look_again();
    }

    /// `canvas`, moved to where no panel covers it.
    pub fn make_room(&self, canvas: Canvas, pixel_art: bool) -> Canvas {
        let Some(room) = self.room else {
            return canvas;
        };
        let mut scale = (room / canvas.size()).min_element();
        // Even pixels, unless they would cost too much of the picture.
        if pixel_art && scale >= 2.0 {
            scale = scale.floor();
        }
        let (size, window) = (canvas.size(), miniquad::window::screen_size().into());
        Canvas::placed(size, window, (room - size * scale) / 2.0, scale)
    }

    pub fn show(
        &mut self,
        deck: &Deck,
        switches: &mut Switches,
        run: &dyn Run,
    ) -> (Vec<Command>, Claims) {
        let (history, now) = (&deck.history, run.count());
        if switches.shows_state && deck.goal().is_none() {
            self.inspector.keep_up_with(run, switches.paused);
        }
        let recording = run.recording().borrow();
        let shown = Shown {
            input: history.tape().map_or(&recording, |tape| tape),
            traces: &deck.traces,
            looped: deck.looped(),
            playhead: deck.playhead(run),
            end: history.end(run),
            rate: run.config().tick_rate,
            progress: deck.goal().map(|goal| now as f32 / goal as f32),
            has_old_files: !run.has_todays_files(),
        };
        let (ui, mut commands) = (Ui::begin(), Vec::new());

        let width = ui.size.x - 2.0 * MARGIN;
        let heights = [Toolbar::height(width), Tracks::height(&ui, &shown)];
        let top = ui.size.y - heights[0] - heights[1] - 2.0 * MARGIN;
        let dock = Rect::new(0.0, top, ui.size.x, ui.size.y - top);
        let mut room = vec2(ui.size.x, top).max(Vec2::ONE);
        if switches.shows_state {
            // Beside the game, or under it in an upright window.
            let panel = if room.x >= room.y {
                room.x -= (room.x * 0.36).min(300.0).floor();
                Rect::new(room.x, 0.0, ui.size.x - room.x, top)
            } else {
                room.y = (room.y / 2.0).ceil();
                Rect::new(0.0, room.y, room.x, top - room.y)
            };
            (self.inspector).show(&ui, panel, shown.playhead, &mut switches.branches);
        }
        self.room = Some(room * ui.scale);

        ui::fill(dock, ui::PANEL);
        ui::fill(Rect { h: 1.0, ..dock }, ui::RAISED);
        let bar = Rect::new(MARGIN, top + MARGIN, width, heights[0]);
        (self.toolbar).show(&ui, bar, &shown, switches, &mut commands);
        let tracks = Rect::new(MARGIN, bar.bottom(), width, heights[1]);
        (self.tracks).show(&ui, tracks, &shown, switches, &mut commands);

        let is_over_game = ui.is_over(Rect::new(0.0, 0.0, room.x, room.y));
        let claims = Claims {
            pointer: Some(switches.replays || !is_over_game),
            keys: switches.replays,
            hides_cursor: false,
        };
        (commands, claims)
    }
}
