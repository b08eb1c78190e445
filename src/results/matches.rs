//! The result of a matchstick puzzle, as JSON or in words.

use crate::matches::Solution;
use crate::numbers::Extent;
use crate::{Answer, MatchAnswer, Segment};
use serde::Serialize;

use super::solutions::Outcome;
use super::{NO_FIGURE_HINT, Status, describe_doubt};

/// The precision of coordinates from a figure file, in digits of a match's length. More would show rounding errors.
const SIGNIFICANT_DIGITS: f64 = 11.0;

/// The solutions of a matchstick puzzle.
#[derive(Debug, Serialize)]
pub struct MatchResult {
    file: String,
    status: Status,
    doubts: Vec<String>,
    notes: Vec<String>,
    #[serde(flatten)]
    found: Option<SearchResult>,
    /// The path of the answer picture, if one was written.
    pub answer: Option<String>,
    /// What went wrong, if anything did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Debug, Serialize)]
struct SearchResult {
    shape: &'static str,
    /// How many matches the figure has.
    matches: usize,
    #[serde(flatten)]
    outcome: Outcome,
    distinct_count: Option<u64>,
    /// Null if the search was cut short before it was known.
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest_at_least: Option<usize>,
    solutions: Vec<ListedSolution>,
    #[serde(skip)]
    extent: Extent,
    #[serde(skip)]
    /// The question, and a summary of the answer.
    words: [String; 2],
    /// What to do for each solution, leaving out those that only turn or mirror an earlier one.
    #[serde(skip)]
    instructions: Vec<String>,
}

#[derive(Debug, Serialize)]
struct ListedSolution {
    removed: Vec<[f64; 4]>,
    added: Vec<[f64; 4]>,
    repeat: bool,
}

impl MatchResult {
    /// How many solutions the command lists in JSON by default.
    pub const DEFAULT_LIMIT: usize = 1000;

    fn new(file: &str, status: Status) -> Self {
        let (doubts, notes) = Default::default();
        Self { file: file.to_owned(), status, doubts, notes, found: None, answer: None, error: None }
    }

    /// The result for an input that could not be read or solved.
    pub fn failed(file: &str, cause: String) -> Self {
        Self { error: Some(cause), ..Self::new(file, Status::Error) }
    }

    /// The result for a picture in which no figure was found.
    pub fn without_figure(file: &str) -> Self {
        Self { notes: vec![NO_FIGURE_HINT.to_owned()], ..Self::new(file, Status::NoFigure) }
    }

    /// The result for the figure of an `answer` that has been `solved`. It lists at most `limit` solutions.
    pub fn solved(file: &str, answer: &Answer, solved: &MatchAnswer, limit: usize) -> Self {
        let solutions = solved.solutions();
        let Segment { from, to } = solutions.matches[0];
        let decimals = if answer.picture().is_some() {
            0.0
        } else {
            SIGNIFICANT_DIGITS - libm::log10(from.distance(to)).round()
        };
        let located = |sides: &[Segment]| ends(answer, sides, decimals as usize);
        let listed = |solution: &Solution| ListedSolution {
            removed: located(&solution.removed),
            added: located(&solution.added),
            repeat: solution.is_repeat,
        };
        let is_unknown = solutions.extent == Extent::AtLeast(0);
        let found = SearchResult {
            shape: solutions.shape.name(),
            matches: solutions.matches.len(),
            outcome: Outcome::of(&solutions.extent),
            distinct_count: solutions.distinct,
            fewest: solutions.fewest.map(|fewest| (!is_unknown).then_some(fewest)),
            fewest_at_least: solutions.fewest.filter(|_| is_unknown),
            solutions: solutions.listed.iter().take(limit).map(listed).collect(),
            extent: solutions.extent.clone(),
            words: [solved.question(), solved.summary()],
            instructions: solved.instructions().take(limit).collect(),
        };
        let others = answer.others().iter().map(|other| format!("left out: {other}"));
        let loose = solved.has_loose_solution().then(|| "there is a solution with --loose".to_owned());
        Self {
            doubts: solved.concerns().iter().map(|concern| describe_doubt(concern, None)).collect(),
            notes: answer.notes().iter().cloned().chain(others).chain(loose).collect(),
            found: Some(found),
            ..Self::new(file, if solved.concerns().is_empty() { Status::Sure } else { Status::Unsure })
        }
    }

    /// Keeps the solutions, though their picture could not be written.
    pub fn set_error(&mut self, cause: String) {
        (self.status, self.error) = (Status::Error, Some(cause));
    }

    /// How far it can be trusted.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many solutions there are, if the search was run.
    pub fn extent(&self) -> Option<&Extent> {
        self.found.as_ref().map(|found| &found.extent)
    }

    /// The result as lines of text for people. There are none if the input could not be read.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = match &self.found {
            Some(found) => vec![format!("{}: {}, {} matches", self.file, self.status.words(), found.matches)],
            None if self.error.is_some() => return Vec::new(),
            None => vec![format!("{}: {}", self.file, self.status.words())],
        };
        lines.extend(self.doubts.iter().map(|doubt| format!("doubt: {doubt}")));
        lines.extend(self.notes.iter().map(|note| format!("note: {note}")));
        lines.extend(self.found.iter().flat_map(SearchResult::lines));
        lines.extend(self.answer.iter().map(|path| format!("answer: {path}")));
        lines
    }
}

impl SearchResult {
    /// The lines for the terminal. Only the JSON lists solutions that repeat another.
    fn lines(&self) -> Vec<String> {
        let mut lines = self.words.to_vec();
        lines.extend((1..).zip(&self.instructions).map(|(number, words)| format!("{number:>4}  {words}")));
        match self.extent {
            Extent::AtLeast(_) => lines.push("--effort gives the search more steps".to_owned()),
            _ if self.distinct_count.is_none_or(|count| count > self.instructions.len() as u64) => {
                lines.push("--limit lists more".to_owned());
            }
            _ => {}
        }
        lines
    }
}

/// Where the `sides` lie in the input, in order, and each with its lesser end first.
fn ends(answer: &Answer, sides: &[Segment], decimals: usize) -> Vec<[f64; 4]> {
    let rounded = |number: f64| format!("{number:.decimals$}").parse().unwrap_or(number) + 0.0;
    let ends = |side: &Segment| {
        let [a, b] =
            [side.from, side.to].map(|end| answer.locate(end)).map(|end| [end.x, end.y].map(rounded));
        if a <= b { [a[0], a[1], b[0], b[1]] } else { [b[0], b[1], a[0], a[1]] }
    };
    let mut all: Vec<_> = sides.iter().map(ends).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    all
}
