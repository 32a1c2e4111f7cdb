//! Panels from Aseprite's slices.

use super::Sheet;
use crate::nine_slice::NineSlice;
use tickquad_base::assets::{Asset, Assets};
use tickquad_base::error::{Error, Result};

const ADVICE: &str = "tick \"9-Slices\" in the slice's properties in Aseprite";

impl Sheet {
    /// The slice `name` of `frame` as a panel. It must have "9-Slices" ticked in Aseprite.
    pub fn nine_slice(&self, name: &str, frame: u32) -> Result<NineSlice> {
        let fail = |why: String| Error::new(&self.name, why);
        let key = self.slice_key(name, frame).ok_or_else(|| {
            let names = Vec::from_iter(self.slices());
            fail(format!(
                "frame {frame} has no slice `{name}`; the file has {names:?}"
            ))
        })?;
        let center = key
            .center
            .ok_or_else(|| fail(format!("the slice `{name}` has no centre; {ADVICE}")))?;
        let (part, offset) = (&self.cell(frame).part, self.cell(frame).offset);
        let bounds = key.bounds.offset(part.source.point() - offset);
        let center = center.offset(bounds.point());
        Ok(NineSlice::cut(&part.texture, bounds, center, part.source))
    }
}

/// The first slice with a centre, in the first frame of an Aseprite file.
impl Asset for NineSlice {
    fn load(assets: &Assets, name: &str) -> Result<Self> {
        let sheet: Sheet = Asset::load(assets, name)?;
        let first = sheet
            .slices()
            .find_map(|slice| sheet.nine_slice(slice, 0).ok());
        first.ok_or_else(|| Error::new(name, format!("it has no slice with a centre; {ADVICE}")))
    }
}
