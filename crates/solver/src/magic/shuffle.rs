//! Finds one normal magic square by simulated annealing, where there are too many blanks for the search to find any.

/// The temperature at which each round ends, in units of a line's sum. Warmer seldom has every line right at once;
/// colder is stuck with the last few that are wrong.
const COLD: f64 = 0.25;
/// The swaps for each cell in the first round. Each later round is twice as long.
const FIRST_ROUND: u64 = 100;
/// The steps of effort that trying a swap takes.
const SWAP: u64 = 4;

/// The cells of a square that has the `given` ones, whose `lines` share the normal sum, and that passes `accept`.
pub(super) fn square(
    given: &[Option<i64>],
    lines: &[Vec<usize>],
    steps: u64,
    accept: impl Fn(&[i64]) -> bool,
) -> Option<Vec<i64>> {
    let mut dice = fastrand::Rng::with_seed(1);
    let values: Vec<_> = (1..=given.len() as i64).filter(|&value| !given.contains(&Some(value))).collect();
    // The cell of each of those values.
    let mut places: Vec<_> = (0..given.len()).filter(|&cell| given[cell].is_none()).collect();
    if places.len() != values.len() || values.len() < 2 {
        return None;
    }
    let mut square = Square::new(given.len(), lines);
    given.iter().enumerate().for_each(|(cell, value)| square.add(cell, value.unwrap_or(0)));
    dice.shuffle(&mut places);
    places.iter().zip(&values).for_each(|(&cell, &value)| square.add(cell, value));

    let hot = lines[0].len() as f64;
    let rounds = std::iter::successors(Some(FIRST_ROUND * values.len() as u64), |swaps| swaps.checked_mul(2));
    // Each round cools for its first half, and stays cold for the second.
    let temperatures = rounds.flat_map(|swaps| {
        let cooling = libm::pow(COLD / hot, 2.0 / swaps as f64);
        std::iter::successors(Some(hot), move |heat| Some((heat * cooling).max(COLD))).take(swaps as usize)
    });
    let mut left = steps;
    for temperature in temperatures {
        left = left.checked_sub(SWAP)?;
        // Near values are swapped as often as far ones.
        let (low, reach) = (dice.usize(..values.len()), 1 << dice.u32(..=values.len().ilog2()));
        let high = low + dice.usize(1..=reach);
        let Some(rise) = values.get(high).map(|value| value - values[low]) else { continue };
        let before = square.error;
        square.exchange(places[low], places[high], rise);
        if (square.error - before) as f64 > -temperature * libm::log(dice.f64()) {
            square.exchange(places[low], places[high], -rise);
            continue;
        }
        places.swap(low, high);
        if square.error == 0 {
            if accept(&square.cells) {
                return Some(square.cells);
            }
            left = left.checked_sub(10 * given.len() as u64)?;
        }
    }
    None
}

struct Square {
    cells: Vec<i64>,
    /// The lines through each cell.
    through: Vec<Vec<usize>>,
    /// How far each line is above the sum, and how far all are from it.
    excess: Vec<i64>,
    error: i64,
}

impl Square {
    /// With 0 in every cell.
    fn new(size: usize, lines: &[Vec<usize>]) -> Self {
        let sum = (lines[0].len() * (size + 1) / 2) as i64;
        let through = |cell| (0..lines.len()).filter(|&line| lines[line].contains(&cell)).collect();
        Self {
            cells: vec![0; size],
            through: (0..size).map(through).collect(),
            excess: vec![-sum; lines.len()],
            error: sum * lines.len() as i64,
        }
    }

    fn add(&mut self, cell: usize, amount: i64) {
        self.cells[cell] += amount;
        for &line in &self.through[cell] {
            self.error += (self.excess[line] + amount).abs() - self.excess[line].abs();
            self.excess[line] += amount;
        }
    }

    fn exchange(&mut self, gaining: usize, losing: usize, amount: i64) {
        self.add(gaining, amount);
        self.add(losing, -amount);
    }
}
