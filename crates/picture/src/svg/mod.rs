//! Renders an SVG or SVGZ file to a [`RawImage`], as a browser shows it. Nothing that the file links to is opened.
//!
//! The renderer, resvg, knows less CSS than a browser, so the drawing is first rewritten as simpler SVG. Anything that
//! cannot be drawn faithfully becomes the picture's flaw.
//!
//! | Job | Modules |
//! |---|---|
//! | Compute each element's style | `style_sheet`, `selector`, `cascade`, `css_value`, `property_syntax` |
//! | Write the simpler SVG | `simplify`, with `markup`, `user_space`, `stroke`, `embedded` |
//! | Find what resvg would draw differently | `supported`, `foreign_object` |
//! | Refuse what would take too long | `references`, `arcs`, `dry_run` |

mod arcs;
mod cascade;
mod css_value;
mod dry_run;
mod embedded;
mod foreign_object;
mod markup;
mod property_syntax;
mod references;
mod selector;
mod simplify;
mod stroke;
mod style_sheet;
mod supported;
mod user_space;

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use flate2::read::GzDecoder;
use image::RgbaImage;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, Error as XmlError, ParsingOptions};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Options, Tree};

use super::budget::Budget;
use super::{Flaw, Metadata, PageText, Picture, PictureError, RawImage, render_size, seams};
use crate::as_text;
use dry_run::DryRun;
use user_space::UserSpace;

/// CSS pixels per inch.
const UNITS_PER_INCH: f32 = 96.0;
/// Largest file, in bytes, after decompression. Parsing takes about twenty times that in memory, so a higher value
/// costs memory; a lower one refuses drawings with large embedded pictures.
const MAX_FILE_BYTES: usize = 50_000_000;
/// Deepest nesting of elements. The parser recurses, so a higher value can overflow a thread's stack; a lower one may
/// refuse real drawings, which have about a dozen levels.
const MAX_DEPTH: usize = 200;
/// Largest number of elements and letters, counting an element once for each `use`. A higher value allows slower
/// drawings; a lower one refuses real ones: a page of small print, set letter by letter, has 20,000.
const MAX_ELEMENTS: u64 = 250_000;
/// Largest number of clip paths and of uses of gradients, patterns, masks or filters. resvg compares each with every
/// other, so a higher value is much slower; a lower one refuses shaded illustrations, which have thousands.
const MAX_EFFECTS: u64 = 30_000;
/// Largest cost of styling, in steps: one for each selector tried on an element, and for each byte of a value. A higher
/// value allows slower drawings; a lower one refuses real ones: a map with 2,000 classes and 50,000 elements takes 100
/// million.
const MAX_STYLING_STEPS: u64 = 200_000_000;
/// Largest size, in bytes, of the drawing with each `use` or entity expanded. A higher value lets a small file claim
/// more memory; a lower one refuses large files that reuse elements.
const MAX_EXPANDED_BYTES: u64 = 2 * MAX_FILE_BYTES as u64;

/// Decodes an embedded picture and charges its pixels to the budget. Returns `None` if it is itself an SVG.
pub(super) type EmbeddedDecoder = fn(&[u8], &mut Budget) -> Result<Option<RawImage>, PictureError>;

/// The budgets and findings that a drawing shares with all drawings embedded in it.
struct SharedState {
    elements: Budget,
    effects: Budget,
    styling: Budget,
    bytes: Budget,
    pixels: Budget,
    decode_embedded: EmbeddedDecoder,
    flaw: Option<&'static str>,
    /// The first thing that is not drawn as in a browser.
    unsupported: Option<String>,
}

impl SharedState {
    /// Records a flaw. Only the first is kept.
    fn note_flaw(&mut self, flaw: &'static str) {
        self.flaw.get_or_insert(flaw);
    }
}

/// Returns the rendered size in pixels, from the `svg` tag alone. If that gives none, returns the largest possible
/// size.
pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    let head = first_tag(&text(&decompress(bytes, MAX_FILE_BYTES + 1)?)?);
    let stated =
        head.as_deref().and_then(|head| user_space::intrinsic_size(parse(head).ok()?.root_element()));
    let longest = render_size::MAX_LONGER_SIDE_PX as u32;
    Ok(stated.map_or((longest, longest), |size| render_size::size(size, UNITS_PER_INCH)))
}

