//! Gestures on their own, and a text field.

use macroquad::prelude::*;
use tickquad::ui::{Gesture, Gesture::*, Gestures, Scroll, TextField};
use tickquad::{Action, Assets, Config, Device, Frame, Game, Harness, Result, Tick};

struct Pad {
    gestures: Gestures,
    seen: Vec<Gesture>,
    field: TextField,
    scroll: Scroll,
}

impl Game for Pad {
    type Data = ();

    async fn load(_: &Assets) -> Result<()> {
        Ok(())
    }
    fn new((): &(), _: &mut Tick) -> Self {
        Self {
            gestures: Gestures::default(),
            seen: Vec::new(),
            field: TextField::new(Rect::default(), 8),
            scroll: Scroll::new(Rect::new(0.0, 0.0, 100.0, 100.0), vec2(500.0, 80.0)),
        }
    }
    fn update(&mut self, (): &(), tick: &mut Tick) {
        let gesture = self.gestures.update(tick);
        self.seen.extend(gesture);
        self.scroll.update(gesture, tick);
        self.field.update(tick);
    }
    fn draw(&self, (): &(), _: &Frame) {}
    fn hash(&self) -> Option<u64> {
        Some(tickquad::hash(&self.gestures))
    }
}

fn start() -> Harness<Pad> {
    Harness::new(Config::new("pad"))
}

fn seen(play: &mut Harness<Pad>) -> Vec<Gesture> {
    std::mem::take(&mut play.game_mut().seen)
}

#[test]
fn each_press_ends_in_a_tap_a_drop_or_a_cancel() {
    let (mut play, from, to) = (start(), vec2(50.0, 50.0), vec2(90.0, 50.0));
    assert_eq!(
        seen(play.point_at(from).wait(3).click(from)),
        [Hover(from), Tap(from)]
    );

    play.down(Action::CLICK)
        .wait(2)
        .point_at(from + 1.0)
        .wait(2);
    assert_eq!(
        seen(play.up(Action::CLICK).wait(1)),
        [Press(from), Tap(from)]
    );

    play.point_at(from).hold(Action::CLICK, 99).wait(1);
    assert_eq!(
        seen(&mut play),
        [Press(from), LongPress(from), Drop { from, to: from }]
    );

    play.down(Action::CLICK).wait(1).point_at(to).wait(2);
    let drag = |by| Drag { from, to, by };
    assert_eq!(
        seen(&mut play),
        [Press(from), drag(to - from), drag(Vec2::ZERO)]
    );
    assert_eq!(seen(play.up(Action::CLICK).wait(1)), [Drop { from, to }]);

    assert_eq!(
        seen(play.down(Action::CLICK).wait(1).cancel_click()),
        [Press(to), Cancel]
    );
    assert_eq!(
        seen(play.use_device(Device::Touch).point_at(from).wait(1)),
        []
    );
}

#[test]
fn a_second_finger_cancels_the_press_and_pinches() {
    let (mut play, middle) = (start(), vec2(160.0, 90.0));
    play.use_device(Device::Touch)
        .pinch(middle, 32.0, 96.0)
        .wait(60)
        .check();
    let seen = seen(&mut play);
    assert_eq!(seen[..2], [Press(vec2(144.0, 90.0)), Cancel]);
    let zooms = seen[2..].iter().map(|gesture| match *gesture {
        Pinch { center, by, zoom } if (center, by) == (middle, Vec2::ZERO) => zoom,
        other => panic!("{other:?}"),
    });
    assert!((zooms.product::<f32>() - 3.0).abs() < 0.001);
}

#[test]
fn a_wide_picture_follows_a_swipe_that_begins_on_it_to_its_end() {
    let mut play = start();
    play.drag(vec2(200.0, 50.0), Vec2::ZERO).wait(60);
    assert_eq!(play.game().scroll.offset(), Vec2::ZERO);
    play.drag(vec2(90.0, 90.0), vec2(-110.0, 0.0)).wait(60);
    assert_eq!(play.game().scroll.offset(), vec2(400.0, 0.0));
}

#[test]
fn a_glide_is_drawn_between_its_ticks() {
    let mut play = start();
    play.drag(vec2(90.0, 50.0), vec2(10.0, 50.0));
    let before = play.game().scroll.offset();
    let scroll = &play.wait(1).game().scroll;
    let [from, half, to] = [0.0, 0.5, 1.0].map(|alpha| scroll.offset_at(alpha));
    assert_eq!((from, to), (before, scroll.offset()));
    assert!(from.x < half.x && half.x < to.x);
    let at_rest = &play.wait(300).game().scroll;
    assert_eq!(at_rest.offset_at(0.0), at_rest.offset());
}

#[test]
fn a_field_takes_as_much_of_a_paste_as_fits() {
    let mut play = start();
    play.wait(1).type_text("é").paste(" AB\r\nCD\n");
    assert_eq!(play.game().field.text(), "éABCD");
    play.paste(&"猫".repeat(100_000));
    assert_eq!(play.game().field.text(), "éABCD猫猫猫");
}
