//! Walks the space one step at a time, depth first, dropping what the rules rule out.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::interval::Interval;
use super::prune::{Pruner, Ranges};
use super::space::{Space, Vector, subtract};
use super::{Effort, Problem, modular};
use crate::error::{PuzzleError, Result};
use crate::rules::Rule;

/// Passes over the rules before the search starts. Bounds travel at least one rule in each, so with
/// too few a chain of inequalities looks unbounded; `x < y < x` would go on for ever.
pub(super) const FIRST_PASSES: usize = 250;
/// Passes after each choice.
const LATER_PASSES: usize = 2;
/// A wider range of choices is halved, so that a half can be ruled out whole. For a narrower one
/// that seldom works, and it is quicker to try each.
const FEW_CHOICES: u128 = 24;

pub(super) struct Descent<'a> {
    problem: &'a Problem,
    /// The rules that the space does not already satisfy.
    checks: Vec<&'a Rule>,
    /// The rules that can still narrow something.
    pruner: Pruner<'a>,
    space: Space,
    /// For each pivot, the unknowns whose values its choice settles.
    settles: Vec<Vec<usize>>,
    root: State,
}

/// The steps before `level` have been chosen, and lead to `position`.
#[derive(Clone)]
struct State {
    level: usize,
    position: Vector,
    ranges: Ranges,
}

/// How a search ended.
#[derive(PartialEq)]
pub(super) enum End {
    Finished,
    /// The effort ran out, or the caller had seen enough.
    Stopped,
}

impl<'a> Descent<'a> {
    /// `None` if it is already plain that there is no solution.
    pub fn new(problem: &'a Problem, effort: &mut Effort) -> Result<Option<Self>> {
        let unknowns = problem.names.len();
        let open = unknowns.saturating_sub(problem.equations().filter(|sum| sum.terms.len() == 1).count());
        effort.spend((unknowns * (2 * open + 50)) as u64);
        let Some(mut space) = Space::solving(unknowns, problem.equations())? else { return Ok(None) };
        if problem.rules.iter().any(|rule| matches!(rule, Rule::Distinct(sums) if space.ties(sums))) {
            return Ok(None);
        }
        let mut ranges = Ranges::open(unknowns);
        let mut settled = space.loose_unknowns().into_iter().enumerate().filter(|(_, loose)| !loose);
        let possible = settled.all(|(i, _)| ranges.limit(i, Interval::point(space.origin[i])).is_some());
        if !possible
            || Pruner::new(problem.rules.iter().collect()).prune(&mut ranges, FIRST_PASSES, effort).is_none()
        {
            return Ok(None);
        }
        let checks: Vec<_> = problem.rules.iter().filter(|rule| rule.as_equation().is_none()).collect();
        let settles = choose_pivots(&mut space, problem, &checks, &ranges)?;
        Ok(Some(Self::on(space, settles, ranges, problem, checks)))
    }

    /// The same for equations that overflow, and whether it passes over values beyond 64 bits.
    pub fn modular(problem: &'a Problem, effort: &mut Effort) -> Result<Option<(Self, bool)>> {
        let mut ranges = Ranges::open(problem.names.len());
        if Pruner::new(problem.rules.iter().collect()).prune(&mut ranges, FIRST_PASSES, effort).is_none() {
            return Ok(None);
        }
        let mut unknowns: Vec<_> = (0..problem.names.len()).collect();
        unknowns.sort_by_key(|&unknown| std::cmp::Reverse(ranges.of[unknown].width()));
        let Some((space, free)) = modular::space(&unknowns, problem.equations()) else { return Ok(None) };
        let held = Interval::new(i64::MIN.into(), i64::MAX.into());
        let is_partial = ranges.of.iter().any(|&range| range.meet(held) != Some(range));
        let is_possible = unknowns.iter().all(|&unknown| ranges.limit(unknown, held).is_some());
        if is_partial && (free > 0 || !is_possible) {
            return Err(PuzzleError::Overflow);
        }
        let settles = space.pivots.iter().map(|&pivot| vec![pivot]).collect();
        Ok(Some((Self::on(space, settles, ranges, problem, problem.rules.iter().collect()), is_partial)))
    }

    fn on(
        space: Space,
        settles: Vec<Vec<usize>>,
        ranges: Ranges,
        problem: &'a Problem,
        checks: Vec<&'a Rule>,
    ) -> Self {
        // A plain bound on one unknown has done all that it can.
        let is_bound =
            |rule: &Rule| matches!(rule, Rule::Compare(sum, _) if sum.terms.len() < 2 && sum.is_linear());
        let useful = problem.rules.iter().filter(|rule| !is_bound(rule)).collect();
        let root = State { level: 0, position: space.origin.clone(), ranges };
        Self { problem, checks, pruner: Pruner::new(useful), space, settles, root }
    }

