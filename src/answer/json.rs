//! Serialises an [`Answer`] as the command's JSON. `docs/usage.md` describes the keys.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::{Answer, Concern, Named, OtherFigure};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{CountDetails, Counts, Shape, Size, Tally};
use gridcount_figure::geometry::Segment;
use gridcount_figure::working::Working;

/// It has the keys of the command's JSON that do not name files: `status`, `counts`, `doubts` and so on.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", status(&self.concerns))?;
        map.serialize_entry("counts", &totals(&self.counts))?;
        map.serialize_entry("doubts", &sentences(&self.concerns))?;
        map.serialize_entry("notes", self.notes())?;
        map.serialize_entry(
            "note_kinds",
            &self.note_kinds().iter().map(|kind| kind.name()).collect::<Value>(),
        )?;
        if let Some(query) = self.query() {
            map.serialize_entry("asked", &asked(self, query))?;
        }
        for (key, text) in [("label", self.label()), ("own_answer", self.entry().answer.as_deref())] {
            if let Some(text) = text {
                map.serialize_entry(key, text)?;
            }
        }
        for (key, is_set) in [("skipped", self.entry().is_skipped), ("corrected", self.is_corrected())] {
            if is_set {
                map.serialize_entry(key, &true)?;
            }
        }
        if !self.counts.cut_short().is_empty() {
            map.serialize_entry(
                "cut_short",
                &self.counts.cut_short().iter().copied().map(name).collect::<Value>(),
            )?;
        }
        let is_in_pixels = self.input.picture.is_some();
        map.serialize_entry(
            "doubt_details",
            &self.concerns.iter().map(|c| doubt(c, is_in_pixels)).collect::<Value>(),
        )?;
        map.serialize_entry("others", &self.others.iter().map(other).collect::<Value>())?;
        map.serialize_entry("box", &upright_box(self.place()))?;
        map.serialize_entry(
            "sizes",
            &by_shape(&self.counts, |tally| tally.sizes().iter().map(size).collect()),
        )?;
        map.serialize_entry("lead", &self.lead.iter().copied().map(name).collect::<Value>())?;
        let working = |tally: &Tally| {
            let Working { steps, sum, .. } = self.working(tally);
            (name(tally.shape()), json!({"steps": steps, "sum": sum}))
        };
        map.serialize_entry("working", &self.counts.tallies().iter().map(working).collect::<Value>())?;
        if let Some(CountDetails::Shading(shading)) = self.counts.get(Shape::Shaded).and_then(Tally::details)
        {
            map.serialize_entry("shaded", &shading.share.to_string())?;
            map.serialize_entry("shaded_cells", &shading.cells)?;
        } else if self.counts.unsuited().contains(&Shape::Shaded) {
            map.serialize_entry("shaded", &Value::Null)?;
        }
        if self.question.by_pieces {
            map.serialize_entry("pieces", &by_shape(&self.counts, pieces))?;
        }
        if self.question.lettered {
            let list =
                |tally: &Tally| self.named(tally).map_or(Value::Null, |all| all.iter().map(shape).collect());
            map.serialize_entry("shapes", &by_shape(&self.counts, list))?;
        }
        map.end()
    }
}

/// The `asked` object: the question, how it was understood, and its answer.
fn asked(answer: &Answer, query: &Query) -> Value {
    let working = answer.reply().map(|tally| answer.working(tally));
    json!({
        "question": query.text(),
        "understood": query.understood(),
        "answer": answer.reply().map(amount),
        "unknown_words": query.unknown_words(),
        "working": working.map(|Working { steps, sum, .. }| json!({"steps": steps, "sum": sum})),
    })
}

/// A tally's count or area as a number, or its shaded share as a string.
fn amount(tally: &Tally) -> Value {
    match (tally.share(), tally.area()) {
        (Some(share), _) => share.to_string().into(),
        (_, Some(area)) if area.fract() != 0.0 => area.into(),
        (_, Some(area)) => (area as u64).into(),
        _ => tally.total().into(),
    }
}

