//! One solution, drawn on the puzzle's picture.

use super::MatchAnswer;
use crate::answer::viewport::Viewport;
use crate::paint::colours::{DOUBT, FIGURE, GROUP_COLOURS, HALO, LIGHT_GREY, PAPER};
use crate::paint::pen::{MatchColours, PenLine};
use crate::paint::{Canvas, Colour};
use gridcount_figure::count::Part;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::matches::Solution;

/// The most shapes that are outlined. More would bury the matches.
const MOST_OUTLINED: usize = 16;
/// How much of a taken match is painted out, of 255.
const FADE: u8 = 205;
/// The opacity of a shape's fill, of 255.
const TINT: u8 = 34;
/// One pixel in this many is looked at for the colour of the ground.
const SAMPLING: usize = 7;
/// The pixels at the picture's edge that scaling blends with blank paper. Fewer leave a pale seam.
const FRINGE: f64 = 2.0;
/// A match that was placed.
const BRIGHT: MatchColours = MatchColours {
    stick: Colour([0x19, 0xe0, 0xff], u8::MAX),
    edge: Colour([0x00, 0x3f, 0x73], u8::MAX),
    head: Colour([0x00, 0x3f, 0x73], u8::MAX),
};

// In lengths of a match. The room around the matches.
const MARGIN: f64 = 0.4;
/// The band that is faded.
const FADED_WIDTH: f64 = 0.17;
/// The half-width of the cross on a taken match.
const CROSS: f64 = 0.1;
/// The pens of that cross, and of outlines.
const CROSS_PEN: f64 = 0.042;
const OUTLINE_PEN: f64 = 0.024;
/// How far a cell's outline is inside its matches, and how much less that is for each larger size.
const INSET: f64 = 0.17;
const INSET_STEP: f64 = 0.035;
/// The least inset, which clears the matches themselves.
const LEAST_INSET: f64 = 0.09;

/// The picture around the figure and the places of some solutions, ready for any one of them.
pub(super) struct Stage<'a> {
    solved: &'a MatchAnswer<'a>,
    viewport: Viewport<'a>,
    backdrop: Canvas,
    /// What the matches lie on.
    ground: Colour,
    /// The length of a match, in pixels.
    unit: f64,
}

impl<'a> Stage<'a> {
    /// Its longer `side` is in pixels.
    pub fn new(solved: &'a MatchAnswer, shown: &[&Solution], side: f64) -> Self {
        let (answer, own) = (solved.answer, &solved.solutions.matches);
        let located = |side: &Segment| [side.from, side.to].map(|end| answer.locate(end));
        let unit =
            own.iter().map(located).map(|[from, to]| from.distance(to)).sum::<f64>() / own.len() as f64;
        let all = own.iter().chain(shown.iter().flat_map(|solution| &solution.added));
        let window = Bounds::around(all.flat_map(located)).grown(MARGIN * unit);
        let viewport = Viewport::new(&answer.scene, window, side);
        let (mut backdrop, pictured) = (viewport.backdrop(), answer.scene.reading.visible_bounds);
        let mut ground = PAPER;
        if answer.scene.picture.is_some() {
            let show =
                |bounds: Bounds| Bounds { min: viewport.show(bounds.min), max: viewport.show(bounds.max) };
            ground =
                middling_colour(&backdrop, show(answer.scene.bounds().grown(MARGIN * unit).within(pictured)));
            paint_around(&mut backdrop, show(pictured).grown(-FRINGE), ground);
        }
        Self { solved, viewport, backdrop, ground, unit: unit * side / window.longer_side() }
    }

