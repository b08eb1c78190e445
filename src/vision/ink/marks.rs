//! Stage 3: opposite edges are paired into the centre of a stroke, so that a thick line is one line.
//! An edge with no partner is the border between two colours.

use rayon::prelude::*;

use super::canvas::Canvas;
use super::colour::Colour;
use super::edge_map::{Edge, EdgeMap};
use super::pixel_map::PixelMap;
use crate::geometry::Point;

/// The most that one flank of a stroke may outweigh the other. More pairs an edge with its own JPEG
/// ringing; less loses an outline beside a dark fill.
const FLANK_RATIO: f32 = 3.5;
/// The cosine of the largest angle between a stroke's flanks. Lower pairs the sides of a wedge;
/// higher loses ragged strokes.
const FLANKS_PARALLEL: f64 = 0.88;
/// How alike the colour steps into a stroke from its two sides must be, as a cosine. Lower pairs
/// the steps of a gradient; higher loses an outline between two unlike fills.
const FLANKS_ALIKE: f32 = 0.25;
/// Of two possible partners, one whose stroke stands out this many times more from the ground wins
/// over a nearer one. Lower lets uneven light decide; higher takes the gap between two strokes for one.
const STANDS_OUT: f32 = 2.0;
/// The farther partner can win only within this many times the nearer one's distance. More makes a
/// stroke of the margin around a figure; less loses bold strokes that nearly touch.
const FAR_AT_MOST: f32 = 3.5;
/// Strokes in the three by three tiles of this many canvas pixels around an edge say whether ink is
/// light or dark there, if one kind outweighs the other [`AGREEMENT`] times. Smaller tiles hold too
/// few strokes; larger ones mix a caption's ink with the figure's.
const TILE: usize = 56;
const AGREEMENT: f32 = 2.0;
/// A strip of the page's own colour is a stroke only up to this width, in canvas pixels. Narrower
/// parts tiles with white joints into single shapes; wider joins shapes that lie near each other.
const GROUT: f32 = 7.0;
/// Colours are the same within this many canvas pixels of an edge's slope. Less is upset by JPEG;
/// more takes a pale stroke for the page.
const SAME_COLOUR: f32 = 0.2;
/// A border makes its whole step within this many canvas pixels, going by its steepest part. Less
/// loses blurred tiles; more takes in the edges of shadows.
const WIDEST_STEP: f32 = 8.0;
/// The whole step is measured this many canvas pixels to each side. Fewer take a shadow's slope for a
/// step; more reach the next line.
const SLOPE_REACH: f64 = 8.0;
/// An edge this near the canvas's margin, in canvas pixels, is the picture's edge and not a border
/// in it. Nearer invents borders; farther loses real ones.
const RIM: f64 = 1.5;
/// The colour beside a strip is read this many canvas pixels outside it. Nearer lies in its blur;
/// farther in its neighbours.
const BESIDE: f32 = 3.0;
/// An edge is light or dark if this share of its strength is brightness. Less lets noise decide for
/// coloured ink; more ignores the neighbours.
const MOSTLY_LUMA: f32 = 0.5;

/// One point of a stroke's centre line, or of a border.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub at: Point,
    /// The unit direction of the stroke, either way.
    pub along: Point,
    /// The distance between the flanks; 0 for a border.
    pub width: f32,
    /// The steepness of the flanks, in levels per canvas pixel as they would be in full light.
    pub strength: f32,
    /// The step in colour from the ground into a stroke, or across a border, per canvas pixel.
    pub tint: Colour,
}

impl Mark {
    pub fn is_border(&self) -> bool {
        self.width == 0.0
    }
}

pub type Marks = PixelMap<Mark>;

/// An edge's choice of partner, and on which side of it (along its normal or against) that lies.
#[derive(Clone, Copy)]
struct Partner {
    index: u32,
    width: f32,
    along_normal: bool,
}

