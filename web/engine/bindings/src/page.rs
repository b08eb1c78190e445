//! One page of a file, and the ways to find figures on it.

use gridcount::{Answer, Crop, Picture, Puzzle, Question, ReadError, internal};
use wasm_bindgen::prelude::*;

use crate::counted::{Counted, question};

/// A picture, or a figure file. A `crop` is X, Y, width and height, or empty for the whole.
#[wasm_bindgen]
pub struct Page(Puzzle);

/// Rows of red, green, blue and alpha bytes, and the size of the picture that they stand for.
#[wasm_bindgen]
pub struct Preview {
    rgba: Vec<u8>,
    pub columns: u32,
    pub width: u32,
    pub height: u32,
}

impl Preview {
    pub(crate) fn of(picture: &Picture, longest: u32) -> Option<Self> {
        let (columns, rgba) = internal::preview(picture, longest)?;
        Some(Self { rgba, columns, width: picture.width(), height: picture.height() })
    }
}

#[wasm_bindgen]
impl Preview {
    #[wasm_bindgen(js_name = intoPixels)]
    pub fn into_pixels(self) -> Vec<u8> {
        self.rgba
    }
}

#[wasm_bindgen]
impl Page {
    /// Of pixels that the browser decoded.
    #[wasm_bindgen(js_name = ofPixels)]
    pub fn of_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Puzzle::Picture(Picture::from_rgba(width, height, rgba)?)))
    }

    /// The picture with at most `longest` pixels to a side. None for a figure file.
    pub fn preview(&self, longest: u32) -> Option<Preview> {
        Preview::of(self.picture().ok()?, longest)
    }

    /// Whether its figures may be in another frame than the preview's.
    #[wasm_bindgen(js_name = isAnimated)]
    pub fn is_animated(&self) -> bool {
        matches!(&self.0, Puzzle::Picture(picture) if internal::is_animated(picture))
    }

    /// Why a figure may be missing from it.
    pub fn flaw(&self) -> Option<String> {
        self.picture().ok()?.flaw().map(str::to_owned)
    }

    /// The figure that the command answers, if there is one.
    pub fn main(&self, crop: &[u32]) -> Result<Option<Counted>, JsError> {
        let question = cropped(crop);
        if let Puzzle::Figure(figure) = &self.0 {
            return Ok(Some(Answer::from_figure(figure.clone(), &question).into()));
        }
        let picture = self.picture()?;
        match gridcount::try_read(picture, &question.reading) {
            Err(ReadError::NoFigure) => Ok(None),
            reading => Ok(Some(Answer::from_reading(picture.clone(), reading?, &question).into())),
        }
    }

    /// The figures that `--each` answers.
    pub fn each(&self, crop: &[u32]) -> Result<Vec<Counted>, JsError> {
        let (picture, question) = (self.picture()?, cropped(crop));
        let answer = |reading| Answer::from_reading(picture.clone(), reading, &question).into();
        match gridcount::read_each(picture, &question.reading) {
            Err(ReadError::NoFigure) => Ok(Vec::new()),
            readings => Ok(readings?.into_iter().map(answer).collect()),
        }
    }

    /// An empty figure, to trace the picture with.
    pub fn blank(&self) -> Result<Counted, JsError> {
        Ok(Answer::blank(self.picture()?.clone(), &question()).into())
    }
}

impl Page {
    pub fn picture(&self) -> Result<&Picture, JsError> {
        match &self.0 {
            Puzzle::Picture(picture) => Ok(picture),
            _ => Err(JsError::new("this figure has no picture")),
        }
    }
}

impl From<Puzzle> for Page {
    fn from(puzzle: Puzzle) -> Self {
        Self(puzzle)
    }
}

fn cropped(crop: &[u32]) -> Question {
    let mut question = question();
    question.reading.crop = crop.first_chunk().map(|&[x, y, width, height]| Crop::new(x, y, width, height));
    question
}
