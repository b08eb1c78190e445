//! Fits four straight sides to the outline of a freehand box.
//!
//! A hand rounds the corners, bows the sides, and stops short of where it began. Followed stroke by stroke, such an
//! outline falls into pieces that meet anywhere. Taken whole, it is plainly a box.

use super::outlines::{MIN_PROBABILITY, Outline};
use super::quadrilateral::Quadrilateral;
use super::{Line, RidgePoint, hexagon};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{Heatmaps, LINE_WIDTH_PX};
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::mean;

/// Smallest mean probability along a box. A higher value loses pale boxes; a lower one makes boxes of the paper's
/// squares.
const MIN_MEAN_PROBABILITY: f64 = 0.65;
/// Fraction of each side, around its middle, on which the wobble is measured. A higher value takes the rounded corners
/// of a printed box for wobble; a lower one overlooks a bow.
const STRAIGHT_FRACTION: f64 = 0.6;
/// Largest distance of the ink from its side, as a fraction of the box's size. A higher value takes in arrowheads and
/// letters; a lower one cuts off rounded corners.
const MAX_OFFSET: f64 = 0.12;
/// Smallest fraction of an outline that is so near a side. A higher value loses boxes that letters touch; a lower one
/// takes a box with a notch for a plain one.
const MIN_INLIER_FRACTION: f64 = 0.9;
/// Largest mean distance of any side's ink from it, as a fraction of the box's size. A divided box is allowed half. A
/// higher value makes boxes of ovals and houses; a lower one loses careless boxes.
const MAX_MEAN_OFFSET: f64 = 0.04;
/// Largest distance of the ink from a corner, as a fraction of the shortest side. A higher value makes boxes of arches;
/// a lower one loses well rounded boxes.
const MAX_ROUNDING: f64 = 0.28;
/// Largest cosine of a corner's angle. A higher value takes in trapezoids; a lower one loses slanted boxes.
const MAX_COSINE: f64 = 0.45;
/// Smallest mean distance of a freehand line from straight, in canvas pixels. A higher value misses neat boxes; a lower
/// one forgives a ruled drawing its gaps.
const MIN_WOBBLE_PX: f64 = 0.2;
/// Largest fraction of a box's ink that lies on ruled lines. A higher value makes boxes of a printed figure's outline; a
/// lower one loses boxes that are drawn neatly on a tablet.
const MAX_RULED_FRACTION: f64 = 0.7;
/// Longest gap that a hand leaves by accident, as a multiple of its wobble. A higher value closes gaps that are meant; a
/// lower one leaves careless corners open.
const MAX_GAP_WOBBLES: f64 = 35.0;
/// Longest such gap, as a fraction of the box's size. A higher value closes gaps that are meant in a rough sketch; a lower
/// one leaves careless corners open.
const MAX_GAP_FRACTION: f64 = 0.18;
/// Largest factor by which a hexagon fits a box's outline better than its four sides do. One real box in 200 exceeds it. A
/// higher value makes boxes of pentagons and hexagons; a lower one loses boxes with one careless corner.
const MAX_HEXAGON_GAIN: f64 = 3.0;
/// That factor for a box that is beyond doubt. One real box in 50 exceeds it. A higher value counts a pentagon without a
/// doubt; a lower one doubts more careless boxes.
const MAX_SURE_HEXAGON_GAIN: f64 = 2.0;
/// Probability above which the network marks a corner. A higher value makes boxes of pentagons; a lower one loses boxes
/// with a kink in a side.
const MIN_CORNER_PROBABILITY: f64 = 0.5;
/// Largest number of such corners on a box, other than junctions. A higher value makes a box of the outline of two squares,
/// one turned a little; a lower one loses boxes with careless corners.
const MAX_PLAIN_CORNERS: usize = 6;
/// Distance from such a corner within which another line is sought, in canvas pixels. A higher value takes in
/// lettering; a lower one misses a line that stops short.
const JUNCTION_RADIUS_PX: f64 = 3.0 * TOUCH_PX;
/// Largest distance from straight of a side within that radius, in canvas pixels. A higher value makes boxes of the
/// cells where two squares overlap; a lower one loses bowed boxes in a flow chart's loop.
const MAX_JUNCTION_BEND_PX: f64 = 1.6;
/// Smallest fraction of a line that lies on a box for it to be a repeat. A higher value leaves overdrawn sides doubled;
/// a lower one drops a line that continues a side.
const MIN_REPEATED_FRACTION: f64 = 0.8;

/// A quadrilateral that was drawn freehand, with roughly square corners. Its lengths are in canvas pixels.
#[derive(Clone)]
pub struct FreehandBox {
    shape: Quadrilateral,
    /// The indices of its ridge points, in increasing order.
    pub ridge_points: Vec<usize>,
    /// Where those lie.
    pub ink: Vec<Point>,
    /// The mean of the line heatmap there.
    pub probability: f64,
    /// The mean distance of the ink from its side, away from the corners.
    wobble: f64,
    /// The point of its outline that is farthest from its sides.
    worst_point: Point,
    /// That point's distance, as a multiple of the largest that a hexagon leaves.
    hexagon_gain: f64,
}

