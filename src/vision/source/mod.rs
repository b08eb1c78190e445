//! What a reading was made from, so that the search can run again with what the user knows.

mod by_hand;

use std::sync::{Arc, LazyLock, OnceLock};

use super::candidate::Candidate;
use super::edges::Edges;
use super::evidence::{Evidence, LINE_WIDTH, Look, View};
use super::judge::Case;
use super::search::Proposal;
use super::{Scope, Setting, doubts, looking, points};
use crate::reading::{Choice, Gesture, Reading, Reread, Source, Steps};
use gridcount_figure::Cancel;
use gridcount_figure::Figure;
use gridcount_figure::geometry::{Point, Segment};
use gridcount_picture::Picture;

static NEVER: LazyLock<Cancel> = LazyLock::new(Cancel::default);

#[derive(Clone)]
pub struct Basis {
    picture: Picture,
    setting: Setting<'static>,
    /// Those of the looks, with their weights.
    views: Vec<(View, f64)>,
    /// A page's figures would fill the memory with these, so theirs are made again when one is corrected.
    case: Arc<OnceLock<Case>>,
    /// The choices that the search has made against their odds.
    overruled: Vec<Choice>,
    /// What the user has said that the picture does not show.
    ruled_out: Vec<Figure>,
}

impl Basis {
    pub(super) fn of(picture: &Picture, setting: Setting, case: &Case, best: &Candidate) -> Source {
        let kept = matches!(setting.scope, Scope::Picture).then(|| case.clone());
        Arc::new(Self {
            views: case.evidence.looks.iter().map(|(look, weight)| (look.canvas.view, *weight)).collect(),
            case: Arc::new(kept.map_or_else(OnceLock::new, OnceLock::from)),
            overruled: overruled(best),
            ..Self::unseen(picture, setting)
        })
    }

    /// For a figure that the user traces from nothing.
    pub(super) fn blank(picture: &Picture, setting: Setting) -> Option<Source> {
        let source = Self {
            views: vec![(looking::first_view(setting.limits), 1.0)],
            ..Self::unseen(picture, setting)
        };
        let mut case = source.case()?.clone();
        case.known.is_blank = true;
        Some(Arc::new(source.with(case)))
    }

    fn unseen(picture: &Picture, setting: Setting) -> Self {
        Self {
            picture: picture.clone(),
            setting: Setting { cancel: &NEVER, ..setting },
            views: Vec::new(),
            case: Arc::default(),
            overruled: Vec::new(),
            ruled_out: Vec::new(),
        }
    }

    fn case(&self) -> Option<&Case> {
        if let Some(case) = self.case.get() {
            return Some(case);
        }
        let look = |&(view, weight): &(View, f64)| {
            Some((Look::take(&self.picture, view, self.setting)?.into(), weight))
        };
        let evidence = Evidence::weighed(self.views.iter().map(look).collect::<Option<_>>()?);
        let case = Case::new(evidence, &self.picture, &Edges::find(&self.picture, self.setting));
        Some(self.case.get_or_init(|| case))
    }

    fn with(&self, mut case: Case) -> Self {
        case.known.reach = LINE_WIDTH / case.evidence.scale();
        Self { case: Arc::new(case.into()), ..self.clone() }
    }

    fn best(&self) -> Option<Candidate> {
        Candidate::new(self.case()?, self.setting, &self.overruled)
    }

    fn with_points(&self, reading: Reading) -> Reading {
        let reading = Reading { shown: self.setting.limits, ..reading };
        if self.setting.open_lines { points::marked(&self.picture, reading) } else { reading }
    }
}

impl Reread for Basis {
    fn glance(&self) -> Option<Reading> {
        Some(self.with_points(self.best()?.exact.reading()))
    }

    fn read(&self, steps: Steps) -> Option<Reading> {
        let case = self.case()?;
        let outcome = self.best()?.improved(case, self.setting, steps);
        Some(self.with_points(Reading {
            doubts: doubts::all(case, &outcome, &self.ruled_out),
            source: Some(Arc::new(Self { overruled: overruled(&outcome.best), ..self.clone() })),
            ..outcome.best.exact.reading()
        }))
    }

    fn is_traced(&self) -> bool {
        self.case.get().is_some_and(|case| case.known.is_blank)
    }

    fn opened(&self) -> Option<Source> {
        let opened = Self { setting: Setting { open_lines: true, ..self.setting }, ..self.clone() };
        (!self.setting.open_lines).then_some(Arc::new(opened))
    }

    fn knowing(&self, answers: &[Choice], ruled_out: Option<&Figure>) -> Option<Source> {
        let mut case = self.case()?.clone();
        case.known.answers.extend(answers);
        let mut source = self.with(case);
        source.ruled_out.extend(ruled_out.cloned());
        Some(Arc::new(source))
    }

    fn with_side(&self, gesture: Gesture) -> Option<(Source, Segment)> {
        let (case, side) = self.adding(gesture)?;
        Some((Arc::new(self.with(case)), side))
    }

    fn without_side(&self, side: Segment) -> Option<Source> {
        Some(Arc::new(self.with(self.dropping_side(side)?)))
    }

    fn without_circle(&self, place: Point) -> Option<Source> {
        Some(Arc::new(self.with(self.dropping_circle(place)?)))
    }
}

fn overruled(best: &Candidate) -> Vec<Choice> {
    best.choices().iter().copied().filter(Choice::is_overruled).collect()
}

impl std::fmt::Debug for Basis {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Basis").field("views", &self.views).finish_non_exhaustive()
    }
}
