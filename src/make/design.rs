//! Groups a family's lines by a symmetry, and leaves groups out until the figure has the wanted count.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use fastrand::Rng;

use super::order::Aim;
use gridcount_figure::Figure;
use gridcount_figure::count::{Brief, Counts};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// Points are the same if they agree to this share of a cell.
const GRAIN: f64 = 1e-5;
/// The most times the wanted count that a design may have with all its lines.
const MOST_SURPLUS: u64 = 3;
/// The groups that are switched before a design is given up, for each that it has.
const SWITCHES: usize = 2;
/// The work that a count takes for each direction, however few lines have it.
const DIRECTION_WORK: usize = 60;

/// What a figure may be made of.
#[derive(Default)]
pub(super) struct Lines {
    pub fixed: Vec<Segment>,
    /// Lines that are fixed too, but are repeated to suit the symmetry and do not limit it.
    pub motif: Vec<Segment>,
    /// Each is there or not as a whole.
    pub optional: Vec<Vec<Segment>>,
    /// Whether lines meet end to end, so that one which shares no end is loose. Such a figure must lack some.
    pub has_unit_sides: bool,
}

/// A point, rounded so that it can be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place([i64; 2]);

impl Place {
    pub fn of(point: Point) -> Self {
        Self([point.x, point.y].map(|number| (number / GRAIN).round() as i64))
    }

    pub fn of_line(line: &Segment) -> [Self; 2] {
        let (from, to) = (Self::of(line.from), Self::of(line.to));
        [from.min(to), from.max(to)]
    }
}

#[derive(Clone, Copy)]
struct Symmetry {
    /// How many times the figure repeats in a whole turn.
    turns: u32,
    /// The angle of a mirror line from the x axis, in radians.
    mirror: Option<f64>,
}

impl Symmetry {
    const NONE: Self = Self { turns: 1, mirror: None };

    fn all() -> impl Iterator<Item = Self> {
        let turned = [2, 3, 4, 6]
            .into_iter()
            .flat_map(|turns| [None, Some(FRAC_PI_2)].map(|mirror| Self { turns, mirror }));
        turned.chain([FRAC_PI_2, FRAC_PI_4].map(|angle| Self { turns: 1, mirror: Some(angle) }))
    }

    /// The `lines` and all their images about `centre`, once each.
    fn repeated(self, lines: &[Segment], centre: Point) -> BTreeMap<[Place; 2], Segment> {
        let mut images = BTreeMap::new();
        for turn in (0..self.turns).map(|turn| TAU * f64::from(turn) / f64::from(self.turns)) {
            let mirrored = self.mirror.map(|angle| (turn + 2.0 * angle, -1.0));
            for (angle, flip) in [(turn, 1.0)].into_iter().chain(mirrored) {
                let heading = Point::heading(angle);
                let image =
                    |p: Point| centre + heading * (p - centre).x + heading.turned() * (flip * (p - centre).y);
                for line in lines.iter().map(|line| Segment::new(image(line.from), image(line.to))) {
                    images.entry(Place::of_line(&line)).or_insert(line);
                }
            }
        }
        images
    }
}

pub(super) struct Design {
    fixed: Vec<Segment>,
    groups: Vec<Vec<Segment>>,
    has_unit_sides: bool,
    /// With all its lines, it would be a plain lattice.
    must_lack_some: bool,
}

impl Design {
    /// With one of the symmetries that the frame has.
    pub fn new(lines: Lines, may_be_lopsided: bool, dice: &mut Rng) -> Self {
        let Lines { mut fixed, motif, optional, has_unit_sides } = lines;
        let frame = if fixed.is_empty() { optional.concat() } else { fixed.clone() };
        let centre =
            frame.iter().fold(Point::default(), |sum, line| sum + line.middle()) / frame.len() as f64;
        let mut symmetries = Vec::from_iter(Symmetry::all().chain(may_be_lopsided.then_some(Symmetry::NONE)));
        symmetries.sort_by_cached_key(|_| dice.u32(..));
        let suits = |symmetry: &Symmetry| symmetry.repeated(&frame, centre).len() == frame.len();
        let symmetry = symmetries.into_iter().find(suits).unwrap_or(Symmetry::NONE);

        fixed.extend(symmetry.repeated(&motif, centre).into_values());
        let mut taken = BTreeSet::from_iter(fixed.iter().map(Place::of_line));
        let mut groups = Vec::new();
        for piece in &optional {
            if !piece.iter().all(|line| taken.contains(&Place::of_line(line))) {
                let group = symmetry.repeated(piece, centre);
                taken.extend(group.keys());
                groups.push(group.into_values().collect());
            }
        }
        Self { fixed, groups, has_unit_sides, must_lack_some: has_unit_sides && motif.is_empty() }
    }

    /// Lines that have the aim's count. The lines that are counted on the way are added to `work`.
    pub fn fit(&self, aim: Aim, dice: &mut Rng, work: &mut usize) -> Option<Vec<Segment>> {
        let paths = aim.question().paths;
        let mut total = |is_in: &[bool]| {
            let lines = self.lines(is_in);
            let figure = Figure::new(&lines, &[], &[]).ok()?;
            *work += DIRECTION_WORK * figure.directions().len().max(2) + lines.len() + self.groups.len();
            Counts::of(
                &figure,
                &Brief { shapes: &[aim.shape], paths: paths.as_slice(), steps: u64::MAX, ..Brief::default() },
            )
            .total(aim.shape)
        };
        let mut is_in = vec![true; self.groups.len()];
        let least = aim.answer + u64::from(self.must_lack_some);
        let mut present =
            total(&is_in).filter(|full| (least..=MOST_SURPLUS * aim.answer + 2).contains(full))?;
        for _ in 0..SWITCHES * self.groups.len() {
            if present == aim.answer {
                break;
            }
            let useful =
                Vec::from_iter((0..is_in.len()).filter(|&group| is_in[group] == (present > aim.answer)));
            let &group = useful.get(dice.u32(..useful.len().max(1) as u32) as usize)?;
            is_in[group] ^= true;
            match total(&is_in)? {
                next if next.abs_diff(aim.answer) <= present.abs_diff(aim.answer) => present = next,
                _ => is_in[group] ^= true,
            }
        }
        if present != aim.answer {
            return None;
        }
        let lines = self.lines(&is_in);
        let corner = Bounds::around(lines.iter().flat_map(|line| [line.from, line.to])).min;
        Some(lines.iter().map(|line| Segment::new(line.from - corner, line.to - corner)).collect())
    }

    fn lines(&self, is_in: &[bool]) -> Vec<Segment> {
        let groups = self.groups.iter().zip(is_in).filter(|(_, is_in)| **is_in).flat_map(|(group, _)| group);
        let mut lines = Vec::from_iter(self.fixed.iter().chain(groups).copied());
        while self.has_unit_sides && drop_loose(&mut lines) {}
        lines
    }
}

/// Drops each line that has an end to itself, and says whether there were any.
fn drop_loose(lines: &mut Vec<Segment>) -> bool {
    let mut ends = HashMap::<Place, u32>::new();
    lines.iter().flat_map(Place::of_line).for_each(|end| *ends.entry(end).or_default() += 1);
    let before = lines.len();
    lines.retain(|line| Place::of_line(line).iter().all(|end| ends[end] > 1));
    lines.len() < before
}
