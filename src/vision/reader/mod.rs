//! The outer loop of reading a picture: it decides where, and at what scale, to run the network next.
//!
//! The first pass covers the whole picture. After each pass the figure is read from all the passes so far. The next
//! one is fitted to that figure, until no doubt is left that another pass could settle. `focus` picks the region
//! and the scale, and `finish` turns the best candidate into a [`Reading`]. `bold` starts again at a smaller scale,
//! where `wide_stroke` finds that it must.

mod bold;
mod finish;
mod focus;
mod wide_stroke;

use std::sync::Arc;

use super::classify::Observations;
use super::edges::Edges;
use super::heatmaps::{FusedHeatmaps, Pass, View};
use super::marks::points;
use super::search::candidate::{Candidate, MAX_IRREGULAR_LINES};
use super::search::doubts;
use super::search::residuals::Residuals;
use super::{ReadContext, ReadError, dots, straight_strokes};
use crate::reading::{Doubt, Reading, SearchMode};
use focus::{Focus, MIN_CELL_PX};
use gridcount_figure::Figure;
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::ratio;
use gridcount_picture::Picture;

/// Size of the first pass: the side of a square of the same area, in canvas pixels. A higher value costs time, and
/// makes bold strokes too wide for the network; a lower one misses small figures.
const FIRST_PASS_SIZE_PX: f64 = 224.0;
/// Longest side of the first pass, in canvas pixels. A higher value costs time on a long, thin picture; a lower one
/// blurs it.
const MAX_FIRST_PASS_LENGTH_PX: f64 = 1200.0;
/// Factor by which the whole picture is enlarged when the first pass finds nothing. A higher value costs time, and
/// finds shapes in lettering; a lower one misses a tiny figure on a page.
const SEARCH_ZOOM: f64 = 3.5;
/// Scales of the passes over a figure in doubt, as multiples of the scale that suits it. Values nearer to 1 repeat
/// the same mistakes; values farther from it suit the figure less.
const ZOOMS: [f64; 3] = [1.0, 1.45, 0.7];
/// Scale of the pass that seeks details in a drawing with a fine pen, as a multiple of the scale that suits it. A
/// higher value costs time; a lower one leaves tiny shapes unresolved.
const DETAIL_ZOOM: f64 = 2.5;
/// Width of the widest pen that gets a detail pass, in that pass's pixels. A higher value enlarges strokes until
/// the network loses them; a lower one skips details in ordinary drawings.
const MAX_FINE_PEN_PX: f64 = 6.0;
/// Ratio within which two scales are so alike that a second pass is skipped. A higher value skips useful passes; a
/// lower one repeats nearly the same one.
const MAX_SIMILAR_SCALE_RATIO: f64 = 1.2;
/// Smallest number of cells in a full grid that needs no closer pass, if it was seen at half the scale that suits
/// it. A figure that is too complex is also accepted above this many. A higher value costs time; a lower one trusts
/// a coarse view of a small puzzle.
const MIN_OBVIOUS_GRID_CELLS: usize = 25;
/// Area of the largest pass that is run to settle a doubt, in canvas pixels. A higher value costs time; a lower one
/// leaves doubts standing on large figures.
const MAX_RETRY_PIXELS: f64 = 2e6;
/// Largest number of passes over one picture. A higher value costs time; a lower one leaves doubts that another
/// pass could settle.
const MAX_PASSES: usize = 7;
/// Smallest period of regular lines that get a pass of their own as a fine grid, in picture pixels. A higher value
/// misses the finest grids; a lower one reads a screen's mesh.
const MIN_GRID_PERIOD_PX: f64 = 5.5;
/// Smallest contrast of lines that only the network sees, in levels out of 255. A higher value loses the palest pencil; a
/// lower one keeps lines that are only noise.
const MIN_INK_CONTRAST: f64 = 2.0;
/// The number of lines in the simplest figure, a triangle.
const MIN_FIGURE_LINES: usize = 3;

/// A reading, or a figure that is beyond a limit, or nothing.
type MaybeReading = Option<Result<Reading, ReadError>>;

/// A callback that is shown the observations after each pass, and the candidate that follows their log odds.
pub type PassObserver<'a> = &'a mut dyn FnMut(&Observations, Option<&Candidate>);

/// Reads the main figure within the context's limits, and reports each pass to `observer`.
pub fn read_observed(
    picture: &Picture,
    context: ReadContext,
    observer: PassObserver,
) -> Result<Reading, ReadError> {
    let (edges, first) = rayon::join(
        || Edges::find(picture, context),
        || Pass::run(picture, first_view(context.limits), context.limits, context.cancel),
    );
    let passes = vec![straight_strokes::correct(first.ok_or(ReadError::NoFigure)?, &edges).into()];
    let mut reader = Reader {
        picture,
        context,
        observer,
        edges,
        passes,
        overview: None,
        is_cluttered: false,
        max_scale: f64::MAX,
    };
    let reading = match reader.read() {
        Some(found) => reader.with_strokes_or_edges(found?),
        None => reader.read_shrunk().ok_or(ReadError::NoFigure)?,
    };
    let reading = reading.within(context.limits);
    if context.open_lines {
        return Ok(points::with_marked_points(picture, reading));
    }
    if reading.figure.is_fan() {
        // A fan is nothing but loose ends, so read it again and keep them.
        return read_observed(picture, ReadContext { open_lines: true, ..context }, reader.observer)
            .or(Ok(reading));
    }
    Ok(reading)
}

