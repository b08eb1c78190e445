//! Depth-first search of a lattice for the points that satisfy the remaining rules.
//!
//! Each level chooses the multiple of one basis vector, and then propagates the rules to cut off dead branches.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::interval::Interval;
use super::lattice::{Lattice, Vector, subtract_multiple};
use super::propagate::{Domains, Propagator};
use super::{Problem, StepBudget, modular};
use crate::error::{PuzzleError, Result};
use crate::rules::Rule;

/// Largest number of propagation passes before the search. Bounds travel at least one rule per pass, so with a lower
/// value a long chain of inequalities looks unbounded; a higher one wastes steps on cycles such as `x < y < x`.
pub(super) const MAX_INITIAL_PASSES: usize = 250;
/// Largest number of propagation passes after each choice. A higher value makes every node slower; a lower one leaves
/// more nodes to visit.
const MAX_PASSES_PER_CHOICE: usize = 2;
/// Widest interval of multiples that is tried one by one. A wider one is bisected, so that a half can be ruled out
/// whole. A higher value tries more dead values; a lower one bisects where that seldom helps.
const MAX_ENUMERATED_WIDTH: u128 = 24;

/// A search that is ready to run.
pub(super) struct Search<'a> {
    problem: &'a Problem,
    /// The rules that the lattice does not already satisfy.
    checks: Vec<&'a Rule>,
    /// The rules that can still narrow something.
    propagator: Propagator<'a>,
    lattice: Lattice,
    /// For each pivot, the unknowns whose values its choice settles.
    settles: Vec<Vec<usize>>,
    root: Node,
}

/// A node of the search. The multiples of the basis vectors before `level` are chosen, and lead to `position`.
#[derive(Clone)]
struct Node {
    level: usize,
    position: Vector,
    domains: Domains,
}

/// How a search ended.
#[derive(PartialEq)]
pub(super) enum SearchEnd {
    Finished,
    /// The budget ran out, or the caller had seen enough.
    Stopped,
}

impl<'a> Search<'a> {
    /// Eliminates the equations and prepares the search. Returns `None` if that already proves there is no solution.
    pub fn new(problem: &'a Problem, budget: &mut StepBudget) -> Result<Option<Self>> {
        let unknowns = problem.names.len();
        let free_count = unknowns
            .saturating_sub(problem.equations().filter(|expression| expression.terms.len() == 1).count());
        // Charge for the elimination, which grows with the size of the basis.
        budget.spend((unknowns * (2 * free_count + 50)) as u64);
        let Some(mut lattice) = Lattice::from_equations(unknowns, problem.equations())? else {
            return Ok(None);
        };
        let is_violated = |rule: &Rule| matches!(rule, Rule::Distinct(items) if lattice.forces_equal(items));
        if problem.rules.iter().any(is_violated) {
            return Ok(None);
        }
        let mut domains = Domains::unbounded(unknowns);
        let mut settled = lattice.free_unknowns().into_iter().enumerate().filter(|(_, is_free)| !is_free);
        let possible =
            settled.all(|(i, _)| domains.restrict(i, Interval::point(lattice.origin[i])).is_some());
        if !possible {
            return Ok(None);
        }
        let propagator = Propagator::new(problem.rules.iter().collect());
        if propagator.propagate(&mut domains, MAX_INITIAL_PASSES, budget).is_none() {
            return Ok(None);
        }
        let checks: Vec<_> = problem.rules.iter().filter(|rule| rule.as_equation().is_none()).collect();
        let settles = choose_pivots(&mut lattice, problem, &checks, &domains)?;
        Ok(Some(Self::from_parts(lattice, settles, domains, problem, checks)))
    }

    /// Like [`new`](Self::new), for equations that overflow. Also returns whether solutions beyond 64 bits may be
    /// missed.
    pub fn modular(problem: &'a Problem, budget: &mut StepBudget) -> Result<Option<(Self, bool)>> {
        let mut domains = Domains::unbounded(problem.names.len());
        let propagator = Propagator::new(problem.rules.iter().collect());
        if propagator.propagate(&mut domains, MAX_INITIAL_PASSES, budget).is_none() {
            return Ok(None);
        }
        let mut unknowns: Vec<_> = (0..problem.names.len()).collect();
        unknowns.sort_by_key(|&unknown| std::cmp::Reverse(domains.intervals[unknown].width()));
        let Some((lattice, free)) = modular::lattice(&unknowns, problem.equations()) else { return Ok(None) };
        let i64_range = Interval::new(i64::MIN.into(), i64::MAX.into());
        let is_partial = domains.intervals.iter().any(|&range| range.intersect(i64_range) != Some(range));
        let is_possible = unknowns.iter().all(|&unknown| domains.restrict(unknown, i64_range).is_some());
        if is_partial && (free > 0 || !is_possible) {
            return Err(PuzzleError::Overflow);
        }
        let settles = lattice.pivots.iter().map(|&pivot| vec![pivot]).collect();
        let checks = problem.rules.iter().collect();
        Ok(Some((Self::from_parts(lattice, settles, domains, problem, checks), is_partial)))
    }

