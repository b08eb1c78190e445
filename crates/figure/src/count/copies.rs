//! Finds the copies of a pattern: two of its landmarks fix a copy's place, size and turn, and then the
//! rest of it must be drawn.

use std::cell::Cell;

use super::effort::Effort;
use super::pattern::Pattern;
use super::search::{Finds, Found, Search};
use super::sites::Sites;
use crate::figure::Figure;
use crate::geometry::{Circle, Point};

/// A landmark is placed from two others, so rounding adds up to this many times that of one point.
const PLACING_ERROR: f64 = 3.0;
/// A radius may be off by this many tolerances, as a share of itself. A copy's width is several
/// radii, so at 1 true copies are lost; at 6, ears of the wrong size pass.
const RADIUS_TOLERANCES: f64 = 3.0;
/// A pattern may be symmetric if it is so within this share of its width, and four tolerances.
const NEARLY: f64 = 0.02;
/// The steps of effort that it takes to look for a site.
const LOOKUP: u64 = 5;

pub(super) struct Copies {
    figure: Figure,
    sites: Sites,
    pattern: Pattern,
    /// How far a landmark may be out of place, as a share of the copy's width.
    tolerance: f64,
    /// The distance between the landmarks that fix a copy; zero if all its landmarks share one centre.
    base: f64,
    /// The placings on the pattern's own landmarks that may lay it on itself.
    symmetries: Vec<Placing>,
}

/// The sites of the pattern's first two landmarks, and which side of them the rest lies on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placing {
    first: usize,
    second: usize,
    mirrored: bool,
}

/// A placing that fits: the site of each landmark, and the size relative to the pattern.
struct Fit {
    sites: Vec<usize>,
    scale: f64,
}

impl Copies {
    pub fn new(figure: &Figure, pattern: Pattern, tolerance: f64) -> Self {
        let tolerance = tolerance.max(PLACING_ERROR * pattern.rounding);
        let base = pattern.landmarks.get(1).map_or(0.0, |landmark| landmark.centre.x);
        let is_concentric = pattern.landmarks[0].radius > 0.0 && base <= tolerance * pattern.width;
        let base = if is_concentric { 0.0 } else { base };
        let symmetries = symmetries(&pattern, base, (NEARLY + 4.0 * tolerance) * pattern.width);
        Self { figure: figure.clone(), sites: Sites::new(figure), pattern, tolerance, base, symmetries }
    }

    fn is_of_a_kind(&self, site: usize, landmark: usize) -> bool {
        (self.sites.all()[site].radius > 0.0) == (self.pattern.landmarks[landmark].radius > 0.0)
    }

    /// The sites that the second landmark could take, with the first landmark on `first`.
    fn seconds(&self, first: usize) -> Vec<usize> {
        let on_a_line = self.pattern.lines.iter().any(|line| line.contains(&0) && line.contains(&1));
        if !self.is_of_a_kind(first, 0) {
            Vec::new()
        } else if self.base == 0.0 {
            vec![first]
        } else if on_a_line && !self.figure.is_dotted() {
            self.sites.joined_to(first).collect()
        } else {
            (0..self.sites.all().len()).filter(|&s| s != first && self.is_of_a_kind(s, 1)).collect()
        }
    }

    /// Adds the work that it took to `steps`.
    fn fit(&self, placing: Placing, steps: &Cell<u64>) -> Option<Fit> {
        let (first, second) = (self.sites.all()[placing.first], self.sites.all()[placing.second]);
        let step = second.centre - first.centre;
        let scale = (step.length() + first.radius) / (self.base + self.pattern.landmarks[0].radius);
        let rounding = PLACING_ERROR * self.figure.tolerance();
        let give =
            |landmark: &Circle| RADIUS_TOLERANCES * self.tolerance * landmark.radius * scale + rounding;
        steps.update(|steps| steps + 1);
        if (first.radius - self.pattern.landmarks[0].radius * scale).abs() > give(&self.pattern.landmarks[0])
        {
            return None;
        }
        let x_axis = if step == Point::default() { Point::new(scale, 0.0) } else { step.unit() * scale };
        let y_axis = if placing.mirrored { -x_axis.turned() } else { x_axis.turned() };
        let reach = self.tolerance * self.pattern.width * scale + rounding;

        // A loose tolerance leaves more sites to try.
        let lookup = LOOKUP + (self.tolerance * self.sites.all().len() as f64 / 4.0) as u64;
        let mut sites = Vec::new();
        // The landmarks that were not used for placing come first, as they are the likeliest to fail.
        for landmark in self.pattern.landmarks.iter().rev() {
            let centre = first.centre + x_axis * landmark.centre.x + y_axis * landmark.centre.y;
            steps.update(|steps| steps + lookup + sites.len() as u64 / 16);
            let site = if landmark.radius > 0.0 {
                self.sites.circle_near(Circle::new(centre, landmark.radius * scale), reach, give(landmark))
            } else {
                self.sites.point_near(centre, reach)
            };
            sites.push(site.filter(|site| !sites.contains(site))?);
        }
        sites.reverse();
        let anchored = sites[0] == placing.first && (self.base == 0.0 || sites[1] == placing.second);
        let drawn = self.figure.is_dotted()
            || self.pattern.lines.iter().all(|&[a, b]| self.sites.joined(sites[a], sites[b]));
        (anchored && drawn).then_some(Fit { sites, scale })
    }

