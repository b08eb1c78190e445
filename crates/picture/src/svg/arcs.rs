//! Refuses a path with an arc so large that resvg would never finish turning it into curves.

use svgtypes::{PathParser, PathSegment};

use crate::PictureError;

/// Largest radius of an arc, in the path's own units. The number of curves grows with the sixth root of the radius, and
/// the time with the square of that number. A far higher limit lets one arc take minutes; a far lower one refuses
/// nearly straight arcs in ordinary drawings.
const MAX_RADIUS: f64 = 1e12;

/// Checks the `d` attribute of a path.
pub fn check_radii(path_data: &str) -> Result<(), PictureError> {
    let (mut max_coordinate, mut max_elongation) = (0.0_f64, 0.0_f64);
    for segment in PathParser::from(path_data).map_while(Result::ok) {
        max_coordinate = max_coordinate.max(largest_coordinate(segment));
        if let PathSegment::EllipticalArc { rx, ry, .. } = segment
            && rx != 0.0
            && ry != 0.0
        {
            max_coordinate = max_coordinate.max(rx.abs()).max(ry.abs());
            max_elongation = max_elongation.max((rx / ry).abs()).max((ry / rx).abs());
        }
    }
    // An ellipse that is too small to reach both ends of its arc is scaled up, and keeps its elongation.
    if max_coordinate * max_elongation > MAX_RADIUS {
        return Err(PictureError::TooComplex {
            part: "units in the radius of an arc",
            limit: MAX_RADIUS as u64,
        });
    }
    Ok(())
}

/// The larger magnitude among the coordinates of the point where `segment` ends.
fn largest_coordinate(segment: PathSegment) -> f64 {
    match segment {
        PathSegment::MoveTo { x, y, .. }
        | PathSegment::LineTo { x, y, .. }
        | PathSegment::CurveTo { x, y, .. }
        | PathSegment::SmoothCurveTo { x, y, .. }
        | PathSegment::Quadratic { x, y, .. }
        | PathSegment::SmoothQuadratic { x, y, .. }
        | PathSegment::EllipticalArc { x, y, .. } => x.abs().max(y.abs()),
        PathSegment::HorizontalLineTo { x, .. } => x.abs(),
        PathSegment::VerticalLineTo { y, .. } => y.abs(),
        PathSegment::ClosePath { .. } => 0.0,
    }
}
