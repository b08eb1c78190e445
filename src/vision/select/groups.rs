//! Which pieces are frames, which belong together, and which figure is the main one.

use super::clutter::Clutter;
use super::pieces::Piece;
use super::strays;
use crate::geometry::Bounds;

/// A piece this near the picture's edge, as a share of the picture's longer side, lies along it.
/// Nearer misses inset frames; farther takes figures for frames.
const AT_THE_EDGE: f64 = 0.06;
/// A piece with more cells than this is no frame, unless what it holds has as many. Fewer count the
/// panels of an app; more drop a figure that holds another.
const FRAME_CELLS: usize = 8;
/// What a frame holds is at least this share of its size. Less makes frames of cells with a digit
/// in; more misses a small figure on a large panel.
const FRAMED: f64 = 0.1;
/// A plain patch that covers this share of a photo is the sheet of paper. Less drops a large tile;
/// more counts a blank sheet as a rectangle.
const SHEET: f64 = 0.15;
/// Loose ink, as a share of a piece's own, from which it is a box around something else. Less
/// drops labelled shapes; more counts buttons.
const BOXED: f64 = 0.25;
/// A piece is at least this share of the main one's size to be counted with it or reported beside
/// it. Less counts icons; more loses the smallest of scattered shapes.
const COMPANION: f64 = 0.13;
/// Loose ink, as a share of a figure's own, from which a small piece inside it is one more letter.
/// Less loses small squares to specks; more counts the triangle in a 4.
const LETTERED: f64 = 0.02;
/// Simple shapes under this share of the picture's side, amid this many times their own ink, are the
/// holes of letters. Looser loses small shapes under a long caption; tighter counts headlines.
const LETTERING: (f64, f64) = (0.12, 3.0);
/// How much the number of cells counts beside size in choosing the main figure, as an exponent.
/// Less prefers a large box; more a dense scrap of a neighbouring puzzle.
const RICHNESS: f64 = 0.35;
/// The same for the strength of its ink. Less prefers the grain of a table; more a bold icon.
const PROMINENCE: f64 = 0.4;
/// The most cells in a few outlines laid over each other. Fewer part overlapping shapes from their
/// page; more take compound figures for scattered shapes.
const SIMPLE_CELLS: usize = 4;
/// A piece within the first share of the picture's longer side from its edge runs off it, and keeps the
/// second share of its merit. Harsher loses tightly cropped figures; milder prefers a neighbour's
/// scrap.
const CUT_OFF: (f64, f64) = (0.005, 0.7);
/// A piece loses merit once its size is this many girths. Less marks down long figures; more prefers
/// toolbars.
const SLENDER: f64 = 3.0;
/// A frame lies along at least this many of the picture's edges. Fewer drop figures in a corner; more
/// miss frames above a caption.
const FRAME_SIDES: usize = 3;
/// A piece that fills this share of its box is four-sided. Less makes frames of hexagons; more misses
/// tilted frames.
const FOUR_SIDED: f64 = 0.8;
/// A lone cell in the same ink, from this share of a piece's size, is nested in it and not framed. Less
/// counts buttons with an icon; more drops labelled nested shapes.
const NESTED: f64 = 0.4;
/// The most cells in a box around writing. Fewer count split buttons; more drop small written grids.
const BOX_CELLS: usize = 3;
/// A piece weaker than this share of the one around it is no part of it. Lower counts watermarks;
/// higher loses pale inner shapes.
const FAINT: f64 = 0.25;
/// A letter is under these shares of the usual span and of the size of the piece around it. Less counts
/// large digits; more loses small inner shapes.
const LETTER_SIZE: (f64, f64) = (0.6, 0.15);

/// The pieces that make one figure.
#[derive(Clone, Debug)]
pub struct Group {
    /// The piece that the others lie in or beside comes first.
    pub pieces: Vec<Piece>,
    /// Unexplained ink inside it, as a share of its own.
    pub loose: f64,
    /// A box in the same ink with nothing else in it, left out only for lying along the picture's edge.
    pub frame: Option<Piece>,
    pub merit: f64,
}

impl Group {
    pub fn spans(&self) -> Vec<usize> {
        self.pieces.iter().flat_map(|piece| piece.spans.iter().copied()).collect()
    }

    /// Whether it is single outlines, or a few laid over each other, and no compound figure.
    pub fn is_simple_shapes(&self) -> bool {
        self.pieces.iter().all(|piece| piece.outlines && piece.cells <= SIMPLE_CELLS)
    }

    pub fn is_written_in(&self) -> bool {
        self.loose > strays::WRITTEN_IN
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.pieces.iter().flat_map(|piece| [piece.bounds.min, piece.bounds.max]))
    }
}

/// How many sides of the picture `piece` lies along.
fn sides_at_edge(piece: &Piece, picture: Bounds, share: f64) -> usize {
    let (low, high) = (piece.bounds.min - picture.min, picture.max - piece.bounds.max);
    [low.x, low.y, high.x, high.y].into_iter().filter(|&gap| gap < share * picture.longer_side()).count()
}

