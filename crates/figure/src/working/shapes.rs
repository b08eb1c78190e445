//! A tally's shapes, listed.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::count::{Outline, Part, Pieces, Tally};
use crate::figure::Figure;
use crate::geometry::{Bounds, Point};

/// The most shapes that are sorted one by one, and the most corners of their figure. More would delay every answer.
pub const MOST_LISTED: u64 = 5_000;

pub struct Shapes<'a> {
    pub figure: &'a Figure,
    pub tally: &'a Tally,
    /// By size, and then from the top left.
    pub outlines: Vec<Outline>,
    pieces: LazyCell<Pieces, Box<dyn FnOnce() -> Pieces + 'a>>,
}

impl<'a> Shapes<'a> {
    /// None if there are too many.
    pub fn of(figure: &'a Figure, tally: &'a Tally) -> Option<Self> {
        if tally.total().max(figure.corners().len() as u64) > MOST_LISTED {
            return None;
        }
        let mut outlines = Vec::from_iter(tally.outlines());
        outlines.sort_by_cached_key(|outline| (outline.size, outline.reading_order()));
        Some(Self { figure, tally, outlines, pieces: LazyCell::new(Box::new(|| Pieces::of(figure))) })
    }

    /// Whether each is a polygon that lines may divide.
    pub fn has_pieces(&self) -> bool {
        !self.figure.is_dotted() && self.tally.shape().is_some() && !corners(&self.outlines[0]).is_empty()
    }

    /// How many undivided regions `outline` covers.
    pub fn pieces_in(&self, outline: &Outline) -> u64 {
        self.pieces.within(corners(outline))
    }

    /// The shapes, by some `key`.
    pub fn sorted<K: Ord>(&self, mut key: impl FnMut(usize, &Outline) -> K) -> BTreeMap<K, Vec<Outline>> {
        let mut sorted: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (index, outline) in self.outlines.iter().enumerate() {
            sorted.entry(key(index, outline)).or_default().push(outline.clone());
        }
        sorted
    }

    /// For each shape, the indices of its corners among the figure's.
    pub fn corner_indices(&self) -> Vec<Vec<usize>> {
        let finder = Finder::among(self.figure.corners());
        let indices = |outline| corners(outline).iter().map(|&corner| finder.nearest(corner)).collect();
        self.outlines.iter().map(indices).collect()
    }
}

/// Finds the nearest of some points.
pub struct Finder(RTree<GeomWithData<[f64; 2], usize>>);

impl Finder {
    pub fn among(points: &[Point]) -> Self {
        Self(RTree::bulk_load(
            points.iter().enumerate().map(|(k, p)| GeomWithData::new([p.x, p.y], k)).collect(),
        ))
    }

    pub fn nearest(&self, p: Point) -> usize {
        self.0.nearest_neighbor([p.x, p.y]).map_or(0, |entry| entry.data)
    }
}

/// None unless it is one polygon.
pub fn corners(outline: &Outline) -> &[Point] {
    if let [Part::Polygon(corners)] = &outline.parts[..] { corners } else { &[] }
}

pub fn centre(outline: &Outline) -> Point {
    Bounds::around(corners(outline).iter().copied()).centre()
}

/// The different `values`, in rising order. Those within `slack` of each other are one.
pub fn distinct(values: impl Iterator<Item = f64>, slack: f64) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values.dedup_by(|a, b| *a - *b <= slack);
    values
}
