//! Every doubtful thing in a reading is a choice, with odds. A reading follows the odds, except where it is pinned.
//!
//! All odds and costs in `vision` are natural logarithms.

use crate::geometry::Segment;

/// A rival that costs less than this much more than the reading is a doubt. docs/method.md says how it was chosen.
pub const MARGIN: f64 = 2.0;
/// A choice with greater odds either way is closed: no gain in regularity would pay for it.
pub const OPEN: f64 = 2.0 * MARGIN;
/// A measurement is a doubt within this factor of its tolerance, either way.
const CLOSE: f64 = 1.42;

/// What a choice decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matter {
    /// Whether a span is a side.
    Side,
    /// Whether crossings are one corner.
    Meeting,
    /// Whether a line goes straight through a corner.
    Straight,
    /// Whether a box around the figure is a part of it.
    Frame,
    /// Whether the figure is seen in perspective.
    Tilt,
    /// Whether the lens is not the expected one, but that which makes the cells square.
    Lens,
    Parallel,
    RightAngle,
    EqualSides,
    EvenSpacing,
    Stretch,
}

/// A choice that was made. Given back to [`Choices::pinned`], it is made that way again, whatever its odds.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub matter: Matter,
    /// In picture pixels.
    pub place: Segment,
    /// For yes.
    pub odds: f64,
    pub is_yes: bool,
}

impl Choice {
    pub fn flipped(self) -> Self {
        Self { is_yes: !self.is_yes, ..self }
    }

    pub fn is_overruled(&self) -> bool {
        self.is_yes != (self.odds > 0.0)
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.matter == other.matter && self.place.middle().distance(other.place.middle()) < 1.0
    }
}

#[derive(Clone, Default)]
pub struct Choices<'a> {
    pins: &'a [Choice],
    /// Those that are open or pinned.
    pub made: Vec<Choice>,
}

impl<'a> Choices<'a> {
    /// Of two pins on one choice, the later holds.
    pub fn pinned(pins: &'a [Choice]) -> Self {
        Self { pins, made: Vec::new() }
    }

    pub fn decide(&mut self, matter: Matter, place: Segment, odds: f64) -> bool {
        let mut choice = Choice { matter, place, odds, is_yes: odds > 0.0 };
        let pin = self.pins.iter().rfind(|pin| pin.is_same(&choice));
        choice.is_yes = pin.map_or(choice.is_yes, |pin| pin.is_yes);
        let is_known = |known: &Choice| known.is_same(&choice) && known.is_yes == choice.is_yes;
        if (odds.abs() < OPEN || pin.is_some()) && (matter == Matter::Side || !self.made.iter().any(is_known))
        {
            self.made.push(choice);
        }
        choice.is_yes
    }

    /// Whether what was `measured` is within a `tolerance`. One place may be measured in many ways, so a pin there
    /// holds only for the measurements that are close.
    pub fn allows(&mut self, measured: f64, tolerance: f64, matter: Matter, place: Segment) -> bool {
        let odds = MARGIN * (tolerance / measured.max(0.0)).log(CLOSE);
        if odds.abs() < OPEN { self.decide(matter, place, odds) } else { odds > 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

    #[test]
    fn a_pin_overrules_any_odds_at_its_place_and_none_elsewhere() {
        let [here, there] = [0.0, 50.0].map(|x| Segment::spot(Point::new(x, 0.0)));
        let pins = [Choice { matter: Matter::Side, place: here, odds: 0.0, is_yes: false }];
        let mut choices = Choices::pinned(&pins);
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