    /// The sites and lines that a fit covers, in an order that does not depend on its placing.
    fn ink(&self, fit: &Fit) -> Vec<[usize; 2]> {
        let lines = self.pattern.lines.iter().map(|line| line.map(|landmark| fit.sites[landmark]));
        let mut ink: Vec<_> = lines.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        ink.extend(fit.sites.iter().map(|&site| [site, site]));
        ink.sort_unstable();
        ink
    }

    /// A symmetric copy fits in several placings, and counts only in the first of them.
    fn is_first(&self, placing: Placing, fit: &Fit, steps: &Cell<u64>) -> bool {
        let rivals = self.symmetries.iter().map(|turn| Placing {
            first: fit.sites[turn.first],
            second: fit.sites[turn.second],
            mirrored: turn.mirrored != placing.mirrored,
        });
        let mut fits = rivals.filter(|rival| *rival < placing).filter_map(|rival| self.fit(rival, steps));
        !fits.any(|other| self.ink(&other) == self.ink(fit))
    }

    fn copy(&self, placing: Placing, steps: &Cell<u64>) -> Option<Fit> {
        self.fit(placing, steps).filter(|fit| self.is_first(placing, fit, steps))
    }
}

/// The placings that keep the distance between the first two landmarks, and leave the middle of all within `slack`.
fn symmetries(pattern: &Pattern, base: f64, slack: f64) -> Vec<Placing> {
    let landmarks = &pattern.landmarks;
    if base == 0.0 {
        return (0..landmarks.len()).flat_map(|landmark| placings(landmark, [landmark])).collect();
    }
    let middle = landmarks.iter().fold(Point::default(), |sum, landmark| sum + landmark.centre)
        / landmarks.len() as f64;
    let keeps = |turn: &Placing| {
        let (origin, step) =
            (landmarks[turn.first].centre, landmarks[turn.second].centre - landmarks[turn.first].centre);
        let aside = if turn.mirrored { -middle.y } else { middle.y };
        let moved = || origin + (step * middle.x + step.turned() * aside) / base;
        (step.length() - base).abs() <= slack && moved().distance(middle) <= slack * (pattern.width / base)
    };
    let all = (0..landmarks.len())
        .flat_map(|first| placings(first, (0..landmarks.len()).filter(move |&s| s != first)));
    all.filter(keeps).collect()
}

fn placings(first: usize, seconds: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Placing> {
    let both_ways = move |second| [false, true].map(|mirrored| Placing { first, second, mirrored });
    seconds.into_iter().flat_map(both_ways)
}

impl Search for Copies {
    fn starts(&self) -> usize {
        let possible = self.figure.is_dotted() || self.figure.directions().len() >= self.pattern.directions;
        if possible { self.sites.all().len() } else { 0 }
    }

    fn find(&self, first: usize) -> Finds<'_> {
        Box::new(placings(first, self.seconds(first)).filter_map(|placing| {
            let fit = self.copy(placing, &Cell::new(0))?;
            let found: Vec<_> = fit.sites.iter().map(|&site| self.sites.all()[site]).collect();
            Some(Found::Scaled(self.pattern.outline(&found), fit.scale * self.pattern.width))
        }))
    }

    fn count(&self, first: usize, effort: &Effort) -> Option<u64> {
        let steps = Cell::new(0);
        let copies =
            placings(first, self.seconds(first)).filter_map(|placing| self.copy(placing, &steps)).count();
        effort.spend(steps.get()).map(|()| copies as u64)
    }
}
