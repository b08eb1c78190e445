//! Gives each corner of a figure a letter, and names shapes by their corners, such as `ABED`.

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::input::AnswerInput;
use super::viewport::Viewport;
use super::wording;
use crate::capitals;
use crate::paint::colours::{INK, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::count::{Counts, Outline, Part, Shape, Tally};
use gridcount_figure::geometry::{Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Largest number of shapes of one kind that are listed by name. A higher value makes huge output that nobody reads; a
/// lower one refuses lists that a program could use.
pub(super) const MAX_NAMED: u64 = 50_000;
/// Largest difference in height between neighbouring corners of one row, as a share of the figure's size. A higher
/// value mixes two rows; a lower one letters a slightly tilted row out of order.
const ROW_TOLERANCE: f64 = 0.004;
/// Smallest radius of a letter's disc, in pixels. A higher value leaves more dense figures unlettered; a lower one is
/// unreadable.
const MIN_RADIUS_PX: f64 = 6.5;
/// Largest radius of a letter's disc, in pixels. A higher value hides more of the figure; a lower one is harder to
/// read.
const MAX_RADIUS_PX: f64 = 12.0;

/// A shape, named by the letters at its corners.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Named {
    /// Its name, such as `ABED`, clockwise from the earliest letter. A circle has the letter of its centre.
    pub name: String,
    /// Its corners in the order of the name, in the picture's pixels or the figure file's unit.
    pub corners: Vec<Point>,
}

/// The lettered points of a figure. A point keeps any name that the picture, the figure file or the user gives it. The
/// others get the unused letters in reading order: `A` to `Z`, then `A1` to `Z1`, and so on.
#[derive(Debug)]
pub(super) struct Letters {
    /// The points, in the order of their names.
    points: Vec<LetteredPoint>,
    index: RTree<GeomWithData<[f64; 2], usize>>,
}

#[derive(Debug)]
struct LetteredPoint {
    at: Point,
    name: String,
    by: NamedBy,
}

/// Who gave a point its name.
#[derive(Clone, Copy, Debug, PartialEq)]
enum NamedBy {
    Picture { is_sure: bool },
    User,
    Gridcount,
}

impl Letters {
    /// Letters a figure. `labels` are the user's own names, each with a place in the picture.
    pub fn new(input: &AnswerInput, counts: &Counts, labels: &[(String, Point)]) -> Self {
        let figure = input.figure();
        let mut points = if figure.is_dotted() { figure.dots() } else { figure.corners() }.to_vec();
        // Circles, copies and open lines have points of their own.
        let others = counts.tallies().iter().filter(|tally| {
            tally
                .shape()
                .is_none_or(|s| matches!(s, Shape::Circle | Shape::Line | Shape::Segment | Shape::Angle))
        });
        let outlines = others.filter(|tally| tally.total() <= MAX_NAMED).flat_map(Tally::outlines);
        points.extend(outlines.flat_map(|outline| corners(&outline.parts)));

        let points = in_reading_order(points, figure.tolerance());

        let in_file = |point: &Point| {
            let named = figure.names().iter().find(|(_, own)| own.distance(*point) <= figure.tolerance());
            named.map(|(name, _)| (name.clone(), NamedBy::User))
        };
        let mut given: Vec<_> = points.iter().map(in_file).collect();
        for capital in
            input.picture.iter().flat_map(|picture| capitals::read(picture, &input.reading, &points))
        {
            given[capital.point] =
                Some((capital.letter.to_string(), NamedBy::Picture { is_sure: capital.is_sure }));
        }
        // On a page, a label is for the figure that it lies by.
        let is_here =
            |place: Point| input.picture.is_none() || input.reading.visible_bounds.depth(place) >= 0.0;
        for (name, place) in labels.iter().filter(|(name, place)| is_here(*place) && is_a_name(name)) {
            let distance = |&k: &usize| input.reading.locate(points[k]).distance(*place);
            let Some(nearest) = (0..points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
                break;
            };
            for other in &mut given {
                other.take_if(|(other_name, _)| other_name == name);
            }
            given[nearest] = Some((name.clone(), NamedBy::User));
        }
        Self::of_points(points, given)
    }

    /// Letters the `points` in their order, except those that are `given` a name.
    fn of_points(points: Vec<Point>, given: Vec<Option<(String, NamedBy)>>) -> Self {
        let taken: Vec<_> = given.iter().flatten().map(|given| given.0.clone()).collect();
        let mut unused = (0..).map(letter).filter(|name| !taken.contains(name));
        let lettered = |(at, given): (Point, Option<_>)| {
            let (name, by) = given.unwrap_or_else(|| (unused.next().unwrap_or_default(), NamedBy::Gridcount));
            LetteredPoint { at, name, by }
        };
        let mut points: Vec<_> = points.into_iter().zip(given).map(lettered).collect();
        points.sort_by_cached_key(|point| {
            (point.name.len(), point.name.chars().skip(1).collect::<String>(), point.name.clone())
        });
        let entries = points.iter().enumerate().map(|(place, p)| GeomWithData::new([p.at.x, p.at.y], place));
        Self { index: RTree::bulk_load(entries.collect()), points }
    }

    /// Letters the ends of the figure's `own` matches, and then those of the newly `placed` ones.
    pub fn of_matches(own: &[Segment], placed: impl Iterator<Item = Segment>) -> Self {
        let near = own[0].length() / 4.0;
        let mut points =
            in_reading_order(own.iter().flat_map(|side| [side.from, side.to]).collect(), near / 4.0);
        for end in placed.flat_map(|side| [side.from, side.to]) {
            points.extend(points.iter().all(|point| point.distance(end) > near).then_some(end));
        }
        Self::of_points(points.clone(), vec![None; points.len()])
    }

    /// The point with this `letter`, if the user or the file named it, or it was read in the picture beyond doubt.
    pub fn given(&self, letter: char) -> Option<Point> {
        let is_given =
            |point: &&LetteredPoint| matches!(point.by, NamedBy::User | NamedBy::Picture { is_sure: true });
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
        self.point_indices(&outline.parts).into_iter().map(|place| self.points[place].name.as_str()).collect()
    }

    /// Every shape of `tally`, by size and then by name.
    pub fn named(&self, tally: &Tally, input: &AnswerInput) -> Vec<Named> {
        let mut shapes: Vec<_> =
            tally.outlines().map(|outline| (outline.size, self.point_indices(&outline.parts))).collect();
        shapes.sort_unstable();
        let named = |(_, places): (usize, Vec<usize>)| Named {
            name: places.iter().map(|&place| self.points[place].name.as_str()).collect(),
            corners: places.iter().map(|&place| input.reading.locate(self.points[place].at)).collect(),
        };
        shapes.into_iter().map(named).collect()
    }

    /// Draws the letters at the corners of some `parts`. With no parts, it draws every letter that the picture does not
    /// already show, if there is room.
    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, parts: Option<&[Part]>) {
        let radius =
            (viewport.corner_spacing() / 3.5).min(viewport.size().length() / 26.0).min(MAX_RADIUS_PX);
        let all = if radius >= MIN_RADIUS_PX { 0..self.points.len() } else { 0..0 };
        let all = all.filter(|&place| self.points[place].by != NamedBy::Picture { is_sure: true });
        let radius = radius.max(MIN_RADIUS_PX);
        let within = Bounds { min: Point::default(), max: viewport.size() }.grown(-radius - 1.0);
        for place in parts.map_or_else(|| all.collect(), |parts| self.point_indices(parts)) {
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

    /// The indices of a shape's lettered points, in the order of its name.
    fn point_indices(&self, parts: &[Part]) -> Vec<usize> {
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

    /// Notes that say which letters gridcount added, which may be misread, and whether a list was too long.
    pub fn notes(&self, input: &AnswerInput, counts: &Counts) -> Vec<String> {
        let by = |named_by: NamedBy| self.points.iter().filter(move |point| point.by == named_by);
        let own: Vec<_> = by(NamedBy::Gridcount).map(|point| point.name.as_str()).collect();
        let mut notes = Vec::from_iter(match own[..] {
            [] => None,
            _ if own.len() < self.points.len() => {
                Some(format!("gridcount has added these letters: {}", own.join(" ")))
            }
            _ => input
                .picture
                .as_ref()
                .map(|_| "gridcount chose the letters, because it found none in the picture".to_owned()),
        });
        notes.extend(by(NamedBy::Picture { is_sure: false }).map(|LetteredPoint { at, name, .. }| {
            format!(
                "the letter {name} at {} may be misread",
                wording::place(Segment::zero_length(input.reading.locate(*at)), 0)
            )
        }));
        let is_too_long = counts.tallies().iter().any(|tally| tally.total() > MAX_NAMED);
        notes.extend(is_too_long.then(|| {
            format!(
                "shapes are not listed by name when there are more than {} of a kind",
                wording::number(MAX_NAMED)
            )
        }));
        notes
    }
}

/// Whether a name fits in a corner's disc, and the font can draw it.
fn is_a_name(name: &str) -> bool {
    (1..=3).contains(&name.len()) && name.chars().all(|c| c.is_ascii_graphic())
}

/// Sorts points row by row, and drops each that is within `tolerance` of the one before.
fn in_reading_order(mut points: Vec<Point>, tolerance: f64) -> Vec<Point> {
    let size = Bounds::around(points.iter().copied()).longer_side();
    let row = (ROW_TOLERANCE * size).min(size / points.len() as f64).max(tolerance);
    points.sort_by_number(|point| point.y);
    points.chunk_by_mut(|a, b| b.y - a.y <= row).for_each(|row| row.sort_by_number(|item| item.x));
    points.dedup_by(|a, b| a.distance(*b) <= tolerance);
    points
}

/// The corners of some parts. Those of a polygon go clockwise.
fn corners(parts: &[Part]) -> Vec<Point> {
    parts.iter().flat_map(Part::corners).collect()
}

/// The name for an index: `A` to `Z`, then `A1`, and so on.
fn letter(place: usize) -> String {
    let (round, letter) = (place / 26, char::from(b'A' + (place % 26) as u8));
    if round == 0 { letter.into() } else { format!("{letter}{round}") }
}
