//! Choosing where and how closely to look. The first look takes in everything. Each later one is fitted to the
//! best figure so far, and a doubt or loose ink earns it another.

mod finish;
mod focus;

use std::sync::Arc;

use super::candidate::{Candidate, MANY_LINES};
use super::check::Check;
use super::edges::Edges;
use super::evidence::{Evidence, Look, View};
use super::judge::Case;
use super::{ReadError, Setting, dots, doubts, points};
use crate::reading::{Doubt, DoubtKind, Reading, Steps};
use focus::{CELL, Focus};
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::ratio;
use gridcount_picture::Picture;

/// The side of a square as large as the whole picture in the first look, and the most that its longer side may be, in
/// canvas pixels.
const WHOLE_SIDE: f64 = 224.0;
const LONGEST_WHOLE: f64 = 1200.0;
/// How many times finer the whole picture is searched when that shows nothing: enough for a tiny figure on a page.
const SEARCH_ZOOM: f64 = 3.5;
/// The looks at a figure in doubt, as factors of the scale that suits it. They differ, so that their mistakes do.
const ZOOMS: [f64; 3] = [1.0, 1.45, 0.7];
/// The same for a drawing with loose ink, and for a patch of lines that are too bold to be read.
const CLOSELY: f64 = 2.5;
const AFAR: f64 = 0.4;
/// A pen is fine if that closest look shows it under so many canvas pixels wide.
const FINE_PEN: f64 = 6.0;
/// Scales within this factor are alike.
const ALIKE: f64 = 1.2;
/// A full grid of so many cells needs no closer look if it was seen at half the scale that suits it.
const MANY_CELLS: usize = 25;
/// A doubt is left standing if the look that might settle it has more canvas pixels. No real puzzle needs half as many.
const DEAREST_LOOK: f64 = 2e6;
/// The most looks at one picture. It bounds the time.
const MOST_LOOKS: usize = 7;
/// Regular lines are a fine grid, worth a look of their own, if they are at least so many picture pixels apart. Closer
/// ones are a screen's mesh.
const FINEST_GRID: f64 = 5.5;

/// A reading, or a figure that is beyond a limit, or nothing.
type Found = Option<Result<Reading, ReadError>>;

/// Is shown what is known after each look, and the candidate that follows its odds.
pub type Watcher<'a> = &'a mut dyn FnMut(&Case, Option<&Candidate>);

/// The main figure within the setting's limits.
pub fn read_watched(picture: &Picture, setting: Setting, watcher: Watcher) -> Result<Reading, ReadError> {
    let (edges, first) = rayon::join(
        || Edges::find(picture, setting),
        || Look::take(picture, first_view(setting.limits), setting),
    );
    let looks = vec![first.ok_or(ReadError::NoFigure)?.into()];
    let mut seeker = Seeker {
        picture,
        setting,
        watcher,
        edges,
        looks,
        overview: None,
        is_cluttered: false,
        finest: f64::MAX,
    };
    let reading = seeker.read().or_else(|| seeker.read_from_afar()).unwrap_or(Err(ReadError::NoFigure));
    let reading = reading?.within(setting.limits);
    match setting.open_lines {
        true => Ok(points::marked(picture, reading)),
        // A fan is nothing but loose ends.
        false if reading.figure.is_fan() => {
            read_watched(picture, Setting { open_lines: true, ..setting }, seeker.watcher).or(Ok(reading))
        }
        false => Ok(reading),
    }
}

pub fn first_view(limits: Bounds) -> View {
    whole(limits).view(1.0, false)
}

fn whole(limits: Bounds) -> Focus {
    Focus::new(limits, (WHOLE_SIDE / limits.area().sqrt()).min(LONGEST_WHOLE / limits.longer_side()))
}

struct Seeker<'a, 'w> {
    picture: &'a Picture,
    setting: Setting<'a>,
    watcher: Watcher<'w>,
    edges: Edges,
    looks: Vec<Arc<Look>>,
    /// The latest figure that was read with the whole picture in view, which knows what lies around it.
    overview: Option<(Case, Candidate)>,
    /// Whether the last look showed more lines than a closer one could sort out.
    is_cluttered: bool,
    /// The largest scale that may be taken to suit the figure.
    finest: f64,
}

impl Seeker<'_, '_> {
    fn read(&mut self) -> Found {
        let limits = self.setting.limits;
        let whole = whole(limits);
        if let [Some(x), Some(y)] = self.setting.steps
            && x.min(y) > FINEST_GRID
            && 2.0 * x.max(y) * whole.scale < CELL
        {
            let fine_grid = Focus::new(limits, CELL / x.min(y));
            self.look(fine_grid, 1.0)?;
            return self.pursue(fine_grid).or_else(|| self.pursue(whole)).or_else(|| self.read_dots());
        }
        let finer = Focus::new(limits, (SEARCH_ZOOM * whole.scale).min(1.0));
        let has_more = finer.scale > ZOOMS[1] * ALIKE * whole.scale;
        let is_swamped = self.looks.pop_if(|look| has_more && look.is_swamped()).is_some();
        (!is_swamped).then(|| self.pursue(whole)).flatten().or_else(|| {
            if !has_more || self.is_cluttered {
                return self.read_dots();
            }
            self.look(finer, 1.0)?;
            // Up close, lettering and pictures have simple shapes in them too.
            let is_compound = |Reading { figure, .. }: &Reading| {
                figure.corners().len() > figure.runs().len()
                    || figure.circles().len() > 2
                    || figure.is_dotted()
            };
            self.pursue(finer)
                .filter(|found| found.as_ref().map_or(true, is_compound))
                .or_else(|| self.read_dots())
        })
    }

