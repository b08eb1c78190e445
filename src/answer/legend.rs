//! The legend of the answer picture: totals, counts by size, doubts and notes.

use super::badge::{BADGE, badge};
use super::paint::colours::{DOUBT, INK, PAPER, QUIET_INK};
use super::paint::{Canvas, Lettering};
use super::steps::{Chapter, Group, Shown};
use super::viewport::Viewport;
use super::{Answer, Concern, close_up, wording};
use crate::count::{Outline, Tally};
use crate::geometry::Point;

/// The width of a column of the legend and the space around it, in pixels.
const COLUMN: f64 = 330.0;
const GAP: f64 = 22.0;
/// A picture wider than this, in heights, has its legend below, or the answer would be a ribbon.
const WIDE: f64 = 1.7;

/// The most sizes, or single shapes, that are illustrated. More push the other totals out of sight.
const MOST_SIZE_TILES: usize = 12;
const MOST_SHAPE_TILES: u64 = 35;
/// The most shapes that are looked through for an example of each size. More would delay every answer.
const MOST_SEARCHED: u64 = 20_000;
/// Among this few, the example is the top left one and not the first that is found.
const MOST_SORTED: u64 = 500;
/// Lines of sizes, and doubts or other figures, that are spelled out. The JSON has them all.
const MOST_SIZES: usize = 12;
const MOST_REMARKS: usize = 5;
/// The doubts that are also shown enlarged, and the side of each such picture, in pixels.
const MOST_CLOSE_UPS: u64 = 2;
const CLOSE_UP: f64 = 170.0;

const HEADLINE: Lettering = Lettering::bold(46.0, INK);
const HEADING: Lettering = Lettering::bold(26.0, INK);
const SUBTOTAL: Lettering = Lettering::bold(20.0, INK);
const BODY: Lettering = Lettering::regular(17.0, INK);
const SMALL: Lettering = Lettering::regular(16.0, QUIET_INK);

pub(super) fn goes_below(picture: Point) -> bool {
    picture.x > WIDE * picture.y
}

/// The legend for a picture of the given size.
pub(super) fn draw(answer: &Answer, picture: Point) -> Canvas {
    let blocks = blocks(answer);
    let columns = match goes_below(picture) {
        true => (picture.x / (COLUMN + GAP)).floor(),
        // A little taller than the picture looks better than a second, nearly empty column.
        false => (height_of(&blocks) / (1.3 * picture.y.max(600.0))).ceil(),
    };
    in_columns(blocks, columns.max(1.0) as usize)
}

fn blocks(answer: &Answer) -> Vec<Canvas> {
    let (found, absent): (Vec<_>, Vec<_>) =
        answer.counts.tallies().iter().partition(|tally| tally.total() > 0);
    let mut blocks = Vec::new();
    let absent = absent.into_iter().map(wording::total).collect::<Vec<_>>();
    match found.split_first() {
        Some((first, rest)) => {
            blocks.push(tally(first, HEADLINE, tiles(answer, first)));
            blocks.extend(concerns(answer));
            blocks.extend(rest.iter().map(|next| tally(next, HEADING, None)));
            blocks.extend((!absent.is_empty()).then(|| paragraph(&absent.join(", "), BODY)));
        }
        None => {
            blocks.extend(absent.iter().map(|none| line(none, HEADING)));
            blocks.extend(concerns(answer));
        }
    }
    let others = answer.others.iter().take(MOST_REMARKS).map(|other| format!("In pink, {other}."));
    blocks.extend(
        answer
            .notes()
            .iter()
            .map(|note| format!("Note: {note}"))
            .chain(others)
            .map(|text| paragraph(&text, SMALL)),
    );
    blocks
}

fn tally(tally: &Tally, lettering: Lettering, tiles: Option<Canvas>) -> Canvas {
    let mut parts = vec![line(&wording::total(tally), lettering)];
    parts.extend(wording::tilts(tally).map(|tilts| line(&tilts, SMALL)));
    parts.push(tiles.unwrap_or_else(|| list(&wording::sizes(tally, MOST_SIZES))));
    Canvas::stack(&parts, 4.0)
}

