//! The other things that schools ask to count in a figure of lines.

pub mod cubes;
pub mod measures;
pub mod routes;
pub mod shading;

use super::effort::Effort;
use super::outline::Part;
use super::search::{Finds, Found, Search, pairs};
use super::shape::{Finding, Plan, Shape, Uncounted, boxed};
use super::sizes::{Gauge, Measure, Style};
use super::{Brief, Condition};
use crate::figure::Figure;
use crate::geometry::{Bounds, Circle, Point, Segment};
use cubes::Stack;
use measures::Area;
use routes::Routes;
use shading::Shading;

use crate::stats::SortByNumber;

/// The disc that shows a corner, as a share of the figure.
const CORNER_DISC: f64 = 0.025;

/// The steps of effort that each corner takes in finding regions or routes.
const CORNER_STEPS: u64 = 40;

pub(super) fn plan(kind: Shape, figure: &Figure, brief: &Brief, effort: &Effort) -> Result<Plan, Uncounted> {
    let plan = |search, style, finding| Plan {
        searches: vec![search],
        gauge: Gauge::new(figure, style, 0.0),
        shortcut: None,
        finding,
    };
    if !matches!(kind, Shape::Line | Shape::Segment) {
        effort.spend(CORNER_STEPS * figure.corners().len() as u64).ok_or(Uncounted::CutShort)?;
    }
    if matches!(kind, Shape::Area | Shape::Perimeter) {
        // Each region is held against every larger one.
        effort.spend((figure.corners().len() as u64).pow(2) / CORNER_STEPS).ok_or(Uncounted::CutShort)?;
    }
    Ok(match kind {
        Shape::Line => plan(boxed(Listed::lines(figure)), Style::Alike, None),
        Shape::Segment => plan(boxed(Segments(figure.clone())), Style::Parts, None),
        Shape::Angle => plan(boxed(Angles::new(figure)), Style::Parts, None),
        Shape::Corner => plan(boxed(Listed::corners(figure)), Style::Alike, None),
        // Circles would divide the regions too.
        Shape::Region | Shape::Shaded | Shape::Area | Shape::Perimeter | Shape::Match
            if !figure.circles().is_empty() =>
        {
            return Err(Uncounted::Unsuited);
        }
        Shape::Region => plan(boxed(Listed::regions(figure)), Style::Alike, None),
        Shape::Cube => {
            let stack = Stack::of(figure, brief.down.unwrap_or(Point::new(0.0, 1.0)), effort);
            let stack = stack.ok_or(Uncounted::CutShort)?.ok_or(Uncounted::Unsuited)?;
            let is_wanted = |is_shown: bool| {
                brief.conditions.iter().all(|condition| (*condition == Condition::Hidden) != is_shown)
            };
            let cubes = stack.cubes().filter(|cube| is_wanted(cube.2));
            let cubes = cubes.map(|(layer, corners, _)| (vec![Part::Polygon(corners)], layer as f64));
            plan(boxed(Listed(cubes.collect())), Style::Layer, Some(Finding::Stack(stack)))
        }
        Shape::Path => {
            let routes = routes(figure, brief).ok_or(Uncounted::Unsuited)?;
            let all = (Measure { lengths: [1.0, 0.0, 0.0], tilted: false }, routes.total());
            let shortcut = Some(Vec::from_iter((all.1 > 0).then_some(all)));
            Plan { shortcut, ..plan(boxed(Listed(Vec::new())), Style::Alike, Some(Finding::Routes(routes))) }
        }
        Shape::Match => plan(Listed::sides(measures::matches(figure))?, Style::Alike, None),
        Shape::Perimeter => plan(
            Listed::sides(measures::perimeter(figure, chosen_regions(brief)?.as_deref()))?,
            Style::Alike,
            None,
        ),
        Shape::Area => {
            let area = Area::of(figure, chosen_regions(brief)?.as_deref()).ok_or(Uncounted::Unsuited)?;
            let pieces = Listed::alike(area.0.iter().map(|region| Part::Polygon(region.0.clone())));
            plan(boxed(pieces), Style::Alike, Some(Finding::Area(area)))
        }
        _ => {
            let chosen = chosen_regions(brief)?;
            let shading = (chosen.as_deref().or(brief.shaded))
                .and_then(|shaded| Shading::of(figure, shaded, brief.is_measured))
                .ok_or(Uncounted::Unsuited)?;
            let pieces = Listed::alike(shading.pieces.iter().map(|piece| Part::Polygon(piece.0.clone())));
            plan(boxed(pieces), Style::Alike, Some(Finding::Shading(shading)))
        }
    })
}

/// For each region, whether it is wanted, if the conditions ask for the shaded or the unshaded ones.
fn chosen_regions(brief: &Brief) -> Result<Option<Vec<bool>>, Uncounted> {
    let Some(condition) = brief.conditions.first() else { return Ok(None) };
    let shaded = brief.shaded.ok_or(Uncounted::Unsuited)?;
    Ok(Some(shaded.iter().map(|&is_shaded| is_shaded == (*condition == Condition::Shaded)).collect()))
}

