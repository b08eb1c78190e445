//! Everything that is printed about one figure, or about an input that has none.
//!
//! A record holds no pixels, so many can wait in memory until it is their turn to be printed.

use std::time::{Duration, Instant};

use gridcount::{Answer, Card, Counts, Named, NoteKind, OtherFigure, Query, Shape, Tally};
use gridcount_figure::working::amounts;
use serde_json::Value;

use super::args::CountArgs;
use crate::cli::options::edits::describe_doubt;
use crate::cli::status::Status;
use crate::cli::text;

/// The kind of the notes on what the user has changed.
pub const CORRECTIONS: &str = "corrections";

/// A count, as the table gives it.
pub struct TallyDetails {
    pub tally: Tally,
    /// With `--list`, its shapes.
    pub named: Option<Vec<Named>>,
    /// The working in one line, such as `9 + 4 + 1 = 14`.
    pub sum: String,
}

/// What a count is called in every format.
pub fn name_of(tally: &Tally) -> &'static str {
    tally.shape().map_or(Tally::LIKE, Shape::name)
}

/// A count's name with its conditions, such as a size that the question asked for.
pub fn full_name_of(tally: &Tally) -> String {
    if tally.conditions().is_empty() { name_of(tally).to_owned() } else { amounts::name(tally) }
}

pub struct Record {
    pub file: String,
    /// The page's number, from 1, if every figure is being answered.
    pub page: Option<usize>,
    /// The figure's number within its input, from 1, if every figure is being answered.
    pub number: Option<usize>,
    /// Its number among the figures that are not left out of the key.
    pub number_in_key: Option<usize>,
    /// The question number that is printed on the page, or that the user gave.
    pub label: Option<String>,
    /// The heading that was saved with the input's corrections.
    pub key_title: Option<String>,
    /// Whether no earlier record is of the same input.
    pub is_first: bool,
    pub status: Status,
    /// The answer as the library serialises it.
    pub data: Option<Value>,
    /// The counts for the terminal, with those of the headline first.
    pub tallies: Vec<TallyDetails>,
    /// The tally that heads the answer.
    pub headline: Option<Tally>,
    /// The question in words, if there is one.
    pub question: Option<String>,
    /// Kept even if the answer could not be written.
    pub counts: Option<Counts>,
    pub doubts: Vec<String>,
    /// Each note's kind, as the JSON names it, and its text.
    pub notes: Vec<(&'static str, String)>,
    pub others: Vec<OtherFigure>,
    /// The kind and the path of each file that was written.
    pub written: Vec<(&'static str, String)>,
    /// Messages for standard error. They are about the run, not the puzzle.
    pub warnings: Vec<String>,
    pub error: Option<String>,
    pub timings: Option<Vec<(&'static str, Duration)>>,
    pub card: Option<Card>,
}

impl Record {
    /// An empty record. Its status is `Error` until an answer is filled in.
    pub fn new(file: String, is_timed: bool) -> Self {
        Self {
            file,
            page: None,
            number: None,
            number_in_key: None,
            label: None,
            key_title: None,
            is_first: true,
            status: Status::Error,
            data: None,
            tallies: Vec::new(),
            headline: None,
            question: None,
            counts: None,
            doubts: Vec::new(),
            notes: Vec::new(),
            others: Vec::new(),
            written: Vec::new(),
            warnings: Vec::new(),
            error: None,
            timings: is_timed.then(Vec::new),
            card: None,
        }
    }

    /// Copies from `answer` whatever the chosen output format will print.
    pub fn fill_from(&mut self, answer: &Answer, args: &CountArgs) {
        self.status = if answer.is_sure() { Status::Sure } else { Status::Unsure };
        self.label = answer.label().map(str::to_owned);
        self.counts = Some(answer.counts().clone());
        self.headline = answer.lead().next().cloned();
        self.question = answer.query().and_then(Query::text).map(str::to_owned);
        self.data = args.json.then(|| serde_json::to_value(answer).ok()).flatten();
        let detailed = |tally: &Tally| TallyDetails {
            tally: tally.clone(),
            named: answer.named(tally),
            sum: answer.working(tally).to_string(),
        };
        self.tallies = answer.lead_first().filter(|_| !args.json && !args.csv).map(detailed).collect();
        self.doubts = answer.concerns().iter().map(|concern| describe_doubt(concern, self.number)).collect();
        let note = |(&kind, note): (&NoteKind, &String)| {
            let hint = if kind == NoteKind::Stretch { "; --exact measures them as they are" } else { "" };
            (kind.name(), note.clone() + hint)
        };
        self.notes = answer.note_kinds().iter().zip(answer.notes()).map(note).collect();
        let entry = answer.entry();
        if entry.is_skipped {
            self.notes.push((CORRECTIONS, "left out of the key".to_owned()));
        }
        if let Some(own) = &entry.answer {
            self.notes.push((CORRECTIONS, format!("the key gives your answer: {own}")));
        }
        if !answer.counts().cut_short().is_empty() {
            self.hint("--effort gives a count more steps");
        }
        self.others = answer.others().to_vec();
    }

    /// Adds a note on what to try next.
    pub fn hint(&mut self, text: impl Into<String>) {
        self.notes.push(("hint", text.into()));
    }

    /// Takes over the notes, timings and error of the whole `page`, which is not printed by itself.
    pub fn merge_page(&mut self, page: Self) {
        self.warnings.extend(page.warnings);
        self.notes.extend(page.notes);
        self.key_title = page.key_title;
        self.timings = page.timings.zip(self.timings.take()).map(|(first, then)| [first, then].concat());
        if page.error.is_some() {
            (self.status, self.error) = (Status::Error, page.error);
        }
    }

    /// The tally in a column, unless nothing was counted or that count was cut short.
    pub fn tally_in(&self, column: &str) -> Option<&Tally> {
        self.counts.iter().flat_map(|counts| counts.tallies()).find(|tally| name_of(tally) == column)
    }

    /// Its heading on the terminal: `sheet.pdf, page 2, figure 9`.
    pub fn title(&self) -> String {
        let label = self.label.as_ref().filter(|_| self.number.is_some());
        self.titled(self.number.map(|number| format!("figure {number}")))
            + &label.map(|label| format!(" (question {})", text::printable(label))).unwrap_or_default()
    }

    /// Its heading in the answer key: `sheet.pdf, page 2, question 14`.
    pub fn title_in_key(&self) -> String {
        let label = self.label.as_ref().map(|label| format!("question {label}"));
        self.titled(label.or(self.number_in_key.map(|place| format!("figure {place}"))))
    }

    fn titled(&self, figure: Option<String>) -> String {
        let parts = [Some(self.file.clone()), self.page.map(|page| format!("page {page}")), figure];
        text::printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }

    /// Runs a stage, and notes its time if timings were asked for.
    pub fn timed<T>(&mut self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let done = work();
        self.timings.iter_mut().for_each(|timings| timings.push((stage, start.elapsed())));
        done
    }

    /// The notes, and the other figures in words.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.notes.iter().map(|note| note.1.clone()).chain(self.others.iter().map(ToString::to_string))
    }
}
