//! Turns a lattice of infinitely many solutions into a formula for each unknown, such as `2*a1 - 7`.

use num_integer::Integer;

use super::lattice::Lattice;
use crate::error::Result;
use crate::extent::Formulas;

pub(super) fn formulas(mut lattice: Lattice, names: &[String], restricted: bool) -> Result<Formulas> {
    let mut spare_names = (1..).map(|number| format!("t{number}")).filter(|name| !names.contains(name));
    let mut free = Vec::new();
    while !lattice.free_basis().is_empty() {
        // An unknown that can take every integer value is its own parameter. Other parameters get spare names.
        let stride = |unknown: usize| {
            lattice.free_basis().iter().fold(0, |divisor, vector| vector[unknown].gcd(&divisor))
        };
        let parameter = (0..names.len()).find(|&unknown| stride(unknown) == 1);
        let Some(pivot) = parameter.or_else(|| (0..names.len()).find(|&unknown| stride(unknown) > 0)) else {
            break;
        };
        free.extend(parameter.map(|unknown| names[unknown].clone()).or_else(|| spare_names.next()));
        lattice.pivot_on(pivot)?;
    }
    let formula = |unknown: usize| {
        let terms = lattice.basis.iter().zip(&free).map(|(vector, name)| (vector[unknown], name.as_str()));
        format_terms(terms.chain([(lattice.origin[unknown], "")]).collect())
    };
    Ok(Formulas { values: (0..names.len()).map(formula).collect(), free, restricted })
}

/// Formats a sum of (coefficient, name) terms, positive ones first. The constant has an empty name.
fn format_terms(mut terms: Vec<(i128, &str)>) -> String {
    terms.retain(|&(coefficient, _)| coefficient != 0);
    terms.sort_by_key(|&(coefficient, _)| coefficient < 0);
    let mut text = String::new();
    for (coefficient, name) in terms {
        text += match (text.is_empty(), coefficient < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (coefficient.unsigned_abs(), name) {
            (size, "") => size.to_string(),
            (1, name) => name.to_owned(),
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
