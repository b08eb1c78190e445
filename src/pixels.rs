//! Takes parts of a picture by boxes of the figure's geometry, which the picture crate does not know.

use std::borrow::Cow;

use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::{Crop, Picture, Rect, scale};
use image::RgbImage;

/// Access to a picture's pixels, for reading it and for drawing answers on it.
pub trait Pixels {
    /// The box of the whole picture, in its own pixels.
    fn bounds(&self) -> Bounds;

    /// All the pixels, at full size.
    fn rgb(&self) -> &RgbImage;

    /// The part within `window`, at `scale` times its size. Returns `None` if `window` leaves the picture.
    fn scaled(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>>;

    /// Like [`Pixels::scaled`], but with a faster filter that is good enough for people to look at.
    fn scaled_for_display(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>>;
}

impl Pixels for Picture {
    fn bounds(&self) -> Bounds {
        crop_bounds(Crop::new(0, 0, self.width(), self.height()))
    }

    fn rgb(&self) -> &RgbImage {
        scale::full_size(self)
    }

    fn scaled(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
        scale::for_reading(self, to_rect(window), scale)
    }

    fn scaled_for_display(&self, window: Bounds, scale: f64) -> Option<Cow<'_, RgbImage>> {
        scale::for_display(self, to_rect(window), scale)
    }
}

/// The box that `crop` covers, in pixels.
pub fn crop_bounds(crop: Crop) -> Bounds {
    let min = Point::new(crop.x.into(), crop.y.into());
    Bounds { min, max: min + Point::new(crop.width.into(), crop.height.into()) }
}

fn to_rect(Bounds { min, max }: Bounds) -> Rect {
    Rect::new(min.x, min.y, max.x, max.y)
}
