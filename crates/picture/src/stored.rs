//! Pixels as a file holds them, and the steps from there to a [`Picture`].

use image::{DynamicImage, RgbaImage};

use super::{Flaw, Picture, PictureError, Pixels, Tags, Writing, check_size, flatten, orient, scale};

/// Perhaps transparent, perhaps oblong, perhaps on their side.
pub(super) struct Stored {
    pub image: DynamicImage,
    pub tags: Tags,
    /// See [`Picture::flaw`].
    pub flaw: Option<Flaw>,
    pub note: Option<String>,
    /// Other frames of an animation that may be the one to read.
    pub stills: Vec<Stored>,
    pub writing: Writing,
}

impl Stored {
    pub fn new(image: impl Into<DynamicImage>, tags: Tags) -> Self {
        Self {
            image: image.into(),
            tags,
            flaw: None,
            note: None,
            stills: Vec::new(),
            writing: Writing::default(),
        }
    }

    /// Upright, and as transparent as it was.
    pub fn into_rgba(self) -> RgbaImage {
        let mut image = self.image;
        image.apply_orientation(self.tags.orientation);
        image.into_rgba8()
    }

    pub fn into_picture(self) -> Result<Picture, PictureError> {
        let Self { image, tags, flaw, note, stills, writing } = self;
        check_size(image.width(), image.height())?;
        let (mut rgb, mut notes) = (flatten::opaque(image), Vec::from_iter(note));
        if let Some([across, down]) = tags.stretch() {
            let grown = |side: u32, factor: f64| (f64::from(side) * factor).round() as u32;
            let (width, height) = (grown(rgb.width(), across), grown(rgb.height(), down));
            check_size(width, height)?;
            rgb = scale::stretched(&rgb, width, height).unwrap_or(rgb);
            let factor = across * down;
            notes.push(format!(
                "the file's pixels are not square, so the picture was stretched by {factor:.2}"
            ));
        }
        Ok(Picture {
            focal_length: tags.focal_length,
            notes,
            flaw,
            writing: writing.into(),
            stills: stills.into_iter().map(Self::into_picture).collect::<Result<_, _>>()?,
            ..Picture::new(Pixels::Whole(orient::upright(rgb, tags.orientation)))
        })
    }
}
