//! GIFs, shown as browsers show them.

use crate::picture::{Format, MAX_PIXELS, Picture, Result, Timeline, area, blank, check_size};
use gif::{ColorOutput, DecodeOptions, Decoder, DisposalMethod, Frame, Repeat};
use macroquad::texture::Image;

/// As many as an Aseprite file can have.
const MAX_FRAMES: usize = 65_535;

pub fn open(bytes: &[u8]) -> Result<Picture<'_>> {
    let mut headers = decoder(bytes, true)?;
    let (mut width, mut height) = (u32::from(headers.width()), u32::from(headers.height()));
    // How long each frame shows, and the pixels that are stored for it.
    let (mut milliseconds, mut stored) = (Vec::new(), Vec::new());
    while let Some(frame) = headers.next_frame_info().map_err(broken)? {
        if milliseconds.len() == MAX_FRAMES {
            return Err(format!("it has too many frames; the limit is {MAX_FRAMES}"));
        }
        // Some programs give too small a canvas, so the first frame enlarges it.
        if milliseconds.is_empty() {
            width = width.max(u32::from(frame.left) + u32::from(frame.width));
            height = height.max(u32::from(frame.top) + u32::from(frame.height));
        }
        stored.push(area(check_size(
            frame.width.max(1).into(),
            frame.height.max(1).into(),
        )?));
        // Files with no delay, or the least, are made for browsers, which wait 100 ms.
        milliseconds.push(match frame.delay {
            0 | 1 => 100,
            hundredths => u32::from(hundredths) * 10,
        });
    }
    if milliseconds.is_empty() {
        return Err(broken("it has no frames"));
    }
    let size = check_size(width, height)?;
    let repeats = match headers.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(more) => 1 + u32::from(more),
    };
    Ok(Picture {
        format: Format::Gif,
        size,
        timeline: Timeline {
            milliseconds,
            repeats,
            ..Timeline::default()
        },
        decode: Box::new(move |count| {
            if stored[..count].iter().sum::<u64>() > MAX_PIXELS {
                return Err(format!(
                    "its frames are too large; the limit is {MAX_PIXELS} pixels in all"
                ));
            }
            let mut decoder = decoder(bytes, false)?;
            let mut canvas = blank(size.x as usize, size.y as usize);
            Ok(Box::new((1..=count).map(move |number| {
                let image = next_frame(&mut decoder, &mut canvas);
                image.map_err(|why| format!("frame {number}: {why}"))
            })))
        }),
    })
}

fn decoder(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<&[u8]>> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(skips_pixels);
    options.read_info(bytes).map_err(broken)
}

/// Lays the next frame over `canvas`, which is then left as the frame after it starts from.
fn next_frame(decoder: &mut Decoder<&[u8]>, canvas: &mut Image) -> Result<Image> {
    let frame = decoder.next_frame_info().map_err(broken)?;
    let frame = frame.ok_or_else(|| broken("it ends too soon"))?.clone();
    let mut patch = vec![0; decoder.buffer_size()];
    if !patch.is_empty() {
        decoder.read_into_buffer(&mut patch).map_err(broken)?;
    }

    let mut shown = canvas.clone();
    let patch_rows = patch.chunks_exact(4 * usize::from(frame.width.max(1)));
    for (row, patch_row) in rows_under(&frame, &mut shown).zip(patch_rows) {
        for (below, above) in row.iter_mut().zip(patch_row.as_chunks::<4>().0) {
            if above[3] > 0 {
                *below = *above;
            }
        }
    }
    match frame.dispose {
        DisposalMethod::Previous => {}
        DisposalMethod::Any | DisposalMethod::Keep => canvas.bytes.copy_from_slice(&shown.bytes),
        // No browser uses the file's background colour.
        DisposalMethod::Background => rows_under(&frame, canvas).for_each(|row| row.fill([0; 4])),
    }
    Ok(shown)
}

/// The part of each row of `canvas` that `frame` covers.
fn rows_under<'a>(
    frame: &Frame,
    canvas: &'a mut Image,
) -> impl Iterator<Item = &'a mut [[u8; 4]]> + use<'a> {
    let width = canvas.width();
    let left = usize::from(frame.left).min(width);
    let right = (left + usize::from(frame.width)).min(width);
    let rows = canvas.bytes.as_chunks_mut().0.chunks_exact_mut(width);
    let rows = rows.skip(frame.top.into()).take(frame.height.into());
    rows.map(move |row| &mut row[left..right])
}

fn broken(why: impl std::fmt::Display) -> String {
    format!("not a readable GIF ({why}); export it again")
}
