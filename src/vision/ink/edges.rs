//! Stage 2: the places where colour changes fastest, to a fraction of a pixel and with a direction.

use std::ops::Range;

use rayon::prelude::*;

use super::canvas::Canvas;
use super::colour::Colour;
use super::pixel_map::PixelMap;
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
/// Rows searched by one thread at a time.
const BAND: usize = 64;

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
    let noise = noise(canvas);
    let faintest = if canvas.photo { FAINTEST.1 } else { FAINTEST.0 };
    let threshold = (ABOVE_NOISE * noise).clamp(faintest, HIGHEST_THRESHOLD);
    let tops: Vec<_> = (3..canvas.height - 2).step_by(BAND).collect();
    let band = |&top: &usize| in_rows(canvas, top..(top + BAND).min(canvas.height - 2), threshold);
    let mut map = PixelMap::new(canvas.width, canvas.height);
    for (pixel, edge) in tops.par_iter().map(band).collect::<Vec<_>>().into_iter().flatten() {
        map.insert(pixel, edge);
    }
    Edges { map, noise }
}

/// The edge points in some rows, each with its pixel.
fn in_rows(canvas: &Canvas, rows: Range<usize>, threshold: f32) -> Vec<(Point, Edge)> {
    let (width, least_energy) = (canvas.width, (2.0 * threshold).powi(2));
    let mut energies = [(); 3].map(|()| vec![0.0; width]);
    energy_row(canvas, rows.start - 1, &mut energies[1]);
    energy_row(canvas, rows.start, &mut energies[2]);
    let (mut found, mut peaks) = (Vec::new(), vec![0_u8; width - 4]);
    for y in rows {
        energies.rotate_left(1);
        energy_row(canvas, y + 1, &mut energies[2]);
        let [above, here, below] = &energies;
        // Without branches, so that it is vectorised: bit 0 for a peak across, bit 1 for one down.
        let len = peaks.len();
        let (left, middle, right, up, down) =
            (&here[1..][..len], &here[2..][..len], &here[3..][..len], &above[2..][..len], &below[2..][..len]);
        for (x, peak) in peaks.iter_mut().enumerate() {
            let is_peak = |before: f32, after: f32| {
                u8::from((middle[x] >= least_energy) & (middle[x] > before) & (middle[x] >= after))
            };
            *peak = is_peak(left[x], right[x]) | is_peak(up[x], down[x]) << 1;
        }
        for (x, &peak) in (2..).zip(&peaks).filter(|(_, peak)| **peak != 0) {
            let (normal, change) = gradient(canvas, y * width + x);
            // A peak along the nearer axis gives one point per row or column of the edge.
            let (bit, before, after, step) = if normal.x.abs() > normal.y.abs() {
                (1, here[x - 1], here[x + 1], Point::new(1.0, 0.0))
            } else {
                (2, above[x], below[x], Point::new(0.0, 1.0))
            };
            if peak & bit != 0 {
                let pixel = Point::new(x as f64, y as f64);
                let at = pixel + step * f64::from(summit(before.sqrt(), here[x].sqrt(), after.sqrt()));
                found.push((pixel, Edge { at, normal, change, strength: change.length() }));
            }
        }
    }
    found
}

/// The squared differences across and down row `y`, summed over the channels.
fn energy_row(canvas: &Canvas, y: usize, out: &mut [f32]) {
    let (width, len) = (canvas.width, canvas.width - 2);
    let out = &mut out[1..][..len];
    out.fill(0.0);
    for plane in &canvas.planes {
        let from = |start: usize| &plane[start..][..len];
        let i = y * width + 1;
        let (left, right, up, down) = (from(i - 1), from(i + 1), from(i - width), from(i + width));
        for x in 0..len {
            let (dx, dy) = (right[x] - left[x], down[x] - up[x]);
            out[x] += dx * dx + dy * dy;
        }
    }
}

/// The direction in which the liveliest channel rises at pixel `i`, and every channel's change that way.
#[inline]
fn gradient(canvas: &Canvas, i: usize) -> (Point, Colour) {
    let width = canvas.width;
    let slope = |p: &[f32]| ((p[i + 1] - p[i - 1]) / 2.0, (p[i + width] - p[i - width]) / 2.0);
    let [luma, blue, red] = [slope(&canvas.planes[0]), slope(&canvas.planes[1]), slope(&canvas.planes[2])];
    let energy = |(dx, dy): (f32, f32)| dx * dx + dy * dy;
    let steeper = |a, b| if energy(b) > energy(a) { b } else { a };
    let steepest = steeper(steeper(luma, blue), red);
    let length = energy(steepest).sqrt().max(f32::MIN_POSITIVE);
    let (x, y) = (steepest.0 / length, steepest.1 / length);
    let along = |(dx, dy): (f32, f32)| dx * x + dy * y;
    (Point::new(x.into(), y.into()), Colour([along(luma), along(blue), along(red)]))
}

/// Where the parabola through three neighbouring values peaks, from -0.5 to 0.5.
fn summit(before: f32, here: f32, after: f32) -> f32 {
    (0.5 * (after - before) / (2.0 * here - before - after).max(f32::MIN_POSITIVE)).clamp(-0.5, 0.5)
}

fn noise(canvas: &Canvas) -> f32 {
    // A prime, so that the samples do not fall into step with a pattern.
    const STRIDE: usize = 101;
    let inner = canvas.width + 1..canvas.width * (canvas.height - 1) - 1;
    let mut samples: Vec<f32> = inner.step_by(STRIDE).map(|i| gradient(canvas, i).1.length()).collect();
    let quarter = samples.len() / 4;
    *samples.select_nth_unstable_by(quarter, f32::total_cmp).1
}