/// The view of the first pass, which covers all of `limits`.
pub fn first_view(limits: Bounds) -> View {
    whole_picture(limits).view(1.0, false)
}

/// The focus of the first pass.
fn whole_picture(limits: Bounds) -> Focus {
    Focus::new(
        limits,
        (FIRST_PASS_SIZE_PX / limits.area().sqrt()).min(MAX_FIRST_PASS_LENGTH_PX / limits.longer_side()),
    )
}

/// The state of reading one picture: the passes so far, and what they have shown.
struct Reader<'a, 'w> {
    picture: &'a Picture,
    context: ReadContext<'a>,
    observer: PassObserver<'w>,
    edges: Edges,
    passes: Vec<Arc<Pass>>,
    /// The latest result with the whole picture in view. It shows what lies around the main figure.
    overview: Option<(Observations, Candidate)>,
    /// Whether the last pass showed more lines than a closer one could sort out.
    is_cluttered: bool,
    /// The largest scale that may be taken to suit the figure.
    max_scale: f64,
}

impl Reader<'_, '_> {
    /// Tries a fine grid, the whole picture, the whole picture enlarged, and dots, until one gives a figure.
    fn read(&mut self) -> MaybeReading {
        let limits = self.context.limits;
        let whole = whole_picture(limits);
        if let [Some(x), Some(y)] = self.context.line_periods
            && x.min(y) > MIN_GRID_PERIOD_PX
            && 2.0 * x.max(y) * whole.scale < MIN_CELL_PX
        {
            return self
                .read_fine_grid(Focus::new(limits, MIN_CELL_PX / x.min(y)))
                .or_else(|| self.read_dots());
        }

        let finer = Focus::new(limits, (SEARCH_ZOOM * whole.scale).min(1.0));
        let has_more_detail = finer.scale > ZOOMS[1] * MAX_SIMILAR_SCALE_RATIO * whole.scale;
        let was_too_coarse = self.passes.pop_if(|pass| has_more_detail && pass.is_too_coarse()).is_some();
        if !was_too_coarse && let Some(found) = self.refine(whole) {
            return Some(found);
        }
        if !has_more_detail || self.is_cluttered {
            return self.read_dots();
        }

        self.add_pass(finer, 1.0)?;
        // Up close, lettering and pictures have simple shapes in them too, so only a compound figure is believed.
        let is_compound = |Reading { figure, .. }: &Reading| {
            figure.corners().len() > figure.runs().len() || figure.circles().len() > 2 || figure.is_dotted()
        };
        self.refine(finer)
            .filter(|found| found.as_ref().map_or(true, is_compound))
            .or_else(|| self.read_dots())
    }

    /// Reads a picture that is covered in fine, regular lines: as a grid in `focus`, or else as a figure on squared
    /// paper.
    fn read_fine_grid(&mut self, focus: Focus) -> MaybeReading {
        let whole = whole_picture(self.context.limits);
        let is_sure = |found: &MaybeReading| matches!(found, Some(Ok(reading)) if reading.doubts.is_empty());
        self.add_pass(focus, 1.0)?;
        let grid = self.refine(focus);
        if is_sure(&grid) {
            return grid;
        }
        if grid.is_none() {
            return self.refine(whole);
        }
        // Only the first pass overlooks the paper's lines.
        self.passes.truncate(1);
        self.overview = None;
        let figure = self.refine(whole);
        if is_sure(&figure) { figure } else { grid }
    }

    /// Reads a figure of dots from the passes so far.
    fn read_dots(&self) -> MaybeReading {
        dots::find(&self.passes, self.context)
    }

    /// Runs one more pass, at `zoom` times the scale of `focus`. Every other pass is mirrored.
    fn add_pass(&mut self, focus: Focus, zoom: f64) -> Option<()> {
        let view = focus.view(zoom, self.passes.len() % 2 == 1);
        let pass = Pass::run(self.picture, view, self.context.limits, self.context.cancel)?;
        self.passes.push(Arc::new(straight_strokes::correct(pass, &self.edges)));
        Some(())
    }

