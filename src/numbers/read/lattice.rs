//! Fits evenly spaced rows and columns to a grid's lines, however many of its sides are missing.

use std::collections::BTreeSet;

use gridcount_figure::geometry::Segment;
use gridcount_figure::stats::whole_within;

/// Largest distance, in cells, at which a line or an end counts as on the lattice. A higher value fits a lattice to
/// uneven columns; a lower one rejects a grid that is drawn by hand.
const MAX_OFFSET_CELLS: f64 = 0.12;
/// Smallest share of the lines' total length that must be on the lattice. A higher value gives up because of the stroke
/// of a large digit; a lower one fits a lattice to a table of uneven columns.
const MIN_LENGTH_ON_LATTICE: f64 = 0.97;
/// Smallest share of the lines' ends that must be on the lattice. A higher value gives up where a pen has overshot; a
/// lower one accepts a spacing that is too wide.
const MIN_ENDS_ON_LATTICE: f64 = 0.8;
/// Largest gap between two neighbouring lines, in cells. A higher value lets a fine lattice fit uneven columns; a lower
/// one gives up where several lines in a row are missing.
const MAX_GAP_CELLS: f64 = 3.0;

/// The x coordinates of the borders between columns, and the y coordinates of those between rows.
pub(super) type Borders = [Vec<f64>; 2];

/// Evenly spaced lines along one axis: one passes through `origin`, and they are `pitch` apart.
#[derive(Clone, Copy)]
struct Spacing {
    origin: f64,
    pitch: f64,
}

/// The cell sides that run in one direction. Each is the index of its line, and its index along that line.
type Sides = BTreeSet<(i64, i64)>;

/// Returns the borders of the lattice that fits the runs. The runs that go `down` are given with x and y swapped.
///
/// Returns `None` if the grid is uneven, or if the `long` lines already make a complete table.
pub(super) fn borders(down: &[Segment], across: &[Segment], long: Option<&Borders>) -> Option<Borders> {
    let spacing = [Spacing::of(down, across)?, Spacing::of(across, down)?];
    let sides = [sides(down, spacing[0], spacing[1]), sides(across, spacing[1], spacing[0])];
    let lines =
        |axis: usize| long?[axis].iter().map(|&border| spacing[axis].at(border)).collect::<Option<_>>();
    if lines(0).zip(lines(1)).is_some_and(|(columns, rows)| is_complete_table(&sides, [columns, rows])) {
        return None;
    }
    let places = |axis: usize| {
        let own = sides[axis].iter().map(|&(line, _)| line);
        let reached = own.chain(sides[1 - axis].iter().flat_map(|&(_, place)| [place, place + 1]));
        let (Spacing { origin, pitch }, first, last) =
            (spacing[axis], reached.clone().min()?, reached.max()?);
        (last > first).then(|| (first..=last).map(|line| origin + line as f64 * pitch).collect())
    };
    Some([places(0)?, places(1)?])
}

impl Spacing {
    /// Finds the widest spacing that fits the `runs`, and also the ends of the `crossing` ones.
    fn of(runs: &[Segment], crossing: &[Segment]) -> Option<Self> {
        let longest = runs.iter().max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let mut places: Vec<_> = runs.iter().map(|run| run.from.y).collect();
        places.sort_by(f64::total_cmp);
        let gaps = || places.windows(2).map(|pair| pair[1] - pair[0]);
        let finest = gaps().fold(0.0, f64::max) / (MAX_GAP_CELLS + MAX_OFFSET_CELLS);
        let mut pitches: Vec<_> =
            gaps().flat_map(|gap| [gap, gap / 2.0]).filter(|&pitch| pitch > finest).collect();
        pitches.sort_by(|a, b| b.total_cmp(a));

        let fits = |spacing: &Self| {
            let total_length: f64 = runs.iter().map(Segment::length).sum();
            let runs_on_lattice = runs.iter().filter(|run| spacing.at(run.from.y).is_some());
            let length_on_lattice: f64 = runs_on_lattice.map(Segment::length).sum();
            let ends = crossing.iter().flat_map(|run| [run.from.x, run.to.x]);
            let ends_on_lattice = ends.filter_map(|end| spacing.at(end)).count();
            length_on_lattice >= MIN_LENGTH_ON_LATTICE * total_length
                && ends_on_lattice as f64 >= MIN_ENDS_ON_LATTICE * 2.0 * crossing.len() as f64
        };
        pitches.into_iter().map(|pitch| Self { origin: longest.from.y, pitch }).find(fits)
    }

    /// The index of the line at `place`, if there is one.
    fn at(self, place: f64) -> Option<i64> {
        whole_within((place - self.origin) / self.pitch, MAX_OFFSET_CELLS).map(|index| index as i64)
    }
}

/// Splits runs into the cell sides that they cover.
fn sides(runs: &[Segment], lines: Spacing, along: Spacing) -> Sides {
    let of_run = |run: &Segment| {
        let [from, to] = [run.from.x, run.to.x].map(|end| (end - along.origin) / along.pitch);
        let line = lines.at(run.from.y)?;
        Some(
            ((from - MAX_OFFSET_CELLS).ceil() as i64..(to + MAX_OFFSET_CELLS).floor() as i64)
                .map(move |place| (line, place)),
        )
    };
    runs.iter().filter_map(of_run).flatten().collect()
}

/// Whether the `lines` are drawn in full, and every other side is a frame, a title's box or one stray stroke.
fn is_complete_table(sides: &[Sides; 2], lines: [Vec<i64>; 2]) -> bool {
    let span = |axis: usize| lines[axis][0]..lines[axis][lines[axis].len() - 1];
    let (mut missing, mut extra, mut between_lines) = (0, 0, 0);
    for (axis, sides) in sides.iter().enumerate() {
        let table = Sides::from_iter(
            lines[axis].iter().flat_map(|&line| span(1 - axis).map(move |place| (line, place))),
        );
        missing += table.difference(sides).count();
        for &(line, place) in sides.difference(&table) {
            extra += 1;
            if span(axis).contains(&line) && line != span(axis).start {
                // A side within the table is never a stray.
                between_lines += if span(1 - axis).contains(&place) { 2 } else { 1 };
            }
        }
    }
    let is_one_stray = between_lines == 1 && extra == 1;
    missing == 0 && (between_lines == 0 || is_one_stray)
}
