//! Stage 14: the reading is held against the picture, and every close call is tried the other way.

use super::flat::{CloseCall, Leeway, Question};
use super::grid::{Grid, Side};
use super::interpret::Interpretation;
use super::look::Look;
use super::reading::Doubt;
use super::select::{Group, Sieve};
use crate::figure::Figure;
use crate::geometry::Segment;

/// The most spans that are tried the other way. More cost time and bury the reader.
const MOST_SPANS: usize = 8;

pub fn doubts(look: &Look, main: &Group, read: &Interpretation) -> Vec<Doubt> {
    let mut doubts = read.grid.as_ref().map_or_else(|| weak_spans(look, main, read), |grid| weak_sides(grid, read));
    doubts.extend(read.leeway.close_calls.iter().map(|&call| close_call(call, read)));
    if !read.flat.faithful {
        let centre = look.place_of(main).centre();
        doubts.push(Doubt { place: Segment::new(centre, centre), what: "lines that fit no exact figure", wording: ("as read", "otherwise"), alternative: None });
    }
    doubts
}

fn weak_sides(grid: &Grid, read: &Interpretation) -> Vec<Doubt> {
    let doubt = |&side: &Side| {
        let Segment { from, to } = side.segment();
        Doubt {
            place: Segment::new(read.locator.locate(from), read.locator.locate(to)),
            what: "faint line",
            wording: with_or_without(grid.drawn.contains(&side)),
            alternative: Figure::new(&grid.segments(&[side]), &[], &[]).ok(),
        }
    };
    grid.doubtful.iter().take(MOST_SPANS).map(doubt).collect()
}

fn with_or_without(drawn: bool) -> (&'static str, &'static str) {
    if drawn { ("with it", "without") } else { ("without it", "with") }
}

fn weak_spans(look: &Look, main: &Group, read: &Interpretation) -> Vec<Doubt> {
    let (graph, own) = (&look.selection.graph, main.spans());
    let tracks = graph.tracks_of(&own);
    let sieve = Sieve::new(&main.pieces[0], graph, &look.tracks, look.selection.joinery, main.loose);
    let on_figure = |corner: &usize| graph.corners[*corner].tracks.iter().any(|t| tracks.contains(t));
    let weak = graph.spans.iter().enumerate().filter(|(index, span)| span.doubtful && if span.drawn { own.contains(index) } else { span.corners.iter().all(on_figure) && !sieve.is_stray(span) });
    let doubt = |(index, span): (usize, &super::graph::Span)| {
        let others = own.iter().copied().filter(|&s| s != index);
        let spans = graph.without_dead_ends(others.chain((!span.drawn).then_some(index)).collect());
        if spans == own {
            return None;
        }
        let [from, to] = span.corners.map(|c| look.to_picture(graph.corners[c].at));
        Some(Doubt {
            place: Segment::new(from, to),
            what: if span.end_gaps == [0.0; 2] || span.unfollowed > 0.5 { "faint line" } else { "line with a gap" },
            wording: with_or_without(span.drawn),
            alternative: read.redone(&look.draft(&look.selection, &spans), Leeway::default()),
        })
    };
    weak.filter_map(doubt).take(MOST_SPANS).collect()
}

fn close_call(call: CloseCall, read: &Interpretation) -> Doubt {
    let (what, yes, no) = match call.question {
        Question::Parallel => ("nearly parallel line", "if it is parallel", "if it is slanted"),
        Question::RightAngle => ("nearly square corner", "if it is square", "if it is slanted"),
        Question::EqualSides => ("nearly square rectangle", "if it is a square", "if it is an oblong"),
        Question::EvenSpacing => ("nearly even spacing", "if it is even", "if it is uneven"),
        Question::Stretch => ("nearly square cells", "if they are stretched squares", "if they are oblongs"),
    };
    let wording = if call.allowed { (yes, no) } else { (no, yes) };
    Doubt { place: call.place, what, wording, alternative: read.redone(&read.draft, Leeway::overturning(call)) }
}
