//! Reads the numbers in a grid that vision has found.
//!
//! ```text
//! table ─ patch ─ writing        each cell, its ink, and the part of that which is written
//! strip ─ network ─ guess        the writing at a fixed size, and what it may say
//! verdict                        the number, and any doubt about it
//! ```
//!
//! No rule of any puzzle helps the reading.

mod guess;
mod network;
mod patch;
mod plane;
mod strip;
mod table;
mod verdict;
mod writing;

use std::fmt;

use image::imageops::rotate270;
use rayon::prelude::*;

use super::grid::NumberGrid;
use crate::picture::Picture;
use crate::vision::Reading;
use guess::{Census, Guess};
use network::Network;
use plane::quantile;
use table::Cell;
use verdict::{TOO_FAINT, Verdict};
use writing::Writing;

/// Ink that takes less than this share of the paper's light is grain or JPEG noise.
const MIN_CONTRAST: f32 = 0.07;
/// Cells tried in all four turns to find which way is up. More only take longer.
const TURN_TRIALS: usize = 24;
/// The log odds that the picture is already upright. Lower turns a grid whose only number is a 6;
/// higher leaves a grid with few numbers on its side.
const UPRIGHT_ODDS: f32 = 3.5;
/// The least probability that a cell gives any turn, so that one letter cannot decide.
const LEAST_CHANCE: f32 = 0.05;

/// The numbers that were read in a picture of a grid.
#[derive(Clone, Debug)]
pub struct NumberReading {
    grid: NumberGrid,
    cells: Vec<Vec<Cell>>,
    doubts: Vec<NumberDoubt>,
    quarter_turns: usize,
}

/// Something that may have been read wrongly.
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

    /// Each cell's corners in the picture, clockwise from the top left of its writing.
    pub(crate) fn cells(&self) -> &[Vec<Cell>] {
        &self.cells
    }
}

/// Reads the cells of the grid that [`read`](crate::read) found in `picture`; none if it is no grid.
pub fn read_numbers(picture: &Picture, reading: &Reading) -> Option<NumberReading> {
    let mut cells = table::cells(reading)?;
    let find =
        |&cell: &Cell| writing::find(&patch::ink(picture.rgb(), cell)).filter(|w| w.contrast >= MIN_CONTRAST);
    let mut writings: Vec<Vec<_>> = cells.par_iter().map(|row| row.iter().map(find).collect()).collect();
    let usual = quantile(writings.iter().flatten().flatten().map(|writing| writing.contrast), 0.8);
    for writing in writings.iter_mut().flatten() {
        writing.take_if(|writing| writing.contrast < TOO_FAINT * usual);
    }

    let (quarter_turns, verdicts) = Network::with(|network| {
        let quarter_turns = way_up(network, writings.iter().flatten().flatten());
        for _ in 0..quarter_turns {
            (cells, writings) = (table::turned(&cells), table::turned(&writings));
            cells.iter_mut().flatten().for_each(|corners| corners.rotate_left(1));
            writings.iter_mut().flatten().flatten().for_each(|writing| writing.ink = rotate270(&writing.ink));
        }
        (quarter_turns, verdicts(network, &writings, usual))
    });

    let reason = "a row or column may have been missed, or one too many read".to_owned();
    let mut doubts =
        Vec::from_iter(table::is_in_doubt(reading).then_some(NumberDoubt { cell: None, reason }));
    for (row, verdicts) in verdicts.iter().enumerate() {
        let doubtful = verdicts
            .iter()
            .enumerate()
            .filter_map(|(column, verdict)| Some((column, verdict.doubt.clone()?)));
        doubts.extend(doubtful.map(|(column, reason)| NumberDoubt { cell: Some([row, column]), reason }));
    }
    let grid = NumberGrid::new(
        verdicts.iter().map(|row| row.iter().map(|verdict| verdict.number).collect()).collect(),
    )?;
    Some(NumberReading { grid, cells, doubts, quarter_turns })
}

/// The quarter turns anticlockwise after which the writing looks most like numbers.
fn way_up<'a>(network: &Network, writings: impl Iterator<Item = &'a Writing>) -> usize {
    let mut inks: Vec<_> = writings.take(TURN_TRIALS).map(|writing| writing.ink.clone()).collect();
    let scores = [UPRIGHT_ODDS, 0.0, 0.0, 0.0].map(|odds| {
        let chances: Vec<_> = inks.par_iter().map(|ink| Guess::quick(network, ink).as_number()).collect();
        inks.iter_mut().for_each(|ink| *ink = rotate270(ink));
        odds + chances.iter().map(|chance| chance.max(LEAST_CHANCE).ln()).sum::<f32>()
    });
    (0..4).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

fn verdicts(network: &Network, writings: &[Vec<Option<Writing>>], usual_contrast: f32) -> Vec<Vec<Verdict>> {
    let guess =
        |writing: &Writing| (Guess::careful(network, &writing.ink), writing.contrast / usual_contrast);
    let guesses: Vec<Vec<_>> =
        writings.par_iter().map(|row| row.iter().map(|cell| cell.as_ref().map(guess)).collect()).collect();
    let census = Census::of(guesses.iter().flatten().flatten().map(|(guess, _)| guess));
    let verdict = |(guess, contrast): (Guess, f32)| Verdict::on(&guess.among(&census), contrast);
    guesses
        .into_iter()
        .map(|row| row.into_iter().map(|cell| cell.map_or(Verdict::BLANK, verdict)).collect())
        .collect()
}
