//! Lines of a round pen, smoothed by each pixel's distance from the edge. docs/speed.md compares this with tiny-skia.

use multiversion::multiversion;

use super::{Canvas, Colour, Trace};
use crate::geometry::Point;

/// The pixels of a row that are painted at once.
const PIXELS: usize = 8;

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
    let &Leg { from, to, is_first, onward, reach, strength } = leg;
    let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
    let per_row = (bottom.y - top.y).max(f64::EPSILON).recip();
    let x_at = |y: f64| top.towards(bottom, ((y - top.y) * per_row).clamp(0.0, 1.0)).x;
    let (heading, length) =
        (if from == to { Point::new(1.0, 0.0) } else { (to - from).unit() }, from.distance(to) as f32);
    let (ink, opacity): ([_; 3 * PIXELS], _) =
        (std::array::from_fn(|k| u16::from(colour[k % 3])), f32::from(opacity));
    let (width, height) = (canvas.width() as usize, canvas.height() as u32);
    // Casts saturate, so whatever lies off the canvas is cut away.
    for y in (top.y - reach + 0.5) as u32..((bottom.y + reach + 0.5) as u32).min(height) {
        let (row, y) = (&mut canvas.pixels_mut()[y as usize * width..][..width], f64::from(y) + 0.5);
        let (above, below) = (x_at(y - reach), x_at(y + reach));
        let [left, right] = [above.min(below) - reach, above.max(below) + reach]
            .map(|x| ((x + 0.5) as u32 as usize).min(width));
        for x in (left..right).step_by(PIXELS) {
            let at = Point::new(f64::from(x as u32) + 0.5, y);
            // Each is a value at the first pixel, and its growth from one to the next.
            let ramp = |way: Point, origin: Point| [way.dot(at - origin) as f32, way.x as f32];
            let (along, aside) = (ramp(heading, from), ramp(heading.turned(), from));
            let next = onward.map_or([-1.0, 0.0], |onward| ramp(onward, to));
            let mut cover = [0_u16; PIXELS];
            for (k, cover) in cover.iter_mut().enumerate() {
                let value = |[first, growth]: [f32; 2]| first + growth * k as f32;
                let (along, aside) = (value(along), value(aside));
                let beyond = along - along.clamp(0.0, length.max(0.0));
                let share = strength as f32 * (reach as f32 - (aside * aside + beyond * beyond).sqrt());
                let is_own = (is_first | (along >= 0.0)) & ((along < length) | (value(next) < 0.0));
                // Adding 2²³ leaves the nearest whole number in the lowest bits.
                *cover = if is_own {
                    (opacity * share.clamp(0.0, 1.0) + (1 << 23) as f32).to_bits() as u16 & 0xff
                } else {
                    0
                };
            }
            match row[x..].as_flattened_mut().first_chunk_mut::<{ 3 * PIXELS }>() {
                Some(samples) => blend(samples, &ink, cover),
                None => blend(row[x..].as_flattened_mut(), &ink, cover),
            }
        }
    }
}

#[inline(always)]
fn blend(samples: &mut [u8], ink: &[u16; 3 * PIXELS], cover: [u16; PIXELS]) {
    let mut thrice = [[0; 3]; PIXELS];
    thrice.iter_mut().zip(cover).for_each(|(thrice, cover)| *thrice = [cover; 3]);
    for ((sample, ink), &cover) in samples.iter_mut().zip(ink).zip(thrice.as_flattened()) {
        *sample = ((ink * cover + u16::from(*sample) * (255 - cover) + 127) / 255) as u8;
    }
}
