//! Renders a page of a PDF file to a [`RawImage`], as a browser shows it. The renderer, hayro, cannot open files or
//! links.
//!
//! 1. [`pages`] lists the pages, including those that cannot be read.
//! 2. [`layers`] and [`annotations`] decide what a browser would show.
//! 3. [`content_check`], with [`stream`], looks for damage, which hayro would skip silently.
//! 4. [`rewrite`] writes the page as a new file, if hayro would otherwise show something else.
//! 5. [`dry_run`] adds up the cost of rendering, and collects text and thin lines.

mod annotations;
mod content_check;
mod dry_run;
mod layers;
mod pages;
mod rewrite;
mod stream;

use std::sync::{Arc, OnceLock};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::object::{Dict, MaybeRef, Name, Object};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::xref::XRef;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::kurbo::Rect;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{GenericImage, GenericImageView, RgbImage};
use memchr::memmem;

use super::{Flaw, MAX_PAGES, Metadata, PictureError, RawImage, hairlines, render_size, seams};

const POINTS_PER_INCH: f32 = 72.0;
/// The size assumed for a page that cannot be read, in points: A4.
const DEFAULT_PAGE_SIZE_PT: (f32, f32) = (595.0, 842.0);
/// Number of bytes searched for the header, as in browsers. A lower value refuses files that they open; a higher one
/// mistakes more files that merely contain a PDF.
const HEADER_SEARCH_BYTES: usize = 1024;

/// Returns the offset of the PDF header, if `head` is the start of a PDF. A mail program or a server may have left
/// something before it.
pub fn start(head: &[u8]) -> Option<usize> {
    let search_window = |from: usize| &head[from..head.len().min(from + HEADER_SEARCH_BYTES)];
    let start = memmem::find(search_window(0), b"%PDF-")?;
    // The header alone is not proof: a text may mention it, and a ZIP archive may hold a PDF.
    let is_at_start = head[..start].trim_ascii().len() <= "\u{feff}".len();
    let has_object = memmem::find(search_window(start), b" obj").is_some();
    (is_at_start || has_object && !head.starts_with(b"PK\x03\x04")).then_some(start)
}

/// The width and height of each page, in pixels. There is at least one.
pub(super) fn sizes(bytes: &Arc<Vec<u8>>) -> Result<Vec<(u32, u32)>, PictureError> {
    let size = |page: Option<&Page>| {
        render_size::size(page.map_or(DEFAULT_PAGE_SIZE_PT, Page::render_dimensions), POINTS_PER_INCH)
    };
    let sizes: Vec<_> = pages::all(&open(bytes)?).into_iter().map(size).collect();
    match sizes.len() {
        0 => Err(PictureError::damaged("it has no pages")),
        1..=MAX_PAGES => Ok(sizes),
        _ => Err(PictureError::TooManyPages),
    }
}

/// Renders the page at `index`, from 0, which must be less than the length of [`sizes`].
pub(super) fn decode(bytes: &Arc<Vec<u8>>, index: usize) -> Result<RawImage, PictureError> {
    // Reopen the file, since hayro keeps everything that it has decoded of every page.
    let pdf = open(bytes)?;
    let page = pages::all(&pdf)[index].ok_or(PictureError::damaged("the page cannot be read"))?;
    let layers = layers::Layers::read(page.xref());
    let annotations = annotations::shown(page, &layers);
    let content_check = content_check::page(page, &annotations.all)?;
    let damage = content_check.flaw;

    let rewritten = (layers.has_any() || annotations.needs_rewrite)
        .then(|| Pdf::new(rewrite::single_page_pdf(page, &layers, &annotations.all)));
    let rewritten = rewritten.transpose().map_err(|_| PictureError::damaged("the page cannot be read"))?;
    let page_to_draw = rewritten.as_ref().and_then(|pdf| pdf.pages().first()).unwrap_or(page);
    let drawn = draw(page_to_draw, content_check)?;
    Ok(RawImage { flaw: damage.or(annotations.flaw).or(drawn.flaw), ..drawn })
}

