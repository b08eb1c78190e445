//! Results as lines of JSON.

use serde_json::json;

use crate::cli::count::record::Record;
use crate::cli::text::printable_json;

pub fn line(record: &Record) -> String {
    let mut line = record.result.to_json();
    for (kind, path) in &record.written {
        line[kind] = json!(path);
    }
    if let Some(timings) = &record.timings {
        line["timings"] =
            timings.iter().map(|&(stage, time)| (stage, time.as_micros() as f64 / 1e3)).collect();
    }
    printable_json(&line.to_string()) + "\n"
}