    /// For each unknown, whether it can move on without end from any solution that is found.
    pub fn endless_unknowns(&self) -> Vec<bool> {
        self.space.loose_unknowns()
    }

    pub fn run(
        &self,
        effort: &mut Effort,
        mut found: impl FnMut(&[i128]) -> Result<ControlFlow<()>>,
    ) -> Result<End> {
        let (mut next, mut pending) = (Some(self.root.clone()), Vec::new());
        loop {
            match next {
                Some(state) if state.level < self.settles.len() => {
                    pending.extend(self.choices(&state)?.map(|choices| (Rc::new(state), choices)));
                }
                Some(State { position, .. }) => {
                    let mut steps = self.checks.len() as u64;
                    let is_solution = Rule::all_hold(self.checks.iter().copied(), &position, &mut steps)?;
                    effort.spend(steps);
                    if is_solution && found(&position)?.is_break() {
                        return Ok(End::Stopped);
                    }
                }
                None => {}
            }
            let Some((state, choices)) = pending.pop() else { return Ok(End::Finished) };
            if effort.is_spent() {
                return Ok(End::Stopped);
            }
            let first_part = if choices.width() > FEW_CHOICES { choices.width() / 2 } else { 0 };
            let split = choices.low + first_part as i128;
            next = self.choose(&state, Interval { high: split, ..choices }, effort)?;
            if split < choices.high {
                pending.push((state, Interval { low: split + 1, ..choices }));
            }
        }
    }

    /// How many times this level's step can be taken, with what it settles still in range.
    fn choices(&self, state: &State) -> Result<Option<Interval>> {
        let step = &self.space.steps[state.level];
        let choices = self.settles[state.level].iter().try_fold(Interval::ALL, |choices, &unknown| {
            let room = state.ranges.of[unknown] - Interval::point(state.position[unknown]);
            choices.meet(room.over(Interval::point(step[unknown]), true))
        });
        match choices {
            Some(choices) if choices.magnitude().low > i128::from(u64::MAX) => Err(PuzzleError::Overflow),
            Some(choices) if !choices.is_bounded() => {
                let name = self.problem.names[self.space.pivots[state.level]].clone();
                Err(PuzzleError::Unbounded { name })
            }
            _ => Ok(choices),
        }
    }

    /// The state with this level's step taken so many `times`, unless the rules forbid it.
    fn choose(&self, state: &State, times: Interval, effort: &mut Effort) -> Result<Option<State>> {
        effort.spend(state.position.len() as u64);
        let (mut state, step) = (state.clone(), &self.space.steps[state.level]);
        let possible = self.settles[state.level].iter().try_for_each(|&unknown| {
            let reached = Interval::point(state.position[unknown]) + times * Interval::point(step[unknown]);
            state.ranges.limit(unknown, reached)
        });
        if possible.and_then(|()| self.pruner.prune(&mut state.ranges, LATER_PASSES, effort)).is_none() {
            return Ok(None);
        }
        if let Some(times) = times.as_point() {
            subtract(&mut state.position, -times, step)?;
            state.level += 1;
        }
        Ok(Some(state))
    }
}

/// Gives pivots until every unknown in the `checks` is settled, and lists what each one settles.
///
/// Unknowns in a nearly finished equation go first, since they settle others that can then be checked.
fn choose_pivots(
    space: &mut Space,
    problem: &Problem,
    checks: &[&Rule],
    ranges: &Ranges,
) -> Result<Vec<Vec<usize>>> {
    let mut checked: Vec<_> = checks.iter().flat_map(|rule| rule.unknowns()).collect();
    checked.sort_unstable();
    checked.dedup();
    let equations: Vec<_> = problem.equations().map(|equation| equation.unknowns()).collect();
    let (mut loose, mut settles) = (space.loose_unknowns(), Vec::new());
    loop {
        let mut fewest_open = vec![usize::MAX; loose.len()];
        for equation in &equations {
            let open = equation.iter().filter(|&&unknown| loose[unknown]).count();
            equation.iter().for_each(|&unknown| fewest_open[unknown] = fewest_open[unknown].min(open));
        }
        let urgency = |&unknown: &usize| {
            let range = ranges.of[unknown];
            (!range.is_bounded(), fewest_open[unknown], range.width())
        };
        let Some(pivot) = checked.iter().copied().filter(|&unknown| loose[unknown]).min_by_key(urgency)
        else {
            return Ok(settles);
        };
        space.pivot_on(pivot)?;
        let before = std::mem::replace(&mut loose, space.loose_unknowns());
        settles.push((0..loose.len()).filter(|&unknown| before[unknown] && !loose[unknown]).collect());
    }
}