/// Renders a page. The result's flaw names anything that hayro could not draw, or that may be too thin to read.
fn draw(page: &Page, content_check: content_check::ContentCheck) -> Result<RawImage, PictureError> {
    let flaw = Arc::new(OnceLock::new());
    let sink_flaw = flaw.clone();
    let warning_sink = Arc::new(move |warning| {
        let flaw = match warning {
            InterpreterWarning::ImageDecodeFailure => content_check::DAMAGED_PICTURE,
            InterpreterWarning::UnsupportedFont => Flaw::Limit("text in a font that could not be drawn"),
            // Annotations are checked separately, where an unticked box without an appearance is no flaw.
            _ => return,
        };
        sink_flaw.get_or_init(|| flaw);
    });
    let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
    let scale = render_size::scale(page.render_dimensions(), POINTS_PER_INCH);
    let dry_run::Findings { slivers, stroke_widths, page_text, has_pixel_art, has_tiled_hairlines } =
        dry_run::run(page, scale, content_check)?;

    let render = |aliasing_threshold| {
        let pixmap = hayro::render(
            page,
            &RenderCache::new(),
            &settings,
            &RenderSettings {
                force_image_interpolation: !has_pixel_art,
                aliasing_threshold,
                ..RenderSettings::default()
            },
            &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
        );
        let pixels: Vec<_> = pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect();
        RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels.into_flattened())
            .ok_or(PictureError::Truncated)
    };
    let mut image = render(None)?;
    seams::close(&mut image);
    // Browsers draw even the thinnest box a pixel wide. To match, copy such boxes from a second rendering that paints
    // every pixel which a shape touches.
    if !slivers.is_empty() {
        let (aliased, page_bounds) =
            (render(Some(0))?, Rect::new(0.0, 0.0, image.width().into(), image.height().into()));
        let visible = slivers.iter().map(|bounds| bounds.expand().intersect(page_bounds));
        for bounds in visible.filter(|bounds| bounds.area() > 0.0) {
            let [x, y, width, height] =
                [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|n| n as u32);
            image.copy_from(&*aliased.view(x, y, width, height), x, y).map_err(PictureError::damaged)?;
        }
    }
    let flaw = if let Some(&flaw) = flaw.get() {
        Some(flaw)
    } else if stroke_widths.has_hairline_touching_bold_line() {
        Some(Flaw::Limit(hairlines::BESIDE_BOLD_LINES))
    } else {
        has_tiled_hairlines.then_some(Flaw::Limit("very thin lines in a pattern, which may not show"))
    };
    Ok(RawImage { flaw, page_text, ..RawImage::new(image, Metadata::NONE) })
}

/// A file and the offset of its header. It reads as the bytes from there on, since a PDF's offsets count from its
/// header.
struct FromHeader(Arc<Vec<u8>>, usize);

impl AsRef<[u8]> for FromHeader {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1..]
    }
}

fn open(bytes: &Arc<Vec<u8>>) -> Result<Pdf, PictureError> {
    // hayro opens a truncated file without reporting the lost pages. So require an end marker with no object after it.
    let end = [&b"%%EOF"[..], b"startxref"].iter().filter_map(|word| memmem::rfind(bytes, word)).max();
    if end.is_none_or(|end| memmem::find(&bytes[end..], b" 0 obj").is_some()) {
        return Err(PictureError::damaged("the PDF is truncated, so download or copy it again"));
    }
    Pdf::new(Arc::new(FromHeader(bytes.clone(), start(bytes).unwrap_or(0)))).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PictureError::Encrypted,
        LoadPdfError::Invalid => PictureError::damaged("no pages can be found in this PDF"),
    })
}

/// Follows an entry of an array or dictionary if it is a reference. Returns `None` if the object cannot be read.
fn resolve<'a>(entry: MaybeRef<Object<'a>>, xref: &'a XRef) -> Option<Object<'a>> {
    match entry {
        MaybeRef::Ref(reference) => xref.get(reference.into()),
        MaybeRef::NotRef(object) => Some(object),
    }
}

/// Whether the entry under `key` is that name.
fn has_name(dictionary: &Dict, key: &str, name: &str) -> bool {
    dictionary.get::<Name>(key).is_some_and(|found| found.as_str() == name)
}
