//! What is nearly so is made exactly so (lines that meet, parallels, right angles, equal
//! sides), so that the counter needs no tolerance and a saved figure counts the same.

use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use super::layout::{self, Family, FittedRun, Layout};
use super::solve::{Rule, solve};
use crate::reading::{Matter, Subject};
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// The farthest that snapping may move a corner, in figure radii.
const FARTHEST_MOVE: f64 = 0.13;
/// The most runs that are free to move, and the most pairs of gaps compared. They bound the time.
const MOST_FREE_RUNS: usize = 250;
const MOST_COMPARISONS: usize = 2_000_000;
/// How often rules that contradict one another are halved, to keep those that do not. More costs time.
const MAX_HALVINGS: usize = 14;
/// That is not tried with more free runs than this, since each trial's time grows with their cube.
const MAX_HALVED_RUNS: usize = 60;
/// The share of its length that a span must keep.
const LEAST_KEPT: f64 = 0.1;
/// Equal sides differ by at most this share of the step between rungs. Less loses large squares; more
/// makes squares with two rungs at once.
const MOST_OF_STEP: f64 = 0.3;

/// The corners of a layout, made exact.
pub struct Snapped {
    pub corners: Vec<Point>,
    /// Whether the lines that meet in the picture do so here, and the right angles and squares too.
    pub faithful: bool,
}

/// Snaps `layout`, leaving the runs that are `fixed` where they are.
pub fn snap(layout: &Layout, fixed: &[bool], choices: &mut Choices) -> Snapped {
    let free = fixed.iter().filter(|&&fixed| !fixed).count();
    if free == 0 || free > MOST_FREE_RUNS {
        return Snapped { corners: layout.corners.clone(), faithful: free == 0 };
    }
    let bounds = Bounds::around(layout.corners.iter().copied());
    let (centre, radius) = (bounds.centre(), bounds.size().length() / 2.0);
    let shrunk = |fitted: &FittedRun| FittedRun {
        axis: Axis { origin: (fitted.axis.origin - centre) / radius, ..fitted.axis },
        length: fitted.length / radius,
    };
    let fitted_runs: Vec<_> = layout.fitted_runs.iter().map(shrunk).collect();
    let square_pairs = layout.square_pairs(choices);
    let through = crossing_runs(layout, fixed, square_pairs.first());
    let settle = |rules: &[Rule]| {
        let fitted_runs = solve(&fitted_runs, fixed, rules)?;
        let corner = |(runs, &before): (&Vec<usize>, &Point)| {
            let (axis, before) = (fitted_runs[runs[0]], (before - centre) / radius);
            let on_axis = axis.global(Point::new(axis.local(before).x, 0.0));
            let after = runs.get(1).map_or(Some(on_axis), |&other| axis.crossing(fitted_runs[other]))?;
            (after.distance(before) < FARTHEST_MOVE).then(|| centre + after * radius)
        };
        let corners: Vec<_> = through.iter().zip(&layout.corners).map(corner).collect::<Option<_>>()?;
        keeps_order(layout, &corners).then_some(corners)
    };

    let oblique_pairs = oblique_pairs(layout, &square_pairs);
    let mut equal = |pairs: &[[&Family; 2]]| {
        pairs.iter().flat_map(|&pair| equal_gaps(layout, pair, fixed, choices)).collect::<Vec<_>>()
    };
    // In order of worth, each with whether the usual counts depend on it.
    let wishes = [
        (meetings(layout, &through), true),
        (
            square_pairs
                .iter()
                .flat_map(|&pair| {
                    pair.into_iter().flat_map(|f| parallels(layout, f)).chain([turn(layout, pair, FRAC_PI_2)])
                })
                .collect(),
            true,
        ),
        (equal(&square_pairs), true),
        (layout.families.iter().flat_map(|family| parallels(layout, family)).collect(), false),
        (sixties(layout, &oblique_pairs), false),
        (equal(&oblique_pairs), false),
    ];
    if let Some(corners) =
        settle(&wishes.iter().flat_map(|(rules, _)| rules.iter().copied()).collect::<Vec<_>>())
    {
        return Snapped { corners, faithful: true };
    }
    let mut corners = settle(&[]).unwrap_or_else(|| layout.corners.clone());
    let needed = wishes.iter().filter(|(_, is_needed)| *is_needed);
    let mut pending: VecDeque<_> =
        needed.map(|(rules, _)| &rules[..]).filter(|rules| !rules.is_empty()).collect();
    let (mut granted, mut halvings) = (Vec::new(), if free <= MAX_HALVED_RUNS { MAX_HALVINGS } else { 0 });
    let mut grant = |rules: &[Rule]| {
        let trial = [granted.as_slice(), rules].concat();
        settle(&trial).map(|settled| (corners, granted) = (settled, trial)).is_some()
    };
    let mut faithful = true;
    while let Some(rules) = pending.pop_front() {
        if !grant(rules) {
            faithful = false;
            if rules.len() > 1 && halvings > 0 {
                pending.extend(rules.chunks(rules.len().div_ceil(2)));
                halvings -= 1;
            }
        }
    }
    for (rules, _) in wishes.iter().filter(|(rules, is_needed)| !is_needed && !rules.is_empty()) {
        grant(rules);
    }
    Snapped { corners, faithful }
}

