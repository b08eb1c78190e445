//! [`Figure`]: a puzzle as exact geometry, made from segments, circles and dots or parsed from a file.
//!
//! Building one merges segments into runs (whole straight lines), finds the corners where runs meet, and removes
//! duplicates and rounding errors. The shape searches rely on the result being ordered: runs are sorted by direction,
//! parallel runs by their offset, and each run's crossings by the index of the other run. Runs that pass through one
//! point share one corner.

mod cell;
mod crossings;
mod error;
mod hatching;
mod json;
mod near_miss;
mod regions;
mod runs;
mod sides;
mod tolerance;
mod typed;

use std::ops::Range;
use std::sync::Arc;

pub use error::FigureError;
pub use json::decimal;
pub use regions::Region;
pub(crate) use runs::parallel_families;

use crate::geometry::{Circle, Point, Segment};

/// Most segments in a figure: about a 1,400 × 1,400 grid given edge by edge. A higher value allows more memory use; a
/// lower one refuses such grids.
const MAX_SEGMENTS: usize = 4_000_000;
/// Most circles in a figure. Removing duplicates and finding copies compare every pair, so a higher value is slow; a
/// lower one refuses larger figures.
const MAX_CIRCLES: usize = 5_000;
/// Most dots in a figure: a 32 × 32 board, which already holds 178 million triangles. The searches take at least cubic
/// time, so a higher value is slow; a lower one refuses that board.
pub const MAX_DOTS: usize = 1_024;
/// Largest magnitude of a coordinate; its inverse is the smallest tolerance. With a much higher value, products of
/// coordinates overflow an `f64`; a lower one refuses more choices of unit.
const MAX_COORDINATE: f64 = 1e50;

/// The lines, circles and dots of a puzzle, in any unit. Cloning is cheap.
///
/// ```
/// # use gridcount_figure::Figure;
/// let figure = Figure::parse("+--+--+\n|  |  |\n+--+--+")?;
/// assert_eq!((figure.runs().len(), figure.corners().len()), (5, 6));
/// # Ok::<(), gridcount_figure::FigureError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure(Arc<FigureData>);

/// The contents of a [`Figure`], shared between its clones.
#[derive(Debug)]
struct FigureData {
    runs: Vec<Segment>,
    directions: Vec<Direction>,
    /// For each run, its index in `directions`.
    direction_of: Vec<u32>,
    crossings: Vec<Vec<Crossing>>,
    corners: Vec<Point>,
    circles: Vec<Circle>,
    dots: Vec<Point>,
    tolerance: f64,
    /// The length of one match.
    match_length: f64,
    /// Points that were corners before an edit. Sides are still split there, so that one edit does not change which
    /// side the next one refers to.
    cuts: Vec<Point>,
    note: Option<&'static str>,
    names: Vec<(String, Point)>,
}

/// A family of parallel runs.
#[derive(Clone, Debug)]
pub struct Direction {
    /// The unit vector from each run's start towards its end.
    pub along: Point,
    /// The indices of the family's runs in [`Figure::runs`].
    pub(crate) runs: Range<usize>,
    /// How far rounding may have rotated `along`, in radians.
    pub(crate) angle_tolerance: f64,
}

/// A meeting of one run with another, as listed by [`Figure::crossings`].
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The index of the other run.
    pub(crate) run: u32,
    /// The index of the corner where they meet.
    pub(crate) corner: u32,
}

impl Figure {
    /// Joins collinear segments that touch into whole runs, and finds where the runs cross.
    ///
    /// Coordinates are exact up to their rounding, so `0.866` serves for √3/2. Repeats are
    /// dropped, as are segments of no length and circles of no radius.
    ///
    /// # Errors
    ///
    /// A number is not finite, a radius is negative, or the figure is too large to count.
    pub fn new(segments: &[Segment], circles: &[Circle], dots: &[Point]) -> Result<Self, FigureError> {
        validate("segment", segments, MAX_SEGMENTS, |s| in_range(s.from) && in_range(s.to))?;
        validate("circle", circles, MAX_CIRCLES, |c| {
            in_range(c.centre) && (0.0..=MAX_COORDINATE).contains(&c.radius)
        })?;
        validate("dot", dots, MAX_DOTS, |&dot| in_range(dot))?;

        let tolerance = tolerance::estimate(segments, circles, dots).max(MAX_COORDINATE.recip());
        Self::with_tolerance(segments, circles, dots, tolerance)
    }

    /// Builds a figure from valid parts, treating points within `tolerance` of each other as one.
    fn with_tolerance(
        segments: &[Segment],
        circles: &[Circle],
        dots: &[Point],
        tolerance: f64,
    ) -> Result<Self, FigureError> {
        let (runs, directions) = runs::join(segments, tolerance);
        let (crossings, corners) = crossings::find(&runs, &directions, tolerance)?;
        let mut circles = deduplicated(circles, |a, b| {
            a.centre.distance(b.centre).max((a.radius - b.radius).abs()) <= tolerance
        });
        circles.retain(|circle| circle.radius > tolerance);
        let dots = deduplicated(dots, |a, b| a.distance(b) <= tolerance);
        let direction_of =
            directions.iter().zip(0..).flat_map(|(d, index)| d.runs.clone().map(move |_| index)).collect();
        let lengths = segments.iter().map(Segment::length).filter(|&length| length > tolerance);
        let stick = lengths.fold(f64::INFINITY, f64::min);
        let data = FigureData {
            runs,
            directions,
            direction_of,
            crossings,
            corners,
            circles,
            dots,
            tolerance,
            match_length: stick,
            cuts: Vec::new(),
            note: None,
            names: Vec::new(),
        };
        Ok(Self(Arc::new(data)))
    }

