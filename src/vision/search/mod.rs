//! Choosing where and how closely to look. The first look takes in everything. Each later one is fitted to the
//! best figure so far, and a doubt earns it another.

mod finish;
mod focus;

use super::look::Look;
use super::reading::{Doubt, Reading};
use super::verdict::{Verdict, totals};
use super::{ReadError, Setting, doubts};
use crate::picture::Picture;
use crate::stats::ratio;
use focus::{CELL, Focus};

/// The side of a square as large as the whole picture in the first look, and the most that its longer side may be, in
/// canvas pixels. Less overlooks small figures; more costs time.
const WHOLE_SIDE: f64 = 224.0;
const LONGEST_WHOLE: f64 = 1200.0;
/// How many times finer the whole picture is searched when that shows nothing. Less overlooks a tiny figure on a
/// page; more costs time, and finds figures in lettering.
const SEARCH_ZOOM: f64 = 3.5;
/// The factor of its usual scale at which a patch of lines is tried when all else fails. More leaves matches too
/// wide for the network; less finds figures in lettering.
const AFAR: f64 = 0.4;
/// The looks at a figure in doubt, as factors of the scale that suits it. They differ, so that their mistakes do.
const ZOOMS: [f64; 3] = [1.0, 1.45, 0.7];
/// Scales within this factor are alike. Less repeats looks; more settles for one that does not suit the figure.
const ALIKE: f64 = 1.2;
/// A full grid of so many cells needs no closer look if it was seen at this share of the scale that suits it. Less
/// overlooks the pale lines within bold ones; more costs time.
const MANY_CELLS: usize = 25;
const NEAR_ENOUGH: f64 = 0.55;
/// The most looks at one picture. It bounds the time.
const MOST_LOOKS: usize = 7;
/// When the looks have traced so many lines between them, only a figure on a lattice earns another. Fewer give up on a
/// fine drawing; more spend seconds on a scribble.
const MOST_TRACED: usize = 500;
/// Regular lines are a fine grid, worth a look of their own, if they are at least so many picture pixels apart, and the
/// first look shows them under so many canvas pixels apart. Less looks at a screen's mesh; more at every sheet of
/// squared paper.
const FINEST_GRID: f64 = 5.5;
const BLURRED_GRID: f64 = 7.0;

/// A reading, or a figure that is beyond a limit, or nothing.
type Found = Option<Result<Reading, ReadError>>;

/// The looks that were taken, and what they show.
pub struct Sighting {
    pub looks: Vec<Look>,
    pub reading: Result<Reading, ReadError>,
}

impl Sighting {
    pub fn of(picture: &Picture, setting: Setting) -> Self {
        let mut seeker = Seeker { picture, setting, looks: Vec::new(), finest: f64::MAX };
        let reading = seeker.read().or_else(|| seeker.read_from_afar()).unwrap_or(Err(ReadError::NoFigure));
        Self { looks: seeker.looks, reading: reading.map(|reading| reading.within(setting.limits)) }
    }
}

struct Seeker<'a> {
    picture: &'a Picture,
    setting: Setting<'a>,
    looks: Vec<Look>,
    /// The largest scale that may be taken to suit the figure.
    finest: f64,
}

