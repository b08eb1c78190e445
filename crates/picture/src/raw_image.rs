//! The output of every decoder, and the steps that turn it into a [`Picture`]: flatten, stretch and rotate.

use image::{DynamicImage, RgbaImage};

use super::{Flaw, Metadata, PageText, Picture, PictureError, Pixels, check_size, flatten, orient, scale};

/// Decoded pixels as the file holds them: possibly transparent, not square, or rotated.
pub(super) struct RawImage {
    pub image: DynamicImage,
    pub metadata: Metadata,
    /// See [`Picture::flaw`].
    pub flaw: Option<Flaw>,
    /// Something that was assumed or skipped in decoding, in words for the user.
    pub note: Option<String>,
    /// Other frames of an animation that may be the one to read.
    pub other_frames: Vec<RawImage>,
    pub page_text: PageText,
}

impl RawImage {
    pub fn new(image: impl Into<DynamicImage>, metadata: Metadata) -> Self {
        Self {
            image: image.into(),
            metadata,
            flaw: None,
            note: None,
            other_frames: Vec::new(),
            page_text: PageText::default(),
        }
    }

    /// Returns the upright pixels, keeping their transparency.
    pub fn into_rgba(self) -> RgbaImage {
        let mut image = self.image;
        image.apply_orientation(self.metadata.orientation);
        image.into_rgba8()
    }

    /// Makes the pixels opaque, square and upright, in the other frames too.
    pub fn into_picture(self) -> Result<Picture, PictureError> {
        let Self { image, metadata, flaw, note, other_frames, page_text } = self;
        check_size(image.width(), image.height())?;
        let (mut rgb, mut notes) = (flatten::opaque(image), Vec::from_iter(note));
        if let Some([x_factor, y_factor]) = metadata.stretch() {
            let stretched_side = |side: u32, factor: f64| (f64::from(side) * factor).round() as u32;
            let (width, height) =
                (stretched_side(rgb.width(), x_factor), stretched_side(rgb.height(), y_factor));
            check_size(width, height)?;
            rgb = scale::stretched(&rgb, width, height).unwrap_or(rgb);
            let factor = x_factor * y_factor;
            notes.push(format!(
                "the file's pixels are not square, so the picture was stretched by {factor:.2}"
            ));
        }
        Ok(Picture {
            focal_length: metadata.focal_length,
            notes,
            flaw,
            page_text: page_text.into(),
            other_frames: other_frames.into_iter().map(Self::into_picture).collect::<Result<_, _>>()?,
            ..Picture::new(Pixels::Full(orient::upright(rgb, metadata.orientation)))
        })
    }
}
