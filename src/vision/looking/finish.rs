//! From the best candidate to a [`Reading`]: its notes, its frame, and the other figures beside it.

use super::Seeker;
use crate::geometry::{Bounds, Segment};
use crate::reading::{Doubt, DoubtKind, Gesture, Matter, NoteKind, Reading, Source, Steps};
use crate::stats::median;
use crate::vision::candidate::{Candidate, Exact};
use crate::vision::choices::Choices;
use crate::vision::graph::Group;
use crate::vision::graph::crossings::TOUCH;
use crate::vision::judge::Case;
use crate::vision::search::{Proposal, Rival};
use crate::vision::source::Basis;
use crate::vision::{ReadError, Scope, check, dots, doubts};

/// The most figures beside the main one that are taken from the overview.
const MOST_OTHERS: usize = 30;
/// Dots are the paper's if this many lie beyond a closed shape that is drawn among them. With fewer, the full stops
/// of a caption would hide a figure of dots in a frame.
const MIN_PAPER_DOTS: usize = 8;

impl Seeker<'_, '_> {
    pub(super) fn finish(
        &self,
        case: &Case,
        best: &Candidate,
        mut doubts: Vec<Doubt>,
    ) -> Result<Reading, ReadError> {
        let (setting, main) = (self.setting, best.main());
        // A bare box may be around dots, and equal circles are dots as well.
        if main.is_simple()
            && main.clusters.len() <= 1
            && let Some(dots) = dots::with_rings(&self.looks, case, &main.ovals, setting)
            && !self.is_on_dotted_paper(case, main)
        {
            return dots;
        }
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
                doubts.extend(self.frame_out_of_sight(wide, around, case));
            }
        }
        let places = doubts.iter_mut().flat_map(|doubt| doubt.outline.iter_mut().chain([&mut doubt.place]));
        for Segment { from, to } in places {
            (*from, *to) = (setting.limits.nearest(*from), setting.limits.nearest(*to));
        }
        (reading.doubts, reading.source) = (doubts, Some(source));
        reading.set_others(others);
        Ok(reading)
    }

    /// Whether dots go on beyond a closed `shape`. They are then the paper's, and the shape is not their frame.
    fn is_on_dotted_paper(&self, case: &Case, shape: &Group) -> bool {
        let inside = case.canvas().place_of(shape.bounds().grown(TOUCH));
        shape.cells() > 0 && dots::count_beyond(&self.looks, inside) >= MIN_PAPER_DOTS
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

    /// A frame that the closer looks of `case` do not see is as much in doubt as one that they do.
    fn frame_out_of_sight(&self, wide: &Case, around: &Candidate, case: &Case) -> Option<Doubt> {
        let choice = around.choices().iter().find(|choice| choice.matter == Matter::Frame);
        let choice = choice.filter(|choice| case.canvas().window.depth(choice.place.middle()) < 0.0)?;
        let flips = vec![choice.flipped()];
        let rival =
            Rival { proposal: Candidate::new(wide, self.setting, &flips), flips, excess: -choice.odds };
        let mut doubt = doubts::of_rival(&rival, around);
        set_apart(&mut doubt, &Basis::of(self.picture, self.setting, wide, around));
        Some(doubt)
    }
}

/// With its frame a figure is another, and so the rival gets a source of its own.
fn set_apart(doubt: &mut Doubt, source: &Source) {
    doubt.rival.iter_mut().for_each(|rival| rival.source = source.knowing(&doubt.flips, None));
}
