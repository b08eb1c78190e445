//! Fits a square lattice: if the rows and columns lie at whole multiples of one unit, it gives them those whole
//! numbers.
//!
//! Each gap is measured between neighbouring corners, so a bent page hardly disturbs the fit. The unit is the
//! smallest gap, or a simple fraction of it.

use super::arrangement::{Family, LineArrangement};
use super::mesh::{Node, largest_mesh};
use super::raw_figure::RULED_TOLERANCE;
use crate::reading::ChoiceKind;
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::stats::{SortByNumber, median, ratio, weighted_median};
use gridcount_figure::union_find::UnionFind;

/// Largest number of units in the smallest gap. A higher value finds a lattice under any spacing; a lower one
/// misses figures with quarter cells.
const MAX_DIVISION: u32 = 4;
/// Largest error of a gap, in multiples of the relative tolerance: if the smallest gap is one unit, and if it is
/// several, when chance fits are easier. Higher values even out spacing that was meant; lower ones lose uneven
/// grids.
const MAX_GAP_ERROR_TOLERANCES: [f64; 2] = [2.0, 0.7];
/// Tolerance added for each unit of the gaps' relative scatter. A higher value evens out spacing that was meant; a
/// lower one loses grids that were spaced by eye.
const TOLERANCE_PER_SCATTER: f64 = 3.0;
/// Tolerance taken off before that for scatter is added, so that one odd gap among exact ones stands out. A higher
/// value rejects rounding errors; a lower one evens out a wider column that was meant.
const EXACT_SPACING_DISCOUNT: f64 = 0.8 * RULED_TOLERANCE;
/// On a curled page the cells shrink towards the curl. This is the largest fraction by which one may differ from
/// the unit; it may differ from its neighbour by half as much. A higher value evens out spacing that was meant; a
/// lower one loses the row in a book's gutter.
const MAX_CURL_DRIFT: f64 = 0.4;
/// Smallest length of a row, in cells, in which a smooth drift is put down to curl. A higher value loses small
/// curled grids; a lower one evens out a few graded cells.
const MIN_CURL_CELLS: usize = 5;
/// Largest aspect ratio of equal cells that are read as stretched squares. A higher value makes squares of 4:3
/// bricks; a lower one loses stretched screenshots.
pub const MAX_STRETCH: f64 = 1.2;
/// Largest angle, in radians, by which undoing a stretch may take another right angle further from square. A higher
/// value makes squares in a hexagon; a lower one refuses true stretches because of noise.
const MAX_STRETCH_SKEW: f64 = 0.06;
/// Gaps within this factor of the smallest give the first guess at the unit, if the smallest is one unit. A higher
/// value mixes in gaps of two units; a lower one guesses from the narrowest cells alone.
const MAX_UNIT_GAP_RATIO: f64 = 1.55;
/// Gaps within this factor of the smallest give the first guess at the unit, if the smallest is several units. A
/// higher value mixes in gaps of one unit more; a lower one guesses from a single noisy gap.
const MAX_DIVIDED_GAP_RATIO: f64 = 1.1;
/// Cap on any gap's distance from a whole number, in units. A higher value lets a long gap fit any lattice; a lower
/// one loses rough grids.
const MAX_GAP_ERROR_UNITS: f64 = 0.3;
/// Cost of each division of the smallest gap, in tolerances. A higher value prefers a coarse lattice that fits
/// poorly; a lower one prefers a fine one that fits by chance.
const DIVISION_COST: f64 = 0.3;

/// The lattice coordinates of those corners of a raw figure that are nodes.
pub struct LatticeFit {
    /// The index of each corner that is a lattice node, with its coordinates.
    pub nodes: Vec<(usize, Point)>,
    /// The runs that join them.
    pub runs: Vec<usize>,
    /// A cell's measured width over its height, if that differs from 1 by more than the tolerance.
    pub stretch: Option<f64>,
    /// Whether the smallest gap each way is one unit.
    pub is_plain: bool,
}

/// The distance between two parallel runs that a third one joins.
#[derive(Clone, Copy)]
struct Gap {
    runs: [usize; 2],
    size: f64,
    /// Where it lies along the axis.
    position: f64,
    place: Segment,
}

/// One way to read the gaps along an axis as whole numbers.
struct AxisFit {
    /// The number of units in the smallest gap.
    division: u32,
    /// The length of one unit.
    unit: f64,
    /// The worst gap's error, in tolerances.
    misfit: f64,
}

