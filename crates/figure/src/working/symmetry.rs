//! Counting one shape for all those that it becomes when the figure is turned or mirrored.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::TAU;

use super::shapes::{Finder, Shapes};
use super::{Group, Term, Working, noun, pieces};
use crate::count::Outline;
use crate::geometry::{Axis, Point};
use crate::sets::Sets;

/// The most ways that a figure is tried turned.
const MOST_TURNS: u32 = 12;
/// A corner lands on another if within this share of the figure's radius. Less misses the symmetry of a figure that was
/// drawn by eye. More is harmless, since every shape must land on a shape.
const NEAR: f64 = 0.08;

/// None if the figure has no symmetry, or that leaves more than the `most` terms.
pub fn working(shapes: &Shapes, most: usize) -> Option<Working> {
    let count = shapes.outlines.len();
    if !shapes.has_pieces() || count > 2 * MOST_TURNS as usize * most {
        return None;
    }
    let (at, sets) = (
        shapes.figure.corners(),
        Vec::from_iter(shapes.corner_indices().into_iter().map(BTreeSet::from_iter)),
    );
    let places: HashMap<_, _> = sets.iter().zip(0..).collect();
    let used = Vec::from_iter(sets.iter().flatten().copied().collect::<BTreeSet<_>>());
    let centre = used.iter().fold(Point::default(), |sum, &corner| sum + at[corner]) / used.len() as f64;
    let points = Vec::from_iter(used.iter().map(|&corner| at[corner] - centre));
    let outermost = points.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let (finder, reach) = (Finder::among(&points), NEAR * outermost.length());
    // For each shape, the one that it lands on.
    let images = |moved: &dyn Fn(Point) -> Point| {
        let image = |&corner: &usize| {
            let to = moved(at[corner] - centre);
            Some(finder.nearest(to)).filter(|&k| points[k].distance(to) < reach).map(|k| used[k])
        };
        let images: Vec<usize> = sets
            .iter()
            .map(|set| places.get(&set.iter().map(image).collect::<Option<BTreeSet<_>>>()?).copied())
            .collect::<Option<_>>()?;
        (BTreeSet::from_iter(&images).len() == count).then_some(images)
    };
    let turned = (2..=MOST_TURNS).rev().find_map(|ways| {
        let turn = Axis { origin: Point::default(), along: Point::heading(TAU / f64::from(ways)) };
        images(&|p| turn.global(p))
    });
    let mirrored = points.iter().filter(|p| outermost.length() - p.length() < reach).find_map(|p| {
        let along = Point::heading(p.angle().midpoint(outermost.angle()));
        images(&|p| along * (2.0 * along.dot(p)) - p)
    });

    let mut orbits = Sets::new(count);
    let mut join = |images: &Option<Vec<usize>>| {
        images.iter().flatten().enumerate().for_each(|(shape, &image)| _ = orbits.join(shape, image));
        // Each orbit goes by its first shape, which keeps them in order of size.
        let mut firsts = HashMap::new();
        Vec::from_iter((0..count).map(|shape| *firsts.entry(orbits.root(shape)).or_insert(shape)))
    };
    let (by_turning, firsts) = (join(&turned), join(&mirrored));
    let groups = shapes.sorted(|shape, _| firsts[shape]);
    if groups.len() > most || 3 * groups.len() > 2 * count {
        return None;
    }
    let term = |(first, outlines): (usize, Vec<Outline>)| {
        let label = match (by_turning.iter().filter(|&&other| other == first).count(), outlines.len()) {
            (_, 1) => "just once".to_owned(),
            (1, _) => "with its mirror image".to_owned(),
            (turns, all) if turns == all => format!("turned {turns} ways"),
            (turns, _) => format!("turned {turns} ways, and mirrored"),
        };
        let (pieces, sum) = (pieces::label(shapes.pieces_in(&outlines[0])), outlines.len().to_string());
        Term { step: format!("One of {pieces}, {label}: {sum}."), group: Group { label, outlines } }
    };
    let how = if turned.is_some() { "turned" } else { "mirrored" };
    let plan = format!(
        "The figure looks the same when it is {how}, so each {} stands for others.",
        noun(shapes.tally, 1)
    );
    Some(Working::adding(&plan, groups.into_iter().map(term).collect()))
}
