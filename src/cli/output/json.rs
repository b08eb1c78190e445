//! Results as lines of JSON.

use gridcount::{Concern, Counts, Named, OtherFigure, Segment, Size, Tally};
use serde_json::{Value, json};

use super::{name, name_of};
use crate::cli::record::{Record, Status};
use crate::cli::text::printable_json;

/// The keys that are there only if they were asked for.
#[derive(Clone, Copy)]
pub struct Extras {
    pub pieces: bool,
    pub shapes: bool,
}

pub fn line(record: &Record, extras: Extras) -> String {
    let mut line = json!({
        "file": record.file,
        "status": record.status.key(),
        "counts": record.counts.as_ref().map(totals),
        "doubts": Value::from_iter(record.doubts.iter().map(ToString::to_string)),
        "notes": record.notes,
        "answer": null,
    });
    if record.page.is_some() {
        (line["page"], line["number"]) = (json!(record.page), json!(record.number));
        line["box"] = record.place.map_or(Value::Null, upright_box);
    }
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
        if extras.pieces {
            line["pieces"] = by_shape(counts, pieces);
        }
        if extras.shapes {
            let lists = counts.tallies().iter().zip(&record.named);
            line["shapes"] = lists
                .map(|(tally, named)| {
                    (name_of(tally), json!(named.as_ref().map(|all| Value::from_iter(all.iter().map(shape)))))
                })
                .collect();
        }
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

/// Null if they were not grouped so.
fn pieces(tally: &Tally) -> Value {
    let groups = tally.sizes().iter().map(|size| Some((size.pieces?.to_string(), size.count.into())));
    groups.collect::<Option<_>>().map_or(Value::Null, Value::Object)
}

fn shape(shape: &Named) -> Value {
    // Twelve digits keep all that a figure file says, and none of the noise of arithmetic.
    let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
    json!({"name": shape.name, "corners": Vec::from_iter(shape.corners.iter().map(|p| [p.x, p.y].map(tidy)))})
}

fn doubt(doubt: &Concern, is_in_pixels: bool) -> Value {
    let Segment { from, to } = doubt.place;
    let place = if is_in_pixels { json!(ends(doubt.place)) } else { json!([from.x, from.y, to.x, to.y]) };
    json!({"what": doubt.what, "place": place, "otherwise": doubt.otherwise.as_ref().map(totals)})
}

fn other(other: &OtherFigure) -> Value {
    json!({
        "box": upright_box(other.place),
        "counts": totals(&other.counts),
        "status": if other.concerns.is_empty() { Status::Sure } else { Status::Unsure }.key(),
        "doubts": Value::from_iter(other.concerns.iter().map(ToString::to_string)),
    })
}

fn upright_box(diagonal: Segment) -> Value {
    let [left, top, right, bottom] = ends(diagonal);
    json!([left, top, right.saturating_sub(left), bottom.saturating_sub(top)])
}

fn ends(Segment { from, to }: Segment) -> [i64; 4] {
    [from.x, from.y, to.x, to.y].map(|coordinate| coordinate.round() as i64)
}
