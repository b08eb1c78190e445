//! From the best candidate to a [`Reading`]: its notes, its frame, and the other figures beside it.

use super::Seeker;
use crate::reading::{Doubt, DoubtKind, Gesture, NoteKind, Reading, Source, Steps};
use crate::vision::candidate::{Candidate, Exact};
use crate::vision::choices::{Choices, MARGIN, log_odds_within};
use crate::vision::graph::Group;
use crate::vision::graph::crossings::TOUCH;
use crate::vision::judge::Case;
use crate::vision::source::Basis;
use crate::vision::{ReadError, Scope, check, dots};
use gridcount_figure::geometry::{Bounds, Segment};
use gridcount_figure::stats::median;

/// The most figures beside the main one that are taken from the overview.
const MOST_OTHERS: usize = 30;
/// Dots are as likely the paper's as not if this many lie beyond a closed shape that is drawn among them. With fewer,
/// the full stops of a caption would hide a figure of dots in a frame.
const PAPER_DOTS: f64 = 5.5;

impl Seeker<'_, '_> {
    /// The reading as lines or as dots, with the other as a doubt if the choice is close.
    pub(super) fn finish(
        &self,
        case: &Case,
        best: &Candidate,
        doubts: Vec<Doubt>,
    ) -> Result<Reading, ReadError> {
        let (main, lines) = (best.main(), || self.as_lines(case, best, doubts));
        // A bare box may be around dots, and equal circles are dots as well.
        let may_be_dots = main.is_simple() && main.clusters.len() <= 1;
        let dots = may_be_dots.then(|| dots::with_rings(&self.looks, case, &main.ovals, self.setting));
        let Some(dots) = dots.flatten() else { return Ok(lines()) };
        let log_odds = self.log_odds_of_dots(case, main);
        if log_odds.abs() >= MARGIN {
            return if log_odds > 0.0 { dots } else { Ok(lines()) };
        }
        let (dots, lines, is_yes) = (dots?, lines(), log_odds > 0.0);
        let (mut reading, rival) = if is_yes { (dots, lines) } else { (lines, dots) };
        let place = case.place(best.judged.graph.ends(main.clusters[0].spans[0]));
        reading.doubts.push(Doubt { is_yes, ..Doubt::new(place, DoubtKind::DotsOrLines) }.or(Some(rival)));
        Ok(reading)
    }

    fn as_lines(&self, case: &Case, best: &Candidate, mut doubts: Vec<Doubt>) -> Reading {
        let (setting, main) = (self.setting, best.main());
        let mut reading = best.exact.reading();
        let side = median(best.lengths());
        if setting.steps.iter().flatten().any(|&step| 2.0 * step < side) {
            reading
                .notes
                .add(NoteKind::RuledPaper, ["the fine lines were taken for ruled paper and left out"]);
        }
        let draft = &best.exact.draft;
        let is_on_edge = |&corner: &usize| setting.limits.depth(draft.corners[corner]) < draft.pixel;
        if draft.runs.iter().any(|run| run.len() > 2 && run.iter().all(is_on_edge)) {
            reading.notes.add(
                NoteKind::Edge,
                ["the figure reaches the picture's edge, which was taken as its last side"],
            );
        }

        let mut ends = main.spans().flat_map(|span| best.judged.graph.ends(span));
        reading.is_cut =
            ends.any(|end| setting.limits.depth(case.canvas().to_picture(end)) < TOUCH * draft.pixel);
        let source = Basis::of(self.picture, setting, case, best);
        doubts
            .iter_mut()
            .filter(|doubt| doubt.kind == DoubtKind::Frame)
            .for_each(|doubt| set_apart(doubt, &source));

        let sees_all = case.canvas().view.region == setting.limits;
        let overview = if sees_all {
            Some((case, best))
        } else {
            self.overview.as_ref().map(|(case, best)| (case, best))
        };
        let mut others = Vec::new();
        if let Some((wide, around)) = overview {
            let place = case.canvas().place_of(main.bounds());
            let is_beside =
                |group: &&Group| place.depth(wide.canvas().place_of(group.bounds()).centre()) < 0.0;
            let glimpse = |group: &Group| {
                let other =
                    Exact::new(wide, &around.judged, group, setting, &mut Choices::default())?.reading();
                Some(Reading {
                    doubts: vec![Doubt::everywhere(other.bounds(), DoubtKind::Glimpsed)],
                    ..other
                })
            };
            others = around.groups.iter().filter(is_beside).take(MOST_OTHERS).filter_map(glimpse).collect();
            if matches!(setting.scope, Scope::Picture) {
                let is_raised = doubts.iter().any(|doubt| doubt.kind == DoubtKind::Frame);
                doubts.extend((!is_raised).then(|| self.frame_on_edge(wide, around, place)).flatten());
            }
        }
        let places = doubts.iter_mut().flat_map(|doubt| doubt.outline.iter_mut().chain([&mut doubt.place]));
        for Segment { from, to } in places {
            (*from, *to) = (setting.limits.nearest(*from), setting.limits.nearest(*to));
        }
        (reading.doubts, reading.source) = (doubts, Some(source));
        reading.set_others(others);
        reading
    }

    /// The log odds that the dots are the figure, and `shape` only their frame. Dots that go on beyond it are the paper's.
    fn log_odds_of_dots(&self, case: &Case, shape: &Group) -> f64 {
        let inside = case.canvas().place_of(shape.bounds().grown(TOUCH));
        let beyond = if shape.cells() > 0 { dots::count_beyond(&self.looks, inside) } else { 0 };
        log_odds_within(beyond as f64, PAPER_DOTS)
    }

    /// A box along the picture's edge, around the figure at `place`. The rival has it drawn in.
    fn frame_on_edge(&self, wide: &Case, around: &Candidate, place: Bounds) -> Option<Doubt> {
        let sides = check::frame(wide, place)?;
        let drawn = |source: Source, &side: &Segment| {
            let gesture = Gesture { rough: side, snapped: side, joins_corners: true, is_guided: true };
            Some(source.with_side(gesture)?.0)
        };
        let framed = sides.iter().try_fold(Basis::of(self.picture, self.setting, wide, around), drawn);
        let doubt =
            Doubt::new(sides[0], DoubtKind::Frame).or(framed.and_then(|source| source.read(Steps::None)));
        Some(Doubt { outline: sides, ..doubt })
    }
}

/// With its frame a figure is another, and so the rival gets a source of its own.
fn set_apart(doubt: &mut Doubt, source: &Source) {
    doubt.rival.iter_mut().for_each(|rival| rival.source = source.knowing(&doubt.flips, None));
}
