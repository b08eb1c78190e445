//! The edge detector's lines, drawn on the canvas as the network draws its own.

use crate::vision::edges::Edges;
use crate::vision::evidence::{LINE_WIDTH, Map};
use gridcount_figure::geometry::Segment;

/// The value between dashes and along the picture's edge, where a line may well be though no edge shows.
const UNKNOWN: f32 = 0.6;

pub struct EdgeMaps {
    /// 1 on every one of them.
    pub all: Map,
    /// On those that joined the graph, the probability that they are sides.
    pub admitted: Map,
    /// The side of one searched pixel, in canvas pixels.
    pub pixel: f64,
}

impl EdgeMaps {
    /// Each of the `admitted` segments comes with its probability.
    pub fn new(size: [usize; 2], edges: &Edges, admitted: &[(Segment, f64)]) -> Self {
        let draw = |map: &mut Map, segment: Segment, level: f32| {
            map.change_near(segment, LINE_WIDTH / 2.0, |value| value.max(level));
        };
        let mut maps = Self { all: Map::blank(size), admitted: Map::blank(size), pixel: edges.pixel };
        for line in &edges.lines {
            line.stretches.iter().for_each(|&stretch| draw(&mut maps.all, line.part(stretch), 1.0));
            line.dash_gaps().for_each(|gap| draw(&mut maps.all, line.part(gap), UNKNOWN));
        }
        edges.rim.iter().for_each(|&side| draw(&mut maps.all, side, UNKNOWN));
        admitted
            .iter()
            .for_each(|&(segment, probability)| draw(&mut maps.admitted, segment, probability as f32));
        maps
    }
}