/// The figures that `pieces` make, the main one first.
pub fn group(mut pieces: Vec<Piece>, clutter: &Clutter, picture: Bounds, photo: bool) -> Vec<Group> {
    pieces.sort_by(|a, b| b.hull.area().total_cmp(&a.hull.area()));
    let is_frame: Vec<bool> =
        pieces.iter().map(|piece| is_frame(piece, &pieces, clutter, picture, photo)).collect();
    let mut groups: Vec<Group> = Vec::new();
    for piece in pieces.iter().zip(is_frame).filter(|(_, frame)| !frame).map(|(piece, _)| piece) {
        match groups.iter_mut().find(|group| group.pieces[0].encloses(piece)) {
            Some(group) if belongs_inside(piece, group) => group.pieces.push(piece.clone()),
            Some(_) => {}
            None => groups.push(Group {
                pieces: vec![piece.clone()],
                loose: clutter.inside(piece),
                frame: None,
                merit: 0.0,
            }),
        }
    }
    let strongest = groups.iter().map(|group| group.pieces[0].ink.strength).fold(0.0, f64::max);
    for group in &mut groups {
        let outer = &group.pieces[0];
        let cells: usize = group.pieces.iter().map(|piece| piece.cells).sum();
        // A part of a neighbouring grid runs off the picture on one or two sides.
        let cut_off = matches!(sides_at_edge(outer, picture, CUT_OFF.0), 1 | 2);
        let slender = (SLENDER * outer.girth() / outer.size()).min(1.0);
        // Labels on a row of buttons, or texture, fill their cells more than digits do.
        let bare = 1.0 / (1.0 + group.loose);
        group.merit = outer.size()
            * slender
            * bare
            * (outer.ink.strength / strongest).powf(PROMINENCE)
            * (cells as f64).powf(RICHNESS)
            * if cut_off { CUT_OFF.1 } else { 1.0 };
    }
    groups.sort_by(|a, b| b.merit.total_cmp(&a.merit));
    if let Some(least) = groups.first().map(|main| COMPANION * main.pieces[0].size()) {
        groups.retain(|group| group.pieces[0].size() >= least);
    }
    gather_scattered(&mut groups);
    // Large letters enclose shapes too, but leave most of the ink unexplained.
    let is_lettering = |main: &Group| {
        let (length, piece) = (main.pieces.iter().map(|piece| piece.length).sum::<f64>(), &main.pieces[0]);
        main.is_simple_shapes()
            && piece.size() < LETTERING.0 * picture.longer_side()
            && clutter.amount(piece.ink.strength, |_| true) > LETTERING.1 * length
    };
    if groups.first().is_some_and(is_lettering) {
        groups.retain(|group| !group.is_simple_shapes());
    }
    if let Some(main) = groups.first_mut() {
        let inner = &main.pieces[0];
        let is_bare = |piece: &&Piece| {
            piece.cells == 1
                && piece.encloses(inner)
                && piece.same_ink(inner)
                && !is_captioned(piece, inner, clutter)
        };
        main.frame = pieces
            .iter()
            .filter(|piece| !piece.ink.is_border() && sides_at_edge(piece, picture, AT_THE_EDGE) == 4)
            .find(is_bare)
            .cloned();
    }
    groups
}

/// Whether `piece` is a frame, a panel, a button or a sheet of paper.
fn is_frame(piece: &Piece, all: &[Piece], clutter: &Clutter, picture: Bounds, photo: bool) -> bool {
    let held: Vec<_> =
        all.iter().filter(|other| other.size() > FRAMED * piece.size() && piece.encloses(other)).collect();
    let along_edge = sides_at_edge(piece, picture, AT_THE_EDGE) >= FRAME_SIDES;
    let four_sided = piece.hull.area() > FOUR_SIDED * piece.bounds.area() || piece.ink.is_border();
    match held.iter().max_by_key(|other| other.cells) {
        Some(inner) if inner.cells > 1 => {
            piece.cells <= FRAME_CELLS.max(inner.cells)
                && (!piece.same_ink(inner)
                    || piece.ink.is_border()
                    || along_edge && four_sided
                    || is_captioned(piece, inner, clutter))
        }
        Some(inner) if piece.ink.is_border() && !inner.ink.is_border() => piece.cells <= FRAME_CELLS,
        Some(inner) if piece.same_ink(inner) && inner.size() > NESTED * piece.size() => false,
        None if photo && piece.ink.is_border() && piece.cells == 1 => {
            piece.hull.area() > SHEET * picture.area()
        }
        _ => piece.cells <= BOX_CELLS && four_sided && clutter.inside(piece) > BOXED * piece.cells as f64,
    }
}

/// Whether there is writing between `outer` and the `inner` piece that it holds.
fn is_captioned(outer: &Piece, inner: &Piece, clutter: &Clutter) -> bool {
    let between = |p| outer.hull.depth(p) > 0.0 && inner.hull.depth(p) < 0.0;
    clutter.amount(inner.ink.strength, between) > strays::WRITTEN_IN * outer.length
}

/// Whether a piece that lies inside a group is part of the figure, and not a letter or digit.
fn belongs_inside(piece: &Piece, group: &Group) -> bool {
    let outer = &group.pieces[0];
    let faint = piece.ink.strength < FAINT * outer.ink.strength;
    let letter_sized =
        piece.size() < LETTER_SIZE.0 * outer.pitch && piece.size() < LETTER_SIZE.1 * outer.size();
    !(faint || letter_sized && group.loose > LETTERED)
}

/// Simple shapes scattered over a page are one figure.
fn gather_scattered(groups: &mut Vec<Group>) {
    let is_simple = |group: &Group| group.pieces.iter().all(|piece| piece.cells == 1);
    let Some((main, rest)) = groups.split_first() else { return };
    let needed = if is_simple(main) { 1 } else { 2 };
    if main.is_simple_shapes() && rest.iter().filter(|group| is_simple(group)).count() >= needed {
        let (scattered, others): (Vec<_>, Vec<_>) = groups.drain(1..).partition(Group::is_simple_shapes);
        groups[0].pieces.extend(scattered.into_iter().flat_map(|group| group.pieces));
        groups.extend(others);
    }
    let mut first = true;
    groups.retain(|group| std::mem::take(&mut first) || !is_simple(group));
}
