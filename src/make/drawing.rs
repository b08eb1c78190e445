//! Draws a new puzzle's figure, with no text, as PNG and as SVG.

use fastrand::Rng;

use crate::paint::colours::{INK, LIGHT_GREY, PAPER};
use crate::paint::pen::{MatchColours, PenLine};
use crate::paint::{Canvas, Colour};
use gridcount_figure::decimal;
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// The length of the figure's longer side, in pixels.
const FIGURE_SIDE_PX: f64 = 720.0;
/// The blank margin around the figure, in pixels. A higher value prints the figure smaller; a lower one puts it against
/// a page's text.
const MARGIN_PX: f64 = 60.0;
/// The width of the lines, in pixels. A higher value clogs the narrow corners of a fan; a lower one is lost when
/// printed small.
const LINE_WIDTH_PX: f64 = 6.0;

/// A figure's strokes and shaded polygons, in pixels.
pub(super) struct Drawing {
    size: Point,
    shaded: Vec<Vec<Point>>,
    strokes: Vec<PenLine>,
}

impl Drawing {
    /// Draws plain lines, over the `shaded` polygons.
    pub fn of_lines(lines: &[Segment], shaded: &[Vec<Point>]) -> Self {
        Self::new(lines, shaded, |line| [PenLine { line, width: LINE_WIDTH_PX, colour: INK }])
    }

    /// Draws matches, each with its head at a random end.
    pub fn of_matches(matches: &[Segment], rng: &mut Rng) -> Self {
        Self::new(matches, &[], |side| {
            MatchColours::PLAIN.strokes(if rng.bool() { side } else { Segment::new(side.to, side.from) })
        })
    }

    fn new<const N: usize>(
        lines: &[Segment],
        shaded: &[Vec<Point>],
        draw: impl FnMut(Segment) -> [PenLine; N],
    ) -> Self {
        let bounds = Bounds::around(lines.iter().flat_map(|line| [line.from, line.to]));
        let (scale, margin) = (FIGURE_SIDE_PX / bounds.longer_side(), Point::new(MARGIN_PX, MARGIN_PX));
        let to_pixels = |point: Point| (point - bounds.min) * scale + margin;
        let strokes = lines
            .iter()
            .map(|line| Segment::new(to_pixels(line.from), to_pixels(line.to)))
            .flat_map(draw)
            .collect();
        let corner = to_pixels(bounds.max) + margin;
        let shaded = shaded
            .iter()
            .map(|piece| piece.iter().chain(&piece[..1]).copied().map(to_pixels).collect())
            .collect();
        Self { size: Point::new(corner.x.round(), corner.y.round()), shaded, strokes }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut canvas = Canvas::new(self.size.x, self.size.y, PAPER);
        self.shaded.chunks(1).for_each(|piece| canvas.fill(piece, LIGHT_GREY));
        self.strokes.iter().for_each(|stroke| stroke.paint(&mut canvas));
        canvas.into_picture().to_compact_png()
    }

    pub fn svg(&self) -> String {
        let path = |&PenLine { line: Segment { from, to }, width, colour }: &PenLine| {
            let [x1, y1, x2, y2, width] =
                [from.x, from.y, to.x, to.y, width].map(|number| decimal(number, 2));
            format!(
                "<path d=\"M{x1} {y1}L{x2} {y2}\" stroke=\"{}\" stroke-width=\"{width}\"/>\n",
                hex(colour)
            )
        };
        let piece = |corners: &Vec<Point>| {
            let points: Vec<_> =
                corners.iter().map(|p| format!("{},{}", decimal(p.x, 2), decimal(p.y, 2))).collect();
            format!("<polygon points=\"{}\" fill=\"{}\"/>\n", points.join(" "), hex(LIGHT_GREY))
        };
        let Point { x, y } = self.size;
        let paths: String = self.shaded.iter().map(piece).chain(self.strokes.iter().map(path)).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\" \
             stroke-linecap=\"round\">\n<rect width=\"{x}\" height=\"{y}\" fill=\"{}\"/>\n{paths}</svg>\n",
            hex(PAPER)
        )
    }
}

fn hex(Colour([red, green, blue], _): Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
