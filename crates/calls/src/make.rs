//! Makes new puzzles one at a time, so that any number can be made without holding them all.

use std::sync::Arc;

use gridcount::Tally;
use gridcount::make::{Kind, Lesson, Made};
use serde::Deserialize;

use crate::count::shapes_named;
use crate::{CallError, parse_options};

/// The options of `gridcount make`. `shape` and `answers` stand for an option such as `--squares 5..30`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MakeOptions {
    count: usize,
    seed: u64,
    kinds: Vec<String>,
    shape: Option<String>,
    answers: Option<[u64; 2]>,
    graded: bool,
    choices: usize,
    question: Option<String>,
}

/// A source of puzzles, no two of them alike.
pub struct PuzzleMaker {
    puzzles: Box<dyn Iterator<Item = Made> + Send + Sync>,
    lesson: Arc<Lesson>,
    wanted: usize,
    made: usize,
}

/// A puzzle that has been made.
#[derive(Clone)]
pub struct MadePuzzle {
    puzzle: Arc<Made>,
    lesson: Arc<Lesson>,
    /// Its place among its maker's puzzles, from 1.
    number: usize,
}

impl PuzzleMaker {
    /// Checks the options. No puzzle is made yet.
    ///
    /// # Errors
    ///
    /// An option is wrong, or no puzzle of these kinds can have that shape or answer.
    pub fn new(options: &str) -> Result<Self, CallError> {
        let options: MakeOptions = parse_options(options)?;
        let lesson = options.lesson()?;
        let puzzles = Box::new(lesson.puzzles().map_err(CallError::option)?);
        Ok(Self { puzzles, lesson: Arc::new(lesson), wanted: options.count, made: 0 })
    }

    /// Makes the next puzzle, or returns `None` once there are as many as were asked for.
    ///
    /// # Errors
    ///
    /// No further puzzle can be found.
    pub fn make_next(&mut self) -> Result<Option<MadePuzzle>, CallError> {
        if self.made == self.wanted {
            return Ok(None);
        }
        let Some(puzzle) = self.puzzles.next() else {
            let wanted = std::mem::replace(&mut self.wanted, self.made);
            let advice = "allow more answers, or try another kind or seed";
            return Err(CallError::Puzzle(format!(
                "only {} of {wanted} different puzzles were found: {advice}",
                self.made
            )));
        };
        self.made += 1;
        Ok(Some(MadePuzzle { puzzle: Arc::new(puzzle), lesson: self.lesson.clone(), number: self.made }))
    }
}

impl MakeOptions {
    fn lesson(&self) -> Result<Lesson, CallError> {
        let mut lesson = Lesson::default();
        let mut kinds = self.kinds.iter().map(|name| kind_named(name));
        lesson.order.kind = kinds.next().transpose()?;
        lesson.more_kinds = kinds.collect::<Result<_, _>>()?;
        if let Some(name) = &self.shape {
            let [shape] = shapes_named(name)?[..] else {
                return Err(CallError::option("shape: name one shape"));
            };
            lesson.order.shape = Some(shape);
        }
        if let Some([least, most]) = self.answers {
            if least > most {
                return Err(CallError::option("answers: give the smaller number first"));
            }
            lesson.order.answer = Some(least);
            lesson.up_to = Some(most);
        }
        if self.choices == 1 || self.choices > Lesson::MAX_CHOICES {
            return Err(CallError::Option(format!(
                "choices: give a number from 2 to {}",
                Lesson::MAX_CHOICES
            )));
        }
        lesson.order.seed = self.seed;
        lesson.graded = Some(self.count).filter(|&count| self.graded && count > 0);
        lesson.choices = self.choices;
        lesson.question.clone_from(&self.question);
        Ok(lesson)
    }
}

fn kind_named(name: &str) -> Result<Kind, CallError> {
    Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
        let known: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
        CallError::Option(format!("there is no kind of puzzle {name:?}. The kinds are: {}", known.join(", ")))
    })
}

impl MadePuzzle {
    /// The command's line of JSON, without the paths of files.
    pub fn json(&self) -> String {
        gridcount::results::made_json(&self.puzzle, self.number, self.lesson.order.seed).to_string()
    }

    /// The question in words.
    pub fn question(&self) -> String {
        self.lesson.question.clone().unwrap_or_else(|| self.puzzle.question())
    }

    /// The answer as it is printed, without thousands separators: a whole number, or a fraction such as `3/8`.
    pub fn answer(&self) -> String {
        self.puzzle.counts.get(self.puzzle.shape).map(Tally::amount).unwrap_or_default().replace(',', "")
    }

    /// The puzzle's pictures and files.
    pub fn files(&self) -> &Made {
        &self.puzzle
    }
}

/// A web page to print, with the puzzles first and their key last.
pub fn worksheet(puzzles: &[MadePuzzle], title: Option<String>) -> String {
    let mut lesson = puzzles.first().map(|first| (*first.lesson).clone()).unwrap_or_default();
    lesson.title = title;
    // One question is printed above every puzzle, so it must be the question of them all.
    if puzzles.iter().any(|puzzle| puzzle.lesson.question != lesson.question) {
        lesson.question = None;
    }
    let made: Vec<Made> = puzzles.iter().map(|puzzle| (*puzzle.puzzle).clone()).collect();
    lesson.worksheet(&made)
}