/// Finds the freehand boxes among the `outlines` of `maps`. No two of them share a ridge point, and none lies
/// mostly on `ruled` lines.
pub fn find(
    maps: &Heatmaps,
    ridge_points: &[RidgePoint],
    outlines: &[Outline],
    ruled: &[Segment],
) -> Vec<FreehandBox> {
    let mut boxes: Vec<FreehandBox> = Vec::new();
    for outline in outlines {
        let is_taken =
            |index: &usize| boxes.iter().any(|other| other.ridge_points.binary_search(index).is_ok());
        if !outline.ridge_points.iter().any(is_taken)
            && let Some(fitted) = FreehandBox::fit(outline, maps, ridge_points)
            && fitted.is_freehand(outline)
            && !fitted.lies_on(ruled)
            && fitted.suits_marked_corners(outline, maps, ridge_points)
        {
            boxes.push(fitted);
        }
    }
    boxes
}

impl FreehandBox {
    /// The box that fits `outline`, if one does.
    fn fit(outline: &Outline, maps: &Heatmaps, ridge_points: &[RidgePoint]) -> Option<Self> {
        let all = outline.points(ridge_points);
        let shape = Quadrilateral::fit(&all)?;
        let size = shape.size();
        let inliers =
            outline.ridge_points.iter().zip(&all).filter(|(_, p)| shape.distance(**p) < MAX_OFFSET * size);
        let (ridge_points, ink): (Vec<usize>, Vec<Point>) = inliers.unzip();
        let straight = ink.iter().filter(|&&p| shape.is_beside_middle(p, STRAIGHT_FRACTION));
        let wobble = mean(straight.map(|&p| shape.distance(p)));
        let probability = mean(ink.iter().map(|&p| maps.lines.at(p)));
        let worst_point = *all.iter().max_by(|a, b| shape.distance(**a).total_cmp(&shape.distance(**b)))?;
        let hexagon_gain = shape.distance(worst_point) / hexagon::max_error(all.clone(), shape);
        let fitted = Self { shape, ridge_points, ink, probability, wobble, worst_point, hexagon_gain };

        let max_mean_offset = if outline.is_divided { MAX_MEAN_OFFSET / 2.0 } else { MAX_MEAN_OFFSET };
        let shortest = shape.sides.iter().map(Segment::length).fold(f64::MAX, f64::min);
        let fits = probability > MIN_MEAN_PROBABILITY
            && fitted.ink.len() as f64 > MIN_INLIER_FRACTION * all.len() as f64
            && (0..4).all(|side| mean(fitted.offsets_from(side)) < max_mean_offset * size)
            && fitted.roundings().iter().all(|&rounding| rounding < MAX_ROUNDING * shortest)
            && shape.max_turn_cosine() < MAX_COSINE
            && hexagon_gain < MAX_HEXAGON_GAIN;
        fits.then_some(fitted)
    }

    /// Whether it is too rough to be followed stroke by stroke. A divided figure with sharp corners is not.
    fn is_freehand(&self, outline: &Outline) -> bool {
        let wobbly_count = (0..4).filter(|&side| mean(self.offsets_from(side)) > MIN_WOBBLE_PX).count();
        let rounded_count = self.roundings().iter().filter(|&&rounding| rounding > TOUCH_PX).count();
        self.wobble > MIN_WOBBLE_PX && wobbly_count > 2 && (!outline.is_divided || rounded_count > 1)
    }

    /// Whether most of its ink lies on these `lines`.
    fn lies_on(&self, lines: &[Segment]) -> bool {
        let is_on_one = |p: Point| lines.iter().any(|line| line.distance(p) < LINE_WIDTH_PX);
        mean(self.ink.iter().map(|&p| f64::from(is_on_one(p)))) > MAX_RULED_FRACTION
    }

    /// Whether the corners that the network marks on the outline are the box's own, or where other lines join its
    /// sides. A square with one corner cut off has two that are neither.
    fn suits_marked_corners(&self, outline: &Outline, maps: &Heatmaps, ridge_points: &[RidgePoint]) -> bool {
        let marked: Vec<_> = maps.corners.peaks(MIN_CORNER_PROBABILITY as f32).collect();
        let is_sharp = |corner: &Point| marked.iter().any(|p| p.distance(*corner) < 2.0 * TOUCH_PX);
        // Sides that meet at four sharp corners can be followed one by one, with any bend that is meant.
        if self.shape.corners().iter().all(is_sharp) {
            return false;
        }
        let is_junction = |p: &Point| {
            let near =
                ridge_points.iter().map(|point| point.at).filter(|q| q.distance(*p) < JUNCTION_RADIUS_PX);
            near.filter(|&q| maps.lines.at(q) > MIN_PROBABILITY / 2.0 && !self.is_on_ink(q)).count() > 1
        };
        let (junctions, plain): (Vec<_>, Vec<_>) =
            marked.into_iter().filter(|&p| self.is_on_ink(p)).partition(is_junction);
        // An outline that turns at its junctions is a cell of a larger figure. One that plainly stands alone may have
        // arrows at some of its corners.
        let stands_alone = outline.is_alone && !outline.is_divided;
        let turn_count = junctions.iter().filter(|&&p| self.turns_at(p)).count();
        let is_cell = turn_count >= if stands_alone { self.shape.sides.len() } else { 1 };
        !is_cell && plain.len() <= MAX_PLAIN_CORNERS && plain.iter().all(|&p| self.is_at_corner(p))
    }

