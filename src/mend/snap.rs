//! From a side that a finger drew to the one that was meant.

use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{SortByNumber, median};

/// An end reaches this share of the usual side, and at most the second share of the figure.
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

/// From the picture into the figure of `reading`. None if it has no length.
pub(super) fn side(reading: &Reading, rough: Segment, is_exact: bool) -> Option<Segment> {
    let (figure, rough) =
        (&reading.figure, Segment::new(reading.point_at(rough.from), reading.point_at(rough.to)));
    let sides = figure.sides();
    let usual = if sides.is_empty() { rough.length() } else { median(sides.iter().map(Segment::length)) };
    let size = Bounds::around(figure.extremes()).longer_side().max(rough.length());
    let reach = (OF_A_SIDE * usual).min(OF_THE_FIGURE * size) * if is_exact { EXACT } else { 1.0 };

    let mut ends = [rough.from, rough.to].map(|at| End::near(at, figure, &sides, reach));
    ends.sort_by_number(|end| match end {
        End::Fixed(_) => 0,
        End::Sliding(..) => 1,
        End::Free(_) => 2,
    });
    let rough_side = Segment::new(ends[0].point(), ends[1].point());
    // Until lines enclose something, a picture's perspective is not known, and so neither is what is parallel.
    let is_flat = reading.source.is_none() || figure.cells() > 0;
    let (from, to) = match course(figure, rough_side, ends, reach).filter(|_| is_flat) {
        Some(axis) => (ends[0].on(axis, reach), ends[1].on(axis, reach)),
        None => (rough_side.from, rough_side.to),
    };
    // What is not a number is left for the figure to refuse.
    (from.distance(to) > figure.tolerance() || !rough.length().is_finite()).then_some(Segment::new(from, to))
}

/// The line that a side is meant to lie on, unless its `ends`, the firmer first, already decide that. A line that
/// missed a corner by a hair would make slivers there.
fn course(figure: &Figure, rough: Segment, ends: [End; 2], reach: f64) -> Option<Axis> {
    if matches!(ends[1], End::Fixed(_)) {
        return None;
    }
    let drawn = Axis::of(&rough);
    let mut passed = Vec::from_iter(
        figure.corners().iter().copied().filter(|&corner| rough.distance(corner) < reach / 2.0),
    );
    passed.sort_by_number(|&corner| drawn.local(corner).x);
    let origin = passed.first().copied().filter(|_| !matches!(ends[0], End::Fixed(_))).unwrap_or(rough.from);

    let directions =
        figure.directions().iter().flat_map(|direction| [direction.along, direction.along.turned()]);
    let turn = |along: &Point| along.cross(drawn.along).abs();
    let aligned = directions.min_by(|a, b| turn(a).total_cmp(&turn(b))).filter(|along| turn(along) < ALIGNED);
    let aimed =
        passed.last().filter(|last| last.distance(origin) > 2.0 * reach).map(|&last| (last - origin).unit());
    let mut axes =
        [aimed, aligned, Some(drawn.along)].into_iter().flatten().map(|along| Axis { origin, along });
    axes.find(|axis| [rough.from, rough.to].iter().all(|&end| axis.local(end).y.abs() < reach))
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

    /// Moved onto `axis`, as far as it is free to.
    fn on(self, axis: Axis, reach: f64) -> Point {
        let nearest = axis.global(Point::new(axis.local(self.point()).x, 0.0));
        match self {
            Self::Fixed(point) => point,
            Self::Sliding(side, at) => {
                axis.crossing(Axis::of(&side)).filter(|to| to.distance(at) < 2.0 * reach).unwrap_or(nearest)
            }
            Self::Free(_) => nearest,
        }
    }

    fn point(self) -> Point {
        let (Self::Fixed(point) | Self::Sliding(_, point) | Self::Free(point)) = self;
        point
    }
}
