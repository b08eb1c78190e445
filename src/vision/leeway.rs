//! Tolerances that remember their close calls, so that each can be tried the other way.

use crate::geometry::Segment;

/// A measurement between these shares of its tolerance is a close call. A narrower band hides doubts; a wider one
/// doubts sound readings.
const CLOSE_FROM: f64 = 0.75;
const CLOSE_TO: f64 = 1.5;

/// What a tolerance decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Matter {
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
    pub matter: Matter,
    /// In picture pixels.
    pub place: Segment,
    pub allowed: bool,
}

#[derive(Default)]
pub struct Leeway {
    /// One for each matter and outcome.
    pub close_calls: Vec<CloseCall>,
    overturned: Option<CloseCall>,
}

impl Leeway {
    /// Tolerances under which `call`, and every call like it, goes the other way.
    pub fn overturning(call: CloseCall) -> Self {
        Self { close_calls: Vec::new(), overturned: Some(call) }
    }

    pub fn allows(&mut self, measured: f64, tolerance: f64, matter: Matter, place: Segment) -> bool {
        let share = measured / tolerance;
        let allowed = share <= 1.0;
        if !(CLOSE_FROM..CLOSE_TO).contains(&share) {
            return allowed;
        }
        let same = |call: &CloseCall| call.matter == matter && call.allowed == allowed;
        if !self.close_calls.iter().any(same) {
            self.close_calls.push(CloseCall { matter, place, allowed });
        }
        allowed != self.overturned.as_ref().is_some_and(same)
    }
}
