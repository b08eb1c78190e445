//! Sums up how much of a line shows, from 0 to 1, at each canvas pixel along a span.

use crate::vision::evidence::LINE_WIDTH;
use gridcount_figure::stats::mean;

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
        let least = |window: usize| {
            let (window, first) = (window.min(count), values.iter().take(window).sum::<f64>());
            let slide = |(sum, least): (f64, f64), (old, new): (&f64, &f64)| {
                (sum + (new - old), least.min(sum + (new - old)))
            };
            values.iter().zip(&values[window..]).fold((first, first), slide).1.max(0.0) / window as f64
        };
        let gaps = || values.split(|&value| value > ABSENT).map(<[f64]>::len);
        let (absent, longest, gap_count) = gaps().fold((0, 0, 0), |(sum, longest, count), gap| {
            (sum + gap, gap.max(longest), count + u32::from(gap > 0))
        });
        Self {
            mean: over(&values),
            least: [least(CORNER), least(part)],
            end: over(&values[..part]).min(over(&values[count - part..])),
            absent: absent as f64 / count as f64,
            gap: longest as f64,
            end_gap: gaps().next().max(gaps().next_back()).unwrap_or(0) as f64,
            gaps: gap_count.into(),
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
