mod schemes;

use super::action::Action;
use super::control::Control::{self, Key, Mouse, Pad};
use super::control::{Button, Source};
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
/// then the first pad plays player 1, the second player 2, and so on. To let players join with
/// whatever they hold, use [`with_seats`](Self::with_seats).
#[derive(Clone, Debug, PartialEq)]
pub struct Bindings {
    list: Vec<Binding>,
    has_touch_pad: bool,
    /// With seats, the share of each `Scheme`. Players rebind only these.
    schemes: Vec<Bindings>,
}

#[derive(Clone, Debug)]
struct Binding {
    action: Action,
    controls: Vec<Control>,
    /// As the game bound them. Touch goes by these: a phone has nothing else to undo a
    /// rebinding with.
    original: Vec<Control>,
    for_monkey: bool,
}

impl PartialEq for Binding {
    fn eq(&self, other: &Self) -> bool {
        self.action == other.action && self.controls == other.controls
    }
}

impl Bindings {
    /// No actions at all.
    pub fn empty() -> Self {
        Self {
            list: Vec::new(),
            has_touch_pad: true,
            schemes: Vec::new(),
        }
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
        let index = self.index(action).unwrap_or(self.list.len());
        assert!(index < 64, "a game can bind at most 64 actions");
        if index == self.list.len() {
            self.list.push(Binding {
                action,
                controls: Vec::new(),
                original: Vec::new(),
                for_monkey: true,
            });
        }
        let binding = &mut self.list[index];
        binding.controls = controls.into_iter().collect();
        binding.original = binding.controls.clone();
        if self.has_seats() {
            self.with_seats()
        } else {
            self
        }
    }

    /// Keeps the monkey from pressing `actions`, such as those that open menus. Without
    /// [`Action::PAUSE`] it does not leave the window either, as that pauses too.
    ///
    /// # Panics
    /// If one of them is not bound yet.
    #[must_use]
    #[track_caller]
    pub fn keep_from_monkey(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        for action in actions {
            let Some(index) = self.index(action) else {
                panic!("bind the action `{action}` before keeping it from the monkey");
            };
            self.list[index].for_monkey = false;
        }
        self
    }

    /// Gives a phone's whole screen to a game that is played by tapping. Real pads still work, but
    /// their buttons get no twins on the screen.
    #[must_use]
    pub fn without_touch_pad(mut self) -> Self {
        self.has_touch_pad = false;
        self
    }

    #[doc(hidden)]
    pub fn has_touch_pad(&self) -> bool {
        self.has_touch_pad
    }

    pub(crate) fn is_kept_from_monkey(&self, action: Action) -> bool {
        self.find(action).is_some_and(|binding| !binding.for_monkey)
    }

    /// Gives one of the game's actions the player's choice of controls.
    pub(crate) fn set(&mut self, action: Action, controls: Vec<Control>) {
        if let Some(index) = self.index(action) {
            self.list[index].controls = controls;
        }
    }

    /// The actions, in the order they were first bound.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.list.iter().map(|binding| binding.action)
    }

    /// What triggers `action`.
    pub fn controls(&self, action: Action) -> &[Control] {
        self.find(action).map_or(&[], |binding| &binding.controls)
    }

    fn index(&self, action: Action) -> Option<usize> {
        self.actions().position(|other| other == action)
    }

    fn find(&self, action: Action) -> Option<&Binding> {
        self.list.iter().find(|binding| binding.action == action)
    }

    /// The highest player that has an action.
    #[doc(hidden)]
    pub fn players(&self) -> u8 {
        self.actions().map(|action| action.player).fold(1, u8::max)
    }

    /// The player, counted from 1, whom a pad plays.
    pub(crate) fn player_at(&self, source: Source) -> u8 {
        match source {
            Source::Pad(index) if self.players() > 1 => index + 1,
            _ => 1,
        }
    }

    /// A bit for each action that `control` triggers.
    #[doc(hidden)]
    pub fn triggered_by(&self, control: Control, source: Source) -> u64 {
        let player = self.player_at(source);
        let mut bits = 0;
        for (index, binding) in self.list.iter().enumerate() {
            let controls = match source {
                Source::Touch => &binding.original,
                _ => &binding.controls,
            };
            let owned = !control.is_pad() || binding.action.player == player;
            bits |= u64::from(owned && controls.contains(&control)) << index;
        }
        bits
    }

    /// The button that the on-screen pad must have for `action`: its first.
    #[doc(hidden)]
    pub fn touch_button(&self, action: Action) -> Option<Button> {
        let is_shown = self.has_touch_pad && action.player == 1;
        let binding = self.find(action).filter(|_| is_shown)?;
        binding.original.iter().find_map(|control| match control {
            Pad(button) => Some(*button),
            _ => None,
        })
    }

    /// Whether a tap on the canvas triggers `action`.
    pub(crate) fn is_tapped(&self, action: Action) -> bool {
        let click = Mouse(MouseButton::Left);
        self.find(action)
            .is_some_and(|binding| binding.original.contains(&click))
    }
}

impl Default for Bindings {
    /// The constants of [`Action`], bound as their docs say.
    fn default() -> Self {
        use KeyCode::*;
        let bindings = Self::empty().with_player(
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
        bindings
            .bind(Action::CANCEL, cancel)
            .bind(Action::CLICK, [Mouse(MouseButton::Left)])
    }
}
