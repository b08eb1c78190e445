//! Explains a count of shortest routes by adding numbers from corner to corner, as in Pascal's triangle.

use super::{MAX_LABELS, Sketch, SketchContent, Working};
use crate::count::Part;
use crate::count::school::routes::Routes;
use crate::geometry::Point;
use crate::text::number;

/// Labels each corner with the number of routes that reach it. The sum adds the numbers that lead to the end.
pub fn explain_routes(routes: &Routes) -> Working {
    let Some(&(end, total)) = routes.counts.last() else {
        return Working::from_steps(
            vec!["No route along the lines joins the two corners.".to_owned()],
            "0".to_owned(),
            0,
        );
    };
    let number_at =
        |at: Point| routes.counts.iter().rfind(|corner| corner.0 == at).map(|corner| corner.1.to_string());
    let last_terms: Vec<_> =
        routes.sides.iter().filter(|side| side.to == end).filter_map(|side| number_at(side.from)).collect();
    let steps = [
        "Write 1 at the start.",
        "At each corner on a shortest route, add up the numbers at the corners that lead to it.",
        "The number at the end is the number of routes.",
    ];
    let sum = if last_terms.is_empty() { total.to_string() } else { last_terms.join(" + ") };
    let drawing = SketchContent::Highlighted(routes.sides.iter().copied().map(Part::Segment).collect());
    let labelled = if routes.counts.len() <= MAX_LABELS { &routes.counts[..] } else { &[] };
    Working {
        labels: labelled.iter().map(|&(at, count)| (at, count.to_string())).collect(),
        sketches: vec![Sketch { amount: number(total), caption: "along these lines".to_owned(), drawing }],
        ..Working::from_steps(steps.map(str::to_owned).into(), sum, total)
    }
}
