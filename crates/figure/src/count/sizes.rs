//! Measures shapes, and groups those of one size under a label.

use std::collections::{BTreeMap, HashSet};

use super::pieces::Pieces;
use super::polygon::{is_upright, steps};
use super::search::Found;
use crate::figure::{Figure, decimal};
use crate::geometry::polygon::signed_area;
use crate::stats::SortByNumber;

/// Lengths this many tolerances apart are one size: two uncertain ends each, in both directions.
const SAME_LENGTH: f64 = 4.0;
/// Lengths are rounded to this many steps a tolerance. With fewer, the rounding shows in labels; with
/// more, equal shapes give many different rounded sizes, which take memory.
const STEPS_PER_TOLERANCE: f64 = 64.0;
/// Labels have this many decimals, and more only where two sizes would read the same.
const DECIMALS: std::ops::RangeInclusive<usize> = 2..=8;

/// A measured length within this share of a whole or half unit is worded as that. Less writes 0.99 beside 1; more
/// words sides alike that were counted apart.
const NEARLY_ROUND: f64 = 0.03;

/// The tolerance of sizes that are whole numbers, and no lengths.
const WHOLE_NUMBERS: f64 = 1.0 / 64.0;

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
    /// Whether these are listed apart for having no level or plumb side.
    pub tilted: bool,
    /// How many undivided regions each covers, if shapes are grouped by that.
    pub pieces: Option<u64>,
}

impl Size {
    pub(crate) fn is_mixed(&self) -> bool {
        self.label == ANY_SIZE
    }
}

/// What is measured, and how it is worded.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// `2×3`
    Box,
    /// The first so many sides: `side 2`, or `sides 3, 4, 5`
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
pub(super) struct Measure {
    pub lengths: [f64; 3],
    pub tilted: bool,
}

/// A [`Measure`] in whole steps, so that it can be hashed and sorted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Rounded {
    steps: [u64; 3],
    tilted: bool,
}

/// How one kind of shape is measured in one figure.
pub(super) struct Gauge {
    style: Style,
    tolerance: f64,
    /// Lengths within this share of each other are one size.
    spread: f64,
    tells_tilt: bool,
    /// Whether lengths come from a picture, and so are worded roughly.
    pub is_rough: bool,
    /// If given, shapes are measured by the regions that they cover, whatever the style.
    pub pieces: Option<Pieces>,
}

impl Gauge {
    pub fn new(figure: &Figure, style: Style, spread: f64) -> Self {
        let tells_tilt = style == Style::Box || figure.is_dotted();
        let is_a_number = matches!(style, Style::Parts | Style::Layer | Style::Alike);
        Self {
            style,
            tolerance: if is_a_number { WHOLE_NUMBERS } else { figure.tolerance() },
            spread,
            tells_tilt,
            is_rough: false,
            pieces: None,
        }
    }

    pub fn read(&self, found: &Found) -> Rounded {
        let corners = found.corners();
        if let Some(pieces) = &self.pieces {
            return Rounded { steps: [pieces.within(corners), 0, 0], tilted: false };
        }
        let mut lengths = [0.0; 3];
        let mut first_sides = |count: usize| {
            lengths.iter_mut().zip(steps(corners)).for_each(|(length, side)| *length = side.length());
            lengths[count..].fill(0.0);
            lengths[..count].sort_by(f64::total_cmp);
        };
        match (self.style, found) {
            (Style::Box, _) => first_sides(2),
            (Style::Sides(count), _) => first_sides(count),
            (_, &Found::Scaled(_, length)) => lengths[0] = length,
            _ => lengths[0] = signed_area(corners).abs().sqrt(),
        }
        let tilted = self.tells_tilt && !corners.is_empty() && !is_upright(corners, self.tolerance);
        self.round(Measure { lengths, tilted })
    }

    pub fn round(&self, Measure { lengths, tilted }: Measure) -> Rounded {
        let lengths = match (self.is_rough, self.style) {
            (true, Style::Box | Style::Sides(_)) => lengths.map(tidy),
            (true, Style::Area) => lengths.map(|root| tidy(root * root).sqrt()),
            _ => lengths,
        };
        Rounded { steps: lengths.map(|length| (length / self.step() + 0.5) as u64), tilted }
    }

    fn step(&self) -> f64 {
        self.tolerance / STEPS_PER_TOLERANCE
    }

