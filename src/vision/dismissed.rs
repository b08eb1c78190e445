//! Spans that were found to be no sides, though a person can see them or would expect them. A reading that leaves one
//! out is not sure, however low its odds.

use super::evidence::LINE_WIDTH;
use super::graph::Group;
use super::graph::crossings::TOUCH;
use super::judge::{Case, Judged};
use crate::reading::{Choice, Matter};

/// A span is asked about from this many canvas pixels. Shorter ones are mostly the strokes of letters.
const MIN_LENGTH: f64 = 3.0 * TOUCH;
/// A faint or hidden span is missed if this share of the spans on its line are sides. A lower value asks about every
/// ruling that a side lies on.
const MIN_DRAWN_SHARE: f64 = 0.6;
/// A span runs along the picture's edge if its ends are within this many canvas pixels of it. A higher value takes in
/// lines that are only carried on past the figure.
const MAX_EDGE_DISTANCE: f64 = 2.0 * TOUCH;
/// A side that stops short by less than this share of its length may have slipped. A higher value doubts gaps that
/// are plainly meant.
const MAX_SLIP_SHARE: f64 = 0.1;

/// Such spans in and beside the `main` figure that would close a cell. Those that the user has taken out are left alone.
pub fn sides(case: &Case, judged: &Judged, drawn: &[bool], main: &Group) -> Vec<Choice> {
    let (graph, spans) = (&judged.graph, || 0..drawn.len());
    let place = |span: usize| case.place(graph.ends(span));
    let is_out_of_view = |span: usize| {
        let depth = |p| case.close_up.bounds.depth(p);
        graph.ends(span).iter().all(|&end| depth(end).abs() < MAX_EDGE_DISTANCE)
            && depth(graph.middle(span)) < LINE_WIDTH
    };
    // A side in glare, or just out of the picture, is seen only as the missing part of a line.
    let is_missing = |span: usize| {
        let line = graph.spans_of(graph.spans[span].line);
        (is_out_of_view(span) || judged.is_faintly_inked(span))
            && line.clone().filter(|&other| drawn[other]).count() as f64 > MIN_DRAWN_SHARE * line.len() as f64
    };
    let arms = graph.arms(spans().filter(|&span| drawn[span]));
    let is_slip = |span: usize| {
        let is_longer = |side: usize| graph.length(span) < MAX_SLIP_SHARE * graph.length(side);
        graph.spans[span].corners.iter().any(|&end| matches!(arms[end][..], [side] if is_longer(side)))
    };
    let is_dismissed = |span: usize| {
        !drawn[span]
            && (judged.is_visible(span) || is_missing(span) || is_slip(span))
            && case.known.answer(Matter::Side, place(span)).is_none()
    };
    let dismissed: Vec<_> = spans().map(is_dismissed).collect();

    let near = main.bounds().grown(graph.pitch);
    let is_worth_asking = |&span: &usize| {
        dismissed[span]
            && (graph.length(span) > MIN_LENGTH || is_slip(span))
            && near.depth(graph.middle(span)) > 0.0
    };
    let asked: Vec<_> = spans().filter(is_worth_asking).collect();
    if asked.is_empty() {
        return Vec::new();
    }
    let closes = graph.closed(spans().map(|span| drawn[span] || dismissed[span]).collect());
    let choice =
        |span: usize| Choice { is_yes: false, ..Choice::new(Matter::Side, place(span), judged.odds[span]) };
    asked.into_iter().filter(|&span| closes[span]).map(choice).collect()
}
