//! Where lines cross, and which crossings are one corner.

use nalgebra::{Matrix2, Vector2};

use super::lines::Line;
use crate::geometry::{Axis, Point, Segment};
use crate::stats::weighted_median;
use crate::vision::evidence::Evidence;
use crate::vision::leeway::{Leeway, Matter};
use crate::vision::sets::Sets;

/// A line is tried against those that it would meet within so many canvas pixels of its end, or this share of the
/// pitch. Less leaves a hand's open corners open; more only makes spans that are judged blank.
const REACH_PIXELS: f64 = 9.0;
const REACH_PITCHES: f64 = 0.33;
/// A line ends on another if within this many canvas pixels of it. Fewer carry it through; more stop it short.
const TOUCH: f64 = 4.0;
/// Lines within this sine of parallel that are so many canvas pixels apart share no corner. Less joins the corners of
/// nested squares; more parts the rays of a narrow fan.
const ABREAST_SINE: f64 = 0.06;
const ABREAST_PIXELS: f64 = 3.0;
/// A line whose marks weigh less than both this share of the pitch and this much makes no corner. Less makes cells of
/// the blot at a corner; more loses small cells among large ones.
const SLIGHT_PITCHES: f64 = 0.04;
const SLIGHT_WEIGHT: f64 = 2.0;
/// Lines pass through one point if they miss it by less than so many canvas pixels and this share of the pitch. Less
/// makes tiny triangles of a draughtsman's slips; more swallows real ones.
const MISS_PIXELS: f64 = 0.5;
const MISS_PITCHES: f64 = 0.017;
/// What is added for a line's wobble, as a factor, and for the corner map's word that there is one corner and not
/// several, in canvas pixels. Less counts a hand's slips as triangles; more swallows small cells.
const FOR_WOBBLE: f64 = 1.5;
const FOR_ONE_CORNER: f64 = 2.0;
/// What is added for each canvas pixel that a line is carried beyond its marks. Less parts the rays of a
/// narrow fan; more lets a short stroke meet anything.
const DRIFT: f64 = 0.04;
/// A line whose marks weigh this much counts in full towards the pitch. Less lets stray lines shorten it; more
/// leaves it to the longest lines.
const CLEAR: f64 = 30.0;
/// Crossings farther apart than this, in canvas pixels, are not compared. Nearer parts narrow rays; farther
/// costs time.
const NEAR: f64 = 45.0;

#[derive(Clone, Debug)]
pub struct Corner {
    pub at: Point,
    /// Sorted.
    pub lines: Vec<usize>,
    /// The pairwise crossings that it stands for.
    crossings: Vec<Point>,
}

/// The usual distance between the crossings along a line, in canvas pixels.
pub fn pitch(lines: &[Line]) -> f64 {
    let gaps = neighbours(lines, &crossings(lines, 0.0));
    weighted_median(gaps.iter().map(|gap| (gap.0, gap.0 * lines[gap.3].weight.min(CLEAR)))).max(REACH_PIXELS)
}

/// How far a line may stop short of a corner, in canvas pixels.
fn reach(pitch: f64) -> f64 {
    REACH_PIXELS.max(REACH_PITCHES * pitch)
}

/// Each pair of crossings that follow one another: their distance, their indices and their line's.
fn neighbours(lines: &[Line], corners: &[Corner]) -> Vec<(f64, usize, usize, usize)> {
    let along = stops(lines, corners);
    let pairs =
        along.iter().enumerate().flat_map(|(line, stops)| stops.windows(2).map(move |pair| (line, pair)));
    pairs.map(|(line, pair)| (pair[1].0 - pair[0].0, pair[0].1, pair[1].1, line)).collect()
}

/// For each line, the positions and indices of its corners, in order.
pub fn stops(lines: &[Line], corners: &[Corner]) -> Vec<Vec<(f64, usize)>> {
    let mut along = vec![Vec::new(); lines.len()];
    for (index, corner) in corners.iter().enumerate() {
        corner.lines.iter().for_each(|&l| along[l].push((lines[l].position(corner.at), index)));
    }
    along.iter_mut().for_each(|stops| stops.sort_by(|a, b| a.0.total_cmp(&b.0)));
    along
}

