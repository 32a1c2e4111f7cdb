//! From a window's events to a tick's input, without the window.

use super::desk::Desk;
use super::raw::Raw;
use super::target::Target;
use super::touch::Layout;
use macroquad::miniquad::TouchPhase::{self, Cancelled, Ended, Moved, Started};
use macroquad::prelude::{KeyCode, MouseButton, Rect, Vec2, vec2};
use std::time::Duration;
use tickquad_base::config::Config;
use tickquad_graphics::Canvas;
use tickquad_record::input::*;

const CONFIG: Config = Config::new("test");
const NO_STICKS: Wants = Wants {
    text: false,
    control: false,
    sticks: [false; 2],
    triggers: [false; 2],
};
const TWIN_STICK: Wants = Wants {
    sticks: [true; 2],
    triggers: [false, true],
    ..NO_STICKS
};

struct Rig {
    desk: Desk,
    latch: Latch,
    bindings: Bindings,
    canvas: Canvas,
    claims: Claims,
    input: Input,
}

impl Rig {
    /// A game that has had its first tick.
    fn new(bindings: Bindings) -> Self {
        let mut input = Input::new(&bindings, 60);
        input.advance(&[]);
        Self {
            desk: Desk::default(),
            latch: Latch::default(),
            canvas: Canvas::fit(CONFIG.size(), CONFIG.size() * 2.0),
            claims: Claims::default(),
            input,
            bindings,
        }
    }

    /// A phone of 667×375, held sideways.
    fn phone(bindings: Bindings, wants: Wants) -> Self {
        let layout = Layout::new(&CONFIG, &bindings, wants, vec2(1334.0, 750.0), 2.0);
        let mut rig = Self::new(bindings);
        rig.canvas = layout.canvas;
        rig.desk.touch.layout = Some(layout);
        rig
    }

    /// One frame, with one tick.
    fn frame(&mut self, raw: &[Raw]) -> &Input {
        let mut to = Target {
            latch: &mut self.latch,
            bindings: &self.bindings,
            canvas: self.canvas,
        };
        self.desk
            .frame(raw.into(), self.claims, Duration::ZERO, &mut to);
        let mut events = Vec::new();
        self.latch.take(&self.input, &mut events);
        self.input.advance(&events);
        &self.input
    }

    fn discs(&self) -> Vec<(Vec2, f32)> {
        let widgets = &self.desk.touch.layout.as_ref().unwrap().widgets;
        widgets.iter().map(|w| (w.centre, w.radius)).collect()
    }
}

/// The defaults, and an action for each other button.
fn crowded() -> Bindings {
    let names = ["a", "b", "c", "d", "e", "f", "g"].map(Action::new);
    let buttons = names.into_iter().zip(&BUTTONS[2..]);
    buttons.fold(Bindings::default(), |bindings, (action, &button)| {
        bindings.bind(action, [Control::Pad(button)])
    })
}

#[test]
fn on_any_phone_the_pad_is_off_the_canvas_and_suits_a_finger() {
    let phones = [
        (667.0, 375.0, 2.0),
        (844.0, 390.0, 3.0),
        (568.0, 320.0, 2.0),
        (915.0, 412.0, 2.625),
        (1024.0, 768.0, 1.0),
    ];
    let games = [
        (Bindings::default(), NO_STICKS),
        (Bindings::default(), TWIN_STICK),
        (crowded(), TWIN_STICK),
    ];
    for (long, short, dpi) in phones {
        for css in [vec2(long, short), vec2(short, long)] {
            for (width, height) in [(320, 180), (180, 320), (256, 256), (1920, 1080)] {
                for &(ref bindings, wants) in &games {
                    let mut config = CONFIG;
                    (config.width, config.height) = (width, height);
                    let window = (css * dpi).round();
                    let layout = Layout::new(&config, bindings, wants, window, dpi);
                    check(&layout, dpi, &format!("{width}×{height} on {css}"));
                }
            }
        }
    }
}

fn check(layout: &Layout, dpi: f32, case: &str) {
    let port = layout.canvas.viewport();
    let window = Rect::new(0.0, 0.0, layout.window.x, layout.window.y);
    assert_eq!(window.combine_with(port), window, "{case}");
    assert!(port.size().max_element() >= 200.0 * dpi, "{case}: {port:?}");
    for widget in &layout.widgets {
        let (centre, radius) = (widget.centre, widget.radius);
        assert!(2.0 * radius >= 44.0 * dpi, "{case}");
        // Banners go in the free area.
        for area in [port, layout.free] {
            let nearest = centre.clamp(area.point(), area.point() + area.size());
            let is_clear = nearest.distance(centre) >= radius;
            assert!(is_clear, "{case}: {widget:?} is in {area:?}");
        }
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let rim = centre + way * radius;
            assert!(window.contains(rim), "{case}: {widget:?} is cut off");
            assert_eq!(layout.at(rim).unwrap().kind, widget.kind, "{case}");
        }
    }
}

