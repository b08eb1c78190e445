//! The whole library: every decoder, answer keys, matches, number grids and new puzzles. The worker changes to it when
//! one of those is wanted.

mod key;
mod magic;
mod make;
mod matches;

use std::sync::Arc;

use gridcount::{Document, Puzzle};
use gridcount_bindings::Page;
use wasm_bindgen::prelude::*;

/// A file of any type that the command takes.
#[wasm_bindgen]
pub struct Book {
    bytes: Arc<Vec<u8>>,
    /// For a PDF, or a picture of several pages.
    document: Option<Document>,
}

#[wasm_bindgen]
impl Book {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Self {
        let bytes = Arc::new(bytes);
        let document = Document::open(bytes.clone()).ok();
        Self { bytes, document: document.filter(|document| document.is_pdf() || document.pages() > 1) }
    }

    /// How many pages a document has. None for any other file.
    pub fn pages(&self) -> Option<usize> {
        self.document.as_ref().map(Document::pages)
    }

    /// The page of that number, from 1.
    pub fn page(&self, number: usize) -> Result<Page, JsError> {
        Ok(Page::from(match &self.document {
            Some(document) => Puzzle::Picture(document.page(number)?),
            None => Puzzle::decode(&self.bytes)?,
        }))
    }
}