pub fn find(lines: &[Line], evidence: &Evidence, pitch: f64, leeway: &mut Leeway) -> Vec<Corner> {
    let mut corners = crossings(lines, pitch);
    let mut neighbours: Vec<_> =
        neighbours(lines, &corners).into_iter().filter(|pair| pair.0 < NEAR).collect();
    neighbours.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut sets = Sets::new(corners.len());
    for (_, a, b, _) in neighbours {
        let (a, b) = (sets.root(a), sets.root(b));
        if a != b
            && let Some(both) = corners[a].with(&corners[b], lines)
            && leeway.allows(
                both.misfit(lines, evidence, pitch),
                1.0,
                Matter::Meeting,
                Segment::spot(evidence.canvas.to_picture(both.at)),
            )
        {
            sets.join(a, b);
            corners[a] = both;
        }
    }
    // Two lines meet once: where a larger corner has both, their own crossing is that corner seen badly.
    let roots: Vec<_> = (0..corners.len()).filter(|&c| sets.root(c) == c).collect();
    let large: Vec<_> = roots.iter().map(|&c| &corners[c]).filter(|corner| corner.lines.len() > 2).collect();
    let is_echo = |corner: &Corner| {
        let holds = |other: &&Corner| corner.lines.iter().all(|line| other.lines.contains(line));
        large.iter().filter(|other| other.lines.len() > corner.lines.len()).any(holds)
    };
    roots.iter().map(|&c| &corners[c]).filter(|corner| !is_echo(corner)).cloned().collect()
}

fn crossings(lines: &[Line], pitch: f64) -> Vec<Corner> {
    let least = (SLIGHT_PITCHES * pitch).min(SLIGHT_WEIGHT);
    let pairs = (0..lines.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let pairs = pairs.filter(|pair| pair.iter().all(|&l| lines[l].weight > least));
    let mut corners: Vec<_> = pairs
        .filter_map(|[a, b]| {
            let at = lines[a].crossing(&lines[b])?;
            let is_near = [a, b].iter().all(|&l| lines[l].shortfall(at).0 < reach(pitch));
            is_near.then(|| Corner { at, lines: vec![a, b], crossings: vec![at] })
        })
        .collect();
    // Only a loose end reaches out. A line that ends on another is not carried through it to the next.
    let mut met = vec![Vec::new(); lines.len()];
    for corner in corners.iter().filter(|c| c.lines.iter().all(|&l| lines[l].shortfall(c.at).0 < TOUCH)) {
        corner.lines.iter().for_each(|&l| met[l].push(lines[l].position(corner.at)));
    }
    corners.retain(|corner| {
        corner.lines.iter().all(|&l| {
            let (short, end) = lines[l].shortfall(corner.at);
            short < TOUCH || met[l].iter().all(|at| (at - end).abs() > TOUCH)
        })
    });
    corners
}

impl Corner {
    /// The corner of all the lines of both, at the point nearest to them.
    fn with(&self, other: &Self, lines: &[Line]) -> Option<Self> {
        let mut through = [&self.lines[..], &other.lines].concat();
        through.sort_unstable();
        through.dedup();
        let middle = self.at.towards(other.at, 0.5);
        let tangents: Vec<_> = through.iter().map(|&l| lines[l].tangent(lines[l].position(middle))).collect();
        let abreast = |a: &Axis, b: &Axis| {
            a.along.cross(b.along).abs() < ABREAST_SINE && a.local(b.origin).y.abs() > ABREAST_PIXELS
        };
        if tangents.iter().any(|a| tangents.iter().any(|b| abreast(a, b))) {
            return None;
        }
        let (mut normal, mut target) = (Matrix2::zeros(), Vector2::zeros());
        for (line, tangent) in through.iter().map(|&l| &lines[l]).zip(tangents) {
            let across = Vector2::new(-tangent.along.y, tangent.along.x) / line_miss(line, middle);
            normal += across * across.transpose();
            target += across * across.dot(&Vector2::new(tangent.origin.x, tangent.origin.y));
        }
        let at = normal.try_inverse()? * target;
        let crossings = [&self.crossings[..], &other.crossings].concat();
        Some(Self { at: Point::new(at.x, at.y), lines: through, crossings })
    }

    /// How far its lines miss it, as a share of what is allowed.
    fn misfit(&self, lines: &[Line], evidence: &Evidence, pitch: f64) -> f64 {
        let apart =
            self.crossings.iter().map(|&p| evidence.corners.at(p)).sum::<f64>() / self.crossings.len() as f64;
        let forgiven =
            MISS_PITCHES * pitch + FOR_ONE_CORNER * (evidence.corners.at(self.at) - apart).max(0.0);
        let misses = self
            .lines
            .iter()
            .map(|&l| lines[l].distance(self.at) / (line_miss(&lines[l], self.at) + forgiven));
        misses.fold(0.0, f64::max)
    }
}

/// How far `line` may miss a corner at `p`, in canvas pixels.
fn line_miss(line: &Line, p: Point) -> f64 {
    let ([low, high], position) = (line.marked(), line.position(p));
    MISS_PIXELS + FOR_WOBBLE * line.wobble.min(1.0) + DRIFT * (low - position).max(position - high).max(0.0)
}
