//! The way back from a flat figure to the picture.

use std::sync::{Arc, OnceLock};

use crate::transform::{Homography, Warp};
use gridcount_figure::geometry::{Bounds, Point};

/// Cells along each side of the table of the warp.
const CELLS: usize = 32;

/// Maps figure points to picture pixels: the page's bend first, then the perspective.
#[derive(Clone, Debug)]
pub struct Locator {
    bend: Warp,
    bounds: Bounds,
    /// `bend` at the corners of the cells, row by row. Only answer pictures need it.
    table: Arc<OnceLock<Vec<Point>>>,
    to_picture: Homography,
    unit: f64,
}

impl Locator {
    /// `pairs` are figure points with their places in the picture, which `untilt` flattens.
    pub fn new(pairs: impl Iterator<Item = (Point, Point)>, untilt: &Homography) -> Self {
        let pairs: Vec<_> = pairs.map(|(flat, seen)| (flat, untilt.apply(seen))).collect();
        let bounds = Bounds::around(pairs.iter().map(|pair| pair.0));
        Self {
            bend: Warp::through(pairs),
            bounds,
            table: Arc::default(),
            to_picture: untilt.inverse(),
            unit: 1.0,
        }
    }

    /// The same map for a figure that is measured in lengths of `unit`.
    pub fn in_units_of(self, unit: f64) -> Self {
        Self { unit, ..self }
    }

    /// Points of the figure and their places in the picture. With its perspective, they make the same map again.
    pub fn anchors(&self) -> impl Iterator<Item = (Point, Point)> {
        self.bend.pairs().iter().map(|&(flat, bent)| (flat / self.unit, self.to_picture.apply(bent)))
    }

    pub fn perspective(&self) -> Homography {
        self.to_picture
    }

    /// Like [`Locator::locate`], for a few points: it builds no table.
    pub fn locate_once(&self, p: Point) -> Point {
        self.to_picture.apply(self.bend.apply(p * self.unit))
    }

    /// The point that is located at `pixel`, by Newton's method from the middle of the figure.
    pub fn find(&self, pixel: Point) -> Point {
        const ROUNDS: usize = 8;
        let bounds = Bounds { min: self.bounds.min / self.unit, max: self.bounds.max / self.unit };
        let (step, seen) = (1e-4 * bounds.longer_side(), self.to_picture.inverse().apply(pixel));
        if bounds.longer_side() <= 0.0 {
            return seen / self.unit;
        }
        let bent = |p: Point| self.bend.apply(p * self.unit);
        (0..ROUNDS).fold(bounds.centre(), |p, _| {
            let [across, down] =
                [Point::new(step, 0.0), Point::new(0.0, step)].map(|by| bent(p + by) - bent(p));
            let miss = seen - bent(p);
            let next = p + Point::new(miss.cross(down), across.cross(miss)) * (step / across.cross(down));
            if next.length().is_finite() { next } else { p }
        })
    }

    pub fn locate(&self, p: Point) -> Point {
        let (min, cell) = (self.bounds.min, self.bounds.size() / CELLS as f64);
        if self.bounds.area() <= 0.0 || self.bounds.depth(p * self.unit) < 0.0 {
            return self.locate_once(p);
        }
        let p = p * self.unit;
        let table = self.table.get_or_init(|| {
            let nodes =
                (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (column as f64, row as f64)));
            nodes
                .map(|(column, row)| self.bend.apply(min + Point::new(column * cell.x, row * cell.y)))
                .collect()
        });
        let (x, y) = ((p.x - min.x) / cell.x, (p.y - min.y) / cell.y);
        let (column, row) = ((x as usize).min(CELLS - 1), (y as usize).min(CELLS - 1));
        let across = |row: usize| {
            table[row * (CELLS + 1) + column]
                .towards(table[row * (CELLS + 1) + column + 1], x - column as f64)
        };
        self.to_picture.apply(across(row).towards(across(row + 1), y - row as f64))
    }
}
