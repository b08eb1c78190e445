//! Rewrites a parsed SVG document as simpler SVG text, which resvg draws as a browser would draw the original.
//!
//! All CSS becomes attributes, each `use` gets its own copy of its target, and embedded pictures are replaced by
//! indices. Whatever cannot be rewritten is recorded as a flaw.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node};

use super::cascade::Inherited;
use super::embedded::EmbeddedImage;
use super::markup::{Attributes, escape_xml, start_tag};
use super::references::ReferenceGraph;
use super::selector::Element;
use super::style_sheet::StyleSheet;
use super::supported::{
    self, ANIMATION_FLAW, IGNORED_ELEMENTS, REFERENCED_ELEMENTS, SHAPES, UNSUPPORTED_FLAW, list_contains,
};
use super::user_space::{self, Size, UserSpace};
use super::{MAX_DEPTH, PictureError, SharedState, arcs, embedded, foreign_object, stroke};
use crate::budget::check_depth;

/// The message for a `use` that refers to another file.
const EXTERNAL_USE_FLAW: &str = "linked drawing that was not opened";

const XLINK: &str = "http://www.w3.org/1999/xlink";
/// Bytes of path data assumed for each vertex, to estimate how often a `marker-mid` is drawn. A higher value
/// underestimates the work; a lower one refuses long paths with markers sooner.
const BYTES_PER_VERTEX: usize = 4;

/// Returns the simplified SVG and its embedded pictures, whose indices it uses as addresses.
pub fn write(
    document: &Document,
    outer_space: Option<UserSpace>,
    depth: usize,
    shared: &mut SharedState,
) -> Result<(String, Vec<EmbeddedImage>), PictureError> {
    let root = document.root_element();
    let size = user_space::intrinsic_size(root);
    let space =
        outer_space.or(size.map(|size| UserSpace::for_root(root, size))).unwrap_or_else(UserSpace::unbounded);
    let mut ids = HashMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_insert(node);
        }
    }
    let sheet = StyleSheet::collect(document);
    let mut writer = Writer {
        matching_cost: sheet.matching_cost(document),
        sheet,
        ids,
        shared,
        references: ReferenceGraph::default(),
        text: String::new(),
        copies: Vec::new(),
        use_stack: Vec::new(),
        pictures: Vec::new(),
    };
    let context = Context {
        inherited_style: Inherited::default(),
        space,
        mode: DrawMode::Direct,
        is_hidden: false,
        owner: "",
        depth,
    };
    writer.write_element(root, context, ReachedAs::Root(size))?;
    if let Some(what) = writer.references.check()? {
        writer.shared.note_flaw(UNSUPPORTED_FLAW);
        writer.shared.unsupported.get_or_insert(what);
    }
    writer.shared.flaw = writer.shared.flaw.or(writer.sheet.flaw);
    let open = writer.text.strip_suffix("</svg>").ok_or(PictureError::damaged("it is not an SVG drawing"))?;
    Ok((format!("{open}<defs>{}</defs></svg>", writer.copies.concat()), writer.pictures))
}

struct Writer<'a, 'b> {
    sheet: StyleSheet,
    /// The cost of trying all selectors on one element, in steps of styling.
    matching_cost: usize,
    ids: HashMap<&'a str, Node<'a, 'a>>,
    shared: &'b mut SharedState,
    references: ReferenceGraph,
    text: String,
    /// The markup of each `use`'s target, with the style and scale that it has there.
    copies: Vec<String>,
    /// The targets of the `use` elements that are being expanded, outermost first.
    use_stack: Vec<Node<'a, 'a>>,
    pictures: Vec<EmbeddedImage>,
}

/// The state that an element inherits from its ancestors.
#[derive(Clone)]
struct Context<'a> {
    inherited_style: Inherited,
    space: UserSpace,
    mode: DrawMode,
    /// Whether it or an ancestor has `display: none`.
    is_hidden: bool,
    /// The id of the enclosing clip path, mask or other referenced element. Empty outside those.
    owner: &'a str,
    depth: usize,
}

/// Whether and how an element gets drawn.
#[derive(Clone, Copy, PartialEq)]
enum DrawMode {
    Direct,
    /// Not drawn where it stands: it is hidden, or exists only for a `use`.
    NotDrawn,
    /// Inside a pattern, mask or other referenced element, where the scale is not known.
    Referenced,
}

