//! Figures of dots alone, on a square or a triangular lattice.

mod blobs;
mod nodes;

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_3, FRAC_PI_4, FRAC_PI_6};

use super::evidence::Canvas;
use super::flat::{Draft, Homography, Locator, undo_perspective};
use super::reading::{Doubt, Reading};
use super::trace::Oval;
use super::{ReadError, Setting, blots};
use crate::figure::{Figure, FigureError, MAX_DOTS};
use crate::geometry::{Bounds, Circle, Hull, Point, Segment};
use crate::stats::{median, ratio};
use blobs::Blob;
use nodes::Nodes;

/// The fewest dots in a figure. Fewer make one of any three specks; more lose a square of four.
const FEWEST: usize = 4;
/// The lattice must hold this share of the dots within its outline, and this share of its places
/// must be taken. Less finds lattices by chance; more loses figures with dots left out.
const HOLDS: f64 = 0.85;
const FILLED: f64 = 0.5;
/// The lattice's dots are at least this share of all the blobs. Less finds dots in text; more loses a
/// figure on a page of text.
const AMONG_BLOBS: f64 = 0.15;
/// Steps within this factor of each other, at within this many radians of 90° or 60°, make a square or triangular
/// lattice. Less loses stretched pictures; more squares oblong spacing.
const EQUAL_STEPS: f64 = 1.22;
const REGULAR_ANGLE: f64 = 0.2;
/// The dots from which a lattice is tried. Fewer may all be letters; more cost time.
const STARTS: usize = 12;
/// A blob off the lattice is a stray dot if its width is within this factor of the dots'. Less
/// overlooks stray dots; more doubts letters.
const ALIKE_ASTRAY: f64 = 1.5;
/// A lattice of fewer dots than this must hold every blob. Fewer find lattices in text; more lose small
/// captioned figures.
const CONVINCING: usize = 9;
/// When measuring exactly, steps within this factor are equal. Less is upset by noise; more squares
/// oblong spacing.
const EXACTLY_EQUAL: f64 = 1.03;
/// Rows within this many radians of a diagonal lie along it. Less turns diagonal figures upright; more
/// makes diagonals of a photo taken askew.
const ON_NOTCH: f64 = 0.1;

/// The dots are the `ovals`, such as coins or rings, or else the blobs of ink on `canvas`.
pub fn find(canvas: &Canvas, ovals: &[Oval], setting: Setting) -> Option<Result<Reading, ReadError>> {
    let round = ovals.iter().map(|oval| Blob { at: oval.centre, width: oval.radius() });
    let blots = if ovals.is_empty() { blots::find(canvas) } else { Vec::new() };
    let (blobs, all) = (Vec::from_iter(round.chain(blobs::among(&blots))), ovals.len() + blots.len());
    let starts = (0..blobs.len()).step_by(blobs.len().div_ceil(STARTS).max(1));
    let nodes = starts.filter_map(|start| nodes::grow(&blobs, start)).max_by_key(BTreeMap::len)?;
    if nodes.len() > MAX_DOTS {
        return Some(Err(FigureError::TooLarge { part: "dot", limit: MAX_DOTS }.into()));
    }
    let width = median(nodes.values().map(|&b| blobs[b].width));
    let hull = Hull::around(nodes.values().map(|&b| blobs[b].at));
    let is_astray = |&(b, blob): &(usize, &Blob)| {
        ratio(blob.width, width) < ALIKE_ASTRAY
            && hull.depth(blob.at) > 0.0
            && !nodes.values().any(|&own| own == b)
    };
    let mut astray: Vec<_> = blobs
        .iter()
        .enumerate()
        .filter(is_astray)
        .map(|(_, blob)| Doubt::new(Segment::spot(canvas.to_picture(blob.at)), "dot off the lattice"))
        .collect();
    let places = Hull::around(nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into()))).area();
    let count = nodes.len() as f64;
    let too_few = nodes.len() < FEWEST || places < 1.0 || nodes.len() < ovals.len();
    let patchy = count < FILLED * places || count < HOLDS * (count + astray.len() as f64);
    let by_chance = count < AMONG_BLOBS * all as f64 || nodes.len() < CONVINCING && nodes.len() < all;
    if too_few || patchy || by_chance {
        return None;
    }
    let widths = || nodes.values().map(|&b| blobs[b].width);
    let ink = blots.iter().flat_map(|blot| &blot.pixels).filter(|&&pixel| hull.depth(pixel) > 0.0).count();
    let even = widths().filter(|&own| ratio(own, width) < ALIKE_ASTRAY).count();
    if ink as f64 > widths().map(|own| own * own).sum::<f64>() || (even as f64) < HOLDS * count {
        let bounds = Bounds::around(nodes.values().map(|&b| canvas.to_picture(blobs[b].at)));
        astray.push(Doubt::everywhere(bounds, "spots that may be no dots"));
    }
    let draft = rows(
        &nodes,
        nodes.values().map(|&b| canvas.to_picture(blobs[b].at)).collect(),
        canvas,
        setting.texture.is_grainy,
    );
    let view = undo_perspective(&draft, setting.camera).unwrap_or_else(Homography::identity);
    let grid: Vec<_> = nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into())).collect();
    let steps = mean_steps(&draft, &grid, &view);
    let [a, b] = ideal(steps, setting.exact);
    let places: Vec<_> = grid.iter().map(|node| a * node.x + b * node.y).collect();
    let radius = width / canvas.view.scale / steps[0].length();
    let circles: Vec<_> = places.iter().take(ovals.len()).map(|&at| Circle::new(at, radius)).collect();
    let figure = Figure::new(&[], &circles, &places).map_err(ReadError::from);
    let locator = Locator::new(places.into_iter().zip(draft.corners), &view);
    Some(figure.map(|figure| Reading { doubts: astray, ..Reading::new(figure, locator) }))
}

