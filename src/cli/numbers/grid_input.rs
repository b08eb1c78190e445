//! Reads a grid of numbers from the bytes of a picture or a text file.

use gridcount::numbers::{NumberGrid, NumberReading, read_numbers};
use gridcount::{Crop, Picture, PictureError, ReadOptions};
use gridcount_picture::as_text;

use crate::cli::avif_check;
use crate::cli::options::crop;

/// What an input turned out to hold.
pub enum GridInput {
    Text(NumberGrid),
    Picture(NumberReading),
    /// A picture in which no grid was found.
    NoGrid,
}

impl GridInput {
    pub fn read(bytes: &[u8], crop: Option<Crop>) -> Result<Self, String> {
        avif_check::check(bytes)?;
        let picture = match Picture::decode(bytes) {
            Err(PictureError::Unknown) if let Some(text) = as_text(bytes) => {
                return NumberGrid::parse(&text).map(Self::Text).map_err(|error| error.to_string());
            }
            picture => picture.map_err(|error| error.to_string())?,
        };
        crop::check(crop, &picture)?;
        let mut options = ReadOptions::default();
        options.crop = crop;
        let numbers =
            gridcount::read(&picture, &options).and_then(|reading| read_numbers(&picture, &reading));
        Ok(numbers.map_or(Self::NoGrid, Self::Picture))
    }

    pub fn grid(&self) -> Option<&NumberGrid> {
        match self {
            Self::Text(grid) => Some(grid),
            Self::Picture(numbers) => Some(numbers.grid()),
            Self::NoGrid => None,
        }
    }
}
