//! Sorting in little code: each use of the standard sorts adds kilobytes to a web build.

use std::collections::BinaryHeap;

/// The items in the order of their keys. Equal ones stay in the order that they had.
pub fn sorted<T: Copy>(items: &[T], key: impl Fn(T) -> i64) -> Vec<T> {
    let keys: BinaryHeap<(i64, usize)> = items.iter().map(|&item| key(item)).zip(0..).collect();
    let keys = keys.into_sorted_vec();
    keys.into_iter().map(|(_, index)| items[index]).collect()
}
