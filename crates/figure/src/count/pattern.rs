//! [`Pattern`]: a shape of fixed proportions, reduced to the landmarks that a copy of it must match.

use std::f64::consts::TAU;

use super::outline::Part;
use super::sites::Sites;
use crate::figure::Figure;
use crate::geometry::{Circle, Point, Segment};

/// A shape whose copies can be searched for.
pub(super) struct Pattern {
    /// The pattern's circles, and the ends of its lines (or its dots) as circles of radius zero. The first two are
    /// the anchors, which determine a copy's position, rotation and scale. The first is at the origin, and the second
    /// lies on the x axis.
    pub landmarks: Vec<Circle>,
    /// The pairs of landmarks that a line joins.
    pub lines: Vec<[usize; 2]>,
    /// The greatest distance across the pattern.
    pub width: f64,
    /// The number of different directions among its lines.
    pub directions: usize,
    /// How far the rounding of its numbers may have moved a landmark, as a share of its width.
    pub rounding: f64,
    /// The landmarks in order round the pattern, if its lines form one closed polygon.
    ring: Option<Vec<usize>>,
}

impl Pattern {
    /// The pattern that `figure` shows, or `None` if it has no size.
    pub fn of(figure: &Figure) -> Option<Self> {
        // The sites are the figure's points and circles, which are referred to by index.
        let sites = Sites::new(figure);
        let at = |site: usize| sites.all()[site];
        let site_nearest_end = |run: usize, position: Point| {
            let distance_to = |site: &usize| at(*site).centre.distance(position);
            sites.points_on(run).iter().copied().min_by(|a, b| distance_to(a).total_cmp(&distance_to(b)))
        };
        let lines: Vec<_> = (figure.runs().iter().enumerate())
            .filter_map(|(index, run)| {
                Some([site_nearest_end(index, run.from)?, site_nearest_end(index, run.to)?])
            })
            .collect();
        // Crossings in the middle of lines follow from the ends, so they need no landmark.
        let mut used: Vec<_> = (0..sites.all().len())
            .filter(|&site| figure.is_dotted() || at(site).radius > 0.0)
            .chain(lines.iter().flatten().copied())
            .collect();
        used.sort_unstable();
        used.dedup();

        let anchors = anchors(sites.all(), &used, &lines)?;
        // The two anchors go first.
        used.sort_by_cached_key(|site| anchors.iter().position(|anchor| anchor == site).unwrap_or(2));
        let landmark_of = |site| used.iter().position(|&used| used == site);
        let lines = lines.iter().filter_map(|&[a, b]| Some([landmark_of(a)?, landmark_of(b)?])).collect();
        let landmarks = used.iter().map(|&site| at(site)).collect();
        let pattern = Self::new(landmarks, lines, figure.directions().len());
        let rounding = figure.tolerance() / pattern.width;
        rounding.is_finite().then_some(Self { rounding, ..pattern })
    }

    /// The regular polygon with this number of `sides`.
    pub fn regular(sides: usize) -> Self {
        let turn = TAU / sides as f64;
        let corner = |i| Circle::new(Point::from_angle(turn * i as f64), 0.0);
        let lines = (0..sides).map(|i| [i, (i + 1) % sides]).collect();
        let directions = if sides.is_multiple_of(2) { sides / 2 } else { sides };
        Self::new((0..sides).map(corner).collect(), lines, directions)
    }

    /// Moves and rotates `landmarks` so that the first is at the origin and the second is on the x axis.
    fn new(mut landmarks: Vec<Circle>, lines: Vec<[usize; 2]>, directions: usize) -> Self {
        let origin = landmarks[0].centre;
        let axis =
            Point::from_angle(landmarks.get(1).map_or(0.0, |landmark| (landmark.centre - origin).angle()));
        for landmark in &mut landmarks {
            landmark.centre =
                Point::new(axis.dot(landmark.centre - origin), axis.cross(landmark.centre - origin));
        }
        let span = |a: &Circle, b: &Circle| a.centre.distance(b.centre) + a.radius + b.radius;
        let width =
            (landmarks.iter().flat_map(|a| landmarks.iter().map(move |b| span(a, b)))).fold(0.0, f64::max);
        Self { ring: ring(&lines), landmarks, lines, width, directions, rounding: 0.0 }
    }

    /// The outline of a copy, given where each of its landmarks was found.
    pub fn outline(&self, found: &[Circle]) -> Vec<Part> {
        let at = |landmark: usize| found[landmark].centre;
        let mut parts: Vec<_> = match &self.ring {
            Some(ring) => vec![Part::Polygon(ring.iter().map(|&landmark| at(landmark)).collect())],
            None => self.lines.iter().map(|&[a, b]| Part::Segment(Segment::new(at(a), at(b)))).collect(),
        };
        parts.extend(found.iter().filter(|landmark| landmark.radius > 0.0).copied().map(Part::Circle));
        if parts.is_empty() {
            // Dots are joined in order round their centre, since the order of the landmarks could make the outline cross itself.
            let mut dots: Vec<_> = found.iter().map(|dot| dot.centre).collect();
            let centre = dots.iter().fold(Point::default(), |sum, &dot| sum + dot) / dots.len() as f64;
            dots.sort_by(|&a, &b| (a - centre).angle().total_cmp(&(b - centre).angle()));
            parts.push(Part::Polygon(dots));
        }
        parts
    }
}

/// The two sites that determine a copy best: the largest circle and whatever is farthest from it, or
/// else the ends of the longest line.
fn anchors(sites: &[Circle], used: &[usize], lines: &[[usize; 2]]) -> Option<[usize; 2]> {
    let length = |&[a, b]: &[usize; 2]| sites[a].centre.distance(sites[b].centre);
    let longest = |a: &[usize; 2], b: &[usize; 2]| length(a).total_cmp(&length(b));
    let largest = *used.iter().max_by(|&&a, &&b| sites[a].radius.total_cmp(&sites[b].radius))?;
    if sites[largest].radius == 0.0 && !lines.is_empty() {
        return lines.iter().copied().max_by(longest);
    }
    used.iter().map(|&other| [largest, other]).max_by(longest)
}

/// The landmarks in order round the polygon that `lines` form, or `None` if they form no single closed loop.
fn ring(lines: &[[usize; 2]]) -> Option<Vec<usize>> {
    let mut unused = lines.to_vec();
    let mut ring = unused.pop()?.to_vec();
    while !unused.is_empty() {
        let here = ring[ring.len() - 1];
        let [a, b] = unused.swap_remove(unused.iter().position(|line| line.contains(&here))?);
        ring.push(if a == here { b } else { a });
    }
    (ring.pop() == Some(ring[0])).then_some(ring)
}
