//! Results as lines of JSON.

use serde_json::{Value, json};

use crate::cli::count::record::Record;
use crate::cli::text::printable_json;

pub fn line(record: &Record) -> String {
    let mut line = json!({"file": record.file, "status": null, "counts": null, "doubts": [], "notes": [], "answer": null});
    if record.page.is_some() {
        (line["page"], line["number"]) = (json!(record.page), json!(record.number));
    }
    for (kind, path) in &record.written {
        line[kind] = json!(path);
    }
    if let Some(error) = &record.error {
        line["error"] = json!(error);
    }
    for (key, value) in record.data.iter().filter_map(Value::as_object).flatten() {
        line[key] = value.clone();
    }
    // These replace the library's values, since the command adds flags and hints to them.
    (line["status"], line["doubts"]) = (json!(record.status.key()), json!(record.doubts));
    let (kinds, notes): (Vec<_>, Vec<_>) = record.notes.iter().cloned().unzip();
    (line["notes"], line["note_kinds"]) = (json!(notes), json!(kinds));
    if let Some(timings) = &record.timings {
        line["timings"] =
            timings.iter().map(|&(stage, time)| (stage, time.as_micros() as f64 / 1e3)).collect();
    }
    printable_json(&line.to_string()) + "\n"
}
