//! The pictures in a drawing. resvg trusts their stated type, knows few types, and hides their damage, so they are
//! decoded here like any other file.

use data_url::DataUrl;
use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;
use resvg::usvg::{ImageKind, Tree};

use super::space::Space;
use super::style::Properties;
use super::{Account, PictureError};
use crate::{Flaw, Kind, check_size};

/// A drawing is refused for a damaged picture that covers this share of it. A smaller one is mostly a logo.
const MAIN_PICTURE: f32 = 0.25;
/// A picture is shrunk first if it has this many pixels across one of the drawing's. resvg would skip some of them, and
/// with them thin lines.
const CROWDED: f32 = 1.5;
/// Each embedded drawing counts as so many elements within each other.
const DEPTH: usize = 25;

pub enum Embedded {
    Drawing(Box<Tree>),
    Pixels(RgbaImage),
}

impl Embedded {
    /// For resvg. Until the `scale` at which it is shown is known, it is a PNG file with a size but no pixels.
    pub fn for_resvg(&self, scale: Option<f32>) -> ImageKind {
        let image = match self {
            Self::Drawing(tree) => return ImageKind::SVG(Tree::clone(tree)),
            Self::Pixels(image) => image,
        };
        let small = scale.filter(|scale| scale * CROWDED < 1.0).and_then(|scale| shrunk(image, scale));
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

/// The picture at an address, unless it cannot be shown. The element's `properties` are given its size.
pub fn picture(
    address: &str,
    properties: &mut Properties,
    space: Space,
    depth: usize,
    account: &mut Account,
) -> Result<Option<Embedded>, PictureError> {
    let Ok(url) = DataUrl::process(address) else {
        account.doubt("linked picture that was not opened");
        return Ok(None);
    };
    account.bytes.spend(address.len() as f64)?;
    let bytes = url.decode_to_vec().map_err(|_| PictureError::Truncated);
    let [width, height] = space.size(properties);
    match bytes.and_then(|(bytes, _)| decode(&bytes, properties, space, depth, account)) {
        Ok(picture) => Ok(Some(picture)),
        Err(limit @ (PictureError::TooComplex { .. } | PictureError::TooDeep { .. })) => Err(limit),
        Err(error)
            if width
                .zip(height)
                .is_none_or(|(w, h)| w * h > MAIN_PICTURE * space.viewport.0 * space.viewport.1) =>
        {
            Err(PictureError::damaged(format!("a picture in it cannot be drawn ({error})")))
        }
        Err(_) => {
            account.doubt("embedded picture that could not be drawn");
            Ok(None)
        }
    }
}

fn decode(
    bytes: &[u8],
    properties: &mut Properties,
    space: Space,
    depth: usize,
    account: &mut Account,
) -> Result<Embedded, PictureError> {
    let (kind, stated) = (Kind::of(bytes)?, space.size(properties));
    match kind {
        Kind::Svg => {
            let viewport = (stated[0].unwrap_or(space.viewport.0), stated[1].unwrap_or(space.viewport.1));
            return super::tree(bytes, Some(Space { viewport, ..space }), depth + DEPTH, account)
                .map(|tree| Embedded::Drawing(tree.into()));
        }
        Kind::Pdf => return Err(PictureError::Unsupported("a PDF within an SVG".to_owned())),
        _ => {}
    }
    let (width, height) = kind.size(bytes)?;
    account.pixels.spend(check_size(width, height)? as f64)?;
    let stored = kind.stored(bytes)?;
    stored
        .flaw
        .map(Flaw::words)
        .or((!stored.stills.is_empty()).then_some(super::plain::MOVING))
        .into_iter()
        .for_each(|flaw| account.doubt(flaw));

    let image = stored.into_rgba();
    let own = [image.width(), image.height()].map(|side| side as f32);
    let size = match stated {
        [Some(width), height] => [width, height.unwrap_or(width * own[1] / own[0])],
        [None, Some(height)] => [height * own[0] / own[1], height],
        [None, None] => own,
    };
    properties.extend([("width", size[0].to_string()), ("height", size[1].to_string())]);
    Ok(Embedded::Pixels(image))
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
