//! Sets new puzzles that have a wanted answer.
//!
//! ```text
//! family    a frame, and the lines that it may have
//! design    those lines in symmetric groups, which are left out until the count is right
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

mod design;
mod drawing;
mod family;
mod order;
mod taste;
mod worksheet;

use std::collections::HashSet;

use fastrand::Rng;

pub use order::{Kind, MakeError, Order};
pub use worksheet::worksheet;

use crate::answer::{Answer, Question, answer};
use crate::count::{Counts, Shape, Tally, count};
use crate::figure::{Figure, decimal};
use crate::geometry::Segment;
use design::Design;
use drawing::Drawing;
use order::Aim;
use taste::Likeness;

// Work is measured in lines counted, so that a seed gives up at the same place on every machine.
/// The work for one puzzle, which is about two seconds. Less gives up on rare answers; more keeps a hopeless order
/// waiting.
const WORK: usize = 2_400_000;
/// What judging a candidate counts as, and reading it back.
const TASTE_WORK: usize = 300;
const READING_WORK: usize = 150_000;
/// After this much, the puzzle may be lopsided, and of any kind and answer that the order allows. Less makes those
/// common; more is slow where one kind cannot have the answer.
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
        format!("How many {}?", self.shape.name())
    }
}

/// The puzzles of an order, no two alike even if turned, mirrored or scaled. They end when no other can be found.
///
/// # Errors
///
/// The kind cannot have the shape, or the answer is out of range.
pub fn puzzles(order: Order) -> Result<impl Iterator<Item = Made>, MakeError> {
    let mut maker =
        Maker { order, kinds: order.kinds()?, dice: Rng::with_seed(order.seed), seen: HashSet::new() };
    Ok((0..).map_while(move |number| maker.make(number)).fuse())
}

struct Maker {
    order: Order,
    kinds: Vec<Kind>,
    dice: Rng,
    /// The figures that were made, or that could not be read back.
    seen: HashSet<Likeness>,
}

impl Maker {
    fn make(&mut self, number: usize) -> Option<Made> {
        let mut aim = self.order.aim(self.kinds[number % self.kinds.len()], false, &mut self.dice);
        let mut work = 0;
        while work < WORK {
            if work > CHOOSY_WORK {
                aim = self.order.aim(family::pick(&mut self.dice, &self.kinds), true, &mut self.dice);
            }
            let design = Design::new(family::lines(aim, &mut self.dice), aim.may_be_lopsided, &mut self.dice);
            let Some((lines, figure)) = design.fit(aim, &mut self.dice, &mut work) else { continue };
            work += TASTE_WORK;
            if taste::approves(&figure, aim) && self.seen.insert(Likeness::of(&figure)) {
                work += READING_WORK;
                if let Some(made) = self.read_back(aim, &lines, &figure) {
                    return Some(made);
                }
            }
        }
        None
    }

    fn read_back(
        &mut self,
        Aim { kind, shape, .. }: Aim,
        lines: &[Segment],
        figure: &Figure,
    ) -> Option<Made> {
        let drawing = match kind {
            Kind::Matches => Drawing::of_matches(lines, &mut self.dice),
            _ => Drawing::of_lines(figure.runs()),
        };
        let mut question = Question::default();
        question.shapes.sort_by_key(|&other| other != shape);
        let (png, svg, exact) = (drawing.png(), drawing.svg(), count(figure, &question.shapes));
        let totals = |counts: &Counts| Vec::from_iter(counts.tallies().iter().map(Tally::total));
        let is_right = |read: &Answer| read.is_sure() && totals(read.counts()) == totals(&exact);
        let read = |file: &[u8]| answer(file, &question).ok().filter(is_right);
        let (from_png, from_svg) = rayon::join(|| read(&png), || read(svg.as_bytes()));
        let read = from_svg.and(from_png)?;

        // The triangles of a fan come in too many sizes to check a count by.
        question.by_pieces = figure.directions().len() > 3;
        let counts = Answer::from_figure(figure.clone(), &question).counts().clone();
        let key = read.asked(&Question { shapes: vec![shape], ..question }).overlay();
        Some(Made { kind, shape, counts, png, svg, figure_file: figure_file(figure), key })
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
