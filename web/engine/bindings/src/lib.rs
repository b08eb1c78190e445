//! The library as the page's worker calls it: the part that both WebAssembly modules have.
//!
//! Nothing here changes once it is made, so the worker keeps a history by keeping values. `web/src/protocol.ts` has the
//! types of the JSON.

mod counted;
mod drawing;
mod key;
mod matches;
mod page;

pub use counted::Counted;
pub use page::Page;

use gridcount::Shape;
use wasm_bindgen::prelude::*;

fn kinds() -> impl Iterator<Item = Shape> {
    Shape::ALL.iter().copied().chain([Shape::Oblong])
}

/// The kind of shape with that plural name.
pub fn kind_named(name: &str) -> Result<Shape, JsError> {
    kinds().find(|kind| kind.name() == name).ok_or_else(|| JsError::new("there is no such kind of shape"))
}
