//! The pages of a PDF, rendered by hayro. It has no way to open a file or a link.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::{PictureError, Stored, Tags, rendering};

const POINTS_PER_INCH: f32 = 72.0;
/// How near its end a whole file says so, in bytes. Less refuses files with a signature or padding after it.
const END_REACH: usize = 4096;

/// The width and height of each page, in pixels.
pub(super) fn sizes(bytes: &Arc<Vec<u8>>) -> Result<Vec<(u32, u32)>, PictureError> {
    let size = |page| rendering::size(Page::render_dimensions(page), POINTS_PER_INCH);
    Ok(open(bytes)?.pages().iter().map(size).collect())
}

/// `index` is below the number of [`sizes`].
pub(super) fn decode(bytes: &Arc<Vec<u8>>, index: usize) -> Result<Stored, PictureError> {
    // Opened afresh, since it keeps all that it has decoded of every page.
    let pdf = open(bytes)?;
    let page = &pdf.pages()[index];
    if page.raw().contains_key("Contents") && page.page_stream().is_none() {
        return Err(PictureError::damaged("the page's content cannot be read"));
    }
    let lacks_a_picture = Arc::new(AtomicBool::new(false));
    let flag = lacks_a_picture.clone();
    let warning_sink = Arc::new(move |warning| {
        flag.fetch_or(matches!(warning, InterpreterWarning::ImageDecodeFailure), Ordering::Relaxed);
    });
    let scale = rendering::scale(page.render_dimensions(), POINTS_PER_INCH);
    let pixmap = hayro::render(
        page,
        &RenderCache::new(),
        &InterpreterSettings { warning_sink, ..InterpreterSettings::default() },
        &RenderSettings { force_image_interpolation: true, ..RenderSettings::default() },
        &PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE },
    );
    let pixels =
        Vec::from_iter(pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b])).into_flattened();
    let image = RgbImage::from_raw(pixmap.width().into(), pixmap.height().into(), pixels);
    let flaw = lacks_a_picture.load(Ordering::Relaxed).then_some("damaged picture on the page");
    Ok(Stored { flaw, ..Stored::new(image.ok_or(PictureError::Truncated)?, Tags::NONE) })
}

fn open(bytes: &Arc<Vec<u8>>) -> Result<Pdf, PictureError> {
    // hayro makes what it can of half a file, without a word about the pages that are gone.
    if !bytes.windows(5).rev().take(END_REACH).any(|end| end == b"%%EOF") {
        return Err(PictureError::damaged("the PDF is truncated, so download or copy it again"));
    }
    Pdf::new(bytes.clone()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => PictureError::Encrypted,
        LoadPdfError::Invalid => PictureError::damaged("no pages can be found in this PDF"),
    })
}
