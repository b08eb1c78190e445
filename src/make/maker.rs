//! The search for new puzzles: it tries candidate figures until one passes the quality checks and is read back
//! correctly from its own pictures.
//!
//! The search is limited by work and not by time, so that a seed gives the same result on every machine. One unit of
//! work is about the cost of one line in one count.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

use super::design::Design;
use super::drawing::Drawing;
use super::order::Target;
use super::quality::Fingerprint;
use super::{Kind, Lesson, Made, MakeError, choices, cubes_and_shading, family, quality};
use crate::answer::{Answer, Question, answer};
use gridcount_figure::count::{Shape, Tally};
use gridcount_figure::geometry::Segment;
use gridcount_figure::{Figure, decimal};

/// Largest amount of work for one puzzle, which takes about two seconds. A higher value makes an impossible order
/// slower to fail; a lower one gives up on rare answers.
const MAX_WORK: usize = 2_400_000;
/// The work after which a puzzle may be asymmetric, and of any kind and answer that the order allows. A higher value
/// spends longer on a first choice that may be impossible; a lower one gives more untidy figures.
const RELAX_AFTER_WORK: usize = MAX_WORK / 8;
/// The work that is charged for checking the quality of one candidate.
const QUALITY_CHECK_WORK: usize = 300;
/// The work that is charged for making one stack of cubes, or one shaded figure.
const CUBES_OR_SHADING_WORK: usize = 3_000;
/// The work that is charged for reading one candidate back from its pictures.
const READ_BACK_WORK: usize = 150_000;

/// Makes the puzzles of a lesson that has one shape.
pub(super) struct Maker {
    lesson: Lesson,
    kinds: Vec<Kind>,
    rng: Rng,
    /// The figures that were made, or that could not be read back.
    seen: HashSet<Fingerprint>,
    /// The answer of the last puzzle.
    last_answer: u64,
}

impl Maker {
    pub fn new(lesson: Lesson) -> Result<Self, MakeError> {
        Ok(Self {
            kinds: lesson.kinds()?,
            rng: Rng::with_seed(lesson.order.seed),
            seen: HashSet::new(),
            last_answer: 0,
            lesson,
        })
    }

    /// Makes the puzzle with that `number`, from 0. Returns `None` if the work runs out first.
    pub fn make(&mut self, number: usize) -> Option<Made> {
        self.make_within(number, 0..MAX_WORK)
    }

    /// Whether a puzzle is found with less than half the usual work.
    pub fn finds_one_soon(mut self) -> bool {
        self.make_within(0, RELAX_AFTER_WORK / 2..MAX_WORK / 2).is_some()
    }

    /// The answers that a puzzle may have. A graded puzzle has an ideal answer, and the range around it widens as
    /// `work` is spent in vain.
    fn answers(&self, number: usize, kind: Kind, work: usize) -> RangeInclusive<u64> {
        let is_mixed = self.lesson.graded.is_some() && self.kinds.len() > 1;
        let usual = self.lesson.order.usual_answers(if is_mixed { Kind::Grid } else { kind });
        let (lowest, highest) = self.lesson.answers().unwrap_or(usual).into_inner();
        let Some(count) = self.lesson.graded else { return lowest..=highest };
        let ideal =
            (lowest + (highest - lowest) * number as u64 / (count as u64 - 1).max(1)).max(self.last_answer);
        let leeway = (work / RELAX_AFTER_WORK).saturating_sub(1).pow(2) as u64;
        ideal.saturating_sub(leeway).max(lowest).max(self.last_answer)..=(ideal + leeway).min(highest)
    }

    fn target(&mut self, number: usize, kind: Kind, work: usize) -> Target {
        self.lesson.order.target(
            kind,
            self.answers(number, kind, work),
            work > RELAX_AFTER_WORK,
            &mut self.rng,
        )
    }

