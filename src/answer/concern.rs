//! Keeps those of a reading's doubts that matter to the question.

use std::fmt;

use rayon::prelude::*;

use super::{Question, wording};
use crate::count::Counts;
use crate::geometry::Segment;
use crate::vision::Doubt;

/// A doubt about the picture that could change a count.
///
/// It displays as `faint line at 412,230: 16 squares with it, 14 without`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concern {
    /// What is in doubt, such as `faint line`.
    pub what: String,
    /// Where it lies, in the picture's pixels. The ends are equal for a point.
    pub place: Segment,
    /// The counts if it is read the other way, where that way is known.
    pub otherwise: Option<Counts>,
    stakes: Option<String>,
}

pub(super) fn weigh(doubts: &[Doubt], counts: &Counts, question: &Question) -> Vec<Concern> {
    doubts.par_iter().filter_map(|doubt| Concern::from_doubt(doubt, counts, question)).collect()
}

impl Concern {
    fn from_doubt(doubt: &Doubt, counts: &Counts, question: &Question) -> Option<Self> {
        let mut concern =
            Self { what: doubt.what().to_owned(), place: doubt.place(), otherwise: None, stakes: None };
        if let Some(figure) = doubt.alternative() {
            let otherwise = question.count_measured(figure);
            let mut pairs = counts.tallies().iter().zip(otherwise.tallies());
            let (read, other) = pairs.find(|(read, other)| read.total() != other.total())?;
            let (this_way, that_way) = doubt.wording();
            let (read, other) = (wording::total(read), wording::number(other.total()));
            concern.stakes = Some(format!("{read} {this_way}, {other} {that_way}"));
            concern.otherwise = Some(otherwise);
        }
        Some(concern)
    }
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.what, wording::place(self.place))?;
        self.stakes.iter().try_for_each(|stakes| write!(f, ": {stakes}"))
    }
}
