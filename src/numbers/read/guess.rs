//! What one cell says, and how sure that is.

use std::collections::BTreeMap;
use std::fmt;

use super::network;
use super::plane::Plane;
use super::strip::{Variant, strip};
use gridcount_figure::stats::SortByNumber;

/// Slightly different variants of the writing. Their mean is steadier than any one,
/// and they disagree where a doubt is due.
const VARIANTS: [Variant; 3] = [
    Variant { zoom: 1.0, shift: 0.0, gamma: 1.0 },
    Variant { zoom: 0.97, shift: -1.3, gamma: 0.75 },
    Variant { zoom: 0.94, shift: 1.3, gamma: 1.3 },
];
/// How common single digits, longer numbers, negative ones and other signs were in training.
const TRAINED_SHARES: [f32; 4] = [0.64, 0.16, 0.06, 0.14];
/// The training counts for this many of a grid's own cells. Fewer turn a grid's only letter into a
/// digit; more let smudges pass as letters and signs.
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
    /// Its place in [`TRAINED_SHARES`].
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
pub(super) struct Census([f32; TRAINED_SHARES.len()]);

impl Census {
    pub fn of<'a>(guesses: impl Iterator<Item = &'a Guess>) -> Self {
        let mut counts = [0.0; TRAINED_SHARES.len()];
        guesses.for_each(|guess| counts[guess.best().0.kind()] += 1.0);
        Self(counts)
    }

    /// How many hold something other than a number.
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

/// The things that some writing may say, the likeliest first.
#[derive(Clone)]
pub(super) struct Guess(Vec<(Content, f32)>);

impl Guess {
    pub fn careful(ink: &Plane) -> Self {
        Self::from_views(ink, &VARIANTS)
    }

    pub fn quick(ink: &Plane) -> Self {
        Self::from_views(ink, &VARIANTS[..1])
    }

    fn from_views(ink: &Plane, variants: &[Variant]) -> Self {
        let mut chances = BTreeMap::<_, f32>::new();
        for (text, chance) in variants.iter().flat_map(|&variant| network::texts(&strip(ink, variant))) {
            let other =
                if text.contains(|c: char| c.is_ascii_digit()) { Content::Mixed } else { Content::Unknown };
            *chances.entry(text.parse().map_or(other, Content::Number)).or_default() +=
                chance / variants.len() as f32;
        }
        Self::ranked(chances.into_iter().collect())
    }

    fn ranked(mut chances: Vec<(Content, f32)>) -> Self {
        let total: f32 = chances.iter().map(|&(_, chance)| chance).sum();
        chances.iter_mut().for_each(|(_, chance)| *chance /= total);
        chances.sort_by_number(|chance| -chance.1);
        Self(chances)
    }

    /// The guess once the rest of the grid is known: among forty single digits, a stroke before a 6
    /// is less likely to be a minus than it is on its own.
    pub fn among(&self, census: &Census) -> Self {
        let own = self.best().0.kind();
        let weight =
            |kind: usize| (census.0[kind] - f32::from(kind == own)) / TRAINED_SHARES[kind] + TRAINING_WEIGHT;
        Self::ranked(
            self.0.iter().map(|&(content, chance)| (content, chance * weight(content.kind()))).collect(),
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
            .map_or(0.0, |&(_, chance)| chance)
    }
}
