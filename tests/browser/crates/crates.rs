//! Added to the probe game: a call into each kind of crate that needs JavaScript of its own.

mod churn;
mod things;

use egui_macroquad::egui;
use macroquad::miniquad::info;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(inline_js = "export const twice = (number) => 2 * number;")]
extern "C" {
    fn twice(number: u32) -> u32;
}

pub fn report() {
    let started = web_time::Instant::now();
    let window = web_sys::window().unwrap();
    // JavaScript calls back into Rust, later.
    let callback = Closure::once_into_js(move || {
        info!("{}", format!("waited {}", started.elapsed().as_millis()));
    });
    window
        .set_timeout_with_callback_and_timeout_and_arguments_0(callback.unchecked_ref(), 50)
        .unwrap();
    let facts = format!(
        "rand={} chrono={} js-sys={} web-sys={} snippet={}",
        rand::random::<u64>(),
        chrono::Utc::now().timestamp(),
        js_sys::encode_uri_component("é"),
        window.inner_width().unwrap().as_f64().unwrap(),
        twice(21),
    );
    info!("{}", facts);
    let hash = churn::churn(1, |things| things.clone());
    info!("{}", format!("hecs={hash:016x}"));
}

pub fn panel(frame: &tickquad::Frame) {
    egui_macroquad::ui(|ctx| {
        egui::SidePanel::left("tools").show(ctx, |ui| {
            let button = egui::Button::new("Press").min_size(egui::vec2(150.0, 150.0));
            if ui.add(button).clicked() {
                info!("pressed");
                // This goes through two plugins: quad-url's, which calls sapp-jsutils'.
                ctx.open_url(egui::OpenUrl::same_tab("#pressed"));
            }
        });
        frame.block_pointer(ctx.is_pointer_over_area() || ctx.wants_pointer_input());
        frame.block_keys(ctx.wants_keyboard_input());
    });
    egui_macroquad::draw();
}
