//! Finds the sides that a candidate may have wrong, however cheap it is: visible spans that it leaves out, sides
//! that are short of ink, and weak sides where it rests on many of them.
//!
//! They are returned as choices. The search raises a doubt for each group of them.

use super::candidate::Candidate;
use super::local_search::Solution;
use super::{MIN_LENGTH_PX, omitted_sides};
use crate::reading::{Choice, ChoiceKind};
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::classify::Observations;
use crate::vision::graph::{Span, TOUCH_PX};
use crate::vision::grouping::FigureGroup;
use gridcount_figure::stats::median;

/// Largest fraction of a figure's sides that may be weak without a doubt. A higher value takes the empty slots of a
/// board for sticks; a lower one doubts grids with a pale line.
const MAX_WEAK_FRACTION: f64 = 1.0 / 3.0;
/// Largest contrast of a side that may have been rubbed out, as a fraction of its neighbours'. A higher value doubts
/// lines in a second, paler pen; a lower one counts what an eraser leaves without a doubt.
const MAX_PALE_FRACTION: f64 = 0.25;
/// Length of the shortest gap in a side that may be meant, in canvas pixels. A higher value bridges gaps without a
/// doubt; a lower one doubts nicks.
const MIN_GAP_PX: f64 = 4.0;
/// The same as a fraction of the side, where that is more than [`MIN_GAP_PX`].
const MIN_GAP_FRACTION: f64 = 0.035;
/// Largest number of sides with gaps, for those gaps to stand out. A higher value doubts dashes, matches and worn
/// print; a lower one lets a nick elsewhere hide a gap that is meant.
const MAX_GAPPED_SIDES: usize = 2;

/// Returns the choices of sides in `best` that are doubts whatever they cost.
pub fn all(observations: &Observations, best: &Candidate) -> Vec<Choice> {
    [
        omitted_sides::find(observations, best),
        weak(best.choices(), best.main()),
        short_of_ink(observations, best),
    ]
    .concat()
}

/// Returns the sides of the main figure that the picture's own pixels hardly show, though the network fills them in:
/// those that are far paler than the sides around them, those with a gap where gaps are rare, and those that pass
/// behind something.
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
    let are_gaps_rare = sides().filter(|&side| scored.bare_gap(side) > 0.0).count() <= MAX_GAPPED_SIDES;
    // A side that lies on the picture's edge may only be out of view.
    let is_in_view = |side: usize| observations.detail_image.bounds.depth(graph.middle(side)) > TOUCH_PX;
    // The log odds of a freehand box's side already allow for its gaps.
    let is_on_box = |side: usize| observations.curves.box_of(graph.spans[side].line).is_some();
    let has_gap = |side: usize| {
        scored.bare_gap(side) > MIN_GAP_PX.max(MIN_GAP_FRACTION * graph.length(side))
            && is_in_view(side)
            && !is_on_box(side)
    };
    let is_suspect = |&side: &usize| {
        graph.length(side) > MIN_LENGTH_PX
            && (is_pale(side) || scored.covered.contains(&side) || (are_gaps_rare && has_gap(side)))
    };
    sides().filter(is_suspect).filter_map(|side| best.side_choice(observations, side)).collect()
}

/// Returns the sides among `choices` whose own log odds leave them in doubt, if much of the `main` figure is like
/// that. So many have a common cause, such as being drawn in another way, and may all be wrong together.
fn weak(choices: &[Choice], main: &FigureGroup) -> Vec<Choice> {
    let is_weak =
        |side: &&Choice| side.kind == ChoiceKind::Side && side.is_yes && side.log_odds < DOUBT_MARGIN;
    let weak: Vec<_> = choices.iter().filter(is_weak).copied().collect();
    if weak.len() as f64 > MAX_WEAK_FRACTION * main.spans().count() as f64 { weak } else { Vec::new() }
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
