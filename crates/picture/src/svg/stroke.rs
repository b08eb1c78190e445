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
    // A non-scaling stroke is measured in the browser's CSS pixels, and any other in the shape's own user units.
    let pixels_per_stroke_unit = if is_non_scaling { space.zoom } else { space.scale() };
    let width_px =
        pixels_per_stroke_unit * space.length(inherited_style.get("stroke-width").unwrap_or("1"))?;
    let width_in_user_units = width_px / space.scale();
    let is_hairline = f64::from(width_px) < MIN_STROKE_WIDTH_PX;
    // A width of zero, or a transform that flattens the shape, leaves no stroke to draw.
    let is_degenerate = !width_in_user_units.is_normal();
    if !(is_non_scaling || is_hairline) || is_degenerate {
        return None;
    }

    let (group, mut fill): (Attributes, Attributes) =
        attributes.clone().into_iter().partition(|(name, _)| GROUP_ATTRIBUTES.contains(name));
    let mut stroke = fill.clone();
    // Markers take their size from the stroke, so the filled shape keeps an invisible one of the true width.
    fill.extend([("stroke-opacity", "0".to_owned()), ("stroke-width", width_in_user_units.to_string())]);
    let (stroke_name, pixels_per_output_unit) = if is_non_scaling && !is_uniform(space.transform) {
        // No one width in user units is even in all directions. So give the outline in pixels, and cancel the
        // transform that it inherits.
        let Transform { sx, ky, kx, sy, .. } = space.transform.invert()?;
        stroke.insert("d", path_data_in_pixels(name, &fill, space)?);
        stroke.insert("transform", format!("matrix({sx} {ky} {kx} {sy} 0 0)"));
        ("path", 1.0)
    } else {
        (name, space.scale())
    };
    stroke.extend(["fill", "marker-start", "marker-mid", "marker-end"].map(|name| (name, "none".to_owned())));
    let drawn_width_px = if is_hairline { MIN_STROKE_WIDTH_PX as f32 } else { width_px };
    stroke.insert("stroke-width", (drawn_width_px / pixels_per_output_unit).to_string());
    for property in ["stroke-dasharray", "stroke-dashoffset"] {
        if let Some(value) = inherited_style.get(property) {
            let lengths = value.split([',', ' ']).filter_map(|length| space.length(length));
            let scaled =
                lengths.map(|length| (length * pixels_per_stroke_unit / pixels_per_output_unit).to_string());
            stroke.insert(property, scaled.collect::<Vec<_>>().join(" "));
        }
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
    let has_equal_scales = (scale_x - scale_y).abs() < MAX_ANISOTROPY * scale_x;
    let has_perpendicular_axes = (sx * kx + ky * sy).abs() < MAX_ANISOTROPY * scale_x * scale_y;
    has_equal_scales && has_perpendicular_axes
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
