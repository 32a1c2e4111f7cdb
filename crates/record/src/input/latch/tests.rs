use super::*;
use crate::input::{Action, Button, Side};
use crate::storage::{Settings, Storage};
use macroquad::prelude::{MouseButton, vec2};
use tickquad_base::rng::Rng;

struct Rig {
    bindings: Bindings,
    latch: Latch,
    input: Input,
}

impl Rig {
    /// A game that has had its first tick.
    fn new(bindings: Bindings) -> Self {
        let mut input = Input::new(&bindings, 60);
        input.advance(&[]);
        Self {
            input,
            latch: Latch::default(),
            bindings,
        }
    }

    fn set(&mut self, source: Source, control: Control, down: bool) {
        self.latch.set(&self.bindings, source, control, down);
    }

    fn key(&mut self, key: KeyCode, down: bool) {
        self.set(Source::Desk, Control::Key(key), down);
    }

    fn tick(&mut self) -> &Input {
        let mut events = Vec::new();
        self.latch.take(&self.input, &mut events);
        self.input.advance(&events);
        &self.input
    }
}

#[test]
fn each_press_and_release_reaches_exactly_one_tick() {
    let keys = [KeyCode::Up, KeyCode::Left, KeyCode::Enter];
    let actions = [Action::UP, Action::LEFT, Action::CONFIRM];
    for seed in 0..100 {
        let (mut rng, mut rig) = (Rng::new(seed), Rig::new(Bindings::default()));
        let (mut down, mut sent, mut seen) = ([false; 3], [[0; 2]; 3], [[0; 2]; 3]);
        for frame in 0..260 {
            let busy = frame < 200;
            for _ in 0..rng.range(0..6) * i32::from(busy) {
                let (i, now) = (rng.range(0..3) as usize, rng.chance(0.5));
                sent[i][usize::from(now)] += u32::from(down[i] != now);
                down[i] = now;
                rig.key(keys[i], now);
            }
            if busy && rng.chance(0.05) {
                (0..3).for_each(|i| sent[i][0] += u32::from(std::mem::take(&mut down[i])));
                rig.latch.lose_focus();
            }
            for _ in 0..*rng.pick(&[0, 0, 1, 1, 2, 15]).unwrap() {
                let input = rig.tick();
                for (i, action) in actions.into_iter().enumerate() {
                    seen[i][0] += u32::from(input.released(action));
                    seen[i][1] += u32::from(input.pressed(action));
                }
            }
        }
        assert_eq!(seen, sent, "seed {seed}");
        assert_eq!(actions.map(|action| rig.input.held(action)), down);
    }
}

#[test]
fn a_tap_within_one_frame_is_held_for_one_tick() {
    let mut rig = Rig::new(Bindings::default());
    rig.key(KeyCode::D, true);
    rig.key(KeyCode::D, false);
    assert_eq!(rig.tick().direction(), vec2(1.0, 0.0));
    assert_eq!(rig.tick().direction(), Vec2::ZERO);
}

#[test]
fn an_action_stays_held_while_any_of_its_controls_is() {
    let mut rig = Rig::new(Bindings::default());
    rig.key(KeyCode::W, true);
    rig.set(Source::Pad(3), Control::Pad(Button::Up), true);
    rig.tick();
    rig.key(KeyCode::W, false);
    assert!(rig.tick().held(Action::UP));
    rig.latch.lose_focus();
    let input = rig.tick();
    assert!(input.released(Action::UP) && input.focus_lost() && !input.held(Action::UP));
}

#[test]
fn two_players_have_their_own_keys_and_pads() {
    let mut rig = Rig::new(Bindings::two_players());
    rig.key(KeyCode::A, true);
    rig.key(KeyCode::Right, true);
    rig.set(Source::Pad(0), Control::Pad(Button::StickUp), true);
    rig.set(Source::Pad(1), Control::Pad(Button::Down), true);
    let input = rig.tick();
    assert_eq!(input.direction_of(1), vec2(-1.0, -1.0));
    assert_eq!(input.direction_of(2), vec2(1.0, 1.0));
}

#[test]
fn a_click_keeps_its_place_when_the_pointer_moves_on() {
    let mut rig = Rig::new(Bindings::default());
    rig.latch.point_at(vec2(10.9, 20.0));
    rig.set(Source::Desk, Control::Mouse(MouseButton::Left), true);
    rig.latch.point_at(vec2(99.0, -0.5));
    let input = rig.tick();
    assert!(input.pressed(Action::CLICK) && input.pointer() == vec2(10.0, 20.0));
    assert_eq!(rig.tick().pointer(), vec2(99.0, -1.0));
}

#[test]
fn a_held_action_repeats_after_a_delay() {
    let mut rig = Rig::new(Bindings::default());
    rig.key(KeyCode::Down, true);
    let repeats: Vec<_> = (0..32)
        .filter(|_| rig.tick().repeated(Action::DOWN))
        .collect();
    assert_eq!(repeats, [0, 20, 25, 30]);
}

#[test]
fn a_restart_releases_what_only_the_past_held() {
    let mut rig = Rig::new(Bindings::default());
    rig.input.advance(&[Event::Press(0)]);
    rig.key(KeyCode::Left, true);
    rig.latch.restart_from(rig.input.down());
    assert_eq!(rig.tick().direction(), vec2(-1.0, 0.0));
}

