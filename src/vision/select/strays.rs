//! Spans that touch a figure without belonging to it: shadows, ghosts of erased lines, and writing.

use super::pieces::Piece;
use crate::vision::graph::{Graph, Joinery, Joints, Span, Track};
use crate::vision::stats::{ratio, weighted_median, weighted_quantile};

/// A stroke weaker than this share of the figure's strong ones is a guide or a ghost, in a drawing
/// and among sticks. Lower keeps guides; higher loses the hairlines of a grid with bold ones.
const GHOST: (f64, f64) = (0.09, 0.25);
/// A line weaker than this share of the figure's thin ones is a crease or a watermark: in general,
/// and where it is whole in a drawing. Lower lets those cut cells; higher loses a faded line.
const CREASE: (f64, f64) = (0.36, 0.16);
/// Below this share of the thin lines, a side of a drawing is in doubt. Lower passes guides as sure;
/// higher doubts pale colours.
const PALE: f64 = 0.23;
/// In a drawing, a border weaker than this share of the figure's strokes is a tint. Lower lets
/// watermarks cut cells; higher loses pale tiles that have no outline.
const TINT: f64 = 0.4;
/// In a photo a border is a shadow, unless this many strokes end on it: then it is an outline with
/// one flank lost in shade. Fewer keep shadows; more lose the side of a small grid.
const CLOSING: usize = 3;
/// A line shorter than this share of the usual span, and than this many canvas pixels, is a scrap of
/// a blot or a badge. Shorter leaves slivers at corners; longer loses the sides of a tiny square.
const SCRAP: (f64, f64) = (0.35, 50.0);
/// A short line is no scrap if its ink is within this factor of the figure's and it is this many
/// widths long. Looser lets labels close cells; tighter loses the smallest squares of a drawing.
const NEAT: (f64, f64) = (1.25, 5.0);
/// Loose ink, as a share of the figure's own, from which its cells count as written in. Less strips short
/// sides from a specked drawing; more lets sparse digits cut cells.
pub const WRITTEN_IN: f64 = 0.05;
/// A line is long if it is followed for this many of the figure's usual spans. Fewer take a column
/// of ones for a line; more put real sides under suspicion.
const LONG: f64 = 1.7;
/// The quantile of strength that stands for the bold strokes. Lower keeps ghosts; higher lets one blot
/// decide.
const BOLD: f64 = 0.8;
/// The same for the thin ones. Lower lets creases set the standard; higher loses hairlines.
const THIN: f64 = 0.3;
/// A stroke ends on a line if less than the first share of its span is unfollowed and its ink stops
/// within the second share of the usual span. Less loses outlines in shade; more keeps shadows.
const ENDING: (f64, f64) = (0.4, 0.3);
/// A piece with no more cells than this is not searched for writing. Fewer strip labelled shapes; more
/// let digits cut small grids.
const FEW_CELLS: usize = 3;
/// A span is whole if less than the first share is unfollowed and it is the second share of the usual
/// side long. Looser keeps watermarks; tighter loses pale sides.
const WHOLE: (f64, f64) = (0.2, 0.6);
/// A span counts as at least this share of its line's strength. Less drops faded parts; more keeps
/// erased ones.
const LINE_CREDIT: f64 = 0.5;
/// Among writing, a span is joined up if less than this share is unfollowed. Less loses faded sides;
/// more keeps digits.
const JOINED: f64 = 0.35;
/// In a drawing, a span from this share of the usual one is too long for writing. Less keeps tall
/// digits; more loses short walls.
const ACROSS_CELL: f64 = 0.8;
/// In a photographed figure of fewer cells than this, a well-joined line of [`WHOLE_SIDE`] usual spans
/// is a side: the loose ink there is mostly dead ends. More cells let digits cut a sudoku; fewer lose
/// the short sides of a sketch.
const TABLE_CELLS: usize = 30;
const WHOLE_SIDE: f64 = 0.6;

/// Judges the spans of one piece.
pub struct Sieve<'a> {
    graph: &'a Graph,
    tracks: &'a [Track],
    piece: &'a Piece,
    joinery: Joinery,
    written_in: bool,
    /// The strength of the piece's bold and of its thin strokes.
    bold: f64,
    thin: f64,
    /// The length of the spans that most of the piece is made of.
    side: f64,
    /// For each track, how much of it strokes cover within the piece.
    followed: Vec<f64>,
    /// For each track, whether many strokes end on it, as they do on a figure's outline.
    closes: Vec<bool>,
}

