//! Estimates how a drawing of cubes is projected: the vector that each of a cube's three edges is drawn as.

use crate::figure::Figure;
use crate::geometry::{Point, polygon};
use crate::stats::{SortByNumber, mean, quantile};

/// Largest angle, in radians, between a side and the cube edge that it is taken for. A higher value confuses two edges
/// of an oblique drawing; a lower one rejects freehand drawings.
const MAX_EDGE_ANGLE: f64 = 0.17;
/// Largest ratio between a side's length and the typical one for the side to be a whole edge. A higher value takes
/// partly hidden edges for whole ones; a lower one rejects uneven drawings.
const MAX_EDGE_RATIO: f64 = 1.22;
/// Largest share of the total line length that may follow none of the three edges. A higher value takes other figures
/// for stacks; a lower one rejects a stack for one misread line.
const MAX_STRAY_SHARE: f64 = 0.05;
/// Largest ratio between the drawn lengths of two edges of a cube. A higher value takes long boxes for cubes; a lower
/// one rejects oblique drawings with a short depth edge.
const MAX_FORESHORTENING: f64 = 3.6;
/// Most sides in a drawing of cubes, estimated as twice its corners. A higher value is slower on figures that are no
/// stack; a lower one refuses large stacks.
const MAX_SIDES: usize = 1500;

/// The parallel projection from the stack's coordinates to the figure's.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    /// The nearest corner of the cube at the origin, on the floor.
    origin: Point,
    /// The two edges along the floor, pointing towards the viewer. The steeper one is last.
    floor_edges: [Point; 2],
    /// The vertical edge, pointing up.
    up: Point,
}

impl Projection {
    /// Returns `None` unless the figure's lines run in three directions and make faces of all three kinds.
    pub fn of(figure: &Figure, down: Point) -> Option<Self> {
        if figure.corners().len() > MAX_SIDES / 2 || figure.directions().len() < 3 {
            return None;
        }
        let mut sides: Vec<_> = figure.sides().iter().map(|side| side.to - side.from).collect();
        let total: f64 = sides.iter().map(|side| side.length()).sum();
        let mut edges = [(); 3].map(|()| take_commonest_edge(figure, &mut sides));
        let lengths = edges.map(Point::length);
        let is_cubic = lengths.iter().all(|&a| lengths.iter().all(|&b| a < MAX_FORESHORTENING * b));
        let stray_length: f64 = sides.iter().map(|side| side.length()).sum();
        if !is_cubic || stray_length > MAX_STRAY_SHARE * total || !has_every_face(figure, edges) {
            return None;
        }
        edges.sort_by_number(|edge| -edge.angle_between_lines(down));
        let [level, steep, up] = edges;
        let (steep, across) = (steep * steep.dot(down).signum(), down.perpendicular());
        let level = level * -(level.dot(across) * steep.dot(across)).signum();
        // Of the lowest corners, the one that is farthest along a level edge.
        let nearness = |p: &Point| p.dot(down) + 0.1 * p.dot(level.unit());
        let lowest =
            figure.corners().iter().map(|p| p.dot(down)).fold(f64::MIN, f64::max) - 0.4 * steep.dot(down);
        let low_corners = figure.corners().iter().copied().filter(|p| p.dot(down) > lowest);
        let origin = low_corners.max_by(|a, b| nearness(a).total_cmp(&nearness(b)))?;
        Some(Self { origin, floor_edges: [level, steep], up: up * -up.dot(down).signum() })
    }

    pub fn shortest_edge(&self) -> f64 {
        self.floor_edges[0].length().min(self.floor_edges[1].length()).min(self.up.length())
    }

    /// Whether the first floor edge points to the left.
    pub fn is_mirrored(&self) -> bool {
        self.up.cross(self.floor_edges[0]) < 0.0
    }

    /// The top and the two visible sides of the cube at `position` on the floor plan and at `level`, counted from 0.
    pub fn faces(&self, position: [i32; 2], level: usize) -> [[Point; 4]; 3] {
        let ([a, b], near) = (self.floor_edges, self.near_top(position, level));
        [[-a, -b], [-a, -self.up], [-b, -self.up]].map(|[u, v]| [near, near + u, near + u + v, near + v])
    }

    /// The hexagonal silhouette of a cube.
    pub fn outline(&self, position: [i32; 2], level: usize) -> [Point; 6] {
        let ([a, b], up) = (self.floor_edges, self.up);
        [a, a + b, b, b + up, up, a + up].map(|back| self.near_top(position, level) - back)
    }

    /// The top corner of a cube that is nearest to the viewer.
    fn near_top(&self, [x, y]: [i32; 2], level: usize) -> Point {
        self.origin
            + self.floor_edges[0] * f64::from(x)
            + self.floor_edges[1] * f64::from(y)
            + self.up * (level + 1) as f64
    }
}

/// Removes from `sides` those in the direction that has the most total length, and estimates a cube's edge from them.
fn take_commonest_edge(figure: &Figure, sides: &mut Vec<Point>) -> Point {
    let total_length = |along: Point| {
        sides
            .iter()
            .filter(|side| side.angle_between_lines(along) < MAX_EDGE_ANGLE)
            .map(|side| side.length())
            .sum::<f64>()
    };
    let directions = figure.directions().iter().map(|direction| direction.along);
    let along = directions.max_by(|a, b| total_length(*a).total_cmp(&total_length(*b))).unwrap_or_default();
    let parallel = sides.extract_if(.., |side| side.angle_between_lines(along) < MAX_EDGE_ANGLE);
    let aligned: Vec<_> = parallel.map(|side| side * side.dot(along).signum()).collect();
    // Partly hidden edges are shorter, so only the long sides are averaged.
    let typical = quantile(aligned.iter().map(|side| side.length()), 0.8);
    let whole_lengths = typical / MAX_EDGE_RATIO..typical * MAX_EDGE_RATIO;
    let whole = || aligned.iter().filter(|side| whole_lengths.contains(&side.length()));
    Point::new(mean(whole().map(|side| side.x)), mean(whole().map(|side| side.y)))
}

/// Whether, for each two of the `edges`, some region is a whole face between them.
fn has_every_face(figure: &Figure, edges: [Point; 3]) -> bool {
    let regions = figure.regions();
    [[0, 1], [1, 2], [2, 0]].iter().all(|pair| {
        let [a, b] = pair.map(|k| edges[k]);
        regions.iter().any(|region| {
            let is_along = |[from, to]: &[Point; 2]| {
                (*to - *from).angle_between_lines(a).min((*to - *from).angle_between_lines(b))
                    < MAX_EDGE_ANGLE
            };
            let share = region.area / a.cross(b).abs();
            let along: f64 =
                polygon::sides(&region.corners).filter(is_along).map(|[from, to]| from.distance(to)).sum();
            (MAX_EDGE_RATIO.powi(-2)..MAX_EDGE_RATIO.powi(2)).contains(&share)
                && along * MAX_EDGE_RATIO > 2.0 * (a.length() + b.length())
        })
    })
}
