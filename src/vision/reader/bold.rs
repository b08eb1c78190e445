//! Reads strokes that are too bold for the network, by shrinking the picture until they are thin.
//!
//! At the usual scale the network either overlooks such a stroke, or takes its two edges for the outlines of
//! separate shapes.

use super::focus::Focus;
use super::wide_stroke::{Fill, WideStroke};
use super::{Reader, whole_picture};
use crate::reading::{Doubt, DoubtKind, Reading};
use gridcount_figure::Figure;

/// Scale of the last pass over a picture that shows no figure, as a multiple of the first pass's. A higher value leaves
/// strokes too wide for the network; a lower one blurs the cells, and finds shapes in large lettering.
const LAST_RESORT_ZOOM: f64 = 0.5;
/// Largest fraction of the picture that a lone box covers in that pass. A higher value counts the frame of a notice; a
/// lower one loses a box in a tight close-up.
const MAX_BOX_AREA_FRACTION: f64 = 0.75;
/// Width to which a measured stroke is shrunk, in canvas pixels. A higher value has its edges traced again; a lower one
/// blurs the cells.
const TARGET_WIDTH_PX: f64 = 8.0;

impl Reader<'_, '_> {
    /// The last resort for a picture that shows no figure: reads all of it shrunk.
    pub(super) fn read_shrunk(&mut self) -> Option<Reading> {
        if self.is_cluttered {
            return None;
        }
        let whole = whole_picture(self.context.limits);
        let mut reading = self.read_closed_figure(whole.at_most(LAST_RESORT_ZOOM * whole.scale))?;
        // At this size many pictures have a few straight strokes, and a frame passes for a box.
        let is_frame = reading.figure.region_count() == 1
            && reading.bounds().area() > MAX_BOX_AREA_FRACTION * whole.region.area();
        if is_frame || !reading.doubts.iter().all(Doubt::is_local) {
            return None;
        }
        reading.doubts.push(Doubt::about_whole_figure(reading.bounds(), DoubtKind::BoldStrokes));
        Some(reading)
    }

    /// If the lines of `reading` may be the edges of bold strokes, also reads those strokes. Returns the likelier of the
    /// two readings, with the other as a doubt.
    pub(super) fn with_strokes_or_edges(&mut self, reading: Reading) -> Reading {
        let Some(stroke) = self.passes.iter().find_map(|pass| WideStroke::typical(&reading, &pass.canvas))
        else {
            return reading;
        };
        let region = reading.bounds().grown(2.0 * stroke.width).intersection(self.context.limits);
        let is_plausible = |Reading { figure, .. }: &Reading| {
            // Outlines that only lie within each other are nested shapes, and no hollow stroke.
            figure.runs().len() < reading.figure.runs().len()
                && (stroke.fill == Fill::Solid || figure.is_subdivided())
        };
        let strokes = self.read_closed_figure(Focus::new(region, TARGET_WIDTH_PX / stroke.width));
        let Some(strokes) = strokes.filter(is_plausible) else { return reading };
        // Rings within rings are more often meant as filled shapes, one on another.
        let is_yes = are_joined_strokes(&strokes.figure, &reading.figure);
        let (mut likelier, other) = if is_yes { (strokes, reading) } else { (reading, strokes) };
        let doubt = Doubt { is_yes, ..Doubt::new(stroke.edge, DoubtKind::StrokesOrEdges) };
        likelier.doubts.insert(0, doubt.with_alternative(Some(other)));
        likelier
    }

    /// Starts again with passes no finer than `focus`, and returns the figure if it encloses a region.
    fn read_closed_figure(&mut self, focus: Focus) -> Option<Reading> {
        self.max_scale = focus.scale;
        self.passes.clear();
        self.add_pass(focus, 1.0)?;
        self.refine(focus)?.ok().filter(|reading| reading.figure.region_count() > 0)
    }
}

/// Whether `strokes` is one connected figure, with a region for each hole that `edges` outlines. The band around the
/// holes is one more region of `edges`, if its outer edge was traced.
fn are_joined_strokes(strokes: &Figure, edges: &Figure) -> bool {
    let hole_count = strokes.region_count();
    (strokes.is_subdivided() || hole_count == 1)
        && (hole_count..=hole_count + 1).contains(&edges.region_count())
}
