//! Naming the image formats that are not read.

/// Where each format's signature is, what it is, and the format's name.
const OTHERS: [(usize, &[u8], &str); 21] = [
    (8, b"WEBP", "a WebP image"),
    (0, b"BM", "a BMP image"),
    (0, b"II*\0", "a TIFF image"),
    (0, b"MM\0*", "a TIFF image"),
    (4, b"ftypavi", "an AVIF image"),
    (4, b"ftyphei", "a HEIC image"),
    (4, b"ftypmif", "a HEIF image"),
    (0, b"\xff\x0a", "a JPEG XL image"),
    (4, b"JXL ", "a JPEG XL image"),
    (4, b"jP  ", "a JPEG 2000 image"),
    (0, b"qoif", "a QOI image"),
    (0, b"DDS ", "a DDS texture"),
    (1, b"KTX", "a KTX texture"),
    (0, b"\0\0\x01\0", "an ICO icon"),
    (0, b"v/1\x01", "an OpenEXR image"),
    (0, b"8BPS", "a Photoshop file"),
    (0, b"gimp xcf", "a GIMP file"),
    (0, b"PDN3", "a Paint.NET file"),
    (38, b"application/x-krita", "a Krita file"),
    (38, b"image/openraster", "an OpenRaster file"),
    (0, b"%PDF", "a PDF"),
];

pub fn why(bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return "the file is empty; save it again".into();
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return "this is a Git LFS pointer, not the image; run `git lfs pull`".into();
    }
    let has = |at: usize, text: &[u8]| bytes.get(at..at + text.len()) == Some(text);
    let format = match OTHERS.iter().find(|other| has(other.0, other.1)) {
        Some(other) => other.2,
        None if (0..1024).any(|at| has(at, b"<svg")) => "an SVG drawing",
        // TGA has no signature but in its newer footer: these are its colour maps and types.
        None if matches!(bytes, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..]) => "a TGA image",
        None => {
            return "not a readable PNG, JPEG, GIF or Aseprite image; export it as a PNG".into();
        }
    };
    format!("this is {format}, which tickquad does not read; export it as a PNG")
}
