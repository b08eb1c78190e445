//! The pages of a PDF as a browser shows them, rendered by hayro. It has no way to open a file or a link.
//!
//! ```text
//! pages                            which pages there are, and which are lost
//! layers ─ annotations ─ copy      the page again, where hayro would show something else
//! audit ─ stream                   damage, which hayro passes over without a word
//! rehearsal                        the work that drawing would take, and the lines that it would lose
//! ```

mod annotations;
mod audit;
mod copy;
mod layers;
mod pages;
mod rehearsal;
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

use super::{Flaw, MAX_PAGES, PictureError, Stored, Tags, hairlines, rendering, seams};

const POINTS_PER_INCH: f32 = 72.0;
/// The size that a lost page is taken to have, in points: A4.
const USUAL_PAGE: (f32, f32) = (595.0, 842.0);
/// How far into a file browsers look for the header, in bytes.
const HEADER_REACH: usize = 1024;

/// Where the PDF starts, in a file that begins so. A mail program or a server may have left something before it.
pub fn start(head: &[u8]) -> Option<usize> {
    let within_reach = |from: usize| &head[from..head.len().min(from + HEADER_REACH)];
    let start = memmem::find(within_reach(0), b"%PDF-")?;
    // A text may speak of PDF files, and an archive may hold one.
    let is_alone = head[..start].trim_ascii().len() <= "\u{feff}".len();
    let is_begun = memmem::find(within_reach(start), b" obj").is_some();
    (is_alone || is_begun && !head.starts_with(b"PK\x03\x04")).then_some(start)
}

/// The width and height of each page, in pixels. There is at least one.
pub(super) fn sizes(bytes: &Arc<Vec<u8>>) -> Result<Vec<(u32, u32)>, PictureError> {
    let size = |page: Option<&Page>| {
        rendering::size(page.map_or(USUAL_PAGE, Page::render_dimensions), POINTS_PER_INCH)
    };
    let sizes: Vec<_> = pages::all(&open(bytes)?).into_iter().map(size).collect();
    match sizes.len() {
        0 => Err(PictureError::damaged("it has no pages")),
        1..=MAX_PAGES => Ok(sizes),
        _ => Err(PictureError::TooManyPages),
    }
}

/// `index` is below the number of [`sizes`].
pub(super) fn decode(bytes: &Arc<Vec<u8>>, index: usize) -> Result<Stored, PictureError> {
    // Opened afresh, since it keeps all that it has decoded of every page.
    let pdf = open(bytes)?;
    let page = pages::all(&pdf)[index].ok_or(PictureError::damaged("the page cannot be read"))?;
    let layers = layers::Layers::of(page.xref());
    let annotations = annotations::shown(page, &layers);
    let audit = audit::page(page, &annotations.all)?;
    let damage = audit.flaw;

    let copy =
        (layers.exist() || annotations.differ).then(|| Pdf::new(copy::of(page, &layers, &annotations.all)));
    let copy = copy.transpose().map_err(|_| PictureError::damaged("the page cannot be read"))?;
    let drawn = draw(copy.as_ref().and_then(|copy| copy.pages().first()).unwrap_or(page), audit)?;
    Ok(Stored { flaw: damage.or(annotations.flaw).or(drawn.flaw), ..drawn })
}

/// Its flaw is what hayro could not draw.
fn draw(page: &Page, audit: audit::Audit) -> Result<Stored, PictureError> {
    let flaw = Arc::new(OnceLock::new());
    let noted = flaw.clone();
    let warning_sink = Arc::new(move |warning| {
        let flaw = match warning {
            InterpreterWarning::ImageDecodeFailure => audit::DAMAGED_PICTURE,
            InterpreterWarning::UnsupportedFont => Flaw::Limit("lettering that could not be drawn"),
            // The audit has seen to annotations, and knows that a box which is not ticked has nothing to show.
            _ => return,
        };
        noted.get_or_init(|| flaw);
    });
    let settings = InterpreterSettings { warning_sink, ..InterpreterSettings::default() };
    let scale = rendering::scale(page.render_dimensions(), POINTS_PER_INCH);
    let rehearsal::Findings { slivers, pens, writing, has_pixel_art, has_tiled_hairlines } =
        rehearsal::run(page, scale, audit)?;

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
        let pixels = Vec::from_iter(pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]));
        RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels.into_flattened())
            .ok_or(PictureError::Truncated)
    };
    let mut image = render(None)?;
    seams::close(&mut image);
    // A browser gives the thinnest box a whole pixel. So does hayro, if it paints every pixel that is touched.
    if !slivers.is_empty() {
        let (bold, whole) =
            (render(Some(0))?, Rect::new(0.0, 0.0, image.width().into(), image.height().into()));
        for place in
            slivers.iter().map(|place| place.expand().intersect(whole)).filter(|place| place.area() > 0.0)
        {
            let [x, y, width, height] = [place.x0, place.y0, place.width(), place.height()].map(|n| n as u32);
            image.copy_from(&*bold.view(x, y, width, height), x, y).map_err(PictureError::damaged)?;
        }
    }
    let flaw = (flaw.get().copied())
        .or(pens.clash().then_some(Flaw::Limit(hairlines::FLAW)))
        .or(has_tiled_hairlines.then_some(Flaw::Limit("hairlines in a pattern")));
    Ok(Stored { flaw, writing, ..Stored::new(image, Tags::NONE) })
}

/// A file from its header on, which is where its offsets count from.
struct Body(Arc<Vec<u8>>, usize);

impl AsRef<[u8]> for Body {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1..]
    }
}

fn open(bytes: &Arc<Vec<u8>>) -> Result<Pdf, PictureError> {
    // hayro makes what it can of half a file, without a word about the pages that are gone. Anything may follow the
    // end, except more of the document.
    let end = [&b"%%EOF"[..], b"startxref"].iter().filter_map(|word| memmem::rfind(bytes, word)).max();
    if end.is_none_or(|end| memmem::find(&bytes[end..], b" 0 obj").is_some()) {
        return Err(PictureError::damaged("the PDF is truncated, so download or copy it again"));
    }
    Pdf::new(Arc::new(Body(bytes.clone(), start(bytes).unwrap_or(0)))).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PictureError::Encrypted,
        LoadPdfError::Invalid => PictureError::damaged("no pages can be found in this PDF"),
    })
}

/// An entry of an array or a dictionary; none if it refers to an object that cannot be read.
fn resolved<'a>(entry: MaybeRef<Object<'a>>, xref: &'a XRef) -> Option<Object<'a>> {
    match entry {
        MaybeRef::Ref(reference) => xref.get(reference.into()),
        MaybeRef::NotRef(object) => Some(object),
    }
}

/// Whether the entry under `key` is that name.
fn has_name(dictionary: &Dict, key: &str, name: &str) -> bool {
    dictionary.get::<Name>(key).is_some_and(|own| own.as_str() == name)
}
