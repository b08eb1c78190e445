//! One page of a file, and the ways to find figures on it.

use gridcount::{Answer, Corrections, Crop, Figures, Picture, Puzzle};
use wasm_bindgen::prelude::*;

use crate::counted::{Counted, asking, question};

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

/// The figures of a page, and why some saved ones are not among them.
#[wasm_bindgen(getter_with_clone)]
pub struct Found {
    pub figures: Vec<Counted>,
    pub lapsed: Vec<String>,
    #[wasm_bindgen(js_name = isEach)]
    pub is_each: bool,
}

impl Preview {
    pub(crate) fn of(picture: &Picture, longest: u32) -> Option<Self> {
        let small = picture.preview(longest)?;
        let (pixels, _) = small.pixels().as_chunks();
        let rgba: Vec<_> = pixels.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect();
        let (columns, width, height) = (small.width(), picture.width(), picture.height());
        Some(Self { rgba: rgba.into_flattened(), columns, width, height })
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
        matches!(&self.0, Puzzle::Picture(picture) if !picture.other_frames().is_empty())
    }

    /// Why a figure may be missing from it.
    pub fn flaw(&self) -> Option<String> {
        self.picture().ok()?.flaw().map(str::to_owned)
    }

    /// The main figure, or each, as the command answers them. A `kind` may need lines that close no shape.
    pub fn read(&self, crop: &[u32], is_each: bool, kind: Option<String>) -> Result<Vec<Counted>, JsError> {
        let mut question = question();
        question.reading = kind.map_or(question.reading.clone(), |kind| asking(&kind).read_options());
        question.reading.crop = crop_of(crop);
        let page = self.0.answers(&question, if is_each { Figures::Each } else { Figures::Main }, [], 0)?;
        Ok(page.answers.into_iter().map(Counted::from).collect())
    }

    /// The figures with the `corrections` that were saved for the page of that `number`, in a file with that `checksum`.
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

    /// An empty figure, to trace the picture with.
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
