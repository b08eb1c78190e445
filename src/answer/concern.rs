//! Keeps those of a reading's doubts that matter to the question.

use std::fmt;

use rayon::prelude::*;

use super::view::Scene;
use super::{Question, wording};
use crate::count::{Counts, Tally};
use crate::geometry::Segment;
use crate::vision::Doubt;

/// A doubt that could change a count, or a count that was cut short.
///
/// It displays as `faint line at 412,230: 16 squares with it, 14 without`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Concern {
    /// What is in doubt, such as `faint line`.
    pub what: String,
    /// Where it lies, in the picture's pixels or the figure file's unit. The ends are equal for a point.
    pub place: Segment,
    /// The counts if it is read the other way, where that way is known.
    pub otherwise: Option<Counts>,
    /// The place in words, unless there is nothing to see there.
    pub(super) spot: Option<String>,
    stakes: Option<String>,
}

pub(super) fn weigh(scene: &Scene, counts: &Counts, question: &Question) -> Vec<Concern> {
    let doubts = match scene {
        Scene::Pictured(_, reading) => reading.doubts().to_vec(),
        Scene::Plain(figure) => Vec::from_iter(figure.near_miss().map(|(place, joined)| {
            let doubt = Doubt::new(Segment::spot(place), "lines that nearly meet");
            doubt.or(("as written", "if they meet"), Some(joined))
        })),
    };
    let cut_short = counts.cut_short().iter().map(|&kind| Concern {
        what: format!("the count of {} was cut short", wording::noun(kind, 2)),
        place: Segment::spot(scene.bounds().centre()),
        otherwise: None,
        spot: None,
        stakes: Some("it needs more effort".to_owned()),
    });
    let weighed = doubts.par_iter().filter_map(|doubt| Concern::from_doubt(doubt, scene, counts, question));
    Vec::from_par_iter(weighed).into_iter().chain(cut_short).collect()
}

impl Concern {
    fn from_doubt(doubt: &Doubt, scene: &Scene, counts: &Counts, question: &Question) -> Option<Self> {
        let spot = doubt.is_local.then(|| wording::place(doubt.place, scene.decimals()));
        let concern =
            Self { what: doubt.what.to_owned(), place: doubt.place, otherwise: None, spot, stakes: None };
        let Some(figure) = &doubt.alternative else { return Some(concern) };
        let otherwise = question.count(figure, scene);
        let rival =
            |read: &Tally| otherwise.tallies().iter().find(|t| t.shape() == read.shape()).map(Tally::total);
        let read = counts.tallies().iter().find(|read| rival(read) != Some(read.total()))?;
        let (this_way, that_way) = doubt.wording;
        let stakes = rival(read).map(|other| {
            format!("{} {this_way}, {} {that_way}", wording::total(read), wording::number(other))
        });
        Some(Self { stakes, otherwise: Some(otherwise), ..concern })
    }
}

impl fmt::Display for Concern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.what)?;
        self.spot.iter().try_for_each(|spot| write!(f, " at {spot}"))?;
        self.stakes.iter().try_for_each(|stakes| write!(f, ": {stakes}"))
    }
}
