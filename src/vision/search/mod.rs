//! Choosing where and how closely to look. The first look takes in everything; what it finds, or
//! fails to find, decides the next.

mod views;

use super::ink::View;
use super::look::Look;
use super::select::{Group, Selection, texture};
use crate::geometry::Bounds;
use crate::picture::Picture;
use views::{FINE_SIDE, SIDE, WIDEST, as_tiles, blurrier, closer, wider};

/// A second look is taken if it would enlarge the figure this many times. Less costs time; more
/// reads small figures too coarsely.
const WORTH_A_LOOK: f64 = 1.45;
/// The most figures of one look that get a closer one. More cost time.
const MOST_CANDIDATES: usize = 3;
/// A figure under this share of the picture's size, or of a rival's, is not believed on a weak look
/// alone. Less finds figures in texture; more loses small dotted ones.
const SCRAP: f64 = 0.3;
/// Loose ink, as a share of its own, from which a figure that no closer look confirms is texture. Less
/// drops large labelled figures; more believes in texture.
const DISSOLVED: f64 = 0.1;
/// The canvas's longer side as a divisor of [`SIDE`], and the passes of smoothing, for dotted lines and
/// heavy grain. Less leaves dots apart; more blurs small cells away.
const BLURRED: (f64, usize) = (2.0, 3);
/// How many times [`SIDE`] a finer look at circles is. Less misses small ones; more costs time.
const SKETCH_ZOOM: f64 = 2.0;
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
    let last = seeker.looks.get(best.unwrap_or(0));
    if let Some(view) = last.and_then(blurrier) {
        let before = best.and_then(|best| seeker.place(best));
        best = seeker
            .survey(view)
            .filter(|&new| before.is_none_or(|before| seeker.rivals(new, before)))
            .or(best);
    }
    if let Some(sketch) = seeker.sketch(best) {
        return Search { looks: seeker.looks, best: Some(sketch) };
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
                if self.is_drawn(wide) {
                    return Some(wide);
                }
                continue;
            }
            let expected = look.place_of(group);
            if let Some(close) =
                self.take(view).filter(|&close| self.is_drawn(close) && self.rivals(close, expected))
            {
                return Some(self.uncut(close));
            }
        }
        // A figure that dissolves when looked at closely was texture, unless it is all there is to see.
        let look = &self.looks[wide];
        (self.is_prominent(wide) && self.is_drawn(wide) && look.main()?.loose < DISSOLVED).then_some(wide)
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
        let sketch = first.sketch()?;
        let circles = sketch.ovals.len();
        // A closer look knows better what lies in its own view.
        if let Some(close) = best.filter(|&best| best > 0).map(|best| &self.looks[best]) {
            let adds = circles > 0
                || sketch.draft.corners.iter().any(|&corner| close.view.region.depth(corner) < 0.0);
            let has_more =
                close.sketch().is_some() || adds && close.main().is_some_and(Group::is_simple_shapes);
            has_more.then_some(())?;
        }
        let view = View { side: SKETCH_ZOOM * SIDE, ..first.view };
        if circles == 0 || view.scale() < WORTH_A_LOOK * first.view.scale() {
            return Some(0);
        }
        self.take(view);
        let finer = self.looks.len() - 1;
        Some(if self.looks[finer].sketch().is_some_and(|sketch| sketch.ovals.len() >= circles) {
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

    fn is_drawn(&self, look: usize) -> bool {
        let Selection { graph, groups, joinery } = &self.looks[look].selection;
        groups.first().is_some_and(|main| !texture::is_cells(main, graph, *joinery))
    }

    /// Whether no span of the figure is in doubt. Close up, letters enclose cells too, but not so neatly.
    fn is_flawless(&self, look: usize) -> bool {
        let look = &self.looks[look];
        look.main()
            .is_some_and(|main| main.spans().into_iter().all(|s| !look.selection.graph.spans[s].doubtful))
    }

    fn is_prominent(&self, look: usize) -> bool {
        self.place(look).is_some_and(|place| place.area().sqrt() > SCRAP * self.limits.area().sqrt())
    }
}
