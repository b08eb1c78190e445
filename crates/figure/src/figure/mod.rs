//! A puzzle's figure with no pixels in it: whole straight runs, where they cross, circles and dots.
//!
//! All the mess of an input (fragments, repeats, rounding) is absorbed here, so the counter can rely
//! on this order:
//!
//! - runs are sorted by direction, and parallel runs from one side of the figure to the other;
//! - each run's crossings are sorted by the run that is crossed;
//! - runs that pass through one point share one corner.

mod cell;
mod crossings;
mod error;
mod hatching;
mod json;
mod near_miss;
mod precision;
mod regions;
mod runs;
mod sides;
mod typed;

use std::ops::Range;
use std::sync::Arc;

pub use error::FigureError;
pub use json::decimal;
pub use regions::Region;
pub use runs::parallel_families;

use crate::geometry::{Circle, Point, Segment};

/// A 1,400 × 1,400 grid given edge by edge has nearly this many segments.
const MAX_SEGMENTS: usize = 4_000_000;
/// Every circle is held against every other, when repeats are dropped and when copies are sought.
const MAX_CIRCLES: usize = 5_000;
/// Any three dots can make a triangle, so a 32 × 32 pegboard already holds 178 million.
pub const MAX_DOTS: usize = 1_024;
/// Products of coordinates beyond this, or of sizes below its inverse, would not fit in an `f64`.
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
pub struct Figure(Arc<Resolved>);

#[derive(Debug)]
struct Resolved {
    runs: Vec<Segment>,
    directions: Vec<Direction>,
    /// For each run, the place of its direction.
    direction_of: Vec<u32>,
    crossings: Vec<Vec<Crossing>>,
    corners: Vec<Point>,
    circles: Vec<Circle>,
    dots: Vec<Point>,
    tolerance: f64,
    stick: f64,
    /// Former corners. Sides still end there, so that one correction does not change what the next one means.
    cuts: Vec<Point>,
    note: Option<&'static str>,
    names: Vec<(String, Point)>,
}

/// A family of parallel runs.
#[derive(Clone, Debug)]
pub struct Direction {
    /// The unit step from each run's start towards its end.
    pub along: Point,
    pub runs: Range<usize>,
    /// How far rounding may have turned `along`, in radians.
    pub slack: f64,
}

/// The place where another run meets this one.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub run: u32,
    pub corner: u32,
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
        check("segment", segments, MAX_SEGMENTS, |s| in_range(s.from) && in_range(s.to))?;
        check("circle", circles, MAX_CIRCLES, |c| {
            in_range(c.centre) && (0.0..=MAX_COORDINATE).contains(&c.radius)
        })?;
        check("dot", dots, MAX_DOTS, |&dot| in_range(dot))?;

        let tolerance = precision::tolerance(segments, circles, dots).max(MAX_COORDINATE.recip());
        Self::resolve(segments, circles, dots, tolerance)
    }

    fn resolve(
        segments: &[Segment],
        circles: &[Circle],
        dots: &[Point],
        tolerance: f64,
    ) -> Result<Self, FigureError> {
        let (runs, directions) = runs::join(segments, tolerance);
        let (crossings, corners) = crossings::find(&runs, &directions, tolerance)?;
        let mut circles = without_repeats(circles, |a, b| {
            a.centre.distance(b.centre).max((a.radius - b.radius).abs()) <= tolerance
        });
        circles.retain(|circle| circle.radius > tolerance);
        let dots = without_repeats(dots, |a, b| a.distance(b) <= tolerance);
        let direction_of =
            directions.iter().zip(0..).flat_map(|(d, place)| d.runs.clone().map(move |_| place)).collect();
        let lengths = segments.iter().map(Segment::length).filter(|&length| length > tolerance);
        let stick = lengths.fold(f64::INFINITY, f64::min);
        let resolved = Resolved {
            runs,
            directions,
            direction_of,
            crossings,
            corners,
            circles,
            dots,
            tolerance,
            stick,
            cuts: Vec::new(),
            note: None,
            names: Vec::new(),
        };
        Ok(Self(Arc::new(resolved)))
    }

    /// Reads a figure file: JSON, a grid typed with `+ - |`, box-drawing characters, `_ |` or `# .`, or named points
    /// and the pairs that are joined.
    ///
    /// # Errors
    ///
    /// The text is malformed (the error has the line and column), or [`Figure::new`] refuses it.
    pub fn parse(text: &str) -> Result<Self, FigureError> {
        let text = text.trim_start_matches('\u{feff}');
        match json::within(text) {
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

    /// Whether shapes are made by joining dots, not by following lines.
    pub fn is_dotted(&self) -> bool {
        self.runs().is_empty() && !self.dots().is_empty()
    }

    /// Points among which are its outermost.
    pub fn extremes(&self) -> impl Iterator<Item = Point> {
        let ends = self.runs().iter().flat_map(|run| [run.from, run.to]);
        ends.chain(self.circles().iter().flat_map(|circle| circle.rim())).chain(self.dots().iter().copied())
    }

    /// Points closer than this, in the figure's unit, are the same point.
    pub fn tolerance(&self) -> f64 {
        self.0.tolerance
    }

    /// The length of the shortest stick that its runs were joined from: a segment, or a typed cell's side.
    pub fn stick(&self) -> f64 {
        self.0.stick
    }

    fn in_sticks(self, length: f64) -> Self {
        self.with(|resolved| resolved.stick = length)
    }

    /// What was assumed in reading its file.
    pub fn note(&self) -> Option<&'static str> {
        self.0.note
    }

    /// The points that its file has names for.
    pub fn names(&self) -> &[(String, Point)] {
        &self.0.names
    }

    /// Changes a figure that has just been made, and so has no clones.
    fn with(mut self, change: impl FnOnce(&mut Resolved)) -> Self {
        Arc::get_mut(&mut self.0).map(change);
        self
    }

    pub fn directions(&self) -> &[Direction] {
        &self.0.directions
    }

    pub(crate) fn direction_of(&self, run: usize) -> &Direction {
        &self.directions()[self.0.direction_of[run] as usize]
    }

    pub fn crossings(&self, run: usize) -> &[Crossing] {
        &self.0.crossings[run]
    }

    /// The crossings of `run` with any of the runs numbered `others`.
    pub(crate) fn crossings_with(&self, run: usize, others: Range<usize>) -> &[Crossing] {
        let all = self.crossings(run);
        let rest = &all[all.partition_point(|c| (c.run as usize) < others.start)..];
        &rest[..rest.partition_point(|c| (c.run as usize) < others.end)]
    }

    pub fn corner(&self, crossing: Crossing) -> Point {
        self.corners()[crossing.corner as usize]
    }
}

impl Direction {
    pub fn is_perpendicular_to(&self, other: &Self) -> bool {
        self.along.dot(other.along).abs() <= self.slack + other.slack
    }

    /// How far to one side of the origin a line in this direction through `point` passes.
    pub fn offset(&self, point: Point) -> f64 {
        self.along.cross(point)
    }
}

fn in_range(point: Point) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

fn check<T>(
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

fn without_repeats<T: Copy>(parts: &[T], same: impl Fn(T, T) -> bool) -> Vec<T> {
    let mut kept = Vec::new();
    for &part in parts {
        if !kept.iter().any(|&earlier| same(earlier, part)) {
            kept.push(part);
        }
    }
    kept
}
