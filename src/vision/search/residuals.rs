//! Compares a reading with the picture and the heatmaps, to find what it leaves unexplained.
//!
//! Unexplained ink calls for a closer pass. An unexplained line, shape or circle becomes a doubt. This file also
//! finds a frame along the picture's edge, which the network does not report.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::candidate::Candidate;
use crate::reading::{Doubt, DoubtKind};
use crate::vision::classify::{Ink, Observations, ScoredGraph};
use crate::vision::graph::TOUCH_PX;
use crate::vision::heatmaps::{Heatmap, LINE_WIDTH_PX, Pass};
use crate::vision::rectify::PHOTO_TOLERANCE;
use crate::vision::trace::FreehandBox;
use gridcount_figure::geometry::{Bounds, Hull, Point, Segment, polygon};

/// Probability above which a heatmap surely shows a line. It is also the fraction of the figure's contrast that a
/// frame must have. A higher value overlooks lines that were left out; a lower one raises doubts about clutter.
const MIN_SURE_PROBABILITY: f64 = 0.7;
/// Number of unexplained ridge points above which a line was left out. Circles use its square. A higher value
/// overlooks short lines; a lower one raises doubts about specks.
const MAX_STRAY_RIDGE_POINTS: usize = 8;
/// Number of unexplained corners from which a shape was left out. More unexplained ink pixels than this call for a
/// closer pass. A higher value overlooks a triangle; a lower one reacts to specks.
const MIN_STRAY_CORNERS: usize = 3;
/// Smallest contrast of an edge that may be the figure's ink, as a fraction of that ink's contrast. A higher value
/// overlooks fine details; a lower one takes the paper's texture for them.
const MIN_INK_CONTRAST_FRACTION: f64 = 0.5;
/// Side of the blocks in which the spread of unexplained ink is measured, in canvas pixels. A higher value takes a
/// few details for texture; a lower one takes texture for details.
const SPREAD_BLOCK_PX: f64 = 6.0 * TOUCH_PX;

/// Finds a box in the figure's own ink that runs along the picture's edge around the `figure`, and returns its
/// sides. The network takes any such box for a frame, and leaves it out.
pub fn frame_on_edge(observations: &Observations, figure: Bounds) -> Option<Vec<Segment>> {
    let edges =
        (1..=2 * TOUCH_PX as u8).map(|inset| observations.detail_image.bounds.grown(-f64::from(inset)));
    let mut around =
        edges.filter(|edge| observations.canvas().bounds_in_picture(edge.grown(-TOUCH_PX)).contains(figure));
    around.find_map(|edge| {
        let corners = edge.corners();
        let is_inked = |[from, to]: [Point; 2]| {
            let polyline: Vec<_> = (1..8).map(|k| from.towards(to, f64::from(k) / 8.0)).collect();
            Ink::along(&observations.detail_image, &polyline).stroke
                > MIN_SURE_PROBABILITY * observations.style.contrast
        };
        // With a caption or anything else inside it, it is plainly a frame.
        let inside = edge.grown(-2.0 * TOUCH_PX);
        let figure = figure.grown(TOUCH_PX / observations.fused.scale());
        let is_bare = |p: Point| {
            figure.depth(observations.canvas().to_picture(p)) > 0.0
                || f64::from(
                    (observations.detail_image.colour(p) - observations.detail_image.colour(inside.min))
                        .amax(),
                ) < MIN_INK_CONTRAST_FRACTION * observations.style.contrast
        };
        let mut pixels = pixels(observations.canvas().size).filter(|&p| inside.depth(p) > 0.0);
        (polygon::sides(&corners).all(is_inked) && pixels.all(is_bare))
            .then(|| polygon::sides(&corners).map(|side| observations.place(side)).collect())
    })
}

/// The centre of every pixel of a canvas.
fn pixels([width, height]: [usize; 2]) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x as f64, y as f64)))
}

/// Compares a candidate with the observations that it was made from.
pub struct Residuals<'a> {
    observations: &'a Observations,
    best: &'a Candidate,
    /// The convex hull of the main figure.
    outline: Hull,
}

impl<'a> Residuals<'a> {
    pub fn new(observations: &'a Observations, best: &'a Candidate) -> Self {
        let outline = Hull::around(best.main().spans().flat_map(|span| best.scored.graph.ends(span)));
        Self { observations, best, outline }
    }

