//! From a picture to a [`Reading`].
//!
//! ```text
//! ink/     canvas ─ edges ─ marks ─ hough ─ strokes     pixels to strokes
//! graph/   lines ─ evidence ─ corners ─ spans           strokes to a graph
//! select/  pieces ─ groups                              the figure among the clutter
//! flat/    draft ─ perspective ─ lattice ─ snap         the figure made exact
//! grid/    sides ─ gauge                                a second opinion on every side of a lattice
//! verify/  sides ─ corners ─ leftovers                  every close call tried the other way
//! ```
//!
//! A `look` runs the first three rows at one scale, and `search` decides which looks to take. From
//! the best one, `conclude` has `interpret` run the next two and `verify` the last. Where no cells are
//! enclosed, it falls back on a `sketch` of loose lines and `circles`, or on `dots`.

mod circles;
mod conclude;
mod dots;
mod flat;
mod graph;
mod grid;
mod ink;
mod interpret;
mod look;
mod reading;
mod search;
mod select;
mod sets;
mod sketch;
mod stages;
mod stats;
mod verify;

pub use reading::{Doubt, Reading};
pub use stages::Stage;

use crate::geometry::{Bounds, Point};
use crate::picture::Picture;
use flat::Camera;
use interpret::Setting;
use search::Search;

/// A part of a picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crop {
    /// The left edge.
    pub x: u32,
    /// The top edge.
    pub y: u32,
    /// The width.
    pub width: u32,
    /// The height.
    pub height: u32,
}

impl Crop {
    /// The box of `width` by `height` pixels whose top left corner is at `x`, `y`.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    fn bounds(self) -> Bounds {
        let min = Point::new(self.x.into(), self.y.into());
        Bounds { min, max: min + Point::new(self.width.into(), self.height.into()) }
    }
}

/// How a picture is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Read only this part. What lies outside the picture is ignored.
    pub crop: Option<Crop>,
    /// Measure cells as they are, and do not take nearly square ones for stretched squares.
    pub exact: bool,
}

/// Reads the main figure in `picture`; none if it shows no figure.
pub fn read(picture: &Picture, options: &ReadOptions) -> Option<Reading> {
    settle(&explore(picture, options)?, picture, options)
}

/// Like [`read`], and also gives a picture of every stage.
pub fn read_with_stages(picture: &Picture, options: &ReadOptions) -> (Option<Reading>, Vec<Stage>) {
    let Some(search) = explore(picture, options) else { return (None, Vec::new()) };
    let stages = search.looks.iter().zip(1..).flat_map(|(look, number)| stages::of(look, number)).collect();
    (settle(&search, picture, options), stages)
}

fn explore(picture: &Picture, options: &ReadOptions) -> Option<Search> {
    let limits = options.crop.map_or(picture.bounds(), |crop| crop.bounds().within(picture.bounds()));
    (limits.area() > 0.0).then(|| search::search(picture, limits))
}

fn settle(search: &Search, picture: &Picture, options: &ReadOptions) -> Option<Reading> {
    let setting = Setting {
        camera: Camera { frame: picture.bounds(), focal_length: picture.focal_length() },
        exact: options.exact,
    };
    conclude::reading(search, setting)
}
