//! Explains a count by symmetry: one shape is counted for all those that it becomes when the figure is rotated or
//! mirrored.

use std::collections::{BTreeSet, HashMap};
use std::f64::consts::TAU;

use super::shapes::{PointIndex, ShapeList};
use super::{Group, Term, Working, noun, pieces};
use crate::count::Outline;
use crate::geometry::{Axis, Point};
use crate::union_find::UnionFind;

/// Highest order of rotational symmetry that is tried. A higher value is slower; a lower one misses the symmetry of
/// polygons with many sides.
const MAX_ROTATION_ORDER: u32 = 12;
/// Farthest that a transformed corner may land from a corner, as a share of the figure's radius. A lower value misses
/// the symmetry of a figure that was drawn by eye. A higher one is harmless, since every shape must land on a shape.
const MAX_CORNER_OFFSET: f64 = 0.08;

/// Uses one term for each orbit of shapes. Returns `None` if symmetry saves little, or leaves more than `max_terms`.
pub fn working(shapes: &ShapeList, max_terms: usize) -> Option<Working> {
    let count = shapes.outlines.len();
    if !shapes.has_pieces() || count > 2 * MAX_ROTATION_ORDER as usize * max_terms {
        return None;
    }
    let at = shapes.figure.corners();
    let corner_sets: Vec<_> = shapes.corner_indices().into_iter().map(BTreeSet::from_iter).collect();
    let shape_with_corners: HashMap<_, _> = corner_sets.iter().zip(0..).collect();
    let used: BTreeSet<_> = corner_sets.iter().flatten().copied().collect();
    let used: Vec<_> = used.into_iter().collect();
    let centre = used.iter().fold(Point::default(), |sum, &corner| sum + at[corner]) / used.len() as f64;
    let points: Vec<_> = used.iter().map(|&corner| at[corner] - centre).collect();
    let outermost = points.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length()))?;
    let (point_index, max_distance) = (PointIndex::among(&points), MAX_CORNER_OFFSET * outermost.length());
    // For each shape, the shape that a transform maps it to, if the transform is a symmetry.
    let images = |transform: &dyn Fn(Point) -> Point| {
        let image = |&corner: &usize| {
            let to = transform(at[corner] - centre);
            Some(point_index.nearest(to)).filter(|&k| points[k].distance(to) < max_distance).map(|k| used[k])
        };
        let images: Vec<usize> = corner_sets
            .iter()
            .map(|set| {
                shape_with_corners.get(&set.iter().map(image).collect::<Option<BTreeSet<_>>>()?).copied()
            })
            .collect::<Option<_>>()?;
        (BTreeSet::from_iter(&images).len() == count).then_some(images)
    };
    let turned = (2..=MAX_ROTATION_ORDER).rev().find_map(|order| {
        let turn = Axis { origin: Point::default(), along: Point::from_angle(TAU / f64::from(order)) };
        images(&|p| turn.global(p))
    });
    let mirrored = points.iter().filter(|p| outermost.length() - p.length() < max_distance).find_map(|p| {
        let along = Point::from_angle(p.angle().midpoint(outermost.angle()));
        images(&|p| along * (2.0 * along.dot(p)) - p)
    });

    let mut orbits = UnionFind::new(count);
    let mut join = |images: &Option<Vec<usize>>| {
        images.iter().flatten().enumerate().for_each(|(shape, &image)| _ = orbits.join(shape, image));
        // Each orbit is identified by its first shape, which keeps the orbits in order of size.
        let mut firsts = HashMap::new();
        (0..count).map(|shape| *firsts.entry(orbits.root(shape)).or_insert(shape)).collect::<Vec<_>>()
    };
    let (rotation_orbits, full_orbits) = (join(&turned), join(&mirrored));
    let groups = shapes.grouped_by(|shape, _| full_orbits[shape]);
    let saves_little = 3 * groups.len() > 2 * count;
    if groups.len() > max_terms || saves_little {
        return None;
    }
    let term = |(first, outlines): (usize, Vec<Outline>)| {
        let label = match (rotation_orbits.iter().filter(|&&other| other == first).count(), outlines.len()) {
            (_, 1) => "just once".to_owned(),
            (1, _) => "with its mirror image".to_owned(),
            (turns, all) if turns == all => format!("turned {turns} ways"),
            (turns, _) => format!("turned {turns} ways, and mirrored"),
        };
        let (pieces, sum) = (pieces::label(shapes.pieces_in(&outlines[0])), outlines.len().to_string());
        Term { step: format!("A shape of {pieces}, {label}: {sum}."), group: Group { label, outlines } }
    };
    let how = if turned.is_some() { "turned" } else { "mirrored" };
    let introduction = format!(
        "The figure looks the same when it is {how}, so find one {} of each sort and count its copies.",
        noun(shapes.tally, 1)
    );
    Some(Working::from_terms(&introduction, groups.into_iter().map(term).collect()))
}