#[test]
fn the_pad_leaves_the_canvas_most_of_a_phone() {
    let width = |bindings: &Bindings, css: Vec2, dpi: f32| {
        let layout = Layout::new(&CONFIG, bindings, NO_STICKS, css * dpi, dpi);
        layout.canvas.viewport().w / dpi
    };
    let usual = Bindings::default();
    assert_eq!(width(&usual, vec2(667.0, 375.0), 2.0), 480.0);
    assert_eq!(width(&usual, vec2(844.0, 390.0), 3.0), 640.0);
    assert_eq!(width(&usual, vec2(375.0, 667.0), 2.0), 375.0);
    assert_eq!(width(&usual, vec2(390.0, 844.0), 3.0), 390.0);
    assert_eq!(width(&Bindings::empty(), vec2(667.0, 375.0), 2.0), 640.0);
}

#[test]
fn a_finger_reaches_every_action_that_has_a_button() {
    let stick_moves = crowded().bind(Action::UP, [Control::Pad(Button::StickUp)]);
    let dpad_differs = stick_moves.bind(Action::new("Next weapon"), [Control::Pad(Button::Up)]);
    for bindings in [Bindings::default(), crowded(), dpad_differs] {
        for wants in [NO_STICKS, TWIN_STICK] {
            let mut rig = Rig::phone(bindings.clone(), wants);
            let mut missing: Vec<_> = bindings.actions().collect();
            for (centre, radius) in rig.discs() {
                for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                    let at = centre + way * radius * 0.7;
                    let input = rig.frame(&[Raw::Touch(Started, 1, at), Raw::Touch(Ended, 1, at)]);
                    missing.retain(|&action| !input.pressed(action));
                }
            }
            assert_eq!(missing, [Action::CLICK]);
        }
    }
}

#[test]
fn two_thumbs_steer_while_a_tap_on_the_canvas_clicks() {
    let mut rig = Rig::phone(Bindings::default(), TWIN_STICK);
    let discs = rig.discs();
    let ((left, radius), (right, _)) = (discs[0], discs[2]);
    let port = rig.canvas.viewport();
    let corner = vec2(port.x + 1.0, port.bottom() - 1.0);
    let input = rig.frame(&[
        Raw::Touch(Started, 1, left),
        Raw::Touch(Started, 2, right),
        Raw::Touch(Moved, 1, left + vec2(600.0, 0.0)),
        Raw::Touch(Moved, 2, right - vec2(0.0, radius * 0.345)),
        Raw::Touch(Started, 3, corner),
    ]);
    assert_eq!(input.movement(), Vec2::X);
    assert_eq!(input.stick(Side::Right), vec2(0.0, -0.5));
    assert!(input.held(Action::RIGHT) && input.pressed(Action::CLICK));
    assert_eq!(
        (input.pointer(), input.device()),
        (vec2(0.0, 179.0), Device::Touch)
    );
    assert_eq!(rig.frame(&[Raw::Focus(false)]).movement(), Vec2::ZERO);
}

#[test]
fn a_second_finger_pinches_until_either_lifts() {
    let mut rig = Rig::new(Bindings::default());
    let mut touch = |phase, id, x| {
        rig.frame(&[Raw::Touch(phase, id, vec2(x, 40.0))])
            .second_finger()
    };
    assert_eq!(touch(Started, 1, 20.0), None);
    assert_eq!(touch(Started, 2, 100.0), Some(vec2(50.0, 20.0)));
    assert_eq!(touch(Started, 3, 300.0), Some(vec2(50.0, 20.0)));
    assert_eq!(touch(Moved, 2, 120.0), Some(vec2(60.0, 20.0)));
    assert_eq!(touch(Ended, 2, 120.0), None);
    assert_eq!(touch(Started, 4, 80.0), Some(vec2(40.0, 20.0)));
    assert_eq!(touch(Ended, 1, 20.0), None);
    assert_eq!([touch(Started, 5, 20.0), touch(Moved, 4, 90.0)], [None; 2]);
}

#[test]
fn letting_go_of_cmd_frees_the_keys_whose_release_it_hid() {
    let mut rig = Rig::new(Bindings::default());
    let down = [
        Raw::Key(KeyCode::D, true),
        Raw::Key(KeyCode::LeftSuper, true),
    ];
    assert!(rig.frame(&down).held(Action::RIGHT));
    assert!(
        !rig.frame(&[Raw::Key(KeyCode::LeftSuper, false)])
            .held(Action::RIGHT)
    );
}

#[test]
fn a_restart_keeps_the_pointer_and_the_device() {
    let mut rig = Rig::new(Bindings::default());
    rig.frame(&[
        Raw::Motion(vec2(101.0, 60.0)),
        Raw::Button(MouseButton::Middle, true),
    ]);
    (rig.latch, rig.input) = (Latch::default(), Input::new(&rig.bindings, 60));
    let input = rig.frame(&[]);
    assert_eq!(
        (input.pointer(), input.device()),
        (vec2(50.0, 30.0), Device::Mouse)
    );
    assert_eq!(rig.latch.pointer(), Some(vec2(50.5, 30.0)));
}

