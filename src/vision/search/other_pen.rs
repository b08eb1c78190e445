//! Finds the part of a figure that is drawn in another pen than its surest sides, where much of that part is in doubt.
//!
//! Ruled lines, a frame and the empty slots of a board are like that. They are right or wrong together, wherever they
//! lie, so they make one question.

use super::MIN_LENGTH_PX;
use super::candidate::Candidate;
use crate::reading::Choice;
use crate::vision::choices::DOUBT_MARGIN;
use crate::vision::classify::{Observations, Pen};
use gridcount_figure::stats::SortByNumber;

/// Smallest [`Pen::difference`] between the weak sides and the surest ones. A higher value overlooks ruled lines that are
/// as dark as the pencil; a lower one takes the sides in a shadow for another pen.
const MIN_PEN_DIFFERENCE: f64 = 0.5;
/// Smallest fraction of a pen's sides that are weak. A higher value overlooks ruled lines that the network is sure of;
/// a lower one asks about all the red lines of a figure because of two.
const MIN_WEAK_FRACTION: f64 = 0.25;
/// Smallest fraction of a figure's sides that are in the other pen. A higher value overlooks the frame of a large figure;
/// a lower one takes a few sides in glare for a pen.
const MIN_PEN_FRACTION: f64 = 0.1;
/// Fraction of a figure's sides that stand for its own pen. A higher value takes in the other pen; a lower one rests on
/// too few sides.
const SUREST_FRACTION: f64 = 0.25;

/// Returns the choices of all the main figure's sides in such a pen, or none.
pub fn sides(observations: &Observations, best: &Candidate) -> Vec<Choice> {
    let scored = &*best.scored;
    let mut sides: Vec<_> =
        best.main().spans().filter(|&side| scored.graph.length(side) > MIN_LENGTH_PX).collect();
    sides.sort_by_number(|&side| scored.log_odds[side]);
    let (weak, sure) = sides.split_at(sides.partition_point(|&side| scored.log_odds[side] < DOUBT_MARGIN));
    if weak.len() < 2 || sure.is_empty() {
        return Vec::new();
    }
    let surest = &sure[sure.len().saturating_sub((SUREST_FRACTION * sides.len() as f64).ceil() as usize)..];
    let [other_pen, own_pen] = [weak, surest].map(|some| Pen::measure(some, scored));
    let is_in_other_pen = |&side: &usize| {
        let pen = Pen::measure(&[side], scored);
        pen.difference(&other_pen) < pen.difference(&own_pen)
    };
    let others: Vec<_> = best.main().spans().filter(is_in_other_pen).collect();
    let is_mostly_sure = (weak.len() as f64) < MIN_WEAK_FRACTION * others.len() as f64;
    let is_rare = (others.len() as f64) < MIN_PEN_FRACTION * sides.len() as f64;
    if is_mostly_sure || is_rare || other_pen.difference(&own_pen) < MIN_PEN_DIFFERENCE {
        return Vec::new();
    }
    others.into_iter().filter_map(|side| best.side_choice(observations, side)).collect()
}
