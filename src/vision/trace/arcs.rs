//! Short arcs, which the map shows as lines: parts of a circle, and the marks that geometry puts in an angle.

use super::{Line, Oval};
use crate::geometry::{Axis, Bounds, Point};
use crate::picture::Picture;
use crate::stats::{median, ratio};
use crate::vision::evidence::{Canvas, View};

/// The places along a line at which it is held against an oval. Fewer may all fall where a polygon touches its circle;
/// more cost time.
const STATIONS: u32 = 6;
/// A line ends on another within this many canvas pixels. Fewer miss an arc that fades there; more try strangers.
const ENDS_ON: f64 = 4.0;
/// An angle's mark cuts its arms at distances within this factor. Less loses a mark that was traced askew; more costs
/// time.
const EQUAL_ARMS: f64 = 1.2;
/// The close view has a mark this many pixels from its corner. Fewer hide its bow; more cost time.
const RADIUS: f64 = 64.0;
/// The ink is sought on so many rays, which keep this share of the angle from either arm. Less finds the arms; more
/// leaves too little of the bow.
const RAYS: u32 = 16;
const CLEAR_OF_ARMS: f64 = 0.18;
/// And this many pixels of the close view to either side of the line. Fewer cut a bold mark; more find its label.
const REACH: i32 = 12;
/// Ink is an arc if it misses one by less than this share of what it misses a straight line by. Less keeps blurred
/// marks; more drops a side that a hand has bowed.
const ROUNDER: f64 = 0.5;

/// Those of the `lines` on `canvas` that are no arcs. Only the picture within `limits` is read.
pub fn without(
    lines: Vec<Line>,
    ovals: &[Oval],
    canvas: &Canvas,
    picture: &Picture,
    limits: Bounds,
) -> Vec<Line> {
    let is_arc = |line: &Line| {
        ovals.iter().any(|oval| lies_on(line, oval))
            || tips(line, &lines).any(|tip| is_round(tip.map(|p| canvas.to_picture(p)), picture, limits))
    };
    let arcs: Vec<_> = lines.iter().map(is_arc).collect();
    lines.into_iter().zip(arcs).filter_map(|(line, is_arc)| (!is_arc).then_some(line)).collect()
}

fn lies_on(line: &Line, oval: &Oval) -> bool {
    let [low, high] = line.marked();
    (0..=STATIONS).all(|k| oval.passes(line.at(low + (high - low) * f64::from(k) / f64::from(STATIONS))))
}

/// The corner of an angle, and the points at which a line cuts its arms.
type Tip = [Point; 3];

/// Each angle that `line` closes evenly, in the nearer half of its arms.
fn tips<'a>(line: &'a Line, lines: &'a [Line]) -> impl Iterator<Item = Tip> + 'a {
    let [firsts, seconds] = line.extent().map(|end| {
        let end = line.at(end);
        let near = lines.iter().filter(|arm| arm.distance(end) < ENDS_ON && arm.shortfall(end).0 < -ENDS_ON);
        Vec::from_iter(near.filter_map(|arm| Some((arm, arm.crossing(line)?))))
    });
    let pairs = firsts
        .into_iter()
        .flat_map(move |first| seconds.clone().into_iter().map(move |second| [first, second]));
    pairs.filter_map(|arms @ [(first, from), (second, to)]| {
        let corner = first.crossing(second)?;
        let is_arm = |(arm, cut): (&Line, Point)| {
            arm.shortfall(corner).0 < ENDS_ON && arm.shortfall(corner.towards(cut, 2.0)).0 < ENDS_ON
        };
        (arms.into_iter().all(is_arm)
            && from.distance(to) > ENDS_ON
            && ratio(corner.distance(from), corner.distance(to)) < EQUAL_ARMS)
            .then_some([corner, from, to])
    })
}

/// Whether the ink across a tip of the picture goes round its corner. A look is too coarse to tell.
fn is_round(tip: Tip, picture: &Picture, limits: Bounds) -> bool {
    let scale = RADIUS / tip[0].distance(tip[1]);
    let region = Bounds::around([tip[1], tip[2]]).grown(f64::from(2 * REACH) / scale).within(limits);
    let Some(canvas) = Canvas::new(picture, View { region, scale, mirrored: false }, limits) else {
        return false;
    };
    let [corner, from, to] = tip.map(|p| canvas.to_canvas(p));
    let ink = (0..=RAYS).map(|ray| {
        let share = CLEAR_OF_ARMS + (1.0 - 2.0 * CLEAR_OF_ARMS) * f64::from(ray) / f64::from(RAYS);
        let on_line = from.towards(to, share);
        middle_of_ink(&canvas, Axis { origin: on_line, along: (on_line - corner).unit() })
    });
    let Some(ink) = ink.collect::<Option<Vec<_>>>() else { return false };
    // Unrolled about the corner, an arc is straight.
    let arm = Axis { origin: corner, along: (from - corner).unit() };
    let unrolled = ink.iter().map(|&p| Point::new(RADIUS * arm.local(p).angle(), p.distance(corner)));
    crookedness(&unrolled.collect::<Vec<_>>()) < ROUNDER * crookedness(&ink)
}

/// Where `ray` crosses a stroke near its origin; none if it is all of one colour.
fn middle_of_ink(canvas: &Canvas, ray: Axis) -> Option<Point> {
    let places: Vec<_> =
        (-4 * REACH..=4 * REACH).map(|k| ray.origin + ray.along * (f64::from(k) / 4.0)).collect();
    let levels: Vec<f64> = places.iter().map(|&p| canvas.colour(p).iter().sum()).collect();
    let ground = median(levels.iter().copied());
    let strongest = levels.iter().map(|level| (level - ground).abs()).fold(0.0, f64::max);
    let weights = levels.iter().map(|level| ((level - ground).abs() - strongest / 4.0).max(0.0));
    let add = |(sum, total): (Point, f64), (&p, weight): (&Point, f64)| (sum + p * weight, total + weight);
    let (sum, total) = places.iter().zip(weights).fold((Point::default(), 0.0), add);
    (total > 0.0).then(|| sum / total)
}

/// The root of the summed squares by which `points` miss a straight line.
fn crookedness(points: &[Point]) -> f64 {
    let axis = Axis::through(points);
    points.iter().map(|&p| axis.local(p).y.powi(2)).sum::<f64>().sqrt()
}
