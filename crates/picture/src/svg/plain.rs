//! Writes a drawing again with no CSS in it, and with a copy of its own for each `use`.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node};

use super::embedded::Embedded;
use super::links::Links;
use super::selector::Element;
use super::sheet::{NOT_DRAWN, Sheet};
use super::space::{self, Size, Space};
use super::style::{Heritage, Properties};
use super::supported::{self, IGNORED_ELEMENTS, PARTS, SHAPES, is_in};
use super::{Account, MAX_DEPTH, PictureError, embedded, stroke};
use crate::work::check_depth;

pub const MOVING: &str = "animation or script that was not run";
const LINKED: &str = "linked drawing that was not opened";

const XLINK: &str = "http://www.w3.org/1999/xlink";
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
) -> Result<(String, Vec<Embedded>), PictureError> {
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
    let context = Context {
        heritage: Heritage::default(),
        space,
        role: Role::Drawn,
        is_hidden: false,
        owner: "",
        depth,
    };
    writer.element(root, context, Naming::Root(size))?;
    if let Some(what) = writer.links.check()? {
        writer.account.doubt(NOT_DRAWN);
        writer.account.unsupported.get_or_insert(what);
    }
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
    pictures: Vec<Embedded>,
}

/// What an element's ancestors decide.
#[derive(Clone)]
struct Context<'a> {
    heritage: Heritage,
    space: Space,
    role: Role,
    /// Whether it or an ancestor has `display: none`.
    is_hidden: bool,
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
        let declarations = self.sheet.declarations(Element(node, self.used.last().copied()));
        let declared: usize = declarations.iter().map(|declaration| declaration.value.len() + 1).sum();
        // resvg's time for one text grows with the square of its length.
        let words = node.descendants().take_while(|_| name == "text").filter(Node::is_text);
        let letters: usize = words.map(|words| words.text().unwrap_or_default().trim().len()).sum();
        self.account.styling.spend((self.selectors + declared) as f64 + (letters as f64).powi(2))?;
        let (mut properties, unsupported) = context.heritage.apply(node, &declarations, self.account)?;
        self.name(node, &mut properties, &naming);
        context.enter(node, &properties, &naming);

        let address = properties.remove("href").or(node.attribute((XLINK, "href")).map(str::to_owned));
        let is_shown = context.role != Role::Stored;
        if name == "symbol" && !is_shown && matches!(naming, Naming::Copy(..)) {
            self.links.add_unsupported(context.owner, "display on <symbol>".to_owned());
        } else if is_shown {
            self.check(node, &mut properties, unsupported, &context);
            // resvg makes a gradient or a filter afresh for each shape that has it.
            let is_link = |value: Option<&str>| value.and_then(target).is_some();
            let is_painted = is_in(SHAPES, name)
                && ["fill", "stroke"].iter().any(|paint| is_link(context.heritage.get(paint)));
            let is_filtered =
                ["filter", "mask"].iter().any(|&effect| is_link(properties.get(effect).map(String::as_str)));
            self.account.parts.spend(f64::from(is_painted || is_filtered || name == "clipPath"))?;
        }
        let address = match (name, address.as_deref().map(str::trim)) {
            ("use", Some(address)) if is_shown => self.copy(node, address, &mut properties, &context)?,
            ("image", Some(address)) if is_shown && !address.is_empty() => {
                let picture =
                    embedded::picture(address, &mut properties, context.space, context.depth, self.account)?;
                if let (Some(Embedded::Drawing(_)), Role::Linked) = (&picture, context.role) {
                    self.links
                        .add_unsupported(context.owner, "an SVG picture in a pattern or mask".to_owned());
                }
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

        let is_stroked = is_in(SHAPES, name) && context.role == Role::Drawn;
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
    fn is_wanted(&mut self, node: Node<'a, 'a>, context: &Context, naming: &Naming) -> bool {
        let is_shown = context.role != Role::Stored;
        let flaw = match node.tag_name().name() {
            "script" => Some(MOVING),
            _ if node.tag_name().namespace() != node.document().root_element().tag_name().namespace() => None,
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                (is_shown || node.has_attribute("href")).then_some(MOVING)
            }
            "foreignObject" => (is_shown && supported::draws_html(node, &mut self.sheet))
                .then_some("web page content that was not drawn"),
            name if is_in(IGNORED_ELEMENTS, name) => None,
            // Each is written once, where it stands.
            name if name == "defs" || is_in(PARTS, name) => return self.used.is_empty(),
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
        // resvg clips an inner drawing only if both its sides are stated.
        for side in ["width", "height"].into_iter().filter(|_| node.has_tag_name("svg")) {
            if !matches!(naming, Naming::Root(_)) {
                properties.entry(side).or_insert_with(|| "100%".to_owned());
            }
        }
    }

    /// Takes note of the links of an element that is shown, and of what resvg would get wrong about it.
    fn check(
        &mut self,
        node: Node,
        properties: &mut Properties,
        unsupported: Option<&str>,
        context: &Context,
    ) {
        self.links.add_element(context.owner);
        let name = node.tag_name().name();
        // resvg drops an element whose filter is missing, and a browser only the filter.
        let is_missing = |filter: &str| target(filter).is_some_and(|id| !self.ids.contains_key(id));
        if properties
            .get("filter")
            .is_some_and(|filter| is_missing(filter) || supported::is_slight_shadow(filter))
        {
            properties.remove("filter");
        }
        let mut fault = unsupported.map(str::to_owned);
        let outline = properties.get("d").or(properties.get("points")).map_or(0, String::len);
        let own =
            ["clip-path", "mask", "filter"].map(|name| (name, properties.get(name).map(String::as_str), 1));
        let inherited = [
            ("fill", 1),
            ("stroke", 1),
            ("marker-start", 1),
            ("marker-end", 1),
            ("marker-mid", 1 + outline / BYTES_PER_CORNER),
        ];
        let inherited = inherited.map(|(name, times)| (name, context.heritage.get(name), times));
        let is_painted = is_in(SHAPES, name) || name == "text";
        for (property, value, times) in own.into_iter().chain(inherited.into_iter().filter(|_| is_painted)) {
            let Some(value) = value.filter(|value| value.contains("url(")) else { continue };
            let id = target(value).filter(|id| !id.contains('%'));
            let is_marker_on_box = property.starts_with("marker") && is_in("rect circle ellipse", name);
            if is_marker_on_box
                || id.is_none_or(|id| !supported::is_sound_link(property, self.ids.get(id).copied()))
            {
                fault = Some(format!("{property} on <{name}>"));
            }
            id.into_iter().for_each(|id| self.links.add_use(context.owner, id, times));
        }

        if is_in(PARTS, name) && context.is_hidden {
            fault = Some(format!("<{name}> under display: none"));
        } else if stroke::is_unscaled(properties) && context.role == Role::Linked && is_in(SHAPES, name) {
            fault = Some("vector-effect in a pattern, marker or mask".to_owned());
        }
        let is_dashed = context.heritage.get("stroke-dasharray").is_some();
        if let Some(fault) = fault.or_else(|| supported::fault(node, properties, is_dashed)) {
            self.links.add_unsupported(context.owner, fault);
        }
    }

    /// Writes what a `use` shows, and gives the address of that.
    fn copy(
        &mut self,
        node: Node,
        address: &str,
        properties: &mut Properties,
        context: &Context<'a>,
    ) -> Result<Option<String>, PictureError> {
        let Some(id) = address.strip_prefix('#').filter(|id| !id.contains('%')) else {
            self.account.doubt(LINKED);
            return Ok(None);
        };
        let is_within = |original: &Node| {
            self.used.contains(original) || node.ancestors().any(|outer| outer == *original)
        };
        let Some(&original) = self.ids.get(id).filter(|original| !is_within(original)) else {
            return Ok(None);
        };
        // resvg takes a symbol's size from the `use` alone, and applies a percentage there twice.
        for side in ["width", "height"].into_iter().filter(|_| original.has_tag_name("symbol")) {
            original.attribute(side).map(|size| properties.entry(side).or_insert_with(|| size.to_owned()));
        }
        let size = context.space.size(properties);
        for (side, length) in ["width", "height"].into_iter().zip(size) {
            properties.extend(length.map(|length| (side, length.to_string())));
        }
        let (number, outer) = (self.copies.len(), std::mem::take(&mut self.text));
        self.copies.push(String::new());
        self.used.push(original);
        let context = Context { depth: context.depth + 1, ..context.clone() };
        let naming = Naming::Copy(number, size);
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
        let is_undisplayed = properties.get("display").is_some_and(|display| display == "none");
        self.is_hidden |= is_undisplayed;
        if is_in(PARTS, name) {
            (self.role, self.owner) =
                (Role::Linked, node.attribute("id").filter(|id| !id.is_empty()).unwrap_or("#"));
        } else if name == "defs" || name == "symbol" && !matches!(naming, Naming::Copy(..)) || is_undisplayed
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

/// The id in a value such as `url(#grid)`.
fn target(value: &str) -> Option<&str> {
    let id = value
        .split_once("url(")?
        .1
        .split_once(')')?
        .0
        .trim_start_matches(['"', '\'', ' '])
        .strip_prefix('#')?;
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
