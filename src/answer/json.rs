//! An answer as data. `docs/usage.md` describes the keys.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Value, json};

use super::{Answer, Concern, Named, OtherFigure};
use gridcount_figure::ask::Query;
use gridcount_figure::count::{Counts, Finding, Shape, Size, Tally};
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
            &Value::from_iter(self.note_kinds().iter().map(|kind| kind.name())),
        )?;
        if let Some(query) = self.query() {
            map.serialize_entry("asked", &asked(self, query))?;
        }
        for (key, text) in [("label", self.label()), ("own_answer", self.entry().answer.as_deref())] {
            text.map(|text| map.serialize_entry(key, text)).transpose()?;
        }
        for (key, is_so) in [("skipped", self.entry().is_skipped), ("corrected", self.is_corrected())] {
            is_so.then(|| map.serialize_entry(key, &true)).transpose()?;
        }
        if !self.counts.cut_short().is_empty() {
            map.serialize_entry(
                "cut_short",
                &Value::from_iter(self.counts.cut_short().iter().copied().map(name)),
            )?;
        }
        let is_in_pixels = self.scene.picture.is_some();
        map.serialize_entry(
            "doubt_details",
            &Value::from_iter(self.concerns.iter().map(|c| doubt(c, is_in_pixels))),
        )?;
        map.serialize_entry("others", &Value::from_iter(self.others.iter().map(other)))?;
        map.serialize_entry("box", &upright_box(self.place()))?;
        map.serialize_entry(
            "sizes",
            &by_shape(&self.counts, |tally| tally.sizes().iter().map(size).collect()),
        )?;
        map.serialize_entry("lead", &Value::from_iter(self.lead.iter().copied().map(name)))?;
        let working = |tally: &Tally| {
            let Working { steps, sum, .. } = self.working(tally);
            (name(tally.shape()), json!({"steps": steps, "sum": sum}))
        };
        map.serialize_entry("working", &Value::from_iter(self.counts.tallies().iter().map(working)))?;
        if let Some(Finding::Shading(shading)) = self.counts.get(Shape::Shaded).and_then(Tally::finding) {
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

/// A number, or a string for a share.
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

fn by_shape(counts: &Counts, value: impl Fn(&Tally) -> Value) -> Value {
    counts
        .tallies()
        .iter()
        .filter(|tally| tally.share().is_none())
        .map(|tally| (name(tally.shape()), value(tally)))
        .collect()
}

fn totals(counts: &Counts) -> Value {
    let mut totals = by_shape(counts, amount);
    counts.cut_short().iter().for_each(|&kind| totals[name(kind)] = Value::Null);
    let unsuited = counts.unsuited().iter().filter(|&&shape| shape != Shape::Shaded);
    unsuited.for_each(|shape| totals[shape.name()] = Value::Null);
    totals
}

/// With the shaded share among them, and the count that a query's conditions leave.
fn amounts(counts: &Counts) -> Value {
    let mut amounts = totals(counts);
    counts
        .get(Shape::Shaded)
        .into_iter()
        .for_each(|tally| amounts[Shape::Shaded.name()] = tally.amount().into());
    counts.narrowed().into_iter().for_each(|tally| amounts["asked"] = amount(tally));
    amounts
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
    let place = |place @ Segment { from, to }| {
        if is_in_pixels { json!(rounded(place)) } else { json!([from.x, from.y, to.x, to.y]) }
    };
    let mut details = json!({
        "kind": doubt.kind.name(),
        "what": doubt.what,
        "question": doubt.question,
        "is_yes": doubt.is_yes,
        "place": place(doubt.place),
        "outline": Value::from_iter(doubt.outline.iter().copied().map(place)),
        "otherwise": doubt.otherwise.as_ref().map(amounts),
        "number": doubt.number,
        "local": doubt.place_text.is_some(),
        "ways": doubt.otherwise.as_ref().map(|_| doubt.ways()),
    });
    doubt.uncounted.into_iter().for_each(|shape| details["shape"] = name(shape).into());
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

fn upright_box(diagonal: Segment) -> [i64; 4] {
    let [left, top, right, bottom] = rounded(diagonal);
    [left, top, right.saturating_sub(left), bottom.saturating_sub(top)]
}

fn rounded(Segment { from, to }: Segment) -> [i64; 4] {
    [from.x, from.y, to.x, to.y].map(|coordinate| coordinate.round() as i64)
}
