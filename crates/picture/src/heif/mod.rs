//! HEIC and AVIF. heifer reads their common container and HEIC's codec; [`av1`] reads AVIF's.

#[cfg_attr(target_arch = "wasm32", path = "no_av1.rs")]
mod av1;
mod sequence;

use heifer::color::ColorParams;
use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{self as container, HeifFile, ItemId};
use image::metadata::Orientation;
use image::{DynamicImage, RgbImage, RgbaImage, imageops};

use super::{Picture, PictureError, Stored, Tags, animation, check_size};
use av1::Decoder;

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    let file = HeifFile::parse(bytes).map_err(explain)?;
    file.image_size(file.primary_id)
        .map_err(explain)?
        .ok_or_else(|| PictureError::damaged("it states no size"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    let file = HeifFile::parse(bytes).map_err(explain)?;
    // The container does the turning; EXIF only repeats it.
    let tags = Tags::read(file.exif(file.primary_id).ok().flatten(), size(bytes)?);
    let tags = Tags { orientation: Orientation::NoTransforms, density: density(&file), ..tags };
    if !file.items.iter().any(|item| item.item_type.0 == *b"av01") {
        return Ok(Stored::new(heic(bytes)?, tags));
    }
    match sequence::tracks(bytes).filter(|(colours, _)| colours.len() > 1) {
        Some((colours, alphas)) => animated(&file, size(bytes)?, colours, alphas.unwrap_or_default(), tags),
        None => Ok(Stored::new(avif(&file)?, tags)),
    }
}

/// Of the picture as it is shown.
fn density(file: &HeifFile) -> Option<[f64; 2]> {
    let (mut density, mut is_turned) = (None, false);
    for property in file.item_properties(file.primary_id).ok()? {
        match property {
            Property::Unknown(kind, spacing) if kind.0 == *b"pasp" => {
                density = spacing
                    .as_chunks()
                    .0
                    .first_chunk()
                    .map(|s| s.map(|n| 1.0 / f64::from(u32::from_be_bytes(n))));
            }
            Property::Rotation(quarters) => is_turned = quarters % 2 == 1,
            _ => {}
        }
    }
    density.map(|[across, down]| if is_turned { [down, across] } else { [across, down] })
}

fn heic(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let options =
        heifer::Options { max_threads: rayon::current_num_threads(), max_pixels: Picture::MAX_PIXELS };
    let image = heifer::decode_rgba8(bytes, &options).map_err(|error| match error {
        heifer::Error::Container(cause) => explain(cause),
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

fn avif(file: &HeifFile) -> Result<RgbaImage, PictureError> {
    let alpha = file.referencing_items(file.primary_id, b"auxl").into_iter().find(|&id| is_alpha(file, id));
    shown(file, tiled(file, file.primary_id)?, alpha.map(|id| tiled(file, id)).transpose()?)
}

fn animated(
    file: &HeifFile,
    size: (u32, u32),
    colours: Vec<sequence::Sample>,
    alphas: Vec<sequence::Sample>,
    tags: Tags,
) -> Result<Stored, PictureError> {
    let (mut colour_decoder, mut alpha_decoder) = (Decoder::new(size)?, Decoder::new(size)?);
    let (stated, mut alphas) = (stated_colour(file, file.primary_id), alphas.into_iter());
    let frames = colours.into_iter().map(|sample| {
        let colour = colour_decoder.decode(sample.data.to_vec(), stated)?;
        let alpha =
            alphas.next().map(|sample| alpha_decoder.decode(sample.data.to_vec(), None)).transpose()?;
        Ok((shown(file, colour, alpha)?, sample.duration.into()))
    });
    animation::stills(frames, tags)
}

/// A frame with its transparency, cut and turned as the container asks.
fn shown(file: &HeifFile, mut rgba: RgbaImage, alpha: Option<RgbaImage>) -> Result<RgbaImage, PictureError> {
    for (pixel, alpha) in rgba.pixels_mut().zip(alpha.iter().flat_map(RgbaImage::pixels)) {
        pixel[3] = alpha[0];
    }
    let mut image = DynamicImage::from(rgba);
    for property in file.item_properties(file.primary_id).map_err(explain)? {
        match *property {
            Property::CleanAperture { width, height, horiz_offset, vert_offset } => {
                let (left, width) = aperture(image.width(), width, horiz_offset);
                let (top, height) = aperture(image.height(), height, vert_offset);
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

/// The start and length of what is shown of a side. Its length and its offset from the middle are fractions.
fn aperture(side: u32, length: (u32, u32), offset: (i32, u32)) -> (u32, u32) {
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
fn tiled(file: &HeifFile, id: ItemId) -> Result<RgbaImage, PictureError> {
    if file.item(id).map_err(explain)?.item_type.0 != *b"grid" {
        return frame(file, id);
    }
    let grid = file.grid(id).map_err(explain)?;
    check_size(grid.output_width, grid.output_height)?;
    let (tiles, columns) = (file.referenced_items(id, b"dimg"), i64::from(grid.columns));
    if tiles.len() as i64 != i64::from(grid.rows) * columns {
        return Err(PictureError::damaged("some of its tiles are missing"));
    }
    let mut whole = RgbaImage::new(grid.output_width, grid.output_height);
    for (index, &id) in (0..).zip(tiles) {
        let tile = frame(file, id)?;
        let (x, y) = (index % columns * i64::from(tile.width()), index / columns * i64::from(tile.height()));
        imageops::replace(&mut whole, &tile, x, y);
    }
    Ok(whole)
}

fn frame(file: &HeifFile, id: ItemId) -> Result<RgbaImage, PictureError> {
    let size = file.image_size(file.primary_id).map_err(explain)?.unwrap_or_default();
    Decoder::new(size)?.decode(file.item_data(id).map_err(explain)?.into_owned(), stated_colour(file, id))
}

fn stated_colour(file: &HeifFile, id: ItemId) -> Option<ColorParams> {
    file.item_properties(id).ok()?.find_map(|property| match *property {
        Property::Color(ColorInfo::Nclx { matrix, full_range, .. }) => {
            Some(ColorParams { matrix, full_range })
        }
        _ => None,
    })
}

fn explain(error: container::Error) -> PictureError {
    match error {
        container::Error::UnexpectedEof => PictureError::Truncated,
        _ => PictureError::damaged(error),
    }
}
