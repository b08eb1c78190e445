//! Stage 2: the places where colour changes fastest, to a fraction of a pixel and with a direction.

use multiversion::multiversion;

use super::canvas::Canvas;
use super::colour::Colour;
use super::pixel_map::PixelMap;
use super::pixels::{Pixel, Pixels, STEPS};
use crate::geometry::Point;

/// The gentlest edge, in levels per canvas pixel, in a drawing and in a photo. Lower finds the steps
/// of JPEG blocks; higher loses pale hairlines and the thin lines of a blurred newspaper.
const FAINTEST: (f32, f32) = (1.8, 0.7);
/// An edge must be this many times the canvas's noise. Lower drowns lines in grain;
/// higher loses faint ones.
const ABOVE_NOISE: f32 = 2.6;
/// The threshold stops rising here, in levels per canvas pixel: in a dense drawing even the
/// calmer parts are ink and not noise. Lower lets in coarse texture.
const HIGHEST_THRESHOLD: f32 = 6.0;

/// One point of an edge.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub at: Point,
    /// The unit direction across the edge.
    pub normal: Point,
    /// The change of colour per pixel along `normal`.
    pub change: Colour,
    /// The length of `change`.
    pub strength: f32,
}

/// Every edge point of a canvas.
pub struct Edges {
    pub map: PixelMap<Edge>,
    /// The gradient that the calmest quarter of the canvas stays below, in levels per canvas pixel.
    pub noise: f32,
}

pub fn find(canvas: &Canvas) -> Edges {
    let (pixels, noise) = (&canvas.pixels, noise(&canvas.pixels));
    let faintest = if canvas.photo { FAINTEST.1 } else { FAINTEST.0 };
    let threshold = (ABOVE_NOISE * noise).clamp(faintest, HIGHEST_THRESHOLD);
    let least_energy = (2.0 * STEPS * threshold).powi(2);
    let mut map = PixelMap::new(canvas.size());
    let mut rows = [(); 3].map(|()| Steepness::new(pixels.width));
    let mut peaks = vec![0; pixels.width.next_multiple_of(8)];
    for y in 1..pixels.height - 2 {
        rows.rotate_left(1);
        measure(around(pixels, y + 1), &mut rows[2]);
        if y < 3 {
            continue;
        }
        mark_peaks(&rows, least_energy, &mut peaks);
        let [above, here, below] = rows.each_ref().map(|row| &row.energy);
        for x in marked(&peaks) {
            let (before, after, step) = match rows[1].across[x] {
                true => (here[x - 1], here[x + 1], Point::new(1.0, 0.0)),
                false => (above[x], below[x], Point::new(0.0, 1.0)),
            };
            let offset = summit(before.sqrt(), here[x].sqrt(), after.sqrt());
            let at = Point::new(x as f64, y as f64) + step * f64::from(offset);
            let (normal, change) = gradient(around(pixels, y), x);
            map.insert_on([x, y], Edge { at, normal, change, strength: change.length() });
        }
    }
    Edges { map, noise }
}

/// Row `y` between its neighbours.
fn around(pixels: &Pixels, y: usize) -> [&[Pixel]; 3] {
    [pixels.row(y - 1), pixels.row(y), pixels.row(y + 1)]
}

/// How fast colour changes at each pixel of a row.
struct Steepness {
    /// The squared differences across and down, summed over the channels.
    energy: Vec<f32>,
    /// Whether the liveliest channel changes more across than down.
    across: Vec<bool>,
}

impl Steepness {
    fn new(width: usize) -> Self {
        Self { energy: vec![0.0; width], across: vec![false; width] }
    }
}

/// One channel's difference across a pixel and down it, in [`STEPS`] over two pixels.
#[derive(Clone, Copy)]
struct Slope(f32, f32);

impl Slope {
    #[inline(always)]
    fn of_channels([left, right, up, down]: [&Pixel; 4]) -> [Self; 3] {
        let rise = |from: u16, to: u16| f32::from(to.wrapping_sub(from).cast_signed());
        let slope = |c: usize| Self(rise(left[c], right[c]), rise(up[c], down[c]));
        [slope(0), slope(1), slope(2)]
    }

