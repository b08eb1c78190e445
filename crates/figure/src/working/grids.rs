//! Explains counts in regular grids: by formula for grids of lines or dots, and by orientation and size for grids of
//! triangles.

use super::shapes::{MAX_LISTED_SHAPES, ShapeList, corners, distinct};
use super::{Group, MAX_TERMS, Sketch, SketchContent, Term, Working, choose_two, noun, typeset};
use crate::count::{Outline, Part, Shape, Tally};
use crate::figure::{Direction, Figure};
use crate::geometry::{Point, polygon};
use crate::stats::SortByNumber;
use crate::text::number;

/// Largest sine of the angle between sides of two triangles that count as parallel. A higher value takes irregular
/// figures for grids; a lower one misses grids that were measured in a picture.
const MAX_PARALLEL_SINE: f64 = 0.02;
/// Largest difference between a triangle's side and a whole number, in sides of the smallest triangle. A higher value
/// gives wrong sizes in the steps; a lower one misses grids that were measured in a picture.
const MAX_SCALE_ERROR: f64 = 0.02;
/// Most directions with two or more runs in a figure that is tested for being a grid. Every pair is tried, so a higher
/// value is slower; a lower one misses grids that have extra lines.
const MAX_DIRECTIONS: usize = 8;

/// The lines of one direction of a grid.
struct GridLines<'a> {
    direction: &'a Direction,
    count: usize,
}

/// The two directions whose lines can make shapes of this `kind`, the more horizontal first. Returns `None` unless
/// there is exactly one such pair.
fn grid_lines(figure: &Figure, kind: Option<Shape>) -> Option<[GridLines<'_>; 2]> {
    let families: Vec<_> = figure.directions().iter().filter(|direction| direction.runs.len() > 1).collect();
    if families.len() > MAX_DIRECTIONS {
        return None;
    }
    let makes_the_shape = |[a, b]: &[&Direction; 2]| match kind {
        Some(Shape::Square | Shape::Rectangle) => a.is_perpendicular_to(b),
        other => other == Some(Shape::Parallelogram),
    };
    let all_pairs =
        families.iter().enumerate().flat_map(|(k, &a)| families[..k].iter().map(move |&b| [a, b]));
    let mut suited = all_pairs.filter(makes_the_shape);
    let mut pair = suited.next().filter(|_| suited.next().is_none())?;
    pair.sort_by_number(|family| family.along.y.abs());
    Some(pair.map(|direction| {
        let offsets = figure.runs()[direction.runs.clone()].iter().map(|run| direction.offset(run.from));
        GridLines { direction, count: distinct(offsets, 2.0 * figure.tolerance()).len() }
    }))
}

/// Explains the count of a complete grid of lines or dots with a formula, without listing its shapes.
pub fn by_formula(figure: &Figure, tally: &Tally) -> Option<Working> {
    match tally.shape()? {
        Shape::Triangle if figure.is_dotted() => Some(three_dots(figure, tally)),
        Shape::Square => many_squares(figure, tally),
        _ => two_lines_each_way(figure, tally)
            .filter(|working| working.total == tally.total() && tally.total() > 1),
    }
}

