//! Whether a separate, small shape belongs to the compound figure beside it. It does if it is close and in the same
//! pen, unless it is plainly an example, a button or an icon.

use super::Group;
use super::crossings::TOUCH;
use crate::vision::evidence::Colour;
use crate::vision::judge::{Case, Ink, Judged};
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::{mean, ratio, weighted_median};

/// The log odds for an empty shape in the same pen, right beside outlines that are laid over each other.
const PRIOR: f64 = 3.5;
/// What is added where there are as many other simple shapes as the figure has cells, which makes it a scene.
const SCENE_GAIN: f64 = 8.0;
/// What is taken off beside a subdivided figure, where a lone shape is as often an example of what to count.
const SUBDIVIDED_COST: f64 = 4.0;
/// What is taken off if the shape is a few cells, as a tree with its trunk is. Outside a scene it is another figure.
const COMPOUND_COST: f64 = 4.0;
/// What is taken off for a quite different pen.
const PEN_COST: f64 = 4.0;
/// Pens that differ by less than this measure so only by chance.
const SAME_PEN: f64 = 0.35;
/// What is taken off for a gap as wide as the figure.
const GAP_COST: f64 = 7.0;
/// A gap below this share of the figure's size costs nothing.
const CLOSE_GAP: f64 = 0.15;
/// What is taken off if the shape has writing in it, as a button has.
const WRITING_COST: f64 = 4.0;
/// From this share of its inside that edge lines cover, a shape surely has writing in it.
const WRITTEN_SHARE: f64 = 0.04;

/// The log odds that `shape` is a part of the `main` figure, beside which lie other simple shapes, its `peers`.
pub fn log_odds(case: &Case, judged: &Judged, main: &Group, shape: &Group, peers: usize) -> f64 {
    let is_subdivided = main.clusters.iter().any(|cluster| cluster.is_subdivided(&judged.graph));
    let pens = Pen::of(main, judged).difference(&Pen::of(shape, judged));
    let gap = gap(main.bounds(), shape.bounds()) / main.bounds().longer_side();
    let writing = (written_share(case, shape) / WRITTEN_SHARE).min(1.0);
    let scene = (peers as f64 / main.cells() as f64).min(1.0) * (1.0 - writing);
    PRIOR + SCENE_GAIN * scene
        - SUBDIVIDED_COST * f64::from(is_subdivided)
        - COMPOUND_COST * f64::from(!shape.is_simple())
        - PEN_COST * (pens - SAME_PEN).clamp(0.0, 1.0)
        - GAP_COST * (gap - CLOSE_GAP).max(0.0)
        - WRITING_COST * writing
}

/// How a group's sides are usually drawn.
struct Pen {
    /// In canvas pixels.
    width: f64,
    /// How the ink differs from the paper.
    tint: Colour,
    /// The share of its contrast that is a border between two colours.
    border_share: f64,
}

impl Pen {
    fn of(group: &Group, judged: &Judged) -> Self {
        let usual = |of: &dyn Fn(&Ink) -> f64| {
            weighted_median(group.spans().map(|span| (of(judged.ink(span)), judged.graph.length(span))))
        };
        Self {
            width: usual(&|ink| ink.width),
            tint: Colour::from_fn(|channel, _| usual(&|ink| ink.tint[channel].into()) as f32),
            border_share: usual(&|ink| ink.border / (ink.stroke + ink.border + 1.0)),
        }
    }

    /// 0 for the same pen, and about 1 for another colour, or for a stroke against a border.
    fn difference(&self, other: &Self) -> f64 {
        let colours = (self.tint - other.tint).norm() / (self.tint.norm().max(other.tint.norm()) + 1.0);
        let widths = libm::log(ratio(self.width + 1.0, other.width + 1.0));
        f64::from(colours) + widths + (self.border_share - other.border_share).abs()
    }
}

fn gap(a: Bounds, b: Bounds) -> f64 {
    let overlap = a.within(b).size();
    libm::hypot(overlap.x.min(0.0), overlap.y.min(0.0))
}

/// The share of the inside of `shape` on which the edge detector found lines.
fn written_share(case: &Case, shape: &Group) -> f64 {
    let (Bounds { min, max }, hull) = (shape.clusters[0].bounds, &shape.clusters[0].hull);
    let columns =
        move |y: u32| (min.x as u32..max.x as u32).step_by(2).map(move |x| Point::new(x.into(), y.into()));
    let pixels = (min.y as u32..max.y as u32).step_by(2).flat_map(columns);
    mean(pixels.filter(|&p| hull.depth(p) > TOUCH + case.style.pen / 2.0).map(|p| case.edge_maps.all.at(p)))
}
