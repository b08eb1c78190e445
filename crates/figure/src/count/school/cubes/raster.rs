//! Rasterises a figure and the faces of cubes into bit masks, so that a candidate stack can be compared with the
//! drawing quickly.

use super::projection::Projection;
use crate::figure::{Figure, Region};
use crate::geometry::{Bounds, Point, Segment, polygon};

/// The resolution: raster steps along a cube's shortest edge. A higher value is slower; a lower one leaves a face too
/// few interior points.
const STEPS_PER_EDGE: f64 = 11.0;
/// Half the width of a rasterised line, in raster steps. Below 0.5 a line can fall between the points; a higher value
/// blurs neighbouring lines together.
const LINE_HALF_WIDTH: f64 = 0.55;
/// How far a drawn line may be from a cube's edge and still match it, in raster steps. A higher value leaves faces too
/// little interior; a lower one rejects uneven drawings.
const MAX_LINE_OFFSET: f64 = 1.7;
/// Most points in the raster. A higher value is slower; a lower one refuses large stacks.
const MAX_POINTS: usize = 150_000;

/// A set of raster points, with one bit for each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Mask(Vec<u64>);

impl Mask {
    pub fn union(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a | b).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(a, b)| a & !b).collect())
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Counts the points that are in this mask and not in `other`.
    pub fn count_outside(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & !b).count_ones()).sum()
    }

    fn set(&mut self, point: usize) {
        self.0[point / 64] |= 1 << (point % 64);
    }

    fn contains(&self, point: usize) -> bool {
        self.0[point / 64] >> (point % 64) & 1 == 1
    }
}

/// A figure, sampled on a fine square grid.
pub struct Raster {
    origin: Point,
    step: f64,
    size: [usize; 2],
    /// The points that lie on a drawn line.
    pub lines: Mask,
    /// The points within [`MAX_LINE_OFFSET`] of a drawn line.
    near_lines: Mask,
    regions: Vec<Region>,
}

/// One face of a cube, compared with the drawing.
pub struct Face {
    /// The points of the face and of a margin round it.
    pub cover: Mask,
    /// The points that are well inside the face.
    pub interior: Mask,
    /// The points of its edges that are not drawn, and of lines that are drawn across it.
    pub mismatches: Mask,
}

impl Raster {
    /// Returns `None` if the cubes are so small that the raster would have too many points.
    pub fn of(figure: &Figure, projection: &Projection) -> Option<Self> {
        let step = projection.shortest_edge() / STEPS_PER_EDGE;
        let bounds = Bounds::around(figure.extreme_points()).grown(2.0 * MAX_LINE_OFFSET * step);
        let size = [bounds.size().x, bounds.size().y].map(|side| (side / step) as usize + 1);
        let point_count = size[0].checked_mul(size[1]).filter(|&count| count < MAX_POINTS)?;
        let blank = Mask(vec![0; point_count.div_ceil(64)]);
        let mut raster = Self {
            origin: bounds.min,
            step,
            size,
            lines: blank.clone(),
            near_lines: blank,
            regions: figure.regions(),
        };
        for side in figure.sides() {
            for (index, position) in raster.around(&[side.from, side.to]) {
                let distance = side.distance(position) / step;
                if distance < LINE_HALF_WIDTH {
                    raster.lines.set(index);
                }
                if distance < MAX_LINE_OFFSET {
                    raster.near_lines.set(index);
                }
            }
        }
        Some(raster)
    }

    pub fn blank(&self) -> Mask {
        Mask(vec![0; self.words()])
    }

    /// The number of 64-bit words in each mask.
    pub fn words(&self) -> usize {
        self.lines.0.len()
    }

    /// The approximate number of points that a line along a cube's shortest edge covers.
    pub fn points_on_edge(&self) -> f64 {
        2.0 * LINE_HALF_WIDTH * STEPS_PER_EDGE
    }

    /// Whether `p` is in a region of the figure, or near one of its lines.
    pub fn encloses(&self, p: Point) -> bool {
        let [x, y] = [p.x - self.origin.x, p.y - self.origin.y].map(|at| at / self.step);
        (0.0..self.size[0] as f64).contains(&x)
            && (0.0..self.size[1] as f64).contains(&y)
            && (self.near_lines.contains(y as usize * self.size[0] + x as usize)
                || self.regions.iter().any(|region| region.contains(p)))
    }

    pub fn face(&self, corners: &[Point; 4]) -> Face {
        let mut face = Face { cover: self.blank(), interior: self.blank(), mismatches: self.blank() };
        for (index, position) in self.around(corners) {
            let distance = polygon::sides(corners)
                .map(|[from, to]| Segment::new(from, to).distance(position))
                .fold(f64::MAX, f64::min)
                / self.step;
            let is_within = polygon::contains(corners, position);
            let is_interior = is_within && distance > MAX_LINE_OFFSET;
            let is_extra_line = is_interior && self.lines.contains(index);
            let is_missing_edge = distance < LINE_HALF_WIDTH && !self.near_lines.contains(index);
            if is_within || distance < MAX_LINE_OFFSET {
                face.cover.set(index);
            }
            if is_interior {
                face.interior.set(index);
            }
            if is_extra_line || is_missing_edge {
                face.mismatches.set(index);
            }
        }
        face
    }

    /// The index and the position of each point in or near the bounding box of `corners`.
    fn around(&self, corners: &[Point]) -> impl Iterator<Item = (usize, Point)> + use<> {
        let Self { origin, step, size: [width, height], .. } = *self;
        let Bounds { min, max } = Bounds::around(corners.iter().map(|&corner| (corner - origin) / step))
            .grown(MAX_LINE_OFFSET + 1.0);
        let columns = min.x as usize..(max.x as usize).min(width);
        let rows = min.y as usize..(max.y as usize).min(height);
        rows.flat_map(move |y| {
            columns.clone().map(move |x| (y * width + x, origin + Point::new(x as f64, y as f64) * step))
        })
    }
}
