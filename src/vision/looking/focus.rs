//! Where a figure lies, and at what scale it is best seen.

use crate::reading::{Choice, Matter};
use crate::vision::candidate::Candidate;
use crate::vision::evidence::{MOST_PIXELS, View};
use crate::vision::judge::Case;
use crate::vision::search::Proposal;
use crate::vision::trace::{Crest, Oval};
use gridcount_figure::geometry::Bounds;
use gridcount_figure::stats::weighted_quantile;

/// The side of a square as large as the figure on its canvas, and the most that its longer side may be, in canvas
/// pixels. Less runs close lines together; more costs time, and hides from the network what lies around a line.
const FIGURE_SIDE: f64 = 256.0;
const LONGEST_FIGURE: f64 = 440.0;
/// The same for the whole picture, where the figure is circles alone.
const CIRCLES: f64 = 620.0;
/// A picture is enlarged only until its smallest circle has this radius, in canvas pixels. With more, the lines of a
/// thumbnail grow so soft that the network loses them.
const CIRCLE_RADIUS: f64 = 28.0;
/// The usual side is made this many canvas pixels long, at least.
pub const CELL: f64 = 14.0;
/// The side at `SMALL_QUANTILE` is made `SMALL_CELL` canvas pixels long, but that enlarges the figure by no more than
/// the factor `MOST_GROWTH`.
const SMALL_QUANTILE: f64 = 0.15;
const MOST_GROWTH: f64 = 1.8;
const SMALL_CELL: f64 = 21.0;
/// The usual side is made at most so many canvas pixels long, but that shrinks the figure by no more than this factor.
/// Longer sides are more than the network sees at once; shorter ones are measured coarsely.
const LARGE_CELL: f64 = 60.0;
const MOST_SHRINKING: f64 = 0.7;
/// The most that a picture is enlarged. More turns its pixels into steps; less leaves the cells of a thumbnail
/// too short to follow.
const MOST_ENLARGEMENT: f64 = 3.0;
/// The margin around a figure, as a share of its size, and the same where it runs out of the view.
const SURROUNDINGS: f64 = 0.06;
const SURROUNDINGS_IF_CUT: f64 = 0.5;
/// Crests hang together if they lie in neighbouring blocks of this many canvas pixels.
const BLOCK: f64 = 6.0;
/// A crest holds a patch together from this probability.
const LIT: f64 = 0.35;
/// The fewest crests in a patch that is worth a closer look.
const FEWEST_CRESTS: usize = 20;

#[derive(Clone, Copy, Debug)]
pub struct Focus {
    /// In picture pixels.
    pub region: Bounds,
    /// Canvas pixels per picture pixel.
    pub scale: f64,
    /// The region with its margin.
    surroundings: Bounds,
}

impl Focus {
    /// All of `region`, at `scale` if the limits allow.
    pub fn new(region: Bounds, scale: f64) -> Self {
        Self { region, scale: allowed(region, scale), surroundings: region }
    }

