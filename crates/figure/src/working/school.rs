//! Explains the counts of things that are not closed shapes. Lines, segments, angles, corners and regions are handled
//! here, and the other kinds are passed to their own modules.

use std::collections::BTreeMap;

use super::cubes::{by_layer, explain_stack};
use super::routes::explain_routes;
use super::shading::explain_shading;
use super::shapes::MAX_LISTED_SHAPES;
use super::{
    Group, MAX_LABELS, MAX_TERMS, Sketch, SketchContent, Term, Working, choose_two, is_or_are, measures,
    noun, typeset,
};
use crate::count::school::angles::arms;
use crate::count::{Condition, CountDetails, Outline, Part, Shape, Size, Tally};
use crate::figure::Figure;
use crate::geometry::{Point, Segment};
use crate::text::number;

/// Explains a tally of something other than closed shapes. Returns `None` for a closed shape.
pub fn working(figure: &Figure, tally: &Tally) -> Option<Working> {
    Some(match (tally.shape()?, tally.details()) {
        (_, Some(CountDetails::Stack(stack))) if tally.conditions().is_empty() => explain_stack(stack, tally),
        (_, Some(CountDetails::Stack(_))) => by_layer(tally),
        (_, Some(CountDetails::Area(area))) => measures::explain_area(area, tally),
        (_, Some(CountDetails::Routes(routes))) => explain_routes(routes),
        (_, Some(CountDetails::Shading(shading))) => explain_shading(
            shading,
            if tally.conditions() == [Condition::Unshaded] { "unshaded" } else { "shaded" },
        ),
        (Shape::Line, _) => {
            by_direction(tally, "Count each straight line once, from end to end, whatever crosses it.")
        }
        (Shape::Match, _) => {
            by_direction(tally, "Take each side of a cell for one match, and count them by direction.")
        }
        (Shape::Perimeter, _) => {
            by_direction(tally, "Count the sides of cells all round the border, by direction.")
        }
        (Shape::Angle, _) if !tally.conditions().is_empty() && tally.total() <= MAX_LISTED_SHAPES => {
            measures::by_corner(tally)
        }
        (Shape::Corner | Shape::Region, _) => one_by_one(tally),
        (Shape::Segment, _) => explain_segments(figure, tally)?,
        (Shape::Angle, _) => explain_angles(figure, tally)?,
        _ => return None,
    })
}

/// Counts the pairs of points on each line.
fn explain_segments(figure: &Figure, tally: &Tally) -> Option<Working> {
    let lines = figure.runs().iter().enumerate().map(|(run, &line)| {
        let points = figure.points_on(run).len();
        PairSet { member_count: points, count: choose_two(points).0, parts: vec![Part::Segment(line)] }
    });
    by_pairs(lines, tally, ["line", "points", "Any two points on one line make a segment."])
}

/// Counts the pairs of rays at each corner, except those that make a straight line.
fn explain_angles(figure: &Figure, tally: &Tally) -> Option<Working> {
    let corners = arms(figure).into_iter().zip(figure.corners()).map(|(arms, &at)| {
        let continues_an_earlier_arm = |&k: &usize| arms[..k].iter().any(|other| other.run == arms[k].run);
        let straight_angles = (0..arms.len()).filter(continues_an_earlier_arm).count();
        let parts = arms.iter().map(|arm| Part::Segment(Segment::new(at, arm.end))).collect();
        PairSet { member_count: arms.len(), count: choose_two(arms.len()).0 - straight_angles as u64, parts }
    });
    let rule = "Any two rays from one corner make an angle, unless they make a straight line.";
    by_pairs(corners, tally, ["corner", "rays", rule])
}

/// The points on one line, or the rays from one corner, whose pairs are counted.
struct PairSet {
    /// The number of points or rays.
    member_count: usize,
    /// The number of their pairs that count.
    count: u64,
    /// The line or the rays, for a sketch.
    parts: Vec<Part>,
}

