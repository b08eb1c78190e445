//! Draws the answer picture: the figure that was read, traced over the user's picture, with a legend beside it.

use std::f64::consts::PI;

use super::steps::Section;
use super::viewport::{MARGIN, Viewport};
use super::{Answer, Concern, crop, legend};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{CORNER, DOUBT, FIGURE, HALO, INK, OTHER_FIGURE, PAPER};
use crate::paint::{Canvas, Colour, Polyline, TextStyle};
use crate::reading::Reading;
use gridcount_figure::count::{Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// Smallest height of a picture with its legend beside it, and smallest width of a legend below one, in pixels. A
/// higher value blurs small pictures; a lower one is dwarfed by the legend.
const MIN_SIDE_PX: f64 = 600.0;
/// Largest length of the picture's longer side, in pixels. A higher value is more than a chat app shows; a lower one
/// crowds a dense figure.
const MAX_SIDE_PX: f64 = 1000.0;
/// The length, in pixels, to which a large picture is shrunk unless its figure is dense. A higher value makes larger
/// files; a lower one loses detail.
const USUAL_SIDE_PX: f64 = 800.0;
/// A dense figure is drawn larger until its corners are this far apart, in pixels. A higher value enlarges figures
/// needlessly; a lower one leaves the lines thin.
const WANTED_CORNER_SPACING_PX: f64 = 45.0;
/// Largest ratio of a picture's width to its height at which the legend goes beside it and not below. A higher value
/// makes a long ribbon; a lower one makes a tall strip.
const MAX_ASPECT_BESIDE: f64 = 1.45;
/// Smallest width of a picture with its legend below, in pixels. A higher value blurs small pictures; a lower one
/// cramps the legend.
const MIN_WIDE_PICTURE_PX: f64 = 760.0;
/// The longer side of the drawing for a figure that has no picture, in pixels.
const FIGURE_FILE_SIDE_PX: f64 = 720.0;
/// The picture is cropped if the figure spans less than this share of it. A higher value cuts off the figure's
/// surroundings; a lower one leaves the figure small.
const MIN_FIGURE_SHARE: f64 = 0.5;

/// Largest number of separate shapes that are highlighted and numbered on the picture. A higher value leaves no room
/// for the numbers; a lower one leaves more pictures without them.
const MAX_NUMBERED_SHAPES: u64 = 60;

/// Largest number of lines, cubes or pieces that are highlighted on the picture. With a higher value they are slow to
/// draw and cannot be told apart; a lower one leaves more pictures without them.
const MAX_HIGHLIGHTED: u64 = 1000;

/// Smallest size of a number that is written on the picture, in pixels. A higher value makes the numbers in a dense
/// figure overlap; a lower one is unreadable.
const MIN_LABEL_PX: f64 = 12.0;
/// Largest size of such a number, in pixels. A higher value hides more of the figure; a lower one is harder to read.
const MAX_LABEL_PX: f64 = 26.0;

/// The radius of the ring around a doubt, in pixels.
const RING_RADIUS_PX: f64 = 14.0;

pub(super) fn draw(answer: &Answer) -> Canvas {
    let viewport = viewport(answer);
    let (size, is_wide) = (viewport.size(), viewport.size().x > MAX_ASPECT_BESIDE * viewport.size().y);
    let legend = || {
        if is_wide { legend::below(answer, size.x.max(MIN_SIDE_PX)) } else { legend::beside(answer, size.y) }
    };
    let (picture, legend) = rayon::join(|| annotated(answer, &viewport), legend);
    if is_wide {
        let width = legend.width();
        return Canvas::stack_centred(&[picture, legend], width, 0.0);
    }
    let height = picture.height().max(legend.height());
    let mut whole = Canvas::new(picture.width() + legend.width(), height, PAPER);
    whole.paste(&picture, Point::new(0.0, (height - picture.height()) / 2.0));
    whole.paste(&legend, Point::new(picture.width(), (height - legend.height()) / 2.0));
    whole
}

/// Chooses the part of the picture to show, and its size.
fn viewport(answer: &Answer) -> Viewport<'_> {
    let reading = &answer.input.reading;
    let Some(picture) = &answer.input.picture else {
        return Viewport::close_up(&answer.input, FIGURE_FILE_SIDE_PX);
    };
    let figures = std::iter::once(reading).chain(reading.others()).map(Reading::bounds);
    let doubts = answer.concerns.iter().map(Concern::bounds);
    let wanted = Bounds::around(figures.chain(doubts).flat_map(|bounds| [bounds.min, bounds.max]));
    let whole = reading.visible_bounds;
    let reach = (wanted.longer_side() / MIN_FIGURE_SHARE).max(1.0);
    let window = match whole.longer_side() > reach {
        true => {
            let window = wanted.grown((reach - wanted.longer_side()) / 2.0).intersection(whole);
            crop::avoid_text(picture, window, whole, wanted)
        }
        false => whole,
    };
    // A figure that reaches the picture's edge gets paper beyond it, for its marks.
    let roomy = wanted.grown(MARGIN / 2.0 * wanted.longer_side());
    let window = Bounds::around([window.min, window.max, roomy.min, roomy.max]);
    let Point { x, y } = window.size();
    let min_side =
        if x > MAX_ASPECT_BESIDE * y { MIN_WIDE_PICTURE_PX } else { MIN_SIDE_PX * window.longer_side() / y };
    let usual_spacing = Viewport::new(&answer.input, window, USUAL_SIDE_PX).corner_spacing();
    let side_for_spacing = USUAL_SIDE_PX * WANTED_CORNER_SPACING_PX / usual_spacing;
    let preferred_side = window.longer_side().min(side_for_spacing.max(USUAL_SIDE_PX));
    Viewport::new(&answer.input, window, preferred_side.max(min_side).min(MAX_SIDE_PX))
}

