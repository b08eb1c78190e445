//! The full WebAssembly module. It adds every decoder, answer keys, matchstick puzzles, number grids and new puzzles to
//! the shared bindings. The worker loads it when one of those is first needed.

mod key;
mod magic;
mod make;
mod matches;
mod package;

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

    /// The number of pages in a document. Returns `None` for a plain picture or a figure file.
    pub fn pages(&self) -> Option<usize> {
        Some(self.0.pages()).filter(|&pages| self.0.is_pdf() || pages > 1)
    }

    /// The page of that number, from 1.
    pub fn page(&self, number: usize) -> Result<Page, JsError> {
        Ok(self.0.page(number)?.into())
    }
}

/// The sheet of all the shapes, as a PNG file. It is for `kind` if one is given, and otherwise for the headline.
#[wasm_bindgen]
pub fn sheet(figure: &Counted, kind: Option<String>) -> Vec<u8> {
    figure.alone(kind).answer().sheet()
}

/// The animation of all the shapes, as a GIF file. It is for `kind` if one is given, and otherwise for the headline.
#[wasm_bindgen]
pub fn animation(figure: &Counted, kind: Option<String>) -> Vec<u8> {
    figure.alone(kind).answer().gif()
}