/// Counts the ways to choose two lines across and two down, which is the number of shapes if the grid has no gaps.
fn two_lines_each_way(figure: &Figure, tally: &Tally) -> Option<Working> {
    let lines = grid_lines(figure, tally.shape().filter(|&shape| shape != Shape::Square))?;
    let choices = lines.each_ref().map(|lines| choose_two(lines.count));
    let mut steps = vec![format!("Each {} is made by two lines across and two lines down.", noun(tally, 1))];
    let mut sketches = Vec::new();
    for ((GridLines { direction, count }, (ways, sum)), way) in
        lines.iter().zip(&choices).zip(["across", "down"])
    {
        steps.push(format!(
            "Two of the {count} lines {way} can be chosen in {} = {} ways.",
            typeset(sum),
            number(*ways)
        ));
        let parts = figure.runs()[direction.runs.clone()].iter().copied().map(Part::Segment).collect();
        let amount = format!("{} {}", number(*ways), if *ways == 1 { "pair" } else { "pairs" });
        sketches.push(Sketch {
            amount,
            caption: format!("of {count} lines {way}"),
            drawing: SketchContent::Highlighted(parts),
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
    Some(Working { sketches, ..Working::from_steps(steps, format!("{across} * {down}"), total) })
}

/// Counts the shapes of the complete grid, and subtracts those that a gap breaks. Returns `None` unless most are
/// unbroken.
pub fn by_subtracting_gaps(figure: &Figure, tally: &Tally) -> Option<Working> {
    let mut working = two_lines_each_way(figure, tally)?;
    let broken = working.total.checked_sub(tally.total()).filter(|&broken| broken < tally.total())?;
    working.steps.insert(0, "First count as if no line had a gap.".to_owned());
    working.steps.push(format!(
        "Of those, {} have a gap in a side, which leaves {}.",
        number(broken),
        number(tally.total())
    ));
    Some(Working { sum: format!("{} - {broken}", working.sum), total: tally.total(), ..working })
}

/// Gives the closed formula for a complete grid that has too many sizes of square to add one by one.
fn many_squares(figure: &Figure, tally: &Tally) -> Option<Working> {
    let [a, b] = grid_lines(figure, tally.shape())?.map(|lines| lines.count as u64 - 1);
    let (short, long, total) = (a.min(b), a.max(b), tally.total());
    let is_too_long_to_list = short > MAX_TERMS as u64 || total > MAX_LISTED_SHAPES;
    if !is_too_long_to_list || (0..short).map(|k| (long - k) * (short - k)).sum::<u64>() != total {
        return None;
    }
    let sum = format!("{short}*{}*{}/6", short + 1, 3 * long - short + 1);
    let steps = vec![
        format!(
            "The smallest squares fit {long} one way and {short} the other. Each larger size fits one fewer each way."
        ),
        "For a grid of n by m cells, where n is the shorter side, the sizes add up to n(n + 1)(3m − n + 1)/6.".to_owned(),
        format!("Here that is {} = {}.", typeset(&sum), number(total)),
    ];
    let sketch = |outline: Outline| Sketch {
        amount: format!("{long}×{short}"),
        caption: "cells".to_owned(),
        drawing: SketchContent::Highlighted(outline.parts),
    };
    Some(Working {
        sketches: tally.outlines().take(1).map(sketch).collect(),
        ..Working::from_steps(steps, sum, total)
    })
}

/// Counts the ways to choose three dots, and subtracts the collinear ones.
fn three_dots(figure: &Figure, tally: &Tally) -> Working {
    let (dots, total) = (figure.dots().len() as u64, tally.total());
    let (triples, sum) = (dots * (dots - 1) * (dots - 2) / 6, format!("{dots}*{}*{}/6", dots - 1, dots - 2));
    let steps = vec![
        format!("Three of the {dots} dots can be chosen in {} = {} ways.", typeset(&sum), number(triples)),
        format!("In {} of those the three are in a line, and make no triangle.", number(triples - total)),
    ];
    Working::from_steps(steps, format!("{sum} - {}", triples - total), total)
}

/// Counts the triangles that point up and then those that point down, size by size. Returns `None` unless each is the
/// smallest one enlarged a whole number of times.
pub fn by_orientation(shapes: &ShapeList) -> Option<Working> {
    let sides = |outline| polygon::sides(corners(outline)).map(|[from, to]| to - from);
    let base_of = |outline| {
        sides(outline).min_by(|a, b| a.unit().y.abs().total_cmp(&b.unit().y.abs())).unwrap_or_default()
    };
    let unit = shapes.outlines.iter().map(|outline| base_of(outline).length()).fold(f64::MAX, f64::min);
    let is_enlargement = |outline| {
        let scale = base_of(outline).length() / unit;
        let is_grid_direction = |side: Point| {
            sides(&shapes.outlines[0]).any(|known| known.unit().cross(side.unit()).abs() < MAX_PARALLEL_SINE)
        };
        sides(outline).all(is_grid_direction) && (scale - scale.round()).abs() < MAX_SCALE_ERROR
    };
    if !shapes.outlines.iter().all(is_enlargement) {
        return None;
    }
    let groups = shapes.grouped_by(|index, _| {
        let outline = &shapes.outlines[index];
        let base = base_of(outline) * base_of(outline).x.signum();
        let mut heights: Vec<_> = corners(outline).iter().map(|&corner| base.cross(corner)).collect();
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
    let introduction = "Count the triangles that point up, size by size, and then those that point down.";
    let is_grid = groups.keys().any(|key| key.0) && groups.keys().any(|key| !key.0);
    (is_grid && groups.len() <= 2 * MAX_TERMS)
        .then(|| Working::from_terms(introduction, groups.into_iter().map(term).collect()))
}
