//! The legend of the answer picture: the count, a sketch for each step of its working, and what is in doubt.

use super::viewport::Viewport;
use super::{Answer, Concern, wording};
use crate::paint::badge::{BADGE_RADIUS_PX, draw_badge};
use crate::paint::colours::{DOUBT, GREY_INK, GROUP_COLOURS, INK, PAPER};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::count::Tally;
use gridcount_figure::geometry::Point;
use gridcount_figure::working::{Drawing, Sketch, Working};

/// The widths that are tried beside a picture, until the legend is no taller than that. All lengths are in pixels.
const WIDTHS: [f64; 4] = [400.0, 520.0, 680.0, 860.0];
/// Below a picture it may be this share of its width tall. More makes a strip that chat apps crop.
const BELOW: f64 = 0.75;
/// The space around it, between its blocks, and within one.
const MARGIN: f64 = 24.0;
const GAP: f64 = 18.0;
const CLOSE: f64 = 8.0;
/// The least and the most width of a sketch with its caption.
const TILE: [f64; 2] = [96.0, 210.0];
/// The share of that width that the sketch takes. More runs figures of dots together.
const SKETCH: f64 = 0.86;

const HEADLINE: TextStyle = TextStyle::bold(56.0, INK);
const QUOTE: TextStyle = TextStyle::regular(22.0, GREY_INK);
const SUM: TextStyle = TextStyle::regular(26.0, INK);
const AMOUNT: TextStyle = TextStyle::bold(22.0, INK);
const BODY: TextStyle = TextStyle::regular(18.0, INK);
const SMALL: TextStyle = TextStyle::regular(16.0, GREY_INK);

pub(super) fn beside(answer: &Answer, height: f64) -> Canvas {
    let legend = Legend::of(answer);
    // Lettering takes time, so it is not done for a width at which the sketches and the headline alone are too tall.
    let has_room = |width: &&f64| {
        legend.sketches_height(*width - 2.0 * MARGIN, TILE[0]) + 2.0 * MARGIN + HEADLINE.size <= height
    };
    let mut plans = WIDTHS.iter().filter(has_room).map(|&width| legend.plan(width, height));
    // Where none is short enough, a wider one is worth its room only if it is much shorter.
    let least_empty = || {
        let all = WIDTHS.map(|width| legend.plan(width, height));
        let area = |plan: &Plan| (plan.width + height) * plan.height.max(height);
        all.into_iter().reduce(|best, next| if area(&next) < area(&best) { next } else { best })
    };
    let plan =
        plans.find(|plan| plan.height <= height).or_else(least_empty).expect("there are widths to try");
    legend.drawn(plan)
}

pub(super) fn below(answer: &Answer, width: f64) -> Canvas {
    let legend = Legend::of(answer);
    legend.drawn(legend.plan(width, BELOW * width))
}

struct Legend<'a> {
    answer: &'a Answer,
    leads: Vec<(&'a Tally, Working)>,
    /// A sketch's height and width, as shares of its longer side.
    shape: Point,
}

/// The legend for one width, all but its sketches.
struct Plan {
    /// Within the margins.
    width: f64,
    height: f64,
    /// The question, and whether it went unanswered.
    heading: Vec<Canvas>,
    /// For each leading kind, what goes above its sketches and what below.
    leads: Vec<(Canvas, Option<Canvas>)>,
    rest: Vec<Canvas>,
    /// The width of a sketch with its caption.
    tile: f64,
}

impl<'a> Legend<'a> {
    fn of(answer: &'a Answer) -> Self {
        let size = Viewport::close_up(&answer.scene, 1000.0).size() / 1000.0;
        Self {
            answer,
            leads: answer.lead().map(|tally| (tally, answer.working(tally))).collect(),
            shape: size,
        }
    }

    /// With the largest sketches that keep it within `height`, or else the smallest.
    fn plan(&self, width: f64, height: f64) -> Plan {
        let width = width - 2.0 * MARGIN;
        let headline =
            TextStyle { size: HEADLINE.size / (self.leads.len() as f64).sqrt().max(1.0), ..HEADLINE };
        let lead = |(tally, working): &(&Tally, Working)| {
            let sum = working.has_terms().then(|| sum(&working.to_string(), width));
            (title(&wording::total(tally), headline, width), sum)
        };
        let (leads, rest) = (Vec::from_iter(self.leads.iter().map(lead)), self.rest(width));
        let heading = self.heading(width);
        let text = leads
            .iter()
            .flat_map(|(headline, sum)| sum.iter().chain([headline]))
            .chain(&rest)
            .chain(&heading);
        let text = text.map(|block| block.height() + GAP).sum::<f64>() + 2.0 * MARGIN;
        let with_tiles = |tile: f64| text + self.sketches_height(width, tile);
        let tiles = (1..)
            .map(|across| (width / f64::from(across)).floor().min(TILE[1]))
            .take_while(|&tile| tile >= TILE[0]);
        let tile = tiles.clone().find(|&tile| with_tiles(tile) <= height).or(tiles.last()).unwrap_or(TILE[0]);
        Plan { width, height: with_tiles(tile), heading, leads, rest, tile }
    }