/// Adds up the pairs of each set, with one term for the sets that are alike. The three strings name a set's owner and
/// its members, and state the rule. Returns `None` if the tally leaves some pairs out.
fn by_pairs(
    sets: impl Iterator<Item = PairSet>,
    tally: &Tally,
    [owner, members, rule]: [&str; 3],
) -> Option<Working> {
    let mut groups: BTreeMap<_, Vec<PairSet>> = BTreeMap::new();
    for set in sets.filter(|set| set.count > 0) {
        groups.entry((set.member_count, set.count)).or_default().push(set);
    }
    let mut working = Working::from_steps(vec![rule.to_owned()], String::new(), 0);
    let mut sums = Vec::new();
    for (&(member_count, count), sets) in &groups {
        let (times, nouns) = (sets.len(), noun(tally, count));
        working.total += count * times as u64;
        let is_only_set = groups.len() == 1 && times == 1;
        let do_all_pairs_count = count == choose_two(member_count).0;
        if is_only_set && do_all_pairs_count && member_count <= MAX_TERMS {
            working.steps.push(format!(
                "The first of the {member_count} {members} pairs with {} others, the next with one fewer, and so on.",
                member_count - 1
            ));
            sums.extend((1..member_count).rev().map(|left| left.to_string()));
            working.sketches = size_sketches(tally);
            break;
        }
        let group = format!("{} {owner}{}", number(times as u64), if times == 1 { "" } else { "s" });
        working.steps.push(format!(
            "A {owner} with {member_count} {members} has {} {nouns}, and there {} {group} like that.",
            number(count),
            is_or_are(times as u64)
        ));
        sums.push(if times == 1 { count.to_string() } else { format!("{times}*{count}") });
        let drawing = SketchContent::Highlighted(
            sets.iter().take(MAX_LABELS).flat_map(|set| set.parts.clone()).collect(),
        );
        working.sketches.push(Sketch {
            amount: typeset(&sums[sums.len() - 1]),
            caption: format!("{group} with {member_count} {members}"),
            drawing,
        });
    }
    working.sketches.truncate(2 * MAX_TERMS);
    (working.total == tally.total()).then(|| Working { sum: sums.join(" + "), ..working })
}

/// One sketch for each size, showing one shape of that size.
fn size_sketches(tally: &Tally) -> Vec<Sketch> {
    let sketch = |(index, size): (usize, &Size)| {
        let parts = tally.outlines().find(|outline| outline.size == index)?.parts;
        Some(Sketch {
            amount: number(size.count),
            caption: size.label.clone(),
            drawing: SketchContent::Highlighted(parts),
        })
    };
    tally.sizes().iter().enumerate().filter_map(sketch).collect()
}

/// Counts lines or sides of cells by their direction.
fn by_direction(tally: &Tally, introduction: &str) -> Working {
    const DIRECTION_NAMES: [&str; 4] = ["across", "down", "rising", "falling"];
    /// Largest sine of the angle to an axis at which a line is called across or down. A higher value includes sloping
    /// lines; a lower one calls a slightly crooked line rising or falling.
    const MAX_AXIS_SINE: f64 = 0.05;
    let mut by_direction_index: BTreeMap<usize, Vec<Outline>> = BTreeMap::new();
    for outline in tally.outlines() {
        let [Part::Segment(run)] = outline.parts[..] else { continue };
        let Point { x, y } = (run.to - run.from).unit();
        let direction = if y.abs() < MAX_AXIS_SINE {
            0
        } else if x.abs() < MAX_AXIS_SINE {
            1
        } else {
            2 + usize::from(x * y > 0.0)
        };
        by_direction_index.entry(direction).or_default().push(outline);
    }
    let term = |(direction, outlines): (usize, Vec<Outline>)| {
        Term::counted(
            Group { label: DIRECTION_NAMES[direction].to_owned(), outlines },
            DIRECTION_NAMES[direction],
        )
    };
    let mut working = Working::from_terms(introduction, by_direction_index.into_iter().map(term).collect());
    working.highlight_whole_groups();
    if tally.conditions().is_empty() && tally.shape() == Some(Shape::Line) {
        return working;
    }
    Working { labels: one_by_one(tally).labels, ..working }
}

/// Numbers the things on the picture in reading order, if there are few enough.
fn one_by_one(tally: &Tally) -> Working {
    let total = tally.total();
    let mut outlines: Vec<_> =
        tally.outlines().take(MAX_LISTED_SHAPES as usize).filter(|_| total <= MAX_LABELS as u64).collect();
    outlines.sort_by_cached_key(Outline::reading_order);
    let steps =
        vec![format!("Number the {} one by one, so that none is missed or counted twice.", noun(tally, 2))];
    let labels = outlines
        .iter()
        .zip(1_u64..)
        .filter_map(|(outline, nth)| Some((outline.middle()?, nth.to_string())))
        .collect();
    Working { labels, ..Working::from_steps(steps, total.to_string(), total) }
}
