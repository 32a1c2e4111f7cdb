//! The kerning of pairs: from `GPOS`, or from the older `kern` table if `GPOS` has none.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use ttf_parser::gpos::{Device, PairAdjustment, PositioningSubtable};
use ttf_parser::opentype_layout::LayoutTable;
use ttf_parser::{Face, GlyphId, Tag};

/// Chinese and Japanese text has no end of pairs.
const MAX_REMEMBERED: usize = 20_000;

pub struct Kerning {
    /// The lookups of each script's `kern` feature. Those of Latin come first.
    scripts: Vec<BTreeSet<u16>>,
    has_any: bool,
    pairs: RefCell<BTreeMap<u32, f32>>,
}

impl Kerning {
    pub fn new(face: &Face) -> Self {
        let scripts = face.tables().gpos.map(scripts).unwrap_or_default();
        Self {
            has_any: !scripts.is_empty() || face.tables().kern.is_some(),
            scripts,
            pairs: RefCell::default(),
        }
    }

    /// What to add to the advance of `left`, in the font's own units.
    pub fn between<'a>(&self, left: u16, right: u16, face: impl FnOnce() -> Face<'a>) -> f32 {
        if !self.has_any {
            return 0.0;
        }
        let mut pairs = self.pairs.borrow_mut();
        if pairs.len() == MAX_REMEMBERED {
            pairs.clear();
        }
        let pair = pairs.entry(u32::from(left) << 16 | u32::from(right));
        *pair.or_insert_with(|| self.look_up(&face(), GlyphId(left), GlyphId(right)))
    }

    fn look_up(&self, face: &Face, left: GlyphId, right: GlyphId) -> f32 {
        if self.scripts.is_empty() {
            let tables = face.tables().kern.iter().flat_map(|kern| kern.subtables);
            let tables = tables.filter(|it| it.horizontal && !it.variable && !it.has_cross_stream);
            let amounts = tables.filter_map(|table| table.glyphs_kerning(left, right));
            return amounts.map(f32::from).sum();
        }
        // Nothing tells us the text's script, so the first one that kerns the pair decides.
        let by_lookup = |&lookup: &u16| adjustment(face, lookup, left, right);
        let mut amounts = (self.scripts.iter()).map(|it| it.iter().filter_map(by_lookup).sum());
        amounts.find(|&amount| amount != 0.0).unwrap_or(0.0)
    }
}

fn scripts(gpos: LayoutTable) -> Vec<BTreeSet<u16>> {
    let latin = gpos.scripts.find(Tag::from_bytes(b"latn"));
    let mut all = Vec::new();
    for script in latin.into_iter().chain(gpos.scripts) {
        let indices = (script.default_language.iter()).flat_map(|it| it.feature_indices);
        let features = indices.filter_map(|index| gpos.features.get(index));
        let kerns = features.filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        let mut lookups = BTreeSet::new();
        lookups.extend(kerns.flat_map(|feature| feature.lookup_indices));
        if !lookups.is_empty() && !all.contains(&lookups) {
            all.push(lookups);
        }
    }
    all
}

/// What the first of a lookup's subtables that knows the pair says.
fn adjustment(face: &Face, lookup: u16, left: GlyphId, right: GlyphId) -> Option<f32> {
    let lookup = face.tables().gpos?.lookups.get(lookup)?;
    let (first, second) = lookup.subtables.into_iter().find_map(|table| {
        let PositioningSubtable::Pair(pairs) = table else {
            return None;
        };
        let index = pairs.coverage().get(left)?;
        match pairs {
            PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right),
            PairAdjustment::Format2 {
                classes, matrix, ..
            } => matrix.get((classes.0.get(left), classes.1.get(right))),
        }
    })?;
    let variation = match (first.x_advance_device, face.tables().gdef) {
        (Some(Device::Variation(at)), Some(gdef)) => {
            gdef.glyph_variation_delta(at.outer_index, at.inner_index, face.variation_coordinates())
        }
        _ => None,
    };
    Some(f32::from(first.x_advance) + f32::from(second.x_placement) + variation.unwrap_or(0.0))
}
