//! The bindings for answer keys: an HTML report for a whole file, and a picture for one page.

use std::io::Cursor;

use gridcount::{Card, Report, answer_key};
use gridcount_bindings::{Counted, Page};
use wasm_bindgen::prelude::*;

/// Builds the same HTML report as the command. It takes one figure at a time, so the pages need not all be in memory.
#[wasm_bindgen]
pub struct Key(Report<Cursor<Vec<u8>>>);

#[wasm_bindgen]
impl Key {
    #[wasm_bindgen(constructor)]
    pub fn new(title: &str) -> Self {
        Self(Report::new(Cursor::default()).titled(title))
    }

    pub fn add(&mut self, name: &str, figure: &Counted) -> Result<(), JsError> {
        Ok(self.0.add(&Card::answered(name, figure.answer()))?)
    }

    #[wasm_bindgen(js_name = addFailure)]
    pub fn add_failure(&mut self, name: &str, cause: &str) -> Result<(), JsError> {
        Ok(self.0.add(&Card::failed(name, cause))?)
    }

    #[wasm_bindgen(js_name = intoHtml)]
    pub fn into_html(self) -> Result<Vec<u8>, JsError> {
        let mut html = Vec::new();
        self.0.write(&mut html)?;
        Ok(html)
    }
}

/// Builds a picture of a page with each figure's counts beside it.
#[wasm_bindgen]
#[derive(Default)]
pub struct PageKey(Vec<(usize, Counted)>);

#[wasm_bindgen]
impl PageKey {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, number: usize, figure: &Counted) {
        self.0.push((number, figure.clone()));
    }

    #[wasm_bindgen(js_name = intoPng)]
    pub fn into_png(self, page: &Page) -> Result<Vec<u8>, JsError> {
        let answers: Vec<_> = self.0.iter().map(|(number, figure)| (*number, figure.answer())).collect();
        Ok(answer_key(page.picture()?, None, &answers))
    }
}
