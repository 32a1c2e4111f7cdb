//! Players who join with any pad or half a keyboard.

use macroquad::prelude::{KeyCode, MouseButton, Vec2, vec2};
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::Controller::{LeftKeys, Pointer, RightKeys};
use tickquad::*;

const DASH: Action = Action::new("Dash");

/// A lobby, which Confirm ends and Cancel leaves, and then players who walk and dash.
#[derive(Clone, Default, serde::Serialize)]
struct Couch {
    is_playing: bool,
    places: [Vec2; 4],
    dashes: [u32; 4],
    changes: Vec<(u8, SeatChange)>,
}

impl Game for Couch {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self::default()
    }

    fn bindings() -> Bindings {
        let keys = [KeyCode::LeftShift, KeyCode::RightShift].map(Key);
        let others = [Pad(Button::West), Mouse(MouseButton::Middle)];
        Bindings::default()
            .with_seats()
            .bind(DASH, [keys, others].concat())
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        let input = &mut tick.input;
        for player in 1..=4 {
            let slot = usize::from(player - 1);
            self.changes
                .extend(input.seats.change(player).map(|change| (player, change)));
            self.places[slot] += input.movement_of(player);
            self.dashes[slot] += u32::from(input.pressed(DASH.player(player)));
            self.is_playing |= input.pressed(Action::CONFIRM.player(player));
            if !self.is_playing && input.pressed(Action::CANCEL.player(player)) {
                input.seats.leave(player);
            }
        }
        if !self.is_playing {
            input.seats.let_join(4);
        }
        if input.text() == "r" {
            assert!(
                tick.settings
                    .try_rebind_in(Scheme::Pad(2), DASH, Pad(Button::North))
            );
            assert!(
                tick.settings
                    .try_rebind_in(Scheme::LeftKeys, DASH, Key(KeyCode::K))
            );
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}

    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }

    fn snapshot(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn seated(controllers: &[Controller]) -> Harness<Couch> {
    let mut play = Harness::new(Config::new("couch"));
    for &controller in controllers {
        play.join(controller);
    }
    play
}

fn table(play: &Harness<Couch>) -> Vec<(u8, Controller)> {
    let seats = play.tick().input.seats;
    let seat = |player| (player, seats.controller(player).unwrap());
    seats.players().map(seat).collect()
}

#[test]
fn players_take_seats_in_the_order_of_their_presses() {
    let mut play = seated(&[]);
    play.wait(1)
        .tap(Key(KeyCode::Enter))
        .tap(Pad(Button::North))
        .tap(Key(KeyCode::Space));
    play.join(Controller::Pad(3)).join(Controller::Pad(4));
    let pads = [1, 3].map(Controller::Pad);
    assert_eq!(
        table(&play),
        [(1, RightKeys), (2, pads[0]), (3, LeftKeys), (4, pads[1])]
    );
    assert!(
        !play.game().is_playing,
        "the joining press does nothing else"
    );

    play.tap(Key(KeyCode::Left))
        .tap(Pad(Button::Down))
        .tap(Key(KeyCode::W));
    play.wait(1)
        .stick_of(4, Side::Left, vec2(0.25, 0.0))
        .wait(1);
    assert_eq!(
        play.game().places,
        [-Vec2::X, Vec2::Y, -Vec2::Y, Vec2::X / 4.0]
    );
    play.tap(Key(KeyCode::RightShift)).press(DASH.player(4));
    play.tap(Mouse(MouseButton::Middle));
    assert_eq!(
        play.game().dashes,
        [1, 0, 1, 1],
        "the mouse goes with the left keys"
    );
}

#[test]
fn a_seat_that_was_left_is_the_next_to_be_taken() {
    let mut play = seated(&[LeftKeys, RightKeys]);
    play.press(Action::CANCEL);
    play.tap(Key(KeyCode::X))
        .tap(Key(KeyCode::Escape))
        .tap(Key(KeyCode::F5));
    assert_eq!(table(&play), [(2, RightKeys)], "those keys do not join");
    play.tap(Pad(Button::Start));
    assert!(!play.tick().input.pressed(Action::PAUSE.anyone()));
    assert_eq!(table(&play), [(1, Controller::Pad(1)), (2, RightKeys)]);
}

#[test]
fn a_key_that_pauses_does_so_while_players_may_join() {
    let mut play = seated(&[]);
    play.wait(1).tap(Key(KeyCode::P));
    assert!(play.tick().input.pressed(Action::PAUSE));
    assert_eq!(table(&play), []);
}

#[test]
fn a_free_controller_plays_nobody_unless_the_player_is_alone() {
    for (controllers, dashes) in [(&[RightKeys][..], 2), (&[RightKeys, Controller::Pad(2)], 0)] {
        let mut play = seated(controllers);
        play.press(Action::CONFIRM)
            .tap(Key(KeyCode::LeftShift))
            .tap(Pad(Button::West));
        assert!(play.tick().input.pressed(DASH.anyone()));
        assert_eq!(play.game().dashes, [dashes, 0, 0, 0]);
        assert_eq!(table(&play).len(), controllers.len());
    }
}

#[test]
fn a_click_seats_only_a_lone_player() {
    let mut play = seated(&[]);
    play.wait(1);
    play.click(Vec2::ZERO);
    assert_eq!(table(&play), [(1, Pointer)]);
    play.join(Controller::Pad(2))
        .join(RightKeys)
        .click(Vec2::ZERO);
    assert_eq!(table(&play), [(1, Controller::Pad(2)), (2, RightKeys)]);
    let input = &play.tick().input;
    assert!(input.pressed(Action::CLICK) && input.seats.has_pointer(2));
}

#[test]
fn a_seat_waits_for_its_pad_or_for_another_controller() {
    use SeatChange::*;
    let mut play = seated(&[LeftKeys, Controller::Pad(3)]);
    play.press(Action::CONFIRM)
        .down(DASH.player(2))
        .wait(1)
        .unplug(1)
        .unplug(3);
    assert_eq!(play.tick().input.seats.missing(), Some(2));
    assert!(!play.tick().input.held(DASH.player(2)));
    play.plug_in(3)
        .unplug(3)
        .click(Vec2::ZERO)
        .tap(Key(KeyCode::W));
    assert!(play.tick().input.seats.is_missing(2));
    play.tap(Key(KeyCode::Enter)).plug_in(3);
    assert_eq!(table(&play), [(1, LeftKeys), (2, RightKeys)]);
    assert_eq!(
        play.game().changes,
        [
            (1, Joined),
            (2, Joined),
            (2, Lost),
            (2, Back),
            (2, Lost),
            (2, Back)
        ]
    );
}

#[test]
fn each_seat_keeps_its_own_controls_over_a_restart() {
    let mut play = seated(&[]);
    play.type_text("r");
    play.restart();
    play.join(LeftKeys).join(Controller::Pad(1));
    play.tap(Pad(Button::West)).tap(Key(KeyCode::LeftShift));
    assert_eq!(play.game().dashes, [0; 4]);
    play.tap(Pad(Button::North)).tap(Key(KeyCode::K));
    assert_eq!(play.game().dashes, [1, 1, 0, 0]);

    let (bindings, seats) = (play.tick().settings.bindings(), play.tick().input.seats);
    assert_eq!(
        bindings.of(Scheme::Pad(1)).controls(DASH),
        [Pad(Button::West)]
    );
    let prompt = |player| bindings.prompt_among(&seats, DASH.player(player), Device::Touch);
    assert_eq!([1, 2].map(|player| prompt(player).unwrap()), ["K", "Y"]);
}

#[test]
fn the_halves_of_the_keyboard_never_share_a_key() {
    let mut settings = seated(&[]).tick().settings.clone();
    let (left, right, w) = (Scheme::LeftKeys, Scheme::RightKeys, Key(KeyCode::W));
    assert!(!settings.try_rebind_in(right, DASH, w));
    assert!(!settings.try_rebind_in(right, DASH, Pad(Button::North)));
    assert!(!settings.try_rebind_in(Scheme::Pad(1), DASH, Key(KeyCode::I)));
    assert!(settings.try_rebind_in(left, Action::UP, Key(KeyCode::I)));
    assert!(settings.try_rebind_in(right, DASH, w));
    settings.reset_scheme(left);
    assert_eq!(settings.bindings(), &Couch::bindings());
}

#[test]
fn the_monkey_fills_seats_and_loses_pads_and_it_all_replays() {
    let mut changes = Vec::new();
    for seed in 0..8 {
        let mut play = Harness::<Couch>::with_seed(Config::new("couch"), seed);
        play.monkey(4000, |_, _| {});
        for (player, _) in table(&play) {
            assert!(play.game().dashes[usize::from(player - 1)] > 0);
        }
        changes.extend(&play.game().changes);
        if seed == 3 {
            play.check();
        }
    }
    assert!(changes.contains(&(4, SeatChange::Joined)));
    for wanted in [SeatChange::Lost, SeatChange::Back] {
        assert!(changes.iter().any(|&(_, change)| change == wanted));
    }
}
