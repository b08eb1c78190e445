//! Decodes only the commonest file types, for programs that must be small.

use super::{Kind, Picture, PictureError, check_size, common, jpeg};

impl Picture {
    /// Like [`Picture::decode`], but only for JPEG, PNG, WebP, GIF and BMP. Returns `None` for the other types.
    ///
    /// A program that calls only this links none of the large decoders, which matters in a web page.
    ///
    /// # Errors
    ///
    /// As for [`Picture::decode`].
    pub fn decode_common(bytes: &[u8]) -> Result<Option<Self>, PictureError> {
        let picture = match Kind::of(bytes)? {
            Kind::Jpeg => {
                let (width, height) = jpeg::size(bytes)?;
                check_size(width, height)?;
                jpeg::picture(bytes)?
            }
            Kind::Common(format) => {
                let (width, height) = common::size(bytes, format)?;
                check_size(width, height)?;
                common::decode(bytes, format)?.into_picture()?
            }
            _ => return Ok(None),
        };
        Ok(Some(picture))
    }
}
