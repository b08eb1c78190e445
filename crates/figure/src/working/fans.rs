//! Explains a count of triangles that fan out from one corner, the apex: it is the pairs of rays, times the lines that
//! cross them.

use std::collections::{BTreeMap, BTreeSet};

use super::shapes::ShapeList;
use super::{Group, Sketch, SketchContent, Working, choose_two, pieces, typeset};
use crate::count::Part;
use crate::geometry::Segment;
use crate::stats::SortByNumber;

/// Most corners that the triangles may fan out from. The steps are worded for one or two.
const MAX_APEXES: usize = 2;
/// Most fans, and so terms in the sum, from a single apex. A higher value uses this method where another is simpler; a
/// lower one declines fans whose lines cross different numbers of rays.
const MAX_FANS: usize = 3;

/// The triangles between an apex and one line.
struct Level {
    /// The indices of the corners at which the rays meet the line.
    feet: BTreeSet<usize>,
    /// The indices of the triangles in the [`ShapeList`].
    triangles: Vec<usize>,
}

/// The levels of one apex that have the same number of rays, the nearest to the apex first.
struct Fan {
    apex: usize,
    levels: Vec<Level>,
}

/// Explains a count of triangles by its fans. Returns `None` unless a few fans hold them all.
pub fn working(shapes: &ShapeList) -> Option<Working> {
    let fans = find_fans(shapes)?;
    // With one line across, the triangles of each width are plainer than a formula.
    if let [Fan { levels, .. }] = &fans[..]
        && levels.len() == 1
        && let Some(by_pieces) = pieces::working(shapes, super::MAX_TERMS)
    {
        return Some(by_pieces);
    }
    let (at, has_two_apexes) = (shapes.figure.corners(), fans[0].apex != fans[fans.len() - 1].apex);
    let mut working = Working::from_steps(Vec::new(), String::new(), shapes.tally.total());
    working.steps.push(match has_two_apexes {
        true => "Lines fan out from two points, and every triangle has a corner at one of them.".to_owned(),
        false => {
            "Lines fan out from one point. Any two of these rays, and a line across them, make a triangle."
                .to_owned()
        }
    });
    let mut sums = Vec::new();
    for Fan { apex, levels } in &fans {
        let (rays, count) = (levels[0].feet.len(), levels.len());
        let (pair_count, formula) = choose_two(rays);
        let from = match (has_two_apexes, *apex == fans[0].apex) {
            (false, _) => "",
            (true, true) => " from the first point",
            (true, false) => " from the second point, not counting those that touch the first,",
        };
        let (lines, cross) = if count == 1 { ("line", "crosses") } else { ("lines", "cross") };
        working.steps.push(format!(
            "{rays} rays{from} make {} = {pair_count} {}.",
            typeset(&formula),
            if pair_count == 1 { "pair" } else { "pairs" }
        ));
        working.steps.push(format!(
            "{count} {lines} {cross} them: {pair_count} × {count} = {}.",
            pair_count * count as u64
        ));
        sums.push(if count == 1 && fans.len() == 1 { formula } else { format!("{pair_count}*{count}") });

        let ray = |&foot: &usize| Part::Segment(Segment::new(at[*apex], at[foot]));
        let across = |level: &Level| {
            let feet = || level.feet.iter().map(|&foot| at[foot]);
            let farthest =
                |from| feet().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from);
            let end = farthest(at[*apex]);
            Part::Segment(Segment::new(end, farthest(end)))
        };
        let (amount, caption) = (
            format!("{pair_count} {}", if pair_count == 1 { "pair" } else { "pairs" }),
            format!("of {rays} rays"),
        );
        working.sketches.push(Sketch {
            amount,
            caption,
            drawing: SketchContent::Highlighted(levels[count - 1].feet.iter().map(ray).collect()),
        });
        let (amount, caption) = (format!("× {count}"), format!("{lines} across"));
        working.sketches.push(Sketch {
            amount,
            caption,
            drawing: SketchContent::Highlighted(levels.iter().map(across).collect()),
        });
        for level in levels {
            let outlines =
                level.triangles.iter().map(|&triangle| shapes.outlines[triangle].clone()).collect();
            working.groups.push(Group { label: format!("level {}", working.groups.len() + 1), outlines });
        }
    }
    Some(Working { sum: sums.join(" + "), ..working })
}

/// Sorts the triangles into fans. Returns `None` unless a few fans hold them all, and each apex has a level with three
/// or more rays.
fn find_fans(shapes: &ShapeList) -> Option<Vec<Fan>> {
    let (figure, corners) = (shapes.figure, shapes.corner_indices());
    let mut runs_at = vec![Vec::new(); figure.corners().len()];
    for run in 0..figure.runs().len() {
        for corner in figure.corners_on(run) {
            runs_at[corner].push(run);
        }
    }
    let (mut remaining, mut fans) = (Vec::from_iter(0..corners.len()), Vec::new());
    for _ in 0..MAX_APEXES {
        let mut triangles_at = vec![0; runs_at.len()];
        remaining
            .iter()
            .flat_map(|&triangle| &corners[triangle])
            .for_each(|&corner| triangles_at[corner] += 1);
        let Some(apex) = (0..triangles_at.len())
            .max_by_key(|&corner| triangles_at[corner])
            .filter(|_| !remaining.is_empty())
        else {
            break;
        };
        let mut levels = BTreeMap::new();
        for triangle in remaining.extract_if(.., |triangle| corners[*triangle].contains(&apex)) {
            let feet: Vec<_> = corners[triangle].iter().copied().filter(|&corner| corner != apex).collect();
            let line =
                runs_at[feet[0]].iter().find(|run| feet.iter().all(|&foot| runs_at[foot].contains(run)))?;
            let level = levels.entry(line).or_insert(Level { feet: BTreeSet::new(), triangles: Vec::new() });
            level.feet.extend(feet);
            level.triangles.push(triangle);
        }
        let mut levels: Vec<_> = levels.into_values().collect();
        let is_whole = |level: &Level| choose_two(level.feet.len()).0 == level.triangles.len() as u64;
        if !levels.iter().all(is_whole) || levels.iter().all(|level| level.feet.len() < 3) {
            return None;
        }
        let distance_from_apex = |level: &Level| {
            level
                .feet
                .iter()
                .map(|&foot| figure.corners()[foot].distance(figure.corners()[apex]))
                .sum::<f64>()
        };
        levels.sort_by_number(distance_from_apex);
        levels.sort_by_number(|level| -(level.feet.len() as f64));
        while let Some(rays) = levels.first().map(|level| level.feet.len()) {
            fans.push(Fan {
                apex,
                levels: levels.extract_if(.., |level| level.feet.len() == rays).collect(),
            });
        }
    }
    if !remaining.is_empty() {
        return None;
    }
    let has_one_apex = fans[0].apex == fans[fans.len() - 1].apex;
    let max_fans = if has_one_apex { MAX_FANS } else { MAX_APEXES };
    (fans.len() <= max_fans).then_some(fans)
}