    /// On the main figure of `best`, and whatever hangs on it that was not made out.
    pub fn on(case: &Case, best: &Candidate, limits: Bounds) -> Self {
        let main = best.main();
        if main.clusters.is_empty() {
            let smallest =
                main.ovals.iter().map(Oval::radius).fold(f64::MAX, f64::min) / case.evidence.scale();
            let enlargement = (CIRCLE_RADIUS / smallest).max(1.0);
            return Self::new(limits, (CIRCLES / limits.area().sqrt()).min(enlargement));
        }
        // Scattered shapes may have fellows anywhere, too small to be made out as yet.
        let patches = patches(case).into_iter().filter(|&(patch, crests)| {
            let shared = patch.within(main.bounds().grown(1.0)).area();
            shared > 0.5 * patch.area().min(main.bounds().area())
                || main.is_simple() && crests >= FEWEST_CRESTS
        });
        let boxes = patches.map(|(patch, _)| patch).chain([main.bounds()]);
        let bounds = Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max]));
        let focus = Self::around(case, bounds, limits).with_arguable_parts(best, limits);
        // A side no longer than the pen is wide is a blob at a corner, at any scale.
        let pen = case.style.pen / case.evidence.scale();
        let radii = main.ovals.iter().map(|oval| oval.radius() / case.evidence.scale() / 2.0);
        let sizes = Vec::from_iter(
            best.lengths().filter(|&length| length > 2.0 * pen).chain(radii).map(|size| (size, 1.0)),
        );
        if sizes.is_empty() {
            return focus;
        }
        let scale_for = |quantile: f64| CELL / weighted_quantile(sizes.iter().copied(), quantile);
        let coarsest = (scale_for(0.5) * LARGE_CELL / CELL).clamp(MOST_SHRINKING * focus.scale, focus.scale);
        let scale = coarsest
            .max((scale_for(SMALL_QUANTILE) * SMALL_CELL / CELL).min(MOST_GROWTH * focus.scale))
            .max(scale_for(0.5));
        Self { scale: allowed(focus.surroundings, scale), ..focus }
    }

    /// On the largest patch of line where no figure was read.
    pub fn on_patch(case: &Case, limits: Bounds) -> Option<Self> {
        let (bounds, crests) = patches(case).into_iter().max_by_key(|patch| patch.1)?;
        (crests >= FEWEST_CRESTS).then(|| Self::around(case, bounds.grown(BLOCK), limits))
    }

    fn around(case: &Case, bounds: Bounds, limits: Bounds) -> Self {
        let region = case.canvas().place_of(bounds).within(limits);
        let near = region.grown(BLOCK / 2.0 / case.evidence.scale()).within(limits);
        let is_cut = !case.canvas().shows(near);
        let margin = region.longer_side() * if is_cut { SURROUNDINGS_IF_CUT } else { SURROUNDINGS };
        let surroundings = region.grown(margin).within(limits);
        let scale = (FIGURE_SIDE / region.area().sqrt()).min(LONGEST_FIGURE / region.longer_side());
        Self { region: near, scale: allowed(surroundings, scale), surroundings }
    }

    /// Widened so that a frame or a shape that may belong to the figure stays in view.
    fn with_arguable_parts(self, best: &Candidate, limits: Bounds) -> Self {
        let is_part =
            |choice: &&Choice| choice.is_arguable && matches!(choice.matter, Matter::Frame | Matter::Member);
        let parts = best.choices().iter().filter(is_part);
        let boxes = parts.map(|choice| Bounds::around([choice.pair[0].from, choice.pair[1].to]));
        let widened = |own: Bounds, margin: f64| {
            let boxes = boxes.clone().map(|part| part.grown(margin / self.scale)).chain([own]);
            Bounds::around(boxes.flat_map(|bounds| [bounds.min, bounds.max])).within(limits)
        };
        let surroundings = widened(self.surroundings, 2.0 * BLOCK);
        Self {
            region: widened(self.region, BLOCK / 2.0),
            scale: allowed(surroundings, self.scale),
            surroundings,
        }
    }

    pub fn at_most(self, scale: f64) -> Self {
        Self { scale: self.scale.min(scale), ..self }
    }

    pub fn view(self, zoom: f64, mirrored: bool) -> View {
        let most = (MOST_PIXELS / self.surroundings.area()).sqrt();
        View { region: self.surroundings, scale: (zoom * self.scale).min(most), mirrored }.snug()
    }
}

fn allowed(region: Bounds, scale: f64) -> f64 {
    scale.min(MOST_ENLARGEMENT).min((MOST_PIXELS / region.area()).sqrt())
}

/// The box around each patch of crests that hang together, with their number.
fn patches(case: &Case) -> Vec<(Bounds, usize)> {
    let [columns, rows] = case.canvas().size.map(|side| (side as f64 / BLOCK) as usize + 3);
    let mut blocks: Vec<Option<(Bounds, usize)>> = vec![None; columns * rows];
    let joined = |a: Option<(Bounds, usize)>, b: (Bounds, usize)| {
        Some(a.map_or(b, |a| (Bounds::around([a.0.min, a.0.max, b.0.min, b.0.max]), a.1 + b.1)))
    };
    let lit = |crest: &&Crest| {
        case.evidence.maps.lines.at(crest.at).max(case.evidence.maps.circles.at(crest.at)) > LIT
    };
    for crest in case.tracing.crests.iter().chain(&case.tracing.round_crests).filter(lit) {
        let block =
            &mut blocks[((crest.at.y / BLOCK) as usize + 1) * columns + (crest.at.x / BLOCK) as usize + 1];
        *block = joined(*block, (Bounds::around([crest.at]), 1));
    }
    let (mut patches, mut next) = (Vec::new(), Vec::new());
    for start in 0..blocks.len() {
        let mut patch = None;
        next.push(start);
        while let Some(block) = next.pop() {
            if let Some(own) = blocks[block].take() {
                patch = joined(patch, own);
                next.extend(
                    [block - columns, block, block + columns].into_iter().flat_map(|b| b - 1..=b + 1),
                );
            }
        }
        patches.extend(patch);
    }
    patches
}
