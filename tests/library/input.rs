//! Sticks, rumble, prompts, text fields and the monkey, as a game's own tests meet them.

use macroquad::prelude::{KeyCode, MouseButton, Rect, Vec2, vec2};
use tickquad::Control::{Key, Mouse, Pad};
use tickquad::ui::{Entry, TextField};
use tickquad::*;

const FIRE: Action = Action::new("Fire");

/// Keeps each tick's input. Confirm opens a text field.
#[derive(Default)]
struct Toy<const PLAYERS: u8 = 1> {
    input: Option<Input>,
    pauses: u32,
    field: Option<TextField>,
    entries: Vec<(Entry, String)>,
}

impl<const PLAYERS: u8> Game for Toy<PLAYERS> {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }

    fn new(_: &(), _: &mut Tick) -> Self {
        Self::default()
    }

    fn bindings() -> Bindings {
        if PLAYERS == 2 {
            return Bindings::two_players().keep_from_monkey([Action::PAUSE, Action::CANCEL]);
        }
        Bindings::default().bind(FIRE, [Mouse(MouseButton::Left), Pad(Button::RightTrigger)])
    }

    fn update(&mut self, _: &(), tick: &mut Tick) {
        self.input = Some(tick.input.clone());
        self.pauses += u32::from(tick.input.pressed(Action::PAUSE) || tick.input.focus_lost());
        if tick.input.pressed(FIRE) {
            for (strength, seconds) in [(0.25, 1.0), (7.0, 60.0), (f32::NAN, 1.0), (9.0, -1.0)] {
                tick.rumble(strength, seconds);
            }
            tick.rumble_of(0, 1.0, 1.0);
        }
        if let Some(field) = &mut self.field {
            if let Some(entry) = field.update(tick) {
                self.entries.push((entry, field.text().into()));
                self.field = None;
            }
        } else if tick.input.pressed(Action::CONFIRM) {
            self.field = Some(TextField::new(Rect::new(0.0, 0.0, 100.0, 24.0), 10));
        }
    }

    fn draw(&self, _: &(), _: &Frame) {}
}

fn start<const PLAYERS: u8>() -> Harness<Toy<PLAYERS>> {
    Harness::new(Config::new("toy"))
}

fn seen<const PLAYERS: u8>(play: &Harness<Toy<PLAYERS>>) -> &Input {
    play.game().input.as_ref().unwrap()
}

#[test]
fn the_stick_and_the_keys_drive_one_movement() {
    let mut play = start::<1>();
    play.stick(Side::Left, vec2(0.25, 0.0)).wait(2);
    assert_eq!(seen(&play).movement(), vec2(0.25, 0.0));
    assert_eq!(seen(&play).direction(), Vec2::ZERO);
    play.stick(Side::Left, vec2(0.0, -3.0)).wait(1);
    assert_eq!(seen(&play).movement(), Vec2::NEG_Y);
    assert!(seen(&play).pressed(Action::UP));

    play.stick(Side::Left, Vec2::ZERO).down(Action::LEFT);
    play.press(Action::DOWN);
    assert_eq!(seen(&play).direction(), vec2(-1.0, 1.0));
    assert_eq!(seen(&play).movement(), vec2(-1.0, 1.0).normalize());
    assert_eq!(seen(&play).stick(Side::Left), Vec2::ZERO);
}

#[test]
fn each_player_has_two_sticks_and_two_triggers() {
    let mut play = start::<2>();
    play.stick_of(2, Side::Right, vec2(0.6, -0.8));
    play.trigger_of(2, Side::Left, 0.3)
        .trigger(Side::Right, 1.0);
    let input = seen(play.wait(1));
    assert_eq!(input.stick_of(2, Side::Right), vec2(0.6, -0.8));
    assert_eq!(input.trigger_of(2, Side::Left), 0.3);
    assert_eq!(
        [Side::Left, Side::Right].map(|side| input.trigger(side)),
        [0.0, 1.0]
    );
    for player in [0, 1, 3, 200] {
        assert_eq!(input.stick_of(player, Side::Right), Vec2::ZERO);
    }
    assert_eq!(seen(play.lose_focus()).trigger(Side::Right), 0.0);
}

#[test]
fn a_trigger_fires_and_the_strongest_rumble_of_a_tick_stands() {
    let mut play = start::<1>();
    play.trigger(Side::Right, 0.4).wait(5);
    assert!(play.rumbles().is_empty());
    play.trigger(Side::Right, 0.9).wait(5);
    let rumbles = play
        .rumbles()
        .iter()
        .map(|r| (r.player, r.strength, r.seconds));
    assert_eq!(Vec::from_iter(rumbles), [(1, 1.0, 5.0)]);
}

