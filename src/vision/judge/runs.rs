//! The sides of a figure, chained into the straight runs of a draft.

use super::groups::Group;
use crate::geometry::{Axis, Point};
use crate::stats::weighted_quantile;
use crate::vision::flat::{Draft, Tolerance};
use crate::vision::look::Look;
use crate::vision::sets::Sets;
use crate::vision::trace::Graph;

/// Two sides that meet within this many radians of straight on are one run. Less breaks a wobbly line; more straightens
/// a blunt corner.
const STRAIGHT_ON: Tolerance = Tolerance { ruled: 0.07, rough: 0.36 };
/// How far a corner may lie beside its run, in canvas pixels. It widens that angle for short sides.
const CORNER_NOISE: f64 = 2.5;
/// A figure is ruled, or rough, if its lines at that quantile wobble by these shares of their length. Less takes the
/// noise of a small picture for a hand; more holds a sketch to a ruler's standard.
const RULED_WOBBLE: f64 = 0.0014;
const ROUGH_WOBBLE: f64 = 0.0032;
const WOBBLE_QUANTILE: f64 = 0.7;
/// A figure was not photographed if two or more of its lines are within `LEVEL` radians of level or upright, and they
/// are most of those within `NEARLY_LEVEL`. Looser takes a steady photo for a drawing; tighter takes a grainy drawing
/// for a photo.
const LEVEL: f64 = 0.005;
const NEARLY_LEVEL: f64 = 0.06;

/// The draft of `group`. A compound figure's loose ends are left off, as they are mostly a pen's overshoots.
pub fn draft(look: &Look, graph: &Graph, group: &Group, is_grainy: bool) -> Draft {
    let spans: Vec<_> = group.spans().collect();
    let line = |span: usize| &look.lines[graph.spans[span].line];
    let wobbles = spans.iter().map(|&span| {
        let [low, high] = line(span).marked();
        (line(span).wobble / (high - low), graph.length(span))
    });
    let wobble = weighted_quantile(wobbles, WOBBLE_QUANTILE);
    let mut draft = Draft {
        corners: Vec::new(),
        runs: Vec::new(),
        pixel: look.scale().recip().max(1.0),
        roughness: ((wobble - RULED_WOBBLE) / (ROUGH_WOBBLE - RULED_WOBBLE)).clamp(0.0, 2.0),
        may_be_askew: false,
    };
    let mut runs = chain(graph, &spans, draft.allow(STRAIGHT_ON));

    let ways = runs.iter().map(|run| graph.corners[run[run.len() - 1]] - graph.corners[run[0]]);
    let within =
        |angle: f64| ways.clone().filter(|way| way.x.abs().min(way.y.abs()) < angle * way.length()).count();
    draft.may_be_askew = is_grainy && (within(LEVEL) < 2 || 3 * within(LEVEL) < 2 * within(NEARLY_LEVEL));

    if !group.is_simple() {
        let mut visits = vec![0; graph.corners.len()];
        runs.iter().flatten().for_each(|&corner| visits[corner] += 1);
        runs.iter_mut().for_each(|run| run.retain(|&corner| visits[corner] > 1));
        runs.retain(|run| run.len() > 1);
    }
    let mut renumbered = vec![None; graph.corners.len()];
    for corner in runs.iter_mut().flatten() {
        *corner = *renumbered[*corner].get_or_insert_with(|| {
            draft.corners.push(look.to_picture(graph.corners[*corner]));
            draft.corners.len() - 1
        });
    }
    Draft { runs, ..draft }
}

/// The corners of each run, in order. At each corner the straightest pairs of `spans` are joined first.
fn chain(graph: &Graph, spans: &[usize], kink: f64) -> Vec<Vec<usize>> {
    let mut arms: Vec<Vec<(usize, Point)>> = vec![Vec::new(); graph.corners.len()];
    for (k, &span) in spans.iter().enumerate() {
        let ([a, b], [from, to]) = (graph.spans[span].corners, graph.ends(span));
        arms[a].push((k, to - from));
        arms[b].push((k, from - to));
    }
    let mut sets = Sets::new(spans.len());
    for arms in &arms {
        let pairs = (0..arms.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let bend = |(i, j): (usize, usize)| {
            let ((a, out), (b, back)) = (arms[i], arms[j]);
            let angle = out.cross(back).abs().atan2(-out.dot(back));
            let same = graph.spans[spans[a]].line == graph.spans[spans[b]].line;
            let noise = CORNER_NOISE / out.length().min(back.length());
            (angle < kink + noise.min(if same { 1.0 } else { kink })).then_some((
                angle - f64::from(same) * noise,
                i,
                j,
            ))
        };
        let mut straight: Vec<_> = pairs.filter_map(bend).collect();
        straight.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut joined = vec![false; arms.len()];
        for (_, i, j) in straight {
            if !joined[i] && !joined[j] {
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
        run.sort_by(|&a, &b| position(a).total_cmp(&position(b)).then(a.cmp(&b)));
        run.dedup();
    }
    runs
}