    /// Whether a closer pass might show more of the figure.
    pub fn may_hide_details(&self) -> bool {
        self.has_crowded_corners() || self.has_unexplained_ink()
    }

    /// Whether the picture's own pixels show ink within the figure that no side lies on. It may be writing, or a
    /// detail that was too fine for the passes so far.
    fn has_unexplained_ink(&self) -> bool {
        let Observations { detail_image, style, .. } = self.observations;
        let mask = self.mask(style.pen / 2.0 + LINE_WIDTH_PX, |span| self.best.drawn[span]);
        let is_edge = |p: Point| {
            let steps =
                [Point::new(0.5, 0.0), Point::new(0.0, 0.5), Point::new(-0.5, 0.0), Point::new(0.0, -0.5)];
            steps.iter().any(|&step| {
                f64::from((detail_image.colour(p + step * 2.0) - detail_image.colour(p + step)).amax())
                    > MIN_INK_CONTRAST_FRACTION * style.contrast
            })
        };
        let unexplained =
            pixels(mask.size).filter(|&p| mask.at(p) == 0.0 && is_edge(p) && self.outline.depth(p) > 0.0);
        let blocks: Vec<_> =
            unexplained.map(|p| [p.x, p.y].map(|at| (at / SPREAD_BLOCK_PX) as u32)).collect();
        // Specks that are spread all over the figure are the paper's texture.
        let pixel_count = blocks.len();
        let inked_area = BTreeSet::from_iter(blocks).len() as f64 * SPREAD_BLOCK_PX * SPREAD_BLOCK_PX;
        pixel_count > MIN_STRAY_CORNERS && 2.0 * inked_area < self.outline.area()
    }

    /// Whether two corners of the figure's sides are so close that the heatmaps may have run them together.
    fn has_crowded_corners(&self) -> bool {
        let graph = &self.best.scored.graph;
        let incident_spans =
            graph.incident_spans((0..graph.spans.len()).filter(|&span| self.best.drawn[span]));
        let is_reached = |&corner: &usize| incident_spans[corner].len() > 1;
        (0..graph.spans.len()).any(|span| {
            graph.length(span) < 2.0 * TOUCH_PX && graph.spans[span].corners.iter().all(is_reached)
        })
    }

    /// A doubt about a line, shape or circle that the heatmaps are sure of and the reading lacks, if there is one.
    pub fn doubt(&self) -> Option<Doubt> {
        if self.best.main().components.is_empty() {
            let at = self.lost_circle()?;
            return Some(Doubt::new(self.observations.place([at; 2]), DoubtKind::CircleLeftOut));
        }
        let is_unexplained = |mask: &Heatmap, p: Point| mask.at(p) == 0.0 && self.outline.depth(p) > 0.0;
        let mask = self.mask(TOUCH_PX, |_| true);
        let mut strays = self.sure_ridge_points().filter(|&p| is_unexplained(&mask, p));
        let is_sketch = self.best.exact.raw.relative_tolerance > PHOTO_TOLERANCE;
        let line = strays
            .nth(MAX_STRAY_RIDGE_POINTS)
            .or_else(|| is_sketch.then(|| self.lost_stroke())?)
            .or_else(|| self.extra_side_of_box());
        let mask = self.mask(TOUCH_PX, |span| self.best.drawn[span]);
        // The finest pass may be the only one that sees it.
        let corners =
            self.observations.fused.passes[0].0.maps.corners.peaks(MIN_SURE_PROBABILITY as f32 / 2.0);
        let shape = corners
            .filter(|&p| is_unexplained(&mask, p))
            .nth(MIN_STRAY_CORNERS - 1)
            .or_else(|| self.lost_outline());
        let (at, kind) =
            line.map(|at| (at, DoubtKind::LineLeftOut)).or(shape.map(|at| (at, DoubtKind::ShapeLeftOut)))?;
        Some(Doubt::new(self.observations.place([at; 2]), kind))
    }

    /// A point of what may be a fifth side of one of the figure's freehand boxes.
    fn extra_side_of_box(&self) -> Option<Point> {
        let boxes = self.observations.curves.boxes.iter();
        boxes.filter(|found| self.best.main().covers(found.centre())).find_map(FreehandBox::extra_side)
    }

