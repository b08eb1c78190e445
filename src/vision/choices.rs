//! Makes and records the yes-or-no choices of one reading.
//!
//! Every stage that meets something uncertain asks [`Choices`], and gives the log odds of yes. The answer follows
//! those odds, unless the user has answered or the search has forced it. Close choices are recorded, so that the
//! search can try them the other way. The [search](super::search) looks for the reading of lowest cost, which weighs
//! the odds of its choices against how regular the resulting figure is.

use super::constraints::UserConstraints;
use crate::reading::{Choice, ChoiceKind, ChoiceLocation};
use gridcount_figure::geometry::Segment;

/// Extra cost, in log odds, below which an alternative reading is a doubt. A higher value makes more right answers
/// unsure; a lower one makes more wrong answers sure.
pub const DOUBT_MARGIN: f64 = 2.0;
/// Size of log odds below which a choice is *open*: recorded, so that the search may flip it. A higher value costs
/// time; with a lower one, the search cannot undo a fairly confident mistake even if the figure would be more regular.
pub const MAX_OPEN_LOG_ODDS: f64 = 2.0 * DOUBT_MARGIN;
/// Factor, either way, within which a measurement is so near its tolerance that it is a doubt. A higher value
/// doubts clear lengths and angles; a lower one decides close ones silently.
const DOUBTFUL_TOLERANCE_FACTOR: f64 = 1.42;

/// The log odds that what was `measured` is truly within a `tolerance`. They are zero at the tolerance, and rise by
/// [`DOUBT_MARGIN`] each time the measurement shrinks by [`DOUBTFUL_TOLERANCE_FACTOR`].
pub fn log_odds_within(measured: f64, tolerance: f64) -> f64 {
    DOUBT_MARGIN * (libm::log(tolerance / measured.max(0.0)) / libm::log(DOUBTFUL_TOLERANCE_FACTOR))
}

/// Answers the choices of one reading, and records the open ones.
#[derive(Clone, Default)]
pub struct Choices<'a> {
    constraints: Option<&'a UserConstraints>,
    /// The answers that the search is trying, which overrule the odds.
    forced: &'a [Choice],
    /// The choices so far that are open or forced. Those that the user has answered are not among them.
    pub made: Vec<Choice>,
}

impl<'a> Choices<'a> {
    /// Starts a reading under the user's `constraints`, with some choices `forced`. If one is forced twice, the
    /// later holds.
    pub fn new(constraints: &'a UserConstraints, forced: &'a [Choice]) -> Self {
        Self { constraints: Some(constraints), forced, made: Vec::new() }
    }

    /// Makes a choice whose answer is yes with the given `log_odds`, and returns the answer.
    pub fn decide(&mut self, kind: ChoiceKind, location: impl Into<ChoiceLocation>, log_odds: f64) -> bool {
        self.resolve(Choice::new(kind, location, log_odds))
    }

    /// Like [`Self::decide`]. If the choice `is_ambiguous`, people may disagree on it, and it is a doubt whatever
    /// its log odds.
    pub fn decide_ambiguous(
        &mut self,
        kind: ChoiceKind,
        location: impl Into<ChoiceLocation>,
        log_odds: f64,
        is_ambiguous: bool,
    ) -> bool {
        self.resolve(Choice { is_ambiguous, ..Choice::new(kind, location, log_odds) })
    }

    /// Whether the choice of that `kind` at `place` is forced, either way.
    pub fn is_forced(&self, kind: ChoiceKind, place: Segment) -> bool {
        self.forced.iter().any(|forced_choice| forced_choice.is_same(&Choice::new(kind, place, 0.0)))
    }

    /// Answers `choice` from the user's constraints, or else the forced choices, or else its log odds.
    fn resolve(&mut self, mut choice: Choice) -> bool {
        if let Some(answer) =
            self.constraints.and_then(|constraints| constraints.answer(choice.kind, choice.place))
        {
            return answer;
        }
        let forced_choice = self.forced.iter().rfind(|forced_choice| forced_choice.is_same(&choice));
        choice.is_yes = forced_choice.map_or(choice.is_yes, |forced_choice| forced_choice.is_yes);
        let is_made = |made: &Choice| made.is_same(&choice) && made.is_yes == choice.is_yes;
        let is_open =
            choice.log_odds.abs() < MAX_OPEN_LOG_ODDS || choice.is_ambiguous || forced_choice.is_some();
        // Sides are many, and each is decided only once, so they skip the check for a repeat.
        let is_repeat = || choice.kind != ChoiceKind::Side && self.made.iter().any(is_made);
        if is_open && !is_repeat() {
            self.made.push(choice);
        }
        choice.is_yes
    }

    /// Chooses whether what was `measured` is within a `tolerance`. One place may be measured in many ways, so a
    /// forced choice there applies only to the measurements that are close.
    pub fn is_within_tolerance(
        &mut self,
        measured: f64,
        tolerance: f64,
        kind: ChoiceKind,
        location: impl Into<ChoiceLocation>,
    ) -> bool {
        let log_odds = log_odds_within(measured, tolerance);
        if log_odds.abs() < MAX_OPEN_LOG_ODDS {
            self.decide(kind, location, log_odds)
        } else {
            log_odds > 0.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcount_figure::geometry::Point;

    #[test]
    fn a_forced_choice_overrules_any_odds_at_its_place_and_none_elsewhere() {
        let [here, there] = [0.0, 50.0].map(|x| Segment::zero_length(Point::new(x, 0.0)));
        let constraints = UserConstraints::default();
        // Log odds of zero give the answer no.
        let forced = [Choice::new(ChoiceKind::Side, here, 0.0)];
        let mut choices = Choices::new(&constraints, &forced);
        assert!(!choices.decide(ChoiceKind::Side, here, 20.0));
        assert!(
            choices.decide(ChoiceKind::Side, there, 20.0) && choices.decide(ChoiceKind::Meeting, here, 20.0)
        );
        assert!(matches!(choices.made[..], [only] if only.is_against_odds()));
    }

    #[test]
    fn only_a_measurement_near_its_tolerance_is_an_open_choice() {
        let mut choices = Choices::default();
        let allowed = [0.0, 0.2, 1.1, 5.0].map(|measured| {
            choices.is_within_tolerance(
                measured,
                1.0,
                ChoiceKind::Parallel,
                Segment::zero_length(Point::default()),
            )
        });
        assert_eq!(allowed, [true, true, false, false]);
        assert!(matches!(choices.made[..], [only] if (-DOUBT_MARGIN..0.0).contains(&only.log_odds)));
    }
}
