//! Figures of dots alone, on a square or a triangular lattice.

use std::collections::{BTreeMap, VecDeque};
use std::f64::consts::{FRAC_PI_3, FRAC_PI_4, FRAC_PI_6};

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::bounds::{Bounds, Hull};
use super::draft::Draft;
use super::flat::{Camera, Homography, Warp, undo_perspective};
use super::graph::Joints;
use super::ink::{Canvas, Oval};
use super::stats::{median, ratio, weighted_quantile};
use crate::geometry::Point;

/// Ink begins at this share of the darkest ink's contrast, and at no fewer levels than this. Lower
/// joins dots to the grain; higher loses pale ones.
const INK: (f64, f64) = (0.35, 14.0);
/// A dot is at most this many times as long as wide, and fills at least this share of its box.
/// Looser takes letters for dots; tighter loses the dabs of a pen.
const COMPACT: (f64, f64) = (2.2, 0.5);
/// Neighbouring dots differ in width by less than this factor. More takes in specks; less loses a
/// hand's uneven dots.
const ALIKE: f64 = 2.3;
/// How far a dot may lie from its place on the lattice, in steps. Nearer loses a hand's dots;
/// farther finds lattices in specks.
const ASTRAY: f64 = 0.24;
/// The fewest dots in a figure, and half the most blobs that are tried, which bounds the time.
const FEWEST: usize = 4;
const MOST: usize = 1024;
/// The lattice must hold this share of the dots within its outline, and this share of its places
/// must be taken. Less finds lattices by chance; more loses figures with dots left out.
const HOLDS: f64 = 0.85;
const FILLED: f64 = 0.5;
/// The lattice's dots are at least this share of all the blobs. Less finds dots in text.
const AMONG_BLOBS: f64 = 0.15;
/// Steps within this factor of each other, at within this many radians of 90° or 60°, make a square
/// or triangular lattice. Less loses stretched pictures; more squares oblong spacing.
const REGULAR: (f64, f64) = (1.22, 0.2);
/// The dots from which a lattice is tried. Fewer may all be letters; more cost time.
const STARTS: usize = 12;
/// The quantile of the ink's contrast that stands for the darkest. Lower lets in grain; higher lets one
/// blot decide.
const DARKEST: f64 = 0.9;
/// A blob of up to this many canvas pixels is a speck. Fewer count grain; more lose fine dots.
const SPECK: f64 = 3.0;
/// A blob off the lattice is a stray dot if its width is within this factor of the dots'. Less
/// overlooks stray dots; more doubts letters.
const ALIKE_ASTRAY: f64 = 1.5;
/// A lattice of fewer dots than this must hold every blob. Fewer find lattices in text; more lose small
/// captioned figures.
const CONVINCING: usize = 9;
/// The least sine of the angle between the two steps. Less takes both from one row; more loses slanted
/// lattices.
const LEAST_SINE: f64 = 0.6;
/// The shortest step, in dot widths. Shorter finds lattices in lettering; longer loses fat dots.
const SHORTEST_STEP: f64 = 1.8;
/// The longer step is at most this many times the shorter. Less loses oblong spacing; more takes lines
/// of text for rows.
const LONGEST_STEP: f64 = 2.5;
/// The fewest dots nearby that give the steps on their own. Fewer let one stray dot steer; more follow
/// perspective late.
const FEWEST_KNOWN: usize = 6;
/// When measuring exactly, steps within this factor are equal. Less is upset by noise; more squares
/// oblong spacing.
const EXACTLY_EQUAL: f64 = 1.03;
/// Rows within this many radians of a diagonal lie along it. Less turns diagonal figures upright; more
/// makes diagonals of a photo taken askew.
const ON_NOTCH: f64 = 0.1;

/// Dots with their exact places.
pub struct Dots {
    /// Each dot's place in the figure and in the picture.
    pub places: Vec<(Point, Point)>,
    pub view: Homography,
    /// Their radius in the figure, if they are large enough to be circles too.
    pub radius: Option<f64>,
    /// Dots within the figure that lie off its lattice, in picture pixels.
    pub astray: Vec<Point>,
}

