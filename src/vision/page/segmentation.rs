//! Page segmentation: finds where the figures of a page lie.
//!
//! One fine and one coarse pass give connected drawings, and blobs of ink fill in where the heatmap breaks. Boxes
//! that only frame a question or an answer are set aside. What comes out is a box for each figure, and the page's
//! perspective.

use std::collections::BTreeSet;

use super::small;
use crate::transform::Homography;
use crate::vision::ReadContext;
use crate::vision::blobs::{self, Blob};
use crate::vision::choices::Choices;
use crate::vision::classify::{Observations, ScoredGraph};
use crate::vision::debug_images::StageRecorder;
use crate::vision::edges::Edges;
use crate::vision::graph::Graph;
use crate::vision::graph::components::{self, Component};
use crate::vision::grouping::{FigureGroup, runs};
use crate::vision::heatmaps::{FusedHeatmaps, Pass, View};
use crate::vision::rectify::undo_perspective;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Size of the pass that finds the figures: the side of a square of the page's area, in canvas pixels. A higher
/// value costs time; a lower one misses small figures.
const FINE_PASS_SIZE_PX: f64 = 700.0;
/// Size of the pass for figures that are too bold for the fine one, measured in the same way. A higher value leaves
/// their strokes too wide for the network; a lower one blurs their cells.
const COARSE_PASS_SIZE_PX: f64 = 224.0;
/// Largest number of canvas pixels per picture pixel. A higher value makes a small page's lines too soft; a lower
/// one misses its small figures.
const MAX_ENLARGEMENT: f64 = 1.5;
/// Line probability below which a blob is a letter and not a part of a drawing. A higher value takes bits of
/// drawings for letters; a lower one overlooks letters that the network half marks.
const MAX_LETTER_PROBABILITY: f64 = 0.5;
/// Size of the smallest drawing, as a fraction of the page's longer side. A higher value misses small figures; a
/// lower one takes letters for figures.
const MIN_DRAWING_SIZE: f64 = 0.022;
/// Width below which a bare box or ring is for writing in, as a fraction of the page's longer side. A higher value
/// loses a small lone square; a lower one counts the blank for an answer.
const MAX_BLANK_WIDTH: f64 = 0.04;
/// Ratio of length to width above which a bare box beside other drawings is for writing in. A higher value counts
/// the blank for an answer; a lower one loses a long rectangle.
const MIN_BLANK_ASPECT: f64 = 4.5;
/// Number of letters per region, outside any drawing, from which a box is a frame or a table. A higher value keeps
/// the frame around a short question; a lower one takes a lettered figure for one.
const MIN_PANEL_LETTERS: usize = 10;
/// Length of the longest blob that is dust and not a letter, in canvas pixels. A higher value overlooks small
/// print; a lower one counts specks as letters.
const MAX_DUST_PX: f64 = 2.0;
/// Overlap at which two drawings are one, as a fraction of the smaller box. A higher value leaves a figure in the
/// parts that the heatmap broke it into; a lower one joins neighbours that interlock.
const MIN_MERGE_OVERLAP: f64 = 0.3;

/// Smallest mean line probability over a blob that is a drawing. A higher value loses crowded drawings; a lower one
/// takes in cartoons.
const MIN_BLOB_PROBABILITY: f64 = 0.3;
/// Overlap at which two boxes show the same thing, as a fraction of their area. A higher value reads a frame that a
/// letter touches, and keeps neighbours that the heatmap has joined; a lower one loses the parts of a drawing that
/// do not touch.
const MIN_SAME_OVERLAP: f64 = 0.7;

/// Where the figures of a page lie.
#[derive(Default)]
pub struct PageSegmentation {
    /// The box around each figure, in picture pixels.
    pub places: Vec<Bounds>,
    /// The homography that undoes the page's perspective, if it has any.
    pub rectification: Option<Homography>,
    /// Points all over each blob of ink, in picture pixels.
    pub ink: Vec<Vec<Point>>,
}

/// A connected set of lines, or a ring, in picture pixels.
#[derive(Clone, Copy)]
struct Drawing {
    bounds: Bounds,
    cells: usize,
    /// The shorter side, if it is a bare box or ring.
    width: Option<f64>,
    /// Whether all its sides run along two perpendicular directions, as those of frames and tables do.
    is_boxy: bool,
}

impl Drawing {
    /// Whether it is a bare box that is too long and thin to be a shape.
    fn is_long_box(&self) -> bool {
        self.width.is_some_and(|width| self.bounds.longer_side() > MIN_BLANK_ASPECT * width)
    }
}

