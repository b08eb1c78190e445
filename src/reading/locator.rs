//! Maps between the coordinates of an exact, flat figure and the pixels of the picture that it was read from.
//! Answers use it to draw on the picture, and corrections to find what the user pointed at.

use std::sync::{Arc, OnceLock};

use crate::transform::{Homography, Warp};
use gridcount_figure::geometry::{Bounds, Point};

/// Number of cells along each side of the lookup table of the page's bend. A higher value takes longer to build; a
/// lower one follows a tight curl less well.
const TABLE_CELLS: usize = 16;

/// Maps figure points to picture pixels: the page's bend first, then the perspective.
#[derive(Clone, Debug)]
pub struct Locator {
    /// Maps the figure to the page seen from above.
    bend: Warp,
    /// The box around the points that `bend` was fitted to.
    bounds: Bounds,
    /// `bend` at the corners of the cells, row by row. Only answer pictures need it.
    table: Arc<OnceLock<Vec<Point>>>,
    /// Maps the page seen from above to the picture.
    to_picture: Homography,
    /// The length in `bend`'s input that is 1 in the figure.
    unit: f64,
}

impl Locator {
    /// Fits the map to `pairs` of a figure point and its pixel. `rectification` undoes the picture's perspective.
    pub fn new(pairs: impl Iterator<Item = (Point, Point)>, rectification: &Homography) -> Self {
        let pairs: Vec<_> =
            pairs.map(|(in_figure, in_picture)| (in_figure, rectification.apply(in_picture))).collect();
        let bounds = Bounds::around(pairs.iter().map(|pair| pair.0));
        Self {
            bend: Warp::through(pairs),
            bounds,
            table: Arc::default(),
            to_picture: rectification.inverse(),
            unit: 1.0,
        }
    }

    /// The same mapping for a figure whose coordinates have been divided by `unit`.
    pub fn in_units_of(self, unit: f64) -> Self {
        Self { unit, ..self }
    }

    /// Pairs of a figure point and its pixel. Together with [`Self::perspective`], they are enough to rebuild the
    /// locator.
    pub fn anchors(&self) -> impl Iterator<Item = (Point, Point)> {
        self.bend
            .pairs()
            .iter()
            .map(|&(in_figure, bent)| (in_figure / self.unit, self.to_picture.apply(bent)))
    }

    /// The homography from the page seen from above to the picture.
    pub fn perspective(&self) -> Homography {
        self.to_picture
    }

    /// Like [`Locator::locate`], for a few points: it builds no table.
    pub fn locate_once(&self, p: Point) -> Point {
        self.to_picture.apply(self.bend.apply(p * self.unit))
    }

    /// The figure point that lies at `pixel`, found by Newton's method from the middle of the figure.
    pub fn find(&self, pixel: Point) -> Point {
        /// Number of iterations. A higher value costs time; a lower one stops short on a strongly bent page.
        const NEWTON_STEPS: usize = 8;
        let bounds = Bounds { min: self.bounds.min / self.unit, max: self.bounds.max / self.unit };
        let step = 1e-4 * bounds.longer_side();
        let on_page = self.to_picture.inverse().apply(pixel);
        if bounds.longer_side() <= 0.0 {
            return on_page / self.unit;
        }
        let bent = |p: Point| self.bend.apply(p * self.unit);
        (0..NEWTON_STEPS).fold(bounds.centre(), |p, _| {
            let [across, down] =
                [Point::new(step, 0.0), Point::new(0.0, step)].map(|by| bent(p + by) - bent(p));
            let miss = on_page - bent(p);
            let next = p + Point::new(miss.cross(down), across.cross(miss)) * (step / across.cross(down));
            if next.length().is_finite() { next } else { p }
        })
    }

    /// The pixel at which the figure's point `p` lies, interpolated from the table.
    pub fn locate(&self, p: Point) -> Point {
        let min = self.bounds.min;
        let cell = self.bounds.size() / TABLE_CELLS as f64;
        if self.bounds.area() <= 0.0 || self.bounds.depth(p * self.unit) < 0.0 {
            return self.locate_once(p);
        }
        let p = p * self.unit;
        let table = self.table.get_or_init(|| {
            let nodes = (0..=TABLE_CELLS)
                .flat_map(|row| (0..=TABLE_CELLS).map(move |column| (column as f64, row as f64)));
            nodes
                .map(|(column, row)| self.bend.apply(min + Point::new(column * cell.x, row * cell.y)))
                .collect()
        });
        let x = (p.x - min.x) / cell.x;
        let y = (p.y - min.y) / cell.y;
        let column = (x as usize).min(TABLE_CELLS - 1);
        let row = (y as usize).min(TABLE_CELLS - 1);
        let across = |row: usize| {
            table[row * (TABLE_CELLS + 1) + column]
                .towards(table[row * (TABLE_CELLS + 1) + column + 1], x - column as f64)
        };
        self.to_picture.apply(across(row).towards(across(row + 1), y - row as f64))
    }
}