/// The way in which an element was reached.
enum ReachedAs {
    /// As the root, with the drawing's size if it has one.
    Root(Option<Size>),
    Child,
    /// As the target of a `use`, with the copy's index and the `use`'s width and height.
    Copy(usize, [Option<f32>; 2]),
}

impl<'a> Writer<'a, '_> {
    /// Writes an element and its descendants.
    fn write_element(
        &mut self,
        node: Node<'a, 'a>,
        mut context: Context<'a>,
        reached_as: ReachedAs,
    ) -> Result<(), PictureError> {
        let name = node.tag_name().name();
        if !self.should_write(node, &context, &reached_as) {
            return Ok(());
        }
        context.depth += 1;
        check_depth(context.depth, MAX_DEPTH, "elements")?;
        self.shared.elements.spend(1.0)?;
        let declarations = self.sheet.declarations(Element(node, self.use_stack.last().copied()));
        let declared_bytes: usize = declarations.iter().map(|declaration| declaration.value.len() + 1).sum();
        // resvg's time for one text grows with the square of its length.
        let text_nodes = node.descendants().take_while(|_| name == "text").filter(Node::is_text);
        let letters: usize = text_nodes.map(|text| text.text().unwrap_or_default().trim().len()).sum();
        self.shared.styling.spend((self.matching_cost + declared_bytes) as f64 + (letters as f64).powi(2))?;
        let (mut attributes, unsupported) =
            context.inherited_style.apply(node, &declarations, self.shared)?;
        if let Some(path_data) = attributes.get("d") {
            arcs::check_radii(path_data)?;
        }
        self.set_id_and_size(node, &mut attributes, &reached_as);
        context.enter(node, &attributes, &reached_as);

        let address = attributes.remove("href").or(node.attribute((XLINK, "href")).map(str::to_owned));
        let is_shown = context.mode != DrawMode::NotDrawn;
        if name == "symbol" && !is_shown && matches!(reached_as, ReachedAs::Copy(..)) {
            self.references.add_unsupported(context.owner, "display on <symbol>".to_owned());
        } else if is_shown {
            self.check_support(node, &mut attributes, unsupported, &context);
            // resvg makes a gradient or a filter afresh for each shape that has it.
            let is_link = |value: Option<&str>| value.and_then(referenced_id).is_some();
            let is_painted = list_contains(SHAPES, name)
                && ["fill", "stroke"].iter().any(|paint| is_link(context.inherited_style.get(paint)));
            let is_filtered =
                ["filter", "mask"].iter().any(|&effect| is_link(attributes.get(effect).map(String::as_str)));
            self.shared.effects.spend(f64::from(is_painted || is_filtered || name == "clipPath"))?;
        }
        let address = match (name, address.as_deref().map(str::trim)) {
            ("use", Some(address)) if is_shown => {
                self.expand_use(node, address, &mut attributes, &context)?
            }
            ("image", Some(address)) if is_shown && !address.is_empty() => {
                let picture =
                    embedded::picture(address, &mut attributes, context.space, context.depth, self.shared)?;
                if let (Some(EmbeddedImage::Drawing(_)), DrawMode::Referenced) = (&picture, context.mode) {
                    self.references
                        .add_unsupported(context.owner, "an SVG picture in a pattern or mask".to_owned());
                }
                picture.map(|picture| {
                    self.pictures.push(picture);
                    (self.pictures.len() - 1).to_string()
                })
            }
            ("use" | "image" | "feImage", _) | (_, None) => None,
            (_, Some(address)) => {
                let id = address.strip_prefix('#').filter(|id| !id.is_empty()).unwrap_or("#");
                self.references.add_use(context.owner, id, 1);
                Some(address.to_owned())
            }
        };
        attributes.extend(address.map(|address| ("href", address)));

        let is_stroked = list_contains(SHAPES, name) && context.mode == DrawMode::Direct;
        let rewritten = is_stroked
            .then(|| stroke::rewrite_shape(name, &attributes, &context.inherited_style, context.space))
            .flatten();
        let is_closed = rewritten.is_some();
        self.add(&rewritten.unwrap_or_else(|| start_tag(name, &attributes) + ">"))?;
        for child in node.children() {
            if child.is_element() {
                self.write_element(child, context.clone(), ReachedAs::Child)?;
            } else if child.is_text() && matches!(name, "text" | "tspan" | "textPath" | "a") && is_shown {
                let text = child.text().unwrap_or_default();
                self.shared.elements.spend(text.trim().len() as f64)?;
                self.add(&escape_xml(text))?;
            }
        }
        if is_closed { Ok(()) } else { self.add(&format!("</{name}>")) }
    }

    fn add(&mut self, text: &str) -> Result<(), PictureError> {
        self.text += text;
        self.shared.bytes.spend(text.len() as f64)
    }

    /// Whether an element should be written. Records a flaw if it is left out although a browser would act on it.
    fn should_write(&mut self, node: Node<'a, 'a>, context: &Context, reached_as: &ReachedAs) -> bool {
        let is_shown = context.mode != DrawMode::NotDrawn;
        let flaw = match node.tag_name().name() {
            "script" => Some(ANIMATION_FLAW),
            _ if node.tag_name().namespace() != node.document().root_element().tag_name().namespace() => None,
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                (is_shown || node.has_attribute("href")).then_some(ANIMATION_FLAW)
            }
            "foreignObject" => (is_shown && foreign_object::draws_html(node, &mut self.sheet))
                .then_some("web page content that was not drawn"),
            name if list_contains(IGNORED_ELEMENTS, name) => None,
            // Each is written once, where it stands.
            name if name == "defs" || list_contains(REFERENCED_ELEMENTS, name) => {
                return self.use_stack.is_empty();
            }
            "symbol" => return self.use_stack.is_empty() || matches!(reached_as, ReachedAs::Copy(..)),
            _ => return true,
        };
        self.shared.flaw = self.shared.flaw.or(flaw);
        false
    }

    /// Sets an element's `id`, `xml:space` and, for an `svg` element, size.
    fn set_id_and_size(&self, node: Node, attributes: &mut Attributes, reached_as: &ReachedAs) {
        // Of several elements with one id, a browser takes the first, and resvg the last.
        if !self.use_stack.is_empty() || node.attribute("id").is_some_and(|id| self.ids[id] != node) {
            attributes.remove("id");
        }
        attributes.extend(node.attribute((NS_XML_URI, "space")).map(|space| ("xml:space", space.to_owned())));
        match *reached_as {
            ReachedAs::Root(Some((width, height))) => {
                attributes.extend([("width", width.to_string()), ("height", height.to_string())]);
            }
            ReachedAs::Copy(number, _) => drop(attributes.insert("id", copy_id(number))),
            _ => {}
        }
        // resvg clips an inner drawing only if both its sides are stated.
        for side in ["width", "height"].into_iter().filter(|_| node.has_tag_name("svg")) {
            if !matches!(reached_as, ReachedAs::Root(_)) {
                attributes.entry(side).or_insert_with(|| "100%".to_owned());
            }
        }
    }

    /// Records the references of a visible element, and anything about it that resvg would draw differently.
    fn check_support(
        &mut self,
        node: Node,
        attributes: &mut Attributes,
        unsupported: Option<&str>,
        context: &Context,
    ) {
        self.references.add_element(context.owner);
        let name = node.tag_name().name();
        // resvg drops an element whose filter is missing, and a browser only the filter.
        let is_missing = |filter: &str| referenced_id(filter).is_some_and(|id| !self.ids.contains_key(id));
        let is_dropped = |filter: &String| is_missing(filter) || supported::is_small_shadow(filter);
        if attributes.get("filter").is_some_and(is_dropped) {
            attributes.remove("filter");
        }
        let mut problem = unsupported.map(str::to_owned);
        let path_bytes = attributes.get("d").or(attributes.get("points")).map_or(0, String::len);
        let own =
            ["clip-path", "mask", "filter"].map(|name| (name, attributes.get(name).map(String::as_str), 1));
        let inherited = [
            ("fill", 1),
            ("stroke", 1),
            ("marker-start", 1),
            ("marker-end", 1),
            ("marker-mid", 1 + path_bytes / BYTES_PER_VERTEX),
        ];
        let inherited = inherited.map(|(name, times)| (name, context.inherited_style.get(name), times));
        let is_painted = list_contains(SHAPES, name) || name == "text";
        for (property, value, times) in own.into_iter().chain(inherited.into_iter().filter(|_| is_painted)) {
            let Some(value) = value.filter(|value| value.contains("url(")) else { continue };
            let id = referenced_id(value).filter(|id| !id.contains('%'));
            let is_marker_on_basic_shape =
                property.starts_with("marker") && list_contains("rect circle ellipse", name);
            let is_valid = |id| supported::is_valid_reference(property, self.ids.get(id).copied());
            if is_marker_on_basic_shape || !id.is_some_and(is_valid) {
                problem = Some(format!("{property} on <{name}>"));
            }
            if let Some(id) = id {
                self.references.add_use(context.owner, id, times);
            }
        }

        if list_contains(REFERENCED_ELEMENTS, name) && context.is_hidden {
            problem = Some(format!("<{name}> under display: none"));
        } else if stroke::is_non_scaling(attributes)
            && context.mode == DrawMode::Referenced
            && list_contains(SHAPES, name)
        {
            problem = Some("vector-effect in a pattern, marker or mask".to_owned());
        }
        let is_dashed = context.inherited_style.get("stroke-dasharray").is_some();
        if let Some(problem) = problem.or_else(|| supported::find_unsupported(node, attributes, is_dashed)) {
            self.references.add_unsupported(context.owner, problem);
        }
    }

    /// Writes a copy of a `use`'s target, and returns the copy's address.
    fn expand_use(
        &mut self,
        node: Node,
        address: &str,
        attributes: &mut Attributes,
        context: &Context<'a>,
    ) -> Result<Option<String>, PictureError> {
        let Some(id) = address.strip_prefix('#').filter(|id| !id.contains('%')) else {
            self.shared.note_flaw(EXTERNAL_USE_FLAW);
            return Ok(None);
        };
        let is_circular = |original: &Node| {
            self.use_stack.contains(original) || node.ancestors().any(|outer| outer == *original)
        };
        let Some(&original) = self.ids.get(id).filter(|original| !is_circular(original)) else {
            return Ok(None);
        };
        // resvg takes a symbol's size from the `use` alone, and applies a percentage there twice.
        for side in ["width", "height"].into_iter().filter(|_| original.has_tag_name("symbol")) {
            if let Some(size) = original.attribute(side) {
                attributes.entry(side).or_insert_with(|| size.to_owned());
            }
        }
        let size = context.space.size(attributes);
        for (side, length) in ["width", "height"].into_iter().zip(size) {
            attributes.extend(length.map(|length| (side, length.to_string())));
        }
        let (number, outer) = (self.copies.len(), std::mem::take(&mut self.text));
        self.copies.push(String::new());
        self.use_stack.push(original);
        let context = Context { depth: context.depth + 1, ..context.clone() };
        let reached_as = ReachedAs::Copy(number, size);
        self.write_element(original, context, reached_as)?;
        self.use_stack.pop();
        self.copies[number] = std::mem::replace(&mut self.text, outer);
        Ok(Some(format!("#{}", copy_id(number))))
    }
}

