//! Builds a card of the HTML report: the picture, counts and doubts of one figure, or the reason why an input has none.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};

use crate::answer::concern::both_ways;
use crate::answer::overlay::annotate;
use crate::answer::steps::{self, Section};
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

/// The longer side of a card's picture, in pixels. With a higher value, a report of thousands is too large to open; a
/// lower one is blurred in the viewer.
const PICTURE_SIDE_PX: f64 = 560.0;
/// The JPEG quality of the pictures, out of 100. A higher value makes the report larger; a lower one smears thin lines.
const JPEG_QUALITY: u8 = 70;
/// Largest number of a figure's shapes that the viewer steps through one by one. A higher value costs about 100 bytes
/// for each shape; with a lower one, more figures show only examples.
const MAX_STEPS: u64 = 1000;
/// Largest number of groups of one kind that a card lists. A higher value leaves no room for the picture in print; a
/// lower one gives less of the working.
const MAX_GROUPS: usize = 12;
/// Largest number of shapes of one kind that a card lists by name. A higher value leaves no room for the picture in
/// print; a lower one leaves more cards without names.
const MAX_NAMES: u64 = 60;
/// Largest number of a card's doubts that are shown enlarged. A higher value makes the report larger; a lower one
/// leaves doubts without a picture.
const MAX_CLOSE_UPS: u64 = 8;
/// The side of such an enlarged picture, in pixels.
const CLOSE_UP_SIDE_PX: f64 = 260.0;

/// The status of a card, which decides its section of the page. The sections come in this order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Status {
    Unsure,
    Failed,
    NoFigure,
    Sure,
}

impl Status {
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
    pub(super) status: Status,
    /// The card's HTML, on one line and without its opening tag.
    pub(super) html: String,
}

impl Card {
    /// A card for an answer. Its picture opens in a viewer that steps through the shapes.
    pub fn answered(name: &str, answer: &Answer) -> Self {
        let viewport = Viewport::with_surroundings(&answer.input, &answer.places_in_doubt(), PICTURE_SIDE_PX);
        let mut background = viewport.faded_backdrop();
        if answer.entry().answer.is_none() {
            annotate(&mut background, &viewport, answer);
        }
        let sections = steps::sections(answer, answer.lead_first(), MAX_STEPS);
        let viewer_data: Value =
            sections.iter().map(|(section, working)| steps(section, working, &viewport, answer)).collect();
        let (label, sections) = (escaped(name), escaped(&viewer_data.to_string()));
        let picture = format!(
            r#"<button class="open" aria-label="Open {label}" data-chapters='{sections}'>{}</button>"#,
            image(background)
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
            return Self::new(Status::Sure, name, &picture, &body);
        }
        body += &counts(answer);
        body.extend(answer.lead_first().filter_map(|tally| working(tally, answer)));
        body.extend((1..).zip(&answer.concerns).map(|(nth, concern)| doubt(nth, concern, answer)));
        let class = |kind: &NoteKind| if kind.is_shown_with_answer() { "note" } else { "note unasked" };
        body.extend(
            answer.note_kinds().iter().zip(answer.notes()).map(|(kind, note)| paragraph(class(kind), note)),
        );
        body.extend(answer.others.iter().map(|other| paragraph("note", &other.to_string())));
        Self::new(if answer.is_sure() { Status::Sure } else { Status::Unsure }, name, &picture, &body)
    }

    /// An input in which no figure was found, with a hint on what to try.
    pub fn without_figure(name: &str, picture: Option<&Picture>, hint: &str) -> Self {
        let thumbnail = |picture: &Picture| {
            let whole = picture.bounds();
            image(resized(picture, whole, PICTURE_SIDE_PX / 2.0 / whole.longer_side()))
        };
        Self::new(
            Status::NoFigure,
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
            Status::Failed,
            name,
            "",
            &paragraph(if is_about_a_file { "doubt advice" } else { "doubt" }, &cause),
        )
    }

