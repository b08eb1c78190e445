//! Stage 10: the figure is chosen from among frames, panels, letters and its neighbours.

mod bridges;
mod clutter;
mod groups;
mod outgrowths;
mod pieces;
pub mod rim;
pub mod ruling;
pub mod sticks;
mod strays;
pub mod texture;

pub use clutter::Clutter;
pub use groups::Group;
use pieces::Piece;
pub use strays::Sieve;

use super::graph::{Graph, Joinery, Joints, Track};
use super::ink::marks::Mark;
use super::ink::{Oval, Stroke};
use crate::geometry::Bounds;

/// A piece's girth is at least this many stroke widths and canvas pixels. Less takes the holes of
/// letters for shapes; more loses the innermost of nested squares.
const LEAST_GIRTH: (f64, f64) = (1.05, 5.0);
/// A loose track weaker than this share of one that it crosses is its echo. Lower lets echoes cut
/// spans short; higher loses faint sides.
const ECHO: f64 = 0.15;
/// The share of a piece that may be unfollowed or in doubt. Less loses sticks with wide joints; more
/// finds figures in wood and fur.
const WEAK: f64 = 0.4;
/// A doubtful span counts as unfollowed for at least this share. Less trusts texture; more loses faded
/// figures.
const DOUBTFUL: f64 = 0.5;

/// What the choice is made against.
pub struct Scene<'a> {
    pub tracks: &'a [Track],
    pub marks: &'a [Mark],
    pub strokes: &'a [Stroke],
    pub ovals: &'a [Oval],
    pub canvas: [usize; 2],
    /// The whole picture, in canvas pixels; a close view shows only part of it.
    pub picture: Bounds,
}

/// The figures in a scene, the main one first.
pub struct Selection {
    pub graph: Graph,
    pub groups: Vec<Group>,
    pub joinery: Joinery,
}

pub fn select(scene: &Scene, joinery: Joinery) -> Selection {
    let everything: Vec<_> = (0..scene.tracks.len()).collect();
    // The first graph only says which tracks matter: the others would cut their spans short.
    let rough = Graph::of(scene.tracks, &everything, joinery);
    let closed = rough.without_dead_ends((0..rough.spans.len()).collect());
    let sifted = sift(scene, &rough.tracks_of(&closed), joinery);
    let Sifted { graph, pieces, clutter, .. } = sift(scene, &sifted.tracks, joinery);
    let pieces = match joinery.joints {
        Joints::Closed if joinery.photo => sizeable(pieces::split(
            &graph,
            pieces.iter().flat_map(|piece| outgrowths::without(piece, &graph)).collect(),
        )),
        _ => pieces,
    };
    let pieces =
        sizeable(pieces.into_iter().flat_map(|piece| bridges::parts(piece, &graph, joinery.photo)).collect());
    let groups = groups::group(
        pieces.into_iter().filter(|piece| is_sound(piece, &graph)).collect(),
        &clutter,
        scene.picture,
        joinery.photo,
    );
    Selection { graph, groups, joinery }
}

/// The pieces of a graph, without strays.
struct Sifted {
    graph: Graph,
    pieces: Vec<Piece>,
    clutter: Clutter,
    /// The tracks that are not all stray.
    tracks: Vec<usize>,
}

fn sift(scene: &Scene, chosen: &[usize], joinery: Joinery) -> Sifted {
    let graph = Graph::of(scene.tracks, chosen, joinery);
    let drawn = (0..graph.spans.len()).filter(|&s| graph.spans[s].drawn).collect();
    let found = sizeable(pieces::split(&graph, drawn));
    let enclosing: Vec<_> = found.iter().flat_map(|piece| piece.spans.iter().copied()).collect();
    let clutter = Clutter::beside(&enclosing, &graph, scene);
    let own: Vec<_> = found
        .iter()
        .flat_map(|piece| Sieve::new(piece, &graph, scene.tracks, joinery, clutter.inside(piece)).own_spans())
        .collect();
    let (kept, judged) = (graph.tracks_of(&own), graph.tracks_of(&enclosing));
    // A track in no piece may yet close one, unless it is an echo of the tracks that it crosses.
    let mut outshone = vec![false; scene.tracks.len()];
    for corner in &graph.corners {
        let strength = |t: usize| scene.tracks[t].line.ink.strength;
        let strongest = corner
            .tracks
            .iter()
            .filter(|t| kept.binary_search(t).is_ok())
            .map(|&t| strength(t))
            .fold(0.0, f64::max);
        corner.tracks.iter().for_each(|&t| outshone[t] |= strength(t) < ECHO * strongest);
    }
    let tracks = chosen
        .iter()
        .copied()
        .filter(|t| kept.binary_search(t).is_ok() || judged.binary_search(t).is_err() && !outshone[*t])
        .collect();
    Sifted { pieces: sizeable(pieces::split(&graph, own)), graph, clutter, tracks }
}

/// Whether `piece` is drawn, and not pieced together from texture.
fn is_sound(piece: &Piece, graph: &Graph) -> bool {
    let weak = piece.spans.iter().map(|&s| &graph.spans[s]).map(|s| {
        // No stroke is followed through a corner.
        (s.length * if s.doubtful { s.unfollowed.max(DOUBTFUL) } else { s.unfollowed } - s.ink.width).max(0.0)
    });
    weak.sum::<f64>() < WEAK * piece.length
}

fn sizeable(mut pieces: Vec<Piece>) -> Vec<Piece> {
    pieces.retain(|piece| piece.girth() > (LEAST_GIRTH.0 * piece.ink.width).max(LEAST_GIRTH.1));
    pieces
}
