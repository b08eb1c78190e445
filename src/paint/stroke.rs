//! Draws antialiased lines with round ends and joins. A pixel's opacity depends on its distance from the line.
//! docs/speed.md compares the speed of this with tiny-skia.

use multiversion::multiversion;

use super::{Canvas, Colour, Polyline};
use gridcount_figure::geometry::Point;

/// Number of pixels in a row that are painted at once. Eight floats fill an AVX2 register.
const LANES: usize = 8;
/// The x offset of each of those pixels from the first.
const LANE_OFFSETS: [f32; LANES] = [0., 1., 2., 3., 4., 5., 6., 7.];

impl Canvas {
    /// Draws each polyline with a round pen of the given `width`, in pixels.
    pub(crate) fn stroke(&mut self, polylines: &[Polyline], width: f64, colour: Colour) {
        // A pen finer than a pixel is drawn as a paler one.
        let (reach, strength) = (width.max(1.0) / 2.0 + 0.5, width.min(1.0));
        for polyline in polylines {
            for (index, &[from, to]) in polyline.array_windows().enumerate() {
                let next_direction = polyline.get(index + 2).map(|&next| (next - to).unit());
                paint_leg(
                    self,
                    &Leg { from, to, is_first: index == 0, next_direction, reach, strength },
                    colour,
                );
            }
        }
    }
}

/// One straight part of a polyline. Only one leg paints each joint, or a translucent line would be darker there.
struct Leg {
    from: Point,
    to: Point,
    is_first: bool,
    /// The unit direction of the next leg, if there is one.
    next_direction: Option<Point>,
    /// The distance from the centre line, in pixels, at which the opacity falls to zero.
    reach: f64,
    /// The rise in opacity for each pixel nearer to the centre line.
    strength: f64,
}

#[multiversion(targets("x86_64+avx2"))]
fn paint_leg(canvas: &mut Canvas, leg: &Leg, Colour(colour, opacity): Colour) {
    let &Leg { from, to, next_direction, reach, .. } = leg;
    let heading = if from == to { Point::new(1.0, 0.0) } else { (to - from).unit() };
    let (top, bottom) = if from.y <= to.y { (from, to) } else { (to, from) };
    let slope = (bottom.x - top.x) / (bottom.y - top.y).max(f64::EPSILON);
    let x_at = |y: f64| top.x + slope * fast_clamp(y - top.y, 0.0, (bottom.y - top.y).max(f64::EPSILON));
    let ink: [_; 3 * LANES] = std::array::from_fn(|k| u16::from(colour[k % 3]));
    let (width, height) = (canvas.width() as usize, canvas.height() as u32);
    // Casts saturate, so whatever lies off the canvas is cut away.
    for y in (top.y - reach + 0.5) as u32..((bottom.y + reach + 0.5) as u32).min(height) {
        let (row, y) = (&mut canvas.pixels_mut()[y as usize * width..][..width], f64::from(y) + 0.5);
        let ends = [x_at(y - reach), x_at(y + reach)];
        let [left, right] = if slope < 0.0 { [ends[1], ends[0]] } else { ends };
        let (mut x, right) = ((left - reach + 0.5) as u32, ((right + reach + 0.5) as u32).min(width as u32));
        while x < right {
            let at = Point::new(f64::from(x) + 0.5, y);
            let ramp = |direction: Point, origin: Point| {
                LANE_OFFSETS.map(|k| direction.dot(at - origin) as f32 + direction.x as f32 * k)
            };
            let next = next_direction.map_or([-1.0; LANES], |next_direction| ramp(next_direction, to));
            let cover =
                leg.cover([ramp(heading, from), ramp(heading.perpendicular(), from), next], opacity.into());
            let samples = row[x as usize..].as_flattened_mut();
            match samples.first_chunk_mut::<{ 3 * LANES }>() {
                Some(samples) => blend(samples, &ink, cover),
                None => blend(samples, &ink, cover),
            }
            x += LANES as u32;
        }
    }
}

impl Leg {
    /// Returns the opacity of several pixels. Their positions are given as distances `along` this leg, `aside` from it,
    /// and along the `next` leg.
    #[inline(always)]
    fn cover(&self, [along, aside, next]: [[f32; LANES]; 3], opacity: f32) -> [u32; LANES] {
        let (length, mut cover) = (self.from.distance(self.to) as f32, [0; LANES]);
        let start = if self.is_first { f32::MIN } else { 0.0 };
        for k in 0..LANES {
            let beyond = along[k] - fast_clamp(along[k], 0.0, length);
            let share =
                self.strength as f32 * (self.reach as f32 - (aside[k] * aside[k] + beyond * beyond).sqrt());
            let is_own = (along[k] >= start) & ((along[k] < length) | (next[k] < 0.0));
            // Adding 2²³ leaves the nearest whole number in the lowest bits.
            cover[k] = (opacity * fast_clamp(share, 0.0, 1.0) + (1 << 23) as f32).to_bits()
                & (0xff * u32::from(is_own));
        }
        cover
    }
}

/// Clamps a value. Unlike `clamp`, this compiles to two instructions.
#[inline(always)]
fn fast_clamp<T: PartialOrd>(value: T, low: T, high: T) -> T {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

/// Blends `ink` into the samples of several pixels, each with its own opacity out of 255.
#[inline(always)]
fn blend(samples: &mut [u8], ink: &[u16; 3 * LANES], cover: [u32; LANES]) {
    for (k, (sample, ink)) in samples.iter_mut().zip(ink).enumerate() {
        let cover = cover[k / 3] as u16;
        *sample = ((ink * cover + u16::from(*sample) * (255 - cover) + 127) / 255) as u8;
    }
}
