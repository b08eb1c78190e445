//! Gathers the lines of a picture from both detectors, and repairs what they are known to get wrong.
//!
//! ```text
//! edge_features   adds the edge lines that the classifier takes for sides
//! borders         adds pale borders between two colours, and the outline of a block of `tiles`
//! hidden          adds sides that lettering touches
//! echoes          replaces the rims and shadows of strokes by their centre lines
//! hatching        drops the lines that only shade a region
//! rounded         drops the arcs of rounded corners
//! nodes           extends lines to the centres of the rings or discs that they end on
//! dashes          adds lines of short dashes
//! ```

use std::sync::Arc;

use super::edge_maps::EdgeMaps;
use super::nodes::Nodes;
use super::rounded::RoundedCorners;
use super::{
    DrawingStyle, EDGE_CLASSIFIER, EdgeCandidates, borders, classify_all, dashes, echoes, hatching, hidden,
    probability,
};
use crate::vision::constraints::UserConstraints;
use crate::vision::edges::Edges;
use crate::vision::fusion;
use crate::vision::graph::Crossings;
use crate::vision::heatmaps::{Canvas, DetailImage, FusedHeatmaps};
use crate::vision::trace::{Line, TracedCurves};
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;

/// Smallest probability at which an edge line that the network did not see joins the graph. A higher value drops
/// lines without raising a doubt; a lower one cuts the sides into many short spans.
const MIN_EDGE_PROBABILITY: f64 = 0.3;

/// Everything that has been detected and measured in a picture before any choice is made, and the user's
/// corrections.
#[derive(Clone)]
pub struct Observations {
    pub fused: Arc<FusedHeatmaps>,
    /// The lines of both detectors, and the ellipses.
    pub curves: TracedCurves,
    pub edge_maps: Arc<EdgeMaps>,
    /// The borders between colours that the network overlooked.
    pub(super) borders: Vec<Segment>,
    /// The sides that lettering hides from both detectors.
    pub(super) hidden_sides: Vec<Segment>,
    pub rounded_corners: RoundedCorners,
    pub nodes: Nodes,
    pub detail_image: Arc<DetailImage>,
    pub crossings: Crossings,
    pub style: DrawingStyle,
    /// Whether the picture has a camera's grain.
    pub is_photo: bool,
    pub constraints: UserConstraints,
}

impl Observations {
    /// Traces the `fused` heatmaps, adds the `edges` that may be sides, and measures the crossings and the drawing
    /// style.
    pub fn new(fused: FusedHeatmaps, picture: &Picture, edges: &Edges) -> Self {
        let (canvas, map) = (fused.canvas(), &fused.maps.lines);
        let edges = edges.on_canvas(canvas);
        let ruled = fusion::ruled_lines(&edges);
        let (mut curves, detail_image) = rayon::join(
            || TracedCurves::trace(&fused.maps, canvas.bounds(), &ruled),
            || DetailImage::from_canvas(picture, canvas),
        );
        let mut admitted = Vec::new();
        let mut admit = |curves: &mut TracedCurves, segments: Vec<(Segment, f64)>| {
            curves.add(&segments);
            admitted.extend(segments);
        };
        let certain =
            |segments: &[Segment]| segments.iter().map(|&segment| (segment, 1.0)).collect::<Vec<_>>();

        let edge_candidates = EdgeCandidates::new(&fused, &detail_image, &edges, &curves.lines);
        let borders = borders::overlooked(&edges, &curves.lines, map, &detail_image);
        admit(&mut curves, [likely_sides(&edge_candidates), certain(&borders)].concat());
        let hidden_sides = hidden::overlooked(&edges, &curves.lines, map, &detail_image);
        admit(&mut curves, certain(&hidden_sides));
        // The sides of a box need none of the repairs that follow.
        let box_sides: Vec<_> = curves.lines.extract_if(.., |line| line.freehand_box.is_some()).collect();
        let centre_lines = echoes::replace(&mut curves.lines, &edges, &detail_image);
        admit(&mut curves, centre_lines);
        hatching::remove(&mut curves.lines, &edges);
        let rounded_corners = RoundedCorners::find(&edges, map, &detail_image);
        curves.lines.retain(|line| !rounded_corners.is_arc(line));
        let nodes = Nodes::find(&edges.rings, &curves.ellipses, &fused.maps);
        nodes.repair(&mut curves);
        admit(&mut curves, certain(&nodes.sides));
        for Segment { from, to } in fusion::split_at_kinks(&mut curves.lines, &ruled) {
            curves.lines.push(Line::straight(&mut curves.ridge_points, [from, to], 1.0));
        }
        fusion::make_exact(&mut curves.lines, &edges, |p| rounded_corners.contain(p));
        curves.lines.splice(..0, box_sides);

        let mut crossings = Crossings::find(&curves.lines);
        let style = DrawingStyle::measure(
            &fused,
            &detail_image,
            &curves.lines,
            &crossings,
            edge_candidates.widest_stroke,
        );
        // In a photo of a sketch, a row of handwriting can pass for dashes.
        if !edges.is_photo || style.is_ruled() {
            let dashed = dashes::overlooked(&crossings, &curves.lines, &detail_image, style.contrast);
            if !dashed.is_empty() {
                admit(&mut curves, certain(&dashed));
                crossings = Crossings::find(&curves.lines);
            }
        }
        Self {
            edge_maps: EdgeMaps::new(canvas.size, &edges, &admitted).into(),
            fused: fused.into(),
            curves,
            borders,
            hidden_sides,
            rounded_corners,
            detail_image: detail_image.into(),
            crossings,
            style,
            is_photo: edges.is_photo,
            nodes,
            constraints: UserConstraints::default(),
        }
    }

    pub fn canvas(&self) -> &Canvas {
        self.fused.canvas()
    }

    /// Converts two points of the canvas to a segment in picture pixels.
    pub fn place(&self, ends: [Point; 2]) -> Segment {
        Segment::new(self.canvas().to_picture(ends[0]), self.canvas().to_picture(ends[1]))
    }
}

/// The edge lines that the classifier admits to the graph, each with its probability of being a side.
fn likely_sides(edge_candidates: &EdgeCandidates) -> Vec<(Segment, f64)> {
    let count = edge_candidates.candidates.len();
    let log_odds = classify_all(&EDGE_CLASSIFIER, count, |index| edge_candidates.features(index));
    let candidates = edge_candidates.candidates.iter().zip(log_odds);
    candidates
        .map(|(candidate, log_odds)| (candidate.segment, probability(log_odds)))
        .filter(|candidate| candidate.1 > MIN_EDGE_PROBABILITY)
        .collect()
}
