//! The frame loop.

use super::dev;
use super::host::{Ending, Host};
use super::messages::Notices;
use super::play::{Asked, Play};
use macroquad::input::is_quit_requested;
use tickquad_base::error::Result;
use tickquad_base::platform;
use tickquad_graphics::Canvas;

impl Host {
    pub(super) async fn play(&mut self, mut play: Play) -> Result<Ending> {
        let mut notices = Notices::default();
        loop {
            let canvas = self.canvas(&play);
            self.take_input(&mut play, canvas);

            let raw = platform::frame_time();
            let due = play.due(raw, |paced| self.bench.warp_time(raw, paced));
            let Some(due) = dev::steer(&mut self.bench, due, &mut play.session, &mut self.speaker)
            else {
                self.next_frame().await;
                return Ok(Ending::Restart);
            };
            let asked = play.update(due, &self.flags, |now| {
                self.bench.after_tick(now);
                self.speaker.hear(&now.tick.audio);
            })?;
            notices.extend(self.fullscreen.update(asked.toggle_fullscreen));
            notices.tell(play.session.problems.drain(..));
            self.give_output(&play, &asked, &mut notices);

            let claims = &self.devices.claims;
            let frame = dev::adjust(&mut self.bench, play.frame(canvas, claims));
            play.session.simulation.draw(&frame);
            if asked.quit || is_quit_requested() || play.session.is_over() {
                self.screenshot()?;
                play.session.finish(&self.flags)?;
                return Ok(Ending::Quit);
            }
            self.devices.draw_touch_pad();
            let (simulation, clear) = (&play.session.simulation, self.devices.clear_area());
            notices.draw(&simulation.tick, clear);
            let of_tools = self
                .bench
                .draw(simulation, canvas, clear, play.clock.alpha());
            claims.update(|of_game| of_game.and(of_tools));
            self.next_frame().await;
        }
    }

    fn canvas(&mut self, play: &Play) -> Canvas {
        let tick = &play.session.simulation.tick;
        let bindings = tick.settings.bindings();
        let canvas = self.devices.canvas(&self.config, bindings, &tick.input);
        self.bench.place(canvas, &self.config)
    }

    fn take_input(&mut self, play: &mut Play, canvas: Canvas) {
        let session = &mut play.session;
        session.latch.hides_focus_loss = self.fullscreen.is_changing();
        let bindings = session.simulation.tick.settings.bindings();
        let focus_changed = self.devices.poll(&mut session.latch, bindings, canvas);
        session.drop_unheard_input();
        if let Some(outside) = &mut session.outside {
            outside.watch_clipboard(&session.simulation);
        }
        if focus_changed {
            play.skip_lost_time();
        }
    }

    fn give_output(&mut self, play: &Play, asked: &Asked, notices: &mut Notices) {
        let tick = &play.session.simulation.tick;
        let bindings = tick.settings.bindings();
        self.devices.answer(&tick.input, &asked.rumbles, bindings);
        self.speaker.play(&tick.audio, tick.volumes());
        notices.extend(self.speaker.poll());
    }
}
