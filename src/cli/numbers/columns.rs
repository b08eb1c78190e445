//! Lines up rows of text in columns.

/// The numbers as text, with a dot for each unknown.
pub fn cell_texts(rows: &[Vec<Option<i64>>]) -> Vec<Vec<String>> {
    let cell = |cell: &Option<i64>| cell.map_or_else(|| ".".to_owned(), |number| number.to_string());
    rows.iter().map(|row| row.iter().map(cell).collect()).collect()
}

/// A line for each row, with each column flush right.
pub fn align(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let padded = |(cell, width): (&String, &usize)| format!("  {cell:>width$}");
    rows.iter().map(|row| row.iter().zip(&widths).map(padded).collect()).collect()
}