    fn nearest_ink(&self, p: Point) -> Point {
        let squared_distance = |q: &Point| (*q - p).dot(*q - p);
        self.ink
            .iter()
            .copied()
            .min_by(|a, b| squared_distance(a).total_cmp(&squared_distance(b)))
            .unwrap_or(p)
    }

    fn is_on_ink(&self, p: Point) -> bool {
        self.nearest_ink(p).distance(p) < 0.75 * TOUCH_PX
    }

    /// Whether `p` is about where the ink comes nearest to a corner.
    fn is_at_corner(&self, p: Point) -> bool {
        self.shape.corners().into_iter().any(|corner| {
            let apex = self.nearest_ink(corner);
            apex.distance(p) < 1.25 * TOUCH_PX + apex.distance(corner) / 2.5
        })
    }

    /// Whether the ink changes direction at `p`.
    fn turns_at(&self, p: Point) -> bool {
        let near: Vec<_> = self.ink.iter().copied().filter(|q| q.distance(p) < JUNCTION_RADIUS_PX).collect();
        let axis = Axis::through(&near);
        near.iter().any(|&q| axis.local(q).y.abs() > MAX_JUNCTION_BEND_PX)
    }

    /// For each corner, the distance to the nearest ink.
    fn roundings(&self) -> [f64; 4] {
        self.shape.corners().map(|corner| self.nearest_ink(corner).distance(corner))
    }

    /// The distances from one `side` to the ink that is nearest to it.
    fn offsets_from(&self, side: usize) -> impl Iterator<Item = f64> {
        let own = self.ink.iter().filter(move |&&p| self.shape.nearest_side(p) == side);
        own.map(move |&p| self.shape.sides[side].distance(p))
    }

    /// A point of what may be a fifth side, if its outline has one.
    pub fn extra_side(&self) -> Option<Point> {
        (self.hexagon_gain > MAX_SURE_HEXAGON_GAIN).then_some(self.worst_point)
    }

    pub fn centre(&self) -> Point {
        Bounds::around(self.shape.corners()).centre()
    }

    /// The longest gap in its outline that is likelier an accident than meant.
    pub fn max_gap(&self) -> f64 {
        (MAX_GAP_WOBBLES * self.wobble).min(MAX_GAP_FRACTION * self.shape.size())
    }

    /// Moves a `polyline` along a side onto the ink. The result crosses any gap in a straight line.
    pub fn onto_ink(&self, polyline: Vec<Point>) -> Vec<Point> {
        let mut moved = vec![self.nearest_ink(polyline[0])];
        for to in polyline.iter().map(|&p| self.nearest_ink(p)) {
            let from = moved[moved.len() - 1];
            let steps = from.distance(to).round() as u32;
            moved.extend((1..=steps).map(|step| from.towards(to, f64::from(step) / f64::from(steps))));
        }
        if moved.len() as f64 > TOUCH_PX { moved } else { polyline }
    }

    /// Whether most of `line` only repeats a side, or the ink that it stands for.
    pub fn is_repeated_by(&self, line: &Line) -> bool {
        let max_offset = MAX_OFFSET * self.shape.size() + TOUCH_PX;
        let is_near = |p: Point| {
            let offset = self.shape.distance(p);
            offset < TOUCH_PX || (offset < max_offset && self.nearest_ink(p).distance(p) < TOUCH_PX)
        };
        let points = line.intervals.iter().flat_map(|&stroke| line.polyline(stroke));
        mean(points.step_by(3).map(|p| f64::from(is_near(p)))) > MIN_REPEATED_FRACTION
    }

    /// Its sides as straight lines, whose ridge points are appended to `ridge_points`. The box is number `index`.
    pub fn lines(&self, index: usize, ridge_points: &mut Vec<RidgePoint>) -> [Line; 4] {
        std::array::from_fn(|side| {
            let Segment { from, to } = self.shape.sides[side];
            let mut line = Line::straight(ridge_points, [from, to], 1.0);
            line.wobble = mean(self.offsets_from(side).map(|offset| offset * offset)).sqrt();
            line.freehand_box = Some(index);
            line
        })
    }
}
