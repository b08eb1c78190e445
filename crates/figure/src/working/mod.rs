//! The argument for a count, as a tutor would give it. It knows no pixels.
//!
//! Each method looks for one structure in the figure, and gives up unless its sum is the counter's total.

pub mod amounts;
mod fans;
mod grids;
mod measures;
mod pieces;
mod school;
mod shapes;
mod sizes;
mod symmetry;

use std::fmt;

pub use sizes::plain_label;

use crate::count::{Outline, Part, Shape, Tally};
use crate::figure::Figure;
use crate::geometry::Point;
use crate::text::number;
use shapes::Shapes;

/// The most terms in a sum that a pupil will follow, and the most that make a method as good as any other.
const MOST_TERMS: usize = 12;
const FEW_TERMS: usize = 8;
/// Symmetry leaves less to count, and so is worth so many more terms than counting by pieces.
const FOR_SYMMETRY: usize = 2;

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
    /// What the sum comes to, if not to the total.
    result: Option<String>,
    /// What is written on the picture, at points of the figure.
    #[doc(hidden)]
    pub labels: Vec<(Point, String)>,
    #[doc(hidden)]
    pub sketches: Vec<Sketch>,
    /// All the shapes, in the order of the argument. There are none if it does not sort them.
    #[doc(hidden)]
    pub groups: Vec<Group>,
    /// Whether only some of the figure's shapes are wanted.
    #[doc(hidden)]
    pub is_narrowed: bool,
}

/// What shows one step.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub amount: String,
    pub caption: String,
    pub drawing: Drawing,
}

#[derive(Clone, Debug)]
pub enum Drawing {
    /// The figure, with these parts lit.
    Lit(Vec<Part>),
    /// Rows of numbers in boxes. A nought has no box.
    Table(Vec<Vec<usize>>),
}

/// Shapes that are counted together.
#[derive(Clone, Debug)]
pub struct Group {
    pub label: String,
    /// Never none.
    pub outlines: Vec<Outline>,
}

/// A group, and how its count is found.
struct Term {
    group: Group,
    step: String,
}

impl Term {
    /// One whose shapes are simply counted. Its step is that count and then the `rest`.
    fn counted(group: Group, rest: &str) -> Self {
        let count = group.outlines.len() as u64;
        Self { step: format!("{} {} {rest}.", number(count), is(count)), group }
    }
}

impl Working {
    /// The first method that suits. Where only some of the figure's shapes are wanted, the tally `is_narrowed`.
    pub fn of(figure: &Figure, tally: &Tally, is_narrowed: bool) -> Self {
        let mut working = Self { is_narrowed, ..Self::first_that_suits(figure, tally, is_narrowed) };
        // One example does not show where the others are, so a few shapes of one sort are shown one by one.
        if let [Group { outlines, .. }] = &working.groups[..]
            && is_narrowed
            && tally.shape().is_some_and(Shape::is_closed)
            && (2..=MOST_TERMS).contains(&outlines.len())
        {
            let sketch = |(nth, outline): (u64, &Outline)| Sketch {
                amount: nth.to_string(),
                caption: String::new(),
                drawing: Drawing::Lit(outline.parts.clone()),
            };
            working.sketches = (1..).zip(outlines).map(sketch).collect();
        }
        working
    }

