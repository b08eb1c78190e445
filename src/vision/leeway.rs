//! Tolerances that remember their close calls, so that each can be tried the other way.

use crate::geometry::Segment;

/// A measurement between these shares of its tolerance is a close call. A narrower band hides
/// doubts; a wider one doubts sound readings.
const CLOSE: (f64, f64) = (0.75, 1.5);

/// What a tolerance decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Meeting,
    Parallel,
    RightAngle,
    EqualSides,
    EvenSpacing,
    Stretch,
}

/// A decision that a slightly different tolerance would turn.
#[derive(Clone, Copy, Debug)]
pub struct CloseCall {
    pub question: Question,
    /// In picture pixels.
    pub place: Segment,
    pub allowed: bool,
}

#[derive(Default)]
pub struct Leeway {
    /// One for each question and outcome.
    pub close_calls: Vec<CloseCall>,
    overturned: Option<CloseCall>,
}

impl Leeway {
    /// Tolerances under which `call`, and every call like it, goes the other way.
    pub fn overturning(call: CloseCall) -> Self {
        Self { close_calls: Vec::new(), overturned: Some(call) }
    }

    pub fn allows(&mut self, measured: f64, tolerance: f64, question: Question, place: Segment) -> bool {
        let share = measured / tolerance;
        let allowed = share <= 1.0;
        if !(CLOSE.0..CLOSE.1).contains(&share) {
            return allowed;
        }
        let same = |call: &CloseCall| call.question == question && call.allowed == allowed;
        if !self.close_calls.iter().any(same) {
            self.close_calls.push(CloseCall { question, place, allowed });
        }
        allowed != self.overturned.as_ref().is_some_and(same)
    }
}
