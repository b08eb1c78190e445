//! Finds straight borders between two flat colours that begin and end on the figure, as that of a half-shaded cell
//! does.
//!
//! The network takes a pale border for a watermark, but no watermark fits the figure's lines. So these borders join
//! the graph without passing the edge classifier.

use super::edge_features::are_parallel;
use super::tiles;
use crate::vision::edges::{EdgeLine, Edges};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{DetailImage, Heatmap, LINE_WIDTH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{mean, ratio};

/// Smallest fraction of an edge line's points that are on a border and not on a stroke. A higher value loses
/// borders that lines cross; a lower one takes in hatching and ruled paper.
const MIN_BORDER_FRACTION: f64 = 0.85;
/// Length of the shortest border, in canvas pixels. A higher value loses those of small cells; a lower one takes in
/// the rims of bold letters.
const MIN_LENGTH_PX: f64 = 6.0 * TOUCH_PX;
/// Smallest fraction of a border that is unbroken. A higher value loses borders that lie partly under lines; a
/// lower one takes in the top of a row of letters.
const MIN_UNBROKEN_FRACTION: f64 = 0.8;
/// Largest root mean square distance of a border's points from it, in detector pixels. A higher value takes in
/// shadows and the rims of stones; a lower one loses borders in a compressed picture.
const MAX_SCATTER_PX: f64 = 0.3;
/// Smallest contrast of a border, in levels out of 255. A higher value loses pale tints; a lower one takes in the
/// blocks of a JPEG.
const MIN_CONTRAST: f64 = 20.0;
/// Largest factor by which a border's contrast changes along it. A higher value takes in the edges of things that
/// are not flat in colour; a lower one loses borders to noise.
const MAX_CONTRAST_RATIO: f64 = 1.25;
/// Smallest mean probability of a stroke that surely belongs to the figure. A higher value leaves borders with no
/// line to end on; a lower one lets them end on clutter.
const MIN_SURE_PROBABILITY: f64 = 0.7;
/// Largest distance from a border's end to the line that it ends on, in canvas pixels. A higher value takes in
/// watermarks; a lower one loses borders that fade before a sharp corner.
const MAX_END_DISTANCE_PX: f64 = 1.5 * TOUCH_PX;
/// Distance from a parallel line, in canvas pixels, within which a border is only the rim or shadow of a stroke or
/// letter. A higher value loses narrow tints; a lower one doubles bold strokes.
const MAX_RIM_DISTANCE_PX: f64 = 3.0 * TOUCH_PX;

/// Returns the borders among `edges` that fit the traced `lines` at both ends and lie along no other line, and
/// those that outline a block of tiles. `map` is the line heatmap.
pub fn overlooked(edges: &Edges, lines: &[Line], map: &Heatmap, detail_image: &DetailImage) -> Vec<Segment> {
    // A photo is searched too coarsely to tell a border from a row of digits.
    if edges.is_photo {
        return Vec::new();
    }
    let is_sure = |(line, stretch): &(&Line, [f64; 2])| {
        mean(line.polyline(*stretch).into_iter().map(|p| map.at(p))) > MIN_SURE_PROBABILITY
    };
    let intervals = lines.iter().flat_map(|line| line.intervals.iter().map(move |&stretch| (line, stretch)));
    let strokes: Vec<_> = intervals
        .filter(is_sure)
        .map(|(line, [from, to])| Segment::new(line.at(from), line.at(to)))
        .collect();

    let is_border = |edge: &&EdgeLine| {
        let thirds = [0.0, 1.0, 2.0].map(|k| edge.contrast([k / 3.0, (k + 1.0) / 3.0]));
        let is_long_border =
            edge.border_fraction > MIN_BORDER_FRACTION && edge.segment.length() > MIN_LENGTH_PX;
        let is_unbroken =
            edge.intervals.iter().map(|[from, to]| to - from).sum::<f64>() > MIN_UNBROKEN_FRACTION;
        let is_crisp = edge.scatter < MAX_SCATTER_PX * edges.pixel && thirds[1] > MIN_CONTRAST;
        let is_even = thirds.iter().all(|&contrast| ratio(contrast, thirds[1]) < MAX_CONTRAST_RATIO);
        is_long_border && is_unbroken && is_crisp && is_even
    };
    let candidates: Vec<_> = edges.lines.iter().filter(is_border).map(|edge| edge.segment).collect();
    let fits_figure = |border: &Segment| {
        let crossing = || strokes.iter().filter(|&&stroke| !are_parallel(*border, stroke));
        let ends_on_stroke = |end: Point| crossing().any(|stroke| stroke.distance(end) < MAX_END_DISTANCE_PX);
        let mut others =
            edges.lines.iter().map(|edge| &edge.segment).filter(|&other| other != border).chain(&strokes);
        let is_rim = |other: &Segment| {
            are_parallel(*border, *other) && other.distance(border.middle()) < MAX_RIM_DISTANCE_PX
        };
        let ends_on_it = |stroke: &Segment| {
            border.distance(stroke.from).min(border.distance(stroke.to)) < MAX_END_DISTANCE_PX
        };
        let ends_on_border = |end: Point| {
            candidates.iter().any(|other| {
                !are_parallel(*border, *other)
                    && other.from.distance(end).min(other.to.distance(end)) < MAX_END_DISTANCE_PX
            })
        };
        // The outline of a filled figure ends on itself, but the lines within end on it.
        let is_outline = crossing().any(ends_on_it);
        [border.from, border.to]
            .into_iter()
            .all(|end| ends_on_stroke(end) || (is_outline && ends_on_border(end)))
            && !others.any(is_rim)
    };
    candidates
        .iter()
        .copied()
        .filter(fits_figure)
        .chain(tiles::outline(edges, &strokes, detail_image))
        .collect()
}

/// Whether most of the span between two `ends` lies on one of the `borders`.
pub fn contain(borders: &[Segment], [from, to]: [Point; 2]) -> bool {
    let holds = |border: &Segment| {
        [0.3, 0.7].iter().all(|&fraction| border.distance(from.towards(to, fraction)) < LINE_WIDTH_PX)
    };
    borders.iter().any(|border| holds(border) && are_parallel(*border, Segment::new(from, to)))
}