/// Fits a lattice to the rows and columns that are at least `min_length_fraction` of their family's longest.
pub fn fit(
    arrangement: &LineArrangement,
    min_length_fraction: f64,
    exact: bool,
    choices: &mut Choices,
) -> Option<LatticeFit> {
    let [mut rows, mut columns] = *arrangement.perpendicular_pairs(choices).first()?;
    if rows.along.x.abs() < columns.along.x.abs() {
        std::mem::swap(&mut rows, &mut columns);
    }
    let right = rows.along * rows.along.x.signum();
    let down = columns.along * right.cross(columns.along).signum();
    let nodes = largest_mesh(arrangement, [rows, columns], min_length_fraction);
    let gaps = [gaps(arrangement, &nodes, 0, right), gaps(arrangement, &nodes, 1, down)];
    let [across, along] = [0, 1].map(|axis| axis_fits(arrangement, &gaps[axis], choices));
    let (x, y) = square_axis_fits(arrangement, [&across, &along], &gaps, exact, choices)?;
    let [xs, ys] = [(&gaps[0], x), (&gaps[1], y)]
        .map(|(gaps, scale)| whole_coordinates(gaps, scale.unit, arrangement.fitted_runs.len()));
    let mut runs: Vec<_> = nodes.iter().flat_map(|node| node.runs).collect();
    runs.sort_unstable();
    runs.dedup();
    let nodes =
        nodes.iter().map(|node| Some((node.corner, Point::new(xs[node.runs[1]]?, ys[node.runs[0]]?))));
    let noticeable = ratio(x.unit, y.unit) > 1.0 + arrangement.raw.relative_tolerance;
    Some(LatticeFit {
        nodes: nodes.collect::<Option<_>>()?,
        runs,
        is_plain: x.division == 1 && y.division == 1,
        stretch: noticeable.then_some(x.unit / y.unit),
    })
}

/// The smallest gaps that connect all the runs across `axis` (0 for x), which points in `direction`. They are a
/// minimum spanning tree, sorted by size.
fn gaps(arrangement: &LineArrangement, nodes: &[Node], axis: usize, direction: Point) -> Vec<Gap> {
    let position = |node: &Node| direction.dot(arrangement.corners[node.corner]);
    let mut nodes = nodes.to_vec();
    nodes.sort_by_number(position);
    nodes.sort_by_cached_key(|node| node.runs[axis]);
    let neighbours = nodes.windows(2).filter(|pair| pair[0].runs[axis] == pair[1].runs[axis]);
    let mut all_gaps: Vec<_> = neighbours
        .map(|pair| Gap {
            runs: [pair[0].runs[1 - axis], pair[1].runs[1 - axis]],
            size: position(&pair[1]) - position(&pair[0]),
            position: position(&pair[0]),
            place: Segment::new(
                arrangement.raw.corners[pair[0].corner],
                arrangement.raw.corners[pair[1].corner],
            ),
        })
        .collect();
    all_gaps.sort_by_key(|gap| gap.runs);
    let pooled = all_gaps.chunk_by(|a, b| a.runs == b.runs);
    let mut gaps: Vec<_> = pooled
        .map(|same| Gap {
            size: same.iter().map(|g| g.size).sum::<f64>() / same.len() as f64,
            ..same[same.len() / 2]
        })
        .collect();
    gaps.sort_by_number(|gap| gap.size);
    let mut groups = UnionFind::new(arrangement.fitted_runs.len());
    gaps.retain(|gap| groups.join(gap.runs[0], gap.runs[1]));
    gaps
}

