//! A side that the user draws or drops becomes knowledge about the spans that lie there.

use super::Basis;
use crate::reading::{Choice, Gesture, Matter};
use crate::vision::candidate::Candidate;
use crate::vision::choices::Choices;
use crate::vision::graph::crossings::TOUCH;
use crate::vision::graph::{Crossings, Graph};
use crate::vision::judge::Case;
use crate::vision::known::Meant;
use crate::vision::trace::Line;
use gridcount_figure::geometry::{Point, Segment};

/// A finger follows a line of the picture if it stays within this share of the length that it draws, and that share of
/// the picture's usual side. More would take the next line.
const OF_THE_LENGTH: f64 = 0.12;
const OF_A_SIDE: f64 = 0.3;
/// The wobble of a line that nothing guides, as a share of its length. It gives the precision of a careless hand.
const UNGUIDED: f64 = 0.005;

impl Basis {
    /// The case with a side along a `gesture`, and where that lies in the picture. None if it leaves the picture.
    pub(super) fn adding(&self, gesture: Gesture) -> Option<(Case, Segment)> {
        let room = self.setting.limits.grown(self.setting.limits.longer_side());
        if ![gesture.snapped.from, gesture.snapped.to].iter().all(|&end| room.depth(end) > 0.0) {
            return None;
        }
        let mut case = self.held()?;
        let [rough, snapped] = [gesture.rough, gesture.snapped]
            .map(|side| [side.from, side.to].map(|end| case.canvas().to_canvas(end)));
        let reach =
            (OF_THE_LENGTH * rough[0].distance(rough[1])).min(OF_A_SIDE * case.crossings.pitch).max(TOUCH);
        // The figure's own corners are likelier to be meant, unless the ink is far nearer to the finger.
        let slip = Segment::new(snapped[0], snapped[1]);
        let slip = rough.map(|end| slip.distance(end)).into_iter().fold(0.0, f64::max);
        let reach = if gesture.joins_corners { reach.min(slip / 2.0) } else { reach };
        let inked = inked_line(&case.tracing.lines, rough, reach)
            .or_else(|| continued_line(&case.tracing.lines, rough, reach.min(slip / 2.0)));
        let (line, ends) =
            match inked
                .map(|line| (line, rough))
                .or(continued_line(&case.tracing.lines, snapped, TOUCH).map(|line| (line, snapped)))
            {
                Some((line, ends)) => (case.tracing.lines.remove(line), ends),
                None => {
                    let wobble = if gesture.is_guided { 0.0 } else { UNGUIDED };
                    (Line::ruled(&mut case.tracing.crests, snapped, wobble), snapped)
                }
            };
        let line = line.drawn_over(ends, &mut case.tracing.lines, &case.tracing.crests);
        let [from, to] = ends.map(|end| line.position(end));
        let side = Segment::new(line.at(from), line.at(to));
        case.known.drawn.push(side);
        case.tracing.lines.push(line);
        case.crossings = Crossings::of(&case.tracing.lines);

        let (graph, index) = (graph(&case), case.tracing.lines.len() - 1);
        let is_drawn = |&span: &usize| {
            let at = case.tracing.lines[index].position(middle(&graph, span));
            graph.spans[span].line == index && (from.min(to)..from.max(to)).contains(&at)
                || graph.ends(span).iter().all(|&end| side.distance(end) < TOUCH / 2.0)
                    && graph.length(span) > TOUCH
        };
        let spans = Vec::from_iter((0..graph.spans.len()).filter(is_drawn));
        answer(&mut case, &graph, &spans, true);
        let place = if inked.is_some() { case.place([side.from, side.to]) } else { gesture.snapped };
        Some((case, place))
    }

