//! What `matches` says about its input, in JSON or in words.

use gridcount::matches::Solution;
use gridcount::numbers::Extent;
use gridcount::{Answer, MatchAnswer, Segment};
use serde::Serialize;

use crate::cli::options::edits::describe_doubt;
use crate::cli::solver_output::{self, Outcome};
use crate::cli::status::{Exit, Status};

const NO_FIGURE: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";
/// The precision of coordinates from a figure file, in digits of a match's length. More would show rounding errors.
const SIGNIFICANT_DIGITS: f64 = 11.0;

#[derive(Serialize)]
pub struct Report {
    file: String,
    status: Status,
    doubts: Vec<String>,
    notes: Vec<String>,
    #[serde(flatten)]
    found: Option<SearchResult>,
    pub answer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Serialize)]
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

#[derive(Serialize)]
struct ListedSolution {
    removed: Vec<[f64; 4]>,
    added: Vec<[f64; 4]>,
    repeat: bool,
}

impl Report {
    fn new(file: &str, status: Status) -> Self {
        let (doubts, notes) = Default::default();
        Self { file: file.to_owned(), status, doubts, notes, found: None, answer: None, error: None }
    }

    pub fn failed(file: &str, cause: String) -> Self {
        Self { error: Some(cause), ..Self::new(file, Status::Error) }
    }

    pub fn without_figure(file: &str) -> Self {
        Self { notes: vec![NO_FIGURE.to_owned()], ..Self::new(file, Status::NoFigure) }
    }

    /// Lists at most `limit` solutions.
    pub fn of(file: &str, answer: &Answer, solved: &MatchAnswer, limit: usize, is_in_pixels: bool) -> Self {
        let solutions = solved.solutions();
        let Segment { from, to } = solutions.matches[0];
        let decimals = if is_in_pixels {
            0.0
        } else {
            SIGNIFICANT_DIGITS - (to.x - from.x).hypot(to.y - from.y).log10().round()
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
    pub fn fail(&mut self, cause: String) {
        (self.status, self.error) = (Status::Error, Some(cause));
    }

    pub fn exit(&self) -> Exit {
        self.status
            .exit()
            .max(self.found.as_ref().map_or(Exit::Answered, |found| solver_output::exit(&found.extent)))
    }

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
