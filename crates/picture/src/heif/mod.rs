//! Decodes HEIC and AVIF files, still or animated, into a [`RawImage`].
//!
//! Both use the HEIF container. The heifer crate reads the container and HEIC's codec; [`av1`] decodes AVIF's codec,
//! and [`sequence`] finds the frames of an animation.

#[cfg_attr(target_arch = "wasm32", path = "no_av1.rs")]
mod av1;
mod sequence;

use heifer::color::ColorParams;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{self as container, HeifFile, ItemId};
use image::metadata::Orientation;
use image::{DynamicImage, RgbImage, RgbaImage, imageops};

use super::{Metadata, Picture, PictureError, RawImage, animation, check_size};
use av1::Decoder;

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    let file = HeifFile::parse(bytes).map_err(convert_error)?;
    file.image_size(file.primary_id)
        .map_err(convert_error)?
        .ok_or_else(|| PictureError::damaged("its width and height are missing"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<RawImage, PictureError> {
    let file = HeifFile::parse(bytes).map_err(convert_error)?;
    // The container's own properties rotate the picture; EXIF only repeats them.
    let metadata = Metadata::read(file.exif(file.primary_id).ok().flatten(), size(bytes)?);
    let metadata = Metadata { orientation: Orientation::NoTransforms, density: density(&file), ..metadata };
    if !file.items.iter().any(|item| item.item_type.0 == *b"av01") {
        return Ok(RawImage::new(decode_heic(bytes)?, metadata));
    }
    match sequence::tracks(bytes).filter(|(colours, _)| colours.len() > 1) {
        Some((colours, alphas)) => {
            decode_animated_avif(&file, size(bytes)?, colours, alphas.unwrap_or_default(), metadata)
        }
        None => Ok(RawImage::new(decode_still_avif(&file)?, metadata)),
    }
}

/// Returns the relative pixel density along each axis, after rotation.
fn density(file: &HeifFile) -> Option<[f64; 2]> {
    let (mut density, mut swaps_axes) = (None, false);
    for property in file.item_properties(file.primary_id).ok()? {
        match property {
            Property::Unknown(kind, spacing) if kind.0 == *b"pasp" => {
                let pixel_size: Option<&[[u8; 4]; 2]> = spacing.as_chunks().0.first_chunk();
                density = pixel_size.map(|sides| sides.map(|side| 1.0 / f64::from(u32::from_be_bytes(side))));
            }
            Property::Rotation(quarters) => swaps_axes = quarters % 2 == 1,
            _ => {}
        }
    }
    density.map(|[x, y]| if swaps_axes { [y, x] } else { [x, y] })
}

fn decode_heic(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let options =
        heifer::Options { max_threads: rayon::current_num_threads(), max_pixels: Picture::MAX_PIXELS };
    let image = heifer::decode_rgba8(bytes, &options).map_err(|error| match error {
        heifer::Error::Container(cause) => convert_error(cause),
        heifer::Error::Unsupported(feature) => PictureError::Unsupported(feature),
        _ => PictureError::damaged(error),
    })?;
    let (width, height) = (image.width, image.height);
    let image = match image.has_alpha {
        true => RgbaImage::from_raw(width, height, image.data).map(DynamicImage::from),
        false => RgbImage::from_raw(width, height, image.into_rgb8()).map(DynamicImage::from),
    };
    image.ok_or(PictureError::Truncated)
}

fn decode_still_avif(file: &HeifFile) -> Result<RgbaImage, PictureError> {
    let alpha = file.referencing_items(file.primary_id, b"auxl").into_iter().find(|&id| is_alpha(file, id));
    let colour = decode_item(file, file.primary_id)?;
    let alpha = alpha.map(|id| decode_item(file, id)).transpose()?;
    apply_alpha_and_transforms(file, colour, alpha)
}

fn decode_animated_avif(
    file: &HeifFile,
    size: (u32, u32),
    colours: Vec<sequence::Sample>,
    alphas: Vec<sequence::Sample>,
    metadata: Metadata,
) -> Result<RawImage, PictureError> {
    let (mut colour_decoder, mut alpha_decoder) = (Decoder::new(size)?, Decoder::new(size)?);
    let (colour_params, mut alphas) = (container_colour(file, file.primary_id), alphas.into_iter());
    let frames = colours.into_iter().map(|sample| {
        let colour = colour_decoder.decode(sample.data.to_vec(), colour_params)?;
        let alpha =
            alphas.next().map(|sample| alpha_decoder.decode(sample.data.to_vec(), None)).transpose()?;
        Ok((apply_alpha_and_transforms(file, colour, alpha)?, sample.duration.into()))
    });
    animation::pick_frames(frames, metadata)
}

/// Adds the alpha channel to a frame, then crops, rotates and mirrors it as the container asks.
fn apply_alpha_and_transforms(
    file: &HeifFile,
    mut rgba: RgbaImage,
    alpha: Option<RgbaImage>,
) -> Result<RgbaImage, PictureError> {
    for (pixel, alpha) in rgba.pixels_mut().zip(alpha.iter().flat_map(RgbaImage::pixels)) {
        pixel[3] = alpha[0];
    }
    let mut image = DynamicImage::from(rgba);
    for property in file.item_properties(file.primary_id).map_err(convert_error)? {
        match *property {
            Property::CleanAperture { width, height, horiz_offset, vert_offset } => {
                let (left, width) = clean_aperture_range(image.width(), width, horiz_offset);
                let (top, height) = clean_aperture_range(image.height(), height, vert_offset);
                image = image.crop_imm(left, top, width, height);
            }
            Property::Rotation(1) => image.apply_orientation(Orientation::Rotate270),
            Property::Rotation(2) => image.apply_orientation(Orientation::Rotate180),
            Property::Rotation(3) => image.apply_orientation(Orientation::Rotate90),
            Property::Mirror(true) => image.apply_orientation(Orientation::FlipVertical),
            Property::Mirror(false) => image.apply_orientation(Orientation::FlipHorizontal),
            _ => {}
        }
    }
    Ok(image.into_rgba8())
}

/// Returns the start and length of the visible part of one side, in pixels. The `length`, and the `offset` from the
/// middle, are given as (numerator, denominator).
fn clean_aperture_range(side: u32, length: (u32, u32), offset: (i32, u32)) -> (u32, u32) {
    let (length, offset) =
        (f64::from(length.0) / f64::from(length.1), f64::from(offset.0) / f64::from(offset.1));
    ((offset + (f64::from(side) - length) / 2.0).round() as u32, length.round() as u32)
}

fn is_alpha(file: &HeifFile, id: ItemId) -> bool {
    let says_alpha =
        |property: &Property| matches!(property, Property::AuxiliaryType(urn) if urn.ends_with(":alpha"));
    file.item_properties(id).is_ok_and(|mut properties| properties.any(says_alpha))
}

/// Decodes an item that is one AV1 frame, or a grid of them.
fn decode_item(file: &HeifFile, id: ItemId) -> Result<RgbaImage, PictureError> {
    if file.item(id).map_err(convert_error)?.item_type.0 != *b"grid" {
        return decode_frame(file, id);
    }
    let grid = file.grid(id).map_err(convert_error)?;
    check_size(grid.output_width, grid.output_height)?;
    let (tiles, columns) = (file.referenced_items(id, b"dimg"), i64::from(grid.columns));
    if tiles.len() as i64 != i64::from(grid.rows) * columns {
        return Err(PictureError::damaged("some of its tiles are missing"));
    }
    let mut canvas = RgbaImage::new(grid.output_width, grid.output_height);
    for (index, &id) in (0..).zip(tiles) {
        let tile = decode_frame(file, id)?;
        let (x, y) = (index % columns * i64::from(tile.width()), index / columns * i64::from(tile.height()));
        imageops::replace(&mut canvas, &tile, x, y);
    }
    Ok(canvas)
}

fn decode_frame(file: &HeifFile, id: ItemId) -> Result<RgbaImage, PictureError> {
    let size = file.image_size(file.primary_id).map_err(convert_error)?.unwrap_or_default();
    Decoder::new(size)?
        .decode(file.item_data(id).map_err(convert_error)?.into_owned(), container_colour(file, id))
}

/// Returns the colour matrix and range that the container gives for an item, if any.
fn container_colour(file: &HeifFile, id: ItemId) -> Option<ColorParams> {
    file.item_properties(id).ok()?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { matrix, full_range, .. }) => {
            Some(ColorParams { matrix, full_range })
        }
        _ => None,
    })
}

fn convert_error(error: container::Error) -> PictureError {
    match error {
        container::Error::UnexpectedEof => PictureError::Truncated,
        _ => PictureError::damaged(error),
    }
}
