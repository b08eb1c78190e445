//! Finds the points that a picture marks on its figure's lines with a dot or a tick.
//!
//! A reading goes in, and comes out with those points as dots of its figure. A tick is a very short run that
//! crosses one line; a dot is a place where a line's ink bulges.

use image::GrayImage;

use crate::pixels::Pixels;
use crate::reading::Reading;
use crate::vision::blobs::contrast;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::median;
use gridcount_picture::Picture;

/// Length to which the figure's longer side is scaled for the search, in pixels. A higher value costs time; a lower
/// one blurs small dots.
const WORKING_SIZE_PX: f64 = 600.0;
/// Largest number of runs in a figure that is searched for marked points. A higher value costs time on figures that
/// nobody marks; a lower one misses the marks of larger ones.
const MAX_RUNS: usize = 30;
/// Length of the longest tick, as a fraction of the longest run. A higher value takes short lines for ticks; a
/// lower one counts ticks as lines.
const MAX_TICK_LENGTH: f64 = 0.13;
/// Length of the longest mark in an angle of a fan, as a fraction of the longest run. A higher value drops short
/// rays; a lower one counts the marks as lines.
const MAX_ANGLE_MARK_LENGTH: f64 = 0.22;
/// Smallest width of a dot, as a multiple of the line's width. A higher value misses dots on a bold line; a lower
/// one takes uneven ink for dots.
const MIN_BULGE_RATIO: f64 = 1.7;
/// Smallest amount by which a dot is wider than its line, in working pixels. A higher value misses small dots; a
/// lower one takes a thin line's jagged edges for dots.
const MIN_BULGE_PX: f64 = 3.5;
/// Radius of the largest mark, and its least distance from a corner, in working pixels. A higher value misses marks
/// near corners; a lower one misses large ones, and takes corners for marks.
const MAX_MARK_RADIUS_PX: i32 = 14;

/// Returns `reading` with each tick or dot on a line as a dot of its figure. The alternatives of its doubts get the
/// same.
pub fn with_marked_points(picture: &Picture, mut reading: Reading) -> Reading {
    for alternative in reading.doubts.iter_mut().filter_map(|doubt| doubt.alternative.as_mut()) {
        **alternative = with_marked_points(
            picture,
            Reading { visible_bounds: reading.visible_bounds, ..(**alternative).clone() },
        );
    }
    let figure = reading.figure.clone();
    if !(1..=MAX_RUNS).contains(&figure.runs().len()) {
        return reading;
    }
    let longest = figure.runs().iter().map(Segment::length).fold(0.0, f64::max);
    let is_ray = |line: &Segment| line.length() > MAX_ANGLE_MARK_LENGTH * longest;
    let rays: Vec<_> = figure.runs().iter().copied().filter(is_ray).collect();
    let is_apex = |corner: &Point| {
        rays.iter()
            .all(|ray| ray.from.distance(*corner).min(ray.to.distance(*corner)) <= 2.0 * figure.tolerance())
    };
    // The short lines of a fan are the marks in its angles.
    let is_fan = rays.len() > 1 && figure.corners().iter().any(is_apex);
    let figure = if is_fan { Figure::new(&rays, figure.circles(), &[]).unwrap_or(figure) } else { figure };
    let is_tick = |run: usize| {
        figure.runs()[run].length() < MAX_TICK_LENGTH * longest && figure.crossings(run).len() == 1
    };
    let (ticks, lines): (Vec<_>, Vec<_>) = (0..figure.runs().len()).partition(|&run| is_tick(run));
    let lines: Vec<_> = lines.iter().map(|&run| figure.runs()[run]).collect();
    let mut dots: Vec<_> = ticks.iter().map(|&run| figure.corner(figure.crossings(run)[0])).collect();

    let size = reading.bounds().longer_side();
    let window = reading.bounds().grown(0.05 * size).intersection(reading.visible_bounds);
    let scale = WORKING_SIZE_PX / size;
    let Some(ink) = picture.scaled(window, scale).map(|image| contrast(&image)) else { return reading };
    let to_working = |point: Point| (reading.locate(point) - window.min) * scale;
    let is_on_line =
        |side: &&Segment| lines.iter().any(|line| line.distance(side.middle()) <= figure.tolerance());
    for side in figure.sides().iter().filter(is_on_line) {
        let working_side = Segment::new(to_working(side.from), to_working(side.to));
        let is_clear = |fraction: &f64| {
            let others = figure.runs().iter().filter(|run| run.distance(side.middle()) > figure.tolerance());
            let at = working_side.from.towards(working_side.to, *fraction);
            others
                .map(|run| Segment::new(to_working(run.from), to_working(run.to)))
                .all(|run| run.distance(at) > MAX_MARK_RADIUS_PX.into())
        };
        let fractions = bulges(&ink, working_side, lines.len() == 1).into_iter().filter(is_clear);
        dots.extend(fractions.map(|fraction| side.from.towards(side.to, fraction)));
    }
    reading.figure =
        Figure::new(&lines, figure.circles(), &[figure.dots(), &dots].concat()).unwrap_or(figure);
    reading
}

/// The positions at which the ink of `side` bulges, as fractions of its length. Unless the line `is_alone`, it must
/// bulge to both sides, since a letter or the mark in an angle may touch it.
fn bulges(ink: &GrayImage, side: Segment, is_alone: bool) -> Vec<f64> {
    let steps = side.length() as i32;
    let across = (side.to - side.from).unit().perpendicular();
    let level =
        |p: Point| ink.get_pixel_checked(p.x as u32, p.y as u32).map_or(0.0, |pixel| f64::from(pixel[0]));
    let at = |step: i32| side.from.towards(side.to, f64::from(step) / f64::from(steps));
    let darkest_point = |step: i32| {
        (-3..=3)
            .map(|k| at(step) + across * f64::from(k))
            .max_by(|a, b| level(*a).total_cmp(&level(*b)))
            .unwrap_or_default()
    };
    let threshold = median((0..steps).map(|step| level(darkest_point(step)))) / 2.0;
    let half_widths = |step: i32| {
        let middle = if level(at(step)) > threshold { at(step) } else { darkest_point(step) };
        [1.0, -1.0].map(|direction| {
            (1..=MAX_MARK_RADIUS_PX)
                .take_while(|&k| level(middle + across * (direction * f64::from(k))) > threshold)
                .count() as f64
        })
    };
    let half_widths: Vec<_> = (0..steps).map(half_widths).collect();
    let typical = [0, 1].map(|direction| median(half_widths.iter().map(|reach| reach[direction])));
    let pen = typical[0] + typical[1] + 1.0;
    let is_bulging = |&step: &i32| {
        let [a, b] = half_widths[step as usize];
        let is_wide = a + b + 1.0 > (MIN_BULGE_RATIO * pen).max(pen + MIN_BULGE_PX);
        let is_two_sided = a > typical[0] && b > typical[1];
        is_wide && (is_alone || is_two_sided)
    };
    let bulging: Vec<_> = (MAX_MARK_RADIUS_PX..steps - MAX_MARK_RADIUS_PX).filter(is_bulging).collect();
    let marks = bulging.chunk_by(|a, b| b - a <= 3).filter(|mark| {
        let is_short = mark.len() as i32 <= 2 * MAX_MARK_RADIUS_PX;
        let is_clear_of_ends =
            mark[0] > MAX_MARK_RADIUS_PX && mark[mark.len() - 1] < steps - MAX_MARK_RADIUS_PX - 1;
        is_short && is_clear_of_ends
    });
    marks.map(|mark| f64::from(mark[mark.len() / 2]) / f64::from(steps)).collect()
}
