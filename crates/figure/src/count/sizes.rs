//! Measures shapes, and groups those of one size under a label.

use std::collections::{BTreeMap, HashSet};

use super::pieces::Pieces;
use super::polygon::{is_upright, side_vectors};
use super::search::Found;
use crate::figure::{Figure, decimal};
use crate::geometry::polygon::signed_area;
use crate::stats::SortByNumber;

/// Largest difference, in tolerances, between lengths of one size: each of the two has two uncertain ends. A lower
/// value lists equal shapes apart; a higher one merges different sizes.
const SAME_LENGTH_TOLERANCES: f64 = 4.0;
/// The resolution to which lengths are quantised, in steps for each tolerance. With fewer steps, the rounding shows in
/// labels; with more, equal shapes give many different keys, which take memory.
const STEPS_PER_TOLERANCE: f64 = 64.0;
/// The number of decimals in a label. More than the minimum are used only where two sizes would read the same.
const DECIMALS: std::ops::RangeInclusive<usize> = 2..=8;

/// Largest relative error at which a measured length is rounded to a whole or half unit. A lower value writes 0.99
/// beside 1; a higher one gives the same label to sides that differ.
const ROUND_LENGTH_TOLERANCE: f64 = 0.03;

/// The tolerance of sizes that are counts and not lengths, such as a layer's number. It must be below 1/4, or
/// consecutive numbers would be merged.
const WHOLE_NUMBER_TOLERANCE: f64 = 1.0 / 64.0;

/// The label of shapes that are not told apart by size.
const ANY_SIZE: &str = "any size";

/// The shapes of one size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// The size in the figure's unit, such as `2×3`, `1.41×1.41 tilted` or `side 2`.
    pub label: String,
    /// How many shapes have it.
    pub count: u64,
    /// Whether these are listed separately because they have no horizontal or vertical side.
    pub tilted: bool,
    /// How many undivided regions each covers, if shapes are grouped by that.
    pub pieces: Option<u64>,
}

impl Size {
    /// Whether this group holds shapes of all sizes.
    pub(crate) fn is_mixed(&self) -> bool {
        self.label == ANY_SIZE
    }
}

/// What is measured of a shape. Each variant's comment shows its label.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SizeStyle {
    /// `2×3`
    Box,
    /// This number of consecutive sides: `side 2`, or `sides 3, 4, 5`
    Sides(usize),
    /// `area 1.5`
    Area,
    /// `radius 2`
    Radius,
    /// `width 2`
    Width,
    /// `2 parts`
    Parts,
    /// `layer 2`
    Layer,
    /// `any size`
    Alike,
}

/// A shape's lengths in rising order, padded with zeros. An area is kept as its square root.
#[derive(Clone, Copy)]
pub(super) struct Dimensions {
    pub lengths: [f64; 3],
    pub tilted: bool,
}

/// [`Dimensions`] quantised to whole steps, so that they can be hashed and sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SizeKey {
    steps: [u64; 3],
    tilted: bool,
}

/// Measures and labels one kind of shape in one figure.
pub(super) struct Measurer {
    style: SizeStyle,
    tolerance: f64,
    /// Lengths that differ by less than this share are one size.
    relative_tolerance: f64,
    /// Whether tilted shapes are listed apart from upright ones of the same size.
    separates_tilted: bool,
    /// Whether lengths were measured in a picture, and so are rounded in labels.
    pub is_measured: bool,
    /// If given, shapes are measured by the regions that they cover, whatever the style.
    pub pieces: Option<Pieces>,
}

impl Measurer {
    pub fn new(figure: &Figure, style: SizeStyle, relative_tolerance: f64) -> Self {
        let separates_tilted = style == SizeStyle::Box || figure.is_dotted();
        let is_whole_number = matches!(style, SizeStyle::Parts | SizeStyle::Layer | SizeStyle::Alike);
        Self {
            style,
            tolerance: if is_whole_number { WHOLE_NUMBER_TOLERANCE } else { figure.tolerance() },
            relative_tolerance,
            separates_tilted,
            is_measured: false,
            pieces: None,
        }
    }

