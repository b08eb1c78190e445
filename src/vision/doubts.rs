//! The rivals that come within the margin of the reading, and the evidence that it leaves unexplained.

use std::cell::LazyCell;

use rayon::prelude::*;
use rstar::RTree;

use super::Setting;
use super::candidate::Candidate;
use super::flat::Draft;
use super::judge::sides::{self, Stray, drawn};
use super::judge::{Group, groups, neighbours};
use super::leeway::{CloseCall, Leeway, Matter};
use super::reading::Doubt;
use super::trace::Graph;
use super::trace::lines::MOST_LINES;
use super::verdict::{Entry, MARGIN, Verdict};
use crate::geometry::{Hull, Point, Segment};

/// The most sides that are tried the other way, one by one. More cost time and bury the reader.
const MOST_SIDES: usize = 8;
/// A line from side to side was left out if it is this many canvas pixels long, and the map's mean along it this high.
/// Less doubts the blot at a corner; more overlooks a small cell.
const LEFT_OUT_PIXELS: usize = 4;
const LEFT_OUT_LIT: f64 = 0.75;
/// The same for a line among separate shapes, which may be a side of one more.
const LOOSE_PIXELS: usize = 10;
const LOOSE_LIT: f64 = 0.5;
/// A shape was left out if one look's map shows so many corners, at this probability, that no side reaches. Less doubts
/// the writing in cells; more overlooks a small shape in a large one.
const LONE_CORNERS: usize = 3;
const CORNER_LIT: f32 = 0.5;
/// A figure is a tangle if this share of its sides are under so many canvas pixels long. Stricter doubts a fine
/// drawing; looser believes in corners that nobody can make out.
const CROWDED_SHARE: f64 = 0.1;
const CROWDED_PIXELS: f64 = 4.5;

const OUT_OF_STEP: &str = "lines out of step with the grid";

/// Circles alone have none.
pub fn all(verdict: &Verdict, setting: Setting) -> Vec<Doubt> {
    if verdict.best().main().pieces.is_empty() {
        return Vec::new();
    }
    let inquiry = Inquiry { verdict, best: verdict.best(), setting };
    let mut doubts = inquiry.weak_sides();
    doubts.par_extend(inquiry.close_calls());
    doubts.extend(inquiry.odd_row());
    doubts.extend(inquiry.other_looks());
    doubts.extend(inquiry.left_out().or_else(|| inquiry.lone_corners()));
    doubts.extend(inquiry.disorder());
    doubts
}

struct Inquiry<'a> {
    verdict: &'a Verdict<'a>,
    best: &'a Entry<'a>,
    setting: Setting<'a>,
}

