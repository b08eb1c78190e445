//! Finds one normal magic square by simulated annealing, for grids with too many blanks for the exact search.
//!
//! It places the unused numbers in the blanks at random, and swaps pairs until every line has the magic sum.

/// Final temperature of each round, in units of a line's sum. At a higher one, the lines are seldom all right at once;
/// at a lower one, the search sticks with the last few wrong.
const FINAL_TEMPERATURE: f64 = 0.25;
/// Number of swaps per blank in the first round; each later round is twice as long. A higher value wastes steps on easy
/// squares; a lower one wastes the first rounds by cooling too fast.
const INITIAL_SWAPS_PER_BLANK: u64 = 100;
/// Steps charged for trying one swap. A higher value gives up sooner; a lower one runs longer than the step limit
/// suggests.
const SWAP_COST_STEPS: u64 = 4;

/// Steps charged per cell for a square that the caller rejects. A higher value gives up sooner; a lower one runs
/// longer than the step limit suggests.
const REJECTION_COST_STEPS: u64 = 10;

/// Returns the cells of a normal magic square that keeps the `given` cells and passes `accept`, or `None` if none is
/// found within `steps`.
pub(super) fn find_square(
    given: &[Option<i64>],
    lines: &[Vec<usize>],
    steps: u64,
    accept: impl Fn(&[i64]) -> bool,
) -> Option<Vec<i64>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let values: Vec<_> = (1..=given.len() as i64).filter(|&value| !given.contains(&Some(value))).collect();
    // The cell of each of those values.
    let mut cell_of_value: Vec<_> = (0..given.len()).filter(|&cell| given[cell].is_none()).collect();
    if cell_of_value.len() != values.len() || values.len() < 2 {
        return None;
    }
    let mut square = Square::new(given.len(), lines);
    given.iter().enumerate().for_each(|(cell, value)| square.add(cell, value.unwrap_or(0)));
    rng.shuffle(&mut cell_of_value);
    cell_of_value.iter().zip(&values).for_each(|(&cell, &value)| square.add(cell, value));

    let initial_temperature = lines[0].len() as f64;
    let rounds = std::iter::successors(Some(INITIAL_SWAPS_PER_BLANK * values.len() as u64), |swaps| {
        swaps.checked_mul(2)
    });
    // Each round cools for its first half, and stays cold for the second.
    let temperatures = rounds.flat_map(|swaps| {
        let cooling = libm::pow(FINAL_TEMPERATURE / initial_temperature, 2.0 / swaps as f64);
        std::iter::successors(Some(initial_temperature), move |temperature| {
            Some((temperature * cooling).max(FINAL_TEMPERATURE))
        })
        .take(swaps as usize)
    });
    let mut steps_left = steps;
    for temperature in temperatures {
        steps_left = steps_left.checked_sub(SWAP_COST_STEPS)?;
        // The distance between the two values is drawn on a logarithmic scale, so that small changes are tried often.
        let (low, max_distance) = (rng.usize(..values.len()), 1 << rng.u32(..=values.len().ilog2()));
        let high = low + rng.usize(1..=max_distance);
        let Some(difference) = values.get(high).map(|value| value - values[low]) else { continue };
        let previous_error = square.error;
        square.transfer(cell_of_value[low], cell_of_value[high], difference);
        let tolerated_increase = -temperature * libm::log(rng.f64());
        if (square.error - previous_error) as f64 > tolerated_increase {
            square.transfer(cell_of_value[low], cell_of_value[high], -difference);
            continue;
        }
        cell_of_value.swap(low, high);
        if square.error == 0 {
            if accept(&square.cells) {
                return Some(square.cells);
            }
            steps_left = steps_left.checked_sub(REJECTION_COST_STEPS * given.len() as u64)?;
        }
    }
    None
}

/// A filled square, and how far it is from being magic.
struct Square {
    cells: Vec<i64>,
    /// The lines through each cell.
    lines_through: Vec<Vec<usize>>,
    /// Each line's total minus the magic sum.
    excess: Vec<i64>,
    /// The sum of the absolute values in `excess`.
    error: i64,
}

impl Square {
    /// Creates a square of `size` cells that are all 0.
    fn new(size: usize, lines: &[Vec<usize>]) -> Self {
        let sum = (lines[0].len() * (size + 1) / 2) as i64;
        let lines_through = |cell| (0..lines.len()).filter(|&line| lines[line].contains(&cell)).collect();
        Self {
            cells: vec![0; size],
            lines_through: (0..size).map(lines_through).collect(),
            excess: vec![-sum; lines.len()],
            error: sum * lines.len() as i64,
        }
    }

    fn add(&mut self, cell: usize, amount: i64) {
        self.cells[cell] += amount;
        for &line in &self.lines_through[cell] {
            self.error += (self.excess[line] + amount).abs() - self.excess[line].abs();
            self.excess[line] += amount;
        }
    }

    fn transfer(&mut self, gaining: usize, losing: usize, amount: i64) {
        self.add(gaining, amount);
        self.add(losing, -amount);
    }
}
