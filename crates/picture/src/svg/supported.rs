//! Lists the elements and attributes that resvg draws as a browser does, and checks elements against the lists.
//!
//! Anything else in a drawing is a flaw. [`property_syntax`](super::property_syntax) lists the properties. Each list is
//! a string of space-separated names, in which a final `*` matches any ending.

use std::str::FromStr;

use resvg::usvg::roxmltree::Node;
use svgtypes::{FilterValue, FilterValueListParser, ViewBox};

use super::markup::Attributes;

/// The message for an element, attribute or style that is not on these lists.
pub const UNSUPPORTED_FLAW: &str = "element or style that could not be drawn";
/// The message for a drawing that may change after it has loaded.
pub const ANIMATION_FLAW: &str = "animation or script that was not run";

/// The elements that draw a shape.
pub const SHAPES: &str = "path rect circle ellipse line polyline polygon";
/// Elements that are drawn only where something refers to them.
pub const REFERENCED_ELEMENTS: &str = "clipPath mask pattern marker filter linearGradient radialGradient";
/// The remaining supported elements.
const OTHER_ELEMENTS: &str = "g use text tspan svg defs symbol a switch image textPath stop feBlend feColorMatrix
    feComponentTransfer feComposite feDropShadow feFlood feFunc* feGaussianBlur feMerge* feMorphology feOffset";
/// Elements that no browser shows.
pub const IGNORED_ELEMENTS: &str = "style metadata title desc view font* color-profile flowRoot";

/// The supported attributes that are not CSS properties.
const ATTRIBUTES: &str = "d points id class style href viewBox preserveAspectRatio dx dy rotate offset fx fy
    spreadMethod gradientUnits gradientTransform pattern* clipPathUnits maskUnits maskContentUnits markerUnits
    markerWidth markerHeight refX refY orient filterUnits primitiveUnits startOffset pathLength";
/// Attributes that only describe a drawing, or act only when the user interacts with it.
const IGNORED_ATTRIBUTES: &str = "data-* aria-* version baseProfile content* host name title label type role lang
    alt target rel tabindex focusable zoomAndPan externalResourcesRequired requiredFeatures crossorigin decoding
    textLength lengthAdjust onclick ondblclick onmouse* onpointer* ontouch* onkey* t p-id";

/// Properties that move no line: those for text, for the pointer and for other programs, and rendering hints.
const IGNORED_PROPERTIES: &str = "font-* text-* line-* word-* shape-* glyph-* white-space-* overflow-wrap inline-size
    unicode-bidi kerning block-progression tab-size hyphens vertical-align cursor pointer-events user-select
    touch-action transition* will-change color-rendering color-interpolation* color-profile enable-background solid-*
    forced-color-adjust print-color-adjust comp-op stroke-align* z-index -inkscape-* -moz-* -ms-* -o-* -khtml-*
    -webkit-user-* -webkit-font-* -webkit-text-* -webkit-tap-* -webkit-transition* -webkit-print-*";
/// Properties that position a drawing in a web page.
const LAYOUT_PROPERTIES: &str =
    "margin* padding* max-* min-* position top left right bottom inset float flex* align-*
    justify-* box-sizing aspect-ratio border-radius object-fit";
/// Properties that paint the CSS box of the root or of an HTML element. Other elements have no box.
pub const BOX_PROPERTIES: &str = "background* border* box-shadow";
/// Largest offset or blur, in user units, of a drop shadow that is left out without a doubt. A higher value drops
/// shadows that may look like a second line; a lower one raises doubts on draw.io's, which are 3.
const MAX_SHADOW_SIZE: f64 = 5.0;

/// Whether `name` matches an entry of a space-separated list.
pub fn list_contains(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|entry| entry.strip_suffix('*').map_or(entry == name, |start| name.starts_with(start)))
}

pub fn is_ignored_property(name: &str) -> bool {
    list_contains(IGNORED_PROPERTIES, name) || list_contains(LAYOUT_PROPERTIES, name)
}

