//! miniquad cannot open a window without taking the keyboard, so a restarted game hands it back.

pub use system::holder;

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

/// The window manager's `_NET_ACTIVE_WINDOW`. Xlib is loaded as miniquad loads it, by name.
#[cfg(target_os = "linux")]
mod system {
    use std::ffi::{CStr, c_char, c_int, c_long, c_ulong, c_void};
    use std::ptr::{null, null_mut};

    type Display = *mut c_void;
    type Id = c_ulong;
    #[rustfmt::skip]
    type GetProperty = unsafe extern "C" fn(
        Display, Id, Id, c_long, c_long, c_int, Id,
        &mut Id, &mut c_int, &mut c_ulong, &mut c_ulong, &mut *mut Id,
    ) -> c_int;
    type SendEvent = unsafe extern "C" fn(Display, Id, c_int, c_long, &ClientMessage) -> c_int;

    const RTLD_LAZY: c_int = 1;
    const WINDOW_TYPE: Id = 33;
    const CLIENT_MESSAGE: c_int = 33;
    const SUBSTRUCTURE_NOTIFY_AND_REDIRECT: c_long = 3 << 19;
    /// Window managers may refuse a program's request, but not a taskbar's.
    const FROM_A_TASKBAR: c_long = 2;

    #[repr(C)]
    struct ClientMessage {
        kind: c_int,
        serial: c_ulong,
        is_sent: c_int,
        display: Display,
        window: Id,
        message: Id,
        bits: c_int,
        /// Five of data, and the rest of an `XEvent`.
        data: [c_long; 17],
    }

    unsafe extern "C" {
        fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
        fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
    }

    /// # Safety
    /// `F` must be the type of that function of Xlib's.
    unsafe fn xlib<F>(name: &CStr) -> Option<F> {
        // SAFETY: both strings end in a zero, and neither pointer is used if it is null.
        unsafe {
            let library = dlopen(c"libX11.so.6".as_ptr(), RTLD_LAZY).as_mut()?;
            let function = std::ptr::from_mut(dlsym(library, name.as_ptr()).as_mut()?);
            Some(std::mem::transmute_copy(&function))
        }
    }

    /// Calls `work` with a connection of its own, the root window and the property's atom.
    fn connected<T>(work: impl FnOnce(Display, Id, Id) -> Option<T>) -> Option<T> {
        // SAFETY: these are the signatures in X11/Xlib.h, and the display is open while in use.
        unsafe {
            let open: unsafe extern "C" fn(*const c_char) -> Display = xlib(c"XOpenDisplay")?;
            let close: unsafe extern "C" fn(Display) -> c_int = xlib(c"XCloseDisplay")?;
            let root: unsafe extern "C" fn(Display) -> Id = xlib(c"XDefaultRootWindow")?;
            let atom: unsafe extern "C" fn(Display, *const c_char, c_int) -> Id =
                xlib(c"XInternAtom")?;
            let display = std::ptr::from_mut(open(null()).as_mut()?);
            let active = atom(display, c"_NET_ACTIVE_WINDOW".as_ptr(), 0);
            let result = work(display, root(display), active);
            close(display);
            result
        }
    }

    pub fn holder() -> Option<usize> {
        // SAFETY: as above. Xlib gives each 32-bit item as a `long`.
        connected(|display, root, active| unsafe {
            let get: GetProperty = xlib(c"XGetWindowProperty")?;
            let free: unsafe extern "C" fn(*mut Id) -> c_int = xlib(c"XFree")?;
            let (mut kind, mut bits, mut count, mut left, mut items) = (0, 0, 0, 0, null_mut());
            #[rustfmt::skip]
            get(
                display, root, active, 0, 1, 0, WINDOW_TYPE,
                &mut kind, &mut bits, &mut count, &mut left, &mut items,
            );
            let window = (count == 1 && bits == 32).then(|| *items as usize);
            free(items);
            window.filter(|&window| window != 0)
        })
    }

    pub fn give(window: usize) {
        connected(|display, root, active| {
            let mut data = [0; 17];
            data[0] = FROM_A_TASKBAR;
            let request = ClientMessage {
                kind: CLIENT_MESSAGE,
                serial: 0,
                is_sent: 1,
                display,
                window: window as Id,
                message: active,
                bits: 32,
                data,
            };
            // SAFETY: as above. Only the window manager reads `window`, which may be gone.
            unsafe {
                let send: SendEvent = xlib(c"XSendEvent")?;
                Some(send(
                    display,
                    root,
                    0,
                    SUBSTRUCTURE_NOTIFY_AND_REDIRECT,
                    &request,
                ))
            }
        });
    }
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
