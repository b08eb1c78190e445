//! Reads the numbers in a grid that vision has found.
//!
//! ```text
//! lattice, outer_cells, table   find the rows and columns
//! patch, writing                cut out each cell's ink, and keep the part that is writing
//! strip, network, guess         scale the writing, and run the neural network on it
//! verdict                       decides on the number, and on any doubt about it
//! ```
//!
//! The rules of the puzzle, such as those of sudoku, are not used to help the reading.

mod float_image;
mod guess;
mod lattice;
mod network;
mod outer_cells;
mod patch;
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
use guess::{ContentCounts, Guess};
use table::{Cell, Table};
use verdict::{MAX_BLANK_CONTRAST, Verdict};
use writing::Writing;

/// Smallest contrast of ink, as a share of the paper's brightness. A higher value loses faint pencil; a lower one reads
/// grain and JPEG noise.
const MIN_CONTRAST: f32 = 0.07;
/// Smallest contrast that counts towards the grid's usual contrast, as a share of the darkest. A higher value makes
/// pencil beside print seem faint; a lower one lets smudges set the standard.
const MIN_ORDINARY_CONTRAST: f32 = 0.5;
/// Writing in a corner is a pencil mark below this share of the usual size. A higher value loses a digit that was
/// written small; a lower one reads a mark as the cell's number.
const MAX_MARK_SIZE: f32 = 0.7;
/// Largest share of the cells that may hold letters or signs before the grid is in doubt. A higher value trusts a grid
/// in which nothing could be read; a lower one doubts a puzzle that names all its unknowns.
const MAX_SIGN_SHARE: f32 = 0.8;
/// Largest number of cells that are read in all four rotations to find which way is up. A higher value is slower; a
/// lower one lets a few digits such as 6 and 9 decide.
const MAX_ROTATION_TRIALS: usize = 24;
/// The prior log odds that the picture is already upright. A higher value leaves a grid with few numbers on its side; a
/// lower one turns a grid whose only number is a 6.
const UPRIGHT_LOG_ODDS: f32 = 3.5;
/// Smallest probability that one cell gives to any rotation. A higher value weakens the evidence of clear digits; a
/// lower one lets a single letter decide.
const MIN_ROTATION_PROBABILITY: f32 = 0.05;

/// Largest number of cells with ink that are read, which takes a few seconds. A higher value lets a page of graph paper
/// take long; a lower one may refuse a real puzzle, since the largest sudokus have 625 cells.
const MAX_INKED_CELLS: usize = 1600;

/// The numbers that were read in a picture of a grid.
#[derive(Clone, Debug)]
pub struct NumberReading {
    picture: Picture,
    /// The part of the picture that an answer may show.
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

    /// Lists any doubt about the grid's rows and columns, and then those about single cells.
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

/// Reads the cells of the grid that [`read`](crate::read) found in `picture`. Returns `None` if it is not a grid.
pub fn read_numbers(picture: &Picture, reading: &Reading) -> Option<NumberReading> {
    let picture = reading.frame.as_ref().unwrap_or(picture);
    let mut cells = table::cells(picture, reading)?;
    let rgb = picture.rgb();
    let inked = cells.map(|&cell| patch::has_contrast(rgb, cell, MIN_CONTRAST).then_some(cell));
    let is_too_full = inked.cells.iter().flatten().count() > MAX_INKED_CELLS;
    let mut writings = inked.map(|cell| writing::find(&patch::ink(rgb, cell.filter(|_| !is_too_full)?)));
    let usual = usual_contrast(&writings);
    for writing in &mut writings.cells {
        writing.take_if(|writing| writing.contrast < MIN_CONTRAST.max(MAX_BLANK_CONTRAST * usual));
    }
    erase_pencil_marks(&mut writings);

    let quarter_turns = way_up(&writings);
    for _ in 0..quarter_turns {
        cells = cells.turned(|&[a, b, c, d]| [b, c, d, a]);
        writings = writings.turned(|writing| writing.as_ref().map(Writing::turned));
    }
    let guess = |writing: &Writing| (Guess::careful(&writing.ink), writing.contrast / usual);
    let guesses = writings.map(|writing| writing.as_ref().map(guess));
    let content_counts = ContentCounts::of(guesses.cells.iter().flatten().map(|(guess, _)| guess));
    let verdicts = guesses.map(|cell| match cell {
        Some((guess, contrast)) => Verdict::decide(&guess.reweighted(&content_counts), *contrast),
        None => Verdict::BLANK,
    });

    let numbers = verdicts.map(|verdict| verdict.number);
    let grid = NumberGrid::new(numbers.cells.chunks(numbers.columns).map(<[_]>::to_vec).collect())?;
    let mut doubts = doubts(reading, &content_counts, &verdicts);
    let unread = is_too_full.then(|| {
        format!("no numbers were read, because more than {MAX_INKED_CELLS} cells have writing in them")
    });
    let grid_reasons = unread.into_iter().chain(picture.flaw().map(Into::into));
    doubts.extend(grid_reasons.map(|reason| NumberDoubt { cell: None, reason }));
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
    median(contrasts.filter(|&contrast| contrast >= MIN_ORDINARY_CONTRAST * darkest))
}

/// Erases small writing in the corners of cells, which is a solver's note. It is kept if all the numbers are written
/// so.
fn erase_pencil_marks(writings: &mut Table<Option<Writing>>) {
    let centred = writings.cells.iter().flatten().filter(|writing| !writing.is_in_corner);
    let usual_size = median(centred.map(|writing| writing.size)) as f32;
    for writing in &mut writings.cells {
        writing.take_if(|writing| writing.is_in_corner && (writing.size as f32) < MAX_MARK_SIZE * usual_size);
    }
}

/// Finds the number of quarter turns anticlockwise after which the writing looks most like numbers.
fn way_up(writings: &Table<Option<Writing>>) -> usize {
    let mut trials: Vec<_> = writings.cells.iter().flatten().take(MAX_ROTATION_TRIALS).cloned().collect();
    let scores = [UPRIGHT_LOG_ODDS, 0.0, 0.0, 0.0].map(|log_odds| {
        let probabilities: Vec<_> =
            trials.par_iter().map(|trial| Guess::quick(&trial.ink).as_number()).collect();
        trials = trials.iter().map(Writing::turned).collect();
        log_odds
            + probabilities
                .iter()
                .map(|probability| libm::logf(probability.max(MIN_ROTATION_PROBABILITY)))
                .sum::<f32>()
    });
    (0..4).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

fn doubts(reading: &Reading, content_counts: &ContentCounts, verdicts: &Table<Verdict>) -> Vec<NumberDoubt> {
    let mut doubts = Vec::new();
    // Where lines were missed, each cell holds a jumble of several numbers.
    let is_mostly_signs = content_counts.signs() > MAX_SIGN_SHARE * verdicts.cells.len() as f32;
    if table::is_in_doubt(reading) || is_mostly_signs {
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
