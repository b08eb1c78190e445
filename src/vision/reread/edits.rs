//! Applies a side or circle that the user draws or drops to the observations.
//!
//! A drawn side becomes a line of the graph, on the picture's ink if there is any. The spans that lie on a drawn or
//! dropped side get the user's answer as a constraint.

use super::PictureRereader;
use crate::reading::{Choice, ChoiceKind, Gesture};
use crate::vision::choices::Choices;
use crate::vision::classify::Observations;
use crate::vision::constraints::SelectedFigure;
use crate::vision::graph::{Crossings, Graph, TOUCH_PX};
use crate::vision::search::candidate::Candidate;
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Point, Segment};

/// Largest distance of a gesture from the line that it means, as a fraction of its own length. A higher value takes
/// the next line; a lower one needs a steady finger.
const MAX_MISS_OF_LENGTH: f64 = 0.12;
/// Largest distance of a gesture from the line that it means, as a fraction of the corner spacing. A higher value
/// takes the next line; a lower one needs a steady finger.
const MAX_MISS_OF_SPACING: f64 = 0.3;
/// Wobble given to a drawn line that nothing guides, as a fraction of its length. It sets a traced figure's
/// tolerance. A higher value makes squares of traced rectangles; a lower one loses traced squares.
const FREEHAND_WOBBLE: f64 = 0.005;

impl PictureRereader {
    /// Returns the observations with a side along `gesture`, and where that side lies in the picture. Returns
    /// `None` if it lies far outside the picture.
    pub(super) fn observations_with_side(&self, gesture: Gesture) -> Option<(Observations, Segment)> {
        let room = self.context.limits.grown(self.context.limits.longer_side());
        if ![gesture.snapped.from, gesture.snapped.to].iter().all(|&end| room.depth(end) > 0.0) {
            return None;
        }
        let mut observations = self.with_figure_selected()?;
        let [rough, snapped] = [gesture.rough, gesture.snapped]
            .map(|side| [side.from, side.to].map(|end| observations.canvas().to_canvas(end)));
        let reach = (MAX_MISS_OF_LENGTH * rough[0].distance(rough[1]))
            .min(MAX_MISS_OF_SPACING * observations.crossings.spacing)
            .max(TOUCH_PX);
        // The figure's own corners are likelier to be meant, unless the ink is far nearer to the finger.
        let slip = Segment::new(snapped[0], snapped[1]);
        let slip = rough.map(|end| slip.distance(end)).into_iter().fold(0.0, f64::max);
        let reach = if gesture.joins_corners { reach.min(slip / 2.0) } else { reach };
        let inked = inked_line(&observations.curves.lines, rough, reach)
            .or_else(|| continued_line(&observations.curves.lines, rough, reach.min(slip / 2.0)));
        let continued = continued_line(&observations.curves.lines, snapped, TOUCH_PX);
        let (line, ends) = match (inked, continued) {
            (Some(line), _) => (observations.curves.lines.remove(line), rough),
            (None, Some(line)) => (observations.curves.lines.remove(line), snapped),
            (None, None) => {
                let wobble = if gesture.is_guided { 0.0 } else { FREEHAND_WOBBLE };
                (Line::ruled(&mut observations.curves.ridge_points, snapped, wobble), snapped)
            }
        };
        let line = line.drawn_over(ends, &mut observations.curves.lines, &observations.curves.ridge_points);
        let [from, to] = ends.map(|end| line.position(end));
        let side = Segment::new(line.at(from), line.at(to));
        observations.constraints.drawn.push(side);
        observations.curves.lines.push(line);
        observations.crossings = Crossings::find(&observations.curves.lines);

        let graph = build_graph(&observations);
        let index = observations.curves.lines.len() - 1;
        let is_drawn = |&span: &usize| {
            let at = observations.curves.lines[index].position(graph.middle(span));
            let is_on_new_line =
                graph.spans[span].line == index && (from.min(to)..from.max(to)).contains(&at);
            let lies_along_it = graph.ends(span).iter().all(|&end| side.distance(end) < TOUCH_PX / 2.0);
            is_on_new_line || (lies_along_it && graph.length(span) > TOUCH_PX)
        };
        let spans: Vec<_> = (0..graph.spans.len()).filter(is_drawn).collect();
        set_sides(&mut observations, &graph, &spans, true);
        let place = if inked.is_some() { observations.place([side.from, side.to]) } else { gesture.snapped };
        Some((observations, place))
    }

