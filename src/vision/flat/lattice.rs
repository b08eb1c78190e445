//! Where the runs of two square families lie at whole multiples of one unit, they are
//! given those whole numbers.
//!
//! Each gap is measured between neighbouring corners, so a bent page hardly disturbs it.

use super::draft::RULED;
use super::layout::{Family, Layout};
use super::mesh::{Node, largest_mesh};
use crate::reading::Matter;
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::{SortByNumber, median, ratio, weighted_median};

/// The most units in the smallest gap. More find a lattice under any spacing; fewer miss figures with
/// quarter cells.
const FINEST: u32 = 4;
/// How far a gap may be from its unit, in multiples of the precision: where the smallest gap is one unit, and where
/// it is several and chance fits are easier.
const UNEVEN: [f64; 2] = [2.0, 0.7];
/// What is added to that share for the scatter of the gaps, as a factor, and what is taken off where there is none.
const FOR_SCATTER: f64 = 3.0;
const FOR_EXACTNESS: f64 = 0.8 * RULED;
/// On a curled page the cells shrink towards the curl. With at least [`CURL_GAPS`] gaps in a row, each
/// may be this far from the unit, and half as far from the last. Stricter loses the row in a book's
/// gutter; looser evens out spacing that was meant.
const CURL: f64 = 0.4;
const CURL_GAPS: usize = 5;
/// Equal cells up to this aspect are squares that were stretched. Less loses stretched screenshots; more makes squares
/// of 4:3 bricks.
pub const STRETCH: f64 = 1.2;
/// A stretch that takes another right angle this many radians further from square is no stretch. Less
/// refuses true stretches for noise; more makes squares in a hexagon.
const SPOILT: f64 = 0.06;
/// Gaps within this factor of the smallest give the first guess at the unit: if it is one unit, and if several.
const LIKE_ONE_UNIT: f64 = 1.55;
const LIKE_SEVERAL_UNITS: f64 = 1.1;
/// No gap may be farther than this from a whole number, in units.
const MOST_UNEVEN: f64 = 0.3;
/// What each division of the smallest gap costs, in tolerances.
const DIVISION_COST: f64 = 0.3;

