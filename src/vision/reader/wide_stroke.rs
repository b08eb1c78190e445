//! Tells from the pixels whether the lines of a reading are only the edges of wide strokes, and measures those strokes.

use crate::reading::Reading;
use crate::vision::heatmaps::{Canvas, Colour, DetailImage};
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Hull, Point, Segment};
use gridcount_figure::stats::{median, ratio};

/// Distance from an edge at which the colours beside it are sampled, in canvas pixels. A higher value steps over narrow
/// strokes; a lower one samples the edge's own blur or outline.
const CLEARANCE_PX: u32 = 3;
/// Smallest width of a stroke, in canvas pixels. A higher value misses the strokes of a small figure; a lower one takes
/// a line that is traced a little off centre for an edge.
const MIN_WIDTH_PX: f64 = 8.0;
/// Largest width of a stroke, as a fraction of the length of its edge. A higher value takes the squares of a chessboard
/// for strokes; a lower one takes the cells of a very bold grid for tiles without a doubt.
const MAX_WIDTH_OF_LENGTH: f64 = 0.7;
/// Largest ratio of a stroke's width to the typical one. A higher value takes the gaps between scattered shapes for
/// strokes; a lower one misses a pen that varies.
const MAX_WIDTH_RATIO: f64 = 1.3;
/// Smallest fraction of a figure's runs that are the edges of such strokes. A higher value misses strokes that the
/// picture's edge cuts; a lower one reads a figure with one bold part again.
const MIN_EDGE_FRACTION: f64 = 0.7;
/// Largest depth of an outer run within the figure's convex hull, as a fraction of its length. A higher value takes in
/// inner runs; a lower one misses tiles that are not quite in line.
const MAX_OUTER_DEPTH: f64 = 0.1;
/// Smallest contrast of a stroke, in levels out of 255. A higher value misses pale strokes; a lower one finds them in
/// grain.
const MIN_CONTRAST: f32 = 30.0;

/// What lies between the two edges of a stroke.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    /// Ink of one colour.
    Solid,
    /// Paper, between two thin lines.
    Hollow,
}

/// A stroke that is so wide that its edge was read as a line. Lengths are in picture pixels.
#[derive(Clone, Copy)]
pub struct WideStroke {
    pub edge: Segment,
    pub width: f64,
    pub fill: Fill,
}

impl WideStroke {
    /// One of the strokes, if `canvas` shows that most runs of `reading` are the edges of strokes that are alike.
    pub fn typical(reading: &Reading, canvas: &Canvas) -> Option<Self> {
        // The edges of strokes make separate outlines.
        if reading.figure.is_subdivided() {
            return None;
        }
        let image = DetailImage::new(canvas.image.clone(), canvas.bounds());
        let runs = reading.figure.runs();
        let most_with = |fill: Fill| {
            let measure = |run: &Segment| {
                let [from, to] = [run.from, run.to].map(|end| reading.locate(end));
                let width =
                    width_beside(Segment::new(canvas.to_canvas(from), canvas.to_canvas(to)), fill, &image)?;
                Some(Self { edge: Segment::new(from, to), width: width / canvas.view.scale, fill })
            };
            let strokes: Vec<_> = runs.iter().filter_map(|run| Some((run, measure(run)?))).collect();
            let width = median(strokes.iter().map(|(_, stroke)| stroke.width));
            let (edges, alike): (Vec<_>, Vec<_>) = strokes
                .into_iter()
                .filter(|(_, stroke)| ratio(stroke.width, width) < MAX_WIDTH_RATIO)
                .unzip();
            are_most_runs(&edges, &reading.figure).then(|| Self { width, ..alike[0] })
        };
        most_with(Fill::Solid).or_else(|| most_with(Fill::Hollow))
    }
}

/// Whether `edges` are most runs of `figure`, and of those on its outside. The gaps between tiles are as even as strokes,
/// but there are none around the outside.
fn are_most_runs(edges: &[&Segment], figure: &Figure) -> bool {
    if edges.len() as f64 <= MIN_EDGE_FRACTION * figure.runs().len() as f64 {
        return false;
    }
    let hull = Hull::around(figure.corners().iter().copied());
    let is_outer = |run: &Segment| hull.depth(run.middle()) < MAX_OUTER_DEPTH * run.length();
    let outer_edge_count = edges.iter().filter(|run| is_outer(run)).count();
    2 * outer_edge_count >= figure.runs().iter().filter(|run| is_outer(run)).count()
}

/// The width of the stroke that `edge` is an edge of, if it is one. Lengths are in canvas pixels.
fn width_beside(edge: Segment, fill: Fill, image: &DetailImage) -> Option<f64> {
    let across = (edge.to - edge.from).unit().perpendicular();
    let max_width = MAX_WIDTH_OF_LENGTH * edge.length();
    // Other strokes may join it at any one place.
    let starts = [0.25, 0.5, 0.75].map(|fraction| edge.from.towards(edge.to, fraction));
    let rays = starts.into_iter().flat_map(|start| [(start, across), (start, -across)]);
    let widths = rays.filter_map(|(start, step)| width_along(start, step, max_width, fill, image));
    widths.reduce(f64::min).filter(|&width| width > MIN_WIDTH_PX)
}

/// The width of the stroke that begins at `start` in the direction of the unit `step`, if it has the same paper on both
/// sides.
fn width_along(start: Point, step: Point, max_width: f64, fill: Fill, image: &DetailImage) -> Option<f64> {
    let colour = |distance: f64| image.colour(start + step * distance);
    let clearance = f64::from(CLEARANCE_PX);
    let [paper, on_edge, inside] = [-clearance, 0.0, clearance].map(colour);
    let contrast = (if fill == Fill::Solid { inside } else { on_edge } - paper).amax();
    let is_like = |a: Colour, b: Colour| (a - b).amax() < contrast / 3.0;
    if contrast < MIN_CONTRAST || (fill == Fill::Hollow && !is_like(inside, paper)) {
        return None;
    }
    let mut distances = (CLEARANCE_PX..max_width as u32).map(f64::from);
    let width = distances.find(|&distance| !is_like(colour(distance), inside))?;
    // The far edge of a hollow stroke is a line, with a width of its own.
    let beyond = width + if fill == Fill::Solid { clearance } else { 2.0 * clearance };
    is_like(colour(beyond), paper).then_some(width)
}
