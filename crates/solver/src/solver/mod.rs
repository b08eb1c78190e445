//! Finds every whole-number solution of some rules, exactly.
//!
//! The linear equations are eliminated first, which leaves a space of candidates. The search then
//! walks that space, narrowing ranges as it goes, and checks the other rules in exact fractions.

mod best;
mod bounds;
mod formulas;
mod interval;
mod modular;
mod prune;
mod search;
mod space;

use std::ops::ControlFlow;

pub use best::Best;
use search::{Descent, End};
use space::Space;

use super::error::{PuzzleError, Result, exact};
use super::rules::{Objective, Rule, Sum};
use crate::extent::{Extent, Formulas, Limits};

/// The most values in all the solutions that are listed. Printing this many takes about 400 MB.
const MOST_VALUES: usize = 3_000_000;

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The unknowns, in the order that the values below have.
    pub names: Vec<String>,
    /// How many solutions there are.
    pub extent: Extent,
    /// The solutions that were kept, in rising order. Of endlessly many, none is listed.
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

pub(super) struct Problem {
    pub names: Vec<String>,
    pub rules: Vec<Rule>,
}

/// The steps that are left.
pub(super) struct Effort(pub u64);

impl Effort {
    fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }

    fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

impl Problem {
    pub fn solve(&self, objective: Option<&Objective>, limits: Limits) -> Result<Solutions> {
        let effort = &mut Effort(limits.steps);
        match objective {
            Some(objective) => self.best(objective, limits.listed, effort),
            None => self.all(limits.listed, effort),
        }
    }

    fn all(&self, listed: usize, effort: &mut Effort) -> Result<Solutions> {
        match Descent::new(self, effort).and_then(|search| self.walk(search, listed, effort)) {
            Err(PuzzleError::Overflow) if self.equations().nth(1).is_some() => {
                let (search, is_partial) = Descent::modular(self, effort)?.unzip();
                let solutions = self.walk(search, listed, effort)?;
                let may_be_larger = is_partial == Some(true) && solutions.extent == Extent::Exactly(0);
                exact((!may_be_larger).then_some(solutions))
            }
            solved => solved,
        }
    }

    fn walk(&self, search: Option<Descent>, listed: usize, effort: &mut Effort) -> Result<Solutions> {
        let mut collector = Collector { count: 0, listed: Vec::new(), fixed: vec![None; self.names.len()] };
        let (mut end, mut endless) = (End::Finished, Vec::new());
        if let Some(search) = search {
            endless = search.endless_unknowns();
            let listed = listed.min(MOST_VALUES / self.names.len());
            end = search.run(effort, |values| collector.add(values, listed).map(ControlFlow::Continue))?;
        }

        let Collector { count, mut listed, mut fixed } = collector;
        for (unknown, value) in fixed.iter_mut().enumerate() {
            *value = value.filter(|_| end == End::Finished && !endless[unknown]);
        }
        listed.sort_unstable();
        let extent = if count > 0 && endless.contains(&true) {
            listed.clear();
            Extent::Endless(self.formulas(&fixed, count > 1 || end == End::Stopped)?)
        } else if end == End::Stopped {
            Extent::AtLeast(count)
        } else {
            Extent::Exactly(count)
        };
        Ok(Solutions { names: self.names.clone(), extent, listed, fixed, best: None })
    }

    /// Whether it can be proved, with this effort, that there is no solution.
    pub fn is_impossible(&self, effort: &mut Effort) -> bool {
        self.visit(effort, |_| Ok(ControlFlow::Break(()))) == Ok(End::Finished)
    }

    fn visit(
        &self,
        effort: &mut Effort,
        found: impl FnMut(&[i128]) -> Result<ControlFlow<()>>,
    ) -> Result<End> {
        Descent::new(self, effort)?.map_or(Ok(End::Finished), |search| search.run(effort, found))
    }

    fn equations(&self) -> impl Iterator<Item = &Sum> {
        self.rules.iter().filter_map(Rule::as_equation)
    }

    fn formulas(&self, fixed: &[Option<i64>], restricted: bool) -> Result<Formulas> {
        let pins = fixed.iter().enumerate().filter_map(|(unknown, value)| Some((unknown, (*value)?)));
        let pins: Vec<_> = pins.map(|(unknown, value)| Rule::pin(unknown, value)).collect::<Result<_>>()?;
        let equations = self.equations().chain(pins.iter().filter_map(Rule::as_equation));
        let space = Space::solving(self.names.len(), equations)?;
        formulas::formulas(space.expect("a solution with these values was found"), &self.names, restricted)
    }
}

/// The solutions met so far.
struct Collector {
    count: u64,
    listed: Vec<Vec<i64>>,
    fixed: Vec<Option<i64>>,
}

impl Collector {
    fn add(&mut self, values: &[i128], most_listed: usize) -> Result<()> {
        let values: Vec<i64> = exact(values.iter().map(|&value| value.try_into().ok()).collect())?;
        for (fixed, &value) in self.fixed.iter_mut().zip(&values) {
            *fixed = Some(value).filter(|_| self.count == 0 || *fixed == Some(value));
        }
        self.count += 1;
        if self.listed.len() < most_listed {
            self.listed.push(values);
        }
        Ok(())
    }
}
