//! Which regions of a figure in a picture are shaded: grey, coloured or hatched.

use super::spots::{Colour, apart, middle, sampled};
use crate::picture::Picture;
use crate::reading::Reading;
use crate::stats::{mean, quantile};

/// A region is shaded if it differs from bare paper by so many levels, and in doubt within this factor of that.
const SHADED: f64 = 15.0;
const CLOSE: f64 = 1.45;
/// Hatching and stippling ink at least this share of a region. A label or a mark in it inks less.
const HATCHED: f32 = 0.16;

/// For each of the figure's regions, how far it is from bare paper, where 1 is just shaded.
pub(crate) struct Shades(Vec<f64>);

impl Shades {
    /// None if there are too many regions.
    pub fn of(picture: &Picture, reading: &Reading) -> Option<Self> {
        let (samples, outside) = sampled(picture, reading)?;
        let colours = |region: usize| samples[region].iter().map(|sample| sample.1);
        let brightness = |colour: &Colour| colour.iter().sum::<f64>();
        // The paper is the lightest of the regions, unless they are all darker than what is around the figure.
        let grounds = (0..samples.len())
            .filter(|&region| !samples[region].is_empty())
            .map(|region| middle(colours(region)));
        let lightest = grounds.max_by(|a, b| brightness(a).total_cmp(&brightness(b))).unwrap_or(outside);
        let is_tinted =
            apart(lightest, outside) > 2.0 * SHADED && brightness(&lightest) < brightness(&outside);
        let paper = if is_tinted { outside } else { lightest };
        let shade = |region: usize| {
            let levels = || colours(region).map(|colour| apart(colour, paper));
            quantile(levels(), 1.0 - HATCHED).min(mean(levels())) / SHADED
        };
        Some(Self((0..samples.len()).map(shade).collect()))
    }

    pub fn are_shaded(&self) -> Vec<bool> {
        self.0.iter().map(|&shade| shade > 1.0).collect()
    }

    /// The regions that are too pale to tell.
    pub fn in_doubt(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&region| (CLOSE.recip()..CLOSE).contains(&self.0[region]))
    }
}
