//! The plain way to count in a grid: for each corner and size, walk the four sides.
//!
//! It shares nothing with the counter, so the tests check against it and the benchmark races it.

use gridcount::{Point, Segment};

/// A grid of unit cells with some edges missing.
pub struct Grid {
    cells: usize,
    across: Vec<bool>,
    down: Vec<bool>,
}

impl Grid {
    /// A square grid that is `cells` wide. `drawn` is called for each edge in turn, and says whether it is there.
    pub fn new(cells: usize, mut drawn: impl FnMut() -> bool) -> Self {
        let mut edges = || (0..cells * (cells + 1)).map(|_| drawn()).collect();
        Self { cells, across: edges(), down: edges() }
    }

    pub fn segments(&self) -> Vec<Segment> {
        let point = |x: usize, y: usize| Point::new(x as f64, y as f64);
        let mut segments = Vec::new();
        for (index, (&across, &down)) in self.across.iter().zip(&self.down).enumerate() {
            let (line, step) = (index / self.cells, index % self.cells);
            segments.extend(across.then(|| Segment::new(point(step, line), point(step + 1, line))));
            segments.extend(down.then(|| Segment::new(point(line, step), point(line, step + 1))));
        }
        segments
    }

    /// Counts the rectangles of exactly this width and height.
    pub fn rectangles(&self, width: usize, height: usize) -> u64 {
        let walk = |edges: &[bool], line: usize, from: usize, length: usize| {
            edges[line * self.cells + from..][..length].iter().all(|&drawn| drawn)
        };
        let corners = (0..=self.cells - height).flat_map(|y| (0..=self.cells - width).map(move |x| (x, y)));
        let drawn = corners.filter(|&(x, y)| {
            walk(&self.across, y, x, width)
                && walk(&self.across, y + height, x, width)
                && walk(&self.down, x, y, height)
                && walk(&self.down, x + width, y, height)
        });
        drawn.count() as u64
    }

    pub fn squares(&self) -> u64 {
        (1..=self.cells).map(|side| self.rectangles(side, side)).sum()
    }
}
