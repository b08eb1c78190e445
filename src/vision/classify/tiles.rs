//! Finds the outline of a block of tiles, such as those of a word game.
//!
//! The network sees the seams between the tiles as lines, but may miss the outline, which has a gap at every seam.

use super::edge_features::are_parallel;
use super::ink::magnitude;
use crate::vision::edges::Edges;
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{DetailImage, LINE_WIDTH_PX};
use gridcount_figure::geometry::{Axis, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Length of the shortest side of a tile, in canvas pixels. A higher value misses small tiles; a lower one takes in the
/// tops of letters.
const MIN_LENGTH_PX: f64 = 4.0 * TOUCH_PX;
/// Distance from a parallel line within which a tile's side is taken to be seen already, in canvas pixels. A higher value
/// misses narrow tiles; a lower one doubles wide seams.
const MAX_SEEN_DISTANCE_PX: f64 = 3.0 * TOUCH_PX;
/// Largest difference between the colours of a seam and of its mouth, in levels out of 255. A higher value takes a
/// stroke for a seam; a lower one misses seams in a compressed picture.
const MAX_SEAM_DIFFERENCE: f32 = 20.0;

/// Returns the parts of the outline that the network's `strokes` lack. Each runs along two tiles, and across the mouth of
/// the seam between them.
pub fn outline(edges: &Edges, strokes: &[Segment], detail_image: &DetailImage) -> Vec<Segment> {
    let is_unseen = |side: &Segment| {
        let is_along = |stroke: &Segment| {
            are_parallel(*side, *stroke) && stroke.distance(side.middle()) < MAX_SEEN_DISTANCE_PX
        };
        side.length() > MIN_LENGTH_PX && !strokes.iter().any(is_along)
    };
    let borders = edges.lines.iter().filter(|edge| edge.width == 0.0);
    let sides = borders.flat_map(|edge| edge.intervals.iter().map(|&interval| edge.part(interval)));
    let sides: Vec<_> = sides.filter(is_unseen).collect();

    let across_seam = |a: Segment, b: Segment| {
        let [whole, gap] = in_line(a, b)?;
        let reach = a.length().min(b.length()) / 2.0;
        let opens_there = |&seam: &Segment| {
            let mouth = gap.middle();
            let [near, far] = if mouth.distance(seam.from) < mouth.distance(seam.to) {
                [seam.from, seam.to]
            } else {
                [seam.to, seam.from]
            };
            let within = near + (far - near).unit() * reach;
            near.distance(mouth) < reach
                && !are_parallel(whole, seam)
                && magnitude(detail_image.colour(within) - detail_image.colour(mouth)) < MAX_SEAM_DIFFERENCE
                // The seams of a row of buttons cross no others.
                && strokes.iter().any(|&other| cross(seam, other, reach))
        };
        strokes.iter().any(opens_there).then_some(whole)
    };
    let pairs = sides.iter().enumerate().flat_map(|(k, &b)| sides[..k].iter().map(move |&a| (a, b)));
    pairs.filter_map(|(a, b)| across_seam(a, b)).collect()
}

/// If `a` and `b` lie on one line with a shorter gap between them, returns the whole of that line and the gap.
fn in_line(a: Segment, b: Segment) -> Option<[Segment; 2]> {
    let axis = Axis::of(&a);
    let mut ends = [a.from, a.to, b.from, b.to];
    ends.sort_by_number(|&end| axis.local(end).x);
    let (whole, gap) = (Segment::new(ends[0], ends[3]), Segment::new(ends[1], ends[2]));
    let is_in_line = whole.distance(gap.from).max(whole.distance(gap.to)) < LINE_WIDTH_PX / 2.0
        && whole.length() > a.length() + b.length()
        && gap.length() < a.length().min(b.length());
    is_in_line.then_some([whole, gap])
}

/// Whether `a` and `b` cross, and each goes on by `margin` on both sides of the other.
fn cross(a: Segment, b: Segment, margin: f64) -> bool {
    let passes =
        |line: Segment, at: Point| (margin..line.length() - margin).contains(&Axis::of(&line).local(at).x);
    Axis::of(&a).crossing(Axis::of(&b)).is_some_and(|at| passes(a, at) && passes(b, at))
}