impl Seeker<'_> {
    fn read(&mut self) -> Found {
        let limits = self.setting.limits;
        let whole =
            Focus::new(limits, (WHOLE_SIDE / limits.area().sqrt()).min(LONGEST_WHOLE / limits.longer_side()));
        let finer = Focus::new(limits, (SEARCH_ZOOM * whole.scale).min(1.0));
        let fine_grid = match self.setting.texture.steps {
            [Some(x), Some(y)] if x.min(y) > FINEST_GRID && x.max(y) * whole.scale < BLURRED_GRID => {
                Some(Focus::new(limits, CELL / x.min(y)))
            }
            _ => None,
        };
        self.look(whole, 1.0)?;
        if let Some(focus) = fine_grid {
            self.look(focus, 1.0);
        }
        self.pursue(fine_grid.unwrap_or(whole))
            .or_else(|| finish::dots(self.picture, None, self.setting))
            .or_else(|| {
                (finer.scale > ALIKE.powi(3) * whole.scale && fine_grid.is_none() && !self.is_spent())
                    .then_some(())?;
                self.look(finer, 1.0)?;
                // Up close, lettering and pictures have simple shapes in them too.
                self.pursue(finer).filter(|found| {
                    found.as_ref().map_or(true, |Reading { figure, .. }| {
                        figure.corners().len() > figure.runs().len() || figure.circles().len() > 2
                    })
                })
            })
    }

    /// Strokes that are too bold for the network become thin from afar.
    fn read_from_afar(&mut self) -> Found {
        let patch = Focus::on_patch(self.looks.first()?, self.setting.limits).filter(|_| !self.is_spent())?;
        let mut afar = Seeker { looks: Vec::new(), finest: AFAR * patch.scale, ..*self };
        let focus = patch.at_most(afar.finest);
        let found = afar.look(focus, 1.0).and_then(|()| afar.pursue(focus));
        self.looks.append(&mut afar.looks);
        let mut reading = found?.ok()?;
        // Many a picture has a few straight strokes at this size.
        (reading.figure.cells() > 0 && reading.doubts.iter().all(|doubt| doubt.is_local)).then_some(())?;
        reading
            .doubts
            .push(Doubt::everywhere(reading.bounds(), "strokes so bold that fine lines may be lost"));
        Some(Ok(reading))
    }

    fn is_spent(&self) -> bool {
        self.looks.iter().map(|look| look.lines.len()).sum::<usize>() > MOST_TRACED
    }

    fn look(&mut self, focus: Focus, zoom: f64) -> Option<()> {
        let view = focus.view(zoom, self.looks.len() % 2 == 1);
        self.looks.push(Look::take(self.picture, view, self.setting)?);
        Some(())
    }

    /// Looks at what the last look, on `focus`, has found, until that is clear or more looks would not help.
    fn pursue(&mut self, mut focus: Focus) -> Found {
        let (limits, first) = (self.setting.limits, self.looks.len());
        loop {
            let Some(verdict) = Verdict::between(&self.looks, focus.scale, self.setting) else {
                focus = Focus::on_patch(self.looks.last()?, limits)
                    .filter(|_| self.looks.len() == first)?
                    .at_most(self.finest);
                self.look(focus, 1.0)?;
                continue;
            };
            let best = verdict.best();
            focus = Focus::on(best, limits).at_most(self.finest);
            let covering =
                self.looks.iter().filter(|look| look.canvas().window.grown(1e-6).holds(focus.region));
            let is_taken = |zoom: f64| {
                covering.clone().any(|look| ratio(look.scale(), focus.view(zoom, false).scale) < ALIKE)
            };
            let next = ZOOMS
                .into_iter()
                .find(|&zoom| !is_taken(zoom))
                .filter(|_| self.looks.len() < MOST_LOOKS && !best.is_tangle())
                .filter(|_| !self.is_spent() || best.has_lattice());
            let is_plain_to_see = best.is_full_grid()
                && best.main().cells() >= MANY_CELLS
                && best.look.scale() > NEAR_ENOUGH * focus.scale;
            if next.is_none()
                || (is_plain_to_see || is_taken(1.0) && self.looks.len() > 1) && verdict.is_unanimous()
            {
                let doubts = doubts::all(&verdict, self.setting);
                let matters = |doubt: &Doubt| doubt.alternative().is_none_or(|f| totals(f) != best.totals);
                if next.is_none() || !doubts.iter().any(matters) {
                    let is_figure = best.belief() > 0.0;
                    return is_figure.then(|| finish::reading(self.picture, &verdict, doubts, self.setting));
                }
            }
            self.look(focus, next?)?;
        }
    }
}
