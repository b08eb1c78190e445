//! The formulas for grids, and counting a grid of triangles.

use super::shapes::{MOST_LISTED, Shapes, corners, distinct};
use super::{Drawing, Group, MOST_TERMS, Sketch, Term, Working, noun, pairs, pretty};
use crate::count::{Outline, Part, Shape, Tally};
use crate::figure::{Direction, Figure};
use crate::geometry::{Point, polygon};
use crate::stats::SortByNumber;
use crate::text::number;

/// Sides within this sine of each other are parallel, and a ratio within this much of a whole number is that.
const SLACK: f64 = 0.02;
/// Only the directions with most runs can make a grid.
const MOST_DIRECTIONS: usize = 8;

/// The lines of one direction of a grid.
struct Lines<'a> {
    direction: &'a Direction,
    count: usize,
}

/// The only two directions whose lines could make shapes of that `kind`, the more level first.
fn grid(figure: &Figure, kind: Option<Shape>) -> Option<[Lines<'_>; 2]> {
    let families = Vec::from_iter(figure.directions().iter().filter(|direction| direction.runs.len() > 1));
    if families.len() > MOST_DIRECTIONS {
        return None;
    }
    let mut suited =
        families.iter().enumerate().flat_map(|(k, &a)| families[..k].iter().map(move |&b| [a, b])).filter(
            |[a, b]| match kind {
                Some(Shape::Square | Shape::Rectangle) => a.is_perpendicular_to(b),
                other => other == Some(Shape::Parallelogram),
            },
        );
    let mut pair = suited.next().filter(|_| suited.next().is_none())?;
    pair.sort_by_number(|family| family.along.y.abs());
    Some(pair.map(|direction| {
        let offsets = figure.runs()[direction.runs.clone()].iter().map(|run| direction.offset(run.from));
        Lines { direction, count: distinct(offsets, 2.0 * figure.tolerance()).len() }
    }))
}

/// For a whole grid of lines or dots, whose shapes need not be sorted.
pub fn by_formula(figure: &Figure, tally: &Tally) -> Option<Working> {
    match tally.shape()? {
        Shape::Triangle if figure.is_dotted() => Some(three_dots(figure, tally)),
        Shape::Square => many_squares(figure, tally),
        _ => two_lines_each_way(figure, tally)
            .filter(|working| working.total == tally.total() && tally.total() > 1),
    }
}

/// For the grid with no gaps.
fn two_lines_each_way(figure: &Figure, tally: &Tally) -> Option<Working> {
    let lines = grid(figure, tally.shape().filter(|&shape| shape != Shape::Square))?;
    let choices = lines.each_ref().map(|lines| pairs(lines.count));
    let mut steps = vec![format!("A {} is fixed by two lines across and two lines down.", noun(tally, 1))];
    let mut sketches = Vec::new();
    for ((Lines { direction, count }, (ways, sum)), way) in lines.iter().zip(&choices).zip(["across", "down"])
    {
        steps.push(format!(
            "Two of the {count} lines {way} can be chosen in {} = {} ways.",
            pretty(sum),
            number(*ways)
        ));
        let parts = figure.runs()[direction.runs.clone()].iter().copied().map(Part::Segment).collect();
        let amount = format!("{} {}", number(*ways), if *ways == 1 { "pair" } else { "pairs" });
        sketches.push(Sketch {
            amount,
            caption: format!("of {count} lines {way}"),
            drawing: Drawing::Lit(parts),
        });
    }
    let [(across, _), (down, _)] = choices;
    let total = across.checked_mul(down)?;
    steps.push(format!(
        "Any pair across goes with any pair down: {} × {} = {}.",
        number(across),
        number(down),
        number(total)
    ));
    Some(Working { sketches, ..Working::bare(steps, format!("{across} * {down}"), total) })
}

pub fn less_the_spoiled(figure: &Figure, tally: &Tally) -> Option<Working> {
    let mut working = two_lines_each_way(figure, tally)?;
    let spoiled = working.total.checked_sub(tally.total()).filter(|&spoiled| spoiled < tally.total())?;
    working.steps.insert(0, "First count as if no line had a gap.".to_owned());
    working.steps.push(format!(
        "Of those, {} have a gap in a side, which leaves {}.",
        number(spoiled),
        number(tally.total())
    ));
    Some(Working { sum: format!("{} - {spoiled}", working.sum), total: tally.total(), ..working })
}

