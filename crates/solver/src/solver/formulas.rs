//! Writes endlessly many solutions as one formula for each unknown.

use num_integer::Integer;

use super::space::Space;
use crate::error::Result;
use crate::extent::Formulas;

pub(super) fn formulas(mut space: Space, names: &[String], restricted: bool) -> Result<Formulas> {
    let mut spare_names = (1..).map(|number| format!("t{number}")).filter(|name| !names.contains(name));
    let mut free = Vec::new();
    while !space.loose_steps().is_empty() {
        // An unknown that can take every value serves as its own free name.
        let stride = |unknown: usize| space.loose_steps().iter().fold(0, |all, step| step[unknown].gcd(&all));
        let own = (0..names.len()).find(|&unknown| stride(unknown) == 1);
        let Some(pivot) = own.or_else(|| (0..names.len()).find(|&unknown| stride(unknown) > 0)) else {
            break;
        };
        free.extend(own.map(|unknown| names[unknown].clone()).or_else(|| spare_names.next()));
        space.pivot_on(pivot)?;
    }
    let formula = |unknown: usize| {
        let terms = space.steps.iter().zip(&free).map(|(step, name)| (step[unknown], name.as_str()));
        written(terms.chain([(space.origin[unknown], "")]).collect())
    };
    Ok(Formulas { values: (0..names.len()).map(formula).collect(), free, restricted })
}

/// A sum of multiples of names, where the constant has no name. What is added comes first.
fn written(mut terms: Vec<(i128, &str)>) -> String {
    terms.retain(|&(factor, _)| factor != 0);
    terms.sort_by_key(|&(factor, _)| factor < 0);
    let mut text = String::new();
    for (factor, name) in terms {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (factor.unsigned_abs(), name) {
            (size, "") => size.to_string(),
            (1, name) => name.to_owned(),
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
