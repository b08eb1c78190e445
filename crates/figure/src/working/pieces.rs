//! Explains a count by the number of pieces (undivided regions) that each shape covers.

use super::shapes::ShapeList;
use super::{Group, MAX_PREFERRED_TERMS, Term, Working, noun};
use crate::count::Outline;

/// Words such as `1 piece` or `3 pieces`.
pub fn label(pieces: u64) -> String {
    format!("{pieces} {}", if pieces == 1 { "piece" } else { "pieces" })
}

/// Uses one term for each number of pieces. Returns `None` if that takes more than `max_terms`.
pub fn working(shapes: &ShapeList, max_terms: usize) -> Option<Working> {
    let groups = Some(group_by_pieces(shapes)?).filter(|groups| groups.len() <= max_terms)?;
    Some(add_groups(
        shapes,
        groups.into_iter().map(|(pieces, outlines)| Group { label: label(pieces), outlines }),
    ))
}

/// Uses one term for each range of numbers of pieces, which keeps the sum short.
pub fn in_ranges(shapes: &ShapeList) -> Option<Working> {
    let groups = group_by_pieces(shapes)?;
    let together = |groups: &[(u64, Vec<Outline>)]| {
        let (min, max) = (groups[0].0, groups[groups.len() - 1].0);
        let label = if min == max { label(max) } else { format!("{min} to {}", label(max)) };
        Group { label, outlines: groups.iter().flat_map(|group| group.1.clone()).collect() }
    };
    Some(add_groups(shapes, groups.chunks(groups.len().div_ceil(MAX_PREFERRED_TERMS)).map(together)))
}

fn group_by_pieces(shapes: &ShapeList) -> Option<Vec<(u64, Vec<Outline>)>> {
    shapes
        .has_pieces()
        .then(|| shapes.grouped_by(|_, outline| shapes.pieces_in(outline)).into_iter().collect())
}

fn add_groups(shapes: &ShapeList, groups: impl Iterator<Item = Group>) -> Working {
    let term = |group: Group| {
        let description = format!("made of {}", group.label);
        Term::counted(group, &description)
    };
    let introduction = format!("Count the {} by how many pieces each is made of.", noun(shapes.tally, 2));
    Working::from_terms(&introduction, groups.map(term).collect())
}
