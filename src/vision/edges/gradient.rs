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
/// Smallest ratio of the gradient along a scan line to that across it, for the scan line to report an edge. At 1 or
/// more, one edge of a diagonal stroke may be found by a row and the other by a column, and they are never paired.
/// A lower value reports edges at a grazing angle, which are placed poorly.
const MIN_GRADIENT_RATIO: f32 = 0.75;
/// Number of pixels that are tested at once for having no edge. It affects only the speed.
const CHUNK_LEN: usize = 16;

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
    let sobel = Sobel { bytes: image, stride: 3 * width };
    let mut strengths = vec![0; 3 * (width - 4)];
    let mut sample = Vec::new();
    for y in (2..height - 2).step_by(NOISE_SAMPLE_STEP) {
        sobel.strengths(y, &mut strengths);
        sample.extend(strengths.iter().step_by(NOISE_SAMPLE_STEP));
    }
    let threshold = median::<u8>(sample).saturating_mul(MIN_CONTRAST_OVER_NOISE).max(MIN_CONTRAST);

    let mut lines = vec![Vec::new(); height + width];
    for y in 2..height - 2 {
        sobel.strengths(y, &mut strengths);
        let is_strong = |values: &[u8]| values.iter().fold(0, |most, &value| most.max(value)) >= threshold;
        let blocks = strengths.chunks(3 * CHUNK_LEN).enumerate().filter(|(_, block)| is_strong(block));
        let pixels = blocks.flat_map(|(k, block)| (2 + k * CHUNK_LEN..).zip(block.as_chunks::<3>().0));
        for (x, strength) in pixels.filter(|(_, strength)| is_strong(&strength[..])) {
            let channel = (0..3).max_by_key(|&c| strength[c]).unwrap_or(0);
            let [in_row, in_column] = sobel.edges_at(x, y, channel);
            lines[y].extend(in_row);
            lines[height + x].extend(in_column);
        }
    }
    lines
}

/// Sobel's operator, scaled so that a sharp step gives its height.
struct Sobel<'a> {
    bytes: &'a [u8],
    /// The bytes in a row.
    stride: usize,
}

impl Sobel<'_> {
    /// Writes the larger of the horizontal and vertical gradients for each byte of row `y`, except two pixels at
    /// each end.
    fn strengths(&self, y: usize, strengths: &mut [u8]) {
        let count = strengths.len();
        let shifted = |row: usize| [3, 6, 9].map(|start| &self.bytes[row * self.stride + start..][..count]);
        let above = shifted(y - 1);
        let level = shifted(y);
        let below = shifted(y + 1);
        for (i, strength) in strengths.iter_mut().enumerate() {
            let step = |from: &[u8], to: &[u8]| i16::from(to[i]) - i16::from(from[i]);
            let falling = step(above[0], below[2]);
            let rising = step(below[0], above[2]);
            let across = 2 * step(level[0], level[2]) + falling + rising;
            let down = 2 * step(above[1], below[1]) + falling - rising;
            *strength = (across.abs().max(down.abs()) / 4) as u8;
        }
    }

    /// The gradient at a byte, in the direction in which the next pixel is `forwards` bytes on.
    #[inline(always)]
    fn gradient(&self, byte: usize, forwards: usize, sideways: usize) -> f32 {
        let step = |at: usize| i16::from(self.bytes[at + forwards]) - i16::from(self.bytes[at - forwards]);
        f32::from(step(byte - sideways) + 2 * step(byte) + step(byte + sideways)) / 4.0
    }

    /// The edge points at a pixel for its row and for its column. Each exists if the gradient of `channel` peaks
    /// there in that direction.
    fn edges_at(&self, x: usize, y: usize, channel: usize) -> [Option<EdgePoint>; 2] {
        let pixel = y * self.stride + 3 * x;
        let steps = [3, self.stride];
        let gradient = [0, 1].map(|axis| self.gradient(pixel + channel, steps[axis], steps[1 - axis]));
        [0, 1].map(|axis| {
            let forwards = steps[axis];
            let sideways = steps[1 - axis];
            let peak = gradient[axis].abs();
            let sign = gradient[axis].signum();
            if peak < MIN_GRADIENT_RATIO * gradient[1 - axis].abs() {
                return None;
            }
            // The signs are kept, or the two edges of a hairline would run together.
            let [before, after] = [pixel - forwards, pixel + forwards]
                .map(|neighbour| (sign * self.gradient(neighbour + channel, forwards, sideways)).max(0.0));
            if peak <= before || peak < after {
                return None;
            }
            let mut at = [x as f64, y as f64];
            at[axis] += f64::from((after - before) / (2.0 * (2.0 * peak - before - after)));
            let slope = Point::new(gradient[0].into(), gradient[1].into()) * f64::from(sign);
            Some(EdgePoint {
                at: Point::new(at[0], at[1]),
                normal: slope.unit(),
                change: [0, 1, 2].map(|c| self.gradient(pixel + c, forwards, sideways)),
                contrast: slope.length() as f32,
            })
        })
    }
}
