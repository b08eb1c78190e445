//! Decodes the files that a browser cannot, and says what is wrong with the bad ones. The page loads it on demand.

use gridcount::{Document, Picture, PictureError};
use wasm_bindgen::prelude::*;

/// One page of a file, upright and opaque.
#[wasm_bindgen]
pub struct Decoded {
    picture: Picture,
    /// How many pages the file has.
    pub pages: usize,
}

#[wasm_bindgen]
impl Decoded {
    /// Decodes the page of that number, from 1.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, page: usize) -> Result<Self, JsError> {
        let document = Document::open(bytes)?;
        Ok(Self { picture: document.page(page)?, pages: document.pages() })
    }

    /// Whether the bytes are of no known type, and so may be a figure file.
    #[wasm_bindgen(js_name = isUnknown)]
    pub fn is_unknown(bytes: &[u8]) -> bool {
        Picture::measure(bytes) == Err(PictureError::Unknown)
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.picture.width()
    }

    /// Rows of red, green and blue bytes.
    pub fn pixels(&self) -> Vec<u8> {
        self.picture.pixels().to_vec()
    }
}
