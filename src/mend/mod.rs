//! Applies the user's corrections to a reading: adding or dropping a side, or answering a doubt.
//!
//! A reading and an [`Edit`] go in, and a new reading comes out. The edit is first made directly on the figure
//! (`snap`, `dot`, `change`). If the reading came from lines in a picture, `reread` then runs the search again with
//! the edit as a constraint, so that the rest of the figure and the doubts can follow.

mod change;
mod dot;
mod full_grid;
mod merge_doubts;
mod reread;
mod snap;

pub(crate) use full_grid::full_grid;
pub(crate) use merge_doubts::merge_doubts;
pub(crate) use reread::with_loose_ends;

use crate::reading::{Doubt, DoubtKind, Gesture, Reading, Rereader, SearchMode};
use change::Change;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::{Figure, FigureError};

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
    /// Adds a dot to a figure that has no lines. It snaps to the lattice of the other dots.
    AddDot(Point),
    /// Removes the whole figure, so that it can be traced from nothing.
    Clear,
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
    #[error("this figure is of dots alone, and takes no sides: start again to trace lines")]
    Dotted,
    /// Dots count only in a figure that has no lines.
    #[error("this figure is of lines, and takes no dots")]
    Lined,
    /// The figure has a dot at that point.
    #[error("there is a dot there already")]
    DotIsThere,
    /// The figure would be beyond a limit, or a point is not finite.
    #[error(transparent)]
    Figure(#[from] FigureError),
}

/// Returns `reading` after `edit`. With `is_exact`, the edit's points come from a figure file, and snap less far.
pub(crate) fn apply(reading: &Reading, edit: Edit, is_exact: bool) -> Result<Reading, MendError> {
    let source = reading.rereader.as_ref();
    let (change, source) = match edit {
        Edit::Add(_) if reading.figure.is_dotted() => return Err(MendError::Dotted),
        Edit::Add(rough) => {
            let gesture = gesture(reading, rough, is_exact)?;
            let (source, side) = source.and_then(|source| source.with_side(gesture)).unzip();
            (Change::Add(side.unwrap_or(gesture.snapped)), source)
        }
        Edit::Drop(place) => {
            let change = Change::drop_nearest(reading, place).ok_or(MendError::NothingToDrop)?;
            let without = |source: &Rereader| match change {
                Change::Drop(side) => source.without_side(side).or(Some(source.clone())),
                _ => source.without_circle(place),
            };
            (change, source.and_then(without))
        }
        Edit::AddDot(_) if !reading.figure.runs().is_empty() => return Err(MendError::Lined),
        Edit::AddDot(place) => {
            dot::snapped(&reading.figure, reading.point_at(place)).ok_or(MendError::DotIsThere)?;
            (Change::AddDot(place), None)
        }
        Edit::Clear => return Ok(Reading::plain(Figure::empty())),
        Edit::Flip(number) => return answer_doubt(reading, number, true),
        Edit::Keep(number) => return answer_doubt(reading, number, false),
    };
    // Each doubt's alternative gets the same change, so that the counts that it promises stay true.
    let updated = |doubt: &Doubt| match (doubt.kind, doubt.alternative.as_deref()) {
        (DoubtKind::OtherFigure, _) => Some(doubt.clone()),
        (DoubtKind::Frame, Some(alternative)) => Some(
            doubt
                .clone()
                .with_alternative(apply(alternative, edit, is_exact).ok().or(Some(alternative.clone()))),
        ),
        (_, Some(alternative)) => Some(doubt.clone().with_alternative(change.applied(alternative).ok())),
        (_, None) => (!change.touches(doubt)).then(|| doubt.clone()),
    };
    let doubts = reading.doubts.iter().filter_map(updated).collect();
    Ok(reread::read(Reading { doubts, ..change.applied(reading)? }, source, Some(&change)))
}

