//! Figures with loose ends or of circles alone: a cross, an L, a page of faces.
//!
//! Enclosed cells are what tells a figure from clutter. Without them, a figure is believed only where
//! its lines and circles are nearly all the ink there is.

use super::circles;
use super::flat::Draft;
use super::graph::{Graph, Joinery, Joints, Span, Track};
use super::ink::{Ink, Oval};
use super::look::Look;
use super::select::{Clutter, texture};
use super::stats::weighted_median;

/// The shortest line, in canvas pixels and in its own widths. Shorter takes in letters; longer loses
/// the arms of a small cross.
const SHORTEST: (f64, f64) = (22.0, 4.0);
/// A line weaker than this share of the usual one is an echo. Lower keeps JPEG ringing; higher loses pale
/// lines.
const FAINT: f64 = 0.3;
/// A line goes on past its last corner if by more than this many canvas pixels and its own width.
/// Less makes tails of rounded ends; more trims short arms.
const TAIL: f64 = 6.0;
/// The most other ink, as a share of the figure's own, beside lines and beside circles. Less loses
/// captioned figures; more finds figures in logos and lettering.
const CLUTTER: (f64, f64) = (0.15, 1.5);
/// Loose lines must be this many times as long as the enclosing ones. Less makes sketches of overshot
/// corners; more trims short tails.
const MORE_LINES: f64 = 1.1;
/// The same for circles alone. Less prefers badges to the figure; more prefers a box to a page of
/// circles.
const MORE_CIRCLES: f64 = 2.0;

/// Lines and circles that need not enclose anything.
pub struct Sketch {
    /// It may have no runs.
    pub draft: Draft,
    pub ovals: Vec<Oval>,
    pub ink: Ink,
}

impl Sketch {
    /// None if `look` shows no such figure, or only what its own choice of figure holds already.
    pub fn of(look: &Look) -> Option<Self> {
        if look.main().is_some_and(|main| !main.is_simple_shapes()) {
            return None;
        }
        let ovals = circles::belonging(look, None);
        let round: f64 = ovals.iter().map(|oval| std::f64::consts::TAU * oval.radius()).sum();
        let closed: f64 = look.main().map_or(0.0, |main| main.pieces.iter().map(|piece| piece.length).sum());
        let inks = look
            .tracks
            .iter()
            .map(|t| (t.line.ink, t.line.length()))
            .chain(ovals.iter().map(|oval| (oval.ink, 6.0 * oval.radius())));
        let strength =
            weighted_median(inks.clone().map(|(ink, length)| (ink.strength, length * ink.strength)));
        let ink = inks.map(|(ink, _)| ink).find(|ink| ink.strength == strength)?;
        let graph = with_tails(&look.tracks, strength, look.canvas.photo);
        let spans: Vec<_> = (0..graph.spans.len()).collect();
        let straight: f64 = graph.spans.iter().map(|span| span.length).sum();
        let clutter =
            |spans: &[usize]| Clutter::beside(spans, &graph, &look.scene()).amount(strength, |_| true);
        let meet = graph.corners.iter().any(|corner| corner.tracks.len() > 1) || !ovals.is_empty();
        let lines: Vec<_> = graph.tracks_of(&spans).into_iter().map(|t| &look.tracks[t].line).collect();
        let of_lines =
            !look.canvas.photo && meet && straight > MORE_LINES * closed && !texture::is_rows(&lines);
        let apart = look
            .main()
            .is_none_or(|main| ovals.iter().all(|oval| !circles::bounds(oval).meets(main.bounds())));
        let of_circles = round > MORE_CIRCLES * closed && apart;
        let spans = if of_lines && clutter(&spans) < CLUTTER.0 * (straight + round) {
            spans
        } else if of_circles && clutter(&[]) < CLUTTER.1 * round {
            Vec::new()
        } else {
            return None;
        };
        Some(Self {
            draft: Draft::with_loose_ends(&graph, &spans, look.canvas.placement, look.canvas.photo),
            ovals,
            ink,
        })
    }
}

/// The drawn spans of the clear lines, with a corner added at every loose end.
fn with_tails(tracks: &[Track], strength: f64, photo: bool) -> Graph {
    let is_clear = |t: &usize| {
        let line = &tracks[*t].line;
        line.length() > SHORTEST.0.max(SHORTEST.1 * line.ink.width) && line.ink.strength > FAINT * strength
    };
    let chosen: Vec<_> = (0..tracks.len()).filter(is_clear).collect();
    let mut graph = Graph::with_loose_ends(
        tracks,
        &chosen,
        Joinery { joints: Joints::Closed, photo, merging: 1.0 },
        TAIL,
    );
    graph.spans.retain(|span: &Span| span.drawn);
    graph
}
