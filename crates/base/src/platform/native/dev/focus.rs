//! miniquad cannot open a window without taking the keyboard, so a restarted game hands it back.

pub use system::holder;

#[cfg(target_os = "linux")]
use super::x11 as system;
use std::thread;
use std::time::Duration;

/// Returns the focus to an earlier [`holder`] as soon as the new window has taken it. If that was
/// the game's old window, it is gone, and nothing happens.
pub fn give_back(to: usize) {
    thread::spawn(move || {
        for _ in 0..100 {
            if holder().is_some_and(|now| now != to) {
                return system::give(to);
            }
            thread::sleep(Duration::from_millis(10));
        }
    });
}

#[cfg(windows)]
mod system {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetForegroundWindow() -> usize;
        safe fn SetForegroundWindow(window: usize) -> i32;
    }

    pub fn holder() -> Option<usize> {
        Some(GetForegroundWindow()).filter(|&window| window != 0)
    }

    pub fn give(window: usize) {
        SetForegroundWindow(window);
    }
}

/// Here the focus is an application's, which goes by its process.
#[cfg(target_os = "macos")]
mod system {
    use std::ffi::{CStr, c_char};

    #[link(name = "objc")]
    unsafe extern "C" {
        fn objc_getClass(name: *const c_char) -> usize;
        fn sel_registerName(name: *const c_char) -> usize;
        fn objc_msgSend();
    }

    const IGNORING_OTHER_APPS: usize = 2;

    /// # Safety
    /// `receiver` is nil or has that method, which takes at most one integer and returns one.
    unsafe fn send(receiver: usize, method: &CStr, argument: usize) -> usize {
        type Method = unsafe extern "C" fn(usize, usize, usize) -> usize;
        // SAFETY: `objc_msgSend` is meant to be called with the method's own signature.
        unsafe {
            let call = std::mem::transmute::<unsafe extern "C" fn(), Method>(objc_msgSend);
            call(receiver, sel_registerName(method.as_ptr()), argument)
        }
    }

    pub fn holder() -> Option<usize> {
        // SAFETY: these are AppKit's methods, which any thread may call.
        let process = unsafe {
            let workspace = send(
                objc_getClass(c"NSWorkspace".as_ptr()),
                c"sharedWorkspace",
                0,
            );
            let application = send(workspace, c"frontmostApplication", 0);
            send(application, c"processIdentifier", 0) as i32
        };
        (process > 0).then_some(process as usize)
    }

    pub fn give(process: usize) {
        // SAFETY: as above. A process that is gone gives nil, which ignores every message.
        unsafe {
            let class = objc_getClass(c"NSRunningApplication".as_ptr());
            let application = send(class, c"runningApplicationWithProcessIdentifier:", process);
            send(application, c"activateWithOptions:", IGNORING_OTHER_APPS);
        }
    }
}

#[cfg(not(any(target_os = "linux", windows, target_os = "macos")))]
mod system {
    pub fn holder() -> Option<usize> {
        None
    }

    pub fn give(_: usize) {}
}
