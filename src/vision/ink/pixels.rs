//! The canvas's pixels: colours in fixed point, so that they take little memory and many are worked
//! on at once.

use image::{Rgb, RgbImage};
use multiversion::multiversion;

use super::colour::Colour;

/// Pixels added on each side. Fewer, and a stroke on the picture's edge has no outer flank.
pub const MARGIN: usize = 8;
/// Steps in one level of colour. Fewer roughen faint edges; more overflow a sum of squared differences.
pub const STEPS: f32 = 64.0;
/// Levels added to every channel, so that none is negative.
const LIFT: f32 = 128.0;

/// The channels of a [`Colour`], lifted and in [`STEPS`]. The fourth only fills a machine word.
pub type Pixel = [u16; 4];

/// Rows of pixels, inside a [`MARGIN`].
pub struct Pixels {
    pub width: usize,
    pub height: usize,
    all: Vec<Pixel>,
}

impl Pixels {
    /// `picture` inside a margin of `surround`, or else of the nearest pixel's colour.
    pub fn padded(picture: &RgbImage, surround: Option<Rgb<u8>>) -> Self {
        let (inner, rows) = (picture.width() as usize, picture.height() as usize);
        let (width, height) = (inner + 2 * MARGIN, rows + 2 * MARGIN);
        let surround = surround.map(|Rgb(rgb)| pixel(rgb));
        let (mut all, mut row) = (Vec::with_capacity(width * height), vec![Pixel::default(); width]);
        for y in 0..height {
            let nearest = y.saturating_sub(MARGIN).min(rows - 1);
            convert(&picture.as_chunks().0[nearest * inner..][..inner], &mut row[MARGIN..]);
            let (first, last) = (row[MARGIN], row[MARGIN + inner - 1]);
            row[..MARGIN].fill(surround.unwrap_or(first));
            row[MARGIN + inner..].fill(surround.unwrap_or(last));
            if let Some(surround) = surround.filter(|_| nearest + MARGIN != y) {
                row.fill(surround);
            }
            all.extend_from_slice(&row);
        }
        Self { width, height, all }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.all[y * self.width..][..self.width]
    }

    /// The colour at `x`, `y`, interpolated; beyond the edge, that of the edge.
    #[inline]
    pub fn colour(&self, x: f32, y: f32) -> Colour {
        let x = x.max(0.0).min(self.width as f32 - 1.01);
        let y = y.max(0.0).min(self.height as f32 - 1.01);
        let (column, row) = (x as i32, y as i32);
        let (right, down) = (x - column as f32, y - row as f32);
        let block = &self.all[row as usize * self.width + column as usize..][..self.width + 2];
        let between = |a: [f32; 4], b: [f32; 4], share: f32| -> [f32; 4] {
            std::array::from_fn(|c| a[c] + (b[c] - a[c]) * share)
        };
        let steps = |i: usize| -> [f32; 4] { std::array::from_fn(|c| block[i][c].into()) };
        let (left, next) =
            (between(steps(0), steps(self.width), down), between(steps(1), steps(self.width + 1), down));
        let mixed = between(left, next, right);
        Colour(std::array::from_fn(|c| mixed[c] / STEPS - LIFT))
    }

    /// One pass of the 1-4-6-4-1 filter each way. The outer two pixels stay as they are.
    pub fn smooth(&mut self) {
        let width = self.width;
        // The last five rows, smoothed along their length.
        let mut recent = [(); 5].map(|()| vec![Pixel::default(); width]);
        for y in 0..self.height {
            let row = self.row(y);
            recent.rotate_left(1);
            recent[4].copy_from_slice(row);
            blend(&mut recent[4][2..width - 2], [0, 1, 2, 3, 4].map(|shift| &row[shift..]));
            if y >= 4 {
                blend(&mut self.all[(y - 2) * width..][..width], recent.each_ref().map(Vec::as_slice));
            }
        }
    }
}

#[inline(always)]
fn pixel(rgb: [u8; 3]) -> Pixel {
    // Added to this, a float holds a whole number in its low bits. A cast would saturate, slowly.
    const WHOLE: f32 = (1 << 23) as f32;
    let fixed = |level: f32| (level * STEPS + (LIFT * STEPS + WHOLE)).to_bits() as u16;
    let Colour([luma, blue, red]) = Colour::from_rgb(rgb);
    [fixed(luma), fixed(blue), fixed(red), 0]
}

#[multiversion(targets("x86_64+avx2"))]
fn convert(colours: &[[u8; 3]], out: &mut [Pixel]) {
    for (out, &rgb) in out.iter_mut().zip(colours) {
        *out = pixel(rgb);
    }
}

/// Weighs five rows 1-4-6-4-1. Means of pairs need no wider numbers, and are one instruction each.
#[multiversion(targets("x86_64+avx2"))]
fn blend(out: &mut [Pixel], rows: [&[Pixel]; 5]) {
    let mean = |a: u16, b: u16| (u32::from(a) + u32::from(b)).div_ceil(2) as u16;
    let [a, b, c, d, e] = rows.map(|row| row.as_flattened());
    for (out, ((((&a, &b), &c), &d), &e)) in
        out.as_flattened_mut().iter_mut().zip(a.iter().zip(b).zip(c).zip(d).zip(e))
    {
        *out = mean(mean(b, d), mean(c, mean(c, mean(a, e))));
    }
}