/// A fit for each division of the smallest gap that makes all `gaps` whole numbers. The gaps come smallest first.
fn axis_fits(arrangement: &LineArrangement, gaps: &[Gap], choices: &mut Choices) -> Vec<AxisFit> {
    let Some(smallest) = gaps.first() else { return Vec::new() };
    let scale = |division: u32| {
        let alike = if division == 1 { MAX_UNIT_GAP_RATIO } else { MAX_DIVIDED_GAP_RATIO };
        let guess = median(gaps.iter().map(|gap| gap.size).filter(|&size| size < alike * smallest.size))
            / f64::from(division);
        let units = |gap: &Gap| (gap.size / guess).round().max(1.0);
        let unit = gaps.iter().map(|gap| gap.size).sum::<f64>() / gaps.iter().map(units).sum::<f64>();
        // Where the other gaps agree exactly, an odd one is meant. Where all differ, they were placed by eye.
        let mut typical = unit;
        let mut tolerance =
            MAX_GAP_ERROR_TOLERANCES[usize::from(division > 1)] * arrangement.raw.relative_tolerance;
        if gaps.len() > 2 && division == 1 {
            let cells = || gaps.iter().map(|gap| gap.size / units(gap));
            typical = weighted_median(cells().map(|cell| (cell, 1.0)));
            let scatter = median(cells().map(|cell| (cell / typical - 1.0).abs()));
            tolerance +=
                (TOLERANCE_PER_SCATTER * scatter).min(2.0 * RULED_TOLERANCE) - EXACT_SPACING_DISCOUNT;
        }
        let misfit = |gap: &Gap| {
            let allowed = tolerance * unit * (units(gap) * f64::from(division)).sqrt() + arrangement.noise;
            (gap.size - units(gap) * typical).abs() / allowed.min(MAX_GAP_ERROR_UNITS * unit)
        };
        let (misfit, worst) = gaps.iter().map(|gap| (misfit(gap), gap)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let curl = curl_misfit(gaps, guess).filter(|_| division == 1 && arrangement.raw.is_rough());
        let curl = curl.filter(|&curl| curl < misfit);
        choices
            .is_within_tolerance(curl.unwrap_or(misfit), 1.0, ChoiceKind::EvenSpacing, worst.place)
            .then_some(AxisFit {
                division,
                unit: if curl.is_some() { guess } else { unit },
                misfit: misfit.min(1.0),
            })
    };
    (1..=MAX_DIVISION).filter_map(scale).collect()
}

/// How far the gaps are from drifting smoothly around `unit`, as on a curled page, in tolerances. Returns `None` if
/// the row is too short.
fn curl_misfit(gaps: &[Gap], unit: f64) -> Option<f64> {
    let mut cells: Vec<_> =
        gaps.iter().map(|gap| (gap.position, gap.size / (gap.size / unit).round().max(1.0))).collect();
    cells.sort_by_number(|cell| cell.0);
    let drifts = cells.iter().map(|cell| (cell.1 / unit - 1.0).abs());
    let jumps = cells.windows(2).map(|pair| 2.0 * (ratio(pair[0].1, pair[1].1) - 1.0));
    let is_long = cells.last()?.0 - cells.first()?.0 >= MIN_CURL_CELLS as f64 * unit;
    is_long.then(|| drifts.chain(jumps).fold(0.0, f64::max) / MAX_CURL_DRIFT)
}

/// The simplest pair of fits, one for each axis, whose units are equal or are a stretched square's.
fn square_axis_fits<'a>(
    arrangement: &LineArrangement,
    [across, along]: [&'a [AxisFit]; 2],
    gaps: &[Vec<Gap>; 2],
    exact: bool,
    choices: &mut Choices,
) -> Option<(&'a AxisFit, &'a AxisFit)> {
    let mut pairs: Vec<_> = across.iter().flat_map(|x| along.iter().map(move |y| (x, y))).collect();
    let cost = |(x, y): &(&AxisFit, &AxisFit)| {
        DIVISION_COST * f64::from(x.division + y.division) + x.misfit + y.misfit
    };
    pairs.sort_by_number(cost);
    let place = gaps[0].first()?.place;
    let several_cells = gaps[0].len() + gaps[1].len() > 2;
    // A hexagon's rectangles look like stretched squares, until its other right angles are checked.
    let perpendicular_pairs = arrangement.perpendicular_pairs(choices);
    let (main_pair, other_pairs) = perpendicular_pairs.split_first()?;
    let skews_right_angles = |stretch: f64| {
        let rows = main_pair
            .map(|family| family.along)
            .into_iter()
            .max_by(|a, b| a.x.abs().total_cmp(&b.x.abs()))
            .unwrap_or_default();
        let squeezed =
            |family: &Family| Point::new(rows.dot(family.along) / stretch, rows.cross(family.along)).unit();
        other_pairs
            .iter()
            .any(|&[a, b]| squeezed(a).dot(squeezed(b)).abs() > a.along.dot(b.along).abs() + MAX_STRETCH_SKEW)
    };
    // A gap of many units may round either way, and must not make an oblong of what measures square.
    let keeps_equal_gaps = |(x, y): &(&AxisFit, &AxisFit)| {
        let mut pairs =
            gaps[0].iter().flat_map(|wide| gaps[1].iter().map(move |tall| (wide.size, tall.size)));
        pairs.all(|(wide, tall)| {
            (wide - tall).abs() > arrangement.noise || (wide / x.unit).round() == (tall / y.unit).round()
        })
    };
    pairs.into_iter().filter(keeps_equal_gaps).find(|(x, y)| {
        let aspect = ratio(x.unit, y.unit);
        let are_plain_cells = x.division == 1 && y.division == 1 && several_cells;
        if are_plain_cells && !exact && !skews_right_angles(x.unit / y.unit) {
            let relative_tolerance = arrangement.raw.relative_tolerance;
            choices.is_within_tolerance(
                aspect - (MAX_STRETCH - relative_tolerance),
                1.5 * relative_tolerance,
                ChoiceKind::Stretch,
                place,
            )
        } else {
            let longest =
                gaps.iter().map(|gaps| gaps.iter().map(|gap| gap.size).sum()).fold(f64::MAX, f64::min);
            choices.is_within_tolerance(
                aspect - 1.0,
                arrangement.raw.relative_tolerance + arrangement.noise / longest,
                ChoiceKind::EvenSpacing,
                place,
            )
        }
    })
}

/// The whole-number coordinate of each of the `runs`, from 0, found by adding up `gaps`. A run that no gap reaches
/// has none.
fn whole_coordinates(gaps: &[Gap], unit: f64, runs: usize) -> Vec<Option<f64>> {
    let mut places = vec![None; runs];
    let mut pending: Vec<_> = gaps.iter().collect();
    if let Some(first) = gaps.first() {
        places[first.runs[0]] = Some(0.0);
    }
    for _ in gaps {
        pending.retain(|gap| {
            let [a, b] = gap.runs;
            let units = (gap.size / unit).round().max(1.0);
            match (places[a], places[b]) {
                (Some(at), _) => places[b] = Some(at + units),
                (_, Some(at)) => places[a] = Some(at - units),
                _ => return true,
            }
            false
        });
    }
    let least = places.iter().flatten().copied().fold(0.0, f64::min);
    places.into_iter().map(|place| place.map(|at| at - least)).collect()
}
