//! Widgets, by mouse, touch, keys and pad.

mod gestures;
mod manual;

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Signal, Ui, Widget};
use tickquad::{Action, Assets, Config, Device, Frame, Game, Harness, Result, Tick, hash};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Id {
    Card(usize),
    Foe(usize),
    End,
    Locked,
    Volume,
    Shake,
    Ware(usize),
}
use Id::*;

#[derive(Clone, Serialize, Deserialize)]
struct Table {
    ui: Ui<Id>,
    #[serde(skip)]
    signals: Vec<Signal<Id>>,
    is_paused: bool,
}

/// Two foes above a fan of three cards, and a column of other widgets at the right.
fn fight() -> Vec<Widget<Id>> {
    let mut widgets = Vec::new();
    let cards = [("Jab", 116.0), ("Guard", 110.0), ("Bash", 116.0)];
    for (index, (name, y)) in cards.into_iter().enumerate() {
        let area = Rect::new(50.0 + 16.0 * index as f32, y, 40.0, 60.0);
        let card = Widget::area(Card(index), name, area);
        widgets.push(card.turned((index as f32 - 1.0) * 0.3).draggable());
    }
    let foes = ui::row(Rect::new(20.0, 10.0, 160.0, 40.0), 2, 20.0);
    for (index, (name, area)) in ["Rat", "Bat"].into_iter().zip(foes).enumerate() {
        widgets.push(Widget::area(Foe(index), name, area).target());
    }
    let rows = Vec::from_iter(ui::column(Rect::new(200.0, 88.0, 112.0, 86.0), 4, 2.0));
    widgets.extend([
        Widget::slider(Volume, "Volume", rows[0], 0.5),
        Widget::toggle(Shake, "Shake", rows[1], false),
        Widget::button(Locked, "Flee", rows[2]).enabled(false),
        Widget::button(End, "End turn", rows[3]).tip("The foes move."),
    ]);
    widgets
}

impl Game for Table {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new((): &(), _: &mut Tick) -> Self {
        let mut ui = Ui::default();
        ui.set(fight());
        let (signals, is_paused) = (Vec::new(), false);
        Self {
            ui,
            signals,
            is_paused,
        }
    }
    fn update(&mut self, (): &(), tick: &mut Tick) {
        if !self.is_paused {
            self.signals.extend(self.ui.update(tick));
        }
    }
    fn draw(&self, (): &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(hash(self))
    }
}

const POINTERS: [Device; 2] = [Device::Mouse, Device::Touch];

fn start(device: Device) -> Harness<Table> {
    let mut play = Harness::new(Config::new("table"));
    play.use_device(device).wait(1);
    play
}

/// Sixty wares, three to a row, of which four rows show, and a button below them.
fn shop(device: Device) -> Harness<Table> {
    let (mut play, window) = (start(device), Rect::new(10.0, 20.0, 300.0, 120.0));
    let cells = ui::grid(window, 3, 30.0, 0.0).take(60).enumerate();
    let wares =
        cells.map(|(index, area)| Widget::button(Ware(index), &format!("Ware {index}"), area));
    let leave = Widget::button(End, "Leave", Rect::new(110.0, 155.0, 100.0, 20.0));
    let ui = &mut play.game_mut().ui;
    ui.set(wares.chain([leave.fixed()]));
    ui.scroll_within(window);
    ui.set_focus(Ware(0));
    play
}

fn signals(play: &mut Harness<Table>) -> Vec<Signal<Id>> {
    std::mem::take(&mut play.game_mut().signals)
}

fn scrolled(play: &Harness<Table>) -> f32 {
    20.0 - play.game().ui.hitbox(Ware(0)).unwrap().area.y
}

