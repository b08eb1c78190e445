//! The properties of one element, after its attributes, the rules and its own `style` have had their say.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::str::FromStr;

use resvg::usvg::roxmltree::Node;
use svgtypes::{Color, FilterValueListParser, FuncIRI, Length, LengthListParser, Paint, Transform};

use super::sheet::{Declaration, NOT_DRAWN};
use super::value::{self, Resolver, Variables};
use super::{Account, PictureError};

/// What a property's value must be.
#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    Paint,
    Colour,
    Length,
    Dashes,
    Transform,
    Link,
    Filter,
    /// Words that resvg takes or ignores as a browser does.
    Words,
    /// resvg has nothing like it.
    Lacking(&'static str),
}

fn syntax(name: &str) -> Option<Syntax> {
    Some(match name {
        "fill" | "stroke" => Syntax::Paint,
        "color" | "stop-color" | "flood-color" | "lighting-color" | "background-color" => Syntax::Colour,
        "stroke-width" | "stroke-dashoffset" | "stroke-miterlimit" | "opacity" | "fill-opacity"
        | "stroke-opacity" | "stop-opacity" | "flood-opacity" | "x" | "y" | "width" | "height" | "cx"
        | "cy" | "r" | "rx" | "ry" | "x1" | "y1" | "x2" | "y2" => Syntax::Length,
        "stroke-dasharray" => Syntax::Dashes,
        "transform" => Syntax::Transform,
        "clip-path" | "mask" | "marker-start" | "marker-mid" | "marker-end" => Syntax::Link,
        "filter" => Syntax::Filter,
        "display" | "visibility" | "overflow" | "fill-rule" | "clip-rule" | "stroke-linecap"
        | "stroke-linejoin" | "paint-order" | "vector-effect" | "mix-blend-mode" | "isolation"
        | "mask-type" | "transform-origin" | "transform-box" | "color-scheme" | "d" | "font"
        | "font-size" | "text-anchor" | "text-decoration" | "letter-spacing" | "word-spacing"
        | "dominant-baseline" | "alignment-baseline" | "baseline-shift" | "writing-mode" | "direction"
        | "white-space" | "image-rendering" => Syntax::Words,
        "animation" | "animation-name" => Syntax::Lacking(super::plain::MOVING),
        "translate" | "rotate" | "scale" | "offset-path" | "mask-image" | "background-image" | "all" => {
            Syntax::Lacking(NOT_DRAWN)
        }
        _ => return None,
    })
}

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

    /// An element's attributes with its `declarations` among them, all in resvg's terms. This becomes its own heritage.
    pub fn apply<'a>(
        &mut self,
        node: Node<'a, 'a>,
        declarations: &'a [Declaration],
        account: &mut Account,
    ) -> Result<Properties<'a>, PictureError> {
        let custom = declarations.iter().filter(|own| own.name.starts_with("--") && own.value != "inherit");
        let own = HashMap::from_iter(custom.map(|own| (own.name.clone(), own.value.clone())));
        if !own.is_empty() {
            self.variables = Some(Rc::new(Variables { own, outer: self.variables.take() }));
        }

        let (mut properties, mut said) = (Properties::new(), Vec::new());
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value) = (attribute.name(), attribute.value());
            // Lettering has a list of places.
            let is_list = matches!((node.tag_name().name(), name), ("text" | "tspan", "x" | "y"));
            match syntax(name) {
                Some(Syntax::Lacking(_)) | None => drop(properties.insert(name, value.to_owned())),
                Some(_) if is_list || name == "d" => drop(properties.insert(name, value.to_owned())),
                Some(_) => said.push((name, value.trim())),
            }
        }
        let is_root = node.parent_element().is_none();
        for Declaration { name, value, .. } in declarations {
            let names: &[&str] = match &**name {
                "marker" => &["marker-start", "marker-mid", "marker-end"],
                "background" if is_root => &["background-color"],
                // On the root they place the drawing in a web page. Nothing else has a background.
                "width" | "height" if is_root => &[],
                "background-color" | "background-image" if !is_root => &[],
                "x1" | "y1" | "x2" | "y2" => &[],
                name => &[name],
            };
            said.extend(names.iter().map(|&name| (name, &**value)));
        }

        // Other values depend on these two.
        said.sort_by_key(|&(name, _)| (name != "color-scheme", name != "color"));
        for (name, value) in said {
            let Some(syntax) = syntax(name) else { continue };
            match self.plain(name, syntax, value, account)? {
                Said::Value(value) => drop(properties.insert(name, value)),
                Said::Unset => drop(properties.remove(name)),
                Said::Nonsense => continue,
            }
            if let ("color" | "color-scheme", Some(value)) = (name, properties.get(name)) {
                self.hand_down(name, value);
            }
        }
        properties.retain(|name, value| match syntax(name) {
            Some(Syntax::Lacking(flaw)) if !node.has_attribute(*name) => {
                account.flaw = account.flaw.or((value != "none").then_some(flaw));
                false
            }
            _ => !matches!(*name, "style" | "class"),
        });
        properties.iter().for_each(|(name, value)| self.hand_down(name, value));
        Ok(properties)
    }

    fn hand_down(&mut self, name: &str, value: &str) {
        if let Ok(place) = HANDED_DOWN.binary_search(&name) {
            self.values[place] = Some(value.into());
        }
    }

    fn plain(
        &self,
        name: &str,
        syntax: Syntax,
        value: &str,
        account: &mut Account,
    ) -> Result<Said, PictureError> {
        if syntax.admits(value) && syntax != Syntax::Words && name != "color" {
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
        let plain = match (&*plain, name) {
            ("inherit" | "unset" | "revert" | "revert-layer" | "", _) | ("currentColor", "color") => {
                return Ok(if value.is_empty() { Said::Nonsense } else { Said::Unset });
            }
            ("currentColor", _) if syntax == Syntax::Colour => resolver.current_colour.to_owned(),
            ("initial", "fill" | "color") => "black".to_owned(),
            ("initial", "stroke" | "stroke-dasharray") => "none".to_owned(),
            ("initial", "stroke-width" | "stroke-opacity" | "fill-opacity") => "1".to_owned(),
            ("initial", "visibility") => "visible".to_owned(),
            ("initial" | "auto", _) if syntax != Syntax::Words => return Ok(Said::Unset),
            ("none", "background-color") => return Ok(Said::Unset),
            ("optimizespeed", "image-rendering") => "pixelated".to_owned(),
            (_, "d") => plain.trim_start_matches("path(\"").trim_end_matches("\")").replace("\\a ", " "),
            (_, "transform") => value::transform(&plain).unwrap_or(plain),
            _ => plain,
        };
        if syntax.admits(&plain) {
            return Ok(Said::Value(plain));
        }
        // A browser too drops a stray word such as `null`, but it knows more functions and units.
        if plain.contains('(')
            || plain.starts_with(|first: char| first.is_ascii_digit()) && syntax != Syntax::Paint
        {
            account.doubt(NOT_DRAWN);
        }
        Ok(if value.contains("var(") { Said::Unset } else { Said::Nonsense })
    }
}

/// What one declaration does to those before it.
enum Said {
    Value(String),
    /// It leaves the inherited or the usual value.
    Unset,
    /// It leaves them standing.
    Nonsense,
}

impl Syntax {
    /// Whether resvg takes the value as a browser does.
    fn admits(self, value: &str) -> bool {
        let is_link = || value.contains("url(") && !value.contains("var(");
        match self {
            Self::Dashes | Self::Link | Self::Filter if value == "none" => true,
            Self::Paint | Self::Colour if value.contains('(') && !is_link() => false,
            Self::Paint => Paint::from_str(value).is_ok_and(|paint| paint != Paint::Inherit),
            Self::Colour => Color::from_str(value).is_ok(),
            Self::Length => Length::from_str(value).is_ok(),
            Self::Dashes => !value.is_empty() && LengthListParser::from(value).all(|length| length.is_ok()),
            Self::Transform => Transform::from_str(value).is_ok(),
            Self::Link => FuncIRI::from_str(value).is_ok(),
            Self::Filter => FilterValueListParser::from(value).all(|function| function.is_ok()),
            Self::Words | Self::Lacking(_) => true,
        }
    }
}
