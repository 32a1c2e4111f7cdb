//! A tree as a person reads it. What `hash` does not tell apart, such as the order of a map or the
//! sign of a zero, looks the same.

use super::node::*;
use std::fmt;

/// It prints as `enemies[3].target was 7, then 2`.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub path: String,
    pub was: String,
    pub then: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} was {}, then {}", self.path, self.was, self.then)
    }
}

impl Tree {
    /// The first field in which `later` differs.
    pub fn first_difference(&self, later: &Self) -> Option<Difference> {
        self.root().difference(later.root(), true)
    }

    /// The same between two versions of a game: it passes over fields that only one of them has.
    pub fn first_shared_difference(&self, later: &Self) -> Option<Difference> {
        self.root().difference(later.root(), false)
    }
}

/// A part of a value, after the step that leads to it: `.target`, `[3]` or `["key"]`.
pub type Part<'a> = (String, Node<'a>);

impl<'a> Node<'a> {
    /// A number, a text in quotes or the name of a variant. Empty for a struct, list or map.
    pub fn value(self) -> String {
        self.try_value().unwrap_or_default()
    }

    fn try_value(self) -> Option<String> {
        let mut rest = self.rest();
        Some(match self.tag() {
            small @ ..SMALL => small.to_string(),
            UNSIGNED => rest.number()?.to_string(),
            NEGATIVE => (!rest.number()? as i64).to_string(),
            U128 => u128::from_le_bytes(rest.array()?).to_string(),
            I128 => i128::from_le_bytes(rest.array()?).to_string(),
            // Adding zero turns -0.0 into 0.0.
            F32 => format!("{:?}", f32::from_le_bytes(rest.array()?) + 0.0),
            F64 => format!("{:?}", f64::from_le_bytes(rest.array()?) + 0.0),
            CHAR => format!("{:?}", char::from_u32(rest.number()? as u32)?),
            TEXT => format!("{:?}", str::from_utf8(self.body().bytes).ok()?),
            BYTES => format!("{:?}", self.body().bytes),
            FALSE | TRUE => (self.tag() == TRUE).to_string(),
            NONE => "None".into(),
            SOME if self.held()?.tag() == NONE => "Some(None)".into(),
            SOME => self.held()?.value(),
            NAME => rest.name()?.into(),
            VARIANT => match &*self.held()?.value() {
                "" => rest.name()?.into(),
                held => format!("{}({held})", rest.name()?),
            },
            ZERO => "present".into(),
            _ => return None,
        })
    }

    /// Without the `Some` and the variants around it.
    fn inmost(self) -> Self {
        self.held().map_or(self, Self::inmost)
    }

