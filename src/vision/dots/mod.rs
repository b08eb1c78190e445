//! Reads figures of dots alone, on a square or a triangular lattice.
//!
//! The dots are the peaks of a pass's dot heatmap, or the centres of equal circles such as coins. A lattice is
//! grown through them, perspective is undone, and the lattice is made exact. This does not use the graph or the
//! search.

mod grow;

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_3, FRAC_PI_4, FRAC_PI_6};
use std::sync::Arc;

use super::choices::{Choices, DOUBT_MARGIN};
use super::classify::Observations;
use super::graph::TOUCH_PX;
use super::heatmaps::{LINE_WIDTH_PX, Pass};
use super::rectify::{self, RawFigure, undo_perspective};
use super::trace::Ellipse;
use super::{ReadContext, ReadError};
use crate::reading::{Doubt, DoubtKind, Locator, Reading};
use crate::transform::Homography;
use gridcount_figure::geometry::{Bounds, Circle, Hull, Point, Segment};
use gridcount_figure::stats::{SortByNumber, mean, median, ratio};
use gridcount_figure::{Figure, FigureError, MAX_DOTS};
use grow::Nodes;

/// Smallest fraction of the dots within a lattice's outline that lie on its nodes. One minus it is the largest mean
/// line probability between the dots. A higher value rejects a lattice for a few specks; a lower one finds lattices
/// by chance.
const MIN_INLIER_FRACTION: f64 = 0.85;
/// Smallest number of dots in a lattice that may leave a likely dot out. A higher value rejects small lattices for
/// one speck; a lower one finds lattices by chance.
const MIN_DOTS_WITH_OUTLIERS: usize = 9;
/// Number of dots from which a lattice is grown. A higher value costs time; a lower one may start only from stray
/// dots.
const MAX_START_DOTS: usize = 12;
/// Largest ratio between the radii of circles that are equal coins. A higher value takes a figure of circles for
/// coins; a lower one loses coins in perspective.
const MAX_COIN_RADIUS_RATIO: f64 = 1.5;
/// Smallest distance between two coins, as a fraction of the sum of their radii. A higher value loses coins that
/// touch; a lower one takes overlapping circles for coins.
const MIN_COIN_SPACING: f64 = 0.85;
/// Smallest peak of the dot heatmap that may be a dot. A higher value leaves holes where dots are faint; a lower
/// one fills holes with specks.
const MIN_PEAK_PROBABILITY: f32 = 0.08;

/// A reading, or a figure that is beyond a limit, or nothing.
type MaybeReading = Option<Result<Reading, ReadError>>;

/// A dot's position in picture pixels, and the log odds that it is one.
type Dot = (Point, f64);

/// Reads the figure of dots from whichever of the `passes` shows it best.
pub fn find(passes: &[Arc<Pass>], context: ReadContext) -> MaybeReading {
    let found: Vec<_> = passes.iter().map(|pass| detect_dots(pass)).collect();
    let lattices = passes.iter().zip(&found).filter_map(|(pass, own)| {
        // A dot that only another pass saw may fill a node of the lattice, but adds nothing to its log odds.
        let mut dots = own.clone();
        for &(at, log_odds) in found.iter().flatten().filter(|_| own.len() <= MAX_DOTS) {
            if dots.iter().all(|dot| dot.0.distance(at) * pass.scale() > TOUCH_PX) {
                dots.push((at, log_odds.min(0.0)));
            }
        }
        DotLattice::fit(dots, pass.scale()).filter(|lattice| !lattice.is_joined(pass))
    });
    Some(lattices.max_by(|a, b| a.total_log_odds().total_cmp(&b.total_log_odds()))?.reading(None, context))
}

