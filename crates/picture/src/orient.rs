//! Rotates and mirrors an RGB image as its EXIF orientation asks.
//!
//! Most phone photos need a quarter turn, and `image` takes longer over that than over decoding the photo.

use image::RgbImage;
use image::metadata::Orientation;
use rayon::prelude::*;

/// Number of output rows filled together. With fewer, reads of the source waste most of each cache line; with many
/// more, the rows being written no longer fit in the cache.
const BAND_ROWS: usize = 32;

pub(super) fn upright(mut original: RgbImage, orientation: Orientation) -> RgbImage {
    let (from_right, from_bottom) = match orientation {
        Orientation::Rotate90FlipH => (false, false),
        Orientation::Rotate90 => (false, true),
        Orientation::Rotate270 => (true, false),
        Orientation::Rotate270FlipH => (true, true),
        Orientation::NoTransforms => return original,
        Orientation::Rotate180 => {
            original.as_chunks_mut::<3>().0.reverse();
            return original;
        }
        Orientation::FlipHorizontal => return image::imageops::flip_horizontal(&original),
        Orientation::FlipVertical => return image::imageops::flip_vertical(&original),
    };
    transposed(&original, from_right, from_bottom)
}

/// Makes rows of the columns, taking them from the right or left and reading each from the bottom or top.
fn transposed(original: &RgbImage, from_right: bool, from_bottom: bool) -> RgbImage {
    let (columns, rows) = (original.width() as usize, original.height() as usize);
    let source_index = |index, length, backwards| if backwards { length - 1 - index } else { index };
    let source = original.as_chunks::<3>().0;
    let mut turned = RgbImage::new(original.height(), original.width());
    turned.as_chunks_mut::<3>().0.par_chunks_mut(BAND_ROWS * rows).enumerate().for_each(|(band, pixels)| {
        for x in 0..rows {
            let row = &source[source_index(x, rows, from_bottom) * columns..][..columns];
            for (y, line) in (band * BAND_ROWS..).zip(pixels.chunks_exact_mut(rows)) {
                line[x] = row[source_index(y, columns, from_right)];
            }
        }
    });
    turned
}
