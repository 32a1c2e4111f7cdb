//! Rebinding in a game with seats.

use super::{Settings, rebind};
use crate::input::{Action, Control, Scheme};

impl Settings {
    /// Like [`try_rebind`](Self::try_rebind), for one scheme of a game with seats. It also refuses
    /// a control that the scheme's device does not have, and a key that the other half uses.
    pub fn try_rebind_in(&mut self, scheme: Scheme, action: Action, control: Control) -> bool {
        let fits = match control {
            Control::Key(_) => {
                other_half(scheme).is_some_and(|other| !self.bindings.of(other).uses(control))
            }
            Control::Mouse(_) => scheme == Scheme::LeftKeys,
            Control::Pad(_) => matches!(scheme, Scheme::Pad(_)),
        };
        let Some(share) = self.bindings.of_mut(scheme).filter(|_| fits) else {
            return false;
        };
        let Some(rebound) = rebind::safely(share, action.player(1), control) else {
            return false;
        };
        (*share, self.changed) = (rebound, true);
        true
    }

    /// Gives one scheme the game's own controls again. If the other half of the keyboard has taken
    /// one of those keys, it is reset too.
    pub fn reset_scheme(&mut self, scheme: Scheme) {
        let defaults = self.defaults.of(scheme);
        let mut controls = defaults.actions().flat_map(|it| defaults.controls(it));
        let rival = other_half(scheme)
            .filter(|&other| controls.any(|&control| self.bindings.of(other).uses(control)));
        for scheme in rival.into_iter().chain([scheme]) {
            if let Some(share) = self.bindings.of_mut(scheme) {
                (*share, self.changed) = (self.defaults.of(scheme).clone(), true);
            }
        }
    }
}

fn other_half(scheme: Scheme) -> Option<Scheme> {
    match scheme {
        Scheme::LeftKeys => Some(Scheme::RightKeys),
        Scheme::RightKeys => Some(Scheme::LeftKeys),
        Scheme::Pad(_) => None,
    }
}
