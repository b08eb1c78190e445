//! Finds the outer rows and columns of a grid that lacks many sides. Their lines may close no shape, and so be missing
//! from the figure. This looks for them in the picture itself.

use super::lattice::Borders;
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{median, quantile};
use gridcount_picture::Picture;

/// Outer cells are sought only if less than this share of the grid's lines is drawn. A higher value takes a rule beside
/// a printed puzzle for another row; a lower one misses the outer rows of a grid with few gaps.
const MAX_DRAWN_SHARE: f64 = 0.85;
/// Largest distance of a side from its expected place, as a share of its length. A higher value takes nearby marks for
/// the side; a lower one misses a side that is drawn a little off.
const MAX_SIDE_OFFSET: f64 = 0.05;
/// Distance from a side at which the paper is sampled, as a share of its length. A higher value lands on the cell's
/// digits; a lower one lands on the line itself.
const PAPER_OFFSET: f64 = 0.15;
/// Number of samples along a side, and across it. A higher value is slower; a lower one steps over a thin line.
const SAMPLES: u32 = 11;
/// Smallest contrast of a side, in grey levels out of 255. A higher value misses faint sides; a lower one takes ruled
/// paper for sides.
const MIN_CONTRAST: f64 = 30.0;
/// Smallest contrast of a side, as a share of the median for the figure's own sides. A higher value misses sides in
/// uneven light; a lower one takes ruled paper for sides.
const MIN_RELATIVE_CONTRAST: f64 = 0.6;

/// Extends `borders` by each further row or column in which the picture shows a side.
pub(super) fn extend_borders(mut borders: Borders, picture: &Picture, reading: &Reading) -> Borders {
    let (figure, [xs, ys]) = (reading.figure(), &borders);
    let length = |places: &[f64]| places[places.len() - 1] - places[0];
    let full_grid_length = xs.len() as f64 * length(ys) + ys.len() as f64 * length(xs);
    if figure.runs().iter().map(Segment::length).sum::<f64>() >= MAX_DRAWN_SHARE * full_grid_length {
        return borders;
    }
    let contrast = |side: Segment| contrast(side, picture, reading);
    let min_contrast =
        (MIN_RELATIVE_CONTRAST * median(figure.sides().into_iter().map(contrast))).max(MIN_CONTRAST);
    loop {
        let mut candidates =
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
            outwards.chain(along).any(|side| contrast(side) > min_contrast)
        };
        let Some((axis, _, outer)) = candidates.find(has_side) else { return borders };
        borders[axis].push(outer);
        borders[axis].sort_by(f64::total_cmp);
    }
}

/// Measures how much nearly all of a side stands out from the paper on both sides of it, in grey levels.
fn contrast(side: Segment, picture: &Picture, reading: &Reading) -> f64 {
    let level = |point: Point| {
        let pixel =
            Some(reading.locate(point)).filter(|&pixel| reading.visible_bounds.depth(pixel) >= 0.0)?;
        let colour = picture.rgb().get_pixel_checked(pixel.x as u32, pixel.y as u32)?;
        Some(colour.0.into_iter().map(f64::from).sum::<f64>() / 3.0)
    };
    let (across, shares) = ((side.to - side.from).perpendicular(), || {
        (0..SAMPLES).map(|k| (f64::from(k) + 0.5) / f64::from(SAMPLES))
    });
    let at = |along: f64| {
        let middle = side.from.towards(side.to, along);
        let [left, right] = [level(middle - across * PAPER_OFFSET)?, level(middle + across * PAPER_OFFSET)?];
        let inks =
            shares().filter_map(|share| level(middle + across * MAX_SIDE_OFFSET * (2.0 * share - 1.0)));
        inks.map(|ink| (left.min(right) - ink).max(ink - left.max(right))).reduce(f64::max)
    };
    // A crossing line may hide the paper at each end.
    quantile(shares().map(|along| at(along).unwrap_or(0.0)), 0.2)
}
