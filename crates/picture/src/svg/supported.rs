//! What is known to come out as in a browser. Anything else in a drawing raises a doubt.
//!
//! [`style`](super::style) has the properties that are drawn, with their values. In the lists here, a name that ends
//! in `*` stands for all that start so.

use std::str::FromStr;

use resvg::usvg::roxmltree::Node;
use svgtypes::{FilterValue, FilterValueListParser, ViewBox};

use super::selector::Element;
use super::sheet::Sheet;
use super::style::Properties;

pub const SHAPES: &str = "path rect circle ellipse line polyline polygon";
/// What is drawn only where it is linked to.
pub const PARTS: &str = "clipPath mask pattern marker filter linearGradient radialGradient";
const OTHER_ELEMENTS: &str = "g use text tspan svg defs symbol a switch image textPath stop feBlend feColorMatrix
    feComponentTransfer feComposite feDropShadow feFlood feFunc* feGaussianBlur feMerge* feMorphology feOffset";
/// No browser shows these.
pub const IGNORED_ELEMENTS: &str = "style metadata title desc view font* color-profile flowRoot";

const ATTRIBUTES: &str = "d points id class style href viewBox preserveAspectRatio dx dy rotate offset fx fy
    spreadMethod gradientUnits gradientTransform pattern* clipPathUnits maskUnits maskContentUnits markerUnits
    markerWidth markerHeight refX refY orient filterUnits primitiveUnits startOffset pathLength";
/// Those that say something about a drawing, or act only when it is touched.
const IGNORED_ATTRIBUTES: &str = "data-* aria-* version baseProfile content* host name title label type role lang
    alt target rel tabindex focusable zoomAndPan externalResourcesRequired requiredFeatures crossorigin decoding
    textLength lengthAdjust onclick ondblclick onmouse* onpointer* ontouch* onkey* t p-id";

/// Those of lettering, of the pointer, of other programs, and hints that move no line.
const IGNORED_PROPERTIES: &str = "font-* text-* line-* word-* shape-* glyph-* white-space-* overflow-wrap inline-size
    unicode-bidi kerning block-progression tab-size hyphens vertical-align cursor pointer-events user-select
    touch-action transition* will-change color-rendering color-interpolation* color-profile enable-background solid-*
    forced-color-adjust print-color-adjust comp-op stroke-align* z-index -inkscape-* -moz-* -ms-* -o-* -khtml-*
    -webkit-user-* -webkit-font-* -webkit-text-* -webkit-tap-* -webkit-transition* -webkit-print-*";
/// Those that place a drawing in a web page.
const LAYOUT_PROPERTIES: &str =
    "margin* padding* max-* min-* position top left right bottom inset float flex* align-*
    justify-* box-sizing aspect-ratio border-radius object-fit";
/// Those that paint the box of the root or of an HTML element. Other elements have no box.
pub const BOX_PROPERTIES: &str = "background* border* box-shadow";
/// The HTML in which diagram editors write their labels.
const LABEL_ELEMENTS: &str = "div span p br b i u s em strong font sub sup a h1 h2 h3 h4 ul ol li body";
/// The largest offset and blur of a shadow that is left out, in the drawing's units. draw.io's is 3. A larger one may
/// look like a second line.
const MAX_SHADOW: f64 = 5.0;

pub fn is_in(list: &str, name: &str) -> bool {
    list.split_ascii_whitespace()
        .any(|entry| entry.strip_suffix('*').map_or(entry == name, |start| name.starts_with(start)))
}

pub fn is_ignored_property(name: &str) -> bool {
    is_in(IGNORED_PROPERTIES, name) || is_in(LAYOUT_PROPERTIES, name)
}

/// Whether a property that is not drawn has a value with which it does nothing.
pub fn is_default(name: &str, value: &str) -> bool {
    is_in("none normal auto", value) || paints_box(name) && is_in("0 0px transparent initial", value)
}

fn paints_box(property: &str) -> bool {
    is_in(BOX_PROPERTIES, property) || property.starts_with("outline")
}

/// Of an attribute that is no property.
pub fn is_known_attribute(element: &str, name: &str) -> bool {
    is_in(ATTRIBUTES, name)
        || is_in(IGNORED_ATTRIBUTES, name)
        || is_ignored_property(name)
        // Filter primitives are listed with all their attributes, and a label's language moves no line.
        || element.starts_with("fe")
        || (element, name) == ("text", "systemLanguage")
}

