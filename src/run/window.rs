//! Opening the window.

use super::{crash, flags::Flags, fullscreen::Fullscreen, host::Host};
use crate::sim::Hooks;
use macroquad::miniquad::conf::{Conf, Icon};
use macroquad::prelude::*;
use tickquad_base::assets::Asset;
use tickquad_base::config::Config;
use tickquad_base::platform;
use tickquad_graphics::{Texture, gpu, shader};

pub(super) fn open(hooks: Hooks, config: Config, flags: Flags) {
    let fullscreen = Fullscreen::new(&config, &flags);
    let mut conf = conf(&config, fullscreen.was_on());
    (hooks.configure)(&mut conf);
    let opens_fullscreen = conf.miniquad_conf.fullscreen;
    let is_smooth = conf.default_filter_mode == FilterMode::Linear;
    platform::prepare_window(&mut conf.miniquad_conf);
    report_failure_to_open(config.title, flags.is_live() && !flags.ends_by_itself());
    macroquad::Window::from_config(conf, async move {
        drop(std::panic::take_hook());
        crash::install(config.id, &flags);
        prevent_quit(); // closing the window must still write the recording
        platform::window_opened(opens_fullscreen);
        shader::compile_on_load();
        gpu::set_smooth(is_smooth);
        let mut host = Host::new(hooks, config, flags, fullscreen);
        let code = host.run().await;
        host.speaker.hush();
        platform::exit(code);
    });
}

/// miniquad panics when it finds no display or no OpenGL.
fn report_failure_to_open(title: &'static str, has_player: bool) {
    std::panic::set_hook(Box::new(move |info| {
        platform::fail(&format!(
            "no display: the window could not be opened. `--headless --ticks N` runs without \
             one.\n({info})"
        ));
        if has_player {
            let advice = "This game needs OpenGL. Updating the graphics driver usually helps.";
            platform::alert(title, advice);
        }
        platform::exit(1);
    }));
}

fn conf(config: &Config, fullscreen: bool) -> macroquad::conf::Conf {
    let room = vec2(1280.0, 720.0) / config.size();
    let size = config.size() * room.min_element().floor().max(1.0);
    macroquad::conf::Conf {
        miniquad_conf: Conf {
            window_title: config.title.into(),
            window_width: size.x as i32,
            window_height: size.y as i32,
            high_dpi: true,
            fullscreen,
            icon: if platform::IS_NATIVE {
                icon(config)
            } else {
                None
            },
            ..Default::default()
        },
        default_filter_mode: if config.pixel_art {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        },
        ..Default::default()
    }
}

fn icon(config: &Config) -> Option<Icon> {
    fn scaled<const BYTES: usize>(icon: &Texture) -> [u8; BYTES] {
        let (image, side) = (icon.image(), (BYTES / 4).isqrt());
        std::array::from_fn(|byte| {
            let (x, y) = (
                byte / 4 % side * image.width() / side,
                byte / 4 / side * image.height() / side,
            );
            image.bytes[(y * image.width() + x) * 4 + byte % 4]
        })
    }
    let icon = Texture::load(&config.assets(), config.icon?).ok()?;
    Some(Icon {
        small: scaled(&icon),
        medium: scaled(&icon),
        big: scaled(&icon),
    })
}
