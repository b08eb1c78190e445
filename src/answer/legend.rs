//! The legend of the answer picture: totals, counts by size, doubts and notes.

use super::overlay::{BADGE, badge};
use super::paint::colours::{DOUBT, INK, PAPER, QUIET_INK};
use super::paint::{Canvas, Lettering};
use super::tour::Chapter;
use super::view::View;
use super::{Answer, wording};
use crate::count::Tally;
use crate::geometry::Point;

/// The width of a column of the legend and the space around it, in pixels.
const COLUMN: f64 = 330.0;
const GAP: f64 = 22.0;
/// A picture wider than this, in heights, has its legend below, or the answer would be a ribbon.
const WIDE: f64 = 1.7;

/// Sizes are illustrated up to this many, three to a row. More push the other totals out of sight.
const MOST_TILES: usize = 12;
const TILES_ACROSS: usize = 3;
/// And only among this many shapes: looking through more for examples would delay every answer.
const MOST_SEARCHED: u64 = 20_000;
/// Among this few, the example is the top left one and not the first that is found.
const MOST_SORTED: u64 = 500;
/// Lines of sizes, and doubts or other figures, that are spelled out. The JSON has them all.
const MOST_SIZES: usize = 12;
const MOST_REMARKS: usize = 5;

const HEADLINE: Lettering = Lettering::bold(46.0, INK);
const HEADING: Lettering = Lettering::bold(26.0, INK);
const BODY: Lettering = Lettering::regular(17.0, INK);
const SMALL: Lettering = Lettering::regular(16.0, QUIET_INK);

pub(super) fn goes_below(picture: Point) -> bool {
    picture.x > WIDE * picture.y
}

/// The legend for a picture of the given size.
pub(super) fn draw(answer: &Answer, picture: Point) -> Canvas {
    let blocks = blocks(answer);
    let height: f64 = blocks.iter().map(|block| block.height() + GAP).sum();
    let columns = match goes_below(picture) {
        true => (picture.x / (COLUMN + GAP)).floor(),
        // A little taller than the picture looks better than a second, nearly empty column.
        false => (height / (1.3 * picture.y.max(600.0))).ceil(),
    };
    in_columns(&blocks, height / columns.max(1.0))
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

/// A small diagram of each size, with its count beneath.
fn tiles(answer: &Answer, tally: &Tally) -> Option<Canvas> {
    if tally.sizes().len() > MOST_TILES || tally.total() > MOST_SEARCHED {
        return None;
    }
    let width = COLUMN / TILES_ACROSS as f64;
    let view = View::close_up(&answer.scene, width - 14.0);
    let diagram = view.diagram();
    let tiles: Vec<_> = (Chapter::within(tally, &mut { MOST_SORTED }).groups.iter())
        .map(|group| {
            let mut picture = diagram.clone();
            view.light(&mut picture, &group.outlines[0], group.colour);
            let caption =
                Canvas::text(&wording::size(group.size), Lettering { size: 16.0, ..BODY }, width - 8.0);
            Canvas::stack_centred(&[picture, caption], width)
        })
        .collect();
    Some(Canvas::flow(&tiles, COLUMN, Point::new(0.0, 8.0)))
}

/// Short phrases in as many columns as fit.
fn list(phrases: &[String]) -> Canvas {
    let cell = |phrase: &String| {
        let width = if BODY.width(phrase) < COLUMN / 2.0 - 8.0 { COLUMN / 2.0 } else { COLUMN };
        Canvas::text(phrase, BODY, width)
    };
    Canvas::flow(
        &phrases.iter().map(cell).map(|cell| cell.widened(COLUMN / 2.0)).collect::<Vec<_>>(),
        COLUMN,
        Point::default(),
    )
}

fn concerns(answer: &Answer) -> Option<Canvas> {
    let indent = 2.0 * BADGE + 10.0;
    let entry = |(number, concern): (usize, &super::Concern)| {
        let mut mark = Canvas::new(indent, 2.0 * BADGE + 2.0, PAPER);
        badge(&mut mark, Point::new(BADGE, BADGE), number);
        Canvas::flow(
            &[mark, Canvas::text(&concern.to_string(), BODY, COLUMN - indent)],
            COLUMN,
            Point::default(),
        )
    };
    let mut parts = vec![line("Unsure: check the marks", Lettering::bold(21.0, DOUBT))];
    parts.extend((1..).zip(&answer.concerns).take(MOST_REMARKS).map(entry));
    let unlisted = answer.concerns.len().saturating_sub(MOST_REMARKS);
    parts.extend((unlisted > 0).then(|| line(&format!("and {unlisted} more"), SMALL)));
    (!answer.is_sure()).then(|| Canvas::stack(&parts, 6.0))
}

fn line(text: &str, lettering: Lettering) -> Canvas {
    paragraph(text, lettering.fitting(text, COLUMN - 1.0))
}

fn paragraph(text: &str, lettering: Lettering) -> Canvas {
    Canvas::text(text, lettering, COLUMN)
}

/// Fills one column after another, each until it is `height` tall.
fn in_columns(blocks: &[Canvas], height: f64) -> Canvas {
    let (mut columns, mut rest) = (Vec::new(), blocks);
    while !rest.is_empty() {
        let mut used = 0.0;
        let count = rest.iter().take_while(|block| {
            let starts_in_time = used < height - 1.0;
            used += block.height() + GAP;
            starts_in_time
        });
        let (column, later) = rest.split_at(count.count().max(1));
        columns.push(Canvas::stack(column, GAP).widened(COLUMN));
        rest = later;
    }
    Canvas::flow(&columns, f64::INFINITY, Point::new(GAP, 0.0)).padded(GAP)
}