impl Inquiry<'_> {
    fn rival(&self, graph: &Graph, group: &Group, leeway: Leeway) -> Option<Candidate> {
        Candidate::new(self.best.look, graph, group, self.setting, leeway)
    }

    /// The doubt that `spans`, which are all drawn or all left out, are the other way.
    fn flipped(&self, spans: &[usize], what: &'static str) -> Doubt {
        let Entry { look, sides, .. } = self.best;
        let mut drawn = drawn(sides);
        spans.iter().for_each(|&span| drawn[span] ^= true);
        let groups = groups::find(look, &look.graph, sides, &drawn);
        let rival = groups.first().and_then(|main| self.rival(&look.graph, main, Leeway::default()));
        let [from, to] = look.graph.ends(spans[0]).map(|end| look.to_picture(end));
        let with = if spans.len() == 1 { "with it" } else { "with them" };
        let wording = if drawn[spans[0]] { ("without", with) } else { (with, "without") };
        Doubt::new(Segment::new(from, to), what).or(wording, rival.map(|rival| rival.reading()))
    }

    fn weak_sides(&self) -> Vec<Doubt> {
        let Entry { look, sides, .. } = self.best;
        let bounds = self.best.main().bounds().grown(1.0);
        let is_far = |span: usize| look.graph.ends(span).iter().all(|&end| bounds.depth(end) < 0.0);
        let mut close: Vec<_> = (0..sides.len()).filter(|&span| sides[span].odds.abs() < MARGIN).collect();
        // A plain grid is not in doubt for the scraps between it and the next thing on the page.
        let grid =
            Hull::around(self.best.candidate.draft.corners.iter().map(|&p| look.canvas().to_canvas(p)));
        let is_scrap = |span: usize| {
            sides[span].stray.is_none()
                && !look.graph.is_usual(span)
                && look.graph.length(span) < look.graph.pitch
                && look.graph.ends(span).iter().any(|&end| grid.depth(end) < -2.0)
        };
        close.retain(|&span| !(self.best.is_grid() && is_scrap(span)));
        close.sort_by(|&a, &b| {
            is_far(a).cmp(&is_far(b)).then(sides[a].odds.abs().total_cmp(&sides[b].odds.abs()))
        });
        let those =
            |stray: Option<Stray>| close.iter().copied().filter(move |&span| sides[span].stray == stray);
        let mut trials: Vec<_> =
            those(None).take(MOST_SIDES).map(|span| (vec![span], "faint line")).collect();
        // Sides that were left out may close a shape only together; and the rest must not go untried.
        let (kept, left_out): (Vec<_>, Vec<_>) = those(None).partition(|&span| sides[span].odds > 0.0);
        let untried = kept.len() + left_out.len() > MOST_SIDES;
        let together = [
            (left_out, "faint lines", 2),
            (kept, "faint lines", if untried { 2 } else { usize::MAX }),
            (those(Some(Stray::Ruling)).collect(), "lines that may be the paper's own", 1),
            (those(Some(Stray::Neighbour)).collect(), OUT_OF_STEP, 1),
        ];
        let together = together.into_iter().filter(|(spans, _, fewest)| spans.len() >= *fewest);
        trials.extend(together.map(|(spans, what, _)| (spans, what)));
        trials.par_iter().map(|(spans, what)| self.flipped(spans, what)).collect()
    }

    fn close_calls(&self) -> impl ParallelIterator<Item = Doubt> {
        let look = self.best.look;
        look.close_calls.par_iter().chain(&self.best.candidate.close_calls).filter_map(|&call| {
            let mut leeway = Leeway::overturning(call);
            let (rival, place) = if call.matter == Matter::Meeting {
                let graph = Graph::new(&look.lines, &look.evidence, &mut leeway);
                let mut sides = sides::judge(look, &graph, &self.verdict.pool);
                if self.best.sides.iter().any(|side| side.stray == Some(Stray::Neighbour)) {
                    sides = neighbours::trimmed(look, &graph, &sides, &self.verdict.pool).unwrap_or(sides);
                }
                let groups = groups::find(look, &graph, &sides, &drawn(&sides));
                let rival = self.rival(&graph, groups.first()?, Leeway::default())?;
                let place = difference(&self.best.candidate.draft, &rival.draft).unwrap_or(call.place);
                (rival, place)
            } else {
                let rival = self.rival(&look.graph, self.best.main(), leeway)?;
                // However many cells are equal, that does not say whether they are square.
                let is_close = rival.complexity() < self.best.candidate.complexity() + MARGIN;
                (is_close || call.matter == Matter::Stretch).then_some((rival, call.place))?
            };
            let (what, wording) = words(call);
            Some(Doubt::new(place, what).or(wording, Some(rival.reading())))
        })
    }

    /// An outer row that was only just taken to be in step with the grid.
    fn odd_row(&self) -> Option<Doubt> {
        let Entry { look, sides, candidate, .. } = self.best;
        candidate
            .close_calls
            .iter()
            .find(|call| call.matter == Matter::EvenSpacing && candidate.flat.is_grid)?;
        let trimmed = neighbours::trimmed(look, &look.graph, sides, &self.verdict.pool)?;
        let row: Vec<_> = (0..sides.len()).filter(|&span| trimmed[span].stray != sides[span].stray).collect();
        (!row.is_empty()).then(|| self.flipped(&row, OUT_OF_STEP))
    }

    fn other_looks(&self) -> Vec<Doubt> {
        let mut close: Vec<_> =
            self.verdict.entries.iter().filter(|e| e.cost < self.best.cost + MARGIN).collect();
        close.dedup_by_key(|entry| entry.totals);
        let doubt = |entry: &&Entry| {
            let place =
                difference(&self.best.candidate.draft, &entry.candidate.draft).unwrap_or(self.middle());
            let doubt = Doubt::new(place, "lines that can be read in two ways");
            doubt.or(("as read", "otherwise"), Some(entry.candidate.reading()))
        };
        close[1..].iter().map(doubt).collect()
    }

    /// A stretch of some look's line that goes from side to side of the figure, or lies beside its ruled, separate
    /// shapes, and is not in it.
    fn left_out(&self) -> Option<Doubt> {
        let (cover, pool) = (self.best.cover(self.verdict.pool.scale), &self.verdict.pool);
        let is_scatter = !self.best.candidate.draft.is_rough()
            && (self.best.main().is_simple() || self.best.main().pieces.len() > 1);
        let lines = pool.looks.iter().flat_map(|&(look, _)| look.lines.iter().map(move |line| (look, line)));
        lines.into_iter().find_map(|(look, line)| {
            let ([low, high], step) = (line.extent(), look.scale() / self.best.look.scale());
            let places: Vec<_> =
                (0..=((high - low) / step) as usize).map(|k| low + step * k as f64).collect();
            let stretches: Vec<_> =
                places.split(|&at| cover.explains(look.to_picture(line.at(at)))).collect();
            let is_lit = |stretch: &[f64], shortest: usize, least: f64| {
                let lit = stretch.iter().map(|&at| pool.line_at(look, line.at(at), line.tangent(at).along));
                stretch.len() >= shortest && lit.sum::<f64>() > least * stretch.len() as f64
            };
            let across = stretches
                .iter()
                .take(stretches.len() - 1)
                .skip(1)
                .find(|stretch| is_lit(stretch, LEFT_OUT_PIXELS, LEFT_OUT_LIT));
            let loose =
                || stretches.iter().find(|stretch| is_scatter && is_lit(stretch, LOOSE_PIXELS, LOOSE_LIT));
            let stretch = across.or_else(loose)?;
            let [from, to] = [stretch[0], stretch[stretch.len() - 1]].map(|at| look.to_picture(line.at(at)));
            Some(Doubt::new(Segment::new(from, to), "line that was left out"))
        })
    }

    /// Corners within the figure that no side reaches: the trace of a small shape whose sides the map has lost.
    fn lone_corners(&self) -> Option<Doubt> {
        let hull = LazyCell::new(|| Hull::around(self.best.candidate.draft.corners.iter().copied()));
        self.verdict.pool.looks.iter().find_map(|(look, _)| {
            let cover = self.best.cover(look.scale());
            let corners = look.evidence.corners.peaks(CORNER_LIT).map(|p| look.to_picture(p));
            let lone: Vec<_> = corners.filter(|&p| !cover.explains(p) && hull.depth(p) > 0.0).collect();
            (lone.len() >= LONE_CORNERS)
                .then(|| Doubt::new(Segment::spot(lone[0]), "shape that was left out"))
        })
    }

    /// What makes the whole figure unsafe.
    fn disorder(&self) -> Option<Doubt> {
        let short =
            self.best.lengths().filter(|length| length * self.best.look.scale() < CROWDED_PIXELS).count();
        let what = if self.best.look.lines.len() >= MOST_LINES || self.best.is_tangle() {
            "more lines than can be followed"
        } else if short > 2 && short as f64 > CROWDED_SHARE * self.best.lengths().count() as f64 {
            "lines too close to tell apart"
        } else if self.best.belief() < MARGIN {
            "lines that may be no figure"
        } else if !self.best.candidate.flat.faithful {
            "lines that fit no exact figure"
        } else {
            return None;
        };
        Some(Doubt::everywhere(self.best.place(), what))
    }

    fn middle(&self) -> Segment {
        Segment::spot(self.best.place().centre())
    }
}

