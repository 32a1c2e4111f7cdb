//! An allocator that keeps count for each thread.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// What a piece of code took from the heap.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub allocations: usize,
    /// Bytes still held at the end, and the most that were held at once.
    pub kept: isize,
    pub peak: isize,
}

const NOTHING: Usage = Usage {
    allocations: 0,
    kept: 0,
    peak: 0,
};

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(NOTHING) };
}

pub fn measure<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    USAGE.set(NOTHING);
    (work(), so_far())
}

/// What was taken since the last `measure` began.
pub fn so_far() -> Usage {
    USAGE.get()
}

fn record(allocations: usize, bytes: isize) {
    let mut usage = USAGE.get();
    usage.allocations += allocations;
    usage.kept += bytes;
    usage.peak = usage.peak.max(usage.kept);
    USAGE.set(usage);
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(1, size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record(0, -(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}
