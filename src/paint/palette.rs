//! The few colours of an animation.
//!
//! The picture is reduced to a handful of colours, and the palette holds each of them under each
//! tint. A lit shape then keeps the picture's pattern exactly, which is what makes the file small.

use color_quant::NeuQuant;

use super::Canvas;
use super::colours::{DOUBT, FILL_OPACITY, INK, PAPER, SIZES};

/// Colours for the picture itself. More do not fit beside their six tints; fewer show as bands.
const PICTURE_COLOURS: usize = 28;
/// One pixel in this many is looked at in choosing them.
const SAMPLING: i32 = 10;
/// Greys between ink and paper, for smooth lettering.
const GREYS: u8 = 15;
/// Bits of each channel that choose a colour. With fewer, a faint line falls in with its paper.
const BITS: u32 = 6;

/// The index that leaves a pixel as the previous frame had it. No colour has it.
pub(crate) const UNCHANGED: u8 = u8::MAX;

pub(crate) struct Palette {
    colours: Vec<[u8; 3]>,
    /// The nearest colour to each coarse colour that has been asked about, else [`UNCHANGED`].
    nearest: Vec<u8>,
}

impl Palette {
    /// Reduces the picture to few colours, and gives the palette for showing shapes on it.
    pub fn reduce(picture: &mut Canvas) -> Self {
        let samples: Vec<_> =
            picture.pixels().iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let learnt = NeuQuant::new(SAMPLING, PICTURE_COLOURS, &samples).color_map_rgb();
        let greys = (0..=GREYS).map(|step| INK.with_opacity(step * (u8::MAX / GREYS)).over(PAPER.0));
        // Paper and ink are exact, so that a plain drawing stays plain.
        let own: Vec<_> = [PAPER.0, INK.0].into_iter().chain(learnt.as_chunks().0.iter().copied()).collect();

        let mut few = Self::new(own.clone());
        picture.pixels_mut().iter_mut().for_each(|pixel| *pixel = own[usize::from(few.index(*pixel))]);

        let tinted = SIZES
            .iter()
            .flat_map(|tint| own.iter().map(|&below| tint.with_opacity(FILL_OPACITY).over(below)));
        let pens = SIZES
            .iter()
            .chain([&DOUBT])
            .flat_map(|pen| [255, 190, 60].map(|opacity| pen.with_opacity(opacity).over(PAPER.0)));
        Self::new(own.iter().copied().chain(greys).chain(tinted).chain(pens).collect())
    }

    fn new(colours: Vec<[u8; 3]>) -> Self {
        debug_assert!(colours.len() <= usize::from(UNCHANGED));
        Self { colours, nearest: vec![UNCHANGED; 1 << (3 * BITS)] }
    }

    /// All 256 entries, as GIF stores them.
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
        let key = pixel.iter().fold(0, |key, &channel| key << BITS | usize::from(channel >> (8 - BITS)));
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
