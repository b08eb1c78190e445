//! Turns the best candidate into a [`Reading`].
//!
//! It decides between lines and dots, and adds the notes, the doubt about a frame on the picture's edge, the other
//! figures in the picture, and what a correction needs to read the figure again.

use super::Reader;
use crate::reading::{Doubt, DoubtKind, Gesture, NoteKind, Reading, Rereader, SearchMode};
use crate::vision::choices::{Choices, DOUBT_MARGIN, log_odds_within};
use crate::vision::classify::Observations;
use crate::vision::graph::TOUCH_PX;
use crate::vision::grouping::FigureGroup;
use crate::vision::reread::PictureRereader;
use crate::vision::search::candidate::{Candidate, ExactFigure};
use crate::vision::search::residuals;
use crate::vision::{ReadError, Scope, dots};
use gridcount_figure::geometry::{Bounds, Segment};
use gridcount_figure::stats::median;

/// Largest number of other figures that are reported beside the main one. A higher value costs time; a lower one
/// leaves some out.
const MAX_OTHER_FIGURES: usize = 30;
/// Number of dots outside a closed shape at which the dots are as likely the paper's as the figure. A higher value
/// reads dotted paper in place of the shape on it; a lower one lets the full stops of a caption hide a figure of
/// dots in a frame.
const MAX_DOTS_OUTSIDE_FRAME: f64 = 5.5;

impl Reader<'_, '_> {
    /// Returns the reading as lines or as dots, with the other as a doubt if the choice is close.
    pub(super) fn finish(
        &self,
        observations: &Observations,
        best: &Candidate,
        doubts: Vec<Doubt>,
    ) -> Result<Reading, ReadError> {
        let main = best.main();
        let lines = || self.as_lines(observations, best, doubts);
        // A bare box may be around dots, and equal circles are dots as well, unless lines join them.
        let may_be_dots = main.is_simple() && main.components.len() <= 1 && observations.nodes.is_empty();
        let dots =
            may_be_dots.then(|| dots::with_rings(&self.passes, observations, &main.ellipses, self.context));
        let Some(dots) = dots.flatten() else { return Ok(lines()) };
        let log_odds = self.log_odds_of_dots(observations, main);
        if log_odds.abs() >= DOUBT_MARGIN {
            return if log_odds > 0.0 { dots } else { Ok(lines()) };
        }
        let dots = dots?;
        let lines = lines();
        let is_yes = log_odds > 0.0;
        let (mut reading, alternative) = if is_yes { (dots, lines) } else { (lines, dots) };
        let place = observations.place(best.scored.graph.ends(main.components[0].spans[0]));
        reading.doubts.push(
            Doubt { is_yes, ..Doubt::new(place, DoubtKind::DotsOrLines) }.with_alternative(Some(alternative)),
        );
        Ok(reading)
    }

    /// The reading of `best` as a figure of lines.
    fn as_lines(&self, observations: &Observations, best: &Candidate, mut doubts: Vec<Doubt>) -> Reading {
        let (context, main) = (self.context, best.main());
        let mut reading = best.exact.reading();
        let side = median(best.side_lengths());
        if context.line_periods.iter().flatten().any(|&step| 2.0 * step < side) {
            reading
                .notes
                .add(NoteKind::RuledPaper, ["the fine lines were taken for ruled paper and left out"]);
        }
        let raw = &best.exact.raw;
        let is_on_edge = |&corner: &usize| context.limits.depth(raw.corners[corner]) < raw.pixel;
        if raw.runs.iter().any(|run| run.len() > 2 && run.iter().all(is_on_edge)) {
            reading.notes.add(
                NoteKind::Edge,
                ["the figure reaches the picture's edge, which was taken as its last side"],
            );
        }

        reading.is_cut = self.is_cut(observations, best, main);
        let source = PictureRereader::shared(self.picture, context, observations, best);
        doubts
            .iter_mut()
            .filter(|doubt| doubt.kind == DoubtKind::Frame)
            .for_each(|doubt| give_own_rereader(doubt, &source));

        let sees_all = observations.canvas().view.region == context.limits;
        let overview = if sees_all {
            Some((observations, best))
        } else {
            self.overview.as_ref().map(|(observations, best)| (observations, best))
        };
        let mut others = Vec::new();
        if let Some((overview_observations, overview_best)) = overview {
            let place = observations.canvas().bounds_in_picture(main.bounds());
            others = self.other_figures(overview_observations, overview_best, place);
            let has_frame_doubt = doubts.iter().any(|doubt| doubt.kind == DoubtKind::Frame);
            if matches!(context.scope, Scope::Picture) && !has_frame_doubt {
                doubts.extend(self.frame_on_edge(overview_observations, overview_best, place));
            }
        }
        let places = doubts.iter_mut().flat_map(|doubt| doubt.outline.iter_mut().chain([&mut doubt.place]));
        for Segment { from, to } in places {
            (*from, *to) = (context.limits.nearest(*from), context.limits.nearest(*to));
        }
        (reading.doubts, reading.rereader) = (doubts, Some(source));
        reading.set_others(others);
        reading
    }