    fn read_dots(&self) -> Found {
        dots::find(&self.looks, self.setting)
    }

    /// Strokes that are too bold for the network become thin from afar.
    fn read_from_afar(&mut self) -> Found {
        self.looks.truncate(usize::from(!self.is_cluttered));
        let first = self.looks.pop()?;
        let case = Case::new(
            Evidence::of(std::slice::from_ref(&first), self.setting.limits, first.scale()),
            self.picture,
            &self.edges,
        );
        let patch = Focus::on_patch(&case, self.setting.limits)?;
        self.finest = AFAR * patch.scale;
        let focus = patch.at_most(self.finest);
        self.look(focus, 1.0)?;
        let mut reading = self.pursue(focus)?.ok()?;
        // Many a picture has a few straight strokes at this size.
        if reading.figure.cells() == 0 || reading.doubts.iter().any(|doubt| !doubt.is_local()) {
            return None;
        }
        reading.doubts.push(Doubt::everywhere(reading.bounds(), DoubtKind::BoldStrokes));
        Some(Ok(reading))
    }

    fn look(&mut self, focus: Focus, zoom: f64) -> Option<()> {
        let view = focus.view(zoom, self.looks.len() % 2 == 1);
        self.looks.push(Arc::new(Look::take(self.picture, view, self.setting)?));
        Some(())
    }

    /// Looks at what the looks so far show within `focus`, until that is clear or more looks would not help.
    fn pursue(&mut self, mut focus: Focus) -> Found {
        let (setting, first) = (self.setting, self.looks.len());
        if self.looks.last()?.is_saturated() {
            self.is_cluttered = true;
            return None;
        }
        loop {
            let case =
                Case::new(Evidence::of(&self.looks, focus.region, focus.scale), self.picture, &self.edges);
            let candidate = Candidate::new(&case, setting, &[]);
            (self.watcher)(&case, candidate.as_ref());
            self.is_cluttered = case.tracing.lines.len() > MANY_LINES;
            // In a first glimpse, a figure of a few pixels is only a patch of lines.
            let is_seen = |best: &Candidate| {
                self.looks.len() > first || best.main().bounds().longer_side() > 2.0 * CELL
            };
            let Some(mut best) = candidate.filter(is_seen) else {
                if self.looks.len() == first {
                    focus = Focus::on_patch(&case, setting.limits)?.at_most(self.finest);
                }
                self.look(focus, ZOOMS.into_iter().take(2).find(|&zoom| self.is_due(focus, zoom))?)?;
                continue;
            };
            focus = Focus::on(&case, &best, setting.limits).at_most(self.finest);
            let is_hopeless = best.is_hopeless(&case);
            let is_plain_to_see = best.is_full_grid()
                && best.main().cells() >= MANY_CELLS
                && 2.0 * case.evidence.scale() > focus.scale;
            let mut next = ZOOMS.into_iter().find(|&zoom| !is_hopeless && self.is_due(focus, zoom));
            if next.is_none() || is_plain_to_see || next != Some(1.0) && self.looks.len() > 1 {
                let outcome = best.improved(&case, setting, Steps::Any);
                let doubts = doubts::all(&case, &outcome, &[]);
                best = outcome.best;
                let mut zooms = self.worthwhile(&case, &best, &doubts, focus).into_iter();
                next = zooms.find(|&zoom| !is_hopeless && self.is_due(focus, zoom));
                if next.is_none() {
                    return (best.belief() > 0.0 || is_hopeless && best.main().cells() > MANY_CELLS)
                        .then(|| self.finish(&case, &best, doubts));
                }
            }
            if case.canvas().view.region == setting.limits {
                self.overview = Some((case, best));
            }
            self.look(focus, next?)?;
        }
    }

    /// Whether there is time for that look, and none like it has been taken.
    fn is_due(&self, focus: Focus, zoom: f64) -> bool {
        let is_alike = |look: &Arc<Look>| ratio(look.scale(), focus.view(zoom, false).scale) < ALIKE;
        self.looks.len() < MOST_LOOKS
            && !self.looks.iter().any(|look| look.canvas.shows(focus.region) && is_alike(look))
    }

    /// The zooms at which another look could tell more.
    fn worthwhile(&self, case: &Case, best: &Candidate, doubts: &[Doubt], focus: Focus) -> Vec<f64> {
        // A look tells of what is drawn, and little of its lengths and angles.
        let drawn = |figure: &Figure| (figure.corners().len(), figure.runs().len());
        let is_unclear =
            doubts.iter().any(|doubt| doubt.alternative().map(drawn) != Some(drawn(&best.exact.figure)));
        // A drawing in a fine pen may hold details that only a much closer look makes out.
        let closely = CLOSELY.min(ALIKE / focus.scale);
        let pen = case.style.boldest_pen * closely * focus.scale / case.evidence.scale();
        let is_drawing = !self.setting.camera.is_grainy && closely > ZOOMS[1];
        let is_fine = is_drawing && pen < FINE_PEN;
        if is_unclear {
            let mut zooms = if is_fine { vec![closely, ZOOMS[1]] } else { ZOOMS.into() };
            zooms.retain(|&zoom| focus.view(zoom, false).pixels() < DEAREST_LOOK);
            zooms
        } else if is_drawing && Check::new(case, best).may_hide_details() {
            vec![if is_fine { closely } else { ZOOMS[1] }]
        } else {
            Vec::new()
        }
    }
}
