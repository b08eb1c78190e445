//! Draws one solution of a matchstick puzzle on the puzzle's picture.

use super::MatchAnswer;
use crate::answer::viewport::Viewport;
use crate::paint::colours::{DOUBT, FIGURE, GROUP_COLOURS, HALO, LIGHT_GREY, PAPER};
use crate::paint::pen::{MatchColours, PenLine};
use crate::paint::{Canvas, Colour};
use gridcount_figure::count::Part;
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::matches::Solution;

/// Largest number of remaining shapes that are outlined. A higher value buries the matches; a lower one leaves more
/// solutions without outlines.
const MAX_OUTLINED: usize = 16;
/// The opacity with which a removed match is painted over, out of 255.
const FADE_OPACITY: u8 = 205;
/// The opacity of a shape's fill, out of 255.
const TINT_OPACITY: u8 = 34;
/// One pixel in this many is sampled for the background's colour. A higher value is less exact; a lower one is slower.
const SAMPLING_STEP: usize = 7;
/// The width of the picture's edge that is painted over, in pixels, because scaling blends it with blank paper. A
/// higher value hides more of the picture; a lower one leaves a pale seam.
const BLENDED_EDGE_PX: f64 = 2.0;
/// The colours of a newly placed match.
const BRIGHT: MatchColours = MatchColours {
    stick: Colour([0x19, 0xe0, 0xff], u8::MAX),
    edge: Colour([0x00, 0x3f, 0x73], u8::MAX),
    head: Colour([0x00, 0x3f, 0x73], u8::MAX),
};

/// The margin around the matches, in match lengths.
const MARGIN: f64 = 0.4;
/// The width of the band that is painted over a removed match or under a new one, in match lengths.
const BAND_WIDTH: f64 = 0.17;
/// Half the width of the cross on a removed match, in match lengths.
const CROSS_HALF_WIDTH: f64 = 0.1;
/// The width of that cross's lines, and of the line that marks a match that was read, in match lengths.
const MARK_WIDTH: f64 = 0.042;
/// How far short of a match's ends a line along it stops, in match lengths.
const END_GAP: f64 = 0.04;
/// The width of a shape's outline, in match lengths.
const OUTLINE_WIDTH: f64 = 0.024;
/// How far the outline of the smallest shape is inside its matches, in match lengths.
const INSET: f64 = 0.17;
/// How much less the inset is for each larger size, in match lengths. This keeps nested outlines apart.
const INSET_STEP: f64 = 0.035;
/// Smallest inset, in match lengths. A higher value makes nested outlines coincide; a lower one draws over the matches.
const MIN_INSET: f64 = 0.09;

/// Draws panels on one shared background, which has room for the figure and for every solution that is shown.
pub(super) struct PanelPainter<'a> {
    solved: &'a MatchAnswer<'a>,
    viewport: Viewport<'a>,
    backdrop: Canvas,
    /// The colour of the surface that the matches lie on.
    background: Colour,
    /// The length of a match, in the panel's pixels.
    match_length_px: f64,
}

impl<'a> PanelPainter<'a> {
    /// Prepares panels for the `shown` solutions. `size_px` is a panel's longer side.
    pub fn new(solved: &'a MatchAnswer, shown: &[&Solution], size_px: f64) -> Self {
        let (answer, matches) = (solved.answer, &solved.solutions.matches);
        let located = |side: &Segment| [side.from, side.to].map(|end| answer.locate(end));
        let match_length = matches.iter().map(located).map(|[from, to]| from.distance(to)).sum::<f64>()
            / matches.len() as f64;
        let all = matches.iter().chain(shown.iter().flat_map(|solution| &solution.added));
        let window = Bounds::around(all.flat_map(located)).grown(MARGIN * match_length);
        let viewport = Viewport::new(&answer.input, window, size_px);
        let (mut backdrop, visible_bounds) = (viewport.backdrop(), answer.input.reading.visible_bounds);
        let mut background = PAPER;
        if answer.input.picture.is_some() {
            let to_canvas = |bounds: Bounds| Bounds {
                min: viewport.to_canvas(bounds.min),
                max: viewport.to_canvas(bounds.max),
            };
            background = median_colour(
                &backdrop,
                to_canvas(answer.input.bounds().grown(MARGIN * match_length).intersection(visible_bounds)),
            );
            paint_around(&mut backdrop, to_canvas(visible_bounds).grown(-BLENDED_EDGE_PX), background);
        }
        Self {
            solved,
            viewport,
            backdrop,
            background,
            match_length_px: match_length * size_px / window.longer_side(),
        }
    }

