//! Turns a [`Question`] into what the counters need: the places, the shading and the way down that the picture gives.

use super::letters::Letters;
use super::question::MEASURED_TOLERANCE;
use super::scene::Scene;
use super::{Question, Spot};
use crate::reading::Reading;
use crate::vision::{Shades, spots};
use gridcount_figure::count::{self, Brief, Condition, Counts, Shape, Tally, Uncounted};
use gridcount_figure::geometry::{Bounds, Point};

/// Lengths in a picture are equal within this share of each other. A count that differs at either of the
/// `DOUBTFUL_SLACKS` is in doubt.
const SLACK: f64 = 0.025;
const DOUBTFUL_SLACKS: [f64; 2] = [0.012, 0.05];
/// A figure that is turned by less than this sine was meant to be level, and the camera was not.
const MAX_CAMERA_ROLL: f64 = 0.26;

/// A question about one figure of a scene. It counts that figure, and each rival reading of it.
pub(super) struct Counter<'a> {
    question: &'a Question,
    scene: &'a Scene,
    /// The marked places in the scene; none unless the question is about them.
    pub marks: Option<Vec<Point>>,
    /// The places of the lettered corners that paths are to join, if both were found.
    lettered_ends: Option<[Point; 2]>,
}

impl<'a> Counter<'a> {
    pub fn new(question: &'a Question, reading: &Reading, scene: &'a Scene) -> Self {
        let lettered_ends = question.conditions().iter().find_map(|condition| {
            let &Condition::Between(from, to) = condition else { return None };
            let scene = scene.with(reading.clone());
            let letters = Letters::new(&scene, &Counts::default(), &question.labels);
            Some([letters.given(from)?, letters.given(to)?].map(|end| reading.locate(end)))
        });
        Self {
            question,
            scene,
            marks: question.is_about_marks().then(|| marks(reading, scene)),
            lettered_ends,
        }
    }

    /// None unless the question is about them.
    pub fn shades(&self, reading: &Reading) -> Option<Shades> {
        Shades::measure(self.scene.picture.as_ref().filter(|_| self.question.is_about_shading())?, reading)
    }

    pub fn count(&self, reading: &Reading) -> Counts {
        self.with_brief(reading, |brief| {
            let mut counts = Counts::of(reading.figure(), &brief);
            counts.narrowed = self.narrowed(reading, brief);
            counts
        })
    }

    /// Whether a little more or less leeway in measuring would change the count that the conditions leave.
    pub fn is_borderline(&self, reading: &Reading, counts: &Counts) -> bool {
        let Some(total) = counts.narrowed().map(Tally::total).filter(|_| self.scene.picture.is_some()) else {
            return false;
        };
        self.with_brief(reading, |brief| {
            let recounts =
                DOUBTFUL_SLACKS.map(|slack| self.narrowed(reading, Brief { slack, ..brief.clone() }));
            recounts.iter().flatten().flatten().any(|other| other.total() != total)
        })
    }

    fn narrowed(&self, reading: &Reading, brief: Brief) -> Option<Result<Tally, Uncounted>> {
        let (kind, conditions) = (self.question.query.as_ref()?.kind(), self.question.conditions());
        (!conditions.is_empty()).then(|| count::tally(reading.figure(), kind, &Brief { conditions, ..brief }))
    }

    fn with_brief<T>(&self, reading: &Reading, work: impl FnOnce(Brief) -> T) -> T {
        let (question, is_measured) = (self.question, self.scene.picture.is_some());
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
        work(Brief {
            shapes: &question.kinds().collect::<Vec<_>>(),
            conditions: &[],
            marks: &points(&[Spot::Mark]),
            slack: if is_measured { SLACK } else { 0.0 },
            down: (is_measured && needs_down).then(|| down(reading, question)),
            paths: &self.path_ends(reading),
            shaded: shaded.as_deref(),
            like: question.like.as_ref().map(|example| (&example.figure, tolerance.max(example.tolerance))),
            steps: question.effort.unwrap_or(u64::MAX),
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
            let bounds = Bounds::around(figure.extremes());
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

fn marks(reading: &Reading, scene: &Scene) -> Vec<Point> {
    match &scene.picture {
        Some(picture) => {
            spots::marked_regions(picture, reading).into_iter().map(|point| reading.locate(point)).collect()
        }
        None if reading.figure().is_dotted() => Vec::new(),
        None => reading.figure().dots().to_vec(),
    }
}

/// The picture's way down, in the figure.
fn down(reading: &Reading, question: &Question) -> Point {
    let middle = reading.bounds().centre();
    let down = (reading.point_at(middle + Point::new(0.0, 1.0)) - reading.point_at(middle)).unit();
    // A stack of cubes is fitted to the drawing's own vertical.
    let is_level =
        down.x.abs().min(down.y.abs()) < MAX_CAMERA_ROLL && !question.kinds().any(|kind| kind == Shape::Cube);
    if is_level { Point::new(down.x.round(), down.y.round()) } else { down }
}