/// Whole-number places for some of a draft's corners.
pub struct LatticeFit {
    /// Corner indices, each with its place.
    pub nodes: Vec<(usize, Point)>,
    /// The runs that join them.
    pub runs: Vec<usize>,
    /// A cell's width over its height as measured, if that is more than measuring explains.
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
struct Scale {
    division: u32,
    unit: f64,
    misfit: f64,
}

/// The lattice of the rows and columns that are at least the share `long` of their family's longest.
pub fn fit(layout: &Layout, long: f64, exact: bool, choices: &mut Choices) -> Option<LatticeFit> {
    let [mut rows, mut columns] = *layout.square_pairs(choices).first()?;
    if rows.along.x.abs() < columns.along.x.abs() {
        std::mem::swap(&mut rows, &mut columns);
    }
    let right = rows.along * rows.along.x.signum();
    let down = columns.along * right.cross(columns.along).signum();
    let nodes = largest_mesh(layout, [rows, columns], long);
    let gaps = [gaps(layout, &nodes, 0, right), gaps(layout, &nodes, 1, down)];
    let [across, along] = [0, 1].map(|axis| scales(layout, &gaps[axis], choices));
    let (x, y) = square_scales(layout, [&across, &along], &gaps, exact, choices)?;
    let [xs, ys] = [(&gaps[0], x), (&gaps[1], y)]
        .map(|(gaps, scale)| number(gaps, scale.unit, layout.fitted_runs.len()));
    let mut runs: Vec<_> = nodes.iter().flat_map(|node| node.runs).collect();
    runs.sort_unstable();
    runs.dedup();
    let nodes =
        nodes.iter().map(|node| Some((node.corner, Point::new(xs[node.runs[1]]?, ys[node.runs[0]]?))));
    let noticeable = ratio(x.unit, y.unit) > 1.0 + layout.draft.precision;
    Some(LatticeFit {
        nodes: nodes.collect::<Option<_>>()?,
        runs,
        is_plain: x.division == 1 && y.division == 1,
        stretch: noticeable.then_some(x.unit / y.unit),
    })
}

/// The smallest gaps that tie together all the runs across `axis` (0 for x), which points `way`.
fn gaps(layout: &Layout, nodes: &[Node], axis: usize, way: Point) -> Vec<Gap> {
    let position = |node: &Node| way.dot(layout.corners[node.corner]);
    let mut nodes = nodes.to_vec();
    nodes.sort_by_number(position);
    nodes.sort_by_cached_key(|node| node.runs[axis]);
    let neighbours = nodes.windows(2).filter(|pair| pair[0].runs[axis] == pair[1].runs[axis]);
    let mut measured: Vec<_> = neighbours
        .map(|pair| Gap {
            runs: [pair[0].runs[1 - axis], pair[1].runs[1 - axis]],
            size: position(&pair[1]) - position(&pair[0]),
            position: position(&pair[0]),
            place: Segment::new(layout.draft.corners[pair[0].corner], layout.draft.corners[pair[1].corner]),
        })
        .collect();
    measured.sort_by_key(|gap| gap.runs);
    let pooled = measured.chunk_by(|a, b| a.runs == b.runs);
    let mut gaps: Vec<_> = pooled
        .map(|same| Gap {
            size: same.iter().map(|g| g.size).sum::<f64>() / same.len() as f64,
            ..same[same.len() / 2]
        })
        .collect();
    gaps.sort_by_number(|gap| gap.size);
    let mut groups = Sets::new(layout.fitted_runs.len());
    gaps.retain(|gap| groups.join(gap.runs[0], gap.runs[1]));
    gaps
}

/// Every division of the smallest gap that makes all `gaps`, smallest first, whole.
fn scales(layout: &Layout, gaps: &[Gap], choices: &mut Choices) -> Vec<Scale> {
    let Some(smallest) = gaps.first() else { return Vec::new() };
    let scale = |division: u32| {
        let alike = if division == 1 { LIKE_ONE_UNIT } else { LIKE_SEVERAL_UNITS };
        let guess = median(gaps.iter().map(|gap| gap.size).filter(|&size| size < alike * smallest.size))
            / f64::from(division);
        let units = |gap: &Gap| (gap.size / guess).round().max(1.0);
        let unit = gaps.iter().map(|gap| gap.size).sum::<f64>() / gaps.iter().map(units).sum::<f64>();
        // Where the other gaps agree exactly, an odd one is meant. Where all differ, they were placed by eye.
        let (mut usual, mut share) = (unit, UNEVEN[usize::from(division > 1)] * layout.draft.precision);
        if gaps.len() > 2 && division == 1 {
            let cells = || gaps.iter().map(|gap| gap.size / units(gap));
            usual = weighted_median(cells().map(|cell| (cell, 1.0)));
            let scatter = median(cells().map(|cell| (cell / usual - 1.0).abs()));
            share += (FOR_SCATTER * scatter).min(2.0 * RULED) - FOR_EXACTNESS;
        }
        let misfit = |gap: &Gap| {
            let allowed = share * unit * (units(gap) * f64::from(division)).sqrt() + layout.noise;
            (gap.size - units(gap) * usual).abs() / allowed.min(MOST_UNEVEN * unit)
        };
        let (misfit, worst) = gaps.iter().map(|gap| (misfit(gap), gap)).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let curl = curl_misfit(gaps, guess).filter(|_| division == 1 && layout.draft.is_rough());
        let curl = curl.filter(|&curl| curl < misfit);
        choices.allows(curl.unwrap_or(misfit), 1.0, Matter::EvenSpacing, worst.place).then_some(Scale {
            division,
            unit: if curl.is_some() { guess } else { unit },
            misfit: misfit.min(1.0),
        })
    };
    (1..=FINEST).filter_map(scale).collect()
}

/// How far the gaps are from drifting smoothly around `unit`, as on a curled page, in tolerances. None if they are few.
fn curl_misfit(gaps: &[Gap], unit: f64) -> Option<f64> {
    let mut cells: Vec<_> =
        gaps.iter().map(|gap| (gap.position, gap.size / (gap.size / unit).round().max(1.0))).collect();
    cells.sort_by_number(|cell| cell.0);
    let drifts = cells.iter().map(|cell| (cell.1 / unit - 1.0).abs());
    let jumps = cells.windows(2).map(|pair| 2.0 * (ratio(pair[0].1, pair[1].1) - 1.0));
    let is_long = cells.last()?.0 - cells.first()?.0 >= CURL_GAPS as f64 * unit;
    is_long.then(|| drifts.chain(jumps).fold(0.0, f64::max) / CURL)
}

/// The simplest pair of scales whose units are equal.
fn square_scales<'a>(
    layout: &Layout,
    [across, along]: [&'a [Scale]; 2],
    gaps: &[Vec<Gap>; 2],
    exact: bool,
    choices: &mut Choices,
) -> Option<(&'a Scale, &'a Scale)> {
    let mut pairs: Vec<_> = across.iter().flat_map(|x| along.iter().map(move |y| (x, y))).collect();
    let cost =
        |(x, y): &(&Scale, &Scale)| DIVISION_COST * f64::from(x.division + y.division) + x.misfit + y.misfit;
    pairs.sort_by_number(cost);
    let place = gaps[0].first()?.place;
    let several_cells = gaps[0].len() + gaps[1].len() > 2;
    // A hexagon's rectangles look like stretched squares, until the other right angles in it are asked.
    let square_pairs = layout.square_pairs(choices);
    let (main_pair, other_pairs) = square_pairs.split_first()?;
    let spoils = |stretch: f64| {
        let rows = main_pair
            .map(|family| family.along)
            .into_iter()
            .max_by(|a, b| a.x.abs().total_cmp(&b.x.abs()))
            .unwrap_or_default();
        let squeezed =
            |family: &Family| Point::new(rows.dot(family.along) / stretch, rows.cross(family.along)).unit();
        other_pairs
            .iter()
            .any(|&[a, b]| squeezed(a).dot(squeezed(b)).abs() > a.along.dot(b.along).abs() + SPOILT)
    };
    // A gap of many units may round either way, and must not make an oblong of what measures square.
    let keeps_equal_gaps = |(x, y): &(&Scale, &Scale)| {
        let mut pairs =
            gaps[0].iter().flat_map(|wide| gaps[1].iter().map(move |tall| (wide.size, tall.size)));
        pairs.all(|(wide, tall)| {
            (wide - tall).abs() > layout.noise || (wide / x.unit).round() == (tall / y.unit).round()
        })
    };
    pairs.into_iter().filter(keeps_equal_gaps).find(|(x, y)| {
        let aspect = ratio(x.unit, y.unit);
        if x.division == 1 && y.division == 1 && several_cells && !exact && !spoils(x.unit / y.unit) {
            let precision = layout.draft.precision;
            choices.allows(aspect - (STRETCH - precision), 1.5 * precision, Matter::Stretch, place)
        } else {
            let longest =
                gaps.iter().map(|gaps| gaps.iter().map(|gap| gap.size).sum()).fold(f64::MAX, f64::min);
            choices.allows(
                aspect - 1.0,
                layout.draft.precision + layout.noise / longest,
                Matter::EvenSpacing,
                place,
            )
        }
    })
}

/// Each run's whole coordinate, from 0, by adding up `gaps`.
fn number(gaps: &[Gap], unit: f64, runs: usize) -> Vec<Option<f64>> {
    let mut places = vec![None; runs];
    let mut left: Vec<_> = gaps.iter().collect();
    if let Some(first) = gaps.first() {
        places[first.runs[0]] = Some(0.0);
    }
    for _ in gaps {
        left.retain(|gap| {
            let ([a, b], units) = (gap.runs, (gap.size / unit).round().max(1.0));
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
