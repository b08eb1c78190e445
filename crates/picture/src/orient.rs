//! Turns stored pixels upright. Most phone photos need it, and `image` takes longer over a quarter
//! turn than over decoding the photo.

use image::RgbImage;
use image::metadata::Orientation;
use rayon::prelude::*;

/// Rows that are filled together, so that each read of the source uses whole cache lines. Many
/// more, and the rows being written no longer fit in the cache.
const BAND: usize = 32;

pub(super) fn upright(mut stored: RgbImage, orientation: Orientation) -> RgbImage {
    let (from_right, from_bottom) = match orientation {
        Orientation::Rotate90FlipH => (false, false),
        Orientation::Rotate90 => (false, true),
        Orientation::Rotate270 => (true, false),
        Orientation::Rotate270FlipH => (true, true),
        Orientation::NoTransforms => return stored,
        Orientation::Rotate180 => {
            stored.as_chunks_mut::<3>().0.reverse();
            return stored;
        }
        Orientation::FlipHorizontal => return image::imageops::flip_horizontal(&stored),
        Orientation::FlipVertical => return image::imageops::flip_vertical(&stored),
    };
    transposed(&stored, from_right, from_bottom)
}

/// Makes rows of the columns, taking them from the right or left and reading each from the bottom or top.
fn transposed(stored: &RgbImage, from_right: bool, from_bottom: bool) -> RgbImage {
    let (columns, rows) = (stored.width() as usize, stored.height() as usize);
    let nth = |index, of, backwards| if backwards { of - 1 - index } else { index };
    let source = stored.as_chunks::<3>().0;
    let mut turned = RgbImage::new(stored.height(), stored.width());
    turned.as_chunks_mut::<3>().0.par_chunks_mut(BAND * rows).enumerate().for_each(|(band, pixels)| {
        for x in 0..rows {
            let row = &source[nth(x, rows, from_bottom) * columns..][..columns];
            for (y, line) in (band * BAND..).zip(pixels.chunks_exact_mut(rows)) {
                line[x] = row[nth(y, columns, from_right)];
            }
        }
    });
    turned
}