#[test]
fn a_button_fires_when_the_pointer_lifts_on_it() {
    for device in POINTERS {
        let mut play = start(device);
        let end = play.find("End turn");
        assert_eq!(signals(play.point_at(end).down(Action::CLICK).wait(9)), []);
        assert_eq!(
            signals(play.up(Action::CLICK).wait(1)),
            [Signal::Picked(End)]
        );
        assert_eq!(
            signals(play.drag(end, end + vec2(30.0, 0.0))),
            [Signal::Picked(End)]
        );
        assert_eq!(
            signals(play.drag(end, Vec2::ZERO).drag(Vec2::ZERO, end)),
            []
        );
        assert_eq!(
            signals(
                play.point_at(end)
                    .down(Action::CLICK)
                    .wait(2)
                    .cancel_click()
            ),
            []
        );
        assert_eq!(signals(play.click_on("Flee")), []);
    }
}

#[test]
fn sliders_and_toggles_work_by_pointer_and_by_key() {
    use Signal::{Slid, Toggled};
    for device in POINTERS {
        let mut play = start(device);
        // The bar is from 246 to 306.
        assert_eq!(signals(play.click(vec2(261.0, 98.0))), [Slid(Volume, 0.25)]);
        let slid = signals(play.drag(vec2(261.0, 98.0), vec2(400.0, 140.0)));
        assert!(slid.len() > 1 && slid.last() == Some(&Slid(Volume, 1.0)));
        assert_eq!(signals(play.click(vec2(220.0, 98.0))), []);
        play.click_on("Shake").click_on("Shake");
        assert_eq!(
            signals(&mut play),
            [Toggled(Shake, true), Toggled(Shake, false)]
        );
    }
    let mut play = start(Device::Pad);
    play.game_mut().ui.set_focus(Volume);
    play.press(Action::LEFT)
        .press(Action::DOWN)
        .press(Action::CONFIRM);
    assert_eq!(
        signals(&mut play),
        [Slid(Volume, 0.45), Toggled(Shake, true)]
    );
}

#[test]
fn the_topmost_turned_box_is_under_the_mouse() {
    let mut play = start(Device::Mouse);
    for (x, y, under) in [
        (100.0, 140.0, Some(Card(2))),
        (75.0, 140.0, Some(Card(1))),
        (45.0, 127.0, Some(Card(0))), // beside the upright box
        (52.0, 172.0, None),          // inside it
    ] {
        assert_eq!(
            play.point_at(vec2(x, y)).wait(1).game().ui.focus(),
            under,
            "{x}, {y}"
        );
    }
}

#[test]
fn a_card_is_dropped_on_a_target_or_put_back() {
    use Signal::{Dropped, Grabbed, Picked, PutBack};
    for device in POINTERS {
        let mut play = start(device);
        play.drag_onto("Guard", "Bat"); // whose centre is covered
        assert_eq!(
            signals(&mut play),
            [Grabbed(Card(1)), Dropped(Card(1), Foe(1))]
        );

        let (card, foe, end) = (play.find("Jab"), play.find("Rat"), play.find("End turn"));
        let put_back = [Grabbed(Card(0)), PutBack(Card(0))];
        assert_eq!(signals(play.drag(card, end)), put_back);
        let ways_out: [fn(&mut Harness<Table>); 4] = [
            |play| _ = play.cancel_click(),
            |play| _ = play.lose_focus(),
            |play| _ = play.press(Action::CANCEL),
            |play| {
                play.game_mut().is_paused = true;
                play.wait(3).game_mut().is_paused = false;
            },
        ];
        for way_out in ways_out {
            play.wait(40).point_at(card).down(Action::CLICK).wait(1);
            let ui = &play.point_at(foe).wait(1).game().ui;
            assert_eq!((ui.drag(), ui.focus()), (Some(foe - card), Some(Foe(0))));
            way_out(&mut play);
            assert_eq!(signals(play.up(Action::CLICK).wait(2)), put_back);
        }

        play.click_on("Bash").game_mut().ui.grab(Card(2));
        assert_eq!(
            signals(play.click_on("Rat")),
            [Picked(Card(2)), Dropped(Card(2), Foe(0))]
        );
    }
}