/// Draws the picture with everything that goes on top of it.
fn annotated(answer: &Answer, viewport: &Viewport) -> Canvas {
    let mut canvas = viewport.backdrop();
    for other in answer.input.reading.others() {
        draw_figure(&mut canvas, &viewport.for_figure(other), OTHER_FIGURE);
    }
    draw_figure(&mut canvas, viewport, FIGURE);
    let is_closed = |tally: &&Tally| tally.shape().is_none_or(Shape::is_closed);
    if let Some(tally) = answer.lead().next().filter(is_closed) {
        number_separate_shapes(&mut canvas, viewport, tally);
    }
    annotate(&mut canvas, viewport, answer);
    for tally in answer.lead().filter(|tally| !is_closed(tally)) {
        write_labels(&mut canvas, viewport, answer, tally);
    }
    canvas
}

fn draw_figure(canvas: &mut Canvas, viewport: &Viewport, colour: Colour) {
    let (lines, figure) = (viewport.lines(), viewport.figure());
    let pen = (viewport.corner_spacing() / 14.0).clamp(0.5, 3.2);
    // In a dense figure, halos and corner marks would bury the lines.
    let has_room = pen >= 1.0;
    if has_room {
        canvas.stroke(&lines, pen * 1.8, HALO);
    }
    canvas.stroke(&lines, pen, colour);
    let corners = if has_room { figure.corners() } else { &[] };
    for centre in corners.iter().chain(figure.dots()).map(|&corner| viewport.locate(corner)) {
        canvas.disc(centre, pen * 1.3 + 1.4, INK);
        canvas.disc(centre, pen * 1.3 + 0.3, if colour == FIGURE { CORNER } else { colour });
    }
}

/// Highlights and numbers the shapes of `tally` if no two overlap. That sets them apart from shapes that nearly count.
fn number_separate_shapes(canvas: &mut Canvas, viewport: &Viewport, tally: &Tally) {
    if !(2..=MAX_NUMBERED_SHAPES).contains(&tally.total()) {
        return;
    }
    let section = Section::by_size(tally, &mut { MAX_NUMBERED_SHAPES });
    let boxes: Vec<_> = section
        .steps()
        .map(|step| Bounds::around(viewport.outline(&step.outline.parts).concat()).grown(1.0))
        .collect();
    if (1..boxes.len()).any(|index| boxes[..index].iter().any(|earlier| earlier.intersects(boxes[index]))) {
        return;
    }
    for (step, bounds) in section.steps().zip(boxes) {
        viewport.highlight(canvas, &step.outline.parts, step.group.colour);
        // A badge would hide a small shape, so it goes above one.
        let is_small = bounds.longer_side() < 4.0 * BADGE_RADIUS_PX;
        let lift = if is_small { bounds.size().y / 2.0 + BADGE_RADIUS_PX } else { 0.0 };
        draw_badge(canvas, bounds.centre() - Point::new(0.0, lift), step.reached, INK);
    }
}

/// Writes the numbers of a working where they belong, such as the height of each column of cubes.
fn write_labels(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer, tally: &Tally) {
    let is_subset = !tally.conditions().is_empty() && tally.shape() != Some(Shape::Angle);
    let needs_highlight = tally.shape() == Some(Shape::Perimeter) || is_subset;
    if tally.share().is_some() || (needs_highlight && tally.total() <= MAX_HIGHLIGHTED) {
        tally.outlines().for_each(|outline| viewport.highlight(canvas, &outline.parts, CORNER));
    }
    let style = TextStyle::bold((viewport.corner_spacing() / 3.5).clamp(MIN_LABEL_PX, MAX_LABEL_PX), INK);
    for (at, text) in answer.working(tally).labels {
        let mut label =
            Canvas::line(&text, style, viewport.corner_spacing().max(2.0 * MAX_LABEL_PX)).padded(2.0);
        label.frame(INK);
        let size = Point::new(label.width(), label.height());
        let room = Bounds { min: Point::default(), max: viewport.size() - size };
        canvas.paste(&label, room.nearest(viewport.locate(at) - size / 2.0));
    }
}

