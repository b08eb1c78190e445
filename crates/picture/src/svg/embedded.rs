//! Decodes the pictures that are embedded in an SVG as `data:` URLs, and prepares them for resvg.
//!
//! resvg trusts their stated type, supports few types and hides damage, so they are decoded like any other file.

use data_url::DataUrl;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;
use resvg::usvg::{ImageKind, Tree};

use super::markup::Attributes;
use super::supported::ANIMATION_FLAW;
use super::user_space::UserSpace;
use super::{PictureError, SharedState};

/// Fraction of the viewport above which a damaged picture gets the file refused, instead of raising a doubt. A lower
/// value refuses files for a broken logo; a higher one reads files whose puzzle is missing.
const MIN_MAIN_PICTURE_FRACTION: f32 = 0.25;
/// Number of a picture's pixels per rendered pixel above which it is shrunk first, since resvg skips pixels. A higher
/// value loses thin lines; a lower one blurs pictures by resampling them twice.
const MAX_DOWNSAMPLING: f32 = 1.5;
/// Levels of nesting that an embedded SVG is charged. A lower value allows deeper recursion, which takes more stack; a
/// higher one refuses drawings that embed one another sooner.
const EMBEDDED_SVG_DEPTH: usize = 25;

pub enum EmbeddedImage {
    Drawing(Box<Tree>),
    Pixels(RgbaImage),
}

impl EmbeddedImage {
    /// Converts the picture for resvg, shrunk to suit the `scale` at which it is shown. Without a scale, a raster
    /// picture becomes a placeholder: a PNG file with a size but no pixels.
    pub fn to_image_kind(&self, scale: Option<f32>) -> ImageKind {
        let image = match self {
            Self::Drawing(tree) => return ImageKind::SVG(Tree::clone(tree)),
            Self::Pixels(image) => image,
        };
        let small =
            scale.filter(|scale| scale * MAX_DOWNSAMPLING < 1.0).and_then(|scale| shrunk(image, scale));
        let (image, mut file) = (small.as_ref().unwrap_or(image), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        encoder
            .write_header()
            .and_then(|mut writer| scale.map_or(Ok(()), |_| writer.write_image_data(image)))
            .expect("the pixels fill the picture, and memory takes every write");
        ImageKind::PNG(file.into())
    }
}

/// Decodes the picture at `address`, and sets the element's size in `attributes`. Returns `None`, and records a flaw,
/// if it is an external link or a small damaged picture.
pub fn picture(
    address: &str,
    attributes: &mut Attributes,
    space: UserSpace,
    depth: usize,
    shared: &mut SharedState,
) -> Result<Option<EmbeddedImage>, PictureError> {
    let Ok(url) = DataUrl::process(address) else {
        shared.note_flaw("linked picture that was not opened");
        return Ok(None);
    };
    shared.bytes.spend(address.len() as f64)?;
    let bytes = url.decode_to_vec().map_err(|_| PictureError::Truncated);
    let [width, height] = space.size(attributes);
    let is_main_picture = width
        .zip(height)
        .is_none_or(|(w, h)| w * h > MIN_MAIN_PICTURE_FRACTION * space.viewport.0 * space.viewport.1);
    match bytes.and_then(|(bytes, _)| decode(&bytes, attributes, space, depth, shared)) {
        Ok(picture) => Ok(Some(picture)),
        Err(limit @ (PictureError::TooComplex { .. } | PictureError::TooDeep { .. })) => Err(limit),
        Err(error) if is_main_picture => {
            Err(PictureError::damaged(format!("a picture in it cannot be drawn ({error})")))
        }
        Err(_) => {
            shared.note_flaw("embedded picture that could not be drawn");
            Ok(None)
        }
    }
}

fn decode(
    bytes: &[u8],
    attributes: &mut Attributes,
    space: UserSpace,
    depth: usize,
    shared: &mut SharedState,
) -> Result<EmbeddedImage, PictureError> {
    let stated = space.size(attributes);
    let Some(raw_image) = (shared.decode_embedded)(bytes, &mut shared.pixels)? else {
        let viewport = (stated[0].unwrap_or(space.viewport.0), stated[1].unwrap_or(space.viewport.1));
        let tree = super::build_tree(
            bytes,
            Some(UserSpace { viewport, ..space }),
            depth + EMBEDDED_SVG_DEPTH,
            shared,
        )?;
        return Ok(EmbeddedImage::Drawing(tree.into()));
    };
    if let Some(flaw) = raw_image.flaw {
        shared.note_flaw(flaw.message());
    } else if !raw_image.other_frames.is_empty() {
        shared.note_flaw(ANIMATION_FLAW);
    }

    let image = raw_image.into_rgba();
    let natural_size = [image.width(), image.height()].map(|side| side as f32);
    let size = match stated {
        [Some(width), height] => [width, height.unwrap_or(width * natural_size[1] / natural_size[0])],
        [None, Some(height)] => [height * natural_size[0] / natural_size[1], height],
        [None, None] => natural_size,
    };
    attributes.extend([("width", size[0].to_string()), ("height", size[1].to_string())]);
    Ok(EmbeddedImage::Pixels(image))
}

fn shrunk(image: &RgbaImage, scale: f32) -> Option<RgbaImage> {
    let [width, height] =
        [image.width(), image.height()].map(|side| (side as f32 * scale).round().max(1.0) as u32);
    let mut small = RgbaImage::new(width, height);
    let source = TypedImageRef::<U8x4>::from_buffer(image.width(), image.height(), image).ok()?;
    let mut target = TypedImage::from_buffer(width, height, &mut small).ok()?;
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(FilterType::Bilinear));
    Resizer::new().resize_typed(&source, &mut target, &options).ok()?;
    Some(small)
}
