//! From a side that a finger drew to the one that was meant.

use crate::figure::Figure;
use crate::geometry::{Axis, Bounds, Point, Segment};
use crate::stats::median;

/// An end reaches this share of the usual side, and at most the second share of the figure. Less leaves a sloppy
/// side loose; more cannot draw between two corners.
const OF_A_SIDE: f64 = 0.3;
const OF_THE_FIGURE: f64 = 0.08;
/// The reach of an end that is known exactly, as a share of that. More moves a line that was meant to be close.
const EXACT: f64 = 0.4;
/// A side within this sine of one of the figure's directions takes it, if an end is free to move. Less leaves a
/// drawn box with no right angles; more cannot draw a narrow wedge.
const ALIGNED: f64 = 0.09;
/// The shares of a side at which a line that ends on it is likely to be meant.
const FRACTIONS: [f64; 5] = [1.0 / 2.0, 1.0 / 3.0, 2.0 / 3.0, 1.0 / 4.0, 3.0 / 4.0];

/// Where an end may go.
#[derive(Clone, Copy)]
enum End {
    Fixed(Point),
    /// Anywhere on a side, and best at that point.
    Sliding(Segment, Point),
    Free(Point),
}

/// None if it has no length.
pub(super) fn side(figure: &Figure, rough: Segment, is_exact: bool) -> Option<Segment> {
    let sides = figure.sides();
    let usual = if sides.is_empty() { rough.length() } else { median(sides.iter().map(Segment::length)) };
    let size = Bounds::around(figure.extremes()).longer_side().max(rough.length());
    let reach = (OF_A_SIDE * usual).min(OF_THE_FIGURE * size) * if is_exact { EXACT } else { 1.0 };

    let mut ends = [rough.from, rough.to].map(|at| End::near(at, figure, &sides, reach));
    ends.sort_by_key(|end| match end {
        End::Fixed(_) => 0,
        End::Sliding(..) => 1,
        End::Free(_) => 2,
    });
    let (from, to) = (ends[0].point(), ends[1].point());
    let directions =
        figure.directions().iter().flat_map(|direction| [direction.along, direction.along.turned()]);
    let turn = |along: &Point| along.cross((to - from).unit()).abs();
    let along = directions.min_by(|a, b| turn(a).total_cmp(&turn(b))).filter(|along| turn(along) < ALIGNED);
    let aligned = along.and_then(|along| match ends[1] {
        End::Fixed(_) => None,
        End::Sliding(side, _) => Axis { origin: from, along }.crossing(Axis::of(&side)),
        End::Free(at) => Some(from + along * along.dot(at - from)),
    });
    let to = aligned.filter(|aligned| aligned.distance(to) < reach).unwrap_or(to);
    // What is not a number is left for the figure to refuse.
    (from.distance(to) > figure.tolerance() || !rough.length().is_finite()).then_some(Segment::new(from, to))
}

impl End {
    fn near(at: Point, figure: &Figure, sides: &[Segment], reach: f64) -> Self {
        let nearest = |points: &mut dyn Iterator<Item = Point>, reach: f64| {
            points
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
                .filter(|point| point.distance(at) <= reach)
        };
        // Two lines may stop short of the corner where they would meet.
        let lines =
            Vec::from_iter(figure.runs().iter().map(Axis::of).filter(|line| line.local(at).y.abs() <= reach));
        let mut lost = lines.iter().flat_map(|a| lines.iter().filter_map(|b| a.crossing(*b)));
        let mut corners =
            sides.iter().flat_map(|side| [side.from, side.to]).chain(figure.dots().iter().copied());
        if let Some(corner) = nearest(&mut corners, reach).or_else(|| nearest(&mut lost, reach)) {
            return Self::Fixed(corner);
        }
        let side = sides.iter().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        side.filter(|side| side.distance(at) <= reach).map_or(Self::Free(at), |side| {
            let mut fractions = FRACTIONS.into_iter().map(|share| side.from.towards(side.to, share));
            Self::Sliding(*side, nearest(&mut fractions, reach / 2.0).unwrap_or(side.nearest(at)))
        })
    }

    fn point(self) -> Point {
        let (Self::Fixed(point) | Self::Sliding(_, point) | Self::Free(point)) = self;
        point
    }
}
