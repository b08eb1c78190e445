//! A figure as it lies in the picture: which corners are on which straight runs, before any tidying.

use crate::geometry::{Axis, Point};
use crate::vision::graph::{Graph, Joints};
use crate::vision::ink::Placement;
use crate::vision::sets::Sets;

/// Two spans that meet within this sine of straight on are one run, even if they were followed as
/// two lines: in a drawing and in a photo. Less breaks a wobbly line; more straightens a blunt corner.
const STRAIGHT_ON: (f64, f64) = (0.17, 0.3);

/// Corners in picture pixels, and the runs through them.
#[derive(Clone, Debug)]
pub struct Draft {
    pub corners: Vec<Point>,
    /// The corners of each run, in order; at least two.
    pub runs: Vec<Vec<usize>>,
    /// Picture pixels per canvas pixel: the scale of errors in the corners.
    pub pixel: f64,
    pub photo: bool,
    pub joints: Joints,
}

impl Draft {
    /// The draft that `spans` of `graph` make.
    pub fn of(graph: &Graph, spans: &[usize], placement: Placement, photo: bool, joints: Joints) -> Self {
        Self::as_is(graph, spans, placement, photo, joints).tidied(false)
    }

    /// The same where runs may end without meeting another.
    pub fn with_loose_ends(graph: &Graph, spans: &[usize], placement: Placement, photo: bool) -> Self {
        Self::as_is(graph, spans, placement, photo, Joints::Closed).tidied(true)
    }

    fn as_is(graph: &Graph, spans: &[usize], placement: Placement, photo: bool, joints: Joints) -> Self {
        let corners = graph.corners.iter().map(|corner| placement.to_picture(corner.at)).collect();
        Self {
            corners,
            runs: runs(graph, spans, if photo { STRAIGHT_ON.1 } else { STRAIGHT_ON.0 }),
            pixel: 1.0 / placement.scale,
            photo,
            joints,
        }
    }

    /// The draft that the `chosen` runs make between them.
    pub fn only(&self, chosen: &[usize]) -> Self {
        Self { runs: chosen.iter().map(|&run| self.runs[run].clone()).collect(), ..self.clone() }
            .tidied(false)
    }

    /// Without the corners where no two runs meet, except perhaps the `loose_ends`.
    fn tidied(self, loose_ends: bool) -> Self {
        let mut runs = self.runs;
        let mut visits = vec![0; self.corners.len()];
        runs.iter().flatten().for_each(|&c| visits[c] += 1);
        if loose_ends {
            runs.iter().flat_map(|run| [run[0], run[run.len() - 1]]).for_each(|c| visits[c] += 1);
        }
        let mut corners = Vec::new();
        let mut renumbered = vec![None; self.corners.len()];
        runs.iter_mut().for_each(|run| run.retain(|&c| visits[c] > 1));
        runs.retain(|run| run.len() > 1);
        for corner in runs.iter_mut().flatten() {
            *corner = *renumbered[*corner].get_or_insert_with(|| {
                corners.push(self.corners[*corner]);
                corners.len() - 1
            });
        }
        Self { corners, runs, ..self }
    }

    /// Whether it was laid or photographed, so that its lengths and angles are only roughly kept.
    pub fn is_rough(&self) -> bool {
        self.photo || self.joints == Joints::Open
    }

    /// For each corner, the runs through it.
    pub fn runs_by_corner(&self) -> Vec<Vec<usize>> {
        let mut through = vec![Vec::new(); self.corners.len()];
        for (index, run) in self.runs.iter().enumerate() {
            run.iter().for_each(|&c| through[c].push(index));
        }
        through
    }
}

/// Chains `spans` into runs of corners.
fn runs(graph: &Graph, spans: &[usize], kink: f64) -> Vec<Vec<usize>> {
    let at = |c: usize| graph.corners[c].at;
    let mut arms = vec![Vec::new(); graph.corners.len()];
    for (k, &span) in spans.iter().enumerate() {
        let [a, b] = graph.spans[span].corners;
        arms[a].push((k, graph.spans[span].track, (at(b) - at(a)).unit()));
        arms[b].push((k, graph.spans[span].track, (at(a) - at(b)).unit()));
    }
    let mut groups = Sets::new(spans.len());
    for arms in &arms {
        let alone = |track: usize| arms.iter().filter(|arm| arm.1 == track).count() == 1;
        for (i, &(a, track_a, way_a)) in arms.iter().enumerate() {
            for &(b, track_b, way_b) in &arms[..i] {
                let straight_on = way_a.dot(way_b) < 0.0 && way_a.cross(way_b).abs() < kink;
                if track_a == track_b || straight_on && alone(track_a) && alone(track_b) {
                    groups.join(a, b);
                }
            }
        }
    }
    let mut runs = vec![Vec::new(); spans.len()];
    for (k, &span) in spans.iter().enumerate() {
        runs[groups.root(k)].extend(graph.spans[span].corners);
    }
    runs.retain(|run| !run.is_empty());
    for run in &mut runs {
        let axis = Axis::through(&run.iter().map(|&c| at(c)).collect::<Vec<_>>());
        run.sort_by(|&a, &b| axis.local(at(a)).x.total_cmp(&axis.local(at(b)).x).then(a.cmp(&b)));
        run.dedup();
    }
    runs
}
