//! Corners where lines nearly meet, each tried the other way.

use super::Inspector;
use crate::geometry::{Point, Segment};
use crate::vision::flat::Leeway;
use crate::vision::graph::Joinery;
use crate::vision::reading::Doubt;
use crate::vision::select;

/// A corner is in doubt if its lines miss it by more than this share of what is allowed. Less doubts
/// every hand-drawn corner; more hides slivers.
const WIDE_CORNER: f64 = 0.85;
/// Two corners are in doubt if they are nearer than this many times the allowed miss, and are tried
/// as one under [`LOOSER`] times that miss. Less hides slivers; more doubts real small shapes.
const CLOSE_CORNERS: f64 = 6.0;
const LOOSER: f64 = 1.7;

impl Inspector<'_> {
    /// Lines that were taken to meet though they barely do, and corners that were kept apart though
    /// they nearly meet.
    pub(super) fn near_corners(&self) -> Vec<Doubt> {
        let (graph, joinery) = (self.graph(), self.look.selection.joinery);
        let spans: Vec<_> = self.main.spans().into_iter().map(|s| graph.spans[s]).collect();
        let corners = spans.iter().flat_map(|span| span.corners).map(|c| &graph.corners[c]);
        let wide =
            corners.filter(|corner| corner.spread > WIDE_CORNER).max_by(|a, b| a.spread.total_cmp(&b.spread));
        let shortest = spans.iter().min_by(|a, b| a.length.total_cmp(&b.length));
        let close =
            shortest.filter(|span| span.length < CLOSE_CORNERS * joinery.miss(&self.look.tracks[span.track]));
        let doubt = |at: Point, merging: f64, wording| {
            let other = select::select(&self.look.scene(), Joinery { merging, ..joinery });
            let draft = self.look.draft(&other, &other.groups.first()?.spans());
            Some(Doubt {
                place: Segment::spot(self.look.to_picture(at)),
                what: "lines that nearly meet",
                wording,
                alternative: self.read.redone(&draft, Leeway::default()),
            })
        };
        let (meet, miss) = ("if they meet", "if they miss");
        let wide = wide.and_then(|corner| doubt(corner.at, WIDE_CORNER, (meet, miss)));
        wide.into_iter()
            .chain(close.and_then(|span| doubt(graph.corners[span.corners[0]].at, LOOSER, (miss, meet))))
            .collect()
    }
}
