//! Ink that the figure does not explain.

use super::{Inspector, MOST_SIDES};
use crate::geometry::{Axis, Point, Segment};
use crate::vision::graph::is_arc;
use crate::vision::reading::Doubt;

/// A stroke that the figure does not explain is a doubt if it is this share of the usual span long,
/// and no more than [`LIKE_THE_FIGURE`] times weaker (in general, and in a plain drawing). Shorter or
/// weaker doubts digits and creases; longer hides missed sides.
const UNEXPLAINED: f64 = 0.55;
const LIKE_THE_FIGURE: (f64, f64) = (1.8, 9.0);
/// Its ends are within this share of its length of the figure. Farther doubts real dead ends; nearer
/// hides sides with open joints.
const NEARLY_THERE: f64 = 0.22;
/// In more than this many written cells, [`UNEXPLAINED`] is multiplied by this. Less doubts digits;
/// more hides missed sides.
const AMONG_WRITING: (usize, f64) = (8, 2.0);
/// An unexplained stroke's middle is this many canvas pixels beyond the ink's width from any side.
/// Nearer doubts shadows; farther hides close lines.
const CLEAR_OF_SIDES: f64 = 8.0;
/// A figure is crowded if this share of its spans is shorter than [`TINY`] canvas pixels beyond their
/// width. Less doubts a figure for one blot; more trusts a tangle.
const CROWDED: f64 = 0.25;
const TINY: f64 = 6.0;
/// Loose ink inside a figure that is no grid, as a share of its own, from which it is in doubt. Less
/// doubts labelled figures; more trusts shapes pieced together from curves.
const CLUTTERED: f64 = 0.7;

impl Inspector<'_> {
    /// Strokes in the figure's ink that run from one of its lines to another, and yet are no part of it.
    pub(super) fn unexplained_strokes(&self) -> Vec<Doubt> {
        let piece = &self.main.pieces[0];
        let on_canvas = |p: Point| self.look.canvas.placement.to_canvas(self.read.locator.locate_once(p));
        let spans = self.main.spans().into_iter().map(|s| self.graph().segment(&self.graph().spans[s]));
        let measured = self.read.grid.iter().flat_map(|grid| &grid.added).map(|side| side.segment());
        let sides: Vec<_> = spans
            .chain(measured.map(|side| Segment::new(on_canvas(side.from), on_canvas(side.to))))
            .collect();
        let drawing = !self.read.draft.is_rough() && !self.main.is_written_in();
        let weakest = (piece.ink.strength / if drawing { LIKE_THE_FIGURE.1 } else { LIKE_THE_FIGURE.0 })
            .max(self.look.ruling.unwrap_or(0.0));
        let distance = |p: Point| sides.iter().map(|&side| distance_to(side, p)).fold(f64::MAX, f64::min);
        let least = if self.main.is_written_in() && piece.cells > AMONG_WRITING.0 {
            AMONG_WRITING.1 * UNEXPLAINED
        } else {
            UNEXPLAINED
        } * piece.pitch;
        let like = self.look.strokes.iter().filter(|s| {
            s.length() > least
                && s.ink.is_border() == piece.ink.is_border()
                && s.ink.strength > weakest
                && !is_arc(s)
        });
        let unexplained = like.filter(|s| {
            let ends = s.ends.map(distance);
            ends.iter().all(|&end| end < NEARLY_THERE * s.length())
                && distance(s.middle()) > (CLEAR_OF_SIDES + piece.ink.width).max(ends[0]).max(ends[1])
        });
        let doubt = |ends: [Point; 2]| {
            Doubt::new(self.in_picture(Segment::new(ends[0], ends[1])), "line that was left out")
        };
        unexplained.map(|s| doubt(s.ends)).take(MOST_SIDES).collect()
    }

    /// A place where there is more detail than was made sense of.
    pub(super) fn crowding(&self) -> Option<Doubt> {
        let (graph, piece) = (self.graph(), &self.main.pieces[0]);
        let tiny: Vec<_> = piece
            .spans
            .iter()
            .map(|&s| &graph.spans[s])
            .filter(|span| {
                span.length < TINY + span.ink.width && graph.corners[span.corners[0]].tracks.len() > 1
            })
            .collect();
        let (at, what) = if tiny.len() as f64 > CROWDED * piece.spans.len() as f64 {
            (graph.corners[tiny[0].corners[0]].at, "lines too close to tell apart")
        } else if self.main.loose > CLUTTERED {
            (piece.bounds.centre(), "much ink that is not straight lines")
        } else {
            return None;
        };
        Some(Doubt::new(Segment::spot(self.look.to_picture(at)), what))
    }
}

fn distance_to(Segment { from, to }: Segment, p: Point) -> f64 {
    let local = Axis { origin: from, along: (to - from).unit() }.local(p);
    local.distance(Point::new(local.x.clamp(0.0, from.distance(to)), 0.0))
}
