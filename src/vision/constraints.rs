//! The user's corrections, as constraints on a reading. They overrule any log odds, and the search never flips
//! them.
//!
//! They are stored by position and not by index, so that they still apply after the graph has been rebuilt.

use super::graph::{Meeting, TOUCH_PX};
use super::trace::{Ellipse, Line};
use crate::reading::{Choice, ChoiceKind};
use gridcount_figure::geometry::{Axis, Point, Segment};

/// Largest distance of a wobbly line from the chord of a span, as a fraction of the span's length. A higher value
/// applies an answer to a neighbouring line; a lower one fails to apply it to its own.
const MAX_SAG: f64 = 0.03;

/// What the user has said about a picture.
#[derive(Clone, Default)]
pub struct UserConstraints {
    /// The choices that the user has answered. Of two answers of one kind at one place, the later holds.
    pub answers: Vec<Choice>,
    /// How far a correction may move a corner, in picture pixels.
    pub reach: f64,
    /// Whether the figure is traced by hand, so that a span is a side only if the user has drawn it.
    pub is_blank: bool,
    /// The lines that the user has drawn, in canvas pixels.
    pub drawn: Vec<Segment>,
    /// The figure that the user is correcting. It is set once a side has been changed.
    pub selected: Option<SelectedFigure>,
}

/// Identifies the figure that the user is correcting, in canvas pixels.
#[derive(Clone, Default)]
pub struct SelectedFigure {
    /// Every component that has one of these corners belongs to the figure.
    pub corners: Vec<Point>,
    pub ellipses: Vec<Ellipse>,
}

impl UserConstraints {
    /// The user's answer to the choice of that `kind` at a `place` in the picture, if there is one.
    pub fn answer(&self, kind: ChoiceKind, place: Segment) -> Option<bool> {
        let answer = self.answers.iter().rfind(|answer| answer.kind == kind && self.covers(answer, place));
        answer.map(|answer| answer.is_yes).or((self.is_blank && kind == ChoiceKind::Side).then_some(false))
    }

    /// Whether an `answer` applies to a choice at `place`. Later corrections may have cut or extended its line.
    fn covers(&self, answer: &Choice, place: Segment) -> bool {
        let own = answer.place;
        let reach = self.reach + MAX_SAG * answer.place.length();
        match answer.kind {
            ChoiceKind::Perspective | ChoiceKind::FocalLength | ChoiceKind::Stretch | ChoiceKind::Frame => {
                true
            }
            // The meetings at one corner lie very close together, so the match must be tight.
            ChoiceKind::Meeting => own.from.distance(place.from) < 1.0,
            ChoiceKind::Straight => own.from.distance(place.from) < reach,
            _ => {
                let [from, to] = [place.from, place.to].map(|end| Axis::of(&own).local(end));
                from.y.abs().max(to.y.abs()) < reach && (0.0..own.length()).contains(&from.x.midpoint(to.x))
            }
        }
    }

    /// Whether a `meeting` only takes a line that the user has drawn through a corner, which is surely intended.
    pub fn is_implied_by_drawn_line(&self, meeting: &Meeting, lines: &[Line]) -> bool {
        let near: Vec<_> =
            self.drawn.iter().filter(|side| side.distance(meeting.whole.at) < 2.0 * TOUCH_PX).collect();
        let is_detected =
            |line: &&usize| near.iter().all(|side| lines[**line].distance(side.middle()) > TOUCH_PX);
        let detected = || meeting.whole.lines.iter().filter(is_detected);
        let has_drawn_line = detected().count() < meeting.whole.lines.len();
        let is_one_corner_already =
            || meeting.parts.iter().any(|part| detected().all(|l| part.lines.contains(l)));
        has_drawn_line && (detected().count() <= 2 || is_one_corner_already())
    }
}
