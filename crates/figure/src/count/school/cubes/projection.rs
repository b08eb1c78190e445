//! How a drawing of cubes shows their three kinds of edge.

use crate::figure::Figure;
use crate::geometry::{Point, polygon};
use crate::stats::{SortByNumber, mean, quantile};

/// Sides are of one kind within this many radians, and whole edges within this factor of the longest.
const PARALLEL: f64 = 0.17;
const WHOLE: f64 = 1.22;
/// Sides of no kind may be this share of all the lines, as slips of the reading.
const STRAY: f64 = 0.05;
/// No edge of a cube is drawn more than so many times as long as another.
const FORESHORTENED: f64 = 3.6;
/// No stack that is counted has more sides.
const MOST_SIDES: usize = 1500;

#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The nearest corner of the cube at the origin, on the floor.
    origin: Point,
    /// The two steps along the floor that lead towards the viewer, the steeper last, and the step up.
    steps: [Point; 2],
    up: Point,
}

impl Projection {
    /// None unless the figure's lines go three ways, and make faces of all three kinds.
    pub fn of(figure: &Figure, down: Point) -> Option<Self> {
        if figure.corners().len() > MOST_SIDES / 2 || figure.directions().len() < 3 {
            return None;
        }
        let mut sides = Vec::from_iter(figure.sides().iter().map(|side| side.to - side.from));
        let total: f64 = sides.iter().map(|side| side.length()).sum();
        let mut edges = [(); 3].map(|()| {
            let weight = |way: Point| {
                sides.iter().filter(|side| side.slant(way) < PARALLEL).map(|side| side.length()).sum::<f64>()
            };
            let way = figure
                .directions()
                .iter()
                .map(|direction| direction.along)
                .max_by(|a, b| weight(*a).total_cmp(&weight(*b)))
                .unwrap_or_default();
            let own = Vec::from_iter(
                sides
                    .extract_if(.., |side| side.slant(way) < PARALLEL)
                    .map(|side| side * side.dot(way).signum()),
            );
            let longest = quantile(own.iter().map(|side| side.length()), 0.8);
            let whole =
                || own.iter().filter(|side| (longest / WHOLE..longest * WHOLE).contains(&side.length()));
            Point::new(mean(whole().map(|side| side.x)), mean(whole().map(|side| side.y)))
        });
        let lengths = edges.map(Point::length);
        let is_cubic = lengths.iter().all(|&a| lengths.iter().all(|&b| a < FORESHORTENED * b));
        if !is_cubic
            || sides.iter().map(|side| side.length()).sum::<f64>() > STRAY * total
            || !has_every_face(figure, edges)
        {
            return None;
        }
        edges.sort_by_number(|edge| -edge.slant(down));
        let [level, steep, up] = edges;
        let (steep, across) = (steep * steep.dot(down).signum(), down.turned());
        let level = level * -(level.dot(across) * steep.dot(across)).signum();
        // Of the lowest corners, the one that is farthest along a level edge.
        let nearness = |p: &Point| p.dot(down) + 0.1 * p.dot(level.unit());
        let lowest =
            figure.corners().iter().map(|p| p.dot(down)).fold(f64::MIN, f64::max) - 0.4 * steep.dot(down);
        let origin = figure
            .corners()
            .iter()
            .copied()
            .filter(|p| p.dot(down) > lowest)
            .max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
        Some(Self { origin, steps: [level, steep], up: up * -up.dot(down).signum() })
    }

    pub fn shortest_edge(&self) -> f64 {
        self.steps[0].length().min(self.steps[1].length()).min(self.up.length())
    }

    /// Whether the first step leads to the left.
    pub fn is_mirrored(&self) -> bool {
        self.up.cross(self.steps[0]) < 0.0
    }

    /// The top and the two sides that face the viewer, of the cube at a `place` and on a `level` from 0.
    pub fn faces(&self, place: [i32; 2], level: usize) -> [[Point; 4]; 3] {
        let ([a, b], near) = (self.steps, self.near_top(place, level));
        [[-a, -b], [-a, -self.up], [-b, -self.up]].map(|[u, v]| [near, near + u, near + u + v, near + v])
    }

    pub fn outline(&self, place: [i32; 2], level: usize) -> [Point; 6] {
        let ([a, b], up) = (self.steps, self.up);
        [a, a + b, b, b + up, up, a + up].map(|back| self.near_top(place, level) - back)
    }

    fn near_top(&self, [x, y]: [i32; 2], level: usize) -> Point {
        self.origin
            + self.steps[0] * f64::from(x)
            + self.steps[1] * f64::from(y)
            + self.up * (level + 1) as f64
    }
}

/// Whether, for each two of the `edges`, some region is a whole face between them.
fn has_every_face(figure: &Figure, edges: [Point; 3]) -> bool {
    let regions = figure.regions();
    [[0, 1], [1, 2], [2, 0]].iter().all(|pair| {
        let [a, b] = pair.map(|k| edges[k]);
        regions.iter().any(|region| {
            let is_along =
                |[from, to]: &[Point; 2]| (*to - *from).slant(a).min((*to - *from).slant(b)) < PARALLEL;
            let share = region.area / a.cross(b).abs();
            let along: f64 =
                polygon::sides(&region.corners).filter(is_along).map(|[from, to]| from.distance(to)).sum();
            (WHOLE.powi(-2)..WHOLE.powi(2)).contains(&share)
                && along * WHOLE > 2.0 * (a.length() + b.length())
        })
    })
}
