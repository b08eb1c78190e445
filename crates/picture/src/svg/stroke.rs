//! Strokes whose width is set in pixels: those that do not scale, which resvg does not know, and hairlines.

use std::fmt::Write;

use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg::{Group, Node, Options, Tree};

use super::plain::tag;
use super::space::Space;
use super::style::{Heritage, Properties};
use crate::hairlines::FINEST;

/// Units that differ by less than this share between directions are square. More show in a stroke's width.
const SQUARE: f32 = 0.02;
/// What acts on a shape as a whole, and so on a group of its parts.
const OF_THE_WHOLE: [&str; 8] =
    ["id", "transform", "transform-origin", "clip-path", "mask", "filter", "opacity", "display"];

pub fn is_unscaled(properties: &Properties) -> bool {
    properties.get("vector-effect").is_some_and(|effect| effect == "non-scaling-stroke")
}

/// A shape as a group of two, if its stroke needs that: one for its fill and markers, and one for its stroke.
pub fn redrawn(name: &str, properties: &Properties, heritage: &Heritage, space: Space) -> Option<String> {
    heritage.get("stroke")?;
    let is_unscaled = is_unscaled(properties);
    let unit = if is_unscaled { space.zoom } else { space.scale() };
    let width = unit * space.length(heritage.get("stroke-width").unwrap_or("1"))?;
    let is_hairline = f64::from(width) < FINEST;
    if !(is_unscaled || is_hairline) || !(width / space.scale()).is_normal() {
        return None;
    }

    let (whole, mut fill): (Properties, Properties) =
        properties.clone().into_iter().partition(|(name, _)| OF_THE_WHOLE.contains(name));
    let (mut stroke, mut stroke_name, mut scale) = (fill.clone(), name, space.scale());
    // Markers take their size from the stroke.
    fill.extend([("stroke-opacity", "0".to_owned()), ("stroke-width", (width / scale).to_string())]);
    if is_unscaled && !is_square(space.transform) {
        let Transform { sx, ky, kx, sy, .. } = space.transform.invert()?;
        stroke.insert("d", outline(name, &fill, space)?);
        stroke.insert("transform", format!("matrix({sx} {ky} {kx} {sy} 0 0)"));
        (stroke_name, scale) = ("path", 1.0);
    }
    stroke.extend(["fill", "marker-start", "marker-mid", "marker-end"].map(|name| (name, "none".to_owned())));
    stroke.insert("stroke-width", (if is_hairline { FINEST as f32 } else { width } / scale).to_string());
    if let Some(dashes) = heritage.get("stroke-dasharray") {
        let lengths = dashes.split([',', ' ']).filter_map(|length| space.length(length));
        stroke.insert(
            "stroke-dasharray",
            lengths.map(|length| format!("{} ", length * unit / scale)).collect(),
        );
    }
    Some(format!("{}>{}/>{}/></g>", tag("g", &whole), tag(name, &fill), tag(stroke_name, &stroke)))
}

fn is_square(Transform { sx, kx, ky, sy, .. }: Transform) -> bool {
    let (across, down) = (libm::hypotf(sx, ky), libm::hypotf(kx, sy));
    (across - down).abs() < SQUARE * across && (sx * kx + ky * sy).abs() < SQUARE * across * down
}

/// A shape's outline as path data, in the picture's pixels.
fn outline(name: &str, properties: &Properties, space: Space) -> Option<String> {
    let (width, height) = space.viewport;
    let alone = format!("<svg width='{width}' height='{height}'>{}/></svg>", tag(name, properties));
    let path =
        first_path(Tree::from_str(&alone, &Options::default()).ok()?.root())?.transform(space.transform)?;
    let mut data = String::new();
    for segment in path.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(by, to) => ('Q', vec![by, to]),
            PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
            PathSegment::Close => ('Z', Vec::new()),
        };
        data.push(command);
        points.iter().try_for_each(|point| write!(data, "{} {} ", point.x, point.y)).ok()?;
    }
    Some(data)
}

fn first_path(group: &Group) -> Option<tiny_skia::Path> {
    match group.children().first()? {
        Node::Group(group) => first_path(group),
        Node::Path(path) => Some(path.data().clone()),
        _ => None,
    }
}
