//! From the looks that were taken to the one [`Reading`]: cells, a loose sketch, or dots.

use super::dots;
use super::interpret::{self, Interpretation, Setting};
use super::look::Look;
use super::reading::{Doubt, Reading};
use super::search::Search;
use super::select::Group;
use super::sketch::Sketch;
use super::verify::Inspector;
use crate::geometry::Segment;

/// The most figures reported beside the main one.
const MOST_OTHERS: usize = 8;
/// Another figure with this share of the main one's merit may be the one that was meant. Less doubts
/// every worked example; more picks between twins in silence.
const RIVAL: f64 = 0.85;

pub fn reading(search: &Search, setting: Setting) -> Option<Reading> {
    let wide = search.looks.first()?;
    let dots = || dots::find(&wide.canvas, setting.camera, setting.exact).and_then(interpret::dots);
    let Some(look) = search.best.map(|best| &search.looks[best]) else { return dots() };
    if let Some(sketch) = Sketch::of(look) {
        // Equal discs in rows are dots before they are circles.
        let discs = sketch.draft.runs.is_empty() && sketch.ink.is_border();
        return discs.then(dots).flatten().or_else(|| interpret::sketch(look, sketch, setting));
    }
    let main = look.main()?;
    // A lone box with something in it may be the frame of a dot puzzle.
    let boxed = main.pieces.len() == 1 && main.pieces[0].cells == 1 && main.loose > 0.0;
    boxed.then(dots).flatten().or_else(|| cells(wide, look, main, setting))
}

/// The `main` figure of `look`, with the others that the `wide` look saw beside it.
fn cells(wide: &Look, look: &Look, main: &Group, setting: Setting) -> Option<Reading> {
    let read = Interpretation::of(look, main, setting);
    let mut doubts = Inspector { look, main, read: &read }.doubts();
    let place = look.place_of(main);
    let (beside, same): (Vec<_>, Vec<_>) =
        wide.selection.groups.iter().partition(|group| place.depth(wide.place_of(group).centre()) < 0.0);
    let mut others = Vec::new();
    for group in beside.into_iter().take(MOST_OTHERS) {
        let Some(other) =
            Interpretation::of(wide, group, setting).into_reading(wide, group.pieces[0].ink.width)
        else {
            continue;
        };
        if same.first().is_some_and(|main| group.merit > RIVAL * main.merit) {
            let centre = wide.place_of(group).centre();
            doubts.push(Doubt {
                place: Segment::new(centre, centre),
                what: "second figure as prominent",
                wording: ("in the marked one", "in that one"),
                alternative: Some(other.figure.clone()),
            });
        }
        others.push(other);
    }
    Some(Reading { doubts, others, ..read.into_reading(look, main.pieces[0].ink.width)? })
}
