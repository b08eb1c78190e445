//! Explains a count step by step, as a tutor would. The explanation is called the working.
//!
//! Each submodule is one method, such as counting by size, by pieces or by symmetry. A method looks for a structure in
//! the figure, and declines unless its sum equals the total that was counted. [`Working::of`] uses the first that
//! applies.

pub mod amounts;
mod cubes;
mod fans;
mod grids;
mod measures;
mod pieces;
mod routes;
mod school;
mod shading;
mod shapes;
mod sizes;
mod symmetry;

use std::fmt;

pub use sizes::plain_label;

use crate::count::{Outline, Part, Shape, Tally};
use crate::figure::Figure;
use crate::geometry::Point;
use crate::text::number;
use shapes::ShapeList;

/// Most terms in a working's sum. A higher value gives sums that a pupil will not follow; with a lower one, more
/// figures fall back to a coarser method.
const MAX_TERMS: usize = 12;
/// Most terms for which counting size by size is preferred to the other methods, and most ranges of pieces. A higher
/// value gives long sums where a shorter method exists; a lower one passes over the simplest method.
const MAX_PREFERRED_TERMS: usize = 8;
/// How many more terms counting by symmetry may take than counting by pieces, since it leaves fewer shapes to find. A
/// higher value gives longer sums; a lower one uses symmetry less often.
const SYMMETRY_EXTRA_TERMS: usize = 2;
/// Most numbers that are written on the picture. With a higher value they overlap; a lower one leaves more pictures
/// unlabelled.
const MAX_LABELS: usize = 130;

/// A short argument for a count, which a pupil can follow and reuse.
///
/// It displays as `9 + 4 + 1 = 14`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Working {
    /// The argument, sentence by sentence.
    pub steps: Vec<String>,
    /// Whole numbers, `+ - * / ^` and brackets, such as `9 + 4 + 1`. It equals the count, or the
    /// [share](Tally::share) or the [area](Tally::area) if there is one.
    pub sum: String,
    total: u64,
    /// The value of the sum if that is a share or an area, and not `total`.
    result: Option<String>,
    /// The text to write on the picture, each at a point of the figure.
    #[doc(hidden)]
    pub labels: Vec<(Point, String)>,
    /// The small pictures that illustrate the steps.
    #[doc(hidden)]
    pub sketches: Vec<Sketch>,
    /// All the shapes, in the order of the argument. It is empty if the method does not list them.
    #[doc(hidden)]
    pub groups: Vec<Group>,
    /// Whether conditions or marked points exclude some of the figure's shapes.
    #[doc(hidden)]
    pub is_filtered: bool,
}

/// A small picture that illustrates one step of a working.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// The number or term that the step contributes, such as `9`.
    pub amount: String,
    /// The words that follow the amount, such as `of size 2×2`.
    pub caption: String,
    /// What the picture shows.
    pub drawing: SketchContent,
}

/// The contents of a [`Sketch`].
#[derive(Clone, Debug)]
pub enum SketchContent {
    /// The figure, with these parts highlighted.
    Highlighted(Vec<Part>),
    /// Rows of numbers in boxes. A zero has no box.
    Table(Vec<Vec<usize>>),
}

/// Shapes that are counted together.
#[derive(Clone, Debug)]
pub struct Group {
    /// What the shapes have in common, such as `2×2` or `3 pieces`.
    pub label: String,
    /// The shapes. There is at least one.
    pub outlines: Vec<Outline>,
}

/// One term of a sum: a group of shapes, and the sentence that explains their count.
struct Term {
    group: Group,
    step: String,
}

impl Term {
    /// A term whose sentence is the count and a `description`, such as "4 are made of 2 pieces."
    fn counted(group: Group, description: &str) -> Self {
        let count = group.outlines.len() as u64;
        Self { step: format!("{} {} {description}.", number(count), is_or_are(count)), group }
    }
}

impl Working {
    /// Explains `tally`, which was counted in `figure`. Set `is_narrowed` if it leaves out some of the figure's shapes.
    #[doc(hidden)]
    pub fn of(figure: &Figure, tally: &Tally, is_narrowed: bool) -> Self {
        let mut working =
            Self { is_filtered: is_narrowed, ..Self::choose_method(figure, tally, is_narrowed) };
        // One example does not show where the others are, so each shape of a small group gets its own sketch.
        if let [Group { outlines, .. }] = &working.groups[..]
            && is_narrowed
            && tally.shape().is_some_and(Shape::is_closed)
            && (2..=MAX_TERMS).contains(&outlines.len())
        {
            let sketch = |(nth, outline): (u64, &Outline)| Sketch {
                amount: nth.to_string(),
                caption: String::new(),
                drawing: SketchContent::Highlighted(outline.parts.clone()),
            };
            working.sketches = (1..).zip(outlines).map(sketch).collect();
        }
        working
    }