#[test]
fn a_prompt_names_a_control_of_the_device_used_last() {
    let mut play = start::<1>();
    let prompts = |play: &Harness<Toy>| {
        let (bindings, device) = (play.tick().settings.bindings(), seen(play).device());
        [
            Action::CONFIRM,
            Action::CANCEL,
            Action::PAUSE,
            FIRE,
            Action::CLICK,
        ]
        .map(|action| bindings.prompt(action, device).unwrap_or_default())
    };
    assert_eq!(
        prompts(play.wait(1)),
        ["Enter", "X", "Esc", "Click", "Click"]
    );
    play.tap(Mouse(MouseButton::Middle));
    assert_eq!(
        prompts(&play),
        ["Enter", "Right click", "Esc", "Click", "Click"]
    );
    assert_eq!(
        prompts(play.tap(Pad(Button::North))),
        ["A", "B", "Start", "RT", ""]
    );
    play.use_device(Device::Touch).wait(1);
    assert_eq!(prompts(&play), ["A", "B", "II", "RT", "Tap"]);
}

#[test]
fn players_read_other_names_than_settings_store() {
    use KeyCode::*;
    let keys = [Key7, Kp7, KpEnter, F12, LeftShift, PageUp, Slash].map(Key);
    let names = [
        "7",
        "Num 7",
        "Num Enter",
        "F12",
        "Left Shift",
        "Page Up",
        "/",
    ];
    assert_eq!(keys.map(Control::name), names);
    assert_eq!(Key(Key7).to_string(), "Key7");
}

#[test]
fn sophie_pauses_the_game_unless_a_field_has_the_keys() {
    let mut play = start::<1>();
    assert_eq!(play.type_keys("Sophie").game().pauses, 1);
    play.type_keys("zSophie x?\n");
    assert_eq!(play.game().entries, [(Entry::Done, "Sophie x?".into())]);
    assert!(play.wait(5).game().field.is_none(), "Enter opened it again");
    assert_eq!(play.game().pauses, 1);

    play.type_keys("\npa").tap(Key(KeyCode::Escape));
    assert_eq!(play.game().entries[1], (Entry::Cancelled, "pa".into()));
    assert_eq!(play.tap(Key(KeyCode::Escape)).game().pauses, 2);
}

#[test]
fn a_field_edits_whole_letters_up_to_its_limit() {
    use KeyCode::*;
    let mut play = start::<1>();
    play.type_keys("\né猫b");
    for key in [Left, Backspace, Home, Backspace, Right, Delete, Delete, End] {
        play.tap(Key(key));
    }
    play.type_keys("Жx0123456789\n");
    assert_eq!(play.game().entries[0].1, "éЖx0123456");
}

#[test]
fn a_pad_spells_a_name() {
    use Button::*;
    let mut play = start::<1>();
    for button in [
        South, Up, Up, Right, Right, Down, Down, Left, Up, Right, Right, East, South,
    ] {
        play.tap(Pad(button));
    }
    assert_eq!(play.game().entries, [(Entry::Done, "BB9".into())]);
}

#[test]
fn a_second_press_is_doubled_only_when_near_the_first() {
    let mut play = start::<1>();
    let mut again_after = |ticks| {
        play.wait(60)
            .press(Action::UP)
            .wait(ticks)
            .press(Action::UP);
        seen(&play).doubled(Action::UP)
    };
    assert_eq!(
        [0, 1, 17, 18].map(&mut again_after),
        [false, true, true, false]
    );
    play.press(Action::DOWN).wait(2).press(Action::UP);
    assert!(!seen(&play).doubled(Action::UP));
    let mut click = |x| seen(play.wait(25).click(vec2(x, 0.0))).doubled(Action::CLICK);
    assert_eq!([10.0, 14.0, 19.0].map(&mut click), [false, true, false]);
    play.use_device(Device::Touch);
    let mut tap = |x| seen(play.wait(25).click(vec2(x, 0.0))).doubled(Action::CLICK);
    assert_eq!([50.0, 62.0, 75.0].map(&mut tap), [false, true, false]);
}

#[test]
fn a_test_can_cancel_a_drag() {
    let mut play = start::<1>();
    let input = seen(play.down(Action::CLICK).wait(3).cancel_click());
    assert!(input.released(Action::CLICK) && input.click_cancelled());
    assert!(!seen(play.press(Action::CLICK).wait(1)).click_cancelled());
}

#[test]
fn the_monkey_pushes_sticks_and_types_but_leaves_kept_actions_alone() {
    let mut play = start::<2>();
    let mut lengths = [0; 3];
    play.monkey(40_000, |toy, _| {
        let input = toy.input.as_ref().unwrap();
        let length = input.stick_of(2, Side::Right).length();
        assert!(length < 1.000_001 && !input.held(Action::CANCEL));
        lengths[usize::from(length > 0.0) + usize::from(length > 0.98)] += 1;
    });
    assert!(lengths.iter().all(|&ticks| ticks > 8000), "{lengths:?}");
    assert_eq!(play.game().pauses, 0);
    assert!(
        play.game()
            .entries
            .iter()
            .any(|(_, text)| text.contains('猫'))
    );
    assert!(start::<1>().monkey(40_000, |_, _| {}).game().pauses > 0);
}
