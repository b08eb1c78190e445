//! Finds the sides that a candidate may have wrong, however cheap it is: visible spans that it leaves out, sides
//! that are short of ink, and weak sides where it rests on many of them.
//!
//! They are returned as choices. The search raises a doubt for each group of them.

use super::candidate::Candidate;
use super::local_search::Solution;
use crate::reading::{Choice, ChoiceKind};
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::classify::Observations;
use crate::vision::graph::{Span, TOUCH_PX};
use crate::vision::grouping::FigureGroup;
use crate::vision::heatmaps::LINE_WIDTH_PX;
use gridcount_figure::stats::{mean, median};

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
/// Largest contrast of a side that may have been rubbed out, as a fraction of its neighbours'. A higher value doubts
/// lines in a second, paler pen; a lower one counts what an eraser leaves without a doubt.
const MAX_PALE_FRACTION: f64 = 0.25;
/// Length of the shortest gap in a side that may be meant, in canvas pixels. A higher value bridges gaps without a
/// doubt; a lower one doubts nicks.
const MIN_GAP_PX: f64 = 2.0;
/// The same as a fraction of the side, where that is more than [`MIN_GAP_PX`].
const MIN_GAP_FRACTION: f64 = 0.035;
/// Largest fraction of a figure's sides that have gaps, for one of those gaps to stand out. A higher value doubts
/// dashes, chalk and matches; a lower one overlooks a gap in a lone square.
const MAX_GAPPED_FRACTION: f64 = 0.25;
/// Largest contrast of the sides in glare, as a fraction of the figure's usual contrast. A higher value doubts gaps
/// beside a pale line; a lower one drops sides in glare without a doubt.
const MAX_GLARE_CONTRAST: f64 = 0.4;

/// Returns the choices of sides in `best` that are doubts whatever they cost.
pub fn all(observations: &Observations, best: &Candidate) -> Vec<Choice> {
    [omitted(observations, best), weak(best.choices(), best.main()), short_of_ink(observations, best)]
        .concat()
}

/// Returns the sides of the main figure that the picture's own pixels hardly show, though the network fills them in:
/// those that are far paler than the sides around them, and those with a gap where the others have none.
fn short_of_ink(observations: &Observations, best: &Candidate) -> Vec<Choice> {
    let scored = &*best.scored;
    let graph = &scored.graph;
    let sides = || best.main().spans();
    let incident_spans = graph.incident_spans(sides());
    // Only strokes set the standard, since the borders between a board's colours vary far more.
    let stroke = |side: usize| {
        let ink = scored.ink(side);
        if ink.stroke > ink.border { ink.tint.amax().into() } else { 0.0 }
    };
    let is_pale = |side: usize| {
        let Span { line, corners } = graph.spans[side];
        let neighbours =
            || corners.iter().flat_map(|&end| &incident_spans[end]).copied().filter(|&other| other != side);
        let on_its_line = neighbours().filter(|&other| graph.spans[other].line == line);
        let standard = on_its_line.map(stroke).fold(0.0, f64::max).min(median(neighbours().map(stroke)));
        stroke(side).max(scored.ink(side).contrast()) < MAX_PALE_FRACTION * standard
    };
    let are_gaps_rare = mean(sides().map(|side| (scored.bare_gap(side) > 0.0).into())) <= MAX_GAPPED_FRACTION;
    let has_gap = |side: usize| scored.bare_gap(side) > MIN_GAP_PX.max(MIN_GAP_FRACTION * graph.length(side));
    let is_suspect = |&side: &usize| {
        graph.length(side) > MIN_LENGTH_PX && (is_pale(side) || (are_gaps_rare && has_gap(side)))
    };
    sides().filter(is_suspect).filter_map(|side| open_choice(observations, best, side)).collect()
}

/// The choice that `best` has made about `span`, unless the user has answered it.
fn open_choice(observations: &Observations, best: &Candidate, span: usize) -> Option<Choice> {
    let place = observations.place(best.scored.graph.ends(span));
    let choice = Choice::new(ChoiceKind::Side, place, best.scored.log_odds[span]);
    let is_open = observations.constraints.answer(ChoiceKind::Side, place).is_none();
    is_open.then_some(Choice { is_yes: best.drawn[span], ..choice })
}

