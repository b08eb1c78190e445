//! Edge points: where the colour changes fastest along a row or a column. This is Canny's detector, on whichever of
//! red, green and blue changes most, so that two colours of equal brightness still have an edge.

use image::RgbImage;

use gridcount_figure::geometry::Point;
use gridcount_figure::stats::median;

/// The weakest edge, in levels out of 255. A lower value finds the blocks of a JPEG; a higher one loses pale tints.
const MIN_CONTRAST: u8 = 10;
/// The same as a multiple of the median gradient, which measures the grain.
const MIN_OVER_GRAIN: u8 = 4;
/// One row in this many is sampled for the grain.
const GRAIN_ROW_STEP: usize = 16;
/// A row finds the edges whose gradient along it is at least this share of that across it, and a column likewise. At
/// 1, the two edges of a diagonal stroke might be found one by a row and one by a column, and never be paired.
const MIN_SQUARENESS: f32 = 0.75;
/// The pixels that are tested at once for being flat.
const BLOCK: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct EdgePoint {
    /// To a fraction of a pixel.
    pub at: Point,
    /// The unit step across the edge, which points forwards along the scan line.
    pub normal: Point,
    /// How red, green and blue change along the scan line, in levels.
    pub change: [f32; 3],
    /// The size of the gradient, in levels.
    pub contrast: f32,
}

/// The edge points of each row and then of each column, in order along it.
pub fn scan_lines(image: &RgbImage) -> Vec<Vec<EdgePoint>> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    if width.min(height) < 5 {
        return Vec::new();
    }
    let sobel = Sobel { bytes: image, stride: 3 * width };
    let mut strengths = vec![0; 3 * (width - 4)];
    let mut sample = Vec::new();
    for y in (2..height - 2).step_by(GRAIN_ROW_STEP) {
        sobel.strengths(y, &mut strengths);
        sample.extend(strengths.iter().step_by(GRAIN_ROW_STEP));
    }
    let threshold = median::<u8>(sample).saturating_mul(MIN_OVER_GRAIN).max(MIN_CONTRAST);

    let mut lines = vec![Vec::new(); height + width];
    for y in 2..height - 2 {
        sobel.strengths(y, &mut strengths);
        let is_strong = |values: &[u8]| values.iter().fold(0, |most, &value| most.max(value)) >= threshold;
        let blocks = strengths.chunks(3 * BLOCK).enumerate().filter(|(_, block)| is_strong(block));
        let pixels = blocks.flat_map(|(k, block)| (2 + k * BLOCK..).zip(block.as_chunks::<3>().0));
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
    /// For each byte of row `y`, but for two pixels at each end, the larger of its two gradients.
    fn strengths(&self, y: usize, strengths: &mut [u8]) {
        let count = strengths.len();
        let shifted = |row: usize| [3, 6, 9].map(|start| &self.bytes[row * self.stride + start..][..count]);
        let (above, level, below) = (shifted(y - 1), shifted(y), shifted(y + 1));
        for (i, strength) in strengths.iter_mut().enumerate() {
            let step = |from: &[u8], to: &[u8]| i16::from(to[i]) - i16::from(from[i]);
            let (falling, rising) = (step(above[0], below[2]), step(below[0], above[2]));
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

    /// The edge point at a pixel, if the gradient of one `channel` peaks there along the row, and along the column.
    fn edges_at(&self, x: usize, y: usize, channel: usize) -> [Option<EdgePoint>; 2] {
        let (pixel, steps) = (y * self.stride + 3 * x, [3, self.stride]);
        let gradient = [0, 1].map(|axis| self.gradient(pixel + channel, steps[axis], steps[1 - axis]));
        [0, 1].map(|axis| {
            let (forwards, sideways) = (steps[axis], steps[1 - axis]);
            let (peak, sign) = (gradient[axis].abs(), gradient[axis].signum());
            if peak < MIN_SQUARENESS * gradient[1 - axis].abs() {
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
