//! Lists the CSS properties and presentation attributes that are supported, and checks their values.

use std::str::FromStr;

use svgtypes::{
    Color, FilterValueListParser, FuncIRI, Length, LengthListParser, Paint, Transform, TransformOrigin,
};

use super::supported::list_contains;

/// The grammar that a property's value must follow.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Paint,
    Colour,
    Length,
    NonNegativeLength,
    Dashes,
    Transform,
    Origin,
    Link,
    Filter,
    /// One of these space-separated keywords.
    OneOf(&'static str),
    /// Not checked: no value could add or remove a line, or it is checked elsewhere.
    Any,
}

/// Returns the grammar of a supported property, or `None` for any other.
pub fn syntax(name: &str) -> Option<Syntax> {
    Some(match name {
        "fill" | "stroke" => Syntax::Paint,
        "color" | "stop-color" | "flood-color" | "background-color" => Syntax::Colour,
        "stroke-dashoffset" | "stroke-miterlimit" | "opacity" | "fill-opacity" | "stroke-opacity"
        | "stop-opacity" | "flood-opacity" | "x" | "y" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" => {
            Syntax::Length
        }
        "stroke-width" | "width" | "height" | "r" | "rx" | "ry" => Syntax::NonNegativeLength,
        "stroke-dasharray" => Syntax::Dashes,
        "transform" => Syntax::Transform,
        "transform-origin" => Syntax::Origin,
        "clip-path" | "mask" | "marker-start" | "marker-mid" | "marker-end" => Syntax::Link,
        "filter" => Syntax::Filter,
        "display" => Syntax::OneOf("none inline block inline-block flex"),
        "visibility" => Syntax::OneOf("visible hidden collapse"),
        "overflow" => Syntax::OneOf("visible hidden auto scroll"),
        "fill-rule" | "clip-rule" => Syntax::OneOf("nonzero evenodd"),
        "stroke-linecap" => Syntax::OneOf("butt round square"),
        "vector-effect" => Syntax::OneOf("none non-scaling-stroke"),
        "mix-blend-mode" => Syntax::OneOf("normal multiply darken"),
        "stroke-linejoin" | "paint-order" | "isolation" | "mask-type" | "transform-box" | "color-scheme"
        | "d" | "font" | "font-size" | "text-anchor" | "text-decoration" | "letter-spacing"
        | "word-spacing" | "dominant-baseline" | "alignment-baseline" | "baseline-shift" | "writing-mode"
        | "direction" | "white-space" | "image-rendering" => Syntax::Any,
        _ => return None,
    })
}

/// Whether the property is supported.
pub fn is_supported_property(property: &str) -> bool {
    syntax(property).is_some()
}

impl Syntax {
    /// Whether resvg reads the value as a browser does.
    pub fn accepts(self, value: &str) -> bool {
        let is_link = || value.contains("url(") && !value.contains("var(");
        let is_size = |length: Result<Length, _>| length.is_ok_and(|length| length.number >= 0.0);
        match self {
            Self::Dashes | Self::Link | Self::Filter if value == "none" => true,
            Self::Paint | Self::Colour if value.contains('(') && !is_link() => false,
            Self::Paint => Paint::from_str(value).is_ok_and(|paint| paint != Paint::Inherit),
            Self::Colour => Color::from_str(value).is_ok(),
            Self::Length => Length::from_str(value).is_ok(),
            Self::NonNegativeLength => is_size(Length::from_str(value)),
            Self::Dashes => !value.is_empty() && LengthListParser::from(value).all(is_size),
            Self::Transform => Transform::from_str(value).is_ok() && !value.ends_with(','),
            Self::Origin => TransformOrigin::from_str(value).is_ok(),
            Self::Link => FuncIRI::from_str(value).is_ok(),
            Self::Filter => FilterValueListParser::from(value).all(|function| function.is_ok()),
            Self::OneOf(words) => list_contains(words, value),
            Self::Any => true,
        }
    }
}
