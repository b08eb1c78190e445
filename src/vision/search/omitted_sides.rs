//! Finds the spans that a candidate leaves out, though a person would take them for sides: those that can be seen,
//! those that glare or the picture's edge may hide, and those where a pen stopped short.

use super::MIN_LENGTH_PX;
use super::candidate::Candidate;
use crate::reading::Choice;
use crate::vision::classify::Observations;
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::LINE_WIDTH_PX;
use gridcount_figure::stats::median;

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
/// Length of the longest span that is too short to be judged, in canvas pixels. A higher value closes shapes across
/// real gaps; a lower one overlooks a side that just misses its corner.
const MAX_LINK_PX: f64 = 1.5 * TOUCH_PX;
/// Largest contrast of the sides in glare, as a fraction of the figure's usual contrast. A higher value doubts gaps
/// beside a pale line; a lower one drops sides in glare without a doubt.
const MAX_GLARE_CONTRAST: f64 = 0.4;

/// Returns the omitted spans in and beside the main figure that would close a region. Those that the user has
/// removed are left alone.
pub fn find(observations: &Observations, best: &Candidate) -> Vec<Choice> {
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
    let figure_contrast = median(best.main().spans().map(contrast));
    let is_in_glare = |span: usize| {
        let neighbours = graph.spans[span].corners.iter().flat_map(|&end| &incident_spans[end]);
        neighbours
            .map(|&side| contrast(side))
            .reduce(f64::max)
            .is_some_and(|boldest| boldest < MAX_GLARE_CONTRAST * figure_contrast)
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
            && (scored.is_visible(span, figure_contrast) || is_missing(span) || is_slip(span))
            && best.side_choice(observations, span).is_some()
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
    let is_link = |span: usize| !drawn[span] && graph.length(span) <= MAX_LINK_PX;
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
    added.into_iter().filter_map(|span| best.side_choice(observations, span)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::{context, observations, segments, window};
    use gridcount_figure::Cancel;

    #[test]
    fn uneven_dashes_of_which_the_network_sees_a_trace_are_not_left_out_in_silence() {
        let dashes = [
            [0, 6],
            [10, 13],
            [16, 26],
            [30, 34],
            [37, 46],
            [50, 53],
            [56, 66],
            [70, 75],
            [78, 88],
            [92, 100],
        ];
        let dashes = dashes
            .map(|ends| ends.map(|along| 20.0 + f64::from(along)))
            .map(|[from, to]| [from, from, to, to]);
        let with_diagonal = [window(), segments(&[[20.0, 20.0, 120.0, 120.0]])].concat();
        let omitted_count = |inked: &[[f64; 4]]| {
            let observations =
                observations(&[window(), segments(inked)].concat(), &[&with_diagonal, &window(), &window()]);
            let cancel = Cancel::default();
            let best =
                Candidate::new(&observations, context(&cancel, observations.canvas().window), &[]).unwrap();
            find(&observations, &best).len()
        };
        assert_eq!([omitted_count(&dashes), omitted_count(&[])], [1, 0]);
    }
}