/// Adds the letters and the spots that were asked about, and rings each place in doubt, numbered as in the legend.
pub(super) fn annotate(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer) {
    let local_doubts = answer.concerns.iter().filter(|concern| concern.place_text.is_some());
    // Inside each ring, restore the picture, so that the user sees what is there and not our tracing of it.
    if local_doubts.clone().next().is_some() {
        let bare = if answer.input.picture.is_some() { viewport.backdrop() } else { viewport.diagram() };
        for ring in local_doubts.clone().flat_map(|concern| rings(viewport, concern)) {
            canvas.fill_from(&ring, &bare);
        }
    }
    answer.letters.iter().for_each(|letters| letters.draw(canvas, viewport, None));
    mark_spots(canvas, viewport, answer);
    for concern in local_doubts.clone() {
        let rim = rim(viewport, concern);
        canvas.stroke(&rim, 6.0, HALO);
        canvas.stroke(&rim, 3.0, DOUBT);
    }
    let mut badges = Vec::new();
    for concern in local_doubts {
        let Segment { from, to } = concern.outline[0];
        let line = Segment::new(viewport.to_canvas(from), viewport.to_canvas(to));
        let centre = badge_centre(line, viewport.size() / 2.0, &badges);
        draw_badge(canvas, centre, concern.number as u64, DOUBT);
        badges.push(centre);
    }
}

/// Where the number of a doubt about `line` goes: beside its middle, on the side that faces the picture's centre, where
/// there is room. If it would cover one of the `earlier` numbers, it moves along the line.
fn badge_centre(line: Segment, picture_centre: Point, earlier: &[Point]) -> Point {
    let along = Point::from_angle((line.to - line.from).angle());
    let inwards = along.perpendicular() * along.perpendicular().dot(picture_centre - line.middle()).signum();
    let usual = line.middle() + inwards * (RING_RADIUS_PX + BADGE_RADIUS_PX - 2.0);
    let places =
        [0.0, 1.0, -1.0, 2.0, -2.0, 3.0].map(|steps| usual + along * steps * (2.0 * BADGE_RADIUS_PX + 1.0));
    let is_free = |place: &Point| earlier.iter().all(|other| other.distance(*place) >= 2.0 * BADGE_RADIUS_PX);
    places.into_iter().find(is_free).unwrap_or(usual)
}

/// Draws a cross on each spot that was asked about.
pub(super) fn mark_spots(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer) {
    let arm = (viewport.size().length() / 90.0).clamp(3.0, 8.0);
    for centre in answer.spots.iter().map(|&spot| viewport.to_canvas(spot)) {
        let cross = [Point::new(arm, arm), Point::new(arm, -arm)].map(|way| vec![centre - way, centre + way]);
        canvas.stroke(&cross, 0.9 * arm, HALO);
        canvas.stroke(&cross, 0.45 * arm, INK);
    }
}

/// A ring around each line that is in doubt: two half circles, joined by straight sides.
fn rings(viewport: &Viewport, concern: &Concern) -> Vec<Polyline> {
    let ring = |line: &Segment| {
        let (from, to) = (viewport.to_canvas(line.from), viewport.to_canvas(line.to));
        let half = |centre: Point, facing: f64| {
            (-6..=6).map(move |step| {
                centre + Point::from_angle(facing + f64::from(step) * PI / 12.0) * RING_RADIUS_PX
            })
        };
        let heading = (to - from).angle();
        half(to, heading).chain(half(from, heading + PI)).chain(half(to, heading).take(1)).collect()
    };
    concern.outline.iter().map(ring).collect()
}

/// The outer edge of a doubt's rings. Parts inside another ring are left out, so that nothing crosses what is in doubt.
fn rim(viewport: &Viewport, concern: &Concern) -> Vec<Polyline> {
    let lines: Vec<_> = concern
        .outline
        .iter()
        .map(|line| Segment::new(viewport.to_canvas(line.from), viewport.to_canvas(line.to)))
        .collect();
    let is_covered = |&p: &Point| lines.iter().any(|line| line.distance(p) < RING_RADIUS_PX - 0.5);
    let uncovered = |ring: Polyline| {
        let pixels = ring.windows(2).flat_map(|pair| {
            let steps = pair[0].distance(pair[1]).ceil().clamp(1.0, MAX_SIDE_PX);
            (0..=steps as u32).map(move |step| pair[0].towards(pair[1], f64::from(step) / steps))
        });
        let pixels: Vec<_> = pixels.collect();
        pixels.split(is_covered).filter(|part| part.len() > 1).map(<[Point]>::to_vec).collect::<Vec<_>>()
    };
    rings(viewport, concern).into_iter().flat_map(uncovered).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_doubts_about_one_line_do_not_cover_each_other() {
        let line = Segment::new(Point::new(100.0, 100.0), Point::new(100.0, 200.0));
        let mut badges: Vec<Point> = Vec::new();
        for _ in 0..3 {
            let centre = badge_centre(line, Point::new(400.0, 300.0), &badges);
            assert!(badges.iter().all(|other| other.distance(centre) >= 2.0 * BADGE_RADIUS_PX));
            badges.push(centre);
        }
    }
}
