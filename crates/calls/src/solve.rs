//! Solves matchstick puzzles and magic squares.

use gridcount::matches::{Change, Task};
use gridcount::numbers::{Limits, MagicRules};
use gridcount::results::{GridError, GridInput, GridResult, MagicResult, MatchResult};
use gridcount::{OtherPuzzle, Picture, Query, Shape};
use serde::Deserialize;

use crate::count::MILLION;
use crate::input::{Input, InputData, check_crop, read_options};
use crate::{CallError, CountAnswer, parse_options, to_json};

/// A solver's result.
pub struct Solved {
    /// The command's line of JSON.
    pub json: String,
    /// The answer picture as a PNG file, if there is one.
    pub png: Option<Vec<u8>>,
}

/// The options of `gridcount matches`, and `ask` for the puzzle in words.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MatchOptions {
    ask: Option<String>,
    remove: Option<usize>,
    add: Option<usize>,
    r#move: Option<usize>,
    fewest: bool,
    squares: Option<usize>,
    triangles: Option<usize>,
    loose: bool,
    limit: Option<usize>,
    effort: Option<u64>,
}

/// The options of `gridcount magic`. `rules` is its `--where`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct MagicOptions {
    rules: Vec<String>,
    sum: Option<i64>,
    normal: bool,
    distinct: bool,
    diagonals: Option<bool>,
    crop: Option<[u32; 4]>,
    limit: Option<usize>,
    effort: Option<u64>,
}

/// Solves a matchstick puzzle on a figure that has been read, and perhaps corrected.
///
/// # Errors
///
/// The options describe no puzzle, or the figure is not made of matches.
pub fn matches(figure: &CountAnswer, options: &str) -> Result<Solved, CallError> {
    let options: MatchOptions = parse_options(options)?;
    let task = options.task()?;
    let Some(answer) = figure.answer() else {
        return Ok(Solved { json: to_json(&MatchResult::without_figure(figure.name())), png: None });
    };
    let limit = options.limit.unwrap_or(MatchResult::DEFAULT_LIMIT);
    // The picture needs a solution even if none is to be listed.
    let solved = answer.matches(task, limits(limit.max(1), options.effort)).map_err(CallError::puzzle)?;
    Ok(Solved {
        json: to_json(&MatchResult::solved(figure.name(), answer, &solved, limit)),
        png: Some(solved.picture()),
    })
}

impl MatchOptions {
    fn task(&self) -> Result<Task, CallError> {
        let changes = [
            self.remove.map(Change::Remove),
            self.add.map(Change::Add),
            self.r#move.map(Change::Move),
            self.fewest.then_some(Change::RemoveFewest),
        ];
        let goals = [
            self.squares.map(|count| (Shape::Square, count)),
            self.triangles.map(|count| (Shape::Triangle, count)),
        ];
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        let goals: Vec<_> = goals.into_iter().flatten().collect();

        let mut task = match (&self.ask, &changes[..], &goals[..]) {
            (Some(text), [], []) => parse_match_question(text)?,
            (None, [Change::RemoveFewest], []) => Task::new(Change::RemoveFewest, 0),
            (None, &[change], &[(shape, count)]) => {
                let mut task = Task::new(change, count);
                task.shape = Some(shape);
                task
            }
            _ => {
                let advice = "give either ask, or one of remove, add, move and fewest with one of squares and triangles";
                return Err(CallError::option(advice));
            }
        };
        task.loose |= self.loose;
        Ok(task)
    }
}

fn parse_match_question(text: &str) -> Result<Task, CallError> {
    let query = Query::parse(text);
    match query.puzzle().filter(|_| query.is_understood()) {
        Some(OtherPuzzle::Matches(task)) => Ok(task),
        _ => Err(CallError::option(
            "the question was not understood; try \"Move 2 matches to leave 4 squares\"",
        )),
    }
}

/// Completes a magic square, from a picture or a typed grid.
///
/// # Errors
///
/// The input cannot be read, its grid is not square, or a rule is malformed.
pub fn magic(input: Input, options: &str) -> Result<Solved, CallError> {
    let options: MagicOptions = parse_options(options)?;
    let reading = read_options(options.crop, input.cancel)?;
    let grid = match input.data {
        InputData::File(bytes) => {
            GridInput::decode(&bytes, &reading, |picture| check_crop(&reading, picture))?
        }
        InputData::Pixels { width, height, rgba } => {
            let picture = Picture::from_rgba(width, height, rgba).map_err(CallError::input)?;
            check_crop(&reading, &picture)?;
            GridInput::read(&picture, &reading)
        }
    };

    let mut rules = MagicRules::default();
    rules.rules = options.rules;
    rules.sum = options.sum;
    rules.normal = options.normal;
    rules.distinct = options.distinct;
    rules.diagonals = options.diagonals.unwrap_or(true);
    let limits = limits(options.limit.unwrap_or(MagicResult::DEFAULT_LIMIT), options.effort);
    let mut result = MagicResult::new(GridResult::of(input.name, &grid));
    result.solve(&grid, &rules, limits).map_err(CallError::puzzle)?;

    let png = match (&grid, &result.completions) {
        (GridInput::Picture(numbers), Some(completions)) => Some(completions.draw(numbers).to_png()),
        _ => None,
    };
    Ok(Solved { json: to_json(&result), png })
}

impl From<GridError> for CallError {
    fn from(error: GridError) -> Self {
        Self::input(error)
    }
}

/// The limits of a search that lists up to `listed` solutions, and may take `effort` million steps.
fn limits(listed: usize, effort: Option<u64>) -> Limits {
    let mut limits = Limits::default();
    limits.listed = listed;
    limits.steps = effort.map_or(limits.steps, |millions| millions.saturating_mul(MILLION));
    limits
}
