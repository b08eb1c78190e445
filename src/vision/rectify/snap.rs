//! Snapping: makes what is nearly so exactly so, for lines that meet, parallels, right angles and equal sides.
//!
//! It lists those relations as rules for `solve`. If they contradict one another, it keeps as many as it can. The
//! result is exact, so counting needs no tolerance and a saved figure counts the same.

use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use super::arrangement::{self, Family, FittedRun, LineArrangement};
use super::ladder::{self, Ladder};
use super::solve::{Rule, solve};
use crate::reading::{ChoiceKind, ChoiceLocation};
use crate::vision::choices::Choices;
use gridcount_figure::geometry::{Axis, Bounds, Point, Segment};
use gridcount_figure::stats::SortByNumber;

/// Largest distance that snapping may move a corner, in figure radii. A higher value accepts a distorted figure; a
/// lower one leaves rough sketches inexact.
const MAX_CORNER_MOVE: f64 = 0.13;
/// Largest number of runs off the lattice that are snapped. A higher value costs time, which grows with their cube;
/// a lower one leaves large figures inexact.
const MAX_FREE_RUNS: usize = 250;
/// Largest number of rectangles that are tested for equal sides. A higher value costs time; a lower one misses
/// squares in a large irregular grid.
const MAX_COMPARISONS: usize = 2_000_000;
/// Largest number of times that a contradictory set of rules is halved, to keep its consistent parts. A higher
/// value costs time; a lower one drops good rules with the bad.
const MAX_HALVINGS: usize = 14;
/// Largest number of free runs at which rules are halved at all. A higher value costs time, which grows with their
/// cube; a lower one drops good rules with the bad.
const MAX_HALVED_RUNS: usize = 60;
/// Smallest fraction of its length that a side must keep, and of its sine that an angle must. A higher value rejects
/// solutions that shorten a tiny side; a lower one lets corners or lines collapse into one.
const MIN_KEPT_FRACTION: f64 = 0.1;
/// Smallest distance by which the shorter of two runs leaves the other's line, for their angle to be kept, in multiples
/// of a corner's error. A higher value lets blunt corners be straightened; a lower one lets a tiny side spoil a figure.
const MIN_ANGLE_NOISES: f64 = 10.0;
/// Largest difference between equal sides, as a fraction of the smallest step between the lines that cross them. A
/// higher value makes squares with two of those lines at once; a lower one loses large squares.
const MAX_DIFFERENCE_STEPS: f64 = 0.3;

/// The result of snapping.
pub struct Snapped {
    pub corners: Vec<Point>,
    /// Whether every rule that the usual counts depend on was met: meetings, right angles and squares.
    pub is_consistent: bool,
}

