//! A candidate: one way to read the picture, with every choice made and the main figure turned into an exact
//! [`Figure`].
//!
//! Observations and a list of forced choices go in. Building a candidate runs the stages from the graph to
//! rectification, so the search builds one for each set of choices that it tries.

use std::f64::consts::PI;
use std::sync::Arc;

use super::local_search::{self, SearchResult, Solution};
use super::{regularity, suspect_sides};
use crate::reading::{Choice, ChoiceKind, ChoiceLocation, Locator, NoteKind, Reading, SearchMode};
use crate::transform::{Homography, Warp};
use crate::vision::choices::{Choices, DOUBT_MARGIN, MAX_OPEN_LOG_ODDS};
use crate::vision::classify::{Observations, ScoredGraph, probability};
use crate::vision::graph::Graph;
use crate::vision::grouping::{self, FigureGroup, runs};
use crate::vision::heatmaps::LINE_WIDTH_PX;
use crate::vision::rectify::{MAX_TOLERANCE, RawFigure, RectifiedFigure, undo_perspective};
use crate::vision::trace::Ellipse;
use crate::vision::weights::WEIGHTS;
use crate::vision::{ReadContext, Scope};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Bounds, Circle, Point, Segment};
use gridcount_figure::stats::{mean, ratio};

/// Largest fraction by which a circle may be longer than wide, in multiples of the relative tolerance. A higher
/// value counts ellipses as circles; a lower one loses freehand circles.
const MAX_ELONGATION_TOLERANCES: f64 = 4.0;

/// Largest distance of a side's middle from its chord, as a fraction of its length. That of an eighth of a circle is 0.1.
/// A higher value counts sectors as triangles; a lower one loses the bowed sides of a sketch.
const MAX_BOW_FRACTION: f64 = 0.07;

/// Number of moves that the search tries in one round. A higher value costs time; a lower one misses better
/// readings, and lumps doubts together.
const MAX_MOVES_PER_ROUND: usize = 16;
/// Number of spans above which fewer moves are tried, in inverse proportion. A higher value is slow on large
/// figures; a lower one searches them less well.
const MAX_SPANS_AT_FULL_BREADTH: usize = 600;
/// Mean probability of the sides at which a figure is as likely real as not. A higher value rejects faint puzzles;
/// a lower one finds figures in buildings and animals.
const MIN_FIGURE_CLARITY: f64 = 0.68;
/// Log odds of being a figure that each unit of mean probability adds. A higher value decides borderline pictures
/// without a doubt; a lower one doubts clear ones.
const LOG_ODDS_PER_CLARITY: f64 = 12.0 * DOUBT_MARGIN;
/// Range of sides per region over which a figure becomes ever more likely to be twigs or scaffolding. Higher values
/// accept those; lower ones penalise simple shapes.
const SPARSE_SIDES_PER_CELL: [f64; 2] = [3.0, 7.0];
/// Number of regions above which a figure on no lattice is a scribble. A higher value spends further slow passes on
/// scribbles; a lower one gives up on intricate puzzles.
const MAX_IRREGULAR_CELLS: usize = 700;
/// Number of traced lines above which a picture with no lattice is too complex to refine. A higher value spends
/// further slow passes on clutter; a lower one gives up on intricate puzzles.
pub const MAX_IRREGULAR_LINES: usize = 200;
/// Number of close choices above which an irregular figure is too complex, once it has had a second pass. A higher
/// value spends time on random lines; a lower one gives up on rough sketches.
const MAX_CLOSE_CHOICES: usize = 100;

/// One reading of a picture, with the intermediate results that the search and the doubts need.
pub struct Candidate {
    pub scored: Arc<ScoredGraph>,
    /// For each span, whether it is a side.
    pub drawn: Vec<bool>,
    /// The separate figures, the main one first.
    pub groups: Vec<FigureGroup>,
    /// The main figure, made exact.
    pub exact: ExactFigure,
    /// The choices that are open or forced.
    choices: Vec<Choice>,
}

/// A figure with perspective undone and its corners snapped, and the transforms that lead to it from the picture.
pub struct ExactFigure {
    pub raw: RawFigure,
    pub rectified: RectifiedFigure,
    pub figure: Figure,
    /// Maps the picture to the page seen from straight above.
    rectification: Homography,
    /// Maps the page seen from above to the snapped figure, which takes out any bend.
    to_flat: Warp,
    /// The length in the snapped figure that is 1 in `figure`.
    cell: f64,
}