    fn from_parts(
        lattice: Lattice,
        settles: Vec<Vec<usize>>,
        domains: Domains,
        problem: &'a Problem,
        checks: Vec<&'a Rule>,
    ) -> Self {
        // A linear bound on one unknown cannot narrow anything after the first propagation.
        let is_bound = |rule: &Rule| match rule {
            Rule::Compare(expression, _) => expression.terms.len() < 2 && expression.is_linear(),
            _ => false,
        };
        let useful = problem.rules.iter().filter(|rule| !is_bound(rule)).collect();
        let root = Node { level: 0, position: lattice.origin.clone(), domains };
        Self { problem, checks, propagator: Propagator::new(useful), lattice, settles, root }
    }

    /// For each unknown, whether it can move without limit from any solution that is found.
    pub fn unbounded_unknowns(&self) -> Vec<bool> {
        self.lattice.free_unknowns()
    }

    /// Calls `found` with each solution, until it breaks or the budget runs out.
    pub fn run(
        &self,
        budget: &mut StepBudget,
        mut found: impl FnMut(&[i128]) -> Result<ControlFlow<()>>,
    ) -> Result<SearchEnd> {
        let (mut next, mut pending) = (Some(self.root.clone()), Vec::new());
        loop {
            match next {
                Some(node) if node.level < self.settles.len() => {
                    pending.extend(self.choices(&node)?.map(|choices| (Rc::new(node), choices)));
                }
                Some(Node { position, .. }) => {
                    let mut steps = self.checks.len() as u64;
                    let is_solution = Rule::all_hold(self.checks.iter().copied(), &position, &mut steps)?;
                    budget.spend(steps);
                    if is_solution && found(&position)?.is_break() {
                        return Ok(SearchEnd::Stopped);
                    }
                }
                None => {}
            }
            let Some((node, choices)) = pending.pop() else { return Ok(SearchEnd::Finished) };
            if budget.is_exhausted() {
                return Ok(SearchEnd::Stopped);
            }
            let first_part = if choices.width() > MAX_ENUMERATED_WIDTH { choices.width() / 2 } else { 0 };
            let split = choices.low + first_part as i128;
            next = self.choose(&node, Interval { high: split, ..choices }, budget)?;
            if split < choices.high {
                pending.push((node, Interval { low: split + 1, ..choices }));
            }
        }
    }

    /// The multiples of this level's basis vector that keep the unknowns it settles within their domains.
    fn choices(&self, node: &Node) -> Result<Option<Interval>> {
        let vector = &self.lattice.basis[node.level];
        let choices = self.settles[node.level].iter().try_fold(Interval::ALL, |choices, &unknown| {
            let room = node.domains.intervals[unknown] - Interval::point(node.position[unknown]);
            choices.intersect(room.divided_by(Interval::point(vector[unknown]), true))
        });
        match choices {
            Some(choices) if choices.abs().low > i128::from(u64::MAX) => Err(PuzzleError::Overflow),
            Some(choices) if !choices.is_bounded() => {
                let name = self.problem.names[self.lattice.pivots[node.level]].clone();
                Err(PuzzleError::Unbounded { name })
            }
            _ => Ok(choices),
        }
    }

    /// Restricts this level's multiple to `multiples`, and moves to the next level if that is one value. Returns `None`
    /// if the rules forbid it.
    fn choose(&self, node: &Node, multiples: Interval, budget: &mut StepBudget) -> Result<Option<Node>> {
        budget.spend(node.position.len() as u64);
        let (mut node, vector) = (node.clone(), &self.lattice.basis[node.level]);
        let possible = self.settles[node.level].iter().try_for_each(|&unknown| {
            let reached =
                Interval::point(node.position[unknown]) + multiples * Interval::point(vector[unknown]);
            node.domains.restrict(unknown, reached)
        });
        let propagated = possible
            .and_then(|()| self.propagator.propagate(&mut node.domains, MAX_PASSES_PER_CHOICE, budget));
        if propagated.is_none() {
            return Ok(None);
        }
        if let Some(multiples) = multiples.as_point() {
            subtract_multiple(&mut node.position, -multiples, vector)?;
            node.level += 1;
        }
        Ok(Some(node))
    }
}

/// Adds pivots until every unknown in the `checks` is settled, and returns the unknowns that each one settles.
///
/// Bounded unknowns go first, and among them those in an equation with few free unknowns, since they settle others.
fn choose_pivots(
    lattice: &mut Lattice,
    problem: &Problem,
    checks: &[&Rule],
    domains: &Domains,
) -> Result<Vec<Vec<usize>>> {
    let mut checked: Vec<_> = checks.iter().flat_map(|rule| rule.unknowns()).collect();
    checked.sort_unstable();
    checked.dedup();
    let equations: Vec<_> = problem.equations().map(|equation| equation.unknowns()).collect();
    let (mut is_free, mut settles) = (lattice.free_unknowns(), Vec::new());
    loop {
        let mut fewest_free = vec![usize::MAX; is_free.len()];
        for equation in &equations {
            let free_count = equation.iter().filter(|&&unknown| is_free[unknown]).count();
            equation.iter().for_each(|&unknown| fewest_free[unknown] = fewest_free[unknown].min(free_count));
        }
        let priority = |&unknown: &usize| {
            let range = domains.intervals[unknown];
            (!range.is_bounded(), fewest_free[unknown], range.width())
        };
        let Some(pivot) = checked.iter().copied().filter(|&unknown| is_free[unknown]).min_by_key(priority)
        else {
            return Ok(settles);
        };
        lattice.pivot_on(pivot)?;
        let before = std::mem::replace(&mut is_free, lattice.free_unknowns());
        settles.push((0..is_free.len()).filter(|&unknown| before[unknown] && !is_free[unknown]).collect());
    }
}