/// Snaps `arrangement`, leaving the runs that are `fixed` where they are.
pub fn snap(arrangement: &LineArrangement, fixed: &[bool], choices: &mut Choices) -> Snapped {
    let free = fixed.iter().filter(|&&fixed| !fixed).count();
    if free == 0 || free > MAX_FREE_RUNS {
        return Snapped { corners: arrangement.corners.clone(), is_consistent: free == 0 };
    }
    let bounds = Bounds::around(arrangement.corners.iter().copied());
    let centre = bounds.centre();
    let radius = bounds.size().length() / 2.0;
    let shrunk = |fitted: &FittedRun| FittedRun {
        axis: Axis { origin: (fitted.axis.origin - centre) / radius, ..fitted.axis },
        length: fitted.length / radius,
    };
    let fitted_runs: Vec<_> = arrangement.fitted_runs.iter().map(shrunk).collect();
    let perpendicular_pairs = arrangement.perpendicular_pairs(choices);
    let through = crossing_runs(arrangement, fixed, perpendicular_pairs.first());
    let solve_corners = |rules: &[Rule]| {
        let fitted_runs =
            solve(&fitted_runs, fixed, rules).filter(|axes| keeps_angles(arrangement, &through, axes))?;
        let corner = |(runs, &before): (&Vec<usize>, &Point)| {
            let axis = fitted_runs[runs[0]];
            let before = (before - centre) / radius;
            let on_axis = axis.global(Point::new(axis.local(before).x, 0.0));
            let after = runs.get(1).map_or(Some(on_axis), |&other| axis.crossing(fitted_runs[other]))?;
            (after.distance(before) < MAX_CORNER_MOVE).then(|| centre + after * radius)
        };
        let corners: Vec<_> = through.iter().zip(&arrangement.corners).map(corner).collect::<Option<_>>()?;
        keeps_order(arrangement, &corners).then_some(corners)
    };

    let right_angle_rules = |&pair: &[&Family; 2]| {
        let within_families = pair.into_iter().flat_map(|family| parallel_rules(arrangement, family));
        within_families.chain([family_angle_rule(arrangement, pair, FRAC_PI_2)]).collect::<Vec<_>>()
    };
    let oblique_pairs = oblique_pairs(arrangement, &perpendicular_pairs);
    let mut equal = |pairs: &[[&Family; 2]]| {
        pairs.iter().flat_map(|&pair| equal_side_rules(arrangement, pair, fixed, choices)).collect::<Vec<_>>()
    };
    // The sets of rules, the most important first, each with whether the usual counts depend on it.
    let rule_sets = [
        (meeting_rules(arrangement, &through), true),
        (perpendicular_pairs.iter().flat_map(right_angle_rules).collect(), true),
        (equal(&perpendicular_pairs), true),
        (arrangement.families.iter().flat_map(|family| parallel_rules(arrangement, family)).collect(), false),
        (sixty_degree_rules(arrangement, &oblique_pairs), false),
        (equal(&oblique_pairs), false),
    ];
    let all_rules: Vec<_> = rule_sets.iter().flat_map(|(rules, _)| rules.iter().copied()).collect();
    if let Some(corners) = solve_corners(&all_rules) {
        return Snapped { corners, is_consistent: true };
    }
    // The rules contradict one another. Add one set at a time, and halve any needed set that fails.
    let mut corners = solve_corners(&[]).unwrap_or_else(|| arrangement.corners.clone());
    let needed = rule_sets.iter().filter(|(_, is_needed)| *is_needed);
    let mut pending: VecDeque<_> =
        needed.map(|(rules, _)| &rules[..]).filter(|rules| !rules.is_empty()).collect();
    let mut accepted = Vec::new();
    let mut halvings = if free <= MAX_HALVED_RUNS { MAX_HALVINGS } else { 0 };
    let mut try_rules = |rules: &[Rule]| {
        let trial = [accepted.as_slice(), rules].concat();
        let Some(solved) = solve_corners(&trial) else { return false };
        corners = solved;
        accepted = trial;
        true
    };
    let mut is_consistent = true;
    while let Some(rules) = pending.pop_front() {
        if !try_rules(rules) {
            is_consistent = false;
            if rules.len() > 1 && halvings > 0 {
                pending.extend(rules.chunks(rules.len().div_ceil(2)));
                halvings -= 1;
            }
        }
    }
    for (rules, _) in rule_sets.iter().filter(|(rules, is_needed)| !is_needed && !rules.is_empty()) {
        try_rules(rules);
    }
    Snapped { corners, is_consistent }
}

/// The runs through each corner, sorted so that the crossing of the first two places it. Rows and columns come
/// first, so that a rule that cannot be met does not bend them. Otherwise the longest run does, and then the one
/// that crosses it most squarely.
fn crossing_runs(
    arrangement: &LineArrangement,
    fixed: &[bool],
    square_pair: Option<&[&Family; 2]>,
) -> Vec<Vec<usize>> {
    let mut ranks: Vec<_> = fixed.iter().map(|&is_fixed| f64::from(is_fixed)).collect();
    square_pair.into_iter().flatten().flat_map(|family| &family.runs).for_each(|&run| ranks[run] += 1.0);
    let mut through = arrangement.raw.runs_by_corner();
    for runs in &mut through {
        runs.sort_by_number(|&run| -arrangement.fitted_runs[run].length);
        runs.sort_by_number(|&run| -ranks[run]);
        let first = arrangement.fitted_runs[runs[0]].axis.along;
        let alike = |run: usize| arrangement.fitted_runs[run].axis.along.dot(first).abs();
        runs[1..].sort_by_number(|&run| alike(run) - ranks[run] * f64::from(alike(run) < 0.5));
    }
    through
}

/// Whether every span still points the way it did, and has not shrunk to nothing.
fn keeps_order(arrangement: &LineArrangement, corners: &[Point]) -> bool {
    arrangement.raw.runs.iter().flat_map(|run| run.windows(2)).all(|pair| {
        let before = arrangement.corners[pair[1]] - arrangement.corners[pair[0]];
        (corners[pair[1]] - corners[pair[0]]).dot(before) > MIN_KEPT_FRACTION * before.dot(before)
    })
}

/// Whether the runs `through` each corner still meet at an angle when they lie on `axes`. Two rules that are each nearly
/// met can make one straight line of them.
fn keeps_angles(arrangement: &LineArrangement, through: &[Vec<usize>], axes: &[Axis]) -> bool {
    let keeps = |a: usize, b: usize| {
        let [first, second] = [a, b].map(|run| arrangement.fitted_runs[run]);
        let before = first.axis.along.cross(second.axis.along).abs();
        let is_measurable = before * first.length.min(second.length) > MIN_ANGLE_NOISES * arrangement.noise;
        !is_measurable || axes[a].along.cross(axes[b].along).abs() >= MIN_KEPT_FRACTION * before
    };
    through.iter().all(|runs| (1..runs.len()).all(|k| runs[..k].iter().all(|&other| keeps(runs[k], other))))
}

