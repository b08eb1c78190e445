//! A geometric constraint solver: moves straight lines as little as possible until they obey a list of rules
//! exactly.
//!
//! It takes damped Gauss-Newton steps on each line's angle and offset, and gives up if the rules contradict one
//! another.

use std::collections::BTreeSet;

use super::arrangement::FittedRun;
use gridcount_figure::geometry::{Axis, Point};

/// Largest residual of a rule that is met, in figure radii or radians. A higher value lets the counter tell the
/// lines apart; a lower one is never reached, because of rounding.
const MAX_RESIDUAL: f64 = 1e-11;
/// Largest number of steps. A higher value spends longer on contradictory rules; a lower one gives up on awkward
/// ones that can be met.
const MAX_STEPS: usize = 25;
/// Number of steps before progress is demanded. A higher value spends longer on contradictory rules; a lower one
/// gives up on a slow start.
const WARM_UP_STEPS: usize = 5;
/// Largest ratio of a step's worst residual to the previous step's, after the warm-up. A higher value spends longer
/// on contradictory rules; a lower one gives up on those that converge slowly.
const MAX_RESIDUAL_RATIO: f64 = 0.9;

/// A constraint on some lines, which are given by their indices.
#[derive(Clone, Copy, Debug)]
pub enum Rule {
    /// The three lines pass through one point.
    Meet([usize; 3]),
    /// The second is the first turned by this many radians.
    Turn([usize; 2], f64),
    /// Two pairs of parallels are equally far apart.
    EqualGaps([usize; 2], [usize; 2]),
}

/// A line as its angle and its sideways distance from a fixed pivot.
#[derive(Clone, Copy)]
struct Pose {
    pivot: Point,
    angle: f64,
    shift: f64,
}

impl Pose {
    /// The line's signed distance from the origin, and how that changes with its angle.
    fn offset(self) -> (f64, f64) {
        let along = Point::from_angle(self.angle);
        (along.cross(self.pivot) + self.shift, -along.dot(self.pivot))
    }
}

/// One line's part in a residual: the derivatives by its angle and by its distance from the origin.
type Term = (usize, f64, f64);

impl Rule {
    /// The indices of the lines that the rule constrains.
    fn lines(self) -> Vec<usize> {
        match self {
            Self::Meet(lines) => lines.into(),
            Self::Turn(lines, _) => lines.into(),
            Self::EqualGaps(first, second) => [first, second].concat(),
        }
    }

    /// The rule's residual at `poses`, and its derivatives.
    fn linearised(self, poses: &[Pose], offsets: &[(f64, f64)]) -> (f64, Vec<Term>) {
        let angle = |i: usize| poses[i].angle;
        let offset = |i: usize| offsets[i].0;
        match self {
            Self::Meet([a, b, c]) => {
                let rotations = [[a, b, c], [b, c, a], [c, a, b]];
                let sine = |[_, j, k]: [usize; 3]| libm::sin(angle(k) - angle(j));
                let by_angle = |[i, j, k]: [usize; 3]| {
                    offset(j) * libm::cos(angle(i) - angle(k)) - offset(k) * libm::cos(angle(j) - angle(i))
                };
                (
                    rotations.iter().map(|&r| offset(r[0]) * sine(r)).sum(),
                    rotations.map(|r| (r[0], by_angle(r), sine(r))).to_vec(),
                )
            }
            Self::Turn([a, b], by) => (angle(b) - angle(a) - by, vec![(a, -1.0, 0.0), (b, 1.0, 0.0)]),
            Self::EqualGaps([a, b], [c, d]) => (
                offset(b) - offset(a) - offset(d) + offset(c),
                vec![(a, 0.0, -1.0), (b, 0.0, 1.0), (c, 0.0, 1.0), (d, 0.0, -1.0)],
            ),
        }
    }
}