    /// Measures one shape.
    pub fn measure(&self, found: &Found) -> SizeKey {
        let corners = found.corners();
        if let Some(pieces) = &self.pieces {
            return SizeKey { steps: [pieces.within(corners), 0, 0], tilted: false };
        }
        let mut lengths = [0.0; 3];
        let mut first_sides = |count: usize| {
            lengths.iter_mut().zip(side_vectors(corners)).for_each(|(length, side)| *length = side.length());
            lengths[count..].fill(0.0);
            lengths[..count].sort_by(f64::total_cmp);
        };
        match (self.style, found) {
            (SizeStyle::Box, _) => first_sides(2),
            (SizeStyle::Sides(count), _) => first_sides(count),
            (_, &Found::Scaled(_, length)) => lengths[0] = length,
            _ => lengths[0] = signed_area(corners).abs().sqrt(),
        }
        let tilted = self.separates_tilted && !corners.is_empty() && !is_upright(corners, self.tolerance);
        self.round(Dimensions { lengths, tilted })
    }

    /// Quantises dimensions to a key.
    pub fn round(&self, Dimensions { lengths, tilted }: Dimensions) -> SizeKey {
        let lengths = match (self.is_measured, self.style) {
            (true, SizeStyle::Box | SizeStyle::Sides(_)) => lengths.map(round_measured),
            (true, SizeStyle::Area) => lengths.map(|root| round_measured(root * root).sqrt()),
            _ => lengths,
        };
        SizeKey { steps: lengths.map(|length| (length / self.step() + 0.5) as u64), tilted }
    }

    /// The length of one quantisation step, in the figure's unit.
    fn step(&self) -> f64 {
        self.tolerance / STEPS_PER_TOLERANCE
    }

    fn label(&self, key: SizeKey, decimals: usize) -> String {
        if self.pieces.is_some() {
            return format!("{} {}", key.steps[0], if key.steps[0] == 1 { "piece" } else { "pieces" });
        }
        let number = |value: f64| {
            let value = if self.is_measured && self.relative_tolerance > 0.0 && decimals == *DECIMALS.start()
            {
                round_measured(value)
            } else {
                value
            };
            let leading_zeros = (-libm::log10(value)).floor().clamp(0.0, 50.0) as usize;
            decimal(value, decimals + leading_zeros)
        };
        let lengths = key.steps.map(|steps| steps as f64 * self.step());
        let [a, b, _] = lengths;
        let size = match self.style {
            SizeStyle::Box => format!("{}×{}", number(a), number(b)),
            SizeStyle::Sides(count) if lengths[count - 1] == a => format!("side {}", number(a)),
            SizeStyle::Sides(count) => format!("sides {}", lengths.map(number)[..count].join(", ")),
            SizeStyle::Area => format!("area {}", number(a * a)),
            SizeStyle::Radius => format!("radius {}", number(a)),
            SizeStyle::Width => format!("width {}", number(a)),
            SizeStyle::Parts => format!("{a} {}", if a == 1.0 { "part" } else { "parts" }),
            SizeStyle::Layer => format!("layer {a}"),
            SizeStyle::Alike => ANY_SIZE.to_owned(),
        };
        if key.tilted { size + " tilted" } else { size }
    }
}

/// Rounds a length that was measured in a picture, as a person would. Exact lattice lengths such as √2 are kept.
fn round_measured(length: f64) -> f64 {
    let half = (2.0 * length).round() / 2.0;
    // A lattice length is the square root of a whole number, in twelfths of a cell.
    let squared_twelfths = 144.0 * length * length;
    if (squared_twelfths - squared_twelfths.round()).abs() < 1e-4 {
        length
    } else if (length - half).abs() < (ROUND_LENGTH_TOLERANCE * length).min(0.2) {
        half
    } else {
        // Two significant digits.
        let unit = libm::pow(10_f64, libm::log10(length).floor().min(1.0) - 1.0);
        let unit = if length < 1.0 { 5.0 * unit } else { unit };
        (length / unit).round() * unit
    }
}

