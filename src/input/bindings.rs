use super::Control::{self, Key, Mouse, Pad};
use super::{Action, Button};
use macroquad::input::{KeyCode, MouseButton};

/// Which controls trigger which actions, for up to 64 actions.
///
/// ```
/// use macroquad::input::KeyCode;
/// use tickquad::{Action, Bindings, Button, Control::{Key, Pad}};
///
/// const JUMP: Action = Action::new("Jump");
/// let bindings = Bindings::default().bind(JUMP, [Key(KeyCode::Space), Pad(Button::South)]);
/// ```
///
/// Every pad plays player 1, unless an action of [another player](Action::player) is bound:
/// then the first pad plays player 1, the second player 2, and so on.
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(Action, Vec<Control>)>);

impl Bindings {
    /// No actions at all.
    pub fn empty() -> Self {
        Self(Vec::new())
    }

    /// The defaults, split in two: player 1 has WASD, Space and Q; player 2 has the arrows,
    /// Enter and Backspace. Each has a pad.
    pub fn two_players() -> Self {
        use KeyCode::*;
        (Self::default().with_player(1, [&[W], &[S], &[A], &[D], &[Space], &[Q], &[Escape]]))
            .with_player(
                2,
                [
                    &[Up],
                    &[Down],
                    &[Left],
                    &[Right],
                    &[Enter],
                    &[Backspace],
                    &[P],
                ],
            )
    }

    fn with_player(mut self, player: u8, keys: [&[KeyCode]; 7]) -> Self {
        let standard: [(Action, &[Button]); 7] = [
            (Action::UP, &[Button::Up, Button::StickUp]),
            (Action::DOWN, &[Button::Down, Button::StickDown]),
            (Action::LEFT, &[Button::Left, Button::StickLeft]),
            (Action::RIGHT, &[Button::Right, Button::StickRight]),
            (Action::CONFIRM, &[Button::South]),
            (Action::CANCEL, &[Button::East]),
            (Action::PAUSE, &[Button::Start]),
        ];
        for ((action, buttons), keys) in standard.into_iter().zip(keys) {
            let keys = keys.iter().copied().map(Key);
            let controls = keys.chain(buttons.iter().copied().map(Pad));
            self = self.bind(action.player(player), controls);
        }
        self
    }

    /// Makes `controls`, and no others, trigger `action`.
    ///
    /// # Panics
    /// At the 65th action.
    #[must_use]
    pub fn bind(mut self, action: Action, controls: impl IntoIterator<Item = Control>) -> Self {
        self.set(action, controls.into_iter().collect());
        self
    }

    pub(crate) fn set(&mut self, action: Action, controls: Vec<Control>) {
        match self.index(action) {
            Some(index) => self.0[index].1 = controls,
            None => self.0.push((action, controls)),
        }
        assert!(self.0.len() <= 64, "a game can bind at most 64 actions");
    }

    /// The actions, in the order they were first bound.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.0.iter().map(|&(action, _)| action)
    }

    /// What triggers `action`.
    pub fn controls(&self, action: Action) -> &[Control] {
        self.index(action).map_or(&[], |index| &self.0[index].1)
    }

    /// Makes `control` the action's only key, or only pad button. Another action that used it
    /// loses it, and gets the old controls if it would be left with none.
    pub(crate) fn rebind(&mut self, action: Action, control: Control) {
        let Some(index) = self.index(action) else {
            return;
        };
        let same_device = |other: &Control| other.is_pad() == control.is_pad();
        let old: Vec<_> = self.0[index].1.extract_if(.., |c| same_device(c)).collect();
        // Actions that already shared the control go on sharing it.
        if !old.contains(&control) {
            for (other, controls) in &mut self.0 {
                let own_pad = control.is_pad() && other.player != action.player;
                if controls.contains(&control) && !own_pad {
                    controls.retain(|&c| c != control);
                    if !controls.iter().any(same_device) {
                        controls.extend(&old);
                    }
                }
            }
        }
        self.0[index].1.insert(0, control);
    }

    fn index(&self, action: Action) -> Option<usize> {
        self.actions().position(|other| other == action)
    }

    /// A bit for each action that `control` triggers, if it is on pad number `pad` (from 0).
    pub(crate) fn triggered_by(&self, control: Control, pad: u8) -> u64 {
        let any_pad = self.actions().all(|action| action.player == 1);
        let mut bits = 0;
        for (index, (action, controls)) in self.0.iter().enumerate() {
            let owned = !control.is_pad() || any_pad || action.player == pad + 1;
            bits |= u64::from(owned && controls.contains(&control)) << index;
        }
        bits
    }
}

impl Default for Bindings {
    /// The constants of [`Action`], bound as their docs say.
    fn default() -> Self {
        use KeyCode::*;
        let mut bindings = Self::empty().with_player(
            1,
            [
                &[Up, W],
                &[Down, S],
                &[Left, A],
                &[Right, D],
                &[Enter, Space, Z, KpEnter],
                &[X, Backspace],
                &[Escape, P],
            ],
        );
        let cancel = [
            bindings.controls(Action::CANCEL),
            &[Mouse(MouseButton::Right)],
        ]
        .concat();
        bindings.set(Action::CANCEL, cancel);
        bindings.bind(Action::CLICK, [Mouse(MouseButton::Left)])
    }
}