    /// Reads the figure within `focus`, and adds passes until it is clear or more would not help.
    fn refine(&mut self, mut focus: Focus) -> MaybeReading {
        let context = self.context;
        let initial_pass_count = self.passes.len();
        if self.passes.last()?.is_saturated() {
            self.is_cluttered = true;
            return None;
        }
        loop {
            let fused = FusedHeatmaps::new(&self.passes, focus.region, focus.scale);
            let observations = Observations::new(fused, self.picture, &self.edges);
            let candidate =
                self.shows_ink(&observations).then(|| Candidate::new(&observations, context, &[])).flatten();
            (self.observer)(&observations, candidate.as_ref());
            self.is_cluttered = observations.curves.lines.len() > MAX_IRREGULAR_LINES;

            // Before any closer pass, a figure of a few pixels is only a patch of lines.
            let has_closer_pass = self.passes.len() > initial_pass_count;
            let is_resolved =
                |best: &Candidate| has_closer_pass || best.main().bounds().longer_side() > 2.0 * MIN_CELL_PX;
            let Some(mut best) = candidate.filter(is_resolved) else {
                if !has_closer_pass {
                    focus = Focus::on_patch(&observations, context.limits)?.at_most(self.max_scale);
                }
                let zoom = ZOOMS.into_iter().take(2).find(|&zoom| self.is_new_and_allowed(focus, zoom))?;
                self.add_pass(focus, zoom)?;
                continue;
            };

            focus = Focus::on_figure(&observations, &best, context.limits).at_most(self.max_scale);
            let is_too_complex = best.is_too_complex(&observations);
            let is_obvious_grid = best.is_full_grid()
                && best.main().cells() >= MIN_OBVIOUS_GRID_CELLS
                && 2.0 * observations.fused.scale() > focus.scale;
            let mut next_zoom =
                ZOOMS.into_iter().find(|&zoom| !is_too_complex && self.is_new_and_allowed(focus, zoom));

            // The search is put off while the figure still lacks a second pass, or one at the scale that suits it.
            let has_no_pass_left = next_zoom.is_none();
            let has_suitable_pass = next_zoom != Some(1.0) && self.passes.len() > 1;
            if has_no_pass_left || is_obvious_grid || has_suitable_pass {
                let outcome = best.optimised(&observations, context, SearchMode::Optimise);
                let doubts = doubts::all(&observations, context, &outcome, &[]);
                best = outcome.best;
                let mut zooms = self.useful_zooms(&observations, &best, &doubts, focus).into_iter();
                next_zoom = zooms.find(|&zoom| !is_too_complex && self.is_new_and_allowed(focus, zoom));
                if next_zoom.is_none() {
                    let is_figure = best.figure_log_odds() > 0.0
                        || (is_too_complex && best.main().cells() > MIN_OBVIOUS_GRID_CELLS);
                    return is_figure.then(|| self.finish(&observations, &best, doubts));
                }
            }
            if observations.canvas().view.region == context.limits {
                self.overview = Some((observations, best));
            }
            self.add_pass(focus, next_zoom?)?;
        }
    }

    /// Whether the picture's own pixels show anything. The network's input has its contrast stretched, so it can find a
    /// mesh of lines in the grain of a blank page. Contrast alone cannot tell, as it cancels out along a chessboard's lines.
    fn shows_ink(&self, observations: &Observations) -> bool {
        self.edges.lines.len() >= MIN_FIGURE_LINES
            || observations.style.contrast > MIN_INK_CONTRAST
            || !observations.curves.ellipses.is_empty()
    }

    /// Whether the limit on passes allows one at `zoom`, and no similar one covers `focus` already.
    fn is_new_and_allowed(&self, focus: Focus, zoom: f64) -> bool {
        let is_alike =
            |pass: &Arc<Pass>| ratio(pass.scale(), focus.view(zoom, false).scale) < MAX_SIMILAR_SCALE_RATIO;
        self.passes.len() < MAX_PASSES
            && !self.passes.iter().any(|pass| pass.canvas.shows(focus.region) && is_alike(pass))
    }

    /// The zooms at which another pass could settle a doubt or show more detail.
    fn useful_zooms(
        &self,
        observations: &Observations,
        best: &Candidate,
        doubts: &[Doubt],
        focus: Focus,
    ) -> Vec<f64> {
        // Another pass can change which lines are seen, but hardly their lengths and angles.
        let element_counts = |figure: &Figure| (figure.corners().len(), figure.runs().len());
        let is_unclear = doubts
            .iter()
            .any(|doubt| doubt.alternative().map(element_counts) != Some(element_counts(&best.exact.figure)));
        // A drawing in a fine pen may hold details that only a much closer pass makes out.
        let detail_zoom = DETAIL_ZOOM.min(MAX_SIMILAR_SCALE_RATIO / focus.scale);
        let pen = observations.style.boldest_pen * detail_zoom * focus.scale / observations.fused.scale();
        let is_drawing = !self.context.camera.is_photo && detail_zoom > ZOOMS[1];
        let is_fine = is_drawing && pen < MAX_FINE_PEN_PX;
        if is_unclear {
            let mut zooms = if is_fine { vec![detail_zoom, ZOOMS[1]] } else { ZOOMS.into() };
            zooms.retain(|&zoom| focus.view(zoom, false).pixels() < MAX_RETRY_PIXELS);
            zooms
        } else if is_drawing && Residuals::new(observations, best).may_hide_details() {
            vec![if is_fine { detail_zoom } else { ZOOMS[1] }]
        } else {
            Vec::new()
        }
    }
}
