//! Reads the numbers in a grid that vision has found.
//!
//! ```text
//! lattice ─ fringe ─ table       the rows and columns
//! patch ─ writing                each cell's ink, and the part of that which is written
//! strip ─ network ─ guess        the writing at a fixed size, and what it may say
//! verdict                        the number, and any doubt about it
//! ```
//!
//! No rule of any puzzle helps the reading.

mod fringe;
mod guess;
mod lattice;
mod network;
mod patch;
mod plane;
mod strip;
mod table;
mod verdict;
mod writing;

use std::fmt;

use rayon::prelude::*;

use super::NumberGrid;
use crate::pixels::Pixels;
use crate::reading::Reading;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_figure::stats::median;
use gridcount_picture::Picture;
use guess::{Census, Guess};
use table::{Cell, Table};
use verdict::{TOO_FAINT, Verdict};
use writing::Writing;

/// Ink that takes less than this share of the paper's light is grain or JPEG noise.
const MIN_CONTRAST: f32 = 0.07;
/// Writing with this share of the darkest contrast sets the usual one.
const ORDINARY_CONTRAST: f32 = 0.5;
/// Writing in a corner is a pencil mark below this share of the usual size. A higher value loses a digit that was
/// written small; a lower one reads a mark as the cell's number.
const MAX_MARK_SIZE: f32 = 0.7;
/// A grid with letters or signs in more than this share of its cells is in doubt. Less doubts a
/// puzzle that names all its unknowns; more trusts a grid in which nothing could be read.
const MAX_SIGNS: f32 = 0.8;
/// Cells tried in all four turns to find which way is up.
const TURN_TRIALS: usize = 24;
/// The log odds that the picture is already upright. Lower turns a grid whose only number is a 6;
/// higher leaves a grid with few numbers on its side.
const UPRIGHT_ODDS: f32 = 3.5;
/// The least probability that a cell gives any turn, so that one letter cannot decide.
const LEAST_CHANCE: f32 = 0.05;

/// The most cells with ink in them that are read, which takes a few seconds. The largest sudokus have 625.
const MOST_INKED: usize = 1600;

/// The numbers that were read in a picture of a grid.
#[derive(Clone, Debug)]
pub struct NumberReading {
    picture: Picture,
    /// The part of it that an answer may show.
    pub(crate) shown: Bounds,
    grid: NumberGrid,
    cells: Vec<Cell>,
    doubts: Vec<NumberDoubt>,
    quarter_turns: usize,
}

/// Something that may have been read wrongly. It displays as `b3 read as 7, but may be 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberDoubt {
    /// The row and column of the cell, from 0, unless the doubt is about the grid as a whole.
    pub cell: Option<[usize; 2]>,
    /// Why, such as "read as 7, but may be 1".
    pub reason: String,
}

impl fmt::Display for NumberDoubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell {
            Some([row, column]) => write!(f, "{} {}", NumberGrid::cell_name(row, column), self.reason),
            None => f.write_str(&self.reason),
        }
    }
}

impl NumberReading {
    /// The numbers, the right way up.
    pub fn grid(&self) -> &NumberGrid {
        &self.grid
    }

    /// What is in doubt: the shape of the grid, and then cells in reading order.
    pub fn doubts(&self) -> &[NumberDoubt] {
        &self.doubts
    }

    /// How many quarter turns anticlockwise brought the picture's numbers upright.
    pub fn quarter_turns(&self) -> usize {
        self.quarter_turns
    }

    /// Where the centre of each cell lies in the picture, row by row.
    pub fn cell_centres(&self) -> Vec<Point> {
        self.cells.iter().map(|&corners| Bounds::around(corners).centre()).collect()
    }

    pub(crate) fn picture(&self) -> &Picture {
        &self.picture
    }

