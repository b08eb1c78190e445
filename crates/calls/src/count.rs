//! Counts the shapes in the main figure of an input, or in every figure.

use gridcount::results::{CountResult, Request};
use gridcount::{
    Cancel, Corrections, Error, Figures, OtherPuzzle, Point, Puzzle, Query, Question, Shape, Spot,
};
use serde::Deserialize;

use crate::answer::{CountAnswer, Origin};
use crate::input::{Input, OpenInput, check_crop, read_options};
use crate::{CallError, parse_options};

/// The unit of the `effort` option, in steps.
pub(crate) const MILLION: u64 = 1_000_000;

/// The options of [`count`]. Each is the command's option of the same name.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CountOptions {
    ask: Option<String>,
    shapes: Vec<String>,
    only: Vec<String>,
    containing: Vec<[f64; 2]>,
    avoiding: Vec<[f64; 2]>,
    crop: Option<[u32; 4]>,
    exact: bool,
    list: bool,
    effort: Option<u64>,
    each: bool,
    pages: Option<Vec<usize>>,
    corrections: Option<CorrectionsFile>,
}

/// The content of a file of corrections. As bytes, it may be in any encoding that the command reads.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give the text of a file of corrections")]
enum CorrectionsFile {
    Text(String),
    Bytes(Vec<u8>),
}

impl CorrectionsFile {
    fn parse(&self) -> Result<Corrections, CallError> {
        let bytes = match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        };
        Corrections::parse(bytes).map_err(CallError::correction)
    }
}

/// Answers the main figure, or with the option `each` every figure. There is always at least one answer, which may
/// have the status `no_figure`.
///
/// # Errors
///
/// An option is wrong, or the input cannot be read. If only some pages cannot, each has an answer with the status `error`.
pub fn count(input: Input, options: &str) -> Result<Vec<CountAnswer>, CallError> {
    let options: CountOptions = parse_options(options)?;
    let question = options.question(input.cancel.clone())?;
    let corrections = options.corrections.as_ref().map(CorrectionsFile::parse).transpose()?;
    let mut counter = Counter {
        name: input.name,
        input: input.data.open()?,
        question,
        corrections: corrections.unwrap_or_default(),
        scope: if options.each { Figures::Each } else { Figures::Main },
        figure_count: 0,
    };

    let pages = options.page_numbers(counter.input.page_count())?;
    let mut answers = Vec::new();
    for &page in pages.iter().take_while(|_| !input.cancel.is_cancelled()) {
        match counter.answer_page(page) {
            Err(CallError::Input(cause)) if pages.len() > 1 => {
                let mut result = counter.new_result(page);
                result.set_error(cause);
                answers.push(CountAnswer::without_figure(result));
            }
            page_answers => answers.extend(page_answers?),
        }
    }
    // As in the command, a blank page is only mentioned if there is nothing else.
    if answers.iter().all(CountAnswer::is_blank_page) {
        answers.truncate(1);
    } else {
        answers.retain(|answer| !answer.is_blank_page());
    }
    Ok(answers)
}

impl CountOptions {
    fn question(&self, cancel: Cancel) -> Result<Question, CallError> {
        let mut request = Request::default();
        request.ask = self.ask.as_deref().map(parse_counting_question).transpose()?;
        for name in &self.shapes {
            request.shapes.extend(shapes_named(name)?);
        }
        if request.ask.is_some() && !self.only.is_empty() {
            return Err(CallError::option("give either ask or only, not both"));
        }
        for condition in &self.only {
            request
                .only
                .push(condition.parse().map_err(|error| CallError::Option(format!("only: {error}")))?);
        }

        let mut question = request.question().map_err(|error| CallError::Option(format!("only {error}")))?;
        question.reading = read_options(self.crop, cancel)?;
        question.reading.exact = self.exact;
        question.reading = question.read_options();
        let spots = |points: &[[f64; 2]]| points.iter().map(|&[x, y]| Spot::At(Point::new(x, y))).collect();
        question.containing = spots(&self.containing);
        question.avoiding = spots(&self.avoiding);
        question.lettered = self.list;
        question.effort = self.effort.map(|millions| millions.saturating_mul(MILLION)).or(question.effort);
        Ok(question)
    }

