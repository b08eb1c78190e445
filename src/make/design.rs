//! Searches for a figure with a wanted count. It groups a family's lines by a symmetry, and switches whole groups off
//! and on until the count is right.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use fastrand::Rng;

use super::order::Target;
use gridcount_figure::Figure;
use gridcount_figure::count::{CountOptions, Counts};
use gridcount_figure::geometry::{Bounds, Point, Segment};

/// The step to which points are rounded for comparison, in cells. A higher value merges distinct points; a lower one
/// lets floating-point error separate equal ones.
const ROUNDING_CELLS: f64 = 1e-5;
/// Largest ratio of a design's count with all its lines to the wanted count. A higher value gives figures that are
/// mostly gaps; a lower one rejects more designs.
const MAX_SURPLUS_FACTOR: u64 = 3;
/// Number of switches that are tried for each group before a design is given up. A higher value wastes work on hopeless
/// designs; a lower one gives up on good ones.
const SWITCHES_PER_GROUP: usize = 2;
/// The work that one count is charged for each direction of line in the figure, in the unit of `MAX_WORK` in
/// `maker.rs`.
const DIRECTION_WORK: usize = 60;

/// The lines from which a figure can be made.
#[derive(Default)]
pub(super) struct LineOptions {
    /// Lines that are always drawn.
    pub fixed: Vec<Segment>,
    /// Lines that are always drawn too, but are repeated to suit the symmetry and do not limit it.
    pub motif: Vec<Segment>,
    /// Sets of lines, each of which is drawn or left out as a whole.
    pub optional: Vec<Vec<Segment>>,
    /// Whether the lines are cell sides that meet end to end. One that shares no end with another is then dropped.
    pub has_unit_sides: bool,
}

/// A point, rounded so that it can be compared.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct RoundedPoint([i64; 2]);

impl RoundedPoint {
    pub fn of(point: Point) -> Self {
        Self([point.x, point.y].map(|number| (number / ROUNDING_CELLS).round() as i64))
    }

    /// The ends of a line, in an order that does not depend on its direction.
    pub fn of_line(line: &Segment) -> [Self; 2] {
        let (from, to) = (Self::of(line.from), Self::of(line.to));
        [from.min(to), from.max(to)]
    }
}

/// A symmetry about a figure's centre: rotations, and perhaps a mirror.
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
    fn repeated(self, lines: &[Segment], centre: Point) -> BTreeMap<[RoundedPoint; 2], Segment> {
        let mut images = BTreeMap::new();
        for turn in (0..self.turns).map(|turn| TAU * f64::from(turn) / f64::from(self.turns)) {
            let mirrored = self.mirror.map(|angle| (turn + 2.0 * angle, -1.0));
            for (angle, flip) in [(turn, 1.0)].into_iter().chain(mirrored) {
                let heading = Point::from_angle(angle);
                let image = |p: Point| {
                    centre + heading * (p - centre).x + heading.perpendicular() * (flip * (p - centre).y)
                };
                for line in lines.iter().map(|line| Segment::new(image(line.from), image(line.to))) {
                    images.entry(RoundedPoint::of_line(&line)).or_insert(line);
                }
            }
        }
        images
    }
}

/// A family's lines, sorted into fixed ones and symmetric groups that can be switched off.
pub(super) struct Design {
    fixed: Vec<Segment>,
    groups: Vec<Vec<Segment>>,
    has_unit_sides: bool,
    /// Whether some group must be off, because with all its lines the figure would be a plain lattice.
    must_lack_some: bool,
}

