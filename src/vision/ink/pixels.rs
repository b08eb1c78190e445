//! The canvas's pixels: colours in fixed point, so that they take little memory and many are worked
//! on at once.

use std::iter::repeat_n;
use std::sync::LazyLock;

use image::{Rgb, RgbImage};
use multiversion::multiversion;
use wide::{f32x4, i32x4};

use super::colour::Colour;

/// Pixels added on each side. Fewer, and a stroke on the picture's edge has no outer flank; more cost
/// time.
pub const MARGIN: usize = 8;
/// Steps in one level of colour. Fewer roughen faint edges; more overflow a channel.
pub const STEPS: f32 = 64.0;
/// Levels added to every channel, so that none is negative. More overflows the brightness.
const LIFT: f32 = 240.0;

/// The channels of a [`Colour`], lifted and in [`STEPS`]. The fourth only fills a machine word.
pub type Pixel = [u16; 4];

/// Rows of pixels, inside a [`MARGIN`].
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    all: Vec<Pixel>,
    /// The farthest place that has a pixel to its right and below it.
    last: [f32; 2],
}

impl Pixels {
    /// `picture` inside a margin of `surround`, or else of the nearest pixel's colour.
    pub fn padded(picture: &RgbImage, surround: Option<Rgb<u8>>) -> Self {
        let (inner, rows) = (picture.width() as usize, picture.height() as usize);
        let (width, height) = (inner + 2 * MARGIN, rows + 2 * MARGIN);
        let (palette, mut all) = (&*PALETTE, Vec::with_capacity(width * height));
        for y in 0..height {
            let nearest = y.saturating_sub(MARGIN).min(rows - 1);
            let row = &picture.as_chunks().0[nearest * inner..][..inner];
            let beside = |rgb| repeat_n(palette.pixel(surround.map_or(rgb, |Rgb(rgb)| rgb)), MARGIN);
            all.extend(beside(row[0]));
            match surround.filter(|_| nearest + MARGIN != y) {
                Some(Rgb(rgb)) => all.extend(repeat_n(palette.pixel(rgb), inner)),
                None => all.extend(row.iter().map(|&rgb| palette.pixel(rgb))),
            }
            all.extend(beside(row[inner - 1]));
        }
        Self { width, height, all, last: [width, height].map(|side| side as f32 - 1.01) }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.all[y * self.width..][..self.width]
    }

    /// The colour at `x`, `y`, interpolated; beyond the edge, that of the edge.
    #[inline]
    pub fn colour(&self, x: f32, y: f32) -> Colour {
        let (x, y) = (x.max(0.0).min(self.last[0]), y.max(0.0).min(self.last[1]));
        let at = f32x4::from_array([x, y, 0.0, 0.0]);
        let whole = at.fast_trunc_int();
        let ([column, row, ..], [right, down, ..]) =
            (whole.to_array(), (at - whole.round_float()).to_array());
        let i = row as usize * self.width + column as usize;
        let (upper, lower) = (&self.all[i..i + 2], &self.all[i + self.width..i + self.width + 2]);
        let between = |a: f32x4, b: f32x4, share: f32| a + (b - a) * share;
        let column = |k: usize| between(steps(upper[k]), steps(lower[k]), down);
        let [luma, blue, red, _] = (between(column(0), column(1), right) * (1.0 / STEPS) - LIFT).to_array();
        Colour([luma, blue, red])
    }

    /// One pass of the 1-4-6-4-1 filter each way. The outer two pixels stay as they are.
    pub fn smooth(&mut self) {
        let width = self.width;
        // The last five rows, smoothed along their length.
        let mut recent = [(); 5].map(|()| vec![Pixel::default(); width]);
        for y in 0..self.height {
            let row = self.row(y);
            recent.rotate_left(1);
            recent[4][..2].copy_from_slice(&row[..2]);
            recent[4][width - 2..].copy_from_slice(&row[width - 2..]);
            blend(&mut recent[4][2..width - 2], [0, 1, 2, 3, 4].map(|shift| &row[shift..]));
            if y >= 4 {
                blend(&mut self.all[(y - 2) * width..][..width], recent.each_ref().map(Vec::as_slice));
            }
        }
    }
}

/// The channels of `pixel`, to be worked on together.
#[inline(always)]
pub fn steps([luma, blue, red, spare]: Pixel) -> f32x4 {
    i32x4::from_array([luma.into(), blue.into(), red.into(), spare.into()]).round_float()
}

/// What each level of red, of green and of blue adds to a pixel.
struct Palette([[u64; 256]; 3]);

static PALETTE: LazyLock<Palette> = LazyLock::new(Palette::new);

impl Palette {
    fn new() -> Self {
        let share = |primary: usize, level: usize| {
            let colour =
                Colour::from_rgb(std::array::from_fn(|c| if c == primary { level as u8 } else { 0 }));
            // Each primary brings a third of the lift, so no share is negative and none borrows.
            let steps = colour.0.map(|level| ((level + LIFT / 3.0) * STEPS).round() as u64);
            steps[0] | steps[1] << 16 | steps[2] << 32
        };
        Self(std::array::from_fn(|primary| std::array::from_fn(|level| share(primary, level))))
    }

    #[inline]
    fn pixel(&self, [red, green, blue]: [u8; 3]) -> Pixel {
        let sum = self.0[0][usize::from(red)] + self.0[1][usize::from(green)] + self.0[2][usize::from(blue)];
        [sum as u16, (sum >> 16) as u16, (sum >> 32) as u16, (sum >> 48) as u16]
    }
}

/// Weighs five rows 1-4-6-4-1. Means of pairs need no wider numbers, and are one instruction each.
#[multiversion(targets("x86_64+avx2"))]
fn blend(out: &mut [Pixel], rows: [&[Pixel]; 5]) {
    let mean = |a: u16, b: u16| ((u32::from(a) + u32::from(b) + 1) >> 1) as u16;
    let out = out.as_flattened_mut();
    let row = |k: usize| &rows[k].as_flattened()[..out.len()];
    let (a, b, c, d, e) = (row(0), row(1), row(2), row(3), row(4));
    for (i, out) in out.iter_mut().enumerate() {
        *out = mean(mean(b[i], d[i]), mean(c[i], mean(c[i], mean(a[i], e[i]))));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_most_vivid_colours_survive_fixed_point_and_smoothing() {
        for rgb in (0..8).map(|corner| [1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { 255 })) {
            let mut pixels = Pixels::padded(&RgbImage::from_pixel(3, 2, Rgb(rgb)), None);
            pixels.smooth();
            for (x, y) in [(9.5, 8.25), (-5.0, 1e9), (f32::NAN, 0.0)] {
                assert!((pixels.colour(x, y) - Colour::from_rgb(rgb)).length() < 0.05, "{rgb:?} at {x},{y}");
            }
        }
    }

    #[test]
    fn smoothing_spreads_a_point_by_the_binomial_weights() {
        let mut pixels = Pixels::padded(&RgbImage::from_pixel(1, 1, Rgb([255; 3])), Some(Rgb([0; 3])));
        pixels.smooth();
        let weights = || (5..).zip([0.0, 1.0, 4.0, 6.0, 4.0, 1.0, 0.0]);
        for ((x, across), (y, down)) in weights().flat_map(|x| weights().map(move |y| (x, y))) {
            let luma = pixels.colour(x as f32, y as f32).luma();
            assert!((luma - 255.0 * across * down / 256.0).abs() < 0.05, "{luma} at {x},{y}");
        }
    }
}
