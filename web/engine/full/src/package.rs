//! Passes values between [`gridcount_calls`] and the npm package's interface, which is in `web/package/src`.

use gridcount::Cancel;
use gridcount_calls::{
    self as calls, CallError, CountAnswer, Input, InputData, MadePuzzle, PuzzleMaker, Solved,
};
use wasm_bindgen::prelude::*;

/// Throws the text `ClassName: message`, from which the package makes an exception of that class.
fn thrown(error: CallError) -> JsValue {
    format!("{}: {error}", error.class_name()).into()
}

/// `size` is the width and height of RGBA pixels. It is empty if the `bytes` are a file.
fn input(name: String, bytes: Vec<u8>, size: &[u32]) -> Input {
    let data = match *size {
        [width, height] => InputData::Pixels { width, height, rgba: bytes },
        _ => InputData::File(bytes),
    };
    Input { name, data, cancel: Cancel::default() }
}

/// The answers that one call gave. Its methods take the `index` of one of them.
#[wasm_bindgen]
pub struct Answers(Vec<CountAnswer>);

#[wasm_bindgen]
impl Answers {
    pub fn count(name: String, bytes: Vec<u8>, size: &[u32], options: &str) -> Result<Self, JsValue> {
        calls::count(input(name, bytes, size), options).map(Self).map_err(thrown)
    }

    /// Each answer's line of JSON.
    pub fn lines(&self) -> Vec<String> {
        self.0.iter().map(CountAnswer::json).collect()
    }

    pub fn render(&self, index: usize, kind: &str) -> Option<Vec<u8>> {
        self.0[index].render(kind)
    }

    /// A list that holds only the corrected answer.
    pub fn corrected(&self, index: usize, correction: &str) -> Result<Self, JsValue> {
        Ok(Self(vec![self.0[index].corrected(correction).map_err(thrown)?]))
    }

    /// The text of a file that holds the corrections to one answer.
    pub fn corrections(&self, index: usize) -> Result<String, JsValue> {
        calls::corrections_json(&self.0[index..=index]).map_err(thrown)
    }

    pub fn matches(&self, index: usize, options: &str) -> Result<SolvedPuzzle, JsValue> {
        calls::matches(&self.0[index], options).map(SolvedPuzzle::from).map_err(thrown)
    }
}

/// A line of JSON, and the answer picture if there is one.
#[wasm_bindgen(getter_with_clone)]
pub struct SolvedPuzzle {
    pub json: String,
    pub png: Option<Vec<u8>>,
}

impl From<Solved> for SolvedPuzzle {
    fn from(Solved { json, png }: Solved) -> Self {
        Self { json, png }
    }
}

#[wasm_bindgen(js_name = solveMagic)]
pub fn solve_magic(
    name: String,
    bytes: Vec<u8>,
    size: &[u32],
    options: &str,
) -> Result<SolvedPuzzle, JsValue> {
    calls::magic(input(name, bytes, size), options).map(SolvedPuzzle::from).map_err(thrown)
}

#[wasm_bindgen]
pub struct Maker(PuzzleMaker);

/// A new puzzle and its files.
#[wasm_bindgen(getter_with_clone)]
pub struct NewPuzzle {
    pub json: String,
    pub question: String,
    pub answer: String,
    pub png: Vec<u8>,
    pub svg: String,
    pub key: Vec<u8>,
    pub figure: String,
}

#[wasm_bindgen]
impl Maker {
    #[wasm_bindgen(constructor)]
    pub fn new(options: &str) -> Result<Self, JsValue> {
        PuzzleMaker::new(options).map(Self).map_err(thrown)
    }

    #[wasm_bindgen(js_name = makeNext)]
    pub fn make_next(&mut self) -> Result<Option<NewPuzzle>, JsValue> {
        Ok(self.0.make_next().map_err(thrown)?.map(NewPuzzle::from))
    }

    /// Makes all the puzzles, and returns their worksheet.
    pub fn worksheet(mut self, title: Option<String>) -> Result<String, JsValue> {
        let puzzles: Result<Vec<_>, _> = std::iter::from_fn(|| self.0.make_next().transpose()).collect();
        Ok(calls::worksheet(&puzzles.map_err(thrown)?, title))
    }
}

impl From<MadePuzzle> for NewPuzzle {
    fn from(puzzle: MadePuzzle) -> Self {
        let files = puzzle.files();
        Self {
            json: puzzle.json(),
            question: puzzle.question(),
            answer: puzzle.answer(),
            png: files.png.clone(),
            svg: files.svg.clone(),
            key: files.key.clone(),
            figure: files.figure_file.clone(),
        }
    }
}
