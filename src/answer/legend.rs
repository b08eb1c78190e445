//! Draws the legend of the answer picture: the count, a small diagram for each step of its working, and the doubts.

use super::viewport::Viewport;
use super::{Answer, Concern, wording};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{DOUBT, GREY_INK, GROUP_COLOURS, INK, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::count::Tally;
use gridcount_figure::geometry::Point;
use gridcount_figure::working::{Sketch, SketchContent, Working};

/// The widths, in pixels, that are tried in turn until a legend beside the picture is no taller than the picture.
const WIDTHS_PX: [f64; 4] = [400.0, 520.0, 680.0, 860.0];
/// The height that a legend below the picture aims to stay within, as a share of its width. A higher value makes a
/// strip that chat apps crop; a lower one shrinks the diagrams.
const MAX_HEIGHT_BELOW: f64 = 0.75;
/// The space around the legend, in pixels.
const MARGIN_PX: f64 = 24.0;
/// The space between its blocks, in pixels.
const BLOCK_GAP_PX: f64 = 18.0;
/// The space between the parts of one block, in pixels.
const LINE_GAP_PX: f64 = 8.0;
/// Smallest width of a tile, which is a diagram with its caption, in pixels. A higher value makes a tall legend; a lower
/// one is hard to read.
const MIN_TILE_PX: f64 = 96.0;
/// Largest width of a tile, in pixels. A higher value lets a diagram compete with the picture; a lower one wastes room.
const MAX_TILE_PX: f64 = 210.0;
/// The share of a tile's width that its diagram takes. A higher value runs figures of dots together; a lower one wastes
/// room.
const DIAGRAM_SHARE: f64 = 0.86;

const HEADLINE: TextStyle = TextStyle::bold(56.0, INK);
const QUOTE: TextStyle = TextStyle::regular(22.0, GREY_INK);
const SUM: TextStyle = TextStyle::regular(26.0, INK);
const AMOUNT: TextStyle = TextStyle::bold(22.0, INK);
const BODY: TextStyle = TextStyle::regular(18.0, INK);
const SMALL: TextStyle = TextStyle::regular(16.0, GREY_INK);

/// Draws the legend to stand beside a picture of that `height`.
pub(super) fn beside(answer: &Answer, height: f64) -> Canvas {
    let legend = Legend::of(answer);
    // SketchContent text is slow, so skip any width at which the diagrams and the headline alone are too tall.
    let has_room = |width: &&f64| {
        legend.diagrams_height(*width - 2.0 * MARGIN_PX, MIN_TILE_PX) + 2.0 * MARGIN_PX + HEADLINE.size
            <= height
    };
    let mut plans = WIDTHS_PX.iter().filter(has_room).map(|&width| legend.plan(width, height));
    // Where none is short enough, a wider one is worth its room only if it is much shorter.
    let smallest_area = || {
        let all = WIDTHS_PX.map(|width| legend.plan(width, height));
        let area = |plan: &Plan| (plan.width + height) * plan.height.max(height);
        all.into_iter().reduce(|best, next| if area(&next) < area(&best) { next } else { best })
    };
    let plan =
        plans.find(|plan| plan.height <= height).or_else(smallest_area).expect("there are widths to try");
    legend.draw(plan)
}

/// Draws the legend to stand below a picture of that `width`.
pub(super) fn below(answer: &Answer, width: f64) -> Canvas {
    let legend = Legend::of(answer);
    legend.draw(legend.plan(width, MAX_HEIGHT_BELOW * width))
}

/// What the legend shows, before it is laid out.
struct Legend<'a> {
    answer: &'a Answer,
    /// Each tally of the headline, with its working.
    headlines: Vec<(&'a Tally, Working)>,
    /// A diagram's width and height, as shares of its longer side.
    shape: Point,
}

/// The legend laid out for one width. Its text is drawn, but its diagrams are not yet.
struct Plan {
    /// The width within the margins.
    width: f64,
    height: f64,
    /// The question, and whether it went unanswered.
    heading: Vec<Canvas>,
    /// For each tally of the headline, its total and any sum, which go above and below its diagrams.
    headlines: Vec<(Canvas, Option<Canvas>)>,
    footer: Vec<Canvas>,
    /// The width of a diagram with its caption.
    tile: f64,
}

impl<'a> Legend<'a> {
    fn of(answer: &'a Answer) -> Self {
        let size = Viewport::close_up(&answer.input, 1000.0).size() / 1000.0;
        Self {
            answer,
            headlines: answer.lead().map(|tally| (tally, answer.working(tally))).collect(),
            shape: size,
        }
    }

    /// Lays the legend out with the largest diagrams that keep it within `height`, or else with the smallest.
    fn plan(&self, width: f64, height: f64) -> Plan {
        let width = width - 2.0 * MARGIN_PX;
        let headline =
            TextStyle { size: HEADLINE.size / (self.headlines.len() as f64).sqrt().max(1.0), ..HEADLINE };
        let lead = |(tally, working): &(&Tally, Working)| {
            let sum = working.has_terms().then(|| sum(&working.to_string(), width));
            (title(&wording::total(tally), headline, width), sum)
        };
        let headlines: Vec<_> = self.headlines.iter().map(lead).collect();
        let (heading, footer) = (self.heading(width), self.footer(width));
        let totals_and_sums = headlines.iter().flat_map(|(headline, sum)| sum.iter().chain([headline]));
        let text_blocks = totals_and_sums.chain(&footer).chain(&heading);
        let text_height =
            text_blocks.map(|block| block.height() + BLOCK_GAP_PX).sum::<f64>() + 2.0 * MARGIN_PX;
        let with_tiles = |tile: f64| text_height + self.diagrams_height(width, tile);
        let tiles = (1..)
            .map(|across| (width / f64::from(across)).floor().min(MAX_TILE_PX))
            .take_while(|&tile| tile >= MIN_TILE_PX);
        let tile =
            tiles.clone().find(|&tile| with_tiles(tile) <= height).or(tiles.last()).unwrap_or(MIN_TILE_PX);
        Plan { width, height: with_tiles(tile), heading, headlines, footer, tile }
    }

    fn diagrams_height(&self, width: f64, tile: f64) -> f64 {
        let rows =
            |(_, working): &(_, Working)| (sketches(working).len() as f64 / (width / tile).floor()).ceil();
        let row = DIAGRAM_SHARE * tile * self.shape.y
            + AMOUNT.line_height()
            + 2.0 * SMALL.line_height()
            + LINE_GAP_PX;
        row * self.headlines.iter().map(rows).sum::<f64>()
    }

    /// Draws the diagrams, and puts the legend together.
    fn draw(&self, Plan { width, heading, headlines, footer, tile, .. }: Plan) -> Canvas {
        let viewport = Viewport::close_up(&self.answer.input, DIAGRAM_SHARE * tile);
        let diagram = viewport.diagram();
        let draw_tile = |(Sketch { amount, caption, drawing }, &colour): (&Sketch, _)| {
            let mut tile_picture = diagram.clone();
            match drawing {
                SketchContent::Highlighted(parts) => viewport.highlight(&mut tile_picture, parts, colour),
                SketchContent::Table(rows) => tile_picture = table(rows, viewport.size()),
            }
            let caption = SMALL
                .wrap(caption, tile - LINE_GAP_PX)
                .into_iter()
                .map(|line| Canvas::line(&line, SMALL, tile - LINE_GAP_PX));
            Canvas::stack_centred(
                &[tile_picture, Canvas::line(amount, AMOUNT, tile - LINE_GAP_PX)]
                    .into_iter()
                    .chain(caption)
                    .collect::<Vec<_>>(),
                tile,
                0.0,
            )
        };
        let mut blocks = heading;
        for ((headline, sum), (_, working)) in headlines.into_iter().zip(&self.headlines) {
            let tiles: Vec<_> =
                sketches(working).iter().zip(GROUP_COLOURS.iter().cycle()).map(draw_tile).collect();
            // The rows are made about equally long.
            let rows = tiles.len().div_ceil((width / tile).max(1.0) as usize).max(1);
            let rows = tiles
                .chunks(tiles.len().div_ceil(rows).max(1))
                .map(|row| Canvas::flow(row, f64::MAX, Point::default()));
            blocks.push(Canvas::stack_centred(
                &[headline].into_iter().chain(rows).chain(sum).collect::<Vec<_>>(),
                width,
                LINE_GAP_PX,
            ));
        }
        blocks.extend(footer);
        Canvas::stack_centred(&blocks, width, BLOCK_GAP_PX).padded(MARGIN_PX)
    }

    fn heading(&self, width: f64) -> Vec<Canvas> {
        let quote = wording::quote(self.answer).map(|quote| Canvas::text(&quote, QUOTE, width));
        let is_unanswered = self.answer.query().is_some() && self.answer.reply().is_none();
        let warning = is_unanswered.then(|| {
            Canvas::text(
                "This question could not be answered. The figure has:",
                TextStyle { colour: DOUBT, ..AMOUNT },
                width,
            )
        });
        quote.into_iter().chain(warning).collect()
    }

    /// Draws what follows the working: the doubts, the other counts that were asked for, and the notes that bear on the
    /// answer.
    fn footer(&self, width: f64) -> Vec<Canvas> {
        let Answer { counts, concerns, others, .. } = self.answer;
        let mut blocks = Vec::new();
        if !concerns.is_empty() {
            let heading = if concerns.iter().any(|c| c.place_text.is_some()) {
                "Unsure: check the red rings"
            } else {
                "Unsure"
            };
            let heading = Canvas::line(heading, TextStyle { colour: DOUBT, ..AMOUNT }, width);
            let entries = concerns.iter().map(|concern| doubt_entry(concern, width));
            blocks
                .push(Canvas::stack(&[heading].into_iter().chain(entries).collect::<Vec<_>>(), LINE_GAP_PX));
        }
        let is_other = |tally: &&Tally| self.answer.shows(tally) && !self.answer.is_in_headline(tally);
        let also: Vec<_> = counts.tallies().iter().filter(is_other).map(wording::total).collect();
        let also = (!also.is_empty()).then(|| format!("Also {}", also.join(", ")));
        let notes = self
            .answer
            .note_kinds()
            .iter()
            .zip(self.answer.notes())
            .filter(|note| note.0.is_shown_with_answer());
        let notes = notes.map(|(_, note)| format!("Note: {note}."));
        let others = match others.len() {
            0 => None,
            1 => Some("The figure in pink is not counted here.".to_owned()),
            _ => Some("The figures in pink are not counted here.".to_owned()),
        };
        let remarks: Vec<_> = also
            .into_iter()
            .chain(notes)
            .chain(others)
            .map(|text| Canvas::text(&text, SMALL, width))
            .collect();
        blocks
            .extend((!remarks.is_empty()).then(|| Canvas::stack_centred(&remarks, width, LINE_GAP_PX / 2.0)));
        blocks
    }
}

/// Draws a table of numbers in the middle of a canvas of that `size`. Zeros are left out.
fn table(rows: &[Vec<usize>], size: Point) -> Canvas {
    let (mut canvas, counts) =
        (Canvas::new(size.x, size.y, PAPER), Point::new(rows[0].len() as f64, rows.len() as f64));
    let side = ((size.x - 2.0) / counts.x).min((size.y - 2.0) / counts.y).min(2.0 * AMOUNT.size).floor();
    let origin = (size - counts * side) / 2.0;
    for (row, y) in rows.iter().zip(0..) {
        for (number, x) in row.iter().zip(0..).filter(|cell| *cell.0 > 0) {
            let corner = origin + Point::new(f64::from(x), f64::from(y)) * side;
            canvas.rectangle(corner, side + 1.0, side + 1.0, GREY_INK);
            canvas.rectangle(corner + Point::new(1.0, 1.0), side - 1.0, side - 1.0, PAPER);
            canvas.write_centred(
                &number.to_string(),
                corner + Point::new(side, side) / 2.0,
                TextStyle::bold(0.65 * side, INK),
            );
        }
    }
    canvas
}

/// Draws a headline on one line, or wraps it if it would otherwise be hardly larger than the sum.
fn title(text: &str, style: TextStyle, width: f64) -> Canvas {
    let style = TextStyle { size: style.shrunk_to_fit(text, width - 1.0).size.max(1.2 * SUM.size), ..style };
    let lines: Vec<_> = style.wrap(text, width).iter().map(|line| Canvas::line(line, style, width)).collect();
    Canvas::stack_centred(&lines, width, 0.0)
}

/// The diagrams of a working. A lone shape needs none, since the picture shows it.
fn sketches(working: &Working) -> &[Sketch] {
    if working.sum == "1" && working.labels.is_empty() && !working.is_filtered {
        &[]
    } else {
        &working.sketches
    }
}

/// Draws a sum on one line, or wraps it if it would otherwise be smaller than the other text.
fn sum(sum: &str, width: f64) -> Canvas {
    let shrunk_to_fit = SUM.shrunk_to_fit(sum, width - 1.0);
    // The total is not left alone on the last line.
    Canvas::text(
        &sum.replace(" = ", "\u{a0}=\u{a0}"),
        if shrunk_to_fit.size < BODY.size { BODY } else { shrunk_to_fit },
        width,
    )
}

/// Draws one doubt: its numbered badge, and its question.
fn doubt_entry(concern: &Concern, width: f64) -> Canvas {
    let indent = 2.0 * BADGE_RADIUS_PX + LINE_GAP_PX;
    let mut mark = Canvas::new(indent, 2.0 * BADGE_RADIUS_PX + 2.0, PAPER);
    draw_badge(&mut mark, Point::new(BADGE_RADIUS_PX, BADGE_RADIUS_PX), concern.number as u64, DOUBT);
    Canvas::flow(
        &[mark, Canvas::text(&concern.caption(), BODY, width - indent - 1.0)],
        width,
        Point::default(),
    )
}
