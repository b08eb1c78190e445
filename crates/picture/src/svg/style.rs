//! The properties of one element, after its attributes, the rules and its own `style` have had their say.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::str::FromStr;

use resvg::usvg::roxmltree::Node;
use svgtypes::{
    Color, FilterValueListParser, FuncIRI, Length, LengthListParser, Paint, Transform, TransformOrigin,
};

use super::sheet::Declaration;
use super::supported::{self, BOX_PROPERTIES, is_in};
use super::value::{self, Resolver, Variables};
use super::{Account, PictureError};

/// What a property's value must be.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Paint,
    Colour,
    Length,
    /// A length that is not negative.
    Size,
    Dashes,
    Transform,
    Origin,
    Link,
    Filter,
    OneOf(&'static str),
    /// No value could add or remove a line, or it is checked with others.
    Any,
}

/// The properties that are drawn.
fn syntax(name: &str) -> Option<Syntax> {
    Some(match name {
        "fill" | "stroke" => Syntax::Paint,
        "color" | "stop-color" | "flood-color" | "background-color" => Syntax::Colour,
        "stroke-dashoffset" | "stroke-miterlimit" | "opacity" | "fill-opacity" | "stroke-opacity"
        | "stop-opacity" | "flood-opacity" | "x" | "y" | "cx" | "cy" | "x1" | "y1" | "x2" | "y2" => {
            Syntax::Length
        }
        "stroke-width" | "width" | "height" | "r" | "rx" | "ry" => Syntax::Size,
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

pub fn is_drawn(property: &str) -> bool {
    syntax(property).is_some()
}

/// The properties that an element takes from its parent, if it does not set them.
const INHERITED: &str = "fill* stroke* marker* color* clip-rule visibility";

/// The inherited properties that are needed before resvg sees them.
const HANDED_DOWN: [&str; 9] = [
    "color",
    "color-scheme",
    "fill",
    "marker-end",
    "marker-mid",
    "marker-start",
    "stroke",
    "stroke-dasharray",
    "stroke-width",
];

/// Attributes, by name.
pub type Properties<'a> = BTreeMap<&'a str, String>;

/// What an element hands down to its children.
#[derive(Clone, Default)]
pub struct Heritage {
    variables: Option<Rc<Variables>>,
    values: [Option<Rc<str>>; HANDED_DOWN.len()],
}

impl Heritage {
    /// One of the properties that are handed down, unless it is `none`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values[HANDED_DOWN.binary_search(&name).ok()?].as_deref().filter(|&value| value != "none")
    }

    /// An element's attributes with its `declarations` among them, all in resvg's terms, and the name of any that cannot
    /// be put so. This becomes its own heritage.
    pub fn apply<'a>(
        &mut self,
        node: Node<'a, 'a>,
        declarations: &'a [Declaration],
        account: &mut Account,
    ) -> Result<(Properties<'a>, Option<&'a str>), PictureError> {
        let (custom, declarations): (Vec<_>, Vec<_>) =
            declarations.iter().partition(|own| own.name.starts_with("--"));
        let custom = custom.into_iter().filter(|own| own.value != "inherit");
        let own: HashMap<_, _> = custom.map(|own| (own.name.clone(), own.value.clone())).collect();
        if !own.is_empty() {
            self.variables = Some(Rc::new(Variables { own, outer: self.variables.take() }));
        }

        let (element, is_root) = (node.tag_name().name(), node.parent_element().is_none());
        let (mut properties, mut said, mut unsupported) = (Properties::new(), Vec::new(), None);
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            // Lettering has a list of places.
            let is_list = matches!((element, name), ("text" | "tspan", "x" | "y") | (_, "d"));
            match name {
                "style" | "class" | "requiredFeatures" => {}
                "background-color" => unsupported = Some(name),
                _ if is_drawn(name) && !is_list => said.push((name, value.trim(), Place::Attribute)),
                _ if is_list || supported::is_known_attribute(element, name) => {
                    properties.insert(name, value.to_owned());
                }
                _ => unsupported = unsupported.or((!supported::is_default(name, value)).then_some(name)),
            }
        }
        for Declaration { name, value, .. } in declarations {
            let is_geometry = is_in("x y width height cx cy r rx ry x1 y1 x2 y2", name);
            let names: &[&str] = match &**name {
                "marker" => &["marker-start", "marker-mid", "marker-end"],
                "background" if is_root => &["background-color"],
                // They fit the drawing into a web page.
                "width" | "height" if is_root && (node.has_attribute("viewBox") || value.ends_with('%')) => {
                    &[]
                }
                _ if !is_root && is_in(BOX_PROPERTIES, name) => &[],
                // Browsers take a place or size from CSS only for some elements, and only with a unit.
                _ if is_geometry
                    && (!is_in("rect circle ellipse", element) || value.parse::<f32>().is_ok())
                    || !is_drawn(name) =>
                {
                    unsupported = unsupported.or((!supported::is_default(name, value)).then_some(name));
                    &[]
                }
                name => &[name],
            };
            said.extend(names.iter().map(|&name| (name, &**value, Place::Css)));
        }

        // Other values depend on these two.
        said.sort_by_key(|&(name, ..)| (name != "color-scheme", name != "color"));
        for (name, value, place) in said {
            match self.plain(name, value, place, account)? {
                Said::Value(value) => drop(properties.insert(name, value)),
                Said::Unset => drop(properties.remove(name)),
                // A browser too drops a stray word, which is what some editors write for "not set".
                Said::Unknown if is_in("null undefined", value) || value.is_empty() => {}
                Said::Unknown => unsupported = Some(name),
            }
            if let ("color" | "color-scheme", Some(value)) = (name, properties.get(name)) {
                self.hand_down(name, value);
            }
        }
        properties.iter().for_each(|(name, value)| self.hand_down(name, value));
        Ok((properties, unsupported))
    }

    fn hand_down(&mut self, name: &str, value: &str) {
        if let Ok(place) = HANDED_DOWN.binary_search(&name) {
            self.values[place] = Some(value.into());
        }
    }

    fn plain(
        &self,
        name: &str,
        value: &str,
        place: Place,
        account: &mut Account,
    ) -> Result<Said, PictureError> {
        let syntax = syntax(name).unwrap_or(Syntax::Any);
        if (syntax, place) == (Syntax::Transform, Place::Attribute) {
            // The attribute has a grammar of its own, with no units.
            let value = if value == "none" { "scale(1)" } else { value };
            return Ok(if syntax.admits(value) { Said::Value(value.to_owned()) } else { Said::Unknown });
        } else if syntax.admits(value)
            && !matches!(syntax, Syntax::Any | Syntax::Transform)
            && name != "color"
        {
            return Ok(Said::Value(value.to_owned()));
        }
        let scheme = self.get("color-scheme").unwrap_or_default();
        let mut resolver = Resolver {
            variables: self.variables.as_deref(),
            current_colour: self.get("color").unwrap_or("black"),
            is_dark: scheme.contains("dark") && !scheme.contains("light"),
            written: 0,
        };
        let plain = resolver.plain(value);
        account.styling.spend(resolver.written as f64)?;
        let Some(plain) = plain else { return Ok(Said::Unset) };
        let is_inherited = is_in(INHERITED, name) || syntax == Syntax::Any;
        let plain = match (&*plain, name) {
            ("inherit", _) if !is_inherited && !is_in("display overflow", name) => return Ok(Said::Unknown),
            ("inherit" | "unset" | "revert", _) | ("currentColor", "color") => return Ok(Said::Unset),
            ("currentColor", _) if syntax == Syntax::Colour => resolver.current_colour.to_owned(),
            ("initial", "fill" | "color") => "black".to_owned(),
            ("initial", "stroke" | "stroke-dasharray") => "none".to_owned(),
            ("initial", "stroke-width" | "stroke-opacity" | "fill-opacity") => "1".to_owned(),
            ("initial", "visibility") => "visible".to_owned(),
            ("initial" | "auto", _) if !is_inherited => return Ok(Said::Unset),
            ("none", "background-color") => return Ok(Said::Unset),
            ("optimizespeed", "image-rendering") => "pixelated".to_owned(),
            (_, "d") => plain.trim_start_matches("path(\"").trim_end_matches("\")").replace("\\a ", " "),
            (_, "transform") => return Ok(value::transform(&plain).map_or(Said::Unknown, Said::Value)),
            _ => plain,
        };
        Ok(if syntax.admits(&plain) { Said::Value(plain) } else { Said::Unknown })
    }
}

