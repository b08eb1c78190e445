//! The figures of a large page that are too small for its survey. They are told from letters by their ink alone.

use crate::vision::Setting;
use crate::vision::blobs::{self, Blob};
use crate::vision::evidence::{Canvas, View};
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

/// A page is large from this many pixels on its longer side, which is A4 at 200 dpi. On a smaller one, what the survey
/// passes over is under 7 mm.
const LARGE: f64 = 2400.0;
/// It is searched with at most so many on that side.
const LONGEST: f64 = 4000.0;
/// The smallest figure, in those pixels. Smaller ones cannot be read.
const SMALLEST: f64 = 24.0;
/// The largest, as a share of the page's longer side. The survey has seen and judged what is larger.
const LARGEST: f64 = 0.06;
/// No letter of ours has more holes.
const LETTER_HOLES: usize = 2;
/// The most of its box that a figure's ink covers, if it has as few holes as a letter, and if it has more. More takes
/// in a lone 8, or a logo; less loses a figure in a bold pen.
const THIN: f64 = 0.22;
const DENSE: f64 = 0.45;
/// A letter has another beside it, within this share of its height and at least this share as tall.
const SPACING: f64 = 0.5;
/// A bare shape is a figure only if it is this share of the largest one. Less counts boxes for ticks.
const BARE: f64 = 0.5;

/// The box around each, apart from the `figures` and the `frames` that are known.
pub fn places(picture: &Picture, setting: Setting, figures: &[Bounds], frames: &[Bounds]) -> Vec<Bounds> {
    let (limits, side) = (setting.limits, setting.limits.longer_side());
    let view = View { region: limits, scale: (LONGEST / side).min(1.0), mirrored: false };
    let is_due = side > LARGE && !setting.camera.is_grainy && !setting.cancel.is_cancelled();
    let Some(canvas) = is_due.then(|| Canvas::new(picture, view, limits)).flatten() else {
        return Vec::new();
    };

    let blobs =
        Vec::from_iter(blobs::find(&canvas).into_iter().map(|blob| (canvas.place_of(blob.bounds()), blob)));
    let is_figure = |(place, blob): &&(Bounds, Blob)| {
        let most_ink = if blob.holes > LETTER_HOLES { DENSE } else { THIN };
        let is_beside = |(other, fellow): &(Bounds, Blob)| {
            let (height, shared) = (place.size().y, place.within(*other).size());
            let is_letter = fellow.holes.min(blob.holes) <= LETTER_HOLES && other.size().y < height / SPACING;
            other != place
                && is_letter
                && shared.y > SPACING * height
                && (-SPACING * height..=0.0).contains(&shared.x)
        };
        blob.holes > 0
            && (SMALLEST / view.scale..LARGEST * side).contains(&place.longer_side())
            && (blob.pixels.len() as f64) < most_ink * blob.bounds().area()
            && !figures.iter().any(|known| known.meets(*place))
            && !frames.iter().any(|known| known.meets(*place) && known.area() < 2.0 * place.area())
            && !blobs.iter().any(is_beside)
    };
    let found = Vec::from_iter(blobs.iter().filter(is_figure));
    let largest = found
        .iter()
        .map(|(place, _)| place)
        .chain(figures)
        .map(|place| place.longer_side())
        .fold(0.0, f64::max);
    let is_kept = |(place, blob): &&(Bounds, Blob)| {
        let is_inner = found.iter().any(|(outer, _)| outer != place && outer.holds(*place));
        !is_inner && (blob.holes > LETTER_HOLES || place.longer_side() > BARE * largest)
    };
    found.iter().copied().filter(is_kept).map(|(place, _)| *place).collect()
}
