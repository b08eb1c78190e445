//! The JSON keys that all solvers share: how many solutions there are, and the best value of a goal.

use serde::Serialize;
use serde_json::Value;

use crate::numbers::{Best, Extent};

/// The JSON keys that give the number of solutions.
#[derive(Debug, Serialize)]
pub(crate) struct Outcome {
    /// Which case this is. It tells a search that was cut short from one with endlessly many solutions.
    outcome: &'static str,
    solution_count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u64>,
}

impl Outcome {
    pub(crate) fn of(extent: &Extent) -> Self {
        let (outcome, solution_count, at_least) = match *extent {
            Extent::Exactly(0) => ("none", Some(0), None),
            Extent::Exactly(1) => ("one", Some(1), None),
            Extent::Exactly(count) => ("several", Some(count), None),
            Extent::AtLeast(found) => ("cut_short", None, Some(found)),
            Extent::Endless(_) => ("endless", None, None),
        };
        Self { outcome, solution_count, at_least }
    }
}

/// The JSON keys that give the value of the goal.
#[derive(Debug, Serialize)]
pub(crate) struct Optimum {
    /// A number, or text such as `7/2`.
    best: Value,
    best_proved: bool,
}

impl Optimum {
    pub(crate) fn of(best: &Best) -> Self {
        let whole = i64::try_from(best.numerator).ok().filter(|_| best.denominator == 1);
        Self { best: whole.map_or_else(|| best.to_string().into(), Value::from), best_proved: best.is_proved }
    }
}
