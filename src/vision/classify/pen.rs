//! Describes the pen that drew some spans, so that two parts of a picture can be compared.

use super::{Ink, ScoredGraph};
use crate::vision::heatmaps::Colour;
use gridcount_figure::stats::{ratio, weighted_median};

/// The typical ink of some spans.
pub struct Pen {
    /// In canvas pixels.
    width: f64,
    /// How the ink differs from the paper.
    tint: Colour,
    /// The fraction of its contrast that is a border between two colours.
    border_fraction: f64,
}

impl Pen {
    /// The pen of `spans`, each of which counts by its length.
    pub fn measure(spans: &[usize], scored: &ScoredGraph) -> Self {
        let typical = |of: &dyn Fn(&Ink) -> f64| {
            weighted_median(spans.iter().map(|&span| (of(scored.ink(span)), scored.graph.length(span))))
        };
        Self {
            width: typical(&|ink| ink.width),
            tint: Colour::from_fn(|channel, _| typical(&|ink| ink.tint[channel].into()) as f32),
            border_fraction: typical(&|ink| ink.border / (ink.stroke + ink.border + 1.0)),
        }
    }

    /// The sine of the angle between two pens' tints. It is 0 for a bold and a pale line in one colour.
    pub fn hue_difference(&self, other: &Self) -> f64 {
        (self.tint.cross(&other.tint).norm() / (self.tint.norm() * other.tint.norm() + 1.0)).into()
    }

    /// How much two pens differ: 0 for the same pen, and about 1 for another colour, or for a stroke against a
    /// border.
    pub fn difference(&self, other: &Self) -> f64 {
        let colours = (self.tint - other.tint).norm() / (self.tint.norm().max(other.tint.norm()) + 1.0);
        let widths = libm::log(ratio(self.width + 1.0, other.width + 1.0));
        f64::from(colours) + widths + (self.border_fraction - other.border_fraction).abs()
    }
}
