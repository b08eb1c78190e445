//! Finds every integer solution of a [`Problem`], exactly, and returns them as [`Solutions`].
//!
//! 1. [`lattice`] eliminates the linear equations, leaving a lattice of candidates (see also [`modular`]).
//! 2. [`search`] walks the lattice and checks the other rules.
//! 3. [`propagate`] narrows the unknowns' domains along the way, with [`interval`] and [`function_bounds`].
//! 4. [`optimise`] repeats the search for a goal, and [`formulas`] describes infinitely many solutions.

mod formulas;
mod function_bounds;
mod interval;
mod lattice;
mod modular;
mod optimise;
mod propagate;
mod search;

use std::ops::ControlFlow;

use lattice::Lattice;
pub use optimise::Best;
use search::{Search, SearchEnd};

use super::error::{PuzzleError, Result, or_overflow};
use super::rules::{Expression, Objective, Rule};
use crate::extent::{Extent, Formulas, Limits};

/// Largest number of values over all listed solutions. Printing this many takes about 400 MB, so a higher value costs
/// memory; a lower one shortens long lists.
const MAX_LISTED_VALUES: usize = 3_000_000;

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The unknowns, in the order that the values below have.
    pub names: Vec<String>,
    /// How many solutions there are.
    pub extent: Extent,
    /// The solutions that were kept, in ascending order. None is listed if there are infinitely many.
    pub listed: Vec<Vec<i64>>,
    /// The value of each unknown that is proved the same in every solution.
    pub fixed: Vec<Option<i64>>,
    /// The value of the goal in each of these solutions, if there is a goal and a solution.
    pub best: Option<Best>,
}

impl Solutions {
    fn none(names: &[String]) -> Self {
        let fixed = vec![None; names.len()];
        Self { names: names.to_vec(), extent: Extent::Exactly(0), listed: Vec::new(), fixed, best: None }
    }
}

/// Named unknowns and the rules on them. The rules refer to an unknown by its index in `names`.
pub(super) struct Problem {
    pub names: Vec<String>,
    pub rules: Vec<Rule>,
}

/// The number of search steps that are left.
pub(super) struct StepBudget(pub u64);

impl StepBudget {
    fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }

    fn is_exhausted(&self) -> bool {
        self.0 == 0
    }
}

impl Problem {
    pub fn solve(&self, objective: Option<&Objective>, limits: Limits) -> Result<Solutions> {
        let budget = &mut StepBudget(limits.steps);
        match objective {
            Some(objective) => self.optimal_solutions(objective, limits.listed, budget),
            None => self.all_solutions(limits.listed, budget),
        }
    }

    /// Finds all solutions, falling back on modular elimination if exact elimination overflows.
    fn all_solutions(&self, listed: usize, budget: &mut StepBudget) -> Result<Solutions> {
        match Search::new(self, budget).and_then(|search| self.collect_solutions(search, listed, budget)) {
            Err(PuzzleError::Overflow) if self.equations().nth(1).is_some() => {
                let (search, is_partial) = Search::modular(self, budget)?.unzip();
                let solutions = self.collect_solutions(search, listed, budget)?;
                let may_be_larger = is_partial == Some(true) && solutions.extent == Extent::Exactly(0);
                or_overflow((!may_be_larger).then_some(solutions))
            }
            solved => solved,
        }
    }

    /// Runs a search and gathers its results. `None` is a search already known to find nothing.
    fn collect_solutions(
        &self,
        search: Option<Search>,
        listed: usize,
        budget: &mut StepBudget,
    ) -> Result<Solutions> {
        let mut collector = Collector { count: 0, listed: Vec::new(), fixed: vec![None; self.names.len()] };
        let (mut end, mut unbounded) = (SearchEnd::Finished, Vec::new());
        if let Some(search) = search {
            unbounded = search.unbounded_unknowns();
            let listed = listed.min(MAX_LISTED_VALUES / self.names.len());
            end = search.run(budget, |values| collector.add(values, listed).map(ControlFlow::Continue))?;
        }

        let Collector { count, mut listed, mut fixed } = collector;
        for (unknown, value) in fixed.iter_mut().enumerate() {
            *value = value.filter(|_| end == SearchEnd::Finished && !unbounded[unknown]);
        }
        listed.sort_unstable();
        let extent = if count > 0 && unbounded.contains(&true) {
            listed.clear();
            Extent::Endless(self.formulas(&fixed, count > 1 || end == SearchEnd::Stopped)?)
        } else if end == SearchEnd::Stopped {
            Extent::AtLeast(count)
        } else {
            Extent::Exactly(count)
        };
        Ok(Solutions { names: self.names.clone(), extent, listed, fixed, best: None })
    }

    /// Whether it can be proved within the budget that there is no solution.
    pub fn is_impossible(&self, budget: &mut StepBudget) -> bool {
        self.visit(budget, |_| Ok(ControlFlow::Break(()))) == Ok(SearchEnd::Finished)
    }

    /// Calls `found` with each solution, until it breaks or the budget runs out.
    fn visit(
        &self,
        budget: &mut StepBudget,
        found: impl FnMut(&[i128]) -> Result<ControlFlow<()>>,
    ) -> Result<SearchEnd> {
        Search::new(self, budget)?.map_or(Ok(SearchEnd::Finished), |search| search.run(budget, found))
    }

    fn equations(&self) -> impl Iterator<Item = &Expression> {
        self.rules.iter().filter_map(Rule::as_equation)
    }

    /// Describes the solutions of the linear equations in which the `fixed` unknowns have their values.
    fn formulas(&self, fixed: &[Option<i64>], restricted: bool) -> Result<Formulas> {
        let fixed_rules = fixed.iter().enumerate().filter_map(|(unknown, value)| Some((unknown, (*value)?)));
        let fixed_rules: Vec<_> =
            fixed_rules.map(|(unknown, value)| Rule::fix_value(unknown, value)).collect::<Result<_>>()?;
        let equations = self.equations().chain(fixed_rules.iter().filter_map(Rule::as_equation));
        let lattice = Lattice::from_equations(self.names.len(), equations)?;
        formulas::formulas(lattice.expect("a solution with these values was found"), &self.names, restricted)
    }
}

/// Counts the solutions found so far, keeps the first ones, and tracks which unknowns have had only one value.
struct Collector {
    count: u64,
    listed: Vec<Vec<i64>>,
    fixed: Vec<Option<i64>>,
}

impl Collector {
    fn add(&mut self, values: &[i128], max_listed: usize) -> Result<()> {
        let values: Vec<i64> = or_overflow(values.iter().map(|&value| value.try_into().ok()).collect())?;
        for (fixed, &value) in self.fixed.iter_mut().zip(&values) {
            *fixed = Some(value).filter(|_| self.count == 0 || *fixed == Some(value));
        }
        self.count += 1;
        if self.listed.len() < max_listed {
            self.listed.push(values);
        }
        Ok(())
    }
}
