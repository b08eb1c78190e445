//! Constraint propagation: narrows the domain (an interval) of each unknown to what the rules still allow.
//!
//! It never removes a solution, and the candidates that are left are checked exactly. It also gives the search the
//! finite bounds that it needs.

use super::interval::Interval;
use super::{StepBudget, function_bounds};
use crate::rules::{Atom, Expression, Property, Relation, Rule};

/// Steps charged for testing a property, which is done here only for 32-bit values. A higher value stops searches for
/// primes sooner; a lower one lets them run longer than the step limit suggests.
const PROPERTY_COST_STEPS: usize = 10;

/// Rules that are applied to the domains in repeated passes.
pub(super) struct Propagator<'a> {
    rules: Vec<&'a Rule>,
    /// The steps charged for one pass.
    cost: u64,
}

impl<'a> Propagator<'a> {
    pub fn new(mut rules: Vec<&'a Rule>) -> Self {
        // A repeated value is the likeliest failure, and the quickest to see.
        rules.sort_by_key(|rule| !matches!(rule, Rule::Distinct(_)));
        Self { cost: rules.iter().copied().map(cost).sum::<usize>() as u64, rules }
    }

    /// Narrows the domains until they stop changing or the passes run out. Returns `None` if one becomes empty.
    pub fn propagate(&self, domains: &mut Domains, passes: usize, budget: &mut StepBudget) -> Option<()> {
        for _ in 0..passes {
            domains.changed = false;
            budget.spend(self.cost);
            self.rules.iter().try_for_each(|rule| domains.apply(rule))?;
            if !domains.changed || budget.is_exhausted() {
                break;
            }
        }
        Some(())
    }
}

/// The steps charged for applying a rule once.
fn cost(rule: &Rule) -> usize {
    // Narrowing a nested expression goes over its inner parts again at each level.
    let expression_cost = |expression: &Expression| {
        if expression.is_linear() { 1 + expression.size() } else { (2 + expression.size()).pow(2) / 2 }
    };
    match rule {
        Rule::Compare(expression, _) => expression_cost(expression),
        Rule::HasProperty(_, expression) => PROPERTY_COST_STEPS + expression_cost(expression),
        Rule::Distinct(expressions) => 1 + expressions.iter().map(Expression::size).sum::<usize>(),
        Rule::Not(rule) => cost(rule),
        Rule::All(rules) => rules.iter().map(cost).sum(),
        Rule::Any(rules) => {
            rules.iter().map(cost).sum::<usize>() + rules.len() * (1 + distinct_unknowns(rule).len())
        }
    }
}

/// The unknowns in a rule, once each.
fn distinct_unknowns(rule: &Rule) -> Vec<usize> {
    let mut unknowns = rule.unknowns();
    unknowns.sort_unstable();
    unknowns.dedup();
    unknowns
}

/// The domain of each unknown. Every method that narrows returns `None` if a domain becomes empty.
#[derive(Clone)]
pub(super) struct Domains {
    pub intervals: Vec<Interval>,
    /// Whether some range has shrunk since this was last cleared.
    changed: bool,
}

impl Domains {
    pub fn unbounded(unknowns: usize) -> Self {
        Self { intervals: vec![Interval::ALL; unknowns], changed: false }
    }

    /// Intersects an unknown's domain with `allowed`.
    pub fn restrict(&mut self, unknown: usize, allowed: Interval) -> Option<()> {
        let narrowed = self.intervals[unknown].intersect(allowed)?;
        self.changed |= narrowed != self.intervals[unknown];
        self.intervals[unknown] = narrowed;
        Some(())
    }