/// The sizes that were found, smallest first, with the tilted ones after the upright.
pub(super) struct SizeBreakdown {
    pub sizes: Vec<Size>,
    /// The distinct lengths, in steps and in rising order.
    lengths: Vec<u64>,
    index_of_key: BTreeMap<SizeKey, usize>,
}

impl SizeBreakdown {
    pub fn new(measurer: &Measurer, counts: Vec<(SizeKey, u64)>) -> Self {
        let lengths = distinct_lengths(measurer, counts.iter().flat_map(|(r, _)| r.steps).collect());
        let mut merged = BTreeMap::new();
        for (key, count) in counts {
            *merged.entry(snap(&lengths, key)).or_insert(0) += count;
        }
        let mut merged: Vec<_> = merged.into_iter().collect();
        let volume = |r: &SizeKey| r.steps.iter().map(|&steps| steps.max(1) as f64).product::<f64>();
        merged.sort_by_number(|(size, _)| volume(size));
        merged.sort_by_number(|(size, _)| size.tilted);

        let mut labels = Vec::new();
        for decimals in DECIMALS {
            labels = merged.iter().map(|&(key, _)| measurer.label(key, decimals)).collect();
            if labels.iter().collect::<HashSet<_>>().len() == labels.len() {
                break;
            }
        }
        let sizes = (merged.iter().zip(labels))
            .map(|(&(key, count), label)| Size {
                label,
                count,
                tilted: key.tilted,
                pieces: measurer.pieces.as_ref().map(|_| key.steps[0]),
            })
            .collect();
        Self { sizes, lengths, index_of_key: merged.iter().map(|&(key, _)| key).zip(0..).collect() }
    }

    /// One group for all the shapes, when there are too many to measure.
    pub fn undivided(count: u64) -> Self {
        let sizes = vec![Size { label: ANY_SIZE.to_owned(), count, tilted: false, pieces: None }];
        Self { sizes, lengths: Vec::new(), index_of_key: BTreeMap::new() }
    }

    /// The index in `sizes` of the group that has the shapes with this `key`.
    pub fn index_of(&self, key: SizeKey) -> usize {
        self.index_of_key.get(&snap(&self.lengths, key)).copied().unwrap_or(0)
    }
}

/// Clusters lengths that are equal up to rounding, and gives the median of each cluster.
fn distinct_lengths(measurer: &Measurer, mut all: Vec<u64>) -> Vec<u64> {
    all.sort_unstable();
    all.dedup();
    let (mut rest, mut lengths) = (&all[..], Vec::new());
    while let Some(&shortest) = rest.first() {
        let longest = shortest as f64 * (1.0 + measurer.relative_tolerance)
            + SAME_LENGTH_TOLERANCES * measurer.tolerance / measurer.step();
        // Zero only pads a size, and must not absorb a tiny length.
        let count = if shortest == 0 || measurer.pieces.is_some() {
            1
        } else {
            rest.partition_point(|&l| l as f64 <= longest).max(1)
        };
        lengths.push(rest[count / 2]);
        rest = &rest[count..];
    }
    lengths
}

/// Moves each length of `key` to the nearest of `lengths`.
fn snap(lengths: &[u64], key: SizeKey) -> SizeKey {
    let nearest = |steps: u64| {
        let above = lengths.partition_point(|&length| length < steps);
        let around = lengths[above.saturating_sub(1)..].iter().take(2);
        around.copied().min_by_key(|length| length.abs_diff(steps)).unwrap_or(steps)
    };
    SizeKey { steps: key.steps.map(nearest), ..key }
}
