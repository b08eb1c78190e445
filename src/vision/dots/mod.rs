//! Figures of dots alone, on a square or a triangular lattice.

mod nodes;

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_3, FRAC_PI_4, FRAC_PI_6};
use std::sync::Arc;

use super::choices::{Choices, MARGIN};
use super::evidence::{LINE_WIDTH, Look};
use super::flat::{self, Draft, undo_perspective};
use super::graph::crossings::TOUCH;
use super::judge::Case;
use super::trace::Oval;
use super::{ReadError, Setting};
use crate::reading::{Doubt, DoubtKind, Locator, Reading};
use crate::transform::Homography;
use gridcount_figure::geometry::{Bounds, Circle, Hull, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median, ratio};
use gridcount_figure::{Figure, FigureError, MAX_DOTS};
use nodes::Nodes;

/// The lattice must hold this share of the dots within its outline, and half of its places must be taken. Less finds
/// lattices by chance.
const HOLDS: f64 = 0.85;
/// A lattice of fewer dots than this must hold every likely dot.
const CONVINCING: usize = 9;
/// The dots from which a lattice is tried.
const STARTS: usize = 12;
/// Rings whose radii are within this factor are equal, as coins in perspective are.
const EQUAL_RINGS: f64 = 1.5;
/// Coins lie at least this share of two radii apart. A lower value takes a pattern of overlapping circles for coins.
const MIN_COIN_SPACING: f64 = 0.85;
/// The least probability at which the map is asked about a dot.
const FAINTEST: f32 = 0.08;

type Found = Option<Result<Reading, ReadError>>;

/// In picture pixels, with the odds that it is one.
type Dot = (Point, f64);

/// The figure of dots that one of the `looks` shows best.
pub fn find(looks: &[Arc<Look>], setting: Setting) -> Found {
    let found: Vec<_> = looks.iter().map(|look| dots(look)).collect();
    let lattices = looks.iter().zip(&found).filter_map(|(look, own)| {
        // A dot that only another look saw may fill a place of the lattice, and counts for nothing more.
        let mut dots = own.clone();
        for &(at, odds) in found.iter().flatten().filter(|_| own.len() <= MAX_DOTS) {
            if dots.iter().all(|dot| dot.0.distance(at) * look.scale() > TOUCH) {
                dots.push((at, odds.min(0.0)));
            }
        }
        Lattice::among(dots, look.scale()).filter(|lattice| !lattice.is_joined(look))
    });
    Some(lattices.max_by(|a, b| a.worth().total_cmp(&b.worth()))?.reading(None, setting))
}

/// The same, where the `rings` of a case, such as coins, may be the dots. Those are equal, and do not overlap.
pub fn with_rings(looks: &[Arc<Look>], case: &Case, rings: &[Oval], setting: Setting) -> Found {
    let are_no_coins = |a: &Oval, b: &Oval| {
        ratio(a.radius(), b.radius()) > EQUAL_RINGS
            || a.centre.distance(b.centre) < MIN_COIN_SPACING * (a.axes[1].length() + b.axes[1].length())
    };
    if rings.iter().enumerate().any(|(k, a)| rings[..k].iter().any(|b| are_no_coins(a, b))) {
        return None;
    }
    let centres = rings.iter().map(|ring| (case.canvas().to_picture(ring.centre), f64::INFINITY));
    let lattice =
        Lattice::among(centres.collect(), case.evidence.scale()).filter(|l| l.nodes.len() == rings.len());
    let radius = median(rings.iter().map(Oval::radius)) / case.evidence.scale();
    let count =
        |found: &Result<Reading, _>| found.as_ref().map_or(usize::MAX, |reading| reading.figure.dots().len());
    let solid = find(looks, setting).filter(|found| count(found) >= rings.len());
    solid.into_iter().chain(lattice.map(|lattice| lattice.reading(Some(radius), setting))).max_by_key(count)
}

/// The most dots, however faint, that one of the `looks` shows outside a `region` of the picture.
pub fn count_beyond(looks: &[Arc<Look>], region: Bounds) -> usize {
    let beyond = |look: &Arc<Look>| dots(look).iter().filter(|dot| region.depth(dot.0) < 0.0).count();
    looks.iter().map(beyond).max().unwrap_or(0)
}

