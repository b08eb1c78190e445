//! SVG, rendered by resvg. Nothing that the file links to is opened.

use std::sync::atomic::{AtomicBool, Ordering};

use image::RgbaImage;
use resvg::tiny_skia::{Paint, Pixmap, Transform};
use resvg::usvg::{self, FontResolver, Group, ImageHrefResolver, Node, Options, Tree};

use super::{Picture, PictureError, Stored, Tags, rendering};
use crate::internal::as_text;

const UNITS_PER_INCH: f32 = 96.0;
/// The longest file, in bytes. It takes about twenty times that in memory.
const MAX_BYTES: usize = 50_000_000;
/// Elements within each other. The parser recurses, so more overflow a thread's stack; drawings have a dozen.
const MAX_DEPTH: u32 = 200;
/// resvg knows no `non-scaling-stroke`, and would draw such a line many times too bold. So each is given this opacity,
/// which hides it and marks it to be drawn afterwards.
const UNSCALED: f32 = 0.001_23;

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    Ok(rendering::size(dimensions(&parse(bytes)?.0), UNITS_PER_INCH))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    let (tree, lacks_a_picture) = parse(bytes)?;
    let scale = rendering::scale(dimensions(&tree), UNITS_PER_INCH);
    let (width, height) = rendering::size(dimensions(&tree), UNITS_PER_INCH);
    let mut pixmap = Pixmap::new(width, height).ok_or(PictureError::damaged("it has no pixels"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    draw_unscaled(tree.root(), scale, &mut pixmap);
    let image =
        RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).ok_or(PictureError::Truncated)?;
    let flaw = lacks_a_picture.then_some("linked or outsize picture that was not opened");
    Ok(Stored { flaw, ..Stored::new(image, Tags::NONE) })
}

fn draw_unscaled(group: &Group, scale: f32, pixmap: &mut Pixmap) {
    for node in group.children() {
        match node {
            Node::Group(group) => draw_unscaled(group, scale, pixmap),
            Node::Path(path) => {
                let stroke =
                    path.stroke().filter(|stroke| path.is_visible() && stroke.opacity().get() == UNSCALED);
                if let Some((stroke, placed)) =
                    stroke.zip(path.data().clone().transform(path.abs_transform()))
                {
                    let mut paint = Paint::default();
                    if let usvg::Paint::Color(colour) = stroke.paint() {
                        paint.set_color_rgba8(colour.red, colour.green, colour.blue, u8::MAX);
                    }
                    let stroke = stroke.to_tiny_skia();
                    pixmap.stroke_path(&placed, &paint, &stroke, Transform::from_scale(scale, scale), None);
                }
            }
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

fn dimensions(tree: &Tree) -> (f32, f32) {
    (tree.size().width(), tree.size().height())
}

/// The drawing, and whether a picture in it was left out.
fn parse(bytes: &[u8]) -> Result<(Tree, bool), PictureError> {
    if bytes.len() > MAX_BYTES {
        return Err(PictureError::Unsupported(format!("SVG of more than {} MB", MAX_BYTES / 1_000_000)));
    }
    let lacks_a_picture = AtomicBool::new(false);
    let leave_out = || {
        lacks_a_picture.store(true, Ordering::Relaxed);
        None
    };
    let embedded = ImageHrefResolver::default_data_resolver();
    let hidden = format!("stroke-opacity: {UNSCALED} !important");
    let mut options = Options {
        style_sheet: Some(format!(r#"[vector-effect="non-scaling-stroke"] {{ {hidden} }}"#)),
        max_depth: MAX_DEPTH,
        image_href_resolver: ImageHrefResolver {
            resolve_string: Box::new(|_, _| leave_out()),
            resolve_data: Box::new(|kind, data, options| match Picture::measure(&data) {
                Err(PictureError::TooLarge { .. }) => leave_out(),
                _ => embedded(kind, data, options),
            }),
        },
        // All lettering is set in the one embedded face.
        font_resolver: FontResolver {
            select_font: Box::new(|_, fonts| fonts.faces().next().map(|face| face.id)),
            ..FontResolver::default()
        },
        ..Options::default()
    };
    let face = usvg::fontdb::Source::Binary(std::sync::Arc::new(dejavu::sans::regular()));
    options.fontdb_mut().load_font_source(face);
    let text = as_text(bytes).ok_or(PictureError::damaged("it is not text"))?;
    let text = text
        .replace("vector-effect: ", "vector-effect:")
        .replace("vector-effect:non-scaling-stroke", &hidden);
    let tree = Tree::from_str(text.trim_start(), &options).map_err(PictureError::damaged)?;
    Ok((tree, lacks_a_picture.load(Ordering::Relaxed)))
}