    fn label(&self, rounded: Rounded, decimals: usize) -> String {
        if self.pieces.is_some() {
            return format!(
                "{} {}",
                rounded.steps[0],
                if rounded.steps[0] == 1 { "piece" } else { "pieces" }
            );
        }
        let number = |value: f64| {
            let value = if self.is_rough && self.spread > 0.0 && decimals == *DECIMALS.start() {
                tidy(value)
            } else {
                value
            };
            let leading_zeros = (-libm::log10(value)).floor().clamp(0.0, 50.0) as usize;
            decimal(value, decimals + leading_zeros)
        };
        let lengths = rounded.steps.map(|steps| steps as f64 * self.step());
        let [a, b, _] = lengths;
        let size = match self.style {
            Style::Box => format!("{}×{}", number(a), number(b)),
            Style::Sides(count) if lengths[count - 1] == a => format!("side {}", number(a)),
            Style::Sides(count) => format!("sides {}", lengths.map(number)[..count].join(", ")),
            Style::Area => format!("area {}", number(a * a)),
            Style::Radius => format!("radius {}", number(a)),
            Style::Width => format!("width {}", number(a)),
            Style::Parts => format!("{a} {}", if a == 1.0 { "part" } else { "parts" }),
            Style::Layer => format!("layer {a}"),
            Style::Alike => ANY_SIZE.to_owned(),
        };
        if rounded.tilted { size + " tilted" } else { size }
    }
}

/// A length that was measured in a picture, as a person would give it. The exact ones of a lattice stay.
fn tidy(length: f64) -> f64 {
    let (half, squared) = ((2.0 * length).round() / 2.0, 144.0 * length * length);
    if (squared - squared.round()).abs() < 1e-4 {
        length
    } else if (length - half).abs() < (NEARLY_ROUND * length).min(0.2) {
        half
    } else {
        // Two significant digits.
        let unit = libm::pow(10_f64, libm::log10(length).floor().min(1.0) - 1.0);
        let unit = if length < 1.0 { 5.0 * unit } else { unit };
        (length / unit).round() * unit
    }
}

/// The sizes that were found, smallest first, with the tilted ones after the upright.
pub(super) struct Breakdown {
    pub sizes: Vec<Size>,
    /// The distinct lengths, in steps and in rising order.
    lengths: Vec<u64>,
    places: BTreeMap<Rounded, usize>,
}

impl Breakdown {
    pub fn new(gauge: &Gauge, counts: Vec<(Rounded, u64)>) -> Self {
        let lengths = distinct_lengths(gauge, counts.iter().flat_map(|(r, _)| r.steps).collect());
        let mut merged = BTreeMap::new();
        for (rounded, count) in counts {
            *merged.entry(snap(&lengths, rounded)).or_insert(0) += count;
        }
        let mut merged: Vec<_> = merged.into_iter().collect();
        let bulk = |r: &Rounded| r.steps.iter().map(|&steps| steps.max(1) as f64).product::<f64>();
        merged.sort_by_number(|(size, _)| bulk(size));
        merged.sort_by_number(|(size, _)| size.tilted);

        let mut labels = Vec::new();
        for decimals in DECIMALS {
            labels = merged.iter().map(|&(rounded, _)| gauge.label(rounded, decimals)).collect();
            if labels.iter().collect::<HashSet<_>>().len() == labels.len() {
                break;
            }
        }
        let sizes = (merged.iter().zip(labels))
            .map(|(&(rounded, count), label)| Size {
                label,
                count,
                tilted: rounded.tilted,
                pieces: gauge.pieces.as_ref().map(|_| rounded.steps[0]),
            })
            .collect();
        Self { sizes, lengths, places: merged.iter().map(|&(rounded, _)| rounded).zip(0..).collect() }
    }

    /// One group for all the shapes, when there are too many to measure.
    pub fn undivided(count: u64) -> Self {
        let sizes = vec![Size { label: ANY_SIZE.to_owned(), count, tilted: false, pieces: None }];
        Self { sizes, lengths: Vec::new(), places: BTreeMap::new() }
    }

    /// The place in `sizes` of a shape that was counted.
    pub fn place(&self, rounded: Rounded) -> usize {
        self.places.get(&snap(&self.lengths, rounded)).copied().unwrap_or(0)
    }
}

/// The middle length of each cluster.
fn distinct_lengths(gauge: &Gauge, mut all: Vec<u64>) -> Vec<u64> {
    all.sort_unstable();
    all.dedup();
    let (mut rest, mut lengths) = (&all[..], Vec::new());
    while let Some(&least) = rest.first() {
        let most = least as f64 * (1.0 + gauge.spread) + SAME_LENGTH * gauge.tolerance / gauge.step();
        // Zero only pads a size, and must not absorb a tiny length.
        let count = if least == 0 || gauge.pieces.is_some() {
            1
        } else {
            rest.partition_point(|&l| l as f64 <= most).max(1)
        };
        lengths.push(rest[count / 2]);
        rest = &rest[count..];
    }
    lengths
}

/// A size with each length moved to the nearest of `lengths`.
fn snap(lengths: &[u64], rounded: Rounded) -> Rounded {
    let nearest = |steps: u64| {
        let above = lengths.partition_point(|&length| length < steps);
        let around = lengths[above.saturating_sub(1)..].iter().take(2);
        around.copied().min_by_key(|length| length.abs_diff(steps)).unwrap_or(steps)
    };
    Rounded { steps: rounded.steps.map(nearest), ..rounded }
}
