//! The shaded share of a figure's area.

use std::fmt;

use num_integer::Integer;

use crate::figure::{Figure, decimal};
use crate::geometry::{Point, polygon};

/// A share is exactly a fraction if it is within this much of one whose denominator is no larger than that.
const EXACTLY: (f64, u64) = (1e-7, 400);
/// The same where lengths were measured. Less makes decimals of thirds drawn by eye; more takes 2/5 for 3/8.
const ROUGHLY: (f64, u64) = (0.011, 12);

/// A part of a whole. It displays as `3/8`, or as `0.37` if it is no simple fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    value: f64,
    fraction: Option<(u64, u64)>,
}

impl Share {
    /// If it `is_measured`, a fraction that is near is taken to be meant.
    pub(crate) fn new(value: f64, is_measured: bool) -> Self {
        let near = |(slack, most): (f64, u64)| {
            let mut fractions = (1..=most).map(|whole| ((value * whole as f64).round() as u64, whole));
            fractions.find(|&(part, whole)| {
                (part as f64 / whole as f64 - value).abs() < slack && (part > 0 || value == 0.0)
            })
        };
        Self { value, fraction: near(EXACTLY).or(near(ROUGHLY).filter(|_| is_measured)) }
    }

    /// From 0 to 1.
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
    /// The corners of each, and its share of the figure.
    pub pieces: Vec<(Vec<Point>, Share)>,
    pub share: Share,
    /// The shaded area in cells, if the figure is on a square lattice.
    pub cells: Option<f64>,
}

impl Shading {
    /// `is_shaded` goes with [`Figure::regions`]. None if the figure encloses nothing.
    pub fn of(figure: &Figure, is_shaded: &[bool], is_measured: bool) -> Option<Self> {
        let regions = figure.regions();
        // What lies loose in a region is cut out of the smallest that holds it.
        let mut areas = Vec::from_iter(regions.iter().map(|region| region.area));
        for inner in &regions {
            let around = (0..regions.len()).filter(|&k| {
                regions[k].area > inner.area && polygon::holds(&regions[k].corners, inner.inside)
            });
            around
                .min_by(|&a, &b| regions[a].area.total_cmp(&regions[b].area))
                .into_iter()
                .for_each(|outer| areas[outer] -= inner.area);
        }
        let whole = Some(areas.iter().sum::<f64>()).filter(|&whole| whole > 0.0)?;
        let shaded = Vec::from_iter(
            regions.into_iter().zip(areas).zip(is_shaded).filter(|piece| *piece.1).map(|piece| piece.0),
        );
        let area = shaded.iter().fold(0.0, |sum, piece| sum + piece.1);
        let is_whole = |value: f64| (value - value.round()).abs() < 1e-6;
        let is_on_lattice = whole > 1.5
            && figure
                .runs()
                .iter()
                .flat_map(|run| [run.from, run.to])
                .all(|end| is_whole(end.x) && is_whole(end.y));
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
