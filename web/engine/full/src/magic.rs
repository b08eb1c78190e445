//! The numbers in a grid's cells, and the magic square that they may start.

use gridcount::internal;
use gridcount::numbers::{Clue, Extent, Limits, MagicRules, NumberDoubt, NumberGrid, complete_magic};
use gridcount_bindings::Counted;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// The JSON of a `Numbers`. None if the figure is no grid in a picture.
#[wasm_bindgen(js_name = readNumbers)]
pub fn read_numbers(figure: &Counted) -> Option<String> {
    let (numbers, middles) = internal::numbers_in(figure.answer())?;
    let doubt = |doubt: &NumberDoubt| json!({"cell": doubt.cell, "words": doubt.to_string()});
    let numbers = json!({
        "cells": Value::from_iter(numbers.grid().rows().iter().map(|row| texts(row.iter().copied()))),
        "middles": Vec::from_iter(middles.iter().map(|middle| [middle.x, middle.y])),
        "doubts": Value::from_iter(numbers.doubts().iter().map(doubt)),
    });
    Some(numbers.to_string())
}

/// The JSON of a `MagicOutcome`. The `grid` is typed as for the command.
#[wasm_bindgen(js_name = completeMagic)]
pub fn complete(grid: &str, rules: Vec<String>, diagonals: bool, normal: bool) -> Result<String, JsError> {
    let mut wanted = MagicRules::default();
    (wanted.rules, wanted.diagonals, wanted.normal, wanted.letters) = (rules, diagonals, normal, true);
    let completions = complete_magic(&NumberGrid::parse(grid)?, &wanted, Limits::default())?;
    let solutions = &completions.solutions;
    let (extent, count) = match solutions.extent {
        Extent::Exactly(count) => ("exactly", count),
        Extent::AtLeast(count) => ("at_least", count),
        Extent::Endless(_) => ("endless", 0),
    };
    let outcome = json!({
        "extent": extent,
        "count": count,
        "solutions": Value::from_iter(solutions.listed.iter().map(|values| texts(values.iter().copied().map(Some)))),
        "fixed": texts(solutions.fixed.iter().copied()),
        "conflict": Value::from_iter(completions.conflict.iter().map(Clue::to_string)),
    });
    Ok(outcome.to_string())
}

/// As text, since JavaScript rounds large numbers. A blank is empty.
fn texts(numbers: impl Iterator<Item = Option<i64>>) -> Value {
    numbers.map(|number| number.map(|number| number.to_string()).unwrap_or_default()).collect()
}
