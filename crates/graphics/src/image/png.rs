use macroquad::texture::Image;

pub fn decode(bytes: &[u8]) -> Result<Image, String> {
    let broken = |error| format!("not a readable PNG image ({error}); export it as one");
    let mut decoder = png::Decoder::new(bytes);
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(png::Transformations::ALPHA | png::Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(broken)?;
    let (width, height) = reader.info().size();
    super::check_size(width, height)?;
    let mut bytes = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut bytes).map_err(broken)?;
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        let pixels = bytes.chunks_exact(2);
        bytes = pixels.flat_map(|p| [p[0], p[0], p[0], p[1]]).collect();
    }
    Ok(Image {
        bytes,
        width: width as u16,
        height: height as u16,
    })
}
