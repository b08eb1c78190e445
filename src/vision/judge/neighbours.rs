//! What touches a grid of many equal cells from outside: a title bar, the next puzzle, the edge of the picture.

use super::ink;
use super::pool::Pool;
use super::ruling::ON_OUTLINE;
use super::sides::{Side, Stray};
use crate::geometry::Hull;
use crate::stats::ratio;
use crate::vision::look::Look;
use crate::vision::trace::Graph;

/// A span is in step if its length is within these factors of the next one's and of the pitch. Less loses the row in a
/// book's gutter; more keeps a title bar.
const LIKE_THE_NEXT: f64 = 1.24;
const LIKE_THE_PITCH: f64 = 1.6;
/// The fewest corners with three sides in step that make a grid. Fewer trim figures that are meant to be uneven;
/// more leave a small grid tied to its neighbour.
const FEWEST_CORNERS: usize = 20;
/// A line stops short of the grid if its ink falls under the share `GAP_INK` between these distances out, in canvas
/// pixels. Nearer lies in the grid's own line; farther misses a narrow gap.
const GAP_FROM: usize = 3;
const GAP_TO: usize = 7;
const GAP_INK: f64 = 0.4;

/// `sides` with the neighbours left out, if there are any. In a drawing, whatever is drawn is meant, and only the
/// picture's edge is left out.
pub fn trimmed(look: &Look, graph: &Graph, sides: &[Side], pool: &Pool) -> Option<Vec<Side>> {
    let drawn: Vec<_> = (0..sides.len()).filter(|&span| sides[span].odds > 0.0).collect();
    let grid = outline(graph, &drawn)?;
    let is_neighbour = |&span: &usize| {
        let ends = graph.ends(span);
        ends.iter().any(|&end| grid.depth(end) < -ON_OUTLINE)
            && !graph.spans[span].corners.iter().any(|&corner| graph.is_loose(corner))
            && (look.is_grainy
                || ends.iter().any(|&end| look.canvas().bounds().depth(end) < 2.0 * ON_OUTLINE))
    };
    let neighbours: Vec<_> = drawn.into_iter().filter(is_neighbour).collect();
    let mut sides = sides.to_vec();
    // The map bridges narrow gaps. If the ink stops short of the grid all round, nothing is in doubt.
    let touches = |&span: &usize| {
        let mut course = graph.course(span, &look.lines);
        match graph.ends(span).map(|end| grid.depth(end) > -ON_OUTLINE) {
            [false, false] => return false,
            [false, true] => course.reverse(),
            _ => {}
        }
        let stroke = |part: &[_]| {
            let (canvas, there) = pool.sharpest(look, part);
            ink::stroke(canvas, &there)
        };
        course
            .get(GAP_FROM..GAP_TO)
            .is_some_and(|near| stroke(near) > GAP_INK * stroke(&course[course.len() / 2..]))
    };
    let certainty = if look.is_grainy && !neighbours.iter().any(touches) { f64::INFINITY } else { 1.0 };
    for &span in &neighbours {
        sides[span] = sides[span].astray(Stray::Neighbour);
        sides[span].odds *= certainty;
    }
    (!neighbours.is_empty()).then_some(sides)
}

/// The outline of the grid that some of the `drawn` spans make.
fn outline(graph: &Graph, drawn: &[usize]) -> Option<Hull> {
    let lines = || drawn.chunk_by(|&a, &b| graph.spans[a].line == graph.spans[b].line);
    let pairs = lines().flat_map(|same| same.windows(2));
    let even =
        pairs.filter(|pair| ratio(graph.length(pair[0]), graph.length(pair[1])) < LIKE_THE_NEXT).flatten();
    let mut in_step: Vec<_> =
        even.filter(|&&span| ratio(graph.length(span), graph.pitch) < LIKE_THE_PITCH).collect();
    in_step.dedup();
    let in_step = || in_step.iter().map(|&&span| graph.spans[span].corners);

    let mut arms = vec![0; graph.corners.len()];
    in_step().flatten().for_each(|corner| arms[corner] += 1);
    (arms.iter().filter(|&&arms| arms > 2).count() >= FEWEST_CORNERS).then_some(())?;
    let mut is_node = vec![false; arms.len()];
    in_step()
        .filter(|ends| ends.iter().any(|&end| arms[end] > 2))
        .flatten()
        .for_each(|end| is_node[end] = true);
    // Its outermost corners have only two sides. They are where two lines through its nodes meet.
    let mut crossings = vec![0; arms.len()];
    for same in lines() {
        let mut corners: Vec<_> = same.iter().flat_map(|&span| graph.spans[span].corners).collect();
        corners.dedup();
        if corners.iter().filter(|&&corner| is_node[corner]).count() > 2 {
            corners.iter().for_each(|&corner| crossings[corner] += 1);
        }
    }
    Some(Hull::around((0..arms.len()).filter(|&c| is_node[c] || crossings[c] > 1).map(|c| graph.corners[c])))
}
