//! The bindings that read the numbers in a grid, and complete a magic square.

use gridcount::numbers::{Clue, Completions, Extent, Limits, MagicRules, NumberGrid, complete_magic};
use gridcount_bindings::drawing::Place;
use gridcount_bindings::{Counted, json};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// The numbers that were read in a grid.
#[derive(Serialize, Tsify)]
pub struct Numbers {
    /// The text of each cell, row by row. A blank cell is an empty string.
    cells: Vec<Vec<String>>,
    /// The centre of each cell in the picture.
    middles: Vec<Place>,
    doubts: Vec<NumberDoubt>,
}

#[derive(Serialize, Tsify)]
pub struct NumberDoubt {
    /// The row and column of the cell, unless the doubt is about the whole grid.
    cell: Option<[usize; 2]>,
    words: String,
}

/// The solutions of a magic square.
#[derive(Serialize, Tsify)]
pub struct MagicOutcome {
    #[tsify(type = r#""exactly" | "at_least" | "endless""#)]
    extent: &'static str,
    count: f64,
    /// Each has the cells row by row, and then the sum.
    solutions: Vec<Vec<String>>,
    /// The values that are the same in all solutions.
    fixed: Vec<String>,
    conflict: Vec<String>,
}

/// Returns the JSON of a `Numbers`, or `None` unless the figure is a grid in a picture.
#[wasm_bindgen(js_name = readNumbers)]
pub fn read_numbers(figure: &Counted) -> Option<String> {
    let numbers = figure.answer().numbers()?;
    Some(json(&Numbers {
        cells: numbers.grid().rows().iter().map(|row| texts(row.iter().copied())).collect(),
        middles: numbers.cell_centres().iter().map(|middle| Place(middle.x, middle.y)).collect(),
        doubts: numbers
            .doubts()
            .iter()
            .map(|doubt| NumberDoubt { cell: doubt.cell, words: doubt.to_string() })
            .collect(),
    }))
}

/// The ways to complete a magic square.
#[wasm_bindgen]
pub struct Magic(Completions);

#[wasm_bindgen]
impl Magic {
    /// Solves a magic square. The `grid` is text, in the form that the command takes.
    #[wasm_bindgen(constructor)]
    pub fn new(grid: &str, rules: Vec<String>, diagonals: bool, normal: bool) -> Result<Self, JsError> {
        let mut wanted = MagicRules::default();
        (wanted.rules, wanted.diagonals, wanted.normal, wanted.letters) = (rules, diagonals, normal, true);
        Ok(Self(complete_magic(&NumberGrid::parse(grid)?, &wanted, Limits::default())?))
    }

    /// The JSON of a `MagicOutcome`.
    pub fn outcome(&self) -> String {
        let solutions = &self.0.solutions;
        let (extent, count) = match solutions.extent {
            Extent::Exactly(count) => ("exactly", count),
            Extent::AtLeast(count) => ("at_least", count),
            Extent::Endless(_) => ("endless", 0),
        };
        json(&MagicOutcome {
            extent,
            count: count as f64,
            solutions: solutions
                .listed
                .iter()
                .map(|values| texts(values.iter().copied().map(Some)))
                .collect(),
            fixed: texts(solutions.fixed.iter().copied()),
            conflict: self.0.conflict.iter().map(Clue::to_string).collect(),
        })
    }

    /// A PNG file of the `figure` with the solution of that `index` written in.
    pub fn picture(&self, figure: &Counted, index: usize) -> Result<Vec<u8>, JsError> {
        let numbers = figure.answer().numbers().ok_or_else(|| JsError::new("this figure is not a grid"))?;
        // The picture always shows the first solution.
        let mut completions = self.0.clone();
        let listed = &mut completions.solutions.listed;
        if index < listed.len() {
            listed.swap(0, index);
        }
        Ok(completions.draw(&numbers).to_png())
    }
}

/// Writes numbers as text, because JavaScript rounds large ones. A blank is an empty string.
fn texts(numbers: impl Iterator<Item = Option<i64>>) -> Vec<String> {
    numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default()).collect()
}
