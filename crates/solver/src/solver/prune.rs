//! Narrows the range of each unknown to what the rules still allow.
//!
//! This only saves time: it never removes a solution, and what is left is checked exactly.

use super::interval::Interval;
use super::{Effort, bounds};
use crate::rules::{Atom, Property, Relation, Rule, Sum};

/// The steps that testing a property takes. Only values of 32 bits are tested here, since larger ones take far more.
const PROPERTY_COST: usize = 10;

/// Some rules, to be applied in passes.
pub(super) struct Pruner<'a> {
    rules: Vec<&'a Rule>,
    /// The steps of effort that one pass takes.
    cost: u64,
}

impl<'a> Pruner<'a> {
    pub fn new(mut rules: Vec<&'a Rule>) -> Self {
        // A repeated value is the likeliest failure, and the quickest to see.
        rules.sort_by_key(|rule| !matches!(rule, Rule::Distinct(_)));
        Self { cost: rules.iter().copied().map(cost).sum::<usize>() as u64, rules }
    }

    /// Narrows the ranges until they settle or the passes run out; `None` if nothing is left.
    pub fn prune(&self, ranges: &mut Ranges, passes: usize, effort: &mut Effort) -> Option<()> {
        for _ in 0..passes {
            ranges.changed = false;
            effort.spend(self.cost);
            self.rules.iter().try_for_each(|rule| ranges.apply(rule))?;
            if !ranges.changed || effort.is_spent() {
                break;
            }
        }
        Some(())
    }
}

/// The steps of effort that applying a rule takes.
fn cost(rule: &Rule) -> usize {
    // Narrowing a nested expression goes over its inner parts again at each level.
    let of_sum = |sum: &Sum| if sum.is_linear() { 1 + sum.size() } else { (2 + sum.size()).pow(2) / 2 };
    match rule {
        Rule::Compare(sum, _) => of_sum(sum),
        Rule::Is(_, sum) => PROPERTY_COST + of_sum(sum),
        Rule::Distinct(sums) => 1 + sums.iter().map(Sum::size).sum::<usize>(),
        Rule::Not(rule) => cost(rule),
        Rule::All(rules) => rules.iter().map(cost).sum(),
        Rule::Any(rules) => rules.iter().map(cost).sum::<usize>() + rules.len() * (1 + involved(rule).len()),
    }
}

/// The unknowns in a rule, once each.
fn involved(rule: &Rule) -> Vec<usize> {
    let mut unknowns = rule.unknowns();
    unknowns.sort_unstable();
    unknowns.dedup();
    unknowns
}

/// The range of each unknown. Every method that narrows gives `None` once nothing is left.
#[derive(Clone)]
pub(super) struct Ranges {
    pub of: Vec<Interval>,
    /// Whether some range has shrunk since this was last cleared.
    changed: bool,
}

impl Ranges {
    pub fn open(unknowns: usize) -> Self {
        Self { of: vec![Interval::ALL; unknowns], changed: false }
    }

    pub fn limit(&mut self, unknown: usize, allowed: Interval) -> Option<()> {
        let narrowed = self.of[unknown].meet(allowed)?;
        self.changed |= narrowed != self.of[unknown];
        self.of[unknown] = narrowed;
        Some(())
    }

    fn apply(&mut self, rule: &Rule) -> Option<()> {
        match rule {
            Rule::Compare(sum, Relation::Equal) => self.narrow(sum, Interval::point(0)),
            Rule::Compare(sum, Relation::Unequal) => (self.span(sum).as_point() != Some(0)).then_some(()),
            Rule::Compare(sum, Relation::Less) if sum.is_whole() => self.narrow(sum, Interval::at_most(-1)),
            Rule::Compare(sum, _) => self.narrow(sum, Interval::at_most(0)),
            Rule::Distinct(sums) => self.separate(sums),
            Rule::Is(property, sum) => {
                self.narrow(sum, self.span_with(*property, sum).meet(Interval::ALL)?)?;
                (self.is(*property, sum) != Some(false)).then_some(())
            }
            Rule::Not(rule) if let Rule::Is(property, sum) = &**rule => {
                (self.is(*property, sum) != Some(true)).then_some(())
            }
            Rule::Not(_) => Some(()),
            Rule::All(rules) => rules.iter().try_for_each(|rule| self.apply(rule)),
            Rule::Any(rules) => self.apply_any(rules, &involved(rule)),
        }
    }

    /// Leaves each of the `unknowns` what at least one of the rules allows it.
    fn apply_any(&mut self, rules: &[Rule], unknowns: &[usize]) -> Option<()> {
        let (before, changed) =
            (Vec::from_iter(unknowns.iter().map(|&unknown| self.of[unknown])), self.changed);
        let mut allowed = vec![None::<Interval>; unknowns.len()];
        let mut is_possible = false;
        for rule in rules {
            let fits = self.apply(rule).is_some();
            is_possible |= fits;
            for ((&unknown, &before), allowed) in unknowns.iter().zip(&before).zip(&mut allowed) {
                let narrowed = std::mem::replace(&mut self.of[unknown], before);
                if fits {
                    *allowed = Some(allowed.map_or(narrowed, |allowed| allowed.hull(narrowed)));
                }
            }
        }
        self.changed = changed;
        if !is_possible {
            return None;
        }
        unknowns.iter().zip(allowed).try_for_each(|(&unknown, allowed)| self.limit(unknown, allowed?))
    }