/// Returns the sides among `choices` whose own log odds leave them in doubt, if much of the `main` figure is like
/// that. So many have a common cause, such as being drawn in another way, and may all be wrong together.
fn weak(choices: &[Choice], main: &FigureGroup) -> Vec<Choice> {
    let is_weak =
        |side: &&Choice| side.kind == ChoiceKind::Side && side.is_yes && side.log_odds < DOUBT_MARGIN;
    let weak: Vec<_> = choices.iter().filter(is_weak).copied().collect();
    if weak.len() as f64 > MAX_WEAK_FRACTION * main.spans().count() as f64 { weak } else { Vec::new() }
}

/// Returns the omitted spans in and beside the main figure that would close a region. Those that the user has
/// removed are left alone.
fn omitted(observations: &Observations, best: &Candidate) -> Vec<Choice> {
    let Candidate { scored, drawn, exact, .. } = best;
    let graph = &scored.graph;
    let spans = || 0..drawn.len();
    let is_out_of_view = |span: usize| {
        let depth = |p| observations.detail_image.bounds.depth(p);
        graph.ends(span).iter().all(|&end| depth(end).abs() < MAX_EDGE_DISTANCE_PX)
            && depth(graph.middle(span)) < LINE_WIDTH_PX
    };
    let incident_spans = graph.incident_spans(spans().filter(|&span| drawn[span]));
    let contrast = |side: usize| scored.ink(side).contrast();
    let glare_contrast = MAX_GLARE_CONTRAST * median(best.main().spans().map(contrast));
    let is_in_glare = |span: usize| {
        let neighbours = graph.spans[span].corners.iter().flat_map(|&end| &incident_spans[end]);
        neighbours
            .map(|&side| contrast(side))
            .reduce(f64::max)
            .is_some_and(|boldest| boldest < glare_contrast)
    };
    // A side in glare, or just out of the picture, is seen only as the missing part of a line.
    let is_missing = |span: usize| {
        let line = graph.spans_of(graph.spans[span].line);
        (is_out_of_view(span) || scored.is_faintly_inked(span) || is_in_glare(span))
            && line.clone().filter(|&other| drawn[other]).count() as f64
                > MIN_DRAWN_FRACTION * line.len() as f64
    };
    let max_slip = MAX_SLIP_TOLERANCES * exact.raw.relative_tolerance;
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
            && open_choice(observations, best, span).is_some()
    };
    let dismissed: Vec<_> = spans().map(is_dismissed).collect();

    let near = best.main().bounds().grown(graph.spacing);
    let is_worth_asking = |&span: &usize| {
        dismissed[span]
            && (graph.length(span) > MIN_LENGTH_PX || is_slip(span))
            && near.depth(graph.middle(span)) > 0.0
    };
    let asked: Vec<_> = spans().filter(is_worth_asking).collect();
    if asked.is_empty() {
        return Vec::new();
    }
    // A tiny span has too few pixels to be judged, and may be all that joins a visible one to the figure.
    let is_link = |span: usize| !drawn[span] && graph.length(span) <= MIN_LENGTH_PX;
    let closes = graph
        .without_dead_ends(spans().map(|span| drawn[span] || dismissed[span] || is_link(span)).collect());
    let mut added: Vec<_> = asked.into_iter().filter(|&span| closes[span]).collect();
    let ends = graph.incident_spans(spans().filter(|span| drawn[*span] || added.contains(span)));
    let is_needed = |&span: &usize| {
        graph.spans[span]
            .corners
            .iter()
            .any(|&end| matches!(ends[end][..], [side] if side != span && !drawn[side]))
    };
    added.extend(spans().filter(|&span| is_link(span) && closes[span]).filter(is_needed));
    added.into_iter().filter_map(|span| open_choice(observations, best, span)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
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
