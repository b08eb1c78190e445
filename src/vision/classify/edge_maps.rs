//! Rasterises the edge detector's lines on the canvas, as wide as the network draws its own, so that both can be
//! sampled along a span in the same way.

use crate::vision::edges::Edges;
use crate::vision::heatmaps::{Heatmap, LINE_WIDTH_PX};
use gridcount_figure::geometry::Segment;

/// Value, from 0 to 1, drawn between dashes and along the picture's edge, where a line may be though no edge shows.
/// A higher value treats those places as solid lines; a lower one treats them as gaps.
const UNKNOWN_LEVEL: f32 = 0.6;

/// The edge detector's lines as images the size of the canvas.
pub struct EdgeMaps {
    /// 1 on every edge line.
    pub all: Heatmap,
    /// On the edge lines that joined the graph, the probability that they are sides.
    pub admitted: Heatmap,
    /// The size of one detector pixel, in canvas pixels.
    pub pixel: f64,
}

impl EdgeMaps {
    /// Draws all the `edges`, and the `admitted` segments with their probabilities.
    pub fn new(size: [usize; 2], edges: &Edges, admitted: &[(Segment, f64)]) -> Self {
        let draw = |map: &mut Heatmap, segment: Segment, level: f32| {
            map.update_near(segment, LINE_WIDTH_PX / 2.0, |value| value.max(level));
        };
        let mut maps = Self { all: Heatmap::zeros(size), admitted: Heatmap::zeros(size), pixel: edges.pixel };
        for line in &edges.lines {
            line.intervals.iter().for_each(|&stretch| draw(&mut maps.all, line.part(stretch), 1.0));
            line.dash_gaps().for_each(|gap| draw(&mut maps.all, line.part(gap), UNKNOWN_LEVEL));
        }
        edges.rim.iter().for_each(|&side| draw(&mut maps.all, side, UNKNOWN_LEVEL));
        admitted
            .iter()
            .for_each(|&(segment, probability)| draw(&mut maps.admitted, segment, probability as f32));
        maps
    }
}
