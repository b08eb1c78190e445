//! Results as CSV.

use std::io;

use crate::Tally;

use crate::cli::count::record::{Record, full_name_of};
use crate::cli::text;

pub fn heading(columns: &[&str], is_each: bool) -> io::Result<String> {
    let places = ["page", "number"].iter().filter(|_| is_each);
    let remarks = ["doubts", "notes", "answer", "error"];
    line(
        ["file", "status"].iter().chain(columns).chain(&remarks).chain(places).chain(&["lead", "lead_count"]),
    )
}

pub fn row(record: &Record, columns: &[&str], is_each: bool) -> io::Result<String> {
    let answer = record.written.iter().find(|(kind, _)| *kind == "answer");
    let mut cells = vec![record.result.file.clone(), record.result.status.key().to_owned()];
    cells.extend(columns.iter().map(|column| record.tally_in(column).map(amount).unwrap_or_default()));
    cells.extend([
        record.result.doubts.join(" | "),
        record.remarks().collect::<Vec<_>>().join(" | "),
        answer.map(|(_, path)| path.clone()).unwrap_or_default(),
        record.result.error.clone().unwrap_or_default(),
    ]);
    let places = [record.result.page, record.result.number]
        .map(|place| place.map(|place| place.to_string()).unwrap_or_default());
    let headline = record.headline.as_ref().map(|tally| [full_name_of(tally), amount(tally)]);
    line(cells.into_iter().chain(places.into_iter().filter(|_| is_each)).chain(headline.unwrap_or_default()))
}

/// The count without thousands separators.
fn amount(tally: &Tally) -> String {
    tally.amount().replace(',', "")
}

fn line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<String> {
    let mut line = Vec::new();
    csv::Writer::from_writer(&mut line)
        .write_record(cells.into_iter().map(|cell| text::csv_cell(cell.as_ref())))?;
    String::from_utf8(line).map_err(io::Error::other)
}
