//! Finds edge points: the places where the colour changes fastest along a row or a column.
//!
//! An image goes in, and a list of sub-pixel edge points for each row and column comes out. This is the Sobel
//! gradient and non-maximum suppression of Canny's detector, on whichever of red, green and blue changes most, so
//! that two colours of equal brightness still have an edge.

use image::RgbImage;

use gridcount_figure::geometry::Point;
use gridcount_figure::stats::median;

/// Contrast of the weakest edge, in levels out of 255. A higher value loses pale tints; a lower one finds the
/// blocks of a JPEG.
const MIN_CONTRAST: u8 = 10;
/// Contrast of the weakest edge, as a multiple of the median gradient, which measures the noise. A higher value
/// loses faint lines in a photo; a lower one finds edges in its grain.
const MIN_CONTRAST_OVER_NOISE: u8 = 4;
/// Step between the rows, and between the bytes in a row, that are sampled to measure the noise. A higher value
/// gives a rougher estimate; a lower one costs time.
const NOISE_SAMPLE_STEP: usize = 16;
/// Smallest ratio of the gradient along a scan line to that across it, in quarters, for the scan line to report an
/// edge. At 4 or more, one edge of a diagonal stroke may be found by a row and the other by a column, and they are
/// never paired. A lower value reports edges at a grazing angle, which are placed poorly.
const MIN_GRADIENT_QUARTERS: i16 = 3;
/// Number of pixels that are tested at once for having no edge. It affects only the speed.
const CHUNK_LEN: usize = 16;
/// Number of edge points for which each row and column has room at first. It affects only the speed.
const USUAL_EDGES_PER_LINE: usize = 64;
/// The response of Sobel's operator to a sharp step of one level.
const SOBEL_GAIN: i16 = 4;

/// A local maximum of the gradient along a row or a column.
#[derive(Clone, Copy, Debug)]
pub struct EdgePoint {
    /// The position, to a fraction of a pixel.
    pub at: Point,
    /// The unit normal of the edge, which points forwards along the scan line.
    pub normal: Point,
    /// How red, green and blue change along the scan line, in levels.
    pub change: [f32; 3],
    /// The size of the gradient, in levels.
    pub contrast: f32,
}

/// The edge points of each row and then of each column, in order along it.
pub fn scan_lines(image: &RgbImage) -> Vec<Vec<EdgePoint>> {
    let width = image.width() as usize;
    let height = image.height() as usize;
    if width.min(height) < 5 {
        return Vec::new();
    }
    let threshold = noise(image).saturating_mul(MIN_CONTRAST_OVER_NOISE).max(MIN_CONTRAST);
    // The rows above, at and below `y`. Each round drops the first and measures a new last one.
    let mut rows = [1, 1, 2].map(|y| GradientRow::new(image, y));
    let mut codes = vec![0; 3 * (width - 4)];
    let mut peaks = vec![Peak::default(); 2 * width];
    let mut lines: Vec<_> = (0..height + width).map(|_| Vec::with_capacity(USUAL_EDGES_PER_LINE)).collect();
    for y in 2..height - 2 {
        rows.rotate_left(1);
        rows[2].measure(image, y + 1);
        let [above, level, below] = &rows;
        let gradients = [
            [&level.across[..], &level.across[3..], &level.across[6..]],
            [&above.down[3..], &level.down[3..], &below.down[3..]],
        ];
        find_peaks(&gradients, threshold, &mut codes);
        let count = list_peaks(codes.as_chunks().0, &mut peaks);
        for &peak in &peaks[..count] {
            let line = [y, height + peak.pixel as usize + 2][usize::from(peak.axis)];
            lines[line].push(edge_point(&gradients, peak, y));
        }
    }
    lines
}

/// The median strength of the gradient, in levels.
fn noise(image: &RgbImage) -> u8 {
    let mut sample = Vec::new();
    for y in (2..image.height() as usize - 2).step_by(NOISE_SAMPLE_STEP) {
        let GradientRow { across, down } = GradientRow::new(image, y);
        let bytes = (3..across.len() - 3).step_by(NOISE_SAMPLE_STEP);
        sample.extend(bytes.map(|i| strength(across[i], down[i]) as u8));
    }
    median(sample)
}

/// The larger of the two parts of a gradient, in levels.
fn strength(across: i16, down: i16) -> i16 {
    across.abs().max(down.abs()) / SOBEL_GAIN
}

/// The responses of Sobel's operator at each byte of a row, except one pixel at each end.
struct GradientRow {
    across: Vec<i16>,
    down: Vec<i16>,
}

impl GradientRow {
    fn new(image: &RgbImage, y: usize) -> Self {
        let zeros = vec![0; 3 * (image.width() as usize - 2)];
        let mut row = Self { across: zeros.clone(), down: zeros };
        row.measure(image, y);
        row
    }

