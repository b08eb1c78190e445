//! The binding that makes new puzzles and worksheets.

use gridcount::make::{Kind, Lesson, Made, Order, puzzles, worksheet};
use gridcount_bindings::kind_named;
use wasm_bindgen::prelude::*;

/// Number of puzzles that are tried for each place on a worksheet. A higher value takes long where few answers are
/// possible; a lower one leaves places empty.
const TRIES_PER_PUZZLE: usize = 4;

/// One or more puzzles, no two with the same answer.
#[wasm_bindgen]
pub struct Batch(Vec<Made>);

#[wasm_bindgen]
impl Batch {
    /// Makes up to `count` puzzles. The first has the `answer`, and the others have from half to about twice that. An
    /// unknown `family`, or an empty `kind`, leaves that choice free.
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
        let first = puzzles(order)?.next();
        let mut made = vec![first.ok_or_else(|| {
            JsError::new("no such puzzle was found: try another answer, or another figure")
        })?];
        let total = |made: &Made| made.counts.tallies()[0].total();
        let (shape, first_answer) = (made[0].shape, total(&made[0]));
        (order.shape, order.answer) = (Some(shape), Some(first_answer.div_ceil(2)));
        let up_to = |max_answer: u64| {
            let mut lesson = Lesson::from(order);
            lesson.up_to = Some(max_answer);
            lesson.puzzles()
        };
        let mut others = up_to(2 * first_answer + count as u64)
            .or_else(|_| up_to(first_answer))?
            .take(TRIES_PER_PUZZLE * count);
        while made.len() < count
            && let Some(other) = others.next()
        {
            if made.iter().all(|old| total(old) != total(&other)) {
                made.push(other);
            }
        }
        Ok(Self(made))
    }

    pub fn count(&self) -> usize {
        self.0.len()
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
