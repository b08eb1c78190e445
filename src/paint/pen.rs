//! Straight lines with round ends, which can be drawn on a canvas or written as SVG, and a matchstick made of them.

use super::{Canvas, Colour};
use gridcount_figure::geometry::Segment;

/// Distance from each end of a match to its corner, as a share of the side. A higher value is read as a break in the
/// figure; a lower one piles the heads on each other.
const END_GAP: f64 = 0.085;
/// The width of the stick, as a share of the side.
const STICK_WIDTH: f64 = 0.075;
/// The width of the stick's dark outline, as a share of the side.
const EDGE_WIDTH: f64 = 0.012;
/// The width of the head, as a share of the side.
const HEAD_WIDTH: f64 = 0.11;
/// The length of the head between its round ends, as a share of the side.
const HEAD_LENGTH: f64 = 0.05;

/// A straight line with round ends. Its width is in pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PenLine {
    pub line: Segment,
    pub width: f64,
    pub colour: Colour,
}

/// The colours of a match.
#[derive(Clone, Copy)]
pub(crate) struct MatchColours {
    pub stick: Colour,
    pub edge: Colour,
    pub head: Colour,
}

impl MatchColours {
    /// The colours of an ordinary wooden match with a red head.
    pub const PLAIN: Self = Self {
        stick: Colour([0xe3, 0xb0, 0x62], u8::MAX),
        edge: Colour([0x8a, 0x5f, 0x24], u8::MAX),
        head: Colour([0xb5, 0x23, 0x1c], u8::MAX),
    };

    /// Returns the lines that draw a match along `side`, with its head at the start.
    pub fn strokes(self, side: Segment) -> [PenLine; 3] {
        let stroke = |end: f64, width: f64, colour| PenLine {
            line: Segment::new(side.from.towards(side.to, END_GAP), side.from.towards(side.to, end)),
            width: width * side.length(),
            colour,
        };
        [
            stroke(1.0 - END_GAP, STICK_WIDTH, self.edge),
            stroke(1.0 - END_GAP, STICK_WIDTH - 2.0 * EDGE_WIDTH, self.stick),
            stroke(END_GAP + HEAD_LENGTH, HEAD_WIDTH, self.head),
        ]
    }
}

impl PenLine {
    pub fn paint(&self, canvas: &mut Canvas) {
        canvas.stroke(&[vec![self.line.from, self.line.to]], self.width, self.colour);
    }
}
