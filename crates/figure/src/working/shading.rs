//! Explains a shaded share by adding up the shares of the shaded regions.

use super::{MAX_LABELS, MAX_TERMS, Sketch, SketchContent, Working, typeset};
use crate::count::school::shading::{Shading, Share};
use crate::count::{Outline, Part};
use crate::geometry::Point;

/// Explains a share as a sum such as `2*1/8 + 1/4`, with one term for all the pieces (regions) that have the same
/// share. `adjective` is "shaded" or "unshaded".
pub fn explain_shading(Shading { pieces, share, cells }: &Shading, adjective: &str) -> Working {
    let mut groups: Vec<(Share, Vec<Part>)> = Vec::new();
    for (corners, piece_share) in pieces {
        let part = Part::Polygon(corners.clone());
        // Shares are compared as they are written, so that those which round to the same text form one group.
        match groups.iter_mut().find(|(group_share, _)| group_share.to_string() == piece_share.to_string()) {
            Some((_, parts)) => parts.push(part),
            None => groups.push((*piece_share, vec![part])),
        }
    }
    let term = |(piece_share, parts): &(Share, Vec<Part>)| {
        if parts.len() == 1 { piece_share.to_string() } else { format!("{}*{piece_share}", parts.len()) }
    };
    let step = |(piece_share, parts): &(Share, Vec<Part>)| match parts.len() {
        1 => format!("One {adjective} piece is {piece_share} of the figure."),
        count => format!("{count} {adjective} pieces are {piece_share} of the figure each."),
    };
    let sketch = |group: &(Share, Vec<Part>)| Sketch {
        amount: typeset(&term(group)),
        caption: "of the figure".to_owned(),
        drawing: SketchContent::Highlighted(group.1.clone()),
    };
    // `Share` is used here only to write the exact number of cells as a fraction, such as 7/2.
    let area_step = cells.map(|cells| {
        format!("The {adjective} area equals {}.", crate::text::cells(Share::new(cells, false)))
    });
    let steps =
        groups.iter().map(step).chain([format!("Together, {share} is {adjective}.")]).chain(area_step);
    // The outline is made only to find a point inside the polygon, so its `size` does not matter.
    let label_position =
        |corners: &[Point]| Outline { size: 0, parts: vec![Part::Polygon(corners.into())] }.middle();
    let sum = if groups.is_empty() {
        "0".to_owned()
    } else {
        groups.iter().map(term).collect::<Vec<_>>().join(" + ")
    };
    let piece_count = pieces.len() as u64;
    Working {
        sketches: groups.iter().take(MAX_TERMS).map(sketch).collect(),
        labels: pieces
            .iter()
            .take(MAX_LABELS)
            .filter_map(|(corners, piece_share)| Some((label_position(corners)?, piece_share.to_string())))
            .collect(),
        result: Some(share.to_string()),
        ..Working::from_steps(steps.collect(), sum, piece_count)
    }
}
