//! Doors, the date and the clipboard, as `update` sees them.

use tickquad::{Action, Assets, Config, Date, Frame, Game, Harness, Result, Tick};

#[derive(Clone, Default, serde::Serialize)]
struct Diary(Vec<String>);

impl Game for Diary {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), tick: &mut Tick) -> Self {
        tick.send("server", "hello");
        Self::default()
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        for door in ["server", "midi"] {
            let messages = tick.received(door).into_iter();
            self.0
                .extend(messages.map(|bytes| format!("{door} {bytes:?}")));
        }
        self.0.extend(tick.pasted());
        if tick.input.pressed(Action::CONFIRM) {
            tick.send("server", [7]);
            tick.copy(&tick.today().to_string());
        }
        if tick.input.pressed(Action::CANCEL) {
            tick.paste();
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}

    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

#[test]
fn messages_go_out_once_and_come_in_for_one_tick() {
    let mut play = Harness::<Diary>::new(Config::new("diary"));
    play.press(Action::CONFIRM).wait(3);
    assert_eq!(play.take_sent("server"), [&b"hello"[..], &[7]]);
    assert!(play.take_sent("server").is_empty());

    play.deliver("midi", [1]).deliver("server", []);
    play.deliver("midi", [2, 255]).wait(100);
    assert_eq!(play.game().0, ["server []", "midi [1]", "midi [2, 255]"]);
    play.check();
}

#[test]
fn the_date_lasts_and_the_clipboard_gives_back_what_was_copied() {
    let mut play = Harness::<Diary>::new(Config::new("diary"));
    assert_eq!(play.press(Action::CONFIRM).clipboard(), "2000-01-01");
    play.set_today(Date::new(2031, 2, 3)).wait(5);
    play.press(Action::CONFIRM).press(Action::CANCEL).wait(1);
    assert_eq!(play.paste("é").game().0, ["2031-02-03", "é"]);
    assert_eq!(play.tick().today().seed(), 20310203);
}
