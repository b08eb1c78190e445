//! A change to a figure, kept by its places in the picture. Rival readings share those, and not their coordinates.

use super::snap;
use crate::figure::FigureError;
use crate::geometry::{Point, Segment};
use crate::stats::median;
use crate::vision::Reading;

/// Two readings have a side in common if they place it within this share of its length. Less takes their noise for a
/// change; more takes a side for its neighbour in a narrow fan.
const SAME_SIDE: f64 = 0.12;
/// The same for a circle or a dot, as a share of the figure.
const SAME_SPOT: f64 = 0.015;
/// The share of a side by which arithmetic may move it.
const ROUNDING: f64 = 1e-9;
/// A drop reaches this share of the usual side, or that of the figure if that is more. Less misses a rough point; more
/// takes the neighbour of a side that is gone already.
const DROP_OF_A_SIDE: f64 = 0.42;
const DROP_OF_THE_FIGURE: f64 = 0.02;

#[derive(Default)]
pub(super) struct Change {
    added: Vec<Segment>,
    dropped: Vec<Segment>,
    /// A point on each circle or dot that is dropped, and how near one must be to be it.
    erased: Vec<(Point, f64)>,
}

impl Change {
    /// `side` is in the coordinates of the figure.
    pub fn adding(reading: &Reading, side: Segment) -> Self {
        Self { added: vec![located(reading, side)], ..Self::default() }
    }

    /// None if nothing is near `place`.
    pub fn dropping(reading: &Reading, place: Point) -> Option<Self> {
        let (figure, at) = (&reading.figure, reading.point_at(place));
        let sides = sides(reading)
            .into_iter()
            .map(|side| (side.distance(place), Self { dropped: vec![side], ..Self::default() }));
        let rims =
            figure.circles().iter().map(|circle| circle.centre + (at - circle.centre).unit() * circle.radius);
        let size = reading.bounds().longer_side();
        let reach = SAME_SPOT * size;
        let spots = rims.chain(figure.dots().iter().copied()).map(|spot| reading.locate(spot));
        let spots =
            spots.map(|spot| (spot.distance(place), Self { erased: vec![(spot, reach)], ..Self::default() }));
        let (distance, nearest) = sides.chain(spots).min_by(|a, b| a.0.total_cmp(&b.0))?;
        let usual = match nearest.dropped[..] {
            [] => size / 4.0,
            _ => median(self::sides(reading).iter().map(Segment::length)),
        };
        (distance <= (DROP_OF_A_SIDE * usual).max(DROP_OF_THE_FIGURE * size)).then_some(nearest)
    }

    /// The sides by which `after` differs from `before`.
    pub fn between(before: &Reading, after: &Reading) -> Self {
        let (before, after) = (sides(before), sides(after));
        let lacking = |all: &[Segment], others: &[Segment]| {
            Vec::from_iter(
                all.iter().copied().filter(|side| !others.iter().any(|other| lies_on(side, other))),
            )
        };
        Self { added: lacking(&after, &before), dropped: lacking(&before, &after), erased: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.dropped.is_empty() && self.erased.is_empty()
    }

    /// Whether it adds or drops a side at `place`.
    pub fn touches(&self, place: Segment) -> bool {
        self.added
            .iter()
            .chain(&self.dropped)
            .any(|side| side.distance(place.middle()) <= SAME_SIDE * side.length())
    }

    /// `reading` with the change made to its figure. What it has or lacks already stays so.
    pub fn applied(&self, reading: &Reading) -> Result<Reading, FigureError> {
        let figure = &reading.figure;
        let (mut sides, mut circles, mut dots) =
            (figure.sides(), figure.circles().to_vec(), figure.dots().to_vec());
        let places = Vec::from_iter(sides.iter().map(|&side| located(reading, side)));
        let mut is_dropped = vec![false; sides.len()];
        for dropped in &self.dropped {
            // The very side if it is there, and else those into which it is cut here.
            let (ends, all) = (
                |k: usize| places[k].distance(dropped.from) + places[k].distance(dropped.to),
                0..places.len(),
            );
            match all.clone().find(|&k| ends(k) <= ROUNDING * dropped.length()) {
                Some(same) => is_dropped[same] = true,
                None => all.filter(|&k| lies_on(&places[k], dropped)).for_each(|k| is_dropped[k] = true),
            }
        }
        let cuts = sides
            .iter()
            .zip(&is_dropped)
            .filter(|side| *side.1)
            .flat_map(|(side, _)| [side.from, side.to])
            .collect();
        sides = sides.into_iter().zip(is_dropped).filter(|side| !side.1).map(|side| side.0).collect();
        for &(place, reach) in &self.erased {
            let (at, is_apart) =
                (reading.point_at(place), |point: Point| reading.locate(point).distance(place) > reach);
            circles.retain(|circle| is_apart(circle.centre + (at - circle.centre).unit() * circle.radius));
            dots.retain(|&dot| is_apart(dot));
        }
        let rough = self
            .added
            .iter()
            .map(|side| Segment::new(reading.point_at(side.from), reading.point_at(side.to)));
        sides.extend(rough.filter_map(|rough| snap::side(figure, rough, true)));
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
