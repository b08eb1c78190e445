//! Snaps a side that the user has drawn roughly to the one that was meant.
//!
//! Each end goes to a nearby corner or side. An end that is still free to move is then placed so that the side
//! passes through corners, or follows one of the figure's directions.

use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::{SortByNumber, median};

/// Largest distance that an end snaps, as a fraction of the median side. A higher value jumps to the wrong corner;
/// a lower one needs a steady finger.
const SNAP_REACH_OF_SIDE: f64 = 0.3;
/// Cap on that distance, as a fraction of the figure's size. A higher value pulls ends far in a figure of long
/// sides; a lower one needs a steady finger.
const MAX_SNAP_REACH_OF_FIGURE: f64 = 0.08;
/// Factor on the reach of an end whose position is known exactly. A higher value moves a line that was meant to be
/// close; a lower one leaves rounded coordinates short of their corner.
const EXACT_REACH_FACTOR: f64 = 0.4;
/// Sine of the largest angle by which a side is turned to one of the figure's directions. A higher value cannot
/// draw a narrow wedge; a lower one leaves a drawn box with no right angles.
const MAX_ALIGNMENT_SINE: f64 = 0.09;
/// The fractions of a side at which a line is likely to be meant to end.
const LIKELY_FRACTIONS: [f64; 5] = [1.0 / 2.0, 1.0 / 3.0, 2.0 / 3.0, 1.0 / 4.0, 3.0 / 4.0];

/// One end of a drawn side, and how freely it may move.
#[derive(Clone, Copy)]
enum End {
    /// On a corner or a dot.
    Fixed(Point),
    /// Anywhere on a side, preferably at the given point.
    Sliding(Segment, Point),
    /// Near nothing.
    Free(Point),
}

/// Snaps `rough`, which is in picture pixels, and returns it in the figure's coordinates. Returns `None` if both
/// ends snap to one point.
pub(super) fn side(reading: &Reading, rough: Segment, is_exact: bool) -> Option<Segment> {
    let figure = &reading.figure;
    let rough = Segment::new(reading.point_at(rough.from), reading.point_at(rough.to));
    let sides = figure.sides();
    let typical = if sides.is_empty() { rough.length() } else { median(sides.iter().map(Segment::length)) };
    let size = Bounds::around(figure.extreme_points()).longer_side().max(rough.length());
    let reach = (SNAP_REACH_OF_SIDE * typical).min(MAX_SNAP_REACH_OF_FIGURE * size)
        * if is_exact { EXACT_REACH_FACTOR } else { 1.0 };

    let mut ends = [rough.from, rough.to].map(|at| End::near(at, figure, &sides, reach));
    ends.sort_by_number(|end| match end {
        End::Fixed(_) => 0,
        End::Sliding(..) => 1,
        End::Free(_) => 2,
    });
    let rough_side = Segment::new(ends[0].point(), ends[1].point());
    // Until lines enclose something, a picture's perspective is not known, and so neither is what is parallel.
    let is_flat = reading.rereader.is_none() || figure.region_count() > 0;
    let (from, to) = match intended_axis(figure, rough_side, ends, reach).filter(|_| is_flat) {
        Some(axis) => (ends[0].on(axis, reach), ends[1].on(axis, reach)),
        None => (rough_side.from, rough_side.to),
    };
    // A length that is not finite is passed on, so that building the figure reports the error.
    (from.distance(to) > figure.tolerance() || !rough.length().is_finite()).then_some(Segment::new(from, to))
}

/// The line that a side is meant to lie on, unless its `ends` (the less free one first) already fix that. It goes
/// through the corners that it passes, since missing one by a hair would make slivers there.
fn intended_axis(figure: &Figure, rough: Segment, ends: [End; 2], reach: f64) -> Option<Axis> {
    if matches!(ends[1], End::Fixed(_)) {
        return None;
    }
    let drawn = Axis::of(&rough);
    let mut passed: Vec<_> =
        figure.corners().iter().copied().filter(|&corner| rough.distance(corner) < reach / 2.0).collect();
    passed.sort_by_number(|&corner| drawn.local(corner).x);
    let origin = passed.first().copied().filter(|_| !matches!(ends[0], End::Fixed(_))).unwrap_or(rough.from);

    let directions =
        figure.directions().iter().flat_map(|direction| [direction.along, direction.along.perpendicular()]);
    let turn = |along: &Point| along.cross(drawn.along).abs();
    let aligned = directions
        .min_by(|a, b| turn(a).total_cmp(&turn(b)))
        .filter(|along| turn(along) < MAX_ALIGNMENT_SINE);
    let aimed =
        passed.last().filter(|last| last.distance(origin) > 2.0 * reach).map(|&last| (last - origin).unit());
    let mut axes =
        [aimed, aligned, Some(drawn.along)].into_iter().flatten().map(|along| Axis { origin, along });
    axes.find(|axis| [rough.from, rough.to].iter().all(|&end| axis.local(end).y.abs() < reach))
}

impl End {
    /// Classifies an end at `at` by what lies within `reach` of it.
    fn near(at: Point, figure: &Figure, sides: &[Segment], reach: f64) -> Self {
        let nearest = |points: &mut dyn Iterator<Item = Point>, reach: f64| {
            points
                .min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
                .filter(|point| point.distance(at) <= reach)
        };
        // Two lines may stop short of the corner where they would meet.
        let lines: Vec<_> =
            figure.runs().iter().map(Axis::of).filter(|line| line.local(at).y.abs() <= reach).collect();
        let mut implied_corners = lines.iter().flat_map(|a| lines.iter().filter_map(|b| a.crossing(*b)));
        let mut corners =
            sides.iter().flat_map(|side| [side.from, side.to]).chain(figure.dots().iter().copied());
        if let Some(corner) = nearest(&mut corners, reach).or_else(|| nearest(&mut implied_corners, reach)) {
            return Self::Fixed(corner);
        }
        let side = sides.iter().min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        side.filter(|side| side.distance(at) <= reach).map_or(Self::Free(at), |side| {
            let mut fractions =
                LIKELY_FRACTIONS.into_iter().map(|fraction| side.from.towards(side.to, fraction));
            Self::Sliding(*side, nearest(&mut fractions, reach / 2.0).unwrap_or(side.nearest(at)))
        })
    }

    /// Moves the end onto `axis`, as far as it is free to.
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
