//! The reading is laid over the evidence, to find what it leaves unexplained.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use super::candidate::Candidate;
use super::evidence::{LINE_WIDTH, Map};
use super::flat::PHOTOGRAPHED;
use super::graph::crossings::TOUCH;
use super::judge::{Case, Ink, Judged};
use crate::reading::{Doubt, DoubtKind};
use gridcount_figure::geometry::{Bounds, Hull, Point, Segment, polygon};

/// The map is sure of a line or a corner above this probability.
const SURE: f64 = 0.7;
/// A line was left out if so many of its crests are, and a shape if so many corners are.
const LOOSE_CRESTS: usize = 8;
const LONE_CORNERS: usize = 3;
/// An edge in the picture is of the figure's ink if it has this share of that ink's contrast.
const INK: f64 = 0.5;
/// The spread of loose ink is measured in blocks of so many canvas pixels.
const BLOCK: f64 = 6.0 * TOUCH;

/// The sides of a box in the figure's own ink that runs along the edge of a whole picture, around the `figure`. The network takes
/// any such box for a frame.
pub fn frame(case: &Case, figure: Bounds) -> Option<Vec<Segment>> {
    let edges = (1..=2 * TOUCH as u8).map(|inset| case.close_up.bounds.grown(-f64::from(inset)));
    let mut around = edges.filter(|edge| case.canvas().place_of(edge.grown(-TOUCH)).holds(figure));
    around.find_map(|edge| {
        let corners = edge.corners();
        let is_inked = |[from, to]: [Point; 2]| {
            let course = Vec::from_iter((1..8).map(|k| from.towards(to, f64::from(k) / 8.0)));
            Ink::along(&case.close_up, &course).stroke > SURE * case.style.contrast
        };
        // With a caption or anything else inside it, it is plainly a frame.
        let (inside, figure) = (edge.grown(-2.0 * TOUCH), figure.grown(TOUCH / case.evidence.scale()));
        let is_bare = |p: Point| {
            figure.depth(case.canvas().to_picture(p)) > 0.0
                || f64::from((case.close_up.colour(p) - case.close_up.colour(inside.min)).amax())
                    < INK * case.style.contrast
        };
        let mut pixels = pixels(case.canvas().size).filter(|&p| inside.depth(p) > 0.0);
        (polygon::sides(&corners).all(is_inked) && pixels.all(is_bare))
            .then(|| polygon::sides(&corners).map(|side| case.place(side)).collect())
    })
}

fn pixels([width, height]: [usize; 2]) -> impl Iterator<Item = Point> {
    (0..height).flat_map(move |y| (0..width).map(move |x| Point::new(x as f64, y as f64)))
}

pub struct Check<'a> {
    case: &'a Case,
    best: &'a Candidate,
    /// That of the main figure.
    outline: Hull,
}

impl<'a> Check<'a> {
    pub fn new(case: &'a Case, best: &'a Candidate) -> Self {
        let outline = Hull::around(best.main().spans().flat_map(|span| best.judged.graph.ends(span)));
        Self { case, best, outline }
    }

    pub fn may_hide_details(&self) -> bool {
        self.has_narrows() || self.has_loose_ink()
    }

    /// Whether the picture's own pixels show ink within the figure that no side lies on. It may be writing, or a
    /// detail that was too fine for the looks.
    fn has_loose_ink(&self) -> bool {
        let Case { close_up, style, .. } = self.case;
        let cover = self.cover(style.pen / 2.0 + LINE_WIDTH, |span| self.best.drawn[span]);
        let is_edge = |p: Point| {
            let steps =
                [Point::new(0.5, 0.0), Point::new(0.0, 0.5), Point::new(-0.5, 0.0), Point::new(0.0, -0.5)];
            steps.iter().any(|&step| {
                f64::from((close_up.colour(p + step * 2.0) - close_up.colour(p + step)).amax())
                    > INK * style.contrast
            })
        };
        let loose =
            pixels(cover.size).filter(|&p| cover.at(p) == 0.0 && is_edge(p) && self.outline.depth(p) > 0.0);
        let blocks = Vec::from_iter(loose.map(|p| [p.x, p.y].map(|at| (at / BLOCK) as u32)));
        // Specks that lie all over are the paper's.
        blocks.len() > LONE_CORNERS
            && 2.0 * BTreeSet::from_iter(blocks).len() as f64 * BLOCK * BLOCK < self.outline.area()
    }

