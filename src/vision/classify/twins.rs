//! Finds the *twin* of a span: another line that runs close beside it.
//!
//! In a ruled drawing two close lines are both meant. In a sketch one is often the other, drawn over again, and a faint
//! line between two clear ones is an artefact. The side classifier tells these apart from the inputs made here.

use super::{Features, log};
use crate::vision::graph::{Graph, TOUCH_PX};
use crate::vision::trace::Line;

/// Largest distance of a twin, in canvas pixels. The classifier was fitted with this value.
const MAX_DISTANCE_PX: f64 = 4.0 * TOUCH_PX;
/// Sine of the largest angle between twins. The classifier was fitted with this value.
const MAX_ANGLE_SINE: f64 = 0.2;

/// The lines that may be one another's twins.
pub struct Twins<'a> {
    lines: &'a [Line],
    /// For each line, the others that are about parallel to it and come close.
    near: Vec<Vec<usize>>,
}

impl<'a> Twins<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        let comes_close =
            |a: &Line, b: &Line| a.ridge_range().iter().any(|&end| b.distance(a.at(end)) < MAX_DISTANCE_PX);
        let are_near = |a: &Line, b: &Line| {
            a.axis.along.cross(b.axis.along).abs() < MAX_ANGLE_SINE
                && (comes_close(a, b) || comes_close(b, a))
        };
        let near =
            |own: usize| (0..lines.len()).filter(|&k| k != own && are_near(&lines[own], &lines[k])).collect();
        Self { lines, near: (0..lines.len()).map(near).collect() }
    }

    /// The classifier's inputs on the twin of `span`. All are zero if it has none.
    pub fn features(&self, graph: &Graph, span: usize) -> Features<5> {
        let own = &self.lines[graph.spans[span].line];
        let middle = own.at(own.position(graph.middle(span)));
        let near = self.near[graph.spans[span].line].iter().map(|&other| &self.lines[other]);
        let beside =
            near.filter(|other| other.shortfall(middle).0 < 0.0 && other.distance(middle) < MAX_DISTANCE_PX);
        let twin = beside.min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        let of_twin = |measure: &dyn Fn(&Line) -> f64| twin.map_or(0.0, measure);
        [
            ("twin's closeness", of_twin(&|twin| log(MAX_DISTANCE_PX) - log(twin.distance(middle).max(1.0)))),
            (
                "twin's closeness of spacing",
                of_twin(&|twin| (1.0 - 4.0 * twin.distance(middle) / graph.spacing).max(0.0)),
            ),
            ("twin's angle", of_twin(&|twin| twin.axis.along.cross(own.axis.along).abs().sqrt())),
            ("twin's weight", of_twin(&|twin| libm::tanh(log(twin.weight) - log(own.weight)))),
            ("twin's density", of_twin(&|twin| libm::tanh(log(twin.density()) - log(own.density())))),
        ]
    }
}
