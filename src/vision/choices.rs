//! Every doubtful thing in a reading is a choice, with odds. A reading follows the odds, except where it is pinned.
//!
//! All odds and costs in `vision` are natural logarithms.

use super::known::Known;
use crate::reading::{Choice, Matter, Subject};
use gridcount_figure::geometry::Segment;

/// A rival that costs less than this much more than the reading is a doubt. docs/method.md says how it was chosen.
pub const MARGIN: f64 = 2.0;
/// A choice with greater odds either way is closed: no gain in regularity would pay for it.
pub const OPEN: f64 = 2.0 * MARGIN;
/// A measurement is a doubt within this factor of its tolerance, either way.
const CLOSE: f64 = 1.42;

/// The log odds that what was `measured` is truly within a `tolerance`.
pub fn log_odds_within(measured: f64, tolerance: f64) -> f64 {
    MARGIN * (libm::log(tolerance / measured.max(0.0)) / libm::log(CLOSE))
}

#[derive(Clone, Default)]
pub struct Choices<'a> {
    known: Option<&'a Known>,
    pins: &'a [Choice],
    /// Those that are open or pinned. What is known is no choice.
    pub made: Vec<Choice>,
}

impl<'a> Choices<'a> {
    /// Of two pins on one choice, the later holds.
    pub fn new(known: &'a Known, pins: &'a [Choice]) -> Self {
        Self { known: Some(known), pins, made: Vec::new() }
    }

    pub fn decide(&mut self, matter: Matter, subject: impl Into<Subject>, odds: f64) -> bool {
        self.make(Choice::new(matter, subject, odds))
    }

    /// Decides a matter on which people may disagree, if it `is_arguable`. That is a doubt whatever its odds.
    pub fn argue(
        &mut self,
        matter: Matter,
        subject: impl Into<Subject>,
        odds: f64,
        is_arguable: bool,
    ) -> bool {
        self.make(Choice { is_arguable, ..Choice::new(matter, subject, odds) })
    }

    /// Whether a pin holds the choice about `matter` at `place`, either way.
    pub fn is_pinned(&self, matter: Matter, place: Segment) -> bool {
        self.pins.iter().any(|pin| pin.is_same(&Choice::new(matter, place, 0.0)))
    }

    fn make(&mut self, mut choice: Choice) -> bool {
        if let Some(answer) = self.known.and_then(|known| known.answer(choice.matter, choice.place)) {
            return answer;
        }
        let pin = self.pins.iter().rfind(|pin| pin.is_same(&choice));
        choice.is_yes = pin.map_or(choice.is_yes, |pin| pin.is_yes);
        let is_made = |made: &Choice| made.is_same(&choice) && made.is_yes == choice.is_yes;
        let is_open = choice.odds.abs() < OPEN || choice.is_arguable || pin.is_some();
        if is_open && (choice.matter == Matter::Side || !self.made.iter().any(is_made)) {
            self.made.push(choice);
        }
        choice.is_yes
    }

    /// Whether what was `measured` is within a `tolerance`. One place may be measured in many ways, so a pin there
    /// holds only for the measurements that are close.
    pub fn allows(
        &mut self,
        measured: f64,
        tolerance: f64,
        matter: Matter,
        subject: impl Into<Subject>,
    ) -> bool {
        let odds = log_odds_within(measured, tolerance);
        if odds.abs() < OPEN { self.decide(matter, subject, odds) } else { odds > 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gridcount_figure::geometry::Point;

    #[test]
    fn a_pin_overrules_any_odds_at_its_place_and_none_elsewhere() {
        let [here, there] = [0.0, 50.0].map(|x| Segment::spot(Point::new(x, 0.0)));
        let (known, pins) = (Known::default(), [Choice::new(Matter::Side, here, 0.0)]);
        let mut choices = Choices::new(&known, &pins);
        assert!(!choices.decide(Matter::Side, here, 20.0));
        assert!(choices.decide(Matter::Side, there, 20.0) && choices.decide(Matter::Meeting, here, 20.0));
        assert!(matches!(choices.made[..], [only] if only.is_overruled()));
    }

    #[test]
    fn only_a_measurement_near_its_tolerance_is_an_open_choice() {
        let mut choices = Choices::default();
        let allowed = [0.0, 0.2, 1.1, 5.0]
            .map(|measured| choices.allows(measured, 1.0, Matter::Parallel, Segment::spot(Point::default())));
        assert_eq!(allowed, [true, true, false, false]);
        assert!(matches!(choices.made[..], [only] if (-MARGIN..0.0).contains(&only.odds)));
    }
}
