//! The outer rows and columns of a grid that lacks many sides. Their lines may hang loose, and so be no part of its figure.

use super::lattice::Borders;
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{median, quantile};
use gridcount_picture::Picture;

/// Lines come loose in a grid that has less than this share of its sides. More takes a rule beside a printed puzzle
/// for a further row.
const GAPPY: f64 = 0.85;
/// A side lies within this share of its length of where it should, and has paper at this distance.
const ASTRAY: f64 = 0.05;
const PAPER: f64 = 0.15;
/// The places along a side, and across it, that are looked at.
const SAMPLES: u32 = 11;
/// The least contrast of a line, in levels, and as a share of that of the figure's own. Less takes ruled paper for sides.
const FAINTEST: f64 = 30.0;
const ALIKE: f64 = 0.6;

/// The `borders`, and those of any further rows and columns in which the picture shows a side.
pub(super) fn grown(mut borders: Borders, picture: &Picture, reading: &Reading) -> Borders {
    let (figure, [xs, ys]) = (reading.figure(), &borders);
    let length = |places: &[f64]| places[places.len() - 1] - places[0];
    let whole = xs.len() as f64 * length(ys) + ys.len() as f64 * length(xs);
    if figure.runs().iter().map(Segment::length).sum::<f64>() >= GAPPY * whole {
        return borders;
    }
    let contrast = |side: Segment| contrast(side, picture, reading);
    let least = (ALIKE * median(figure.sides().into_iter().map(contrast))).max(FAINTEST);
    loop {
        let mut further =
            [(0, true), (0, false), (1, true), (1, false)].into_iter().map(|(axis, is_first)| {
                let (own, last) = (&borders[axis], borders[axis].len() - 1);
                let [edge, inner] = if is_first { [own[0], own[1]] } else { [own[last], own[last - 1]] };
                (axis, edge, 2.0 * edge - inner)
            });
        let has_side = |&(axis, edge, outer): &(usize, f64, f64)| {
            let point = |own, other| if axis == 0 { Point::new(own, other) } else { Point::new(other, own) };
            let others = &borders[1 - axis];
            let outwards = others.iter().map(|&other| Segment::new(point(edge, other), point(outer, other)));
            let along =
                others.windows(2).map(|ends| Segment::new(point(outer, ends[0]), point(outer, ends[1])));
            outwards.chain(along).any(|side| contrast(side) > least)
        };
        let Some((axis, _, outer)) = further.find(has_side) else { return borders };
        borders[axis].push(outer);
        borders[axis].sort_by(f64::total_cmp);
    }
}

/// How far nearly all of a side stands out from the paper on both hands, in levels.
fn contrast(side: Segment, picture: &Picture, reading: &Reading) -> f64 {
    let level = |point: Point| {
        let pixel =
            Some(reading.locate(point)).filter(|&pixel| reading.visible_bounds.depth(pixel) >= 0.0)?;
        let colour = picture.rgb().get_pixel_checked(pixel.x as u32, pixel.y as u32)?;
        Some(colour.0.into_iter().map(f64::from).sum::<f64>() / 3.0)
    };
    let (across, shares) =
        ((side.to - side.from).turned(), || (0..SAMPLES).map(|k| (f64::from(k) + 0.5) / f64::from(SAMPLES)));
    let at = |along: f64| {
        let middle = side.from.towards(side.to, along);
        let [left, right] = [level(middle - across * PAPER)?, level(middle + across * PAPER)?];
        let inks = shares().filter_map(|share| level(middle + across * ASTRAY * (2.0 * share - 1.0)));
        inks.map(|ink| (left.min(right) - ink).max(ink - left.max(right))).reduce(f64::max)
    };
    // A crossing line may hide the paper at each end.
    quantile(shares().map(|along| at(along).unwrap_or(0.0)), 0.2)
}
