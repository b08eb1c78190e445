//! Every doubtful thing in a reading is a choice, with odds. A reading follows the odds, except where it is pinned.
//!
//! All odds and costs in `vision` are natural logarithms.

use super::known::Known;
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

/// A choice that was made. Given back to [`Choices::new`] as a pin, it is made that way again, whatever its odds.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub matter: Matter,
    /// In picture pixels.
    pub place: Segment,
    /// The two lines that a person would compare to decide it.
    pub pair: [Segment; 2],
    /// For yes.
    pub odds: f64,
    pub is_yes: bool,
}

/// What a choice is about, apart from its matter.
#[derive(Clone, Copy)]
pub struct Subject {
    pub place: Segment,
    pub pair: [Segment; 2],
}

impl From<Segment> for Subject {
    fn from(place: Segment) -> Self {
        Self { place, pair: [place; 2] }
    }
}

impl Choice {
    /// One that follows its odds.
    pub fn new(matter: Matter, subject: impl Into<Subject>, odds: f64) -> Self {
        let Subject { place, pair } = subject.into();
        Self { matter, place, pair, odds, is_yes: odds > 0.0 }
    }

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
        let mut choice = Choice::new(matter, subject, odds);
        if let Some(answer) = self.known.and_then(|known| known.answer(matter, choice.place)) {
            return answer;
        }
        let pin = self.pins.iter().rfind(|pin| pin.is_same(&choice));
        choice.is_yes = pin.map_or(choice.is_yes, |pin| pin.is_yes);
        let is_made = |made: &Choice| made.is_same(&choice) && made.is_yes == choice.is_yes;
        if (odds.abs() < OPEN || pin.is_some()) && (matter == Matter::Side || !self.made.iter().any(is_made))
        {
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
        let odds = MARGIN * (tolerance / measured.max(0.0)).log(CLOSE);
        if odds.abs() < OPEN { self.decide(matter, subject, odds) } else { odds > 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Point;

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
