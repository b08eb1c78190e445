//! A union-find (disjoint-set) structure with path halving, for finding connected components.

/// A partition of the indices `0..len` into disjoint sets.
pub struct UnionFind(Vec<usize>);

impl UnionFind {
    /// Puts each of the indices `0..len` in a set of its own.
    pub fn new(len: usize) -> Self {
        Self((0..len).collect())
    }

    /// The representative of the set that contains `i`.
    pub fn root(&mut self, mut i: usize) -> usize {
        while self.0[i] != i {
            self.0[i] = self.0[self.0[i]];
            i = self.0[i];
        }
        i
    }

    /// Merges the set of `b` into the set of `a`. Returns false if they were already the same set.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[b] = a;
        a != b
    }
}