fn name(kind: Option<Shape>) -> &'static str {
    kind.map_or(gridcount_figure::count::Tally::LIKE, Shape::name)
}

fn status(concerns: &[Concern]) -> &'static str {
    if concerns.is_empty() { "sure" } else { "unsure" }
}

fn sentences(concerns: &[Concern]) -> Value {
    concerns.iter().map(ToString::to_string).collect()
}

/// An object with a `value` for each kind of shape, except the shaded share.
fn by_shape(counts: &Counts, value: impl Fn(&Tally) -> Value) -> Value {
    counts
        .tallies()
        .iter()
        .filter(|tally| tally.share().is_none())
        .map(|tally| (name(tally.shape()), value(tally)))
        .collect()
}

/// The `counts` object. A kind that could not be counted is null.
fn totals(counts: &Counts) -> Value {
    let mut totals = by_shape(counts, amount);
    for &kind in counts.cut_short() {
        totals[name(kind)] = Value::Null;
    }
    for shape in counts.unsuited().iter().filter(|&&shape| shape != Shape::Shaded) {
        totals[shape.name()] = Value::Null;
    }
    totals
}

/// The [`totals`], with the shaded share and the count that meets the question's conditions.
fn amounts(counts: &Counts) -> Value {
    let mut amounts = totals(counts);
    if let Some(tally) = counts.get(Shape::Shaded) {
        amounts[Shape::Shaded.name()] = tally.amount().into();
    }
    if let Some(tally) = counts.filtered() {
        amounts["asked"] = amount(tally);
    }
    amounts
}

fn size(size: &Size) -> Value {
    json!({"size": size.label, "count": size.count, "tilted": size.tilted})
}

/// The number of shapes for each number of pieces, or null if they were not grouped by pieces.
fn pieces(tally: &Tally) -> Value {
    let groups = tally.sizes().iter().map(|size| Some((size.pieces?.to_string(), size.count.into())));
    groups.collect::<Option<_>>().map_or(Value::Null, Value::Object)
}

fn shape(shape: &Named) -> Value {
    // Twelve digits keep all that a figure file says, and none of the noise of arithmetic.
    let tidy = |value: f64| format!("{value:.11e}").parse().unwrap_or(value);
    json!({"name": shape.name, "corners": shape.corners.iter().map(|p| [p.x, p.y].map(tidy)).collect::<Vec<_>>()})
}

fn doubt(doubt: &Concern, is_in_pixels: bool) -> Value {
    let place = |place @ Segment { from, to }| {
        if is_in_pixels { json!(rounded(place)) } else { json!([from.x, from.y, to.x, to.y]) }
    };
    let mut details = json!({
        "kind": doubt.kind.name(),
        "what": doubt.what,
        "question": doubt.question,
        "is_yes": doubt.is_yes,
        "place": place(doubt.place),
        "outline": doubt.outline.iter().copied().map(place).collect::<Value>(),
        "otherwise": doubt.otherwise.as_ref().map(amounts),
        "number": doubt.number,
        "local": doubt.place_text.is_some(),
        "ways": doubt.otherwise.as_ref().map(|_| doubt.ways()),
    });
    if let Some(shape) = doubt.uncounted {
        details["shape"] = name(shape).into();
    }
    details
}

fn other(other: &OtherFigure) -> Value {
    json!({
        "box": upright_box(other.place),
        "counts": totals(&other.counts),
        "status": status(&other.concerns),
        "doubts": sentences(&other.concerns),
    })
}

/// A box as its left, top, width and height.
fn upright_box(diagonal: Segment) -> [i64; 4] {
    let [left, top, right, bottom] = rounded(diagonal);
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}

fn rounded(Segment { from, to }: Segment) -> [i64; 4] {
    [from.x, from.y, to.x, to.y].map(|coordinate| coordinate.round() as i64)
}