impl<'a> Context<'a> {
    /// Updates the context for the element `node` and its children.
    fn enter(&mut self, node: Node<'a, 'a>, attributes: &Attributes, reached_as: &ReachedAs) {
        let name = node.tag_name().name();
        let is_undisplayed = attributes.get("display").is_some_and(|display| display == "none");
        self.is_hidden |= is_undisplayed;
        let is_unused_symbol = name == "symbol" && !matches!(reached_as, ReachedAs::Copy(..));
        if list_contains(REFERENCED_ELEMENTS, name) {
            (self.mode, self.owner) =
                (DrawMode::Referenced, node.attribute("id").filter(|id| !id.is_empty()).unwrap_or("#"));
        } else if name == "defs" || is_unused_symbol || is_undisplayed {
            self.mode = DrawMode::NotDrawn;
        }
        self.space = self.space.transformed(attributes.get("transform"));
        if matches!(name, "svg" | "symbol") {
            let [width, height] = match (reached_as, self.space.size(attributes)) {
                (ReachedAs::Root(_), _) => [None; 2],
                (&ReachedAs::Copy(_, [width, height]), own) => [width.or(own[0]), height.or(own[1])],
                (ReachedAs::Child, own) => own,
            };
            let whole = self.space.viewport;
            self.space = self.space.within(node, (width.unwrap_or(whole.0), height.unwrap_or(whole.1)));
        }
    }
}

/// The id in a value such as `url(#grid)`.
fn referenced_id(value: &str) -> Option<&str> {
    let (_, after_bracket) = value.split_once("url(")?;
    let (url, _) = after_bracket.split_once(')')?;
    let id = url.trim_start_matches(['"', '\'', ' ']).strip_prefix('#')?;
    Some(id.trim_end_matches(['"', '\'', ' '])).filter(|id| !id.is_empty())
}

fn copy_id(number: usize) -> String {
    format!("gridcount-copy-{number}")
}
