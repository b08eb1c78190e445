//! The canvas: a part of the picture, resampled to the size at which the network runs.
//!
//! A [`View`] says which part and at what scale. A [`Canvas`] holds the resampled pixels, and converts between
//! canvas and picture coordinates.
//!
//! Later stages state their lengths in canvas pixels. The canvas is fitted to the figure and its cells, and the
//! heatmap's lines all have one width, so such a length depends on neither the picture nor the pen.

use image::RgbImage;

use super::network::STRIDE;
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Largest area of a canvas, in pixels. A higher value costs time and memory; a lower one cannot resolve a grid of
/// 200 by 200.
pub const MAX_CANVAS_PIXELS: f64 = 6.5e6;
/// Smallest padding around the view, in canvas pixels. A higher value costs time; a lower one leaves no room for a
/// line on the view's edge.
const MIN_PADDING_PX: f64 = 5.0;
/// Smallest factor by which a view's scale is reduced so that it fits a smaller canvas. A higher value saves less
/// time; a lower one loses resolution.
const MIN_SHRINK_FACTOR: f64 = 0.93;

/// A part of the picture, and the scale at which the network is to see it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// The part of the picture, in picture pixels.
    pub region: Bounds,
    /// Canvas pixels per picture pixel.
    pub scale: f64,
    /// Whether the network's input is flipped left to right, so that it makes different mistakes.
    pub mirrored: bool,
}

impl View {
    /// The view's area in canvas pixels.
    pub fn pixels(self) -> f64 {
        self.region.area() * self.scale * self.scale
    }

    /// Reduces the scale slightly, if the canvas then needs one network stride less in width or height.
    pub fn shrunk_to_stride(self) -> Self {
        let scale_for_side = |side: f64| {
            let rounded_down = ((side * self.scale + 2.0 * MIN_PADDING_PX) as usize / STRIDE * STRIDE) as f64;
            Some((rounded_down - 2.0 * MIN_PADDING_PX) / side)
                .filter(|&scale| scale > MIN_SHRINK_FACTOR * self.scale)
                .unwrap_or(self.scale)
        };
        Self { scale: scale_for_side(self.region.size().x).min(scale_for_side(self.region.size().y)), ..self }
    }
}

/// The pixels of a [`View`], padded to a size that the network accepts. Pixel centres have whole coordinates.
#[derive(Clone)]
pub struct Canvas {
    pub view: View,
    /// Width and height, including the padding. Both are multiples of the network's stride.
    pub size: [usize; 2],
    /// As much of the picture as lies on the canvas.
    pub image: RgbImage,
    /// The column and row at which `image` starts.
    pub inset: [usize; 2],
    /// What `image` shows, in picture pixels.
    pub window: Bounds,
}

impl Canvas {
    /// Resamples `picture` for a `view`. `limits` is the part of the picture that may be read, and contains the
    /// view.
    pub fn new(picture: &Picture, view: View, limits: Bounds) -> Option<Self> {
        let wanted = view.region.size() * view.scale;
        let size = [wanted.x, wanted.y]
            .map(|side| ((side + 2.0 * MIN_PADDING_PX) as usize).next_multiple_of(STRIDE));
        let half = Point::new(size[0] as f64, size[1] as f64) / (2.0 * view.scale);
        let whole = Bounds { min: view.region.centre() - half, max: view.region.centre() + half };
        let window = whole.intersection(limits);
        let image = picture.scaled(window, view.scale)?.into_owned();
        let start = (window.min - whole.min) * view.scale;
        let inset = [
            (start.x.round() as usize).min(size[0].checked_sub(image.width() as usize)?),
            (start.y.round() as usize).min(size[1].checked_sub(image.height() as usize)?),
        ];
        Some(Self { view, size, image, inset, window })
    }

    /// The part of the canvas that has pixels from the picture. The rest is filled in.
    pub fn bounds(&self) -> Bounds {
        let min = Point::new(self.inset[0] as f64 - 0.5, self.inset[1] as f64 - 0.5);
        Bounds { min, max: min + Point::new(self.image.width().into(), self.image.height().into()) }
    }

    /// Converts a point from canvas pixels to picture pixels.
    pub fn to_picture(&self, p: Point) -> Point {
        map_between(p, self.bounds(), self.window)
    }

    /// Converts a point from picture pixels to canvas pixels.
    pub fn to_canvas(&self, p: Point) -> Point {
        map_between(p, self.window, self.bounds())
    }

    /// Where a box on the canvas lies in the picture.
    pub fn bounds_in_picture(&self, bounds: Bounds) -> Bounds {
        Bounds { min: self.to_picture(bounds.min), max: self.to_picture(bounds.max) }
    }

    /// Whether the canvas covers all of a `region` of the picture, to within one canvas pixel.
    pub fn shows(&self, region: Bounds) -> bool {
        self.window.grown(self.view.scale.recip()).contains(region)
    }
}

/// Maps `p` by the scaling and translation that take the box `from` to the box `to`.
#[inline]
fn map_between(p: Point, from: Bounds, to: Bounds) -> Point {
    let p = p - from.min;
    let before = from.size();
    let after = to.size();
    to.min + Point::new(p.x * after.x / before.x, p.y * after.y / before.y)
}
