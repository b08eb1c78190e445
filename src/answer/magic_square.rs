//! Draws the answer picture of a magic square: the photo, with the missing numbers written in.

use image::imageops::rotate270;

use super::viewport::resized;
use crate::numbers::{Clue, Completions, NumberReading};
use crate::paint::colours::{DOUBT, FIGURE, HALO, INK, LIGHT_GREY};
use crate::paint::{Canvas, TextStyle};
use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;
use gridcount_solver::Extent;

/// The longer side of the grid with its margin, in pixels.
const PICTURE_SIDE_PX: f64 = 820.0;
/// Room around the grid, as a share of its longer side.
const MARGIN: f64 = 0.08;
/// The size of a written number, as a share of its cell's height.
const NUMBER_SIZE: f64 = 0.55;
/// The share of a cell that is whitened behind its number. A higher value covers the grid's lines; a lower one leaves
/// part of a letter or `?` showing.
const BACKING: f64 = 0.8;
/// The space around the caption, in pixels.
const CAPTION_PADDING_PX: f64 = 18.0;

impl Completions {
    /// The picture that `numbers` were read in, upright, with its unknown cells filled in.
    ///
    /// Of several solutions it shows the first, and of endlessly many the cells that are fixed.
    /// Cells in doubt or in conflict are ringed.
    pub fn draw(&self, numbers: &NumberReading) -> Picture {
        let (mut canvas, cells) = upright(numbers);
        let first = self.solutions.listed.first().map(|values| values.iter().copied().map(Some).collect());
        let values: Vec<_> = first.unwrap_or_else(|| self.solutions.fixed.clone());

        for ((cell, given), value) in cells.iter().zip(numbers.grid().rows().iter().flatten()).zip(&values) {
            if let (None, Some(value)) = (given, value) {
                write_in(&mut canvas, cell, &value.to_string());
            }
        }
        let conflicts = self.conflict.iter().filter_map(|clue| match *clue {
            Clue::Cell { row, column, .. } => Some([row, column]),
            _ => None,
        });
        for [row, column] in numbers.doubts().iter().filter_map(|doubt| doubt.cell).chain(conflicts) {
            let cell = cells.get(row * numbers.grid().rows()[0].len() + column);
            let ring: Vec<_> = cell.map(inset).into_iter().collect();
            canvas.stroke(&ring, 6.0, HALO);
            canvas.stroke(&ring, 3.0, DOUBT);
        }
        canvas.frame(LIGHT_GREY);

        let width = canvas.width() - 2.0 * CAPTION_PADDING_PX;
        let caption =
            Canvas::text(&self.caption(values.last().copied().flatten()), TextStyle::bold(26.0, INK), width);
        let doubts = numbers
            .doubts()
            .iter()
            .map(|doubt| Canvas::text(&doubt.to_string(), TextStyle::regular(19.0, DOUBT), width));
        let legend = Canvas::stack(&std::iter::once(caption).chain(doubts).collect::<Vec<_>>(), 4.0);
        Canvas::stack(&[canvas, legend.padded(CAPTION_PADDING_PX)], 0.0).into_picture()
    }

    fn caption(&self, sum: Option<i64>) -> String {
        let verdict = match self.solutions.extent {
            Extent::Exactly(0) if self.conflict.is_empty() => "No solution.".to_owned(),
            Extent::Exactly(0) => {
                let clues: Vec<_> = self.conflict.iter().map(Clue::to_string).collect();
                format!("No solution. These clues conflict: {}.", clues.join("; "))
            }
            Extent::Exactly(1) => "The only solution.".to_owned(),
            Extent::Exactly(count) => format!("One of {count} solutions."),
            Extent::AtLeast(0) => "The search was cut short before it found a solution.".to_owned(),
            Extent::AtLeast(_) => "One solution. The search for others was cut short.".to_owned(),
            Extent::Endless(_) => {
                "Infinitely many solutions. Only the numbers that they all share are filled in.".to_owned()
            }
        };
        sum.map_or_else(|| verdict.clone(), |sum| format!("{verdict} The sum is {sum}."))
    }
}

/// Crops the picture to the grid, and turns it so that the numbers are upright. Also returns each cell's corners on it.
fn upright(numbers: &NumberReading) -> (Canvas, Vec<[Point; 4]>) {
    let (picture, mut cells) = (numbers.picture(), numbers.cells().to_vec());
    let grid = Bounds::around(cells.iter().flatten().copied());
    let window = grid.grown(MARGIN * grid.longer_side()).intersection(numbers.shown);
    let scale = PICTURE_SIDE_PX / window.longer_side();
    let mut canvas = resized(picture, window, scale);
    cells.iter_mut().flatten().for_each(|corner| *corner = (*corner - window.min) * scale);

    for _ in 0..numbers.quarter_turns() {
        cells
            .iter_mut()
            .flatten()
            .for_each(|corner| *corner = Point::new(corner.y, canvas.width() - corner.x));
        let mut turned = Canvas::new(canvas.height(), canvas.width(), INK);
        turned.pixels_mut().as_flattened_mut().copy_from_slice(&rotate270(canvas.into_picture().rgb()));
        canvas = turned;
    }
    (canvas, cells)
}

/// Writes a number in a cell, on a white background.
fn write_in(canvas: &mut Canvas, cell: &[Point; 4], number: &str) {
    let [a, b, _, d] = *cell;
    canvas.fill(&[inset(cell)], HALO.with_opacity(240));
    let style = TextStyle::bold(NUMBER_SIZE * a.distance(d), FIGURE)
        .shrunk_to_fit(number, 0.9 * BACKING * a.distance(b));
    canvas.write_centred(number, centre(cell), style);
}

fn centre(&[a, b, c, d]: &[Point; 4]) -> Point {
    (a + b + c + d) / 4.0
}

/// A closed line a little inside the cell.
fn inset(cell: &[Point; 4]) -> Vec<Point> {
    [0, 1, 2, 3, 0].map(|corner| centre(cell).towards(cell[corner], BACKING)).to_vec()
}
