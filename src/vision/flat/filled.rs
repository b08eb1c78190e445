//! A board whose outer tiles are nearly the colour of its rim, with the sides there filled in.

use std::collections::{HashMap, HashSet};

use super::{Draft, Flat};
use crate::geometry::{Bounds, Point};
use crate::stats::median;
use crate::vision::evidence::Canvas;

/// The most of its outer sides that a board may lack. Half of them border on dark tiles. Less leaves a board open;
/// more boxes in noughts and crosses.
const MOST_MISSING: f64 = 0.6;
/// The least difference between the tiles and the rim, in levels out of 255, seen along at least so many sides. Fewer
/// sides must differ by more. Less closes a board whose white tiles are its paper; more leaves a dark board open.
const FAINTEST_RIM: f64 = 3.0;
const ENOUGH_SIDES: usize = 6;
/// The least difference between a tile and the next, in levels out of 255. Less boxes in a drawing on squared paper;
/// more leaves a dull board open.
const CHEQUERED: f64 = 12.0;
/// How far to either side of a missing side the colours are taken, in cells. Nearer lies in the blur; farther
/// beyond a narrow rim.
const ASIDE: f64 = 0.2;

/// The whole grid, if `flat` lacks only outer sides and `canvas` shows a border where they would be. `locate`
/// carries the flat plane into the picture.
pub fn filled(
    draft: &Draft,
    flat: &Flat,
    canvas: &Canvas,
    locate: impl Fn(Point) -> Point,
) -> Option<(Draft, Flat)> {
    let node = |p: Point| [p.x.round() as usize, p.y.round() as usize];
    let point = |[x, y]: [usize; 2]| Point::new(x as f64, y as f64);
    let size = node(Bounds::around(flat.corners.iter().copied()).max);
    // A side is the axis that it runs along and its first node.
    let mut drawn = HashSet::new();
    for run in flat.segments(draft) {
        let (a, b) = (node(run.from), node(run.to));
        let (first, axis) = (a.min(b), usize::from(a[0] == b[0]));
        drawn.extend(
            (first[axis]..a.max(b)[axis])
                .map(|at| (axis, if axis == 0 { [at, first[1]] } else { [first[0], at] })),
        );
    }
    let nodes = || (0..=size[1]).flat_map(|y| (0..=size[0]).map(move |x| [x, y]));
    let sides = nodes().flat_map(|at| [(0, at), (1, at)]).filter(|&(axis, at)| at[axis] < size[axis]);
    let missing: Vec<_> = sides.filter(|side| !drawn.contains(side)).collect();
    let is_outer = |&(axis, at): &(usize, [usize; 2])| at[1 - axis] == 0 || at[1 - axis] == size[1 - axis];
    let is_few = missing.len() as f64 <= MOST_MISSING * 2.0 * (size[0] + size[1]) as f64;
    (is_few && missing.iter().all(is_outer)).then_some(())?;

    // From the middle of a missing side: how a colour changes between two depths inside the board, in cells.
    let step = |&(axis, at): &(usize, [usize; 2]), channel: usize, depths: [f64; 2]| {
        let (along, across) = (point([1 - axis, axis]), point([axis, 1 - axis]));
        let inwards = if at[1 - axis] == 0 { across } else { -across };
        let [near, far] = depths.map(|depth| locate(point(at) + along / 2.0 + inwards * depth));
        canvas.colour(canvas.to_canvas(far))[channel] - canvas.colour(canvas.to_canvas(near))[channel]
    };
    // Not the mean, which the sheet's edge along two sides would decide.
    let difference = |depths: [f64; 2]| {
        (0..3)
            .map(|channel| median(missing.iter().map(|side| step(side, channel, depths))).abs() / 3.0)
            .sum::<f64>()
    };
    let share = missing.len() as f64 / missing.len().max(ENOUGH_SIDES) as f64;
    let is_chequered = difference([ASIDE, 1.0 + ASIDE]) > CHEQUERED;
    (is_chequered && share * difference([-ASIDE, ASIDE]) > FAINTEST_RIM).then_some(())?;

    let seen: HashMap<_, _> =
        flat.corners.iter().map(|&p| node(p)).zip(draft.corners.iter().copied()).collect();
    let index = |x: usize, y: usize| y * (size[0] + 1) + x;
    let rows = (0..=size[1]).map(|y| (0..=size[0]).map(|x| index(x, y)).collect());
    let runs: Vec<_> =
        rows.chain((0..=size[0]).map(|x| (0..=size[1]).map(|y| index(x, y)).collect())).collect();
    let corners = nodes().map(|at| seen.get(&at).copied().unwrap_or_else(|| locate(point(at)))).collect();
    let flat = Flat { corners: nodes().map(point).collect(), on_lattice: vec![true; runs.len()], ..*flat };
    Some((Draft { corners, runs, ..*draft }, flat))
}
