//! Which pieces and circles make one figure, and which figure is the main one.

use super::Graph;
use super::crossings::TOUCH;
use super::pieces::{self, Piece};
use crate::geometry::{Bounds, Point};
use crate::reading::{Matter, Subject, prominence};
use crate::stats::{SortByNumber, mean};
use crate::vision::choices::{Choices, MARGIN};
use crate::vision::judge::{Case, Judged};
use crate::vision::known::Meant;
use crate::vision::trace::Oval;

/// A piece is at least this share of the main one's size to be counted with it or reported beside it. Less
/// counts icons; more loses the smallest of scattered shapes.
const COMPANION: f64 = 0.09;
/// The smallest piece, in canvas pixels. Smaller ones are the holes in letters.
const SMALLEST: f64 = 1.5 * TOUCH;
const LIT_POWER: f64 = 2.0;
/// The most cells in a few outlines laid over each other. Fewer part overlapping shapes from their page; more
/// take compound figures for scattered shapes.
const SIMPLE_CELLS: usize = 4;
/// The odds that a bare box around a compound figure is a part of it. It is mostly a frame, but never surely.
const BOXED: f64 = -MARGIN / 8.0;

/// The pieces and circles that make one figure, in canvas pixels.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub pieces: Vec<Piece>,
    pub ovals: Vec<Oval>,
    pub prominence: f64,
}

impl Group {
    /// All that the `drawn` spans enclose of the figure that the user has `meant`.
    pub fn meant(meant: &Meant, graph: &Graph, drawn: &[bool]) -> Self {
        let is_meant = |end: Point| meant.corners.iter().any(|corner| corner.distance(end) < TOUCH);
        let mut pieces = pieces::find(graph, drawn);
        pieces.retain(|piece| {
            piece.cells > 0 && piece.spans.iter().flat_map(|&span| graph.ends(span)).any(is_meant)
        });
        Self { pieces, ovals: meant.ovals.clone(), ..Self::default() }
    }

    pub fn spans(&self) -> impl Iterator<Item = usize> {
        self.pieces.iter().flat_map(|piece| piece.spans.iter().copied())
    }

    pub fn cells(&self) -> usize {
        self.pieces.iter().map(|piece| piece.cells).sum()
    }

    /// Whether it is single outlines and lines, and no compound figure.
    pub fn is_simple(&self) -> bool {
        self.pieces.iter().all(|piece| piece.is_simple)
    }

    fn boxes(&self) -> impl Iterator<Item = Bounds> {
        self.pieces.iter().map(|piece| piece.bounds).chain(self.ovals.iter().map(Oval::bounds))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.boxes().flat_map(|bounds| [bounds.min, bounds.max]))
    }

    fn size(&self) -> f64 {
        self.boxes().map(Bounds::longer_side).fold(0.0, f64::max)
    }

    fn absorb(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
        self.ovals.extend(other.ovals);
    }
}

/// The mean of the map along `spans`.
pub fn lit(spans: impl Iterator<Item = usize>, Judged { graph, lit, .. }: &Judged) -> f64 {
    let (mut light, mut length) = (0.0, 0.0);
    for span in spans {
        light += lit[span] * graph.length(span);
        length += graph.length(span);
    }
    light / length
}

/// The figures that the `drawn` spans and the ovals make, the main one first. With `open_lines`, even one line is one.
pub fn find(
    case: &Case,
    judged: &Judged,
    drawn: &[bool],
    open_lines: bool,
    choices: &mut Choices,
) -> Vec<Group> {
    let (graph, lit) = (&judged.graph, |piece: &Piece| lit(piece.spans.iter().copied(), judged));
    let bends =
        |piece: &Piece| piece.spans.iter().any(|&s| graph.spans[s].line != graph.spans[piece.spans[0]].line);
    // Lines that enclose nothing may be the seams of a floor, unless they are beyond doubt.
    let is_plain = |piece: &Piece| mean(piece.spans.iter().map(|&span| judged.odds[span])) > MARGIN;
    let mut pieces = pieces::find(graph, drawn);
    pieces.retain(|piece| {
        piece.size() > SMALLEST && (piece.cells > 0 || (open_lines || bends(piece)) && is_plain(piece))
    });

    let mut groups: Vec<Group> = Vec::new();
    for piece in pieces {
        let prominence = prominence(piece.size(), piece.cells) * lit(&piece).powf(LIT_POWER);
        match groups.iter_mut().find(|group| group.pieces[0].encloses(&piece)) {
            Some(_) if piece.cells == 0 => {}
            Some(group)
                if !piece.is_simple
                    && group.cells() == 1
                    && piece.size() > COMPANION * group.size()
                    && !choices.decide(Matter::Frame, frame(case, graph, &group.pieces[0]), BOXED) =>
            {
                *group = Group { pieces: vec![piece], ovals: Vec::new(), prominence };
            }
            Some(group) => group.pieces.push(piece),
            None => groups.push(Group { pieces: vec![piece], prominence, ..Group::default() }),
        }
    }
    groups.sort_by_number(|group| -group.prominence);
    add_ovals(&mut groups, case.tracing.ovals.clone());
    groups.sort_by_number(|group| -group.prominence);
    let least = groups.first().map_or(0.0, |main| COMPANION * main.size());
    groups.retain(|group| group.size() >= least);
    gather_scattered(&mut groups, graph);
    groups
}

/// A box around the figure, with its top and bottom.
fn frame(case: &Case, graph: &Graph, piece: &Piece) -> Subject {
    let Bounds { min, max } = piece.bounds;
    let pair = [min.y, max.y].map(|y| case.place([Point::new(min.x, y), Point::new(max.x, y)]));
    Subject { place: case.place(graph.ends(piece.spans[0])), pair }
}

/// Gives each group the ovals that touch it, or touch one that does. Those left over make groups of their own.
fn add_ovals(groups: &mut Vec<Group>, mut ovals: Vec<Oval>) {
    let mut next = 0;
    while !ovals.is_empty() {
        if next == groups.len() {
            groups.push(Group { ovals: vec![ovals.remove(0)], ..Group::default() });
        }
        let group = &mut groups[next];
        while let Some(k) =
            ovals.iter().position(|oval| group.boxes().any(|b| b.grown(TOUCH).meets(oval.bounds())))
        {
            group.ovals.push(ovals.remove(k));
        }
        if group.pieces.is_empty() {
            group.prominence = prominence(group.size(), 0);
        }
        next += 1;
    }
}

/// Simple shapes scattered over a page are one figure. Beside a compound figure they are no figure at all.
fn gather_scattered(groups: &mut Vec<Group>, graph: &Graph) {
    let Some((main, rest)) = groups.split_first() else { return };
    let simple = rest.iter().filter(|group| group.is_simple()).count();
    let is_outlines = |group: &Group| {
        group.is_simple()
            || group.cells() <= SIMPLE_CELLS && !group.pieces.iter().any(|piece| piece.is_subdivided(graph))
    };
    let is_scatter = main.is_simple() || is_outlines(main) && simple > 1;
    for group in groups.split_off(1) {
        if is_scatter && is_outlines(&group) {
            groups[0].absorb(group);
        } else if !group.is_simple() {
            groups.push(group);
        }
    }
}
