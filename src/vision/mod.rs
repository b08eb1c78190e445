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
pub(crate) mod spots;
mod stages;
mod strips;
mod trace;
mod verdict;

pub use reading::{Doubt, Reading};
pub use stages::Stage;

use crate::cancel::Cancel;
use crate::figure::FigureError;
use crate::geometry::Bounds;
use crate::picture::{Crop, Picture};
use evidence::Network;
use flat::{Camera, Homography};
use search::Sighting;
use strips::Texture;

/// How a picture is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read only this part. What lies outside the picture is ignored.
    pub crop: Option<Crop>,
    /// Measure cells as they are, and do not take nearly square ones for stretched squares.
    pub exact: bool,
    /// Stops the reading, and the counting of a [`Question`](crate::Question) that has these options.
    pub cancel: Cancel,
}

/// Why a picture has no reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// It shows no figure.
    #[error("no figure found")]
    NoFigure,
    /// It shows a figure that is beyond a limit, such as that on dots.
    #[error(transparent)]
    Figure(#[from] FigureError),
    /// The work was stopped through [`ReadOptions::cancel`].
    #[error("the reading was cancelled")]
    Cancelled,
}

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
            // Dots and the finest grids escape the survey.
            let mut alone = Sighting::of(picture, setting).reading?;
            alone.set_others(Vec::new());
            let is_whole = alone.figure.is_dotted() || alone.figure.cells() > 1;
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

/// What is fixed while one picture is read.
#[derive(Clone, Copy)]
struct Setting<'a> {
    network: &'a Network,
    cancel: &'a Cancel,
    /// The part of the picture that may be read.
    limits: Bounds,
    camera: Camera,
    texture: Texture,
    exact: bool,
    scope: Scope,
}

#[derive(Clone, Copy)]
enum Scope {
    /// There may be other figures, and a frame.
    Picture,
    /// The limits hold one figure of a page. With it comes what undoes the page's perspective, if that has any.
    Figure(Option<Homography>),
}

impl Setting<'_> {
    /// Loads the network, and runs `work` on its threads.
    fn with<T: Send>(
        picture: &Picture,
        options: &ReadOptions,
        work: impl FnOnce(Setting) -> Result<T, ReadError> + Send,
    ) -> Result<T, ReadError> {
        let limits = options.crop.map_or(picture.bounds(), |crop| crop.bounds().within(picture.bounds()));
        (limits.area() > 0.0).then_some(()).ok_or(ReadError::NoFigure)?;
        let done = Network::with(|network| {
            work(Setting {
                network,
                cancel: &options.cancel,
                limits,
                texture: Texture::of(picture, limits),
                camera: Camera { frame: picture.bounds(), focal_length: picture.focal_length },
                exact: options.exact,
                scope: Scope::Picture,
            })
        });
        if options.cancel.is_cancelled() { Err(ReadError::Cancelled) } else { done }
    }
}
