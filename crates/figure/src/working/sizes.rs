//! Explains a count size by size, and words each size without decimals.

use std::collections::BTreeSet;

use super::shapes::{ShapeList, centre, corners, distinct};
use super::{Group, MAX_TERMS, Term, Working, amounts, is_or_are, noun, pieces};
use crate::count::{Outline, Size, Tally};
use crate::text::number;

/// A size's label, with halves written as ½. Returns `None` if it has other decimals, which tell a reader nothing.
pub fn plain_label(size: &Size) -> Option<String> {
    let is_numeral = |c: char| c.is_ascii_digit() || c == '.';
    let mut label = String::new();
    for part in size.label.split_inclusive(|c| !is_numeral(c)) {
        let (number, rest) = part.split_at(part.find(|c| !is_numeral(c)).unwrap_or(part.len()));
        match number.strip_suffix(".5") {
            Some(whole) => label.extend([whole.trim_start_matches('0'), "½", rest]),
            None => label.push_str(part),
        }
    }
    (!label.contains('.')).then_some(label)
}

/// Whether every size of `tally` has a [`plain_label`].
pub fn have_plain_labels(tally: &Tally) -> bool {
    tally.sizes().iter().all(|size| plain_label(size).is_some())
}

/// Uses one term for each size. Returns `None` if that takes more than `max_terms`, or if two sizes would get the same
/// words.
pub fn working(shapes: &ShapeList, max_terms: usize) -> Option<Working> {
    if shapes.tally.sizes().len() > max_terms {
        return None;
    }
    let groups: Vec<_> = shapes.grouped_by(|_, outline| outline.size).into_values().collect();
    let labels: BTreeSet<_> = groups.iter().map(|outlines| label(shapes, &outlines[0])).collect();
    if labels.len() < groups.len() {
        return None;
    }
    let dimensions: Vec<_> =
        groups.iter().map(|outlines| array_dimensions(outlines, shapes.figure.tolerance())).collect();
    let term = |(outlines, array_dimensions): (Vec<Outline>, Option<[usize; 2]>)| {
        let (label, count) = (label(shapes, &outlines[0]), outlines.len() as u64);
        let how = match array_dimensions {
            Some([across, down]) if across.min(down) > 1 => {
                format!("{across} across and {down} down, so {}", number(count))
            }
            _ => format!("there {} {}", is_or_are(count), number(count)),
        };
        let (initial, rest) = label.split_at(label.ceil_char_boundary(1));
        let step = format!("{}{rest}: {how}.", initial.to_uppercase());
        Term { step, group: Group { label, outlines } }
    };
    let introduction = format!("Count the {} size by size.", noun(shapes.tally, 2));
    Some(Working::from_terms(&introduction, groups.into_iter().zip(dimensions).map(term).collect()))
}

/// The numbers of columns and rows, if upright shapes of one size fill a rectangular array.
fn array_dimensions(outlines: &[Outline], tolerance: f64) -> Option<[usize; 2]> {
    let [first, second, ..] = *corners(&outlines[0]) else { return None };
    let is_upright = (second - first).x.abs().min((second - first).y.abs()) <= 2.0 * tolerance;
    let centres = || outlines.iter().map(centre);
    let across = distinct(centres().map(|p| p.x), 2.0 * tolerance).len();
    let down = distinct(centres().map(|p| p.y), 2.0 * tolerance).len();
    (is_upright && across * down == outlines.len()).then_some([across, down])
}

/// Words for the size of `outline`, with no decimals in them.
fn label(shapes: &ShapeList, outline: &Outline) -> String {
    let size = &shapes.tally.sizes()[outline.size];
    let tilt = if size.tilted { ", tilted" } else { "" };
    let side = corners(outline).first_chunk().map(|&[from, to]| [(to - from).x.abs(), (to - from).y.abs()]);
    let is_on_lattice = |side: &[f64; 2]| side.iter().all(|length| (length - length.round()).abs() < 1e-3);
    match (plain_label(size), side.filter(is_on_lattice)) {
        (Some(label), _) if !corners(outline).is_empty() => label,
        _ if shapes.has_pieces() => pieces::label(shapes.pieces_in(outline)) + tilt,
        (_, Some([x, y])) if size.tilted => format!("{:.0} along, {:.0} up", x.max(y), x.min(y)),
        _ => rank(outline.size, shapes.tally.sizes().len()) + tilt,
    }
}

/// Words the size at `index` among `sizes` sizes by its rank, such as `smallest` or `3rd smallest`.
pub fn rank(index: usize, sizes: usize) -> String {
    match index {
        _ if sizes == 1 => "all the same size".to_owned(),
        0 => "smallest".to_owned(),
        _ if index + 1 == sizes => "largest".to_owned(),
        _ => {
            let (nth, is_teen) = (index + 1, (11..=13).contains(&((index + 1) % 100)));
            let ending = ["th", "st", "nd", "rd"].get(nth % 10).filter(|_| !is_teen).unwrap_or(&"th");
            format!("{nth}{ending} smallest")
        }
    }
}

/// The fallback when no method applies: the counts of the smallest sizes, and of all the others together.
pub fn totals_by_size(tally: &Tally) -> Working {
    let all = tally.sizes();
    let (listed, rest) = all.split_at(if all.len() > MAX_TERMS { MAX_TERMS - 1 } else { all.len() });
    let label = |index: usize| amounts::size_label(tally, index);
    let mut terms: Vec<_> = (0..listed.len()).map(|index| (listed[index].count, label(index))).collect();
    let rest: u64 = rest.iter().map(|size| size.count).sum();
    terms.extend((rest > 0).then(|| (rest, "all the larger ones".to_owned())));
    let introduction = format!("The {} are too many to count by hand. Size by size:", noun(tally, 2));
    let steps = terms.iter().map(|(count, label)| format!("{} ({label}).", number(*count)));
    let sum = terms.iter().map(|term| term.0.to_string()).collect::<Vec<_>>().join(" + ");
    Working::from_steps([introduction].into_iter().chain(steps).collect(), sum, tally.total())
}
