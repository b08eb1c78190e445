//! Stage 1: a part of the picture, brought to a working size and smoothed.
//!
//! Later stages state their lengths in canvas pixels. The canvas is fitted to the figure, so such a
//! length is a share of the figure's size, whatever the size of the picture.

use image::{Rgb, RgbImage};

use super::colour::Colour;
use super::pixels::{MARGIN, Pixels};
use crate::geometry::{Bounds, Point};

/// The most that a picture is enlarged. More turns its pixels into steps; less leaves the cells of a
/// thumbnail too short to follow.
const MOST_ENLARGEMENT: f64 = 2.5;
/// Canvas pixels between the samples of the ground colour. Fewer cost time; more blur the edge of a
/// panel.
const GROUND_STEP: usize = 16;
/// Radius, in samples, of the median that gives the ground. Smaller takes a thick stroke for ground;
/// larger takes in the table around the page.
const GROUND_RADIUS: u32 = 3;
/// The share of a drawing that is flat colour, at least. Lower takes smooth photos for drawings;
/// higher takes drawings in heavy JPEG for photos.
const FLAT_SHARE: f64 = 0.45;
/// A camera seldom exposes paper this bright in every channel; a drawing's paper mostly is.
const PAPER_WHITE: u8 = 248;
/// Levels added to the brightness that contrast is measured against. Fewer make noise in the dark
/// look like ink; more make ink in a shadow look faint.
const DARK_LEVELS: f32 = 60.0;

/// Which part of the picture to look at, and how closely.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// In picture pixels.
    pub region: Bounds,
    /// The canvas's longer side.
    pub side: f64,
    /// Passes of the binomial filter; each adds one square canvas pixel of variance.
    pub smoothing: usize,
    /// The widest stroke, in canvas pixels. A wider strip is a tile between two borders.
    pub widest: f64,
}

impl View {
    /// Canvas pixels per picture pixel.
    pub fn scale(self) -> f64 {
        (self.side / self.region.longer_side()).min(MOST_ENLARGEMENT)
    }
}

/// Where a canvas lies in the picture.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    origin: Point,
    /// Canvas pixels per picture pixel.
    pub scale: f64,
}

impl Placement {
    pub fn to_picture(self, p: Point) -> Point {
        self.origin + p / self.scale
    }

    pub fn to_canvas(self, p: Point) -> Point {
        (p - self.origin) * self.scale
    }
}

/// The working copy of a [`View`]. Pixel centres have whole coordinates.
pub struct Canvas {
    pub pixels: Pixels,
    pub placement: Placement,
    /// Whether this shows a real surface (noise, uneven light) and not flat colours.
    pub photo: bool,
    /// The standard deviation of the smoothing, in canvas pixels.
    pub blur: f64,
    /// The colour around a drawing.
    pub page: Option<Colour>,
    ground: RgbImage,
}

impl Canvas {
    /// `small` is the region of `view`, at its scale.
    pub fn new(small: &RgbImage, view: View) -> Self {
        let scale = view.scale();
        let photo = flat_share(small) < FLAT_SHARE;
        let samples = RgbImage::from_fn(
            small.width().div_ceil(GROUND_STEP as u32),
            small.height().div_ceil(GROUND_STEP as u32),
            |x, y| {
                let middle =
                    |i: u32, len: u32| (i * GROUND_STEP as u32 + GROUND_STEP as u32 / 2).min(len - 1);
                *small.get_pixel(middle(x, small.width()), middle(y, small.height()))
            },
        );
        // Beside a drawing lies more of its paper. What lies beside a photo is not known.
        let surround = (!photo).then(|| outer_colour(&samples));
        let mut pixels = Pixels::padded(small, surround);
        (0..view.smoothing).for_each(|_| pixels.smooth());
        let inset = (0.5 - MARGIN as f64) / scale;
        let placement = Placement { origin: view.region.min + Point::new(inset, inset), scale };
        let ground = imageproc::filter::median_filter(&samples, GROUND_RADIUS, GROUND_RADIUS);
        Self {
            pixels,
            placement,
            photo,
            blur: (view.smoothing as f64).sqrt(),
            page: surround.map(|rgb| Colour::from_rgb(rgb.0)),
            ground,
        }
    }

    /// The width and height, with the margin.
    pub fn size(&self) -> [usize; 2] {
        [self.pixels.width, self.pixels.height]
    }

    /// The part that shows the picture, without the margin.
    pub fn bounds(&self) -> Bounds {
        let max = Point::new(self.pixels.width as f64 - 0.5, self.pixels.height as f64 - 0.5);
        Bounds { min: Point::new(-0.5, -0.5), max }.grown(-(MARGIN as f64))
    }

    /// The colour at `p`, interpolated; beyond the canvas, that of its edge.
    #[inline]
    pub fn colour(&self, p: Point) -> Colour {
        self.pixels.colour(p.x as f32, p.y as f32)
    }

    /// What a contrast at `p` would be out of a photo's shadows.
    pub fn in_full_light(&self, p: Point, contrast: f32) -> f32 {
        if !self.photo {
            return contrast;
        }
        contrast * (255.0 + DARK_LEVELS) / (self.ground(p).luma().max(self.colour(p).luma()) + DARK_LEVELS)
    }

    /// The commonest colour around `p`: paper, and not ink.
    pub fn ground(&self, p: Point) -> Colour {
        // The median repeats the outermost samples, which a stroke along the edge would then win.
        let sample = |at: f64, len: u32| {
            (((at - MARGIN as f64) / GROUND_STEP as f64) as u32)
                .min(len.saturating_sub(3))
                .max(2)
                .min(len - 1)
        };
        Colour::from_rgb(
            self.ground.get_pixel(sample(p.x, self.ground.width()), sample(p.y, self.ground.height())).0,
        )
    }
}

/// The share of sampled pixels that have the colour of one a little way off, or are pure white.
fn flat_share(picture: &RgbImage) -> f64 {
    const STEP: u32 = 9;
    let (mut flat, mut all) = (0_u32, 0_u32);
    for y in (STEP..picture.height()).step_by(STEP as usize) {
        for x in (STEP..picture.width()).step_by(STEP as usize) {
            let (a, b) = (picture.get_pixel(x, y).0, picture.get_pixel(x - STEP, y - STEP).0);
            let same = (0..3).map(|c| u32::from(a[c].abs_diff(b[c]))).sum::<u32>() <= 1;
            flat += u32::from(same || a.iter().all(|&level| level >= PAPER_WHITE));
            all += 1;
        }
    }
    if all == 0 { 1.0 } else { f64::from(flat) / f64::from(all) }
}

/// The middling colour near the edge, though not so near that a stroke along the edge decides.
fn outer_colour(samples: &RgbImage) -> Rgb<u8> {
    let outer = |i: u32, len: u32| i < 3 || i + 3 >= len;
    let ring = samples
        .enumerate_pixels()
        .filter(|&(x, y, _)| outer(x, samples.width()) || outer(y, samples.height()));
    let mut colours: Vec<_> = ring.map(|(_, _, &colour)| colour).collect();
    let middle = colours.len() / 2;
    *colours.select_nth_unstable_by_key(middle, |c| c.0.map(u32::from).iter().sum::<u32>()).1
}