/// The lines nearest to `fitted_runs` that obey `rules`, with those that are `fixed` left alone. The runs
/// should lie within about one unit of the origin.
pub fn solve(fitted_runs: &[FittedRun], fixed: &[bool], rules: &[Rule]) -> Option<Vec<Axis>> {
    let mut poses: Vec<_> = fitted_runs
        .iter()
        .map(|fitted| Pose { pivot: fitted.axis.origin, angle: fitted.axis.along.angle(), shift: 0.0 })
        .collect();
    // A step's time grows with the cube of the number of lines, so those that no rule names are left out.
    let free: BTreeSet<_> = rules.iter().flat_map(|rule| rule.lines()).filter(|&i| !fixed[i]).collect();
    let mut slot = vec![None; fitted_runs.len()];
    free.iter().enumerate().for_each(|(k, &i)| slot[i] = Some(2 * k));
    // Turning a line moves its ends by half its length, and a long line is the better measured.
    let stiffness = free.iter().flat_map(|&i| [fitted_runs[i].length.powi(3) / 12.0, fitted_runs[i].length]);
    let stiffness: Vec<_> = stiffness.collect();
    let mut last = f64::MAX;
    for step in 0..MAX_STEPS {
        let offsets: Vec<_> = poses.iter().map(|pose| pose.offset()).collect();
        let mut target = vec![0.0; stiffness.len()];
        let mut normal = vec![target.clone(); stiffness.len()];
        let mut worst = 0.0_f64;
        for rule in rules {
            let (residual, terms) = rule.linearised(&poses, &offsets);
            worst = worst.max(residual.abs());
            let moving = terms.iter().filter_map(|&(i, by_angle, by_offset)| {
                slot[i].map(|k| [(k, by_angle + by_offset * offsets[i].1), (k + 1, by_offset)])
            });
            let row: Vec<_> = moving.flatten().collect();
            for &(k, slope) in &row {
                target[k] -= slope * residual;
                row.iter().for_each(|&(other, other_slope)| normal[k][other] += slope * other_slope);
            }
        }
        if worst < MAX_RESIDUAL {
            let axis = |pose: &Pose| {
                let along = Point::from_angle(pose.angle);
                Axis { origin: pose.pivot + along.perpendicular() * pose.shift, along }
            };
            return Some(poses.iter().map(axis).collect());
        }
        let has_stalled = step > WARM_UP_STEPS && worst > MAX_RESIDUAL_RATIO * last;
        if free.is_empty() || has_stalled {
            return None;
        }
        last = worst;
        // Damping that fades with the error keeps redundant rules from throwing the lines about.
        stiffness.iter().enumerate().for_each(|(k, stiffness)| normal[k][k] += stiffness * worst.max(1e-7));
        let change = eliminate(normal, target)?;
        for (k, &i) in free.iter().enumerate() {
            poses[i].angle += change[2 * k];
            poses[i].shift += change[2 * k + 1];
        }
    }
    None
}

/// Solves a symmetric system by Gaussian elimination, or returns `None` unless it is positive definite. Most
/// entries are zero, and nalgebra's Cholesky does not skip those.
fn eliminate(mut rows: Vec<Vec<f64>>, mut values: Vec<f64>) -> Option<Vec<f64>> {
    for k in 0..rows.len() {
        let (pivot, below) = rows[k..].split_first_mut().filter(|(pivot, _)| pivot[k] > 0.0)?;
        for (i, row) in (k + 1..).zip(below).filter(|&(i, _)| pivot[i] != 0.0) {
            let factor = pivot[i] / pivot[k];
            row[i..].iter_mut().zip(&pivot[i..]).for_each(|(entry, above)| *entry -= factor * above);
            values[i] -= factor * values[k];
        }
    }
    for (k, row) in rows.iter().enumerate().rev() {
        let solved_part: f64 = row.iter().zip(&values).skip(k + 1).map(|(entry, value)| entry * value).sum();
        values[k] = (values[k] - solved_part) / row[k];
    }
    Some(values)
}
