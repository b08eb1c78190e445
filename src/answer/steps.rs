//! Chooses which shapes are shown, and in what order: by kind, then as the working has them or by size.

use super::{Answer, wording};
use crate::paint::{Colour, colours};
use gridcount_figure::count::{Outline, Size, Tally};
use gridcount_figure::working::Working;
use gridcount_figure::working::amounts::size_label;

/// The most sizes of one kind that get an example; the rest are summed.
const MOST_SIZES: usize = 120;
/// The most shapes visited in looking for an example of each size. This many take under a second;
/// with fewer, the rare sizes of a large figure go without.
const MOST_VISITED: usize = 3_000_000;

/// The shapes of one kind.
pub(super) struct Chapter<'a> {
    pub tally: &'a Tally,
    /// Whether every shape is shown, and not one of each size.
    pub is_complete: bool,
    pub groups: Vec<Group>,
}

/// The shapes of one term of the working, or of one size.
pub(super) struct Group {
    pub label: String,
    pub count: u64,
    pub colour: Colour,
    /// How many shapes the earlier groups hold.
    pub before: u64,
    /// All of them or one, but never none.
    pub outlines: Vec<Outline>,
}

/// One shape to show, and the count that it brings the chapter to.
pub(super) struct Shown<'a> {
    pub group: &'a Group,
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
    /// The place of its group, from 0.
    pub group: usize,
    /// What the shapes of that group have in common, such as `2×2`.
    pub label: String,
}

/// The shapes of `tally`, by size and then from the top left. If there are more than `most`, one stands for each size.
pub fn steps(tally: &Tally, mut most: u64) -> Vec<Step> {
    Chapter::within(tally, &mut most).public_steps()
}

/// A chapter for each of the `tallies` that has shapes, with its working. They are complete for as long as `room` lasts,
/// in shapes.
pub(super) fn chapters<'a>(
    answer: &Answer,
    tallies: impl Iterator<Item = &'a Tally>,
    mut room: u64,
) -> Vec<(Chapter<'a>, Working)> {
    tallies.filter(|tally| tally.total() > 0).map(|tally| Chapter::worked(answer, tally, &mut room)).collect()
}

impl<'a> Chapter<'a> {
    /// Takes every shape if there is room for them, and else one of each size.
    pub fn within(tally: &'a Tally, room: &mut u64) -> Self {
        let Some(left) = room.checked_sub(tally.total()) else { return Self::by_size(tally) };
        *room = left;
        Self::complete(tally)
    }

    /// The same, in the order of its working.
    pub fn worked(answer: &Answer, tally: &'a Tally, room: &mut u64) -> (Self, Working) {
        let mut working = answer.working(tally);
        if working.groups.is_empty() {
            return (Self::within(tally, room), working);
        }
        let is_complete = tally.total() <= *room;
        *room -= if is_complete { tally.total() } else { 0 };
        let groups = working.groups.drain(..).map(|mut group| {
            let count = group.outlines.len() as u64;
            group.outlines.truncate(if is_complete { usize::MAX } else { 1 });
            (group.label, count, group.outlines)
        });
        (Self::of_groups(tally, is_complete, groups), working)
    }

    fn complete(tally: &'a Tally) -> Self {
        let mut by_size = vec![Vec::new(); tally.sizes().len()];
        tally.outlines().for_each(|outline| by_size[outline.size].push(outline));
        by_size.iter_mut().for_each(|outlines| outlines.sort_by_cached_key(Outline::reading_order));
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
        let sizes =
            tally.sizes().iter().enumerate().zip(by_size).filter(|(_, outlines)| !outlines.is_empty());
        let group =
            |((place, size), outlines): ((_, &Size), _)| (size_label(tally, place), size.count, outlines);
        Self::of_groups(tally, is_complete, sizes.map(group))
    }

    fn of_groups(
        tally: &'a Tally,
        is_complete: bool,
        all: impl Iterator<Item = (String, u64, Vec<Outline>)>,
    ) -> Self {
        let (mut groups, mut before) = (Vec::new(), 0);
        for ((label, count, outlines), &colour) in all.zip(colours::GROUP_COLOURS.iter().cycle()) {
            groups.push(Group { label, count, colour, before, outlines });
            before += count;
        }
        Self { tally, is_complete, groups }
    }

    pub fn steps(&self) -> impl Iterator<Item = Shown<'_>> {
        self.groups.iter().flat_map(|group| self.steps_in(group))
    }

    pub fn public_steps(&self) -> Vec<Step> {
        let in_group = |(group, own): (usize, &Group)| {
            let step = |shown: Shown| Step {
                outline: shown.outline.clone(),
                reached: shown.reached,
                group,
                label: own.label.clone(),
            };
            self.steps_in(own).map(step).collect::<Vec<_>>()
        };
        self.groups.iter().enumerate().flat_map(in_group).collect()
    }

    pub fn steps_in<'s>(&self, group: &'s Group) -> impl Iterator<Item = Shown<'s>> + use<'s> {
        let stride = if self.is_complete { 1 } else { group.count };
        (1..).zip(&group.outlines).map(move |(nth, outline)| Shown {
            group,
            outline,
            reached: group.before + nth * stride,
        })
    }

    /// How many shapes are of sizes that are not shown.
    fn unshown(&self) -> u64 {
        self.tally.total() - self.groups.iter().map(|group| group.count).sum::<u64>()
    }

    /// `212 of 31 other sizes`, if some sizes have no example.
    pub fn left_out(&self) -> Option<String> {
        (self.unshown() > 0)
            .then(|| wording::other_sizes(self.unshown(), self.tally.sizes().len() - self.groups.len()))
    }

    /// Says that not every shape is shown, if so.
    pub fn caveat(&self) -> Option<String> {
        let rest = self.left_out().map(|rest| format!(", except for {rest}")).unwrap_or_default();
        (!self.is_complete)
            .then(|| format!("There are too many to show them all, so one of each group is shown{rest}."))
    }
}

impl Group {
    /// `1×1: 16`
    pub fn heading(&self) -> String {
        format!("{}: {}", self.label, wording::number(self.count))
    }
}