/// Whether an unsupported property has a value with which it has no effect.
pub fn is_default(name: &str, value: &str) -> bool {
    list_contains("none normal auto", value)
        || paints_box(name) && list_contains("0 0px transparent initial", value)
}

pub fn paints_box(property: &str) -> bool {
    list_contains(BOX_PROPERTIES, property) || property.starts_with("outline")
}

/// Whether an attribute that is not a supported property is either drawn correctly or harmless.
pub fn is_known_attribute(element: &str, name: &str) -> bool {
    list_contains(ATTRIBUTES, name)
        || list_contains(IGNORED_ATTRIBUTES, name)
        || is_ignored_property(name)
        // Filter primitives are listed with all their attributes, and a label's language moves no line.
        || element.starts_with("fe")
        || (element, name) == ("text", "systemLanguage")
}

/// Names something about an element that resvg would draw differently from a browser, if there is anything.
pub fn find_unsupported(node: Node, attributes: &Attributes, is_dashed: bool) -> Option<String> {
    let (name, value) = (node.tag_name().name(), |property| attributes.get(property).map(String::as_str));
    if ![SHAPES, OTHER_ELEMENTS, REFERENCED_ELEMENTS].iter().any(|list| list_contains(list, name)) {
        return Some(format!("<{name}>"));
    }
    let is_ignored = |child: Node| list_contains(IGNORED_ELEMENTS, child.tag_name().name());
    if name == "switch" && node.first_element_child().is_some_and(is_ignored) {
        return Some("a description in a <switch>".to_owned());
    }
    let is_root = node.parent_element().is_none();
    let is_translation =
        |transform: &str| transform.starts_with("translate") && transform.matches('(').count() == 1;
    let is_supported = |(&property, text): (&&str, &String)| match (name, property) {
        ("symbol", "x" | "y") => text.parse() == Ok(0.0),
        ("svg" | "symbol", "transform" | "clip-path" | "mask") => text == "none" || text == "scale(1)",
        (_, "transform") if list_contains(REFERENCED_ELEMENTS, name) => name == "clipPath",
        (_, "points") => {
            text.chars().all(|character| character.is_ascii_digit() || "+-.,eE \t\r\n".contains(character))
        }
        (_, "viewBox") => ViewBox::from_str(text).is_ok(),
        (_, "transform-box") => text == "view-box" || value("transform").is_none_or(is_translation),
        (_, "pathLength") => !is_dashed,
        ("marker", "refX" | "refY") => svgtypes::Length::from_str(text).is_ok(),
        // resvg cuts a filter function down to the element's box, and a straight line has none.
        (_, "filter") if text != "none" && !text.starts_with("url(") => {
            is_root
                || list_contains("image rect circle ellipse", name)
                || name == "use" && value("width").is_some()
        }
        _ => true,
    };
    let (property, _) = attributes.iter().find(|&entry| !is_supported(entry))?;
    Some(format!("{property} on <{name}>"))
}

/// Whether `property` refers to a suitable element. A missing target is fine, except for a mask, on which browsers
/// disagree.
pub fn is_valid_reference(property: &str, target: Option<Node>) -> bool {
    let Some(target) = target else { return property != "mask" };
    match (property, target.tag_name().name()) {
        ("fill" | "stroke", "linearGradient" | "radialGradient") => {
            let has_template = target.attributes().any(|attribute| attribute.name() == "href");
            has_template || target.children().filter(Node::is_element).count() > 1
        }
        ("fill" | "stroke", kind) => kind == "pattern",
        ("clip-path", kind) => kind == "clipPath",
        (property, kind) => property.starts_with(kind) && list_contains(REFERENCED_ELEMENTS, kind),
    }
}

/// Whether a filter consists only of drop shadows that are small enough to leave out.
pub fn is_small_shadow(filter: &str) -> bool {
    FilterValueListParser::from(filter).all(|function| {
        matches!(function, Ok(FilterValue::DropShadow { dx, dy, std_dev, .. })
            if [dx, dy, std_dev].iter().all(|length| length.number.abs() <= MAX_SHADOW_SIZE))
    })
}
