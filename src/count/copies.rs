//! Finds the copies of a pattern: two of its marks fix a copy's place, size and turn, and then the
//! rest of it must be drawn.

use super::pattern::Pattern;
use super::search::{Finds, Found, Search};
use super::sites::Sites;
use crate::figure::Figure;
use crate::geometry::{Circle, Point};

/// A mark is placed from two others, so rounding adds up to this many times that of one point.
const PLACING_ERROR: f64 = 3.0;
/// A radius may be off by this many tolerances, as a share of itself. A copy's width is several
/// radii, so at 1 true copies are lost; at 6, ears of the wrong size pass.
const RADIUS_TOLERANCES: f64 = 3.0;

pub(super) struct Copies {
    figure: Figure,
    sites: Sites,
    pattern: Pattern,
    /// How far a mark may be out of place, as a share of the copy's width.
    tolerance: f64,
}

/// The sites of the pattern's first two marks, and which side of them the rest lies on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placing {
    first: usize,
    second: usize,
    mirrored: bool,
}

/// A placing that fits: the site of each mark, and the size relative to the pattern.
struct Fit {
    sites: Vec<usize>,
    scale: f64,
}

impl Copies {
    pub fn new(figure: &Figure, pattern: Pattern, tolerance: f64) -> Self {
        let tolerance = tolerance.max(PLACING_ERROR * pattern.rounding);
        Self { figure: figure.clone(), sites: Sites::new(figure), pattern, tolerance }
    }

    /// The distance between the marks that fix a copy; zero if all its marks share one centre.
    fn base(&self) -> f64 {
        let base = self.pattern.marks.get(1).map_or(0.0, |mark| mark.centre.x);
        let has_circle = self.pattern.marks[0].radius > 0.0;
        if has_circle && base <= self.tolerance * self.pattern.width { 0.0 } else { base }
    }

    fn is_of_a_kind(&self, site: usize, mark: usize) -> bool {
        (self.sites.all()[site].radius > 0.0) == (self.pattern.marks[mark].radius > 0.0)
    }

    /// The sites that the second mark could take, with the first mark on `first`.
    fn seconds(&self, first: usize) -> Vec<usize> {
        let on_a_line = self.pattern.lines.iter().any(|line| line.contains(&0) && line.contains(&1));
        if !self.is_of_a_kind(first, 0) {
            Vec::new()
        } else if self.base() == 0.0 {
            vec![first]
        } else if on_a_line && !self.figure.is_dotted() {
            self.sites.joined_to(first).collect()
        } else {
            (0..self.sites.all().len()).filter(|&s| s != first && self.is_of_a_kind(s, 1)).collect()
        }
    }

    fn fit(&self, placing: Placing) -> Option<Fit> {
        let (first, second) = (self.sites.all()[placing.first], self.sites.all()[placing.second]);
        let step = second.centre - first.centre;
        let scale = (step.length() + first.radius) / (self.base() + self.pattern.marks[0].radius);
        let x_axis = if step == Point::default() { Point::new(scale, 0.0) } else { step.unit() * scale };
        let y_axis = if placing.mirrored { -x_axis.turned() } else { x_axis.turned() };
        let rounding = PLACING_ERROR * self.figure.tolerance();
        let reach = self.tolerance * self.pattern.width * scale + rounding;

        let mut sites = Vec::new();
        // The marks that were not used for placing come first, as they are the likeliest to fail.
        for mark in self.pattern.marks.iter().rev() {
            let centre = first.centre + x_axis * mark.centre.x + y_axis * mark.centre.y;
            let site = if mark.radius > 0.0 {
                let radius = mark.radius * scale;
                let give = RADIUS_TOLERANCES * self.tolerance * radius + rounding;
                self.sites.circle_near(Circle::new(centre, radius), reach, give)
            } else {
                self.sites.point_near(centre, reach)
            };
            sites.push(site.filter(|site| !sites.contains(site))?);
        }
        sites.reverse();
        let anchored = sites[0] == placing.first && (self.base() == 0.0 || sites[1] == placing.second);
        let drawn = self.figure.is_dotted()
            || self.pattern.lines.iter().all(|&[a, b]| self.sites.joined(sites[a], sites[b]));
        (anchored && drawn).then_some(Fit { sites, scale })
    }

    /// The sites and lines that a fit covers, in an order that does not depend on its placing.
    fn ink(&self, fit: &Fit) -> Vec<[usize; 2]> {
        let lines = self.pattern.lines.iter().map(|line| line.map(|mark| fit.sites[mark]));
        let mut ink: Vec<_> = lines.map(|[a, b]| [a.min(b), a.max(b)]).collect();
        ink.extend(fit.sites.iter().map(|&site| [site, site]));
        ink.sort_unstable();
        ink
    }

    /// A symmetric copy fits in several placings, and counts only in the first of them.
    fn is_first(&self, placing: Placing, fit: &Fit) -> bool {
        let ink = self.ink(fit);
        let rivals = (fit.sites.iter().filter(|&&first| first <= placing.first))
            .flat_map(|&first| placings(first, fit.sites.iter().copied()))
            .filter(|rival| *rival < placing && (rival.first == rival.second) == (self.base() == 0.0));
        !rivals.filter_map(|rival| self.fit(rival)).any(|other| self.ink(&other) == ink)
    }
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
            let fit = self.fit(placing).filter(|fit| self.is_first(placing, fit))?;
            let found: Vec<_> = fit.sites.iter().map(|&site| self.sites.all()[site]).collect();
            Some(Found::Scaled(self.pattern.outline(&found), fit.scale * self.pattern.width))
        }))
    }
}
