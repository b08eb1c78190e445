//! The result of counting one figure, with hints on what else to try.

use serde_json::{Value, json};

use super::{NO_FIGURE_HINT, Status, describe_doubt};
use crate::{Answer, NoteKind, Picture};

/// The kind of the notes on what the user has changed.
pub(crate) const CORRECTIONS_NOTE: &str = "corrections";

const EMPTY_FILE_HINT: &str = "no figure found: this figure file has no segments, circles or dots";

/// The sizes of grid, in cells per side, that are checked for being a magic square.
/// A wider range would read the numbers of every sudoku, which slows a folder down.
const MAGIC_SIDES: std::ops::RangeInclusive<usize> = 3..=6;

/// The result for one figure, or for an input or a page that gave none. It holds no pixels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CountResult {
    /// The input's name.
    pub file: String,
    /// The page's number, from 1, if every figure is being answered.
    pub page: Option<usize>,
    /// The figure's number within its input, from 1, if every figure is being answered.
    pub number: Option<usize>,
    /// How far it can be trusted.
    pub status: Status,
    /// Each doubt in a sentence.
    pub doubts: Vec<String>,
    /// Each note's kind, as the JSON names it, and its text.
    pub notes: Vec<(&'static str, String)>,
    /// What went wrong, if the status is [`Status::Error`].
    pub error: Option<String>,
    /// How many other figures the picture has.
    other_figures: usize,
    /// The serialised [`Answer`].
    answer: Option<Value>,
}

impl CountResult {
    /// The note for a figure whose lines come from saved corrections.
    pub const SAVED_CORRECTIONS_NOTE: &str = "with your saved corrections";

    /// An empty result. Its status is [`Status::Error`] until one of the `set_` methods is called.
    pub fn new(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            page: None,
            number: None,
            status: Status::Error,
            doubts: Vec::new(),
            notes: Vec::new(),
            error: None,
            other_figures: 0,
            answer: None,
        }
    }

    /// Fills in an answer. Set the [page](Self::page) and [number](Self::number) first, since doubts refer to them.
    pub fn set_answer(&mut self, answer: &Answer) {
        self.set_status_and_notes(answer);
        self.answer = serde_json::to_value(answer).ok();
    }

    /// The part of [`set_answer`](Self::set_answer) that a table or CSV needs.
    pub(crate) fn set_status_and_notes(&mut self, answer: &Answer) {
        self.status = if answer.is_sure() { Status::Sure } else { Status::Unsure };
        self.doubts = answer.concerns().iter().map(|doubt| describe_doubt(doubt, self.number)).collect();
        self.other_figures = answer.others().len();

        let note = |(&kind, note): (&NoteKind, &String)| {
            let hint = if kind == NoteKind::Stretch { "; --exact measures them as they are" } else { "" };
            (kind.name(), note.clone() + hint)
        };
        self.notes = answer.note_kinds().iter().zip(answer.notes()).map(note).collect();
        let entry = answer.entry();
        if entry.is_skipped {
            self.add_corrections_note("left out of the key");
        }
        if let Some(own) = &entry.answer {
            self.add_corrections_note(format!("the key gives your answer: {own}"));
        }
        if !answer.counts().cut_short().is_empty() {
            self.add_hint("--effort gives a count more steps");
        }
        if self.page.is_none() && answer.query().is_none() && may_be_magic_square(answer) {
            self.add_hint("this grid has numbers with gaps; `gridcount magic` completes a magic square");
        }
    }

    /// Records that no figure was found in a `picture`, or with `None` in a figure file. Returns the hint that it adds.
    pub fn set_no_figure(&mut self, picture: Option<&Picture>) -> &'static str {
        if let Some(flaw) = picture.and_then(Picture::flaw) {
            self.add_hint(format!("a figure may be missing: {flaw}"));
        }
        let hint = if picture.is_some() { NO_FIGURE_HINT } else { EMPTY_FILE_HINT };
        self.add_hint(hint);
        self.status = Status::NoFigure;
        hint
    }

    /// The error for a page of a document on which no figure was found, if that page is damaged. Without an error it
    /// would pass for a [blank](Self::is_blank_page) one.
    pub fn damaged_page_error(page: &Picture) -> Option<String> {
        page.flaw().filter(|_| page.is_damaged()).map(|damage| format!("no figure is left: {damage}"))
    }

    /// Records a failure. Any counts are kept.
    pub fn set_error(&mut self, cause: String) {
        self.status = Status::Error;
        self.error = Some(cause);
    }

    /// Whether this says nothing more than that there is no figure. A document's blank pages get no result.
    pub fn is_blank_page(&self) -> bool {
        self.status == Status::NoFigure && self.notes.len() == 1
    }

    /// Adds a note about the user's corrections.
    pub fn add_corrections_note(&mut self, text: impl Into<String>) {
        self.notes.push((CORRECTIONS_NOTE, text.into()));
    }

    /// For the main figure of an input: suggests `--each` if the input has more figures, or more pages.
    pub fn hint_at_other_figures(&mut self, page_count: usize) {
        if page_count > 1 {
            self.add_hint(format!("this is the first of {page_count} pages; --each answers them all"));
        } else if self.other_figures > 0 {
            self.add_hint(format!(
                "this picture has {} figures; --each answers them all",
                self.other_figures + 1
            ));
        }
    }

    fn add_hint(&mut self, text: impl Into<String>) {
        self.notes.push(("hint", text.into()));
    }

    /// The line of JSON, as the command prints it when it writes no files.
    pub fn to_json(&self) -> Value {
        let mut line = json!({"file": self.file, "status": null, "counts": null, "doubts": [], "notes": [], "answer": null});
        if self.page.is_some() {
            line["page"] = json!(self.page);
            line["number"] = json!(self.number);
        }
        if let Some(error) = &self.error {
            line["error"] = json!(error);
        }
        for (key, value) in self.answer.iter().filter_map(Value::as_object).flatten() {
            line[key] = value.clone();
        }
        // These replace the answer's own values, since flags and hints have been added to them.
        let (kinds, notes): (Vec<_>, Vec<_>) = self.notes.iter().cloned().unzip();
        line["status"] = json!(self.status);
        line["doubts"] = json!(self.doubts);
        line["notes"] = json!(notes);
        line["note_kinds"] = json!(kinds);
        line
    }
}

/// Whether the figure is a small square grid, with numbers in some cells and not in others.
fn may_be_magic_square(answer: &Answer) -> bool {
    let (corners, lines) = (answer.figure().corners().len(), answer.figure().runs().len());
    let is_full_grid = |side: &usize| corners == (side + 1).pow(2) && lines == 2 * (side + 1);
    let Some(side) = MAGIC_SIDES.into_iter().find(is_full_grid) else { return false };
    answer.numbers().is_some_and(|numbers| {
        let given = numbers.grid().rows().iter().flatten().flatten().count();
        (side..side * side).contains(&given)
    })
}
