use crate::game::Frame;
use macroquad::color::BLACK;
use serde::{Deserialize, Serialize};

/// A stack of scenes, usually the variants of your own enum. Only the top one is updated.
///
/// ```
/// use tickquad::{Go, Scenes};
///
/// #[derive(Debug, PartialEq)]
/// enum Scene { Level, Inventory }
///
/// let mut scenes = Scenes::new(Scene::Level);
/// scenes.update(|_level| Go::overlay(Scene::Inventory));
/// assert_eq!(scenes.top(), &Scene::Inventory);
/// scenes.update(|_inventory| Go::pop());
/// assert_eq!(scenes.top(), &Scene::Level);
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenes<S> {
    layers: Vec<Layer<S>>,
    fade: Option<Fade<S>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Layer<S> {
    scene: S,
    overlay: bool,
    /// Whether it ran in the last tick. If not, there is no movement to interpolate.
    updated: bool,
}

/// Darkens for `ticks`, makes the `change`, and brightens for as long again.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Fade<S> {
    change: Option<Change<S>>,
    ticks: u32,
    elapsed: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Change<S> {
    Push(S),
    Overlay(S),
    Replace(S),
    Reset(S),
    Pop,
}

/// Where to go from a scene: what its update returns.
#[derive(Clone, Debug)]
#[must_use]
pub struct Go<S> {
    change: Option<Change<S>>,
    fade: u32,
}

impl<S> Go<S> {
    fn now(change: Option<Change<S>>) -> Self {
        Self { change, fade: 0 }
    }

    /// Nowhere.
    pub fn stay() -> Self {
        Self::now(None)
    }

    /// To `scene`, which hides this one until it pops.
    pub fn push(scene: S) -> Self {
        Self::now(Some(Change::Push(scene)))
    }

    /// To `scene`, which is drawn over this one until it pops.
    pub fn overlay(scene: S) -> Self {
        Self::now(Some(Change::Overlay(scene)))
    }

    /// To `scene`, in place of this one. It is an overlay if this one was.
    pub fn replace(scene: S) -> Self {
        Self::now(Some(Change::Replace(scene)))
    }

    /// To `scene`, in place of the whole stack.
    pub fn reset(scene: S) -> Self {
        Self::now(Some(Change::Reset(scene)))
    }

    /// Back to the scene below. The last scene stays.
    pub fn pop() -> Self {
        Self::now(Some(Change::Pop))
    }

    /// Goes through black: `ticks` to darken and as many to brighten, with no scene updated.
    pub fn fade(self, ticks: u32) -> Self {
        Self {
            fade: ticks,
            ..self
        }
    }
}

impl<S> Scenes<S> {
    /// A stack of one scene.
    pub fn new(first: S) -> Self {
        let mut scenes = Self {
            layers: Vec::new(),
            fade: None,
        };
        scenes.change(Change::Push(first));
        scenes
    }

    /// The scene that is being played.
    pub fn top(&self) -> &S {
        &self.layers[self.layers.len() - 1].scene
    }

    /// All scenes, from the bottom up.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.layers.iter().map(|layer| &layer.scene)
    }

    /// All scenes, from the bottom up.
    pub fn iter_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut S> {
        self.layers.iter_mut().map(|layer| &mut layer.scene)
    }

    /// Whether a fade is under way.
    pub fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    /// Runs one tick: moves a fade on, or else calls `update` with the top scene and goes where
    /// it says.
    pub fn update(&mut self, update: impl FnOnce(&mut S) -> Go<S>) {
        self.layers
            .iter_mut()
            .for_each(|layer| layer.updated = false);
        if let Some(mut fade) = self.fade.take() {
            fade.elapsed += 1;
            if let Some(change) = fade.change.take_if(|_| fade.elapsed == fade.ticks) {
                self.change(change);
            }
            self.fade = Some(fade).filter(|fade| fade.elapsed / 2 < fade.ticks);
        } else if let Some(top) = self.layers.last_mut() {
            top.updated = true;
            let go = update(&mut top.scene);
            self.go(go);
        }
    }

    /// Changes scene from outside. That takes the place of a fade under way.
    pub fn go(&mut self, go: Go<S>) {
        match (go.change, go.fade) {
            (None, _) => {}
            (Some(change), 0) => {
                self.fade = None;
                self.change(change);
            }
            (change, ticks) => {
                self.fade = Some(Fade {
                    change,
                    ticks,
                    elapsed: 0,
                })
            }
        }
    }

    fn change(&mut self, change: Change<S>) {
        let (scene, overlay) = match change {
            Change::Push(scene) => (scene, false),
            Change::Overlay(scene) => (scene, true),
            Change::Replace(scene) => (scene, self.layers.pop().is_some_and(|old| old.overlay)),
            Change::Reset(scene) => {
                self.layers.clear();
                (scene, false)
            }
            Change::Pop => return self.layers.truncate((self.layers.len() - 1).max(1)),
        };
        self.layers.push(Layer {
            scene,
            overlay,
            updated: false,
        });
    }

    /// Calls `draw` with each scene that shows, from the bottom up, and then draws the fade.
    /// Each scene starts with the camera reset.
    pub fn draw(&self, frame: &Frame, mut draw: impl FnMut(&S, &Frame)) {
        let lowest = self.layers.iter().rposition(|layer| !layer.overlay);
        for layer in &self.layers[lowest.unwrap_or(0)..] {
            frame.canvas.reset();
            draw(
                &layer.scene,
                &if layer.updated {
                    *frame
                } else {
                    frame.at_rest()
                },
            );
        }
        if let Some(fade) = &self.fade {
            let progress = (fade.elapsed as f32 + frame.alpha) / fade.ticks as f32;
            frame
                .canvas
                .fill(BLACK.with_alpha(1.0 - (progress - 1.0).abs()));
        }
    }
}
