//! The blend modes of the W3C's "Compositing and Blending", rounded as Aseprite rounds them.

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];
/// Red, green and blue, from 0 to 1.
type Rgb = [f64; 3];

/// The functions take what is below, and then what is above.
#[derive(Clone, Copy)]
pub enum Mode {
    Normal,
    /// Mixes each channel alone, from 0 to 255.
    Channels(fn(i32, i32) -> i32),
    /// Takes the hue, saturation and luminosity each from one of the colours.
    Whole(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub fn numbered(number: u16) -> Self {
        use Mode::{Channels, Whole};
        match number {
            1 => Channels(multiply),
            2 => Channels(screen),
            3 => Channels(|below, above| hard_light(above, below)), // overlay
            4 => Channels(i32::min),                                // darken
            5 => Channels(i32::max),                                // lighten
            6 => Channels(|below, above| divide(below, 255 - above)), // colour dodge
            7 => Channels(|below, above| 255 - divide(255 - below, above)), // colour burn
            8 => Channels(hard_light),
            9 => Channels(soft_light),
            10 => Channels(|below, above| (below - above).abs()), // difference
            11 => Channels(|below, above| below + above - 2 * multiply(below, above)), // exclusion
            12 => Whole(|below, above| lit(saturated(above, below), below)), // hue
            13 => Whole(|below, above| lit(saturated(below, above), below)), // saturation
            14 => Whole(|below, above| lit(above, below)),        // colour
            15 => Whole(lit),                                     // luminosity
            16 => Channels(|below, above| (below + above).min(255)),
            17 => Channels(|below, above| (below - above).max(0)),
            18 => Channels(divide),
            _ => Self::Normal,
        }
    }
}

pub fn blend(mode: Mode, below: Pixel, above: Pixel, opacity: i32) -> Pixel {
    let alpha = multiply(above[3].into(), opacity);
    let plain = over(below, above, alpha);
    let mixed = match mode {
        Mode::Normal => return plain,
        _ if below[3] == 0 => return plain,
        Mode::Channels(mix) => [0, 1, 2].map(|i| mix(below[i].into(), above[i].into()) as u8),
        Mode::Whole(mix) => {
            let unit = |pixel: Pixel| [0, 1, 2].map(|i| f64::from(pixel[i]) / 255.0);
            mix(unit(below), unit(above)).map(|level| (level * 255.0) as u8)
        }
    };
    let mixed = over(below, [mixed[0], mixed[1], mixed[2], 255], alpha);
    // The mode counts for as much as there is below. Aseprite weighs that in two steps.
    let cover = i32::from(below[3]);
    towards(towards(plain, mixed, cover), mixed, multiply(cover, alpha))
}

/// The colour of `above`, at `alpha`, in front of `below`.
fn over(below: Pixel, above: Pixel, alpha: i32) -> Pixel {
    let cover = i32::from(below[3]);
    if cover == 0 {
        return [above[0], above[1], above[2], alpha as u8];
    }
    let total = screen(cover, alpha);
    let channel = |i: usize| {
        let (from, to) = (i32::from(below[i]), i32::from(above[i]));
        (from + (to - from) * alpha / total) as u8
    };
    [channel(0), channel(1), channel(2), total as u8]
}

fn towards(from: Pixel, to: Pixel, share: i32) -> Pixel {
    [0, 1, 2, 3].map(|i| {
        let (from, to) = (i32::from(from[i]), i32::from(to[i]));
        (from + multiply(to - from, share)) as u8
    })
}

/// `a * b / 255`, by shifts. A division would round some negative products another way.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 {
        multiply(below, 2 * above)
    } else {
        screen(below, 2 * above - 255)
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
    let push = 2.0 * above - 1.0;
    let change = if push <= 0.0 {
        push * below * (1.0 - below)
    } else if below <= 0.25 {
        push * (((16.0 * below - 12.0) * below + 4.0) * below - below)
    } else {
        push * (below.sqrt() - below)
    };
    ((below + change) * 255.0 + 0.5) as i32
}

fn luminosity([red, green, blue]: Rgb) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn extremes([red, green, blue]: Rgb) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

/// `color` with the saturation of `like`.
fn saturated(color: Rgb, like: Rgb) -> Rgb {
    let ((low, high), (like_low, like_high)) = (extremes(color), extremes(like));
    if high == low {
        return [0.0; 3];
    }
    color.map(|level| (level - low) * (like_high - like_low) / (high - low))
}

/// `color` with the luminosity of `like`, greyed as far as it must be to stay in range.
fn lit(color: Rgb, like: Rgb) -> Rgb {
    let shift = luminosity(like) - luminosity(color);
    let mut color = color.map(|level| level + shift);
    let (grey, (low, high)) = (luminosity(color), extremes(color));
    if low < 0.0 {
        color = color.map(|level| grey + (level - grey) * grey / (grey - low));
    }
    if high > 1.0 {
        color = color.map(|level| grey + (level - grey) * (1.0 - grey) / (high - grey));
    }
    color
}
