//! On X11 miniquad gives a key's letter rather than its place, and none at all for a Russian one.
//! Xlib lets a program see each event as it is decoded, which is the one place to get at the key's
//! number. Only the game's own connection, and so its own window, is heard.

use crate::platform::keys::Mouse;
use macroquad::input::{KeyCode, MouseButton};
use macroquad::math::vec2;
use std::ffi::{CStr, c_char, c_int, c_uint, c_ulong, c_void};
use std::mem::transmute;
use std::sync::Mutex;

/// The keys that a layout moves: each row, and X11's number for its first key.
#[rustfmt::skip]
const ROWS: [(u8, &[KeyCode]); 5] = {
    use KeyCode::*;
    [
        (10, &[Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8, Key9, Key0, Minus, Equal]),
        (24, &[Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
        (38, &[A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, GraveAccent]),
        (51, &[Backslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
        (94, &[World1]),
    ]
};
/// Each button's bit in X11's mask.
const BUTTONS: [(MouseButton, c_uint); 3] = [
    (MouseButton::Left, 1 << 8),
    (MouseButton::Middle, 1 << 9),
    (MouseButton::Right, 1 << 10),
];

const KEY_PRESS: u8 = 2;
const KEY_RELEASE: u8 = 3;
const BUTTON_PRESS: u8 = 4;

type Pointer = *mut c_void;
type CurrentDisplay = unsafe extern "C" fn() -> Pointer;
type Decoder = unsafe extern "C" fn(Pointer, Pointer, *const [u8; 32]) -> c_int;
type SetDecoder = unsafe extern "C" fn(Pointer, c_int, Decoder) -> Decoder;
#[rustfmt::skip]
type QueryPointer = unsafe extern "C" fn(
    Pointer, c_ulong, &mut c_ulong, &mut c_ulong,
    &mut c_int, &mut c_int, &mut c_int, &mut c_int, &mut c_uint,
) -> c_int;

struct Heard {
    xlib_decoder: Option<Decoder>,
    /// The numbers of the keys that went down or up since the last frame.
    keys: Vec<(u8, bool)>,
    clicked_window: Option<u32>,
}

/// Xlib passes a decoder no data of ours.
static HEARD: Mutex<Heard> = Mutex::new(Heard {
    xlib_decoder: None,
    keys: Vec::new(),
    clicked_window: None,
});

/// It is empty where miniquad runs without GLX. Keys then go by their letters.
pub struct KeysAndMouse(Option<(Pointer, QueryPointer)>);

impl KeysAndMouse {
    /// Call it once, when the window is open.
    pub fn new() -> Self {
        Self(listen())
    }

    /// The key that miniquad means, or `None` if it is in [`Self::take_own_events`] instead.
    pub fn correct(&self, key: KeyCode) -> Option<KeyCode> {
        let moves = ROWS.iter().any(|(_, row)| row.contains(&key));
        (!(self.0.is_some() && moves)).then_some(key)
    }

    /// Each key that went down or up, of those that miniquad gets wrong.
    pub fn take_own_events(&self) -> Vec<(KeyCode, bool)> {
        let key = |number: u8| {
            ROWS.iter()
                .find_map(|(first, row)| row.get(usize::from(number.checked_sub(*first)?)))
        };
        let heard = std::mem::take(&mut HEARD.lock().unwrap().keys).into_iter();
        let keys = heard.filter_map(|(number, down)| Some((*key(number)?, down)));
        keys.collect()
    }

    /// During a drag, the mouse as it is now. The window hears nothing of it outside.
    pub fn follow_drag(&mut self, is_dragging: bool) -> Option<Mouse> {
        let (display, query) = self.0.filter(|_| is_dragging)?;
        let window = HEARD.lock().unwrap().clicked_window?;
        let ([mut root, mut child], mut mask) = ([0; 2], 0);
        let [mut root_x, mut root_y, mut x, mut y] = [0; 4];
        // SAFETY: the display and its window stay open for as long as the game runs.
        #[rustfmt::skip]
        let _is_on_this_screen = unsafe {
            query(
                display, window.into(), &mut root, &mut child,
                &mut root_x, &mut root_y, &mut x, &mut y, &mut mask,
            )
        };
        let down = BUTTONS.into_iter().filter(|(_, bit)| mask & bit != 0);
        Some(Mouse {
            point: vec2(x as f32, y as f32),
            down: down.map(|(button, _)| button).collect(),
        })
    }
}

fn listen() -> Option<(Pointer, QueryPointer)> {
    let current_display = find(c"libGL.so.1", c"glXGetCurrentDisplay")?;
    let set_decoder = find(c"libX11.so.6", c"XESetWireToEvent")?;
    let xlib_decoder = find(c"libX11.so.6", c"_XWireToEvent")?;
    let query = find(c"libX11.so.6", c"XQueryPointer")?;
    // SAFETY: these are the signatures in GL/glx.h, X11/Xlib.h and X11/Xlibint.h, and the display
    // is open.
    unsafe {
        let display = transmute::<Pointer, CurrentDisplay>(current_display)();
        if display.is_null() {
            return None;
        }
        HEARD.lock().unwrap().xlib_decoder = Some(transmute::<Pointer, Decoder>(xlib_decoder));
        for kind in [KEY_PRESS, KEY_RELEASE, BUTTON_PRESS] {
            transmute::<Pointer, SetDecoder>(set_decoder)(display, kind.into(), decode);
        }
        Some((display, transmute::<Pointer, QueryPointer>(query)))
    }
}

unsafe extern "C" fn decode(display: Pointer, event: Pointer, wire: *const [u8; 32]) -> c_int {
    // SAFETY: Xlib passes a whole event: its kind, its key or button, and from byte 12 its window.
    let bytes = unsafe { *wire };
    let mut heard = HEARD.lock().unwrap();
    // The top bit marks an event that another program sent.
    match bytes[0] & 0x7f {
        BUTTON_PRESS => {
            heard.clicked_window = bytes[12..].first_chunk().copied().map(u32::from_ne_bytes);
        }
        kind => heard.keys.push((bytes[1], kind == KEY_PRESS)),
    }
    // SAFETY: Xlib's own arguments, handed on.
    (heard.xlib_decoder).map_or(0, |decode| unsafe { decode(display, event, wire) })
}

fn find(file: &CStr, name: &CStr) -> Option<Pointer> {
    const RTLD_LAZY: c_int = 1;
    unsafe extern "C" {
        fn dlopen(file: *const c_char, flags: c_int) -> Pointer;
        fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
    }
    let found = |pointer: Pointer| (!pointer.is_null()).then_some(pointer);
    // SAFETY: both strings end in a zero, and the library is not null.
    unsafe {
        let library = found(dlopen(file.as_ptr(), RTLD_LAZY))?;
        found(dlsym(library, name.as_ptr()))
    }
}
