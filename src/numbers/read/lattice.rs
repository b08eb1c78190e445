//! The rows and columns of an evenly spaced grid, however many of its sides are missing.

use std::collections::BTreeSet;

use gridcount_figure::geometry::Segment;
use gridcount_figure::stats::whole_within;

/// A line is on the lattice within this share of a cell.
const NEAR: f64 = 0.12;
/// This share of the lines' length must be on the lattice. Less fits one to a table of uneven columns; more gives up
/// for the stroke of a large digit.
const LINES_ON_IT: f64 = 0.97;
/// And this share of their ends, which a pen may overshoot.
const ENDS_ON_IT: f64 = 0.8;
/// The most cells between two lines that are next to each other.
const MOST_STEPS: f64 = 3.0;

/// The places of the borders between columns, and between rows.
pub(super) type Borders = [Vec<f64>; 2];

/// The places of lines that are evenly spaced.
#[derive(Clone, Copy)]
struct Steps {
    origin: f64,
    pitch: f64,
}

/// The sides of cells that run one way, each by its line and its place along that.
type Sides = BTreeSet<(i64, i64)>;

/// None if the grid is uneven, or if the borders of its `long` lines are a whole table. Both kinds of run are given as
/// level ones.
pub(super) fn borders(down: &[Segment], across: &[Segment], long: Option<&Borders>) -> Option<Borders> {
    let steps = [Steps::of(down, across)?, Steps::of(across, down)?];
    let sides = [sides(down, steps[0], steps[1]), sides(across, steps[1], steps[0])];
    let lines = |axis: usize| long?[axis].iter().map(|&border| steps[axis].at(border)).collect::<Option<_>>();
    if lines(0).zip(lines(1)).is_some_and(|(columns, rows)| is_whole(&sides, [columns, rows])) {
        return None;
    }
    let places = |axis: usize| {
        let own = sides[axis].iter().map(|&(line, _)| line);
        let reached = own.chain(sides[1 - axis].iter().flat_map(|&(_, place)| [place, place + 1]));
        let (Steps { origin, pitch }, first, last) = (steps[axis], reached.clone().min()?, reached.max()?);
        (last > first).then(|| (first..=last).map(|line| origin + line as f64 * pitch).collect())
    };
    Some([places(0)?, places(1)?])
}

impl Steps {
    /// The widest that have the `runs` on them, and the ends of the `crossing` ones.
    fn of(runs: &[Segment], crossing: &[Segment]) -> Option<Self> {
        let longest = runs.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let mut places = Vec::from_iter(runs.iter().map(|run| run.from.y));
        places.sort_by(f64::total_cmp);
        let gaps = || places.windows(2).map(|pair| pair[1] - pair[0]);
        let finest = gaps().fold(0.0, f64::max) / (MOST_STEPS + NEAR);
        let mut pitches =
            Vec::from_iter(gaps().flat_map(|gap| [gap, gap / 2.0]).filter(|&pitch| pitch > finest));
        pitches.sort_by(|a, b| b.total_cmp(a));

        let fits = |steps: &Self| {
            let length = |on: bool| {
                runs.iter()
                    .filter(|run| !on || steps.at(run.from.y).is_some())
                    .map(Segment::length)
                    .sum::<f64>()
            };
            let ends = crossing.iter().flat_map(|run| [run.from.x, run.to.x]).filter_map(|end| steps.at(end));
            length(true) >= LINES_ON_IT * length(false)
                && ends.count() as f64 >= ENDS_ON_IT * 2.0 * crossing.len() as f64
        };
        pitches.into_iter().map(|pitch| Self { origin: longest.from.y, pitch }).find(fits)
    }

    fn at(self, place: f64) -> Option<i64> {
        whole_within((place - self.origin) / self.pitch, NEAR).map(|steps| steps as i64)
    }
}

fn sides(runs: &[Segment], lines: Steps, along: Steps) -> Sides {
    let of_run = |run: &Segment| {
        let [from, to] = [run.from.x, run.to.x].map(|end| (end - along.origin) / along.pitch);
        let line = lines.at(run.from.y)?;
        Some(((from - NEAR).ceil() as i64..(to + NEAR).floor() as i64).map(move |place| (line, place)))
    };
    runs.iter().filter_map(of_run).flatten().collect()
}

/// Whether those `lines` are drawn in full, and all else is a frame, a title's box or one stray stroke.
fn is_whole(sides: &[Sides; 2], lines: [Vec<i64>; 2]) -> bool {
    let extent = |axis: usize| lines[axis][0]..lines[axis][lines[axis].len() - 1];
    let (mut missing, mut spare, mut among) = (0, 0, 0);
    for (axis, sides) in sides.iter().enumerate() {
        let table = Sides::from_iter(
            lines[axis].iter().flat_map(|&line| extent(1 - axis).map(move |place| (line, place))),
        );
        missing += table.difference(sides).count();
        for &(line, place) in sides.difference(&table) {
            spare += 1;
            if extent(axis).contains(&line) && line != extent(axis).start {
                // A side within the table is never a stray.
                among += if extent(1 - axis).contains(&place) { 2 } else { 1 };
            }
        }
    }
    missing == 0 && (among == 0 || among == 1 && spare == 1)
}
