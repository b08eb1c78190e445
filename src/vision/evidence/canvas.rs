//! A part of the picture, brought to a working size.
//!
//! Later stages state their lengths in canvas pixels. The canvas is fitted to the figure and its cells, and the
//! network draws every line equally wide on it, so such a length depends on neither the picture nor the pen.

use image::RgbImage;

use super::network::STRIDE;
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// The most pixels of a canvas. It bounds time and memory; a grid of 200 by 200 needs nearly this many.
pub const MOST_PIXELS: f64 = 6.5e6;
/// Canvas pixels around the view, at least.
const MARGIN: f64 = 5.0;
/// A view may shrink to this share of its scale to fit a smaller canvas.
const SNUG: f64 = 0.93;

/// Which part of the picture to look at, and how.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// In picture pixels.
    pub region: Bounds,
    /// Canvas pixels per picture pixel.
    pub scale: f64,
    /// Whether the network sees it in a mirror, and so makes other mistakes.
    pub mirrored: bool,
}

impl View {
    pub fn pixels(self) -> f64 {
        self.region.area() * self.scale * self.scale
    }

    /// At a slightly smaller scale, if that saves a strip of canvas.
    pub fn snug(self) -> Self {
        let fitting = |side: f64| {
            let canvas = ((side * self.scale + 2.0 * MARGIN) as usize / STRIDE * STRIDE) as f64;
            Some((canvas - 2.0 * MARGIN) / side)
                .filter(|&scale| scale > SNUG * self.scale)
                .unwrap_or(self.scale)
        };
        Self { scale: fitting(self.region.size().x).min(fitting(self.region.size().y)), ..self }
    }
}

/// The working copy of a [`View`]. Pixel centres have whole coordinates.
#[derive(Clone)]
pub struct Canvas {
    pub view: View,
    pub size: [usize; 2],
    /// As much of the picture as lies on the canvas.
    pub image: RgbImage,
    /// The column and row at which `image` starts.
    pub inset: [usize; 2],
    /// What `image` shows, in picture pixels.
    pub window: Bounds,
}

impl Canvas {
    /// `limits` is the part of `picture` that may be read, and holds the view.
    pub fn new(picture: &Picture, view: View, limits: Bounds) -> Option<Self> {
        let wanted = view.region.size() * view.scale;
        let size = [wanted.x, wanted.y].map(|side| ((side + 2.0 * MARGIN) as usize).next_multiple_of(STRIDE));
        let half = Point::new(size[0] as f64, size[1] as f64) / (2.0 * view.scale);
        let whole = Bounds { min: view.region.centre() - half, max: view.region.centre() + half };
        let window = whole.within(limits);
        let image = picture.scaled(window, view.scale)?.into_owned();
        let start = (window.min - whole.min) * view.scale;
        let inset = [
            (start.x.round() as usize).min(size[0].checked_sub(image.width() as usize)?),
            (start.y.round() as usize).min(size[1].checked_sub(image.height() as usize)?),
        ];
        Some(Self { view, size, image, inset, window })
    }

    /// The part that shows the picture.
    pub fn bounds(&self) -> Bounds {
        let min = Point::new(self.inset[0] as f64 - 0.5, self.inset[1] as f64 - 0.5);
        Bounds { min, max: min + Point::new(self.image.width().into(), self.image.height().into()) }
    }

    pub fn to_picture(&self, p: Point) -> Point {
        carry(p, self.bounds(), self.window)
    }

    pub fn to_canvas(&self, p: Point) -> Point {
        carry(p, self.window, self.bounds())
    }

    /// Where a box on the canvas lies in the picture.
    pub fn place_of(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.to_picture(bounds.min), max: self.to_picture(bounds.max) }
    }

    /// Whether all of a `region` of the picture is on it, to a canvas pixel.
    pub fn shows(&self, region: Bounds) -> bool {
        self.window.grown(self.view.scale.recip()).holds(region)
    }
}

/// The point that lies in `to` as `p` lies in `from`.
#[inline]
fn carry(p: Point, from: Bounds, to: Bounds) -> Point {
    let (p, before, after) = (p - from.min, from.size(), to.size());
    to.min + Point::new(p.x * after.x / before.x, p.y * after.y / before.y)
}
