//! Explains an area, and a count of the angles that meet a condition.

use std::collections::BTreeMap;

use super::{Group, MAX_LABELS, MAX_TERMS, Sketch, SketchContent, Term, Working, amounts, typeset};
use crate::count::school::measures::Area;
use crate::count::{Outline, Part, Share, Tally};
use crate::figure::decimal;
use crate::geometry::Point;

/// Adds up the areas of the regions, with one term for each size of region.
pub fn explain_area(area: &Area, tally: &Tally) -> Working {
    let mut groups: Vec<(String, Vec<Outline>)> = Vec::new();
    for (corners, cells) in &area.0 {
        let size = Share::new(*cells, false).to_string();
        let outline = Outline { size: 0, parts: vec![Part::Polygon(corners.clone())] };
        match groups.iter_mut().find(|known| known.0 == size) {
            Some(known) => known.1.push(outline),
            None => groups.push((size, vec![outline])),
        }
    }
    let term = |(size, outlines): &(String, Vec<Outline>)| match (outlines.len(), size.as_str()) {
        (count, "1") => count.to_string(),
        (1, size) => size.to_owned(),
        (count, size) => format!("{count}*{size}"),
    };
    let words = |size: &str| if size == "1" { "of one cell".to_owned() } else { format!("of {size} cells") };
    let step =
        |(size, outlines): &(String, Vec<Outline>)| format!("Pieces {}: {}.", words(size), outlines.len());
    let sketch = |group: &(String, Vec<Outline>)| Sketch {
        amount: typeset(&term(group)),
        caption: format!("from pieces {}", words(&group.0)),
        drawing: SketchContent::Highlighted(
            group.1.iter().take(MAX_LABELS).flat_map(|outline| outline.parts.clone()).collect(),
        ),
    };
    let pieces =
        groups.iter().flat_map(|(size, outlines)| outlines.iter().map(move |outline| (outline, size)));
    let labels = pieces
        .filter(|_| area.0.len() <= MAX_LABELS)
        .filter_map(|(outline, size)| Some((outline.middle()?, size.clone())));
    let total = decimal(area.total(), 2);
    let steps = groups
        .iter()
        .map(step)
        .chain([format!("Together they cover {}.", crate::text::cells(&total))])
        .collect();
    Working {
        labels: labels.collect(),
        sketches: groups.iter().take(MAX_TERMS).map(sketch).collect(),
        result: Some(total),
        ..Working::from_steps(steps, groups.iter().map(term).collect::<Vec<_>>().join(" + "), tally.total())
    }
}

/// Counts angles corner by corner, and labels each corner with its number of them.
pub fn by_corner(tally: &Tally) -> Working {
    let mut corners: Vec<(Point, Vec<Outline>)> = Vec::new();
    for outline in tally.outlines() {
        let Some(Part::Segment(arm)) = outline.parts.first() else { continue };
        match corners.last_mut().filter(|corner| corner.0 == arm.from) {
            Some(corner) => corner.1.push(outline),
            None => corners.push((arm.from, vec![outline])),
        }
    }
    let mut groups: BTreeMap<usize, Vec<Outline>> = BTreeMap::new();
    corners
        .iter()
        .for_each(|(_, angles)| groups.entry(angles.len()).or_default().extend(angles.iter().cloned()));
    let term = |(each, outlines): (usize, Vec<Outline>)| {
        let label = match outlines.len() / each {
            1 => "at one corner".to_owned(),
            corners => format!("at {corners} corners with {each} each"),
        };
        Term::counted(Group { label: label.clone(), outlines }, &label)
    };
    let introduction = format!("Count the {} corner by corner.", amounts::name(tally));
    let labels = corners
        .iter()
        .filter(|_| corners.len() <= MAX_LABELS)
        .map(|(at, angles)| (*at, angles.len().to_string()));
    Working {
        labels: labels.collect(),
        ..Working::from_terms(&introduction, groups.into_iter().map(term).collect())
    }
}
