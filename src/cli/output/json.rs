//! Results as lines of JSON.

use gridcount::{Concern, Counts, OtherFigure, Segment, Size, Tally};
use serde_json::{Value, json};

use super::{name, name_of};
use crate::cli::record::Record;
use crate::cli::text::printable_json;

pub fn line(record: &Record) -> String {
    let mut line = json!({
        "file": record.file,
        "status": record.status.key(),
        "counts": record.counts.as_ref().map(totals),
        "doubts": Value::from_iter(record.doubts.iter().map(ToString::to_string)),
        "notes": record.notes,
        "answer": null,
    });
    for (kind, path) in &record.written {
        line[kind] = json!(path);
    }
    if let Some(error) = &record.error {
        line["error"] = json!(error);
    }
    if let Some(counts) = &record.counts {
        if !counts.cut_short().is_empty() {
            line["cut_short"] = counts.cut_short().iter().copied().map(name).collect();
        }
        line["doubt_details"] = record.doubts.iter().map(|one| doubt(one, record.is_of_a_picture)).collect();
        line["others"] = record.others.iter().map(other).collect();
        line["sizes"] = by_shape(counts, |tally| tally.sizes().iter().map(size).collect());
    }
    if let Some(timings) = &record.timings {
        line["timings"] =
            timings.iter().map(|&(stage, time)| (stage, time.as_micros() as f64 / 1e3)).collect();
    }
    printable_json(&line.to_string()) + "\n"
}

fn by_shape(counts: &Counts, value: impl Fn(&Tally) -> Value) -> Value {
    counts.tallies().iter().map(|tally| (name_of(tally), value(tally))).collect()
}

fn totals(counts: &Counts) -> Value {
    let mut totals = by_shape(counts, |tally| tally.total().into());
    counts.cut_short().iter().for_each(|&kind| totals[name(kind)] = Value::Null);
    totals
}

fn size(size: &Size) -> Value {
    json!({"size": size.label, "count": size.count, "tilted": size.tilted})
}

fn doubt(doubt: &Concern, is_in_pixels: bool) -> Value {
    let Segment { from, to } = doubt.place;
    let place = if is_in_pixels { json!(ends(doubt.place)) } else { json!([from.x, from.y, to.x, to.y]) };
    json!({"what": doubt.what, "place": place, "otherwise": doubt.otherwise.as_ref().map(totals)})
}

fn other(other: &OtherFigure) -> Value {
    let [left, top, right, bottom] = ends(other.place);
    json!({"box": [left, top, right - left, bottom - top], "counts": totals(&other.counts)})
}

fn ends(Segment { from, to }: Segment) -> [i64; 4] {
    [from.x, from.y, to.x, to.y].map(|coordinate| coordinate.round() as i64)
}