/// Where a value is written.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Attribute,
    Css,
}

/// What one declaration does to those before it.
enum Said {
    Value(String),
    /// It leaves the inherited or the usual value.
    Unset,
    /// It is not understood, and leaves them standing.
    Unknown,
}

impl Syntax {
    /// Whether resvg takes the value as a browser does.
    fn admits(self, value: &str) -> bool {
        let is_link = || value.contains("url(") && !value.contains("var(");
        let is_size = |length: Result<Length, _>| length.is_ok_and(|length| length.number >= 0.0);
        match self {
            Self::Dashes | Self::Link | Self::Filter if value == "none" => true,
            Self::Paint | Self::Colour if value.contains('(') && !is_link() => false,
            Self::Paint => Paint::from_str(value).is_ok_and(|paint| paint != Paint::Inherit),
            Self::Colour => Color::from_str(value).is_ok(),
            Self::Length => Length::from_str(value).is_ok(),
            Self::Size => is_size(Length::from_str(value)),
            Self::Dashes => !value.is_empty() && LengthListParser::from(value).all(is_size),
            Self::Transform => Transform::from_str(value).is_ok() && !value.ends_with(','),
            Self::Origin => TransformOrigin::from_str(value).is_ok(),
            Self::Link => FuncIRI::from_str(value).is_ok(),
            Self::Filter => FilterValueListParser::from(value).all(|function| function.is_ok()),
            Self::OneOf(words) => is_in(words, value),
            Self::Any => true,
        }
    }
}
