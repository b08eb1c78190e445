//! Lines that the figure does not bound: ruled paper, print from the back of the sheet, a scanner's streak, the
//! rule of a column.
//!
//! The network sees only so far around a pixel. These lines look like sides there, and differ in where they end.

use super::ink::{self, Ink};
use super::pieces;
use super::pool::Pool;
use crate::geometry::{Hull, Point};
use crate::stats::{median, weighted_median, weighted_quantile};
use crate::vision::look::Look;
use crate::vision::trace::{Graph, Line};

/// A line is pale under this share of the ink at the quantile `BOLDEST`. A greater share takes a thin pen for ruling; a
/// smaller counts the ruling.
const PALE: f64 = 0.35;
const BOLDEST: f64 = 0.9;
/// A pale line runs on if it shows between these distances beyond the figure, in canvas pixels, both ways. Any other
/// must go on to the edge of the view. Less drops a line that overshoots; more keeps the lines of a grid that shows
/// through.
const OVERRUN_FROM: usize = 4;
const OVERRUN_TO: usize = 11;
/// Inks within this factor are the same. Less loses ruling in uneven light; more drops a pen that follows it.
const SAME_INK: f64 = 1.8;
/// From this many pale lines that run on, all such ink is ruling. Fewer drop a grid's thin lines for some that
/// touch a caption; more keep the paper around a small figure.
const MANY: usize = 4;
/// A corner within this many canvas pixels of the figure's outline is on it. Fewer leave out a corner for
/// rounding; more take in what passes close by.
pub const ON_OUTLINE: f64 = 1.5;

/// For each span, whether it is ruling. None is, unless a figure of several cells is left.
pub fn find(look: &Look, graph: &Graph, shown: &[bool], inks: &[Option<Ink>], pool: &Pool) -> Vec<bool> {
    let inspection =
        Inspection { look, pool, graph, inks, spans: (0..shown.len()).filter(|&span| shown[span]).collect() };
    let mut ruling = vec![false; shown.len()];
    inspection.overrunning().into_iter().chain(inspection.ties()).for_each(|span| ruling[span] = true);
    let rest: Vec<_> =
        shown.iter().zip(&ruling).map(|(is_shown, is_ruling)| *is_shown && !is_ruling).collect();
    if rest != shown && pieces::find(graph, &rest).iter().all(|piece| piece.cells < 2) {
        ruling.fill(false);
    }
    ruling
}

struct Inspection<'a> {
    look: &'a Look,
    pool: &'a Pool<'a>,
    graph: &'a Graph,
    inks: &'a [Option<Ink>],
    /// Those that the map shows, line by line.
    spans: Vec<usize>,
}

impl Inspection<'_> {
    fn level(&self, span: usize) -> f64 {
        self.inks[span].map_or(f64::MAX, |ink| ink.whole)
    }

    fn by_line(&self) -> impl Iterator<Item = &[usize]> {
        self.spans.chunk_by(|&a, &b| self.graph.spans[a].line == self.graph.spans[b].line)
    }

    fn those(&self, test: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        self.spans.iter().copied().filter(move |&span| test(span))
    }

    /// The outline of the corners of the spans that pass `test`.
    fn outline(&self, test: impl Fn(usize) -> bool) -> Hull {
        let corners = self.those(test).flat_map(|span| self.graph.spans[span].corners);
        Hull::around(
            corners.filter(|&corner| !self.graph.is_loose(corner)).map(|corner| self.graph.corners[corner]),
        )
    }

    fn ends_within(&self, outline: &Hull, span: usize) -> impl DoubleEndedIterator<Item = Point> {
        self.graph.ends(span).into_iter().filter(|&end| outline.depth(end) > -ON_OUTLINE)
    }

    /// The spans of lines that run on past the figure at both ends.
    fn overrunning(&self) -> Vec<usize> {
        let known =
            self.spans.iter().filter_map(|&span| Some((self.inks[span]?.whole, self.graph.length(span))));
        let pale = PALE * weighted_quantile(known, BOLDEST);
        let figure = self.outline(|span| self.level(span) > pale);
        let (mut ruling, mut paper) = (Vec::new(), Vec::new());
        for same in self.by_line() {
            let line = &self.look.lines[self.graph.spans[same[0]].line];
            let own = median(same.iter().map(|&span| self.level(span)));
            let mut inside = same.iter().flat_map(|&span| self.ends_within(&figure, span));
            let reach = if own < pale { OVERRUN_TO } else { usize::MAX };
            let runs_on = |from: Point, way: f64| self.beyond(line, from, way, reach) > own / SAME_INK;
            if inside.next().zip(inside.next_back()).is_some_and(|(a, b)| runs_on(a, -1.0) && runs_on(b, 1.0))
            {
                if own < pale {
                    paper.push(own);
                } else {
                    ruling.extend(same.iter().filter(|&&span| self.level(span) < SAME_INK * own));
                }
            }
        }
        if paper.len() >= MANY {
            let paper = SAME_INK * median(paper);
            ruling.extend(self.those(|span| self.level(span) < paper));
        }
        ruling
    }

    /// The stroke along `line` beyond `from`, for `reach` canvas pixels or to the edge of the view.
    fn beyond(&self, line: &Line, from: Point, way: f64, reach: usize) -> f64 {
        let places = (OVERRUN_FROM..reach).map(|step| line.at(line.position(from) + way * step as f64));
        let course: Vec<_> = places.take_while(|&p| self.look.canvas().bounds().depth(p) > 0.0).collect();
        if course.len() < OVERRUN_TO - OVERRUN_FROM {
            0.0
        } else {
            let (canvas, course) = self.pool.sharpest(self.look, &course);
            ink::stroke(canvas, &course)
        }
    }

    /// The spans that lead out of the figure, in a weaker ink than any within it.
    fn ties(&self) -> Vec<usize> {
        let usual =
            weighted_median(self.spans.iter().map(|&span| (self.level(span), self.graph.length(span))));
        let figure = self.outline(|span| self.level(span) * SAME_INK > usual);
        let within = |span: usize| self.ends_within(&figure, span).count();
        let weakest = self.those(|span| within(span) == 2).map(|span| self.level(span)).fold(usual, f64::min);
        let ties: Vec<_> =
            self.those(|span| self.level(span) * SAME_INK < weakest && within(span) == 1).collect();
        // Ties that close a cell are a corner of the figure, in glare.
        let cells = |without: &[usize]| {
            let mut drawn = vec![false; self.inks.len()];
            self.those(|span| !without.contains(&span)).for_each(|span| drawn[span] = true);
            pieces::find(self.graph, &drawn).iter().map(|piece| piece.cells).sum::<usize>()
        };
        if ties.is_empty() || cells(&ties) == cells(&[]) { ties } else { Vec::new() }
    }
}
