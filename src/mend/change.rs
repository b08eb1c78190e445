//! One change to a figure: a side, dot or circle that is added or removed.
//!
//! It is stored in picture pixels, so that it can also be applied to the alternative readings, whose figures have
//! other coordinates.

use super::{dot, snap};
use crate::reading::{Doubt, Reading};
use gridcount_figure::FigureError;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::median;

/// Largest offset between two readings of one side, as a fraction of its length. It is also the sine of the largest
/// angle between them. A higher value changes a neighbouring side too; a lower one misses the side in an
/// alternative reading.
const MAX_SAME_SIDE_OFFSET: f64 = 0.12;
/// Largest offset between two readings of one dot or circle, as a fraction of the figure's size. A higher value
/// erases its neighbours too; a lower one misses it in an alternative reading.
const MAX_SAME_SPOT_OFFSET: f64 = 0.015;
/// Largest distance that rounding moves a side, as a fraction of its length. A higher value takes a longer side for
/// the same one; a lower one fails to recognise the very same side.
const MAX_ROUNDING_ERROR: f64 = 1e-9;
/// Largest distance from a tap to what it drops, as a fraction of the median side. A higher value drops a side for
/// a tap in the middle of a cell; a lower one needs a steady finger.
const DROP_REACH_OF_SIDE: f64 = 0.42;
/// Floor on that distance, as a fraction of the figure's size. A higher value drops a side for a tap that is far
/// from it; a lower one needs a steady finger on a fine grid.
const MIN_DROP_REACH_OF_FIGURE: f64 = 0.02;

/// A change to a figure, in picture pixels.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Add(Segment),
    AddDot(Point),
    Drop(Segment),
    /// Removes the circles and dots that pass within the given distance of a point.
    Erase(Point, f64),
}

impl Change {
    /// The change that removes the side, circle or dot nearest to `place`. Returns `None` if nothing is near.
    pub fn drop_nearest(reading: &Reading, place: Point) -> Option<Self> {
        let figure = &reading.figure;
        let at = reading.point_at(place);
        let sides = sides(reading).into_iter().map(|side| (side.distance(place), Self::Drop(side)));
        let rims =
            figure.circles().iter().map(|circle| circle.centre + (at - circle.centre).unit() * circle.radius);
        let size = reading.bounds().longer_side();
        let reach = MAX_SAME_SPOT_OFFSET * size;
        let spots = rims.chain(figure.dots().iter().copied()).map(|spot| reading.locate(spot));
        let spots = spots.map(|spot| (spot.distance(place), Self::Erase(spot, reach)));
        let (distance, nearest) = sides.chain(spots).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let typical = match nearest {
            Self::Erase(..) => size / 4.0,
            _ => median(self::sides(reading).iter().map(Segment::length)),
        };
        (distance <= (DROP_REACH_OF_SIDE * typical).max(MIN_DROP_REACH_OF_FIGURE * size)).then_some(nearest)
    }

    /// Whether it adds or drops a side, or a circle, at the place of a `doubt`.
    pub fn touches(&self, doubt: &Doubt) -> bool {
        let at = doubt.place.middle();
        doubt.is_local()
            && match *self {
                Self::Add(side) | Self::Drop(side) => {
                    side.distance(at) <= MAX_SAME_SIDE_OFFSET * side.length()
                }
                Self::Erase(place, reach) => place.distance(at) <= reach,
                Self::AddDot(_) => false,
            }
    }

    /// Whether the figure of `reading` has the added side, or lacks the dropped one.
    pub fn shows_in(&self, reading: &Reading) -> bool {
        let has = |own: &Segment| sides(reading).iter().any(|side| lies_on(side, own) || lies_on(own, side));
        match self {
            Self::Add(side) => has(side),
            Self::Drop(side) => !has(side),
            Self::AddDot(_) | Self::Erase(..) => false,
        }
    }

    /// Returns `reading` with the change made to its figure. Adding what it has, or dropping what it lacks, does
    /// nothing.
    pub fn applied(&self, reading: &Reading) -> Result<Reading, FigureError> {
        let figure = &reading.figure;
        let mut sides = figure.sides();
        let mut circles = figure.circles().to_vec();
        let mut dots = figure.dots().to_vec();
        let mut cuts = Vec::new();
        match *self {
            Self::Add(side) => sides.extend(snap::side(reading, side, true)),
            Self::AddDot(place) => dots.extend(dot::snapped(figure, reading.point_at(place))),
            Self::Drop(dropped) => {
                // Drop the identical side if there is one. Otherwise this reading cuts it into several, so drop
                // those.
                let is_same = |side: &Segment| {
                    let place = located(reading, *side);
                    place.distance(dropped.from) + place.distance(dropped.to)
                        <= MAX_ROUNDING_ERROR * dropped.length()
                };
                let gone = match sides.iter().position(is_same) {
                    Some(same) => vec![sides.remove(same)],
                    None => {
                        sides.extract_if(.., |side| lies_on(&located(reading, *side), &dropped)).collect()
                    }
                };
                cuts.extend(gone.iter().flat_map(|side| [side.from, side.to]));
            }
            Self::Erase(place, reach) => {
                let at = reading.point_at(place);
                let is_apart = |point: Point| reading.locate(point).distance(place) > reach;
                circles
                    .retain(|circle| is_apart(circle.centre + (at - circle.centre).unit() * circle.radius));
                dots.retain(|&dot| is_apart(dot));
            }
        }
        Ok(Reading { figure: figure.rebuilt(&sides, &circles, &dots, cuts)?, ..reading.clone() })
    }
}

/// The sides of `reading`, in picture pixels.
fn sides(reading: &Reading) -> Vec<Segment> {
    reading.figure.sides().into_iter().map(|side| located(reading, side)).collect()
}

/// Converts a `side` of the figure to picture pixels.
fn located(reading: &Reading, side: Segment) -> Segment {
    Segment::new(reading.locate(side.from), reading.locate(side.to))
}

/// Whether the middle of `side` is on `other`, and the two are parallel.
fn lies_on(side: &Segment, other: &Segment) -> bool {
    other.distance(side.middle()) <= MAX_SAME_SIDE_OFFSET * side.length().min(other.length())
        && (side.to - side.from).unit().cross((other.to - other.from).unit()).abs() <= MAX_SAME_SIDE_OFFSET
}
