//! The weights of the search's cost. `models/training/lines/weights.py` fits them, and needs the terms in this order.

use std::sync::LazyLock;

use serde::Deserialize;

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/weights.json")).expect("the embedded weights are valid")
});

/// What speaks for a span being a side: the classifier's log odds, and the terms that [`Weights`] names after it.
pub type SideTerms = [f64; 4];
/// What is irregular in a reading: its gaps, runs, holes and contradictions.
pub type Irregularities = [f64; 4];

/// Each is in log odds for one unit of its term.
#[derive(Deserialize)]
pub struct Weights {
    /// Of the side classifier's log odds.
    side: f64,
    /// Of the network's map along a span, less a half.
    map: f64,
    /// Of that map where it is weakest.
    unbroken: f64,
    /// Of both detectors seeing all of the span.
    agreement: f64,
    /// Of the meeting classifier's log odds.
    meeting: f64,
    /// Added to every meeting, since lines of a puzzle that nearly meet are mostly meant to.
    meant: f64,
    /// Of each place where a line breaks off, or ends loosely.
    gap: f64,
    /// Of each run, unless they make a plain grid: many equal cells are no accident.
    run: f64,
    /// Of anything but a grid that lacks no side.
    hole: f64,
    /// Of meetings and right angles that cannot all be exact.
    contradiction: f64,
}

impl Weights {
    pub fn side_log_odds(&self, [classifier, map, unbroken, agreement]: SideTerms) -> f64 {
        self.side * classifier + self.map * map + self.unbroken * unbroken + self.agreement * agreement
    }

    /// From the log odds that the `classifier` gives.
    pub fn meeting_log_odds(&self, classifier: f64) -> f64 {
        self.meeting * classifier + self.meant
    }

    /// The inverse of [`Self::meeting_log_odds`].
    pub fn meeting_term(&self, log_odds: f64) -> f64 {
        (log_odds - self.meant) / self.meeting
    }

    pub fn cost(&self, [gaps, runs, holes, contradictions]: Irregularities) -> f64 {
        self.gap * gaps + self.run * runs + self.hole * holes + self.contradiction * contradictions
    }
}
