//! How large an element's units come out in the picture.

use std::str::FromStr;

use resvg::tiny_skia::Transform;
use resvg::usvg::roxmltree::Node;
use svgtypes::{Align, AspectRatio, Length, LengthUnit, ViewBox};

use super::style::Properties;
use super::{UNITS_PER_INCH, rendering};

/// A browser's usual one, in pixels.
pub const FONT_SIZE: f32 = 16.0;
/// A drawing with no size of its own fills a browser's window, whose longer side is taken to be so many pixels.
const WINDOW: f32 = 1000.0;

pub type Size = (f32, f32);

/// The coordinates that an element is given in. Where their origin lies does not matter here.
#[derive(Clone, Copy)]
pub struct Space {
    /// From its units to the picture's pixels.
    pub transform: Transform,
    /// What percentages are of.
    pub viewport: Size,
    /// The picture's pixels to one of a browser's.
    pub zoom: f32,
}

impl Space {
    /// That of the whole picture, if it shows a drawing of that size.
    pub fn of_picture(root: Node, size: Size) -> Self {
        let scale = rendering::scale(size, UNITS_PER_INCH);
        let is_fixed = ["width", "height"].iter().any(|&side| root.attribute(side).is_some_and(is_absolute));
        let zoom = if is_fixed { scale } else { scale * size.0.max(size.1) / WINDOW };
        Self { transform: Transform::from_scale(scale, scale), viewport: size, zoom }
    }

    /// That of a drawing which is as large as what is drawn in it.
    pub fn unbounded() -> Self {
        let scale = rendering::scale((WINDOW, WINDOW), UNITS_PER_INCH);
        Self { transform: Transform::from_scale(scale, scale), viewport: (WINDOW, WINDOW), zoom: scale }
    }

    /// The picture's pixels to a unit, on average over all directions.
    pub fn scale(self) -> f32 {
        let Transform { sx, kx, ky, sy, .. } = self.transform;
        (sx * sy - kx * ky).abs().sqrt()
    }

    pub fn transformed(self, by: Option<&String>) -> Self {
        let Some(by) = by.and_then(|text| svgtypes::Transform::from_str(text).ok()) else { return self };
        let by = Transform::from_row(by.a as f32, by.b as f32, by.c as f32, by.d as f32, 0.0, 0.0);
        Self { transform: self.transform.pre_concat(by), ..self }
    }

    /// The width and height among some `properties`.
    pub fn size(self, properties: &Properties) -> [Option<f32>; 2] {
        [("width", self.viewport.0), ("height", self.viewport.1)]
            .map(|(side, whole)| length(properties.get(side)?, whole))
    }

    /// The space within an element that has that size, and perhaps a `viewBox`.
    pub fn within(self, node: Node, size: Size) -> Self {
        let Some(view) = view_box(node) else { return Self { viewport: size, ..self } };
        let (across, down) = (size.0 / view.0, size.1 / view.1);
        let aspect = node.attribute("preserveAspectRatio").and_then(|text| AspectRatio::from_str(text).ok());
        let (across, down) = match aspect.unwrap_or_default() {
            AspectRatio { align: Align::None, .. } => (across, down),
            AspectRatio { slice: true, .. } => (across.max(down), across.max(down)),
            _ => (across.min(down), across.min(down)),
        };
        Self { transform: self.transform.pre_scale(across, down), viewport: view, ..self }
    }

    /// A length that lies in no one direction, such as a stroke's width.
    pub fn length(self, text: &str) -> Option<f32> {
        length(text, libm::hypotf(self.viewport.0, self.viewport.1) / std::f32::consts::SQRT_2)
    }
}

/// The size of a whole drawing, unless that depends on what is drawn.
pub fn stated_size(root: Node) -> Option<Size> {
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

fn length(text: &str, whole: f32) -> Option<f32> {
    let Length { number, unit } = Length::from_str(text).ok()?;
    let unit = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => FONT_SIZE,
        LengthUnit::Ex => FONT_SIZE / 2.0,
        LengthUnit::In => UNITS_PER_INCH,
        LengthUnit::Cm => UNITS_PER_INCH / 2.54,
        LengthUnit::Mm => UNITS_PER_INCH / 25.4,
        LengthUnit::Pt => UNITS_PER_INCH / 72.0,
        LengthUnit::Pc => UNITS_PER_INCH / 6.0,
        LengthUnit::Percent => whole / 100.0,
    };
    Some(number as f32 * unit)
}
