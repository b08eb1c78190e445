//! For the web page's first download, which has room for the small decoders only.

use super::{Flaw, Kind, Picture, PictureError, check_size, common, jpeg};

/// As [`Picture::decode`], for a JPEG, PNG, WebP, GIF or BMP file. None for any other picture.
pub fn decode_plain(bytes: &[u8]) -> Result<Option<Picture>, PictureError> {
    let fits = |(width, height)| check_size(width, height);
    let picture = match Kind::of(bytes)? {
        Kind::Jpeg => fits(jpeg::size(bytes)?).and_then(|_| jpeg::picture(bytes))?,
        Kind::Common(format) => {
            fits(common::size(bytes, format)?).and_then(|_| common::decode(bytes, format))?.into_picture()?
        }
        _ => return Ok(None),
    };
    Ok(Some(picture))
}

/// Whether a reading of it may be of another frame.
pub fn is_animated(picture: &Picture) -> bool {
    !picture.stills.is_empty()
}

/// The width and the RGBA rows of `picture`, halved until no side has more than `longest` pixels.
pub fn preview(picture: &Picture, longest: u32) -> Option<(u32, Vec<u8>)> {
    let shrink = picture.width().max(picture.height()).div_ceil(longest).next_power_of_two();
    let rgb = picture.scaled(picture.bounds(), 1.0 / f64::from(shrink))?;
    let rgba =
        Vec::from_iter(rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
    Some((rgb.width(), rgba.into_flattened()))
}

/// Whether its file is at fault for its flaw.
pub fn is_damaged(picture: &Picture) -> bool {
    matches!(picture.flaw, Some(Flaw::Damage(_)))
}
