//! Chooses which shapes the sheet, the animation and the report show one by one, and in what order. Each kind of shape
//! has a section, which is split into groups by the terms of its working or by size.

use super::{Answer, wording};
use crate::paint::{Colour, colours};
use gridcount_figure::count::{Outline, Size, Tally};
use gridcount_figure::working::Working;
use gridcount_figure::working::amounts::size_label;

/// Largest number of sizes of one kind that get an example; the rest are summed. A higher value makes a very long
/// sheet; a lower one leaves more sizes unshown.
const MAX_SIZES: usize = 120;
/// Largest number of shapes that are searched for an example of each size, which takes under a second. A higher value
/// is slower; a lower one leaves the rare sizes of a large figure without an example.
const MAX_VISITED: usize = 3_000_000;

/// The shapes of one kind, in the order in which they are shown.
pub(super) struct Section<'a> {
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
    /// Every shape of the group, or a single example. It is never empty.
    pub outlines: Vec<Outline>,
}

/// One shape to show, with the running count after it.
pub(super) struct ShownShape<'a> {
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
    /// The index of its group, from 0.
    pub group: usize,
    /// What the shapes of that group have in common, such as `2×2`.
    pub label: String,
}

/// The shapes of `tally`, by size and then from the top left. If there are more than `max_shapes`, one example stands
/// for each size.
pub fn steps(tally: &Tally, mut max_shapes: u64) -> Vec<Step> {
    Section::by_size(tally, &mut max_shapes).public_steps()
}

/// Makes a section, with its working, for each of the `tallies` that has shapes. They share an `allowance` of shapes
/// that are shown one by one.
pub(super) fn sections<'a>(
    answer: &Answer,
    tallies: impl Iterator<Item = &'a Tally>,
    mut allowance: u64,
) -> Vec<(Section<'a>, Working)> {
    tallies
        .filter(|tally| tally.total() > 0)
        .map(|tally| Section::by_working(answer, tally, &mut allowance))
        .collect()
}

impl<'a> Section<'a> {
    /// Groups the shapes by size. If they all fit in the `allowance`, it takes them out of that. Otherwise it keeps one
    /// example of each size.
    pub fn by_size(tally: &'a Tally, allowance: &mut u64) -> Self {
        let Some(left) = allowance.checked_sub(tally.total()) else { return Self::examples(tally) };
        *allowance = left;
        Self::complete(tally)
    }

    /// Like [`Self::by_size`], but grouped by the terms of the tally's working, which is returned too.
    pub fn by_working(answer: &Answer, tally: &'a Tally, allowance: &mut u64) -> (Self, Working) {
        let mut working = answer.working(tally);
        if working.groups.is_empty() {
            return (Self::by_size(tally, allowance), working);
        }
        let is_complete = tally.total() <= *allowance;
        *allowance -= if is_complete { tally.total() } else { 0 };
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

    fn examples(tally: &'a Tally) -> Self {
        let mut by_size = vec![Vec::new(); tally.sizes().len().min(MAX_SIZES)];
        let mut missing = by_size.len();
        for outline in tally.outlines().take(MAX_VISITED) {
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

    pub fn steps(&self) -> impl Iterator<Item = ShownShape<'_>> {
        self.groups.iter().flat_map(|group| self.steps_in(group))
    }

    pub fn public_steps(&self) -> Vec<Step> {
        let in_group = |(group, own): (usize, &Group)| {
            let step = |shown: ShownShape| Step {
                outline: shown.outline.clone(),
                reached: shown.reached,
                group,
                label: own.label.clone(),
            };
            self.steps_in(own).map(step).collect::<Vec<_>>()
        };
        self.groups.iter().enumerate().flat_map(in_group).collect()
    }

    pub fn steps_in<'s>(&self, group: &'s Group) -> impl Iterator<Item = ShownShape<'s>> + use<'s> {
        let stride = if self.is_complete { 1 } else { group.count };
        (1..).zip(&group.outlines).map(move |(nth, outline)| ShownShape {
            group,
            outline,
            reached: group.before + nth * stride,
        })
    }

    /// How many shapes are of sizes that are not shown.
    fn unshown(&self) -> u64 {
        self.tally.total() - self.groups.iter().map(|group| group.count).sum::<u64>()
    }

    /// Describes the sizes that have no example, if there are any: `212 of 31 other sizes`.
    pub fn left_out(&self) -> Option<String> {
        (self.unshown() > 0)
            .then(|| wording::other_sizes(self.unshown(), self.tally.sizes().len() - self.groups.len()))
    }

    /// A sentence that says that only examples are shown, if that is so.
    pub fn caveat(&self) -> Option<String> {
        let rest = self.left_out().map(|rest| format!(", except for {rest}")).unwrap_or_default();
        (!self.is_complete)
            .then(|| format!("There are too many to show them all, so one of each group is shown{rest}."))
    }
}

impl Group {
    /// The group's label with its count, such as `1×1: 16`.
    pub fn heading(&self) -> String {
        format!("{}: {}", self.label, wording::number(self.count))
    }
}