impl<'a> Sieve<'a> {
    /// `loose` is the share of unexplained ink inside `piece`.
    pub fn new(
        piece: &'a Piece,
        graph: &'a Graph,
        tracks: &'a [Track],
        joinery: Joinery,
        loose: f64,
    ) -> Self {
        let spans = || piece.spans.iter().map(|&s| &graph.spans[s]);
        let of_kind = || spans().filter(|s| s.ink.is_border() == piece.ink.is_border());
        let strength = |share| {
            weighted_quantile(of_kind().map(|s| (s.ink.strength, s.length * (1.0 - s.unfollowed))), share)
        };
        let mut followed = vec![0.0; tracks.len()];
        spans().for_each(|s| followed[s.track] += s.length * (1.0 - s.unfollowed));
        let mut endings = vec![0; tracks.len()];
        for (span, corner) in spans()
            .filter(|s| !s.ink.is_border() && s.unfollowed < ENDING.0)
            .flat_map(|s| s.corners.map(|c| (s, &graph.corners[c])))
        {
            let track = &tracks[span.track];
            let position = track.line.curve.position(corner.at);
            if followed[span.track] > LONG * piece.pitch
                && track.inked.iter().any(|end| (end - position).abs() < ENDING.1 * piece.pitch)
            {
                corner.tracks.iter().for_each(|&t| endings[t] += 1);
            }
        }
        let closes = endings.into_iter().map(|count| count >= CLOSING).collect();
        let written_in = joinery.joints == Joints::Closed && loose > WRITTEN_IN && piece.cells > FEW_CELLS;
        Self {
            graph,
            tracks,
            piece,
            joinery,
            written_in,
            bold: strength(BOLD),
            thin: strength(THIN),
            side: weighted_median(spans().map(|s| (s.length, s.length))),
            followed,
            closes,
        }
    }

    /// The spans of the piece that are its own.
    pub fn own_spans(&self) -> Vec<usize> {
        self.piece.spans.iter().copied().filter(|&s| !self.is_stray(&self.graph.spans[s])).collect()
    }

    pub fn is_stray(&self, span: &Span) -> bool {
        let line = self.tracks[span.track].line.ink;
        let ghost = self.bold * if self.joinery.joints == Joints::Open { GHOST.1 } else { GHOST.0 };
        // A drawing has no creases, and a pale line that is whole from corner to corner was meant.
        let meant = !self.joinery.photo
            && self.joinery.joints == Joints::Closed
            && span.unfollowed < WHOLE.0
            && span.length > WHOLE.1 * self.side;
        let crease = if meant { CREASE.1 } else { CREASE.0 };
        let too_faint =
            span.ink.strength.max(LINE_CREDIT * line.strength) < ghost || line.strength < crease * self.thin;
        let shadow = line.is_border()
            && !self.piece.ink.is_border()
            && (line.strength < TINT * self.thin || self.joinery.photo && !self.closes[span.track]);
        let scrap = self.tracks[span.track].line.length() < (SCRAP.0 * self.side).min(SCRAP.1);
        too_faint || shadow || scrap && !self.is_neat(span) || self.written_in && self.is_writing(span)
    }

    /// Whether `span` is so much fainter than the rest that it may be a guide.
    pub fn is_pale(&self, span: &Span) -> bool {
        !self.joinery.photo && span.ink.strength < PALE * self.thin
    }

    /// Whether `span` is ruled in the drawing's own ink, and its line ends where it meets others.
    fn is_neat(&self, span: &Span) -> bool {
        let (track, own) = (&self.tracks[span.track], self.piece.ink);
        !self.joinery.photo
            && self.joinery.joints == Joints::Closed
            && !self.written_in
            && ratio(span.ink.strength, own.strength).max(ratio(span.ink.width, own.width)) < NEAT.0
            && track.line.length() > NEAT.1 * own.width
            && span.end_gaps == [0.0; 2]
            && !span.doubtful
    }

    fn is_long(&self, track: usize) -> bool {
        self.followed[track] >= LONG * self.piece.pitch
    }

    /// Whether `span` is the stroke of a digit or letter that happens to reach across its cell.
    fn is_writing(&self, span: &Span) -> bool {
        let others =
            |corner: usize| self.graph.corners[corner].tracks.iter().copied().filter(|&t| t != span.track);
        let joined = span.drawn && !span.doubtful && span.end_gaps == [0.0; 2] && span.unfollowed < JOINED;
        let anchored = span.corners.iter().all(|&c| others(c).filter(|&t| self.is_long(t)).count() >= 2);
        let own = if self.joinery.photo {
            joined
                && (anchored || self.piece.cells < TABLE_CELLS && span.length > WHOLE_SIDE * self.piece.pitch)
        } else {
            span.drawn
                && span.end_gaps.contains(&0.0)
                && (joined || anchored || span.length > ACROSS_CELL * self.piece.pitch)
        };
        !(self.is_long(span.track) || own)
    }
}
