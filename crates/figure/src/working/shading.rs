//! Explains a shaded share by adding up the shares of the shaded regions.

use super::{MAX_LABELS, MAX_TERMS, Sketch, SketchContent, Working, typeset};
use crate::count::school::shading::{Shading, Share};
use crate::count::{Outline, Part};
use crate::geometry::Point;

/// Uses one term for the regions that have the same share. `adjective` is "shaded" or "unshaded".
pub fn explain_shading(Shading { pieces, share, cells }: &Shading, adjective: &str) -> Working {
    let mut groups: Vec<(Share, Vec<Part>)> = Vec::new();
    for (corners, piece_share) in pieces {
        let index = groups
            .iter()
            .position(|known| known.0.to_string() == piece_share.to_string())
            .unwrap_or(groups.len());
        groups.resize(groups.len().max(index + 1), (*piece_share, Vec::new()));
        groups[index].1.push(Part::Polygon(corners.clone()));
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
    let area = cells.map(|cells| format!("The {adjective} area equals {} cells.", Share::new(cells, false)));
    let steps = groups.iter().map(step).chain([format!("Together, {share} is {adjective}.")]).chain(area);
    let middle = |corners: &[Point]| Outline { size: 0, parts: vec![Part::Polygon(corners.into())] }.middle();
    let sum = if groups.is_empty() {
        "0".to_owned()
    } else {
        groups.iter().map(term).collect::<Vec<_>>().join(" + ")
    };
    Working {
        sketches: groups.iter().take(MAX_TERMS).map(sketch).collect(),
        labels: pieces
            .iter()
            .take(MAX_LABELS)
            .filter_map(|(corners, piece_share)| Some((middle(corners)?, piece_share.to_string())))
            .collect(),
        result: Some(share.to_string()),
        ..Working::from_steps(steps.collect(), sum, pieces.len() as u64)
    }
}
