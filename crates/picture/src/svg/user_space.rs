//! Tracks SVG user space: how an element's units and percentages convert to pixels of the rendered picture.

use std::str::FromStr;

use resvg::tiny_skia::Transform;
use resvg::usvg::roxmltree::Node;
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::markup::Attributes;
use super::{UNITS_PER_INCH, render_size};

/// The default font size of browsers, in CSS pixels.
pub const DEFAULT_FONT_SIZE_PX: f32 = 16.0;
/// Longer side, in CSS pixels, of the browser window that a drawing without a size is assumed to fill. A higher value
/// makes its non-scaling strokes thinner relative to the figure, and a lower one thicker.
const WINDOW_SIDE_PX: f32 = 1000.0;

/// A width and a height.
pub type Size = (f32, f32);

/// The coordinate system of an element. Its origin is not tracked, since only sizes matter here.
#[derive(Clone, Copy)]
pub struct UserSpace {
    /// Converts user units to rendered pixels.
    pub transform: Transform,
    /// The size that percentages refer to, in user units.
    pub viewport: Size,
    /// Rendered pixels per CSS pixel of the browser.
    pub zoom: f32,
}

impl UserSpace {
    /// The outermost space of a drawing of the given size.
    pub fn for_root(root: Node, size: Size) -> Self {
        let scale = render_size::scale(size, UNITS_PER_INCH);
        let is_fixed = ["width", "height"].iter().any(|&side| root.attribute(side).is_some_and(is_absolute));
        let zoom = if is_fixed { scale } else { scale * size.0.max(size.1) / WINDOW_SIDE_PX };
        Self { transform: Transform::from_scale(scale, scale), viewport: size, zoom }
    }

    /// The outermost space of a drawing that has no size, and so is as large as its content.
    pub fn unbounded() -> Self {
        let scale = render_size::scale((WINDOW_SIDE_PX, WINDOW_SIDE_PX), UNITS_PER_INCH);
        Self {
            transform: Transform::from_scale(scale, scale),
            viewport: (WINDOW_SIDE_PX, WINDOW_SIDE_PX),
            zoom: scale,
        }
    }

    /// Rendered pixels per user unit, as the geometric mean over both axes.
    pub fn scale(self) -> f32 {
        let Transform { sx, kx, ky, sy, .. } = self.transform;
        (sx * sy - kx * ky).abs().sqrt()
    }

    /// The space after a `transform` attribute, if there is a valid one.
    pub fn transformed(self, by: Option<&String>) -> Self {
        let Some(by) = by.and_then(|text| svgtypes::Transform::from_str(text).ok()) else { return self };
        let by = Transform::from_row(by.a as f32, by.b as f32, by.c as f32, by.d as f32, 0.0, 0.0);
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    /// Reads an element's `width` and `height`, in user units.
    pub fn size(self, attributes: &Attributes) -> [Option<f32>; 2] {
        [("width", self.viewport.0), ("height", self.viewport.1)]
            .map(|(side, percent_base)| length(attributes.get(side)?, percent_base))
    }

    /// The space inside an `svg` or `symbol` element of the given size, after any `viewBox`.
    pub fn within(self, node: Node, size: Size) -> Self {
        let Some(view) = view_box(node) else { return Self { viewport: size, ..self } };
        let (scale_x, scale_y) = (size.0 / view.0, size.1 / view.1);
        let aspect = node.attribute("preserveAspectRatio").and_then(|text| AspectRatio::from_str(text).ok());
        let (scale_x, scale_y) = match aspect.unwrap_or_default() {
            AspectRatio { align: Align::None, .. } => (scale_x, scale_y),
            AspectRatio { slice: true, .. } => (scale_x.max(scale_y), scale_x.max(scale_y)),
            _ => (scale_x.min(scale_y), scale_x.min(scale_y)),
        };
        Self { transform: self.transform.pre_scale(scale_x, scale_y), viewport: view, ..self }
    }

    /// Converts a length that has no direction, such as a stroke's width, to user units.
    pub fn length(self, text: &str) -> Option<f32> {
        length(text, libm::hypotf(self.viewport.0, self.viewport.1) / std::f32::consts::SQRT_2)
    }
}

/// Returns the size that the root element gives the drawing, or `None` if it depends on the content.
pub fn intrinsic_size(root: Node) -> Option<Size> {
    let side =
        |name| root.attribute(name).filter(|&text| is_absolute(text)).and_then(|text| length(text, 0.0));
    let size = match (side("width"), side("height"), view_box(root)) {
        (Some(width), Some(height), _) => (width, height),
        (Some(width), None, Some(view)) => (width, width * view.1 / view.0),
        (None, Some(height), Some(view)) => (height * view.0 / view.1, height),
        (.., view) => view?,
    };
    (size.0 > 0.0 && size.1 > 0.0).then_some(size)
}

fn view_box(node: Node) -> Option<Size> {
    ViewBox::from_str(node.attribute("viewBox")?).ok().map(|view| (view.w as f32, view.h as f32))
}

fn is_absolute(text: &str) -> bool {
    Length::from_str(text).is_ok_and(|length| length.unit != LengthUnit::Percent)
}

fn length(text: &str, percent_base: f32) -> Option<f32> {
    let Length { number, unit } = Length::from_str(text).ok()?;
    let unit = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => DEFAULT_FONT_SIZE_PX,
        LengthUnit::Ex => DEFAULT_FONT_SIZE_PX / 2.0,
        LengthUnit::In => UNITS_PER_INCH,
        LengthUnit::Cm => UNITS_PER_INCH / 2.54,
        LengthUnit::Mm => UNITS_PER_INCH / 25.4,
        LengthUnit::Pt => UNITS_PER_INCH / 72.0,
        LengthUnit::Pc => UNITS_PER_INCH / 6.0,
        LengthUnit::Percent => percent_base / 100.0,
    };
    Some(number as f32 * unit)
}
