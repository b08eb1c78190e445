//! Counting by how many pieces each shape covers.

use super::shapes::Shapes;
use super::{FEW_TERMS, Group, Term, Working, noun};
use crate::count::Outline;

pub fn label(pieces: u64) -> String {
    format!("{pieces} {}", if pieces == 1 { "piece" } else { "pieces" })
}

/// None if that takes more than the `most` terms.
pub fn working(shapes: &Shapes, most: usize) -> Option<Working> {
    let groups = Some(sorted(shapes)?).filter(|groups| groups.len() <= most)?;
    Some(adding(
        shapes,
        groups.into_iter().map(|(pieces, outlines)| Group { label: label(pieces), outlines }),
    ))
}

/// With neighbouring numbers of pieces taken together, in a few terms.
pub fn in_ranges(shapes: &Shapes) -> Option<Working> {
    let groups = sorted(shapes)?;
    let together = |groups: &[(u64, Vec<Outline>)]| {
        let (least, most) = (groups[0].0, groups[groups.len() - 1].0);
        let label = if least == most { label(most) } else { format!("{least} to {}", label(most)) };
        Group { label, outlines: groups.iter().flat_map(|group| group.1.clone()).collect() }
    };
    Some(adding(shapes, groups.chunks(groups.len().div_ceil(FEW_TERMS)).map(together)))
}

fn sorted(shapes: &Shapes) -> Option<Vec<(u64, Vec<Outline>)>> {
    shapes.has_pieces().then(|| shapes.sorted(|_, outline| shapes.pieces_in(outline)).into_iter().collect())
}

fn adding(shapes: &Shapes, groups: impl Iterator<Item = Group>) -> Working {
    let term = |group: Group| {
        let rest = format!("made of {}", group.label);
        Term::counted(group, &rest)
    };
    let plan = format!("Count the {} by how many pieces each is made of.", noun(shapes.tally, 2));
    Working::adding(&plan, groups.map(term).collect())
}