impl Candidate {
    /// Builds the candidate in which every choice follows its log odds, except those that are `forced`. Returns
    /// `None` if nothing in it can be counted.
    pub fn new(observations: &Observations, context: ReadContext, forced: &[Choice]) -> Option<Self> {
        let mut choices = Choices::new(&observations.constraints, forced);
        let scored = Arc::new(observations.score_spans(&mut choices, None));
        Self::from_scored_graph(observations, scored, context, choices)
    }

    /// Runs the search from this candidate, and returns the cheapest one found and its alternatives.
    pub fn optimised(
        self,
        observations: &Observations,
        context: ReadContext,
        mode: SearchMode,
    ) -> SearchResult<Self> {
        let scored = self.scored.clone();
        let is_meeting = |choice: &&Choice| choice.kind == ChoiceKind::Meeting;
        let meetings: Vec<_> = self.choices.iter().filter(is_meeting).copied().collect();
        if self.is_too_complex(observations) {
            return SearchResult { best: self, alternatives: Vec::new() };
        }
        let span_count = scored.log_odds.len().max(MAX_SPANS_AT_FULL_BREADTH);
        let breadth = (MAX_MOVES_PER_ROUND * MAX_SPANS_AT_FULL_BREADTH / span_count).max(1);
        let solve = |forced: &[Choice]| {
            let mut choices = Choices::new(&observations.constraints, forced);
            // Only a meeting changes the graph.
            if forced.iter().any(|choice| is_meeting(&choice)) {
                let rescored = observations.score_spans(&mut choices, Some(&scored));
                return Self::from_scored_graph(observations, rescored.into(), context, choices);
            }
            choices.made.clone_from(&meetings);
            Self::from_scored_graph(observations, scored.clone(), context, choices)
        };
        local_search::minimise(self, mode, breadth, solve, |best| suspect_sides::all(observations, best))
    }

    /// Chooses the sides of a graph whose corners are settled, groups them, and makes the main figure exact.
    fn from_scored_graph(
        observations: &Observations,
        scored: Arc<ScoredGraph>,
        context: ReadContext,
        mut choices: Choices,
    ) -> Option<Self> {
        let ScoredGraph { graph, log_odds, .. } = &*scored;
        let place = |span: usize| observations.place(graph.ends(span));
        let user_answers: Vec<_> = (0..log_odds.len())
            .map(|span| observations.constraints.answer(ChoiceKind::Side, place(span)))
            .collect();
        let may_be_side = |span: usize| {
            user_answers[span].unwrap_or_else(|| {
                log_odds[span] > -MAX_OPEN_LOG_ODDS || choices.is_forced(ChoiceKind::Side, place(span))
            })
        };
        let is_on_loop = graph.without_dead_ends((0..log_odds.len()).map(may_be_side).collect());
        let is_side = |span: usize| {
            if user_answers[span].is_none()
                && is_on_loop[span]
                && is_arc(observations, graph, span, &mut choices)
            {
                return false;
            }
            // A span that can be part of no loop closes no shape, so it is not recorded as a choice.
            if is_on_loop[span] || context.open_lines {
                choices.decide_ambiguous(
                    ChoiceKind::Side,
                    place(span),
                    log_odds[span],
                    scored.is_tint_edge[span],
                )
            } else {
                user_answers[span].unwrap_or(log_odds[span] > 0.0)
            }
        };
        let drawn: Vec<_> = (0..log_odds.len()).map(is_side).collect();
        let groups = match &observations.constraints.selected {
            Some(selected) => vec![FigureGroup::selected(selected, graph, &drawn)],
            None => grouping::find(observations, &scored, &drawn, context.open_lines, &mut choices),
        };
        let main = groups.first()?;
        let exact = ExactFigure::new(observations, &scored, main, context, &mut choices)?;
        // Choices far from a compound figure, or inside its neighbour, cannot change it, so the search need not try them.
        let near = main.bounds().grown(graph.spacing);
        let is_near = |choice: &Choice| {
            let at = observations.canvas().to_canvas(choice.place.middle());
            near.depth(at) > 0.0 && (main.covers(at) || !groups.iter().any(|group| group.covers(at)))
        };
        let mut choices = choices.made;
        choices.retain(|choice| {
            main.is_simple() || choice.is_against_odds() || choice.is_ambiguous || is_near(choice)
        });
        Some(Self { scored, drawn, groups, exact, choices })
    }

    /// The main figure.
    pub fn main(&self) -> &FigureGroup {
        &self.groups[0]
    }

