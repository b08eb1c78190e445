//! Unpacks the decompressed bytes of a TIFF strip or tile to one byte per sample, undoing any predictor and
//! subsampling.

use super::directory::{Directory, Tag};
use super::layout::{Photometric, SampleLayout};

// Values of the `Predictor` tag.
const HORIZONTAL_PREDICTOR: u32 = 2;
const FLOAT_PREDICTOR: u32 = 3;
// Values of the `SampleFormat` tag.
const SIGNED: u32 = 2;
const FLOAT: u32 = 3;

/// Returns the decompressed size, in bytes, of `rows` rows of a chunk.
pub fn length(rows: usize, layout: &SampleLayout) -> usize {
    match layout.subsampling {
        [1, 1] => rows * layout.row_bytes(),
        [block_width, block_height] => {
            rows.div_ceil(block_height)
                * layout.chunk[0].div_ceil(block_width)
                * (block_width * block_height + 2)
        }
    }
}

/// Returns each sample as a level from 0 to 255, or as a palette index.
pub fn levels(bytes: &[u8], layout: &SampleLayout, page: &Directory) -> Vec<u8> {
    if layout.subsampling != [1, 1] {
        return upsampled(bytes, layout);
    }
    let (bits, samples_per_plane, count) =
        (layout.bits, layout.samples_per_plane(), layout.chunk[0] * layout.samples_per_plane());
    let (predictor, format) = (page.number(Tag::Predictor), page.number(Tag::SampleFormat));
    let max_value = u64::MAX >> (64 - bits);
    let level = |value: u64| match (format, bits) {
        _ if layout.colours == Photometric::Palette => value as u8,
        (Some(FLOAT), 32) => (f32::from_bits(value as u32) * 255.0 + 0.5) as u8,
        (Some(FLOAT), 64) => (f64::from_bits(value) * 255.0 + 0.5) as u8,
        (Some(SIGNED), 8..) => (value >> (bits - 8)) as u8 ^ 0x80,
        (_, 8..) => (value >> (bits - 8)) as u8,
        _ => value as u8 * (255 / max_value as u8),
    };
    let (mut levels, mut values) = (Vec::new(), Vec::new());
    for row in bytes.chunks_exact(layout.row_bytes()) {
        values.clear();
        match (predictor, bits % 8) {
            (Some(FLOAT_PREDICTOR), 0) => values = undo_float_predictor(row, samples_per_plane, count),
            (_, 0) => values.extend(row.chunks_exact(bits / 8).map(|sample| page.file.number(sample))),
            _ => values.extend((0..count).map(|index| read_bits(row, index * bits, bits))),
        }
        if predictor == Some(HORIZONTAL_PREDICTOR) {
            (samples_per_plane..count)
                .for_each(|k| values[k] = values[k].wrapping_add(values[k - samples_per_plane]) & max_value);
        }
        levels.extend(values.iter().copied().map(level));
    }
    levels
}

/// Reads `bits` bits from bit offset `start`, most significant first.
fn read_bits(row: &[u8], start: usize, bits: usize) -> u64 {
    (start..start + bits).fold(0, |value, bit| value << 1 | u64::from(row[bit / 8] >> (7 - bit % 8) & 1))
}

/// Undoes the floating-point predictor. The row holds byte differences: first those of every sample's first byte, then
/// of every second byte, and so on.
fn undo_float_predictor(row: &[u8], samples_per_plane: usize, count: usize) -> Vec<u64> {
    let mut row = row.to_vec();
    (samples_per_plane..row.len()).for_each(|k| row[k] = row[k].wrapping_add(row[k - samples_per_plane]));
    let value =
        |index: usize| row[index..].iter().step_by(count).fold(0, |v, &byte| v << 8 | u64::from(byte));
    (0..count).map(value).collect()
}

/// Expands subsampled YCbCr to three samples per pixel. Each block holds its Y samples, then one Cb and one Cr.
fn upsampled(bytes: &[u8], layout: &SampleLayout) -> Vec<u8> {
    let ([block_width, block_height], width) = (layout.subsampling, layout.chunk[0]);
    let (block_bytes, mut levels) = (block_width * block_height + 2, Vec::new());
    for blocks in bytes.chunks_exact(width.div_ceil(block_width) * block_bytes) {
        for (y, x) in (0..block_height).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let block_samples = &blocks[x / block_width * block_bytes..][..block_bytes];
            levels.extend([
                block_samples[y * block_width + x % block_width],
                block_samples[block_bytes - 2],
                block_samples[block_bytes - 1],
            ]);
        }
    }
    levels
}
