//! Asking the X server about windows. Xlib is loaded as miniquad loads it, by name.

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
type Translate =
    unsafe extern "C" fn(Display, Id, Id, c_int, c_int, &mut c_int, &mut c_int, &mut Id) -> c_int;

const XLIB: &CStr = c"libX11.so.6";
const ACTIVE: &CStr = c"_NET_ACTIVE_WINDOW";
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
/// `F` must be the type of that function of the library's.
unsafe fn find<F>(library: &CStr, name: &CStr) -> Option<F> {
    // SAFETY: both strings end in a zero, and neither pointer is used if it is null.
    unsafe {
        let library = dlopen(library.as_ptr(), RTLD_LAZY).as_mut()?;
        let function = std::ptr::from_mut(dlsym(library, name.as_ptr()).as_mut()?);
        Some(std::mem::transmute_copy(&function))
    }
}

/// Calls `work` with a connection of its own, the root window and the atom of `property`.
fn connected<T>(property: &CStr, work: impl FnOnce(Display, Id, Id) -> Option<T>) -> Option<T> {
    // SAFETY: these are the signatures in X11/Xlib.h, and the display is open while in use.
    unsafe {
        let open: unsafe extern "C" fn(*const c_char) -> Display = find(XLIB, c"XOpenDisplay")?;
        let close: unsafe extern "C" fn(Display) -> c_int = find(XLIB, c"XCloseDisplay")?;
        let root: unsafe extern "C" fn(Display) -> Id = find(XLIB, c"XDefaultRootWindow")?;
        let atom: unsafe extern "C" fn(Display, *const c_char, c_int) -> Id =
            find(XLIB, c"XInternAtom")?;
        let display = std::ptr::from_mut(open(null()).as_mut()?);
        let result = work(display, root(display), atom(display, property.as_ptr(), 0));
        close(display);
        result
    }
}

/// The windows that the window manager lists in a property of the root.
fn windows(display: Display, root: Id, property: Id) -> Option<Vec<Id>> {
    // SAFETY: as above. Xlib gives each 32-bit item as a `long`.
    unsafe {
        let get: GetProperty = find(XLIB, c"XGetWindowProperty")?;
        let free: unsafe extern "C" fn(*mut Id) -> c_int = find(XLIB, c"XFree")?;
        let (mut kind, mut bits, mut count, mut left, mut items) = (0, 0, 0, 0, null_mut());
        #[rustfmt::skip]
        get(
            display, root, property, 0, 4096, 0, WINDOW_TYPE,
            &mut kind, &mut bits, &mut count, &mut left, &mut items,
        );
        let windows = (count > 0 && bits == 32)
            .then(|| std::slice::from_raw_parts(items, count as usize).to_vec());
        free(items);
        windows
    }
}

/// Where the game's window is on the screen. After a resize, miniquad gives its place within the
/// window manager's frame instead.
pub fn position() -> Option<(u32, u32)> {
    // SAFETY: as above, and in GL/glx.h. The window is the game's, so it still exists.
    connected(c"_NET_CLIENT_LIST", |display, root, list| unsafe {
        let drawable: unsafe extern "C" fn() -> Id = find(c"libGL.so.1", c"glXGetCurrentDrawable")?;
        let translate: Translate = find(XLIB, c"XTranslateCoordinates")?;
        // miniquad keeps its window's id to itself. Each program counts its ids up in a range of
        // its own, far from the others', and the drawable's comes just after the window's.
        let is_ours = |window: &Id| drawable().abs_diff(*window) < 1 << 16;
        let window = windows(display, root, list)?.into_iter().find(is_ours)?;
        let (mut x, mut y) = (0, 0);
        translate(display, window, root, 0, 0, &mut x, &mut y, &mut 0);
        Some((x as u32, y as u32))
    })
}

pub fn holder() -> Option<usize> {
    let window = *connected(ACTIVE, windows)?.first()?;
    (window != 0).then_some(window as usize)
}

pub fn give(window: usize) {
    connected(ACTIVE, |display, root, active| {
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
            let send: SendEvent = find(XLIB, c"XSendEvent")?;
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
