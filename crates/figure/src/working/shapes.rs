//! [`ShapeList`]: every shape of a tally, for the methods that sort shapes into groups.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::count::{Outline, Part, Pieces, Tally};
use crate::figure::Figure;
use crate::geometry::{Bounds, Point};

/// Most shapes that are listed for a working, and most corners in their figure. A higher value delays answers; with a
/// lower one, more counts are explained only by their totals.
pub const MAX_LISTED_SHAPES: u64 = 5_000;

/// The shapes of one tally, and the figure that they were counted in.
pub struct ShapeList<'a> {
    pub figure: &'a Figure,
    pub tally: &'a Tally,
    /// The shapes, sorted by size and then from the top left.
    pub outlines: Vec<Outline>,
    pieces: LazyCell<Pieces, Box<dyn FnOnce() -> Pieces + 'a>>,
}

impl<'a> ShapeList<'a> {
    /// Returns `None` if there are too many shapes or corners.
    pub fn of(figure: &'a Figure, tally: &'a Tally) -> Option<Self> {
        if tally.total().max(figure.corners().len() as u64) > MAX_LISTED_SHAPES {
            return None;
        }
        let mut outlines: Vec<_> = tally.outlines().collect();
        outlines.sort_by_cached_key(|outline| (outline.size, outline.reading_order()));
        Some(Self { figure, tally, outlines, pieces: LazyCell::new(Box::new(|| Pieces::of(figure))) })
    }

    /// Whether the shapes are polygons in a figure of lines, so that each covers a number of pieces.
    pub fn has_pieces(&self) -> bool {
        !self.figure.is_dotted() && self.tally.shape().is_some() && !corners(&self.outlines[0]).is_empty()
    }

    /// How many undivided regions `outline` covers.
    pub fn pieces_in(&self, outline: &Outline) -> u64 {
        self.pieces.within(corners(outline))
    }

    /// Groups the shapes by a `key`, which is given each shape's index and outline.
    pub fn grouped_by<K: Ord>(&self, mut key: impl FnMut(usize, &Outline) -> K) -> BTreeMap<K, Vec<Outline>> {
        let mut grouped_by: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, outline) in self.outlines.iter().enumerate() {
            grouped_by.entry(key(index, outline)).or_default().push(outline.clone());
        }
        grouped_by
    }

    /// For each shape, the indices of its corners among the figure's.
    pub fn corner_indices(&self) -> Vec<Vec<usize>> {
        let point_index = PointIndex::among(self.figure.corners());
        let indices = |outline| corners(outline).iter().map(|&corner| point_index.nearest(corner)).collect();
        self.outlines.iter().map(indices).collect()
    }
}

/// A spatial index that finds the nearest of a list of points.
pub struct PointIndex(RTree<GeomWithData<[f64; 2], usize>>);

impl PointIndex {
    pub fn among(points: &[Point]) -> Self {
        Self(RTree::bulk_load(
            points.iter().enumerate().map(|(k, p)| GeomWithData::new([p.x, p.y], k)).collect(),
        ))
    }

    pub fn nearest(&self, p: Point) -> usize {
        self.0.nearest_neighbor([p.x, p.y]).map_or(0, |entry| entry.data)
    }
}

/// The corners of `outline` if it is one polygon, and an empty slice otherwise.
pub fn corners(outline: &Outline) -> &[Point] {
    if let [Part::Polygon(corners)] = &outline.parts[..] { corners } else { &[] }
}

/// The centre of a polygon's bounding box.
pub fn centre(outline: &Outline) -> Point {
    Bounds::around(corners(outline).iter().copied()).centre()
}

/// Sorts `values`, and keeps one of each cluster that lies within `tolerance`.
pub fn distinct(values: impl Iterator<Item = f64>, tolerance: f64) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.dedup_by(|a, b| *a - *b <= tolerance);
    values
}
