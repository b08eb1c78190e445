//! Finds the copies of a [`Pattern`] at any position, scale, rotation and reflection.
//!
//! Placing the pattern's first two landmarks on two sites of the figure fixes a similarity transform. The placement is
//! a copy if every other landmark then falls on a site, and every line of the pattern is drawn.

use std::cell::Cell;

use super::budget::WorkBudget;
use super::pattern::Pattern;
use super::search::{Found, FoundShapes, Search};
use super::sites::Sites;
use crate::figure::Figure;
use crate::geometry::{Circle, Point};

/// The rounding error of a placed landmark, as a multiple of that of one point: it is placed from two other points. A
/// lower value loses copies to rounding; a higher one accepts near misses.
const PLACEMENT_ERROR_FACTOR: f64 = 3.0;
/// Largest relative error of a radius, as a multiple of the copy's tolerance. A copy is several radii wide, so at 1
/// true copies are lost; at 6, circles of the wrong size pass.
const RADIUS_TOLERANCE_FACTOR: f64 = 3.0;
/// How far a pattern may be from symmetric and still be tested for symmetry, as a share of its width. Four tolerances
/// are added to it. A lower value may count a nearly symmetric copy twice; a higher one only costs time.
const SYMMETRY_TOLERANCE: f64 = 0.02;
/// The steps of work that looking up one site takes.
const SITE_LOOKUP_STEPS: u64 = 5;

/// The search for copies of one pattern. Each copy is found from the site of its first landmark.
pub(super) struct Copies {
    figure: Figure,
    sites: Sites,
    pattern: Pattern,
    /// How far a landmark may be out of place, as a share of the copy's width.
    tolerance: f64,
    /// The distance between the pattern's first two landmarks, or zero if all its landmarks share one centre.
    base_length: f64,
    /// The placements of the pattern on its own landmarks that may map it onto itself.
    symmetries: Vec<Placement>,
}

/// The sites of the pattern's first two landmarks, and whether the pattern is mirrored.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placement {
    first: usize,
    second: usize,
    mirrored: bool,
}

/// A placement that is a copy: the site of each landmark, and the scale relative to the pattern.
struct Fit {
    sites: Vec<usize>,
    scale: f64,
}

impl Copies {
    pub fn new(figure: &Figure, pattern: Pattern, tolerance: f64) -> Self {
        let tolerance = tolerance.max(PLACEMENT_ERROR_FACTOR * pattern.rounding);
        let base_length = pattern.landmarks.get(1).map_or(0.0, |landmark| landmark.centre.x);
        let is_concentric = pattern.landmarks[0].radius > 0.0 && base_length <= tolerance * pattern.width;
        let base_length = if is_concentric { 0.0 } else { base_length };
        let symmetries =
            symmetries(&pattern, base_length, (SYMMETRY_TOLERANCE + 4.0 * tolerance) * pattern.width);
        Self {
            figure: figure.clone(),
            sites: Sites::new(figure),
            pattern,
            tolerance,
            base_length,
            symmetries,
        }
    }

    /// Whether `site` and `landmark` are both circles or both points.
    fn can_host(&self, site: usize, landmark: usize) -> bool {
        (self.sites.all()[site].radius > 0.0) == (self.pattern.landmarks[landmark].radius > 0.0)
    }

    /// The sites that the second landmark could take, with the first landmark on `first`.
    fn second_sites(&self, first: usize) -> Vec<usize> {
        let on_a_line = self.pattern.lines.iter().any(|line| line.contains(&0) && line.contains(&1));
        if !self.can_host(first, 0) {
            Vec::new()
        } else if self.base_length == 0.0 {
            vec![first]
        } else if on_a_line && !self.figure.is_dotted() {
            self.sites.joined_to(first).collect()
        } else {
            (0..self.sites.all().len()).filter(|&s| s != first && self.can_host(s, 1)).collect()
        }
    }

    /// Tests whether `placement` is a copy, and adds the work done to `steps`.
    fn fit(&self, placement: Placement, steps: &Cell<u64>) -> Option<Fit> {
        let (first, second) = (self.sites.all()[placement.first], self.sites.all()[placement.second]);
        let step = second.centre - first.centre;
        let scale = (step.length() + first.radius) / (self.base_length + self.pattern.landmarks[0].radius);
        let rounding = PLACEMENT_ERROR_FACTOR * self.figure.tolerance();
        let max_radius_error =
            |landmark: &Circle| RADIUS_TOLERANCE_FACTOR * self.tolerance * landmark.radius * scale + rounding;
        steps.update(|steps| steps + 1);
        let first_landmark = &self.pattern.landmarks[0];
        if (first.radius - first_landmark.radius * scale).abs() > max_radius_error(first_landmark) {
            return None;
        }
        let x_axis = if step == Point::default() { Point::new(scale, 0.0) } else { step.unit() * scale };
        let y_axis = if placement.mirrored { -x_axis.perpendicular() } else { x_axis.perpendicular() };
        let max_distance = self.tolerance * self.pattern.width * scale + rounding;

        // A loose tolerance leaves more sites to try.
        let lookup_steps = SITE_LOOKUP_STEPS + (self.tolerance * self.sites.all().len() as f64 / 4.0) as u64;
        let mut sites = Vec::new();
        // The landmarks that were not used for placing come first, as they are the likeliest to fail.
        for landmark in self.pattern.landmarks.iter().rev() {
            let centre = first.centre + x_axis * landmark.centre.x + y_axis * landmark.centre.y;
            steps.update(|steps| steps + lookup_steps + sites.len() as u64 / 16);
            let site = if landmark.radius > 0.0 {
                self.sites.circle_near(
                    Circle::new(centre, landmark.radius * scale),
                    max_distance,
                    max_radius_error(landmark),
                )
            } else {
                self.sites.point_near(centre, max_distance)
            };
            sites.push(site.filter(|site| !sites.contains(site))?);
        }
        sites.reverse();
        let anchored =
            sites[0] == placement.first && (self.base_length == 0.0 || sites[1] == placement.second);
        let drawn = self.figure.is_dotted()
            || self.pattern.lines.iter().all(|&[a, b]| self.sites.joined(sites[a], sites[b]));
        (anchored && drawn).then_some(Fit { sites, scale })
    }

