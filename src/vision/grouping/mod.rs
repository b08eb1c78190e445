//! Groups sides and ellipses into separate figures, and ranks them so that the main figure comes first.
//!
//! A component inside another belongs to it, unless the outer one is a frame. `membership` scores whether a shape
//! beside the figure belongs to it. `runs` then chains a group's sides into the straight runs that `rectify` takes.

mod membership;
pub mod runs;

use super::choices::{Choices, DOUBT_MARGIN};
use super::classify::{Observations, ScoredGraph};
use super::constraints::SelectedFigure;
use super::graph::components::{self, Component};
use super::graph::{Graph, TOUCH_PX};
use super::trace::Ellipse;
use crate::reading::{ChoiceKind, ChoiceLocation, prominence};
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{SortByNumber, mean};

/// Size below which a group is *tiny*, as a fraction of the main one's size. A tiny group is never a figure of its own.
/// A higher value doubts the smallest of scattered shapes; a lower one counts icons.
const MIN_RELATIVE_SIZE: f64 = 0.09;
/// Size from which a group is not tiny beside a main one of any size, as a fraction of the typical side. A higher value
/// doubts the small shapes of a large scene; a lower one counts icons.
const SUFFICIENT_SIZE_IN_SIDES: f64 = 0.3;
/// Largest log odds that a tiny shape belongs to the figure, which leave it in doubt. A higher value counts icons without
/// a doubt; a negative one leaves every tiny shape out.
const MAX_TINY_LOG_ODDS: f64 = DOUBT_MARGIN / 2.0;
/// Size of the smallest component, in canvas pixels. A higher value loses tiny shapes; a lower one keeps the holes
/// in letters.
const MIN_COMPONENT_SIZE_PX: f64 = 1.5 * TOUCH_PX;
/// Exponent of a component's mean probability in its prominence. A higher value prefers a small, clear figure to a
/// large, faint one; a lower one lets large clutter become the main figure.
const PROBABILITY_EXPONENT: f64 = 2.0;
/// Largest number of regions in a group that is taken for a few overlapping outlines. A higher value merges
/// separate puzzles; a lower one leaves overlapping shapes out of a scene.
const MAX_OUTLINE_CELLS: usize = 4;
/// Log odds that a bare box around a compound figure, or the edge of a sheet, is a part of it. It is slightly negative, so
/// the box is left out and raised as a doubt. A positive value counts every frame.
const FRAME_PRIOR: f64 = -DOUBT_MARGIN / 8.0;

/// The components and circles that make one figure, in canvas pixels.
#[derive(Clone, Debug, Default)]
pub struct FigureGroup {
    pub components: Vec<Component>,
    pub ellipses: Vec<Ellipse>,
    /// How likely the group is to be the main figure, on an arbitrary scale.
    pub prominence: f64,
}

impl FigureGroup {
    /// The figure that the user has been correcting: the components of `drawn` spans that enclose something and
    /// touch a `selected` corner.
    pub fn selected(selected: &SelectedFigure, graph: &Graph, drawn: &[bool]) -> Self {
        let is_meant = |end: Point| selected.corners.iter().any(|corner| corner.distance(end) < TOUCH_PX);
        let mut components = components::find(graph, drawn);
        components.retain(|component| {
            component.cells > 0 && component.spans.iter().flat_map(|&span| graph.ends(span)).any(is_meant)
        });
        Self { components, ellipses: selected.ellipses.clone(), ..Self::default() }
    }

    pub fn spans(&self) -> impl Iterator<Item = usize> {
        self.components.iter().flat_map(|component| component.spans.iter().copied())
    }

    /// The number of regions that it encloses.
    pub fn cells(&self) -> usize {
        self.components.iter().map(|component| component.cells).sum()
    }

    /// Whether it has only separate outlines and lines, and so is not a compound figure.
    pub fn is_simple(&self) -> bool {
        self.components.iter().all(|component| component.is_simple)
    }

