//! Letters for a figure's corners, and the names that they give its shapes.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::scene::Scene;
use super::viewport::Viewport;
use super::wording;
use crate::capitals;
use crate::paint::colours::{INK, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::count::{Counts, Outline, Part, Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// The most shapes of one kind that are named. Nobody reads a longer list, and a program can ask for outlines.
pub(super) const MOST_NAMED: u64 = 50_000;
/// Corners within this share of the figure's size of one height are in one row.
const ROW: f64 = 0.004;
/// The radius of a letter's disc, in pixels.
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

/// The lettered points of a figure. Those that neither its picture, its file nor the user names get the unused of `A` to `Z` in
/// reading order, then `A1` to `Z1`, and so on.
#[derive(Debug)]
pub(super) struct Letters {
    /// In the order of their names.
    points: Vec<Lettered>,
    index: RTree<GeomWithData<[f64; 2], usize>>,
}

#[derive(Debug)]
struct Lettered {
    at: Point,
    name: String,
    by: Namer,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Namer {
    Picture { is_sure: bool },
    User,
    Gridcount,
}

impl Letters {
    /// `labels` are the user's names, each with a place in the scene.
    pub fn new(scene: &Scene, counts: &Counts, labels: &[(String, Point)]) -> Self {
        let figure = scene.figure();
        let mut points = if figure.is_dotted() { figure.dots() } else { figure.corners() }.to_vec();
        // Circles, copies and open lines have points of their own.
        let others = counts.tallies().iter().filter(|tally| {
            tally
                .shape()
                .is_none_or(|s| matches!(s, Shape::Circle | Shape::Line | Shape::Segment | Shape::Angle))
        });
        let outlines = others.filter(|tally| tally.total() <= MOST_NAMED).flat_map(Tally::outlines);
        points.extend(outlines.flat_map(|outline| corners(&outline.parts)));

        let points = in_reading_order(points, figure.tolerance());

        let in_file = |point: &Point| {
            let named = figure.names().iter().find(|(_, own)| own.distance(*point) <= figure.tolerance());
            named.map(|(name, _)| (name.clone(), Namer::User))
        };
        let mut given = Vec::from_iter(points.iter().map(in_file));
        for capital in
            scene.picture.iter().flat_map(|picture| capitals::read(picture, &scene.reading, &points))
        {
            given[capital.point] =
                Some((capital.letter.to_string(), Namer::Picture { is_sure: capital.is_sure }));
        }
        // On a page, a label is for the figure that it lies by.
        let is_here =
            |place: Point| scene.picture.is_none() || scene.reading.visible_bounds.depth(place) >= 0.0;
        for (name, place) in labels.iter().filter(|(name, place)| is_here(*place) && is_a_name(name)) {
            let distance = |&k: &usize| scene.reading.locate(points[k]).distance(*place);
            let Some(nearest) = (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                break;
            };
            given.iter_mut().for_each(|other| _ = other.take_if(|other| other.0 == *name));
            given[nearest] = Some((name.clone(), Namer::User));
        }
        Self::of_points(points, given)
    }

    /// For `points` that are lettered in their order, unless they are `given` a name.
    fn of_points(points: Vec<Point>, given: Vec<Option<(String, Namer)>>) -> Self {
        let taken = Vec::from_iter(given.iter().flatten().map(|given| given.0.clone()));
        let mut unused = (0..).map(letter).filter(|name| !taken.contains(name));
        let lettered = |(at, given): (Point, Option<_>)| {
            let (name, by) = given.unwrap_or_else(|| (unused.next().unwrap_or_default(), Namer::Gridcount));
            Lettered { at, name, by }
        };
        let mut points = Vec::from_iter(points.into_iter().zip(given).map(lettered));
        points.sort_by_cached_key(|point| {
            (point.name.len(), point.name.chars().skip(1).collect::<String>(), point.name.clone())
        });
        let entries = points.iter().enumerate().map(|(place, p)| GeomWithData::new([p.at.x, p.at.y], place));
        Self { index: RTree::bulk_load(entries.collect()), points }
    }

    /// For the ends of the figure's own matches, and then those of the `placed` ones.
    pub fn of_matches(own: &[Segment], placed: impl Iterator<Item = Segment>) -> Self {
        let near = own[0].length() / 4.0;
        let mut points =
            in_reading_order(own.iter().flat_map(|side| [side.from, side.to]).collect(), near / 4.0);
        for end in placed.flat_map(|side| [side.from, side.to]) {
            points.extend(points.iter().all(|point| point.distance(end) > near).then_some(end));
        }
        Self::of_points(points.clone(), vec![None; points.len()])
    }

    /// The point that the user, the file or beyond doubt the picture gives this `letter`.
    pub fn given(&self, letter: char) -> Option<Point> {
        let is_given = |point: &&Lettered| matches!(point.by, Namer::User | Namer::Picture { is_sure: true });
        self.points
            .iter()
            .filter(is_given)
            .find(|point| point.name == letter.to_string())
            .map(|point| point.at)
    }

    /// The names of a side's ends, the earlier first.
    pub fn ends(&self, side: Segment) -> [&str; 2] {
        let [from, to] = [side.from, side.to].map(|end| self.nearest(end).unwrap_or_default());
        [from.min(to), from.max(to)].map(|place| self.points[place].name.as_str())
    }

    pub fn name(&self, outline: &Outline) -> String {
        self.of(&outline.parts).into_iter().map(|place| self.points[place].name.as_str()).collect()
    }

    /// Every shape of `tally`, by size and then by name.
    pub fn named(&self, tally: &Tally, scene: &Scene) -> Vec<Named> {
        let mut shapes: Vec<_> =
            tally.outlines().map(|outline| (outline.size, self.of(&outline.parts))).collect();
        shapes.sort_unstable();
        let named = |(_, places): (usize, Vec<usize>)| Named {
            name: places.iter().map(|&place| self.points[place].name.as_str()).collect(),
            corners: places.iter().map(|&place| scene.reading.locate(self.points[place].at)).collect(),
        };
        shapes.into_iter().map(named).collect()
    }

    /// Letters the corners of some `parts`, or with none, all that the picture does not, if there is room.
    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, parts: Option<&[Part]>) {
        let radius = (viewport.pitch() / 3.5).min(viewport.size().length() / 26.0).min(MOST_RADIUS);
        let all = if radius >= LEAST_RADIUS { 0..self.points.len() } else { 0..0 };
        let all = all.filter(|&place| self.points[place].by != Namer::Picture { is_sure: true });
        let radius = radius.max(LEAST_RADIUS);
        let within = Bounds { min: Point::default(), max: viewport.size() }.grown(-radius - 1.0);
        for place in parts.map_or_else(|| all.collect(), |parts| self.of(parts)) {
            let (centre, letter) =
                (within.nearest(viewport.locate(self.points[place].at)), &self.points[place].name);
            canvas.disc(centre, radius + 1.0, INK);
            canvas.disc(centre, radius, PAPER);
            canvas.write_centred(
                letter,
                centre,
                TextStyle::bold(1.6 * radius, INK).shrunk_to_fit(letter, 1.7 * radius),
            );
        }
    }

    /// The places of its letters, in the order of its name.
    fn of(&self, parts: &[Part]) -> Vec<usize> {
        let mut places: Vec<_> = corners(parts).into_iter().filter_map(|p| self.nearest(p)).collect();
        if let [Part::Polygon(_)] = parts {
            let first = (0..places.len()).min_by_key(|&k| places[k]).unwrap_or(0);
            places.rotate_left(first);
        } else if let [corner, a, same, b] = places[..]
            && corner == same
        {
            // An angle has its corner in the middle.
            places = vec![a.min(b), corner, a.max(b)];
        } else {
            places.sort_unstable();
            places.dedup();
        }
        places
    }

    fn nearest(&self, p: Point) -> Option<usize> {
        self.index.nearest_neighbor([p.x, p.y]).map(|entry| entry.data)
    }

    /// What the reader of a lettered answer should know.
    pub fn notes(&self, scene: &Scene, counts: &Counts) -> Vec<String> {
        let by = |namer: Namer| self.points.iter().filter(move |point| point.by == namer);
        let own = Vec::from_iter(by(Namer::Gridcount).map(|point| point.name.as_str()));
        let mut notes = Vec::from_iter(match own[..] {
            [] => None,
            _ if own.len() < self.points.len() => {
                Some(format!("gridcount has added these letters: {}", own.join(" ")))
            }
            _ => scene
                .picture
                .as_ref()
                .map(|_| "gridcount chose the letters, because it found none in the picture".to_owned()),
        });
        notes.extend(by(Namer::Picture { is_sure: false }).map(|Lettered { at, name, .. }| {
            format!(
                "the letter {name} at {} may be misread",
                wording::place(Segment::spot(scene.reading.locate(*at)), 0)
            )
        }));
        let is_too_long = counts.tallies().iter().any(|tally| tally.total() > MOST_NAMED);
        notes.extend(is_too_long.then(|| {
            format!(
                "shapes are not listed by name when there are more than {} of a kind",
                wording::number(MOST_NAMED)
            )
        }));
        notes
    }
}

/// Whether the pictures can show it in a corner's disc.
fn is_a_name(name: &str) -> bool {
    (1..=3).contains(&name.len()) && name.chars().all(|c| c.is_ascii_graphic())
}

/// Row by row, and without those within `tolerance` of another.
fn in_reading_order(mut points: Vec<Point>, tolerance: f64) -> Vec<Point> {
    let size = Bounds::around(points.iter().copied()).longer_side();
    let row = (ROW * size).min(size / points.len() as f64).max(tolerance);
    points.sort_by_number(|point| point.y);
    points.chunk_by_mut(|a, b| b.y - a.y <= row).for_each(|row| row.sort_by_number(|item| item.x));
    points.dedup_by(|a, b| a.distance(*b) <= tolerance);
    points
}

/// Those of a polygon go clockwise.
fn corners(parts: &[Part]) -> Vec<Point> {
    parts.iter().flat_map(Part::corners).collect()
}

fn letter(place: usize) -> String {
    let (round, letter) = (place / 26, char::from(b'A' + (place % 26) as u8));
    if round == 0 { letter.into() } else { format!("{letter}{round}") }
}