    /// Its fields, items or entries. Those of a list are made as they are asked for.
    pub fn parts(self) -> Box<dyn Iterator<Item = Part<'a>> + 'a> {
        let node = self.inmost();
        let (tag, mut body) = (node.tag(), node.body());
        match tag {
            LIST => Box::new((0..).map_while(move |n| Some((format!("[{n}]"), body.value()?)))),
            VECTOR => {
                let steps = [".x", ".y", ".z"].into_iter();
                Box::new(steps.map_while(move |step| Some((step.into(), body.value()?))))
            }
            STRUCT => Box::new(std::iter::from_fn(move || {
                Some((format!(".{}", body.name()?), body.value()?))
            })),
            MAP | SET => {
                let mut entries = Vec::from_iter(std::iter::from_fn(|| {
                    let step = format!("[{}]", body.value()?.summary(usize::MAX));
                    let present = (tag == SET).then_some(Self::literal(&[ZERO]));
                    Some((step, present.or_else(|| body.value())?))
                }));
                entries.sort_by_cached_key(|(step, _)| {
                    let number = step.trim_matches(['[', ']']).parse::<i64>();
                    (number.ok(), step.clone())
                });
                Box::new(entries.into_iter())
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    /// How many parts it has, counted no further than `most`.
    pub fn count_parts(self, most: usize) -> usize {
        let node = self.inmost();
        let mut body = node.body();
        match node.tag() {
            MAP => (0..most)
                .map_while(|_| body.value().and(body.value()))
                .count(),
            SET => (0..most).map_while(|_| body.value()).count(),
            _ => node.parts().take(most).count(),
        }
    }

    /// Its parts, each with the one at the same step of `other`.
    pub fn parts_beside(
        self,
        other: Option<Self>,
    ) -> Box<dyn Iterator<Item = (Part<'a>, Option<Self>)> + 'a> {
        let mut others = other.unwrap_or(Self::literal(&[UNIT])).parts();
        if other.is_some_and(|other| other.inmost().tag() == LIST) {
            return Box::new(self.parts().map(move |part| {
                let other = others.next().filter(|(step, _)| *step == part.0);
                (part, other.map(|(_, other)| other))
            }));
        }
        let others = std::collections::BTreeMap::from_iter(others);
        Box::new(self.parts().map(move |part| {
            let other = others.get(&part.0).copied();
            (part, other)
        }))
    }

    /// The value on one line of about `letters` at most.
    pub fn summary(self, letters: usize) -> String {
        let mut line = String::new();
        self.write(&mut line, letters.saturating_mul(4));
        if let Some((end, _)) = line.char_indices().nth(letters) {
            line.replace_range(end.., "…");
        }
        line
    }

    /// Stops soon after `line` has `bytes`.
    fn write(self, line: &mut String, bytes: usize) {
        let value = self.value();
        *line += &value;
        if self.count_parts(1) == 0 && !value.is_empty() {
            return;
        }
        line.push('(');
        let is_vector = self.inmost().tag() == VECTOR;
        for (index, (step, part)) in self.parts().enumerate() {
            if line.len() > bytes {
                return;
            }
            *line += if index == 0 { "" } else { ", " };
            if !is_vector && step != format!("[{index}]") {
                *line += step.trim_start_matches('.');
                *line += ": ";
            }
            part.write(line, bytes);
        }
        line.push(')');
    }

    pub fn differs_from(self, other: Self) -> bool {
        self.difference(other, true).is_some()
    }

    fn difference(self, later: Self, all_fields: bool) -> Option<Difference> {
        let same_names = (self.names.iter().zip(later.names)).all(|(a, b)| a == b);
        let comparison = Comparison {
            all_fields,
            same_names,
        };
        let mut difference = comparison.differ(Some(self), Some(later))?;
        difference.path = match difference.path.trim_start_matches('.') {
            "" => "the state".into(),
            path => path.into(),
        };
        Some(difference)
    }
}

struct Comparison {
    all_fields: bool,
    /// Whether the two trees number their names alike.
    same_names: bool,
}

impl Comparison {
    /// It spares most of a large state a closer look.
    fn is_plainly_same(&self, was: Node, then: Node) -> bool {
        (self.same_names || was.tag() < SOME) && was.bytes == then.bytes
    }

    fn differ(&self, was: Option<Node>, then: Option<Node>) -> Option<Difference> {
        let (was, then) = match (was, then) {
            (Some(was), Some(then)) if self.is_plainly_same(was, then) => return None,
            (Some(was), Some(then)) if was.value() == then.value() => (was.inmost(), then.inmost()),
            _ => {
                let show = |node: Option<Node>| node.map_or("absent".into(), |it| it.summary(80));
                let (path, was, then) = (String::new(), show(was), show(then));
                return Some(Difference { path, was, then });
            }
        };
        if was.tag() == LIST && then.tag() == LIST {
            return self.differ_in_order(was.body(), then.body());
        }
        let mut olds = was.parts_beside(Some(then));
        olds.find_map(|((step, old), new)| self.below(&step, Some(old), new))
            .or_else(|| {
                let mut news = then
                    .parts_beside(Some(was))
                    .filter(|(_, old)| old.is_none());
                news.find_map(|((step, new), _)| self.below(&step, None, Some(new)))
            })
    }

    fn differ_in_order(&self, mut olds: Rest, mut news: Rest) -> Option<Difference> {
        for index in 0_usize.. {
            match (olds.value(), news.value()) {
                (None, None) => break,
                (Some(old), Some(new)) if self.is_plainly_same(old, new) => {}
                (old, new) => {
                    if let Some(found) = self.below(&format!("[{index}]"), old, new) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    fn below(&self, step: &str, was: Option<Node>, then: Option<Node>) -> Option<Difference> {
        if !self.all_fields && step.starts_with('.') {
            was.and(then)?;
        }
        let mut difference = self.differ(was, then)?;
        difference.path.insert_str(0, step);
        Some(difference)
    }
}
