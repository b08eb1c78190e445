//! The whole library: every decoder, answer keys, matches, number grids and new puzzles. The worker changes to it when
//! one of those is wanted.

mod key;
mod magic;
mod make;
mod matches;

use gridcount::PuzzleFile;
use gridcount_bindings::{Counted, Page};
use wasm_bindgen::prelude::*;

/// A file of any type that the command takes.
#[wasm_bindgen]
pub struct Book(PuzzleFile);

#[wasm_bindgen]
impl Book {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(PuzzleFile::open(bytes)?))
    }

    /// How many pages a document has. None for any other file.
    pub fn pages(&self) -> Option<usize> {
        Some(self.0.pages()).filter(|&pages| self.0.is_pdf() || pages > 1)
    }

    /// The page of that number, from 1.
    pub fn page(&self, number: usize) -> Result<Page, JsError> {
        Ok(self.0.page(number)?.into())
    }
}

/// The sheet of every shape of one kind, or with none of those that lead.
#[wasm_bindgen]
pub fn sheet(figure: &Counted, kind: Option<String>) -> Vec<u8> {
    figure.alone(kind).answer().sheet()
}

/// The same as an animation.
#[wasm_bindgen]
pub fn animation(figure: &Counted, kind: Option<String>) -> Vec<u8> {
    figure.alone(kind).answer().gif()
}