    /// Draws one solution. Without one, it shows the matches that were read.
    pub fn panel(&self, solution: Option<&Solution>) -> Canvas {
        let (mut canvas, solutions) = (self.backdrop.clone(), &self.solved.solutions);
        let has_picture = self.solved.answer.input.picture.is_some();
        for side in solutions.matches.iter().map(|side| self.locate(side)) {
            if !has_picture {
                MatchColours::PLAIN.strokes(side).iter().for_each(|stroke| stroke.paint(&mut canvas));
            } else if solution.is_none() {
                self.along(side, MARK_WIDTH, FIGURE).paint(&mut canvas);
            }
        }
        if let Some(solution) = solution {
            solution.removed.iter().for_each(|side| self.fade(&mut canvas, self.locate(side)));
            let shapes = solutions.shapes_left(solution);
            for (size, corners) in shapes.iter().rev().filter(|_| shapes.len() <= MAX_OUTLINED) {
                self.outline(&mut canvas, *size, corners);
            }
            for side in solution.added.iter().map(|side| self.locate(side)) {
                self.along(side, BAND_WIDTH, HALO).paint(&mut canvas);
                BRIGHT.strokes(side).iter().for_each(|stroke| stroke.paint(&mut canvas));
            }
            let changed: Vec<_> =
                solution.removed.iter().chain(&solution.added).copied().map(Part::Segment).collect();
            self.solved.letters.draw(&mut canvas, &self.viewport, Some(&changed));
        }
        canvas.frame(LIGHT_GREY);
        canvas
    }

    fn locate(&self, side: &Segment) -> Segment {
        Segment::new(self.viewport.locate(side.from), self.viewport.locate(side.to))
    }

    /// A line along `side` that stops short of its ends. Its `width` is in match lengths.
    fn along(&self, side: Segment, width: f64, colour: Colour) -> PenLine {
        let end = |share| side.from.towards(side.to, share);
        let gap = END_GAP + width / 2.0;
        PenLine { line: Segment::new(end(gap), end(1.0 - gap)), width: width * self.match_length_px, colour }
    }

    /// Paints over a removed match, and crosses it out.
    fn fade(&self, canvas: &mut Canvas, side: Segment) {
        self.along(side, BAND_WIDTH, self.background.with_opacity(FADE_OPACITY)).paint(canvas);
        let arm = (side.to - side.from) * CROSS_HALF_WIDTH;
        let cross = [arm + arm.perpendicular(), arm - arm.perpendicular()]
            .map(|way| vec![side.middle() - way, side.middle() + way]);
        canvas.stroke(&cross, 2.0 * MARK_WIDTH * self.match_length_px, HALO);
        canvas.stroke(&cross, MARK_WIDTH * self.match_length_px, DOUBT);
    }

    /// Outlines a remaining shape whose sides are `size` matches long.
    fn outline(&self, canvas: &mut Canvas, size: usize, corners: &[Point]) {
        let centre =
            corners.iter().fold(Point::default(), |sum, &corner| sum + corner) / corners.len() as f64;
        let side = Segment::new(corners[0], corners[1]);
        let inset = (INSET - INSET_STEP * (size - 1) as f64).max(MIN_INSET) * side.length() / size as f64;
        // A triangle has less room inside than a square.
        let share = inset / side.distance(centre) * if corners.len() == 3 { 0.7 } else { 1.0 };
        let closed = corners.iter().chain(&corners[..1]);
        let polyline =
            [closed.map(|corner| self.viewport.locate(corner.towards(centre, share))).collect::<Vec<_>>()];
        // The smallest shapes take the third colour. Vermilion, the last, is kept for the crosses.
        let colour = GROUP_COLOURS[(size + 1) % (GROUP_COLOURS.len() - 1)];
        canvas.fill(&polyline, colour.with_opacity(TINT_OPACITY));
        canvas.stroke(&polyline, 2.0 * OUTLINE_WIDTH * self.match_length_px, HALO.with_opacity(150));
        canvas.stroke(&polyline, OUTLINE_WIDTH * self.match_length_px, colour);
    }
}

/// The colour of median brightness in a `part` of the canvas. `depth` is negative outside that part.
fn median_colour(canvas: &Canvas, part: Bounds) -> Colour {
    let pixels = canvas.pixels().iter().zip(places(canvas)).step_by(SAMPLING_STEP);
    let mut samples: Vec<_> =
        pixels.filter(|&(_, at)| part.depth(at) >= 0.0).map(|(&pixel, _)| pixel).collect();
    samples.sort_unstable_by_key(|pixel| pixel.map(u16::from).iter().sum::<u16>());
    samples.get(samples.len() / 2).map_or(PAPER, |&pixel| Colour(pixel, u8::MAX))
}

/// Fills everything outside a `part` of the canvas.
fn paint_around(canvas: &mut Canvas, part: Bounds, Colour(colour, _): Colour) {
    let outside = places(canvas).zip(canvas.pixels_mut()).filter(|&(at, _)| part.depth(at) < 0.0);
    outside.for_each(|(_, pixel)| *pixel = colour);
}

/// Where each pixel lies, row by row.
fn places(canvas: &Canvas) -> impl Iterator<Item = Point> + use<> {
    let width = canvas.width() as u32;
    (0..canvas.height() as u32).flat_map(move |y| (0..width).map(move |x| Point::new(x.into(), y.into())))
}