impl PageSegmentation {
    /// Segments the part of `picture` within the context's limits.
    pub fn find(picture: &Picture, context: ReadContext, recorder: &StageRecorder) -> Self {
        let limits = context.limits;
        let pass = |side: f64| {
            let scale =
                (side / limits.area().sqrt()).min(4.0 * side / limits.longer_side()).min(MAX_ENLARGEMENT);
            let pass =
                Pass::run(picture, View { region: limits, scale, mirrored: false }, limits, context.cancel)?;
            let fused = FusedHeatmaps::new(&[pass.into()], limits, scale);
            Some(Observations::new(fused, picture, &Edges::default()))
        };
        let passes = pass(FINE_PASS_SIZE_PX).zip(pass(COARSE_PASS_SIZE_PX));
        let Some((fine, coarse)) = passes else { return Self::default() };
        [&fine, &coarse].into_iter().for_each(|observations| recorder.add("page-", observations, None));

        let sides = likely_components(&fine);
        let coarse_drawings = drawings(&coarse, &likely_components(&coarse));
        let mut found = combine_scales(drawings(&fine, &sides), coarse_drawings);
        found.retain(|drawing| drawing.bounds.longer_side() > MIN_DRAWING_SIZE * limits.longer_side());

        let blobs = blobs::find(fine.canvas());
        let is_letter = |blob: &Bounds| {
            blob.longer_side() > MAX_DUST_PX
                && fine.fused.maps.lines.at(blob.centre()) < MAX_LETTER_PROBABILITY
        };
        let letters = blobs
            .iter()
            .map(Blob::bounds)
            .filter(is_letter)
            .map(|blob| fine.canvas().to_picture(blob.centre()));
        let page = Page { drawings: &found, letters: letters.collect(), limits };
        let (frames, figures): (Vec<&Drawing>, Vec<_>) =
            found.iter().partition(|drawing| page.is_panel(drawing) || page.is_blank(drawing));
        // Two thin lines side by side look like one hollow stroke, and the heatmap breaks there. The ink does not.
        let blob_drawings = blobs
            .iter()
            .filter(|blob| is_drawing(blob, &fine))
            .map(|blob| fine.canvas().bounds_in_picture(blob.bounds()));
        let blob_drawings = blob_drawings.filter(|blob_box| {
            let is_panel = |drawing: &&Drawing| page.is_panel(drawing) && are_same(drawing.bounds, *blob_box);
            blob_box.longer_side() > MIN_DRAWING_SIZE * limits.longer_side() && !frames.iter().any(is_panel)
        });
        let blob_drawings: Vec<_> = blob_drawings.collect();
        // In a photo, it may be the ink that breaks.
        let is_covered_by_blobs = |figure: &Bounds| {
            let shared = blob_drawings.iter().map(|blob_box| blob_box.intersection(*figure).area());
            !context.camera.is_photo && shared.sum::<f64>() > MIN_SAME_OVERLAP * figure.area()
        };
        let figures =
            figures.iter().map(|drawing| drawing.bounds).filter(|figure| !is_covered_by_blobs(figure));
        let mut places = merged(figures.chain(blob_drawings.iter().copied()));
        let frames: Vec<_> = frames.iter().map(|drawing| drawing.bounds).collect();
        places.extend(small::places(picture, context, &places, &frames));
        let ink = blobs
            .iter()
            .map(|blob| blob.pixels.iter().map(|&pixel| fine.canvas().to_picture(pixel)).collect());
        Self { places, rectification: page_rectification(&fine, sides, context), ink: ink.collect() }
    }
}

/// Corrects the drawings `found` by the fine pass with those of the coarse pass, which reads bold figures better.
fn combine_scales(mut found: Vec<Drawing>, coarse_drawings: Vec<Drawing>) -> Vec<Drawing> {
    // Up close, fine lines in a bold border may pass for the paper's ruling, and the border for a frame.
    for near in found.iter_mut().filter(|near| near.is_boxy) {
        let is_richer = |far: &&Drawing| far.cells > near.cells && are_same(far.bounds, near.bounds);
        *near = coarse_drawings.iter().find(is_richer).copied().unwrap_or(*near);
    }
    // Up close, each hollow stick of a bold figure is a long box.
    let is_new = |bold: &Drawing| {
        let shapes = found.iter().filter(|other| other.cells > 0 && !other.is_long_box());
        let overlap: f64 = shapes.map(|shape| shape.bounds.intersection(bold.bounds).area()).sum();
        bold.cells > 0 && overlap < MIN_MERGE_OVERLAP * bold.bounds.area()
    };
    let bold: Vec<_> = coarse_drawings.into_iter().filter(is_new).collect();
    found.extend(bold);
    found
}

/// Whether two boxes overlap enough to show the same thing.
fn are_same(a: Bounds, b: Bounds) -> bool {
    a.intersection(b).area() > MIN_SAME_OVERLAP * a.area().max(b.area())
}

