//! Draws the part of a map that is in view.

use std::time::Duration;

use macroquad::prelude::{BLANK, Image, Rect, Vec2, Vec3, Vertex, WHITE, vec2};

use crate::atlas::{Atlas, Region};
use crate::geometry::corners;
use crate::grid::{Area, Grid};
use crate::lattice::Kind;
use crate::layer::{Backdrop, Content, Layer};
use crate::map::Map;
use crate::object::{Object, Run};
use crate::palette::Palette;
use crate::raster::Raster;
use crate::style::Ink;
use crate::tile::Stamp;
use crate::tiles::Tiles;
use tickquad_graphics::{Blend, snap};

/// Quads handed to macroquad at a time: few enough to stay in the CPU's cache, and to fill its
/// draw calls of 5,000 indices with little waste.
const BATCH: usize = 64;
/// Copies of a repeating image along each axis, so that no view can stall a frame.
const REPEATS: f32 = 1024.0;
/// Everything is moved by this invisible part of a pixel. At some scales and offsets an edge falls
/// exactly on the centre of a screen pixel, and rounding errors would flicker between its sides.
const NUDGE: f32 = 1.0 / 128.0;

const INDICES: [u16; 6 * BATCH] = {
    let mut indices = [0; 6 * BATCH];
    let mut i = 0;
    while i < indices.len() {
        indices[i] = (i / 6 * 4) as u16 + [0, 1, 2, 0, 2, 3][i % 6];
        i += 1;
    }
    indices
};

impl Map {
    /// Draws the visible layers through the current camera.
    ///
    /// `view` is the camera's rectangle in map pixels: it selects the tiles to draw, and moves
    /// the layers that have parallax. `time` is the simulated time, for animated tiles.
    pub fn draw(&self, view: Rect, time: Duration) {
        self.draw_layers(view, time, |_| true);
    }

    /// Like [`draw`](Self::draw), for the visible layers that `wanted` accepts. Call it twice to
    /// put sprites between layers.
    pub fn draw_layers(&self, view: Rect, time: Duration, wanted: impl Fn(&Layer) -> bool) {
        for layer in self.layers.iter() {
            if !layer.style.visible || !wanted(layer) {
                continue;
            }
            match layer.style.blend {
                Blend::Normal => self.draw_layer(layer, view, time, None),
                blend => blend.draw(|| self.draw_layer(layer, view, time, None)),
            }
        }
    }

    /// Draws one of this map's tile objects, even a hidden one, or an entity's tile, with the top
    /// left of its [`rect`](Object::rect) at `position`. Other objects draw nothing.
    ///
    /// For things that move or vanish, leave their layer out and draw them with this.
    pub fn draw_object(&self, object: &Object, position: Vec2, time: Duration) {
        let shift = snap(position) - object.rect().point();
        self.paint(time, object.ink, None, |painter| {
            painter.object(object, shift)
        });
    }

    /// A picture of the map's [`bounds`](Self::bounds), with `scale` pixels to each of the map's. It
    /// needs no window. It has the visible layers, without parallax, and LDtk's entities.
    pub fn image(&self, scale: f32) -> Image {
        let (map, time) = (self.clone().without_parallax(), Duration::ZERO);
        let size = (map.bounds.size() * scale).ceil().max(Vec2::ONE);
        let mut raster = Raster {
            image: Image::gen_image_color(size.x as u16, size.y as u16, BLANK),
            corner: map.bounds.point(),
            scale,
            blend: Blend::Normal,
        };
        for layer in map.layers.iter().filter(|layer| layer.style.visible) {
            raster.blend = layer.style.blend;
            map.draw_layer(
                layer,
                map.bounds,
                time,
                Some(&mut |page, quad| raster.draw(page, quad)),
            );
        }
        raster.blend = Blend::Normal;
        for entity in map.objects.iter().filter(|_| map.level.is_some()) {
            let easel: Easel = &mut |page, quad| raster.draw(page, quad);
            map.paint(time, entity.ink, Some(easel), |painter| {
                painter.object(entity, Vec2::ZERO)
            });
        }
        raster.image
    }

