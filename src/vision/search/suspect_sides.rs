//! Finds the sides that a candidate may have wrong, however cheap it is: visible spans that it leaves out, and weak
//! sides where it rests on many of them.
//!
//! They are returned as choices. The search raises a doubt for each group of them.

use crate::reading::{Choice, ChoiceKind};
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::classify::{Observations, ScoredGraph};
use crate::vision::graph::TOUCH_PX;
use crate::vision::grouping::FigureGroup;
use crate::vision::heatmaps::LINE_WIDTH_PX;

/// Length of the shortest span that is asked about, in canvas pixels. A higher value overlooks short sides; a lower
/// one asks about the strokes of letters.
const MIN_LENGTH_PX: f64 = 3.0 * TOUCH_PX;
/// Smallest fraction of a line's spans that are sides, for a faint or hidden span on it to be asked about. A higher
/// value overlooks sides in glare; a lower one asks about every ruling that a side lies on.
const MIN_DRAWN_FRACTION: f64 = 0.6;
/// Largest distance of a span's ends from the picture's edge, in canvas pixels, for it to run along that edge. A
/// higher value takes in lines that are only extended past the figure; a lower one overlooks sides that were
/// cropped off.
const MAX_EDGE_DISTANCE_PX: f64 = 2.0 * TOUCH_PX;
/// Largest fraction of its length by which a side may stop short through a slip of the pen, in multiples of the
/// relative tolerance. A higher value doubts gaps that are plainly meant; a lower one drops such sides without a
/// doubt.
const MAX_SLIP_TOLERANCES: f64 = 2.9;
/// Largest fraction of a figure's sides that may be weak without a doubt. A higher value takes the empty slots of a
/// board for sticks; a lower one doubts grids with a pale line.
const MAX_WEAK_FRACTION: f64 = 1.0 / 3.0;

/// Returns the sides among `choices` whose own log odds leave them in doubt, if much of the `main` figure is like
/// that. So many have a common cause, such as being drawn in another way, and may all be wrong together.
pub fn weak(choices: &[Choice], main: &FigureGroup) -> Vec<Choice> {
    let is_weak =
        |side: &&Choice| side.kind == ChoiceKind::Side && side.is_yes && side.log_odds < DOUBT_MARGIN;
    let weak: Vec<_> = choices.iter().filter(is_weak).copied().collect();
    if weak.len() as f64 > MAX_WEAK_FRACTION * main.spans().count() as f64 { weak } else { Vec::new() }
}

/// Returns the omitted spans in and beside the `main` figure that would close a region. Those that the user has
/// removed are left alone.
pub fn omitted(
    observations: &Observations,
    scored: &ScoredGraph,
    drawn: &[bool],
    main: &FigureGroup,
    relative_tolerance: f64,
) -> Vec<Choice> {
    let graph = &scored.graph;
    let spans = || 0..drawn.len();
    let place = |span: usize| observations.place(graph.ends(span));
    let is_out_of_view = |span: usize| {
        let depth = |p| observations.detail_image.bounds.depth(p);
        graph.ends(span).iter().all(|&end| depth(end).abs() < MAX_EDGE_DISTANCE_PX)
            && depth(graph.middle(span)) < LINE_WIDTH_PX
    };
    // A side in glare, or just out of the picture, is seen only as the missing part of a line.
    let is_missing = |span: usize| {
        let line = graph.spans_of(graph.spans[span].line);
        (is_out_of_view(span) || scored.is_faintly_inked(span))
            && line.clone().filter(|&other| drawn[other]).count() as f64
                > MIN_DRAWN_FRACTION * line.len() as f64
    };
    let incident_spans = graph.incident_spans(spans().filter(|&span| drawn[span]));
    let max_slip = MAX_SLIP_TOLERANCES * relative_tolerance;
    let is_slip = |span: usize| {
        let is_longer = |side: usize| graph.length(span) < max_slip * graph.length(side);
        graph.spans[span]
            .corners
            .iter()
            .any(|&end| matches!(incident_spans[end][..], [side] if is_longer(side)))
    };
    let is_dismissed = |span: usize| {
        !drawn[span]
            && (scored.is_visible(span) || is_missing(span) || is_slip(span))
            && observations.constraints.answer(ChoiceKind::Side, place(span)).is_none()
    };
    let dismissed: Vec<_> = spans().map(is_dismissed).collect();

    let near = main.bounds().grown(graph.spacing);
    let is_worth_asking = |&span: &usize| {
        dismissed[span]
            && (graph.length(span) > MIN_LENGTH_PX || is_slip(span))
            && near.depth(graph.middle(span)) > 0.0
    };
    let asked: Vec<_> = spans().filter(is_worth_asking).collect();
    if asked.is_empty() {
        return Vec::new();
    }
    let closes = graph.without_dead_ends(spans().map(|span| drawn[span] || dismissed[span]).collect());
    let choice = |span: usize| Choice {
        is_yes: false,
        ..Choice::new(ChoiceKind::Side, place(span), scored.log_odds[span])
    };
    asked.into_iter().filter(|&span| closes[span]).map(choice).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::search::candidate::Candidate;
    use crate::vision::test_scenes::{context, observations, window};
    use gridcount_figure::Cancel;

    #[test]
    fn weak_sides_are_suspect_only_when_they_are_many() {
        let (observations, cancel) = (observations(&window(), &[&window()]), Cancel::default());
        let best =
            Candidate::new(&observations, context(&cancel, observations.canvas().window), &[]).unwrap();
        let suspect = |weak_count: usize| {
            let side = |(index, span)| {
                let log_odds = DOUBT_MARGIN * if index < weak_count { 0.5 } else { 1.5 };
                Choice::new(ChoiceKind::Side, observations.place(best.scored.graph.ends(span)), log_odds)
            };
            weak(&best.main().spans().enumerate().map(side).collect::<Vec<_>>(), best.main()).len()
        };
        assert_eq!([0, 3, 6].map(suspect), [0, 0, 6]);
    }
}
