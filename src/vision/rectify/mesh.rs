//! Finds the largest connected mesh of rows and columns, to which the lattice is then fitted. Two families of
//! parallel runs go in, and the corners where they cross come out.

use super::arrangement::{Family, LineArrangement};
use gridcount_figure::union_find::UnionFind;

/// A corner with the row and the column through it.
#[derive(Clone, Copy)]
pub struct Node {
    pub corner: usize,
    pub runs: [usize; 2],
}

/// The nodes of the largest connected set of rows and columns, among those that are at least `min_length_fraction`
/// of their family's longest.
pub fn largest_mesh(
    arrangement: &LineArrangement,
    families: [&Family; 2],
    min_length_fraction: f64,
) -> Vec<Node> {
    let members = families.map(|family| {
        let shortest = min_length_fraction * arrangement.fitted_runs[family.runs[0]].length;
        let mut is_member = vec![false; arrangement.fitted_runs.len()];
        family.runs.iter().for_each(|&run| is_member[run] = arrangement.fitted_runs[run].length >= shortest);
        is_member
    });
    let mut groups = UnionFind::new(arrangement.fitted_runs.len());
    let mut nodes = Vec::new();
    for (corner, through) in arrangement.raw.runs_by_corner().iter().enumerate() {
        if let [Some(&row), Some(&column)] =
            members.each_ref().map(|is_member| through.iter().find(|&&run| is_member[run]))
        {
            groups.join(row, column);
            nodes.push(Node { corner, runs: [row, column] });
        }
    }
    let mut lengths = vec![0.0; arrangement.fitted_runs.len()];
    nodes
        .iter()
        .flat_map(|node| node.runs)
        .for_each(|run| lengths[groups.root(run)] += arrangement.fitted_runs[run].length);
    let largest = (0..lengths.len()).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b]));
    nodes.retain(|node| Some(groups.root(node.runs[0])) == largest);
    nodes
}
