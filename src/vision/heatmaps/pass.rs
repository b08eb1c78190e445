//! One pass: a single run of the line network over a part of the picture, at one scale.
//!
//! A picture and a [`View`] go in; the canvas, its heatmaps and a measure of their confidence come out.

use super::{Canvas, Heatmap, View, features, network};
use gridcount_figure::Cancel;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// Mean of the corner heatmap above which a pass is too coarse for the picture. Corners about 9 pixels apart reach
/// it. A higher value traces detail that the network cannot resolve; a lower one discards usable passes.
const MAX_RESOLVED_CORNER_COVERAGE: f64 = 0.15;
/// Mean of the corner heatmap above which the network has taken noise for a grid. A higher value spends time on
/// tracing noise; a lower one gives up on a fine grid.
const MAX_TRACEABLE_CORNER_COVERAGE: f64 = 0.35;

/// The heatmaps of the three parts of a line figure.
#[derive(Clone)]
pub struct Heatmaps {
    pub lines: Heatmap,
    pub circles: Heatmap,
    pub corners: Heatmap,
}

impl Heatmaps {
    /// The probability of a stroke at `p`, straight or round. The network may split one stroke between the two.
    pub fn stroke_at(&self, p: Point) -> f64 {
        self.lines.at(p) + self.circles.at(p)
    }
}

/// The network's output for one canvas.
#[derive(Clone)]
pub struct Pass {
    pub canvas: Canvas,
    pub maps: Heatmaps,
    /// The heatmap of dots. It is not fused with those of other passes.
    pub dots: Heatmap,
    /// How close the non-zero line and circle probabilities are to 1, from 0 to 1. It is low where the figure is
    /// too coarse or too fine for the network.
    pub confidence: f64,
}

impl Pass {
    /// Runs the network on a `view`, which lies within `limits`, the part of the picture that may be read. Returns
    /// `None` if the reading was cancelled or the view has no pixels.
    pub fn run(picture: &Picture, view: View, limits: Bounds, cancel: &Cancel) -> Option<Self> {
        let canvas = Canvas::new(picture, view, limits).filter(|_| !cancel.is_cancelled())?;
        let [lines, circles, corners, dots] =
            network::predict(features::input_tensor(&canvas), view.mirrored);
        let (mut sum, mut sum_of_squares) = (1.0, 1.0);
        for map in [&lines, &circles] {
            for index in map.indices_above(0.0) {
                let probability = f64::from(map.values[index]);
                sum += probability;
                sum_of_squares += probability * probability;
            }
        }
        Some(Self {
            canvas,
            maps: Heatmaps { lines, circles, corners },
            dots,
            confidence: sum_of_squares / sum,
        })
    }

    /// Whether the network sees corners all over, as it does where print or lines are too fine for this scale.
    pub fn is_too_coarse(&self) -> bool {
        self.corner_coverage() > MAX_RESOLVED_CORNER_COVERAGE
    }

    /// Whether the network sees little but corners, so that there is nothing to trace.
    pub fn is_saturated(&self) -> bool {
        self.corner_coverage() > MAX_TRACEABLE_CORNER_COVERAGE
    }

    /// The mean of the corner heatmap over the picture.
    fn corner_coverage(&self) -> f64 {
        f64::from(self.maps.corners.values.iter().sum::<f32>()) / self.canvas.bounds().area()
    }

    /// Canvas pixels per picture pixel.
    pub fn scale(&self) -> f64 {
        self.canvas.view.scale
    }
}
