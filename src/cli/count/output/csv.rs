//! Results as CSV.

use std::io;

use crate::cli::count::record::Record;
use crate::cli::text;

pub fn heading(columns: &[&str], is_each: bool) -> io::Result<String> {
    let places = ["page", "number"].iter().filter(|_| is_each);
    line(
        ["file", "status"].iter().chain(columns).chain(&["doubts", "notes", "answer", "error"]).chain(places),
    )
}

pub fn row(record: &Record, columns: &[&str], is_each: bool) -> io::Result<String> {
    let answer = record.written.iter().find(|(kind, _)| *kind == "answer");
    let mut cells = vec![record.file.clone(), record.status.key().to_owned()];
    cells.extend(columns.iter().map(|column| {
        record
            .tally_in(column)
            .map(|tally| tally.share().map_or(tally.total().to_string(), |share| share.to_string()))
            .unwrap_or_default()
    }));
    cells.extend([
        record.doubts.join(" | "),
        record.remarks().collect::<Vec<_>>().join(" | "),
        answer.map(|(_, path)| path.clone()).unwrap_or_default(),
        record.error.clone().unwrap_or_default(),
    ]);
    let places =
        [record.page, record.number].map(|place| place.map(|place| place.to_string()).unwrap_or_default());
    line(cells.into_iter().chain(places.into_iter().filter(|_| is_each)))
}

fn line(cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<String> {
    let mut line = Vec::new();
    csv::Writer::from_writer(&mut line)
        .write_record(cells.into_iter().map(|cell| text::cell(cell.as_ref())))?;
    String::from_utf8(line).map_err(io::Error::other)
}