/// Like [`find`], but the `rings` may be the dots, as coins are. Returns `None` unless they are equal and do not
/// overlap.
pub fn with_rings(
    passes: &[Arc<Pass>],
    observations: &Observations,
    rings: &[Ellipse],
    context: ReadContext,
) -> MaybeReading {
    let are_no_coins = |a: &Ellipse, b: &Ellipse| {
        ratio(a.radius(), b.radius()) > MAX_COIN_RADIUS_RATIO
            || a.centre.distance(b.centre) < MIN_COIN_SPACING * (a.axes[1].length() + b.axes[1].length())
    };
    if rings.iter().enumerate().any(|(k, a)| rings[..k].iter().any(|b| are_no_coins(a, b))) {
        return None;
    }
    let centres = rings.iter().map(|ring| (observations.canvas().to_picture(ring.centre), f64::INFINITY));
    let lattice = DotLattice::fit(centres.collect(), observations.fused.scale())
        .filter(|l| l.nodes.len() == rings.len());
    let radius = median(rings.iter().map(Ellipse::radius)) / observations.fused.scale();
    let count =
        |found: &Result<Reading, _>| found.as_ref().map_or(usize::MAX, |reading| reading.figure.dots().len());
    let solid = find(passes, context).filter(|found| count(found) >= rings.len());
    solid.into_iter().chain(lattice.map(|lattice| lattice.reading(Some(radius), context))).max_by_key(count)
}

/// The most dots, however faint, that one of the `passes` shows outside a `region` of the picture.
pub fn count_beyond(passes: &[Arc<Pass>], region: Bounds) -> usize {
    let beyond = |pass: &Arc<Pass>| detect_dots(pass).iter().filter(|dot| region.depth(dot.0) < 0.0).count();
    passes.iter().map(beyond).max().unwrap_or(0)
}

/// The peaks of a pass's dot heatmap, each at its centre of mass.
fn detect_dots(pass: &Pass) -> Vec<Dot> {
    let smooth = pass.dots.smoothed();
    let mut peaks = Vec::<Point>::new();
    let local_mean_map = smooth.local_mean(2 * LINE_WIDTH_PX as usize);
    for peak in
        smooth.peaks(MIN_PEAK_PROBABILITY).filter(|&peak| smooth.at(peak) > 2.0 * local_mean_map.at(peak))
    {
        if peaks.len() <= 2 * MAX_DOTS && peaks.iter().all(|other| other.distance(peak) > 2.0 * LINE_WIDTH_PX)
        {
            peaks.push(peak);
        }
    }
    let dot = |peak: Point| {
        let around = || around(peak);
        let middle = around().fold(Point::default(), |sum, p| sum + p * smooth.at(p))
            / around().map(|p| smooth.at(p)).sum();
        let probability = around().map(|p| pass.dots.at(p)).fold(0.0, f64::max);
        (
            pass.canvas.to_picture(middle),
            libm::log(probability / (1.0 - probability + f64::EPSILON)).min(2.0 * DOUBT_MARGIN),
        )
    };
    peaks.into_iter().map(dot).collect()
}

/// The 5×5 pixels around `middle`.
fn around(middle: Point) -> impl Iterator<Item = Point> {
    (-2..=2).flat_map(move |y| (-2..=2).map(move |x| middle + Point::new(x.into(), y.into())))
}

/// A lattice through some of a picture's dots.
struct DotLattice {
    dots: Vec<Dot>,
    nodes: Nodes,
    /// The likely dots within its outline that are on no node.
    outliers: Vec<Point>,
    /// The scale of the pass, in canvas pixels per picture pixel.
    scale: f64,
}

