//! The pictures in a drawing. resvg trusts their stated type, knows few types, and hides their damage, so they are
//! decoded here like any other file.

use data_url::DataUrl;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, RgbaImage};
use pic_scale::{ImageStore, ImageStoreMut, ResamplingFunction, Scaler};
use resvg::usvg::ImageKind;

use super::space::Space;
use super::style::Properties;
use super::{Account, PictureError};
use crate::picture::{Flaw, Kind, check_size};

/// A drawing is refused for a damaged picture that covers this share of it. A smaller one is mostly a logo.
const MAIN_PICTURE: f32 = 0.25;
/// A picture is shrunk first if it has this many pixels across one of the drawing's. resvg would skip some of them, and
/// with them thin lines.
const CROWDED: f32 = 1.5;
/// Each embedded drawing counts as so many elements within each other.
const DEPTH: usize = 25;

/// The picture at an address, unless it cannot be shown. The element's `properties` are given its size.
pub fn picture(
    address: &str,
    properties: &mut Properties,
    space: Space,
    depth: usize,
    account: &mut Account,
) -> Result<Option<ImageKind>, PictureError> {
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
) -> Result<ImageKind, PictureError> {
    let (kind, stated) = (Kind::of(bytes)?, space.size(properties));
    match kind {
        Kind::Svg => {
            let viewport = (stated[0].unwrap_or(space.viewport.0), stated[1].unwrap_or(space.viewport.1));
            return super::tree(bytes, Some(Space { viewport, ..space }), depth + DEPTH, account)
                .map(ImageKind::SVG);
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
    let (across, down) = space.transform.get_scale();
    let scale = (size[0] / own[0]).max(size[1] / own[1]) * across.max(down);
    let mut file = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up);
    shrunk(image, scale).write_with_encoder(encoder).map_err(PictureError::damaged)?;
    Ok(ImageKind::PNG(file.into()))
}

fn shrunk(image: RgbaImage, scale: f32) -> DynamicImage {
    let small = || {
        let [width, height] =
            [image.width(), image.height()].map(|side| (side as f32 * scale).round().max(1.0) as usize);
        let source =
            ImageStore::<u8, 4>::from_slice(&image, image.width() as usize, image.height() as usize).ok()?;
        let mut small = ImageStoreMut::<u8, 4>::alloc(width, height);
        let plan =
            Scaler::new(ResamplingFunction::Bilinear).plan_rgba_resampling(source.size(), small.size(), true);
        plan.ok()?.resample(&source, &mut small).ok()?;
        RgbaImage::from_raw(width as u32, height as u32, small.as_bytes().to_vec())
    };
    (scale * CROWDED < 1.0).then(small).flatten().unwrap_or(image).into()
}
