//! Reads the picture again after a correction, and reconciles the result with what the user expects.
//!
//! The new figure is taken only if it shows the correction. Doubts that are found again keep their numbers.

use super::change::Change;
use super::merge_doubts;
use crate::reading::{Doubt, DoubtKind, NoteKind, Reading, Rereader, SearchMode};
use gridcount_figure::Figure;
use gridcount_figure::count::{Shape, count};

/// Two figures are taken for the same if they have as many of each of these shapes, and as many regions and
/// circles.
const COMPARED_SHAPES: [Shape; 4] = [Shape::Square, Shape::Rectangle, Shape::Parallelogram, Shape::Triangle];

/// Returns the reading after a correction.
///
/// `expected` is the old reading with only the correction made, and `source` has the correction as a constraint.
/// After a `change` of sides, the rest of the figure may adapt to it. After an answer to a doubt, the figure stays
/// as the doubt promised.
pub(super) fn read(expected: Reading, source: Option<Rereader>, change: Option<&Change>) -> Reading {
    let found = source.as_ref().and_then(|source| match change {
        Some(change) => read_after_change(source, &expected.figure, change),
        None => source.read(SearchMode::AlternativesOnly),
    });
    let expected = Reading { rereader: source, ..expected };
    match found {
        // The expected figure also has the loose ends that the user may be about to join.
        Some(found) if are_same(&found.figure, &expected.figure) => with_doubts_of(found, expected, change),
        Some(found) if change.is_some_and(|change| change.shows_in(&found)) => {
            let reading = with_figure_of(&expected, &found);
            with_doubts_of(found, reading, change)
        }
        _ => expected,
    }
}

/// Reads the picture again after a `change`. The search may measure the whole figure anew and lose squares far from
/// the change, in which case it is skipped. Returns `None` if an added line would still take shapes away.
fn read_after_change(source: &Rereader, expected: &Figure, change: &Change) -> Option<Reading> {
    /// The shapes that depend on lengths and angles, and so can be lost when a figure is measured again.
    const METRIC_SHAPES: [Shape; 2] = [Shape::Square, Shape::Rectangle];
    let had = count(expected, &METRIC_SHAPES);
    let keeps_shapes = |found: &Reading| {
        let has = count(&found.figure, &METRIC_SHAPES);
        source.is_hand_traced() || METRIC_SHAPES.iter().all(|&shape| has.total(shape) >= had.total(shape))
    };
    let is_sound = |found: &Reading| !matches!(change, Change::Add(_)) || keeps_shapes(found);
    source
        .read(SearchMode::Optimise)
        .filter(keeps_shapes)
        .or_else(|| source.read(SearchMode::AlternativesOnly).filter(is_sound))
}

/// Returns `reading` with the figure of `other`, and that figure's place in the picture.
pub(super) fn with_figure_of(reading: &Reading, other: &Reading) -> Reading {
    Reading {
        figure: other.figure.clone(),
        locator: other.locator.clone(),
        notes: reading.notes.with(NoteKind::Stretch, &other.notes),
        ..reading.clone()
    }
}

/// Whether two figures count the same.
fn are_same(a: &Figure, b: &Figure) -> bool {
    let totals = |figure: &Figure| {
        let counts = count(figure, &COMPARED_SHAPES);
        (COMPARED_SHAPES.map(|shape| counts.total(shape)), figure.region_count(), figure.circles().len())
    };
    totals(a) == totals(b)
}

/// Returns `reading` with the doubts of `found`. Those that it had already keep their numbers, and those that have
/// gone become lapsed.
fn with_doubts_of(found: Reading, mut reading: Reading, change: Option<&Change>) -> Reading {
    let is_recomputed = |doubt: &Doubt| match doubt.kind {
        DoubtKind::Frame => false,
        _ if doubt.is_merged => change.is_some(),
        DoubtKind::LineLeftOut | DoubtKind::ShapeLeftOut | DoubtKind::CircleLeftOut => true,
        DoubtKind::Crowded | DoubtKind::Inexact => true,
        _ => !doubt.flips.is_empty(),
    };
    let (mut old, kept): (Vec<_>, Vec<_>) = reading.doubts.into_iter().partition(is_recomputed);
    old.append(&mut reading.lapsed);
    let mut doubts = Vec::new();
    let is_merged = |doubt: &Doubt| kept.iter().any(|kept| kept.is_merged && kept.overlaps(doubt));
    for doubt in found.doubts.iter().filter(|doubt| is_recomputed(doubt) && !is_merged(doubt)).cloned() {
        let is_same = |old: &Doubt| {
            old.kind == doubt.kind
                && old.flips.len() == doubt.flips.len()
                && doubt
                    .flips
                    .iter()
                    .all(|flip| old.flips.iter().any(|old| old.is_same(flip) && old.is_yes == flip.is_yes))
        };
        // The user has inspected the figure, so a doubt with no choices to flip is kept only if it is an old one.
        match old.iter().position(is_same).map(|same| old.remove(same)) {
            Some(_) if doubt.flips.is_empty() && change.is_some_and(|change| change.touches(&doubt)) => {}
            Some(old) => doubts.push(Doubt { number: old.number, ..doubt }),
            None if !doubt.flips.is_empty() => doubts.push(doubt),
            None => {}
        }
    }
    let renewed = |doubt: Doubt| {
        if doubt.is_merged { merge_doubts::with_own_alternative(doubt, &found) } else { doubt }
    };
    doubts.extend(kept.into_iter().map(renewed));
    old.retain(|doubt| doubt.number > 0 && !doubt.flips.is_empty());
    Reading {
        doubts,
        lapsed: old.into_iter().map(|doubt| doubt.with_alternative(None)).collect(),
        rereader: found.rereader,
        ..reading
    }
}

/// Reads the picture again with its loose ends and marked points. Returns `None` if `reading` has them already, or
/// cannot be read again.
pub(crate) fn with_loose_ends(reading: &Reading) -> Option<Reading> {
    let found = reading.rereader.as_ref()?.opened()?.read(SearchMode::Optimise)?;
    let opened = with_figure_of(reading, &found);
    Some(with_doubts_of(found, opened, None))
}