    /// Tries the methods in order of preference.
    fn choose_method(figure: &Figure, tally: &Tally, is_narrowed: bool) -> Self {
        let total = tally.total();
        let none_found = |step: String| Self::from_steps(vec![step], "0".to_owned(), 0);
        if total == 0 && !tally.conditions().is_empty() && tally.share().is_none() {
            return none_found(format!("There are no {}.", amounts::name(tally)));
        }
        let has_something_to_explain = total > 0 || tally.details().is_some();
        if let Some(working) = school::working(figure, tally).filter(|_| has_something_to_explain) {
            return working;
        }
        if total == 0 {
            return none_found(format!("The figure has no complete {}.", noun(tally, 1)));
        }
        let is_by_pieces = tally.sizes()[0].pieces.is_some();
        let by_formula = || grids::by_formula(figure, tally).filter(|_| !is_narrowed && !is_by_pieces);
        let by_subtraction = || grids::by_subtracting_gaps(figure, tally).filter(|_| !is_narrowed);
        let by_listing = || {
            let shapes = ShapeList::of(figure, tally)?;
            usual_method(&shapes, is_by_pieces, is_narrowed)
                .or_else(|| sizes::working(&shapes, MAX_TERMS).filter(|_| !shapes.has_pieces()))
                .or_else(|| by_symmetry_or_pieces(&shapes))
                .or_else(by_subtraction)
                .or_else(|| pieces::in_ranges(&shapes))
        };
        by_formula()
            .or_else(by_listing)
            .or_else(by_subtraction)
            .unwrap_or_else(|| sizes::totals_by_size(tally))
    }

    /// A working that has only sentences and a sum.
    fn from_steps(steps: Vec<String>, sum: String, total: u64) -> Self {
        Self {
            steps,
            sum,
            total,
            result: None,
            labels: Vec::new(),
            sketches: Vec::new(),
            groups: Vec::new(),
            is_filtered: false,
        }
    }

    /// A working that adds up `terms`. The `introduction` is left out if there is only one.
    fn from_terms(introduction: &str, terms: Vec<Term>) -> Self {
        let sketch = |Term { group, .. }: &Term| Sketch {
            amount: number(group.outlines.len() as u64),
            caption: caption(&group.label),
            drawing: SketchContent::Highlighted(group.outlines[0].parts.clone()),
        };
        let introduction = (terms.len() > 1).then(|| introduction.to_owned());
        Self {
            steps: introduction.into_iter().chain(terms.iter().map(|term| term.step.clone())).collect(),
            sum: terms
                .iter()
                .map(|term| term.group.outlines.len().to_string())
                .collect::<Vec<_>>()
                .join(" + "),
            total: terms.iter().map(|term| term.group.outlines.len() as u64).sum(),
            sketches: terms.iter().map(sketch).collect(),
            result: None,
            labels: Vec::new(),
            is_filtered: false,
            groups: terms.into_iter().map(|term| term.group).collect(),
        }
    }

    /// Makes each sketch highlight all the shapes of its group, instead of one example.
    fn highlight_whole_groups(&mut self) {
        for (sketch, group) in self.sketches.iter_mut().zip(&self.groups) {
            let parts = group.outlines.iter().flat_map(|outline| outline.parts.clone());
            sketch.drawing = SketchContent::Highlighted(parts.collect());
        }
    }

    /// Whether the sum says more than the count itself.
    pub fn has_terms(&self) -> bool {
        self.sum != self.result.clone().unwrap_or(self.total.to_string())
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = self.has_terms().then(|| typeset(&self.sum) + " = ");
        write!(f, "{}{}", sum.unwrap_or_default(), self.result.clone().unwrap_or(number(self.total)))
    }
}

/// The method that is usually taught for this kind of shape, if it applies.
fn usual_method(shapes: &ShapeList, is_by_pieces: bool, is_narrowed: bool) -> Option<Working> {
    let tally = shapes.tally;
    match tally.shape() {
        _ if is_by_pieces => pieces::working(shapes, usize::MAX),
        _ if !shapes.has_pieces() => None,
        Some(Shape::Square | Shape::Hexagon) => sizes::working(shapes, MAX_TERMS),
        Some(Shape::Triangle) if is_narrowed && sizes::have_plain_labels(tally) => {
            sizes::working(shapes, MAX_PREFERRED_TERMS)
        }
        Some(Shape::Triangle) => grids::by_orientation(shapes).or_else(|| fans::working(shapes)),
        _ => sizes::working(shapes, MAX_PREFERRED_TERMS).filter(|_| sizes::have_plain_labels(tally)),
    }
}

/// Counts by symmetry, unless counting by pieces takes clearly fewer terms.
fn by_symmetry_or_pieces(shapes: &ShapeList) -> Option<Working> {
    let by_pieces = pieces::working(shapes, MAX_TERMS);
    let max_terms =
        by_pieces.as_ref().map_or(MAX_TERMS, |working| working.groups.len() + SYMMETRY_EXTRA_TERMS);
    symmetry::working(shapes, max_terms.min(MAX_TERMS)).or(by_pieces)
}

/// Words a group's `label` so that it can follow the group's count: `2×2` becomes `of size 2×2`.
fn caption(label: &str) -> String {
    let is_measure = ["side", "radius", "area", "width"].iter().any(|word| label.starts_with(word))
        || label.contains("piece");
    match label {
        _ if label.contains('×') => format!("of size {label}"),
        _ if is_measure => format!("of {label}"),
        _ => label.to_owned(),
    }
}

/// Writes a sum with the signs × and −.
fn typeset(sum: &str) -> String {
    sum.replace('*', "×").replace('-', "−")
}

fn noun(tally: &Tally, count: u64) -> &'static str {
    amounts::noun(tally.shape(), count)
}

fn is_or_are(count: u64) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// The number of pairs among `count` things, and the formula that gives it.
fn choose_two(count: usize) -> (u64, String) {
    ((count * count.saturating_sub(1) / 2) as u64, format!("{count}*{}/2", count.saturating_sub(1)))
}
