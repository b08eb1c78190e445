//! SVG, as a browser shows it. Nothing that the file links to is opened.
//!
//! ```text
//! sheet ─ selector ─ style ─ value     each element's properties, from all the CSS that a browser knows
//! plain ─ stroke ─ embedded ─ links    the drawing again, in the little that resvg knows
//! supported                            what resvg is known to draw as a browser does
//! cost                                 what resvg would do with it
//! ```
//!
//! Whatever is not supported is the picture's flaw.

mod cost;
mod embedded;
mod links;
mod plain;
mod selector;
mod sheet;
mod space;
mod stroke;
mod style;
mod supported;
mod value;

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use flate2::read::GzDecoder;
use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Error as XmlError, ParsingOptions};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Options, Tree};

use super::work::Allowance;
use super::{Flaw, Picture, PictureError, Stored, Tags, Writing, rendering, seams};
use crate::as_text;
use cost::Cost;
use space::Space;

const UNITS_PER_INCH: f32 = 96.0;
/// The longest file, in bytes. It takes about twenty times that in memory.
const MAX_BYTES: usize = 50_000_000;
/// Elements within each other. The parser recurses, so more overflow a thread's stack; drawings have a dozen.
const MAX_DEPTH: usize = 200;
/// Each use of an element counts. A page of small print, set letter by letter, has 20,000.
const MOST_ELEMENTS: u64 = 250_000;
/// resvg holds each clip path, gradient and the like against every other. A shaded illustration has a few thousand.
const MOST_PARTS: u64 = 30_000;
/// Selectors tried on elements, and words of values. A map with 2,000 classes and 50,000 elements takes 100 million.
const MOST_STYLING: u64 = 200_000_000;
/// The bytes of the plain drawing, in which each use of an element is written out.
const MOST_PLAIN: u64 = 2 * MAX_BYTES as u64;

/// What is shared by a drawing and all the drawings that are embedded in it.
struct Account {
    elements: Allowance,
    parts: Allowance,
    styling: Allowance,
    bytes: Allowance,
    pixels: Allowance,
    flaw: Option<&'static str>,
    /// The first thing that is not drawn as in a browser.
    unsupported: Option<String>,
}

impl Account {
    fn doubt(&mut self, flaw: &'static str) {
        self.flaw.get_or_insert(flaw);
    }
}

/// From the first tag alone. A drawing that states no size there is taken to be as large as any is drawn.
pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    let head = first_tag(&text(&unpacked(bytes, MAX_BYTES + 1)?)?);
    let stated = head.as_deref().and_then(|head| space::stated_size(parse(head).ok()?.root_element()));
    let longest = rendering::LONGEST as u32;
    Ok(stated.map_or((longest, longest), |size| rendering::size(size, UNITS_PER_INCH)))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    let mut account = Account {
        elements: Allowance::new(MOST_ELEMENTS, "elements"),
        parts: Allowance::new(MOST_PARTS, "clip paths and uses of gradients, patterns, masks or filters"),
        styling: Allowance::new(MOST_STYLING, "steps of styling"),
        bytes: Allowance::new(MOST_PLAIN, "bytes, with each use of an element written out"),
        pixels: Allowance::new(Picture::MAX_PIXELS, "pixels of embedded pictures"),
        flaw: None,
        unsupported: None,
    };
    let tree = tree(bytes, None, 0, &mut account)?;
    let drawing = (tree.size().width(), tree.size().height());
    let (scale, (width, height)) =
        (rendering::scale(drawing, UNITS_PER_INCH), rendering::size(drawing, UNITS_PER_INCH));
    let mut pixmap = Pixmap::new(width, height).ok_or(PictureError::damaged("it has no pixels"))?;
    let transform = Transform::from_scale(scale, scale);
    let hairlines = Cost::of(&tree, transform, (width, height))?.flaw();
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let mut image =
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or(PictureError::Truncated)?;
    seams::close(&mut image);
    let mut writing = Writing::default();
    take_down(tree.root(), scale, &mut writing);
    Ok(Stored {
        flaw: account.flaw.or(hairlines).map(Flaw::Limit),
        note: account
            .unsupported
            .map(|what| format!("gridcount may not draw this as a browser does: {what:.60}")),
        writing,
        ..Stored::new(image, Tags::NONE)
    })
}

fn take_down(group: &usvg::Group, scale: f32, writing: &mut Writing) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => take_down(group, scale, writing),
            usvg::Node::Text(text) => {
                let place = to_rect(text.abs_bounding_box()).scale_from_origin(scale.into());
                writing
                    .add(place, &Vec::from_iter(text.chunks().iter().map(usvg::TextChunk::text)).join(" "));
            }
            _ => {}
        }
    }
}