    /// The bounding box of each component and ellipse.
    fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.components
            .iter()
            .map(|component| component.bounds)
            .chain(self.ellipses.iter().map(Ellipse::bounds))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.boxes().flat_map(|bounds| [bounds.min, bounds.max]))
    }

    /// Whether `p` is in the convex hull of one of its components, or touches that.
    pub fn covers(&self, p: Point) -> bool {
        self.components.iter().any(|component| component.cells > 0 && component.hull.depth(p) > -TOUCH_PX)
    }

    /// The longer side of its largest component or ellipse.
    fn size(&self) -> f64 {
        self.boxes().map(Bounds::longer_side).fold(0.0, f64::max)
    }

    fn absorb(&mut self, other: Self) {
        self.components.extend(other.components);
        self.ellipses.extend(other.ellipses);
    }
}

/// The mean probability along `spans`, weighted by length.
pub fn mean_probability(
    spans: impl Iterator<Item = usize>,
    ScoredGraph { graph, mean_probability, .. }: &ScoredGraph,
) -> f64 {
    let (mut weighted_sum, mut length) = (0.0, 0.0);
    for span in spans {
        weighted_sum += mean_probability[span] * graph.length(span);
        length += graph.length(span);
    }
    weighted_sum / length
}

/// Returns the figures that the `drawn` spans and the ellipses make, the main one first. With `open_lines`, even a
/// single line is a figure.
pub fn find(
    observations: &Observations,
    scored: &ScoredGraph,
    drawn: &[bool],
    open_lines: bool,
    choices: &mut Choices,
) -> Vec<FigureGroup> {
    let graph = &scored.graph;
    let bends = |component: &Component| {
        component.spans.iter().any(|&s| graph.spans[s].line != graph.spans[component.spans[0]].line)
    };
    // Lines that enclose nothing may be the seams of a floor, unless they are beyond doubt.
    let is_certain = |component: &Component| {
        mean(component.spans.iter().map(|&span| scored.log_odds[span])) > DOUBT_MARGIN
    };
    let mut components = components::find(graph, drawn);
    components.retain(|component| {
        let is_open_figure = || (open_lines || bends(component)) && is_certain(component);
        component.size() > MIN_COMPONENT_SIZE_PX && (component.cells > 0 || is_open_figure())
    });

    let mut groups: Vec<FigureGroup> = Vec::new();
    for component in components {
        let probability = mean_probability(component.spans.iter().copied(), scored);
        let prominence =
            prominence(component.size(), component.cells) * libm::pow(probability, PROBABILITY_EXPONENT);
        let Some(outer) = groups.iter_mut().find(|group| group.components[0].encloses(&component)) else {
            groups.push(FigureGroup { components: vec![component], prominence, ..FigureGroup::default() });
            continue;
        };
        if component.cells == 0 {
            continue;
        }
        let is_on_a_sheet = || {
            observations.is_photo && is_border(&outer.components[0], scored) && !is_border(&component, scored)
        };
        let may_be_frame = outer.cells() == 1
            && component.size() > MIN_RELATIVE_SIZE * outer.size()
            && (!component.is_simple || is_on_a_sheet());
        let is_frame = may_be_frame
            && !choices.decide_ambiguous(
                ChoiceKind::Frame,
                location_of(observations, graph, &outer.components[0]),
                FRAME_PRIOR,
                true,
            );
        if is_frame {
            *outer = FigureGroup { components: vec![component], ellipses: Vec::new(), prominence };
        } else {
            outer.components.push(component);
        }
    }
    groups.sort_by_number(|group| -group.prominence);
    add_ellipses(&mut groups, observations.curves.ellipses.clone());
    groups.sort_by_number(|group| -group.prominence);
    let main_size = groups.first().map_or(0.0, FigureGroup::size);
    let min_size = (MIN_RELATIVE_SIZE * main_size).min(SUFFICIENT_SIZE_IN_SIDES * graph.spacing);
    let tiny: Vec<_> = groups.extract_if(.., |group| group.size() < min_size).collect();
    absorb_simple_shapes(&mut groups, observations, scored, choices);
    for shape in tiny.into_iter().filter(|shape| shape.cells() == 1) {
        let log_odds =
            membership::log_odds(observations, scored, &groups[0], &shape, 0).min(MAX_TINY_LOG_ODDS);
        if is_member(observations, graph, &shape, log_odds, choices) {
            groups[0].absorb(shape);
        }
    }
    groups
}