/// The peaks of a look's map of dots.
fn dots(look: &Look) -> Vec<Dot> {
    let (smooth, mut peaks) = (look.dots.smoothed(), Vec::<Point>::new());
    let haze = smooth.local_mean(2 * LINE_WIDTH as usize);
    for peak in smooth.peaks(FAINTEST).filter(|&peak| smooth.at(peak) > 2.0 * haze.at(peak)) {
        if peaks.len() <= 2 * MAX_DOTS && peaks.iter().all(|other| other.distance(peak) > 2.0 * LINE_WIDTH) {
            peaks.push(peak);
        }
    }
    let dot = |peak: Point| {
        let around = || around(peak);
        let middle = around().fold(Point::default(), |sum, p| sum + p * smooth.at(p))
            / around().map(|p| smooth.at(p)).sum();
        let lit = around().map(|p| look.dots.at(p)).fold(0.0, f64::max);
        (look.canvas.to_picture(middle), libm::log(lit / (1.0 - lit + f64::EPSILON)).min(2.0 * MARGIN))
    };
    peaks.into_iter().map(dot).collect()
}

/// The pixels of a dot on the map.
fn around(middle: Point) -> impl Iterator<Item = Point> {
    (-2..=2).flat_map(move |y| (-2..=2).map(move |x| middle + Point::new(x.into(), y.into())))
}

struct Lattice {
    dots: Vec<Dot>,
    nodes: Nodes,
    /// The likely dots within its outline that are on no node.
    astray: Vec<Point>,
    /// That of the look.
    scale: f64,
}

impl Lattice {
    fn among(mut dots: Vec<Dot>, scale: f64) -> Option<Self> {
        dots.sort_by_number(|dot| -dot.1);
        let places = Vec::from_iter(dots.iter().map(|dot| dot.0));
        let likely = dots.partition_point(|dot| dot.1 > 0.0);
        let starts = (0..likely).step_by(likely.div_ceil(STARTS).max(1));
        let nodes =
            starts.filter_map(|start| nodes::grow(&places, start, likely)).max_by_key(BTreeMap::len)?;
        let hull = Hull::around(nodes.values().map(|&dot| places[dot]));
        let is_astray = |&dot: &usize| {
            dots[dot].1 > 0.0
                && hull.depth(places[dot]) > 0.0
                && nodes.values().all(|&own| places[own].distance(places[dot]) * scale > 2.0 * TOUCH)
        };
        let astray = Vec::from_iter((0..dots.len()).filter(is_astray).map(|dot| places[dot]));
        let room = Hull::around(nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into()))).area();
        let (count, lattice) = (nodes.len() as f64, Self { dots, nodes, astray, scale });
        let is_by_chance = lattice.nodes.len() < CONVINCING && likely > lattice.nodes.len();
        let is_whole =
            !is_by_chance && 2.0 * count >= room && count >= HOLDS * (count + lattice.astray.len() as f64);
        (lattice.nodes.len() > MAX_DOTS || room >= 1.0 && is_whole && lattice.worth() > count * MARGIN / 2.0)
            .then_some(lattice)
    }

    /// Whether lines run between its dots, which are then the heads of matches or a figure's corners.
    fn is_joined(&self, look: &Look) -> bool {
        let Draft { corners, runs, .. } = self.rows();
        let middles = runs
            .iter()
            .flat_map(|run| run.windows(2))
            .map(|pair| corners[pair[0]].towards(corners[pair[1]], 0.5));
        let lit =
            |p: Point| around(look.canvas.to_canvas(p)).map(|p| look.maps.lines.at(p)).fold(0.0, f64::max);
        mean(middles.map(lit)) > 1.0 - HOLDS
    }

    fn own(&self) -> impl Iterator<Item = Dot> {
        self.nodes.values().map(|&dot| self.dots[dot])
    }

    fn worth(&self) -> f64 {
        self.own().map(|dot| dot.1).sum()
    }

    /// With a circle around each dot if they have a `radius`, in picture pixels.
    fn reading(&self, radius: Option<f64>, setting: Setting) -> Result<Reading, ReadError> {
        if self.nodes.len() > MAX_DOTS {
            return Err(FigureError::TooLarge { part: "dot", limit: MAX_DOTS }.into());
        }
        let mut draft = self.rows();
        if setting.camera.is_grainy {
            draft.allow_for_a_camera();
        }
        let untilt = undo_perspective(&draft, setting.camera, &mut Choices::default())
            .unwrap_or_else(Homography::identity);
        let grid: Vec<_> = self.nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into())).collect();
        let steps = mean_steps(&draft, &grid, &untilt);
        let [a, b] = ideal(steps, setting.exact);
        let places: Vec<_> = grid.iter().map(|node| a * node.x + b * node.y).collect();
        let locator = Locator::new(places.iter().copied().zip(draft.corners.iter().copied()), &untilt);
        let reading = |places: &[Point]| {
            let circles = places.iter().filter_map(|&at| Some(Circle::new(at, radius? / steps[0].length())));
            Ok::<_, FigureError>(Reading::new(
                Figure::new(&[], &Vec::from_iter(circles), places)?,
                locator.clone(),
            ))
        };

        let mut doubts =
            Vec::from_iter(self.astray.iter().map(|&at| Doubt::new(Segment::spot(at), DoubtKind::StrayDot)));
        let faintest = self.own().enumerate().min_by(|a, b| a.1.1.total_cmp(&b.1.1));
        if mean(self.own().map(|dot| dot.1)) < MARGIN {
            doubts.push(Doubt::everywhere(Bounds::around(draft.corners), DoubtKind::MaybeNoDots));
        } else if let Some((k, (at, _))) = faintest.filter(|(_, dot)| dot.1 < 0.0) {
            let without = reading(&[&places[..k], &places[k + 1..]].concat());
            doubts.push(
                Doubt { is_yes: true, ..Doubt::new(Segment::spot(at), DoubtKind::FaintDot) }.or(without.ok()),
            );
        }
        Ok(Reading { doubts, ..reading(&places)? })
    }

    /// Its rows both ways, as runs through corners that follow the order of the nodes.
    fn rows(&self) -> Draft {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (corner, &(i, j)) in self.nodes.keys().enumerate() {
            rows.entry((0, i)).or_default().push(corner);
            rows.entry((1, j)).or_default().push(corner);
        }
        Draft {
            corners: self.own().map(|dot| dot.0).collect(),
            runs: rows.into_values().filter(|run| run.len() > 1).collect(),
            pixel: self.scale.recip(),
            precision: flat::RULED,
        }
    }
}