/// A rule for each third or later run through a corner. Those of long runs come first, since a contradiction mostly
/// lies with a short, stray one.
fn meeting_rules(arrangement: &LineArrangement, through: &[Vec<usize>]) -> Vec<Rule> {
    let triples = through.iter().flat_map(|runs| runs.iter().skip(2).map(|&third| [runs[0], runs[1], third]));
    let mut triples: Vec<_> = triples.collect();
    triples.sort_by_number(|runs| {
        -runs.map(|run| arrangement.fitted_runs[run].length).into_iter().fold(f64::MAX, f64::min)
    });
    triples.into_iter().map(Rule::Meet).collect()
}

/// The rule that holds two runs at the nearest multiple of `step` radians from each other.
fn angle_rule(arrangement: &LineArrangement, runs: [usize; 2], step: f64) -> Rule {
    let [a, b] = runs.map(|run| arrangement.fitted_runs[run].axis.along.angle());
    Rule::Turn(runs, ((b - a) / step).round() * step)
}

/// The rules that make every run of `family` parallel to its first.
fn parallel_rules(arrangement: &LineArrangement, family: &Family) -> impl Iterator<Item = Rule> {
    family.runs[1..].iter().map(|&run| angle_rule(arrangement, [family.runs[0], run], FRAC_PI_2))
}

/// The rule that holds two families at the nearest multiple of `step` radians from each other.
fn family_angle_rule(arrangement: &LineArrangement, pair: [&Family; 2], step: f64) -> Rule {
    angle_rule(arrangement, pair.map(|family| family.runs[0]), step)
}

/// The pairs of families that could make parallelograms but no rectangles.
fn oblique_pairs<'a>(
    arrangement: &'a LineArrangement,
    perpendicular_pairs: &[[&Family; 2]],
) -> Vec<[&'a Family; 2]> {
    let families: Vec<_> = arrangement.families.iter().filter(|family| family.runs.len() > 1).collect();
    let pairs =
        families.iter().enumerate().flat_map(|(k, &a)| families[k + 1..].iter().map(move |&b| [a, b]));
    pairs
        .filter(|pair| {
            !perpendicular_pairs.iter().any(|square| square.map(|f| f.runs[0]) == pair.map(|f| f.runs[0]))
        })
        .collect()
}

/// A rule for each pair of families that is nearly at 60°.
fn sixty_degree_rules(arrangement: &LineArrangement, pairs: &[[&Family; 2]]) -> Vec<Rule> {
    let allowed = arrangement::MAX_ANGLE_TOLERANCES * arrangement.raw.relative_tolerance;
    let near =
        pairs.iter().filter(|[a, b]| (libm::acos(a.along.dot(b.along).abs()) - FRAC_PI_3).abs() < allowed);
    near.map(|&pair| family_angle_rule(arrangement, pair, FRAC_PI_3)).collect()
}

/// A rule for each parallelogram of two families whose sides are nearly equal.
fn equal_side_rules(
    arrangement: &LineArrangement,
    families: [&Family; 2],
    fixed: &[bool],
    choices: &mut Choices,
) -> Vec<Rule> {
    let tolerance = arrangement.raw.relative_tolerance;
    let distance = |a: usize, b: usize| arrangement.corners[a].distance(arrangement.corners[b]);
    let in_picture =
        |a: usize, b: usize| Segment::new(arrangement.raw.corners[a], arrangement.raw.corners[b]);
    let (mut rules, mut comparisons) = (Vec::new(), 0);
    for Ladder { rails, rungs } in ladder::all(arrangement, families) {
        // Far along a ladder, a fraction of the side is more than the step to the next rung.
        let step = rungs.windows(2).map(|pair| distance(pair[0].1, pair[1].1)).fold(f64::MAX, f64::min);
        for (k, &(low, a, b)) in rungs.iter().enumerate() {
            for (&(high, c, d), steps) in rungs[k + 1..].iter().zip(1..) {
                let width = (distance(a, b) + distance(c, d)) / 2.0;
                let height = (distance(a, c) + distance(b, d)) / 2.0;
                // Errors partly cancel along a ladder, so the tolerance grows slowly and one wide cell cannot hide
                // in a large square.
                let allowed = (tolerance * width / f64::from(steps).sqrt()).min(MAX_DIFFERENCE_STEPS * step)
                    + arrangement.noise;
                let sides = [rails[0], rails[1], low, high];
                if sides.iter().all(|&run| fixed[run]) {
                    continue;
                }
                let location = ChoiceLocation {
                    place: arrangement::place(arrangement.raw, low),
                    pair: [in_picture(a, b), in_picture(c, d)],
                };
                if choices.is_within_tolerance(
                    (width - height).abs(),
                    allowed,
                    ChoiceKind::EqualSides,
                    location,
                ) {
                    rules.push(Rule::EqualGaps(rails, [low, high]));
                }
            }
        }
        comparisons += rungs.len().pow(2);
        if comparisons > MAX_COMPARISONS {
            break;
        }
    }
    rules
}
