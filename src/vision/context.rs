//! The options and errors of reading a picture, and the [`ReadContext`] that carries the options and a few facts
//! about the picture to every stage.

use super::heatmaps::preload_network;
use super::rectify::Camera;
use super::texture::Texture;
use crate::pixels::Pixels;
use crate::transform::Homography;
use gridcount_figure::Cancel;
use gridcount_figure::FigureError;
use gridcount_figure::geometry::Bounds;
use gridcount_picture::{Crop, Picture};

/// How a picture is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read only this part. What lies outside the picture is ignored.
    pub crop: Option<Crop>,
    /// Measure cells as they are, and do not take nearly square ones for stretched squares.
    pub exact: bool,
    /// Keep the loose ends of lines, and the dots and ticks on them. Without it, those of a compound figure are
    /// taken for slips of the pen. [`Question::read_options`](crate::Question::read_options) sets it where they
    /// would count.
    pub open_lines: bool,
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

/// What stays fixed while one picture is read.
#[derive(Clone, Copy)]
pub(super) struct ReadContext<'a> {
    pub cancel: &'a Cancel,
    /// The part of the picture that may be read.
    pub limits: Bounds,
    pub camera: Camera,
    /// The period of any regular lines that cross the rows, and the columns, in picture pixels.
    pub line_periods: [Option<f64>; 2],
    /// See [`ReadOptions::exact`].
    pub exact: bool,
    /// See [`ReadOptions::open_lines`].
    pub open_lines: bool,
    pub scope: Scope,
}

/// Whether a whole picture is being read, or one figure of a page.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// The limits are the whole picture or its crop, which may have other figures and a frame.
    Picture,
    /// The limits hold one figure of a page. The homography undoes the page's perspective, if it has any.
    Figure(Option<Homography>),
}

impl ReadContext<'_> {
    /// Measures `picture`, and calls `work` with the context for reading it. The result is discarded if the reading
    /// was cancelled meanwhile.
    pub fn run<T>(
        picture: &Picture,
        options: &ReadOptions,
        work: impl FnOnce(ReadContext) -> Result<T, ReadError>,
    ) -> Result<T, ReadError> {
        let limits = options
            .crop
            .map_or(picture.bounds(), |crop| crate::pixels::crop_bounds(crop).intersection(picture.bounds()));
        if limits.area() <= 0.0 {
            return Err(ReadError::NoFigure);
        }
        let (Texture { line_periods, is_photo }, ()) =
            rayon::join(|| Texture::measure(picture, limits), preload_network);
        let done = work(ReadContext {
            cancel: &options.cancel,
            limits,
            line_periods,
            camera: Camera { frame: picture.bounds(), focal_length: picture.focal_length(), is_photo },
            exact: options.exact,
            open_lines: options.open_lines,
            scope: Scope::Picture,
        });
        if options.cancel.is_cancelled() { Err(ReadError::Cancelled) } else { done }
    }
}
