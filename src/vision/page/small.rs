//! Finds the figures of a large page that are too small for the segmentation's passes. They are told from letters
//! by their blobs of ink alone, without the network.

use crate::vision::ReadContext;
use crate::vision::blobs::{self, Blob};
use crate::vision::heatmaps::{Canvas, View};
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

/// Longer side of the smallest page that is searched, in picture pixels: about A4 at 200 dpi. A higher value misses
/// small figures; a lower one spends time on pages where they would be too small to read.
const MIN_PAGE_SIZE_PX: f64 = 2400.0;
/// Longer side of the copy that is searched, in pixels, at most. A higher value costs time and memory; a lower one
/// blurs the smallest figures.
const MAX_WORKING_SIZE_PX: f64 = 4000.0;
/// Size of the smallest figure, in working pixels. A higher value misses small figures; a lower one finds some that
/// cannot be read.
const MIN_FIGURE_SIZE_PX: f64 = 24.0;
/// Size of the largest figure, as a fraction of the page's longer side. A higher value brings back boxes that
/// segmentation has rejected; a lower one misses figures that it did not see.
const MAX_FIGURE_FRACTION: f64 = 0.06;
/// Largest number of holes in a letter. A higher value takes small figures for letters; a lower one takes B and 8
/// for figures.
const MAX_LETTER_HOLES: usize = 2;
/// Largest fraction of its box that a figure's ink covers, if it has as few holes as a letter. A higher value takes
/// in a lone 8; a lower one loses a figure in a bold pen.
const MAX_SIMPLE_INK_COVERAGE: f64 = 0.22;
/// Largest fraction of its box that a figure's ink covers, if it has more holes than a letter. A higher value takes
/// in logos; a lower one loses a figure in a bold pen.
const MAX_COMPOUND_INK_COVERAGE: f64 = 0.45;
/// A letter has a neighbour within this fraction of its height, which also overlaps that fraction of its height. A
/// higher value needs a neighbour of more equal height; a lower one needs a closer one.
const LETTER_NEIGHBOUR_FRACTION: f64 = 0.5;
/// Size of the smallest simple shape, as a fraction of the largest figure. A higher value misses small shapes; a
/// lower one counts tick boxes.
const MIN_SIMPLE_SIZE_FRACTION: f64 = 0.5;

/// Returns the box around each small figure that is not among the `figures` and `frames` found so far.
pub fn places(picture: &Picture, context: ReadContext, figures: &[Bounds], frames: &[Bounds]) -> Vec<Bounds> {
    let limits = context.limits;
    let side = context.limits.longer_side();
    let view = View { region: limits, scale: (MAX_WORKING_SIZE_PX / side).min(1.0), mirrored: false };
    let should_search = side > MIN_PAGE_SIZE_PX && !context.camera.is_photo && !context.cancel.is_cancelled();
    let Some(canvas) = should_search.then(|| Canvas::new(picture, view, limits)).flatten() else {
        return Vec::new();
    };

    let blobs: Vec<_> = blobs::find(&canvas)
        .into_iter()
        .map(|blob| (canvas.bounds_in_picture(blob.bounds()), blob))
        .collect();
    let is_figure = |(place, blob): &&(Bounds, Blob)| {
        let max_coverage =
            if blob.holes > MAX_LETTER_HOLES { MAX_COMPOUND_INK_COVERAGE } else { MAX_SIMPLE_INK_COVERAGE };
        let is_beside = |(other, neighbour): &(Bounds, Blob)| {
            let height = place.size().y;
            let shared = place.intersection(*other).size();
            let is_letter = neighbour.holes.min(blob.holes) <= MAX_LETTER_HOLES
                && other.size().y < height / LETTER_NEIGHBOUR_FRACTION;
            let is_level = shared.y > LETTER_NEIGHBOUR_FRACTION * height;
            let is_close = (-LETTER_NEIGHBOUR_FRACTION * height..=0.0).contains(&shared.x);
            other != place && is_letter && is_level && is_close
        };
        let is_small =
            (MIN_FIGURE_SIZE_PX / view.scale..MAX_FIGURE_FRACTION * side).contains(&place.longer_side());
        let is_thin = || (blob.pixels.len() as f64) < max_coverage * blob.bounds().area();
        let is_found_already = || figures.iter().any(|figure| figure.intersects(*place));
        let is_frame =
            || frames.iter().any(|frame| frame.intersects(*place) && frame.area() < 2.0 * place.area());
        let is_in_a_word = || blobs.iter().any(is_beside);
        blob.holes > 0 && is_small && is_thin() && !is_found_already() && !is_frame() && !is_in_a_word()
    };
    let found: Vec<_> = blobs.iter().filter(is_figure).collect();
    let all_places = found.iter().map(|(place, _)| place).chain(figures);
    let largest = all_places.map(|place| place.longer_side()).fold(0.0, f64::max);
    let is_kept = |(place, blob): &&(Bounds, Blob)| {
        let is_inner = found.iter().any(|(outer, _)| outer != place && outer.contains(*place));
        !is_inner
            && (blob.holes > MAX_LETTER_HOLES || place.longer_side() > MIN_SIMPLE_SIZE_FRACTION * largest)
    };
    found.iter().copied().filter(is_kept).map(|(place, _)| *place).collect()
}
