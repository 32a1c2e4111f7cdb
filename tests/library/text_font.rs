//! A TrueType pixel font of 8 pixels to the em, whose glyphs are boxes standing on the baseline.

/// Each letter with its width and height in pixels. A letter advances one more than its width.
/// The first is the glyph for missing letters.
const BOXES: [(char, i16, i16); 4] = [('\0', 1, 1), ('e', 3, 4), ('é', 3, 6), ('W', 120, 7)];
/// Font units to a pixel.
const UNIT: i16 = 125;

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub fn bytes() -> Vec<u8> {
    let count = BOXES.len() as i16;
    let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0], Vec::new());
    for (_, width, height) in BOXES {
        let (w, h) = (width * UNIT, height * UNIT);
        let on_curve = 0x0101;
        glyf.extend([
            1, 0, 0, w, h, 3, 0, on_curve, on_curve, 0, 0, w, 0, 0, h, 0, -h,
        ]);
        loca.push(glyf.len() as i16);
        hmtx.extend([w + UNIT, 0]);
    }
    // One map, of format 6: the glyph of each of the first 256 code points.
    let glyph = |letter| {
        BOXES
            .iter()
            .position(|found| found.0 == letter)
            .unwrap_or(0) as i16
    };
    let mut cmap = vec![0, 1, 3, 1, 0, 12, 6, 522, 0, 0, 256];
    cmap.extend(('\0'..='\u{ff}').map(glyph));
    let head = [
        &[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8 * UNIT][..],
        &[0; 17],
    ]
    .concat();
    let hhea = [&[1, 0, 7 * UNIT, -UNIT, 33][..], &[0; 12], &[count]].concat();
    let tables = [
        (b"cmap", cmap),
        (b"glyf", glyf),
        (b"head", head),
        (b"hhea", hhea),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", vec![0, 0x5000, count]),
    ];
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + body.len();
        file.extend(*tag);
        file.extend(words(&[0, 0, 0, offset as i16, 0, 2 * table.len() as i16]));
        body.extend(words(table));
    }
    [file, body].concat()
}
