//! HEIC and AVIF. heifer reads their common container and HEIC's codec; [`av1`] reads AVIF's.

use heifer::heifer_isobmff::boxes::Property;
use heifer::heifer_isobmff::{self as container, HeifFile, ItemId};
use image::metadata::Orientation;
use image::{DynamicImage, RgbImage, RgbaImage, imageops};

use super::{Picture, PictureError, Stored, Tags, av1, check_size};

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32), PictureError> {
    let file = HeifFile::parse(bytes).map_err(explain)?;
    file.image_size(file.primary_id)
        .map_err(explain)?
        .ok_or_else(|| PictureError::damaged("it states no size"))
}

pub(super) fn decode(bytes: &[u8]) -> Result<Stored, PictureError> {
    let file = HeifFile::parse(bytes).map_err(explain)?;
    let is_avif = file.items.iter().any(|item| item.item_type.0 == *b"av01");
    let image = if is_avif { avif(&file)? } else { heic(bytes)? };
    let tags = Tags::read(file.exif(file.primary_id).ok().flatten(), (image.width(), image.height()));
    // The container has done the turning; EXIF only repeats it.
    Ok(Stored { image, tags: Tags { orientation: Orientation::NoTransforms, ..tags } })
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

fn avif(file: &HeifFile) -> Result<DynamicImage, PictureError> {
    let mut rgba = tiled(file, file.primary_id)?;
    if let Some(id) =
        file.referencing_items(file.primary_id, b"auxl").into_iter().find(|&id| is_alpha(file, id))
    {
        for (pixel, alpha) in rgba.pixels_mut().zip(tiled(file, id)?.pixels()) {
            pixel[3] = alpha[0];
        }
    }
    let mut image = DynamicImage::from(rgba);
    for property in file.item_properties(file.primary_id).map_err(explain)? {
        image.apply_orientation(match property {
            Property::Rotation(1) => Orientation::Rotate270,
            Property::Rotation(2) => Orientation::Rotate180,
            Property::Rotation(3) => Orientation::Rotate90,
            Property::Mirror(true) => Orientation::FlipVertical,
            Property::Mirror(false) => Orientation::FlipHorizontal,
            _ => Orientation::NoTransforms,
        });
    }
    Ok(image)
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
    let stated_colour = file.item_properties(id).map_err(explain)?.find_map(|property| match *property {
        Property::Color(container::boxes::ColorInfo::Nclx { matrix, full_range, .. }) => {
            Some(heifer::color::ColorParams { matrix, full_range })
        }
        _ => None,
    });
    av1::decode(file.item_data(id).map_err(explain)?.into_owned(), stated_colour)
}

fn explain(error: container::Error) -> PictureError {
    match error {
        container::Error::UnexpectedEof => PictureError::Truncated,
        _ => PictureError::damaged(error),
    }
}
