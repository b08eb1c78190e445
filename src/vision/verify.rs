//! Stage 14: the reading is held against the picture, and every close call is tried the other way.

use super::flat::{CloseCall, Leeway, Question};
use super::graph::{Graph, Joinery, MOST_LINES, Span, is_arc};
use super::grid::{Grid, Side};
use super::interpret::Interpretation;
use super::look::Look;
use super::reading::Doubt;
use super::select::{self, Group};
use super::stats::Axis;
use crate::figure::Figure;
use crate::geometry::{Point, Segment};

/// The most sides that are tried the other way, one by one. More cost time and bury the reader.
const MOST_SIDES: usize = 8;
/// A corner is in doubt if its lines miss it by more than this share of what is allowed.
const WIDE_CORNER: f64 = 0.85;
/// Two corners are in doubt if they are nearer than this many times the allowed miss, and are tried
/// as one under [`LOOSER`] times that miss. Less hides slivers; more doubts real small shapes.
const CLOSE_CORNERS: f64 = 6.0;
const LOOSER: f64 = 1.7;
/// A stroke that the figure does not explain is a doubt if it is this share of the usual span long,
/// and no more than [`LIKE_THE_FIGURE`] times weaker (in general, and in a plain drawing). Shorter or
/// weaker doubts digits and creases; longer hides missed sides.
const UNEXPLAINED: f64 = 0.55;
const LIKE_THE_FIGURE: (f64, f64) = (1.8, 9.0);
/// Its ends are within this share of its length of the figure. Farther doubts real dead ends.
const NEARLY_THERE: f64 = 0.22;
/// A figure is crowded if this share of its spans is shorter than [`TINY`] canvas pixels beyond their
/// width. Less doubts a figure for one blot; more trusts a tangle.
const CROWDED: f64 = 0.25;
const TINY: f64 = 6.0;
/// Loose ink inside a figure that is no grid, as a share of its own, from which it is in doubt. Less
/// doubts labelled figures; more trusts shapes pieced together from curves.
const CLUTTERED: f64 = 0.7;
/// A missing span matters within this many usual spans of the figure. Less overlooks a lost row; more
/// doubts neighbours.
const BESIDE: f64 = 1.5;
/// A doubtful span with less than this share unfollowed has a gap, and is not faint. It only changes
/// the wording.
const GAPPED: f64 = 0.5;
/// In more than this many written cells, [`UNEXPLAINED`] is multiplied by this. Less doubts digits;
/// more hides missed sides.
const AMONG_WRITING: (usize, f64) = (8, 2.0);
/// An unexplained stroke's middle is this many canvas pixels beyond the ink's width from any side.
/// Nearer doubts shadows; farther hides close lines.
const CLEAR_OF_SIDES: f64 = 8.0;

/// Looks for doubts about the `main` figure of a look.
pub struct Inspector<'a> {
    pub look: &'a Look,
    pub main: &'a Group,
    pub read: &'a Interpretation,
}

impl Inspector<'_> {
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = match &self.read.grid {
            Some(grid) if self.main.is_written_in() && self.look.canvas.photo => self.weak_sides(grid),
            Some(grid) => [self.weak_sides(grid), self.unexplained_strokes()].concat(),
            None => [self.weak_spans(), self.near_corners(), self.unexplained_strokes()].concat(),
        };
        doubts.extend(self.read.leeway.close_calls.iter().map(|&call| self.close_call(call)));
        let bounds = self.look.place_of(self.main);
        if let Some(untrimmed) = &self.read.untrimmed {
            doubts.push(Doubt {
                place: spot(bounds.min),
                what: "lines out of step with the grid",
                wording: ("without them", "with"),
                alternative: Some(untrimmed.clone()),
            });
        }
        doubts.extend(self.crowding());
        if !self.read.flat.faithful {
            doubts.push(Doubt {
                place: spot(bounds.centre()),
                what: "lines that fit no exact figure",
                wording: ("as read", "otherwise"),
                alternative: None,
            });
        }
        doubts
    }

    fn graph(&self) -> &Graph {
        &self.look.selection.graph
    }

    fn in_picture(&self, Segment { from, to }: Segment) -> Segment {
        Segment::new(self.look.to_picture(from), self.look.to_picture(to))
    }

    fn weak_sides(&self, grid: &Grid) -> Vec<Doubt> {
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

    fn weak_spans(&self) -> Vec<Doubt> {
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
        singly_and_together(&weak, |&s| graph.spans[s].drawn).iter().filter_map(doubt).collect()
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

    /// Lines that were taken to meet though they barely do, and corners that were kept apart though
    /// they nearly meet.
    fn near_corners(&self) -> Vec<Doubt> {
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
                place: spot(self.look.to_picture(at)),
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

    /// Strokes in the figure's ink that run from one of its lines to another, and yet are no part of it.
    fn unexplained_strokes(&self) -> Vec<Doubt> {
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
        let doubt = |ends: [Point; 2]| Doubt {
            place: self.in_picture(Segment::new(ends[0], ends[1])),
            what: "line that was left out",
            wording: ("without it", "with"),
            alternative: None,
        };
        unexplained.map(|s| doubt(s.ends)).take(MOST_SIDES).collect()
    }

    /// A place where there is more detail than was made sense of.
    fn crowding(&self) -> Option<Doubt> {
        let (graph, piece) = (self.graph(), &self.main.pieces[0]);
        let tiny: Vec<_> = piece
            .spans
            .iter()
            .map(|&s| &graph.spans[s])
            .filter(|span| {
                span.length < TINY + span.ink.width && graph.corners[span.corners[0]].tracks.len() > 1
            })
            .collect();
        let (at, what) = if self.read.grid.is_some() {
            return None;
        } else if self.look.tracks.len() >= MOST_LINES {
            (piece.bounds.centre(), "more lines than can be followed")
        } else if tiny.len() as f64 > CROWDED * piece.spans.len() as f64 {
            (graph.corners[tiny[0].corners[0]].at, "lines too close to tell apart")
        } else if self.main.loose > CLUTTERED {
            (piece.bounds.centre(), "much ink that is not straight lines")
        } else {
            return None;
        };
        Some(Doubt {
            place: spot(self.look.to_picture(at)),
            what,
            wording: ("as read", "otherwise"),
            alternative: None,
        })
    }

    fn close_call(&self, call: CloseCall) -> Doubt {
        let (what, yes, no) = match call.question {
            Question::Parallel => ("nearly parallel line", "if it is parallel", "if it is slanted"),
            Question::RightAngle => ("nearly square corner", "if it is square", "if it is slanted"),
            Question::EqualSides => ("nearly square rectangle", "if it is a square", "if it is an oblong"),
            Question::EvenSpacing => ("nearly even spacing", "if it is even", "if it is uneven"),
            Question::Stretch => {
                ("nearly square cells", "if they are stretched squares", "if they are oblongs")
            }
        };
        let wording = if call.allowed { (yes, no) } else { (no, yes) };
        Doubt {
            place: call.place,
            what,
            wording,
            alternative: self.read.redone(&self.read.draft, Leeway::overturning(call)),
        }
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

fn spot(at: Point) -> Segment {
    Segment::new(at, at)
}

fn distance_to(Segment { from, to }: Segment, p: Point) -> f64 {
    let local = Axis { origin: from, along: (to - from).unit() }.local(p);
    local.distance(Point::new(local.x.clamp(0.0, from.distance(to)), 0.0))
}
