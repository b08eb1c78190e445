//! How much a span stands out in the picture itself.

use crate::geometry::Point;
use crate::vision::evidence::Canvas;

/// Canvas pixels across a span at which its middle is sampled.
const MIDDLE: [f64; 3] = [-0.8, 0.0, 0.8];
/// And those, to either side, at which the ground is: beside a thin stroke, a thick one and a very bold one.
const GROUND: [f64; 3] = [2.5, 5.0, 9.0];
/// The farthest ground is sought only where the pitch is this many times as far. Less finds the writing in small
/// cells; more loses bold strokes.
const ROOM: f64 = 5.0;
/// The parts that a span is measured in, and the most canvas pixels in a row that are sampled in each. Fewer let a gap
/// through, or fall between the dots of a dotted line; more cost time.
const PARTS: usize = 5;
const MOST_SAMPLES: usize = 6;

/// How far a span's middle is from the ground, as a stroke of any colour or as a border, in levels out of 255.
#[derive(Clone, Copy)]
pub struct Ink {
    /// Averaged along it first, which cancels grain.
    pub whole: f64,
    /// In its weakest part.
    pub least: f64,
    pub is_border: bool,
    /// How far the weakest part is from bare ground. If that is far, something may lie on top of a side there.
    pub cover: f64,
}

/// Red, green and blue.
type Colour = [f64; 3];

/// The mean colours across a stretch.
#[derive(Clone, Copy, Default)]
struct Profile {
    middle: [Colour; 3],
    left: [Colour; 3],
    right: [Colour; 3],
}

/// None on the picture's edge, where the ground on one side is not known.
pub fn along(canvas: &Canvas, course: &[Point], pitch: f64) -> Option<Ink> {
    let is_inside = canvas.bounds().depth(course[course.len() / 2]) > GROUND[0];
    let rings = if pitch > ROOM * GROUND[2] { 3 } else { 2 };
    let parts = is_inside.then(|| profiles(canvas, course, rings))?;
    let contrast = |profile: &Profile| profile.stroke(rings).max(apart(profile.left[0], profile.right[0]));
    let mean =
        |place: fn(&Profile) -> [Colour; 3]| [0, 1, 2].map(|k| mean(parts.iter().map(|part| place(part)[k])));
    let whole = Profile { middle: mean(|p| p.middle), left: mean(|p| p.left), right: mean(|p| p.right) };
    let order = |a: &&Profile, b: &&Profile| contrast(a).total_cmp(&contrast(b));
    let (weakest, strongest) = (parts.iter().min_by(order)?, parts.iter().max_by(order)?);
    let from_ground = |ground: [Colour; 3]| apart(weakest.middle[1], ground[1]);
    Some(Ink {
        whole: contrast(&whole),
        least: contrast(weakest),
        is_border: 2.0 * whole.stroke(rings) < contrast(&whole),
        cover: from_ground(strongest.left).min(from_ground(strongest.right)),
    })
}

/// The contrast of a stroke in the weakest part of `course`. Borders do not count here.
pub fn stroke(canvas: &Canvas, course: &[Point]) -> f64 {
    profiles(canvas, course, 2).iter().map(|part| part.stroke(2)).fold(f64::MAX, f64::min)
}

fn profiles(canvas: &Canvas, course: &[Point], rings: usize) -> Vec<Profile> {
    let across = (course[course.len() - 1] - course[0]).unit().turned();
    let inner = &course[course.len() / 8..course.len() - course.len() / 8];
    let profile = |part: &[Point]| {
        let places = || part.iter().skip(part.len().saturating_sub(MOST_SAMPLES) / 2).take(MOST_SAMPLES);
        let at = |shift: f64| mean(places().map(|&p| canvas.colour(p + across * shift)));
        let mut profile = Profile { middle: MIDDLE.map(at), ..Profile::default() };
        (0..rings).for_each(|k| (profile.left[k], profile.right[k]) = (at(-GROUND[k]), at(GROUND[k])));
        profile
    };
    let count = PARTS.min(inner.len());
    (0..count).map(|k| profile(&inner[k * inner.len() / count..(k + 1) * inner.len() / count])).collect()
}

impl Profile {
    /// How far the middle lies beyond the ground on both sides, so that writing on one side does not count.
    fn stroke(&self, rings: usize) -> f64 {
        let mut farthest = 0.0_f64;
        for (left, right) in self.left.iter().zip(&self.right).take(rings) {
            for middle in &self.middle {
                let beyond = |c: usize| {
                    (middle[c] - left[c].max(right[c])).max(left[c].min(right[c]) - middle[c]).max(0.0)
                };
                farthest = farthest.max((beyond(0) + beyond(1) + beyond(2)) / 3.0);
            }
        }
        farthest
    }
}

fn apart(a: Colour, b: Colour) -> f64 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}

fn mean(colours: impl ExactSizeIterator<Item = Colour>) -> Colour {
    let share = 1.0 / colours.len() as f64;
    colours.fold([0.0; 3], |[r, g, b], [red, green, blue]| {
        [r + red * share, g + green * share, b + blue * share]
    })
}
