//! Stage 2: the places where colour changes fastest, to a fraction of a pixel and with a direction.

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
    let (width, height) = (canvas.width, canvas.height);
    let noise = noise(canvas);
    let threshold =
        (ABOVE_NOISE * noise).clamp(if canvas.photo { FAINTEST.1 } else { FAINTEST.0 }, HIGHEST_THRESHOLD);
    let least_energy = (2.0 * threshold).powi(2);
    let mut map = PixelMap::new(width, height);
    let mut rows = [(); 3].map(|()| vec![0.0; width]);
    for y in 1..height - 1 {
        rows.rotate_left(1);
        energy_row(canvas, y, &mut rows[2]);
        if y < 4 {
            continue;
        }
        let [above, here, below] = &rows;
        for x in 2..width - 2 {
            let energy = here[x];
            if energy < least_energy {
                continue;
            }
            let peaks_across = energy > here[x - 1] && energy >= here[x + 1];
            let peaks_down = energy > above[x] && energy >= below[x];
            if !(peaks_across || peaks_down) {
                continue;
            }
            let (normal, change) = gradient(canvas, (y - 1) * width + x);
            // A peak along the nearer axis gives one point per row or column of the edge.
            let (peaks, before, after, step) = if normal.x.abs() > normal.y.abs() {
                (peaks_across, here[x - 1], here[x + 1], Point::new(1.0, 0.0))
            } else {
                (peaks_down, above[x], below[x], Point::new(0.0, 1.0))
            };
            if peaks {
                let pixel = Point::new(x as f64, (y - 1) as f64);
                let at = pixel + step * f64::from(summit(before.sqrt(), energy.sqrt(), after.sqrt()));
                map.insert(pixel, Edge { at, normal, change, strength: change.length() });
            }
        }
    }
    Edges { map, noise }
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
fn gradient(canvas: &Canvas, i: usize) -> (Point, Colour) {
    let width = canvas.width;
    let slopes =
        canvas.planes.each_ref().map(|p| [(p[i + 1] - p[i - 1]) / 2.0, (p[i + width] - p[i - width]) / 2.0]);
    let energy = |[dx, dy]: [f32; 2]| dx * dx + dy * dy;
    let steepest = slopes.into_iter().fold(slopes[0], |a, b| if energy(b) > energy(a) { b } else { a });
    let [x, y] = steepest.map(|d| d / energy(steepest).sqrt().max(f32::MIN_POSITIVE));
    (Point::new(x.into(), y.into()), Colour(slopes.map(|[dx, dy]| dx * x + dy * y)))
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
