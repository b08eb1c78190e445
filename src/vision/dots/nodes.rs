//! Grows a lattice from dot to dot.

use std::collections::{BTreeMap, VecDeque};

use crate::transform::Warp;
use gridcount_figure::MAX_DOTS;
use gridcount_figure::geometry::{Hull, Point};

/// How far a dot may lie from its place on the lattice, in steps.
const ASTRAY: f64 = 0.24;
/// The least sine of the angle between the two steps. Less takes both from one row; more loses slanted
/// lattices.
const LEAST_SINE: f64 = 0.6;
/// The longer step is at most this many times the shorter. Less loses oblong spacing; more takes lines
/// of text for rows.
const LONGEST_STEP: f64 = 2.5;
/// The fewest dots nearby that give the steps on their own.
const FEWEST_KNOWN: usize = 6;

/// Lattice coordinates, each with the index of the dot that lies there.
pub type Nodes = BTreeMap<(i32, i32), usize>;

/// The dots that can be reached from `start` by the steps to its two nearest neighbours among the first so many,
/// which are `likely`. It stops at more than a figure may have.
pub fn grow(dots: &[Point], start: usize, likely: usize) -> Option<Nodes> {
    let origin = dots[start];
    let steps =
        || dots[..likely].iter().enumerate().filter(|&(b, _)| b != start).map(|(_, &dot)| dot - origin);
    let a = steps().min_by(|p, q| p.length().total_cmp(&q.length()))?;
    let b = steps()
        .filter(|step| step.unit().cross(a.unit()).abs() > LEAST_SINE)
        .min_by(|p, q| p.length().total_cmp(&q.length()))?;
    if b.length() > LONGEST_STEP * a.length() {
        return None;
    }
    let (mut nodes, mut taken) = (Nodes::from([((0, 0), start)]), vec![false; dots.len()]);
    taken[start] = true;
    let mut queue = VecDeque::from([((0, 0), start)]);
    while let Some(((i, j), from)) = queue.pop_front().filter(|_| nodes.len() <= MAX_DOTS) {
        // The steps are measured afresh nearby, as they change with perspective.
        let near =
            nodes.range((i - 3, i32::MIN)..=(i + 3, i32::MAX)).filter(|(node, _)| (node.1 - j).abs() <= 3);
        let mut known: Vec<_> = near.map(|(&(i, j), &b)| (Point::new(i.into(), j.into()), dots[b])).collect();
        if known.len() < FEWEST_KNOWN || Hull::around(known.iter().map(|pair| pair.0)).area() < 1.0 {
            known.extend(
                [(Point::new(1.0, 0.0), a), (Point::new(0.0, 1.0), b)]
                    .map(|(step, by)| (Point::new(i.into(), j.into()) + step, dots[from] + by)),
            );
        }
        let warp = Warp::through(known);
        for node in (-2..=2)
            .flat_map(|di| (-2..=2).map(move |dj| (i + di, j + dj)))
            .filter(|node| (node.0 - i).abs() + (node.1 - j).abs() <= 2)
        {
            if nodes.contains_key(&node) {
                continue;
            }
            let expected = warp.apply(Point::new(node.0.into(), node.1.into()));
            if let Some((found, _)) = dots
                .iter()
                .enumerate()
                .find(|&(b, dot)| !taken[b] && dot.distance(expected) < ASTRAY * a.length())
            {
                taken[found] = true;
                nodes.insert(node, found);
                queue.push_back((node, found));
            }
        }
    }
    Some(nodes)
}
