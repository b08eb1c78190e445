//! Which crossings are one corner.

use nalgebra::{Matrix2, Vector2};

use super::crossings::{CLEAR, Crossings, TOUCH, stops};
use crate::vision::evidence::LINE_WIDTH;
use crate::vision::trace::Line;
use gridcount_figure::geometry::Point;
use gridcount_figure::sets::Sets;
use gridcount_figure::stats::SortByNumber;

/// A line that misses a point by more than this share of the pitch, and by more than [`TOUCH`], is not asked about.
const WIDEST_MISS: f64 = 0.2;
/// Crossings farther apart than this, in canvas pixels, are not compared. The rays of a narrow fan come near it.
const NEAR: f64 = 45.0;
/// Lines within this sine of parallel, with a space between them, share no corner.
pub const ABREAST: f64 = 0.06;
/// How far the best of lines is from its true place, and what each canvas pixel beyond its crests adds.
const LEAST_ERROR: f64 = LINE_WIDTH / 4.0;
const DRIFT: f64 = 0.04;

/// In canvas pixels.
#[derive(Clone, Debug)]
pub struct Corner {
    pub at: Point,
    /// Sorted.
    pub lines: Vec<usize>,
    /// The pairwise crossings that it stands for.
    pub crossings: Vec<Point>,
}

/// Two corners that may be one.
pub struct Meeting<'a> {
    pub parts: [&'a Corner; 2],
    pub whole: &'a Corner,
}

/// The corners that the crossings make, if neighbours are joined where `is_one` says so, the nearest first.
pub fn find(lines: &[Line], crossings: &Crossings, mut is_one: impl FnMut(&Meeting) -> bool) -> Vec<Corner> {
    let mut corners = crossings.near.clone();
    let mut sets = Sets::new(corners.len());
    for [a, b] in neighbours(lines, &corners) {
        let (a, b) = (sets.root(a), sets.root(b));
        if a != b
            && let Some(whole) = corners[a].with(&corners[b], lines)
            && whole.miss(lines) < TOUCH.max(WIDEST_MISS * crossings.pitch)
            && is_one(&Meeting { parts: [&corners[a], &corners[b]], whole: &whole })
        {
            sets.join(a, b);
            corners[a] = whole;
        }
    }
    // Two lines meet once: where a larger corner has both, their own crossing is that corner seen badly.
    let roots = Vec::from_iter((0..corners.len()).filter(|&c| sets.root(c) == c).map(|c| &corners[c]));
    let large = Vec::from_iter(roots.iter().filter(|corner| corner.lines.len() > 2));
    let is_echo = |corner: &Corner| {
        let holds = |other: &&&Corner| corner.lines.iter().all(|line| other.lines.contains(line));
        large.iter().filter(|other| other.lines.len() > corner.lines.len()).any(holds)
    };
    let mut found =
        Vec::from_iter(roots.iter().filter(|corner| !is_echo(corner)).map(|&corner| corner.clone()));
    add_far(&mut found, lines, &crossings.far);
    found
}

/// The pairs of `crossings` that follow one another closely on some line, the nearest first.
pub fn neighbours(lines: &[Line], crossings: &[Corner]) -> impl Iterator<Item = [usize; 2]> + use<> {
    let along = stops(lines, crossings);
    let pairs = along.iter().flat_map(|stops| stops.windows(2));
    let mut pairs = Vec::from_iter(pairs.map(|pair| (pair[1].0 - pair[0].0, [pair[0].1, pair[1].1])));
    pairs.sort_by_number(|pair| pair.0);
    pairs.into_iter().take_while(|pair| pair.0 < NEAR).map(|pair| pair.1)
}

/// A far crossing is only a guess. It moves no corner, and joins one that is there already.
fn add_far(corners: &mut Vec<Corner>, lines: &[Line], far: &[Corner]) {
    let mut on_line = vec![Vec::new(); lines.len()];
    corners.iter().enumerate().for_each(|(c, corner)| corner.lines.iter().for_each(|&l| on_line[l].push(c)));
    for crossing in far {
        let is_there = |&c: &usize| {
            let Corner { at, lines: through, .. } = &corners[c];
            crossing.lines.iter().all(|&l| {
                through.contains(&l) || lines[l].distance(*at) < TOUCH / 2.0 + error(&lines[l], *at)
            })
        };
        let known = crossing.lines.iter().flat_map(|&l| &on_line[l]).copied().filter(is_there);
        let distance = |c: &usize| corners[*c].at.distance(crossing.at);
        let c = known.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(corners.len());
        corners.resize(corners.len().max(c + 1), Corner { lines: Vec::new(), ..crossing.clone() });
        for &l in &crossing.lines {
            if let Err(place) = corners[c].lines.binary_search(&l) {
                corners[c].lines.insert(place, l);
                on_line[l].push(c);
            }
        }
    }
}

impl Corner {
    pub fn new(at: Point, lines: [usize; 2]) -> Self {
        Self { at, lines: lines.into(), crossings: vec![at] }
    }

    /// The corner of all the lines of both, at the point nearest to them.
    pub fn with(&self, other: &Self, lines: &[Line]) -> Option<Self> {
        let mut through = [&self.lines[..], &other.lines].concat();
        through.sort_unstable();
        through.dedup();
        let middle = self.at.towards(other.at, 0.5);
        let mut pairs = through.iter().flat_map(|&a| through.iter().map(move |&b| (&lines[a], &lines[b])));
        if pairs.any(|(a, b)| are_abreast(a, b, middle)) {
            return None;
        }
        let (mut normal, mut target) = (Matrix2::zeros(), Vector2::zeros());
        for line in through.iter().map(|&l| &lines[l]) {
            let tangent = line.tangent(line.position(middle));
            // A slight line, such as the stem of a letter, must not pull the corner off the clear ones.
            let trust = (line.weight / CLEAR).min(1.0) / error(line, middle);
            let across = Vector2::new(-tangent.along.y, tangent.along.x) * trust;
            normal += across * across.transpose();
            target += across * across.dot(&Vector2::new(tangent.origin.x, tangent.origin.y));
        }
        let at = normal.try_inverse()? * target;
        let crossings = [&self.crossings[..], &other.crossings].concat();
        Some(Self { at: Point::new(at.x, at.y), lines: through, crossings })
    }

    /// The most by which one of its lines misses it.
    pub fn miss(&self, lines: &[Line]) -> f64 {
        self.lines.iter().map(|&l| lines[l].distance(self.at)).fold(0.0, f64::max)
    }
}

/// Whether they run side by side from `p`, with a space between them. Lines that only follow on with a jog do not.
fn are_abreast(a: &Line, b: &Line, p: Point) -> bool {
    let [first, second] = [a, b].map(|line| line.tangent(line.position(p)));
    let overlap = |step: f64| [a, b].iter().all(|line| line.shortfall(p + first.along * step).0 < 0.0);
    first.along.cross(second.along).abs() < ABREAST
        && first.local(second.origin).y.abs() > 1.5 * LINE_WIDTH
        && (overlap(2.0 * TOUCH) || overlap(-2.0 * TOUCH))
}

/// How far from its true place `line` may be at `p`, in canvas pixels.
pub fn error(line: &Line, p: Point) -> f64 {
    LEAST_ERROR + line.wobble.min(LINE_WIDTH) + DRIFT * line.unlit(p)
}
