//! Works out what share of a figure's area is shaded, as a simple fraction where possible.

use std::fmt;

use num_integer::Integer;

use crate::figure::{Figure, decimal};
use crate::geometry::{Point, polygon};

/// Largest difference between an exact share and the fraction that it is written as. A lower value loses fractions to
/// floating-point error; a higher one writes irrational shares as fractions.
const EXACT_TOLERANCE: f64 = 1e-7;
/// Largest denominator of an exact share. A higher value gives fractions that are hard to read; a lower one gives more
/// decimals.
const MAX_EXACT_DENOMINATOR: u64 = 400;
/// Largest difference between a share that was measured in a picture and its fraction. A lower value gives decimals for
/// thirds that were drawn by eye; a higher one confuses 3/8 with 2/5.
const MEASURED_TOLERANCE: f64 = 0.011;
/// Largest denominator of a measured share. With a higher value nearly any share is close to some fraction; a lower one
/// misses twelfths.
const MAX_MEASURED_DENOMINATOR: u64 = 12;

/// A part of a whole. It displays as `3/8`, or as `0.37` if it is no simple fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    value: f64,
    fraction: Option<(u64, u64)>,
}

impl Share {
    /// Looks for a simple fraction that equals `value`. If the value `is_measured` in a picture, a close one will do.
    pub(crate) fn new(value: f64, is_measured: bool) -> Self {
        let simplest_fraction = |tolerance: f64, max_denominator: u64| {
            let mut fractions =
                (1..=max_denominator).map(|whole| ((value * whole as f64).round() as u64, whole));
            fractions.find(|&(part, whole)| {
                (part as f64 / whole as f64 - value).abs() < tolerance && (part > 0 || value == 0.0)
            })
        };
        let exact = simplest_fraction(EXACT_TOLERANCE, MAX_EXACT_DENOMINATOR);
        let approximate =
            simplest_fraction(MEASURED_TOLERANCE, MAX_MEASURED_DENOMINATOR).filter(|_| is_measured);
        Self { value, fraction: exact.or(approximate) }
    }

    /// The share as a number from 0 to 1.
    pub fn value(self) -> f64 {
        self.fraction.map_or(self.value, |(part, whole)| part as f64 / whole as f64)
    }

    /// Its numerator and denominator in lowest terms, if it is a simple fraction.
    pub fn fraction(self) -> Option<(u64, u64)> {
        self.fraction.map(|(part, whole)| (part / part.gcd(&whole), whole / part.gcd(&whole)))
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.fraction() {
            Some((part, 1)) => write!(f, "{part}"),
            Some((part, whole)) => write!(f, "{part}/{whole}"),
            None => f.write_str(&decimal(self.value, 2)),
        }
    }
}

/// Which of a figure's regions are shaded.
#[derive(Clone, Debug)]
pub struct Shading {
    /// The corners of each shaded region, and its share of the figure.
    pub pieces: Vec<(Vec<Point>, Share)>,
    /// The share of the figure's area that all of them cover.
    pub share: Share,
    /// The shaded area in cells, if the figure is on a square lattice.
    pub cells: Option<f64>,
}

impl Shading {
    /// Adds up the shaded regions. `is_shaded` has an entry for each of [`Figure::regions`]. Returns `None` if the
    /// figure encloses nothing.
    pub fn of(figure: &Figure, is_shaded: &[bool], is_measured: bool) -> Option<Self> {
        let regions = figure.regions();
        // A region that floats inside others is subtracted from the smallest of them.
        let mut areas: Vec<_> = regions.iter().map(|region| region.area).collect();
        for inner in &regions {
            let around = (0..regions.len()).filter(|&k| {
                regions[k].area > inner.area && polygon::contains(&regions[k].corners, inner.inside)
            });
            if let Some(outer) = around.min_by(|&a, &b| regions[a].area.total_cmp(&regions[b].area)) {
                areas[outer] -= inner.area;
            }
        }
        let whole = Some(areas.iter().sum::<f64>()).filter(|&whole| whole > 0.0)?;
        let shaded: Vec<_> = regions
            .into_iter()
            .zip(areas)
            .zip(is_shaded)
            .filter(|piece| *piece.1)
            .map(|piece| piece.0)
            .collect();
        let area = shaded.iter().fold(0.0, |sum, piece| sum + piece.1);
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
        let mut ends = figure.runs().iter().flat_map(|run| [run.from, run.to]);
        let is_on_lattice = whole > 1.5 && ends.all(|end| is_whole(end.x) && is_whole(end.y));
        Some(Self {
            pieces: shaded
                .into_iter()
                .map(|(region, area)| (region.corners, Share::new(area / whole, is_measured)))
                .collect(),
            share: Share::new(area / whole, is_measured),
            cells: is_on_lattice.then_some((area * 1e6).round() / 1e6),
        })
    }
}