#[test]
fn a_nudged_mouse_does_not_take_over_from_a_pad() {
    let mut rig = Rig::new(Bindings::default());
    let moves = |to: [f32; 2]| to.map(|x| Raw::Motion(vec2(x, 0.0)));
    assert_eq!(rig.frame(&moves([0.0, 99.0])).device(), Device::Keyboard);
    rig.desk.device = Device::Pad;
    assert_eq!(rig.frame(&moves([100.0, 103.0])).device(), Device::Pad);
    assert_eq!(rig.frame(&moves([106.0, 109.0])).device(), Device::Mouse);
}

#[test]
fn a_gui_keeps_even_a_click_that_comes_with_the_move_onto_it() {
    let click = |x| {
        let button = |down| Raw::Button(MouseButton::Left, down);
        [Raw::Motion(vec2(x, 0.0)), button(true), button(false)]
    };
    let mut rig = Rig::new(Bindings::default());
    rig.claims.pointer = Some(false);
    assert!(!rig.frame(&click(10.0)).pressed(Action::CLICK));
    rig.claims.pointer = Some(true); // `draw` has seen it
    assert!(!rig.frame(&click(500.0)).pressed(Action::CLICK));
    rig.claims.pointer = Some(false);
    let input = rig.frame(&[Raw::Key(KeyCode::W, true)]);
    assert!(input.pressed(Action::CLICK) && input.pointer().x == 250.0);

    assert_eq!(rig.frame(&[Raw::Char('a')]).text(), "", "it had not asked");
    assert_eq!(rig.frame(&[Raw::Char('b')]).text(), "b");
    rig.claims.keys = true;
    let typed = [
        Raw::Key(KeyCode::P, true),
        Raw::Char('p'),
        Raw::Key(KeyCode::W, false),
    ];
    let input = rig.frame(&typed);
    assert!(!input.pressed(Action::PAUSE) && input.text().is_empty());
    assert!(input.released(Action::UP));
}

#[test]
fn a_game_of_taps_has_the_whole_phone_and_keeps_its_real_pad() {
    let mut rig = Rig::phone(Bindings::default().without_touch_pad(), TWIN_STICK);
    assert_eq!((rig.discs(), rig.canvas.viewport().w), (vec![], 1280.0));
    assert_eq!(rig.bindings.prompt(Action::PAUSE, Device::Touch), None);
    let south = Control::Pad(Button::South);
    rig.latch.set(&rig.bindings, Source::Pad(0), south, true);
    assert!(rig.frame(&[]).pressed(Action::CONFIRM));
}

/// What comes of one frame's events: each press and release, with the pointer's x.
fn clicks(events: &[Raw]) -> Vec<(&'static str, f32)> {
    let (mut rig, mut seen) = (Rig::new(Bindings::default()), Vec::new());
    for events in [events, &[], &[], &[], &[]] {
        let input = rig.frame(events);
        let changes = [
            ("press", input.pressed(Action::CLICK)),
            ("release", input.released(Action::CLICK)),
            ("cancel", input.click_cancelled()),
        ];
        let changes = changes.into_iter().filter(|&(_, happened)| happened);
        seen.extend(changes.map(|(name, _)| (name, input.pointer().x)));
    }
    seen
}

fn finger(phase: TouchPhase, id: u64, x: f32) -> Raw {
    Raw::Touch(phase, id, vec2(2.0 * x, 0.0))
}

#[test]
fn a_flick_is_pressed_and_released_each_in_its_own_place() {
    let at = |x: f32| Raw::Motion(vec2(2.0 * x, 0.0));
    let [down, up] = [true, false].map(|down| Raw::Button(MouseButton::Left, down));
    let flick = [("press", 10.0), ("release", 50.0)];
    assert_eq!(clicks(&[at(10.0), down, at(50.0), up, at(90.0)]), flick);
    assert_eq!(
        clicks(&[finger(Started, 1, 10.0), finger(Ended, 1, 50.0)]),
        flick
    );
}

#[test]
fn the_first_finger_keeps_the_pointer() {
    let seen = clicks(&[
        finger(Started, 1, 10.0),
        finger(Started, 2, 70.0),
        finger(Cancelled, 2, 70.0),
        finger(Started, 3, 80.0),
        finger(Ended, 1, 20.0),
        finger(Moved, 3, 90.0),
        finger(Ended, 3, 90.0),
    ]);
    assert_eq!(seen, [("press", 10.0), ("release", 20.0)]);
}

#[test]
fn a_drag_that_is_cut_short_is_a_cancel() {
    let cut_by = |last| clicks(&[finger(Started, 1, 10.0), finger(Moved, 1, 50.0), last]);
    let back_at_its_start = [("press", 10.0), ("release", 10.0), ("cancel", 10.0)];
    assert_eq!(cut_by(finger(Cancelled, 1, 50.0)), back_at_its_start);
    assert_eq!(cut_by(Raw::Focus(false))[2].0, "cancel");
}
