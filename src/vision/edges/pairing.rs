//! The two edges of a stroke become one point on its centre line. An edge with no partner is a border.

use super::gradient::EdgePoint;
use crate::vision::trace::PixelMap;
use gridcount_figure::geometry::Point;

/// Within this many pixels of a much stronger edge, an edge is the ringing of a JPEG or of sharpening. A higher value
/// loses a pale line beside a bold one.
const RINGING_PX: f64 = 4.5;
/// How many times as strong that edge must be. A lower value loses one edge of a stroke between light and dark fills.
const RINGING_RATIO: f32 = 4.0;
/// Two edges that change the same way within this many pixels are one, seen in two colour channels.
const SAME_EDGE_PX: f64 = 1.8;
/// The least cosine between the two edges of a stroke. A lower value pairs the sides of a sharp corner.
const MIN_ALIGNMENT: f64 = 0.92;

/// A point on the centre line of a stroke, or on a border.
#[derive(Clone, Copy, Debug)]
pub struct LinePoint {
    pub at: Point,
    pub along: Point,
    /// In pixels; 0 on a border.
    pub width: f64,
    /// In levels out of 255.
    pub contrast: f32,
}

/// The points that the `scan_lines` of a picture give, where no stroke is wider than `max_width` pixels.
pub fn centre_points(
    scan_lines: Vec<Vec<EdgePoint>>,
    size: [usize; 2],
    max_width: f64,
) -> PixelMap<LinePoint> {
    let mut points = PixelMap::new(size);
    for edges in scan_lines {
        let edges = without_echoes(&edges);
        let width_from =
            |k: usize| stroke_width(edges.get(k)?, edges.get(k + 1)?).filter(|&w| w <= max_width);
        let mut k = 0;
        while let Some(edge) = edges.get(k) {
            // The paper between two strokes has opposite edges too, but is mostly wider than their ink.
            let width = width_from(k).filter(|&own| width_from(k + 1).is_none_or(|next| own <= next));
            let other = &edges[k + usize::from(width.is_some())];
            let point = LinePoint {
                at: edge.at.towards(other.at, 0.5),
                along: (edge.normal + other.normal).unit().turned(),
                width: width.unwrap_or(0.0),
                contrast: edge.contrast.min(other.contrast),
            };
            points.insert(point.at, point);
            k += 1 + usize::from(width.is_some());
        }
    }
    points
}

/// The distance between two edges, if they are parallel and the second undoes the first.
fn stroke_width(first: &EdgePoint, second: &EdgePoint) -> Option<f64> {
    (!change_alike(first, second) && first.normal.dot(second.normal) > MIN_ALIGNMENT)
        .then(|| (second.at - first.at).dot(first.normal))
}

fn change_alike(a: &EdgePoint, b: &EdgePoint) -> bool {
    a.change.iter().zip(b.change).map(|(a, b)| a * b).sum::<f32>() > 0.0
}

/// The edges of one scan line, without those that only repeat a stronger neighbour.
fn without_echoes(edges: &[EdgePoint]) -> Vec<EdgePoint> {
    let is_echo = |k: usize| {
        let edge = &edges[k];
        (k.saturating_sub(2)..edges.len().min(k + 3)).any(|j| {
            let (other, distance) = (&edges[j], edges[j].at.distance(edge.at));
            let is_ringing = distance < RINGING_PX && other.contrast > RINGING_RATIO * edge.contrast;
            let is_double = distance < SAME_EDGE_PX && change_alike(edge, other);
            is_ringing || is_double && (other.contrast, j) > (edge.contrast, k)
        })
    };
    (0..edges.len()).filter(|&k| !is_echo(k)).map(|k| edges[k]).collect()
}
