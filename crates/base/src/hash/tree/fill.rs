//! Values for the fields that a newer build has and an older tree lacks.

use super::node::*;
use std::cell::Cell;

/// A field that serde found missing, and has no default for.
pub struct Fill<'a> {
    pub owner: &'static str,
    pub field: &'static str,
    /// Its value in the first such struct of a fresh state.
    sample: Option<Node<'a>>,
    pub was_zeroed: Cell<bool>,
}

impl<'a> Fill<'a> {
    pub fn new(owner: &'static str, field: &'static str, fresh: Option<Node<'a>>) -> Self {
        Self {
            owner,
            field,
            sample: fresh.and_then(|fresh| find(fresh, owner, field)),
            was_zeroed: Cell::new(false),
        }
    }

    /// `twin` is what a fresh state has in the place of the struct that is being read.
    pub fn value(&self, twin: Option<Node<'a>>) -> Node<'a> {
        let value = twin.and_then(|twin| twin.field(self.field)).or(self.sample);
        self.was_zeroed.set(value.is_none());
        value.unwrap_or(Node::literal(&[ZERO]))
    }
}

fn find<'a>(node: Node<'a>, owner: &str, field: &str) -> Option<Node<'a>> {
    match node.tag() {
        SOME | VARIANT => return find(node.held()?, owner, field),
        STRUCT if node.rest().name() == Some(owner) && node.field(field).is_some() => {
            return node.field(field);
        }
        LIST..=STRUCT => {}
        _ => return None,
    }
    let (mut body, is_struct) = (node.body(), node.tag() == STRUCT);
    loop {
        if is_struct {
            body.name()?;
        }
        if let Some(found) = find(body.value()?, owner, field) {
            return Some(found);
        }
    }
}
