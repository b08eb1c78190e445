//! Sets of the points of a fine lattice that is laid over a figure, for comparing it with a stack of cubes.

use super::projection::Projection;
use crate::figure::{Figure, Region};
use crate::geometry::{Bounds, Point, Segment, polygon};

/// The points along a cube's shortest edge.
const FINENESS: f64 = 11.0;
/// A line covers the points within so many steps, and may be so many out of place.
const PEN: f64 = 0.55;
const SLACK: f64 = 1.7;
/// It bounds the time.
const MOST_POINTS: usize = 150_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mask(Vec<u64>);

impl Mask {
    pub fn with(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn count_outside(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & !b).count_ones()).sum()
    }

    fn set(&mut self, point: usize) {
        self.0[point / 64] |= 1 << (point % 64);
    }

    fn has(&self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }
}

pub struct Raster {
    origin: Point,
    step: f64,
    size: [usize; 2],
    pub lines: Mask,
    near_lines: Mask,
    regions: Vec<Region>,
}

/// One face of a cube, held against the drawing.
pub struct Face {
    pub cover: Mask,
    /// What lies well within it.
    pub middle: Mask,
    /// Its edges that are not drawn, and the lines that are drawn across it.
    pub faults: Mask,
}

impl Raster {
    /// None if the cubes would be too small for the figure.
    pub fn of(figure: &Figure, projection: &Projection) -> Option<Self> {
        let step = projection.shortest_edge() / FINENESS;
        let bounds = Bounds::around(figure.extremes()).grown(2.0 * SLACK * step);
        let size = [bounds.size().x, bounds.size().y].map(|side| (side / step) as usize + 1);
        let blank = Mask(vec![
            0;
            Some(size[0].checked_mul(size[1])?)
                .filter(|&points| points < MOST_POINTS)?
                .div_ceil(64)
        ]);
        let mut raster = Self {
            origin: bounds.min,
            step,
            size,
            lines: blank.clone(),
            near_lines: blank,
            regions: figure.regions(),
        };
        for side in figure.sides() {
            for (point, at) in raster.around(&[side.from, side.to]) {
                let aside = side.distance(at) / step;
                (aside < PEN).then(|| raster.lines.set(point));
                (aside < SLACK).then(|| raster.near_lines.set(point));
            }
        }
        Some(raster)
    }

    pub fn blank(&self) -> Mask {
        Mask(vec![0; self.words()])
    }

    pub fn words(&self) -> usize {
        self.lines.0.len()
    }

    /// The points on a cube's shortest edge.
    pub fn edge(&self) -> f64 {
        2.0 * PEN * FINENESS
    }

    pub fn encloses(&self, p: Point) -> bool {
        let [x, y] = [p.x - self.origin.x, p.y - self.origin.y].map(|at| at / self.step);
        (0.0..self.size[0] as f64).contains(&x)
            && (0.0..self.size[1] as f64).contains(&y)
            && (self.near_lines.has(y as usize * self.size[0] + x as usize)
                || self.regions.iter().any(|region| region.holds(p)))
    }

    pub fn face(&self, corners: &[Point; 4]) -> Face {
        let mut face = Face { cover: self.blank(), middle: self.blank(), faults: self.blank() };
        for (point, at) in self.around(corners) {
            let aside = polygon::sides(corners)
                .map(|[from, to]| Segment::new(from, to).distance(at))
                .fold(f64::MAX, f64::min)
                / self.step;
            let is_within = polygon::holds(corners, at);
            let is_middle = is_within && aside > SLACK;
            (is_within || aside < SLACK).then(|| face.cover.set(point));
            is_middle.then(|| face.middle.set(point));
            (is_middle && self.lines.has(point) || aside < PEN && !self.near_lines.has(point))
                .then(|| face.faults.set(point));
        }
        face
    }

    /// The points in and near the box around some `corners`, each with its place.
    fn around(&self, corners: &[Point]) -> impl Iterator<Item = (usize, Point)> + use<> {
        let Self { origin, step, size: [width, height], .. } = *self;
        let Bounds { min, max } =
            Bounds::around(corners.iter().map(|&corner| (corner - origin) / step)).grown(SLACK + 1.0);
        let columns = min.x as usize..(max.x as usize).min(width);
        let rows = min.y as usize..(max.y as usize).min(height);
        rows.flat_map(move |y| {
            columns.clone().map(move |x| (y * width + x, origin + Point::new(x as f64, y as f64) * step))
        })
    }
}
