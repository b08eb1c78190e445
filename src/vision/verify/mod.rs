//! Stage 14: the reading is held against the picture, and every close call is tried the other way.

mod corners;
mod leftovers;
mod sides;

use super::flat::{CloseCall, Leeway, Question};
use super::graph::{Graph, MOST_LINES};
use super::interpret::Interpretation;
use super::look::Look;
use super::reading::Doubt;
use super::select::Group;
use crate::geometry::{Bounds, Segment};

/// The most sides that are tried the other way, one by one. More cost time and bury the reader.
const MOST_SIDES: usize = 8;

/// Looks for doubts about the `main` figure of a look.
pub struct Inspector<'a> {
    pub look: &'a Look,
    pub main: &'a Group,
    pub read: &'a Interpretation,
}

impl Inspector<'_> {
    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts = match &self.read.grid {
            Some(grid) if self.main.is_written_in() && self.look.canvas.photo => self.weak_sides(grid),
            Some(grid) => [self.weak_sides(grid), self.unexplained_strokes()].concat(),
            None => [self.weak_spans(), self.near_corners(), self.unexplained_strokes()].concat(),
        };
        doubts.extend(close_calls(self.read));
        if let Some(untrimmed) = &self.read.untrimmed {
            doubts.push(Doubt {
                place: Segment::spot(self.look.place_of(self.main).min),
                what: "lines out of step with the grid",
                wording: ("without them", "with"),
                alternative: Some(untrimmed.clone()),
            });
        }
        if self.read.grid.is_none() {
            doubts.extend(overflow(self.look, self.read).or_else(|| self.crowding()));
        }
        doubts.extend(contradiction(self.read));
        doubts
    }

    fn graph(&self) -> &Graph {
        &self.look.selection.graph
    }

    fn in_picture(&self, Segment { from, to }: Segment) -> Segment {
        Segment::new(self.look.to_picture(from), self.look.to_picture(to))
    }
}

/// The doubts about a figure of loose lines, which has no cells to hold against the picture.
pub fn sketch(look: &Look, read: &Interpretation) -> Vec<Doubt> {
    if read.draft.runs.is_empty() {
        return Vec::new();
    }
    close_calls(read).chain(overflow(look, read)).chain(contradiction(read)).collect()
}

fn overflow(look: &Look, read: &Interpretation) -> Option<Doubt> {
    (look.tracks.len() >= MOST_LINES).then(|| Doubt::new(middle(read), "more lines than can be followed"))
}

fn contradiction(read: &Interpretation) -> Option<Doubt> {
    (!read.flat.faithful).then(|| Doubt::new(middle(read), "lines that fit no exact figure"))
}

fn middle(read: &Interpretation) -> Segment {
    Segment::spot(Bounds::around(read.draft.corners.iter().copied()).centre())
}

fn close_calls(read: &Interpretation) -> impl Iterator<Item = Doubt> {
    read.leeway.close_calls.iter().map(|&call| close_call(read, call))
}

fn close_call(read: &Interpretation, call: CloseCall) -> Doubt {
    let (what, yes, no) = match call.question {
        Question::Parallel => ("nearly parallel line", "if it is parallel", "if it is slanted"),
        Question::RightAngle => ("nearly square corner", "if it is square", "if it is slanted"),
        Question::EqualSides => ("nearly square rectangle", "if it is a square", "if it is an oblong"),
        Question::EvenSpacing => ("nearly even spacing", "if it is even", "if it is uneven"),
        Question::Stretch => ("nearly square cells", "if they are stretched squares", "if they are oblongs"),
    };
    let wording = if call.allowed { (yes, no) } else { (no, yes) };
    Doubt {
        place: call.place,
        what,
        wording,
        alternative: read.redone(&read.draft, Leeway::overturning(call)),
    }
}
