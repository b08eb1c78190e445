//! Stage 2: the places where colour changes fastest, to a fraction of a pixel and with a direction.

use wide::f32x4;

use super::canvas::Canvas;
use super::colour::Colour;
use super::edge_map::{Edge, EdgeMap, WORD};
use super::pixels::{Pixel, Pixels, STEPS, steps};
use super::sweep::Sweep;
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
    let (mut map, mut sweep) = (EdgeMap::new(canvas.size()), Sweep::new(pixels.width));
    let mut peaks = vec![[0; WORD]; pixels.width.div_ceil(WORD)];
    map.push_blank_rows(FIRST_ROW);
    (FIRST_ROW - 2..FIRST_ROW + 2).for_each(|y| sweep.push(pixels.row(y)));
    for y in FIRST_ROW..pixels.height - 2 {
        sweep.push(pixels.row(y + 2));
        sweep.peaks(least_energy, peaks.as_flattened_mut());
        let rows = around(pixels, y);
        map.push_row(&peaks, |x| {
            let (energies, across) = sweep.profile(x);
            let step = Point::new(u8::from(across).into(), u8::from(!across).into());
            let at = Point::new(x as f64, y as f64) + step * f64::from(summit(energies));
            let (normal, change) = gradient(rows, x);
            Edge { at, normal, change, strength: change.length() }
        });
    }
    Edges { map, noise }
}

/// Row `y` between its neighbours.
fn around(pixels: &Pixels, y: usize) -> [&[Pixel]; 3] {
    [pixels.row(y - 1), pixels.row(y), pixels.row(y + 1)]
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

/// Where the parabola through the roots of three neighbouring energies peaks, from -0.5 to 0.5.
#[inline]
fn summit([before, here, after]: [f32; 3]) -> f32 {
    let [before, here, after, _] = f32x4::from_array([before, here, after, 0.0]).sqrt().to_array();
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