/// An embedded drawing has a `place` in another, at some `depth` of its elements.
fn tree(
    bytes: &[u8],
    place: Option<Space>,
    depth: usize,
    account: &mut Account,
) -> Result<Tree, PictureError> {
    let (plain, pictures) =
        plain::write(&parse(&text(&unpacked(bytes, MAX_BYTES + 1)?)?)?, place, depth, account)?;
    // Only the resolved tree says how large each picture is shown, so a drawing with pictures is resolved twice.
    let stand_ins: Vec<_> = pictures.iter().map(|picture| picture.for_resvg(None)).collect();
    let tree = resolve(&plain, &stand_ins)?;
    if pictures.is_empty() {
        return Ok(tree);
    }
    let size = (tree.size().width(), tree.size().height());
    let scale = place.map_or(rendering::scale(size, UNITS_PER_INCH), |place| {
        place.scale() * (place.viewport.0 / size.0).max(place.viewport.1 / size.1)
    });
    let cost = Cost::of(&tree, Transform::from_scale(scale, scale), rendering::size(size, UNITS_PER_INCH))?;
    let scales = stand_ins.iter().map(|stand_in| Some(cost.scale_of(stand_in)));
    resolve(&plain, &pictures.iter().zip(scales).map(|(own, scale)| own.for_resvg(scale)).collect::<Vec<_>>())
}

fn resolve(plain: &str, pictures: &[ImageKind]) -> Result<Tree, PictureError> {
    let mut options = Options {
        max_depth: MAX_DEPTH as u32 + 2,
        image_href_resolver: ImageHrefResolver {
            resolve_string: Box::new(|number, _| pictures.get(number.parse::<usize>().ok()?).cloned()),
            resolve_data: Box::new(|_, _, _| None),
        },
        // All lettering is set in the one embedded face.
        font_resolver: FontResolver {
            select_font: Box::new(|_, fonts| fonts.faces().next().map(|face| face.id)),
            ..FontResolver::default()
        },
        font_size: space::FONT_SIZE,
        ..Options::default()
    };
    options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    Tree::from_str(plain, &options).map_err(|error| match error {
        usvg::Error::ParsingFailed(error) => explain(error),
        error => PictureError::damaged(error),
    })
}

/// The file itself, or up to `limit` bytes of what it holds if it is compressed (SVGZ).
pub(super) fn unpacked(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, PictureError> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes.into());
    }
    let mut content = Vec::new();
    GzDecoder::new(bytes).take(limit as u64).read_to_end(&mut content).map_err(PictureError::damaged)?;
    Ok(content.into())
}

fn text(bytes: &[u8]) -> Result<Cow<'_, str>, PictureError> {
    if bytes.len() > MAX_BYTES {
        return Err(PictureError::Unsupported(format!("SVG of more than {} MB", MAX_BYTES / 1_000_000)));
    }
    as_text(bytes).ok_or(PictureError::damaged("it is not text"))
}

fn parse(text: &str) -> Result<Document<'_>, PictureError> {
    Allowance::new(MOST_PLAIN, "bytes, with its entities written out").admits(expansion(text))?;
    // White space and comments are nodes too.
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: 4 * MOST_ELEMENTS as u32,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text.trim_start(), options).map_err(explain)
}

fn explain(error: XmlError) -> PictureError {
    match error {
        XmlError::NodesLimitReached => PictureError::TooComplex { part: "elements", limit: MOST_ELEMENTS },
        error => PictureError::damaged(error),
    }
}

/// The most bytes that a text's entities could stand for.
fn expansion(text: &str) -> f64 {
    // roxmltree follows so many references within one.
    const MOST_INNER: usize = 255;
    let values = text.split("<!ENTITY").skip(1).filter_map(|entity| {
        let value = &entity[entity.find(['"', '\''])?..];
        value[1..].split(&value[..1]).next()
    });
    let (longest, times) = values.fold((0, 1), |(longest, times), value| {
        (value.len().max(longest), if value.contains('&') { MOST_INNER } else { times })
    });
    longest as f64 * times as f64 * text.matches('&').count() as f64
}

/// Where the first element starts, if that is `svg`, with or without a prefix.
pub(super) fn root_start(text: &str) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = &rest[rest.find('<')? + 1..];
        if rest.starts_with("!--") {
            rest = rest.split_once("-->")?.1;
        } else if !rest.starts_with(['!', '?']) {
            let name = rest.split(|symbol: char| symbol.is_whitespace() || "/>".contains(symbol)).next()?;
            return (name.rsplit(':').next() == Some("svg")).then_some(text.len() - rest.len() - 1);
        }
    }
}

/// The text up to the end of the `svg` tag, closed there.
fn first_tag(text: &str) -> Option<String> {
    let (start, mut quote) = (root_start(text)?, None);
    let length = text[start..].find(|symbol| {
        match (quote, symbol) {
            (None, '"' | '\'') => quote = Some(symbol),
            (Some(opening), _) if opening == symbol => quote = None,
            _ => {}
        }
        quote.is_none() && symbol == '>'
    })?;
    Some(text[..start + length].trim_end_matches('/').to_owned() + "/>")
}

fn to_rect(rect: usvg::Rect) -> kurbo::Rect {
    kurbo::Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