    fn apply(&mut self, rule: &Rule) -> Option<()> {
        match rule {
            Rule::Compare(expression, Relation::Equal) => self.narrow(expression, Interval::point(0)),
            Rule::Compare(expression, Relation::NotEqual) => {
                (self.bounds_of(expression).as_point() != Some(0)).then_some(())
            }
            Rule::Compare(expression, Relation::Less) if expression.is_integer() => {
                self.narrow(expression, Interval::at_most(-1))
            }
            Rule::Compare(expression, _) => self.narrow(expression, Interval::at_most(0)),
            Rule::Distinct(expressions) => self.apply_distinct(expressions),
            Rule::HasProperty(property, expression) => {
                let allowed = self.bounds_with_property(*property, expression).intersect(Interval::ALL)?;
                self.narrow(expression, allowed)?;
                (self.has_property(*property, expression) != Some(false)).then_some(())
            }
            Rule::Not(rule) if let Rule::HasProperty(property, expression) = &**rule => {
                (self.has_property(*property, expression) != Some(true)).then_some(())
            }
            Rule::Not(_) => Some(()),
            Rule::All(rules) => rules.iter().try_for_each(|rule| self.apply(rule)),
            Rule::Any(rules) => self.apply_any(rules, &distinct_unknowns(rule)),
        }
    }

    /// Narrows each of the `unknowns` to the hull of what the alternative `rules` allow it.
    fn apply_any(&mut self, rules: &[Rule], unknowns: &[usize]) -> Option<()> {
        let before: Vec<_> = unknowns.iter().map(|&unknown| self.intervals[unknown]).collect();
        let changed = self.changed;
        let mut allowed = vec![None::<Interval>; unknowns.len()];
        let mut is_possible = false;
        for rule in rules {
            let fits = self.apply(rule).is_some();
            is_possible |= fits;
            for ((&unknown, &before), allowed) in unknowns.iter().zip(&before).zip(&mut allowed) {
                let narrowed = std::mem::replace(&mut self.intervals[unknown], before);
                if fits {
                    *allowed = Some(allowed.map_or(narrowed, |allowed| allowed.hull(narrowed)));
                }
            }
        }
        self.changed = changed;
        if !is_possible {
            return None;
        }
        unknowns.iter().zip(allowed).try_for_each(|(&unknown, allowed)| self.restrict(unknown, allowed?))
    }

    /// An interval that contains those values of `expression` that have the property. It may be empty.
    fn bounds_with_property(&self, property: Property, expression: &Expression) -> Interval {
        let interval = self.bounds_of(expression);
        match property {
            Property::Prime => Interval::at_least(2),
            Property::Power(exponent) if interval.is_bounded() && interval.high >= 0 => {
                let Interval { low, high } = interval.root(exponent);
                Interval::new(low.saturating_pow(exponent), high.saturating_pow(exponent))
            }
            Property::Power(exponent) if exponent.is_multiple_of(2) => Interval::at_least(0),
            Property::Power(_) => Interval::ALL,
        }
    }

    /// Whether `expression` has the property, if its value is already fixed and small enough to test quickly.
    fn has_property(&self, property: Property, expression: &Expression) -> Option<bool> {
        let value = self.bounds_of(expression).as_point().filter(|&value| value <= u32::MAX.into())?;
        property.holds_for(&value, &mut 0).ok()
    }

    /// Propagates an all-different rule: fixed values must differ, there must be enough integers for all, and values
    /// that are taken are trimmed from the ends of the other intervals.
    fn apply_distinct(&mut self, expressions: &[Expression]) -> Option<()> {
        let all_bounds = self.bounds_of_each(expressions);
        let mut taken: Vec<_> = all_bounds.iter().filter_map(|interval| interval.as_point()).collect();
        taken.sort_unstable();
        let room = all_bounds.iter().copied().reduce(Interval::hull)?.width();
        let too_few_values =
            room < expressions.len() as u128 - 1 && expressions.iter().all(Expression::is_integer);
        if too_few_values || taken.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        for (expression, interval) in
            expressions.iter().zip(all_bounds).filter(|(_, interval)| interval.as_point().is_none())
        {
            let is_free = |value: &i128| taken.binary_search(value).is_err();
            let mut values = interval.low..=interval.high;
            if !(is_free(&interval.low) && is_free(&interval.high)) && expression.is_integer() {
                let trimmed = Interval::new(values.clone().find(is_free)?, values.rfind(is_free)?);
                self.narrow(expression, trimmed)?;
            }
        }
        Some(())
    }

    /// A range that holds every value that `expression` can take.
    pub fn bounds_of(&self, expression: &Expression) -> Interval {
        let terms = expression.terms.iter().map(|term| self.bounds_of_term(term));
        terms
            .fold(Interval::point(expression.constant), |a, b| a + b)
            .divided_by(Interval::point(expression.divisor), false)
    }

