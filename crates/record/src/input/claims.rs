/// What `draw` asks of the devices. It lasts one frame, so an error screen or a restart undoes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claims {
    pub hides_cursor: bool,
    /// Whether a GUI has the pointer, if there is a GUI.
    pub pointer: Option<bool>,
    /// Whether a GUI has the keys.
    pub keys: bool,
}

impl Claims {
    /// All that either asks for.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self {
            hides_cursor: self.hides_cursor || other.hides_cursor,
            pointer: self.pointer.max(other.pointer),
            keys: self.keys || other.keys,
        }
    }
}
