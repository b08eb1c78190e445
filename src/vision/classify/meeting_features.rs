//! Computes the meeting classifier's inputs for two nearby corners that may be one.
//!
//! They describe how far the lines miss the merged corner, how accurately those lines are known, and whether paper
//! shows between them.

use super::ink::magnitude;
use super::{Features, Observations, log};
use crate::vision::graph::corner::position_error;
use crate::vision::graph::{Meeting, TOUCH_PX};
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::mean;

/// The inputs that depend on the `Meeting`. The drawing style's follow them.
pub fn features(
    observations: &Observations,
    &Meeting { parts: [first, second], whole }: &Meeting,
) -> Features<28> {
    let all = &observations.curves.lines;
    let maps = &observations.fused.maps;
    let at = whole.at;
    let lines = || whole.lines.iter().map(|&l| &all[l]);
    let max_over_lines = |of: &dyn Fn(&Line) -> f64| lines().map(of).fold(f64::MIN, f64::max);
    let miss = whole.miss(all);
    let apart = first.at.distance(second.at);
    let directions: Vec<_> = lines().map(|line| line.tangent(line.position(at)).along).collect();
    let angles = directions
        .iter()
        .enumerate()
        .flat_map(|(k, a)| directions[..k].iter().map(|&b| a.angle_between_lines(b)));
    let foot = |line: &Line| line.at(line.position(at));
    let worst = lines().max_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(&all[0]);
    // Where lines truly miss, bare paper shows between them.
    let middle =
        whole.crossings.iter().fold(Point::default(), |sum, &p| sum + p) / whole.crossings.len() as f64;
    let hole = |p: Point| {
        let differences = lines().map(|line| {
            f64::from(magnitude(
                observations.detail_image.colour(p) - observations.detail_image.colour(foot(line)),
            ))
        });
        (mean(differences) / (observations.style.contrast + 1.0)).min(2.0)
    };
    // Shapes that lie apart have paper between their corners too.
    let ink = |line: &Line| {
        let [low, high] = line.ridge_range();
        let position = line.position(at);
        let inwards = if position - low < high - position { 2.0 * TOUCH_PX } else { -2.0 * TOUCH_PX };
        observations.detail_image.colour(line.at(position + inwards))
    };
    let inks: Vec<_> = lines().map(ink).collect();
    let bareness = |step: u8| {
        let colour = observations.detail_image.colour(first.at.towards(second.at, f64::from(step) / 6.0));
        f64::from(inks.iter().map(|ink| magnitude(colour - ink)).fold(f32::MAX, f32::min))
    };
    let bare_between = (0..=6).map(bareness).fold(0.0, f64::max) / (observations.style.contrast + 1.0);
    let ending = lines().filter(|line| line.shortfall(at).0 > -TOUCH_PX - apart).count();
    [
        ("miss", log(miss)),
        ("miss of spacing", (miss / observations.crossings.spacing).sqrt()),
        ("miss of size", (miss / observations.style.size).sqrt()),
        ("miss of error", log(max_over_lines(&|line| line.distance(at) / position_error(line, at)))),
        ("miss of pen", log(miss / (observations.style.pen + 1.0))),
        ("miss of searched pixel", log(miss / observations.edge_maps.pixel.max(0.1))),
        ("exact lines", mean(lines().map(|line| line.is_exact.into()))),
        ("all are exact", lines().all(|line| line.is_exact).into()),
        ("miss of parts", log(first.miss(all).max(second.miss(all)))),
        ("apart", log(apart)),
        ("spread", log(whole.crossings.iter().map(|p| p.distance(at)).fold(0.0, f64::max))),
        ("lines", log(whole.lines.len() as f64)),
        ("new lines", (whole.lines.len() - first.lines.len().max(second.lines.len())).min(2) as f64),
        ("ending lines", ending as f64 / whole.lines.len() as f64),
        ("least angle", log(angles.clone().fold(f64::MAX, f64::min))),
        ("greatest angle", angles.fold(0.0, f64::max)),
        ("wobble", log(max_over_lines(&|line| line.wobble))),
        ("shortfall", max_over_lines(&|line| line.shortfall(at).0).clamp(-TOUCH_PX, 4.0 * TOUCH_PX)),
        ("least weight", log(-max_over_lines(&|line| -line.weight))),
        ("weight of worst", log(worst.weight)),
        ("least clarity", -max_over_lines(&|line| -line.clarity())),
        ("corner at whole", maps.corners.at(at)),
        ("corner at crossings", mean(whole.crossings.iter().map(|&p| maps.corners.at(p)))),
        ("corner at parts", maps.corners.at(first.at).min(maps.corners.at(second.at))),
        ("corner between", maps.corners.at(first.at.towards(second.at, 0.5))),
        ("line at whole", maps.lines.at(at)),
        ("bare between", bare_between.min(2.0)),
        ("hole", hole(at).max(hole(middle))),
    ]
}
