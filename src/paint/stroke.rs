//! Lines of a round pen, smoothed by each pixel's distance from the edge. docs/speed.md compares this with tiny-skia.

use multiversion::multiversion;

use super::{Canvas, Colour, Trace};
use gridcount_figure::geometry::Point;

/// The pixels of a row that are painted at once.
const PIXELS: usize = 8;
const STEPS: [f32; PIXELS] = [0., 1., 2., 3., 4., 5., 6., 7.];

impl Canvas {
    pub(crate) fn stroke(&mut self, traces: &[Trace], width: f64, colour: Colour) {
        // A pen finer than a pixel is drawn as a paler one.
        let (reach, strength) = (width.max(1.0) / 2.0 + 0.5, width.min(1.0));
        for trace in traces {
            for (index, &[from, to]) in trace.array_windows().enumerate() {
                let onward = trace.get(index + 2).map(|&next| (next - to).unit());
                paint(self, &Leg { from, to, is_first: index == 0, onward, reach, strength }, colour);
            }
        }
    }
}

/// One straight part of a trace. A joint is painted once, or it would show as a bead.
struct Leg {
    from: Point,
    to: Point,
    is_first: bool,
    /// The way of the next one.
    onward: Option<Point>,
    /// The distance at which the pen leaves nothing, and how much more it leaves for each pixel nearer.
    reach: f64,
    strength: f64,
}

#[multiversion(targets("x86_64+avx2"))]
fn paint(canvas: &mut Canvas, leg: &Leg, Colour(colour, opacity): Colour) {
    let &Leg { from, to, onward, reach, .. } = leg;
    let heading = if from == to { Point::new(1.0, 0.0) } else { (to - from).unit() };
    let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
    let slope = (bottom.x - top.x) / (bottom.y - top.y).max(f64::EPSILON);
    let x_at = |y: f64| top.x + slope * within(y - top.y, 0.0, (bottom.y - top.y).max(f64::EPSILON));
    let ink: [_; 3 * PIXELS] = std::array::from_fn(|k| u16::from(colour[k % 3]));
    let (width, height) = (canvas.width() as usize, canvas.height() as u32);
    // Casts saturate, so whatever lies off the canvas is cut away.
    for y in (top.y - reach + 0.5) as u32..((bottom.y + reach + 0.5) as u32).min(height) {
        let (row, y) = (&mut canvas.pixels_mut()[y as usize * width..][..width], f64::from(y) + 0.5);
        let ends = [x_at(y - reach), x_at(y + reach)];
        let [left, right] = if slope < 0.0 { [ends[1], ends[0]] } else { ends };
        let (mut x, right) = ((left - reach + 0.5) as u32, ((right + reach + 0.5) as u32).min(width as u32));
        while x < right {
            let at = Point::new(f64::from(x) + 0.5, y);
            let ramp =
                |way: Point, origin: Point| STEPS.map(|k| way.dot(at - origin) as f32 + way.x as f32 * k);
            let next = onward.map_or([-1.0; PIXELS], |onward| ramp(onward, to));
            let cover = leg.cover([ramp(heading, from), ramp(heading.turned(), from), next], opacity.into());
            let samples = row[x as usize..].as_flattened_mut();
            match samples.first_chunk_mut::<{ 3 * PIXELS }>() {
                Some(samples) => blend(samples, &ink, cover),
                None => blend(samples, &ink, cover),
            }
            x += PIXELS as u32;
        }
    }
}

impl Leg {
    /// The opacity of pixels that lie so far `along` it, `aside` from it, and along the `next`.
    #[inline(always)]
    fn cover(&self, [along, aside, next]: [[f32; PIXELS]; 3], opacity: f32) -> [u32; PIXELS] {
        let (length, mut cover) = (self.from.distance(self.to) as f32, [0; PIXELS]);
        let start = if self.is_first { f32::MIN } else { 0.0 };
        for k in 0..PIXELS {
            let beyond = along[k] - within(along[k], 0.0, length);
            let share =
                self.strength as f32 * (self.reach as f32 - (aside[k] * aside[k] + beyond * beyond).sqrt());
            let is_own = (along[k] >= start) & ((along[k] < length) | (next[k] < 0.0));
            // Adding 2²³ leaves the nearest whole number in the lowest bits.
            cover[k] =
                (opacity * within(share, 0.0, 1.0) + (1 << 23) as f32).to_bits() & (0xff * u32::from(is_own));
        }
        cover
    }
}

/// Unlike `clamp`, this is two instructions.
#[inline(always)]
fn within<T: PartialOrd>(value: T, low: T, high: T) -> T {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

#[inline(always)]
fn blend(samples: &mut [u8], ink: &[u16; 3 * PIXELS], cover: [u32; PIXELS]) {
    for (k, (sample, ink)) in samples.iter_mut().zip(ink).enumerate() {
        let cover = cover[k / 3] as u16;
        *sample = ((ink * cover + u16::from(*sample) * (255 - cover) + 127) / 255) as u8;
    }
}