    /// A point of a closed outline in the heatmap that no figure encloses. Among separate shapes, one may
    /// lie anywhere, and be too round or too pale to have been traced.
    fn lost_outline(&self) -> Option<Point> {
        if !self.best.main().is_simple() {
            return None;
        }
        let Observations { curves, nodes, .. } = self.observations;
        let is_lost = |outline: &Vec<Point>| {
            let centre = Bounds::around(outline.iter().copied()).centre();
            let is_covered = |p: &&Point| self.best.groups.iter().any(|group| group.covers(**p));
            2 * outline.iter().filter(is_covered).count() < outline.len()
                && !curves.ellipses.iter().any(|ellipse| ellipse.bounds().depth(centre) > 0.0)
                && !nodes.contain(centre)
        };
        curves.outlines.iter().find(|outline| is_lost(outline)).map(|outline| outline[0])
    }

    /// A point of a circle that the reading lacks. Among many circles, a close pass may lose those that a coarser one saw.
    fn lost_circle(&self) -> Option<Point> {
        let Observations { fused, curves, .. } = self.observations;
        let mask = self.mask(TOUCH_PX, |_| false);
        let bounds = self.best.main().bounds();
        let most = MAX_STRAY_RIDGE_POINTS * MAX_STRAY_RIDGE_POINTS;
        let is_lost = |&p: &Point| fused.maps.circles.at(p) > MIN_SURE_PROBABILITY && mask.at(p) == 0.0;
        // A coarser pass draws wider lines.
        let wide_mask = self.mask(TOUCH_PX + LINE_WIDTH_PX, |_| false);
        let was_seen = |&p: &Point| {
            let in_picture = fused.canvas().to_picture(p);
            let in_pass = |pass: &Pass| pass.maps.circles.at(pass.canvas.to_canvas(in_picture));
            bounds.depth(p) > 0.0
                && wide_mask.at(p) == 0.0
                && fused.passes.iter().any(|(pass, _)| in_pass(pass) > MIN_SURE_PROBABILITY)
        };
        let ridge_points = curves.circle_ridge_points.iter().map(|ridge_point| ridge_point.at);
        let in_some_pass = || pixels(mask.size).filter(was_seen).nth(most * LINE_WIDTH_PX as usize);
        ridge_points.filter(is_lost).nth(most).or_else(in_some_pass)
    }

    /// In a sketch, a point of a stroke within the figure that is not a side, though the heatmap is sure of it. Tracing
    /// can lose its way on a wobbly line.
    fn lost_stroke(&self) -> Option<Point> {
        let ScoredGraph { graph, mean_probability, .. } = &*self.best.scored;
        let bounds = self.best.main().bounds().grown(graph.spacing / 4.0);
        let is_lost = |&span: &usize| {
            !self.best.drawn[span]
                && mean_probability[span] > MIN_SURE_PROBABILITY
                && graph.length(span) > graph.spacing / 2.0
                && graph.ends(span).iter().all(|&end| bounds.depth(end) > 0.0)
        };
        (0..mean_probability.len()).find(is_lost).map(|span| graph.middle(span))
    }

    /// The ridge points at which the heatmap is sure of a line, other than in a rounded corner or a node.
    fn sure_ridge_points(&self) -> impl Iterator<Item = Point> {
        let points = self.observations.curves.ridge_points.iter().map(|ridge_point| ridge_point.at);
        let Observations { fused, rounded_corners, nodes, .. } = self.observations;
        points.filter(|&p| {
            fused.maps.lines.at(p) > MIN_SURE_PROBABILITY && !rounded_corners.contain(p) && !nodes.contain(p)
        })
    }

    /// A mask that is 1 within `reach` canvas pixels of the ellipses, the boxes and the chosen spans.
    fn mask(&self, reach: f64, is_chosen: impl Fn(usize) -> bool) -> Heatmap {
        let curves = &self.observations.curves;
        let graph = &self.best.scored.graph;
        let mut mask = Heatmap::zeros(self.observations.canvas().size);
        let sides = (0..graph.spans.len())
            .filter(|&span| is_chosen(span))
            .flat_map(|span| graph.polyline(span, &curves.lines));
        let rims = curves.ellipses.iter().flat_map(|ellipse| {
            (0..(TAU * ellipse.radius()) as u32).map(|k| ellipse.at(f64::from(k) / ellipse.radius()))
        });
        let boxes = curves.boxes.iter().flat_map(|freehand_box| freehand_box.ink.iter().copied());
        sides.chain(rims).chain(boxes).for_each(|p| mask.update_around(p, reach, |_| 1.0));
        mask
    }
}
