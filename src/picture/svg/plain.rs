//! Writes a drawing again with no CSS in it, and with a copy of its own for each `use`.

use std::collections::HashMap;

use resvg::usvg::ImageKind;
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node};

use super::links::Links;
use super::sheet::{NOT_DRAWN, Sheet};
use super::space::{self, Size, Space};
use super::style::{Heritage, Properties};
use super::{Account, MAX_DEPTH, PictureError, embedded, stroke};
use crate::picture::work::check_depth;

pub const MOVING: &str = "animation or script that was not run";
const LINKED: &str = "linked drawing that was not opened";

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];
/// What is drawn only where it is linked to.
const PARTS: [&str; 7] =
    ["clipPath", "mask", "pattern", "marker", "filter", "linearGradient", "radialGradient"];
/// resvg takes these from a `style` only.
const STYLED: [&str; 4] = ["font", "image-rendering", "isolation", "mix-blend-mode"];
/// The bytes of an outline for each of its corners, at the least.
const BYTES_PER_CORNER: usize = 4;

/// The plain drawing, and its pictures. The address of each is its number.
pub fn write(
    document: &Document,
    place: Option<Space>,
    depth: usize,
    account: &mut Account,
) -> Result<(String, Vec<ImageKind>), PictureError> {
    let root = document.root_element();
    let size = space::stated_size(root);
    let space = place.or(size.map(|size| Space::of_picture(root, size))).unwrap_or_else(Space::unbounded);
    let mut ids = HashMap::new();
    for node in document.descendants() {
        node.attribute("id").map(|id| ids.entry(id).or_insert(node));
    }
    let sheet = Sheet::of(document);
    let mut writer = Writer {
        selectors: sheet.steps(document),
        sheet,
        ids,
        account,
        links: Links::default(),
        text: String::new(),
        copies: Vec::new(),
        used: Vec::new(),
        pictures: Vec::new(),
    };
    let context = Context { heritage: Heritage::default(), space, role: Role::Drawn, owner: "", depth };
    writer.element(root, context, Naming::Root(size))?;
    writer.links.check()?;
    writer.account.flaw = writer.account.flaw.or(writer.sheet.flaw);
    let open = writer.text.strip_suffix("</svg>").ok_or(PictureError::damaged("it is no SVG drawing"))?;
    Ok((format!("{open}<defs>{}</defs></svg>", writer.copies.concat()), writer.pictures))
}

struct Writer<'a, 'b> {
    sheet: Sheet,
    /// The steps that the selectors take for each element.
    selectors: usize,
    ids: HashMap<&'a str, Node<'a, 'a>>,
    account: &'b mut Account,
    links: Links,
    text: String,
    /// What each `use` shows, with the style and the scale that it has there.
    copies: Vec<String>,
    /// The elements that are being copied.
    used: Vec<Node<'a, 'a>>,
    pictures: Vec<ImageKind>,
}

/// What an element's ancestors decide.
#[derive(Clone)]
struct Context<'a> {
    heritage: Heritage,
    space: Space,
    role: Role,
    /// The id of the part that it is in, if any.
    owner: &'a str,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Drawn,
    /// It is hidden, or only there to be used.
    Stored,
    /// It is in a part, whose scale is not known.
    Linked,
}

/// How an element comes to be written.
enum Naming {
    /// With the size that it states.
    Root(Option<Size>),
    Child,
    /// As the copy of that number, for a `use` of that width and height.
    Copy(usize, [Option<f32>; 2]),
}

