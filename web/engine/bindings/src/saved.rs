//! Corrections in the library's format, which the page stores, saves and loads.

use gridcount::{Corrections, Figures};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::{Counted, json};

/// Takes one figure at a time, so the pages need not all be in memory.
#[wasm_bindgen]
pub struct Saved {
    corrections: Corrections,
    checksum: u32,
}

/// What a file of corrections is about.
#[derive(Serialize, Tsify)]
pub struct Contents {
    title: Option<String>,
    /// For each figure.
    pages: Vec<usize>,
}

#[wasm_bindgen]
impl Saved {
    /// For the file with that `checksum`.
    #[wasm_bindgen(constructor)]
    pub fn new(checksum: u32, title: Option<String>) -> Self {
        let mut corrections = Corrections::default();
        corrections.title = title;
        Self { corrections, checksum }
    }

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

    /// The JSON of its `Contents`.
    pub fn contents(text: &str) -> Result<String, JsError> {
        let Corrections { title, figures, .. } = Corrections::parse(text.as_bytes())?;
        Ok(json(&Contents { title, pages: figures.iter().map(|figure| figure.page).collect() }))
    }

    pub fn checksum(bytes: &[u8]) -> u32 {
        gridcount::checksum(bytes)
    }
}
