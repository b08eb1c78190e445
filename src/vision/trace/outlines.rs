//! Finds the outlines in a heatmap: the ridge points around each convex region, or around several that adjoin.

use std::collections::BTreeMap;

use super::RidgePoint;
use super::regions::Regions;
use crate::vision::heatmaps::{Heatmap, LINE_WIDTH_PX};
use gridcount_figure::geometry::{Hull, Point};
use gridcount_figure::union_find::UnionFind;

/// Probability above which the heatmap encloses a region. A higher value opens pale outlines; a lower one lets ruled
/// lines cut through a box.
pub const MIN_PROBABILITY: f64 = 0.4;
/// Distances by which the lines are widened, in turn, to close an outline, in canvas pixels. Higher values fill small
/// boxes; lower ones leave corners open.
const DILATIONS_PX: [usize; 3] = [0, 4, 10];
/// Smallest number of ridge points in an outline. A higher value loses small boxes; a lower one makes boxes of letters
/// and arrowheads.
const MIN_POINTS: usize = 80;
/// Largest number of regions in a heatmap whose outlines are sought. A higher value costs time on grids; a lower one
/// skips large flow charts.
const MAX_REGIONS: usize = 50;
/// Area of the smallest region, in canvas pixels. A higher value takes small cells for ink; a lower one takes the slit
/// in an overdrawn line for a region.
const MIN_REGION_PIXELS: usize = 40;
/// Smallest fraction of its convex hull that a convex region fills. A higher value loses boxes with hollow sides; a
/// lower one takes in the space between the boxes of a flow chart.
const MIN_SOLIDITY: f64 = 0.85;
/// Smallest share that one region has of an outline's area for it to be undivided, and of its length for it to stand
/// alone. A higher value takes handwriting that touches a side for a cell; a lower one overlooks a narrow cell.
const MIN_MAIN_REGION_SHARE: f64 = 0.85;

/// The ridge points around one or more regions.
pub struct Outline {
    /// Their indices, in increasing order.
    pub ridge_points: Vec<usize>,
    /// Whether lines divide what it encloses.
    pub is_divided: bool,
    /// Whether one region surrounds nearly all of it.
    pub is_alone: bool,
}

impl Outline {
    /// Where its ridge points lie.
    pub fn points(&self, ridge_points: &[RidgePoint]) -> Vec<Point> {
        self.ridge_points.iter().map(|&index| ridge_points[index].at).collect()
    }
}

/// The outlines of the lines of `map`, with those that have the smallest gaps first. One may be listed again, as it is
/// found when wider gaps are closed.
pub fn find(map: &Heatmap, ridge_points: &[RidgePoint]) -> Vec<Outline> {
    let at_dilation = |dilation: usize| {
        let mut outlines = with_gaps_closed(map, ridge_points, dilation)?;
        // Widening runs the cells of a divided figure together.
        outlines.retain(|outline| {
            outline.ridge_points.len() >= MIN_POINTS && (dilation == 0 || !outline.is_divided)
        });
        Some(outlines)
    };
    DILATIONS_PX.into_iter().map_while(at_dilation).flatten().collect()
}

/// The outlines once gaps of up to twice `dilation` pixels are closed, or `None` if there are too many regions.
fn with_gaps_closed(map: &Heatmap, ridge_points: &[RidgePoint], dilation: usize) -> Option<Vec<Outline>> {
    let regions = Regions::find(map, MIN_PROBABILITY as f32, dilation);
    if regions.areas.len() > MAX_REGIONS {
        return None;
    }
    let dilation = dilation as f64;
    let on_lines = ridge_points.iter().enumerate().filter(|(_, point)| map.at(point.at) > MIN_PROBABILITY);
    let borders: Vec<_> = on_lines
        .map(|(index, point)| (index, regions_beside(&regions, point, dilation)))
        .filter(|(_, [a, b])| a != b)
        .collect();

    let is_convex = |label: usize| {
        let own = borders.iter().filter(|(_, labels)| labels.contains(&label));
        let points: Vec<_> = own.map(|&(index, _)| ridge_points[index].at).collect();
        let area = regions.areas[label] as f64 + (LINE_WIDTH_PX + dilation) * points.len() as f64;
        label != Regions::OUTSIDE && area > MIN_SOLIDITY * Hull::around(points).area()
    };
    let is_convex: Vec<_> = (0..regions.areas.len()).map(is_convex).collect();
    let mut clusters = UnionFind::new(is_convex.len());
    for &(_, [a, b]) in borders.iter().filter(|(_, [a, b])| is_convex[*a] && is_convex[*b]) {
        clusters.join(a, b);
    }
    // For each cluster, its ridge points, each with the region beyond it.
    let mut around: BTreeMap<usize, Vec<(usize, usize)>> = BTreeMap::new();
    for &(index, [a, b]) in borders.iter().filter(|(_, [a, b])| is_convex[*a] != is_convex[*b]) {
        let [within, beyond] = if is_convex[a] { [a, b] } else { [b, a] };
        around.entry(clusters.root(within)).or_default().push((index, beyond));
    }

    let outline = |(cluster, points): (usize, Vec<(usize, usize)>)| {
        let labels = 0..is_convex.len();
        let areas =
            labels.clone().filter(|&label| clusters.root(label) == cluster).map(|label| regions.areas[label]);
        let lengths = labels.map(|label| points.iter().filter(|point| point.1 == label).count());
        Outline {
            is_divided: !is_mostly_one(areas.collect()),
            is_alone: is_mostly_one(lengths.collect()),
            ridge_points: points.into_iter().map(|point| point.0).collect(),
        }
    };
    Some(around.into_iter().map(outline).collect())
}

/// Whether one of the `amounts` is nearly all of their sum.
fn is_mostly_one(amounts: Vec<usize>) -> bool {
    let min_amount = MIN_MAIN_REGION_SHARE * amounts.iter().sum::<usize>() as f64;
    amounts.iter().any(|&amount| amount as f64 > min_amount)
}

/// The labels of the regions on the two sides of a ridge `point`, whose line was widened by `dilation`.
fn regions_beside(regions: &Regions, point: &RidgePoint, dilation: f64) -> [usize; 2] {
    [point.along.perpendicular(), -point.along.perpendicular()].map(|across| {
        // A diagonal line is widened most.
        let skipped = dilation * (across.x.abs() + across.y.abs());
        let distances = (1..=4).map(|step| skipped + f64::from(step) * LINE_WIDTH_PX);
        let mut labels = distances.filter_map(|distance| regions.label_at(point.at + across * distance));
        labels.find(|&label| regions.areas[label] > MIN_REGION_PIXELS).unwrap_or(Regions::OUTSIDE)
    })
}
