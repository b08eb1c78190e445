//! Finds sides that pass behind something: a sticker, a caption, or the play button of a video.
//!
//! The classifier takes the hidden part for a gap. But a gap shows the paper, so a line that runs from one side of the
//! figure to another and shows no paper on the way is probably whole.

use super::ink::magnitude;
use super::{Observations, ScoredGraph};
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::Colour;

/// Distance to each side of a span within which a cover is sought, as a fraction of the corner spacing. A higher value
/// takes the things beside a gap for a cover; a lower one takes the inside of a white letter for paper.
const COVER_REACH_SPACINGS: f64 = 0.18;
/// Number of samples across that width. A higher value costs time; a lower one steps over the outline of a letter.
const SECTION_SAMPLES: usize = 13;
/// Largest difference of a colour from the paper's, as a fraction of the figure's contrast. A higher value takes a pale
/// cover for paper; a lower one takes a watermark or the paper's ruling for a cover.
const MAX_PAPER_DIFFERENCE: f64 = 0.2;
/// Smallest mean probability along a covered side. A higher value loses sides of which little shows; a lower one
/// invents a side wherever a caption lies between two corners.
const MIN_PROBABILITY: f64 = 0.2;
/// Smallest fraction of its neighbours' contrast that a covered side shows on average. A higher value loses sides of
/// which little shows; a lower one takes in the extension of a line that runs close to another.
const MIN_STROKE_FRACTION: f64 = 0.25;
/// Smallest fraction of their ink on a side that is lost in a blot of it, as at the apex of a bold fan. A higher value
/// loses such sides; a lower one takes in the extensions of lines that run close together.
const MIN_BLOT_FRACTION: f64 = 0.85;
/// Length of the shortest covered side that continues no other, in corner spacings. A higher value loses the sides of
/// small shapes; a lower one takes in the stems of letters.
const MIN_LENGTH_SPACINGS: f64 = 0.7;
/// Length of the shortest side at which a covered one may end, in corner spacings. A higher value joins two sides, of
/// which one may be missing; a lower one cuts a side at the stems of the letters on it.
const MIN_CROSSING_SPACINGS: f64 = 0.3;

/// The spans that are rejected or in doubt only because something covers them.
pub fn covered_spans(observations: &Observations, scored: &ScoredGraph) -> Vec<usize> {
    let graph = &scored.graph;
    let is_clear = |span: &usize| scored.log_odds[*span] > DOUBT_MARGIN / 2.0;
    let (clear, weak): (Vec<_>, Vec<_>) = (0..graph.spans.len()).partition(is_clear);
    let sides_at = graph.incident_spans(clear.into_iter());
    let goes_on = |&a: &usize, &b: &usize| {
        let is_crossed = sides_at[graph.spans[a].corners[1]]
            .iter()
            .any(|&side| graph.length(side) > MIN_CROSSING_SPACINGS * graph.spacing);
        b == a + 1 && graph.spans[a].line == graph.spans[b].line && !is_crossed
    };
    let ends =
        |part: &[usize]| [graph.spans[part[0]].corners[0], graph.spans[part[part.len() - 1]].corners[1]];
    let is_covered = |part: &&[usize]| {
        let neighbours = ends(part).map(|end| &sides_at[end][..]).concat();
        let is_on_its_line = |side: usize| graph.spans[side].line == graph.spans[part[0]].line;
        // Where a side vanishes under the cover, none of its hidden end needs to show.
        let vanishes_at = |end: usize| matches!(sides_at[end][..], [side] if is_on_its_line(side));
        let length: f64 = part.iter().map(|&span| graph.length(span)).sum();
        let is_hidden_end = ends(part).into_iter().any(vanishes_at) && length > TOUCH_PX;
        (is_hidden_end || may_be_side(scored, part, &neighbours))
            && !part.iter().any(|&span| shows_paper(observations, scored, span, &neighbours))
    };
    let parts: Vec<_> = weak.chunk_by(goes_on).filter(is_covered).collect();
    // Two sides may meet under the cover.
    let is_joined = |end: usize| {
        !sides_at[end].is_empty() || parts.iter().filter(|part| ends(part).contains(&end)).count() > 1
    };
    parts
        .iter()
        .filter(|part| ends(part).into_iter().all(is_joined))
        .flat_map(|part| part.iter().copied())
        .collect()
}