#[derive(Clone, Copy)]
struct Blob {
    at: Point,
    width: f64,
}

/// Lattice coordinates, each with the index of the blob that lies there.
type Nodes = BTreeMap<(i32, i32), usize>;

/// The dots are the `ovals`, such as coins or rings, or else the blobs of ink on `canvas`.
pub fn find(canvas: &Canvas, ovals: &[Oval], camera: Camera, exact: bool) -> Option<Dots> {
    let round = ovals.iter().map(|oval| Blob { at: oval.centre, width: oval.radius() });
    let (blobs, all) = if ovals.is_empty() { blobs(canvas) } else { (round.collect(), ovals.len()) };
    let starts = (0..blobs.len()).step_by(blobs.len().div_ceil(STARTS).max(1));
    let nodes = starts.filter_map(|start| lattice(&blobs, start)).max_by_key(BTreeMap::len)?;
    let width = median(nodes.values().map(|&b| blobs[b].width));
    let hull = Hull::around(nodes.values().map(|&b| blobs[b].at));
    let is_astray = |&(b, blob): &(usize, &Blob)| {
        ratio(blob.width, width) < ALIKE_ASTRAY
            && hull.depth(blob.at) > 0.0
            && !nodes.values().any(|&own| own == b)
    };
    let astray: Vec<_> = blobs
        .iter()
        .enumerate()
        .filter(is_astray)
        .map(|(_, blob)| canvas.placement.to_picture(blob.at))
        .collect();
    let places = Hull::around(nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into()))).area();
    let count = nodes.len() as f64;
    let too_few = nodes.len() < FEWEST || places < 1.0 || nodes.len() < ovals.len();
    let patchy = count < FILLED * places || count < HOLDS * (count + astray.len() as f64);
    let by_chance = count < AMONG_BLOBS * all as f64 || nodes.len() < CONVINCING && nodes.len() < all;
    if too_few || patchy || by_chance {
        return None;
    }
    let draft =
        rows(&nodes, nodes.values().map(|&b| canvas.placement.to_picture(blobs[b].at)).collect(), canvas);
    let view = undo_perspective(&draft, camera).unwrap_or_else(Homography::identity);
    let grid: Vec<_> = nodes.keys().map(|&(i, j)| Point::new(i.into(), j.into())).collect();
    let steps = mean_steps(&draft, &grid, &view);
    let [a, b] = ideal(steps, exact);
    let width = width / canvas.placement.scale;
    let radius = (!ovals.is_empty()).then(|| width / steps[0].length());
    let places =
        grid.iter().zip(&draft.corners).map(|(node, &seen)| (a * node.x + b * node.y, seen)).collect();
    Some(Dots { places, view, radius, astray })
}

/// The compact blobs of ink, and how many blobs there are of any shape.
fn blobs(canvas: &Canvas) -> (Vec<Blob>, usize) {
    let point = |x: u32, y: u32| Point::new(x.into(), y.into());
    let contrast = GrayImage::from_fn(canvas.pixels.width as u32, canvas.pixels.height as u32, |x, y| {
        let p = point(x, y);
        Luma([canvas.in_full_light(p, (canvas.colour(p) - canvas.ground(p)).length()) as u8])
    });
    let darkest = weighted_quantile(
        contrast.iter().step_by(3).map(|&c| f64::from(c)).filter(|&c| c > INK.1).map(|c| (c, 1.0)),
        DARKEST,
    );
    let ink = imageproc::contrast::threshold(
        &contrast,
        (INK.0 * darkest).max(INK.1) as u8,
        imageproc::contrast::ThresholdType::Binary,
    );
    let mut regions: BTreeMap<u32, (Bounds, Point, f64)> = BTreeMap::new();
    for (x, y, label) in connected_components(&ink, Connectivity::Eight, Luma([0]))
        .enumerate_pixels()
        .filter(|pixel| pixel.2[0] > 0)
    {
        let p = point(x, y);
        let (bounds, sum, area) =
            regions.entry(label[0]).or_insert((Bounds::around([p]), Point::default(), 0.0));
        (*bounds, *sum, *area) = (Bounds::around([bounds.min, bounds.max, p]), *sum + p, *area + 1.0);
    }
    regions.retain(|_, region| region.2 > SPECK);
    let compact = regions.values().filter(|(bounds, _, area)| {
        let bounds = bounds.grown(0.5);
        ratio(bounds.size().x, bounds.size().y) < COMPACT.0 && *area > COMPACT.1 * bounds.area()
    });
    (
        compact.map(|&(_, sum, area)| Blob { at: sum / area, width: area.sqrt() }).take(2 * MOST).collect(),
        regions.len(),
    )
}

