//! Rewrites shapes whose stroke width must be set in pixels.
//!
//! Those are non-scaling strokes, which resvg does not support, and hairlines, which would come out too pale.

use std::fmt::Write;

use resvg::tiny_skia::{self, PathSegment, Transform};
use resvg::usvg::{Group, Node, Options, Tree};

use super::cascade::Inherited;
use super::markup::{Attributes, start_tag};
use super::user_space::UserSpace;
use crate::hairlines::MIN_STROKE_WIDTH_PX;

/// Largest relative stretch or skew at which a transform counts as uniform. A higher value shows as uneven stroke
/// widths; a lower one converts more shapes to paths, which is slower.
const MAX_ANISOTROPY: f32 = 0.02;
/// Attributes that act on a shape as a whole, and so move to the group that replaces it.
const GROUP_ATTRIBUTES: [&str; 8] =
    ["id", "transform", "transform-origin", "clip-path", "mask", "filter", "opacity", "display"];

pub fn is_non_scaling(attributes: &Attributes) -> bool {
    attributes.get("vector-effect").is_some_and(|effect| effect == "non-scaling-stroke")
}

/// Returns markup for a group of two shapes, one for the fill and markers and one for the stroke, or `None` if the
/// stroke needs no rewriting.
pub fn rewrite_shape(
    name: &str,
    attributes: &Attributes,
    inherited_style: &Inherited,
    space: UserSpace,
) -> Option<String> {
    inherited_style.get("stroke")?;
    let is_non_scaling = is_non_scaling(attributes);
    let pixels_per_unit = if is_non_scaling { space.zoom } else { space.scale() };
    let width = pixels_per_unit * space.length(inherited_style.get("stroke-width").unwrap_or("1"))?;
    let is_hairline = f64::from(width) < MIN_STROKE_WIDTH_PX;
    if !(is_non_scaling || is_hairline) || !(width / space.scale()).is_normal() {
        return None;
    }

    let (group, mut fill): (Attributes, Attributes) =
        attributes.clone().into_iter().partition(|(name, _)| GROUP_ATTRIBUTES.contains(name));
    let (mut stroke, mut stroke_name, mut scale) = (fill.clone(), name, space.scale());
    // Markers take their size from the stroke.
    fill.extend([("stroke-opacity", "0".to_owned()), ("stroke-width", (width / scale).to_string())]);
    if is_non_scaling && !is_uniform(space.transform) {
        let Transform { sx, ky, kx, sy, .. } = space.transform.invert()?;
        stroke.insert("d", path_data_in_pixels(name, &fill, space)?);
        stroke.insert("transform", format!("matrix({sx} {ky} {kx} {sy} 0 0)"));
        (stroke_name, scale) = ("path", 1.0);
    }
    stroke.extend(["fill", "marker-start", "marker-mid", "marker-end"].map(|name| (name, "none".to_owned())));
    stroke.insert(
        "stroke-width",
        (if is_hairline { MIN_STROKE_WIDTH_PX as f32 } else { width } / scale).to_string(),
    );
    if let Some(dashes) = inherited_style.get("stroke-dasharray") {
        let lengths = dashes.split([',', ' ']).filter_map(|length| space.length(length));
        stroke.insert(
            "stroke-dasharray",
            lengths.map(|length| format!("{} ", length * pixels_per_unit / scale)).collect(),
        );
    }
    Some(format!(
        "{}>{}/>{}/></g>",
        start_tag("g", &group),
        start_tag(name, &fill),
        start_tag(stroke_name, &stroke)
    ))
}

/// Whether a transform scales all directions about equally.
fn is_uniform(Transform { sx, kx, ky, sy, .. }: Transform) -> bool {
    let (scale_x, scale_y) = (libm::hypotf(sx, ky), libm::hypotf(kx, sy));
    (scale_x - scale_y).abs() < MAX_ANISOTROPY * scale_x
        && (sx * kx + ky * sy).abs() < MAX_ANISOTROPY * scale_x * scale_y
}

/// A shape's outline as path data, in the picture's pixels.
fn path_data_in_pixels(name: &str, attributes: &Attributes, space: UserSpace) -> Option<String> {
    let (width, height) = space.viewport;
    let document = format!("<svg width='{width}' height='{height}'>{}/></svg>", start_tag(name, attributes));
    let path = first_path(Tree::from_str(&document, &Options::default()).ok()?.root())?
        .transform(space.transform)?;
    let mut data = String::new();
    for segment in path.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(control, to) => ('Q', vec![control, to]),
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
