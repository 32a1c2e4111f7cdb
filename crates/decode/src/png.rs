use crate::picture::{Format, Picture, Result, blank, check_size};
use macroquad::texture::Image;
use png::{ColorType, Decoder, Info, OutputInfo, Transformations};

pub fn open(bytes: &[u8]) -> Result<Picture<'_>> {
    let mut decoder = Decoder::new(bytes);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    if decoder.read_header_info().map_err(broken)?.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    let size = check_size(reader.info().width, reader.info().height)?;
    Ok(Picture::still(Format::Png, size, move || {
        let mut bytes = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
        if frame.color_type == ColorType::Indexed {
            return look_up(&bytes, &frame, reader.info());
        }
        if frame.color_type == ColorType::GrayscaleAlpha {
            let pixels = bytes.chunks_exact(2);
            bytes = pixels.flat_map(|p| [p[0], p[0], p[0], p[1]]).collect();
        }
        Ok(Image {
            bytes,
            width: size.x as u16,
            height: size.y as u16,
        })
    }))
}

/// Gives indices their colours. In a build optimised for size, the `png` crate takes four times as
/// long over this, which is most of the time that pixel art takes to load.
fn look_up(indices: &[u8], frame: &OutputInfo, info: &Info) -> Result<Image> {
    let palette = info.palette.as_deref();
    let palette = palette.ok_or_else(|| broken("it has no palette"))?;
    let mut colors = [[0, 0, 0, 255]; 256];
    for (color, &[r, g, b]) in colors.iter_mut().zip(palette.as_chunks().0) {
        *color = [r, g, b, 255];
    }
    for (color, &alpha) in colors.iter_mut().zip(info.trns.as_deref().unwrap_or(&[])) {
        color[3] = alpha;
    }

    let (width, bits) = (frame.width as usize, frame.bit_depth as usize);
    let mut image = blank(info.width as usize, info.height as usize);
    let rows = image
        .get_image_data_mut()
        .chunks_exact_mut(info.width as usize);
    for (row, line) in rows.zip(indices.chunks_exact(frame.line_size)) {
        // An iterator would be a call for each pixel, in a debug build too.
        let mut x = 0;
        while x < width {
            let index = line[x * bits / 8] << (x * bits % 8) >> (8 - bits);
            row[x] = colors[index as usize];
            x += 1;
        }
    }
    Ok(image)
}

fn broken(error: impl std::fmt::Display) -> String {
    format!("not a readable PNG image ({error}); export it as one")
}