/// The runs through each corner. The first two place it. They are rows and columns where there are such, so that a rule
/// that cannot be met does not bend those, and otherwise the longest and the one that crosses it most squarely.
fn crossing_runs(layout: &Layout, fixed: &[bool], square_pair: Option<&[&Family; 2]>) -> Vec<Vec<usize>> {
    let mut ranks: Vec<_> = fixed.iter().map(|&is_fixed| f64::from(is_fixed)).collect();
    square_pair.into_iter().flatten().flat_map(|family| &family.runs).for_each(|&run| ranks[run] += 1.0);
    let mut through = layout.draft.runs_by_corner();
    for runs in &mut through {
        runs.sort_by_number(|&run| -layout.fitted_runs[run].length);
        runs.sort_by_number(|&run| -ranks[run]);
        let first = layout.fitted_runs[runs[0]].axis.along;
        let alike = |run: usize| layout.fitted_runs[run].axis.along.dot(first).abs();
        runs[1..].sort_by_number(|&run| alike(run) - ranks[run] * f64::from(alike(run) < 0.5));
    }
    through
}

/// Whether every span still points the way it did, and has not shrunk to nothing.
fn keeps_order(layout: &Layout, corners: &[Point]) -> bool {
    layout.draft.runs.iter().flat_map(|run| run.windows(2)).all(|pair| {
        let before = layout.corners[pair[1]] - layout.corners[pair[0]];
        (corners[pair[1]] - corners[pair[0]]).dot(before) > LEAST_KEPT * before.dot(before)
    })
}

/// Those of long runs come first, since a contradiction mostly lies with a short, stray one.
fn meetings(layout: &Layout, through: &[Vec<usize>]) -> Vec<Rule> {
    let triples = through.iter().flat_map(|runs| runs.iter().skip(2).map(|&third| [runs[0], runs[1], third]));
    let mut triples: Vec<_> = triples.collect();
    triples.sort_by_number(|runs| {
        -runs.map(|run| layout.fitted_runs[run].length).into_iter().fold(f64::MAX, f64::min)
    });
    triples.into_iter().map(Rule::Meet).collect()
}

/// The rule that holds two runs at the nearest multiple of `step` radians from each other.
fn hold(layout: &Layout, runs: [usize; 2], step: f64) -> Rule {
    let [a, b] = runs.map(|run| layout.fitted_runs[run].axis.along.angle());
    Rule::Turn(runs, ((b - a) / step).round() * step)
}

fn parallels(layout: &Layout, family: &Family) -> impl Iterator<Item = Rule> {
    family.runs[1..].iter().map(|&run| hold(layout, [family.runs[0], run], FRAC_PI_2))
}

