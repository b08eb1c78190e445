//! Reads the figure in a picture: pixels go in, and a [`Reading`] (the exact figure, its place in the picture, and
//! what is in doubt) comes out. `docs/method.md` explains the method.
//!
//! ```text
//! heatmaps/   pixels             -> per-pixel probabilities of lines, circles, corners and dots (neural network)
//! trace/      heatmaps           -> lines and ellipses
//! edges/      pixels             -> straight lines, without the network (edge detection and Hough transform)
//! fusion      both sets of lines -> matched and unmatched lines
//! graph/      lines              -> corners, and the spans between them
//! classify/   graph and pixels   -> the log odds of each edge line, corner merge and side
//! grouping/   sides              -> separate figures, as corners and straight runs
//! rectify/    corners and runs   -> an exact figure, with perspective undone
//! search/     choices            -> the cheapest figure, and its doubts
//! reader/     picture            -> all of the above, repeated at other scales until the figure is clear
//! ```
//!
//! `straight_strokes` corrects the heatmaps by the edge detector's lines. `dots` reads figures that have no lines, `page`
//! reads pages of several figures, `marks` finds ticks, stars and shading on a figure that has been read, and `reread`
//! runs the search again after a correction.
//!
//! A *pass* is one run of the network over a *canvas*: a part of the picture, resampled to a working size. Lengths
//! and constants that end in `_PX` are in canvas pixels unless their comment names another image. Contrasts are in
//! levels out of 255. Log odds and costs are natural logarithms.

mod animation;
mod blobs;
mod choices;
mod classify;
mod constraints;
mod context;
mod debug_images;
mod dots;
mod edges;
mod fusion;
mod graph;
mod grouping;
mod heatmaps;
mod hough;
mod marks;
mod page;
mod pixel_index;
mod reader;
mod rectify;
mod reread;
mod search;
mod straight_strokes;
#[cfg(test)]
mod test_scenes;
mod texture;
mod trace;
pub mod training_samples;
mod weights;

pub(crate) use blobs::contrast;
pub use context::{ReadError, ReadOptions};
pub use debug_images::Stage;
#[cfg(feature = "cli")]
pub(crate) use heatmaps::preload_network;
pub(crate) use marks::shading::Shades;
pub(crate) use marks::spots;

use crate::pixels::Pixels;
use crate::reading::Reading;
use context::{ReadContext, Scope};
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_picture::Picture;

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

/// Reads the main figure of the best frame, and records its stages if they are wanted.
pub(crate) fn main_figure(
    picture: &Picture,
    options: &ReadOptions,
    with_stages: bool,
) -> (Result<Reading, ReadError>, Vec<Stage>) {
    let (readings, stages) =
        animation::read_best_frame(picture, options, with_stages, |frame, context, recorder| {
            Ok(vec![finish_main_figure(recorder.read(None, frame, context)?, frame, context)])
        });
    (readings.map(|mut readings| readings.remove(0)), stages)
}

/// Reads every figure of the best frame, and records their stages if they are wanted.
pub(crate) fn each_figure(
    picture: &Picture,
    options: &ReadOptions,
    with_stages: bool,
) -> animation::FrameResult {
    animation::read_best_frame(picture, options, with_stages, |frame, context, recorder| {
        let mut readings = page::read_each(frame, context, recorder);
        if readings.is_empty() {
            // Page segmentation misses figures of dots and the finest grids, so read the page as one figure.
            let mut alone = recorder.read(None, frame, context)?;
            alone.set_others(Vec::new());
            let figure = &alone.figure;
            // A single outline with no loose ends is taken for the page's frame.
            let is_more_than_a_frame = figure.is_dotted()
                || figure.region_count() > 1
                || (figure.region_count() == 1 && figure.sides().len() > figure.corners().len());
            if !is_more_than_a_frame {
                return Err(ReadError::NoFigure);
            }
            readings.push(alone);
        }
        Ok(readings.into_iter().map(|reading| reading.with_file_notes(frame)).collect())
    })
}

/// Returns an empty reading, on which the user can trace the figure of `picture` by hand.
pub(crate) fn empty_reading(picture: &Picture, options: &ReadOptions) -> Reading {
    empty_reading_within(picture, options, picture.bounds())
}

/// Returns an empty reading, on which the user can trace the figure in one `part` of `picture` by hand.
pub(crate) fn empty_reading_within(picture: &Picture, options: &ReadOptions, part: Bounds) -> Reading {
    let blank = Reading { visible_bounds: part, ..Reading::plain(Figure::empty()) };
    let within = |context: ReadContext| {
        let limits = context.limits.intersection(part);
        Ok(Reading {
            rereader: reread::PictureRereader::blank(
                picture,
                ReadContext { limits, ..context },
                reader::first_view(limits),
            ),
            visible_bounds: limits,
            ..blank.clone()
        })
    };
    ReadContext::run(picture, options, within).unwrap_or(blank)
}

/// Adds the file's notes to the main figure's `reading`, and reads its other figures in full if the picture is a
/// page.
fn finish_main_figure(reading: Reading, picture: &Picture, context: ReadContext) -> Reading {
    // In a photo, one other figure, and any that the edge cuts, is mostly a part of the next puzzle and not worth the
    // time.
    let whole_count = reading.others.iter().filter(|other| !other.is_cut).count();
    let is_page = if context.camera.is_photo { whole_count > 1 } else { !reading.others.is_empty() };
    let reading = if is_page { page::with_others(picture, reading, context) } else { reading };
    reading.with_file_notes(picture)
}
