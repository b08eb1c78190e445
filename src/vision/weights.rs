//! The weights of the search's cost, loaded from `models/weights.json`.
//!
//! They combine the classifiers' outputs with the heatmap and the regularity prior. Those in use were chosen by
//! hand. `models/training/lines/weights.py` can fit them, and needs the terms in the order given here.

use std::sync::LazyLock;

use serde::Deserialize;

pub static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../models/weights.json")).expect("the embedded weights are valid")
});

/// The terms of a span's log odds: the classifier's output, the mean probability less a half, the probability on
/// the weakest fifth, and the agreement of the two detectors.
pub type SideTerms = [f64; 4];
/// The terms of the regularity prior: the number of breaks and loose ends, the number of runs off a plain grid, 1
/// unless the figure is a full grid, and 1 if snapping met a contradiction.
pub type Irregularities = [f64; 4];

/// The weights of the cost. Each is in log odds for one unit of its term.
#[derive(Deserialize)]
pub struct Weights {
    /// Weight of the side classifier's log odds.
    side_classifier: f64,
    /// Weight of the mean probability along a span, less a half.
    mean_probability: f64,
    /// Weight of the probability on a span's weakest fifth.
    weakest_probability: f64,
    /// Weight of both detectors seeing all of a span.
    detector_agreement: f64,
    /// Weight of the meeting classifier's log odds.
    meeting_classifier: f64,
    /// Bias of every meeting, since the lines of a puzzle that nearly meet are mostly meant to.
    meeting_bias: f64,
    /// Cost of each place where a line breaks off or has a loose end.
    line_break: f64,
    /// Cost of each run, unless the runs make a plain grid: many equal cells are no accident.
    irregular_run: f64,
    /// Cost of being anything but a grid that lacks no side.
    not_full_grid: f64,
    /// Cost of having corners and right angles that cannot all be exact.
    contradiction: f64,
}

impl Weights {
    /// The log odds that a span with these terms is a side.
    pub fn side_log_odds(&self, [classifier, mean, weakest, agreement]: SideTerms) -> f64 {
        self.side_classifier * classifier
            + self.mean_probability * mean
            + self.weakest_probability * weakest
            + self.detector_agreement * agreement
    }

    /// The log odds that two corners are one, from the output of the meeting `classifier`.
    pub fn meeting_log_odds(&self, classifier: f64) -> f64 {
        self.meeting_classifier * classifier + self.meeting_bias
    }

    /// The inverse of [`Self::meeting_log_odds`].
    pub fn meeting_term(&self, log_odds: f64) -> f64 {
        (log_odds - self.meeting_bias) / self.meeting_classifier
    }

    /// The cost of the regularity prior.
    pub fn cost(&self, [breaks, runs, not_full_grid, contradictions]: Irregularities) -> f64 {
        self.line_break * breaks
            + self.irregular_run * runs
            + self.not_full_grid * not_full_grid
            + self.contradiction * contradictions
    }
}
