//! What cpal leaves undone on Windows: it reports no underrun, and mixes at the priority of any
//! other thread, such as those of a compiler that keeps every core busy.

/// Follows a stream's requests. Each is for all of the buffer that is empty.
#[derive(Default)]
pub struct Requests {
    /// The size of the first, which is the whole buffer.
    whole: Option<usize>,
}

impl Requests {
    /// Call it from the device's thread. Returns whether the device had run out of sound.
    pub fn ran_dry(&mut self, samples: usize) -> bool {
        if let Some(whole) = self.whole {
            return samples >= whole;
        }
        self.whole = Some(samples);
        #[cfg(windows)]
        put_this_thread_first();
        false
    }
}

#[cfg(windows)]
fn put_this_thread_first() {
    use winapi::um::processthreadsapi::{GetCurrentThread, SetThreadPriority};
    use winapi::um::winbase::THREAD_PRIORITY_TIME_CRITICAL;
    // SAFETY: a thread's handle to itself is always valid.
    unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL as i32) };
}

#[test]
fn a_later_request_for_the_whole_buffer_is_an_underrun() {
    let mut requests = Requests::default();
    let answers = [3840, 960, 2880, 3840, 960].map(|samples| requests.ran_dry(samples));
    assert_eq!(answers, [false, false, false, true, false]);
}
