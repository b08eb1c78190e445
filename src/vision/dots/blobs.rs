//! Finds the compact spots of ink that may be dots.

use crate::geometry::Point;
use crate::stats::ratio;
use crate::vision::blots::Blot;

/// A dot is at most this many times as long as wide, and fills at least this share of its box. Looser takes letters for
/// dots; tighter loses the dabs of a pen.
const LONGEST: f64 = 2.2;
const LEAST_FILLED: f64 = 0.5;
/// The most blobs that are kept. Fewer cut a captioned figure short; more cost time.
const MOST: usize = 2048;

/// A spot of ink, in canvas pixels.
#[derive(Clone, Copy)]
pub struct Blob {
    pub at: Point,
    pub width: f64,
}

/// The `blots` that are compact.
pub fn among(blots: &[Blot]) -> Vec<Blob> {
    let compact = |blot: &Blot| {
        let (bounds, area) = (blot.bounds().grown(0.5), blot.pixels.len() as f64);
        let sum = blot.pixels.iter().fold(Point::default(), |sum, &pixel| sum + pixel);
        (ratio(bounds.size().x, bounds.size().y) < LONGEST && area > LEAST_FILLED * bounds.area())
            .then(|| Blob { at: sum / area, width: area.sqrt() })
    };
    blots.iter().filter_map(compact).take(MOST).collect()
}
