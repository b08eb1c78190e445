//! Decodes a file as a [`Puzzle`], which is a picture or a figure file. The content decides which, and not the name.

use crate::vision::ReadError;
use gridcount_figure::{Figure, FigureError};
use gridcount_picture::as_text;
use gridcount_picture::{Picture, PictureError};

/// What a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Puzzle {
    /// A picture, in which a figure has yet to be found.
    Picture(Picture),
    /// A figure, from JSON or from a typed grid.
    Figure(Figure),
}

/// Why there is no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file is not a picture that can be read.
    #[error(transparent)]
    Picture(#[from] PictureError),
    /// The file is text that is not a figure, or its figure is too large to count.
    #[error("{}{}", if *.0 == FigureError::NotAFigure { "not a picture, and " } else { "" }, .0)]
    Figure(FigureError),
    /// The file is sound, but no figure was found in it.
    #[error("no figure found")]
    NoFigure,
    /// The work was stopped through [`ReadOptions::cancel`](crate::ReadOptions::cancel).
    #[error("the reading was cancelled")]
    Cancelled,
}

// Not `#[from]`, which would make the cause a source too, and so repeat it in a chain of errors.
impl From<FigureError> for Error {
    fn from(error: FigureError) -> Self {
        Self::Figure(error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::NoFigure => Self::NoFigure,
            ReadError::Cancelled => Self::Cancelled,
            ReadError::Figure(error) => Self::Figure(error),
        }
    }
}

impl Puzzle {
    /// Decodes a picture or parses a figure file, whichever the bytes are.
    ///
    /// # Errors
    ///
    /// The bytes are neither, or they are a figure file with nothing in it.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        match Picture::decode(bytes) {
            Err(PictureError::Unknown) => Self::parse_figure(bytes),
            picture => Ok(Self::Picture(picture?)),
        }
    }

    /// Like [`Puzzle::decode`], but with the few decoders of [`Picture::decode_common`]. Returns `None` for a picture
    /// that needs another.
    ///
    /// # Errors
    ///
    /// As for [`Puzzle::decode`].
    pub fn decode_common(bytes: &[u8]) -> Result<Option<Self>, Error> {
        match Picture::decode_common(bytes) {
            Err(PictureError::Unknown) => Self::parse_figure(bytes).map(Some),
            picture => Ok(picture?.map(Self::Picture)),
        }
    }

    fn parse_figure(bytes: &[u8]) -> Result<Self, Error> {
        let text = as_text(bytes).ok_or(PictureError::Unknown)?;
        let figure = Figure::parse(&text)?;
        if figure.is_empty() { Err(Error::NoFigure) } else { Ok(Self::Figure(figure)) }
    }
}