impl Design {
    /// Groups the lines by a random one of the symmetries that their frame has.
    pub fn new(lines: LineOptions, may_be_asymmetric: bool, rng: &mut Rng) -> Self {
        let LineOptions { mut fixed, motif, optional, has_unit_sides } = lines;
        let frame = if fixed.is_empty() { optional.concat() } else { fixed.clone() };
        let centre =
            frame.iter().fold(Point::default(), |sum, line| sum + line.middle()) / frame.len() as f64;
        let mut symmetries: Vec<_> =
            Symmetry::all().chain(may_be_asymmetric.then_some(Symmetry::NONE)).collect();
        symmetries.sort_by_cached_key(|_| rng.u32(..));
        let suits = |symmetry: &Symmetry| symmetry.repeated(&frame, centre).len() == frame.len();
        let symmetry = symmetries.into_iter().find(suits).unwrap_or(Symmetry::NONE);

        fixed.extend(symmetry.repeated(&motif, centre).into_values());
        let mut taken = BTreeSet::from_iter(fixed.iter().map(RoundedPoint::of_line));
        let mut groups = Vec::new();
        for piece in &optional {
            if !piece.iter().all(|line| taken.contains(&RoundedPoint::of_line(line))) {
                let group = symmetry.repeated(piece, centre);
                taken.extend(group.keys());
                groups.push(group.into_values().collect());
            }
        }
        Self { fixed, groups, has_unit_sides, must_lack_some: has_unit_sides && motif.is_empty() }
    }

    /// Switches random groups, by hill climbing, until the figure has the target's count. Returns its lines, or `None`
    /// if that fails. The cost of each count is added to `work`.
    pub fn fit(&self, target: Target, rng: &mut Rng, work: &mut usize) -> Option<Vec<Segment>> {
        let paths = target.question().paths;
        let mut count_with = |is_on: &[bool]| {
            let lines = self.lines(is_on);
            let figure = Figure::new(&lines, &[], &[]).ok()?;
            *work += DIRECTION_WORK * figure.directions().len().max(2) + lines.len() + self.groups.len();
            Counts::of(
                &figure,
                &CountOptions {
                    shapes: &[target.shape],
                    path_ends: paths.as_slice(),
                    max_steps: u64::MAX,
                    ..CountOptions::default()
                },
            )
            .total(target.shape)
        };
        let mut is_on = vec![true; self.groups.len()];
        let min_full_count = target.answer + u64::from(self.must_lack_some);
        let max_full_count = MAX_SURPLUS_FACTOR * target.answer + 2;
        let mut current_count =
            count_with(&is_on).filter(|full| (min_full_count..=max_full_count).contains(full))?;
        for _ in 0..SWITCHES_PER_GROUP * self.groups.len() {
            if current_count == target.answer {
                break;
            }
            // With too many shapes, switch a group off. With too few, switch one on.
            let useful: Vec<_> =
                (0..is_on.len()).filter(|&group| is_on[group] == (current_count > target.answer)).collect();
            let &group = useful.get(rng.u32(..useful.len().max(1) as u32) as usize)?;
            is_on[group] ^= true;
            match count_with(&is_on)? {
                next if next.abs_diff(target.answer) <= current_count.abs_diff(target.answer) => {
                    current_count = next
                }
                _ => is_on[group] ^= true,
            }
        }
        if current_count != target.answer {
            return None;
        }
        let lines = self.lines(&is_on);
        let corner = Bounds::around(lines.iter().flat_map(|line| [line.from, line.to])).min;
        Some(lines.iter().map(|line| Segment::new(line.from - corner, line.to - corner)).collect())
    }

    /// The fixed lines, and those of the groups that are switched on.
    fn lines(&self, is_on: &[bool]) -> Vec<Segment> {
        let groups = self.groups.iter().zip(is_on).filter(|(_, is_on)| **is_on).flat_map(|(group, _)| group);
        let mut lines: Vec<_> = self.fixed.iter().chain(groups).copied().collect();
        while self.has_unit_sides && drop_loose(&mut lines) {}
        lines
    }
}

/// Drops each line that has an end to itself, and says whether there were any.
fn drop_loose(lines: &mut Vec<Segment>) -> bool {
    let mut ends = HashMap::<RoundedPoint, u32>::new();
    lines.iter().flat_map(RoundedPoint::of_line).for_each(|end| *ends.entry(end).or_default() += 1);
    let before = lines.len();
    lines.retain(|line| RoundedPoint::of_line(line).iter().all(|end| ends[end] > 1));
    lines.len() < before
}