impl Partner {
    fn side(self) -> f64 {
        if self.along_normal { 1.0 } else { -1.0 }
    }

    /// The point `distance` from `edge` towards its partner.
    fn across(self, edge: &Edge, distance: f32) -> Point {
        edge.at + edge.normal * (self.side() * f64::from(distance))
    }

    fn is_light(self, edge: &Edge) -> bool {
        f64::from(edge.change.luma()) * self.side() > 0.0
    }
}

/// `widest` is the widest stroke, in canvas pixels.
pub fn pair(canvas: &Canvas, map: EdgeMap, widest: f64) -> Marks {
    let all = &map.edges;
    let option =
        |edge: &Edge, side| opposite(&map, edge, side, widest).filter(|&p| !is_ground(canvas, edge, p));
    let options: Vec<_> = all.par_iter().map(|edge| [option(edge, 1.0), option(edge, -1.0)]).collect();
    let polarity = Polarity::poll(canvas, all, &options);
    let partners: Vec<_> =
        all.par_iter().zip(options).map(|(edge, options)| choose(canvas, &polarity, edge, options)).collect();
    let mut marks = Marks::new(canvas.size());
    marks.items.reserve(all.len());
    // Where both want one pixel, a stroke's centre comes before a border.
    let mut unpaired = Vec::with_capacity(all.len());
    for (edge, chosen) in all.iter().zip(&partners) {
        let faces_back = |p: &Partner| {
            let other = p.index as usize;
            partners[other]
                .is_some_and(|back| (all[other].normal * back.side()).dot(edge.normal * p.side()) < 0.0)
        };
        match chosen.filter(faces_back) {
            Some(partner) => {
                let mark = centre(canvas, edge, &all[partner.index as usize], partner);
                marks.insert(mark.at, mark);
            }
            None => unpaired.push(edge),
        }
    }
    unpaired.into_iter().filter_map(|edge| border(canvas, edge)).for_each(|mark| marks.insert(mark.at, mark));
    marks
}

fn border(canvas: &Canvas, edge: &Edge) -> Option<Mark> {
    (canvas.bounds().depth(edge.at) > RIM && is_sharp(canvas, edge)).then(|| {
        let strength = canvas.in_full_light(edge.at, edge.strength);
        Mark { at: edge.at, along: edge.normal.turned(), width: 0.0, strength, tint: edge.change }
    })
}

/// Whether all that lies between two edges is the page, showing between two shapes.
fn is_ground(canvas: &Canvas, edge: &Edge, partner: Partner) -> bool {
    let Some(page) = canvas.page.filter(|_| partner.width > GROUT) else { return false };
    let across = |distance: f32| partner.across(edge, distance);
    let same = |a: Colour, b: Colour| (a - b).length() < SAME_COLOUR * edge.strength;
    let middle = across(partner.width / 2.0);
    // On a panel, a stroke may have the colour of the page around the panel.
    let on_panel = || {
        !same(canvas.ground(middle), page)
            && same(canvas.colour(across(-BESIDE)), canvas.colour(across(partner.width + BESIDE)))
    };
    same(canvas.colour(middle), page) && !on_panel()
}

/// Whether `edge` is a step, and not a ripple on the slope of a shadow.
fn is_sharp(canvas: &Canvas, edge: &Edge) -> bool {
    let rise = (canvas.colour(edge.at + edge.normal * SLOPE_REACH)
        - canvas.colour(edge.at - edge.normal * SLOPE_REACH))
    .length();
    rise < WIDEST_STEP * edge.strength
}

/// Whether the strokes in each tile of the canvas are lighter or darker than their ground.
struct Polarity {
    /// The weight of dark and of light strokes, tile by tile.
    tiles: Vec<[f32; 2]>,
    columns: usize,
}

