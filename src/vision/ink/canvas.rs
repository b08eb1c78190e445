//! Stage 1: a part of the picture, brought to a working size and smoothed.
//!
//! Later stages state their lengths in canvas pixels. The canvas is fitted to the figure, so such a
//! length is a share of the figure's size, whatever the size of the picture.

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x3;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::{Rgb, RgbImage};
use rayon::prelude::*;

use super::colour::Colour;
use crate::geometry::Point;
use crate::vision::bounds::Bounds;

/// Canvas pixels added on each side. Fewer, and a stroke on the picture's edge has no outer flank.
pub const MARGIN: usize = 8;
/// The most that a picture is enlarged. More turns its pixels into steps; less leaves the cells of a
/// thumbnail too short to follow.
const MOST_ENLARGEMENT: f64 = 2.5;
/// Below this scale a plain average is used, which reads half as many pixels. Higher makes thin lines
/// jump from pixel to pixel.
const BOX_FILTER_BELOW: f64 = 0.3;
/// Canvas rows resized by one thread at a time.
const BAND: usize = 128;
/// Canvas pixels between the samples of the ground colour.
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
    pub width: usize,
    pub height: usize,
    /// The three channels of [`Colour`], row by row.
    pub planes: [Vec<f32>; 3],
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
    pub fn new(picture: &RgbImage, view: View) -> Option<Self> {
        let scale = view.scale();
        let small = resized(picture, view.region, scale)?;
        let photo = flat_share(&small) < FLAT_SHARE;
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
        let (width, height) = (small.width() as usize + 2 * MARGIN, small.height() as usize + 2 * MARGIN);
        let mut planes = padded_planes(&small, surround);
        planes.par_iter_mut().for_each(|plane| (0..view.smoothing).for_each(|_| smooth(plane, width)));
        let inset = (0.5 - MARGIN as f64) / scale;
        let placement = Placement { origin: view.region.min + Point::new(inset, inset), scale };
        let ground = imageproc::filter::median_filter(&samples, GROUND_RADIUS, GROUND_RADIUS);
        Some(Self {
            width,
            height,
            planes,
            placement,
            photo,
            blur: (view.smoothing as f64).sqrt(),
            page: surround.map(|rgb| Colour::from_rgb(rgb.0)),
            ground,
        })
    }

    /// The part that shows the picture, without the margin.
    pub fn bounds(&self) -> Bounds {
        let max = Point::new(self.width as f64 - 0.5, self.height as f64 - 0.5);
        Bounds { min: Point::new(-0.5, -0.5), max }.grown(-(MARGIN as f64))
    }

    /// The colour at `p`, interpolated; beyond the canvas, that of its edge.
    #[inline]
    pub fn colour(&self, p: Point) -> Colour {
        let x = (p.x as f32).max(0.0).min(self.width as f32 - 1.01);
        let y = (p.y as f32).max(0.0).min(self.height as f32 - 1.01);
        let (column, row) = (x as i32, y as i32);
        let (right, down) = (x - column as f32, y - row as f32);
        let i = row as usize * self.width + column as usize;
        let level = |plane: &[f32]| {
            let (upper, lower) = (&plane[i..i + 2], &plane[i + self.width..][..2]);
            let (left, next) =
                (upper[0] + (lower[0] - upper[0]) * down, upper[1] + (lower[1] - upper[1]) * down);
            left + (next - left) * right
        };
        Colour([level(&self.planes[0]), level(&self.planes[1]), level(&self.planes[2])])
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

fn resized(picture: &RgbImage, region: Bounds, scale: f64) -> Option<RgbImage> {
    let size = region.size();
    let [width, height] = [size.x, size.y].map(|side| ((side * scale).round() as u32).max(1));
    let source = TypedImageRef::<U8x3>::from_buffer(picture.width(), picture.height(), picture).ok()?;
    let filter = if scale < BOX_FILTER_BELOW { FilterType::Box } else { FilterType::Bilinear };
    let (mut small, row) = (RgbImage::new(width, height), size.y / f64::from(height));
    let bands = small.par_chunks_mut(3 * width as usize * BAND).enumerate();
    bands.try_for_each(|(band, pixels)| {
        let rows = pixels.len() as u32 / (3 * width);
        let top = region.min.y + row * (band * BAND) as f64;
        // Rounding must not carry the last band past the picture's edge.
        let depth = (row * f64::from(rows)).min(region.max.y - top - 1e-9);
        let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).crop(
            region.min.x,
            top,
            size.x - 1e-9,
            depth,
        );
        Resizer::new()
            .resize_typed(&source, &mut TypedImage::from_buffer(width, rows, pixels).ok()?, &options)
            .ok()
    })?;
    Some(small)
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

/// The channels of `picture` inside a margin of `surround`, or else of the nearest pixel's colour.
fn padded_planes(picture: &RgbImage, surround: Option<Rgb<u8>>) -> [Vec<f32>; 3] {
    let (inner, rows) = (picture.width() as usize, picture.height() as usize);
    let width = inner + 2 * MARGIN;
    let mut planes = [0, 1, 2]
        .map(|c| vec![surround.map_or(0.0, |s| Colour::from_rgb(s.0).0[c]); width * (rows + 2 * MARGIN)]);
    let [luma, blue, red] = &mut planes;
    for (y, row) in picture.as_raw().chunks_exact(3 * inner).enumerate() {
        let start = (y + MARGIN) * width + MARGIN;
        let cells = luma[start..][..inner]
            .iter_mut()
            .zip(&mut blue[start..][..inner])
            .zip(&mut red[start..][..inner]);
        for (((luma, blue), red), &pixel) in cells.zip(row.as_chunks::<3>().0) {
            [*luma, *blue, *red] = Colour::from_rgb(pixel).0;
        }
    }
    if surround.is_none() {
        for plane in &mut planes {
            for row in plane.chunks_exact_mut(width) {
                let (first, last) = (row[MARGIN], row[MARGIN + inner - 1]);
                row[..MARGIN].fill(first);
                row[MARGIN + inner..].fill(last);
            }
            let (top, bottom) = (MARGIN * width, (MARGIN + rows - 1) * width);
            for y in 0..MARGIN {
                plane.copy_within(top..top + width, y * width);
                plane.copy_within(bottom..bottom + width, bottom + (y + 1) * width);
            }
        }
    }
    planes
}

/// One pass of the 1-4-6-4-1 filter each way, in place. The outer two pixels stay as they are.
fn smooth(plane: &mut [f32], width: usize) {
    fn blend(out: &mut [f32], [a, b, c, d, e]: [&[f32]; 5]) {
        let len = out.len();
        let (a, b, c, d, e) = (&a[..len], &b[..len], &c[..len], &d[..len], &e[..len]);
        for i in 0..len {
            out[i] = (a[i] + e[i] + 4.0 * (b[i] + d[i]) + 6.0 * c[i]) / 16.0;
        }
    }
    // The last five rows, smoothed along their length.
    let mut recent = [(); 5].map(|()| vec![0.0; width]);
    for y in 0..plane.len() / width {
        let row = &plane[y * width..][..width];
        recent.rotate_left(1);
        recent[4].copy_from_slice(row);
        blend(&mut recent[4][2..width - 2], [0, 1, 2, 3, 4].map(|shift| &row[shift..]));
        if y >= 4 {
            blend(&mut plane[(y - 2) * width..][..width], recent.each_ref().map(Vec::as_slice));
        }
    }
}
