//! Keys by their place. miniquad gives that on Windows and macOS. On X11 it gives the key's
//! letter, and none at all for a Russian one, so there we read the key's number ourselves.

use crate::platform::WheelUnits;
use macroquad::input::KeyCode;
use std::sync::Mutex;

pub const WHEEL: WheelUnits = {
    let (step, lone) = if cfg!(windows) {
        (120.0, 120.0)
    } else if cfg!(target_os = "macos") {
        (20.0, 1.0)
    } else {
        (1.0, 1.0)
    };
    WheelUnits { step, lone }
};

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

/// The numbers of the keys that went down or up since the last frame.
static HEARD: Mutex<Vec<(u8, bool)>> = Mutex::new(Vec::new());

pub fn is_touch_screen() -> bool {
    false
}

pub struct Keyboard {
    listens: bool,
}

impl Keyboard {
    /// Call it once, when the window is open.
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let listens = x11::listen().is_some();
        #[cfg(not(target_os = "linux"))]
        let listens = false;
        Self { listens }
    }

    /// The key that miniquad means, or `None` if it is in [`Self::take_own_events`] instead.
    pub fn correct(&self, key: KeyCode) -> Option<KeyCode> {
        let moves = ROWS.iter().any(|(_, row)| row.contains(&key));
        (!(self.listens && moves)).then_some(key)
    }

    /// Each key that went down or up, of those that miniquad gets wrong.
    pub fn take_own_events(&self) -> Vec<(KeyCode, bool)> {
        let key = |number: u8| {
            ROWS.iter()
                .find_map(|(first, row)| row.get(usize::from(number.checked_sub(*first)?)))
        };
        let heard = std::mem::take(&mut *HEARD.lock().unwrap()).into_iter();
        let keys = heard.filter_map(|(number, down)| Some((*key(number)?, down)));
        keys.collect()
    }
}

/// Xlib lets a program see each event as it is decoded, which is the one place to get at the
/// number. Only the game's own connection, and so its own window, is heard.
#[cfg(target_os = "linux")]
mod x11 {
    use std::ffi::{CStr, c_char, c_int, c_void};
    use std::mem::transmute;
    use std::sync::OnceLock;

    type Pointer = *mut c_void;
    type CurrentDisplay = unsafe extern "C" fn() -> Pointer;
    type Decoder = unsafe extern "C" fn(Pointer, Pointer, *const [u8; 32]) -> c_int;
    type SetDecoder = unsafe extern "C" fn(Pointer, c_int, Decoder) -> Decoder;

    const KEY_PRESS: u8 = 2;
    const KEY_RELEASE: u8 = 3;
    const RTLD_LAZY: c_int = 1;

    unsafe extern "C" {
        fn dlopen(file: *const c_char, flags: c_int) -> Pointer;
        fn dlsym(library: Pointer, name: *const c_char) -> Pointer;
    }

    fn find(file: &CStr, name: &CStr) -> Option<Pointer> {
        let found = |pointer: Pointer| (!pointer.is_null()).then_some(pointer);
        // SAFETY: both strings end in a zero, and the library is not null.
        unsafe {
            found(dlsym(
                found(dlopen(file.as_ptr(), RTLD_LAZY))?,
                name.as_ptr(),
            ))
        }
    }

    /// `None` where miniquad runs without GLX. Keys then go by their letters.
    pub fn listen() -> Option<()> {
        let current_display = find(c"libGL.so.1", c"glXGetCurrentDisplay")?;
        let set_decoder = find(c"libX11.so.6", c"XESetWireToEvent")?;
        let own_decoder = find(c"libX11.so.6", c"_XWireToEvent")?;
        // SAFETY: these are the signatures in GL/glx.h and X11/Xlibint.h, and the display is open.
        unsafe {
            let display = transmute::<Pointer, CurrentDisplay>(current_display)();
            if display.is_null() {
                return None;
            }
            XLIB_DECODER.get_or_init(|| transmute::<Pointer, Decoder>(own_decoder));
            for kind in [KEY_PRESS, KEY_RELEASE] {
                transmute::<Pointer, SetDecoder>(set_decoder)(display, kind.into(), decode);
            }
        }
        Some(())
    }

    static XLIB_DECODER: OnceLock<Decoder> = OnceLock::new();

    unsafe extern "C" fn decode(display: Pointer, event: Pointer, wire: *const [u8; 32]) -> c_int {
        // SAFETY: Xlib passes a whole event, whose first bytes are its kind and its key.
        let [kind, number, ..] = unsafe { *wire };
        // The top bit marks an event that another program sent.
        let is_down = kind & 0x7f == KEY_PRESS;
        super::HEARD.lock().unwrap().push((number, is_down));
        // SAFETY: Xlib's own arguments, handed on.
        XLIB_DECODER
            .get()
            .map_or(0, |decode| unsafe { decode(display, event, wire) })
    }
}
