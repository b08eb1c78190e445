//! What the picture itself shows along a span: how its ink stands out, and where it breaks off.

use crate::vision::evidence::{CloseUp, Colour};
use gridcount_figure::geometry::Point;

/// Where the picture is sampled across a span, in canvas pixels: the ground beside a stroke of any width, and its middle.
const ACROSS: [f64; 13] = [-10.0, -6.0, -3.5, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.5, 6.0, 10.0];
/// So many at each end are ground.
const RINGS: usize = 4;
const MIDDLE: std::ops::Range<usize> = RINGS..ACROSS.len() - RINGS;
/// A farther ground must show a stroke this many times as strongly, since it may lie in writing or another line.
const FARTHER: f32 = 1.15;

type Section = [Colour; ACROSS.len()];

/// Contrasts are in levels out of 255, and lengths in canvas pixels.
pub struct Ink {
    /// Of its middle against the ground on both sides.
    pub stroke: f64,
    /// Of one side against the other.
    pub border: f64,
    /// Of two strokes that lie to either side of it, as those of a hollow one do.
    pub flanks: f64,
    /// Of its middle against the farthest ground. It is low for a hollow stroke, whose middle is bare.
    pub solidity: f64,
    /// How the stroke differs from the ground.
    pub tint: Colour,
    /// The colour of its middle, and of the ground close by on each side.
    pub colour: Colour,
    pub grounds: [Colour; 2],
    /// The farthest that a colour between those grounds is from any blend of them.
    pub off_blend: f64,
    pub width: f64,
    /// How much the ground changes from one pixel to the next.
    pub grain: f64,
    /// At each point, the share of its contrast that shows there.
    pub shown: Vec<f64>,
    /// The same, but counting anything that is not bare ground, since that may lie on top of a side.
    pub covered: Vec<f64>,
    /// The middle of the ink in each third of the course.
    pub thirds: [Point; 3],
}

impl Ink {
    /// `course` has three points or more.
    pub fn along(close_up: &CloseUp, course: &[Point]) -> Self {
        let across = (course[course.len() - 1] - course[0]).unit().turned();
        let sections = close_up.sections(course, ACROSS.map(|aside| across * aside));
        let whole = mean(&sections);
        let strength =
            |&(middle, ring): &(usize, usize)| size(beyond(&whole, middle, ring)) * FARTHER.powi(ring as i32);
        let places = (0..RINGS).flat_map(|ring| MIDDLE.map(move |middle| (middle, ring)));
        let strongest = places.map(|place| (strength(&place), place)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (middle, ring) = strongest.unwrap_or_default().1;
        let tint = beyond(&whole, middle, ring);
        let step = |section: &Section| {
            let [left, right] = grounds(section, RINGS - 1);
            right - left
        };
        let is_border = 2.0 * size(tint) < size(step(&whole));
        // A matched filter: the part of a change of colour that goes the way of the span's own.
        let share = |change: Colour, of: Colour| f64::from(change.dot(&of) / (of.norm_squared() + 1.0));
        let rise = |section: &Section, k: usize| {
            let [left, right] = grounds(section, ring);
            share(section[k] - left, tint).min(share(section[k] - right, tint))
        };
        let shows = |section: &Section| {
            if is_border {
                share(step(section), step(&whole))
            } else {
                let [left, right] = grounds(section, ring).map(|ground| ground.dot(&tint));
                let middle = MIDDLE.map(|k| section[k].dot(&tint)).fold(f32::MIN, f32::max);
                f64::from((middle - left.max(right)).max(0.0) / (tint.norm_squared() + 1.0))
            }
        };
        let shown = Vec::from_iter(sections.iter().map(shows));
        let contrast = size(tint).max(size(step(&whole))) + 1.0;
        let covered = sections.iter().zip(&shown).map(|(section, shown)| {
            let [left, right] = grounds(&whole, ring).map(|ground| size(section[middle] - ground));
            shown.max((left.min(right) / contrast).into())
        });
        let third = |k: usize| {
            let part = k * course.len() / 3..(k + 1) * course.len() / 3;
            let section = mean(&sections[part.clone()]);
            let weights = (RINGS - 1..=MIDDLE.end).map(|k| (ACROSS[k], rise(&section, k).max(0.0).powi(2)));
            let (moment, weight) = weights.fold((0.0, f64::EPSILON), |(moment, sum), (at, weight)| {
                (moment + at * weight, sum + weight)
            });
            course[part.start.midpoint(part.end - 1)] + across * (moment / weight)
        };
        let inked = (1..ACROSS.len() - 1)
            .map(|k| rise(&whole, k).clamp(0.0, 1.0) * (ACROSS[k + 1] - ACROSS[k - 1]) / 2.0);
        let flank = |ring: usize| {
            let [left, right] = grounds(&whole, ring);
            let hollow = |ink: Colour, ground: Colour| size(ink - ground).min(size(ink - whole[middle]));
            hollow(left, whole[0]).min(hollow(right, whole[ACROSS.len() - 1]))
        };
        let changes = sections.windows(2).map(|pair| size(grounds(&pair[0], 1)[0] - grounds(&pair[1], 1)[0]));
        Self {
            stroke: size(tint).into(),
            border: size(step(&whole)).into(),
            flanks: (1..RINGS).map(flank).fold(0.0, f32::max).into(),
            solidity: MIDDLE.map(|middle| size(beyond(&whole, middle, 0))).fold(0.0, f32::max).into(),
            width: inked.sum(),
            grain: gridcount_figure::stats::median(changes).into(),
            covered: covered.collect(),
            thirds: [0, 1, 2].map(third),
            colour: whole[middle],
            grounds: grounds(&whole, RINGS - 2),
            off_blend: off_blend(&whole).into(),
            tint,
            shown,
        }
    }

    pub fn contrast(&self) -> f64 {
        self.stroke.max(self.border)
    }
}

/// The mean difference in the three colours.
pub fn size(change: Colour) -> f32 {
    (change.x.abs() + change.y.abs() + change.z.abs()) / 3.0
}

fn mean(sections: &[Section]) -> Section {
    let mut sum = [Colour::zeros(); ACROSS.len()];
    for section in sections {
        sum.iter_mut().zip(section).for_each(|(sum, colour)| *sum += colour);
    }
    sum.iter_mut().for_each(|sum| *sum /= sections.len() as f32);
    sum
}

fn off_blend(section: &Section) -> f32 {
    let [left, right] = grounds(section, RINGS - 2);
    let step = right - left;
    let blend = |colour: &Colour| {
        left + step * ((colour - left).dot(&step) / (step.norm_squared() + 1.0)).clamp(0.0, 1.0)
    };
    section[RINGS - 1..=MIDDLE.end].iter().map(|colour| size(colour - blend(colour))).fold(0.0, f32::max)
}

/// Ring 0 is the farthest.
fn grounds(section: &Section, ring: usize) -> [Colour; 2] {
    [section[ring], section[ACROSS.len() - 1 - ring]]
}

/// How far the middle lies beyond the ground on both sides, so that writing on one side does not count.
fn beyond(section: &Section, middle: usize, ring: usize) -> Colour {
    let [left, right] = grounds(section, ring);
    section[middle]
        .zip_zip_map(&left, &right, |ink, left, right| ink - ink.clamp(left.min(right), left.max(right)))
}
