//! Summarises a profile: how much of a line shows, from 0 to 1, at each canvas pixel along a span.
//!
//! The values go in; their mean, their weakest parts and their gaps come out.

use crate::vision::heatmaps::LINE_WIDTH_PX;
use gridcount_figure::stats::mean;

/// Length at each end of a span that is ignored because it belongs to the crossing lines, in canvas pixels. A
/// higher value hides gaps at corners; a lower one credits a span with those lines' ink.
const CORNER_TRIM_PX: usize = LINE_WIDTH_PX as usize;
/// Value, from 0 to 1, at or below which the line is absent. A higher value finds gaps in faint lines; a lower one
/// overlooks gaps that are smudged.
const MAX_ABSENT_VALUE: f64 = 0.35;

/// Statistics of the values along one span.
#[derive(Clone, Copy)]
pub struct Profile {
    pub mean: f64,
    /// The lowest mean over any window of [`CORNER_TRIM_PX`].
    pub weakest_spot: f64,
    /// The lowest mean over any window of a fifth of the length.
    pub weakest_fifth: f64,
    /// The mean over the first fifth or the last fifth, whichever is lower.
    pub end: f64,
    /// The fraction of the span on which the line is absent.
    pub absent: f64,
    /// The length of the longest gap, in canvas pixels.
    pub gap: f64,
    /// The length of the longer of the gaps at its two ends, in canvas pixels.
    pub end_gap: f64,
    /// The number of gaps.
    pub gaps: f64,
}

impl Profile {
    /// Summarises `values`, which must not be empty.
    pub fn new(values: &[f64]) -> Self {
        let trim = CORNER_TRIM_PX.min((values.len() - 1) / 2);
        let values: Vec<_> =
            values[trim..values.len() - trim].iter().map(|value| value.clamp(0.0, 1.0)).collect();
        let count = values.len();
        let part = values.len().div_ceil(5);
        let over = |values: &[f64]| mean(values.iter().copied());
        let lowest_mean = |window: usize| {
            let (window, first) = (window.min(count), values.iter().take(window).sum::<f64>());
            let slide = |(sum, least): (f64, f64), (old, new): (&f64, &f64)| {
                (sum + (new - old), least.min(sum + (new - old)))
            };
            values.iter().zip(&values[window..]).fold((first, first), slide).1.max(0.0) / window as f64
        };
        let gaps = || values.split(|&value| value > MAX_ABSENT_VALUE).map(<[f64]>::len);
        let (absent, longest, gap_count) = gaps().fold((0, 0, 0), |(sum, longest, count), gap| {
            (sum + gap, gap.max(longest), count + u32::from(gap > 0))
        });
        Self {
            mean: over(&values),
            weakest_spot: lowest_mean(CORNER_TRIM_PX),
            weakest_fifth: lowest_mean(part),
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
        let Profile { gap, end_gap, gaps, absent, .. } = Profile::new(&values);
        assert_eq!([gap, end_gap, gaps, absent], [5.0, 3.0, 2.0, 0.4]);
    }
}
