//! Finds the regions that the lines of a heatmap enclose, by connected-component labelling of runs of blank pixels.

use std::ops::Range;

use crate::vision::heatmaps::Heatmap;
use gridcount_figure::geometry::Point;
use gridcount_figure::union_find::UnionFind;

/// The blank parts of a heatmap, each with a label.
pub struct Regions {
    /// For each row, its runs of blank pixels from left to right, each with its label.
    rows: Vec<Vec<(Range<usize>, usize)>>,
    /// For each label, the number of its pixels.
    pub areas: Vec<usize>,
}

impl Regions {
    /// The label of all that reaches the heatmap's edge.
    pub const OUTSIDE: usize = 0;

    /// Labels the pixels of `map` that are more than `dilation` rows or columns from any above `threshold`.
    pub fn find(map: &Heatmap, threshold: f32, dilation: usize) -> Self {
        let [width, height] = map.size;
        let mut count = Self::OUTSIDE;
        let mut labelled = |run: Range<usize>| {
            count += 1;
            (run, count)
        };
        let runs = blank_runs(map, threshold, dilation).into_iter();
        let mut rows: Vec<Vec<_>> = runs.map(|row| row.into_iter().map(&mut labelled).collect()).collect();

        let mut sets = UnionFind::new(count + 1);
        for (y, row) in rows.iter().enumerate() {
            let mut above = &rows[y.saturating_sub(1)][..];
            for (run, label) in row {
                if y == 0 || y == height - 1 || run.start == 0 || run.end == width {
                    sets.join(Self::OUTSIDE, *label);
                }
                above = &above[above.iter().take_while(|(other, _)| other.end <= run.start).count()..];
                for (_, other) in above.iter().take_while(|(other, _)| other.start < run.end) {
                    sets.join(*other, *label);
                }
            }
        }

        let mut renumbered = vec![None; count + 1];
        renumbered[sets.root(Self::OUTSIDE)] = Some(Self::OUTSIDE);
        let mut areas = vec![0];
        for (run, label) in rows.iter_mut().flatten() {
            *label = *renumbered[sets.root(*label)].get_or_insert_with(|| {
                areas.push(0);
                areas.len() - 1
            });
            areas[*label] += run.len();
        }
        Self { rows, areas }
    }

    /// The label at `p`, unless that is on a line or beyond the heatmap.
    pub fn label_at(&self, p: Point) -> Option<usize> {
        let [x, y] = [p.x, p.y].map(|at| (at + 0.5) as usize);
        let row = self.rows.get(y)?;
        let (run, label) = row.get(row.partition_point(|(run, _)| run.end <= x))?;
        run.contains(&x).then_some(*label)
    }
}

/// For each row of `map`, the runs of pixels that are more than `dilation` rows or columns from any above `threshold`.
fn blank_runs(map: &Heatmap, threshold: f32, dilation: usize) -> Vec<Vec<Range<usize>>> {
    let [width, height] = map.size;
    let mut marked = Vec::new();
    // For each row and one more, the number of marked runs above it.
    let mut counts_above = Vec::with_capacity(height + 1);
    let mut indices = map.indices_above(threshold).peekable();
    while let Some(first) = indices.next() {
        let (x, y) = (first % width, first / width);
        let len = (1..width - x).take_while(|step| indices.next_if_eq(&(first + step)).is_some()).count() + 1;
        counts_above.resize(y + 1, marked.len());
        marked.push([x.saturating_sub(dilation), x + len + dilation]);
    }
    counts_above.resize(height + 1, marked.len());

    let mut near = Vec::new();
    let blank_in_row = |y: usize| {
        marked[counts_above[y.saturating_sub(dilation)]..counts_above[height.min(y + dilation + 1)]]
            .clone_into(&mut near);
        near.sort_unstable_by_key(|&[start, _]| start);
        let mut reached = 0;
        let before = |&[start, end]: &[usize; 2]| {
            let blank = reached..start;
            reached = reached.max(end);
            blank
        };
        near.iter().chain(&[[width; 2]]).map(before).filter(|blank| !blank.is_empty()).collect()
    };
    (0..height).map(blank_in_row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A ring of 21 by 21 pixels with a wall down its middle, and a gap of `gap` pixels in its left side.
    fn window(gap: usize) -> Heatmap {
        let is_line = |x: usize, y: usize| {
            let is_gap = x == 5 && (12..12 + gap).contains(&y);
            (5..=25).contains(&x) && (5..=25).contains(&y) && (x % 10 == 5 || y % 20 == 5) && !is_gap
        };
        Heatmap { values: (0..900).map(|i| is_line(i % 30, i / 30).into()).collect(), size: [30, 30] }
    }

    #[test]
    fn each_enclosed_region_has_its_own_label_and_area() {
        let regions = Regions::find(&window(0), 0.5, 0);
        let labels = [2.0, 5.0, 10.0, 20.0, 28.0].map(|x| regions.label_at(Point::new(x, 15.0)));
        assert_eq!(labels, [Some(Regions::OUTSIDE), None, Some(1), Some(2), Some(Regions::OUTSIDE)]);
        assert_eq!(regions.areas[1..], [9 * 19; 2]);
    }

    #[test]
    fn dilation_closes_a_gap_of_twice_its_size() {
        let counts = [4, 5].map(|gap| Regions::find(&window(gap), 0.5, 2).areas.len());
        assert_eq!(counts, [3, 2]);
    }
}