    /// The choice that was made about `span`, unless the user has answered it.
    pub fn side_choice(&self, observations: &Observations, span: usize) -> Option<Choice> {
        let place = observations.place(self.scored.graph.ends(span));
        let choice = Choice::new(ChoiceKind::Side, place, self.scored.log_odds[span]);
        let is_open = observations.constraints.answer(ChoiceKind::Side, place).is_none();
        is_open.then_some(Choice { is_yes: self.drawn[span], ..choice })
    }

    /// The length of each side, in picture pixels.
    pub fn side_lengths(&self) -> impl Iterator<Item = f64> {
        let RawFigure { corners, runs, .. } = &self.exact.raw;
        runs.iter().flat_map(|run| run.windows(2)).map(|pair| corners[pair[0]].distance(corners[pair[1]]))
    }

    /// Whether it is a plain grid that lacks no side.
    pub fn is_full_grid(&self) -> bool {
        let size = Bounds::around(self.exact.figure.corners().iter().copied()).size();
        self.exact.rectified.is_grid() && self.main().cells() as f64 == (size.x * size.y).round()
    }

    /// Whether it has so many regions, and on no lattice, that no pass will resolve them all.
    fn is_scribble(&self) -> bool {
        self.main().cells() > MAX_IRREGULAR_CELLS && !self.has_lattice()
    }

    /// Whether more passes, or a search, would be wasted on it.
    pub fn is_too_complex(&self, observations: &Observations) -> bool {
        let close = self.choices.iter().filter(|choice| choice.log_odds.abs() < DOUBT_MARGIN);
        // Among so many lines, a few lie on a lattice by chance.
        let on_lattice = &self.exact.rectified.on_lattice;
        let is_irregular = 4 * on_lattice.iter().filter(|&&is_on| is_on).count() < on_lattice.len();
        let has_too_many_close_choices =
            observations.fused.passes.len() > 1 && is_irregular && close.count() > MAX_CLOSE_CHOICES;
        let has_too_many_lines = observations.curves.lines.len() > MAX_IRREGULAR_LINES && !self.has_lattice();
        has_too_many_close_choices || self.is_scribble() || has_too_many_lines
    }

    /// Whether any of its runs lie on a lattice.
    fn has_lattice(&self) -> bool {
        self.exact.rectified.on_lattice.contains(&true)
    }

    /// The log odds that this is a figure at all, and not the straighter parts of a picture of something else.
    pub fn figure_log_odds(&self) -> f64 {
        let main = self.main();
        if main.components.is_empty() || self.is_scribble() {
            return f64::INFINITY;
        }
        let spans_per_cell = self.side_lengths().count() as f64 / main.cells() as f64;
        let [dense, sparse] = SPARSE_SIDES_PER_CELL;
        let sparseness = ((spans_per_cell - dense) / (sparse - dense)).clamp(0.0, 1.0);
        let is_grid = self.exact.rectified.is_grid() && sparseness == 0.0;
        let mean_side_probability = mean(main.spans().map(|span| probability(self.scored.log_odds[span])));
        let clarity = mean_side_probability.midpoint(grouping::mean_probability(main.spans(), &self.scored));
        LOG_ODDS_PER_CLARITY * (clarity - MIN_FIGURE_CLARITY)
            + DOUBT_MARGIN * (f64::from(is_grid) - sparseness)
    }
}

impl Solution for Candidate {
    fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The missing sides of a grid.
    fn regularising_move(&self) -> Vec<Choice> {
        if !self.exact.rectified.is_grid() {
            return Vec::new();
        }
        let is_lacking = |choice: &&Choice| {
            let is_rejected_side = choice.kind == ChoiceKind::Side && !choice.is_yes && !choice.is_ambiguous;
            let ends = [choice.place.from, choice.place.to].map(|end| self.exact.rectification.apply(end));
            is_rejected_side && self.exact.is_lattice_step(ends)
        };
        self.choices.iter().filter(is_lacking).copied().collect()
    }

    fn irregularity(&self) -> f64 {
        WEIGHTS.cost(&regularity::irregularities(self))
    }
}