    /// The pages to answer, in order and each once.
    fn page_numbers(&self, page_count: usize) -> Result<Vec<usize>, CallError> {
        let Some(wanted) = &self.pages else {
            return Ok((1..=if self.each { page_count } else { 1 }).collect());
        };
        if wanted.is_empty() {
            return Err(CallError::option("pages: give at least one page"));
        }
        if let Some(page) = wanted.iter().find(|page| !(1..=page_count).contains(page)) {
            return Err(CallError::Option(format!(
                "there is no page {page}: the pages are 1 to {page_count}"
            )));
        }
        Ok((1..=page_count).filter(|page| wanted.contains(page)).collect())
    }
}

fn parse_counting_question(text: &str) -> Result<Query, CallError> {
    let query = Query::parse(text);
    let refusal = match query.puzzle().filter(|_| query.is_understood()) {
        Some(OtherPuzzle::Matches(_)) => "this is a matchstick puzzle: ask it of gridcount.matches",
        Some(_) => "this is a magic square: give it to gridcount.magic",
        None if query.is_empty() => "the question names no kind of shape that gridcount can count",
        None => return Ok(query),
    };
    Err(CallError::option(refusal))
}

pub(crate) fn shapes_named(name: &str) -> Result<Vec<Shape>, CallError> {
    let shapes = Request::shapes_named(name);
    if shapes.is_empty() {
        let known: Vec<_> = Shape::every().map(Shape::name).collect();
        return Err(CallError::Option(format!(
            "gridcount cannot count {name:?}. It can count: {}",
            known.join(", ")
        )));
    }
    Ok(shapes)
}

/// The work on one input.
struct Counter {
    name: String,
    input: OpenInput,
    question: Question,
    corrections: Corrections,
    scope: Figures,
    /// The number of figures found so far, on all pages.
    figure_count: usize,
}

impl Counter {
    fn new_result(&self, page: usize) -> CountResult {
        let mut result = CountResult::new(&self.name);
        result.page = (self.scope == Figures::Each).then_some(page);
        result
    }

    /// An answer for each figure of a page, or one that says that it has none.
    fn answer_page(&mut self, page: usize) -> Result<Vec<CountAnswer>, CallError> {
        let puzzle = match self.input.page(page) {
            Err(Error::NoFigure) => return self.no_figure(page, None, Vec::new()),
            puzzle => puzzle.map_err(CallError::input)?,
        };
        if let Puzzle::Picture(picture) = &puzzle {
            check_crop(&self.question.reading, picture)?;
        }
        let saved: Vec<_> = self.corrections.figures.iter().filter(|figure| figure.page == page).collect();
        let checksum = self.input.checksum();
        let found = puzzle
            .answers(&self.question, self.scope, saved.iter().copied(), checksum)
            .map_err(CallError::input)?;
        let mut page_notes: Vec<String> = found.lapsed.into_iter().map(|(_, reason)| reason).collect();
        if self.figure_count == 0 {
            page_notes.extend(self.corrections.missing_pages_note(self.input.page_count()));
        }
        if found.answers.is_empty() {
            return self.no_figure(page, Some(puzzle), page_notes);
        }

        let mut answers = Vec::new();
        for answer in found.answers {
            self.figure_count += 1;
            let mut result = self.new_result(page);
            result.number = result.page.map(|_| self.figure_count);
            // The page's own notes go with its first figure.
            let mut notes = std::mem::take(&mut page_notes);
            if saved.iter().any(|saved| saved.is_redrawn() && answer.is_at_place_of(saved)) {
                notes.insert(0, CountResult::SAVED_CORRECTIONS_NOTE.to_owned());
            }
            answers.push(CountAnswer::new(result, answer, self.origin(page), notes));
        }
        Ok(answers)
    }

    fn no_figure(
        &self,
        page: usize,
        puzzle: Option<Puzzle>,
        notes: Vec<String>,
    ) -> Result<Vec<CountAnswer>, CallError> {
        let picture = if let Some(Puzzle::Picture(picture)) = puzzle { Some(picture) } else { None };
        let is_page_of_document = self.scope == Figures::Each && self.input.is_document();
        if is_page_of_document && let Some(cause) = picture.as_ref().and_then(CountResult::damaged_page_error)
        {
            return Err(CallError::Input(cause));
        }
        let mut result = self.new_result(page);
        for note in notes {
            result.add_corrections_note(note);
        }
        result.set_no_figure(picture.as_ref());
        if self.scope == Figures::Main {
            result.hint_at_other_figures(self.input.page_count());
        }
        Ok(vec![CountAnswer::without_figure(result)])
    }

    fn origin(&self, page: usize) -> Origin {
        Origin {
            page,
            page_count: self.input.page_count(),
            scope: self.scope,
            checksum: self.input.checksum(),
        }
    }
}
