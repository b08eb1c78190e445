//! A correction is knowledge: the search runs again with it, and the figure and its doubts are found afresh.

use super::change::Change;
use super::gather;
use crate::reading::{Doubt, DoubtKind, NoteKind, Reading, Source, Steps};
use gridcount_figure::Figure;
use gridcount_figure::count::{Shape, count};

/// Figures that have as many of each of these, and of cells, are taken for the same.
const TELLING: [Shape; 4] = [Shape::Square, Shape::Rectangle, Shape::Parallelogram, Shape::Triangle];

/// `expected` is the reading with only the correction made, and its old doubts. `source` knows of the correction. After
/// a `change` of sides the rest may settle around it. After an answer to a doubt the figure is as the doubt promised.
pub(super) fn read(expected: Reading, source: Option<Source>, change: Option<&Change>) -> Reading {
    let found = source.as_ref().and_then(|source| match change {
        Some(change) => settled(source, &expected.figure, change),
        None => source.read(Steps::None),
    });
    let expected = Reading { source, ..expected };
    match found {
        // The expected figure also has the loose ends that the user may be about to join.
        Some(found) if are_same(&found.figure, &expected.figure) => with_doubts_of(found, expected, change),
        Some(found) if change.is_some_and(|change| change.shows_in(&found)) => {
            let reading = redrawn(&expected, &found);
            with_doubts_of(found, reading, change)
        }
        _ => expected,
    }
}

/// The reading after a `change`. A search may measure the whole figure anew, and so lose squares far from the change. It is
/// then left out. None if a new line would still take shapes away.
fn settled(source: &Source, expected: &Figure, change: &Change) -> Option<Reading> {
    const MEASURED: [Shape; 2] = [Shape::Square, Shape::Rectangle];
    let had = count(expected, &MEASURED);
    let keeps_shapes = |found: &Reading| {
        let has = count(&found.figure, &MEASURED);
        source.is_traced() || MEASURED.iter().all(|&shape| has.total(shape) >= had.total(shape))
    };
    let is_sound = |found: &Reading| !matches!(change, Change::Add(_)) || keeps_shapes(found);
    source.read(Steps::Any).filter(keeps_shapes).or_else(|| source.read(Steps::None).filter(is_sound))
}

/// `reading` with the figure of `other`.
pub(super) fn redrawn(reading: &Reading, other: &Reading) -> Reading {
    Reading {
        figure: other.figure.clone(),
        locator: other.locator.clone(),
        notes: reading.notes.with(NoteKind::Stretch, &other.notes),
        ..reading.clone()
    }
}

fn are_same(a: &Figure, b: &Figure) -> bool {
    let totals = |figure: &Figure| {
        let counts = count(figure, &TELLING);
        (TELLING.map(|shape| counts.total(shape)), figure.cells(), figure.circles().len())
    };
    totals(a) == totals(b)
}

/// Those that `reading` had already keep their numbers.
fn with_doubts_of(found: Reading, mut reading: Reading, change: Option<&Change>) -> Reading {
    let is_found_afresh = |doubt: &Doubt| match doubt.kind {
        DoubtKind::Frame => false,
        _ if doubt.is_gathered => change.is_some(),
        DoubtKind::LineLeftOut | DoubtKind::ShapeLeftOut | DoubtKind::CircleLeftOut => true,
        DoubtKind::Crowded | DoubtKind::Inexact => true,
        _ => !doubt.flips.is_empty(),
    };
    let (mut old, kept): (Vec<_>, Vec<_>) = reading.doubts.into_iter().partition(is_found_afresh);
    old.append(&mut reading.lapsed);
    let mut doubts = Vec::new();
    let is_gathered = |doubt: &Doubt| kept.iter().any(|kept| kept.is_gathered && kept.falls_with(doubt));
    for doubt in found.doubts.iter().filter(|doubt| is_found_afresh(doubt) && !is_gathered(doubt)).cloned() {
        let is_same = |old: &Doubt| {
            old.kind == doubt.kind
                && old.flips.len() == doubt.flips.len()
                && doubt
                    .flips
                    .iter()
                    .all(|flip| old.flips.iter().any(|old| old.is_same(flip) && old.is_yes == flip.is_yes))
        };
        // The user has looked, so a check of the figure against the picture raises nothing new.
        match old.iter().position(is_same).map(|same| old.remove(same)) {
            Some(_) if doubt.flips.is_empty() && change.is_some_and(|change| change.touches(&doubt)) => {}
            Some(old) => doubts.push(Doubt { number: old.number, ..doubt }),
            None if !doubt.flips.is_empty() => doubts.push(doubt),
            None => {}
        }
    }
    let renewed =
        |doubt: Doubt| if doubt.is_gathered { gather::with_its_rival(doubt, &found) } else { doubt };
    doubts.extend(kept.into_iter().map(renewed));
    old.retain(|doubt| doubt.number > 0 && !doubt.flips.is_empty());
    Reading {
        doubts,
        lapsed: old.into_iter().map(|doubt| doubt.or(None)).collect(),
        source: found.source,
        ..reading
    }
}

/// `reading` with its loose ends and marked points, if it lacks them.
pub(crate) fn opened(reading: &Reading) -> Option<Reading> {
    let found = reading.source.as_ref()?.opened()?.read(Steps::Any)?;
    let opened = redrawn(reading, &found);
    Some(with_doubts_of(found, opened, None))
}
