//! The bindings that the web page's worker calls to read, correct and draw a figure. Both WebAssembly modules have them.
//!
//! A counted figure never changes, so the worker can undo a correction by keeping the earlier value. Each type that is
//! sent as JSON derives `Tsify`, which writes its TypeScript type beside the module.

mod counted;
pub mod drawing;
mod page;
mod preview;
mod question;
mod saved;
mod summary;

pub use counted::Counted;
pub use page::Page;
pub use question::{Asked, MatchOrder, kind_named, read_question};

use serde::Serialize;

/// Serialises a value for JavaScript.
pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