impl ExactFigure {
    /// Chains the sides of `group` into runs, undoes the perspective and snaps the result. Returns `None` if
    /// nothing in it can be counted.
    pub fn new(
        observations: &Observations,
        scored: &ScoredGraph,
        group: &FigureGroup,
        context: ReadContext,
        choices: &mut Choices,
    ) -> Option<Self> {
        let mut raw = runs::raw_figure(observations, &scored.graph, group, context.open_lines, choices);
        let rectification = match context.scope {
            Scope::Figure(Some(rectification)) => Some(rectification),
            _ => undo_perspective(&raw, context.camera, choices),
        };
        let is_photographed = rectification.is_some() || (raw.is_askew() && context.camera.is_photo);
        if is_photographed {
            raw.loosen_for_photo();
        }
        let rectification = rectification.unwrap_or_else(Homography::identity);
        let rectified = RectifiedFigure::new(&raw, &rectification, context.exact, choices);
        let cell = rectified.cell(&raw);
        let segments: Vec<_> =
            rectified.segments(&raw).iter().map(|s| Segment::new(s.from / cell, s.to / cell)).collect();
        let to_flat = Warp::through(
            raw.corners.iter().map(|&p| rectification.apply(p)).zip(rectified.corners.clone()).collect(),
        );
        let flatten =
            |p: Point| to_flat.apply(rectification.apply(observations.canvas().to_picture(p))) / cell;
        let round = |ellipse: &Ellipse| {
            let (circle, elongation) = as_circle(ellipse, flatten);
            let axis = observations.place([ellipse.at(0.0), ellipse.at(PI)]);
            choices
                .is_within_tolerance(
                    elongation - 1.0,
                    MAX_ELONGATION_TOLERANCES * raw.relative_tolerance,
                    ChoiceKind::Round,
                    axis,
                )
                .then_some(circle)
        };
        let circles: Vec<_> = group.ellipses.iter().filter_map(round).collect();
        let figure = Figure::new(&segments, &circles, &[]).ok().filter(|figure| !figure.is_empty())?;
        Some(Self { raw, rectified, figure, rectification, to_flat, cell })
    }

    /// Whether two points of the page are neighbouring nodes of the lattice, within the figure's box.
    fn is_lattice_step(&self, ends: [Point; 2]) -> bool {
        let [from, to] = ends.map(|end| self.to_flat.apply(end));
        let node = |p: Point| Point::new(p.x.round(), p.y.round());
        let is_node = |p: Point| {
            p.distance(node(p)) < MAX_TOLERANCE
                && Bounds::around(self.rectified.corners.clone()).depth(node(p)) >= 0.0
        };
        is_node(from) && is_node(to) && node(from).distance(node(to)) == 1.0
    }

    /// The reading of this figure, without doubts or other figures.
    pub fn reading(&self) -> Reading {
        let note = |stretch: f64| {
            let shape = if stretch > 1.0 { "wider than tall" } else { "taller than wide" };
            let more = 100.0 * (ratio(stretch, 1.0) - 1.0);
            format!("the cells are {more:.0}% {shape} and were read as squares")
        };
        let pairs = self.rectified.corners.iter().copied().zip(self.raw.corners.iter().copied());
        let mut reading = Reading::new(
            self.figure.clone(),
            Locator::new(pairs, &self.rectification).in_units_of(self.cell),
        );
        reading.notes.add(NoteKind::Stretch, self.rectified.stretch.map(note));
        reading
    }
}

/// Chooses whether `span` bows so far that it is an arc, such as that of a sector, and no straight side.
fn is_arc(observations: &Observations, graph: &Graph, span: usize, choices: &mut Choices) -> bool {
    let line = &observations.curves.lines[graph.spans[span].line];
    let [start, end] = graph.ends(span).map(|corner| line.position(corner));
    let [from, middle, to] = [start, start.midpoint(end), end].map(|position| line.at(position));
    let location = ChoiceLocation {
        place: observations.place([middle; 2]),
        pair: [observations.place([from, middle]), observations.place([middle, to])],
    };
    let max_bow = MAX_BOW_FRACTION * from.distance(to) + LINE_WIDTH_PX;
    !choices.is_within_tolerance(
        Segment::new(from, to).distance(middle),
        max_bow,
        ChoiceKind::Straight,
        location,
    )
}

/// Converts `ellipse` to a circle of the figure, and returns that with its ratio of length to width. `flatten` maps
/// canvas pixels into the figure. The ratio is taken in the picture or in the figure, whichever is rounder, since
/// the figure's cells may have been made square.
fn as_circle(ellipse: &Ellipse, flatten: impl Fn(Point) -> Point) -> (Circle, f64) {
    let across = [0.0, 0.25, 0.5, 0.75]
        .map(|turn| [turn * PI, turn * PI + PI].map(|angle| flatten(ellipse.at(angle))));
    let widths = across.map(|[a, b]| a.distance(b));
    let long = ratio(widths[0], widths[2])
        .max(ratio(widths[1], widths[3]))
        .min(ratio(ellipse.axes[0].length(), ellipse.axes[1].length()));
    let centre = across.iter().flatten().fold(Point::default(), |sum, &p| sum + p) / 8.0;
    (Circle::new(centre, widths.iter().sum::<f64>() / 8.0), long)
}
