//! Counting size by size.

use std::collections::BTreeSet;

use super::shapes::{Shapes, centre, corners, distinct};
use super::{Group, MOST_TERMS, Term, Working, amounts, is, noun, pieces};
use crate::count::{Outline, Size, Tally};
use crate::text::number;

/// A size's label with its halves as fractions; none if it has other decimals, which tell a reader nothing.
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

pub fn are_plain(tally: &Tally) -> bool {
    tally.sizes().iter().all(|size| plain_label(size).is_some())
}

/// None if there are more than the `most` sizes, or several that no words tell apart.
pub fn working(shapes: &Shapes, most: usize) -> Option<Working> {
    if shapes.tally.sizes().len() > most {
        return None;
    }
    let groups = Vec::from_iter(shapes.sorted(|_, outline| outline.size).into_values());
    let labels: BTreeSet<_> = groups.iter().map(|outlines| label(shapes, &outlines[0])).collect();
    if labels.len() < groups.len() {
        return None;
    }
    let arrays = Vec::from_iter(groups.iter().map(|outlines| array(outlines, shapes.figure.tolerance())));
    let term = |(outlines, array): (Vec<Outline>, Option<[usize; 2]>)| {
        let (label, count) = (label(shapes, &outlines[0]), outlines.len() as u64);
        let how = match array {
            Some([across, down]) if across.min(down) > 1 => {
                format!("{across} across and {down} down, so {}", number(count))
            }
            _ => format!("there {} {}", is(count), number(count)),
        };
        let step = format!(
            "{}{}: {how}.",
            label[..label.ceil_char_boundary(1)].to_uppercase(),
            &label[label.ceil_char_boundary(1)..]
        );
        Term { step, group: Group { label, outlines } }
    };
    let plan = format!("Count the {} size by size.", noun(shapes.tally, 2));
    Some(Working::adding(&plan, groups.into_iter().zip(arrays).map(term).collect()))
}

/// How many there are across and down, if upright shapes of one size fill such an array.
fn array(outlines: &[Outline], tolerance: f64) -> Option<[usize; 2]> {
    let [first, second, ..] = *corners(&outlines[0]) else { return None };
    let is_upright = (second - first).x.abs().min((second - first).y.abs()) <= 2.0 * tolerance;
    let centres = || outlines.iter().map(centre);
    let [across, down] = [
        distinct(centres().map(|p| p.x), 2.0 * tolerance),
        distinct(centres().map(|p| p.y), 2.0 * tolerance),
    ]
    .map(|places| places.len());
    (is_upright && across * down == outlines.len()).then_some([across, down])
}

/// Words for the size of `outline`, with no decimals in them.
fn label(shapes: &Shapes, outline: &Outline) -> String {
    let size = &shapes.tally.sizes()[outline.size];
    let tilt = if size.tilted { ", tilted" } else { "" };
    let side = corners(outline).first_chunk().map(|&[from, to]| [(to - from).x.abs(), (to - from).y.abs()]);
    let is_in_steps = |side: &[f64; 2]| side.iter().all(|length| (length - length.round()).abs() < 1e-3);
    match (plain_label(size), side.filter(is_in_steps)) {
        (Some(label), _) if !corners(outline).is_empty() => label,
        _ if shapes.has_pieces() => pieces::label(shapes.pieces_in(outline)) + tilt,
        (_, Some([x, y])) if size.tilted => format!("{:.0} along, {:.0} up", x.max(y), x.min(y)),
        _ => rank(outline.size, shapes.tally.sizes().len()) + tilt,
    }
}

/// Words for a size that has no simple measure.
pub fn rank(place: usize, sizes: usize) -> String {
    match place {
        _ if sizes == 1 => "all alike".to_owned(),
        0 => "smallest".to_owned(),
        _ if place + 1 == sizes => "largest".to_owned(),
        _ => {
            let (nth, is_teen) = (place + 1, (11..=13).contains(&((place + 1) % 100)));
            let ending = ["th", "st", "nd", "rd"].get(nth % 10).filter(|_| !is_teen).unwrap_or(&"th");
            format!("{nth}{ending} smallest")
        }
    }
}

/// For shapes that no other method sorts: the counts of the smallest sizes, and the rest together.
pub fn unlisted(tally: &Tally) -> Working {
    let all = tally.sizes();
    let (listed, rest) = all.split_at(if all.len() > MOST_TERMS { MOST_TERMS - 1 } else { all.len() });
    let label = |place: usize| amounts::size_label(tally, place);
    let mut terms = Vec::from_iter((0..listed.len()).map(|place| (listed[place].count, label(place))));
    let rest: u64 = rest.iter().map(|size| size.count).sum();
    terms.extend((rest > 0).then(|| (rest, "all the larger ones".to_owned())));
    let plan = format!("The {} are too many to count by hand. Size by size:", noun(tally, 2));
    let steps = terms.iter().map(|(count, label)| format!("{} ({label}).", number(*count)));
    let sum = Vec::from_iter(terms.iter().map(|term| term.0.to_string())).join(" + ");
    Working::bare([plan].into_iter().chain(steps).collect(), sum, tally.total())
}
