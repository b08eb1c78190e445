//! Picks the best reading of a scored graph, and lists its doubts.
//!
//! ```text
//! candidate       a set of choices -> an exact figure and its cost
//! regularity      a candidate      -> its gaps and loose ends, which are part of that cost
//! local_search    a candidate      -> the cheapest one nearby, and the alternatives that were tried
//! omitted_sides   a candidate      -> visible spans that it leaves out
//! suspect_sides   a candidate      -> those, and the weak or pale sides that it rests on
//! other_pen       a candidate      -> doubtful sides that differ in ink from the rest
//! residuals       a candidate      -> lines and ink in the picture that it does not explain
//! doubts          all of those     -> doubts for the user
//! ```

pub mod candidate;
pub mod doubts;
pub mod local_search;
mod omitted_sides;
mod other_pen;
pub mod regularity;
pub mod residuals;
mod suspect_sides;

use super::graph::TOUCH_PX;

/// Length of the shortest span that is asked about, in canvas pixels. A higher value overlooks short sides; a lower
/// one asks about the strokes of letters.
const MIN_LENGTH_PX: f64 = 3.0 * TOUCH_PX;
