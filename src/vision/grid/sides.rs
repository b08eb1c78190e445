//! The places on a lattice where a side could lie.

use std::collections::BTreeSet;

use crate::geometry::{Point, Segment};

/// The unit side from a node to the next one on its right or below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    pub upright: bool,
    /// Which row or column it lies in.
    pub line: i32,
    /// Where along that it starts.
    pub start: i32,
}

impl Side {
    pub fn nodes(self) -> [(i32, i32); 2] {
        [self.start, self.start + 1]
            .map(|along| if self.upright { (self.line, along) } else { (along, self.line) })
    }

    pub fn segment(self) -> Segment {
        let [from, to] = self.nodes().map(|(x, y)| Point::new(x.into(), y.into()));
        Segment::new(from, to)
    }
}

/// The first and last column, and the first and last row, of a lattice.
pub struct Extent([[i32; 2]; 2]);

impl Extent {
    pub fn of(sides: &BTreeSet<Side>) -> Self {
        let nodes = sides.iter().flat_map(|side| side.nodes());
        Self(nodes.fold([[i32::MAX, i32::MIN]; 2], |[xs, ys], (x, y)| {
            [[xs[0].min(x), xs[1].max(x)], [ys[0].min(y), ys[1].max(y)]]
        }))
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> {
        [true, false].into_iter().flat_map(|upright| {
            let [lines, along] = [self.0[usize::from(!upright)], self.0[usize::from(upright)]];
            (lines[0]..=lines[1])
                .flat_map(move |line| (along[0]..along[1]).map(move |start| Side { upright, line, start }))
        })
    }

    pub fn is_outline(&self, side: Side) -> bool {
        self.0[usize::from(!side.upright)].contains(&side.line)
    }

    /// Adds a row or column wherever both its outer sides and the sides that lead to them are `drawn`.
    pub fn grow(&mut self, drawn: impl Fn(&[Side]) -> bool) {
        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (old, along, upright) = (self.0[axis][end], self.0[1 - axis], axis == 0);
            let line = if end == 0 { old - 1 } else { old + 1 };
            let outer: Vec<_> = (along[0]..along[1]).map(|start| Side { upright, line, start }).collect();
            let rungs = || {
                (along[0]..=along[1])
                    .map(|rung| Side { upright: !upright, line: rung, start: line.min(old) })
                    .collect::<Vec<_>>()
            };
            if drawn(&outer) && drawn(&rungs()) {
                self.0[axis][end] = line;
            }
        }
    }
}