/// The lattice's two steps on the flattened page.
fn mean_steps(draft: &Draft, grid: &[Point], untilt: &Homography) -> [Point; 2] {
    [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|way| {
        let ends = draft
            .runs
            .iter()
            .map(|run| [run[0], run[run.len() - 1]])
            .filter(|&[a, b]| way.dot(grid[b] - grid[a]) > 0.0);
        let (sum, steps) = ends.fold((Point::default(), 0.0), |(sum, steps), [a, b]| {
            (
                sum + untilt.apply(draft.corners[b]) - untilt.apply(draft.corners[a]),
                steps + way.dot(grid[b] - grid[a]),
            )
        });
        sum / steps.max(1.0)
    })
}

/// The steps made exactly square or triangular if they nearly are, and turned upright.
fn ideal([a, b]: [Point; 2], exact: bool) -> [Point; 2] {
    let angle = libm::atan2(a.cross(b), a.dot(b));
    let regular = [2.0 * FRAC_PI_4, FRAC_PI_3, 2.0 * FRAC_PI_3]
        .into_iter()
        .find(|ideal| (angle.abs() - ideal).abs() < flat::ROUND_ANGLE * flat::PHOTOGRAPHED);
    let equal = ratio(a.length(), b.length()) < if exact { 1.0 + flat::RULED } else { flat::STRETCH };
    let notch = if regular == Some(2.0 * FRAC_PI_4) { FRAC_PI_4 } else { FRAC_PI_6 };
    // Rows are upright unless they are very nearly diagonal: a photo may be taken askew.
    let nearest = |notch: f64| (a.angle() / notch).round() * notch;
    let first = if (nearest(notch) - a.angle()).abs() < flat::PHOTOGRAPHED {
        nearest(notch)
    } else {
        nearest(2.0 * notch)
    };
    let length = if equal { 1.0 } else { (b.length() / a.length() * 12.0).round() / 12.0 };
    [
        Point::heading(first),
        Point::heading(first + regular.map_or(angle, |ideal| ideal.copysign(angle))) * length,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::drawn::setting;
    use gridcount_figure::Cancel;

    /// The doubts about four by four dots with those `odds`, the first of them with its own, and some `others`.
    fn raised(odds: f64, first: f64, others: &[Dot]) -> Vec<&'static str> {
        let dot = |k: u32| {
            (Point::new(f64::from(k % 4), f64::from(k / 4)) * 50.0, if k == 0 { first } else { odds })
        };
        let lattice = Lattice::among((0..16).map(dot).chain(others.iter().copied()).collect(), 1.0).unwrap();
        let limits = Bounds::around(lattice.own().map(|dot| dot.0));
        let cancel = Cancel::default();
        let setting = setting(&cancel, limits);
        lattice.reading(None, setting).unwrap().doubts.iter().map(|doubt| doubt.what).collect()
    }

    #[test]
    fn faint_and_stray_dots_are_doubts() {
        assert_eq!(raised(4.0, 4.0, &[]), [""; 0]);
        assert_eq!(raised(4.0, -1.0, &[]), ["faint dot"]);
        assert_eq!(raised(1.5, 1.5, &[]), ["spots that may be no dots"]);
        assert_eq!(raised(4.0, 4.0, &[(Point::new(70.0, 63.0), 3.0)]), ["dot off the lattice"]);
    }
}
