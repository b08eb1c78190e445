//! One input's part of the report.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};

use crate::answer::concern::both_ways;
use crate::answer::overlay::annotate;
use crate::answer::steps::{self, Chapter};
use crate::answer::viewport::{Viewport, resized};
use crate::answer::{Answer, Concern, close_up, wording};
use crate::html::escaped;
use crate::paint::{Canvas, Polyline};
use crate::pixels::Pixels;
use crate::reading::NoteKind;
use gridcount_figure::ask::Query;
use gridcount_figure::count::Tally;
use gridcount_figure::working::{Working, amounts};
use gridcount_picture::Picture;

/// The longer side of a card's picture, in pixels, and its JPEG quality. They cost some tens of kB a
/// card, so that a report of thousands still opens; less is blurred when opened.
const SIDE: f64 = 560.0;
const QUALITY: u8 = 70;
/// The most shapes of a picture that are stepped through one by one. Each costs about 100 bytes.
const MOST_STEPS: u64 = 1000;
/// The most groups and names of one kind that a card spells out. More leave no room for its picture in print.
const MOST_GROUPS: usize = 12;
const MOST_NAMES: u64 = 60;
/// The doubts that are shown enlarged, and the side of each such picture, in pixels.
const MOST_CLOSE_UPS: u64 = 8;
const CLOSE_UP: f64 = 260.0;

/// Where a card goes on the page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rank {
    Unsure,
    Failed,
    NoFigure,
    Sure,
}

impl Rank {
    pub const ALL: [Self; 4] = [Self::Unsure, Self::Failed, Self::NoFigure, Self::Sure];

    pub fn id(self) -> &'static str {
        ["unsure", "error", "no_figure", "sure"][self as usize]
    }

    pub fn words(self) -> &'static str {
        ["unsure", "failed", "with no figure", "sure"][self as usize]
    }
}

/// One input in a [`Report`](super::Report). Names and messages are shown as text, whatever they hold.
#[derive(Clone, Debug)]
pub struct Card {
    pub(super) rank: Rank,
    /// On one line, and without the opening tag.
    pub(super) html: String,
}

