//! Sets new puzzles that have a wanted answer.
//!
//! ```text
//! family    a frame, and the lines that it may have
//! design    those lines in symmetric groups, which are left out until the count is right
//! school    the figures for cubes and for shading
//! taste     whether the figure looks deliberate, and is new
//! drawing   its pictures, which must be read back as sure and right
//! ```
//!
//! ```
//! use gridcount::Shape;
//! use gridcount::make::{Kind, Order, puzzles};
//!
//! let mut order = Order::default();
//! (order.kind, order.answer, order.seed) = (Some(Kind::Offset), Some(40), 7);
//! let puzzle = puzzles(order)?.next().ok_or("none was found")?;
//! let answer = gridcount::answer(&puzzle.png, &Default::default())?;
//! assert_eq!(answer.counts().total(Shape::Square), Some(40));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod choices;
mod design;
mod drawing;
mod family;
mod lesson;
mod order;
mod school;
mod taste;
mod worksheet;

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;

pub use lesson::Lesson;
pub use order::{Kind, MakeError, Order};
pub use worksheet::worksheet;

use crate::answer::{Answer, Question, answer};
use design::Design;
use drawing::Drawing;
use gridcount_figure::count::{Counts, Shape, Tally};
use gridcount_figure::geometry::Segment;
use gridcount_figure::working::Working;
use gridcount_figure::{Figure, decimal};
use order::Aim;
use taste::Likeness;

// Work is measured in lines counted, so that a seed gives up at the same place on every machine. The work for one
// puzzle, which is about two seconds.
const WORK: usize = 2_400_000;
/// What judging a candidate counts as, drawing cubes or shading, and reading a candidate back.
const TASTE_WORK: usize = 300;
const SKETCH_WORK: usize = 3_000;
const READING_WORK: usize = 150_000;
/// After this much, the puzzle may be lopsided, and of any kind and answer that the order allows.
const CHOOSY_WORK: usize = WORK / 8;

/// A new puzzle. Both of its pictures have been read back as sure, with the counts of its figure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// What kind of figure it has.
    pub kind: Kind,
    /// What is to be counted.
    pub shape: Shape,
    /// The counts of that shape, and then of the others among squares, rectangles and triangles.
    pub counts: Counts,
    /// The argument for the count of that shape.
    pub working: Working,
    /// Numbers to choose from, if the [`Lesson`] has any: the answer, and mistakes that pupils make.
    pub choices: Vec<u64>,
    /// The question as a PNG file, which shows nothing but the figure.
    pub png: Vec<u8>,
    /// The same as an SVG file.
    pub svg: String,
    /// A figure file, exact to twelve decimals.
    pub figure_file: String,
    /// The answer picture, as a PNG file.
    pub key: Vec<u8>,
}

impl Made {
    /// The question in words: `How many squares?`
    pub fn question(&self) -> String {
        match self.shape {
            Shape::Shaded => "What part is shaded?".to_owned(),
            Shape::Path => "How many shortest routes lead from the top left to the bottom right?".to_owned(),
            shape => format!("How many {}?", shape.name()),
        }
    }
}

/// The puzzles of an order, no two alike even if turned, mirrored or scaled. They end when no other can be found.
///
/// # Errors
///
/// The kind cannot have the shape, or the answer is out of range.
pub fn puzzles(order: Order) -> Result<impl Iterator<Item = Made>, MakeError> {
    Lesson::from(order).puzzles()
}

struct Maker {
    lesson: Lesson,
    kinds: Vec<Kind>,
    dice: Rng,
    /// The figures that were made, or that could not be read back.
    seen: HashSet<Likeness>,
    /// The answer of the last puzzle.
    last: u64,
}

impl Maker {
    fn new(lesson: Lesson) -> Result<Self, MakeError> {
        Ok(Self {
            kinds: lesson.kinds()?,
            dice: Rng::with_seed(lesson.order.seed),
            seen: HashSet::new(),
            last: 0,
            lesson,
        })
    }

    fn make(&mut self, number: usize) -> Option<Made> {
        self.make_within(number, 0..WORK)
    }

    fn finds_one_soon(mut self) -> bool {
        self.make_within(0, CHOOSY_WORK / 2..WORK / 2).is_some()
    }

    /// The answers that a puzzle may have. A graded one strays from its own as `work` is spent on it in vain.
    fn answers(&self, number: usize, kind: Kind, work: usize) -> RangeInclusive<u64> {
        let is_mixed = self.lesson.graded.is_some() && self.kinds.len() > 1;
        let usual = self.lesson.order.usual_answers(if is_mixed { Kind::Grid } else { kind });
        let (least, most) = self.lesson.answers().unwrap_or(usual).into_inner();
        let Some(count) = self.lesson.graded else { return least..=most };
        let own = (least + (most - least) * number as u64 / (count as u64 - 1).max(1)).max(self.last);
        let stray = (work / CHOOSY_WORK).saturating_sub(1).pow(2) as u64;
        own.saturating_sub(stray).max(least).max(self.last)..=(own + stray).min(most)
    }