    fn bounds_of_each(&self, expressions: &[Expression]) -> Vec<Interval> {
        expressions.iter().map(|expression| self.bounds_of(expression)).collect()
    }

    fn bounds_of_term(&self, (coefficient, atom): &(i128, Atom)) -> Interval {
        let interval = match atom {
            Atom::Unknown(index) => self.intervals[*index],
            Atom::Product(pair) => self.bounds_of(&pair[0]) * self.bounds_of(&pair[1]),
            Atom::Quotient(pair) => self.bounds_of(&pair[0]).divided_by(self.bounds_of(&pair[1]), false),
            Atom::Power(pair) => self.bounds_of(&pair[0]).power(self.bounds_of(&pair[1])),
            Atom::Call(function, arguments) => {
                function_bounds::of_value(*function, &self.bounds_of_each(arguments), atom.is_integer())
            }
        };
        interval * Interval::point(*coefficient)
    }

    /// Narrows the domains so that `expression` can lie in `target`: each term must fit in what the other terms leave.
    fn narrow(&mut self, expression: &Expression, target: Interval) -> Option<()> {
        let mut remaining =
            target * Interval::point(expression.divisor) - Interval::point(expression.constant);
        // For each term, its own bounds and those of the sum of the terms after it.
        let mut all_bounds = vec![(Interval::ALL, Interval::ALL); expression.terms.len()];
        let mut later_terms = Interval::point(0);
        for (term, entry) in expression.terms.iter().zip(&mut all_bounds).rev() {
            let term_bounds = self.bounds_of_term(term);
            *entry = (term_bounds, later_terms);
            later_terms = later_terms + term_bounds;
        }
        later_terms.intersect(remaining)?;
        for ((coefficient, atom), (term_bounds, later_terms)) in expression.terms.iter().zip(all_bounds) {
            let allowed = term_bounds.intersect(remaining - later_terms)?;
            if allowed != term_bounds {
                self.narrow_atom(atom, allowed.divided_by(Interval::point(*coefficient), atom.is_integer()))?;
            }
            remaining = remaining - term_bounds;
        }
        Some(())
    }

    fn narrow_atom(&mut self, atom: &Atom, target: Interval) -> Option<()> {
        let target = target.intersect(Interval::ALL)?;
        match atom {
            Atom::Unknown(index) => self.restrict(*index, target),
            Atom::Product(pair) => [[0, 1], [1, 0]].into_iter().try_for_each(|[this, other]| {
                let mut allowed = target.divided_by(self.bounds_of(&pair[other]), pair[this].is_integer());
                // A whole factor of a number other than zero is no larger than that number.
                if allowed == Interval::ALL && atom.is_integer() && !target.contains(0) {
                    allowed = target.hull(-target);
                }
                self.narrow(&pair[this], allowed.intersect(Interval::ALL)?)
            }),
            Atom::Quotient(pair) => self.narrow(&pair[0], target * self.bounds_of(&pair[1])),
            Atom::Power(pair) => match u32::try_from(pair[1].constant) {
                Ok(exponent @ 1..) if atom.is_integer() => self.narrow_base(&pair[0], exponent, target),
                _ => Some(()),
            },
            Atom::Call(function, arguments) => {
                let (all_bounds, is_integer) = (self.bounds_of_each(arguments), atom.is_integer());
                arguments.iter().enumerate().try_for_each(|(index, argument)| {
                    let allowed =
                        function_bounds::of_argument(*function, &all_bounds, index, target, is_integer);
                    self.narrow(argument, allowed.intersect(all_bounds[index])?)
                })
            }
        }
    }

    /// Narrows `base` so that its power can lie in `target`.
    fn narrow_base(&mut self, base: &Expression, exponent: u32, target: Interval) -> Option<()> {
        let (interval, root) = (self.bounds_of(base), target.root(exponent));
        let negative = exponent.is_multiple_of(2).then(|| interval.intersect(-root)).flatten();
        self.narrow(base, interval.intersect(root).into_iter().chain(negative).reduce(Interval::hull)?)
    }
}
