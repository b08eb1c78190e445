//! Choosing where and how closely to look. The first look takes in everything; what it finds, or
//! fails to find, decides the next.

use super::bounds::Bounds;
use super::circles;
use super::ink::{View, outlines};
use super::look::Look;
use super::select::Group;
use super::sketch::Sketch;
use crate::geometry::Point;
use crate::picture::Picture;

/// The canvas's longer side for a usual look. Smaller loses fine figures; larger costs time.
const SIDE: f64 = 640.0;
/// The same for a look at something small or dense.
const FINE_SIDE: f64 = 1500.0;
/// The widest stroke in canvas pixels, usually and among tiles. Wider takes narrow tiles and a board's
/// rim for strokes; narrower reads a bold stroke as two borders.
const WIDEST: (f64, f64) = (26.0, 6.0);
/// A second look is taken if it would enlarge the figure this many times. Less costs time; more
/// reads small figures too coarsely.
const WORTH_A_LOOK: f64 = 1.45;
/// The margin around the figure in a closer look, as a share of its size. Less cuts off what the
/// first look missed; more wastes the canvas.
const MARGIN: f64 = 0.1;
/// The length that a closer look gives the figure's usual span at least, in canvas pixels.
const ROOMY_PITCH: f64 = 40.0;
/// The most figures of one look that get a closer one. More cost time.
const MOST_CANDIDATES: usize = 3;
/// A figure under this share of the picture's size, or of a rival's, is not believed on a weak look
/// alone. Less finds figures in texture; more loses small dotted ones.
const SCRAP: f64 = 0.3;
/// Loose ink, as a share of its own, from which a figure that no closer look confirms is texture.
const DISSOLVED: f64 = 0.1;
/// Two outlines are brought this near, in canvas pixels, before they are blurred into one. Nearer
/// shrinks the cells too; farther needs more blur, which costs time.
const FUSED_SPACING: f64 = 4.0;
/// The canvas's longer side as a divisor of [`SIDE`], and the passes of smoothing, for dotted lines and
/// heavy grain. Less leaves dots apart; more blurs small cells away.
const BLURRED: (f64, usize) = (2.0, 3);
/// How many times [`SIDE`] a finer look at circles is. Less misses small ones; more costs time.
const SKETCH_ZOOM: f64 = 2.0;
/// Among tiles, a stroke this many times their [`WIDEST`] is a rim. Less takes needless looks; more
/// leaves narrow rims in.
const RIM: f64 = 2.0;
/// A figure's own outlines lie within this many spacings of it. Less misses the outer ones; more takes
/// in its frame.
const AROUND_OUTLINES: f64 = 1.5;
/// The smallest scale to which a look is shrunk to fuse outlines. Smaller loses the cells; larger needs
/// more blur, which costs time.
const MOST_SHRUNK: f64 = 0.3;
/// Outlines fuse at a spacing of this many standard deviations of blur, with at least this many passes.
/// More blur loses small cells; less leaves sides double.
const FUSING_BLUR: (f64, usize) = (1.8, 2);
/// A closer look follows lines beyond the figure for this share of its size. Less cuts off missed rows;
/// more wastes the canvas on ruling.
const FARTHEST_REACH: f64 = 0.5;
/// What [`MARGIN`] gains, in canvas pixels of the wider look. Less clips bold outlines; more wastes the
/// canvas.
const LEAST_MARGIN: f64 = 8.0;
/// The most that [`ROOMY_PITCH`] may enlarge the picture. Less leaves dense figures cramped; more costs
/// time and shows nothing new.
const MOST_ZOOM: f64 = 1.5;
/// A line that ends this near the view's edge, in canvas pixels, runs on beyond it. Nearer misses cut
/// figures; farther costs needless looks.
const OFF_THE_VIEW: f64 = 6.0;
/// The most times that a view is widened, and the factor by which the figure's area must grow for
/// the wider look to be kept. Less trades a close look for a worse one; more keeps a cut figure.
const MOST_WIDENINGS: usize = 2;
const GREW: f64 = 1.05;

/// The looks that were taken, and which of them reads the figure best.
pub struct Search {
    pub looks: Vec<Look>,
    pub best: Option<usize>,
}