    /// Whether two corners of the figure's sides are so close that the maps may have run them together.
    fn has_narrows(&self) -> bool {
        let graph = &self.best.judged.graph;
        let arms = graph.arms((0..graph.spans.len()).filter(|&span| self.best.drawn[span]));
        let is_reached = |&corner: &usize| arms[corner].len() > 1;
        (0..graph.spans.len())
            .any(|span| graph.length(span) < 2.0 * TOUCH && graph.spans[span].corners.iter().all(is_reached))
    }

    /// A line or a shape that the maps are sure of, within the figure, and that the reading lacks.
    pub fn doubt(&self) -> Option<Doubt> {
        let maps = &self.case.evidence.maps;
        if self.best.main().clusters.is_empty() {
            let cover = self.cover(TOUCH, |_| false);
            let crests = self.case.tracing.round_crests.iter().map(|crest| crest.at);
            let at = crests
                .filter(|&p| maps.circles.at(p) > SURE && cover.at(p) == 0.0)
                .nth(LOOSE_CRESTS * LOOSE_CRESTS)?;
            return Some(Doubt::new(self.case.place([at; 2]), DoubtKind::CircleLeftOut));
        }
        let is_loose = |cover: &Map, p: Point| cover.at(p) == 0.0 && self.outline.depth(p) > 0.0;
        let cover = self.cover(TOUCH, |_| true);
        let crests = self.case.tracing.crests.iter().map(|crest| crest.at);
        let line = crests
            .filter(|&p| maps.lines.at(p) > SURE && is_loose(&cover, p))
            .nth(LOOSE_CRESTS)
            .or_else(|| self.lit_span());
        let cover = self.cover(TOUCH, |span| self.best.drawn[span]);
        // The finest look may be the only one that sees it.
        let corners = self.case.evidence.looks[0].0.maps.corners.peaks(SURE as f32 / 2.0);
        let shape = corners.filter(|&p| is_loose(&cover, p)).nth(LONE_CORNERS - 1);
        let (at, kind) =
            line.map(|at| (at, DoubtKind::LineLeftOut)).or(shape.map(|at| (at, DoubtKind::ShapeLeftOut)))?;
        Some(Doubt::new(self.case.place([at; 2]), kind))
    }

    /// The middle of a long span within a sketch's box that is no side, though the maps are sure of it. The tracing
    /// may lose its way on a wobbly line.
    fn lit_span(&self) -> Option<Point> {
        let Judged { graph, lit, .. } = &*self.best.judged;
        let bounds = self.best.main().bounds().grown(graph.pitch / 4.0);
        let left_out = (0..lit.len()).filter(|&span| {
            !self.best.drawn[span] && lit[span] > SURE && graph.length(span) > graph.pitch / 2.0
        });
        let mut middles = left_out.map(|span| graph.middle(span));
        middles.find(|&p| bounds.depth(p) > 0.0).filter(|_| self.best.exact.draft.precision > PHOTOGRAPHED)
    }

    /// 1 within `reach` canvas pixels of the ovals and the `chosen` spans.
    fn cover(&self, reach: f64, is_chosen: impl Fn(usize) -> bool) -> Map {
        let (tracing, graph) = (&self.case.tracing, &self.best.judged.graph);
        let mut cover = Map::blank(self.case.canvas().size);
        let sides = (0..graph.spans.len())
            .filter(|&span| is_chosen(span))
            .flat_map(|span| graph.course(span, &tracing.lines));
        let rims = tracing.ovals.iter().flat_map(|oval| {
            (0..(TAU * oval.radius()) as u32).map(|k| oval.at(f64::from(k) / oval.radius()))
        });
        for p in sides.chain(rims) {
            let [width, height] = cover.size;
            let around = |at: f64, len: usize| {
                ((at - reach).ceil() as usize).min(len)..((at + reach + 1.0) as usize).min(len)
            };
            around(p.y, height).for_each(|y| cover.values[y * width..][around(p.x, width)].fill(1.0));
        }
        cover
    }
}
