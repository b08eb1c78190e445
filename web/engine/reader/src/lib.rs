//! The module that the page starts with. It decodes only the commonest files, which keeps it small.

use gridcount::{Error, Figure, PictureError, Puzzle, internal};
use gridcount_bindings::Page;
use wasm_bindgen::prelude::*;

/// The one page of a plain picture or a figure file. None if the file needs the full module.
#[wasm_bindgen(js_name = openPlain)]
pub fn open_plain(bytes: &[u8]) -> Result<Option<Page>, JsError> {
    let puzzle = match internal::decode_plain(bytes) {
        Err(PictureError::Unknown) => {
            let text = internal::as_text(bytes).ok_or(PictureError::Unknown)?;
            let figure = Figure::parse(&text).map_err(Error::from)?;
            Some(Puzzle::Figure((!figure.is_empty()).then_some(figure).ok_or(Error::NoFigure)?))
        }
        picture => picture?.map(Puzzle::Picture),
    };
    Ok(puzzle.map(Page::from))
}