    fn new(status: Status, name: &str, picture: &str, body: &str) -> Self {
        // A printed key is handed on, and must not give the user's folders away.
        let (folder, file) = name.split_at(name.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
        let folder =
            (!folder.is_empty()).then(|| format!(r#"<span class="folder">{}</span>"#, escaped(folder)));
        let heading = format!("<h3>{}{}</h3>", folder.unwrap_or_default(), escaped(file));
        Self { status, html: format!("{picture}{heading}<mark>{}</mark>{body}</article>", status.words()) }
    }
}

fn paragraph(class: &str, text: &str) -> String {
    format!(r#"<p class="{class}">{}</p>"#, escaped(text))
}

/// The paragraph with all the counts. Those that nobody asked for are marked, so that a printed key can leave them out.
fn counts(answer: &Answer) -> String {
    // A line may break between two counts, but not within a short one.
    let unbroken = |tally: &Tally| escaped(&wording::total(tally).replacen(' ', "\u{a0}", 1));
    let (shown, unasked): (Vec<_>, Vec<_>) = answer.lead_first().partition(|tally| answer.shows(tally));
    let uncounted = Some(wording::totals_of([], &answer.counts)).filter(|words| !words.is_empty());
    let shown: Vec<_> = shown.into_iter().map(unbroken).chain(uncounted).collect();
    let unasked: String = unasked.into_iter().map(|tally| format!(", {}", unbroken(tally))).collect();
    format!(r#"<p class="counts">{}<span class="unasked">{unasked}</span></p>"#, shown.join(", "))
}

/// The paragraph on how a count is made up. Only a headline count has one, or one whose shapes are named or grouped by
/// pieces.
fn working(tally: &Tally, answer: &Answer) -> Option<String> {
    let by_pieces =
        tally.sizes().first()?.pieces.and_then(|_| Some(amounts::sizes(tally, MAX_GROUPS)?.join(", ")));
    let working = answer.is_in_headline(tally).then(|| answer.working(tally)).filter(Working::has_terms);
    let named = (tally.total() <= MAX_NAMES).then(|| answer.named(tally)).flatten();
    let names = named.map(|named| named.into_iter().map(|shape| shape.name).collect::<Vec<_>>().join(" "));
    let parts: Vec<_> =
        by_pieces.or(working.map(|working| working.to_string())).into_iter().chain(names).collect();
    (!parts.is_empty())
        .then(|| paragraph("working", &format!("{}: {}", wording::name(tally), parts.join("; "))))
}

/// The HTML of a doubt: its question, a close-up, and a table of the counts for each answer.
fn doubt(nth: u64, concern: &Concern, answer: &Answer) -> String {
    let close_up =
        (nth <= MAX_CLOSE_UPS).then(|| close_up::draw(&answer.input, concern, CLOSE_UP_SIDE_PX)).flatten();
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
    format!("<figure>{}</figure>", [words, close_up, table].into_iter().flatten().collect::<String>())
}

/// The data that the viewer needs to step through one kind of shape.
fn steps(section: &Section, working: &Working, viewport: &Viewport, answer: &Answer) -> Value {
    let step = |step: steps::ShownShape| {
        let [red, green, blue] = step.group.colour.0;
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        let name =
            answer.letters.as_ref().map(|letters| letters.name(step.outline) + ", ").unwrap_or_default();
        let detail = name + &step.group.heading();
        json!([wording::number(step.reached), detail, colour, path(&viewport.outline(&step.outline.parts))])
    };
    json!({
        "title": wording::total(section.tally),
        "sum": working.has_terms().then(|| working.to_string()),
        "caveat": section.caveat(),
        "steps": section.steps().map(step).collect::<Value>(),
    })
}

/// Writes polylines as the data of an SVG path.
fn path(polylines: &[Polyline]) -> String {
    let mut data = String::new();
    for polyline in polylines {
        for (index, point) in polyline.iter().enumerate() {
            let _ = write!(data, "{}{:.0} {:.0}", if index == 0 { 'M' } else { ' ' }, point.x, point.y);
        }
    }
    data
}

/// An `img` element with the canvas embedded as a JPEG.
fn image(canvas: Canvas) -> String {
    let picture = canvas.into_picture();
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)
        .encode_image(picture.rgb())
        .expect("the picture is small, and memory takes every write");
    let (width, height, data) = (picture.width(), picture.height(), STANDARD.encode(jpeg));
    format!(r#"<img alt="" width="{width}" height="{height}" src="data:image/jpeg;base64,{data}">"#)
}