fn turn(layout: &Layout, pair: [&Family; 2], step: f64) -> Rule {
    hold(layout, pair.map(|family| family.runs[0]), step)
}

/// The pairs of families that could make parallelograms but no rectangles.
fn oblique_pairs<'a>(layout: &'a Layout, square_pairs: &[[&Family; 2]]) -> Vec<[&'a Family; 2]> {
    let families: Vec<_> = layout.families.iter().filter(|family| family.runs.len() > 1).collect();
    let pairs =
        families.iter().enumerate().flat_map(|(k, &a)| families[k + 1..].iter().map(move |&b| [a, b]));
    pairs
        .filter(|pair| {
            !square_pairs.iter().any(|square| square.map(|f| f.runs[0]) == pair.map(|f| f.runs[0]))
        })
        .collect()
}

fn sixties(layout: &Layout, pairs: &[[&Family; 2]]) -> Vec<Rule> {
    let allowed = layout::ROUND_ANGLE * layout.draft.precision;
    let near =
        pairs.iter().filter(|[a, b]| (libm::acos(a.along.dot(b.along).abs()) - FRAC_PI_3).abs() < allowed);
    near.map(|&pair| turn(layout, pair, FRAC_PI_3)).collect()
}

/// A rule for each parallelogram of two families whose sides are nearly equal.
fn equal_gaps(
    layout: &Layout,
    [first, second]: [&Family; 2],
    fixed: &[bool],
    choices: &mut Choices,
) -> Vec<Rule> {
    let share = layout.draft.precision;
    let in_order = |family: &Family| {
        let mut runs = family.runs.clone();
        let offset = |run: usize| family.along.cross(layout.fitted_runs[run].axis.origin);
        runs.sort_by_number(|&run| offset(run));
        runs
    };
    let (rails, rungs) = (in_order(first), in_order(second));
    let meeting =
        |a: usize, b: usize| layout.draft.runs[a].iter().find(|c| layout.draft.runs[b].contains(c)).copied();
    let apart = |a: usize, b: usize| layout.corners[a].distance(layout.corners[b]);
    let seen = |a: usize, b: usize| Segment::new(layout.draft.corners[a], layout.draft.corners[b]);
    let meetings: Vec<Vec<_>> =
        rails.iter().map(|&rail| rungs.iter().map(|&rung| meeting(rail, rung)).collect()).collect();
    let (mut rules, mut comparisons) = (Vec::new(), 0);
    for (i, j) in (0..rails.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
        let shared: Vec<_> =
            (0..rungs.len()).filter_map(|k| Some((rungs[k], meetings[i][k]?, meetings[j][k]?))).collect();
        // Far along a ladder, a share of the side is more than the step to the next rung.
        let step = shared.windows(2).map(|pair| apart(pair[0].1, pair[1].1)).fold(f64::MAX, f64::min);
        for (k, &(low, a, b)) in shared.iter().enumerate() {
            for (&(high, c, d), steps) in shared[k + 1..].iter().zip(1..) {
                let (width, height) = ((apart(a, b) + apart(c, d)) / 2.0, (apart(a, c) + apart(b, d)) / 2.0);
                // Slips partly cancel along a ladder, so one wide cell cannot hide in a large square.
                let allowed =
                    (share * width / f64::from(steps).sqrt()).min(MOST_OF_STEP * step) + layout.noise;
                let sides = [rails[i], rails[j], low, high];
                if !sides.iter().all(|&run| fixed[run])
                    && choices.allows(
                        (width - height).abs(),
                        allowed,
                        Matter::EqualSides,
                        Subject { place: layout::place(layout.draft, low), pair: [seen(a, b), seen(c, d)] },
                    )
                {
                    rules.push(Rule::EqualGaps([rails[i], rails[j]], [low, high]));
                }
            }
        }
        comparisons += shared.len().pow(2);
        if comparisons > MOST_COMPARISONS {
            break;
        }
    }
    rules
}
