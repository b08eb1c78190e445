//! What the judge is told of two corners that may be one.

use super::ink::size;
use super::{Case, Inputs, log};
use crate::vision::graph::Meeting;
use crate::vision::graph::corners::error;
use crate::vision::graph::crossings::TOUCH;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::mean;

pub fn inputs(case: &Case, &Meeting { parts: [first, second], whole }: &Meeting) -> Inputs<28> {
    let (all, maps, at) = (&case.tracing.lines, &case.evidence.maps, whole.at);
    let lines = || whole.lines.iter().map(|&l| &all[l]);
    let most = |of: &dyn Fn(&Line) -> f64| lines().map(of).fold(f64::MIN, f64::max);
    let (miss, apart) = (whole.miss(all), first.at.distance(second.at));
    let ways = Vec::from_iter(lines().map(|line| line.tangent(line.position(at)).along));
    let angles = ways.iter().enumerate().flat_map(|(k, a)| ways[..k].iter().map(|&b| a.slant(b)));
    let foot = |line: &Line| line.at(line.position(at));
    let worst = lines().max_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(&all[0]);
    // Where lines truly miss, bare paper shows between them.
    let middle =
        whole.crossings.iter().fold(Point::default(), |sum, &p| sum + p) / whole.crossings.len() as f64;
    let hole = |p: Point| {
        let unlike =
            lines().map(|line| f64::from(size(case.close_up.colour(p) - case.close_up.colour(foot(line)))));
        (mean(unlike) / (case.style.contrast + 1.0)).min(2.0)
    };
    // Shapes that lie apart have paper between their corners too.
    let ink = |line: &Line| {
        let ([low, high], position) = (line.traced(), line.position(at));
        let inwards = if position - low < high - position { 2.0 * TOUCH } else { -2.0 * TOUCH };
        case.close_up.colour(line.at(position + inwards))
    };
    let inks: Vec<_> = lines().map(ink).collect();
    let bareness = |step: u8| {
        let colour = case.close_up.colour(first.at.towards(second.at, f64::from(step) / 6.0));
        f64::from(inks.iter().map(|ink| size(colour - ink)).fold(f32::MAX, f32::min))
    };
    let bare_between = (0..=6).map(bareness).fold(0.0, f64::max) / (case.style.contrast + 1.0);
    let ending = lines().filter(|line| line.shortfall(at).0 > -TOUCH - apart).count();
    [
        ("miss", log(miss)),
        ("miss of pitch", (miss / case.crossings.pitch).sqrt()),
        ("miss of size", (miss / case.style.size).sqrt()),
        ("miss of error", log(most(&|line| line.distance(at) / error(line, at)))),
        ("miss of pen", log(miss / (case.style.pen + 1.0))),
        ("miss of searched pixel", log(miss / case.edge_maps.pixel.max(0.1))),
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
        ("wobble", log(most(&|line| line.wobble))),
        ("shortfall", most(&|line| line.shortfall(at).0).clamp(-TOUCH, 4.0 * TOUCH)),
        ("least weight", log(-most(&|line| -line.weight))),
        ("weight of worst", log(worst.weight)),
        ("least clarity", -most(&|line| -line.clarity())),
        ("corner at whole", maps.corners.at(at)),
        ("corner at crossings", mean(whole.crossings.iter().map(|&p| maps.corners.at(p)))),
        ("corner at parts", maps.corners.at(first.at).min(maps.corners.at(second.at))),
        ("corner between", maps.corners.at(first.at.towards(second.at, 0.5))),
        ("line at whole", maps.lines.at(at)),
        ("bare between", bare_between.min(2.0)),
        ("hole", hole(at).max(hole(middle))),
    ]
}