    fn draw_layer(&self, layer: &Layer, view: Rect, time: Duration, easel: Option<Easel>) {
        let style = &layer.style;
        let lag = (Vec2::ONE - style.parallax) * (view.center() - style.parallax_origin);
        // From here on, all is in the layer's own scale.
        let shift = snap(lag) / style.scale;
        let origin = style.offset + shift;
        let (corner, size) = (view.point() / style.scale, view.size() / style.scale);
        let view = Rect::new(corner.x, corner.y, size.x, size.y);
        self.paint(time, style.ink(1.0), easel, |painter| {
            painter.scale = style.scale;
            match &layer.content {
                Content::Empty => {}
                Content::Tiles(tiles) => painter.tiles(tiles, origin, view),
                Content::Objects(objects) => painter.objects(&objects.runs, shift, view),
                Content::Image(image) => painter.image(image, origin, view),
            }
        });
    }

    fn paint(
        &self,
        time: Duration,
        ink: Ink,
        easel: Option<Easel>,
        job: impl FnOnce(&mut Painter),
    ) {
        let Palette { atlas, quads, .. } = &mut *self.palette.borrow_mut();
        atlas.refresh();
        quads.resize(BATCH, [Vertex::new2(Vec3::ZERO, Vec2::ZERO, WHITE); 4]);
        let mut painter = Painter {
            map: self,
            atlas,
            scale: 1.0,
            quads,
            count: 0,
            page: 0,
            time,
            ink,
            easel: easel.map(|easel| -> Easel { easel }),
        };
        job(&mut painter);
        painter.flush();
    }
}

/// What takes each quad of a page instead of macroquad.
type Easel<'a> = &'a mut dyn FnMut(&Image, &[Vertex; 4]);

/// Gathers quads, and hands them to macroquad in batches.
struct Painter<'a> {
    map: &'a Map,
    atlas: &'a Atlas,
    scale: f32,
    quads: &'a mut [[Vertex; 4]],
    count: usize,
    page: usize,
    time: Duration,
    ink: Ink,
    easel: Option<Easel<'a>>,
}

