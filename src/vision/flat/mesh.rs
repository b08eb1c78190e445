//! The rows and columns that hang together, and those of them that are evenly spaced.

use super::lattice::{CURL_GAPS, UNEVEN};
use super::layout::{Family, Layout};
use super::leeway::Leeway;
use crate::vision::sets::Sets;
use crate::vision::stats::weighted_median;

/// The share of a figure that its regular core is, at least. Less trims real parts; more keeps a
/// large neighbour.
const MOSTLY: f64 = 0.6;

/// A corner with the row and the column through it.
#[derive(Clone, Copy)]
pub struct Node {
    pub corner: usize,
    pub runs: [usize; 2],
}

/// The nodes of the largest set of rows and columns that hang together.
pub fn largest_mesh(layout: &Layout, rows: &Family, columns: &Family) -> Vec<Node> {
    let mut groups = Sets::new(layout.rods.len());
    let mut nodes = Vec::new();
    for (corner, through) in layout.draft.runs_by_corner().iter().enumerate() {
        if let [Some(&row), Some(&column)] =
            [rows, columns].map(|family| through.iter().find(|run| family.runs.contains(run)))
        {
            groups.join(row, column);
            nodes.push(Node { corner, runs: [row, column] });
        }
    }
    let mut lengths = vec![0.0; layout.rods.len()];
    nodes
        .iter()
        .flat_map(|node| node.runs)
        .for_each(|run| lengths[groups.root(run)] += layout.rods[run].length);
    let largest = (0..lengths.len()).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b]));
    nodes.retain(|node| Some(groups.root(node.runs[0])) == largest);
    nodes
}

/// The rows and columns that lie a usual cell apart, if there are many and they are most of the figure.
pub fn regular_runs(layout: &Layout) -> Option<Vec<usize>> {
    let [rows, columns] = *layout.square_pairs(&mut Leeway::default()).first()?;
    let nodes = largest_mesh(layout, rows, columns);
    let mut runs = Vec::new();
    for (axis, way) in [rows.along, columns.along].into_iter().enumerate() {
        // Every pair along a run, not only neighbours, since a stray line may lie between two good ones.
        let on_same_run = |a: &Node, b: &Node| a.runs[axis] == b.runs[axis];
        let distance = |a: &Node, b: &Node| way.dot(layout.corners[b.corner] - layout.corners[a.corner]);
        let next = |a: &Node| {
            nodes
                .iter()
                .filter(|b| on_same_run(a, b))
                .map(|b| distance(a, b))
                .filter(|&d| d > 0.0)
                .reduce(f64::min)
        };
        let cell = weighted_median(nodes.iter().filter_map(next).map(|gap| (gap, gap)));
        let (mut groups, mut links) = (Sets::new(layout.rods.len()), Vec::new());
        for a in &nodes {
            for b in
                nodes.iter().filter(|b| on_same_run(a, b) && (distance(a, b) / cell - 1.0).abs() < UNEVEN.1)
            {
                groups.join(a.runs[1 - axis], b.runs[1 - axis]);
                links.push(a.runs[1 - axis]);
            }
        }
        let mut roots: Vec<_> = links.into_iter().map(|run| groups.root(run)).collect();
        roots.sort_unstable();
        let largest = roots.chunk_by(|a, b| a == b).max_by_key(|same| same.len())?[0];
        let regular: Vec<_> = (0..layout.rods.len()).filter(|&run| groups.root(run) == largest).collect();
        (regular.len() > CURL_GAPS).then_some(())?;
        runs.extend(regular);
    }
    let length = |runs: &mut dyn Iterator<Item = usize>| runs.map(|run| layout.rods[run].length).sum::<f64>();
    (length(&mut runs.iter().copied()) > MOSTLY * length(&mut (0..layout.rods.len()))).then_some(runs)
}
