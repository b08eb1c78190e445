//! Straight borders between two flat colours that begin and end on the figure, as that of a half-shaded cell does. The
//! network takes a pale one for a watermark, but no watermark fits the figure's lines. So these join the graph unscreened.

use super::screening::are_parallel;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::evidence::{LINE_WIDTH, Map};
use crate::vision::graph::crossings::TOUCH;
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{mean, ratio};

/// The share of an edge line's points that must be on a border. A lower value takes in hatching and ruled paper.
const MIN_BORDER_SHARE: f64 = 0.85;
/// The shortest border, in canvas pixels. A lower value takes in the rims of bold letters.
const MIN_LENGTH: f64 = 6.0 * TOUCH;
/// The share of it that is unbroken. The rest lies under lines; a lower value takes in the top of a row of letters.
const MIN_UNBROKEN_SHARE: f64 = 0.8;
/// How far its points may stray, in searched pixels. A higher value takes in shadows and the rims of stones.
const MAX_SCATTER: f64 = 0.3;
/// The least contrast, in levels out of 255. A lower value takes in the blocks of a JPEG; a higher one loses pale tints.
const MIN_CONTRAST: f64 = 20.0;
/// The factor by which its contrast may change along it. A higher value takes in what is not flat in colour.
const MAX_CONTRAST_RATIO: f64 = 1.25;
/// A stroke is surely the figure's from this mean on the network's map.
const MIN_SURE_PROBABILITY: f64 = 0.7;
/// A border ends on a line within this many canvas pixels. At a sharp corner it fades before it gets there.
const MAX_END_DISTANCE: f64 = 1.5 * TOUCH;
/// Within this many canvas pixels of a parallel line, a border is the rim or the shadow of a stroke or a letter.
const MAX_RIM_DISTANCE: f64 = 3.0 * TOUCH;

/// Those among `edges` that the network's `map` does not show surely. It traced the `lines`.
pub fn overlooked(edges: &Edges, lines: &[Line], map: &Map) -> Vec<Segment> {
    // In a photo, cells are too small for the searched pixels to tell a border from a row of digits.
    if edges.is_photo {
        return Vec::new();
    }
    let is_sure = |(line, stretch): &(&Line, [f64; 2])| {
        mean(line.course(*stretch).into_iter().map(|p| map.at(p))) > MIN_SURE_PROBABILITY
    };
    let stretches = lines.iter().flat_map(|line| line.stretches.iter().map(move |&stretch| (line, stretch)));
    let strokes: Vec<_> = stretches
        .filter(is_sure)
        .map(|(line, [from, to])| Segment::new(line.at(from), line.at(to)))
        .collect();

    let is_border = |edge: &&EdgeLine| {
        let thirds = [0.0, 1.0, 2.0].map(|k| edge.contrast([k / 3.0, (k + 1.0) / 3.0]));
        edge.border_share > MIN_BORDER_SHARE
            && edge.segment.length() > MIN_LENGTH
            && edge.stretches.iter().map(|[from, to]| to - from).sum::<f64>() > MIN_UNBROKEN_SHARE
            && edge.scatter < MAX_SCATTER * edges.pixel
            && thirds[1] > MIN_CONTRAST
            && thirds.iter().all(|&contrast| ratio(contrast, thirds[1]) < MAX_CONTRAST_RATIO)
    };
    let fits_figure = |border: &Segment| {
        let crossing = || strokes.iter().filter(|&&stroke| !are_parallel(*border, stroke));
        let is_held = |end: Point| crossing().any(|stroke| stroke.distance(end) < MAX_END_DISTANCE);
        let mut others =
            edges.lines.iter().map(|edge| &edge.segment).filter(|&other| other != border).chain(&strokes);
        let is_rim = |other: &Segment| {
            are_parallel(*border, *other) && other.distance(border.middle()) < MAX_RIM_DISTANCE
        };
        is_held(border.from) && is_held(border.to) && !others.any(is_rim)
    };
    edges.lines.iter().filter(is_border).map(|edge| edge.segment).filter(fits_figure).collect()
}

/// Whether most of the span between two `ends` lies on one of the `borders`.
pub fn hold(borders: &[Segment], [from, to]: [Point; 2]) -> bool {
    let holds = |border: &Segment| {
        [0.3, 0.7].iter().all(|&share| border.distance(from.towards(to, share)) < LINE_WIDTH)
    };
    borders.iter().any(|border| holds(border) && are_parallel(*border, Segment::new(from, to)))
}
