//! One look: what the network says of a part of the picture, at one scale.

use super::{Canvas, Map, View, features, network};
use crate::vision::Setting;
use gridcount_picture::Picture;

/// The share of a canvas that corners cover when they are about 9 pixels apart, which is closer than the network suits.
const SWAMPED: f64 = 0.15;
/// The share that they cover where the network has taken noise for a grid. A lower value gives up on a fine grid.
const SATURATED: f64 = 0.35;

/// For each pixel of a canvas, the probability that it is on that part of a figure.
#[derive(Clone)]
pub struct Maps {
    pub lines: Map,
    pub circles: Map,
    pub corners: Map,
}

#[derive(Clone)]
pub struct Look {
    pub canvas: Canvas,
    pub maps: Maps,
    pub dots: Map,
    /// From 0 to 1: how firmly the maps show the lines that they show at all. The network wavers where a figure is
    /// too coarse or too fine for it.
    pub firmness: f64,
}

impl Look {
    /// The view lies within the setting's limits. None if the reading was cancelled.
    pub fn take(picture: &Picture, view: View, setting: Setting) -> Option<Self> {
        let canvas = Canvas::new(picture, view, setting.limits).filter(|_| !setting.cancel.is_cancelled())?;
        let [lines, circles, corners, dots] = network::maps(features::of(&canvas), view.mirrored);
        let (mut sum, mut squares) = (1.0, 1.0);
        for map in [&lines, &circles] {
            map.lit(0.0)
                .map(|i| f64::from(map.values[i]))
                .for_each(|p| (sum, squares) = (sum + p, squares + p * p));
        }
        Some(Self { canvas, maps: Maps { lines, circles, corners }, dots, firmness: squares / sum })
    }

    /// Whether it sees corners all over, as it does where print or lines are too fine for it.
    pub fn is_swamped(&self) -> bool {
        self.corner_share() > SWAMPED
    }

    /// Whether it sees little but corners, so that there is nothing to trace.
    pub fn is_saturated(&self) -> bool {
        self.corner_share() > SATURATED
    }

    fn corner_share(&self) -> f64 {
        f64::from(self.maps.corners.values.iter().sum::<f32>()) / self.canvas.bounds().area()
    }

    pub fn scale(&self) -> f64 {
        self.canvas.view.scale
    }
}
