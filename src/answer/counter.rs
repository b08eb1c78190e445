//! Counts a figure as a [`Question`] asks. It gathers what the counting crate needs from the picture (marks, shading,
//! the ends of paths and which way is down) into a [`CountOptions`].

use super::input::AnswerInput;
use super::letters::Letters;
use super::question::MEASURED_TOLERANCE;
use super::{Question, Spot};
use crate::reading::Reading;
use crate::vision::{Shades, spots};
use gridcount_figure::count::{self, Condition, CountError, CountOptions, Counts, Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point};

/// Largest relative difference at which two lengths in a picture are equal, when a question's conditions are tested. A
/// higher value accepts unequal sides; a lower one rejects equal sides that were measured roughly.
const LENGTH_TOLERANCE: f64 = 0.025;
/// A tighter and a looser value of [`LENGTH_TOLERANCE`]. A count that changes at either is in doubt. A wider range
/// raises needless doubts; a narrower one lets borderline counts pass as sure.
const BORDERLINE_TOLERANCES: [f64; 2] = [0.012, 0.05];
/// Sine of the largest tilt that is blamed on the camera, so that the figure counts as level. A higher value levels
/// figures that were drawn tilted; a lower one takes a crooked photo for a tilted figure.
const MAX_CAMERA_ROLL: f64 = 0.26;

/// Counts one figure for one question. It is used for the reading itself, and for each doubt's alternative.
pub(super) struct Counter<'a> {
    question: &'a Question,
    input: &'a AnswerInput,
    /// The places of the marks in the picture. It is `None` unless the question is about marks.
    pub marks: Option<Vec<Point>>,
    /// The places of the lettered corners that paths are to join, if both were found.
    lettered_ends: Option<[Point; 2]>,
}

impl<'a> Counter<'a> {
    pub fn new(question: &'a Question, reading: &Reading, input: &'a AnswerInput) -> Self {
        let lettered_ends = question.conditions().iter().find_map(|condition| {
            let &Condition::Between(from, to) = condition else { return None };
            let input = input.with_reading(reading.clone());
            let letters = Letters::new(&input, &Counts::default(), &question.labels);
            Some([letters.given(from)?, letters.given(to)?].map(|end| reading.locate(end)))
        });
        Self {
            question,
            input,
            marks: question.is_about_marks().then(|| marks(reading, input)),
            lettered_ends,
        }
    }

    /// Measures the shading of each piece. Returns `None` unless the question is about shading in a picture.
    pub fn shades(&self, reading: &Reading) -> Option<Shades> {
        Shades::measure(self.input.picture.as_ref().filter(|_| self.question.is_about_shading())?, reading)
    }

    pub fn count(&self, reading: &Reading) -> Counts {
        self.with_brief(reading, |options| {
            let mut counts = Counts::of(reading.figure(), &options);
            counts.filtered = self.narrowed(reading, options);
            counts
        })
    }

    /// Whether a slightly tighter or looser tolerance would change the number of shapes that meet the conditions.
    pub fn is_borderline(&self, reading: &Reading, counts: &Counts) -> bool {
        let Some(total) = counts.filtered().map(Tally::total).filter(|_| self.input.picture.is_some()) else {
            return false;
        };
        self.with_brief(reading, |options| {
            let recounts = BORDERLINE_TOLERANCES.map(|slack| {
                self.narrowed(reading, CountOptions { relative_tolerance: slack, ..options.clone() })
            });
            recounts.iter().flatten().flatten().any(|other| other.total() != total)
        })
    }

    /// Counts only the shapes that meet the question's conditions. Returns `None` if it has no conditions.
    fn narrowed(&self, reading: &Reading, options: CountOptions) -> Option<Result<Tally, CountError>> {
        let (kind, conditions) = (self.question.query.as_ref()?.kind(), self.question.conditions());
        (!conditions.is_empty())
            .then(|| count::tally(reading.figure(), kind, &CountOptions { conditions, ..options }))
    }