/// None unless every pair of ends that may be meant gives the same number, and the routes meet the conditions.
fn routes(figure: &Figure, brief: &Brief) -> Option<Routes> {
    let all: Vec<_> = brief.paths.iter().map(|&ends| Routes::of(figure, ends)).collect::<Option<_>>()?;
    let is_unambiguous = all.windows(2).all(|pair| pair[0].total() == pair[1].total());
    let is_allowed = |routes: &Routes| {
        !brief.conditions.contains(&Condition::Stepwise) || routes.are_stepwise(figure.tolerance())
    };
    all.into_iter().next().filter(|routes| is_unambiguous && is_allowed(routes))
}

/// Things that were found beforehand, each with its size.
pub(super) struct Listed(pub Vec<(Vec<Part>, f64)>);

impl Listed {
    pub fn lines(figure: &Figure) -> Self {
        Self::alike(figure.runs().iter().copied().map(Part::Segment))
    }

    pub fn corners(figure: &Figure) -> Self {
        let radius = CORNER_DISC * Bounds::around(figure.extremes()).longer_side();
        Self::alike(figure.corners().iter().map(|&corner| Part::Circle(Circle::new(corner, radius))))
    }

    pub fn regions(figure: &Figure) -> Self {
        Self::alike(figure.regions().into_iter().map(|region| Part::Polygon(region.corners)))
    }

    fn sides(sides: Option<Vec<Segment>>) -> Result<Box<dyn Search>, Uncounted> {
        Ok(boxed(Self::alike(sides.ok_or(Uncounted::Unsuited)?.into_iter().map(Part::Segment))))
    }

    pub fn alike(parts: impl Iterator<Item = Part>) -> Self {
        Self(parts.map(|part| (vec![part], 1.0)).collect())
    }
}

impl Search for Listed {
    fn starts(&self) -> usize {
        self.0.len()
    }

    fn find(&self, start: usize) -> Finds<'_> {
        let (parts, size) = self.0[start].clone();
        Box::new(std::iter::once(Found::Scaled(parts, size)))
    }

    fn count(&self, _: usize, effort: &Effort) -> Option<u64> {
        effort.spend(1).map(|()| 1)
    }
}

/// Pairs of points on one line. The size of each is the number of parts between them.
pub(super) struct Segments(pub Figure);

impl Search for Segments {
    fn starts(&self) -> usize {
        self.0.runs().len()
    }

    fn find(&self, run: usize) -> Finds<'_> {
        let segment = |((a, from), (b, to)): ((u32, Point), (u32, Point))| {
            Found::Scaled(vec![Part::Segment(Segment::new(from, to))], (b - a).into())
        };
        Box::new(pairs((0..).zip(self.0.points_on(run)).collect()).map(segment))
    }

    fn count(&self, run: usize, effort: &Effort) -> Option<u64> {
        let points = self.0.points_on(run).len() as u64;
        effort.spend(points).map(|()| points * points.saturating_sub(1) / 2)
    }
}

/// Pairs of sides that leave one corner at less than 180°. The size of each is the number of parts between them.
pub(super) struct Angles {
    figure: Figure,
    arms: Vec<Vec<Arm>>,
}

#[derive(Clone, Copy)]
pub struct Arm {
    pub run: usize,
    /// The next corner, or a loose end.
    pub end: Point,
}

/// For each corner, the sides that leave it, in order round it.
pub(crate) fn arms(figure: &Figure) -> Vec<Vec<Arm>> {
    let (at, mut arms) = (figure.corners(), vec![Vec::new(); figure.corners().len()]);
    for (run, Segment { from, to }) in figure.runs().iter().enumerate() {
        let stops = figure.corners_on(run);
        for (place, &corner) in stops.iter().enumerate() {
            let before = place.checked_sub(1).map_or(*from, |before| at[stops[before]]);
            let ends = [before, stops.get(place + 1).map_or(*to, |&next| at[next])];
            let ends = ends.into_iter().filter(|end| end.distance(at[corner]) > 2.0 * figure.tolerance());
            arms[corner].extend(ends.map(|end| Arm { run, end }));
        }
    }
    for (arms, &corner) in arms.iter_mut().zip(at) {
        arms.sort_by_number(|arm| (arm.end - corner).angle());
    }
    arms
}

impl Angles {
    pub fn new(figure: &Figure) -> Self {
        Self { figure: figure.clone(), arms: arms(figure) }
    }
}

impl Search for Angles {
    fn starts(&self) -> usize {
        self.arms.len()
    }

    fn find(&self, corner: usize) -> Finds<'_> {
        let (at, arms) = (self.figure.corners()[corner], &self.arms[corner]);
        let angle = move |((i, a), (j, b)): ((usize, &Arm), (usize, &Arm))| {
            let parts = if (a.end - at).cross(b.end - at) > 0.0 { j - i } else { arms.len() - (j - i) };
            let sides = [a, b].map(|arm| Part::Segment(Segment::new(at, arm.end)));
            (a.run != b.run).then(|| Found::Scaled(sides.into(), parts as f64))
        };
        Box::new(pairs(arms.iter().enumerate().collect()).filter_map(angle))
    }

    fn count(&self, corner: usize, effort: &Effort) -> Option<u64> {
        effort.spend((self.arms[corner].len() as u64).pow(2)).map(|()| self.find(corner).count() as u64)
    }
}
