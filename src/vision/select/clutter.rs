//! Ink that no piece explains: writing, pictures, and sides that were misread.

use std::f64::consts::TAU;

use super::Scene;
use super::pieces::Piece;
use crate::geometry::Point;
use crate::vision::graph::{Graph, is_arc};

/// The side of a cell of the mask of explained ink, in canvas pixels. Smaller costs time; larger explains
/// away writing beside a line.
const CELL: f64 = 4.0;
/// An arc this long, in canvas pixels, is a drawn curve and no writing. Shorter overlooks large letters;
/// longer takes curves for writing.
const LONG_CURVE: f64 = 50.0;
/// One mark in this many is kept. Keeping more costs time; keeping fewer misses small labels.
const THINNING: usize = 3;
/// Ink weaker than this share of a piece's own is grain to it. Lower counts paper as writing;
/// higher misses pale captions.
const NOTICEABLE: f64 = 0.3;

/// A sample of the marks that lie on no piece.
pub struct Clutter(Vec<(Point, f64)>);

impl Clutter {
    pub fn beside(spans: &[usize], graph: &Graph, scene: &Scene) -> Self {
        let [width, height] = scene.canvas;
        let (columns, rows) = (width / CELL as usize + 1, height / CELL as usize + 1);
        let cell = |x: f64, len: usize| ((x / CELL) as usize).min(len - 1);
        let mut explained = vec![false; columns * rows];
        let spans = spans.iter().map(|&s| &graph.spans[s]);
        let curves = scene.strokes.iter().filter(|s| s.length() > LONG_CURVE && is_arc(s));
        let curves = curves.flat_map(|s| s.knots.windows(2).map(|pair| ([pair[0], pair[1]], s.ink.width)));
        let rings = scene.ovals.iter().flat_map(|oval| {
            (0..32).map(|k| ([k, k + 1].map(|k| oval.at(f64::from(k) * TAU / 32.0)), oval.ink.width))
        });
        for ([from, to], width) in
            spans.map(|s| (s.corners.map(|c| graph.corners[c].at), s.ink.width)).chain(curves).chain(rings)
        {
            let (radius, steps) = (width / 2.0 + CELL, (from.distance(to) / CELL) as usize + 1);
            for p in (0..=steps).map(|k| from.towards(to, k as f64 / steps as f64)) {
                for row in cell(p.y - radius, rows)..=cell(p.y + radius, rows) {
                    explained[row * columns..][cell(p.x - radius, columns)..=cell(p.x + radius, columns)]
                        .fill(true);
                }
            }
        }
        let loose = scene
            .marks
            .iter()
            .step_by(THINNING)
            .filter(|m| !explained[cell(m.at.y, rows) * columns + cell(m.at.x, columns)]);
        Self(loose.map(|m| (m.at, f64::from(m.strength))).collect())
    }

    /// About how many canvas pixels of noticeable ink lie where `here` holds.
    pub fn amount(&self, strength: f64, here: impl Fn(Point) -> bool) -> f64 {
        (THINNING * self.0.iter().filter(|&&(at, s)| s > NOTICEABLE * strength && here(at)).count()) as f64
    }

    /// The loose ink inside `piece`, as a share of its own.
    pub fn inside(&self, piece: &Piece) -> f64 {
        self.amount(piece.ink.strength, |p| piece.bounds.depth(p) > 0.0 && piece.hull.depth(p) > 0.0)
            / piece.length
    }
}