#[test]
fn the_focus_moves_by_direction_and_carries_a_card_among_the_targets() {
    let mut play = start(Device::Pad);
    for (action, focus) in [
        (Action::LEFT, Card(0)),
        (Action::RIGHT, Card(1)),
        (Action::RIGHT, Card(2)),
        (Action::UP, Foe(1)),
        (Action::LEFT, Foe(0)),
        (Action::DOWN, Card(0)),
        (Action::CONFIRM, Foe(0)),
        (Action::DOWN, Foe(0)),
        (Action::CANCEL, Card(0)),
        (Action::CONFIRM, Foe(0)),
        (Action::RIGHT, Foe(1)),
        (Action::CONFIRM, Card(0)),
    ] {
        assert_eq!(
            play.press(action).game().ui.focus(),
            Some(focus),
            "{action}"
        );
        play.game_mut().ui.set(fight());
    }
    assert_eq!(signals(&mut play)[3], Signal::Dropped(Card(0), Foe(1)));
    play.game_mut().ui.set(fight().into_iter().skip(1));
    assert_eq!(play.game().ui.focus(), Some(Card(1)), "the nearest");
}

#[test]
fn after_the_mouse_the_first_key_only_shows_the_focus() {
    let mut play = start(Device::Mouse);
    assert_eq!(play.game().ui.focus(), None);
    assert_eq!(play.press(Action::CONFIRM).game().ui.focus(), Some(Card(0)));
    assert_eq!(signals(&mut play), []);
}

#[test]
fn a_tooltip_shows_after_a_rest_or_under_a_finger_that_is_held() {
    let tip = |play: &Harness<Table>| play.game().ui.resting_on();
    let mut play = start(Device::Mouse);
    let end = play.find("End turn");
    assert_eq!(tip(play.point_at(end).wait(10)), None);
    assert_eq!(tip(play.wait(20)), Some(End));

    let mut play = start(Device::Touch);
    assert_eq!(
        tip(play.point_at(end).down(Action::CLICK).wait(40)),
        Some(End)
    );
    assert_eq!(tip(play.up(Action::CLICK).wait(40)), None);
    assert_eq!(signals(&mut play), []);

    let mut play = start(Device::Pad);
    assert_eq!(tip(play.wait(30)), Some(Card(0)));
}

#[test]
fn a_swipe_scrolls_glides_and_picks_nothing() {
    let (from, to) = (vec2(60.0, 120.0), vec2(60.0, 80.0));
    for device in POINTERS {
        let mut play = shop(device);
        let at_lift = scrolled(play.drag(from, to));
        let at_rest = scrolled(play.wait(120));
        assert!(
            at_lift >= 40.0 && at_rest > at_lift + 50.0,
            "{at_lift}, {at_rest}"
        );
        assert_eq!(scrolled(play.wait(9)), at_rest);

        let caught = scrolled(play.drag(from, to).wait(3).click(to));
        assert_eq!(scrolled(play.wait(30)), caught);

        play.point_at(to)
            .down(Action::CLICK)
            .wait(1)
            .point_at(from)
            .wait(20);
        assert_eq!(
            scrolled(play.up(Action::CLICK).wait(30)),
            caught - 40.0,
            "it had stopped"
        );
        assert_eq!(scrolled(play.drag(from, vec2(60.0, -900.0)).wait(9)), 480.0);
        assert_eq!(signals(&mut play), []);
    }
}

#[test]
fn keys_and_tests_scroll_to_what_is_out_of_view() {
    let mut play = shop(Device::Keyboard);
    for _ in 0..19 {
        play.press(Action::DOWN);
    }
    assert_eq!(
        (play.game().ui.focus(), scrolled(&play)),
        (Some(Ware(57)), 480.0)
    );
    play.press(Action::DOWN).press(Action::CONFIRM);
    play.click_on("Ware 4").click_on("Ware 44");
    assert_eq!(
        signals(&mut play),
        [End, Ware(4), Ware(44)].map(Signal::Picked)
    );
}

