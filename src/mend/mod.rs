//! Corrections to a reading. The figure changes, and still lies where it did in the picture.
//!
//! Each doubt's rival gets the same change, so that the doubts that are left go on telling the truth.

mod change;
mod snap;

use crate::figure::FigureError;
use crate::geometry::{Point, Segment};
use crate::vision::{Doubt, Reading};
use change::Change;

/// One correction. Points are in the picture's pixels, or the figure file's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Draws a side. Each end snaps to a corner or line that is near.
    Add(Segment),
    /// Removes the nearest side, from one corner to the next, or the circle or dot if that is nearer. The point
    /// must be within about two fifths of a side of it.
    Drop(Point),
    /// Takes the doubt of that [number](crate::Concern::number) the other way.
    Flip(usize),
    /// Settles the doubt of that number as it was read.
    Keep(usize),
}

/// Why an [`Edit`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MendError {
    /// No doubt has that number.
    #[error("there is no doubt {0}")]
    NoSuchDoubt(usize),
    /// It is not known how else that doubt could be read.
    #[error("doubt {0} has no other reading: add or drop sides there")]
    NoOtherWay(usize),
    /// Both ends of a side snap to one point.
    #[error("both ends of that side are at one corner")]
    NoLength,
    /// No part of the figure is near that point.
    #[error("the figure has no side there")]
    NothingToDrop,
    /// A side would turn a figure of dots into one of lines, whose dots do not count.
    #[error("this figure is of dots alone, and takes no sides")]
    Dotted,
    /// The figure would be beyond a limit, or a point is not finite.
    #[error(transparent)]
    Figure(#[from] FigureError),
}

/// The reading after `edit`. With `is_exact`, points are a figure file's and snap less far.
pub(crate) fn apply(reading: &Reading, edit: Edit, is_exact: bool) -> Result<Reading, MendError> {
    let numbered = |number| {
        reading.doubts.iter().find(|doubt| doubt.number == number).ok_or(MendError::NoSuchDoubt(number))
    };
    let change = match edit {
        Edit::Add(_) if reading.figure.is_dotted() && !reading.figure.is_empty() => {
            return Err(MendError::Dotted);
        }
        Edit::Add(Segment { from, to }) => {
            let rough = Segment::new(reading.point_at(from), reading.point_at(to));
            Change::adding(reading, snap::side(&reading.figure, rough, is_exact).ok_or(MendError::NoLength)?)
        }
        Edit::Drop(place) => Change::dropping(reading, place).ok_or(MendError::NothingToDrop)?,
        Edit::Flip(number) => return flipped(reading, numbered(number)?),
        Edit::Keep(number) => {
            let others = reading.doubts.iter().filter(|doubt| doubt.number != number).cloned();
            return numbered(number).map(|_| Reading { doubts: others.collect(), ..reading.clone() });
        }
    };
    let carried = |doubt: &Doubt| match doubt.rival.as_deref() {
        Some(rival) => Some(doubt.clone().or(doubt.wording, change.applied(rival).ok())),
        None => (!(doubt.is_local && change.touches(doubt.place))).then(|| doubt.clone()),
    };
    Ok(Reading { doubts: reading.doubts.iter().filter_map(carried).collect(), ..change.applied(reading)? })
}

fn flipped(reading: &Reading, doubt: &Doubt) -> Result<Reading, MendError> {
    let rival = doubt.rival.as_deref().ok_or(MendError::NoOtherWay(doubt.number))?;
    if let Some(other) = reading.others.iter().position(|other| other.bounds() == rival.bounds()) {
        return Ok(reading.clone().promote(other));
    }
    let change = Change::between(reading, rival);
    let carried = |other: &Doubt| {
        let Some(own) = other.rival.as_deref() else { return other.clone() };
        // A doubt about lengths or angles changes no side, and so cannot be laid over another.
        let both = match Change::between(reading, own) {
            _ if reading.others.iter().any(|figure| figure.bounds() == own.bounds()) => Some(own.clone()),
            own_change if !own_change.is_empty() => own_change.applied(rival).ok(),
            _ => change.applied(own).ok().filter(|_| !change.is_empty()),
        };
        other.clone().or(other.wording, both)
    };
    let doubts = reading.doubts.iter().filter(|other| other.number != doubt.number).map(carried).collect();
    Ok(Reading {
        doubts,
        others: reading.others.clone(),
        shown: reading.shown,
        notes: reading.notes.clone(),
        ..rival.clone()
    })
}