/// Snaps a side that the user has drawn to the figure, and records how well its ends fit.
fn gesture(reading: &Reading, rough: Segment, is_exact: bool) -> Result<Gesture, MendError> {
    let figure = &reading.figure;
    let Segment { from, to } = snap::side(reading, rough, is_exact).ok_or(MendError::NoLength)?;
    let is_corner =
        |end: &Point| figure.corners().iter().any(|corner| corner.distance(*end) <= figure.tolerance());
    let is_on_figure = |end: &Point| figure.runs().iter().any(|run| run.distance(*end) <= figure.tolerance());
    Ok(Gesture {
        rough,
        snapped: Segment::new(reading.locate(from), reading.locate(to)),
        joins_corners: [from, to].iter().all(is_corner),
        is_guided: [from, to].iter().all(is_on_figure),
    })
}

/// Returns `reading` with the doubt of that `number` settled: the other way if it `is_flipped`, and otherwise as it
/// was read.
fn answer_doubt(reading: &Reading, number: usize, is_flipped: bool) -> Result<Reading, MendError> {
    let mut rest = reading.clone();
    let take = |doubts: &mut Vec<Doubt>| doubts.extract_if(.., |doubt| doubt.number == number).next();
    let open = take(&mut rest.doubts);
    let lapsed = take(&mut rest.lapsed);
    let doubt = open.as_ref().or(lapsed.as_ref()).ok_or(MendError::NoSuchDoubt(number))?;
    let alternative = doubt.alternative.as_deref();
    if !is_flipped {
        return Ok(keep_as_read(rest, doubt));
    }
    if doubt.kind == DoubtKind::FullGrid {
        return Ok(full_grid::accepted(rest));
    }
    if doubt.kind == DoubtKind::OtherFigure {
        let other =
            reading.others.iter().position(|other| Some(other.bounds()) == alternative.map(Reading::bounds));
        return other.map(|other| rest.promote(other)).ok_or(MendError::NoOtherWay(number));
    }
    let own = alternative
        .and_then(|alternative| alternative.rereader.clone())
        .filter(|_| doubt.kind == DoubtKind::Frame);
    let source = match doubt.kind {
        // The other reading comes from other passes. If it is of dots, it has no source.
        DoubtKind::DotsOrLines | DoubtKind::StrokesOrEdges => {
            alternative.and_then(|alternative| alternative.rereader.clone())
        }
        _ => own.or_else(|| reading.rereader.as_ref()?.with_answers(&doubt.flips, Some(&reading.figure))),
    };
    let found = source
        .as_ref()
        .filter(|_| lapsed.is_some())
        .and_then(|source| source.read(SearchMode::AlternativesOnly));
    let mut flipped =
        reread::with_figure_of(&rest, alternative.or(found.as_ref()).ok_or(MendError::NoOtherWay(number))?);
    for other in &mut flipped.doubts {
        other.alternative = match (other.kind, other.alternative.take()) {
            (DoubtKind::OtherFigure, alternative) => alternative,
            (DoubtKind::Frame, Some(framed)) => Some(Box::new(with_doubt_flipped(*framed, doubt))),
            // This alternative was to the figure before the flip, and no longer applies.
            _ => None,
        };
    }
    Ok(reread::read(flipped, source, None))
}

/// Settles `doubt` as it was read.
fn keep_as_read(mut reading: Reading, doubt: &Doubt) -> Reading {
    if doubt.kind == DoubtKind::OtherFigure {
        reading.doubts.retain(|other| other.kind != doubt.kind);
    }
    if doubt.flips.is_empty() || doubt.kind == DoubtKind::Frame {
        return reading;
    }
    let answers: Vec<_> = doubt.flips.iter().map(|flip| flip.flipped()).collect();
    let source =
        reading.rereader.as_ref().and_then(|source| source.with_answers(&answers, doubt.alternative()));
    reread::read(reading, source, None)
}

/// Flips `doubt` in an `alternative` that can be read again by itself.
fn with_doubt_flipped(alternative: Reading, doubt: &Doubt) -> Reading {
    let source = alternative.rereader.as_ref().and_then(|source| source.with_answers(&doubt.flips, None));
    source.and_then(|source| source.read(SearchMode::AlternativesOnly)).unwrap_or(alternative)
}
