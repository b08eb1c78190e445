//! A puzzle's question: its figure alone, as PNG and as SVG.

use fastrand::Rng;

use crate::paint::colours::{INK, PAPER, RULE};
use crate::paint::pen::{PenLine, Wood};
use crate::paint::{Canvas, Colour};
use gridcount_figure::decimal;
use gridcount_figure::geometry::{Bounds, Point, Segment};

// In pixels. The figure's longer side.
const SIDE: f64 = 720.0;
/// The paper around it. Less puts the figure against a page's text.
const MARGIN: f64 = 60.0;
/// Finer is lost when printed small; bolder clogs the narrow corners of a fan.
const PEN: f64 = 6.0;

pub(super) struct Drawing {
    size: Point,
    shaded: Vec<Vec<Point>>,
    strokes: Vec<PenLine>,
}

impl Drawing {
    pub fn of_lines(lines: &[Segment], shaded: &[Vec<Point>]) -> Self {
        Self::new(lines, shaded, |line| [PenLine { line, width: PEN, colour: INK }])
    }

    /// With each match lying either way round.
    pub fn of_matches(matches: &[Segment], dice: &mut Rng) -> Self {
        Self::new(matches, &[], |side| {
            Wood::PLAIN.strokes(if dice.bool() { side } else { Segment::new(side.to, side.from) })
        })
    }

    fn new<const N: usize>(
        lines: &[Segment],
        shaded: &[Vec<Point>],
        draw: impl FnMut(Segment) -> [PenLine; N],
    ) -> Self {
        let bounds = Bounds::around(lines.iter().flat_map(|line| [line.from, line.to]));
        let (scale, margin) = (SIDE / bounds.longer_side(), Point::new(MARGIN, MARGIN));
        let show = |point: Point| (point - bounds.min) * scale + margin;
        let strokes =
            lines.iter().map(|line| Segment::new(show(line.from), show(line.to))).flat_map(draw).collect();
        let corner = show(bounds.max) + margin;
        let shaded =
            shaded.iter().map(|piece| piece.iter().chain(&piece[..1]).copied().map(show).collect()).collect();
        Self { size: Point::new(corner.x.round(), corner.y.round()), shaded, strokes }
    }

    pub fn png(&self) -> Vec<u8> {
        let mut canvas = Canvas::new(self.size.x, self.size.y, PAPER);
        self.shaded.chunks(1).for_each(|piece| canvas.fill(piece, RULE));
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
            let points =
                Vec::from_iter(corners.iter().map(|p| format!("{},{}", decimal(p.x, 2), decimal(p.y, 2))));
            format!("<polygon points=\"{}\" fill=\"{}\"/>\n", points.join(" "), hex(RULE))
        };
        let (Point { x, y }, paths) = (
            self.size,
            String::from_iter(self.shaded.iter().map(piece).chain(self.strokes.iter().map(path))),
        );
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
