//! The square and the triangular lattice, in integer coordinates.

use crate::count::Shape;
use crate::geometry::Point;

/// A point of a lattice, as a number of steps along each of its first two directions.
pub(super) type Node = [i32; 2];

/// Two neighbouring nodes, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Edge(pub [Node; 2]);

/// The arrangement that the matches lie in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Lattice {
    Square,
    /// The lattice whose first two directions are 60° apart.
    Triangular,
}

impl Edge {
    pub fn new(a: Node, b: Node) -> Self {
        Self([a.min(b), a.max(b)])
    }

    /// The edges along the straight line between two nodes, which must follow a direction of the lattice.
    pub fn between(from: Node, to: Node) -> impl Iterator<Item = Self> {
        let offset = minus(to, from);
        let node = move |steps| plus(from, offset.map(|part| part.signum() * steps));
        (0..offset[0].abs().max(offset[1].abs())).map(move |steps| Self::new(node(steps), node(steps + 1)))
    }

    pub fn map(self, to: impl Fn(Node) -> Node) -> Self {
        Self::new(to(self.0[0]), to(self.0[1]))
    }
}

pub(super) fn plus(a: Node, b: Node) -> Node {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) fn minus(a: Node, b: Node) -> Node {
    [a[0] - b[0], a[1] - b[1]]
}

impl Lattice {
    pub fn shape(self) -> Shape {
        match self {
            Self::Square => Shape::Square,
            Self::Triangular => Shape::Triangle,
        }
    }

    /// One step in each direction.
    pub fn steps(self) -> &'static [Node] {
        match self {
            Self::Square => &[[1, 0], [0, 1]],
            Self::Triangular => &[[1, 0], [0, 1], [-1, 1]],
        }
    }

    /// The corners of each orientation of a unit cell. Multiplying them gives the corners of a larger shape.
    pub fn cells(self) -> &'static [&'static [Node]] {
        match self {
            Self::Square => &[&[[0, 0], [1, 0], [1, 1], [0, 1]]],
            Self::Triangular => &[&[[0, 0], [1, 0], [0, 1]], &[[0, 0], [-1, 0], [0, -1]]],
        }
    }

    /// Where a node lies, with the first direction along x and a match as the unit.
    pub fn point(self, [along, across]: Node) -> Point {
        Point::new(along.into(), 0.0) + self.second_axis() * f64::from(across)
    }

    /// The reverse of [`Lattice::point`], for any point.
    pub fn coordinates(self, point: Point) -> [f64; 2] {
        let across = point.y / self.second_axis().y;
        [point.x - across * self.second_axis().x, across]
    }

    /// Every rotation and reflection that preserves the lattice and its origin, starting with the identity.
    pub fn symmetries(self) -> impl Iterator<Item = impl Fn(Node) -> Node> {
        let turn = move |[a, b]: Node, _| if self == Self::Square { [-b, a] } else { [-b, a + b] };
        let symmetry = move |turns, mirrors| {
            move |[a, b]: Node| (0..turns).fold(if mirrors { [b, a] } else { [a, b] }, turn)
        };
        (0..2 * self.steps().len())
            .flat_map(move |turns| [false, true].map(|mirrors| symmetry(turns, mirrors)))
    }

    fn second_axis(self) -> Point {
        match self {
            Self::Square => Point::new(0.0, 1.0),
            Self::Triangular => Point::new(0.5, 0.75_f64.sqrt()),
        }
    }
}
