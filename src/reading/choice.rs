//! Something doubtful in a reading, and how it was decided.

use gridcount_figure::geometry::Segment;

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
    /// Whether a separate shape beside the figure is a part of it.
    Member,
    /// Whether the figure is seen in perspective.
    Tilt,
    /// Whether the lens is not the expected one, but that which makes the cells square.
    Lens,
    Parallel,
    RightAngle,
    EqualSides,
    EvenSpacing,
    Stretch,
    /// Whether an oval is a circle.
    Round,
}

/// A choice that was made. Given back to the search as a pin, it is made that way again, whatever its odds.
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
    /// Whether people would disagree on it, however clear the picture is. It is then always a doubt, and the search
    /// never flips it for the sake of regularity.
    pub is_arguable: bool,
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
        Self { matter, place, pair, odds, is_yes: odds > 0.0, is_arguable: false }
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
