//! From the best candidate to a [`Reading`]: its notes, its frame, and the other figures beside it.

use super::Seeker;
use crate::geometry::Segment;
use crate::stats::median;
use crate::vision::candidate::{Candidate, Exact};
use crate::vision::choices::{Choices, Matter};
use crate::vision::graph::Group;
use crate::vision::judge::Case;
use crate::vision::reading::{Doubt, Reading};
use crate::vision::search::{Proposal, Rival};
use crate::vision::{ReadError, Scope, check, dots, doubts};

/// The most figures beside the main one that are taken from the overview. More cost time.
const MOST_OTHERS: usize = 30;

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
            && main.pieces.len() <= 1
            && let Some(dots) = dots::with_rings(&self.looks, case, &main.ovals, setting)
        {
            return dots;
        }
        let mut reading = best.exact.reading();
        let side = median(best.lengths());
        if setting.steps.iter().flatten().any(|&step| 2.0 * step < side) {
            reading.notes.push("the fine lines were taken for ruled paper and left out".to_owned());
        }
        let draft = &best.exact.draft;
        let is_on_edge = |&corner: &usize| setting.limits.depth(draft.corners[corner]) < draft.pixel;
        if draft.runs.iter().any(|run| run.len() > 2 && run.iter().all(is_on_edge)) {
            reading
                .notes
                .push("the figure reaches the picture's edge, which was taken as its last side".to_owned());
        }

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
                    doubts: vec![Doubt::everywhere(other.bounds(), "figure that was only glimpsed")],
                    ..other
                })
            };
            others = around.groups.iter().filter(is_beside).take(MOST_OTHERS).filter_map(glimpse).collect();
            if matches!(setting.scope, Scope::Picture)
                && doubts.iter().all(|doubt| doubt.what != doubts::FRAME)
            {
                doubts.extend(check::frame(wide, place));
            }
            // A frame that is out of the closer looks' sight is as much in doubt as one within it.
            let frame = |candidate: &Candidate| {
                candidate.choices().iter().copied().find(|choice| choice.matter == Matter::Frame)
            };
            if let Some(choice) = frame(around).filter(|choice| {
                case.canvas().window.depth(choice.place.middle()) < 0.0
                    && matches!(setting.scope, Scope::Picture)
            }) {
                let flips = vec![choice.flipped()];
                doubts.push(doubts::of_rival(&Rival {
                    proposal: Candidate::new(wide, setting, &flips),
                    flips,
                    excess: -choice.odds,
                }));
            }
        }
        for Segment { from, to } in doubts.iter_mut().map(|doubt| &mut doubt.place) {
            (*from, *to) = (setting.limits.nearest(*from), setting.limits.nearest(*to));
        }
        reading.doubts = doubts;
        reading.set_others(others);
        Ok(reading)
    }
}