/// Whether a blob has several cells, and the heatmap shows much of it.
fn is_drawing(blob: &Blob, observations: &Observations) -> bool {
    let total_probability =
        || blob.pixels.iter().map(|&pixel| observations.fused.maps.lines.at(pixel)).sum::<f64>();
    blob.holes > 1 && total_probability() > MIN_BLOB_PROBABILITY * blob.pixels.len() as f64
}

/// The graph, and the connected components of the spans that are more likely sides than not.
fn likely_components(observations: &Observations) -> (Graph, Vec<Component>) {
    let ScoredGraph { graph, log_odds, .. } = observations.score_spans(&mut Choices::default(), None);
    let components =
        components::find(&graph, &log_odds.iter().map(|&log_odds| log_odds > 0.0).collect::<Vec<_>>());
    (graph, components)
}

/// The drawings that the components and the ellipses make.
fn drawings(observations: &Observations, (graph, components): &(Graph, Vec<Component>)) -> Vec<Drawing> {
    let of_component = |component: &Component| {
        let lines = BTreeSet::from_iter(component.spans.iter().map(|&span| graph.spans[span].line)).len();
        let is_boxy = component.is_boxy(graph);
        let width = (is_boxy && component.cells <= 1)
            .then(|| component.hull.area() / component.size() / observations.fused.scale());
        // One line is a rule, and two are a corner of something.
        (lines > 2).then(|| Drawing {
            bounds: observations.canvas().bounds_in_picture(component.bounds),
            cells: component.cells,
            width,
            is_boxy,
        })
    };
    let rings = observations.curves.ellipses.iter().map(|ellipse| {
        let bounds = observations.canvas().bounds_in_picture(ellipse.bounds());
        Drawing { bounds, cells: 1, width: Some(bounds.size().x.min(bounds.size().y)), is_boxy: false }
    });
    components.iter().filter_map(of_component).chain(rings).collect()
}

/// Estimates one perspective from every line on a photographed page, which fix it far better than those of one
/// figure.
fn page_rectification(
    observations: &Observations,
    (graph, mut components): (Graph, Vec<Component>),
    context: ReadContext,
) -> Option<Homography> {
    components.retain(|component| component.cells > 0);
    let mut choices = Choices::default();
    let raw = runs::raw_figure(
        observations,
        &graph,
        &FigureGroup { components, ..FigureGroup::default() },
        false,
        &mut choices,
    );
    (context.camera.is_photo && !raw.runs.is_empty())
        .then(|| undo_perspective(&raw, context.camera, &mut choices))?
}

/// What is on a page, for telling figures from panels and blanks.
struct Page<'a> {
    drawings: &'a [Drawing],
    /// The middle of each blob of ink that is no part of a drawing.
    letters: Vec<Point>,
    limits: Bounds,
}

impl Page<'_> {
    /// The other drawings that enclose something.
    fn others(&self, own: &Drawing) -> impl Iterator<Item = &Drawing> {
        self.drawings.iter().filter(move |other| other.bounds != own.bounds && other.cells > 0)
    }

    /// Whether `drawing` is a frame or a table, around writing or several figures.
    fn is_panel(&self, drawing: &Drawing) -> bool {
        let inner: Vec<_> =
            self.others(drawing).filter(|other| drawing.bounds.contains(other.bounds)).collect();
        let is_loose = |p: &&Point| {
            drawing.bounds.depth(**p) > 0.0 && inner.iter().all(|other| other.bounds.depth(**p) < 0.0)
        };
        let letters = self.letters.iter().filter(is_loose).count();
        let apart = merged(inner.iter().filter(|other| other.cells > 1).map(|other| other.bounds)).len();
        drawing.is_boxy && (letters >= MIN_PANEL_LETTERS * drawing.cells.max(1) || apart > 1)
    }

    /// Whether `drawing` is a blank for writing an answer in.
    fn is_blank(&self, drawing: &Drawing) -> bool {
        let Some(width) = drawing.width else { return false };
        let is_narrow = width < MAX_BLANK_WIDTH * self.limits.longer_side() || drawing.is_long_box();
        let has_wider_neighbour =
            self.others(drawing).any(|other| other.width.is_none_or(|other| other > 2.0 * width));
        let is_empty = !self.others(drawing).any(|other| drawing.bounds.contains(other.bounds));
        is_narrow && has_wider_neighbour && is_empty
    }
}

/// Replaces each set of overlapping boxes with the box around them.
fn merged(boxes: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    let mut merged: Vec<Bounds> = Vec::new();
    for mut own in boxes {
        let overlaps =
            |a: Bounds, b: Bounds| a.intersection(b).area() > MIN_MERGE_OVERLAP * a.area().min(b.area());
        while let Some(other) = merged.iter().position(|&other| overlaps(own, other)) {
            let other = merged.swap_remove(other);
            own = Bounds::around([own.min, own.max, other.min, other.max]);
        }
        merged.push(own);
    }
    merged
}
