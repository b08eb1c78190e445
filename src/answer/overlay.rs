//! The answer picture: the figure that was read, drawn over the picture, beside a legend.

use std::f64::consts::PI;

use super::steps::Chapter;
use super::viewport::{MARGIN, Viewport};
use super::{Answer, Concern, captions, legend};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{CORNER, DOUBT, FIGURE, HALO, INK, OTHER_FIGURE, PAPER};
use crate::paint::{Canvas, Colour, Polyline, TextStyle};
use crate::reading::Reading;
use gridcount_figure::count::{Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// The picture's longer side in the answer, in pixels: enough to balance the legend, and no more than a chat app shows.
const SHORTEST: f64 = 600.0;
const LONGEST: f64 = 1000.0;
/// It is only so long if that leaves corners this many pixels apart, which gives the figure its full pen.
const AMPLE: f64 = 800.0;
const AMPLE_PITCH: f64 = 45.0;
/// A picture wider than this, in heights, has its legend below, or the answer would be a ribbon.
const WIDE: f64 = 1.45;
/// Such a picture is at least this wide, and any other at least [`SHORTEST`] tall, to balance its legend.
const LEAST_WIDTH: f64 = 760.0;
/// The longer side for a figure that has no picture.
const PLAIN_SIDE: f64 = 720.0;
/// The least share of the answer's picture that the figure spans; far surroundings are cut to reach it.
const LEAST_SHARE: f64 = 0.5;

/// The most shapes that are lit on the picture itself. More leave no room for their numbers.
const MOST_SCATTERED: u64 = 60;

/// The most lines, cubes or pieces that are lit on it. More take long, and cannot be told apart.
const MOST_LIT: u64 = 1000;

/// The least and the most size of a number that is written on the picture, in pixels.
const LABEL: [f64; 2] = [12.0, 26.0];

/// The radius of the ring around a doubt, in pixels.
const RING: f64 = 14.0;

pub(super) fn draw(answer: &Answer) -> Canvas {
    let viewport = viewport(answer);
    let (size, is_wide) = (viewport.size(), viewport.size().x > WIDE * viewport.size().y);
    let legend =
        || if is_wide { legend::below(answer, size.x.max(SHORTEST)) } else { legend::beside(answer, size.y) };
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

fn viewport(answer: &Answer) -> Viewport<'_> {
    let reading = &answer.scene.reading;
    let Some(picture) = &answer.scene.picture else { return Viewport::close_up(&answer.scene, PLAIN_SIDE) };
    let figures = std::iter::once(reading).chain(reading.others()).map(Reading::bounds);
    let doubts = answer.concerns.iter().map(Concern::bounds);
    let wanted = Bounds::around(figures.chain(doubts).flat_map(|bounds| [bounds.min, bounds.max]));
    let whole = reading.visible_bounds;
    let reach = (wanted.longer_side() / LEAST_SHARE).max(1.0);
    let window = match whole.longer_side() > reach {
        true => {
            let window = wanted.grown((reach - wanted.longer_side()) / 2.0).within(whole);
            captions::uncut(picture, window, whole, wanted)
        }
        false => whole,
    };
    // A figure that reaches the picture's edge gets paper beyond it, for its marks.
    let roomy = wanted.grown(MARGIN / 2.0 * wanted.longer_side());
    let window = Bounds::around([window.min, window.max, roomy.min, roomy.max]);
    let Point { x, y } = window.size();
    let least = if x > WIDE * y { LEAST_WIDTH } else { SHORTEST * window.longer_side() / y };
    let needed = AMPLE * AMPLE_PITCH / Viewport::new(&answer.scene, window, AMPLE).pitch();
    Viewport::new(&answer.scene, window, window.longer_side().min(needed.max(AMPLE)).max(least).min(LONGEST))
}

fn annotated(answer: &Answer, viewport: &Viewport) -> Canvas {
    let mut canvas = viewport.backdrop();
    for other in answer.scene.reading.others() {
        draw_figure(&mut canvas, &viewport.of(other), OTHER_FIGURE);
    }
    draw_figure(&mut canvas, viewport, FIGURE);
    let is_closed = |tally: &&Tally| tally.shape().is_none_or(Shape::is_closed);
    answer.lead().take(1).filter(is_closed).for_each(|tally| light_scattered(&mut canvas, viewport, tally));
    annotate(&mut canvas, viewport, answer);
    answer
        .lead()
        .filter(|tally| !is_closed(tally))
        .for_each(|tally| write_labels(&mut canvas, viewport, answer, tally));
    canvas
}

fn draw_figure(canvas: &mut Canvas, viewport: &Viewport, colour: Colour) {
    let (lines, figure) = (viewport.lines(), viewport.figure());
    let pen = (viewport.pitch() / 14.0).clamp(0.5, 3.2);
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

/// Lights and numbers the leading shapes if no two overlap, which shows them apart from near misses.
fn light_scattered(canvas: &mut Canvas, viewport: &Viewport, tally: &Tally) {
    if !(2..=MOST_SCATTERED).contains(&tally.total()) {
        return;
    }
    let chapter = Chapter::within(tally, &mut { MOST_SCATTERED });
    let boxes: Vec<_> = chapter
        .steps()
        .map(|step| Bounds::around(viewport.outline(&step.outline.parts).concat()).grown(1.0))
        .collect();
    if (1..boxes.len()).any(|index| boxes[..index].iter().any(|earlier| earlier.meets(boxes[index]))) {
        return;
    }
    for (step, bounds) in chapter.steps().zip(boxes) {
        viewport.light(canvas, &step.outline.parts, step.group.colour);
        let beside = Point::new(
            0.0,
            if bounds.longer_side() < 4.0 * BADGE_RADIUS_PX {
                bounds.size().y / 2.0 + BADGE_RADIUS_PX
            } else {
                0.0
            },
        );
        draw_badge(canvas, bounds.centre() - beside, step.reached, INK);
    }
}

/// Writes the numbers of a working where they belong, such as the height of each column of cubes.
fn write_labels(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer, tally: &Tally) {
    let is_lit = tally.shape() == Some(Shape::Perimeter)
        || !tally.conditions().is_empty() && tally.shape() != Some(Shape::Angle);
    if tally.share().is_some() || is_lit && tally.total() <= MOST_LIT {
        tally.outlines().for_each(|outline| viewport.light(canvas, &outline.parts, CORNER));
    }
    let style = TextStyle::bold((viewport.pitch() / 3.5).clamp(LABEL[0], LABEL[1]), INK);
    for (at, text) in answer.working(tally).labels {
        let mut label = Canvas::line(&text, style, viewport.pitch().max(2.0 * LABEL[1])).padded(2.0);
        label.frame(INK);
        let size = Point::new(label.width(), label.height());
        let room = Bounds { min: Point::default(), max: viewport.size() - size };
        canvas.paste(&label, room.nearest(viewport.locate(at) - size / 2.0));
    }
}

/// Adds the letters and the spots that were asked about, and rings each place in doubt, numbered as in the legend.
pub(super) fn annotate(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer) {
    let placed = answer.concerns.iter().filter(|concern| concern.place_text.is_some());
    // The reader must see what is in doubt, not our reading of it.
    if placed.clone().next().is_some() {
        let bare = if answer.scene.picture.is_some() { viewport.backdrop() } else { viewport.diagram() };
        placed
            .clone()
            .flat_map(|concern| rings(viewport, concern))
            .for_each(|ring| canvas.fill_from(&ring, &bare));
    }
    answer.letters.iter().for_each(|letters| letters.draw(canvas, viewport, None));
    mark_spots(canvas, viewport, answer);
    for concern in placed {
        let rim = rim(viewport, concern);
        canvas.stroke(&rim, 6.0, HALO);
        canvas.stroke(&rim, 3.0, DOUBT);

        // The number goes on the side that faces the middle, where there is room for it.
        let (from, to) = (viewport.show(concern.outline[0].from), viewport.show(concern.outline[0].to));
        let (middle, sideways) = (from.towards(to, 0.5), Point::heading((to - from).angle()).turned());
        let inwards = sideways * sideways.dot(viewport.size() / 2.0 - middle).signum();
        draw_badge(canvas, middle + inwards * (RING + BADGE_RADIUS_PX - 2.0), concern.number as u64, DOUBT);
    }
}

/// Draws a cross on each spot that was asked about.
pub(super) fn mark_spots(canvas: &mut Canvas, viewport: &Viewport, answer: &Answer) {
    let arm = (viewport.size().length() / 90.0).clamp(3.0, 8.0);
    for centre in answer.spots.iter().map(|&spot| viewport.show(spot)) {
        let cross = [Point::new(arm, arm), Point::new(arm, -arm)].map(|way| vec![centre - way, centre + way]);
        canvas.stroke(&cross, 0.9 * arm, HALO);
        canvas.stroke(&cross, 0.45 * arm, INK);
    }
}

/// For each line that is in doubt, two half circles that are joined along it.
fn rings(viewport: &Viewport, concern: &Concern) -> Vec<Polyline> {
    let ring = |line: &Segment| {
        let (from, to) = (viewport.show(line.from), viewport.show(line.to));
        let half = |centre: Point, facing: f64| {
            (-6..=6).map(move |step| centre + Point::heading(facing + f64::from(step) * PI / 12.0) * RING)
        };
        let heading = (to - from).angle();
        half(to, heading).chain(half(from, heading + PI)).chain(half(to, heading).take(1)).collect()
    };
    concern.outline.iter().map(ring).collect()
}

/// The parts of the rings that lie in no other, so that nothing crosses what is in doubt.
fn rim(viewport: &Viewport, concern: &Concern) -> Vec<Polyline> {
    let lines = Vec::from_iter(
        concern.outline.iter().map(|line| Segment::new(viewport.show(line.from), viewport.show(line.to))),
    );
    let is_covered = |&p: &Point| lines.iter().any(|line| line.distance(p) < RING - 0.5);
    let uncovered = |ring: Polyline| {
        let pixels = ring.windows(2).flat_map(|pair| {
            let steps = pair[0].distance(pair[1]).ceil().clamp(1.0, LONGEST);
            (0..=steps as u32).map(move |step| pair[0].towards(pair[1], f64::from(step) / steps))
        });
        Vec::from_iter(
            Vec::from_iter(pixels).split(is_covered).filter(|part| part.len() > 1).map(<[Point]>::to_vec),
        )
    };
    rings(viewport, concern).into_iter().flat_map(uncovered).collect()
}