pub fn search(picture: &Picture, limits: Bounds) -> Search {
    let mut seeker = Seeker { picture, limits, looks: Vec::new() };
    let whole = View { region: limits, side: SIDE, smoothing: 1, widest: WIDEST.0 };
    let mut best = seeker.survey(whole);
    if let Some(sketch) = seeker.sketch(best) {
        return Search { looks: seeker.looks, best: Some(sketch) };
    }
    let last = seeker.looks.get(best.unwrap_or(0));
    if let Some(view) = last.and_then(blurrier) {
        let before = best.and_then(|best| seeker.place(best));
        best = seeker
            .survey(view)
            .filter(|&new| before.is_none_or(|before| seeker.rivals(new, before)))
            .or(best);
    }
    if let Some(view) = best.and_then(|best| as_tiles(&seeker.looks[best])) {
        best = seeker.take(view).or(best);
    }
    // Dotted lines and heavy grain need blur; a small figure on a large page needs detail.
    let best = best.or_else(|| {
        seeker
            .survey(View { side: SIDE / BLURRED.0, smoothing: BLURRED.1, ..whole })
            .filter(|&look| seeker.is_prominent(look))
    });
    let large = limits.longer_side() > WORTH_A_LOOK * SIDE;
    let best = best.or_else(|| {
        large
            .then(|| seeker.survey(View { side: FINE_SIDE, ..whole }))
            .flatten()
            .filter(|&look| seeker.is_prominent(look) || seeker.is_flawless(look))
    });
    Search { looks: seeker.looks, best }
}

struct Seeker<'a> {
    picture: &'a Picture,
    limits: Bounds,
    looks: Vec<Look>,
}

impl Seeker<'_> {
    /// Takes a look, and gives its index if it found a figure.
    fn take(&mut self, view: View) -> Option<usize> {
        let look = Look::take(self.picture, view, self.limits)?;
        let found = look.main().is_some();
        self.looks.push(look);
        found.then_some(self.looks.len() - 1)
    }

    /// Takes a look, and then a closer one at each small figure in turn until one proves real.
    fn survey(&mut self, view: View) -> Option<usize> {
        let wide = self.take(view)?;
        for rank in 0..self.looks[wide].selection.groups.len().min(MOST_CANDIDATES) {
            let (look, group) = (&self.looks[wide], &self.looks[wide].selection.groups[rank]);
            let view = closer(look, group, self.limits);
            if rank == 0 && view.scale() < WORTH_A_LOOK * look.canvas.placement.scale {
                return Some(wide);
            }
            let expected = look.place_of(group);
            if let Some(close) = self.take(view).filter(|&close| self.rivals(close, expected)) {
                return Some(self.uncut(close));
            }
        }
        // A figure that dissolves when looked at closely was texture, unless it is all there is to see.
        let look = &self.looks[wide];
        (self.is_prominent(wide) && look.main()?.loose < DISSOLVED).then_some(wide)
    }

    /// `look`, or a wider one if the figure runs out of its view: the look before saw only a part.
    fn uncut(&mut self, mut look: usize) -> usize {
        for _ in 0..MOST_WIDENINGS {
            let Some(view) = wider(&self.looks[look], self.limits) else { break };
            let before = self.place(look);
            let grew = |new: Option<Bounds>| {
                new.zip(before).is_some_and(|(new, old)| new.area() > GREW * old.area())
            };
            let Some(new) = self.take(view).filter(|&new| grew(self.place(new))) else { break };
            look = new;
        }
        look
    }

    /// The better of the first look and a finer one, if they show loose lines or circles.
    fn sketch(&mut self, best: Option<usize>) -> Option<usize> {
        let first = self.looks.first()?;
        let sketch = Sketch::of(first)?;
        let circles = sketch.ovals.len();
        // A closer look knows better what lies in its own view.
        if let Some(close) = best.filter(|&best| best > 0).map(|best| &self.looks[best]) {
            let adds = circles > 0
                || sketch.draft.corners.iter().any(|&corner| close.view.region.depth(corner) < 0.0);
            let has_more =
                Sketch::of(close).is_some() || adds && close.main().is_some_and(Group::is_simple_shapes);
            has_more.then_some(())?;
        }
        let view = View { side: SKETCH_ZOOM * SIDE, ..first.view };
        if circles == 0 || view.scale() < WORTH_A_LOOK * first.view.scale() {
            return Some(0);
        }
        self.take(view);
        let finer = self.looks.len() - 1;
        Some(if Sketch::of(&self.looks[finer]).is_some_and(|sketch| sketch.ovals.len() >= circles) {
            finer
        } else {
            0
        })
    }

    fn place(&self, look: usize) -> Option<Bounds> {
        Some(self.looks[look].place_of(self.looks[look].main()?))
    }

    /// Whether the figure of a look is more than a scrap of one that was seen at `place`.
    fn rivals(&self, look: usize, place: Bounds) -> bool {
        self.place(look).is_some_and(|own| own.longer_side() > SCRAP * place.longer_side())
    }

    fn is_flawless(&self, look: usize) -> bool {
        let look = &self.looks[look];
        look.main()
            .is_some_and(|main| main.spans().into_iter().all(|s| !look.selection.graph.spans[s].doubtful))
    }

    fn is_prominent(&self, look: usize) -> bool {
        self.place(look).is_some_and(|place| place.area().sqrt() > SCRAP * self.limits.area().sqrt())
    }
}

