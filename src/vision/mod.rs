//! From a picture to a [`Reading`].
//!
//! ```text
//! evidence/  canvas ─ features ─ network             pixels to maps, with those of all the looks laid together
//! trace/     crests ─ hough ─ strokes ─ lines        maps to lines and ovals
//! edges/     gradient ─ pairing ─ segments           pixels to straight lines, without the network
//! judge/     screening                               which of those join the network's lines
//! graph/     crossings ─ corners ─ spans             lines to spans that may be sides
//! judge/     ink ─ meetings ─ sides                  the odds of each
//! graph/     clusters ─ groups ─ runs                sides to figures
//! flat/      perspective ─ lattice ─ snap            the figure made exact
//! ```
//!
//! Whatever is doubtful on the way is one of the `choices`, and a set of those is a `candidate`. The `search` finds
//! the cheapest, and its close rivals are the `doubts`. `looking` takes more looks while there are doubts, or while the
//! `check` finds ink unexplained. Where there are no lines, the figure may be `dots`. Each figure of a `page` is read
//! by itself. A reading keeps its `source`, so that the search can run again with what is `known` from the user.

mod blobs;
mod candidate;
mod check;
mod choices;
mod dismissed;
mod dots;
mod doubts;
#[cfg(test)]
mod drawn;
mod edges;
mod evidence;
mod flat;
mod frames;
mod graph;
mod judge;
mod known;
mod looking;
mod page;
mod points;
pub mod samples;
mod search;
mod setting;
mod shade;
mod source;
pub(crate) mod spots;
mod stages;
mod strips;
mod trace;
mod weights;

pub(crate) use blobs::contrast;
pub use setting::{ReadError, ReadOptions};
pub(crate) use shade::Shades;
pub use stages::Stage;

use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;
use setting::{Scope, Setting};

/// Reads the main figure in `picture`; none if it shows no figure.
///
/// Of an animation, a few frames are read, and the one with the richest figure is taken.
pub fn read(picture: &Picture, options: &ReadOptions) -> Option<Reading> {
    try_read(picture, options).ok()
}

/// Like [`read`], and says why if there is no reading.
///
/// # Errors
///
/// The picture shows no figure, or one that is too large to count.
pub fn try_read(picture: &Picture, options: &ReadOptions) -> Result<Reading, ReadError> {
    main_figure(picture, options, false).0
}

/// Reads every figure on a page, in reading order. Each separate drawing is one, even a lone triangle. Rules, frames
/// and the blanks for answers are none.
///
/// # Errors
///
/// The picture shows no figure, or only one that is too large to count.
pub fn read_each(picture: &Picture, options: &ReadOptions) -> Result<Vec<Reading>, ReadError> {
    each_figure(picture, options, false).0
}

/// Like [`read`], and also gives a picture of every stage.
pub fn read_with_stages(picture: &Picture, options: &ReadOptions) -> (Option<Reading>, Vec<Stage>) {
    let (reading, stages) = main_figure(picture, options, true);
    (reading.ok(), stages)
}

/// Like [`read_each`], and also gives a picture of every stage: those of the whole page, and then of each part of it.
pub fn read_each_with_stages(picture: &Picture, options: &ReadOptions) -> (Vec<Reading>, Vec<Stage>) {
    let (readings, stages) = each_figure(picture, options, true);
    (readings.unwrap_or_default(), stages)
}

fn main_figure(
    picture: &Picture,
    options: &ReadOptions,
    with_stages: bool,
) -> (Result<Reading, ReadError>, Vec<Stage>) {
    let (readings, stages) = frames::richest(picture, options, with_stages, |frame, setting, album| {
        Ok(vec![finished(album.read(None, frame, setting)?, frame, setting)])
    });
    (readings.map(|mut readings| readings.remove(0)), stages)
}

fn each_figure(picture: &Picture, options: &ReadOptions, with_stages: bool) -> frames::Outcome {
    frames::richest(picture, options, with_stages, |frame, setting, album| {
        let mut readings = page::read_each(frame, setting, album);
        if readings.is_empty() {
            // Dots and the finest grids escape the survey. A bare box is the page's frame.
            let mut alone = album.read(None, frame, setting)?;
            alone.set_others(Vec::new());
            let is_whole = alone.figure.is_dotted()
                || alone.figure.cells() > 1
                || alone.figure.cells() == 1 && alone.figure.sides().len() > alone.figure.corners().len();
            readings.push(is_whole.then_some(alone).ok_or(ReadError::NoFigure)?);
        }
        Ok(readings.into_iter().map(|reading| reading.of(frame)).collect())
    })
}

/// A reading of nothing, on which the user can trace the figure of `picture`.
pub(crate) fn blank(picture: &Picture, options: &ReadOptions) -> Reading {
    blank_within(picture, options, picture.bounds())
}

/// The same for a `part` of the picture.
pub(crate) fn blank_within(picture: &Picture, options: &ReadOptions, part: Bounds) -> Reading {
    let blank = Reading { shown: part, ..Reading::plain(Figure::empty()) };
    let within = |setting: Setting| {
        let limits = setting.limits.within(part);
        Ok(Reading {
            source: source::Basis::blank(picture, Setting { limits, ..setting }),
            shown: limits,
            ..blank.clone()
        })
    };
    Setting::with(picture, options, within).unwrap_or(blank)
}

/// The main figure's `reading`, with its other figures read in full if the picture is a page.
fn finished(reading: Reading, picture: &Picture, setting: Setting) -> Reading {
    // In a photo, one other figure is mostly a part of the next puzzle, and not worth the time.
    let is_page = reading.others.len() > usize::from(setting.camera.is_grainy);
    let reading = if is_page { page::with_others(picture, reading, setting) } else { reading };
    reading.of(picture)
}
