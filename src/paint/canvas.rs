//! The canvas: an opaque RGB image to draw on. Other files in this module add lines, shapes and page layout to it.

use image::RgbImage;

use super::{Colour, TextStyle};
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::quantile;
use gridcount_picture::Picture;

/// An RGB image with 8 bits per channel. Its coordinates are pixels from the top left.
#[derive(Clone)]
pub(crate) struct Canvas {
    width: usize,
    /// The red, green and blue bytes of each pixel, row by row.
    samples: Vec<u8>,
}

impl From<RgbImage> for Canvas {
    fn from(image: RgbImage) -> Self {
        Self { width: image.width() as usize, samples: image.into_raw() }
    }
}

impl Canvas {
    /// Makes a canvas of one colour. It has at least one pixel.
    pub(crate) fn new(width: f64, height: f64, Colour(colour, _): Colour) -> Self {
        let [width, height] = [width, height].map(|length| length.ceil().max(1.0) as usize);
        let is_grey = colour == [colour[0]; 3];
        Self {
            width,
            samples: if is_grey {
                vec![colour[0]; 3 * width * height]
            } else {
                colour.repeat(width * height)
            },
        }
    }

    pub(crate) fn width(&self) -> f64 {
        self.width as f64
    }

    pub(crate) fn height(&self) -> f64 {
        (self.pixels().len() / self.width) as f64
    }

    pub(crate) fn pixels(&self) -> &[[u8; 3]] {
        self.samples.as_chunks().0
    }

    pub(crate) fn pixels_mut(&mut self) -> &mut [[u8; 3]] {
        self.samples.as_chunks_mut().0
    }

    /// Makes the paper of a dim photo white, so that it prints with little ink.
    pub(crate) fn brighten(&mut self) {
        /// The quantile of brightness that is taken for the paper. A higher value takes glare for paper, and leaves the
        /// rest grey; a lower one takes ink for paper on a busy page, and washes the picture out.
        const PAPER_QUANTILE: f32 = 0.7;
        /// Largest factor by which brightness is raised. A higher value brings out noise; a lower one leaves a dark
        /// photo grey.
        const MAX_GAIN: f64 = 4.0;
        let paper =
            quantile(self.pixels().iter().map(|pixel| pixel[0].max(pixel[1]).max(pixel[2])), PAPER_QUANTILE);
        let gain = (255.0 / f64::from(paper)).min(MAX_GAIN);
        let levels: [u8; 256] = std::array::from_fn(|level| (level as f64 * gain) as u8);
        self.pixels_mut()
            .as_flattened_mut()
            .iter_mut()
            .for_each(|level| *level = levels[usize::from(*level)]);
    }

    pub(crate) fn into_picture(self) -> Picture {
        Picture::from_rgb(self.width as u32, self.height() as u32, self.samples)
            .expect("answers are of a modest size")
    }

    /// Copies as much of `other` as fits, with its top left corner at `corner`.
    pub(crate) fn paste(&mut self, other: &Self, corner: Point) {
        let rows =
            self.samples.as_chunks_mut::<3>().0.chunks_exact_mut(self.width).skip(corner.y.round() as usize);
        let left = (corner.x.round() as usize).min(self.width);
        let shared = other.width.min(self.width - left);
        for (row, source) in rows.zip(other.pixels().chunks_exact(other.width)) {
            row[left..][..shared].copy_from_slice(&source[..shared]);
        }
    }

    /// Draws one line of text, with its top left corner at `top_left`.
    pub(crate) fn write(&mut self, text: &str, top_left: Point, style: TextStyle) {
        let (columns, rows) = (0..self.width as i64, 0..self.height() as i64);
        style.rasterise(text, top_left, |x, y, cover| {
            if columns.contains(&x) && rows.contains(&y) {
                style.colour.cover(&mut self.pixels_mut()[(y * columns.end + x) as usize], cover.into());
            }
        });
    }

    /// Draws one line of text, with its middle at `centre`.
    pub(crate) fn write_centred(&mut self, text: &str, centre: Point, style: TextStyle) {
        self.write(text, centre - Point::new(style.width(text), style.size) / 2.0, style);
    }

    /// Calls `paint` with each pixel of a region, and with that pixel's centre. The region covers the rows from `top`
    /// to `bottom`, and `span_at` gives its left and right ends at any y.
    pub(super) fn scan(
        &mut self,
        [top, bottom]: [f64; 2],
        span_at: impl Fn(f64) -> [f64; 2],
        mut paint: impl FnMut(&mut [u8; 3], Point),
    ) {
        // Casts saturate, so whatever lies off the canvas is cut away.
        let centres = |from: f64, to: f64, limit: u32| (from + 0.5) as u32..((to + 0.5) as u32).min(limit);
        let (width, rows) = (self.width, centres(top, bottom, self.height() as u32));
        for y in rows {
            let [left, right] = span_at(f64::from(y) + 0.5);
            let (columns, mut at) = (centres(left, right, width as u32), Point::new(0.5, f64::from(y) + 0.5));
            at.x += f64::from(columns.start);
            for pixel in self.pixels_mut()[y as usize * width..]
                .iter_mut()
                .skip(columns.start as usize)
                .take(columns.len())
            {
                paint(pixel, at);
                at.x += 1.0;
            }
        }
    }
}