impl Painter<'_> {
    fn tiles(&mut self, tiles: &Tiles, origin: Vec2, view: Rect) {
        // A cell whose corner lies between these may reach into the view.
        let start = view.point() - origin - tiles.reach.point();
        let (from, to) = (start - tiles.reach.size(), start + view.size());
        let map = self.map;
        for grid in tiles.drawn() {
            if let Kind::Orthogonal = map.lattice.kind {
                self.rows(tiles, grid, origin, from, to);
                continue;
            }
            map.lattice.visit(map.area, from, to, &mut |cell| {
                if let Some(stamp) = tiles.stamp(grid.get(cell)) {
                    self.stamp(stamp, map.lattice.corner(cell), origin);
                }
            });
        }
    }

    /// The fast way through an orthogonal grid.
    fn rows(&mut self, tiles: &Tiles, grid: &Grid, origin: Vec2, from: Vec2, to: Vec2) {
        let lattice = &self.map.lattice;
        let size = tiles.own_lattice.map_or(lattice.size, |own| own.size);
        let area = Area {
            start: (from / size + 1.0).floor().as_ivec2(),
            end: (to / size).ceil().as_ivec2(),
        };
        grid.prefetch(area);
        for (first, cells) in in_order(grid.rows(area), lattice.upward) {
            for (column, &number) in in_order(cells.iter().enumerate(), lattice.leftward) {
                if number != 0 {
                    let cell = vec2((first.x + column as i32) as f32, first.y as f32) * size;
                    self.stamp(&tiles.stamps[number as usize - 1], cell, origin);
                }
            }
        }
    }

    #[inline(always)]
    fn stamp(&mut self, stamp: &Stamp, cell: Vec2, origin: Vec2) {
        // The origin is added last, so neighbours round their shared edge alike.
        let [a, b, c, d] = stamp.corners;
        let quad = [
            cell + a + origin,
            cell + b + origin,
            cell + c + origin,
            cell + d + origin,
        ];
        let picture = stamp.tile.picture_at(self.time);
        let region = &self.atlas.regions[picture][usize::from(self.ink.tinted)];
        self.quad(region, quad, stamp.alpha);
    }

    fn objects(&mut self, runs: &[Run], shift: Vec2, view: Rect) {
        let view = view.offset(-shift);
        for run in runs.iter().filter(|run| run.bounds.overlaps(&view)) {
            for &index in &run.objects {
                let object = &self.map.objects[index];
                if object.reach().is_some_and(|reach| reach.overlaps(&view)) {
                    self.object(object, shift);
                }
            }
        }
    }

    fn object(&mut self, object: &Object, shift: Vec2) {
        let Some(stamp) = &object.stamp else {
            return;
        };
        // An object of another map may have a picture that this one lacks.
        let Some(regions) = self.atlas.regions.get(stamp.tile.picture_at(self.time)) else {
            return;
        };
        let turn = Vec2::from_angle(object.rotation.to_radians());
        let from_pivot = object.rect().point() - object.pivot;
        let place = |corner| object.pivot + shift + turn.rotate(from_pivot + corner);
        self.ink = object.ink;
        let region = &regions[usize::from(self.ink.tinted)];
        self.quad(region, stamp.corners.map(place), stamp.alpha);
    }

    fn image(&mut self, image: &Backdrop, origin: Vec2, view: Rect) {
        let start = (view.point() - origin) / image.size;
        let count =
            ((start + view.size() / image.size).ceil() - start.floor()).min(Vec2::splat(REPEATS));
        let first = Vec2::select(image.repeat, start.floor(), Vec2::ZERO);
        let count = Vec2::select(image.repeat, count, Vec2::ONE).as_uvec2();
        let region = self.atlas.regions[image.picture][usize::from(self.ink.tinted)];
        for y in 0..count.y {
            for x in 0..count.x {
                let corner = (first + vec2(x as f32, y as f32)) * image.size;
                let whole = corners(corner, image.size).map(|at| at + origin);
                match image.clip {
                    Some(clip) => self.clipped(region, whole, clip),
                    None => self.quad(&region, whole, u8::MAX),
                }
            }
        }
    }

    /// The part of an upright quad that lies in `clip`.
    fn clipped(&mut self, mut region: Region, whole: [Vec2; 4], clip: Rect) {
        let part = whole.map(|at| at.max(clip.point()).min(clip.point() + clip.size()));
        if part[0].cmplt(part[2]).all() {
            let [start, _, end, _] = region.uv;
            region.uv =
                part.map(|at| start + (end - start) * (at - whole[0]) / (whole[2] - whole[0]));
            self.quad(&region, part, u8::MAX);
        }
    }

    // Release builds favour size, and would otherwise pay for a call with each tile.
    #[inline(always)]
    fn quad(&mut self, region: &Region, corners: [Vec2; 4], alpha: u8) {
        let mut color = self.ink.color;
        if alpha != u8::MAX {
            color[3] = ((u16::from(color[3]) * u16::from(alpha) + 127) / 255) as u8;
        }
        if region.page != self.page || self.count == BATCH {
            self.flush();
            self.page = region.page;
        }
        for (i, vertex) in self.quads[self.count].iter_mut().enumerate() {
            vertex.position.x = corners[i].x + NUDGE;
            vertex.position.y = corners[i].y + NUDGE;
            vertex.uv = region.uv[i];
            vertex.color = color;
        }
        self.count += 1;
    }

    fn flush(&mut self) {
        let count = std::mem::take(&mut self.count);
        if count == 0 {
            return;
        }
        if self.scale != 1.0 {
            for vertex in self.quads[..count].as_flattened_mut() {
                vertex.position *= self.scale;
            }
        }
        let (page, quads) = (&self.atlas.pages[self.page], &self.quads[..count]);
        match &mut self.easel {
            None => page.draw_quads(quads, &INDICES[..6 * count]),
            Some(easel) => quads.iter().for_each(|quad| easel(page.image(), quad)),
        }
    }
}

fn in_order<I: DoubleEndedIterator>(mut items: I, reverse: bool) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || {
        if reverse {
            items.next_back()
        } else {
            items.next()
        }
    })
}
