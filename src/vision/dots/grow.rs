//! Grows a lattice from dot to dot.
//!
//! The steps from one dot to its two nearest neighbours are the first basis. Each further node is predicted from
//! the nodes around it, so the lattice follows perspective and a bent page. The result gives each dot that was
//! reached its whole-number coordinates.

use std::collections::{BTreeMap, VecDeque};

use crate::transform::Warp;
use gridcount_figure::MAX_DOTS;
use gridcount_figure::geometry::{Hull, Point};

/// Largest distance of a dot from its predicted node, in steps. A higher value takes in stray dots; a lower one
/// loses hand-drawn ones.
const MAX_NODE_ERROR: f64 = 0.24;
/// Sine of the smallest angle between the two basis vectors. A higher value loses slanted lattices; a lower one
/// takes both from one row.
const MIN_BASIS_SINE: f64 = 0.6;
/// Largest ratio of the longer basis vector to the shorter. A higher value takes lines of text for rows; a lower
/// one loses oblong spacing.
const MAX_BASIS_RATIO: f64 = 2.5;
/// Smallest number of nearby nodes that predict the next without the first basis. A higher value follows
/// perspective less well; a lower one extrapolates from noise.
const MIN_LOCAL_NODES: usize = 6;

/// Lattice coordinates, each with the index of the dot that lies there.
pub type Nodes = BTreeMap<(i32, i32), usize>;

/// The lattice of the dots that can be reached from `start`. Only the first `likely` dots may give its basis.
/// Growth stops once it has more dots than a figure may.
pub fn grow(dots: &[Point], start: usize, likely: usize) -> Option<Nodes> {
    let origin = dots[start];
    let steps =
        || dots[..likely].iter().enumerate().filter(|&(b, _)| b != start).map(|(_, &dot)| dot - origin);
    let a = steps().min_by(|p, q| p.length().total_cmp(&q.length()))?;
    let b = steps()
        .filter(|step| step.unit().cross(a.unit()).abs() > MIN_BASIS_SINE)
        .min_by(|p, q| p.length().total_cmp(&q.length()))?;
    if b.length() > MAX_BASIS_RATIO * a.length() {
        return None;
    }
    let (mut nodes, mut taken) = (Nodes::from([((0, 0), start)]), vec![false; dots.len()]);
    taken[start] = true;
    let mut queue = VecDeque::from([((0, 0), start)]);
    while let Some(((i, j), from)) = queue.pop_front().filter(|_| nodes.len() <= MAX_DOTS) {
        // Fit the local mapping from the nodes nearby, since the steps change with perspective.
        let near =
            nodes.range((i - 3, i32::MIN)..=(i + 3, i32::MAX)).filter(|(node, _)| (node.1 - j).abs() <= 3);
        let mut anchors: Vec<_> =
            near.map(|(&(i, j), &b)| (Point::new(i.into(), j.into()), dots[b])).collect();
        if anchors.len() < MIN_LOCAL_NODES || Hull::around(anchors.iter().map(|pair| pair.0)).area() < 1.0 {
            anchors.extend(
                [(Point::new(1.0, 0.0), a), (Point::new(0.0, 1.0), b)]
                    .map(|(step, by)| (Point::new(i.into(), j.into()) + step, dots[from] + by)),
            );
        }
        let warp = Warp::through(anchors);
        for node in (-2..=2)
            .flat_map(|di| (-2..=2).map(move |dj| (i + di, j + dj)))
            .filter(|node| (node.0 - i).abs() + (node.1 - j).abs() <= 2)
        {
            if nodes.contains_key(&node) {
                continue;
            }
            let expected = warp.apply(Point::new(node.0.into(), node.1.into()));
            let is_at_node =
                |&dot: &usize| !taken[dot] && dots[dot].distance(expected) < MAX_NODE_ERROR * a.length();
            if let Some(found) = (0..dots.len()).find(is_at_node) {
                taken[found] = true;
                nodes.insert(node, found);
                queue.push_back((node, found));
            }
        }
    }
    Some(nodes)
}
