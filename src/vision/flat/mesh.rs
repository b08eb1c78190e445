//! The rows and columns that hang together.

use super::layout::{Family, Layout};
use gridcount_figure::sets::Sets;

/// A corner with the row and the column through it.
#[derive(Clone, Copy)]
pub struct Node {
    pub corner: usize,
    pub runs: [usize; 2],
}

/// The nodes of the largest set of rows and columns that hang together, of those that are at least the share
/// `long` of their family's longest.
pub fn largest_mesh(layout: &Layout, families: [&Family; 2], long: f64) -> Vec<Node> {
    let members = families.map(|family| {
        let shortest = long * layout.fitted_runs[family.runs[0]].length;
        let mut is_member = vec![false; layout.fitted_runs.len()];
        family.runs.iter().for_each(|&run| is_member[run] = layout.fitted_runs[run].length >= shortest);
        is_member
    });
    let mut groups = Sets::new(layout.fitted_runs.len());
    let mut nodes = Vec::new();
    for (corner, through) in layout.draft.runs_by_corner().iter().enumerate() {
        if let [Some(&row), Some(&column)] =
            members.each_ref().map(|is_member| through.iter().find(|&&run| is_member[run]))
        {
            groups.join(row, column);
            nodes.push(Node { corner, runs: [row, column] });
        }
    }
    let mut lengths = vec![0.0; layout.fitted_runs.len()];
    nodes
        .iter()
        .flat_map(|node| node.runs)
        .for_each(|run| lengths[groups.root(run)] += layout.fitted_runs[run].length);
    let largest = (0..lengths.len()).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b]));
    nodes.retain(|node| Some(groups.root(node.runs[0])) == largest);
    nodes
}
