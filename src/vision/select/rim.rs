//! Tiles with no outline that reach the picture's edge, as on a chessboard cropped to its squares.
//!
//! Their last border cannot show, since nothing lies beyond it. The edge is taken as a side only
//! where the figure's own borders end on it at the figure's own spacing, so that a board cut through
//! the middle of its cells gets no invented border.

use super::{Scene, Selection};
use crate::geometry::Point;
use crate::vision::graph::Track;

/// A border that ends this near the picture's edge, in canvas pixels, ends on it. Nearer misses blurred
/// ends; farther closes figures that have a margin.
const ON_THE_EDGE: f64 = 8.0;
/// The fewest borders that must end on one edge. Fewer close the bands of a web page; more leave small
/// boards open.
const FEWEST_ENDINGS: usize = 3;
/// The last stretch to the edge is at least this share of the figure's usual span. Less closes cells
/// that the picture cuts through; more misses a crop that took a sliver off.
const WHOLE_CELL: f64 = 0.8;
/// A line within this share of the usual span from the picture's edge is the last side already. Less
/// doubles it; more leaves the outer row open.
const OUTLINED: f64 = 0.5;

/// A track along each edge of the picture that closes the main figure.
pub fn closing(selection: &Selection, scene: &Scene) -> Vec<Track> {
    let Some(piece) =
        selection.groups.first().map(|main| &main.pieces[0]).filter(|piece| piece.ink.is_border())
    else {
        return Vec::new();
    };
    let (min, max) = (scene.picture.min, scene.picture.max);
    let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
    let own = selection.graph.tracks_of(&piece.spans);
    let closes = |&[from, to]: &[Point; 2]| {
        let ends =
            own.iter().flat_map(|&t| scene.tracks[t].inked.map(|end| scene.tracks[t].line.curve.at(end)));
        let endings = ends.filter(|&end| (to - from).unit().cross(end - from).abs() < ON_THE_EDGE);
        let whole = |end: &Point| {
            let nearest = piece
                .spans
                .iter()
                .flat_map(|&s| selection.graph.spans[s].corners)
                .map(|c| selection.graph.corners[c].at.distance(*end));
            nearest
                .reduce(f64::min)
                .is_some_and(|nearest| nearest < ON_THE_EDGE || nearest > WHOLE_CELL * piece.pitch)
        };
        let outlined = own.iter().map(|&t| &scene.tracks[t].line).any(|line| {
            line.extent.iter().all(|&end| {
                (to - from).unit().cross(line.curve.at(end) - from).abs() < OUTLINED * piece.pitch
            })
        });
        !outlined && endings.filter(whole).count() >= FEWEST_ENDINGS
    };
    let edges = (0..4).map(|k| [corners[k], corners[(k + 1) % 4]]);
    edges.filter(closes).map(|ends| Track::ruled(ends, piece.ink)).collect()
}
