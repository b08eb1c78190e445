//! Everything that is printed about one figure, or about an input that has none.
//!
//! A record holds no pixels, so many can wait in memory until it is their turn to be printed.

use std::time::{Duration, Instant};

use crate::{Answer, Card, Counts, Named, OtherFigure, Query, Shape, Tally};
use gridcount_figure::working::amounts;

use super::args::CountArgs;
use crate::cli::text;
use crate::results::CountResult;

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
    pub result: CountResult,
    /// Its number among the figures that are not left out of the key.
    pub number_in_key: Option<usize>,
    /// The question number that is printed on the page, or that the user gave.
    pub label: Option<String>,
    /// The heading that was saved with the input's corrections.
    pub key_title: Option<String>,
    /// Whether no earlier record is of the same input.
    pub is_first: bool,
    /// The counts for the terminal, with those of the headline first.
    pub tallies: Vec<TallyDetails>,
    /// The tally that heads the answer.
    pub headline: Option<Tally>,
    /// The question in words, if there is one.
    pub question: Option<String>,
    /// Kept even if the answer could not be written.
    pub counts: Option<Counts>,
    pub others: Vec<OtherFigure>,
    /// The kind and the path of each file that was written.
    pub written: Vec<(&'static str, String)>,
    /// Messages for standard error. They are about the run, not the puzzle.
    pub warnings: Vec<String>,
    pub timings: Option<Vec<(&'static str, Duration)>>,
    pub card: Option<Card>,
}

impl Record {
    /// An empty record. Its status is `Error` until an answer is filled in.
    pub fn new(file: String, is_timed: bool) -> Self {
        Self {
            result: CountResult::new(file),
            number_in_key: None,
            label: None,
            key_title: None,
            is_first: true,
            tallies: Vec::new(),
            headline: None,
            question: None,
            counts: None,
            others: Vec::new(),
            written: Vec::new(),
            warnings: Vec::new(),
            timings: is_timed.then(Vec::new),
            card: None,
        }
    }

    /// Copies from `answer` whatever the chosen output format will print.
    pub fn fill_from(&mut self, answer: &Answer, args: &CountArgs) {
        if args.json {
            self.result.set_answer(answer);
        } else {
            self.result.set_status_and_notes(answer);
        }
        self.label = answer.label().map(str::to_owned);
        self.counts = Some(answer.counts().clone());
        self.headline = answer.lead().next().cloned();
        self.question = answer.query().and_then(Query::text).map(str::to_owned);
        let detailed = |tally: &Tally| TallyDetails {
            tally: tally.clone(),
            named: answer.named(tally),
            sum: answer.working(tally).to_string(),
        };
        self.tallies = answer.lead_first().filter(|_| !args.json && !args.csv).map(detailed).collect();
        self.others = answer.others().to_vec();
    }

    /// Takes over the notes, timings and error of the whole `page`, which is not printed by itself.
    pub fn merge_page(&mut self, page: Self) {
        self.warnings.extend(page.warnings);
        self.result.notes.extend(page.result.notes);
        self.key_title = page.key_title;
        self.timings = page.timings.zip(self.timings.take()).map(|(first, then)| [first, then].concat());
        if let Some(cause) = page.result.error {
            self.result.set_error(cause);
        }
    }

    /// The tally in a column, unless nothing was counted or that count was cut short.
    pub fn tally_in(&self, column: &str) -> Option<&Tally> {
        self.counts.iter().flat_map(|counts| counts.tallies()).find(|tally| name_of(tally) == column)
    }

    /// Its heading on the terminal: `sheet.pdf, page 2, figure 9`.
    pub fn title(&self) -> String {
        let label = self.label.as_ref().filter(|_| self.result.number.is_some());
        self.titled(self.result.number.map(|number| format!("figure {number}")))
            + &label.map(|label| format!(" (question {})", text::printable(label))).unwrap_or_default()
    }

    /// Its heading in the answer key: `sheet.pdf, page 2, question 14`.
    pub fn title_in_key(&self) -> String {
        let label = self.label.as_ref().map(|label| format!("question {label}"));
        self.titled(label.or(self.number_in_key.map(|place| format!("figure {place}"))))
    }

    fn titled(&self, figure: Option<String>) -> String {
        let parts =
            [Some(self.result.file.clone()), self.result.page.map(|page| format!("page {page}")), figure];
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
        self.result.notes.iter().map(|note| note.1.clone()).chain(self.others.iter().map(ToString::to_string))
    }
}