    #[inline(always)]
    fn energy(self) -> f32 {
        self.0 * self.0 + self.1 * self.1
    }

    #[inline(always)]
    fn steepest([luma, blue, red]: [Self; 3]) -> Self {
        let steeper = |a: Self, b: Self| if b.energy() > a.energy() { b } else { a };
        steeper(steeper(luma, blue), red)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn measure(rows: [&[Pixel]; 3], out: &mut Steepness) {
    let len = rows[1].len() - 2;
    let (left, right, up, down) =
        (&rows[1][..len], &rows[1][2..][..len], &rows[0][1..][..len], &rows[2][1..][..len]);
    let (energy, across) = (&mut out.energy[1..][..len], &mut out.across[1..][..len]);
    for x in 0..len {
        let slopes = Slope::of_channels([&left[x], &right[x], &up[x], &down[x]]);
        let steepest = Slope::steepest(slopes);
        energy[x] = slopes[0].energy() + slopes[1].energy() + slopes[2].energy();
        across[x] = steepest.0.abs() > steepest.1.abs();
    }
}

/// Sets `peaks` to 1 where the middle row peaks along the axis that is nearer to the gradient, which
/// gives one point per row or column of an edge. It has no branches, so that it is vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn mark_peaks(rows: &[Steepness; 3], least_energy: f32, peaks: &mut [u8]) {
    let [above, here, below] = rows;
    let len = here.energy.len() - 4;
    let (left, middle, right) = (&here.energy[1..][..len], &here.energy[2..][..len], &here.energy[3..][..len]);
    let (up, down) = (&above.energy[2..][..len], &below.energy[2..][..len]);
    let (across, peaks) = (&here.across[2..][..len], &mut peaks[2..][..len]);
    for x in 0..len {
        let tops = |before: f32, after: f32| (middle[x] > before) & (middle[x] >= after);
        let is_peak = across[x] & tops(left[x], right[x]) | !across[x] & tops(up[x], down[x]);
        peaks[x] = u8::from(is_peak & (middle[x] >= least_energy));
    }
}

/// The places of the ones among `peaks`, sought eight at a time.
fn marked(peaks: &[u8]) -> impl Iterator<Item = usize> {
    peaks.as_chunks().0.iter().enumerate().flat_map(|(word, &bytes)| {
        let mut bits = u64::from_le_bytes(bytes);
        std::iter::from_fn(move || {
            let lowest = std::num::NonZero::new(bits)?.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(8 * word + lowest / 8)
        })
    })
}

/// The direction in which the liveliest channel rises at `x`, and every channel's change that way.
#[inline(always)]
fn gradient([above, here, below]: [&[Pixel]; 3], x: usize) -> (Point, Colour) {
    let slopes = Slope::of_channels([&here[x - 1], &here[x + 1], &above[x], &below[x]]);
    let steepest = Slope::steepest(slopes);
    let length = steepest.energy().sqrt().max(f32::MIN_POSITIVE);
    let (x, y) = (steepest.0 / length, steepest.1 / length);
    let along = |c: usize| (slopes[c].0 * x + slopes[c].1 * y) / (2.0 * STEPS);
    (Point::new(x.into(), y.into()), Colour([along(0), along(1), along(2)]))
}

/// Where the parabola through three neighbouring values peaks, from -0.5 to 0.5.
fn summit(before: f32, here: f32, after: f32) -> f32 {
    (0.5 * (after - before) / (2.0 * here - before - after).max(f32::MIN_POSITIVE)).clamp(-0.5, 0.5)
}

fn noise(pixels: &Pixels) -> f32 {
    // A prime, so that the samples do not fall into step with a pattern.
    const STRIDE: usize = 101;
    let width = pixels.width;
    let inner = (width + 1..width * (pixels.height - 1) - 1).step_by(STRIDE);
    let strength = |i: usize| gradient(around(pixels, i / width), (i % width).clamp(1, width - 2)).1.length();
    let mut samples: Vec<f32> = inner.map(strength).collect();
    let quarter = samples.len() / 4;
    *samples.select_nth_unstable_by(quarter, f32::total_cmp).1
}
