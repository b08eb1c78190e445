//! The small WebAssembly module that the page starts with. It decodes only the commonest file types, which keeps it
//! small.

use gridcount::Puzzle;
use gridcount_bindings::Page;
use wasm_bindgen::prelude::*;

/// Opens a plain picture or a figure file as one page. Returns `None` if the file needs the full module.
#[wasm_bindgen(js_name = openPlain)]
pub fn open_plain(bytes: &[u8]) -> Result<Option<Page>, JsError> {
    Ok(Puzzle::decode_common(bytes)?.map(Page::from))
}
