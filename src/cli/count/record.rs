//! What became of one input. It holds no pixels, so many can wait their turn to be printed.

use std::time::{Duration, Instant};

use gridcount::{Answer, Card, Counts, Named, NoteKind, OtherFigure, Query, Shape, Tally};
use gridcount_figure::working::amounts;
use serde_json::Value;

use super::args::CountArgs;
use crate::cli::options::mending::with_flag;
use crate::cli::status::Status;
use crate::cli::text;

/// The kind of the notes on what the user has changed.
pub const CORRECTIONS: &str = "corrections";

/// A count, as the table gives it.
pub struct Detailed {
    pub tally: Tally,
    /// With `--list`, its shapes.
    pub named: Option<Vec<Named>>,
    pub sum: String,
}

/// What a count is called in every format.
pub fn name_of(tally: &Tally) -> &'static str {
    tally.shape().map_or(Tally::LIKE, Shape::name)
}

/// The same, with the conditions that it meets.
pub fn full_name_of(tally: &Tally) -> String {
    if tally.conditions().is_empty() { name_of(tally).to_owned() } else { amounts::name(tally) }
}

pub struct Record {
    pub file: String,
    /// With `--each`: the page, and the figure's number within its input, both from 1.
    pub page: Option<usize>,
    pub number: Option<usize>,
    /// Its number among the figures that are not left out of the key, and the one that the page or the user gives it.
    pub place_in_key: Option<usize>,
    pub label: Option<String>,
    /// The heading that was saved with the input's corrections.
    pub key_title: Option<String>,
    /// Whether no earlier record is of the same input.
    pub is_first: bool,
    pub status: Status,
    /// The answer as the library serialises it.
    pub data: Option<Value>,
    /// The leading ones first.
    pub tallies: Vec<Detailed>,
    /// The tally that heads the answer.
    pub headline: Option<Tally>,
    /// The question in words, if there is one.
    pub question: Option<String>,
    /// Kept even if the answer could not be written.
    pub counts: Option<Counts>,
    pub doubts: Vec<String>,
    /// Each with the fixed word for its kind.
    pub notes: Vec<(&'static str, String)>,
    pub others: Vec<OtherFigure>,
    /// The kind and the path of each file that was written.
    pub written: Vec<(&'static str, String)>,
    /// About the run, not the puzzle: for standard error.
    pub warnings: Vec<String>,
    pub error: Option<String>,
    pub timings: Option<Vec<(&'static str, Duration)>>,
    pub card: Option<Card>,
}

impl Record {
    /// A record of a failure, until something better is put in.
    pub fn new(file: String, is_timed: bool) -> Self {
        Self {
            file,
            page: None,
            number: None,
            place_in_key: None,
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

    /// Takes what the format of `args` will print.
    pub fn take_in(&mut self, answer: &Answer, args: &CountArgs) {
        self.status = if answer.is_sure() { Status::Sure } else { Status::Unsure };
        self.label = answer.label().map(str::to_owned);
        self.counts = Some(answer.counts().clone());
        self.headline = answer.lead().next().cloned();
        self.question = answer.query().and_then(Query::text).map(str::to_owned);
        self.data = args.json.then(|| serde_json::to_value(answer).ok()).flatten();
        let detailed = |tally: &Tally| Detailed {
            tally: tally.clone(),
            named: answer.named(tally),
            sum: answer.working(tally).to_string(),
        };
        self.tallies = answer.lead_first().filter(|_| !args.json && !args.csv).map(detailed).collect();
        self.doubts = answer.concerns().iter().map(|concern| with_flag(concern, self.number)).collect();
        let note = |(&kind, note): (&NoteKind, &String)| {
            let hint = if kind == NoteKind::Stretch { "; --exact measures them as they are" } else { "" };
            (kind.name(), note.clone() + hint)
        };
        self.notes = answer.note_kinds().iter().zip(answer.notes()).map(note).collect();
        let entry = answer.entry();
        self.notes.extend(entry.is_skipped.then(|| (CORRECTIONS, "left out of the key".to_owned())));
        self.notes.extend(
            entry.answer.iter().map(|own| (CORRECTIONS, format!("the key gives your answer: {own}"))),
        );
        if !answer.counts().cut_short().is_empty() {
            self.hint("--effort gives a count more steps");
        }
        self.others = answer.others().to_vec();
    }

    /// Adds a note on what to try next.
    pub fn hint(&mut self, text: impl Into<String>) {
        self.notes.push(("hint", text.into()));
    }

    /// Takes on what befell the `page` as a whole, which has no line of its own.
    pub fn take_on(&mut self, page: Self) {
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

    /// What it is about, for people: `sheet.pdf, page 2, figure 9`.
    pub fn title(&self) -> String {
        let label = self.label.as_ref().filter(|_| self.number.is_some());
        self.titled(self.number.map(|number| format!("figure {number}")))
            + &label.map(|label| format!(" (question {})", text::printable(label))).unwrap_or_default()
    }

    /// The same for those who get the key: `sheet.pdf, page 2, question 14`.
    pub fn title_in_key(&self) -> String {
        let label = self.label.as_ref().map(|label| format!("question {label}"));
        self.titled(label.or(self.place_in_key.map(|place| format!("figure {place}"))))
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