#[test]
fn a_direction_that_was_held_before_the_widgets_opened_does_not_move_the_focus() {
    let mut play = shop(Device::Keyboard);
    play.game_mut().is_paused = true;
    play.down(Action::DOWN).wait(5).game_mut().is_paused = false;
    assert_eq!(play.wait(60).game().ui.focus(), Some(Ware(0)));
    play.up(Action::DOWN).wait(1).hold(Action::DOWN, 22);
    assert_eq!(play.game().ui.focus(), Some(Ware(6)));
}

/// A list of potions that scrolls, and a customer beside it.
fn stall(device: Device) -> Harness<Table> {
    let (mut play, window) = (start(device), Rect::new(10.0, 20.0, 100.0, 120.0));
    let cells = ui::grid(window, 1, 30.0, 0.0).take(12).enumerate();
    let potion = |(n, area)| Widget::area(Ware(n), &format!("Potion {n}"), area).draggable();
    let customer = Widget::area(Foe(0), "Ada", Rect::new(115.0, 0.0, 60.0, 60.0));
    let ui = &mut play.game_mut().ui;
    ui.set(cells.map(potion).chain([customer.target().fixed()]));
    ui.scroll_within(window);
    play
}

#[test]
fn things_are_dragged_out_of_a_list_that_scrolls() {
    let sold = |n| [Signal::Grabbed(Ware(n)), Signal::Dropped(Ware(n), Foe(0))];
    for device in POINTERS {
        let mut play = stall(device);
        let steeply = play.drag(vec2(60.0, 130.0), vec2(130.0, 20.0));
        assert_eq!(signals(steeply), sold(3));
        assert_eq!(signals(play.drag_onto("Potion 11", "Ada")), sold(11));
    }
    let mut play = stall(Device::Touch);
    play.point_at(vec2(60.0, 30.0)).down(Action::CLICK).wait(40);
    let ui = &play.game().ui;
    assert_eq!([ui.carried(), ui.resting_on()], [Some(Ware(0)); 2]);
    let lifted = signals(play.up(Action::CLICK).wait(1));
    assert_eq!(lifted, [Signal::Grabbed(Ware(0)), Signal::PutBack(Ware(0))]);
    assert_eq!(signals(play.drag(vec2(60.0, 130.0), vec2(70.0, 40.0))), []);
    assert!(scrolled(&play) > 80.0);
}

#[test]
fn a_test_sets_a_slider_by_its_label() {
    for device in POINTERS {
        let mut play = start(device);
        for level in [0.0, 1.0, 0.5, 0.25] {
            let slid = signals(play.slide("Volume", level)).pop();
            let is_near = |it: f32| (it - level).abs() < 0.02;
            assert!(
                matches!(slid, Some(Signal::Slid(Volume, it)) if is_near(it)),
                "{slid:?}"
            );
        }
    }
}

#[test]
#[should_panic = r#"no widget has the label `End`: there are ["Jab", "Guard""#]
fn a_wrong_label_lists_the_right_ones() {
    start(Device::Mouse).click_on("End");
}

#[test]
fn the_monkey_drops_cards_on_foes_and_that_replays() {
    let mut play = start(Device::Mouse);
    let (mut drops, mut seen, mut was_dragging) = (0, 0, false);
    play.monkey(5000, |game, ()| {
        drops += usize::from(was_dragging && matches!(game.signals[seen..], [Signal::Dropped(..)]));
        (seen, was_dragging) = (game.signals.len(), game.ui.drag().is_some());
    });
    assert!(drops > 15, "only {drops} cards were dragged onto a foe");
    play.check();
}

#[test]
fn a_drag_survives_being_written_and_read() {
    let mut play = start(Device::Touch);
    let (card, foe) = (play.find("Jab"), play.find("Rat"));
    play.point_at(card)
        .down(Action::CLICK)
        .wait(1)
        .point_at(foe)
        .wait(1);
    let text = serde_json::to_string(play.game()).unwrap();
    *play.game_mut() = serde_json::from_str(&text).unwrap();
    assert_eq!(
        signals(play.up(Action::CLICK).wait(1)),
        [Signal::Dropped(Card(0), Foe(0))]
    );
}