impl Polarity {
    /// Asks the edges that have only one possible partner.
    fn poll(canvas: &Canvas, edges: &[Edge], options: &[[Option<Partner>; 2]]) -> Self {
        let columns = canvas.pixels.width / TILE + 3;
        let mut polarity =
            Self { tiles: vec![[0.0; 2]; columns * (canvas.pixels.height / TILE + 3)], columns };
        for (edge, options) in edges.iter().zip(options) {
            if let Some(only) = options[0].xor(options[1]) {
                let tile = polarity.tile(edge.at);
                polarity.tiles[tile][usize::from(only.is_light(edge))] += edge.change.luma().abs();
            }
        }
        polarity
    }

    fn tile(&self, p: Point) -> usize {
        (p.y as usize / TILE + 1) * self.columns + p.x as usize / TILE + 1
    }

    /// Whether the strokes around `p` are light, if they agree.
    fn is_light(&self, p: Point) -> Option<bool> {
        let middle = self.tile(p);
        let around = [middle - self.columns, middle, middle + self.columns]
            .into_iter()
            .flat_map(|i| &self.tiles[i - 1..=i + 1]);
        let [dark, light] = around.fold([0.0; 2], |sum, tile| [sum[0] + tile[0], sum[1] + tile[1]]);
        (dark.max(light) > AGREEMENT * dark.min(light)).then_some(light > dark)
    }
}

/// Between two strokes, an edge could pair across its own stroke or across the gap.
fn choose(
    canvas: &Canvas,
    polarity: &Polarity,
    edge: &Edge,
    options: [Option<Partner>; 2],
) -> Option<Partner> {
    let [Some(a), Some(b)] = options else { return options[0].or(options[1]) };
    let (near, far) = if a.width < b.width { (a, b) } else { (b, a) };
    let by_ground = || {
        let ground = canvas.ground(edge.at);
        let stands_out = |p: Partner| (canvas.colour(p.across(edge, p.width / 2.0)) - ground).length();
        stands_out(far) > (STANDS_OUT * stands_out(near)).max(edge.strength)
    };
    let by_neighbours = || {
        polarity
            .is_light(edge.at)
            .filter(|_| edge.change.luma().abs() > MOSTLY_LUMA * edge.strength)
            .map(|light| light == far.is_light(edge))
    };
    let far_is_ink =
        far.width < FAR_AT_MOST * (near.width + 1.0) && by_neighbours().unwrap_or_else(by_ground);
    Some(if far_is_ink { far } else { near })
}

/// The first edge of some weight on one side of `edge`, if the two could be the flanks of a stroke.
fn opposite(map: &EdgeMap, edge: &Edge, side: f64, widest: f64) -> Option<Partner> {
    let inwards = edge.normal * side;
    // `&` and not `&&`: among grain, no branch here can be predicted.
    let (index, width) = map.walk(edge.at, inwards, widest + 1.0, |index| {
        let other = &map.edges[index];
        let width = (other.at - edge.at).dot(inwards);
        ((width >= 1.0) & (other.strength * FLANK_RATIO >= edge.strength)).then_some((index, width))
    })?;
    let other = &map.edges[index];
    let facing = other.normal.dot(edge.normal);
    let likeness = edge.change.dot(other.change) * -facing.signum() as f32;
    let fits = (facing.abs() > FLANKS_PARALLEL)
        & (other.strength < edge.strength * FLANK_RATIO)
        & (likeness > FLANKS_ALIKE * edge.strength * other.strength);
    fits.then_some(Partner { index: index as u32, width: width as f32, along_normal: side > 0.0 })
}

fn centre(canvas: &Canvas, edge: &Edge, other: &Edge, partner: Partner) -> Mark {
    let sign = other.normal.dot(edge.normal).signum();
    let at = edge.at.towards(other.at, 0.5);
    Mark {
        at,
        along: (edge.normal + other.normal * sign).unit().turned(),
        width: partner.width,
        strength: canvas.in_full_light(at, (edge.strength + other.strength) / 2.0),
        tint: (edge.change - other.change * sign as f32) * (partner.side() as f32 / 2.0),
    }
}
