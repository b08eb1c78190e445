//! Stage 2: the places where colour changes fastest, to a fraction of a pixel and with a direction.

use std::hint::select_unpredictable;

use multiversion::multiversion;
use wide::f32x4;

use super::canvas::Canvas;
use super::colour::Colour;
use super::edge_map::{Edge, EdgeMap, WORD};
use super::pixels::{Pixel, Pixels, STEPS, steps};
use crate::geometry::Point;

/// The gentlest edge, in levels per canvas pixel, in a drawing and in a photo. Lower finds the steps
/// of JPEG blocks; higher loses pale hairlines and the thin lines of a blurred newspaper.
const FAINTEST: (f32, f32) = (1.8, 0.7);
/// An edge must be this many times the canvas's noise. Lower drowns lines in grain;
/// higher loses faint ones.
const ABOVE_NOISE: f32 = 2.6;
/// The threshold stops rising here, in levels per canvas pixel: in a dense drawing even the calmer parts
/// are ink and not noise. Lower lets in coarse texture; higher loses the pale lines of a dense drawing.
const HIGHEST_THRESHOLD: f32 = 6.0;
/// The first row that is searched. Those above it touch rows that are not smoothed.
const FIRST_ROW: usize = 3;

/// Every edge point of a canvas.
pub struct Edges {
    pub map: EdgeMap,
    /// The gradient that the calmest quarter of the canvas stays below, in levels per canvas pixel.
    pub noise: f32,
}

pub fn find(canvas: &Canvas) -> Edges {
    let (pixels, noise) = (&canvas.pixels, noise(&canvas.pixels));
    let faintest = if canvas.photo { FAINTEST.1 } else { FAINTEST.0 };
    let threshold = (ABOVE_NOISE * noise).clamp(faintest, HIGHEST_THRESHOLD);
    let least_energy = (2.0 * STEPS * threshold).powi(2);
    let mut map = EdgeMap::new(canvas.size());
    let mut rows = [(); 3].map(|()| Steepness::new(pixels.width));
    let mut peaks = vec![[0; WORD]; pixels.width.div_ceil(WORD)];
    map.push_blank_rows(FIRST_ROW);
    let mut channels = [(); 3].map(|()| [(); 3].map(|()| vec![0.0; pixels.width]));
    for newest in 0..pixels.height {
        channels.rotate_left(1);
        separate(pixels.row(newest), &mut channels[2]);
        rows.rotate_left(1);
        measure(&channels, &mut rows[2]);
        let Some(y) = newest.checked_sub(2).filter(|&y| y >= FIRST_ROW) else { continue };
        mark_peaks(&rows, least_energy, peaks.as_flattened_mut());
        let (colours, [above, here, below]) = (around(pixels, y), rows.each_ref().map(|row| &row.energy[..]));
        map.push_row(&peaks, |x| {
            let (before, after, step) = select_unpredictable(
                rows[1].across[x],
                (here[x - 1], here[x + 1], Point::new(1.0, 0.0)),
                (above[x], below[x], Point::new(0.0, 1.0)),
            );
            let [before, peak, after, _] = f32x4::from_array([before, here[x], after, 0.0]).sqrt().to_array();
            let at = Point::new(x as f64, y as f64) + step * f64::from(summit(before, peak, after));
            let (normal, change) = gradient(colours, x);
            Edge { at, normal, change, strength: change.length() }
        });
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

/// One row of pixels, channel by channel.
type Channels = [Vec<f32>; 3];

#[multiversion(targets("x86_64+avx2"))]
fn separate(row: &[Pixel], out: &mut Channels) {
    let [luma, blue, red] = out;
    for (pixel, ((luma, blue), red)) in row.iter().zip(luma.iter_mut().zip(blue).zip(red)) {
        // Taken apart as two words, which needs far fewer shuffles than four halves.
        let word = |c: usize| i32::from(pixel[c]) | i32::from(pixel[c + 1]) << 16;
        (*luma, *blue, *red) = ((word(0) & 0xffff) as f32, (word(0) >> 16) as f32, word(2) as f32);
    }
}

/// The steepness of the middle one of `rows`.
#[multiversion(targets("x86_64+avx2"))]
fn measure(rows: &[Channels; 3], out: &mut Steepness) {
    let len = out.energy.len() - 2;
    let [left, right] = [shifted(&rows[1], 0, len), shifted(&rows[1], 2, len)];
    let [up, down] = [shifted(&rows[0], 1, len), shifted(&rows[2], 1, len)];
    let (energy, across) = (&mut out.energy[1..][..len], &mut out.across[1..][..len]);
    for x in 0..len {
        let (mut total, mut most, mut lead) = (0.0, 0.0, 0.0);
        for c in 0..3 {
            let (dx, dy) = (right[c][x] - left[c][x], down[c][x] - up[c][x]);
            let own = dx * dx + dy * dy;
            total += own;
            if own > most {
                (most, lead) = (own, dx * dx - dy * dy);
            }
        }
        (energy[x], across[x]) = (total, lead > 0.0);
    }
}

#[inline(always)]
fn shifted([luma, blue, red]: &Channels, start: usize, len: usize) -> [&[f32]; 3] {
    [&luma[start..][..len], &blue[start..][..len], &red[start..][..len]]
}

/// Sets `peaks` to 1 where the middle row peaks along the axis that is nearer to the gradient, which
/// gives one point per row or column of an edge. It has no branches, so that it is vectorised.
#[multiversion(targets("x86_64+avx2"))]
fn mark_peaks(rows: &[Steepness; 3], least_energy: f32, peaks: &mut [u8]) {
    let [above, here, below] = rows;
    let len = here.energy.len() - 4;
    let (left, middle, right) =
        (&here.energy[1..][..len], &here.energy[2..][..len], &here.energy[3..][..len]);
    let (up, down) = (&above.energy[2..][..len], &below.energy[2..][..len]);
    let (across, peaks) = (&here.across[2..][..len], &mut peaks[2..][..len]);
    for x in 0..len {
        let tops = |before: f32, after: f32| (middle[x] > before) & (middle[x] >= after);
        let is_peak = across[x] & tops(left[x], right[x]) | !across[x] & tops(up[x], down[x]);
        peaks[x] = u8::from(is_peak & (middle[x] >= least_energy));
    }
}

/// The direction in which the liveliest channel rises at `x`, and every channel's change that way.
#[inline(always)]
fn gradient([above, here, below]: [&[Pixel]; 3], x: usize) -> (Point, Colour) {
    let (across, down) = (steps(here[x + 1]) - steps(here[x - 1]), steps(below[x]) - steps(above[x]));
    let energy = (across * across + down * down).to_array();
    let (xs, ys) = (across.to_array(), down.to_array());
    let livelier = |a: [f32; 3], b: [f32; 3]| if b[0] > a[0] { b } else { a };
    let channel = |c: usize| [energy[c], xs[c], ys[c]];
    let [energy, x, y] = livelier(livelier(channel(0), channel(1)), channel(2));
    let length = energy.sqrt().max(f32::MIN_POSITIVE);
    let (x, y) = (x / length, y / length);
    let [luma, blue, red, _] = ((across * x + down * y) * (0.5 / STEPS)).to_array();
    (Point::new(x.into(), y.into()), Colour([luma, blue, red]))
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