/// A view half as wide again on every side, if lines of the figure run off the view but not the picture.
fn wider(look: &Look, limits: Bounds) -> Option<View> {
    let main = look.main()?;
    let cut = stroke_ends(look, main).filter(|&end| {
        look.canvas.bounds().depth(end) < OFF_THE_VIEW && look.limits.depth(end) > 2.0 * OFF_THE_VIEW
    });
    let region = look.view.region.grown(look.view.region.longer_side() / 2.0).within(limits);
    let side = (look.view.scale() * region.longer_side()).min(FINE_SIDE);
    (cut.count() >= 2).then_some(View { region, side, ..look.view })
}

/// A view with no wide strokes, if the figure of `look` is tiles that a wide rim has crept into.
fn as_tiles(look: &Look) -> Option<View> {
    let main = look.main().filter(|main| main.pieces[0].ink.is_border() && !main.is_simple_shapes())?;
    let rimmed = main.spans().into_iter().any(|s| look.selection.graph.spans[s].ink.width > RIM * WIDEST.1);
    rimmed.then_some(View { widest: WIDEST.1, ..look.view })
}

/// A view in which the two outlines of each side run together, if the sides in `look` have two.
fn blurrier(look: &Look) -> Option<View> {
    let strokes = look.strokes.iter().filter(|s| s.ink.strength >= look.ruling.unwrap_or(0.0));
    let spacing = outlines::spacing(strokes.clone())?;
    if let Some(around) = look.main().map(|main| main.bounds().grown(AROUND_OUTLINES * spacing)) {
        // A doubled frame says nothing of the figure in it.
        outlines::spacing(strokes.filter(|s| around.depth(s.middle()) > 0.0))?;
    }
    let shrink = (FUSED_SPACING / spacing).clamp(MOST_SHRUNK, 1.0);
    let side = shrink * look.view.scale() * look.view.region.longer_side();
    Some(View {
        side,
        smoothing: ((shrink * spacing / FUSING_BLUR.0).powi(2).round() as usize).max(FUSING_BLUR.1),
        ..look.view
    })
}

/// A view fitted to the figure `main` of `look`.
fn closer(look: &Look, main: &Group, limits: Bounds) -> View {
    let place = look.place_of(main);
    let ends = stroke_ends(look, main).map(|end| look.to_picture(end));
    let reach = Bounds::around(ends.chain([place.min, place.max]))
        .within(place.grown(FARTHEST_REACH * place.longer_side()));
    let ovals = circles::belonging(look, (!main.is_simple_shapes()).then(|| main.bounds()));
    let rounds = ovals
        .iter()
        .map(circles::bounds)
        .flat_map(|bounds| [bounds.min, bounds.max])
        .map(|p| look.to_picture(p));
    let reach = Bounds::around(rounds.chain([reach.min, reach.max]));
    let region =
        reach.grown(MARGIN * place.longer_side() + LEAST_MARGIN / look.canvas.placement.scale).within(limits);
    let pitch = main.pieces[0].pitch / look.canvas.placement.scale;
    let side = (ROOMY_PITCH * region.longer_side() / pitch)
        .min(FINE_SIDE)
        .min(MOST_ZOOM * region.longer_side())
        .max(SIDE);
    View { region, side: side * look.view.side.min(SIDE) / SIDE, ..look.view }
}

/// The ends of the strokes on the lines of `main`, in canvas pixels. The figure may go on where its
/// lines do, but not across the gaps to what merely lies in line.
fn stroke_ends(look: &Look, main: &Group) -> impl Iterator<Item = Point> {
    let near = main.bounds().grown(main.pieces[0].pitch);
    let lines = look.selection.graph.tracks_of(&main.spans()).into_iter().map(|t| &look.tracks[t].line);
    let strokes =
        lines.flat_map(|line| line.stretches.iter().map(|s| [s.from, s.to].map(|end| line.curve.at(end))));
    strokes.filter(move |&ends| Bounds::around(ends).meets(near)).flatten()
}
