//! Scores whether a separate, small shape belongs to the compound figure beside it.
//!
//! It does if it is close and in the same pen, unless it is plainly an example, a button or an icon. The result is
//! log odds: a sum of terms whose weights are set by hand.

use super::FigureGroup;
use crate::vision::classify::{Observations, Pen, ScoredGraph};
use crate::vision::graph::{Graph, TOUCH_PX};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::{mean, weighted_quantile};

/// Log odds for an empty shape in the same pen, right beside a figure of overlapping outlines. A higher value
/// counts icons; a lower one leaves out shapes that belong.
const PRIOR: f64 = 3.5;
/// Log odds added when there are as many other simple shapes as the figure has regions, which makes the picture a
/// scene. A higher value counts a row of examples; a lower one breaks up scenes.
const SCENE_GAIN: f64 = 8.0;
/// Log odds taken off beside a subdivided figure, where a lone shape is often an example of what to count. A higher
/// value drops such shapes without a doubt; a lower one counts examples.
const SUBDIVIDED_COST: f64 = 4.0;
/// Log odds taken off if the shape has several regions, as a tree with its trunk has. A higher value drops such
/// parts of a scene; a lower one absorbs a second puzzle.
const COMPOUND_COST: f64 = 4.0;
/// Log odds taken off for a quite different pen. A higher value drops shapes that differ only in colour; a lower
/// one counts buttons and icons.
const PEN_COST: f64 = 4.0;
/// Largest [`Pen::difference`] that costs nothing. A higher value overlooks a different pen; a lower one penalises
/// measurement noise.
const MAX_SAME_PEN_DIFFERENCE: f64 = 0.35;
/// Log odds taken off for each figure's length of gap between the shape and the figure. A higher value drops
/// outlying shapes; a lower one counts distant icons.
const GAP_COST: f64 = 7.0;
/// Largest gap that costs nothing, as a fraction of the figure's size. A higher value counts distant icons; a lower
/// one penalises close neighbours.
const MAX_FREE_GAP: f64 = 0.15;
/// Log odds taken off if the shape has writing in it, as a button has. A higher value drops labelled shapes; a
/// lower one counts buttons.
const WRITING_COST: f64 = 4.0;
/// Fraction of a shape's inside that edge lines cover when it surely has writing in it. A higher value overlooks a
/// short caption; a lower one takes specks for writing.
const FULL_WRITING_COVERAGE: f64 = 0.04;

/// The log odds that `shape` is a part of the `main` figure, beside which lie other simple shapes, its `peers`.
pub fn log_odds(
    observations: &Observations,
    scored: &ScoredGraph,
    main: &FigureGroup,
    shape: &FigureGroup,
    peers: usize,
) -> f64 {
    let is_subdivided = main.components.iter().any(|component| component.is_subdivided(&scored.graph));
    let pen = |group: &FigureGroup| Pen::measure(&group.spans().collect::<Vec<_>>(), scored);
    let main_pen = pen(main);
    // Beside a figure in several colours, one more colour says nothing.
    let pens = if is_multicoloured(main, &main_pen, scored) { 0.0 } else { main_pen.difference(&pen(shape)) };
    let gap = gap(main.bounds(), shape.bounds()) / main.bounds().longer_side();
    let writing = (written_fraction(observations, &scored.graph, shape) / FULL_WRITING_COVERAGE).min(1.0);
    let scene = (peers as f64 / main.cells() as f64).min(1.0) * (1.0 - writing);
    PRIOR + SCENE_GAIN * scene
        - SUBDIVIDED_COST * f64::from(is_subdivided)
        - COMPOUND_COST * f64::from(!shape.is_simple())
        - PEN_COST * (pens - MAX_SAME_PEN_DIFFERENCE).clamp(0.0, 1.0)
        - GAP_COST * (gap - MAX_FREE_GAP).max(0.0)
        - WRITING_COST * writing
}

/// Whether at least a quarter of the length of `group` has another hue than its typical `pen`.
fn is_multicoloured(group: &FigureGroup, pen: &Pen, scored: &ScoredGraph) -> bool {
    let difference = |span: usize| pen.hue_difference(&Pen::measure(&[span], scored));
    let differences = group.spans().map(|span| (difference(span), scored.graph.length(span)));
    weighted_quantile(differences, 0.75) > MAX_SAME_PEN_DIFFERENCE
}

/// The distance between two boxes, or 0 if they overlap.
fn gap(a: Bounds, b: Bounds) -> f64 {
    let overlap = a.intersection(b).size();
    libm::hypot(overlap.x.min(0.0), overlap.y.min(0.0))
}

/// The fraction of the inside of `shape` on which the edge detector found lines other than its sides.
fn written_fraction(observations: &Observations, graph: &Graph, shape: &FigureGroup) -> f64 {
    let Bounds { min, max } = shape.components[0].bounds;
    let hull = &shape.components[0].hull;
    let columns =
        move |y: u32| (min.x as u32..max.x as u32).step_by(2).map(move |x| Point::new(x.into(), y.into()));
    let pixels = (min.y as u32..max.y as u32).step_by(2).flat_map(columns);
    let sides: Vec<_> =
        shape.spans().map(|span| graph.ends(span)).map(|[from, to]| Segment::new(from, to)).collect();
    let margin = TOUCH_PX + observations.style.pen / 2.0;
    let is_inside = |&p: &Point| hull.depth(p) > margin && sides.iter().all(|side| side.distance(p) > margin);
    mean(pixels.filter(is_inside).map(|p| observations.edge_maps.all.at(p)))
}
