use crate::picture::{Format, Picture, Result, blank, check_size};
use jpeg_decoder::{CodingProcess, Decoder, ImageInfo, PixelFormat};
use macroquad::math::Vec2Swizzles;
use macroquad::texture::Image;

/// Each scan of a progressive image goes over all of it. Editors write about ten.
const MAX_SCANS: usize = 256;

pub fn open(bytes: &[u8]) -> Result<Picture<'_>> {
    let mut decoder = Decoder::new(bytes);
    decoder.read_info().map_err(broken)?;
    let info = decoder.info().ok_or_else(|| broken("it has no frame"))?;
    let size = check_size(info.width.into(), info.height.into())?;
    if info.coding_process == CodingProcess::Lossless || info.pixel_format == PixelFormat::L16 {
        return Err("this is a lossless or 12-bit JPEG; export it as a PNG".into());
    }
    let orientation = decoder.exif_data().and_then(orientation);
    let orientation = orientation.filter(|number| (2..=8).contains(number));
    let size = if orientation >= Some(5) {
        size.yx()
    } else {
        size
    };
    Ok(Picture::still(Format::Jpeg, size, move || {
        if scans(bytes) > MAX_SCANS {
            return Err(format!(
                "the image has too many scans; the limit is {MAX_SCANS}"
            ));
        }
        let image = to_rgba(&decoder.decode().map_err(broken)?, info);
        Ok(match orientation {
            Some(orientation) => upright(&image, orientation),
            None => image,
        })
    }))
}

fn broken(why: impl std::fmt::Display) -> String {
    format!("not a readable JPEG image ({why}); export it again")
}

fn to_rgba(samples: &[u8], info: ImageInfo) -> Image {
    let mut image = blank(info.width.into(), info.height.into());
    let samples = samples.chunks_exact(info.pixel_format.pixel_bytes());
    let paper = |ink: u8, black: u8| (u32::from(!ink) * u32::from(!black) / 255) as u8;
    for (pixel, sample) in image.bytes.as_chunks_mut().0.iter_mut().zip(samples) {
        *pixel = match *sample {
            [r, g, b] => [r, g, b, 255],
            [c, m, y, k] => [paper(c, k), paper(m, k), paper(y, k), 255],
            _ => [sample[0], sample[0], sample[0], 255],
        };
    }
    image
}

/// Counts the start-of-scan markers, passing over the contents of other segments.
fn scans(mut rest: &[u8]) -> usize {
    let mut count = 0;
    loop {
        let skip = match *rest {
            [] | [0xff, 0xd9, ..] => return count,
            [0xff, kind @ (0xc0..=0xcf | 0xda..=0xfe), high, low, ..] => {
                count += usize::from(kind == 0xda);
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        rest = &rest[skip.min(rest.len())..];
    }
}

/// How a camera was held, from the first directory of the Exif data.
fn orientation(exif: &[u8]) -> Option<u32> {
    const TAG: u32 = 0x0112;
    let number = |at: usize, length: usize| {
        let mut bytes = exif.get(at..)?.get(..length)?.to_vec();
        if exif.starts_with(b"II") {
            bytes.reverse();
        }
        Some(bytes.iter().fold(0, |n, &byte| n << 8 | u32::from(byte)))
    };
    let directory = number(4, 4)? as usize;
    let mut entries = (0..number(directory, 2)? as usize).map(|n| directory + 2 + n * 12);
    number(entries.find(|&at| number(at, 2) == Some(TAG))? + 8, 2)
}

/// Turns a photo the way that viewers and editors show it.
fn upright(image: &Image, orientation: u32) -> Image {
    let (width, height) = (image.width(), image.height());
    let transposed = orientation >= 5;
    let mut turned = if transposed {
        blank(height, width)
    } else {
        blank(width, height)
    };
    let pixels = turned.bytes.as_chunks_mut::<4>().0;
    for (index, pixel) in image.bytes.as_chunks().0.iter().enumerate() {
        let (mut x, mut y) = (index % width, index / width);
        if matches!(orientation, 2 | 3 | 7 | 8) {
            x = width - 1 - x;
        }
        if matches!(orientation, 3 | 4 | 6 | 7) {
            y = height - 1 - y;
        }
        pixels[if transposed {
            x * height + y
        } else {
            y * width + x
        }] = *pixel;
    }
    turned
}
