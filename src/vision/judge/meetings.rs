//! What the judge is told of two corners that may be one.

use super::ink::size;
use super::{Case, Inputs, log};
use crate::geometry::Point;
use crate::stats::mean;
use crate::vision::graph::Meeting;
use crate::vision::graph::corners::error;
use crate::vision::graph::crossings::TOUCH;
use crate::vision::trace::Line;

pub fn inputs(case: &Case, &Meeting { parts: [first, second], whole }: &Meeting) -> Inputs<24> {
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
    let ending = lines().filter(|line| line.shortfall(at).0 > -TOUCH - apart).count();
    [
        ("miss", log(miss)),
        ("miss of pitch", (miss / case.crossings.pitch).sqrt()),
        ("miss of size", (miss / case.style.size).sqrt()),
        ("miss of error", log(most(&|line| line.distance(at) / error(line, at)))),
        ("miss of pen", log(miss / (case.style.pen + 1.0))),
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
        ("hole", hole(at).max(hole(middle))),
    ]
}