    /// The sites and lines that `fit` covers, sorted so that the result does not depend on the placement.
    fn covered_parts(&self, fit: &Fit) -> Vec<[usize; 2]> {
        let lines = self.pattern.lines.iter().map(|line| line.map(|landmark| fit.sites[landmark]));
        let mut covered_parts: Vec<_> = lines.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        covered_parts.extend(fit.sites.iter().map(|&site| [site, site]));
        covered_parts.sort_unstable();
        covered_parts
    }

    /// Whether `placement` is the least of those that give this copy. A symmetric copy fits in several placements, and
    /// must count once.
    fn is_canonical(&self, placement: Placement, fit: &Fit, steps: &Cell<u64>) -> bool {
        let equivalents = self.symmetries.iter().map(|symmetry| Placement {
            first: fit.sites[symmetry.first],
            second: fit.sites[symmetry.second],
            mirrored: symmetry.mirrored != placement.mirrored,
        });
        let mut fits = equivalents
            .filter(|equivalent| *equivalent < placement)
            .filter_map(|equivalent| self.fit(equivalent, steps));
        !fits.any(|other| self.covered_parts(&other) == self.covered_parts(fit))
    }

    /// The copy at `placement`, unless there is none or another placement reports it.
    fn copy(&self, placement: Placement, steps: &Cell<u64>) -> Option<Fit> {
        self.fit(placement, steps).filter(|fit| self.is_canonical(placement, fit, steps))
    }
}

/// The candidates for the pattern's symmetries: the placements on its own landmarks that preserve both the base length
/// and the centroid, within `tolerance`.
fn symmetries(pattern: &Pattern, base_length: f64, tolerance: f64) -> Vec<Placement> {
    let landmarks = &pattern.landmarks;
    if base_length == 0.0 {
        return (0..landmarks.len()).flat_map(|landmark| placements(landmark, [landmark])).collect();
    }
    let centroid = landmarks.iter().fold(Point::default(), |sum, landmark| sum + landmark.centre)
        / landmarks.len() as f64;
    let may_be_symmetry = |symmetry: &Placement| {
        let (origin, step) = (
            landmarks[symmetry.first].centre,
            landmarks[symmetry.second].centre - landmarks[symmetry.first].centre,
        );
        let aside = if symmetry.mirrored { -centroid.y } else { centroid.y };
        let moved = || origin + (step * centroid.x + step.perpendicular() * aside) / base_length;
        (step.length() - base_length).abs() <= tolerance
            && moved().distance(centroid) <= tolerance * (pattern.width / base_length)
    };
    let all = (0..landmarks.len())
        .flat_map(|first| placements(first, (0..landmarks.len()).filter(move |&s| s != first)));
    all.filter(may_be_symmetry).collect()
}

/// Every placement on the site `first` and one of `second_sites`, plain and mirrored.
fn placements(
    first: usize,
    second_sites: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = Placement> {
    let both_ways = move |second| [false, true].map(|mirrored| Placement { first, second, mirrored });
    second_sites.into_iter().flat_map(both_ways)
}

impl Search for Copies {
    fn start_count(&self) -> usize {
        let possible = self.figure.is_dotted() || self.figure.directions().len() >= self.pattern.directions;
        if possible { self.sites.all().len() } else { 0 }
    }

    fn find(&self, first: usize) -> FoundShapes<'_> {
        Box::new(placements(first, self.second_sites(first)).filter_map(|placement| {
            let fit = self.copy(placement, &Cell::new(0))?;
            let found: Vec<_> = fit.sites.iter().map(|&site| self.sites.all()[site]).collect();
            Some(Found::Scaled(self.pattern.outline(&found), fit.scale * self.pattern.width))
        }))
    }

    fn count(&self, first: usize, budget: &WorkBudget) -> Option<u64> {
        let steps = Cell::new(0);
        let copies = placements(first, self.second_sites(first))
            .filter_map(|placement| self.copy(placement, &steps))
            .count();
        budget.spend(steps.get()).map(|()| copies as u64)
    }
}
