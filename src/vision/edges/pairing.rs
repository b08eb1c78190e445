//! Pairs the two edges of a stroke into one point on its centre line.
//!
//! The edge points of each row and column go in, and centre-line points come out. An edge with no partner is kept
//! as a point on a border between two colours.

use super::gradient::EdgePoint;
use crate::vision::pixel_index::PixelIndex;
use gridcount_figure::geometry::Point;
use gridcount_figure::stats::ratio;

/// Distance, in detector pixels, within which a weak edge beside a strong one is the ringing of a JPEG or of
/// sharpening. A higher value loses a pale line beside a bold one; a lower one keeps ringing as lines.
const MAX_RINGING_DISTANCE_PX: f64 = 4.5;
/// Smallest ratio of a strong edge's contrast to that of its ringing. A higher value keeps ringing as lines; a
/// lower one loses one edge of a stroke between a light and a dark fill.
const MIN_RINGING_RATIO: f32 = 4.0;
/// Distance, in detector pixels, within which two edges of the same polarity are one edge seen in two colour
/// channels. A higher value merges separate edges; a lower one reports an edge twice.
const MAX_DUPLICATE_DISTANCE_PX: f64 = 1.8;
/// Smallest cosine of the angle between the two edges of a stroke. A higher value fails to pair ragged edges; a
/// lower one pairs the sides of a sharp corner.
const MIN_PAIR_COSINE: f64 = 0.92;
/// Smallest ratio of a stroke's contrast to its shadow's. A higher value takes the paper between them for the stroke; a
/// lower one splits a hollow stroke into its two rims.
const MIN_SHADOW_CONTRAST_RATIO: f64 = 1.4;
/// Largest ratio between the widths of a stroke and its shadow. A higher value takes the rim and the body of a tube for
/// them; a lower one misses a soft shadow.
const MAX_SHADOW_WIDTH_RATIO: f64 = 1.4;
/// Width of the narrowest stroke whose shadow is told from it, in detector pixels. A higher value misses the shadows of
/// fine lines; a lower one takes the outline and the shaded side of a match for a stroke and its shadow.
const MIN_SHADOWED_WIDTH_PX: f64 = 3.0;

/// A point on the centre line of a stroke, or on a border.
#[derive(Clone, Copy, Debug)]
pub struct LinePoint {
    pub at: Point,
    /// The unit direction of the line.
    pub along: Point,
    /// The stroke's width in detector pixels, or 0 on a border.
    pub width: f64,
    /// The contrast of the weaker edge, in levels out of 255.
    pub contrast: f32,
}

/// Pairs the edges of each of the `scan_lines`. No stroke is wider than `max_width` detector pixels. A photo has no
/// drop shadows.
pub fn centre_line_points(
    scan_lines: Vec<Vec<EdgePoint>>,
    size: [usize; 2],
    max_width: f64,
    is_photo: bool,
) -> PixelIndex<LinePoint> {
    let mut points = PixelIndex::new(size);
    points.items.reserve(scan_lines.iter().map(Vec::len).sum());
    for mut edges in scan_lines {
        remove_artefacts(&mut edges);
        let width_from =
            |k: usize| stroke_width(edges.get(k)?, edges.get(k + 1)?).filter(|&w| w <= max_width);
        let mut k = 0;
        while let Some(edge) = edges.get(k) {
            // The paper between two strokes has opposite edges too, but is mostly wider than their ink.
            let is_ink = |&own: &f64| {
                width_from(k + 1).is_none_or(|next| own <= next)
                    || (!is_photo && starts_with_shadowed_stroke(&edges[k..]))
            };
            let width = width_from(k).filter(is_ink);
            let other = &edges[k + usize::from(width.is_some())];
            let point = LinePoint {
                at: edge.at.towards(other.at, 0.5),
                along: (edge.normal + other.normal).unit().perpendicular(),
                width: width.unwrap_or(0.0),
                contrast: edge.contrast.min(other.contrast),
            };
            points.insert(point.at, point);
            k += 1 + usize::from(width.is_some());
        }
    }
    points
}

/// Whether the first four `edges` are those of a stroke and its drop shadow, in either order, with paper beyond.
fn starts_with_shadowed_stroke(edges: &[EdgePoint]) -> bool {
    let [a, b, c, d, rest @ ..] = edges else { return false };
    let (Some(first), Some(second)) = (stroke_width(a, b), stroke_width(c, d)) else { return false };
    first > MIN_SHADOWED_WIDTH_PX
        && ratio(first, second) < MAX_SHADOW_WIDTH_RATIO
        && ratio(a.contrast.into(), d.contrast.into()) > MIN_SHADOW_CONTRAST_RATIO
        && rest
            .first()
            .and_then(|next| stroke_width(d, next))
            .is_none_or(|width| width > 2.0 * (first + second))
}

/// The distance between two edges, if they are parallel and of opposite polarity, as those of a stroke are.
fn stroke_width(first: &EdgePoint, second: &EdgePoint) -> Option<f64> {
    (!have_same_polarity(first, second) && first.normal.dot(second.normal) > MIN_PAIR_COSINE)
        .then(|| (second.at - first.at).dot(first.normal))
}

/// Whether the colour changes the same way at both edges.
fn have_same_polarity(a: &EdgePoint, b: &EdgePoint) -> bool {
    a.change.iter().zip(b.change).map(|(a, b)| a * b).sum::<f32>() > 0.0
}

/// Removes the edges of one scan line that only repeat a stronger neighbour.
fn remove_artefacts(edges: &mut Vec<EdgePoint>) {
    let mut is_artefact = vec![false; edges.len()];
    for (k, first) in edges.iter().enumerate() {
        for j in k + 1..edges.len().min(k + 3) {
            let second = &edges[j];
            let distance = first.at.distance(second.at);
            let may_ring = distance < MAX_RINGING_DISTANCE_PX;
            let is_double = (distance < MAX_DUPLICATE_DISTANCE_PX) & have_same_polarity(first, second);
            let is_first_stronger = first.contrast > second.contrast;
            is_artefact[k] |= (may_ring & (second.contrast > MIN_RINGING_RATIO * first.contrast))
                | (is_double & !is_first_stronger);
            is_artefact[j] |= (may_ring & (first.contrast > MIN_RINGING_RATIO * second.contrast))
                | (is_double & is_first_stronger);
        }
    }
    let mut is_artefact = is_artefact.into_iter();
    edges.retain(|_| is_artefact.next() == Some(false));
}
