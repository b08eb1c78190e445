//! Decides whether the HTML in a `foreignObject` element, which resvg does not draw, could be part of the figure.

use resvg::usvg::roxmltree::Node;

use super::selector::Element;
use super::style_sheet::StyleSheet;
use super::supported::{is_default, list_contains, paints_box};

/// The HTML elements in which diagram editors write their labels.
const LABEL_ELEMENTS: &str = "div span p br b i u s em strong font sub sup a h1 h2 h3 h4 ul ol li body";

/// Whether a `foreignObject` shows more than a label for which the file has a fallback as text or as a picture.
pub fn draws_html<'a>(node: Node<'a, 'a>, sheet: &mut StyleSheet) -> bool {
    let is_in_switch = node.parent().is_some_and(|parent| parent.has_tag_name("switch"));
    let fallback = node.next_sibling_element().filter(|_| is_in_switch);
    if fallback.is_some() && node.has_attribute("requiredExtensions") && !node.descendants().any(has_text) {
        // Illustrator keeps its own data here.
        return false;
    }
    let is_label = fallback.is_some_and(|other| list_contains("text image", other.tag_name().name()));
    let is_painted = |inner: Node<'a, 'a>| {
        sheet.declarations(Element(inner, None)).iter().any(|declaration| {
            paints_box(&declaration.name)
                && !is_default(&declaration.name, &declaration.value)
                && !(is_label && declaration.name == "background-color")
        })
    };
    let mut elements = node.descendants().filter(Node::is_element);
    let has_other_content = !is_label && (fallback.is_some() || node.descendants().any(has_text));
    let has_other_elements =
        elements.clone().skip(1).any(|inner| !list_contains(LABEL_ELEMENTS, inner.tag_name().name()));
    has_other_content || has_other_elements || elements.any(is_painted)
}

fn has_text(node: Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}