    /// The case without a `side` of the figure, which is in picture pixels.
    pub(super) fn dropping_side(&self, side: Segment) -> Option<Case> {
        let mut case = self.held()?;
        let (graph, [from, to]) =
            (graph(&case), [side.from, side.to].map(|end| case.canvas().to_canvas(end)));
        let (side, along) =
            (Segment::new(from, to), |p: Point| (p - from).dot(to - from) / (to - from).dot(to - from));
        let miss =
            |span: &usize| graph.ends(*span).map(|end| side.distance(end)).into_iter().fold(0.0, f64::max);
        let is_within = |span: &usize| {
            let [a, b] = graph.ends(*span);
            (0.0..1.0).contains(&along(a.towards(b, 0.5)))
                && (b - a).unit().slant((to - from).unit()) < 4.0 * OF_THE_LENGTH
        };
        let near = Vec::from_iter(
            (0..graph.spans.len())
                .filter(is_within)
                .filter(|span| miss(span) < TOUCH + OF_THE_LENGTH * side.length()),
        );
        // In a narrow fan, the next ray is near too.
        let line = graph.spans[*near.iter().min_by(|a, b| miss(a).total_cmp(&miss(b)))?].line;
        let spans = Vec::from_iter(
            near.into_iter().filter(|span| graph.spans[*span].line == line || miss(span) < TOUCH / 2.0),
        );
        answer(&mut case, &graph, &spans, false);
        if self.best().is_some_and(|best| is_all_of(&best, line, side)) {
            // Its crossings would go on raising doubts, and could bring it back.
            case.tracing.lines.remove(line);
            case.crossings = Crossings::of(&case.tracing.lines);
        }
        Some(case)
    }

    /// The case without the circle that passes nearest to a `place` of the picture.
    pub(super) fn dropping_circle(&self, place: Point) -> Option<Case> {
        let mut case = self.held()?;
        let at = case.canvas().to_canvas(place);
        let ovals = &mut case.known.meant.as_mut()?.ovals;
        let nearest =
            (0..ovals.len()).min_by(|&a, &b| ovals[a].distance(at).total_cmp(&ovals[b].distance(at)))?;
        ovals.remove(nearest);
        Some(case)
    }

    /// The case, held to the figure that the user sees.
    fn held(&self) -> Option<Case> {
        let mut case = self.case()?.clone();
        let mut meant = case.known.meant.take().unwrap_or_default();
        if let Some(best) = self.best() {
            meant.corners.extend(best.main().spans().flat_map(|span| best.judged.graph.ends(span)));
            meant.ovals.clone_from(&best.main().ovals);
        }
        case.known.meant = Some(meant);
        Some(case)
    }
}

/// Whether `side`, in canvas pixels, is all that the `best` reading takes from a `line`, but for stubs at its ends.
fn is_all_of(best: &Candidate, line: usize, side: Segment) -> bool {
    let graph = &best.judged.graph;
    let is_on_side =
        |span: usize| graph.ends(span).iter().all(|&end| side.distance(end) < OF_THE_LENGTH * side.length());
    graph.spans_of(line).filter(|&span| best.drawn[span]).all(is_on_side)
}

fn graph(case: &Case) -> Graph {
    case.graph(&mut Choices::new(&case.known, &[]))
}

fn middle(graph: &Graph, span: usize) -> Point {
    let [from, to] = graph.ends(span);
    from.towards(to, 0.5)
}

/// Makes it known whether `spans` are sides.
fn answer(case: &mut Case, graph: &Graph, spans: &[usize], is_yes: bool) {
    for ends in spans.iter().map(|&span| graph.ends(span)) {
        let choice = Choice::new(Matter::Side, case.place(ends), 0.0);
        case.known.answers.push(Choice { is_yes, ..choice });
        case.known.meant.iter_mut().for_each(|Meant { corners, .. }| corners.extend(ends));
    }
}

/// The nearest line within `reach` of both `ends` that the maps show for most of the way between them.
fn inked_line(lines: &[Line], ends: [Point; 2], reach: f64) -> Option<usize> {
    let is_shown = |line: &Line| {
        let [from, to] = ends.map(|end| line.position(end));
        let shown = line
            .stretches
            .iter()
            .map(|&[low, high]| (high.min(from.max(to)) - low.max(from.min(to))).max(0.0));
        2.0 * shown.sum::<f64>() > (to - from).abs()
    };
    nearest_line(lines, ends, reach, is_shown)
}

/// The line that would pass within `reach` of both `ends` if it went on a little, or had no gap.
fn continued_line(lines: &[Line], ends: [Point; 2], reach: f64) -> Option<usize> {
    let places = [ends[0], ends[0].towards(ends[1], 0.5), ends[1]];
    nearest_line(lines, ends, reach, |line| places.iter().any(|&p| line.shortfall(p).0 < TOUCH))
}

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
