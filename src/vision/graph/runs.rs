//! The sides of a figure, chained into the straight runs of a draft.

use super::{Graph, Group};
use crate::reading::{Matter, Subject};
use crate::vision::choices::Choices;
use crate::vision::evidence::LINE_WIDTH;
use crate::vision::flat::{self, Draft};
use crate::vision::judge::Case;
use gridcount_figure::geometry::{Axis, Point};
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::{SortByNumber, weighted_quantile};

/// Two sides that meet within this many times the precision of straight on, in radians, are one run.
const STRAIGHT_ON: f64 = 3.5;
/// A hand that lets a line wobble by a share of its length misses lengths and angles by this many times as much.
const FOR_WOBBLE: f64 = 25.0;
/// And one that lets lines miss their corners by a share of the pitch, by this many times as much.
const FOR_SCATTER: f64 = 2.0;
/// The quantile of the lines whose wobble stands for all.
const WOBBLY: f64 = 0.7;

/// The draft of `group`. Without `open_lines`, a compound figure's loose ends are left off as a pen's overshoots.
pub fn draft(case: &Case, graph: &Graph, group: &Group, open_lines: bool, choices: &mut Choices) -> Draft {
    let spans: Vec<_> = group.spans().collect();
    let wobbles = spans.iter().map(|&span| {
        let line = &case.tracing.lines[graph.spans[span].line];
        (line.wobble / line.length(), graph.length(span))
    });
    let precision = libm::hypot(
        FOR_WOBBLE * weighted_quantile(wobbles, WOBBLY),
        FOR_SCATTER * graph.scatter / graph.pitch,
    );
    let mut draft = Draft {
        corners: Vec::new(),
        runs: Vec::new(),
        pixel: case.evidence.scale().recip().max(1.0),
        precision: precision.clamp(flat::RULED, flat::CARELESS),
    };
    let kink = STRAIGHT_ON * draft.precision;
    let mut runs = chain(graph, &spans, kink, |corner, arms, angle, allowed| {
        let subject = Subject {
            place: case.place([graph.corners[corner]; 2]),
            pair: arms.map(|span| case.place(graph.ends(span))),
        };
        choices.allows(angle, allowed, Matter::Straight, subject)
    });

    let mut visits = vec![0; graph.corners.len()];
    runs.iter().flatten().for_each(|&corner| visits[corner] += 1);
    let keeps_ends = open_lines || group.clusters.iter().all(|cluster| cluster.cells <= 1);
    for run in &mut runs {
        let ends = [run[0], run[run.len() - 1]];
        run.retain(|corner| visits[*corner] > 1 || keeps_ends && ends.contains(corner));
    }
    runs.retain(|run| run.len() > 1);
    let mut renumbered = vec![None; graph.corners.len()];
    for corner in runs.iter_mut().flatten() {
        *corner = *renumbered[*corner].get_or_insert_with(|| {
            draft.corners.push(case.canvas().to_picture(graph.corners[*corner]));
            draft.corners.len() - 1
        });
    }
    Draft { runs, ..draft }
}

/// The corners of each run, in order. At each corner the straightest pairs of `spans` are joined first, if
/// `is_straight` finds the angle of that pair at that corner within what is allowed: `kink`, and more for short spans.
fn chain(
    graph: &Graph,
    spans: &[usize],
    kink: f64,
    mut is_straight: impl FnMut(usize, [usize; 2], f64, f64) -> bool,
) -> Vec<Vec<usize>> {
    let mut arms: Vec<Vec<(usize, Point)>> = vec![Vec::new(); graph.corners.len()];
    for (k, &span) in spans.iter().enumerate() {
        let ([a, b], [from, to]) = (graph.spans[span].corners, graph.ends(span));
        arms[a].push((k, to - from));
        arms[b].push((k, from - to));
    }
    let mut sets = Sets::new(spans.len());
    for (corner, arms) in arms.iter().enumerate() {
        let pairs = (0..arms.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let bend = |(i, j): (usize, usize)| {
            let ((a, out), (b, back)) = (arms[i], arms[j]);
            let angle = libm::atan2(out.cross(back).abs(), -out.dot(back));
            let same = graph.spans[spans[a]].line == graph.spans[spans[b]].line;
            let noise = LINE_WIDTH / out.length().min(back.length());
            (angle - f64::from(same) * noise, [i, j], angle, kink + noise.min(if same { 1.0 } else { kink }))
        };
        let mut straight: Vec<_> = pairs.map(bend).collect();
        straight.sort_by_number(|pair| pair.0);
        let mut joined = vec![false; arms.len()];
        for (_, [i, j], angle, allowed) in straight {
            // A line that nothing meets here only wobbles.
            let is_alone =
                arms.len() == 2 && graph.spans[spans[arms[i].0]].line == graph.spans[spans[arms[j].0]].line;
            if !joined[i]
                && !joined[j]
                && (is_alone || is_straight(corner, [i, j].map(|arm| spans[arms[arm].0]), angle, allowed))
            {
                (joined[i], joined[j]) = (true, true);
                sets.join(arms[i].0, arms[j].0);
            }
        }
    }
    let mut runs = vec![Vec::new(); spans.len()];
    for (k, &span) in spans.iter().enumerate() {
        runs[sets.root(k)].extend(graph.spans[span].corners);
    }
    runs.retain(|run| !run.is_empty());
    for run in &mut runs {
        let axis = Axis::through(&run.iter().map(|&c| graph.corners[c]).collect::<Vec<_>>());
        let position = |corner: usize| axis.local(graph.corners[corner]).x;
        run.sort_unstable();
        run.sort_by_number(|&corner| position(corner));
        run.dedup();
    }
    runs
}
