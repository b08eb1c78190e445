//! What a call is given to read: a file's bytes, or pixels.

use gridcount::{Cancel, Crop, Error, Picture, Puzzle, PuzzleFile, ReadOptions};

use crate::CallError;

/// One input.
pub struct Input {
    /// What the results call it, under `file`.
    pub name: String,
    /// Its content.
    pub data: InputData,
    /// Stops the work on it.
    pub cancel: Cancel,
}

/// The content of an [`Input`].
pub enum InputData {
    /// The bytes of a file of any type that the command reads.
    File(Vec<u8>),
    /// A picture that has already been decoded.
    Pixels {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// Red, green, blue and alpha bytes, row by row.
        rgba: Vec<u8>,
    },
}

/// An input whose pages can be decoded.
pub(crate) enum OpenInput {
    File(PuzzleFile),
    Pixels { picture: Picture, checksum: u32 },
}

impl InputData {
    pub(crate) fn open(self) -> Result<OpenInput, CallError> {
        match self {
            Self::File(bytes) => PuzzleFile::open(bytes).map(OpenInput::File).map_err(CallError::input),
            Self::Pixels { width, height, rgba } => {
                let checksum = gridcount::checksum(&rgba);
                let picture = Picture::from_rgba(width, height, rgba).map_err(CallError::input)?;
                Ok(OpenInput::Pixels { picture, checksum })
            }
        }
    }
}

impl OpenInput {
    pub(crate) fn page_count(&self) -> usize {
        match self {
            Self::File(file) => file.pages(),
            Self::Pixels { .. } => 1,
        }
    }

    pub(crate) fn is_document(&self) -> bool {
        matches!(self, Self::File(file) if file.is_pdf() || file.pages() > 1)
    }

    pub(crate) fn checksum(&self) -> u32 {
        match self {
            Self::File(file) => file.checksum(),
            Self::Pixels { checksum, .. } => *checksum,
        }
    }

    pub(crate) fn page(&self, number: usize) -> Result<Puzzle, Error> {
        match self {
            Self::File(file) => file.page(number),
            Self::Pixels { picture, .. } => Ok(Puzzle::Picture(picture.clone())),
        }
    }
}

/// The options for reading a picture, given the `crop` option as x, y, width and height.
pub(crate) fn read_options(crop: Option<[u32; 4]>, cancel: Cancel) -> Result<ReadOptions, CallError> {
    let mut options = ReadOptions::default();
    options.cancel = cancel;
    if let Some([x, y, width, height]) = crop {
        if width == 0 || height == 0 {
            return Err(CallError::option("crop: the width and height must be above 0"));
        }
        options.crop = Some(Crop::new(x, y, width, height));
    }
    Ok(options)
}

/// Refuses a crop that lies outside the picture. That is a mistake to report, and not a case of "no figure".
pub(crate) fn check_crop(options: &ReadOptions, picture: &Picture) -> Result<(), CallError> {
    let (width, height) = (picture.width(), picture.height());
    if options.crop.is_some_and(|crop| crop.misses(picture)) {
        return Err(CallError::Option(format!(
            "crop lies outside the picture, which is {width}×{height} pixels"
        )));
    }
    Ok(())
}