/// The side of either draft that is least like any side of the other.
fn difference(first: &Draft, second: &Draft) -> Option<Segment> {
    let sides = |draft: &Draft| -> Vec<_> {
        // A loose end closes no shape.
        let runs_at = draft.runs_by_corner();
        let pairs = draft.runs.iter().flat_map(|run| run.windows(2));
        let pairs = pairs.filter(|pair| pair.iter().all(|&corner| runs_at[corner].len() > 1));
        pairs.map(|pair| Segment::new(draft.corners[pair[0]], draft.corners[pair[1]])).collect()
    };
    let middle = |side: &Segment| side.from.towards(side.to, 0.5);
    let both = [sides(first), sides(second)];
    let strangeness = (0..2).flat_map(|k| {
        let others = RTree::bulk_load(both[1 - k].iter().map(middle).map(|p| [p.x, p.y]).collect());
        both[k].iter().filter_map(move |side| {
            let p = middle(side);
            let &[x, y] = others.nearest_neighbor([p.x, p.y])?;
            Some((p.distance(Point::new(x, y)) / side.from.distance(side.to), *side))
        })
    });
    strangeness.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, side)| side)
}

/// What `call` is about, how it was read, and how else it could be.
fn words(call: CloseCall) -> (&'static str, (&'static str, &'static str)) {
    let (what, yes, no) = match call.matter {
        Matter::Meeting => ("lines that nearly meet", "if they meet", "if they do not"),
        Matter::Parallel => ("nearly parallel line", "if it is parallel", "if it is slanted"),
        Matter::RightAngle => ("nearly square corner", "if it is square", "if it is slanted"),
        Matter::EqualSides => ("nearly square rectangle", "if it is a square", "if it is an oblong"),
        Matter::EvenSpacing => ("nearly even spacing", "if it is even", "if it is uneven"),
        Matter::Stretch => ("nearly square cells", "if they are stretched squares", "if they are oblongs"),
    };
    (what, if call.allowed { (yes, no) } else { (no, yes) })
}
