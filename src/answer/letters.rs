//! Letters for a figure's corners, and the names that they give its shapes.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::paint::colours::{INK, PAPER};
use super::paint::{Canvas, Lettering};
use super::scene::Scene;
use super::viewport::Viewport;
use super::wording;
use crate::count::{Counts, Outline, Part, Tally};
use crate::geometry::{Bounds, Point, polygon};

/// The most shapes of one kind that are named. Nobody reads a longer list, and a program can ask for outlines.
pub(super) const MOST_NAMED: u64 = 50_000;
/// Corners within this share of the figure's size of one height are in one row. Less letters a ruled row out of
/// order; more runs close rows together.
const ROW: f64 = 0.004;
/// The radius of a letter's disc, in pixels. Smaller is unreadable; larger hides the figure.
const LEAST_RADIUS: f64 = 6.5;
const MOST_RADIUS: f64 = 12.0;

/// A shape, named by the letters at its corners.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Named {
    /// Such as `ABED`: clockwise from the earliest letter. A circle has that of its centre.
    pub name: String,
    /// In the order of the name, in the picture's pixels or the figure file's unit.
    pub corners: Vec<Point>,
}

/// The lettered points of a figure: `A` to `Z` in reading order, then `A1` to `Z1`, and so on. Points that its file
/// names keep their names, and come first.
#[derive(Debug)]
pub(super) struct Letters {
    points: Vec<Point>,
    names: Vec<String>,
    index: RTree<GeomWithData<[f64; 2], usize>>,
}

impl Letters {
    pub fn new(scene: &Scene, counts: &Counts) -> Self {
        let figure = scene.figure();
        let mut points = if figure.is_dotted() { figure.dots() } else { figure.corners() }.to_vec();
        // Circles and copies have points of their own.
        let others =
            counts.tallies().iter().filter(|tally| tally.shape().is_none_or(|s| s == crate::Shape::Circle));
        let outlines = others.filter(|tally| tally.total() <= MOST_NAMED).flat_map(Tally::outlines);
        points.extend(outlines.flat_map(|outline| corners(&outline)));

        let size = Bounds::around(points.iter().copied()).longer_side();
        let row = (ROW * size).min(size / points.len() as f64).max(figure.tolerance());
        points.sort_by(|a, b| a.y.total_cmp(&b.y));
        points.chunk_by_mut(|a, b| b.y - a.y <= row).for_each(|row| row.sort_by(|a, b| a.x.total_cmp(&b.x)));
        points.dedup_by(|a, b| a.distance(*b) <= figure.tolerance());
        let given =
            |point: &Point| figure.names().iter().find(|(_, own)| own.distance(*point) <= figure.tolerance());
        points.sort_by_cached_key(|point| (given(point).is_none(), given(point).map(|(name, _)| name)));
        let mut free =
            (0..).map(letter).filter(|letter| figure.names().iter().all(|(name, _)| name != letter));
        let names = points
            .iter()
            .filter_map(|point| given(point).map(|(name, _)| name.clone()).or_else(|| free.next()))
            .collect();
        let entries = points.iter().enumerate().map(|(place, p)| GeomWithData::new([p.x, p.y], place));
        Self { index: RTree::bulk_load(entries.collect()), points, names }
    }

    pub fn name(&self, outline: &Outline) -> String {
        self.of(outline).into_iter().map(|place| &*self.names[place]).collect()
    }

    /// Every shape of `tally`, by size and then by name.
    pub fn named(&self, tally: &Tally, scene: &Scene) -> Vec<Named> {
        let mut shapes: Vec<_> = tally.outlines().map(|outline| (outline.size, self.of(&outline))).collect();
        shapes.sort_unstable();
        let named = |(_, places): (usize, Vec<usize>)| Named {
            name: places.iter().map(|&place| &*self.names[place]).collect(),
            corners: places.iter().map(|&place| scene.reading.locate(self.points[place])).collect(),
        };
        shapes.into_iter().map(named).collect()
    }

    /// Letters the corners of `outline`, or with none, all corners if there is room.
    pub fn draw(&self, canvas: &mut Canvas, view: &Viewport, outline: Option<&Outline>) {
        let radius = (view.pitch() / 3.5).min(view.size().length() / 26.0).min(MOST_RADIUS);
        let all = if radius >= LEAST_RADIUS { 0..self.points.len() } else { 0..0 };
        let radius = radius.max(LEAST_RADIUS);
        let within = Bounds { min: Point::default(), max: view.size() }.grown(-radius - 1.0);
        for place in outline.map_or_else(|| all.collect(), |outline| self.of(outline)) {
            let (centre, letter) = (within.nearest(view.locate(self.points[place])), &self.names[place]);
            canvas.disc(centre, radius + 1.0, INK);
            canvas.disc(centre, radius, PAPER);
            canvas.write_centred(
                letter,
                centre,
                Lettering::bold(1.6 * radius, INK).fitting(letter, 1.7 * radius),
            );
        }
    }

    /// The places of its letters, in the order of its name.
    fn of(&self, outline: &Outline) -> Vec<usize> {
        let nearest = |p: Point| self.index.nearest_neighbor([p.x, p.y]).map(|entry| entry.data);
        let mut places: Vec<_> = corners(outline).into_iter().filter_map(nearest).collect();
        if let [Part::Polygon(_)] = outline.parts[..] {
            let first = (0..places.len()).min_by_key(|&k| places[k]).unwrap_or(0);
            places.rotate_left(first);
        } else {
            places.sort_unstable();
            places.dedup();
        }
        places
    }
}

/// What the reader of a lettered answer should know.
pub(super) fn notes(scene: &Scene, counts: &Counts) -> impl Iterator<Item = String> + use<> {
    let own = scene
        .picture
        .is_some()
        .then(|| "the letters are gridcount's, and not any that the picture has".to_owned());
    let is_too_long = counts.tallies().iter().any(|tally| tally.total() > MOST_NAMED);
    let unlisted = is_too_long.then(|| {
        format!("a kind of which there are more than {} is not listed", wording::number(MOST_NAMED))
    });
    own.into_iter().chain(unlisted)
}

/// Those of a polygon go clockwise.
fn corners(outline: &Outline) -> Vec<Point> {
    let of_part = |part: &Part| match part {
        Part::Polygon(corners) if polygon::signed_area(corners) < 0.0 => {
            corners.iter().rev().copied().collect()
        }
        Part::Polygon(corners) => corners.clone(),
        Part::Circle(circle) => vec![circle.centre],
        Part::Segment(segment) => vec![segment.from, segment.to],
    };
    outline.parts.iter().flat_map(of_part).collect()
}

fn letter(place: usize) -> String {
    let (round, letter) = (place / 26, char::from(b'A' + (place % 26) as u8));
    if round == 0 { letter.into() } else { format!("{letter}{round}") }
}
