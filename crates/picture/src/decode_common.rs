//! Decodes only the commonest file types, for programs that must be small.

use super::{FileType, Picture, PictureError, check_size, jpeg, simple_formats};

impl Picture {
    /// Like [`Picture::decode`], but only for JPEG, PNG, WebP, GIF and BMP. Returns `None` for the other types.
    ///
    /// A program that calls only this links none of the large decoders, which matters in a web page.
    ///
    /// # Errors
    ///
    /// As for [`Picture::decode`].
    pub fn decode_common(bytes: &[u8]) -> Result<Option<Self>, PictureError> {
        let picture = match FileType::detect(bytes)? {
            FileType::Jpeg => {
                let (width, height) = jpeg::size(bytes)?;
                check_size(width, height)?;
                jpeg::picture(bytes)?
            }
            FileType::Simple(format) => {
                let (width, height) = simple_formats::size(bytes, format)?;
                check_size(width, height)?;
                simple_formats::decode(bytes, format)?.into_picture()?
            }
            _ => return Ok(None),
        };
        Ok(Some(picture))
    }
}