impl Card {
    /// A picture that opens to step through its shapes.
    pub fn answered(name: &str, answer: &Answer) -> Self {
        let viewport = Viewport::with_surroundings(&answer.scene, &answer.places_in_doubt(), SIDE);
        let mut stage = viewport.stage();
        if answer.entry().answer.is_none() {
            annotate(&mut stage, &viewport, answer);
        }
        let chapters = steps::chapters(answer, answer.lead_first(), MOST_STEPS);
        let chapters = Value::from_iter(
            chapters.iter().map(|(chapter, working)| steps(chapter, working, &viewport, answer)),
        )
        .to_string();
        let (label, chapters) = (escaped(name), escaped(&chapters));
        let picture = format!(
            r#"<button class="open" aria-label="Open {label}" data-chapters='{chapters}'>{}</button>"#,
            image(stage)
        );

        let question = answer
            .query()
            .and_then(Query::text)
            .map(|text| format!(r#"<p class="question" dir="auto">“{}”</p>"#, escaped(text)));
        let mut body = question.unwrap_or_default();
        if let Some(own) = &answer.entry().answer {
            let counted = format!("gridcount counted {}", answer.summary());
            body.extend([
                paragraph("counts", own),
                paragraph("note", wording::BY_HAND),
                paragraph("note unasked", &counted),
            ]);
            return Self::new(Rank::Sure, name, &picture, &body);
        }
        body += &counts(answer);
        body.extend(answer.lead_first().filter_map(|tally| working(tally, answer)));
        body.extend((1..).zip(&answer.concerns).map(|(nth, concern)| doubt(nth, concern, answer)));
        let class = |kind: &NoteKind| if kind.is_shown_with_answer() { "note" } else { "note unasked" };
        body.extend(
            answer.note_kinds().iter().zip(answer.notes()).map(|(kind, note)| paragraph(class(kind), note)),
        );
        body.extend(answer.others.iter().map(|other| paragraph("note", &other.to_string())));
        Self::new(if answer.is_sure() { Rank::Sure } else { Rank::Unsure }, name, &picture, &body)
    }

    /// An input in which no figure was found, with a hint on what to try.
    pub fn without_figure(name: &str, picture: Option<&Picture>, hint: &str) -> Self {
        let thumbnail = |picture: &Picture| {
            let whole = picture.bounds();
            image(resized(picture, whole, SIDE / 2.0 / whole.longer_side()))
        };
        Self::new(
            Rank::NoFigure,
            name,
            &picture.map(thumbnail).unwrap_or_default(),
            &paragraph("note advice", hint),
        )
    }

    /// An input that could not be read, or whose answer could not be written.
    pub fn failed(name: &str, cause: &str) -> Self {
        // A printed key is handed on, and must not give the user's folders away.
        let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let is_about_a_file = cause.starts_with("cannot write");
        let cause = if is_about_a_file { cause.to_owned() } else { cause.replace(folder, "") };
        Self::new(
            Rank::Failed,
            name,
            "",
            &paragraph(if is_about_a_file { "doubt advice" } else { "doubt" }, &cause),
        )
    }

    fn new(rank: Rank, name: &str, picture: &str, body: &str) -> Self {
        // A printed key is handed on, and must not give the user's folders away.
        let (folder, file) = name.split_at(name.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let folder =
            (!folder.is_empty()).then(|| format!(r#"<span class="folder">{}</span>"#, escaped(folder)));
        let heading = format!("<h3>{}{}</h3>", folder.unwrap_or_default(), escaped(file));
        Self { rank, html: format!("{picture}{heading}<mark>{}</mark>{body}</article>", rank.words()) }
    }
}

fn paragraph(class: &str, text: &str) -> String {
    format!(r#"<p class="{class}">{}</p>"#, escaped(text))
}

/// All of them, but a printed key leaves out those that nobody asked for.
fn counts(answer: &Answer) -> String {
    // A line may break between two counts, but not within a short one.
    let unbroken = |tally: &Tally| escaped(&wording::total(tally).replacen(' ', "\u{a0}", 1));
    let (shown, unasked): (Vec<_>, Vec<_>) = answer.lead_first().partition(|tally| answer.shows(tally));
    let uncounted = Some(wording::totals_of([], &answer.counts)).filter(|words| !words.is_empty());
    let shown: Vec<_> = shown.into_iter().map(unbroken).chain(uncounted).collect();
    let unasked: String = unasked.into_iter().map(|tally| format!(", {}", unbroken(tally))).collect();
    format!(r#"<p class="counts">{}<span class="unasked">{unasked}</span></p>"#, shown.join(", "))
}

/// How a count is made up, if it leads, or its shapes were named or grouped by pieces.
fn working(tally: &Tally, answer: &Answer) -> Option<String> {
    let by_pieces =
        tally.sizes().first()?.pieces.and_then(|_| Some(amounts::sizes(tally, MOST_GROUPS)?.join(", ")));
    let working = answer.leads_with(tally).then(|| answer.working(tally)).filter(Working::has_terms);
    let named = (tally.total() <= MOST_NAMES).then(|| answer.named(tally)).flatten();
    let names = named.map(|named| Vec::from_iter(named.into_iter().map(|shape| shape.name)).join(" "));
    let parts =
        Vec::from_iter(by_pieces.or(working.map(|working| working.to_string())).into_iter().chain(names));
    (!parts.is_empty())
        .then(|| paragraph("working", &format!("{}: {}", wording::name(tally), parts.join("; "))))
}

/// A concern, with its place enlarged and each count both ways.
fn doubt(nth: u64, concern: &Concern, answer: &Answer) -> String {
    let close_up =
        (nth <= MOST_CLOSE_UPS).then(|| close_up::draw(&answer.scene, concern, CLOSE_UP)).flatten();
    let table = concern.otherwise.as_ref().map(|otherwise| {
        let row = |(read, other): (&Tally, Option<String>)| {
            let (noun, other) = (wording::name(read), other.unwrap_or("?".into()));
            format!("<tr><th>{noun}<td>{}<td>{other}", read.amount())
        };
        let rows: String = both_ways(&answer.counts, otherwise).map(row).collect();
        let [counted_answer, other_answer] = concern.answers();
        format!("<table><tr><td><th>{counted_answer} (as counted)<th>{other_answer}{rows}</table>")
    });
    let words = if table.is_some() { concern.question.clone() } else { concern.to_string() };
    let [words, close_up, table] =
        [Some(paragraph("doubt", &format!("{}. {words}", concern.number))), close_up.map(image), table];
    format!("<figure>{}</figure>", String::from_iter([words, close_up, table].into_iter().flatten()))
}

/// What the viewer needs to step through a chapter.
fn steps(chapter: &Chapter, working: &Working, viewport: &Viewport, answer: &Answer) -> Value {
    let step = |step: steps::Shown| {
        let [red, green, blue] = step.group.colour.0;
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        let name =
            answer.letters.as_ref().map(|letters| letters.name(step.outline) + ", ").unwrap_or_default();
        let detail = name + &step.group.heading();
        json!([wording::number(step.reached), detail, colour, path(&viewport.outline(&step.outline.parts))])
    };
    json!({
        "title": wording::total(chapter.tally),
        "sum": working.has_terms().then(|| working.to_string()),
        "caveat": chapter.caveat(),
        "steps": Value::from_iter(chapter.steps().map(step)),
    })
}

/// Traces as the data of an SVG path.
fn path(polylines: &[Polyline]) -> String {
    let mut data = String::new();
    for polyline in polylines {
        for (index, point) in polyline.iter().enumerate() {
            let _ = write!(data, "{}{:.0} {:.0}", if index == 0 { 'M' } else { ' ' }, point.x, point.y);
        }
    }
    data
}

fn image(canvas: Canvas) -> String {
    let picture = canvas.into_picture();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, QUALITY)
        .encode_image(picture.rgb())
        .expect("the picture is small, and memory takes every write");
    let (width, height, data) = (picture.width(), picture.height(), STANDARD.encode(jpeg));
    format!(r#"<img alt="" width="{width}" height="{height}" src="data:image/jpeg;base64,{data}">"#)
}
