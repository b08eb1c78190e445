//! Measures the ink along a span in the picture's own pixels: its contrast, colour and width, and where it breaks
//! off.
//!
//! The picture is sampled in cross-sections along the span. Their mean gives the colour of the stroke against its
//! background, which is then used as a matched filter on each cross-section.

use crate::vision::heatmaps::{Colour, DetailImage};
use gridcount_figure::geometry::Point;

/// Offsets of a cross-section's samples from the span, in canvas pixels. The outer ones sample the background
/// beside strokes of several widths, and the inner ones the stroke.
const SECTION_OFFSETS_PX: [f64; 13] =
    [-10.0, -6.0, -3.5, -2.0, -1.0, -0.5, 0.0, 0.5, 1.0, 2.0, 3.5, 6.0, 10.0];
/// Number of samples at each end of a cross-section that may be background. A *ring* is a pair of them, one on each
/// side.
const BACKGROUND_RINGS: usize = 4;
/// Indices of the samples of a cross-section that may be the stroke's centre.
const CENTRE_SAMPLES: std::ops::Range<usize> = BACKGROUND_RINGS..SECTION_OFFSETS_PX.len() - BACKGROUND_RINGS;
/// Factor by which a ring is preferred to the next one out as the background. A higher value samples the background
/// inside a bold stroke; a lower one samples it in writing or another line.
const NEAR_RING_PREFERENCE: f32 = 1.15;

/// The colours at [`SECTION_OFFSETS_PX`] across one point of a span.
type CrossSection = [Colour; SECTION_OFFSETS_PX.len()];

/// The ink along a span. Contrasts are in levels out of 255, and lengths in canvas pixels.
pub struct Ink {
    /// The contrast of the centre against the background on both sides.
    pub stroke: f64,
    /// The contrast of one side against the other.
    pub border: f64,
    /// The contrast of two strokes to either side of the centre, such as the rims of a hollow stroke.
    pub flanks: f64,
    /// The contrast of the centre against the farthest background. It is low for a hollow stroke.
    pub solidity: f64,
    /// The stroke's colour minus the background's.
    pub tint: Colour,
    /// The colour of the centre.
    pub colour: Colour,
    /// The colour of the background close by, on each side.
    pub backgrounds: [Colour; 2],
    /// The largest distance of a colour between those backgrounds from any blend of the two.
    pub off_blend: f64,
    /// The width of the stroke.
    pub width: f64,
    /// How much the background changes from one pixel to the next.
    pub grain: f64,
    /// At each point, the fraction of the span's contrast that shows there.
    pub shown: Vec<f64>,
    /// Like `shown`, but anything other than background counts, since it may lie on top of a side.
    pub covered: Vec<f64>,
    /// The centre of the ink in each third of the span.
    pub thirds: [Point; 3],
}

