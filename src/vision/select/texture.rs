//! Small print and other texture, in which chance alignments enclose cells.

use super::Group;
use crate::vision::graph::{Graph, Joinery, Joints, Line, Span};

/// Cells are cramped if their usual span is under this many stroke widths. Less believes in large
/// print; more drops worn figures in bold lines.
const CRAMPED: f64 = 10.0;
/// The width that a border counts as, in canvas pixels. Less believes in the outlines of letters; more
/// drops worn tiles.
const BORDER_WIDTH: f64 = 4.0;
/// Texture has more than these shares of its length unfollowed and in doubt; sticks have only the first,
/// and a blotted drawing only the second. Less drops worn figures; more believes in print.
const PATCHY: (f64, f64) = (0.18, 0.07);
/// Lines are rows of print if at least this many run one way and have this share of the length. Less
/// loses combs and ladders; more makes sketches of paragraphs.
const ROWS: (usize, f64) = (12, 0.6);
/// The sine of the largest angle between two rows. Less misses ragged ones; more counts the rays of a
/// fan.
const PARALLEL: f64 = 0.05;

/// Whether the cells of `group` are cramped and patchy. That holds for a true figure too when it is
/// seen from afar, so it is asked only of the last look at it.
pub fn is_cells(group: &Group, graph: &Graph, joinery: Joinery) -> bool {
    let piece = &group.pieces[0];
    let share = |part: fn(&Span) -> f64| {
        piece.spans.iter().map(|&s| graph.spans[s].length * part(&graph.spans[s])).sum::<f64>() / piece.length
    };
    joinery.joints == Joints::Closed
        && piece.pitch < CRAMPED * if piece.ink.is_border() { BORDER_WIDTH } else { piece.ink.width }
        && share(|span| span.unfollowed) > PATCHY.0
        && share(|span| u8::from(span.doubtful).into()) > PATCHY.1
}

/// Whether most of `lines` run side by side, as rows of print do when they are too small to resolve.
pub fn is_rows(lines: &[&Line]) -> bool {
    let Some(longest) = lines.iter().max_by(|a, b| a.length().total_cmp(&b.length())) else { return false };
    let (rows, others): (Vec<&Line>, Vec<&Line>) = lines
        .iter()
        .partition(|line| line.curve.direction().cross(longest.curve.direction()).abs() < PARALLEL);
    let length = |lines: &[&Line]| lines.iter().map(|line| line.length()).sum::<f64>();
    rows.len() >= ROWS.0 && length(&rows) > ROWS.1 * (length(&rows) + length(&others))
}