/// Renders a file, calling `decode_embedded` for each picture in it.
pub(super) fn decode(bytes: &[u8], decode_embedded: EmbeddedDecoder) -> Result<RawImage, PictureError> {
    let mut shared = SharedState {
        elements: Budget::new(MAX_ELEMENTS, "elements"),
        effects: Budget::new(MAX_EFFECTS, "clip paths and uses of gradients, patterns, masks or filters"),
        styling: Budget::new(MAX_STYLING_STEPS, "steps of styling"),
        bytes: Budget::new(MAX_EXPANDED_BYTES, "bytes, with each use of an element written out"),
        pixels: Budget::new(Picture::MAX_PIXELS, "pixels of embedded pictures"),
        decode_embedded,
        flaw: None,
        unsupported: None,
    };
    let tree = build_tree(bytes, None, 0, &mut shared)?;
    let drawing = (tree.size().width(), tree.size().height());
    let (scale, (width, height)) =
        (render_size::scale(drawing, UNITS_PER_INCH), render_size::size(drawing, UNITS_PER_INCH));
    let mut pixmap = Pixmap::new(width, height).ok_or(PictureError::damaged("it has no pixels"))?;
    let transform = Transform::from_scale(scale, scale);
    let hairlines = DryRun::run(&tree, transform, (width, height))?.flaw();
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    let mut image =
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or(PictureError::Truncated)?;
    seams::close(&mut image);
    let mut page_text = PageText::default();
    collect_text(tree.root(), scale, &mut page_text);
    Ok(RawImage {
        flaw: shared.flaw.or(hairlines).map(Flaw::Limit),
        note: shared
            .unsupported
            .map(|what| format!("gridcount may not draw this as a browser does: {what:.60}")),
        page_text,
        ..RawImage::new(image, Metadata::NONE)
    })
}

/// Adds all the text in `group` to `page_text`, with its position in rendered pixels.
fn collect_text(group: &usvg::Group, scale: f32, page_text: &mut PageText) {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => collect_text(group, scale, page_text),
            usvg::Node::Text(text) => {
                let bounds = to_rect(text.abs_bounding_box()).scale_from_origin(scale.into());
                let chunks: Vec<_> = text.chunks().iter().map(usvg::TextChunk::text).collect();
                page_text.add(bounds, &chunks.join(" "));
            }
            _ => {}
        }
    }
}

/// Builds resvg's tree for a file. For an embedded drawing, `outer_space` is the space that it is shown in, and `depth`
/// is the nesting depth that it starts at.
fn build_tree(
    bytes: &[u8],
    outer_space: Option<UserSpace>,
    depth: usize,
    shared: &mut SharedState,
) -> Result<Tree, PictureError> {
    let (simplified, pictures) = {
        let file = decompress(bytes, MAX_FILE_BYTES + 1)?;
        let xml = text(&file)?;
        simplify::write(&parse(&xml)?, outer_space, depth, shared)?
    };
    // Only the resolved tree says how large each picture is shown, so a drawing with pictures is resolved twice.
    let placeholders: Vec<_> = pictures.iter().map(|picture| picture.to_image_kind(None)).collect();
    let tree = parse_simplified(&simplified, &placeholders)?;
    if pictures.is_empty() {
        return Ok(tree);
    }
    let size = (tree.size().width(), tree.size().height());
    let scale = outer_space.map_or(render_size::scale(size, UNITS_PER_INCH), |outer_space| {
        outer_space.scale() * (outer_space.viewport.0 / size.0).max(outer_space.viewport.1 / size.1)
    });
    let dry_run =
        DryRun::run(&tree, Transform::from_scale(scale, scale), render_size::size(size, UNITS_PER_INCH))?;
    let scales = placeholders.iter().map(|placeholder| Some(dry_run.scale_of(placeholder)));
    let scaled: Vec<_> =
        pictures.iter().zip(scales).map(|(picture, scale)| picture.to_image_kind(scale)).collect();
    parse_simplified(&simplified, &scaled)
}

