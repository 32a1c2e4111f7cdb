//! Sheets whose file says what their frames and animations are.

use super::pack::pack;
use super::{Sheet, json};
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};
use tickquad_decode::Format;

impl Asset for Sheet {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let sheet = assets.cached(name, || read(assets, name))?;
        Ok(sheet.with_tick_rate(assets.tick_rate))
    }
}

fn read(assets: &Assets, name: &str) -> Result<Sheet> {
    let fail = |why: String| Error::new(name, why);
    let data = json::with_extension(name, "json");
    if name.eq_ignore_ascii_case(&data) {
        return json::read(assets, name);
    }
    let bytes = assets.bytes(name)?;
    let picture = assets.decoders.open(&bytes).map_err(fail)?;
    if !matches!(picture.format, Format::Aseprite | Format::Gif) {
        if assets.exists(&data) {
            return json::read(assets, &data);
        }
        let advice =
            "cut it into a grid with `Sheet::load`, or export it from Aseprite with JSON data";
        return Err(fail(format!(
            "this image does not say where its frames are: {advice}"
        )));
    }
    let (size, timeline) = (picture.size.as_vec2(), picture.timeline.clone());
    Sheet::new(name, size, pack(name, picture).map_err(fail)?).with_timeline(timeline)
}
