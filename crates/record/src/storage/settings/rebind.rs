//! Rebinding that cannot lock a player out.

use crate::input::{Action, Bindings, Control};
use macroquad::input::KeyCode;
use std::mem::discriminant;

/// No other key replaces it: the controls screen could not bind it again, as it cancels there.
const ESCAPE: Control = Control::Key(KeyCode::Escape);

/// A menu cannot be worked if one control does two of these.
const MENU_ACTIONS: [Action; 8] = [
    Action::UP,
    Action::DOWN,
    Action::LEFT,
    Action::RIGHT,
    Action::CONFIRM,
    Action::CANCEL,
    Action::PAUSE,
    Action::CLICK,
];

/// `before` with `control` bound to `action`, if there is a way to do that and stay playable.
pub(super) fn safely(before: &Bindings, action: Action, control: Control) -> Option<Bindings> {
    before.actions().find(|&known| known == action)?;
    let same_kind = |other: &Control| discriminant(other) == discriminant(&control);
    let controls = before.controls(action).iter().copied();
    let gives_way = |old: &Control| same_kind(old) && (*old != ESCAPE || control == ESCAPE);
    let (replaced, mut kept): (Vec<_>, Vec<_>) = controls.partition(gives_way);
    kept.insert(0, control);
    let mut shared = before.clone();
    shared.set(action, kept);
    if replaced.contains(&control) {
        return stays_playable(before, &shared).then_some(shared);
    }

    let mut swapped = shared.clone();
    for other in rivals(before, action, control) {
        let mut controls = before.controls(other).to_vec();
        controls.retain(|&it| it != control);
        if !controls.iter().any(same_kind) {
            controls.extend(&replaced);
        }
        swapped.set(other, controls);
    }
    let mut ways = [swapped, shared].into_iter();
    ways.find(|after| stays_playable(before, after))
}

/// The other actions that `control` triggers. Each player has a pad of their own.
fn rivals(bindings: &Bindings, action: Action, control: Control) -> impl Iterator<Item = Action> {
    bindings.actions().filter(move |&other| {
        other != action
            && bindings.controls(other).contains(&control)
            && (!control.is_pad() || other.player == action.player)
    })
}

/// Whether whoever could do an action with only keys, only a pad or no pad still can.
fn stays_playable(before: &Bindings, after: &Bindings) -> bool {
    let devices: [fn(Control) -> bool; 3] = [
        |control| matches!(control, Control::Key(_)),
        |control| control.is_pad(),
        |control| !control.is_pad(),
    ];
    let can_do = |bindings: &Bindings, action, device: fn(Control) -> bool| {
        let mut controls = bindings.controls(action).iter();
        controls.any(|&control| device(control) && !clashes(bindings, action, control))
    };
    before.actions().all(|action| {
        let mut had = devices.iter().filter(|&&it| can_do(before, action, it));
        had.all(|&device| can_do(after, action, device))
    })
}

/// Whether `control` also does something that makes it useless for `action`.
fn clashes(bindings: &Bindings, action: Action, control: Control) -> bool {
    // Every player works the menus, so whose action it is makes no difference.
    let this = action.player(1);
    let others = rivals(bindings, action, control).map(|other| other.player(1));
    others.filter(|&other| other != this).any(|other| {
        other == Action::PAUSE || MENU_ACTIONS.contains(&this) && MENU_ACTIONS.contains(&other)
    })
}