    /// Replaces the responses with those of row `y`.
    fn measure(&mut self, image: &RgbImage, y: usize) {
        let count = self.across.len();
        let (across, down) = (&mut self.across[..count], &mut self.down[..count]);
        let shifted = |y: usize| {
            let row = &image.as_raw()[y * 3 * image.width() as usize..];
            [&row[..count], &row[3..][..count], &row[6..][..count]]
        };
        let above = shifted(y - 1);
        let level = shifted(y);
        let below = shifted(y + 1);
        for i in 0..count {
            let step = |from: &[u8], to: &[u8]| i16::from(to[i]) - i16::from(from[i]);
            let falling = step(above[0], below[2]);
            let rising = step(below[0], above[2]);
            across[i] = 2 * step(level[0], level[2]) + falling + rising;
            down[i] = 2 * step(above[1], below[1]) + falling - rising;
        }
    }
}

/// For each axis, Sobel's responses at the bytes of a row: one pixel before each, at it, and one pixel after it.
type Gradients<'a> = [[&'a [i16]; 3]; 2];

/// Writes a code for each byte of a row: its strength times 16, plus 1 if the gradient peaks there along the row, plus
/// 2 if it does along the column. The code is 0 if the strength is below `threshold`.
fn find_peaks([across, down]: &Gradients, threshold: u8, codes: &mut [i16]) {
    let count = codes.len();
    let across = [&across[0][..count], &across[1][..count], &across[2][..count]];
    let down = [&down[0][..count], &down[1][..count], &down[2][..count]];
    for i in 0..count {
        let is_peak = |[before, here, after]: [&[i16]; 3], sideways: i16| {
            let peak = here[i].abs();
            // The signs are kept, or the two edges of a hairline would run together.
            let sign = here[i] >> 15 | 1;
            (4 * peak >= MIN_GRADIENT_QUARTERS * sideways.abs())
                & (peak > sign * before[i])
                & (peak >= sign * after[i])
        };
        let strength = strength(across[1][i], down[1][i]);
        let axes = i16::from(is_peak(across, down[1][i])) + 2 * i16::from(is_peak(down, across[1][i]));
        codes[i] = (16 * strength + axes) * i16::from(strength >= threshold.into());
    }
}

/// A place in a row where the gradient of the pixel's strongest channel peaks.
#[derive(Clone, Copy, Default)]
struct Peak {
    /// The pixel's index in the row's [`Gradients`].
    pixel: u32,
    channel: u8,
    /// 0 for a peak along the row, and 1 for one along the column.
    axis: u8,
}

/// Lists a row's peaks from the `codes` of [`find_peaks`], and returns their number. `peaks` must have room for two on
/// each pixel. It is packed without branches, since which pixels peak cannot be predicted.
fn list_peaks(codes: &[[i16; 3]], peaks: &mut [Peak]) -> usize {
    let mut count = 0;
    for (start, chunk) in (0..).step_by(CHUNK_LEN).zip(codes.chunks(CHUNK_LEN)) {
        if chunk.as_flattened().iter().fold(0, |any, code| any | code) & 3 == 0 {
            continue;
        }
        for (pixel, &[red, green, blue]) in (start..).zip(chunk) {
            // The channel goes between the strength and the axes, so the last of equally strong channels wins.
            let strongest = red.max(green + 4).max(blue + 8);
            for axis in 0..2 {
                peaks[count] = Peak { pixel, channel: (strongest >> 2 & 3) as u8, axis };
                count += (strongest >> axis & 1) as usize;
            }
        }
    }
    count
}

/// The edge point at a `peak` in row `y`.
fn edge_point(gradients: &Gradients, peak: Peak, y: usize) -> EdgePoint {
    let (first_byte, axis) = (3 * peak.pixel as usize, usize::from(peak.axis));
    let byte = first_byte + usize::from(peak.channel);
    let levels = |responses: &[i16], byte: usize| f32::from(responses[byte]) / f32::from(SOBEL_GAIN);
    let [before, here, after] = gradients[axis];
    let height = levels(here, byte).abs();
    let sign = levels(here, byte).signum();
    let before = (sign * levels(before, byte)).max(0.0);
    let after = (sign * levels(after, byte)).max(0.0);
    let mut at = [f64::from(peak.pixel + 2), y as f64];
    at[axis] += f64::from((after - before) / (2.0 * (2.0 * height - before - after)));
    let slope = Point::new(levels(gradients[0][1], byte).into(), levels(gradients[1][1], byte).into())
        * f64::from(sign);
    EdgePoint {
        at: Point::new(at[0], at[1]),
        normal: slope.unit(),
        change: [levels(here, first_byte), levels(here, first_byte + 1), levels(here, first_byte + 2)],
        contrast: slope.length() as f32,
    }
}
