//! What all the looks together say of a place.

use crate::geometry::Point;
use crate::vision::evidence::{Canvas, Evidence, Map};
use crate::vision::look::Look;

/// A look counts in full between these factors of the scale that suits the figure, and ever less beyond. A wider range
/// trusts a look that blurs the cells, or sees too little at a time; a narrower leaves one look alone.
const COARSEST: f64 = 0.88;
const FINEST: f64 = 1.3;
/// The power by which a look's weight falls with its scale, and with the firmness of its map: the network wavers
/// where a figure is too coarse or too fine for it. Lower lets such a look blur the rest; higher leaves one alone.
const FALL: i32 = 4;
/// Looks may place a line this many canvas pixels apart. Less makes a sharp line look weak; more credits a
/// span with its neighbour's line.
const DISAGREEMENT: f64 = 0.8;

/// The probability of a line just outside the picture. Lower opens a cell whose corner is cut off; higher invents
/// a border.
const UNSEEN: f64 = 0.5;

/// The looks, each with its weight.
pub struct Pool<'a> {
    pub looks: Vec<(&'a Look, f64)>,
    /// The one that suits the figure.
    pub scale: f64,
}

impl<'a> Pool<'a> {
    pub fn new(looks: &'a [Look], scale: f64) -> Self {
        let weight = |look: &Look| {
            let suits = (look.scale() / scale / COARSEST).min(FINEST * scale / look.scale()).min(1.0);
            (suits * look.firmness).powi(FALL)
        };
        Self { looks: looks.iter().map(|look| (look, weight(look))).collect(), scale }
    }

    /// The canvas that shows a `course` on `own`'s most sharply, and the course on that. So every look's side is
    /// held against the same ink.
    pub fn sharpest(&self, own: &'a Look, course: &[Point]) -> (&'a Canvas, Vec<Point>) {
        let middle = own.to_picture(course[course.len() / 2]);
        let showing = self.looks.iter().filter(|(look, _)| look.canvas().window.depth(middle) > 0.0);
        let look = showing
            .max_by(|a, b| (a.1 * a.0.scale()).total_cmp(&(b.1 * b.0.scale())))
            .map_or(own, |best| best.0);
        (look.canvas(), course.iter().map(|&p| look.canvas().to_canvas(own.to_picture(p))).collect())
    }

    /// The probability that a line of the figure passes through `p`, going `along`. Both are on `own`'s canvas.
    pub fn line_at(&self, own: &Look, p: Point, along: Point) -> f64 {
        self.pooled(own, p, along, |evidence| &evidence.lines)
    }

    /// The same for a circle.
    pub fn circle_at(&self, own: &Look, p: Point, along: Point) -> f64 {
        self.pooled(own, p, along, |evidence| &evidence.circles)
    }

    fn pooled(&self, own: &Look, p: Point, along: Point, map: impl Fn(&Evidence) -> &Map) -> f64 {
        let (p, aside) = (own.to_picture(p), along.turned() * DISAGREEMENT);
        let (mut sum, mut weights) = (0.0, 0.0);
        for &(look, weight) in &self.looks {
            let (p, map) = (look.canvas().to_canvas(p), map(&look.evidence));
            if look.canvas().bounds().depth(p) > -DISAGREEMENT {
                sum += weight * map.at(p).max(map.at(p + aside)).max(map.at(p - aside));
                weights += weight;
            }
        }
        if weights > 0.0 { sum / weights } else { UNSEEN }
    }
}