    /// A range that holds those values of `sum` that have the property. Its ends may cross.
    fn span_with(&self, property: Property, sum: &Sum) -> Interval {
        let span = self.span(sum);
        match property {
            Property::Prime => Interval::at_least(2),
            Property::Power(times) if span.is_bounded() && span.high >= 0 => {
                let Interval { low, high } = span.root(times);
                Interval::new(low.saturating_pow(times), high.saturating_pow(times))
            }
            Property::Power(times) if times.is_multiple_of(2) => Interval::at_least(0),
            Property::Power(_) => Interval::ALL,
        }
    }

    /// Whether `sum` has the property, if that is quick to see.
    fn is(&self, property: Property, sum: &Sum) -> Option<bool> {
        let value = self.span(sum).as_point().filter(|&value| value <= u32::MAX.into())?;
        property.is_of(&value, &mut 0).ok()
    }

    /// No value may be taken twice, and whole numbers need room for all of them.
    fn separate(&mut self, sums: &[Sum]) -> Option<()> {
        let spans = self.spans(sums);
        let mut taken: Vec<_> = spans.iter().filter_map(|span| span.as_point()).collect();
        taken.sort_unstable();
        let room = spans.iter().copied().reduce(Interval::hull)?.width();
        let crowded = room < sums.len() as u128 - 1 && sums.iter().all(Sum::is_whole);
        if crowded || taken.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        for (sum, span) in sums.iter().zip(spans).filter(|(_, span)| span.as_point().is_none()) {
            let is_free = |value: &i128| taken.binary_search(value).is_err();
            let mut values = span.low..=span.high;
            if !(is_free(&span.low) && is_free(&span.high)) && sum.is_whole() {
                self.narrow(sum, Interval::new(values.clone().find(is_free)?, values.rfind(is_free)?))?;
            }
        }
        Some(())
    }

    /// A range that holds every value that `sum` can take.
    pub fn span(&self, sum: &Sum) -> Interval {
        let terms = sum.terms.iter().map(|term| self.term_span(term));
        terms.fold(Interval::point(sum.constant), |a, b| a + b).over(Interval::point(sum.divisor), false)
    }

    fn spans(&self, sums: &[Sum]) -> Vec<Interval> {
        sums.iter().map(|sum| self.span(sum)).collect()
    }

    fn term_span(&self, (coefficient, atom): &(i128, Atom)) -> Interval {
        let span = match atom {
            Atom::Unknown(index) => self.of[*index],
            Atom::Product(pair) => self.span(&pair[0]) * self.span(&pair[1]),
            Atom::Quotient(pair) => self.span(&pair[0]).over(self.span(&pair[1]), false),
            Atom::Power(pair) => self.span(&pair[0]).power(self.span(&pair[1])),
            Atom::Call(function, arguments) => {
                bounds::of_value(*function, &self.spans(arguments), atom.is_whole())
            }
        };
        span * Interval::point(*coefficient)
    }

    /// Makes `sum` lie in `target`: each term must fit in what the others leave.
    fn narrow(&mut self, sum: &Sum, target: Interval) -> Option<()> {
        let mut left = target * Interval::point(sum.divisor) - Interval::point(sum.constant);
        let mut spans = vec![(Interval::ALL, Interval::ALL); sum.terms.len()];
        let mut later = Interval::point(0);
        for (term, spans) in sum.terms.iter().zip(&mut spans).rev() {
            *spans = (self.term_span(term), later);
            later = later + spans.0;
        }
        later.meet(left)?;
        for ((coefficient, atom), (own, later)) in sum.terms.iter().zip(spans) {
            let allowed = own.meet(left - later)?;
            if allowed != own {
                self.narrow_atom(atom, allowed.over(Interval::point(*coefficient), atom.is_whole()))?;
            }
            left = left - own;
        }
        Some(())
    }

    fn narrow_atom(&mut self, atom: &Atom, target: Interval) -> Option<()> {
        let target = target.meet(Interval::ALL)?;
        match atom {
            Atom::Unknown(index) => self.limit(*index, target),
            Atom::Product(pair) => [[0, 1], [1, 0]].into_iter().try_for_each(|[own, other]| {
                let mut allowed = target.over(self.span(&pair[other]), pair[own].is_whole());
                // A whole factor of a number other than zero is no larger than that number.
                if allowed == Interval::ALL && atom.is_whole() && !target.contains(0) {
                    allowed = target.hull(-target);
                }
                self.narrow(&pair[own], allowed.meet(Interval::ALL)?)
            }),
            Atom::Quotient(pair) => self.narrow(&pair[0], target * self.span(&pair[1])),
            Atom::Power(pair) => match u32::try_from(pair[1].constant) {
                Ok(times @ 1..) if atom.is_whole() => self.narrow_base(&pair[0], times, target),
                _ => Some(()),
            },
            Atom::Call(function, arguments) => {
                let (spans, is_whole) = (self.spans(arguments), atom.is_whole());
                arguments.iter().enumerate().try_for_each(|(place, argument)| {
                    let allowed = bounds::of_argument(*function, &spans, place, target, is_whole);
                    self.narrow(argument, allowed.meet(spans[place])?)
                })
            }
        }
    }

    fn narrow_base(&mut self, base: &Sum, times: u32, target: Interval) -> Option<()> {
        let (span, root) = (self.span(base), target.root(times));
        let negative = times.is_multiple_of(2).then(|| span.meet(-root)).flatten();
        self.narrow(base, span.meet(root).into_iter().chain(negative).reduce(Interval::hull)?)
    }
}
