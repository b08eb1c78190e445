//! How many undivided regions a shape covers.

use crate::figure::Figure;
use crate::geometry::{Bounds, Point, polygon};
use crate::stats::SortByNumber;

/// A point inside each region, with its area, from the left.
pub struct Pieces(Vec<(Point, f64)>);

impl Pieces {
    pub fn of(figure: &Figure) -> Self {
        Self::among(figure, |_| true)
    }

    /// Only the regions that are chosen, by their place in [`Figure::regions`].
    pub fn among(figure: &Figure, is_chosen: impl Fn(usize) -> bool) -> Self {
        let chosen = figure.regions().into_iter().enumerate().filter(|(place, _)| is_chosen(*place));
        let mut pieces: Vec<_> = chosen.map(|(_, region)| (region.inside, region.area)).collect();
        pieces.sort_by_number(|piece| piece.0.x);
        Self(pieces)
    }

    /// The steps of effort that one shape takes, about.
    pub fn steps(&self) -> u64 {
        self.0.len() as u64 / 4
    }

    pub fn within(&self, corners: &[Point]) -> u64 {
        /// A region is the shape itself if it is within this factor of its area.
        const SAME_AREA: f64 = 1.001;
        let (bounds, most) =
            (Bounds::around(corners.iter().copied()), SAME_AREA * polygon::signed_area(corners).abs());
        let abreast = self.0[self.0.partition_point(|piece| piece.0.x < bounds.min.x)..].iter();
        // The point of a larger region may lie in a shape that is loose inside it.
        let is_within = |&&(inside, area): &&(Point, f64)| {
            area <= most && bounds.depth(inside) > 0.0 && polygon::holds(corners, inside)
        };
        abreast.take_while(|piece| piece.0.x <= bounds.max.x).filter(is_within).count() as u64
    }
}
