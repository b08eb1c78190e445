//! Sums up how much of a line shows, from 0 to 1, at each canvas pixel along a span.

use crate::stats::mean;
use crate::vision::evidence::LINE_WIDTH;

/// Canvas pixels at each end that belong to the lines that cross there.
const CORNER: usize = LINE_WIDTH as usize;
/// A line is absent where less than this shows.
const ABSENT: f64 = 0.35;

#[derive(Clone, Copy)]
pub struct Series {
    pub mean: f64,
    /// Its least mean over a speck, and over a fifth of its length.
    pub least: [f64; 2],
    /// Its mean over the weaker of its first and its last fifth.
    pub end: f64,
    /// The share of it that is absent.
    pub absent: f64,
    /// The longest gap, and the longer of those at its ends, in canvas pixels.
    pub gap: f64,
    pub end_gap: f64,
    pub gaps: f64,
}

impl Series {
    /// There is at least one value.
    pub fn of(values: &[f64]) -> Self {
        let trim = CORNER.min((values.len() - 1) / 2);
        let values =
            Vec::from_iter(values[trim..values.len() - trim].iter().map(|value| value.clamp(0.0, 1.0)));
        let (count, part) = (values.len(), values.len().div_ceil(5));
        let over = |values: &[f64]| mean(values.iter().copied());
        let least = |window: usize| values.windows(window.min(count)).map(over).fold(1.0, f64::min);
        let gaps = Vec::from_iter(values.split(|&value| value > ABSENT).map(|gap| gap.len() as f64));
        Self {
            mean: over(&values),
            least: [least(CORNER), least(part)],
            end: over(&values[..part]).min(over(&values[count - part..])),
            absent: gaps.iter().sum::<f64>() / count as f64,
            gap: gaps.iter().copied().fold(0.0, f64::max),
            end_gap: gaps[0].max(gaps[gaps.len() - 1]),
            gaps: gaps.iter().filter(|&&gap| gap > 0.0).count() as f64,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_measured_without_the_corners() {
        let values = [[1.0; 2].as_slice(), &[0.0; 3], &[1.0; 6], &[0.0; 5], &[1.0; 6], &[0.0; 2]].concat();
        let Series { gap, end_gap, gaps, absent, .. } = Series::of(&values);
        assert_eq!([gap, end_gap, gaps, absent], [5.0, 3.0, 2.0, 0.4]);
    }
}