    fn first_that_suits(figure: &Figure, tally: &Tally, is_narrowed: bool) -> Self {
        let total = tally.total();
        if total == 0 && !tally.conditions().is_empty() && tally.share().is_none() {
            return Self::bare(vec![format!("There are no {}.", amounts::name(tally))], "0".to_owned(), 0);
        }
        if let Some(working) =
            school::working(figure, tally).filter(|_| total > 0 || tally.finding().is_some())
        {
            return working;
        }
        if total == 0 {
            return Self::bare(vec![format!("No {} is drawn whole.", noun(tally, 1))], "0".to_owned(), 0);
        }
        let is_by_pieces = tally.sizes()[0].pieces.is_some();
        let whole = || grids::by_formula(figure, tally).filter(|_| !is_narrowed && !is_by_pieces);
        let spoiled = || grids::less_the_spoiled(figure, tally).filter(|_| !is_narrowed);
        let listed = || {
            let shapes = Shapes::of(figure, tally)?;
            let by_pieces = |most| pieces::working(&shapes, most);
            match tally.shape() {
                _ if is_by_pieces => by_pieces(usize::MAX),
                _ if !shapes.has_pieces() => None,
                Some(Shape::Square | Shape::Hexagon) => sizes::working(&shapes, MOST_TERMS),
                Some(Shape::Triangle) if is_narrowed && sizes::are_plain(tally) => {
                    sizes::working(&shapes, FEW_TERMS)
                }
                Some(Shape::Triangle) => grids::of_triangles(&shapes).or_else(|| fans::working(&shapes)),
                _ => sizes::working(&shapes, FEW_TERMS).filter(|_| sizes::are_plain(tally)),
            }
            .or_else(|| sizes::working(&shapes, MOST_TERMS).filter(|_| !shapes.has_pieces()))
            .or_else(|| {
                let by_pieces = by_pieces(MOST_TERMS);
                let most =
                    by_pieces.as_ref().map_or(MOST_TERMS, |working| working.groups.len() + FOR_SYMMETRY);
                symmetry::working(&shapes, most.min(MOST_TERMS)).or(by_pieces)
            })
            .or_else(spoiled)
            .or_else(|| pieces::in_ranges(&shapes))
        };
        whole().or_else(listed).or_else(spoiled).unwrap_or_else(|| sizes::unlisted(tally))
    }

    fn bare(steps: Vec<String>, sum: String, total: u64) -> Self {
        Self {
            steps,
            sum,
            total,
            result: None,
            labels: Vec::new(),
            sketches: Vec::new(),
            groups: Vec::new(),
            is_narrowed: false,
        }
    }

    /// The sum of the `terms`, after a sentence that gives the `plan`.
    fn adding(plan: &str, terms: Vec<Term>) -> Self {
        let sketch = |Term { group, .. }: &Term| Sketch {
            amount: number(group.outlines.len() as u64),
            caption: caption(&group.label),
            drawing: Drawing::Lit(group.outlines[0].parts.clone()),
        };
        let plan = (terms.len() > 1).then(|| plan.to_owned());
        Self {
            steps: plan.into_iter().chain(terms.iter().map(|term| term.step.clone())).collect(),
            sum: Vec::from_iter(terms.iter().map(|term| term.group.outlines.len().to_string())).join(" + "),
            total: terms.iter().map(|term| term.group.outlines.len() as u64).sum(),
            sketches: terms.iter().map(sketch).collect(),
            result: None,
            labels: Vec::new(),
            is_narrowed: false,
            groups: terms.into_iter().map(|term| term.group).collect(),
        }
    }

    /// Whether the sum says more than the count itself.
    pub fn has_terms(&self) -> bool {
        self.sum != self.result.clone().unwrap_or(self.total.to_string())
    }
}

impl fmt::Display for Working {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sum = self.has_terms().then(|| pretty(&self.sum) + " = ");
        write!(f, "{}{}", sum.unwrap_or_default(), self.result.clone().unwrap_or(number(self.total)))
    }
}

/// A group's `label`, to follow its count: `9` `of size 2×2`.
fn caption(label: &str) -> String {
    let is_measure = ["side", "radius", "area", "width"].iter().any(|word| label.starts_with(word))
        || label.contains("piece");
    match label {
        _ if label.contains('×') => format!("of size {label}"),
        _ if is_measure => format!("of {label}"),
        _ => label.to_owned(),
    }
}

/// A sum as it is printed.
fn pretty(sum: &str) -> String {
    sum.replace('*', "×").replace('-', "−")
}

fn noun(tally: &Tally, count: u64) -> &'static str {
    amounts::noun(tally.shape(), count)
}

fn is(count: u64) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

/// The ways to choose two of so many, and the sum that gives them.
fn pairs(count: usize) -> (u64, String) {
    ((count * count.saturating_sub(1) / 2) as u64, format!("{count}*{}/2", count.saturating_sub(1)))
}