    fn aim(&mut self, number: usize, kind: Kind, work: usize) -> Aim {
        self.lesson.order.aim(kind, self.answers(number, kind, work), work > CHOOSY_WORK, &mut self.dice)
    }

    fn make_within(&mut self, number: usize, Range { start: mut work, end }: Range<usize>) -> Option<Made> {
        // A graded set works through the kinds, and falls back only on those that are no harder.
        let stage = self.lesson.graded.map(|count| number * self.kinds.len() / count.max(number + 1));
        let mut aim = self.aim(number, self.kinds[stage.unwrap_or(number % self.kinds.len())], work);
        while work < end {
            if work > CHOOSY_WORK {
                let allowed = stage.filter(|_| work < WORK / 2).map_or(self.kinds.len(), |stage| stage + 1);
                let kind = family::pick(&mut self.dice, &self.kinds[..allowed]);
                aim = self.aim(number, kind, work);
            }
            let Some((lines, shaded)) = self.sketch(aim, &mut work) else { continue };
            let Ok(figure) = Figure::new(&lines, &[], &[]) else { continue };
            work += TASTE_WORK;
            if taste::approves(&figure, aim) && self.seen.insert(Likeness::of(&figure)) {
                work += READING_WORK;
                let drawing = match aim.kind {
                    Kind::Matches => Drawing::of_matches(&lines, &mut self.dice),
                    _ => Drawing::of_lines(figure.runs(), &shaded),
                };
                if let Some(made) = self.read_back(aim, &drawing, &figure) {
                    self.last = aim.answer;
                    return Some(made);
                }
            }
        }
        None
    }

    fn sketch(&mut self, aim: Aim, work: &mut usize) -> Option<school::Sketch> {
        if matches!(aim.shape, Shape::Cube | Shape::Shaded) {
            *work += SKETCH_WORK;
        }
        match aim.shape {
            Shape::Cube => Some(school::stack(aim.answer, &mut self.dice)),
            Shape::Shaded => school::shading(aim.answer, &mut self.dice),
            _ => {
                let design =
                    Design::new(family::lines(aim, &mut self.dice), aim.may_be_lopsided, &mut self.dice);
                Some((design.fit(aim, &mut self.dice, work)?, Vec::new()))
            }
        }
    }

    fn read_back(
        &self,
        aim @ Aim { kind, shape, .. }: Aim,
        drawing: &Drawing,
        figure: &Figure,
    ) -> Option<Made> {
        let mut question = aim.question();
        question.shapes.extend(Question::default().shapes.into_iter().filter(|&other| other != shape));
        let (png, svg, exact) =
            (drawing.png(), drawing.svg(), Answer::from_figure(figure.clone(), &question));
        // Only a picture shows shading.
        let is_right = |read: &Answer| {
            let agrees = |tally: &Tally| {
                tally.shape().and_then(|shape| read.counts().total(shape)) == Some(tally.total())
            };
            read.is_sure()
                && read.counts().total(shape) == Some(aim.answer)
                && exact.counts().tallies().iter().all(agrees)
        };
        let read = |file: &[u8]| answer(file, &question).ok().filter(is_right);
        let (from_png, from_svg) = rayon::join(|| read(&png), || read(svg.as_bytes()));
        let read = from_svg.and(from_png)?;

        let best = if exact.counts().get(shape).is_some() { &exact } else { &read };
        // Dice of their own leave the puzzles of a seed the same with choices as without.
        let choices = choices::of(best, shape, self.lesson.choices, &mut self.dice.clone());
        let (counts, key) = (best.counts().clone(), read.asked(&aim.question()).overlay());
        let working = best.working(&counts.tallies()[0]);
        Some(Made { kind, shape, counts, working, choices, png, svg, figure_file: figure_file(figure), key })
    }
}

/// [`Figure::to_json`] keeps only the digits that could change a count.
fn figure_file(figure: &Figure) -> String {
    let row = |run: &Segment| {
        [run.from.x, run.from.y, run.to.x, run.to.y].map(|number| decimal(number, 12)).join(", ")
    };
    let rows = Vec::from_iter(figure.runs().iter().map(|run| format!("    [{}]", row(run))));
    format!("{{\n  \"version\": 1,\n  \"segments\": [\n{}\n  ]\n}}\n", rows.join(",\n"))
}
