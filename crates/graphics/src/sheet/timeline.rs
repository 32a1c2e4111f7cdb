//! From a file's tags to a sheet's animations.

use super::Sheet;
use super::animation::Animation;
use std::collections::BTreeSet;
use tickquad_base::error::{Error, Result};
use tickquad_base::platform;
use tickquad_decode::{Tag, Timeline};

/// The frames in all of a file's tags together.
const MAX_TAGGED: u64 = 1 << 20;

impl Sheet {
    /// Adds the tags and slices, and all the frames in order as the animation with no name.
    pub(super) fn with_timeline(mut self, timeline: Timeline) -> Result<Self> {
        let mut tags = timeline.tags;
        let tagged = tags.iter().map(|tag| u64::from(tag.last - tag.first) + 1);
        if tagged.sum::<u64>() > MAX_TAGGED {
            let message = format!("its tags are too long; the limit is {MAX_TAGGED} frames in all");
            return Err(Error::new(&self.name, message));
        }
        for name in drop_repeated(&mut tags) {
            platform::warn(&format!(
                "warning: {}: more than one tag is named `{name}`, and only the first can be \
                 played; rename the others",
                self.name
            ));
        }
        tags.push(Tag {
            name: String::new(),
            first: 0,
            last: self.frame_count() - 1,
            reverse: false,
            ping_pong: false,
            repeats: timeline.repeats,
        });
        let animation = |tag| Animation::from_tag(tag, &timeline.milliseconds);
        self.animations = tags.into_iter().map(animation).collect();
        self.slices = timeline.slices.into();
        Ok(self)
    }
}

/// Keeps the first tag of each name, and returns the names that had more.
fn drop_repeated(tags: &mut Vec<Tag>) -> BTreeSet<String> {
    let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
    tags.retain(|tag| {
        let is_first = seen.insert(tag.name.clone());
        if !is_first {
            repeated.insert(tag.name.clone());
        }
        is_first
    });
    repeated
}