/// The rows of the lattice both ways, as runs through `corners`, which follow the order of `nodes`.
fn rows(nodes: &Nodes, corners: Vec<Point>, canvas: &Canvas, grainy: bool) -> Draft {
    let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (corner, &(i, j)) in nodes.keys().enumerate() {
        rows.entry((0, i)).or_default().push(corner);
        rows.entry((1, j)).or_default().push(corner);
    }
    let runs = rows.into_values().filter(|run| run.len() > 1).collect();
    Draft {
        corners,
        runs,
        pixel: 1.0 / canvas.view.scale,
        roughness: f64::from(grainy),
        may_be_askew: grainy,
    }
}

/// The lattice's two steps on the flattened page.
fn mean_steps(draft: &Draft, grid: &[Point], view: &Homography) -> [Point; 2] {
    [Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(|way| {
        let ends = draft
            .runs
            .iter()
            .map(|run| [run[0], run[run.len() - 1]])
            .filter(|&[a, b]| way.dot(grid[b] - grid[a]) > 0.0);
        let (sum, steps) = ends.fold((Point::default(), 0.0), |(sum, steps), [a, b]| {
            (
                sum + view.apply(draft.corners[b]) - view.apply(draft.corners[a]),
                steps + way.dot(grid[b] - grid[a]),
            )
        });
        sum / steps.max(1.0)
    })
}

/// The steps made exactly square or triangular if they nearly are, and turned upright.
fn ideal([a, b]: [Point; 2], exact: bool) -> [Point; 2] {
    let angle = a.cross(b).atan2(a.dot(b));
    let regular = [2.0 * FRAC_PI_4, FRAC_PI_3, 2.0 * FRAC_PI_3]
        .into_iter()
        .find(|ideal| (angle.abs() - ideal).abs() < REGULAR_ANGLE);
    let equal = ratio(a.length(), b.length()) < if exact { EXACTLY_EQUAL } else { EQUAL_STEPS };
    let notch = if regular == Some(2.0 * FRAC_PI_4) { FRAC_PI_4 } else { FRAC_PI_6 };
    // Rows are upright unless they are very nearly diagonal: a photo may be taken askew.
    let nearest = |notch: f64| (a.angle() / notch).round() * notch;
    let first =
        if (nearest(notch) - a.angle()).abs() < ON_NOTCH { nearest(notch) } else { nearest(2.0 * notch) };
    let length = if equal { 1.0 } else { (b.length() / a.length() * 12.0).round() / 12.0 };
    [
        Point::heading(first),
        Point::heading(first + regular.map_or(angle, |ideal| ideal.copysign(angle))) * length,
    ]
}