    /// Whether a side of `group`, which is one of the candidate's, reaches the limits of what is read.
    fn is_cut(&self, observations: &Observations, candidate: &Candidate, group: &FigureGroup) -> bool {
        let reach = TOUCH_PX * candidate.exact.raw.pixel;
        let mut ends = group.spans().flat_map(|span| candidate.scored.graph.ends(span));
        ends.any(|end| self.context.limits.depth(observations.canvas().to_picture(end)) < reach)
    }

    /// Rough readings of the figures that the overview shows beside the main one, which lies at `place`.
    fn other_figures(
        &self,
        overview_observations: &Observations,
        overview_best: &Candidate,
        place: Bounds,
    ) -> Vec<Reading> {
        let is_beside = |group: &&FigureGroup| {
            place.depth(overview_observations.canvas().bounds_in_picture(group.bounds()).centre()) < 0.0
        };
        let rough_reading = |group: &FigureGroup| {
            let exact = ExactFigure::new(
                overview_observations,
                &overview_best.scored,
                group,
                self.context,
                &mut Choices::default(),
            )?;
            let other = exact.reading();
            Some(Reading {
                doubts: vec![Doubt::about_whole_figure(other.bounds(), DoubtKind::Glimpsed)],
                is_cut: self.is_cut(overview_observations, overview_best, group),
                ..other
            })
        };
        let beside = overview_best.groups.iter().filter(is_beside);
        beside.take(MAX_OTHER_FIGURES).filter_map(rough_reading).collect()
    }

    /// The log odds that the dots are the figure, and `shape` only their frame. Dots that go on beyond it are the
    /// paper's.
    fn log_odds_of_dots(&self, observations: &Observations, shape: &FigureGroup) -> f64 {
        let inside = observations.canvas().bounds_in_picture(shape.bounds().grown(TOUCH_PX));
        let beyond = if shape.cells() > 0 { dots::count_beyond(&self.passes, inside) } else { 0 };
        log_odds_within(beyond as f64, MAX_DOTS_OUTSIDE_FRAME)
    }

    /// A doubt about a box along the picture's edge around the figure at `place`, if there is one. Its alternative
    /// has the box drawn in.
    fn frame_on_edge(
        &self,
        overview_observations: &Observations,
        overview_best: &Candidate,
        place: Bounds,
    ) -> Option<Doubt> {
        let sides = residuals::frame_on_edge(overview_observations, place)?;
        let drawn = |source: Rereader, &side: &Segment| {
            let gesture = Gesture { rough: side, snapped: side, joins_corners: true, is_guided: true };
            Some(source.with_side(gesture)?.0)
        };
        let framed = sides.iter().try_fold(
            PictureRereader::shared(self.picture, self.context, overview_observations, overview_best),
            drawn,
        );
        let doubt = Doubt::new(sides[0], DoubtKind::Frame)
            .with_alternative(framed.and_then(|source| source.read(SearchMode::AlternativesOnly)));
        Some(Doubt { outline: sides, ..doubt })
    }
}

/// Gives the alternative of a frame `doubt` its own means of being read again, since with its frame it is another
/// figure.
fn give_own_rereader(doubt: &mut Doubt, source: &Rereader) {
    doubt
        .alternative
        .iter_mut()
        .for_each(|alternative| alternative.rereader = source.with_answers(&doubt.flips, None));
}