/// Whether enough shows of a `part` of a line for it to be an interrupted side. `neighbours` are the sides at its ends.
fn may_be_side(scored: &ScoredGraph, part: &[usize], neighbours: &[usize]) -> bool {
    let graph = &scored.graph;
    let length: f64 = part.iter().map(|&span| graph.length(span)).sum();
    let probability =
        part.iter().map(|&span| scored.mean_probability[span] * graph.length(span)).sum::<f64>() / length;
    let continues_side = neighbours.iter().any(|&side| graph.spans[side].line == graph.spans[part[0]].line);
    let min_length = if continues_side { TOUCH_PX } else { MIN_LENGTH_SPACINGS * graph.spacing };
    let has_their_ink = |&span: &usize| {
        let own = scored.ink(span);
        let mut inks = neighbours.iter().map(|&side| scored.ink(side));
        inks.any(|ink| {
            own.stroke > MIN_STROKE_FRACTION * ink.stroke || ink.fraction_in(own.colour) > MIN_BLOT_FRACTION
        })
    };
    length > min_length
        && probability > MIN_PROBABILITY
        && part.iter().any(has_their_ink)
        && part.iter().any(|&span| scored.measurements[span].shown.gap > TOUCH_PX)
}

/// Whether `span` has a gap: a stretch where the paper of its `neighbours` shows on it, and all the way to one side of
/// it.
fn shows_paper(observations: &Observations, scored: &ScoredGraph, span: usize, neighbours: &[usize]) -> bool {
    let graph = &scored.graph;
    let [from, to] = graph.ends(span);
    let middle = SECTION_SAMPLES / 2;
    let step =
        (to - from).unit().perpendicular() * (COVER_REACH_SPACINGS * graph.spacing / middle as f64).max(1.0);
    let offsets: [_; SECTION_SAMPLES] = std::array::from_fn(|k| step * (k as f64 - middle as f64));
    let sections =
        observations.detail_image.cross_sections(&graph.polyline(span, &observations.curves.lines), offsets);

    let papers_of = |&side: &usize| {
        let (ink, [from, to]) = (scored.ink(side), graph.ends(side));
        let aside = (to - from).unit().perpendicular() * (COVER_REACH_SPACINGS * graph.spacing);
        let [left, right] =
            [aside, -aside].map(|aside| observations.detail_image.colour(graph.middle(side) + aside));
        [ink.backgrounds[0], ink.backgrounds[1], left, right]
    };
    let papers: Vec<_> = neighbours.iter().flat_map(papers_of).collect();
    let max_difference = (MAX_PAPER_DIFFERENCE * observations.style.contrast) as f32;
    let is_paper = |colours: &[Colour]| {
        colours.iter().all(|colour| papers.iter().any(|paper| magnitude(colour - paper) < max_difference))
    };
    let is_covered =
        |section: &[Colour; SECTION_SAMPLES]| !is_paper(&section[..=middle]) && !is_paper(&section[middle..]);
    sections.split(is_covered).any(|gap| gap.len() as f64 > TOUCH_PX)
}

#[cfg(test)]
mod tests {
    use crate::vision::choices::Choices;
    use crate::vision::test_scenes::{cover, observations_with_edges, segments, window};
    use gridcount_figure::geometry::Point;

    /// The number of sides of a window, one of which is interrupted by a disc of that `darkness`.
    fn side_count(darkness: f64) -> usize {
        let seen =
            [&window()[..5], &segments(&[[120.0, 20.0, 120.0, 55.0], [120.0, 85.0, 120.0, 220.0]])].concat();
        let ink = |p: Point| {
            if p.distance(Point::new(120.0, 70.0)) < 15.0 { darkness } else { cover(&window(), p) }
        };
        let scored = observations_with_edges(ink, &seen).score_spans(&mut Choices::default(), None);
        scored.log_odds.iter().filter(|&&log_odds| log_odds > 0.0).count()
    }

    #[test]
    fn a_side_passes_behind_a_grey_disc_and_is_broken_by_a_white_one() {
        assert_eq!([0.3, 0.0].map(side_count), [12, 11]);
    }
}
