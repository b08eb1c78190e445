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
//! lines, the figure may be `dots`.

mod candidate;
mod dots;
mod doubts;
mod evidence;
mod flat;
mod judge;
mod leeway;
mod look;
mod reading;
mod search;
mod sets;
mod stages;
mod stats;
mod strips;
mod trace;
mod verdict;

pub use reading::{Doubt, Reading};
pub use stages::Stage;

use crate::geometry::{Bounds, Point};
use crate::picture::Picture;
use flat::Camera;
use search::Search;
use strips::Texture;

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
    Search::run(picture, Setting::new(picture, options)?).reading
}

/// Like [`read`], and also gives a picture of every stage.
pub fn read_with_stages(picture: &Picture, options: &ReadOptions) -> (Option<Reading>, Vec<Stage>) {
    let Some(setting) = Setting::new(picture, options) else { return (None, Vec::new()) };
    let search = Search::run(picture, setting);
    (search.reading, stages::of(&search.looks, setting))
}

/// What is fixed while one picture is read.
#[derive(Clone, Copy)]
struct Setting {
    /// The part of the picture that may be read.
    limits: Bounds,
    camera: Camera,
    texture: Texture,
    exact: bool,
}

impl Setting {
    /// None if the crop leaves nothing.
    fn new(picture: &Picture, options: &ReadOptions) -> Option<Self> {
        let limits = options.crop.map_or(picture.bounds(), |crop| crop.bounds().within(picture.bounds()));
        (limits.area() > 0.0).then(|| Self {
            limits,
            texture: Texture::of(picture, limits),
            camera: Camera { frame: picture.bounds(), focal_length: picture.focal_length() },
            exact: options.exact,
        })
    }
}
