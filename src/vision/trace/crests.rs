//! The crest of a map: where each line lies to a fraction of a pixel, and which way it runs.
//!
//! This is edge detection on the learned map, so captions, shadows and grain have no edges in it.

use super::pixel_map::PixelMap;
use crate::vision::evidence::Map;
use gridcount_figure::geometry::{Axis, Point};

/// The least probability at which a line is followed, to be judged later. Lower follows the network's every
/// guess; higher never asks about a faint side.
pub const FAINTEST: f64 = 0.12;
/// A lone line's map has died away this many canvas pixels to its side.
const FLANK: f64 = 2.6;

/// The most crowding that a lit flank shows. A line that a coarser look has blurred is still worth following.
const BLURRED: f64 = 0.45;

/// A point on the middle of a line.
#[derive(Clone, Copy, Debug)]
pub struct Crest {
    pub at: Point,
    pub along: Point,
    /// From 0 to 1: how far `at` can be trusted. It is low where lines cross or run together.
    pub weight: f64,
}

impl Crest {
    pub fn axis(&self) -> Axis {
        Axis { origin: self.at, along: self.along }
    }
}

pub type Crests = PixelMap<Crest>;

pub fn find(map: &Map) -> Crests {
    let mut crests = Crests::new(map.size);
    if map.lit(FAINTEST as f32).next().is_none() {
        return crests;
    }
    let (smooth, [width, height]) = (map.smoothed(), map.size);
    let inner = 2 * width..(height - 2) * width;
    for i in
        smooth.lit(FAINTEST as f32).filter(|&i| inner.contains(&i) && (1..width - 1).contains(&(i % width)))
    {
        let near =
            |dx: isize, dy: isize| f64::from(smooth.values[i.wrapping_add_signed(dy * width as isize + dx)]);
        let slope = Point::new(near(1, 0) - near(-1, 0), near(0, 1) - near(0, -1)) / 2.0;
        let (xx, yy) =
            (near(1, 0) + near(-1, 0) - 2.0 * near(0, 0), near(0, 1) + near(0, -1) - 2.0 * near(0, 0));
        let xy = (near(1, 1) + near(-1, -1) - near(1, -1) - near(-1, 1)) / 4.0;
        // The map falls away fastest across the line, and hardly at all along it.
        let skew = Point::new((xx - yy) / 2.0, xy);
        let (fall, fall_along) = (skew.length() - (xx + yy) / 2.0, -skew.length() - (xx + yy) / 2.0);
        if fall <= 0.0 || skew.length() == 0.0 {
            continue;
        }
        // Half the angle of `skew`, without the cost of finding that.
        let along = if skew.x > 0.0 {
            Point::new(skew.length() + skew.x, skew.y)
        } else {
            Point::new(skew.y, skew.length() - skew.x)
        }
        .unit();
        let shift = along.turned() * (slope.dot(along.turned()) / fall);
        if shift.x.abs().max(shift.y.abs()) < 0.6 {
            let pixel = Point::new((i % width) as f64, (i / width) as f64);
            let at = pixel + shift;
            let flank = map.at(at + along.turned() * FLANK).max(map.at(at - along.turned() * FLANK));
            let crowding = ((flank / near(0, 0)).min(BLURRED) + (fall_along / fall).abs()).min(0.9);
            crests.insert(pixel, Crest { at, along, weight: near(0, 0) * (1.0 - crowding).powi(3) });
        }
    }
    crests
}
