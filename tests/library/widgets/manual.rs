//! The code of `docs/widgets.md`, in a game that runs it.

use macroquad::prelude::*;
use serde::{Deserialize, Serialize};
use tickquad::ui::{self, Gesture, Gestures, Hitbox, Signal, Style, Ui, Widget};
use tickquad::{Assets, Config, Frame, Game, Harness, NineSlice, Pose, Result, Texture, Tick};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Id {
    Speed,
    Hints,
    EndTurn,
    Card(usize),
    Foe(usize),
}

struct Data {
    paper: Texture,
    plank: Texture,
}

#[derive(Default)]
struct State {
    ui: Ui<Id>,
    hand: Vec<String>,
    speed: f32,
    has_hints: bool,
    turn: u32,
    gestures: Gestures,
    marker: Vec2,
    pan: Vec2,
    zoom: f32,
}

impl State {
    fn widgets(&self) -> Vec<Widget<Id>> {
        let rows: Vec<Rect> = ui::column(Rect::new(200.0, 110.0, 116.0, 64.0), 3, 2.0).collect();
        let mut widgets = vec![
            Widget::slider(Id::Speed, "Speed", rows[0], self.speed),
            Widget::toggle(Id::Hints, "Hints", rows[1], self.has_hints),
            Widget::button(Id::EndTurn, "End turn", rows[2]).tip("The foes move next."),
        ];
        for (index, name) in self.hand.iter().enumerate() {
            let area = Rect::new(40.0 + 24.0 * index as f32, 110.0, 40.0, 60.0);
            let card = Widget::area(Id::Card(index), name, area);
            widgets.push(card.turned(0.2 * (index as f32 - 1.0)).draggable());
        }
        widgets
            .push(Widget::area(Id::Foe(0), "Slime", Rect::new(140.0, 20.0, 40.0, 40.0)).target());
        widgets
    }

    fn play(&mut self, card: usize, _foe: usize) {
        self.hand.remove(card);
    }

    fn draw_card(&self, id: Id, art: &Texture) -> Option<()> {
        let Hitbox { area, rotation } = self.ui.hitbox(id)?;
        let mut center = area.center();
        if self.ui.carried() == Some(id) {
            center += self.ui.drag().unwrap_or(vec2(0.0, -20.0));
        } else if self.ui.focus() == Some(id) {
            center.y -= 8.0;
        }
        art.draw_posed(Pose::at(center).rotation(rotation));
        Some(())
    }
}

impl Game for State {
    type Data = Data;

    async fn load(_: &Assets) -> Result<Data> {
        let [paper, plank] =
            [BEIGE, BROWN].map(|it| Texture::from_image(Image::gen_image_color(16, 16, it)));
        Ok(Data { paper, plank })
    }

    fn new(_: &Data, _: &mut Tick) -> Self {
        let hand = ["Guard", "Strike", "Heal"].map(String::from).into();
        let mut state = Self {
            hand,
            zoom: 1.0,
            ..Self::default()
        };
        state.ui.set(state.widgets());
        state
    }

    fn update(&mut self, _: &Data, tick: &mut Tick) {
        match self.ui.update(tick) {
            Some(Signal::Picked(Id::EndTurn)) => self.turn += 1,
            Some(Signal::Slid(Id::Speed, level)) => self.speed = level,
            Some(Signal::Toggled(Id::Hints, is_on)) => self.has_hints = is_on,
            Some(Signal::Dropped(Id::Card(card), Id::Foe(foe))) => self.play(card, foe),
            _ => {}
        }
        match self.gestures.update(tick) {
            Some(Gesture::Tap(point)) => self.marker = point,
            Some(Gesture::Drag { by, .. }) => self.pan += by,
            Some(Gesture::Pinch { zoom, .. }) => self.zoom *= zoom,
            _ => {}
        }
        self.ui.set(self.widgets());
    }

    fn draw(&self, data: &Data, frame: &Frame) {
        for index in 0..self.hand.len() {
            self.draw_card(Id::Card(index), &data.paper);
        }
        self.ui.draw(frame);
    }

    fn style(data: &Data, style: &mut Style) {
        style.highlight = ORANGE;
        style.skin.panel = Some(NineSlice::new(&data.paper, 6.0));
        style.skin.button = Some(NineSlice::new(&data.plank, 4.0));
        style.skin.padding = 8.0;
    }
}

#[test]
fn the_manuals_game_plays() {
    let mut play = Harness::<State>::new(Config::new("manual"));
    play.drag_onto("Strike", "Slime").click_on("End turn");
    let game = play.pinch(vec2(40.0, 40.0), 16.0, 32.0).game();
    assert_eq!((game.hand.join(" "), game.turn), ("Guard Heal".into(), 1));
    assert!((game.zoom - 2.0).abs() < 0.001);
}

#[test]
fn every_block_of_the_manual_is_here() {
    let bare = |code: &str| code.replace(char::is_whitespace, "");
    let page = include_str!("../../../docs/widgets.md");
    let blocks = Vec::from_iter(page.split("```rust").skip(1));
    assert!(blocks.len() > 5);
    for block in blocks {
        let code = block.split_once("```").unwrap().0;
        assert!(
            bare(include_str!("manual.rs")).contains(&bare(code)),
            "not compiled:\n{code}"
        );
    }
}
