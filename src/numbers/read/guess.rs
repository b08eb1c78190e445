//! Turns the network's output for one cell into probabilities for what the cell holds.

use std::collections::BTreeMap;
use std::fmt;

use super::float_image::FloatImage;
use super::network;
use super::strip::{Variant, strip};
use gridcount_figure::stats::SortByNumber;

/// Slightly different views of the writing (test-time augmentation). Their mean is steadier than any one, and they
/// disagree when the writing is unclear.
const VARIANTS: [Variant; 3] = [
    Variant { zoom: 1.0, shift: 0.0, gamma: 1.0 },
    Variant { zoom: 0.97, shift: -1.3, gamma: 0.75 },
    Variant { zoom: 0.94, shift: 1.3, gamma: 1.3 },
];
/// The shares of single digits, longer numbers, negative numbers and other signs in the training data.
const TRAINED_SHARES: [f32; 4] = [0.64, 0.16, 0.06, 0.14];
/// The weight of those shares against the grid's own cells, as a number of cells. A higher value lets smudges pass as
/// letters and signs; a lower one turns a grid's only letter into a digit.
const TRAINING_WEIGHT: f32 = 6.0;

/// What a text means for the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Content {
    Number(i64),
    /// A letter, a question mark or some other sign.
    Unknown,
    /// Digits with something else among them, as in `2x` or `1.5`.
    Mixed,
}

impl Content {
    /// The index of this kind of content in [`TRAINED_SHARES`].
    fn kind(self) -> usize {
        match self {
            Self::Number(0..=9) => 0,
            Self::Number(10..) => 1,
            Self::Number(_) => 2,
            Self::Unknown | Self::Mixed => 3,
        }
    }
}

/// How many of a grid's cells seem to hold each kind of content.
pub(super) struct ContentCounts([f32; TRAINED_SHARES.len()]);

impl ContentCounts {
    pub fn of<'a>(guesses: impl Iterator<Item = &'a Guess>) -> Self {
        let mut counts = [0.0; TRAINED_SHARES.len()];
        guesses.for_each(|guess| counts[guess.best().0.kind()] += 1.0);
        Self(counts)
    }

    /// The number of cells that hold something other than a number.
    pub fn signs(&self) -> f32 {
        self.0[Content::Unknown.kind()]
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Unknown => f.write_str("a letter or sign"),
            Self::Mixed => f.write_str("digits that are not a whole number"),
        }
    }
}

/// The possible contents of a cell, each with its probability, the likeliest first.
#[derive(Clone)]
pub(super) struct Guess(Vec<(Content, f32)>);

impl Guess {
    /// Reads the writing in every one of the [`VARIANTS`], and averages the results.
    pub fn careful(ink: &FloatImage) -> Self {
        Self::from_views(ink, &VARIANTS)
    }

    /// Reads the writing once.
    pub fn quick(ink: &FloatImage) -> Self {
        Self::from_views(ink, &VARIANTS[..1])
    }

    fn from_views(ink: &FloatImage, variants: &[Variant]) -> Self {
        let mut probabilities = BTreeMap::<_, f32>::new();
        for (text, probability) in variants.iter().flat_map(|&variant| network::texts(&strip(ink, variant))) {
            let other =
                if text.contains(|c: char| c.is_ascii_digit()) { Content::Mixed } else { Content::Unknown };
            *probabilities.entry(text.parse().map_or(other, Content::Number)).or_default() +=
                probability / variants.len() as f32;
        }
        Self::ranked(probabilities.into_iter().collect())
    }

    /// Scales the probabilities to add up to 1, and sorts them.
    fn ranked(mut probabilities: Vec<(Content, f32)>) -> Self {
        let total: f32 = probabilities.iter().map(|&(_, probability)| probability).sum();
        probabilities.iter_mut().for_each(|(_, probability)| *probability /= total);
        probabilities.sort_by_number(|probability| -probability.1);
        Self(probabilities)
    }

    /// Reweights the guess by what the rest of the grid holds. Among forty single digits, a stroke before a 6 is less
    /// likely to be a minus than it is on its own.
    pub fn reweighted(&self, content_counts: &ContentCounts) -> Self {
        let own = self.best().0.kind();
        let weight = |kind: usize| {
            (content_counts.0[kind] - f32::from(kind == own)) / TRAINED_SHARES[kind] + TRAINING_WEIGHT
        };
        Self::ranked(
            self.0
                .iter()
                .map(|&(content, probability)| (content, probability * weight(content.kind())))
                .collect(),
        )
    }

    pub fn best(&self) -> (Content, f32) {
        self.0[0]
    }

    pub fn runner_up(&self) -> Option<Content> {
        self.0.get(1).map(|&(content, _)| content)
    }

    /// The probability of the likeliest number.
    pub fn as_number(&self) -> f32 {
        self.0
            .iter()
            .find(|(content, _)| matches!(content, Content::Number(_)))
            .map_or(0.0, |&(_, probability)| probability)
    }
}
