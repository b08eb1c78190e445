//! Finds where each pair of lines crosses, or would if the lines were a little longer, and estimates the typical
//! spacing of corners.
//!
//! Extending the lines makes the graph include sides that are hidden or too faint for the heatmap.

use super::corner::{Corner, FULL_LINE_WEIGHT, MAX_PARALLEL_SINE, TOUCH_PX, corners_by_line};
use crate::vision::heatmaps::LINE_WIDTH_PX;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::{median, weighted_median};

/// Distance by which a loose end may stop short of a line and still nearly reach it, in canvas pixels. A higher
/// value closes gaps that are meant; a lower one leaves sketched corners open.
const MAX_SHORTFALL_PX: f64 = 9.0;
/// Distance by which a loose end may stop short, as a fraction of the corner spacing, where that is more than
/// [`MAX_SHORTFALL_PX`]. A higher value closes gaps that are meant; a lower one leaves the corners between matches
/// open.
const MAX_SHORTFALL_SPACINGS: f64 = 0.33;
/// Distance that a line is extended beyond its end in search of a hidden side, in corner spacings. A higher value
/// adds spans that nothing supports; a lower one cannot recover a whole missing side.
const MAX_EXTENSION_SPACINGS: f64 = 1.25;
/// Smallest total ridge weight of a line that has crossings, as a fraction of the corner spacing. It is capped at
/// [`LINE_WIDTH_PX`]. A higher value loses short, faint sides; a lower one takes the blob at a corner for a line.
const MIN_LINE_WEIGHT_SPACINGS: f64 = 0.04;

/// The crossings of pairs of lines. Each is a corner with two lines.
#[derive(Clone)]
pub struct Crossings {
    /// The typical distance between neighbouring crossings on a line, in canvas pixels.
    pub spacing: f64,
    /// The crossings that both lines reach, or nearly reach.
    pub near: Vec<Corner>,
    /// The crossings that lie in a gap of a line, or beyond its end.
    pub far: Vec<Corner>,
}

impl Crossings {
    /// Finds and sorts the crossings of all pairs of `lines`.
    pub fn find(lines: &[Line]) -> Self {
        let pairs = (0..lines.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let mut all: Vec<_> =
            pairs.filter_map(|[a, b]| Some(Corner::new(lines[a].crossing(&lines[b])?, [a, b]))).collect();
        let shortfall = |crossing: &Corner| {
            crossing.lines.iter().map(|&l| lines[l].shortfall(crossing.at).0).fold(0.0, f64::max)
        };
        let within = |reach: f64| -> Vec<Corner> {
            all.iter().filter(|crossing| shortfall(crossing) < reach).cloned().collect()
        };
        let touching = within(TOUCH_PX);
        let spacing = typical_spacing(lines, &within(MAX_SHORTFALL_PX));
        let min_weight = (MIN_LINE_WEIGHT_SPACINGS * spacing).min(LINE_WIDTH_PX);
        let may_reach = |line: &Line, at: Point| {
            // The side of a box is known to end at its corners.
            let reach = if line.freehand_box.is_some() { TOUCH_PX } else { MAX_EXTENSION_SPACINGS * spacing };
            line.shortfall(at).0 < reach && line.weight > min_weight
        };
        all.retain(|crossing| crossing.lines.iter().all(|&l| may_reach(&lines[l], crossing.at)));

        // Only a loose end is extended. A line that ends on another is not extended through it to the next.
        let touched = corners_by_line(lines, &touching);
        let (near, far): (Vec<_>, Vec<_>) = all.into_iter().partition(|crossing| {
            crossing.lines.iter().all(|&l| {
                let (short, end) = lines[l].shortfall(crossing.at);
                let is_loose = || touched[l].iter().all(|stop| (stop.0 - end).abs() > TOUCH_PX);
                let nearly_reaches = short < MAX_SHORTFALL_PX.max(MAX_SHORTFALL_SPACINGS * spacing);
                short < TOUCH_PX || (nearly_reaches && is_loose())
            })
        });
        // A line is not extended along another, whose ink it would claim.
        let runs_along_another = |line: &Line, at: Point| {
            let (short, end) = line.shortfall(at);
            let extension = line.tangent(end.midpoint(line.position(at)));
            let is_there = |other: &Line| {
                other.distance(extension.origin) < 1.5 * TOUCH_PX && other.shortfall(extension.origin).0 < 0.0
            };
            let is_parallel =
                |other: &Line| other.axis.along.cross(extension.along).abs() < 2.0 * MAX_PARALLEL_SINE;
            short > TOUCH_PX && lines.iter().any(|other| is_parallel(other) && is_there(other))
        };
        let mut far = first_beyond(lines, &near, far);
        far.retain(|crossing| !crossing.lines.iter().any(|&l| runs_along_another(&lines[l], crossing.at)));
        Self { spacing, near, far }
    }
}

/// The weighted median distance between neighbouring `crossings` on a line.
fn typical_spacing(lines: &[Line], crossings: &[Corner]) -> f64 {
    let along = corners_by_line(lines, crossings);
    let gaps = along.iter().zip(lines).flat_map(|(stops, line)| {
        stops
            .windows(2)
            .map(|pair| pair[1].0 - pair[0].0)
            .map(|gap| (gap, gap * line.weight.min(FULL_LINE_WEIGHT)))
    });
    // Lines that stop well short of each other, as matches may, are about a side long.
    let median_stroke_length =
        || median(lines.iter().flat_map(|line| &line.intervals).map(|[from, to]| to - from));
    Some(weighted_median(gaps))
        .filter(|&spacing| spacing > 0.0)
        .unwrap_or_else(median_stroke_length)
        .max(MAX_SHORTFALL_PX)
}

/// Keeps the `far` crossings that, on both of their lines, lie within the visible range or are the first beyond it.
/// Those at a line's loose end are kept too, since a hidden side may well end there.
fn first_beyond(lines: &[Line], near: &[Corner], far: Vec<Corner>) -> Vec<Corner> {
    let mut is_wanted = vec![true; far.len()];
    let near_stops = corners_by_line(lines, near);
    let far_stops = corners_by_line(lines, &far);
    let is_at_loose_end = |line: usize, at: Point| {
        let (short, end) = lines[line].shortfall(at);
        short.abs() < MAX_SHORTFALL_PX
            && near_stops[line].iter().all(|stop| (stop.0 - end).abs() > MAX_SHORTFALL_PX)
    };
    for ((line, near), stops) in lines.iter().zip(&near_stops).zip(far_stops) {
        let [low, high] =
            near.iter().fold(line.visible_range(), |[low, high], stop| [low.min(stop.0), high.max(stop.0)]);
        let surplus_before = stops.iter().rev().filter(|stop| stop.0 < low - TOUCH_PX).skip(1);
        let surplus_after = stops.iter().filter(|stop| stop.0 > high + TOUCH_PX).skip(1);
        for &(_, crossing) in surplus_before.chain(surplus_after) {
            is_wanted[crossing] &= far[crossing].lines.iter().any(|&l| is_at_loose_end(l, far[crossing].at));
        }
    }
    far.into_iter().zip(is_wanted).filter_map(|(crossing, is_wanted)| is_wanted.then_some(crossing)).collect()
}
