//! From a picture to a [`Reading`].
//!
//! ```text
//! evidence/  canvas ─ features ─ network                  pixels to maps of lines, circles and corners
//! trace/     marks ─ hough ─ strokes ─ lines ─ graph      maps to spans that may be sides
//! judge/     sides ─ pieces ─ runs ─ score                spans to a candidate figure, and its cost
//! flat/      perspective ─ lattice ─ snap                 the figure made exact
//! ```
//!
//! A `look` runs the first two rows at one scale, and each gives a `candidate`. `search` takes looks until
//! the `verdict` between them is clear, and `doubts` tells of the rivals that came close. Where there are no
//! lines, the figure may be `dots`. Each figure of a `page` has a search of its own.

mod blots;
mod candidate;
mod dots;
mod doubts;
mod evidence;
mod flat;
mod judge;
mod leeway;
mod look;
mod page;
mod reading;
mod search;
mod sets;
mod setting;
pub(crate) mod spots;
mod stages;
mod strips;
mod trace;
mod verdict;

pub use reading::{Doubt, Reading};
pub use setting::{ReadError, ReadOptions};
pub use stages::Stage;

use crate::picture::Picture;
use search::Sighting;
use setting::{Scope, Setting};

/// Reads the main figure in `picture`; none if it shows no figure.
pub fn read(picture: &Picture, options: &ReadOptions) -> Option<Reading> {
    try_read(picture, options).ok()
}

/// Like [`read`], and says why if there is no reading.
///
/// # Errors
///
/// The picture shows no figure, or one that is too large to count.
pub fn try_read(picture: &Picture, options: &ReadOptions) -> Result<Reading, ReadError> {
    Setting::with(picture, options, |setting| {
        Ok(finished(Sighting::of(picture, setting).reading?, picture, setting))
    })
}

/// Reads every figure on a page, in reading order. Each separate drawing is one, even a lone triangle. Rules, frames
/// and the blanks for answers are none.
///
/// # Errors
///
/// The picture shows no figure, or only one that is too large to count.
pub fn read_each(picture: &Picture, options: &ReadOptions) -> Result<Vec<Reading>, ReadError> {
    Setting::with(picture, options, |setting| {
        let mut readings = page::read_each(picture, setting);
        if readings.is_empty() {
            // Dots and the finest grids escape the survey. A bare box is the page's frame.
            let mut alone = Sighting::of(picture, setting).reading?;
            alone.set_others(Vec::new());
            let is_whole = alone.figure.is_dotted()
                || alone.figure.cells() > 1
                || alone.figure.cells() == 1 && alone.figure.sides().len() > alone.figure.corners().len();
            readings.push(is_whole.then_some(alone).ok_or(ReadError::NoFigure)?);
        }
        Ok(readings.into_iter().map(|reading| reading.of(picture)).collect())
    })
}

/// Like [`read`], and also gives a picture of every stage.
pub fn read_with_stages(picture: &Picture, options: &ReadOptions) -> (Option<Reading>, Vec<Stage>) {
    let read = |setting: Setting| {
        let Sighting { looks, reading } = Sighting::of(picture, setting);
        Ok((reading.map(|reading| finished(reading, picture, setting)).ok(), stages::of(&looks, setting)))
    };
    Setting::with(picture, options, read).unwrap_or_default()
}

/// The main figure's `reading`, with its other figures read in full if the picture is a page.
fn finished(reading: Reading, picture: &Picture, setting: Setting) -> Reading {
    // In a photo, one other figure is mostly a part of the next puzzle, and not worth the time.
    let is_page = reading.others.len() > usize::from(setting.texture.is_grainy);
    let reading = if is_page { page::with_others(picture, reading, setting) } else { reading };
    reading.of(picture)
}