/// A grid with too many sizes of square to add them one by one.
fn many_squares(figure: &Figure, tally: &Tally) -> Option<Working> {
    let [a, b] = grid(figure, tally.shape())?.map(|lines| lines.count as u64 - 1);
    let (short, long, total) = (a.min(b), a.max(b), tally.total());
    let is_many = short > MOST_TERMS as u64 || total > MOST_LISTED;
    if !is_many || (0..short).map(|k| (long - k) * (short - k)).sum::<u64>() != total {
        return None;
    }
    let sum = format!("{short}*{}*{}/6", short + 1, 3 * long - short + 1);
    let steps = vec![
        format!(
            "The smallest squares fit {long} one way and {short} the other. Each larger size fits one fewer each way."
        ),
        "For n cells by m, with n the lesser, those products add up to n(n + 1)(3m − n + 1)/6.".to_owned(),
        format!("Here that is {} = {}.", pretty(&sum), number(total)),
    ];
    let sketch = |outline: Outline| Sketch {
        amount: format!("{long}×{short}"),
        caption: "cells".to_owned(),
        drawing: Drawing::Lit(outline.parts),
    };
    Some(Working {
        sketches: tally.outlines().take(1).map(sketch).collect(),
        ..Working::bare(steps, sum, total)
    })
}

fn three_dots(figure: &Figure, tally: &Tally) -> Working {
    let (dots, total) = (figure.dots().len() as u64, tally.total());
    let (threes, sum) = (dots * (dots - 1) * (dots - 2) / 6, format!("{dots}*{}*{}/6", dots - 1, dots - 2));
    let steps = vec![
        format!("Three of the {dots} dots can be chosen in {} = {} ways.", pretty(&sum), number(threes)),
        format!("In {} of those the three are in a line, and make no triangle.", number(threes - total)),
    ];
    Working::bare(steps, format!("{sum} - {}", threes - total), total)
}

/// Upward and downward, by size. None unless all are the smallest, enlarged a whole number of times.
pub fn of_triangles(shapes: &Shapes) -> Option<Working> {
    let sides = |outline| polygon::sides(corners(outline)).map(|[from, to]| to - from);
    let level = |outline| {
        sides(outline).min_by(|a, b| a.unit().y.abs().total_cmp(&b.unit().y.abs())).unwrap_or_default()
    };
    let unit = shapes.outlines.iter().map(|outline| level(outline).length()).fold(f64::MAX, f64::min);
    let is_alike = |outline| {
        let scale = level(outline).length() / unit;
        let is_known = |side: Point| {
            sides(&shapes.outlines[0]).any(|known| known.unit().cross(side.unit()).abs() < SLACK)
        };
        sides(outline).all(is_known) && (scale - scale.round()).abs() < SLACK
    };
    if !shapes.outlines.iter().all(is_alike) {
        return None;
    }
    let groups = shapes.sorted(|index, _| {
        let outline = &shapes.outlines[index];
        let base = level(outline) * level(outline).x.signum();
        let mut heights = Vec::from_iter(corners(outline).iter().map(|&corner| base.cross(corner)));
        heights.sort_by(f64::total_cmp);
        (heights[2] - heights[1] > heights[1] - heights[0], (base.length() / unit).round() as u64)
    });
    let term = |((is_down, side), outlines)| {
        let way = if is_down { "down" } else { "up" };
        Term::counted(
            Group { label: format!("{way}, side {side}"), outlines },
            &format!("pointing {way}, with a side of {side}"),
        )
    };
    let plan = "Count the triangles that point up, size by size, and then those that point down.";
    let is_grid = groups.keys().any(|key| key.0) && groups.keys().any(|key| !key.0);
    (is_grid && groups.len() <= 2 * MOST_TERMS)
        .then(|| Working::adding(plan, groups.into_iter().map(term).collect()))
}