/// Has resvg parse the simplified SVG, in which each picture's address is an index into `pictures`.
fn parse_simplified(simplified: &str, pictures: &[ImageKind]) -> Result<Tree, PictureError> {
    let mut options = Options {
        max_depth: MAX_DEPTH as u32 + 2,
        image_href_resolver: ImageHrefResolver {
            resolve_string: Box::new(|number, _| pictures.get(number.parse::<usize>().ok()?).cloned()),
            resolve_data: Box::new(|_, _, _| None),
        },
        // All text is drawn in the one built-in font.
        font_resolver: FontResolver {
            select_font: Box::new(|_, fonts| fonts.faces().next().map(|face| face.id)),
            ..FontResolver::default()
        },
        font_size: user_space::DEFAULT_FONT_SIZE_PX,
        ..Options::default()
    };
    options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
    Tree::from_str(simplified, &options).map_err(|error| match error {
        usvg::Error::ParsingFailed(error) => convert_error(error),
        error => PictureError::damaged(error),
    })
}

/// Returns the file itself or, if it is compressed (SVGZ), up to `limit` bytes of its content.
pub(super) fn decompress(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, PictureError> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes.into());
    }
    let mut content = Vec::new();
    GzDecoder::new(bytes).take(limit as u64).read_to_end(&mut content).map_err(PictureError::damaged)?;
    Ok(content.into())
}

fn text(bytes: &[u8]) -> Result<Cow<'_, str>, PictureError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(PictureError::Unsupported(format!("SVG of more than {} MB", MAX_FILE_BYTES / 1_000_000)));
    }
    as_text(bytes).ok_or(PictureError::damaged("it is not text"))
}

fn parse(text: &str) -> Result<Document<'_>, PictureError> {
    Budget::new(MAX_EXPANDED_BYTES, "bytes, with its entities written out")
        .check_room(max_entity_expansion(text))?;
    // White space and comments are nodes too.
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: 4 * MAX_ELEMENTS as u32, ..ParsingOptions::default() };
    Document::parse_with_options(text.trim_start(), options).map_err(convert_error)
}

fn convert_error(error: XmlError) -> PictureError {
    match error {
        XmlError::NodesLimitReached => PictureError::TooComplex { part: "elements", limit: MAX_ELEMENTS },
        error => PictureError::damaged(error),
    }
}

/// Returns an upper bound on the number of bytes that the XML entities in `text` expand to.
fn max_entity_expansion(text: &str) -> f64 {
    // The number of nested references that roxmltree follows within one entity.
    const MAX_NESTED_REFERENCES: usize = 255;
    let values = text.split("<!ENTITY").skip(1).filter_map(|entity| {
        let value = &entity[entity.find(['"', '\''])?..];
        value[1..].split(&value[..1]).next()
    });
    let (longest, times) = values.fold((0, 1), |(longest, times), value| {
        (value.len().max(longest), if value.contains('&') { MAX_NESTED_REFERENCES } else { times })
    });
    longest as f64 * times as f64 * text.matches('&').count() as f64
}

/// Returns the offset of the first element, if that is `svg`, with or without a namespace prefix.
pub(super) fn root_start(text: &str) -> Option<usize> {
    let mut rest = text;
    loop {
        rest = &rest[rest.find('<')? + 1..];
        if rest.starts_with("!--") {
            rest = rest.split_once("-->")?.1;
        } else if !rest.starts_with(['!', '?']) {
            let name =
                rest.split(|character: char| character.is_whitespace() || "/>".contains(character)).next()?;
            return (name.rsplit(':').next() == Some("svg")).then_some(text.len() - rest.len() - 1);
        }
    }
}

/// Returns the text up to the end of the opening `svg` tag, closed so that it is a document by itself.
fn first_tag(text: &str) -> Option<String> {
    let (start, mut quote) = (root_start(text)?, None);
    let length = text[start..].find(|character| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (Some(opening), _) if opening == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == '>'
    })?;
    Some(text[..start + length].trim_end_matches('/').to_owned() + "/>")
}

fn to_rect(rect: usvg::Rect) -> kurbo::Rect {
    kurbo::Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