    /// Without a solution, it shows the matches that were read.
    pub fn panel(&self, solution: Option<&Solution>) -> Canvas {
        let (mut canvas, solutions) = (self.backdrop.clone(), &self.solved.solutions);
        let has_picture = self.solved.answer.scene.picture.is_some();
        for side in solutions.matches.iter().map(|side| self.locate(side)) {
            if !has_picture {
                MatchColours::PLAIN.strokes(side).iter().for_each(|stroke| stroke.paint(&mut canvas));
            } else if solution.is_none() {
                self.along(side, CROSS_PEN, FIGURE).paint(&mut canvas);
            }
        }
        if let Some(solution) = solution {
            solution.removed.iter().for_each(|side| self.fade(&mut canvas, self.locate(side)));
            let shapes = solutions.shapes_left(solution);
            for (size, corners) in shapes.iter().rev().filter(|_| shapes.len() <= MOST_OUTLINED) {
                self.outline(&mut canvas, *size, corners);
            }
            for side in solution.added.iter().map(|side| self.locate(side)) {
                self.along(side, FADED_WIDTH, HALO).paint(&mut canvas);
                BRIGHT.strokes(side).iter().for_each(|stroke| stroke.paint(&mut canvas));
            }
            let changed =
                Vec::from_iter(solution.removed.iter().chain(&solution.added).copied().map(Part::Segment));
            self.solved.letters.draw(&mut canvas, &self.viewport, Some(&changed));
        }
        canvas.frame(LIGHT_GREY);
        canvas
    }

    fn locate(&self, side: &Segment) -> Segment {
        Segment::new(self.viewport.locate(side.from), self.viewport.locate(side.to))
    }

    /// A stroke of this `width` in matches, which stops short of the nodes.
    fn along(&self, side: Segment, width: f64, colour: Colour) -> PenLine {
        let end = |share| side.from.towards(side.to, share);
        let gap = 0.04 + width / 2.0;
        PenLine { line: Segment::new(end(gap), end(1.0 - gap)), width: width * self.unit, colour }
    }

    fn fade(&self, canvas: &mut Canvas, side: Segment) {
        self.along(side, FADED_WIDTH, self.ground.with_opacity(FADE)).paint(canvas);
        let arm = (side.to - side.from) * CROSS;
        let cross = [arm + arm.turned(), arm - arm.turned()]
            .map(|way| vec![side.middle() - way, side.middle() + way]);
        canvas.stroke(&cross, 2.0 * CROSS_PEN * self.unit, HALO);
        canvas.stroke(&cross, CROSS_PEN * self.unit, DOUBT);
    }

    fn outline(&self, canvas: &mut Canvas, size: usize, corners: &[Point]) {
        let centre =
            corners.iter().fold(Point::default(), |sum, &corner| sum + corner) / corners.len() as f64;
        let side = Segment::new(corners[0], corners[1]);
        let inset = (INSET - INSET_STEP * (size - 1) as f64).max(LEAST_INSET) * side.length() / size as f64;
        // A triangle has less room inside than a square.
        let share = inset / side.distance(centre) * if corners.len() == 3 { 0.7 } else { 1.0 };
        let closed = corners.iter().chain(&corners[..1]);
        let polyline =
            [Vec::from_iter(closed.map(|corner| self.viewport.locate(corner.towards(centre, share))))];
        // Vermilion, the last colour, is for the crosses.
        let colour = GROUP_COLOURS[(size + 1) % (GROUP_COLOURS.len() - 1)];
        canvas.fill(&polyline, colour.with_opacity(TINT));
        canvas.stroke(&polyline, 2.0 * OUTLINE_PEN * self.unit, HALO.with_opacity(150));
        canvas.stroke(&polyline, OUTLINE_PEN * self.unit, colour);
    }
}

fn middling_colour(canvas: &Canvas, part: Bounds) -> Colour {
    let pixels = canvas.pixels().iter().zip(places(canvas)).step_by(SAMPLING);
    let mut samples =
        Vec::from_iter(pixels.filter(|&(_, at)| part.depth(at) >= 0.0).map(|(&pixel, _)| pixel));
    samples.sort_unstable_by_key(|pixel| pixel.map(u16::from).iter().sum::<u16>());
    samples.get(samples.len() / 2).map_or(PAPER, |&pixel| Colour(pixel, u8::MAX))
}

fn paint_around(canvas: &mut Canvas, part: Bounds, Colour(colour, _): Colour) {
    let outside = places(canvas).zip(canvas.pixels_mut()).filter(|&(at, _)| part.depth(at) < 0.0);
    outside.for_each(|(_, pixel)| *pixel = colour);
}

/// Where each pixel lies, row by row.
fn places(canvas: &Canvas) -> impl Iterator<Item = Point> + use<> {
    let width = canvas.width() as u32;
    (0..canvas.height() as u32).flat_map(move |y| (0..width).map(move |x| Point::new(x.into(), y.into())))
}