/// The blobs that can be reached from `start` by the steps to its two nearest neighbours.
fn lattice(blobs: &[Blob], start: usize) -> Option<Nodes> {
    let origin = blobs[start];
    let alike = || blobs.iter().enumerate().filter(|(_, blob)| ratio(blob.width, origin.width) < ALIKE);
    let steps = || alike().filter(|&(b, _)| b != start).map(|(_, blob)| blob.at - origin.at);
    let a = steps().min_by(|p, q| p.length().total_cmp(&q.length()))?;
    let b = steps()
        .filter(|step| step.unit().cross(a.unit()).abs() > LEAST_SINE)
        .min_by(|p, q| p.length().total_cmp(&q.length()))?;
    if a.length() < SHORTEST_STEP * origin.width || b.length() > LONGEST_STEP * a.length() {
        return None;
    }
    let (mut nodes, mut taken) = (Nodes::from([((0, 0), start)]), vec![false; blobs.len()]);
    taken[start] = true;
    let mut queue = VecDeque::from([((0, 0), start)]);
    while let Some(((i, j), from)) = queue.pop_front() {
        // The steps are measured afresh nearby, as they change with perspective.
        let near =
            nodes.range((i - 3, i32::MIN)..=(i + 3, i32::MAX)).filter(|(node, _)| (node.1 - j).abs() <= 3);
        let mut known: Vec<_> =
            near.map(|(&(i, j), &b)| (Point::new(i.into(), j.into()), blobs[b].at)).collect();
        if known.len() < FEWEST_KNOWN || Hull::around(known.iter().map(|pair| pair.0)).area() < 1.0 {
            known.extend(
                [(Point::new(1.0, 0.0), a), (Point::new(0.0, 1.0), b)]
                    .map(|(step, by)| (Point::new(i.into(), j.into()) + step, blobs[from].at + by)),
            );
        }
        let warp = Warp::through(known);
        for node in (-2..=2)
            .flat_map(|di| (-2..=2).map(move |dj| (i + di, j + dj)))
            .filter(|node| (node.0 - i).abs() + (node.1 - j).abs() <= 2)
        {
            if nodes.contains_key(&node) {
                continue;
            }
            let expected = warp.apply(Point::new(node.0.into(), node.1.into()));
            if let Some((found, _)) =
                alike().find(|&(b, blob)| !taken[b] && blob.at.distance(expected) < ASTRAY * a.length())
            {
                taken[found] = true;
                nodes.insert(node, found);
                queue.push_back((node, found));
            }
        }
    }
    Some(nodes)
}

/// The rows of the lattice both ways, as runs through `corners`, which follow the order of `nodes`.
fn rows(nodes: &Nodes, corners: Vec<Point>, canvas: &Canvas) -> Draft {
    let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (corner, &(i, j)) in nodes.keys().enumerate() {
        rows.entry((0, i)).or_default().push(corner);
        rows.entry((1, j)).or_default().push(corner);
    }
    let runs = rows.into_values().filter(|run| run.len() > 1).collect();
    Draft { corners, runs, pixel: 1.0 / canvas.placement.scale, photo: canvas.photo, joints: Joints::Closed }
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
        .find(|ideal| (angle.abs() - ideal).abs() < REGULAR.1);
    let equal = ratio(a.length(), b.length()) < if exact { EXACTLY_EQUAL } else { REGULAR.0 };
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
