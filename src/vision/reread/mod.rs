//! Keeps what a reading was made from, so that the search can run again after a correction.
//!
//! [`PictureRereader`] implements the [`Reread`] trait that `mend` calls. Each correction returns a new one with
//! one more constraint. `edits` turns a side that was drawn or dropped into constraints.

mod edits;

use std::sync::{Arc, LazyLock, OnceLock};

use super::classify::Observations;
use super::edges::Edges;
use super::heatmaps::{FusedHeatmaps, LINE_WIDTH_PX, Pass, View};
use super::marks::points;
use super::search::candidate::Candidate;
use super::search::doubts;
use super::search::local_search::Solution;
use super::{ReadContext, Scope, straight_strokes};
use crate::reading::{Choice, Gesture, Reading, Reread, Rereader, SearchMode};
use gridcount_figure::Cancel;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;

/// The cancellation flag of a rereading, which outlives the options that it was first read with.
static NEVER_CANCELLED: LazyLock<Cancel> = LazyLock::new(Cancel::default);

/// A picture with the passes and choices that gave its reading.
#[derive(Clone)]
pub struct PictureRereader {
    picture: Picture,
    context: ReadContext<'static>,
    /// The view and the weight of each pass.
    views: Vec<(View, f64)>,
    /// The observations. Those of a page's figures would fill the memory, so they are computed again when one is
    /// corrected.
    observations: Arc<OnceLock<Observations>>,
    /// The choices that the search has made against their log odds.
    against_odds: Vec<Choice>,
    /// The figures that the user has said the picture does not show.
    ruled_out: Vec<Figure>,
}

impl PictureRereader {
    /// Makes the rereader for the candidate `best`.
    pub(super) fn shared(
        picture: &Picture,
        context: ReadContext,
        observations: &Observations,
        best: &Candidate,
    ) -> Rereader {
        let kept = matches!(context.scope, Scope::Picture).then(|| observations.clone());
        let passes = &observations.fused.passes;
        Arc::new(Self {
            views: passes.iter().map(|(pass, weight)| (pass.canvas.view, *weight)).collect(),
            observations: Arc::new(kept.map_or_else(OnceLock::new, OnceLock::from)),
            against_odds: best.choices_against_odds(),
            ..Self::without_passes(picture, context)
        })
    }

    /// Makes the rereader for a figure that the user traces from nothing, over one pass with the given `view`.
    pub(super) fn blank(picture: &Picture, context: ReadContext, view: View) -> Option<Rereader> {
        let source = Self { views: vec![(view, 1.0)], ..Self::without_passes(picture, context) };
        let mut observations = source.observations()?.clone();
        observations.constraints.is_blank = true;
        Some(Arc::new(source.with_observations(observations)))
    }

    /// A rereader with no passes, for the constructors to complete.
    fn without_passes(picture: &Picture, context: ReadContext) -> Self {
        Self {
            picture: picture.clone(),
            context: ReadContext { cancel: &NEVER_CANCELLED, ..context },
            views: Vec::new(),
            observations: Arc::default(),
            against_odds: Vec::new(),
            ruled_out: Vec::new(),
        }
    }

    /// The observations, for which the passes are run again if they were not kept.
    fn observations(&self) -> Option<&Observations> {
        if let Some(observations) = self.observations.get() {
            return Some(observations);
        }
        let edges = Edges::find(&self.picture, self.context);
        let pass = |&(view, weight): &(View, f64)| {
            let pass = Pass::run(&self.picture, view, self.context.limits, self.context.cancel)?;
            Some((straight_strokes::correct(pass, &edges).into(), weight))
        };
        let fused = FusedHeatmaps::from_weighted(self.views.iter().map(pass).collect::<Option<_>>()?);
        let observations = Observations::new(fused, &self.picture, &edges);
        Some(self.observations.get_or_init(|| observations))
    }

    /// A copy that has other `observations`.
    fn with_observations(&self, mut observations: Observations) -> Self {
        observations.constraints.reach = LINE_WIDTH_PX / observations.fused.scale();
        Self { observations: Arc::new(observations.into()), ..self.clone() }
    }

    /// The candidate with the choices that the last search ended on.
    fn best(&self) -> Option<Candidate> {
        Candidate::new(self.observations()?, self.context, &self.against_odds)
    }

    /// Sets the part of the picture that `reading` shows, and adds its marked points if they are wanted.
    fn finished(&self, reading: Reading) -> Reading {
        let reading = Reading { visible_bounds: self.context.limits, ..reading };
        if self.context.open_lines { points::with_marked_points(&self.picture, reading) } else { reading }
    }
}

impl Reread for PictureRereader {
    fn read_without_search(&self) -> Option<Reading> {
        Some(self.finished(self.best()?.exact.reading()))
    }

    fn read(&self, mode: SearchMode) -> Option<Reading> {
        let observations = self.observations()?;
        let outcome = self.best()?.optimised(observations, self.context, mode);
        Some(self.finished(Reading {
            doubts: doubts::all(observations, self.context, &outcome, &self.ruled_out),
            rereader: Some(Arc::new(Self {
                against_odds: outcome.best.choices_against_odds(),
                ..self.clone()
            })),
            ..outcome.best.exact.reading()
        }))
    }

    fn is_hand_traced(&self) -> bool {
        self.observations.get().is_some_and(|observations| observations.constraints.is_blank)
    }

    fn opened(&self) -> Option<Rereader> {
        let opened = Self { context: ReadContext { open_lines: true, ..self.context }, ..self.clone() };
        (!self.context.open_lines).then_some(Arc::new(opened))
    }

    fn with_answers(&self, answers: &[Choice], ruled_out: Option<&Figure>) -> Option<Rereader> {
        let mut observations = self.observations()?.clone();
        observations.constraints.answers.extend(answers);
        let mut source = self.with_observations(observations);
        source.ruled_out.extend(ruled_out.cloned());
        Some(Arc::new(source))
    }

    fn with_side(&self, gesture: Gesture) -> Option<(Rereader, Segment)> {
        let (observations, side) = self.observations_with_side(gesture)?;
        Some((Arc::new(self.with_observations(observations)), side))
    }

    fn without_side(&self, side: Segment) -> Option<Rereader> {
        Some(Arc::new(self.with_observations(self.observations_without_side(side)?)))
    }

    fn without_circle(&self, place: Point) -> Option<Rereader> {
        Some(Arc::new(self.with_observations(self.observations_without_circle(place)?)))
    }
}

impl std::fmt::Debug for PictureRereader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Basis").field("views", &self.views).finish_non_exhaustive()
    }
}
