//! A change to a figure, kept by its places in the picture. Rival readings share those, and not their coordinates.

use super::{dot, snap};
use crate::reading::{Doubt, Reading};
use gridcount_figure::FigureError;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::median;

/// Two readings have a side in common if they place it within this share of its length.
const SAME_SIDE: f64 = 0.12;
/// The same for a circle or a dot, as a share of the figure.
const SAME_SPOT: f64 = 0.015;
/// The share of a side by which arithmetic may move it.
const ROUNDING: f64 = 1e-9;
/// A drop reaches this share of the usual side, or that of the figure if that is more.
const DROP_OF_A_SIDE: f64 = 0.42;
const DROP_OF_THE_FIGURE: f64 = 0.02;

#[derive(Clone, Copy)]
pub(super) enum Change {
    Add(Segment),
    AddDot(Point),
    Drop(Segment),
    /// A point on a circle or dot, and how near one must be to be it.
    Erase(Point, f64),
}

impl Change {
    /// None if nothing is near `place`.
    pub fn dropping(reading: &Reading, place: Point) -> Option<Self> {
        let (figure, at) = (&reading.figure, reading.point_at(place));
        let sides = sides(reading).into_iter().map(|side| (side.distance(place), Self::Drop(side)));
        let rims =
            figure.circles().iter().map(|circle| circle.centre + (at - circle.centre).unit() * circle.radius);
        let size = reading.bounds().longer_side();
        let reach = SAME_SPOT * size;
        let spots = rims.chain(figure.dots().iter().copied()).map(|spot| reading.locate(spot));
        let spots = spots.map(|spot| (spot.distance(place), Self::Erase(spot, reach)));
        let (distance, nearest) = sides.chain(spots).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let usual = match nearest {
            Self::Erase(..) => size / 4.0,
            _ => median(self::sides(reading).iter().map(Segment::length)),
        };
        (distance <= (DROP_OF_A_SIDE * usual).max(DROP_OF_THE_FIGURE * size)).then_some(nearest)
    }

    /// Whether it adds or drops a side, or a circle, at the place of a `doubt`.
    pub fn touches(&self, doubt: &Doubt) -> bool {
        let at = doubt.place.middle();
        doubt.is_local()
            && match *self {
                Self::Add(side) | Self::Drop(side) => side.distance(at) <= SAME_SIDE * side.length(),
                Self::Erase(place, reach) => place.distance(at) <= reach,
                Self::AddDot(_) => false,
            }
    }

    /// Whether the figure of `reading` is as this change would have it.
    pub fn shows_in(&self, reading: &Reading) -> bool {
        let has = |own: &Segment| sides(reading).iter().any(|side| lies_on(side, own) || lies_on(own, side));
        match self {
            Self::Add(side) => has(side),
            Self::Drop(side) => !has(side),
            Self::AddDot(_) | Self::Erase(..) => false,
        }
    }

    /// `reading` with the change made to its figure. What it has or lacks already stays so.
    pub fn applied(&self, reading: &Reading) -> Result<Reading, FigureError> {
        let figure = &reading.figure;
        let (mut sides, mut circles, mut dots) =
            (figure.sides(), figure.circles().to_vec(), figure.dots().to_vec());
        let mut cuts = Vec::new();
        match *self {
            Self::Add(side) => sides.extend(snap::side(reading, side, true)),
            Self::AddDot(place) => dots.extend(dot::snapped(figure, reading.point_at(place))),
            Self::Drop(dropped) => {
                // The very side if it is there, and else those into which it is cut here.
                let is_same = |side: &Segment| {
                    let place = located(reading, *side);
                    place.distance(dropped.from) + place.distance(dropped.to) <= ROUNDING * dropped.length()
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
                let (at, is_apart) =
                    (reading.point_at(place), |point: Point| reading.locate(point).distance(place) > reach);
                circles
                    .retain(|circle| is_apart(circle.centre + (at - circle.centre).unit() * circle.radius));
                dots.retain(|&dot| is_apart(dot));
            }
        }
        Ok(Reading { figure: figure.remade(&sides, &circles, &dots, cuts)?, ..reading.clone() })
    }
}

fn sides(reading: &Reading) -> Vec<Segment> {
    reading.figure.sides().into_iter().map(|side| located(reading, side)).collect()
}

fn located(reading: &Reading, side: Segment) -> Segment {
    Segment::new(reading.locate(side.from), reading.locate(side.to))
}

/// Whether the middle of `side` is on `other`, and they go the same way.
fn lies_on(side: &Segment, other: &Segment) -> bool {
    other.distance(side.middle()) <= SAME_SIDE * side.length().min(other.length())
        && (side.to - side.from).unit().cross((other.to - other.from).unit()).abs() <= SAME_SIDE
}
