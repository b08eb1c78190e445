//! Counts the pieces (undivided regions of the figure) that a shape covers.

use crate::figure::Figure;
use crate::geometry::{Bounds, Point, polygon};
use crate::stats::SortByNumber;

/// A point inside each region, with the region's area, sorted from left to right.
pub struct Pieces(Vec<(Point, f64)>);

impl Pieces {
    /// All the regions of `figure`.
    pub fn of(figure: &Figure) -> Self {
        Self::among(figure, |_| true)
    }

    /// The regions for which `is_chosen` is true of their index in [`Figure::regions`].
    pub fn among(figure: &Figure, is_chosen: impl Fn(usize) -> bool) -> Self {
        let chosen = figure.regions().into_iter().enumerate().filter(|(index, _)| is_chosen(*index));
        let mut pieces: Vec<_> = chosen.map(|(_, region)| (region.inside, region.area)).collect();
        pieces.sort_by_number(|piece| piece.0.x);
        Self(pieces)
    }

    /// The approximate steps of work that one call of [`within`](Self::within) takes.
    pub fn steps(&self) -> u64 {
        self.0.len() as u64 / 4
    }

    /// Counts the regions inside the polygon with these `corners`.
    pub fn within(&self, corners: &[Point]) -> u64 {
        /// Largest area of a covered region, as a multiple of the polygon's. At 1, rounding could lose a region that is
        /// the polygon itself; a higher value counts a region that surrounds the polygon.
        const MAX_AREA_RATIO: f64 = 1.001;
        let (bounds, max_area) =
            (Bounds::around(corners.iter().copied()), MAX_AREA_RATIO * polygon::signed_area(corners).abs());
        let from_left_edge = self.0[self.0.partition_point(|piece| piece.0.x < bounds.min.x)..].iter();
        // The point of a larger region may lie in a shape that is loose inside it.
        let is_within = |&&(inside, area): &&(Point, f64)| {
            area <= max_area && bounds.depth(inside) > 0.0 && polygon::contains(corners, inside)
        };
        from_left_edge.take_while(|piece| piece.0.x <= bounds.max.x).filter(is_within).count() as u64
    }
}
