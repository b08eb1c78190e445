//! Chooses which shapes are shown, and in what order: by kind, then by size, then from the top left.

use super::paint::{Colour, colours};
use super::wording;
use crate::count::{Counts, Outline, Part, Size, Tally};
use crate::geometry::{Bounds, Point};

/// The most sizes of one kind that get an example; the rest are summed. More are not looked at by anyone.
const MOST_SIZES: usize = 120;
/// The most shapes visited in looking for an example of each size. This many take under a second;
/// with fewer, the rare sizes of a large figure go without.
const MOST_VISITED: usize = 3_000_000;

/// The shapes of one kind.
pub(super) struct Chapter<'a> {
    pub tally: &'a Tally,
    /// Whether every shape is shown, and not one of each size.
    pub is_complete: bool,
    pub groups: Vec<Group<'a>>,
}

/// The shapes of one size.
pub(super) struct Group<'a> {
    pub size: &'a Size,
    pub colour: Colour,
    /// How many shapes the earlier groups hold.
    pub before: u64,
    /// All of them or one, but never none.
    pub outlines: Vec<Outline>,
}

/// One shape to show, and the count that it brings the chapter to.
pub(super) struct Shown<'a> {
    pub group: &'a Group<'a>,
    pub outline: &'a Outline,
    pub reached: u64,
}

/// One shape of a count, in the order of the sheet and the animation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step {
    /// Where it lies, in the figure's coordinates.
    pub outline: Outline,
    /// The count so far, with this shape or with all that it stands for.
    pub reached: u64,
}

/// The shapes of `tally`, by size and then from the top left. If there are more than `most`, one stands for each size.
pub fn steps(tally: &Tally, mut most: u64) -> Vec<Step> {
    let step = |shown: Shown| Step { outline: shown.outline.clone(), reached: shown.reached };
    Chapter::within(tally, &mut most).steps().map(step).collect()
}

/// A chapter for each kind that was found. Kinds are complete for as long as `room` lasts, in shapes.
pub(super) fn chapters(counts: &Counts, mut room: u64) -> Vec<Chapter<'_>> {
    let found = counts.tallies().iter().filter(|tally| tally.total() > 0);
    found.map(|tally| Chapter::within(tally, &mut room)).collect()
}

impl<'a> Chapter<'a> {
    /// Takes every shape if there is room for them, and else one of each size.
    pub fn within(tally: &'a Tally, room: &mut u64) -> Self {
        let Some(left) = room.checked_sub(tally.total()) else { return Self::by_size(tally) };
        *room = left;
        Self::complete(tally)
    }

    fn complete(tally: &'a Tally) -> Self {
        let mut by_size = vec![Vec::new(); tally.sizes().len()];
        tally.outlines().for_each(|outline| by_size[outline.size].push(outline));
        by_size.iter_mut().for_each(|outlines| outlines.sort_by_cached_key(reading_order));
        Self::new(tally, true, by_size)
    }

    fn by_size(tally: &'a Tally) -> Self {
        let mut by_size = vec![Vec::new(); tally.sizes().len().min(MOST_SIZES)];
        let mut missing = by_size.len();
        for outline in tally.outlines().take(MOST_VISITED) {
            if let Some(examples) = by_size.get_mut(outline.size).filter(|examples| examples.is_empty()) {
                examples.push(outline);
                missing -= 1;
            }
            if missing == 0 {
                break;
            }
        }
        Self::new(tally, false, by_size)
    }

    fn new(tally: &'a Tally, is_complete: bool, by_size: Vec<Vec<Outline>>) -> Self {
        let (mut groups, mut before) = (Vec::new(), 0);
        let shown = tally.sizes().iter().zip(by_size).filter(|(_, outlines)| !outlines.is_empty());
        for ((size, outlines), &colour) in shown.zip(colours::SIZES.iter().cycle()) {
            groups.push(Group { size, colour, before, outlines });
            before += size.count;
        }
        Self { tally, is_complete, groups }
    }

    pub fn steps(&self) -> impl Iterator<Item = Shown<'_>> {
        self.groups.iter().flat_map(|group| self.steps_in(group))
    }

    pub fn steps_in<'s>(&self, group: &'s Group<'s>) -> impl Iterator<Item = Shown<'s>> + use<'s> {
        let stride = if self.is_complete { 1 } else { group.size.count };
        (1..).zip(&group.outlines).map(move |(nth, outline)| Shown {
            group,
            outline,
            reached: group.before + nth * stride,
        })
    }

    /// How many shapes are of sizes that are not shown.
    fn unshown(&self) -> u64 {
        self.tally.total() - self.groups.iter().map(|group| group.size.count).sum::<u64>()
    }

    /// `212 of 31 other sizes`, if some sizes have no example.
    pub fn left_out(&self) -> Option<String> {
        let sizes = self.tally.sizes().len() - self.groups.len();
        (sizes > 0).then(|| wording::other_sizes(self.unshown(), sizes))
    }

    /// Says that not every shape is shown, if so.
    pub fn caveat(&self) -> Option<String> {
        let rest = self.left_out().map(|rest| format!(", except for {rest}")).unwrap_or_default();
        (!self.is_complete).then(|| format!("Too many to show each: one of every size is shown{rest}."))
    }

    /// `16 + 9 + 4 + 1 = 30`, unless there is one term only or every term is 1.
    pub fn sum(&self) -> Option<String> {
        let terms = self.groups.iter().map(|group| group.size.count).chain([self.unshown()]);
        let terms: Vec<_> = terms.filter(|&term| term > 0).map(wording::number).collect();
        let total = self.tally.total();
        (2..total)
            .contains(&(terms.len() as u64))
            .then(|| format!("{} = {}", terms.join(" + "), wording::number(total)))
    }
}

/// Sorts shapes of one size into rows, with rounding errors rounded away.
fn reading_order(outline: &Outline) -> (i64, i64) {
    let points = |part: &Part| match *part {
        Part::Polygon(ref corners) => corners.clone(),
        Part::Circle(circle) => {
            [-1.0, 1.0].map(|way| circle.centre + Point::new(way, way) * circle.radius).into()
        }
        Part::Segment(segment) => vec![segment.from, segment.to],
    };
    let bounds = Bounds::around(outline.parts.iter().flat_map(points));
    let grain = (bounds.longer_side() / 64.0).log2().round().exp2();
    ((bounds.min.y / grain).round() as i64, (bounds.centre().x / grain).round() as i64)
}