    fn sketches_height(&self, width: f64, tile: f64) -> f64 {
        let rows =
            |(_, working): &(_, Working)| (sketches(working).len() as f64 / (width / tile).floor()).ceil();
        let row = SKETCH * tile * self.shape.y + AMOUNT.line_height() + 2.0 * SMALL.line_height() + CLOSE;
        row * self.leads.iter().map(rows).sum::<f64>()
    }

    fn drawn(&self, Plan { width, heading, leads, rest, tile, .. }: Plan) -> Canvas {
        let viewport = Viewport::close_up(&self.answer.scene, SKETCH * tile);
        let diagram = viewport.diagram();
        let sketch = |(Sketch { amount, caption, drawing }, &colour): (&Sketch, _)| {
            let mut lit = diagram.clone();
            match drawing {
                Drawing::Lit(parts) => viewport.light(&mut lit, parts, colour),
                Drawing::Table(rows) => lit = table(rows, viewport.size()),
            }
            let caption = SMALL
                .wrap(caption, tile - CLOSE)
                .into_iter()
                .map(|line| Canvas::line(&line, SMALL, tile - CLOSE));
            Canvas::stack_centred(
                &Vec::from_iter([lit, Canvas::line(amount, AMOUNT, tile - CLOSE)].into_iter().chain(caption)),
                tile,
                0.0,
            )
        };
        let mut blocks = heading;
        for ((headline, sum), (_, working)) in leads.into_iter().zip(&self.leads) {
            let tiles =
                Vec::from_iter(sketches(working).iter().zip(GROUP_COLOURS.iter().cycle()).map(sketch));
            // The rows are made about equally long.
            let rows = tiles.len().div_ceil((width / tile).max(1.0) as usize).max(1);
            let rows = tiles
                .chunks(tiles.len().div_ceil(rows).max(1))
                .map(|row| Canvas::flow(row, f64::MAX, Point::default()));
            blocks.push(Canvas::stack_centred(
                &Vec::from_iter([headline].into_iter().chain(rows).chain(sum)),
                width,
                CLOSE,
            ));
        }
        blocks.extend(rest);
        Canvas::stack_centred(&blocks, width, GAP).padded(MARGIN)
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

    /// What follows the working: doubts, the other counts that were asked for, and the notes that bear on the answer.
    fn rest(&self, width: f64) -> Vec<Canvas> {
        let Answer { counts, concerns, others, .. } = self.answer;
        let mut blocks = Vec::new();
        if !concerns.is_empty() {
            let heading = if concerns.iter().any(|c| c.place_text.is_some()) {
                "Unsure: check the red rings"
            } else {
                "Unsure"
            };
            let heading = Canvas::line(heading, TextStyle { colour: DOUBT, ..AMOUNT }, width);
            let entries = concerns.iter().map(|concern| entry(concern, width));
            blocks.push(Canvas::stack(&Vec::from_iter([heading].into_iter().chain(entries)), CLOSE));
        }
        let is_other = |tally: &&Tally| self.answer.shows(tally) && !self.answer.leads_with(tally);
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
        let remarks = Vec::from_iter(
            also.into_iter().chain(notes).chain(others).map(|text| Canvas::text(&text, SMALL, width)),
        );
        blocks.extend((!remarks.is_empty()).then(|| Canvas::stack_centred(&remarks, width, CLOSE / 2.0)));
        blocks
    }
}

/// Numbers in boxes, in the middle of a canvas of that `size`.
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

/// On one line, unless that would make it no larger than the sum. A count with conditions has a long name.
fn title(text: &str, style: TextStyle, width: f64) -> Canvas {
    let style = TextStyle { size: style.shrunk_to_fit(text, width - 1.0).size.max(1.2 * SUM.size), ..style };
    let lines: Vec<_> = style.wrap(text, width).iter().map(|line| Canvas::line(line, style, width)).collect();
    Canvas::stack_centred(&lines, width, 0.0)
}

/// A lone shape needs none: the picture shows it.
fn sketches(working: &Working) -> &[Sketch] {
    if working.sum == "1" && working.labels.is_empty() && !working.is_narrowed {
        &[]
    } else {
        &working.sketches
    }
}

/// On one line, unless that would make it smaller than other text.
fn sum(sum: &str, width: f64) -> Canvas {
    let shrunk_to_fit = SUM.shrunk_to_fit(sum, width - 1.0);
    // The total is not left alone on the last line.
    Canvas::text(
        &sum.replace(" = ", "\u{a0}=\u{a0}"),
        if shrunk_to_fit.size < BODY.size { BODY } else { shrunk_to_fit },
        width,
    )
}

fn entry(concern: &Concern, width: f64) -> Canvas {
    let indent = 2.0 * BADGE_RADIUS_PX + CLOSE;
    let mut mark = Canvas::new(indent, 2.0 * BADGE_RADIUS_PX + 2.0, PAPER);
    draw_badge(&mut mark, Point::new(BADGE_RADIUS_PX, BADGE_RADIUS_PX), concern.number as u64, DOUBT);
    Canvas::flow(
        &[mark, Canvas::text(&concern.caption(), BODY, width - indent - 1.0)],
        width,
        Point::default(),
    )
}