impl Ink {
    /// Measures the ink along a `polyline` of three points or more.
    pub fn along(detail_image: &DetailImage, polyline: &[Point]) -> Self {
        let across = (polyline[polyline.len() - 1] - polyline[0]).unit().perpendicular();
        let sections =
            detail_image.cross_sections(polyline, SECTION_OFFSETS_PX.map(|offset| across * offset));
        let average = mean(&sections);
        let strength = |&(middle, ring): &(usize, usize)| {
            magnitude(contrast_of(&average, middle, ring)) * NEAR_RING_PREFERENCE.powi(ring as i32)
        };
        let places = (0..BACKGROUND_RINGS).flat_map(|ring| CENTRE_SAMPLES.map(move |middle| (middle, ring)));
        let strongest = places.map(|place| (strength(&place), place)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (middle, ring) = strongest.unwrap_or_default().1;
        let tint = contrast_of(&average, middle, ring);
        let step = |section: &CrossSection| {
            let [left, right] = backgrounds(section, BACKGROUND_RINGS - 1);
            right - left
        };
        let is_border = 2.0 * magnitude(tint) < magnitude(step(&average));
        // A matched filter: the projection of a change of colour onto the span's own.
        let fraction = |change: Colour, of: Colour| f64::from(change.dot(&of) / (of.norm_squared() + 1.0));
        let rise = |section: &CrossSection, k: usize| {
            let [left, right] = backgrounds(section, ring);
            fraction(section[k] - left, tint).min(fraction(section[k] - right, tint))
        };
        let shows = |section: &CrossSection| {
            if is_border {
                fraction(step(section), step(&average))
            } else {
                let [left, right] = backgrounds(section, ring).map(|background| background.dot(&tint));
                let middle = CENTRE_SAMPLES.map(|k| section[k].dot(&tint)).fold(f32::MIN, f32::max);
                f64::from((middle - left.max(right)).max(0.0) / (tint.norm_squared() + 1.0))
            }
        };
        let shown: Vec<_> = sections.iter().map(shows).collect();
        let contrast = magnitude(tint).max(magnitude(step(&average))) + 1.0;
        let covered = sections.iter().zip(&shown).map(|(section, shown)| {
            let [left, right] =
                backgrounds(&average, ring).map(|background| magnitude(section[middle] - background));
            shown.max((left.min(right) / contrast).into())
        });
        let third = |k: usize| {
            let part = k * polyline.len() / 3..(k + 1) * polyline.len() / 3;
            let section = mean(&sections[part.clone()]);
            let weights = (BACKGROUND_RINGS - 1..=CENTRE_SAMPLES.end)
                .map(|k| (SECTION_OFFSETS_PX[k], rise(&section, k).max(0.0).powi(2)));
            let (moment, weight) = weights.fold((0.0, f64::EPSILON), |(moment, sum), (at, weight)| {
                (moment + at * weight, sum + weight)
            });
            polyline[part.start.midpoint(part.end - 1)] + across * (moment / weight)
        };
        let inked = (1..SECTION_OFFSETS_PX.len() - 1).map(|k| {
            rise(&average, k).clamp(0.0, 1.0) * (SECTION_OFFSETS_PX[k + 1] - SECTION_OFFSETS_PX[k - 1]) / 2.0
        });
        let flank = |ring: usize| {
            let [left, right] = backgrounds(&average, ring);
            let hollow = |ink: Colour, background: Colour| {
                magnitude(ink - background).min(magnitude(ink - average[middle]))
            };
            hollow(left, average[0]).min(hollow(right, average[SECTION_OFFSETS_PX.len() - 1]))
        };
        let changes = sections
            .windows(2)
            .map(|pair| magnitude(backgrounds(&pair[0], 1)[0] - backgrounds(&pair[1], 1)[0]));
        Self {
            stroke: magnitude(tint).into(),
            border: magnitude(step(&average)).into(),
            flanks: (1..BACKGROUND_RINGS).map(flank).fold(0.0, f32::max).into(),
            solidity: CENTRE_SAMPLES
                .map(|middle| magnitude(contrast_of(&average, middle, 0)))
                .fold(0.0, f32::max)
                .into(),
            width: inked.sum(),
            grain: gridcount_figure::stats::median(changes).into(),
            covered: covered.collect(),
            thirds: [0, 1, 2].map(third),
            colour: average[middle],
            backgrounds: backgrounds(&average, BACKGROUND_RINGS - 2),
            off_blend: off_blend(&average).into(),
            tint,
            shown,
        }
    }

    /// The contrast as a stroke or as a border, whichever is greater.
    pub fn contrast(&self) -> f64 {
        self.stroke.max(self.border)
    }

    /// How much of this ink is in a `colour`: 0 for its paper, and 1 for the centre of its stroke.
    pub fn fraction_in(&self, colour: Colour) -> f64 {
        let paper = self.colour - self.tint;
        ((colour - paper).dot(&self.tint) / (self.tint.norm_squared() + 1.0)).into()
    }
}

/// The mean absolute value of the three channels.
pub fn magnitude(change: Colour) -> f32 {
    (change.x.abs() + change.y.abs() + change.z.abs()) / 3.0
}

/// The mean of `sections`, sample by sample.
fn mean(sections: &[CrossSection]) -> CrossSection {
    let mut sum = [Colour::zeros(); SECTION_OFFSETS_PX.len()];
    for section in sections {
        sum.iter_mut().zip(section).for_each(|(sum, colour)| *sum += colour);
    }
    sum.iter_mut().for_each(|sum| *sum /= sections.len() as f32);
    sum
}

/// How far the colours across the centre are from being a blend of the two backgrounds. It is low on a plain
/// border.
fn off_blend(section: &CrossSection) -> f32 {
    let [left, right] = backgrounds(section, BACKGROUND_RINGS - 2);
    let step = right - left;
    let blend = |colour: &Colour| {
        left + step * ((colour - left).dot(&step) / (step.norm_squared() + 1.0)).clamp(0.0, 1.0)
    };
    section[BACKGROUND_RINGS - 1..=CENTRE_SAMPLES.end]
        .iter()
        .map(|colour| magnitude(colour - blend(colour)))
        .fold(0.0, f32::max)
}

/// The two colours of a `ring`. Ring 0 is the farthest from the span.
fn backgrounds(section: &CrossSection, ring: usize) -> [Colour; 2] {
    [section[ring], section[SECTION_OFFSETS_PX.len() - 1 - ring]]
}

/// How far the sample at `middle` lies outside the range of the two backgrounds, in each channel. Writing on one
/// side therefore does not count as a stroke.
fn contrast_of(section: &CrossSection, middle: usize, ring: usize) -> Colour {
    let [left, right] = backgrounds(section, ring);
    section[middle]
        .zip_zip_map(&left, &right, |ink, left, right| ink - ink.clamp(left.min(right), left.max(right)))
}
