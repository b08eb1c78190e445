//! Computes an element's final attributes from its own attributes, its CSS declarations and what it inherits.
//!
//! The values come out in forms that resvg understands.

use std::collections::HashMap;
use std::rc::Rc;

use resvg::usvg::roxmltree::Node;

use super::css_value::{self, Resolver, Variables};
use super::markup::Attributes;
use super::property_syntax::{Syntax, is_supported_property, syntax};
use super::style_sheet::Declaration;
use super::supported::{self, BOX_PROPERTIES, list_contains};
use super::{PictureError, SharedState};

/// The properties that an element takes from its parent, if it does not set them.
const INHERITED_PROPERTIES: &str = "fill* stroke* marker* color* clip-rule visibility";

/// The inherited properties whose values are needed during rewriting. Sorted, for binary search.
const TRACKED_PROPERTIES: [&str; 10] = [
    "color",
    "color-scheme",
    "fill",
    "marker-end",
    "marker-mid",
    "marker-start",
    "stroke",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke-width",
];

/// The custom properties and tracked properties that an element passes to its children.
#[derive(Clone, Default)]
pub struct Inherited {
    variables: Option<Rc<Variables>>,
    values: [Option<Rc<str>>; TRACKED_PROPERTIES.len()],
}

impl Inherited {
    /// Returns the value of a tracked property, unless it is unset or `none`.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values[TRACKED_PROPERTIES.binary_search(&name).ok()?].as_deref().filter(|&value| value != "none")
    }

    /// Merges an element's attributes and `declarations`, and updates `self` to what its children inherit.
    ///
    /// Returns the final attributes, and the name of one that is not supported, if any.
    pub fn apply<'a>(
        &mut self,
        node: Node<'a, 'a>,
        declarations: &'a [Declaration],
        shared: &mut SharedState,
    ) -> Result<(Attributes<'a>, Option<&'a str>), PictureError> {
        let (custom, declarations): (Vec<_>, Vec<_>) =
            declarations.iter().partition(|declaration| declaration.name.starts_with("--"));
        let custom = custom.into_iter().filter(|declaration| declaration.value != "inherit");
        let values: HashMap<_, _> =
            custom.map(|declaration| (declaration.name.clone(), declaration.value.clone())).collect();
        if !values.is_empty() {
            self.variables = Some(Rc::new(Variables { values, outer: self.variables.take() }));
        }

        let (element, is_root) = (node.tag_name().name(), node.parent_element().is_none());
        let (mut attributes, mut declared, mut unsupported) = (Attributes::new(), Vec::new(), None);
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            // On text, `x` and `y` are lists of positions. Those and path data are passed on unchanged.
            let is_list = matches!((element, name), ("text" | "tspan", "x" | "y") | (_, "d"));
            match name {
                "style" | "class" | "requiredFeatures" => {}
                "background-color" => unsupported = Some(name),
                _ if is_supported_property(name) && !is_list => {
                    declared.push((name, value.trim(), ValueOrigin::Attribute))
                }
                _ if is_list || supported::is_known_attribute(element, name) => {
                    attributes.insert(name, value.to_owned());
                }
                _ => unsupported = unsupported.or((!supported::is_default(name, value)).then_some(name)),
            }
        }
        for Declaration { name, value, .. } in declarations {
            let is_geometry = list_contains("x y width height cx cy r rx ry x1 y1 x2 y2", name);
            // Browsers take a position or size from CSS only for some elements, and only with a unit.
            let is_unsupported_geometry = is_geometry
                && (!list_contains("rect circle ellipse", element) || value.parse::<f32>().is_ok());
            let names: &[&str] = match &**name {
                "marker" => &["marker-start", "marker-mid", "marker-end"],
                "background" if is_root => &["background-color"],
                // These only fit the drawing into a web page.
                "width" | "height" if is_root && (node.has_attribute("viewBox") || value.ends_with('%')) => {
                    &[]
                }
                _ if !is_root && list_contains(BOX_PROPERTIES, name) => &[],
                _ if is_unsupported_geometry || !is_supported_property(name) => {
                    unsupported = unsupported.or((!supported::is_default(name, value)).then_some(name));
                    &[]
                }
                name => &[name],
            };
            declared.extend(names.iter().map(|&name| (name, &**value, ValueOrigin::Css)));
        }

        // Resolve `color-scheme` and `color` first, since other values depend on them.
        declared.sort_by_key(|&(name, ..)| (name != "color-scheme", name != "color"));
        for (name, value, origin) in declared {
            match self.resolve_value(name, value, origin, shared)? {
                Resolved::Value(value) => drop(attributes.insert(name, value)),
                Resolved::Unset => drop(attributes.remove(name)),
                // Some editors write these words for "not set". Browsers ignore them too.
                Resolved::Unknown if list_contains("null undefined", value) || value.is_empty() => {}
                Resolved::Unknown => unsupported = Some(name),
            }
            if let ("color" | "color-scheme", Some(value)) = (name, attributes.get(name)) {
                self.track(name, value);
            }
        }
        attributes.iter().for_each(|(name, value)| self.track(name, value));
        Ok((attributes, unsupported))
    }

    /// Stores a value for the children, if the property is tracked.
    fn track(&mut self, name: &str, value: &str) {
        if let Ok(index) = TRACKED_PROPERTIES.binary_search(&name) {
            self.values[index] = Some(value.into());
        }
    }

    /// Resolves one declared value to a form that resvg understands.
    fn resolve_value(
        &self,
        name: &str,
        value: &str,
        origin: ValueOrigin,
        shared: &mut SharedState,
    ) -> Result<Resolved, PictureError> {
        let syntax = syntax(name).unwrap_or(Syntax::Any);
        if (syntax, origin) == (Syntax::Transform, ValueOrigin::Attribute) {
            // The attribute has a grammar of its own, with no units.
            let value = if value == "none" { "scale(1)" } else { value };
            return Ok(if syntax.accepts(value) {
                Resolved::Value(value.to_owned())
            } else {
                Resolved::Unknown
            });
        }
        let needs_resolving = matches!(syntax, Syntax::Any | Syntax::Transform) || name == "color";
        if syntax.accepts(value) && !needs_resolving {
            return Ok(Resolved::Value(value.to_owned()));
        }
        let scheme = self.get("color-scheme").unwrap_or_default();
        let mut resolver = Resolver {
            variables: self.variables.as_deref(),
            current_colour: self.get("color").unwrap_or("black"),
            is_dark: scheme.contains("dark") && !scheme.contains("light"),
            written: 0,
        };
        let resolved = resolver.resolve(value);
        shared.styling.spend(resolver.written as f64)?;
        let Some(resolved) = resolved else { return Ok(Resolved::Unset) };
        let is_inherited = list_contains(INHERITED_PROPERTIES, name) || syntax == Syntax::Any;
        let resolved = match (&*resolved, name) {
            ("inherit", _) if !is_inherited && !list_contains("display overflow", name) => {
                return Ok(Resolved::Unknown);
            }
            ("inherit" | "unset" | "revert", _) | ("currentColor", "color") => return Ok(Resolved::Unset),
            ("currentColor", _) if syntax == Syntax::Colour => resolver.current_colour.to_owned(),
            ("initial", "fill" | "color") => "black".to_owned(),
            ("initial", "stroke" | "stroke-dasharray") => "none".to_owned(),
            ("initial", "stroke-width" | "stroke-opacity" | "fill-opacity") => "1".to_owned(),
            ("initial", "visibility") => "visible".to_owned(),
            ("initial" | "auto", _) if !is_inherited => return Ok(Resolved::Unset),
            ("none", "background-color") => return Ok(Resolved::Unset),
            ("optimizespeed", "image-rendering") => "pixelated".to_owned(),
            (_, "d") => resolved.trim_start_matches("path(\"").trim_end_matches("\")").replace("\\a ", " "),
            (_, "transform") => {
                return Ok(css_value::transform(&resolved).map_or(Resolved::Unknown, Resolved::Value));
            }
            _ => resolved,
        };
        Ok(if syntax.accepts(&resolved) { Resolved::Value(resolved) } else { Resolved::Unknown })
    }
}

/// Where a value is written.
#[derive(Clone, Copy, PartialEq)]
enum ValueOrigin {
    Attribute,
    Css,
}

/// The effect of one declaration on earlier ones for the same property.
enum Resolved {
    Value(String),
    /// Restores the inherited or default value.
    Unset,
    /// Not understood, so the earlier value stays.
    Unknown,
}
