//! Optimisation goals: an expression to minimise or maximise, and its parsed form.

use super::{Expression, parser};
use crate::error::Result;

/// An expression whose value picks out the best solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Keep the solutions in which it is least.
    Minimize(String),
    /// Keep those in which it is greatest.
    Maximize(String),
}

/// A goal that has been parsed.
pub(crate) struct Objective {
    /// The expression to minimise: the goal's own, negated if it is to be maximised.
    pub cost: Expression,
    pub is_negated: bool,
}

impl Goal {
    /// The expression as it was written.
    pub fn expression(&self) -> &str {
        let (Self::Minimize(text) | Self::Maximize(text)) = self;
        text
    }

    /// Parses the expression. Errors are reported as in the rule with index `rule`.
    pub(crate) fn parse<'a>(
        &'a self,
        rule: usize,
        words: bool,
        resolve: parser::Resolve<'_, 'a>,
    ) -> Result<Objective> {
        let value = parser::parse_value(self.expression(), rule, words, resolve)?;
        let is_negated = matches!(self, Self::Maximize(_));
        Ok(Objective { cost: if is_negated { Expression::from(0).minus(value)? } else { value }, is_negated })
    }
}
