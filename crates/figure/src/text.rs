//! Writes numbers for people to read.

/// `1296`, but `1,999,998`.
pub fn number(value: u64) -> String {
    match value {
        ..10_000 => value.to_string(),
        _ => in_threes(value),
    }
}

fn in_threes(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", in_threes(thousands), value % 1000),
    }
}
