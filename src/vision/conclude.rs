//! From the looks that were taken to the one [`Reading`]: cells, a loose sketch, or dots.

use super::dots;
use super::interpret::{self, Interpretation, Setting};
use super::look::Look;
use super::reading::{Doubt, Reading};
use super::search::Search;
use super::select::Group;
use super::sketch::Sketch;
use super::verify::{self, Inspector};
use crate::geometry::Segment;

/// The most figures reported beside the main one. Fewer leave out a worksheet's figures; more cost time
/// and bury the answer.
const MOST_OTHERS: usize = 8;
/// Another figure with this share of the main one's merit may be the one that was meant. Less doubts
/// every worked example; more picks between twins in silence.
const RIVAL: f64 = 0.85;
/// Circles whose radii are within this factor are equal. Less loses coins in perspective; more makes
/// dots of a pattern of circles.
const EQUAL_CIRCLES: f64 = 1.5;

pub fn reading(search: &Search, setting: Setting) -> Option<Reading> {
    let wide = search.looks.first()?;
    let dots = || dots::find(&wide.canvas, &[], setting.camera, setting.exact).and_then(interpret::dots);
    let Some(look) = search.best.map(|best| &search.looks[best]) else { return dots() };
    if let Some(sketch) = look.sketch() {
        // Equal circles in rows are dots as well.
        let radii = || sketch.ovals.iter().map(|oval| oval.radius());
        let equal = sketch.draft.runs.is_empty() && radii().all(|a| radii().all(|b| a < EQUAL_CIRCLES * b));
        let coins = || {
            dots::find(&look.canvas, &sketch.ovals, setting.camera, setting.exact).and_then(interpret::dots)
        };
        let small = || sketch.ink.is_border().then(dots).flatten();
        let both = equal
            .then(|| small().into_iter().chain(coins()).max_by_key(|reading| reading.figure.dots().len()));
        return both.flatten().or_else(|| loose(look, sketch, setting));
    }
    let main = look.main()?;
    // A lone box with something in it may be the frame of a dot puzzle.
    let boxed = main.pieces.len() == 1 && main.pieces[0].cells == 1 && main.loose > 0.0;
    boxed.then(dots).flatten().or_else(|| cells(wide, look, main, setting))
}

fn loose(look: &Look, sketch: &Sketch, setting: Setting) -> Option<Reading> {
    let read = Interpretation::of_sketch(look, sketch, setting);
    let doubts = verify::sketch(look, &read);
    Some(Reading { doubts, ..read.into_reading(look)? }).filter(|reading| !reading.figure.is_empty())
}

/// The `main` figure of `look`, with the others that the `wide` look saw beside it.
fn cells(wide: &Look, look: &Look, main: &Group, setting: Setting) -> Option<Reading> {
    let read = Interpretation::of(look, main, setting);
    let mut doubts = Inspector { look, main, read: &read }.doubts();
    let place = look.place_of(main);
    let (beside, same): (Vec<_>, Vec<_>) =
        wide.selection.groups.iter().partition(|group| place.depth(wide.place_of(group).centre()) < 0.0);
    doubts.extend(same.first().and_then(|group| framed(wide, group, setting)));
    let mut others = Vec::new();
    for group in beside.into_iter().take(MOST_OTHERS) {
        let Some(other) = Interpretation::of(wide, group, setting).into_reading(wide) else {
            continue;
        };
        if same.first().is_some_and(|main| group.merit > RIVAL * main.merit) {
            let centre = wide.place_of(group).centre();
            doubts.push(Doubt {
                place: Segment::spot(centre),
                what: "second figure as prominent",
                wording: ("in the marked one", "in that one"),
                alternative: Some(other.figure.clone()),
            });
        }
        others.push(other);
    }
    Some(Reading { doubts, others, ..read.into_reading(look)? })
}

/// The doubt about a bare box around `group`. A closer look leaves the box out of view, so it is
/// asked of the `wide` one.
fn framed(wide: &Look, group: &Group, setting: Setting) -> Option<Doubt> {
    let frame = group.frame.clone()?;
    let corner = wide.to_picture(*frame.hull.corners().first()?);
    let whole = Group { pieces: [vec![frame], group.pieces.clone()].concat(), ..group.clone() };
    Some(Doubt {
        place: Segment::spot(corner),
        what: "frame that may be part of the figure",
        wording: ("without it", "with"),
        alternative: Interpretation::of(wide, &whole, setting).figure(),
    })
}
