//! Sides whose ink is weak, each tried the other way.

use rayon::prelude::*;

use super::{Inspector, MOST_SIDES};
use crate::figure::Figure;
use crate::geometry::Segment;
use crate::vision::flat::Leeway;
use crate::vision::graph::Span;
use crate::vision::grid::{Grid, Side};
use crate::vision::reading::Doubt;

/// A missing span matters within this many usual spans of the figure. Less overlooks a lost row; more
/// doubts neighbours.
const BESIDE: f64 = 1.5;
/// A doubtful span with less than this share unfollowed has a gap, and is not faint. It only changes
/// the wording.
const GAPPED: f64 = 0.5;

impl Inspector<'_> {
    pub(super) fn weak_sides(&self, grid: &Grid) -> Vec<Doubt> {
        let doubt = |sides: &[Side]| {
            let Segment { from, to } = sides[0].segment();
            let place = Segment::new(self.read.locator.locate_once(from), self.read.locator.locate_once(to));
            let alternative = self.read.with(&grid.segments(sides));
            faint(place, sides.len(), grid.drawn.contains(&sides[0]), alternative)
        };
        singly_and_together(&grid.doubtful, |side| grid.drawn.contains(side))
            .iter()
            .map(|sides| doubt(sides))
            .collect()
    }

    pub(super) fn weak_spans(&self) -> Vec<Doubt> {
        let (graph, own) = (self.graph(), self.main.spans());
        let tracks = graph.tracks_of(&own);
        let sieve = self.look.sieve(self.main);
        // A missing span matters only beside the figure, and with the dead ends that it would revive.
        let near = self.main.bounds().grown(BESIDE * self.main.pieces[0].pitch);
        let possible = |span: &Span| {
            span.corners.iter().all(|&c| near.depth(graph.corners[c].at) > 0.0) && !sieve.is_stray(span)
        };
        let touches = |span: &Span| {
            span.corners.iter().flat_map(|&c| &graph.corners[c].tracks).any(|t| tracks.contains(t))
        };
        let outside = || {
            (0..graph.spans.len())
                .filter(|s| !own.contains(s) && possible(&graph.spans[*s]) && touches(&graph.spans[*s]))
        };
        let dead_ends: Vec<_> =
            outside().filter(|&s| graph.spans[s].drawn && !self.is_set_aside(s)).collect();
        let weak: Vec<_> = own
            .iter()
            .copied()
            .chain(outside().filter(|&s| !graph.spans[s].drawn))
            .filter(|&s| graph.spans[s].doubtful || own.contains(&s) && sieve.is_pale(&graph.spans[s]))
            .collect();
        let doubt = |turned: &Vec<usize>| {
            let span = &graph.spans[turned[0]];
            let kept = own
                .iter()
                .filter(|s| !turned.contains(s))
                .chain(turned.iter().chain(&dead_ends).filter(|_| !span.drawn));
            let spans = graph.without_dead_ends(kept.copied().collect());
            let alternative = (spans != own).then(|| {
                self.read.redone(&self.look.draft(&self.look.selection, &spans), Leeway::default())
            })?;
            let doubt = faint(self.in_picture(graph.segment(span)), turned.len(), span.drawn, alternative);
            Some(if turned.len() == 1 && span.doubtful && span.unfollowed < GAPPED {
                Doubt { what: "line with a gap", ..doubt }
            } else {
                doubt
            })
        };
        singly_and_together(&weak, |&s| graph.spans[s].drawn).par_iter().filter_map(doubt).collect()
    }

    /// Whether `span` is part of another figure.
    fn is_set_aside(&self, span: usize) -> bool {
        self.look
            .selection
            .groups
            .iter()
            .flat_map(|group| &group.pieces)
            .any(|piece| piece.spans.contains(&span))
    }
}

/// Each of `weak` alone, and then all the missing ones at once: two sides may close a cell that
/// neither closes alone.
fn singly_and_together<T: Copy>(weak: &[T], drawn: impl Fn(&T) -> bool) -> Vec<Vec<T>> {
    let missing: Vec<_> = weak.iter().copied().filter(|side| !drawn(side)).collect();
    weak.iter()
        .take(MOST_SIDES)
        .map(|&side| vec![side])
        .chain((missing.len() > 1).then_some(missing))
        .collect()
}

fn faint(place: Segment, lines: usize, drawn: bool, alternative: Option<Figure>) -> Doubt {
    let (what, wording) = match (lines, drawn) {
        (1, true) => ("faint line", ("with it", "without")),
        (1, false) => ("faint line", ("without it", "with")),
        _ => ("several faint lines", ("without them", "with all")),
    };
    Doubt { place, what, wording, alternative }
}
