//! A test card of smooth art, groups and clips. `smooth.json` lists what it must show.

use macroquad::prelude::*;
use tickquad::{
    Assets, Config, Frame, Game, NineSlice, Pose, Result, Shader, Sheet, Texture, Tick,
};

struct Data {
    square: Texture,
    frames: Sheet,
    /// The file's, and some whose sides are no powers of two, which WebGL 1 has no mipmaps for.
    stripes: [Texture; 2],
    panel: NineSlice,
    /// It keeps pictures out of the atlas.
    own: Shader,
}

struct Card;

impl Game for Card {
    type Data = Data;

    async fn load(assets: &Assets) -> Result<Data> {
        let stripes: Texture = assets.load("stripes.png").await?;
        let odd = stripes.image().sub_image(Rect::new(0.0, 0.0, 504.0, 301.0));
        Ok(Data {
            square: assets.load("white-square.png").await?,
            frames: Sheet::load(assets, "red-blue.png", 16, 16).await?,
            stripes: [stripes, Texture::from_image(odd)],
            panel: NineSlice::new(&assets.load("red-blue.png").await?, 4.0),
            own: assets.load("own.glsl").await?,
        })
    }

    fn configure(conf: &mut macroquad::conf::Conf) {
        conf.miniquad_conf.window_width = 640;
        conf.miniquad_conf.window_height = 360;
    }

    fn new(_: &Data, _: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &Data, _: &mut Tick) {}

    fn draw(&self, data: &Data, frame: &Frame) {
        let canvas = frame.canvas;
        let at = |x, y| Pose::at(vec2(x, y)).origin(Vec2::ZERO);
        let row = || {
            data.square.draw_posed(at(0.0, 0.0).scale(3.0));
            data.frames.draw_frame_posed(0, at(50.0, 0.0).scale(3.0));
            data.frames
                .draw_frame_posed(0, at(110.0, 10.0).scale(0.0625));
            for (x, stripes) in [120.0, 160.0].into_iter().zip(&data.stripes) {
                stripes.draw_posed(at(x, 0.0).scale(0.06));
            }
        };
        canvas.fill(WHITE);
        row();
        at(0.0, 50.0).draw_group(Vec2::ZERO, || data.own.draw(row));
        canvas
            .offscreen(BLANK, || at(0.0, 100.0).draw_group(Vec2::ZERO, row))
            .draw();

        let tilted = at(240.0, 20.0).rotation(0.3).tint(WHITE.with_alpha(0.5));
        let panel = || data.panel.draw(Rect::new(0.0, 0.0, 60.0, 50.0));
        let left = Rect::new(0.0, 0.0, 20.0, 50.0);
        tilted.draw_group(Vec2::ZERO, || canvas.clip(left, panel));
        at(240.0, 100.0).draw_group(Vec2::ZERO, || canvas.clip(left, panel));
        println!(r#"{{"build":1,"ticks":{},"note":"smooth"}}"#, frame.ticks);
    }
}

pub fn main() {
    let mut config = Config::new("card");
    config.pixel_art = false;
    tickquad::run::<Card>(config);
}
