//! The one measure by which readings compete: how much of the evidence a figure fails to explain.

use std::f64::consts::TAU;

use super::groups::Group;
use super::pool::Pool;
use super::sides::Side;
use crate::geometry::{Bounds, Point};
use crate::vision::look::Look;
use crate::vision::trace::Oval;
use crate::vision::trace::marks::Mark;

/// A side explains the marks within this many canvas pixels. Fewer blame it for where other looks put it; more
/// let it explain its neighbour.
const EXPLAINS: f64 = 2.9;

/// The probability at which a line is as well drawn as left out. It is under a half because the map is faint on
/// thin lines that are real. Lower rewards a look for tracing clutter; higher for losing such lines.
const EVEN: f64 = 0.35;

/// The places around a circle at which it is judged. Fewer may all fall where it touches lines; more cost time.
const STATIONS: u32 = 24;

/// The pixels of a look's canvas that a figure's sides explain.
pub struct Cover<'a> {
    look: &'a Look,
    pixels: Vec<bool>,
}

impl<'a> Cover<'a> {
    /// `scale` is that of the evidence to be explained. The coarser it is, the farther a side reaches.
    pub fn new(look: &'a Look, spans: impl Iterator<Item = usize>, scale: f64) -> Self {
        let reach = (EXPLAINS * (look.scale() / scale).max(1.0)) as isize;
        let [width, height] = look.canvas().size;
        let mut pixels = vec![false; width * height];
        for p in spans.flat_map(|span| look.graph.course(span, &look.lines)) {
            let around = |at: f64, len: usize| {
                let [low, high] =
                    [-reach, reach + 1].map(|by| (at.round() as isize + by).clamp(0, len as isize));
                low as usize..high as usize
            };
            around(p.y, height).for_each(|y| pixels[y * width..][around(p.x, width)].fill(true));
        }
        Self { look, pixels }
    }

    /// Whether a point of the picture is explained.
    pub fn explains(&self, p: Point) -> bool {
        let (p, [width, height]) = (self.look.canvas().to_canvas(p), self.look.canvas().size);
        let (x, y) = ((p.x + 0.5) as usize, (p.y + 0.5) as usize);
        x < width && y < height && self.pixels[y * width + x]
    }
}

/// A point of the picture that the looks together take for a line, with the length of line that it stands for,
/// in picture pixels, times its worth.
pub struct Claim {
    pub at: Point,
    pub weight: f64,
}

/// From -1 to 1: what it is worth to draw a line where the map is `lit` so much.
fn worth(lit: f64) -> f64 {
    (lit / EVEN - 1.0).min(1.0)
}

/// All that a figure within `region` of the picture has to explain.
pub fn claims(pool: &Pool, region: Bounds) -> Vec<Claim> {
    let weights: f64 = pool.looks.iter().map(|(_, weight)| weight).sum();
    let of_look = |&(look, weight): &(&Look, f64)| {
        let inside = look.marks.iter().filter(|mark| region.depth(look.to_picture(mark.at)) > 0.0);
        let claim = |mark: &Mark| Claim {
            at: look.to_picture(mark.at),
            weight: worth(pool.line_at(look, mark.at, mark.along)) * weight / weights / look.scale(),
        };
        inside.map(claim).filter(|claim| claim.weight > 0.0).collect::<Vec<_>>()
    };
    pool.looks.iter().flat_map(of_look).collect()
}

/// The length, in picture pixels, of line that is left over, and of side that has no line.
pub fn misfit(cover: &Cover, group: &Group, sides: &[Side], claims: &[Claim]) -> f64 {
    let left_over: f64 =
        claims.iter().filter(|claim| !cover.explains(claim.at)).map(|claim| claim.weight).sum();
    let made_up: f64 =
        group.spans().map(|s| cover.look.graph.length(s) * (-worth(sides[s].lit)).max(0.0)).sum();
    left_over + made_up / cover.look.scale()
}

/// The same for circles: of those that any look found, the length that `own` lacks or has made up.
pub fn round_misfit(own: &Look, pool: &Pool) -> f64 {
    let angles = || (0..STATIONS).map(|k| TAU * f64::from(k) / f64::from(STATIONS));
    let misfit = |look: &Look, oval: &Oval| {
        let lit = angles().map(|angle| {
            pool.circle_at(look, oval.at(angle), (oval.at(angle) - oval.centre).unit().turned())
        });
        let worth = worth(lit.sum::<f64>() / f64::from(STATIONS));
        let points = angles().map(|angle| own.canvas().to_canvas(look.to_picture(oval.at(angle))));
        let shared = points.filter(|&point| own.ovals.iter().any(|oval| oval.passes(point))).count();
        let is_found = 2 * shared > STATIONS as usize;
        TAU * oval.radius() / look.scale() * (if is_found { -worth } else { worth }).max(0.0)
    };
    let all = pool.looks.iter().flat_map(|&(look, _)| look.ovals.iter().map(move |oval| misfit(look, oval)));
    all.sum::<f64>() / pool.looks.len() as f64
}