impl<'a> Writer<'a, '_> {
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        mut context: Context<'a>,
        naming: Naming,
    ) -> Result<(), PictureError> {
        let name = node.tag_name().name();
        if !self.is_wanted(node, &context, &naming) {
            return Ok(());
        }
        context.depth += 1;
        check_depth(context.depth, MAX_DEPTH, "elements")?;
        self.account.elements.spend(1.0)?;
        let declarations = self.sheet.declarations(node);
        let declared: usize = declarations.iter().map(|declaration| declaration.value.len() + 1).sum();
        // resvg's time for one text grows with the square of its length.
        let words = node.descendants().take_while(|_| name == "text").filter(Node::is_text);
        let letters: usize = words.map(|words| words.text().unwrap_or_default().trim().len()).sum();
        self.account.styling.spend((self.selectors + declared) as f64 + (letters as f64).powi(2))?;
        let mut properties = context.heritage.apply(node, &declarations, self.account)?;
        self.name(node, &mut properties, &naming);
        context.enter(node, &properties, &naming);

        let address = properties.remove("href").or(node.attribute((XLINK, "href")).map(str::to_owned));
        let is_shown = context.role != Role::Stored;
        if is_shown {
            self.check(node, &mut properties, &context);
            // resvg makes a gradient or a filter afresh for each shape that has it.
            let is_link = |value: Option<&str>| value.and_then(target).is_some();
            let is_painted = SHAPES.contains(&name)
                && ["fill", "stroke"].iter().any(|paint| is_link(context.heritage.get(paint)));
            let is_filtered =
                ["filter", "mask"].iter().any(|&effect| is_link(properties.get(effect).map(String::as_str)));
            self.account.parts.spend(f64::from(is_painted || is_filtered || name == "clipPath"))?;
        }
        let address = match (name, address.as_deref().map(str::trim)) {
            ("use", Some(address)) if is_shown => self.copy(node, address, &properties, &context)?,
            ("image" | "feImage", Some(address)) if is_shown && !address.is_empty() => {
                let picture =
                    embedded::picture(address, &mut properties, context.space, context.depth, self.account)?;
                picture.map(|picture| {
                    self.pictures.push(picture);
                    (self.pictures.len() - 1).to_string()
                })
            }
            ("use" | "image" | "feImage", _) | (_, None) => None,
            (_, Some(address)) => {
                self.links.add_use(
                    context.owner,
                    address.strip_prefix('#').filter(|id| !id.is_empty()).unwrap_or("#"),
                    1,
                );
                Some(address.to_owned())
            }
        };
        properties.extend(address.map(|address| ("href", address)));

        let is_stroked = SHAPES.contains(&name) && context.role == Role::Drawn;
        let redrawn = is_stroked
            .then(|| stroke::redrawn(name, &properties, &context.heritage, context.space))
            .flatten();
        let is_whole = redrawn.is_some();
        self.add(&redrawn.unwrap_or_else(|| tag(name, &properties) + ">"))?;
        for child in node.children() {
            if child.is_element() {
                self.element(child, context.clone(), Naming::Child)?;
            } else if child.is_text() && matches!(name, "text" | "tspan" | "textPath" | "a") && is_shown {
                let text = child.text().unwrap_or_default();
                self.account.elements.spend(text.trim().len() as f64)?;
                self.add(&escaped(text))?;
            }
        }
        if is_whole { Ok(()) } else { self.add(&format!("</{name}>")) }
    }

    fn add(&mut self, text: &str) -> Result<(), PictureError> {
        self.text += text;
        self.account.bytes.spend(text.len() as f64)
    }

    /// Whether resvg has any use for an element. If only a browser has, that is a flaw.
    fn is_wanted(&mut self, node: Node, context: &Context, naming: &Naming) -> bool {
        let is_shown = context.role != Role::Stored;
        let flaw = match node.tag_name().name() {
            "script" => Some(MOVING),
            _ if node.tag_name().namespace().is_some_and(|namespace| namespace != SVG) => None,
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                (is_shown || node.has_attribute("href")).then_some(MOVING)
            }
            "foreignObject" => (is_shown && is_lost(node)).then_some("web page content that was not drawn"),
            "style" | "metadata" | "title" | "desc" => None,
            // Each is written once, where it stands.
            name if name == "defs" || PARTS.contains(&name) => return self.used.is_empty(),
            "symbol" => return self.used.is_empty() || matches!(naming, Naming::Copy(..)),
            _ => return true,
        };
        self.account.flaw = self.account.flaw.or(flaw);
        false
    }

    /// Sets the attributes that say which element it is, and for the root, how large.
    fn name(&self, node: Node, properties: &mut Properties, naming: &Naming) {
        // Of several elements with one id, a browser takes the first, and resvg the last.
        if !self.used.is_empty() || node.attribute("id").is_some_and(|id| self.ids[id] != node) {
            properties.remove("id");
        }
        properties.extend(node.attribute((NS_XML_URI, "space")).map(|space| ("xml:space", space.to_owned())));
        match *naming {
            Naming::Root(Some((width, height))) => {
                properties.extend([("width", width.to_string()), ("height", height.to_string())]);
            }
            Naming::Copy(number, _) => drop(properties.insert("id", copy_id(number))),
            _ => {}
        }
    }

    /// Takes note of the links of an element that is shown, and of what resvg would get wrong about it.
    fn check(&mut self, node: Node, properties: &mut Properties, context: &Context) {
        self.links.add_element(context.owner);
        let name = node.tag_name().name();
        // resvg drops an element whose filter is missing, and a browser only the filter.
        if properties
            .get("filter")
            .and_then(|value| target(value))
            .is_some_and(|id| !self.ids.contains_key(id))
        {
            properties.remove("filter");
        }
        let outline = properties.get("d").or(properties.get("points")).map_or(0, String::len);
        let own = ["clip-path", "mask", "filter"].map(|name| (properties.get(name).map(String::as_str), 1));
        let inherited = [
            ("fill", 1),
            ("stroke", 1),
            ("marker-start", 1),
            ("marker-end", 1),
            ("marker-mid", 1 + outline / BYTES_PER_CORNER),
        ];
        let inherited = inherited.map(|(name, times)| (context.heritage.get(name), times));
        let is_painted = SHAPES.contains(&name) || name == "text";
        for (value, times) in own.into_iter().chain(inherited.into_iter().filter(|_| is_painted)) {
            value.and_then(target).into_iter().for_each(|id| self.links.add_use(context.owner, id, times));
        }

        let is_boxed = properties.get("transform-box").is_some_and(|place| place != "view-box");
        let is_measured =
            properties.contains_key("pathLength") && context.heritage.get("stroke-dasharray").is_some();
        if is_boxed
            && properties
                .get("transform")
                .is_some_and(|by| !by.starts_with("translate") || by.matches('(').count() > 1)
            || is_measured
            || stroke::is_unscaled(properties) && context.role == Role::Linked && SHAPES.contains(&name)
        {
            self.account.doubt(NOT_DRAWN);
        }
    }

    /// Writes what a `use` shows, and gives the address of that.
    fn copy(
        &mut self,
        node: Node,
        address: &str,
        properties: &Properties,
        context: &Context<'a>,
    ) -> Result<Option<String>, PictureError> {
        let Some(id) = address.strip_prefix('#') else {
            self.account.doubt(LINKED);
            return Ok(None);
        };
        let is_within = |original: &Node| {
            self.used.contains(original) || node.ancestors().any(|outer| outer == *original)
        };
        let Some(&original) = self.ids.get(id).filter(|original| !is_within(original)) else {
            return Ok(None);
        };
        let (number, outer) = (self.copies.len(), std::mem::take(&mut self.text));
        self.copies.push(String::new());
        self.used.push(original);
        let context = Context { depth: context.depth + 1, ..context.clone() };
        let naming = Naming::Copy(number, context.space.size(properties));
        self.element(original, context, naming)?;
        self.used.pop();
        self.copies[number] = std::mem::replace(&mut self.text, outer);
        Ok(Some(format!("#{}", copy_id(number))))
    }
}