/// Whether `component` is mostly borders between two colours, as the edge of a sheet of paper is, and not strokes.
fn is_border(component: &Component, scored: &ScoredGraph) -> bool {
    let excess =
        |&span: &usize| (scored.ink(span).border - scored.ink(span).stroke) * scored.graph.length(span);
    component.spans.iter().map(excess).sum::<f64>() > 0.0
}

/// Chooses whether `shape` belongs to the main figure, which it does with the given `log_odds`.
fn is_member(
    observations: &Observations,
    graph: &Graph,
    shape: &FigureGroup,
    log_odds: f64,
    choices: &mut Choices,
) -> bool {
    let location = location_of(observations, graph, &shape.components[0]);
    choices.decide_ambiguous(ChoiceKind::Membership, location, log_odds, log_odds.abs() < DOUBT_MARGIN)
}

/// Locates a choice about a whole component: by one of its sides, and by the top and bottom of its bounding box.
fn location_of(observations: &Observations, graph: &Graph, component: &Component) -> ChoiceLocation {
    let Bounds { min, max } = component.bounds;
    let pair = [min.y, max.y].map(|y| observations.place([Point::new(min.x, y), Point::new(max.x, y)]));
    ChoiceLocation { place: observations.place(graph.ends(component.spans[0])), pair }
}

/// Gives each group the ellipses that touch it, or touch one that does. Those left over make groups of their own.
fn add_ellipses(groups: &mut Vec<FigureGroup>, mut ellipses: Vec<Ellipse>) {
    let mut next = 0;
    while !ellipses.is_empty() {
        if next == groups.len() {
            groups.push(FigureGroup { ellipses: vec![ellipses.remove(0)], ..FigureGroup::default() });
        }
        let group = &mut groups[next];
        while let Some(k) = ellipses
            .iter()
            .position(|ellipse| group.boxes().any(|b| b.grown(TOUCH_PX).intersects(ellipse.bounds())))
        {
            group.ellipses.push(ellipses.remove(k));
        }
        if group.components.is_empty() {
            group.prominence = prominence(group.size(), 0);
        }
        next += 1;
    }
}

/// Gives the main group the simple shapes that belong to it, and drops the rest of those. Simple shapes that are
/// scattered over a page are one figure.
fn absorb_simple_shapes(
    groups: &mut Vec<FigureGroup>,
    observations: &Observations,
    scored: &ScoredGraph,
    choices: &mut Choices,
) {
    let Some((main, rest)) = groups.split_first() else { return };
    let graph = &scored.graph;
    let simple_count = rest.iter().filter(|group| group.is_simple()).count();
    let is_outlines = |group: &FigureGroup| {
        let is_subdivided = || group.components.iter().any(|component| component.is_subdivided(graph));
        group.is_simple() || (group.cells() <= MAX_OUTLINE_CELLS && !is_subdivided())
    };
    let are_scattered_shapes = main.is_simple() || (is_outlines(main) && simple_count > 1);
    let belongs = |group: &FigureGroup| {
        if are_scattered_shapes {
            return is_outlines(group);
        }
        let is_small_shape = group.is_simple() || (simple_count > 1 && group.cells() <= MAX_OUTLINE_CELLS);
        let peers = simple_count - usize::from(group.is_simple());
        let log_odds = || membership::log_odds(observations, scored, main, group, peers);
        is_small_shape && group.cells() > 0 && is_member(observations, graph, group, log_odds(), choices)
    };
    let belong: Vec<_> = rest.iter().map(belongs).collect();
    for (group, belongs) in groups.split_off(1).into_iter().zip(belong) {
        if belongs {
            groups[0].absorb(group);
        } else if !group.is_simple() {
            groups.push(group);
        }
    }
}