    /// Row by row, each cell's corners in the picture, clockwise from the top left of its writing.
    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

/// Reads the cells of the grid that [`read`](crate::read) found in `picture`; none if it is no grid.
pub fn read_numbers(picture: &Picture, reading: &Reading) -> Option<NumberReading> {
    let picture = reading.frame.as_ref().unwrap_or(picture);
    let mut cells = table::cells(picture, reading)?;
    let rgb = picture.rgb();
    let inked = cells.map(|&cell| patch::has_contrast(rgb, cell, MIN_CONTRAST).then_some(cell));
    let is_too_full = inked.cells.iter().flatten().count() > MOST_INKED;
    let mut writings = inked.map(|cell| writing::find(&patch::ink(rgb, cell.filter(|_| !is_too_full)?)));
    let usual = usual_contrast(&writings);
    for writing in &mut writings.cells {
        writing.take_if(|writing| writing.contrast < MIN_CONTRAST.max(TOO_FAINT * usual));
    }
    erase_pencil_marks(&mut writings);

    let quarter_turns = way_up(&writings);
    for _ in 0..quarter_turns {
        cells = cells.turned(|&[a, b, c, d]| [b, c, d, a]);
        writings = writings.turned(|writing| writing.as_ref().map(Writing::turned));
    }
    let guess = |writing: &Writing| (Guess::careful(&writing.ink), writing.contrast / usual);
    let guesses = writings.map(|writing| writing.as_ref().map(guess));
    let census = Census::of(guesses.cells.iter().flatten().map(|(guess, _)| guess));
    let verdicts = guesses.map(|cell| match cell {
        Some((guess, contrast)) => Verdict::on(&guess.among(&census), *contrast),
        None => Verdict::BLANK,
    });

    let numbers = verdicts.map(|verdict| verdict.number);
    let grid = NumberGrid::new(numbers.cells.chunks(numbers.columns).map(<[_]>::to_vec).collect())?;
    let mut doubts = doubts(reading, &census, &verdicts);
    let unread = is_too_full
        .then(|| format!("no numbers were read, because more than {MOST_INKED} cells have writing in them"));
    doubts.extend(
        unread
            .into_iter()
            .chain(picture.flaw().map(Into::into))
            .map(|reason| NumberDoubt { cell: None, reason }),
    );
    Some(NumberReading {
        picture: picture.clone(),
        shown: reading.visible_bounds,
        grid,
        cells: cells.cells,
        doubts,
        quarter_turns,
    })
}

/// The contrast of ordinary writing in this grid, however many cells hold only smudges.
fn usual_contrast(writings: &Table<Option<Writing>>) -> f32 {
    let contrasts = writings.cells.iter().flatten().map(|writing| writing.contrast);
    let darkest = contrasts.clone().fold(0.0, f32::max);
    median(contrasts.filter(|&contrast| contrast >= ORDINARY_CONTRAST * darkest))
}

/// Small writing in a cell's corner is a note, and not the cell's number, unless all the numbers are written so.
fn erase_pencil_marks(writings: &mut Table<Option<Writing>>) {
    let centred = writings.cells.iter().flatten().filter(|writing| !writing.is_in_corner);
    let usual_size = median(centred.map(|writing| writing.size)) as f32;
    for writing in &mut writings.cells {
        writing.take_if(|writing| writing.is_in_corner && (writing.size as f32) < MAX_MARK_SIZE * usual_size);
    }
}

/// The quarter turns anticlockwise after which the writing looks most like numbers.
fn way_up(writings: &Table<Option<Writing>>) -> usize {
    let mut trials: Vec<_> = writings.cells.iter().flatten().take(TURN_TRIALS).cloned().collect();
    let scores = [UPRIGHT_ODDS, 0.0, 0.0, 0.0].map(|odds| {
        let chances: Vec<_> = trials.par_iter().map(|trial| Guess::quick(&trial.ink).as_number()).collect();
        trials = trials.iter().map(Writing::turned).collect();
        odds + chances.iter().map(|chance| libm::logf(chance.max(LEAST_CHANCE))).sum::<f32>()
    });
    (0..4).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

fn doubts(reading: &Reading, census: &Census, verdicts: &Table<Verdict>) -> Vec<NumberDoubt> {
    let mut doubts = Vec::new();
    // Where lines were missed, each cell holds a jumble of several numbers.
    if table::is_in_doubt(reading) || census.signs() > MAX_SIGNS * verdicts.cells.len() as f32 {
        doubts.push(NumberDoubt {
            cell: None,
            reason: "the rows and columns may have been misread".to_owned(),
        });
    }
    for (index, verdict) in verdicts.cells.iter().enumerate() {
        let cell = Some([index / verdicts.columns, index % verdicts.columns]);
        doubts.extend(verdict.doubt.clone().map(|reason| NumberDoubt { cell, reason }));
    }
    doubts
}
