//! Straight strokes of a round pen, which a canvas and an SVG file draw alike, and a match made of them.

use super::{Canvas, Colour};
use gridcount_figure::geometry::Segment;

// In lengths of a side of the lattice.
/// The room between a match and each of its nodes. Less piles heads on each other; more is read as a break.
const GAP: f64 = 0.085;
const STICK_WIDTH: f64 = 0.075;
const EDGE_WIDTH: f64 = 0.012;
const HEAD_WIDTH: f64 = 0.11;
/// The straight part of the head, between its round ends.
const HEAD_LENGTH: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PenLine {
    pub line: Segment,
    pub width: f64,
    pub colour: Colour,
}

/// The colours of a match.
#[derive(Clone, Copy)]
pub(crate) struct Wood {
    pub stick: Colour,
    pub edge: Colour,
    pub head: Colour,
}

impl Wood {
    pub const PLAIN: Self = Self {
        stick: Colour([0xe3, 0xb0, 0x62], u8::MAX),
        edge: Colour([0x8a, 0x5f, 0x24], u8::MAX),
        head: Colour([0xb5, 0x23, 0x1c], u8::MAX),
    };

    /// A match along `side`, with its head at the start.
    pub fn strokes(self, side: Segment) -> [PenLine; 3] {
        let stroke = |end: f64, width: f64, colour| PenLine {
            line: Segment::new(side.from.towards(side.to, GAP), side.from.towards(side.to, end)),
            width: width * side.length(),
            colour,
        };
        [
            stroke(1.0 - GAP, STICK_WIDTH, self.edge),
            stroke(1.0 - GAP, STICK_WIDTH - 2.0 * EDGE_WIDTH, self.stick),
            stroke(GAP + HEAD_LENGTH, HEAD_WIDTH, self.head),
        ]
    }
}

impl PenLine {
    pub fn paint(&self, canvas: &mut Canvas) {
        canvas.stroke(&[vec![self.line.from, self.line.to]], self.width, self.colour);
    }
}