#[test]
fn a_new_game_learns_where_the_pointer_rests() {
    let mut rig = Rig::new(Bindings::default());
    rig.latch.point_at(vec2(30.5, 40.5));
    assert!(rig.tick().pointer_moved());
    rig.latch.point_at(vec2(30.5, 40.5));
    assert!(!rig.tick().pointer_moved());
    // As after a rewind to before it moved.
    rig.input = Input::new(&rig.bindings, 60);
    rig.latch.restart_from(Down::default());
    assert_eq!(rig.tick().pointer(), vec2(30.0, 40.0));
}

#[test]
fn no_rebinding_changes_what_a_finger_does() {
    let mut rig = Rig::new(Bindings::default());
    let (south, tap) = (
        Control::Pad(Button::South),
        Control::Mouse(MouseButton::Left),
    );
    let mut settings = Settings::load(&mut Storage::default(), Bindings::default());
    assert!(settings.try_rebind(Action::PAUSE, south));
    rig.bindings = settings.bindings().clone();
    rig.bindings.set(Action::UP, vec![tap]);
    rig.set(Source::Touch, south, true);
    rig.set(Source::Touch, tap, true);
    let input = rig.tick();
    assert!(input.pressed(Action::CONFIRM) && input.pressed(Action::CLICK));
    assert!(!input.pressed(Action::PAUSE) && !input.pressed(Action::UP));
}

#[test]
fn typing_lets_go_of_held_keys_and_ignores_a_repeating_enter() {
    let mut rig = Rig::new(Bindings::default());
    for key in [KeyCode::W, KeyCode::Enter, KeyCode::Backspace] {
        rig.key(key, true);
    }
    assert!(rig.tick().held(Action::UP));
    rig.input.take_keys();
    rig.key(KeyCode::Enter, true);
    rig.key(KeyCode::Backspace, true);
    let input = rig.tick();
    assert!(input.released(Action::UP) && input.released(Action::CONFIRM));
    assert_eq!(input.typing(), [Event::Edit(Edit::Backspace)]);
    rig.key(KeyCode::Enter, true);
    assert!(
        !rig.tick().held(Action::CONFIRM),
        "it is still the old press"
    );
}

#[test]
fn any_pad_steers_one_player_until_the_focus_goes() {
    let mut rig = Rig::new(Bindings::default());
    let mut pad = Pad::default();
    pad.analog.set_stick(Side::Right, vec2(0.5, 0.0));
    rig.latch.set_pad(&rig.bindings, Source::Pad(2), pad);
    assert_eq!(rig.tick().stick(Side::Right), vec2(0.5, 0.0));
    rig.latch.lose_focus();
    rig.latch.set_pad(&rig.bindings, Source::Pad(2), pad);
    assert_eq!(rig.tick().stick(Side::Right), Vec2::ZERO);
}

#[test]
fn a_double_press_is_one_however_the_frames_cut_it() {
    for first_frame in 1..=4 {
        let (mut rig, mut doubles) = (Rig::new(Bindings::default()), Vec::new());
        let (early, late) = [true, false, true, false].split_at(first_frame);
        for frame in [early, late, &[], &[]] {
            frame.iter().for_each(|&down| rig.key(KeyCode::Enter, down));
            let input = rig.tick();
            let is_doubled = input.doubled(Action::CONFIRM);
            doubles.extend(input.pressed(Action::CONFIRM).then_some(is_doubled));
        }
        assert_eq!(doubles, [false, true], "cut after {first_frame}");
    }
}

#[test]
fn escape_is_told_once_unless_a_field_has_it() {
    let mut rig = Rig::new(Bindings::empty());
    let escapes = [true, true, false].map(|down| {
        rig.key(KeyCode::Escape, down);
        rig.tick().escaped()
    });
    assert_eq!(escapes, [true, false, false]);
    rig.input.take_keys();
    rig.key(KeyCode::Escape, true);
    assert!(!rig.tick().escaped());
}

#[test]
fn what_is_typed_while_loading_reaches_a_game_that_asks_in_its_first_tick() {
    let mut rig = Rig::new(Bindings::default());
    rig.input = Input::new(&rig.bindings, 60);
    rig.latch.push(Event::Char('a'));
    rig.key(KeyCode::A, true);
    let seen = [(); 2].map(|()| (rig.tick().text().to_owned(), rig.input.control()));
    let a = Some(Control::Key(KeyCode::A));
    assert_eq!(seen, [(String::new(), None), ("a".into(), a)]);
}

#[test]
fn seats_reach_a_replay_file_and_come_back_the_same() {
    use crate::replay::Replay;
    let mut rig = Rig::new(Bindings::default().with_seats());
    let mut replay = Replay::new(Default::default());
    replay.actions = rig.bindings.actions().map(|it| it.to_string()).collect();
    rig.input.seats.let_join(4);
    rig.latch.unplugged = Some(0b0011);
    rig.set(Source::Pad(3), Control::Pad(Button::Select), true);
    rig.key(KeyCode::Enter, true);
    rig.key(KeyCode::Enter, false);
    let mut events = Vec::new();
    rig.latch.take(&rig.input, &mut events);
    assert_eq!(events.len(), 4);
    (replay.ticks, replay.events) = (1, events.iter().map(|&event| (0, event)).collect());

    let read = Replay::decode("r", &replay.encode()).unwrap();
    rig.input.advance(&Vec::from_iter(read.events_at(0)));
    assert_eq!(read.events, replay.events);
    let seated = [1, 2].map(|player| rig.input.seats.controller(player));
    assert_eq!(
        seated,
        [Controller::Pad(4), Controller::RightKeys].map(Some)
    );
}
