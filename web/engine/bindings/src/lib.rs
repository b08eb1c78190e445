//! The library as the page's worker calls it: the part that both WebAssembly modules have.
//!
//! Nothing here changes once it is made, so the worker keeps a history by keeping values. `web/src/protocol.ts` has the
//! types of the JSON.

mod counted;
pub mod drawing;
mod page;

pub use counted::Counted;
pub use page::Page;

use gridcount::Shape;
use wasm_bindgen::prelude::*;

fn kinds() -> impl Iterator<Item = Shape> {
    Shape::ALL
        .iter()
        .copied()
        .chain([Shape::Oblong])
        .chain(Shape::SCHOOL.iter().copied())
        .chain([Shape::Path, Shape::Shaded])
}

/// The plural name of the kind that a question asks for, if it names any.
#[wasm_bindgen(js_name = kindAskedIn)]
pub fn kind_asked_in(question: &str) -> Option<String> {
    Shape::asked_in(question).map(|kind| kind.name().to_owned())
}

/// The kind of shape with that plural name.
pub fn kind_named(name: &str) -> Result<Shape, JsError> {
    kinds().find(|kind| kind.name() == name).ok_or_else(|| JsError::new("there is no such kind of shape"))
}