impl<'a> Context<'a> {
    /// Becomes the context of what an element draws.
    fn enter(&mut self, node: Node<'a, 'a>, properties: &Properties, naming: &Naming) {
        let name = node.tag_name().name();
        if PARTS.contains(&name) {
            (self.role, self.owner) =
                (Role::Linked, node.attribute("id").filter(|id| !id.is_empty()).unwrap_or("#"));
        } else if name == "defs"
            || name == "symbol" && !matches!(naming, Naming::Copy(..))
            || properties.get("display").is_some_and(|display| display == "none")
        {
            self.role = Role::Stored;
        }
        self.space = self.space.transformed(properties.get("transform"));
        if matches!(name, "svg" | "symbol") {
            let [width, height] = match (naming, self.space.size(properties)) {
                (Naming::Root(_), _) => [None; 2],
                (&Naming::Copy(_, [width, height]), own) => [width.or(own[0]), height.or(own[1])],
                (Naming::Child, own) => own,
            };
            let whole = self.space.viewport;
            self.space = self.space.within(node, (width.unwrap_or(whole.0), height.unwrap_or(whole.1)));
        }
    }
}

/// Whether leaving out a `foreignObject` loses anything. Diagram editors give its words again as plain text.
fn is_lost(node: Node) -> bool {
    let has_stand_in = node.parent().is_some_and(|parent| parent.has_tag_name("switch"))
        && node.next_sibling_element().is_some();
    let is_drawing =
        |inner: Node| matches!(inner.tag_name().name(), "table" | "img" | "svg" | "canvas" | "hr");
    let has_words = |inner: Node| inner.is_text() && inner.text().is_some_and(|text| !text.trim().is_empty());
    let has_style = |inner: Node| {
        inner.attribute("style").is_some_and(|style| style.contains("border") || style.contains("background"))
    };
    node.descendants()
        .any(|inner| is_drawing(inner) || !has_stand_in && (has_words(inner) || has_style(inner)))
}

/// The id in a value such as `url(#grid)`.
fn target(value: &str) -> Option<&str> {
    let id = value.split_once("url(")?.1.split_once(')')?.0.split_once('#')?.1;
    Some(id.trim_end_matches(['"', '\'', ' '])).filter(|id| !id.is_empty())
}

fn copy_id(number: usize) -> String {
    format!("gridcount-copy-{number}")
}

/// A tag without its closing `>` or `/>`.
pub fn tag(name: &str, properties: &Properties) -> String {
    let (mut tag, mut style) = (format!("<{name}"), String::new());
    for (name, value) in properties {
        if STYLED.contains(name) {
            style.extend([name, ":", &escaped(value), ";"]);
        } else {
            tag.extend([" ", name, "=\"", &escaped(value), "\""]);
        }
    }
    if style.is_empty() { tag } else { format!("{tag} style=\"{style}\"") }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
