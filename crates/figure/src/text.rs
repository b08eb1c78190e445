//! Formats counts for people to read.

/// Formats a count, with thousands separators from five digits up: `1296`, but `1,999,998`.
pub fn number(value: u64) -> String {
    match value {
        ..10_000 => value.to_string(),
        _ => with_thousands_separators(value),
    }
}

fn with_thousands_separators(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", with_thousands_separators(thousands), value % 1000),
    }
}

/// An amount of cells in words, such as `1 cell` or `2.5 cells`.
pub(crate) fn cells(amount: impl std::fmt::Display) -> String {
    let amount = amount.to_string();
    if amount == "1" { "1 cell".to_owned() } else { format!("{amount} cells") }
}