    /// Searches while the work counter runs through the given range.
    fn make_within(&mut self, number: usize, Range { start: mut work, end }: Range<usize>) -> Option<Made> {
        // A graded set works through the kinds, and falls back only on those that are no harder.
        let kind_index = self.lesson.graded.map(|count| number * self.kinds.len() / count.max(number + 1));
        let mut target =
            self.target(number, self.kinds[kind_index.unwrap_or(number % self.kinds.len())], work);
        while work < end {
            if work > RELAX_AFTER_WORK {
                let allowed = kind_index
                    .filter(|_| work < MAX_WORK / 2)
                    .map_or(self.kinds.len(), |kind_index| kind_index + 1);
                let kind = family::pick(&mut self.rng, &self.kinds[..allowed]);
                target = self.target(number, kind, work);
            }
            let Some((lines, shaded)) = self.candidate(target, &mut work) else { continue };
            let Ok(figure) = Figure::new(&lines, &[], &[]) else { continue };
            work += QUALITY_CHECK_WORK;
            if quality::is_acceptable(&figure, target) && self.seen.insert(Fingerprint::of(&figure)) {
                work += READ_BACK_WORK;
                let drawing = match target.kind {
                    Kind::Matches => Drawing::of_matches(&lines, &mut self.rng),
                    _ => Drawing::of_lines(figure.runs(), &shaded),
                };
                if let Some(made) = self.read_back(target, &drawing, &figure) {
                    self.last_answer = target.answer;
                    return Some(made);
                }
            }
        }
        None
    }

    /// Makes one candidate figure with the target's count, if this try succeeds.
    fn candidate(&mut self, target: Target, work: &mut usize) -> Option<cubes_and_shading::CandidateFigure> {
        if matches!(target.shape, Shape::Cube | Shape::Shaded) {
            *work += CUBES_OR_SHADING_WORK;
        }
        match target.shape {
            Shape::Cube => Some(cubes_and_shading::stack(target.answer, &mut self.rng)),
            Shape::Shaded => cubes_and_shading::shading(target.answer, &mut self.rng),
            _ => {
                let design = Design::new(
                    family::lines(target, &mut self.rng),
                    target.may_be_asymmetric,
                    &mut self.rng,
                );
                Some((design.fit(target, &mut self.rng, work)?, Vec::new()))
            }
        }
    }

    /// Reads both pictures of a candidate. Returns the finished puzzle only if both readings are sure and right.
    fn read_back(
        &self,
        target @ Target { kind, shape, .. }: Target,
        drawing: &Drawing,
        figure: &Figure,
    ) -> Option<Made> {
        let mut question = target.question();
        question.shapes.extend(Question::default().shapes.into_iter().filter(|&other| other != shape));
        let (png, svg, exact) =
            (drawing.png(), drawing.svg(), Answer::from_figure(figure.clone(), &question));
        // Only a picture shows shading.
        let is_right = |read: &Answer| {
            let agrees = |tally: &Tally| {
                tally.shape().and_then(|shape| read.counts().total(shape)) == Some(tally.total())
            };
            read.is_sure()
                && read.counts().total(shape) == Some(target.answer)
                && exact.counts().tallies().iter().all(agrees)
        };
        let read = |file: &[u8]| answer(file, &question).ok().filter(is_right);
        let (from_png, from_svg) = rayon::join(|| read(&png), || read(svg.as_bytes()));
        let read = from_svg.and(from_png)?;

        let best = if exact.counts().get(shape).is_some() { &exact } else { &read };
        // A copy of the generator keeps a seed's puzzles the same with choices as without.
        let choices = choices::pick(best, shape, self.lesson.choices, &mut self.rng.clone());
        let (counts, key) = (best.counts().clone(), read.asked(&target.question()).overlay());
        let working = best.working(&counts.tallies()[0]);
        Some(Made { kind, shape, counts, working, choices, png, svg, figure_file: figure_file(figure), key })
    }
}

/// Writes a figure file with twelve decimals. [`Figure::to_json`] would keep only the digits that could change a count.
fn figure_file(figure: &Figure) -> String {
    let row = |run: &Segment| {
        [run.from.x, run.from.y, run.to.x, run.to.y].map(|number| decimal(number, 12)).join(", ")
    };
    let rows: Vec<_> = figure.runs().iter().map(|run| format!("    [{}]", row(run))).collect();
    format!("{{\n  \"version\": 1,\n  \"segments\": [\n{}\n  ]\n}}\n", rows.join(",\n"))
}
