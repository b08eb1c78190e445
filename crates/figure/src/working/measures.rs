//! The arguments for an area, and for the angles of one sort.

use std::collections::BTreeMap;

use super::{Drawing, Group, MOST_TERMS, Sketch, Term, Working, amounts, pretty};
use crate::count::school::measures::Area;
use crate::count::{Outline, Part, Share, Tally};
use crate::figure::decimal;
use crate::geometry::Point;

/// The most numbers that are written on the picture. More run into each other.
pub const MOST_NUMBERED: usize = 130;

/// Pieces of one size are counted together.
pub fn of_area(area: &Area, tally: &Tally) -> Working {
    let mut alike: Vec<(String, Vec<Outline>)> = Vec::new();
    for (corners, cells) in &area.0 {
        let (size, outline) = (
            Share::new(*cells, false).to_string(),
            Outline { size: 0, parts: vec![Part::Polygon(corners.clone())] },
        );
        match alike.iter_mut().find(|known| known.0 == size) {
            Some(known) => known.1.push(outline),
            None => alike.push((size, vec![outline])),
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
        amount: pretty(&term(group)),
        caption: format!("from pieces {}", words(&group.0)),
        drawing: Drawing::Lit(
            group.1.iter().take(MOST_NUMBERED).flat_map(|outline| outline.parts.clone()).collect(),
        ),
    };
    let pieces =
        alike.iter().flat_map(|(size, outlines)| outlines.iter().map(move |outline| (outline, size)));
    let labels = pieces
        .filter(|_| area.0.len() <= MOST_NUMBERED)
        .filter_map(|(outline, size)| Some((outline.middle()?, size.clone())));
    let total = decimal(area.total(), 2);
    let steps = alike.iter().map(step).chain([format!("Together they cover {total} cells.")]).collect();
    Working {
        labels: labels.collect(),
        sketches: alike.iter().take(MOST_TERMS).map(sketch).collect(),
        result: Some(total),
        ..Working::bare(steps, alike.iter().map(term).collect::<Vec<_>>().join(" + "), tally.total())
    }
}

/// Angles that meet some conditions, corner by corner. Each corner is labelled with its number of them.
pub fn by_corner(tally: &Tally) -> Working {
    let mut corners: Vec<(Point, Vec<Outline>)> = Vec::new();
    for outline in tally.outlines() {
        let Some(Part::Segment(arm)) = outline.parts.first() else { continue };
        match corners.last_mut().filter(|corner| corner.0 == arm.from) {
            Some(corner) => corner.1.push(outline),
            None => corners.push((arm.from, vec![outline])),
        }
    }
    let mut alike: BTreeMap<usize, Vec<Outline>> = BTreeMap::new();
    corners
        .iter()
        .for_each(|(_, angles)| alike.entry(angles.len()).or_default().extend(angles.iter().cloned()));
    let term = |(each, outlines): (usize, Vec<Outline>)| {
        let label = match outlines.len() / each {
            1 => "at one corner".to_owned(),
            corners => format!("at {corners} corners with {each} each"),
        };
        Term::counted(Group { label: label.clone(), outlines }, &label)
    };
    let plan = format!("Count the {} corner by corner.", amounts::name(tally));
    let labels = corners
        .iter()
        .filter(|_| corners.len() <= MOST_NUMBERED)
        .map(|(at, angles)| (*at, angles.len().to_string()));
    Working { labels: labels.collect(), ..Working::adding(&plan, alike.into_iter().map(term).collect()) }
}
