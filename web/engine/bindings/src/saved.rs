//! The binding that writes and inspects corrections files, in which the page keeps the user's changes.

use gridcount::{Corrections, Figures};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Counted, json};

/// Builds a corrections file. It takes one figure at a time, so the pages need not all be in memory.
#[wasm_bindgen]
pub struct Saved {
    corrections: Corrections,
    checksum: u32,
}

/// The title of a corrections file, and the pages that it has corrections for.
#[derive(Serialize, Tsify)]
pub struct Contents {
    title: Option<String>,
    /// The page number of each corrected figure.
    pages: Vec<usize>,
}

#[wasm_bindgen]
impl Saved {
    /// Starts the corrections for the puzzle file with that `checksum`.
    #[wasm_bindgen(constructor)]
    pub fn new(checksum: u32, title: Option<String>) -> Self {
        let mut corrections = Corrections::default();
        corrections.title = title;
        Self { corrections, checksum }
    }

    /// Adds a figure's changes, if it has any.
    pub fn add(&mut self, page: usize, is_each: bool, figure: &Counted) {
        let figures = if is_each { Figures::Each } else { Figures::Main };
        self.corrections.figures.extend(figure.answer().saved(page, figures, self.checksum));
    }

    #[wasm_bindgen(js_name = isEmpty)]
    pub fn is_empty(&self) -> bool {
        self.corrections.figures.is_empty()
    }

    pub fn text(&self) -> String {
        self.corrections.to_json()
    }

    /// Parses a corrections file, and returns the JSON of its `Contents`.
    pub fn contents(text: &str) -> Result<String, JsError> {
        let Corrections { title, figures, .. } = Corrections::parse(text.as_bytes())?;
        Ok(json(&Contents { title, pages: figures.iter().map(|figure| figure.page).collect() }))
    }

    pub fn checksum(bytes: &[u8]) -> u32 {
        gridcount::checksum(bytes)
    }
}