    /// Returns the observations without a `side` of the figure, which is in picture pixels.
    pub(super) fn observations_without_side(&self, side: Segment) -> Option<Observations> {
        let mut observations = self.with_figure_selected()?;
        let graph = build_graph(&observations);
        let [from, to] = [side.from, side.to].map(|end| observations.canvas().to_canvas(end));
        let side = Segment::new(from, to);
        let along = |p: Point| (p - from).dot(to - from) / (to - from).dot(to - from);
        let miss =
            |span: &usize| graph.ends(*span).map(|end| side.distance(end)).into_iter().fold(0.0, f64::max);
        let is_within = |span: &usize| {
            let [a, b] = graph.ends(*span);
            (0.0..1.0).contains(&along(a.towards(b, 0.5)))
                && (b - a).unit().angle_between_lines((to - from).unit()) < 4.0 * MAX_MISS_OF_LENGTH
        };
        let near: Vec<_> = (0..graph.spans.len())
            .filter(is_within)
            .filter(|span| miss(span) < TOUCH_PX + MAX_MISS_OF_LENGTH * side.length())
            .collect();
        // In a narrow fan, the next ray is near too.
        let line = graph.spans[*near.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?].line;
        let spans: Vec<_> = near
            .into_iter()
            .filter(|span| graph.spans[*span].line == line || miss(span) < TOUCH_PX / 2.0)
            .collect();
        set_sides(&mut observations, &graph, &spans, false);
        if self.best().is_some_and(|best| is_all_of(&best, line, side)) {
            // Remove the whole line, or its crossings would go on raising doubts and could bring it back.
            observations.curves.lines.remove(line);
            observations.crossings = Crossings::find(&observations.curves.lines);
        }
        Some(observations)
    }

    /// Returns the observations without the circle that passes nearest to a `place` in the picture.
    pub(super) fn observations_without_circle(&self, place: Point) -> Option<Observations> {
        let mut observations = self.with_figure_selected()?;
        let at = observations.canvas().to_canvas(place);
        let ellipses = &mut observations.constraints.selected.as_mut()?.ellipses;
        let nearest = (0..ellipses.len())
            .min_by(|&a, &b| ellipses[a].distance(at).total_cmp(&ellipses[b].distance(at)))?;
        ellipses.remove(nearest);
        Some(observations)
    }

    /// A copy of the observations in which the figure that the user sees is selected, so that an edit cannot switch
    /// to another.
    fn with_figure_selected(&self) -> Option<Observations> {
        let mut observations = self.observations()?.clone();
        let mut selected = observations.constraints.selected.take().unwrap_or_default();
        if let Some(best) = self.best() {
            selected.corners.extend(best.main().spans().flat_map(|span| best.scored.graph.ends(span)));
            selected.ellipses.clone_from(&best.main().ellipses);
        }
        observations.constraints.selected = Some(selected);
        Some(observations)
    }
}

/// Whether `side`, in canvas pixels, is all that the `best` reading takes from a `line`, but for stubs at its ends.
fn is_all_of(best: &Candidate, line: usize, side: Segment) -> bool {
    let graph = &best.scored.graph;
    let is_on_side = |span: usize| {
        graph.ends(span).iter().all(|&end| side.distance(end) < MAX_MISS_OF_LENGTH * side.length())
    };
    graph.spans_of(line).filter(|&span| best.drawn[span]).all(is_on_side)
}

/// Builds the graph under the user's constraints.
fn build_graph(observations: &Observations) -> Graph {
    observations.graph(&mut Choices::new(&observations.constraints, &[]))
}

/// Records the user's answer to whether `spans` are sides.
fn set_sides(observations: &mut Observations, graph: &Graph, spans: &[usize], is_yes: bool) {
    for ends in spans.iter().map(|&span| graph.ends(span)) {
        let choice = Choice::new(ChoiceKind::Side, observations.place(ends), 0.0);
        observations.constraints.answers.push(Choice { is_yes, ..choice });
        if let Some(SelectedFigure { corners, .. }) = &mut observations.constraints.selected {
            corners.extend(ends);
        }
    }
}

/// The nearest line within `reach` of both `ends` that the heatmaps show for most of the way between them.
fn inked_line(lines: &[Line], ends: [Point; 2], reach: f64) -> Option<usize> {
    let is_shown = |line: &Line| {
        let [from, to] = ends.map(|end| line.position(end));
        let shown = line
            .intervals
            .iter()
            .map(|&[low, high]| (high.min(from.max(to)) - low.max(from.min(to))).max(0.0));
        2.0 * shown.sum::<f64>() > (to - from).abs()
    };
    nearest_line(lines, ends, reach, is_shown)
}

/// The line that would pass within `reach` of both `ends` if it went on a little, or had no gap.
fn continued_line(lines: &[Line], ends: [Point; 2], reach: f64) -> Option<usize> {
    let places = [ends[0], ends[0].towards(ends[1], 0.5), ends[1]];
    nearest_line(lines, ends, reach, |line| places.iter().any(|&p| line.shortfall(p).0 < TOUCH_PX))
}

/// The index of the nearest line that is within `reach` of both `ends` and that `suits`.
fn nearest_line(
    lines: &[Line],
    ends: [Point; 2],
    reach: f64,
    suits: impl Fn(&Line) -> bool,
) -> Option<usize> {
    let miss = |&line: &usize| lines[line].distance(ends[0]).max(lines[line].distance(ends[1]));
    (0..lines.len())
        .filter(|line| miss(line) < reach && suits(&lines[*line]))
        .min_by(|a, b| miss(a).total_cmp(&miss(b)))
}
