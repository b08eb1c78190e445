//! What the user has said about a picture. It overrules any odds, and the search never flips it.

use super::graph::Meeting;
use super::graph::crossings::TOUCH;
use super::trace::{Line, Oval};
use crate::reading::{Choice, Matter};
use gridcount_figure::geometry::{Axis, Point, Segment};

/// A line that wobbles strays from the chord of a span by up to this share of its length.
const SAG: f64 = 0.03;

#[derive(Clone, Default)]
pub struct Known {
    /// Of two on one matter at one place, the later holds.
    pub answers: Vec<Choice>,
    /// How far a correction may move a corner, in picture pixels.
    pub reach: f64,
    /// Whether a span is a side only if the user has drawn it.
    pub is_blank: bool,
    /// The lines that the user has drawn, in canvas pixels.
    pub drawn: Vec<Segment>,
    /// Once the user has changed a side, it is known which figure is meant.
    pub meant: Option<Meant>,
}

/// In canvas pixels.
#[derive(Clone, Default)]
pub struct Meant {
    /// Every cluster that has one of these belongs to the figure.
    pub corners: Vec<Point>,
    pub ovals: Vec<Oval>,
}

impl Known {
    /// The user's answer on a `matter` at a `place` of the picture, if there is one.
    pub fn answer(&self, matter: Matter, place: Segment) -> Option<bool> {
        let answer =
            self.answers.iter().rfind(|answer| answer.matter == matter && self.covers(answer, place));
        answer.map(|answer| answer.is_yes).or((self.is_blank && matter == Matter::Side).then_some(false))
    }

    /// Whether an `answer` holds at `place`. Later corrections may have cut its line, or made that longer.
    fn covers(&self, answer: &Choice, place: Segment) -> bool {
        let (own, reach) = (answer.place, self.reach + SAG * answer.place.length());
        match answer.matter {
            Matter::Tilt | Matter::Lens | Matter::Stretch | Matter::Frame => true,
            // Those of one cluster of crossings lie very close.
            Matter::Meeting => own.from.distance(place.from) < 1.0,
            Matter::Straight => own.from.distance(place.from) < reach,
            _ => {
                let [from, to] = [place.from, place.to].map(|end| Axis::of(&own).local(end));
                from.y.abs().max(to.y.abs()) < reach && (0.0..own.length()).contains(&from.x.midpoint(to.x))
            }
        }
    }

    /// Whether a `meeting` only takes a line that the user has drawn through a corner, as it is surely meant to.
    pub fn is_meant(&self, meeting: &Meeting, lines: &[Line]) -> bool {
        let near =
            Vec::from_iter(self.drawn.iter().filter(|side| side.distance(meeting.whole.at) < 2.0 * TOUCH));
        let is_found = |line: &&usize| near.iter().all(|side| lines[**line].distance(side.middle()) > TOUCH);
        let found = || meeting.whole.lines.iter().filter(is_found);
        found().count() < meeting.whole.lines.len()
            && (found().count() <= 2
                || meeting.parts.iter().any(|part| found().all(|l| part.lines.contains(l))))
    }
}
