//! [`SlotSet`]: a bit set of the slots on a board. A slot is a lattice edge that holds a match or could be given one.

const WORD_BITS: usize = u64::BITS as usize;

/// A set of slots. Sets that are combined must belong to the same board.
#[derive(Clone, Debug)]
pub(super) struct SlotSet(Box<[u64]>);

impl SlotSet {
    /// The set of `slots` on a board that has `size` slots in all.
    pub fn new(size: usize, slots: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; size.div_ceil(WORD_BITS)].into());
        slots.into_iter().for_each(|slot| set.insert(slot));
        set
    }

    /// The number of 64-bit words, which measures the work of one pass over the set.
    pub fn words(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&mut self, slot: usize) {
        self.0[slot / WORD_BITS] |= 1 << (slot % WORD_BITS);
    }

    pub fn remove(&mut self, slot: usize) {
        self.0[slot / WORD_BITS] &= !(1 << (slot % WORD_BITS));
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a = *b);
    }

    pub fn contains(&self, slot: usize) -> bool {
        self.0[slot / WORD_BITS] >> (slot % WORD_BITS) & 1 == 1
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Counts the slots that are also in `other`.
    pub fn intersection_len(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones() as usize).sum()
    }

    pub fn intersects(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    pub fn union_with(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
    }

    /// Adds the slots that are in both `a` and `b`.
    pub fn union_with_intersection(&mut self, a: &Self, b: &Self) {
        self.0.iter_mut().zip(a.0.iter().zip(&b.0)).for_each(|(own, (a, b))| *own |= a & b);
    }

    /// Lists the slots in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| index * WORD_BITS + rest.trailing_zeros() as usize)
        })
    }
}