/// Small diagrams: of each size with its count, or of each shape where sizes say little.
fn tiles(answer: &Answer, tally: &Tally) -> Option<Canvas> {
    let (sizes, total) = (tally.sizes().len(), tally.total());
    let says_little = sizes > MOST_SIZE_TILES || sizes as u64 == total && tally.sizes()[0].pieces.is_none();
    let is_by_shape = total <= MOST_SHAPE_TILES && says_little;
    if !is_by_shape && (sizes > MOST_SIZE_TILES || total > MOST_SEARCHED) {
        return None;
    }
    let chapter = Chapter::within(tally, &mut { MOST_SORTED });
    let across = if is_by_shape { (0.7 * total as f64).sqrt().ceil().max(3.0) } else { 3.0 };
    let width = (COLUMN / across).floor();
    let view = Viewport::close_up(&answer.scene, 0.9 * width);
    let diagram = view.diagram();
    let tile = |outline: &Outline, colour, captions: &[(&str, Lettering)]| {
        let mut parts = vec![diagram.clone()];
        view.light(&mut parts[0], outline, colour);
        parts.extend(captions.iter().map(|&(text, lettering)| Canvas::line(text, lettering, width - 6.0)));
        Canvas::stack_centred(&parts, width)
    };
    let of_shape = |step: Shown| {
        let name =
            answer.letters.as_ref().map_or(step.reached.to_string(), |letters| letters.name(step.outline));
        tile(step.outline, step.group.colour, &[(&name, SMALL)])
    };
    let of_size = |group: &Group| {
        let count = format!("{} of", wording::number(group.size.count));
        tile(&group.outlines[0], group.colour, &[(&count, SUBTOTAL), (&group.size.label, SMALL)])
    };
    let tiles: Vec<_> = if is_by_shape {
        chapter.steps().map(of_shape).collect()
    } else {
        chapter.groups.iter().map(of_size).collect()
    };
    Some(Canvas::flow(&tiles, COLUMN, Point::new(0.0, 8.0)))
}

/// Short phrases two to a row where they fit.
fn list(phrases: &[String]) -> Canvas {
    const GUTTER: f64 = 10.0;
    let cells: Vec<_> =
        phrases.iter().map(|phrase| line(phrase, BODY).widened((COLUMN - GUTTER) / 2.0)).collect();
    Canvas::flow(&cells, COLUMN, Point::new(GUTTER, 0.0))
}

fn concerns(answer: &Answer) -> Option<Canvas> {
    let indent = 2.0 * BADGE + 10.0;
    let entry = |(nth, concern): (u64, &Concern)| {
        let mut mark = Canvas::new(indent, 2.0 * BADGE + 2.0, PAPER);
        badge(&mut mark, Point::new(BADGE, BADGE), concern.number as u64, DOUBT);
        let mut parts = vec![Canvas::text(&concern.to_string(), BODY, COLUMN - indent)];
        parts.extend(
            (nth <= MOST_CLOSE_UPS).then(|| close_up::draw(&answer.scene, concern, CLOSE_UP)).flatten(),
        );
        Canvas::flow(&[mark, Canvas::stack(&parts, 4.0)], COLUMN, Point::default())
    };
    let heading =
        if answer.concerns.iter().any(|c| c.spot.is_some()) { "Unsure: check the marks" } else { "Unsure" };
    let mut parts = vec![line(heading, Lettering::bold(21.0, DOUBT))];
    parts.extend((1..).zip(&answer.concerns).take(MOST_REMARKS).map(entry));
    let unlisted = answer.concerns.len().saturating_sub(MOST_REMARKS);
    parts.extend((unlisted > 0).then(|| line(&format!("and {unlisted} more"), SMALL)));
    (!answer.is_sure()).then(|| Canvas::stack(&parts, 6.0))
}

fn line(text: &str, lettering: Lettering) -> Canvas {
    Canvas::line(text, lettering, COLUMN)
}

fn paragraph(text: &str, lettering: Lettering) -> Canvas {
    Canvas::text(text, lettering, COLUMN)
}

/// Shares the blocks among columns of about equal height, in order.
fn in_columns(blocks: Vec<Canvas>, count: usize) -> Canvas {
    let (whole, mut top) = (height_of(&blocks), 0.0);
    let mut columns = vec![Vec::new(); count];
    for block in blocks {
        let middle = top + block.height() / 2.0;
        top += block.height() + GAP;
        columns[(middle / whole * count as f64) as usize].push(block);
    }
    let columns = columns.iter().filter(|column| !column.is_empty());
    let columns: Vec<_> = columns.map(|column| Canvas::stack(column, GAP).widened(COLUMN)).collect();
    Canvas::flow(&columns, f64::INFINITY, Point::new(GAP, 0.0)).padded(GAP)
}

fn height_of(blocks: &[Canvas]) -> f64 {
    blocks.iter().map(|block| block.height() + GAP).sum()
}
