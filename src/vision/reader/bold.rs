//! Reads strokes that are too bold for the network, by shrinking the picture until they are thin.
//!
//! At the usual scale the network either overlooks such a stroke, or takes its two edges for the outlines of filled
//! shapes.

use super::focus::Focus;
use super::{Reader, whole_picture};
use crate::reading::{Doubt, DoubtKind, Reading};
use crate::vision::heatmaps::{Canvas, Colour, DetailImage, LINE_WIDTH_PX};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{median, ratio};

/// Scale of the last pass over a picture that shows no figure, as a multiple of the first pass's. A higher value leaves
/// strokes too wide for the network; a lower one blurs the cells, and finds shapes in large lettering.
const LAST_RESORT_ZOOM: f64 = 0.5;
/// Largest fraction of the picture that a lone box covers in that pass. A higher value counts the frame of a notice; a
/// lower one loses a box in a tight close-up.
const MAX_BOX_AREA_FRACTION: f64 = 0.75;
/// Width to which a measured stroke is shrunk, in canvas pixels. A higher value has its edges traced again; a lower one
/// blurs the cells.
const TARGET_WIDTH_PX: f64 = 8.0;
/// Largest width of a stroke, as a fraction of the length of its edge. A higher value takes the squares of a chessboard
/// for strokes; a lower one takes the cells of a very bold grid for tiles without a doubt.
const MAX_WIDTH_OF_LENGTH: f64 = 0.7;
/// Largest ratio of a stroke's width to the typical one. A higher value takes the gaps between scattered shapes for
/// strokes; a lower one misses a pen that varies.
const MAX_WIDTH_RATIO: f64 = 1.3;
/// Smallest fraction of a figure's runs that are the edges of such strokes. A higher value misses strokes that the
/// picture's edge cuts; a lower one takes the gaps between tiles for strokes.
const MIN_EDGE_FRACTION: f64 = 0.7;
/// Smallest contrast of a stroke, in levels out of 255. A higher value misses pale strokes; a lower one finds them in
/// grain.
const MIN_CONTRAST: f32 = 30.0;

impl Reader<'_, '_> {
    /// The last resort for a picture that shows no figure: reads all of it shrunk.
    pub(super) fn read_shrunk(&mut self) -> Option<Reading> {
        if self.is_cluttered {
            return None;
        }
        let whole = whole_picture(self.context.limits);
        let mut reading = self.read_closed_figure(whole.at_most(LAST_RESORT_ZOOM * whole.scale))?;
        // At this size many pictures have a few straight strokes, and a frame passes for a box.
        let is_frame = reading.figure.region_count() == 1
            && reading.bounds().area() > MAX_BOX_AREA_FRACTION * whole.region.area();
        if is_frame || !reading.doubts.iter().all(Doubt::is_local) {
            return None;
        }
        reading.doubts.push(Doubt::about_whole_figure(reading.bounds(), DoubtKind::BoldStrokes));
        Some(reading)
    }

    /// If the lines of `reading` may be the edges of bold strokes, also reads those strokes. Returns the likelier of the
    /// two readings, with the other as a doubt.
    pub(super) fn with_strokes_or_edges(&mut self, reading: Reading) -> Reading {
        let stroke = self.passes.iter().find_map(|pass| bold_stroke(&reading, &pass.canvas));
        let Some((edge, width)) = stroke else { return reading };
        let region = reading.bounds().grown(2.0 * width).intersection(self.context.limits);
        let strokes = self.read_closed_figure(Focus::new(region, TARGET_WIDTH_PX / width));
        let has_fewer_runs = |strokes: &Reading| strokes.figure.runs().len() < reading.figure.runs().len();
        let Some(strokes) = strokes.filter(has_fewer_runs) else { return reading };
        // Rings within rings are more often meant as filled shapes, one on another.
        let is_yes = are_joined_strokes(&strokes.figure, &reading.figure);
        let (mut likelier, other) = if is_yes { (strokes, reading) } else { (reading, strokes) };
        let doubt = Doubt { is_yes, ..Doubt::new(edge, DoubtKind::StrokesOrEdges) };
        likelier.doubts.insert(0, doubt.with_alternative(Some(other)));
        likelier
    }

    /// Starts again with passes no finer than `focus`, and returns the figure if it encloses a region.
    fn read_closed_figure(&mut self, focus: Focus) -> Option<Reading> {
        self.max_scale = focus.scale;
        self.passes.clear();
        self.add_pass(focus, 1.0)?;
        self.refine(focus)?.ok().filter(|reading| reading.figure.region_count() > 0)
    }
}

/// Whether `strokes` is one connected figure, with a region for each hole that `edges` outlines. The band around the
/// holes is one more region of `edges`, if its outer edge was traced.
fn are_joined_strokes(strokes: &Figure, edges: &Figure) -> bool {
    let hole_count = strokes.region_count();
    (strokes.is_subdivided() || hole_count == 1)
        && (hole_count..=hole_count + 1).contains(&edges.region_count())
}

/// One edge of a stroke and the stroke's width, in picture pixels, if `canvas` shows that most runs of `reading` are
/// the edges of strokes of that width.
fn bold_stroke(reading: &Reading, canvas: &Canvas) -> Option<(Segment, f64)> {
    let image = DetailImage::new(canvas.image.clone(), canvas.bounds());
    let measure = |run: &Segment| {
        let [from, to] = [run.from, run.to].map(|end| reading.locate(end));
        let width = width_beside(Segment::new(canvas.to_canvas(from), canvas.to_canvas(to)), &image)?;
        (width > TARGET_WIDTH_PX).then(|| (Segment::new(from, to), width / canvas.view.scale))
    };
    let runs = reading.figure.runs();
    let mut edges: Vec<_> = runs.iter().filter_map(measure).collect();
    let typical = median(edges.iter().map(|edge| edge.1));
    edges.retain(|edge| ratio(edge.1, typical) < MAX_WIDTH_RATIO);
    (edges.len() as f64 > MIN_EDGE_FRACTION * runs.len() as f64).then(|| (edges[0].0, typical))
}

/// The width of the stroke that `edge` is an edge of, if it is one. Lengths are in canvas pixels.
fn width_beside(edge: Segment, image: &DetailImage) -> Option<f64> {
    let across = (edge.to - edge.from).unit().perpendicular();
    let max_width = MAX_WIDTH_OF_LENGTH * edge.length();
    // Other strokes may join it at any one place.
    let starts = [0.25, 0.5, 0.75].map(|fraction| edge.from.towards(edge.to, fraction));
    let widths = starts.into_iter().flat_map(|start| [(start, across), (start, -across)]);
    widths.filter_map(|(start, step)| band_width(start, step, max_width, image)).reduce(f64::min)
}

/// The width of the band of one colour that begins at `start` in the direction of the unit `step`, if it has the same
/// paper on both sides.
fn band_width(start: Point, step: Point, max_width: f64, image: &DetailImage) -> Option<f64> {
    let colour = |distance: f64| image.colour(start + step * distance);
    let [paper, ink] = [-LINE_WIDTH_PX, LINE_WIDTH_PX].map(colour);
    let contrast = (ink - paper).amax();
    if contrast < MIN_CONTRAST {
        return None;
    }
    let is_like = |a: Colour, b: Colour| (a - b).amax() < contrast / 3.0;
    let mut distances = (LINE_WIDTH_PX as u32..max_width as u32).map(f64::from);
    let width = distances.find(|&distance| !is_like(colour(distance), ink))?;
    is_like(colour(width + LINE_WIDTH_PX), paper).then_some(width)
}
