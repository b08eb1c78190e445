//! Counting triangles that fan out from a corner: pairs of rays, times the lines that cross them.

use std::collections::{BTreeMap, BTreeSet};

use super::shapes::Shapes;
use super::{Drawing, Group, Sketch, Working, pairs, pieces, pretty};
use crate::count::Part;
use crate::geometry::Segment;
use crate::stats::SortByNumber;

/// The most corners that the triangles fan out from, and the most terms. With more, another method is plainer.
const MOST_APEXES: usize = 2;
const MOST_TERMS: usize = 3;

/// The triangles between an apex and one line.
struct Level {
    /// Where its rays meet the line, as indices of corners.
    feet: BTreeSet<usize>,
    /// Indices of shapes.
    triangles: Vec<usize>,
}

/// The levels from one apex that have as many rays as each other, the nearest first.
struct Fan {
    apex: usize,
    levels: Vec<Level>,
}

pub fn working(shapes: &Shapes) -> Option<Working> {
    let fans = fans(shapes)?;
    // With one line across, the triangles of each width are plainer than a formula.
    if let [Fan { levels, .. }] = &fans[..]
        && levels.len() == 1
        && let Some(by_pieces) = pieces::working(shapes, super::MOST_TERMS)
    {
        return Some(by_pieces);
    }
    let (at, has_two_apexes) = (shapes.figure.corners(), fans[0].apex != fans[fans.len() - 1].apex);
    let mut working = Working::bare(Vec::new(), String::new(), shapes.tally.total());
    working.steps.push(match has_two_apexes {
        true => "Every triangle has a corner at one of two points, from which rays fan out.".to_owned(),
        false => "Every triangle has a corner at one point, from which rays fan out. Two rays and a line across them make one.".to_owned(),
    });
    let mut sums = Vec::new();
    for Fan { apex, levels } in &fans {
        let (rays, count) = (levels[0].feet.len(), levels.len());
        let (each, choice) = pairs(rays);
        let from = match (has_two_apexes, *apex == fans[0].apex) {
            (false, _) => "",
            (true, true) => " from the first point",
            (true, false) => " from the second, not counting those that touch the first,",
        };
        let (lines, cross) = if count == 1 { ("line", "crosses") } else { ("lines", "cross") };
        working.steps.push(format!(
            "{rays} rays{from} make {} = {each} {}.",
            pretty(&choice),
            if each == 1 { "pair" } else { "pairs" }
        ));
        working
            .steps
            .push(format!("{count} {lines} {cross} them: {each} × {count} = {}.", each * count as u64));
        sums.push(if count == 1 && fans.len() == 1 { choice } else { format!("{each}*{count}") });

        let ray = |&foot: &usize| Part::Segment(Segment::new(at[*apex], at[foot]));
        let across = |level: &Level| {
            let feet = || level.feet.iter().map(|&foot| at[foot]);
            let farthest =
                |from| feet().max_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from);
            let end = farthest(at[*apex]);
            Part::Segment(Segment::new(end, farthest(end)))
        };
        let (amount, caption) =
            (format!("{each} {}", if each == 1 { "pair" } else { "pairs" }), format!("of {rays} rays"));
        working.sketches.push(Sketch {
            amount,
            caption,
            drawing: Drawing::Lit(levels[count - 1].feet.iter().map(ray).collect()),
        });
        let (amount, caption) = (format!("× {count}"), format!("{lines} across"));
        working.sketches.push(Sketch {
            amount,
            caption,
            drawing: Drawing::Lit(levels.iter().map(across).collect()),
        });
        for level in levels {
            let outlines =
                level.triangles.iter().map(|&triangle| shapes.outlines[triangle].clone()).collect();
            working.groups.push(Group { label: format!("level {}", working.groups.len() + 1), outlines });
        }
    }
    Some(Working { sum: sums.join(" + "), ..working })
}

/// None unless a few fans hold all the triangles, and some level has three rays.
fn fans(shapes: &Shapes) -> Option<Vec<Fan>> {
    let (figure, corners) = (shapes.figure, shapes.corner_indices());
    let mut runs_at = vec![Vec::new(); figure.corners().len()];
    (0..figure.runs().len())
        .for_each(|run| figure.corners_on(run).into_iter().for_each(|corner| runs_at[corner].push(run)));
    let (mut left, mut fans) = (Vec::from_iter(0..corners.len()), Vec::new());
    for _ in 0..MOST_APEXES {
        let mut visits = vec![0; runs_at.len()];
        left.iter().flat_map(|&triangle| &corners[triangle]).for_each(|&corner| visits[corner] += 1);
        let Some(apex) = (0..visits.len()).max_by_key(|&corner| visits[corner]).filter(|_| !left.is_empty())
        else {
            break;
        };
        let mut levels = BTreeMap::new();
        for triangle in left.extract_if(.., |triangle| corners[*triangle].contains(&apex)) {
            let feet = Vec::from_iter(corners[triangle].iter().copied().filter(|&corner| corner != apex));
            let line =
                runs_at[feet[0]].iter().find(|run| feet.iter().all(|&foot| runs_at[foot].contains(run)))?;
            let level = levels.entry(line).or_insert(Level { feet: BTreeSet::new(), triangles: Vec::new() });
            level.feet.extend(feet);
            level.triangles.push(triangle);
        }
        let mut levels = Vec::from_iter(levels.into_values());
        let is_whole = |level: &Level| pairs(level.feet.len()).0 == level.triangles.len() as u64;
        if !levels.iter().all(is_whole) || levels.iter().all(|level| level.feet.len() < 3) {
            return None;
        }
        let reach = |level: &Level| {
            level
                .feet
                .iter()
                .map(|&foot| figure.corners()[foot].distance(figure.corners()[apex]))
                .sum::<f64>()
        };
        levels.sort_by_number(reach);
        levels.sort_by_number(|level| -(level.feet.len() as f64));
        while let Some(rays) = levels.first().map(|level| level.feet.len()) {
            fans.push(Fan {
                apex,
                levels: levels.extract_if(.., |level| level.feet.len() == rays).collect(),
            });
        }
    }
    (left.is_empty()
        && fans.len() <= if fans[0].apex == fans[fans.len() - 1].apex { MOST_TERMS } else { MOST_APEXES })
    .then_some(fans)
}