    /// Calls `work` with the settings for counting `reading`.
    fn with_brief<T>(&self, reading: &Reading, work: impl FnOnce(CountOptions) -> T) -> T {
        let (question, is_measured) = (self.question, self.input.picture.is_some());
        let tolerance = if is_measured { MEASURED_TOLERANCE } else { 0.0 };
        let points = |spots: &[Spot]| {
            let places = spots.iter().flat_map(|spot| match spot {
                Spot::At(place) => std::slice::from_ref(place),
                Spot::Mark => self.marks.as_deref().unwrap_or_default(),
            });
            places.map(|&place| reading.point_at(place)).collect::<Vec<_>>()
        };
        let shaded = self.shades(reading).map(|shades| shades.are_shaded());
        let needs_down =
            !question.conditions().is_empty() || question.kinds().any(|kind| kind == Shape::Cube);
        work(CountOptions {
            shapes: &question.kinds().collect::<Vec<_>>(),
            conditions: &[],
            marks: &points(&[Spot::Mark]),
            relative_tolerance: if is_measured { LENGTH_TOLERANCE } else { 0.0 },
            down: (is_measured && needs_down).then(|| down(reading, question)),
            path_ends: &self.path_ends(reading),
            shaded: shaded.as_deref(),
            like: question.like.as_ref().map(|example| (&example.figure, tolerance.max(example.tolerance))),
            max_steps: question.effort.unwrap_or(u64::MAX),
            cancel: question.reading.cancel.clone(),
            containing: &points(&question.containing),
            avoiding: &points(&question.avoiding),
            by_pieces: question.by_pieces,
            is_measured,
        })
    }

    /// Each pair of points of the figure that the paths may be meant to join.
    fn path_ends(&self, reading: &Reading) -> Vec<[Point; 2]> {
        let (figure, conditions) = (reading.figure(), self.question.conditions());
        let in_figure = |ends: [Point; 2]| ends.map(|end| reading.point_at(reading.bounds().nearest(end)));
        let across = |diagonals: &[usize]| {
            let bounds = Bounds::around(figure.extreme_points());
            let falling = [bounds.min, bounds.max];
            let rising = [Point::new(bounds.min.x, bounds.max.y), Point::new(bounds.max.x, bounds.min.y)];
            let is_corner = |end: &Point| {
                figure.corners().iter().any(|corner| corner.distance(*end) <= 4.0 * figure.tolerance())
            };
            let ends: Vec<_> = diagonals.iter().map(|&diagonal| [falling, rising][diagonal]).collect();
            if ends.as_flattened().iter().all(is_corner) { ends } else { Vec::new() }
        };
        match conditions.iter().find(|&condition| *condition != Condition::Stepwise) {
            Some(Condition::Between(..)) => self.lettered_ends.map(in_figure).into_iter().collect(),
            Some(Condition::FromTopLeft) => across(&[0]),
            Some(Condition::FromBottomLeft) => across(&[1]),
            Some(Condition::Across) => across(&[0, 1]),
            _ => self.question.paths.map(in_figure).into_iter().collect(),
        }
    }
}

/// Finds the marks: the regions that stand out in a picture, or the dots among a figure file's lines.
fn marks(reading: &Reading, input: &AnswerInput) -> Vec<Point> {
    match &input.picture {
        Some(picture) => {
            spots::marked_regions(picture, reading).into_iter().map(|point| reading.locate(point)).collect()
        }
        None if reading.figure().is_dotted() => Vec::new(),
        None => reading.figure().dots().to_vec(),
    }
}

/// The direction in the figure's coordinates that points down in the picture.
fn down(reading: &Reading, question: &Question) -> Point {
    let middle = reading.bounds().centre();
    let down = (reading.point_at(middle + Point::new(0.0, 1.0)) - reading.point_at(middle)).unit();
    // A stack of cubes is fitted to the drawing's own vertical.
    let counts_cubes = question.kinds().any(|kind| kind == Shape::Cube);
    let is_nearly_level = down.x.abs().min(down.y.abs()) < MAX_CAMERA_ROLL;
    if is_nearly_level && !counts_cubes { Point::new(down.x.round(), down.y.round()) } else { down }
}
