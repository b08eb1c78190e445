//! One input's part of the report.

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};

use crate::answer::overlay::mark_concerns;
use crate::answer::paint::{Canvas, Trace};
use crate::answer::tour::{self, Chapter};
use crate::answer::view::{View, resized};
use crate::answer::{Answer, wording};
use crate::picture::Picture;

/// The longer side of a card's picture, in pixels, and its JPEG quality. They cost some tens of kB a
/// card, so that a report of thousands still opens; less is blurred when opened.
const SIDE: f64 = 560.0;
const QUALITY: u8 = 70;
/// The most shapes of a picture that are stepped through one by one. Each costs about 100 bytes.
const MOST_STEPS: u64 = 1000;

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
    /// On one line.
    pub(super) html: String,
}

impl Card {
    /// A picture that opens to step through its shapes.
    pub fn answered(name: &str, answer: &Answer) -> Self {
        let view = View::close_up(&answer.scene, SIDE);
        let mut stage = view.stage();
        mark_concerns(&mut stage, &view, &answer.concerns);
        let chapters = tour::chapters(&answer.counts, MOST_STEPS);
        let chapters = Value::from_iter(chapters.iter().map(|chapter| steps(chapter, &view))).to_string();
        let (label, chapters) = (escaped(name), escaped(&chapters));
        let picture = format!(
            r#"<button class="open" aria-label="Open {label}" data-chapters='{chapters}'>{}</button>"#,
            image(stage)
        );

        // A line may break between two counts, but not within one.
        let counts = answer.summary().replace(' ', "\u{a0}").replace(",\u{a0}", ", ");
        let concerns =
            (1..).zip(&answer.concerns).map(|(number, concern)| ("doubt", format!("{number}. {concern}")));
        let notes = answer.notes().iter().cloned().chain(answer.others.iter().map(ToString::to_string));
        let lines = [("counts", counts)].into_iter().chain(concerns).chain(notes.map(|note| ("note", note)));
        Self::new(if answer.is_sure() { Rank::Sure } else { Rank::Unsure }, name, &picture, lines)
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
            [("note", hint.to_owned())],
        )
    }

    /// An input that could not be read, or whose answer could not be written.
    pub fn failed(name: &str, cause: &str) -> Self {
        Self::new(Rank::Failed, name, "", [("doubt", cause.to_owned())])
    }

    fn new(
        rank: Rank,
        name: &str,
        picture: &str,
        lines: impl IntoIterator<Item = (&'static str, String)>,
    ) -> Self {
        let lines: String = lines
            .into_iter()
            .map(|(class, text)| format!(r#"<p class="{class}">{}</p>"#, escaped(&text)))
            .collect();
        Self { rank, html: format!("<article>{picture}<h3>{}</h3>{lines}</article>", escaped(name)) }
    }
}

/// What the viewer needs to step through a chapter.
fn steps(chapter: &Chapter, view: &View) -> Value {
    let step = |step: tour::Step| {
        let [red, green, blue] = step.group.colour.0;
        let colour = format!("#{red:02x}{green:02x}{blue:02x}");
        json!([
            wording::number(step.reached),
            wording::size(step.group.size),
            colour,
            path(&view.outline(step.outline))
        ])
    };
    json!({
        "title": wording::total(chapter.tally),
        "sum": chapter.sum(),
        "caveat": chapter.caveat(),
        "steps": Value::from_iter(chapter.steps().map(step)),
    })
}

/// Traces as the data of an SVG path.
fn path(traces: &[Trace]) -> String {
    let mut data = String::new();
    for trace in traces {
        for (index, point) in trace.iter().enumerate() {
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
    format!(
        r#"<img alt="" loading="lazy" width="{width}" height="{height}" src="data:image/jpeg;base64,{data}">"#
    )
}

/// Text that is safe between tags and within either kind of quotes, and that stays on one line.
fn escaped(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    for character in text.chars() {
        if matches!(character, '&' | '<' | '>' | '"' | '\'') || character.is_control() {
            let _ = write!(html, "&#{};", u32::from(character));
        } else {
            html.push(character);
        }
    }
    html
}
