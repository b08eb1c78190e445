//! The colour palette of the animated GIF.
//!
//! The picture is reduced to a few colours, and the palette holds each of them under each highlight colour. A
//! highlighted shape then keeps the picture's pattern exactly, which keeps the file small.

use color_quant::NeuQuant;

use super::Canvas;
use super::colours::{DOUBT, FILL_OPACITY, GROUP_COLOURS, INK, PAPER};

/// Number of colours for the picture itself. With a higher value they and their six tints overflow the palette; a lower
/// one shows bands.
const PICTURE_COLOURS: usize = 28;
/// One pixel in this many is sampled to choose those colours. A higher value misses rare colours; a lower one is
/// slower.
const SAMPLING_STEP: i32 = 10;
/// Number of steps of grey from paper to ink. A higher value takes up palette entries; a lower one makes text jagged.
const GREY_STEPS: u8 = 15;
/// Number of bits per channel in the key of the nearest-colour cache. A higher value needs a larger cache; with a lower
/// one, a faint line gets the colour of its paper.
const LOOKUP_BITS: u32 = 6;

/// The index that leaves a pixel as the previous frame had it. No colour has it.
pub(crate) const UNCHANGED: u8 = u8::MAX;

/// Up to 255 colours, with a cache for finding the nearest one.
pub(crate) struct Palette {
    colours: Vec<[u8; 3]>,
    /// The index of the nearest colour for each cache key, or [`UNCHANGED`] if it has not been looked up yet.
    nearest: Vec<u8>,
}

impl Palette {
    /// Reduces the picture to few colours, and gives the palette for showing shapes on it.
    pub fn reduce(picture: &mut Canvas) -> Self {
        let samples: Vec<_> =
            picture.pixels().iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let learnt = NeuQuant::new(SAMPLING_STEP, PICTURE_COLOURS, &samples).color_map_rgb();
        let greys =
            (0..=GREY_STEPS).map(|step| INK.with_opacity(step * (u8::MAX / GREY_STEPS)).over(PAPER.0));
        // Paper and ink are exact, so that a plain drawing stays plain.
        let base_colours: Vec<_> =
            [PAPER.0, INK.0].into_iter().chain(learnt.as_chunks().0.iter().copied()).collect();

        let mut base_palette = Self::new(base_colours.clone());
        picture
            .pixels_mut()
            .iter_mut()
            .for_each(|pixel| *pixel = base_colours[usize::from(base_palette.index(*pixel))]);

        let tinted = GROUP_COLOURS
            .iter()
            .flat_map(|tint| base_colours.iter().map(|&below| tint.with_opacity(FILL_OPACITY).over(below)));
        let line_colours = GROUP_COLOURS
            .iter()
            .chain([&DOUBT])
            .flat_map(|pen| [255, 190, 60].map(|opacity| pen.with_opacity(opacity).over(PAPER.0)));
        Self::new(base_colours.iter().copied().chain(greys).chain(tinted).chain(line_colours).collect())
    }

    fn new(colours: Vec<[u8; 3]>) -> Self {
        debug_assert!(colours.len() <= usize::from(UNCHANGED));
        Self { colours, nearest: vec![UNCHANGED; 1 << (3 * LOOKUP_BITS)] }
    }

    /// Returns all 256 entries, as GIF stores them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.colours.concat();
        bytes.resize(3 * 256, 0);
        bytes
    }

    /// The index of each pixel's nearest colour.
    pub fn indices(&mut self, canvas: &Canvas) -> Vec<u8> {
        canvas.pixels().iter().map(|&pixel| self.index(pixel)).collect()
    }

    fn index(&mut self, pixel: [u8; 3]) -> u8 {
        let key = pixel
            .iter()
            .fold(0, |key, &channel| key << LOOKUP_BITS | usize::from(channel >> (8 - LOOKUP_BITS)));
        if self.nearest[key] == UNCHANGED {
            let distance = |colour: &[u8; 3]| {
                colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>()
            };
            self.nearest[key] = (0..)
                .zip(&self.colours)
                .min_by_key(|(_, colour)| distance(colour))
                .map_or(0, |(index, _)| index);
        }
        self.nearest[key]
    }
}