impl DotLattice {
    /// Grows a lattice from several of the `dots`, and returns the largest if it is convincing.
    fn fit(mut dots: Vec<Dot>, scale: f64) -> Option<Self> {
        dots.sort_by_number(|dot| -dot.1);
        let places: Vec<_> = dots.iter().map(|dot| dot.0).collect();
        let likely = dots.partition_point(|dot| dot.1 > 0.0);
        let starts = (0..likely).step_by(likely.div_ceil(MAX_START_DOTS).max(1));
        let nodes =
            starts.filter_map(|start| grow::grow(&places, start, likely)).max_by_key(BTreeMap::len)?;
        let hull = Hull::around(nodes.values().map(|&dot| places[dot]));
        let is_outlier = |&dot: &usize| {
            dots[dot].1 > 0.0
                && hull.depth(places[dot]) > 0.0
                && nodes.values().all(|&own| places[own].distance(places[dot]) * scale > 2.0 * TOUCH_PX)
        };
        let outliers: Vec<_> = (0..dots.len()).filter(is_outlier).map(|dot| places[dot]).collect();
        let hull_area = Hull::around(nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into()))).area();
        let count = nodes.len() as f64;
        let lattice = Self { dots, nodes, outliers, scale };
        let is_by_chance = lattice.nodes.len() < MIN_DOTS_WITH_OUTLIERS && likely > lattice.nodes.len();
        let is_half_full = 2.0 * count >= hull_area;
        let has_few_outliers = count >= MIN_INLIER_FRACTION * (count + lattice.outliers.len() as f64);
        let is_clear = lattice.total_log_odds() > count * DOUBT_MARGIN / 2.0;
        let is_convincing = hull_area >= 1.0 && !is_by_chance && is_half_full && has_few_outliers && is_clear;
        // One with too many dots is kept, so that it is reported as too large.
        (lattice.nodes.len() > MAX_DOTS || is_convincing).then_some(lattice)
    }

    /// Whether lines run between its dots, which are then the heads of matches or the corners of a line figure.
    fn is_joined(&self, pass: &Pass) -> bool {
        let RawFigure { corners, runs, .. } = self.rows();
        let middles = runs
            .iter()
            .flat_map(|run| run.windows(2))
            .map(|pair| corners[pair[0]].towards(corners[pair[1]], 0.5));
        let probability =
            |p: Point| around(pass.canvas.to_canvas(p)).map(|p| pass.maps.lines.at(p)).fold(0.0, f64::max);
        mean(middles.map(probability)) > 1.0 - MIN_INLIER_FRACTION
    }

    /// The dots that are on nodes.
    fn node_dots(&self) -> impl Iterator<Item = Dot> {
        self.nodes.values().map(|&dot| self.dots[dot])
    }

    /// The sum of the log odds of its dots.
    fn total_log_odds(&self) -> f64 {
        self.node_dots().map(|dot| dot.1).sum()
    }

    /// The exact figure and its doubts. If the dots have a `radius`, in picture pixels, each gets a circle.
    fn reading(&self, radius: Option<f64>, context: ReadContext) -> Result<Reading, ReadError> {
        if self.nodes.len() > MAX_DOTS {
            return Err(FigureError::TooLarge { part: "dot", limit: MAX_DOTS }.into());
        }
        let mut raw = self.rows();
        if context.camera.is_photo {
            raw.loosen_for_photo();
        }
        let rectification = undo_perspective(&raw, context.camera, &mut Choices::default())
            .unwrap_or_else(Homography::identity);
        let grid: Vec<_> = self.nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into())).collect();
        let steps = mean_steps(&raw, &grid, &rectification);
        let [a, b] = ideal_steps(steps, context.exact);
        let places: Vec<_> = grid.iter().map(|node| a * node.x + b * node.y).collect();
        let locator = Locator::new(places.iter().copied().zip(raw.corners.iter().copied()), &rectification);
        let reading = |places: &[Point]| {
            let circles = places.iter().filter_map(|&at| Some(Circle::new(at, radius? / steps[0].length())));
            Ok::<_, FigureError>(Reading::new(
                Figure::new(&[], &circles.collect::<Vec<_>>(), places)?,
                locator.clone(),
            ))
        };

        let mut doubts: Vec<_> = self
            .outliers
            .iter()
            .map(|&at| Doubt::new(Segment::zero_length(at), DoubtKind::StrayDot))
            .collect();
        let faintest = self.node_dots().enumerate().min_by(|a, b| a.1.1.total_cmp(&b.1.1));
        if mean(self.node_dots().map(|dot| dot.1)) < DOUBT_MARGIN {
            doubts.push(Doubt::about_whole_figure(Bounds::around(raw.corners), DoubtKind::MaybeNoDots));
        } else if let Some((k, (at, _))) = faintest.filter(|(_, dot)| dot.1 < 0.0) {
            let without = reading(&[&places[..k], &places[k + 1..]].concat());
            doubts.push(
                Doubt { is_yes: true, ..Doubt::new(Segment::zero_length(at), DoubtKind::FaintDot) }
                    .with_alternative(without.ok()),
            );
        }
        Ok(Reading { doubts, ..reading(&places)? })
    }

    /// The lattice as a raw figure: its dots are the corners, in the order of the nodes, and its rows and columns
    /// the runs.
    fn rows(&self) -> RawFigure {
        let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (corner, &(i, j)) in self.nodes.keys().enumerate() {
            rows.entry((0, i)).or_default().push(corner);
            rows.entry((1, j)).or_default().push(corner);
        }
        RawFigure {
            box_tolerance: 0.0,
            corners: self.node_dots().map(|dot| dot.0).collect(),
            runs: rows.into_values().filter(|run| run.len() > 1).collect(),
            pixel: self.scale.recip(),
            relative_tolerance: rectify::RULED_TOLERANCE,
        }
    }
}

