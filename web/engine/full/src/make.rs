//! New puzzles.

use gridcount::make::{Kind, Made, Order, puzzles, worksheet};
use gridcount_bindings::kind_named;
use wasm_bindgen::prelude::*;

/// One or more puzzles, no two alike.
#[wasm_bindgen]
pub struct Batch(Vec<Made>);

#[wasm_bindgen]
impl Batch {
    /// Up to `count` puzzles. A `family` that is not known, or an empty `kind`, leaves the choice free.
    #[wasm_bindgen(constructor)]
    pub fn new(
        family: &str,
        kind: &str,
        answer: Option<u32>,
        seed: u32,
        count: usize,
    ) -> Result<Self, JsError> {
        let mut order = Order::default();
        order.kind = Kind::ALL.iter().copied().find(|known| known.name() == family);
        order.shape = (!kind.is_empty()).then(|| kind_named(kind)).transpose()?;
        (order.answer, order.seed) = (answer.map(u64::from), seed.into());
        let made = Vec::from_iter(puzzles(order)?.take(count));
        if made.is_empty() {
            return Err(JsError::new("no such puzzle was found: try another answer, or another figure"));
        }
        Ok(Self(made))
    }

    /// The first puzzle's picture.
    pub fn png(&self) -> Vec<u8> {
        self.0[0].png.clone()
    }

    /// What the first puzzle asks for.
    pub fn kind(&self) -> String {
        self.0[0].shape.name().to_owned()
    }

    /// All of them as a web page to print, with the answers last.
    pub fn worksheet(&self) -> String {
        worksheet(&self.0)
    }
}
