//! From the bytes of a strip or tile to one byte for each sample.

use super::directory::{Directory, Tag};
use super::layout::{Colours, Layout};

const HORIZONTAL_PREDICTOR: u32 = 2;
const FLOAT_PREDICTOR: u32 = 3;
const SIGNED: u32 = 2;
const FLOAT: u32 = 3;

/// The bytes that so many rows of a chunk take.
pub fn length(rows: usize, layout: &Layout) -> usize {
    match layout.subsampling {
        [1, 1] => rows * layout.row_bytes(),
        [across, down] => rows.div_ceil(down) * layout.chunk[0].div_ceil(across) * (across * down + 2),
    }
}

/// Levels from 0 to 255, or places in the palette.
pub fn levels(bytes: &[u8], layout: &Layout, page: &Directory) -> Vec<u8> {
    if layout.subsampling != [1, 1] {
        return upsampled(bytes, layout);
    }
    let (bits, depth, count) = (layout.bits, layout.depth(), layout.chunk[0] * layout.depth());
    let (predictor, format) = (page.number(Tag::Predictor), page.number(Tag::SampleFormat));
    let most = u64::MAX >> (64 - bits);
    let level = |value: u64| match (format, bits) {
        _ if layout.colours == Colours::Palette => value as u8,
        (Some(FLOAT), 32) => (f32::from_bits(value as u32) * 255.0 + 0.5) as u8,
        (Some(FLOAT), 64) => (f64::from_bits(value) * 255.0 + 0.5) as u8,
        (Some(SIGNED), 8..) => (value >> (bits - 8)) as u8 ^ 0x80,
        (_, 8..) => (value >> (bits - 8)) as u8,
        _ => value as u8 * (255 / most as u8),
    };
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    for row in bytes.chunks_exact(layout.row_bytes()) {
        values.clear();
        match (predictor, bits % 8) {
            (Some(FLOAT_PREDICTOR), 0) => values = predicted_floats(row, depth, count),
            (_, 0) => values.extend(row.chunks_exact(bits / 8).map(|sample| page.file.number(sample))),
            _ => values.extend((0..count).map(|index| packed(row, index * bits, bits))),
        }
        if predictor == Some(HORIZONTAL_PREDICTOR) {
            (depth..count).for_each(|k| values[k] = values[k].wrapping_add(values[k - depth]) & most);
        }
        levels.extend(values.iter().copied().map(level));
    }
    levels
}

fn packed(row: &[u8], start: usize, bits: usize) -> u64 {
    (start..start + bits).fold(0, |value, bit| value << 1 | u64::from(row[bit / 8] >> (7 - bit % 8) & 1))
}

/// The row holds differences of bytes: all the first bytes of its samples, then all the second, and so on.
fn predicted_floats(row: &[u8], depth: usize, count: usize) -> Vec<u64> {
    let mut row = row.to_vec();
    (depth..row.len()).for_each(|k| row[k] = row[k].wrapping_add(row[k - depth]));
    let value =
        |index: usize| row[index..].iter().step_by(count).fold(0, |v, &byte| v << 8 | u64::from(byte));
    (0..count).map(value).collect()
}

/// Each block of pixels comes as its brightnesses, then one blueness and one redness.
fn upsampled(bytes: &[u8], layout: &Layout) -> Vec<u8> {
    let ([across, down], width) = (layout.subsampling, layout.chunk[0]);
    let (block, mut levels) = (across * down + 2, Vec::new());
    for blocks in bytes.chunks_exact(width.div_ceil(across) * block) {
        for (y, x) in (0..down).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let own = &blocks[x / across * block..][..block];
            levels.extend([own[y * across + x % across], own[block - 2], own[block - 1]]);
        }
    }
    levels
}
