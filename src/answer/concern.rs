//! Keeps those of a reading's doubts that matter to the question.

use std::fmt;

use rayon::prelude::*;

use super::scene::Scene;
use super::{Question, wording};
use crate::count::{Counts, Tally};
use crate::geometry::{Point, Segment};
use crate::vision::{Doubt, Reading};

/// A doubt that could change a count, or a count that was cut short.
///
/// It displays as `faint line at 412,230: 16 squares with it, 14 without`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concern {
    /// What the pictures and [`Edit::Flip`](crate::Edit::Flip) call it, from 1.
    pub number: usize,
    /// What is in doubt, such as `faint line`.
    pub what: String,
    /// Where it lies, in the picture's pixels or the figure file's unit. The ends are equal for a point.
    pub place: Segment,
    /// The counts if it is read the other way, where that way is known.
    pub otherwise: Option<Counts>,
    /// The place in words, unless there is nothing to see there.
    pub(super) spot: Option<String>,
    /// How it was read and how else it could be, such as "with it" and "without".
    pub(super) wording: (&'static str, &'static str),
    stakes: Option<String>,
}

/// The counts of one figure, and what may be wrong with them.
pub(super) struct Weighed {
    pub counts: Counts,
    pub concerns: Vec<Concern>,
    /// The places that were taken for the marks that the question is about.
    pub marks: Vec<Point>,
}

/// Counts a figure of `scene`, and numbers its doubts.
pub(super) fn weigh(reading: &mut Reading, scene: &Scene, question: &Question) -> Weighed {
    let marks = question.marks(reading, scene);
    let count = |reading: &Reading| question.count(reading, scene, marks.as_deref().unwrap_or_default());
    let counts = count(reading);
    let concerns = reading.doubts.par_iter().map(|doubt| Concern::about(doubt, scene, &counts, count));
    let mut concerns: Vec<_> = concerns.collect();
    // Those that matter come first. Each keeps its number through all later mending.
    let mut numbers = reading.doubts.iter().map(|doubt| doubt.number).max().unwrap_or(0) + 1..;
    let mut pairs = Vec::from_iter(reading.doubts.iter_mut().zip(&mut concerns));
    pairs.sort_by_key(|(_, concern)| concern.is_none());
    for (doubt, concern) in pairs.into_iter().filter(|(doubt, _)| doubt.number == 0) {
        doubt.number = numbers.next().unwrap_or_default();
        concern.iter_mut().for_each(|concern| concern.number = doubt.number);
    }
    let mut concerns = Vec::from_iter(concerns.into_iter().flatten());

    let mut unplaced = |what: String, stakes: &str| Concern {
        number: numbers.next().unwrap_or_default(),
        what,
        stakes: Some(stakes.to_owned()),
        ..Concern::new(&Doubt::everywhere(reading.bounds(), ""), scene)
    };
    for &kind in counts.cut_short() {
        concerns.push(unplaced(
            format!("the count of {} was cut short", wording::noun(kind, 2)),
            "it needs more effort",
        ));
    }
    match marks.as_deref() {
        Some([]) => concerns
            .push(unplaced("no mark was found".into(), "the counts are as if none had been asked for")),
        Some([_, _, ..]) if scene.picture.is_some() => {
            concerns
                .push(unplaced("several marks were found".into(), "the counts are for all of them together"));
        }
        _ => {}
    }
    Weighed { counts, concerns, marks: marks.unwrap_or_default() }
}

impl Concern {
    pub(super) fn new(doubt: &Doubt, scene: &Scene) -> Self {
        let Doubt { number, what, place, wording, .. } = *doubt;
        let spot = doubt.is_local.then(|| wording::place(place, scene.decimals()));
        Self { number, what: what.to_owned(), place, otherwise: None, spot, wording, stakes: None }
    }

    /// None if the doubt is known to change none of the `counts`.
    fn about(
        doubt: &Doubt,
        scene: &Scene,
        counts: &Counts,
        count: impl Fn(&Reading) -> Counts,
    ) -> Option<Self> {
        let Some(rival) = &doubt.rival else { return Some(Self::new(doubt, scene)) };
        let otherwise = count(rival);
        let (read, other) =
            both_ways(counts, &otherwise).find(|(read, other)| *other != Some(read.total()))?;
        let (this_way, that_way) = doubt.wording;
        let stakes = other.map(|other| {
            format!("{} {this_way}, {} {that_way}", wording::total(read), wording::number(other))
        });
        Some(Self { stakes, otherwise: Some(otherwise), ..Self::new(doubt, scene) })
    }
}

/// Each tally, and its total if read otherwise, unless that was cut short.
pub(super) fn both_ways<'a>(
    counts: &'a Counts,
    otherwise: &Counts,
) -> impl Iterator<Item = (&'a Tally, Option<u64>)> {
    let other = |read: &Tally| {
        otherwise.tallies().iter().find(|tally| tally.shape() == read.shape()).map(Tally::total)
    };
    counts.tallies().iter().map(move |read| (read, other(read)))
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)?;
        self.spot.iter().try_for_each(|spot| write!(f, " at {spot}"))?;
        self.stakes.iter().try_for_each(|stakes| write!(f, ": {stakes}"))
    }
}