/// The lattice's two basis vectors, measured on the rectified page.
fn mean_steps(raw: &RawFigure, grid: &[Point], rectification: &Homography) -> [Point; 2] {
    [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|direction| {
        let ends = raw
            .runs
            .iter()
            .map(|run| [run[0], run[run.len() - 1]])
            .filter(|&[a, b]| direction.dot(grid[b] - grid[a]) > 0.0);
        let (sum, steps) = ends.fold((Point::default(), 0.0), |(sum, steps), [a, b]| {
            (
                sum + rectification.apply(raw.corners[b]) - rectification.apply(raw.corners[a]),
                steps + direction.dot(grid[b] - grid[a]),
            )
        });
        sum / steps.max(1.0)
    })
}

/// Makes the basis vectors exactly square or triangular if they nearly are, and turns them upright.
fn ideal_steps([a, b]: [Point; 2], exact: bool) -> [Point; 2] {
    let angle = libm::atan2(a.cross(b), a.dot(b));
    let regular = [2.0 * FRAC_PI_4, FRAC_PI_3, 2.0 * FRAC_PI_3]
        .into_iter()
        .find(|ideal| (angle.abs() - ideal).abs() < rectify::MAX_ANGLE_TOLERANCES * rectify::PHOTO_TOLERANCE);
    let equal = ratio(a.length(), b.length())
        < if exact { 1.0 + rectify::RULED_TOLERANCE } else { rectify::MAX_STRETCH };
    let angle_step = if regular == Some(2.0 * FRAC_PI_4) { FRAC_PI_4 } else { FRAC_PI_6 };
    // Rows are upright unless they are very nearly diagonal: a photo may be taken askew.
    let nearest = |angle_step: f64| (a.angle() / angle_step).round() * angle_step;
    let first = if (nearest(angle_step) - a.angle()).abs() < rectify::PHOTO_TOLERANCE {
        nearest(angle_step)
    } else {
        nearest(2.0 * angle_step)
    };
    let length = if equal { 1.0 } else { (b.length() / a.length() * 12.0).round() / 12.0 };
    [
        Point::from_angle(first),
        Point::from_angle(first + regular.map_or(angle, |ideal| ideal.copysign(angle))) * length,
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::test_scenes::context;
    use gridcount_figure::Cancel;

    /// The doubts about four by four dots with those `log_odds`, the first of them with its own, and some `others`.
    fn raised(log_odds: f64, first: f64, others: &[Dot]) -> Vec<&'static str> {
        let dot = |k: u32| {
            (Point::new(f64::from(k % 4), f64::from(k / 4)) * 50.0, if k == 0 { first } else { log_odds })
        };
        let lattice = DotLattice::fit((0..16).map(dot).chain(others.iter().copied()).collect(), 1.0).unwrap();
        let limits = Bounds::around(lattice.node_dots().map(|dot| dot.0));
        let cancel = Cancel::default();
        let context = context(&cancel, limits);
        lattice.reading(None, context).unwrap().doubts.iter().map(|doubt| doubt.what).collect()
    }

    #[test]
    fn faint_and_stray_dots_are_doubts() {
        assert_eq!(raised(4.0, 4.0, &[]), [""; 0]);
        assert_eq!(raised(4.0, -1.0, &[]), ["faint dot"]);
        assert_eq!(raised(1.5, 1.5, &[]), ["spots that may not be a puzzle's dots"]);
        assert_eq!(raised(4.0, 4.0, &[(Point::new(70.0, 63.0), 3.0)]), ["dot out of line with the others"]);
    }
}
