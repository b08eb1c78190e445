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
