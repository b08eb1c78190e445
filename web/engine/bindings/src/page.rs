//! The binding for one page of a file, with the ways to find figures on it.

use gridcount::{Answer, Corrections, Crop, Figures, Picture, Puzzle};
use wasm_bindgen::prelude::*;

use crate::counted::Counted;
use crate::preview::Preview;
use crate::question::{asking, question};

/// One page of a file: a picture, or a figure file. In its methods, a `crop` is X, Y, width and height, or empty for
/// the whole page.
#[wasm_bindgen]
pub struct Page(Puzzle);

/// The figures of a page, with the reasons why any saved corrections no longer apply.
#[wasm_bindgen(getter_with_clone)]
pub struct Found {
    pub figures: Vec<Counted>,
    pub lapsed: Vec<String>,
    #[wasm_bindgen(js_name = isEach)]
    pub is_each: bool,
}

#[wasm_bindgen]
impl Page {
    /// Makes a page from pixels that the browser decoded.
    #[wasm_bindgen(js_name = ofPixels)]
    pub fn of_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Puzzle::Picture(Picture::from_rgba(width, height, rgba)?)))
    }

    /// Shrinks the picture to at most `longest` pixels on a side. Returns `None` for a figure file.
    pub fn preview(&self, longest: u32) -> Option<Preview> {
        Preview::of(self.picture().ok()?, longest)
    }

    /// Whether its figures may be in another frame than the preview's.
    #[wasm_bindgen(js_name = isAnimated)]
    pub fn is_animated(&self) -> bool {
        matches!(&self.0, Puzzle::Picture(picture) if !picture.other_frames().is_empty())
    }

    /// Describes any damage to the file, which may explain a missing figure.
    pub fn flaw(&self) -> Option<String> {
        self.picture().ok()?.flaw().map(str::to_owned)
    }

    /// Reads and counts the main figure, or every figure, as the command does. Pass the `kind` to count if it is known,
    /// because some kinds need the lines that close no shape.
    pub fn read(&self, crop: &[u32], is_each: bool, kind: Option<String>) -> Result<Vec<Counted>, JsError> {
        let mut question = question();
        question.reading = kind.map_or(question.reading.clone(), |kind| asking(&kind).read_options());
        question.reading.crop = crop_of(crop);
        let page = self.0.answers(&question, if is_each { Figures::Each } else { Figures::Main }, [], 0)?;
        Ok(page.answers.into_iter().map(Counted::from).collect())
    }

    /// Reads the figures, and applies the `corrections` that were saved for the page of that `number`. `checksum` is
    /// that of the file.
    pub fn restore(&self, corrections: &str, number: usize, checksum: u32) -> Result<Found, JsError> {
        let corrections = Corrections::parse(corrections.as_bytes())?;
        let saved = || corrections.figures.iter().filter(|figure| figure.page == number);
        let is_each = self.picture().is_ok() && !saved().all(|figure| figure.is_main);
        let page = self.0.answers(
            &question(),
            if is_each { Figures::Each } else { Figures::Main },
            saved(),
            checksum,
        )?;
        Ok(Found {
            figures: page.answers.into_iter().map(Counted::from).collect(),
            lapsed: page.lapsed.into_iter().map(|(_, reason)| reason).collect(),
            is_each,
        })
    }

    /// Makes an empty figure, on which the user can trace the picture.
    pub fn blank(&self, crop: &[u32]) -> Result<Counted, JsError> {
        let mut question = question();
        question.reading.crop = crop_of(crop);
        Ok(Answer::blank(self.picture()?.clone(), &question).into())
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

fn crop_of(numbers: &[u32]) -> Option<Crop> {
    numbers.first_chunk().map(|&[x, y, width, height]| Crop::new(x, y, width, height))
}