/// Names what resvg would draw in its own way about an element with these `properties`, if anything.
pub fn fault(node: Node, properties: &Properties, is_dashed: bool) -> Option<String> {
    let (name, value) = (node.tag_name().name(), |property| properties.get(property).map(String::as_str));
    if ![SHAPES, OTHER_ELEMENTS, PARTS].iter().any(|list| is_in(list, name)) {
        return Some(format!("<{name}>"));
    }
    let is_ignored = |child: Node| is_in(IGNORED_ELEMENTS, child.tag_name().name());
    if name == "switch" && node.first_element_child().is_some_and(is_ignored) {
        return Some("a description in a <switch>".to_owned());
    }
    let is_root = node.parent_element().is_none();
    let is_only_moved = |by: &str| by.starts_with("translate") && by.matches('(').count() == 1;
    let is_sound = |(&property, own): (&&str, &String)| match (name, property) {
        ("symbol", "x" | "y") => own.parse() == Ok(0.0),
        ("svg" | "symbol", "transform" | "clip-path" | "mask") => own == "none" || own == "scale(1)",
        (_, "transform") if is_in(PARTS, name) => name == "clipPath",
        (_, "points") => {
            own.chars().all(|symbol| symbol.is_ascii_digit() || "+-.,eE \t\r\n".contains(symbol))
        }
        (_, "viewBox") => ViewBox::from_str(own).is_ok(),
        (_, "transform-box") => own == "view-box" || value("transform").is_none_or(is_only_moved),
        (_, "pathLength") => !is_dashed,
        ("marker", "refX" | "refY") => svgtypes::Length::from_str(own).is_ok(),
        // resvg cuts a filter function down to the element's box, and a straight line has none.
        (_, "filter") if own != "none" && !own.starts_with("url(") => {
            is_root || is_in("image rect circle ellipse", name) || name == "use" && value("width").is_some()
        }
        _ => true,
    };
    properties.iter().find(|&entry| !is_sound(entry)).map(|(property, _)| format!("{property} on <{name}>"))
}

/// Whether a link from `property` leads to the kind of element that it must. If it leads nowhere, browsers agree on
/// all but a mask.
pub fn is_sound_link(property: &str, target: Option<Node>) -> bool {
    let Some(target) = target else { return property != "mask" };
    match (property, target.tag_name().name()) {
        ("fill" | "stroke", "linearGradient" | "radialGradient") => {
            let has_template = target.attributes().any(|attribute| attribute.name() == "href");
            has_template || target.children().filter(Node::is_element).count() > 1
        }
        ("fill" | "stroke", kind) => kind == "pattern",
        ("clip-path", kind) => kind == "clipPath",
        (property, kind) => property.starts_with(kind) && is_in(PARTS, kind),
    }
}

/// Whether a `foreignObject` shows more than a label, which diagram editors give again as text or as a picture.
pub fn draws_html<'a>(node: Node<'a, 'a>, sheet: &mut Sheet) -> bool {
    let is_in_switch = node.parent().is_some_and(|parent| parent.has_tag_name("switch"));
    let stand_in = node.next_sibling_element().filter(|_| is_in_switch);
    if stand_in.is_some() && node.has_attribute("requiredExtensions") && !node.descendants().any(has_words) {
        // Illustrator keeps its own data here.
        return false;
    }
    let is_label = stand_in.is_some_and(|other| is_in("text image", other.tag_name().name()));
    let is_painted = |inner: Node<'a, 'a>| {
        sheet.declarations(Element(inner, None)).iter().any(|own| {
            paints_box(&own.name)
                && !is_default(&own.name, &own.value)
                && !(is_label && own.name == "background-color")
        })
    };
    let mut elements = node.descendants().filter(Node::is_element);
    !is_label && (stand_in.is_some() || node.descendants().any(has_words))
        || elements.clone().skip(1).any(|inner| !is_in(LABEL_ELEMENTS, inner.tag_name().name()))
        || elements.any(is_painted)
}

fn has_words(node: Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}

pub fn is_slight_shadow(filter: &str) -> bool {
    FilterValueListParser::from(filter).all(|function| {
        matches!(function, Ok(FilterValue::DropShadow { dx, dy, std_dev, .. })
            if [dx, dy, std_dev].iter().all(|length| length.number.abs() <= MAX_SHADOW))
    })
}
