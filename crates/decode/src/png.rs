use crate::picture::{Format, Picture, Result, check_size};
use macroquad::texture::Image;
use png::{ColorType, Decoder, DecodingError, Transformations};

pub fn open(bytes: &[u8]) -> Result<Picture<'_>> {
    let mut decoder = Decoder::new(bytes);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(broken)?;
    let size = check_size(reader.info().width, reader.info().height)?;
    Ok(Picture::still(Format::Png, size, move || {
        let mut bytes = vec![0; reader.output_buffer_size()];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;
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

fn broken(error: DecodingError) -> String {
    format!("not a readable PNG image ({error}); export it as one")
}