    /// Reads a figure file: JSON, a grid typed with `+ - |`, box-drawing characters, `_ |` or `# .`, or named points
    /// and the pairs that are joined.
    ///
    /// # Errors
    ///
    /// The text is malformed (the error has the line and column), or [`Figure::new`] refuses it.
    pub fn parse(text: &str) -> Result<Self, FigureError> {
        let text = text.trim_start_matches('\u{feff}');
        match json::extract(text) {
            Some(json) => json::read(&json),
            None => typed::read(text),
        }
    }

    /// The figure as a JSON figure file, with one run, circle or dot on each line.
    pub fn to_json(&self) -> String {
        json::write(self)
    }

    /// The whole straight lines.
    pub fn runs(&self) -> &[Segment] {
        &self.0.runs
    }

    /// The points where two or more runs meet.
    pub fn corners(&self) -> &[Point] {
        &self.0.corners
    }

    /// The circles.
    pub fn circles(&self) -> &[Circle] {
        &self.0.circles
    }

    /// The dots. They are the corners of shapes only in a figure that has no runs.
    pub fn dots(&self) -> &[Point] {
        &self.0.dots
    }

    /// Whether nothing at all is drawn.
    pub fn is_empty(&self) -> bool {
        self.runs().is_empty() && self.circles().is_empty() && self.dots().is_empty()
    }

    /// Whether the figure has dots and no lines, so that shapes are made by joining dots.
    pub fn is_dotted(&self) -> bool {
        self.runs().is_empty() && !self.dots().is_empty()
    }

    /// The ends of the runs, points round the circles, and the dots. They have the same bounding box as the figure.
    #[doc(hidden)]
    pub fn extreme_points(&self) -> impl Iterator<Item = Point> {
        let ends = self.runs().iter().flat_map(|run| [run.from, run.to]);
        ends.chain(self.circles().iter().flat_map(|circle| circle.polygon_points()))
            .chain(self.dots().iter().copied())
    }

    /// Points closer than this, in the figure's unit, are the same point.
    pub fn tolerance(&self) -> f64 {
        self.0.tolerance
    }

    /// The length of one match: the shortest input segment, a typed cell's side, or the file's `match_length`.
    #[doc(hidden)]
    pub fn match_length(&self) -> f64 {
        self.0.match_length
    }

    fn with_match_length(self, length: f64) -> Self {
        self.with(|data| data.match_length = length)
    }

    /// A note for the user about something that was assumed in parsing the file.
    #[doc(hidden)]
    pub fn note(&self) -> Option<&'static str> {
        self.0.note
    }

    /// The points that the figure's file names, with their names.
    pub fn names(&self) -> &[(String, Point)] {
        &self.0.names
    }

    /// Modifies a figure that was just built. It has no effect once the figure has been cloned.
    fn with(mut self, change: impl FnOnce(&mut FigureData)) -> Self {
        Arc::get_mut(&mut self.0).map(change);
        self
    }

    /// The families of parallel runs, in order of angle.
    #[doc(hidden)]
    pub fn directions(&self) -> &[Direction] {
        &self.0.directions
    }

    pub(crate) fn direction_of(&self, run: usize) -> &Direction {
        &self.directions()[self.0.direction_of[run] as usize]
    }

    /// The crossings of `run` with other runs, sorted by the other run's index.
    #[doc(hidden)]
    pub fn crossings(&self, run: usize) -> &[Crossing] {
        &self.0.crossings[run]
    }

    /// The crossings of `run` with any of the runs numbered `others`.
    pub(crate) fn crossings_with(&self, run: usize, others: Range<usize>) -> &[Crossing] {
        let all = self.crossings(run);
        let rest = &all[all.partition_point(|c| (c.run as usize) < others.start)..];
        &rest[..rest.partition_point(|c| (c.run as usize) < others.end)]
    }

    /// The position of `crossing`.
    #[doc(hidden)]
    pub fn corner(&self, crossing: Crossing) -> Point {
        self.corners()[crossing.corner as usize]
    }
}

impl Direction {
    /// Whether the two directions are at right angles, up to rounding.
    pub(crate) fn is_perpendicular_to(&self, other: &Self) -> bool {
        self.along.dot(other.along).abs() <= self.angle_tolerance + other.angle_tolerance
    }

    /// The signed distance from the origin to the line in this direction through `point`.
    pub(crate) fn offset(&self, point: Point) -> f64 {
        self.along.cross(point)
    }
}

fn in_range(point: Point) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// Checks that there are at most `limit` of `parts` and that each is valid. `part` names them in the error.
fn validate<T>(
    part: &'static str,
    parts: &[T],
    limit: usize,
    is_valid: impl Fn(&T) -> bool,
) -> Result<(), FigureError> {
    if parts.len() > limit {
        return Err(FigureError::TooLarge { part, limit });
    }
    match parts.iter().position(|part| !is_valid(part)) {
        Some(index) => Err(FigureError::BadNumber { part, number: index + 1 }),
        None => Ok(()),
    }
}

fn deduplicated<T: Copy>(parts: &[T], same: impl Fn(T, T) -> bool) -> Vec<T> {
    let mut kept = Vec::new();
    for &part in parts {
        if !kept.iter().any(|&earlier| same(earlier, part)) {
            kept.push(part);
        }
    }
    kept
}
