//! The edge points of a canvas, which can be looked up by the pixel they lie on.

use super::colour::Colour;
use crate::geometry::Point;

/// Pixels in a [`Word`].
pub const WORD: usize = u64::BITS as usize;

/// One point of an edge.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub at: Point,
    /// The unit direction across the edge.
    pub normal: Point,
    /// The change of colour per pixel along `normal`.
    pub change: Colour,
    /// The length of `change`.
    pub strength: f32,
}

/// Some pixels of a row.
#[derive(Clone, Copy, Default)]
struct Word {
    /// Which of them have an edge, the leftmost in the lowest bit.
    bits: u64,
    /// How many edges come before them.
    before: usize,
}

/// Edges in reading order, with one bit for each pixel: small enough to stay in the cache during walks.
pub struct EdgeMap {
    pub edges: Vec<Edge>,
    words: Vec<Word>,
    /// Words in a row.
    stride: usize,
}

impl EdgeMap {
    /// A map with no rows yet.
    pub fn new([width, height]: [usize; 2]) -> Self {
        let stride = width.div_ceil(WORD);
        // Room for the grainiest canvas: memory that is never touched is free, and growing is not.
        Self {
            edges: Vec::with_capacity(width * height / 4),
            words: Vec::with_capacity(stride * height),
            stride,
        }
    }

    pub fn push_blank_rows(&mut self, rows: usize) {
        self.words.resize(self.words.len() + rows * self.stride, Word::default());
    }

    /// Adds a row that has the `edge` of each column where `peaks` is 1 and not 0.
    #[inline(always)]
    pub fn push_row(&mut self, peaks: &[[u8; WORD]], edge: impl Fn(usize) -> Edge) {
        // Multiplying by this gathers the low bits of eight bytes in the top one.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        for (word, peaks) in peaks[..self.stride].iter().enumerate() {
            let eights = peaks.as_chunks().0.iter().rev().map(|&eight| u64::from_le_bytes(eight));
            let mut bits = eights.fold(0, |bits, eight| bits << 8 | eight.wrapping_mul(GATHER) >> 56);
            self.words.push(Word { bits, before: self.edges.len() });
            while bits != 0 {
                self.edges.push(edge(WORD * word + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
    }

    /// The first result of `visit` on the indices of the edges met on the way from `from`, for `length`
    /// pixels in the unit direction `way`. The walk takes no diagonal step, so it cannot slip through a
    /// thin line.
    #[inline]
    pub fn walk<R>(
        &self,
        from: Point,
        way: Point,
        length: f64,
        visit: impl Fn(usize) -> Option<R>,
    ) -> Option<R> {
        const ONE: f64 = 65_536.0;
        let pace = way.x.abs().max(way.y.abs());
        let (mut x, mut y) = (((from.x + 0.5) * ONE) as i64, ((from.y + 0.5) * ONE) as i64);
        let (dx, dy) = ((way.x / pace * ONE) as i64, (way.y / pace * ONE) as i64);
        // A negative coordinate wraps to one far beyond the canvas.
        let whole = |at: i64| (at >> 16) as usize;
        for _ in 0..(length * pace) as i32 {
            let (last_column, last_row) = (whole(x), whole(y));
            (x, y) = (x + dx, y + dy);
            let (column, bit) = (whole(x), 1 << (whole(x) % WORD));
            // A diagonal step goes round the corner; after a straight one the two pixels are one.
            let corner = std::hint::select_unpredictable(column == last_column, whole(y), last_row);
            let (between, next) = (self.word(column, corner)?, self.word(column, whole(y))?);
            if (between.bits | next.bits) & bit != 0 {
                let index = |word: &Word| word.before + (word.bits & (bit - 1)).count_ones() as usize;
                let first = std::hint::select_unpredictable(between.bits & bit != 0, between, next);
                let second =
                    || (!std::ptr::eq(first, next) && next.bits & bit != 0).then(|| visit(index(next)))?;
                if let Some(found) = visit(index(first)).or_else(second) {
                    return Some(found);
                }
            }
        }
        None
    }

    #[inline]
    fn word(&self, column: usize, row: usize) -> Option<&Word> {
        let word = Some(column / WORD).filter(|&word| word < self.stride)?;
        self.words.get(row.wrapping_mul(self.stride).wrapping_add(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A map of 150 by 150 pixels with an edge wherever `has_edge` says.
    fn map(has_edge: impl Fn(usize, usize) -> bool) -> EdgeMap {
        let mut map = EdgeMap::new([150, 150]);
        for y in 0..150 {
            let row: Vec<_> = (0..3 * WORD).map(|x| u8::from(x < 150 && has_edge(x, y))).collect();
            let at = |x: usize| Point::new(x as f64, y as f64);
            let edge =
                |x| Edge { at: at(x), normal: Point::default(), change: Colour::default(), strength: 0.0 };
            map.push_row(row.as_chunks().0, edge);
        }
        map
    }

    #[test]
    fn a_walk_in_any_direction_stops_at_a_thin_diamond_and_at_the_edge_of_the_map() {
        let (diamond, blank) = (map(|x, y| x.abs_diff(75) + y.abs_diff(75) == 60), map(|_, _| false));
        let from = Point::new(75.0, 75.0);
        for way in (0..360).map(|degrees| Point::heading(f64::from(degrees).to_radians())) {
            let met = diamond.walk(from, way, 70.0, |index| Some(diamond.edges[index].at - from)).unwrap();
            assert!(way.dot(met) > 40.0 && way.cross(met).abs() < 1.5, "{way:?} met {met:?}");
            assert_eq!(blank.walk(from, way, 500.0, Some), None);
        }
    }
}
