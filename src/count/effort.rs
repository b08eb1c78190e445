//! The work that one count may take.

use std::sync::atomic::{AtomicU64, Ordering};

/// Steps, each about as long as one test of a shape. A search's steps do not depend on the threads that share it,
/// so neither does whether it is cut short.
pub(super) struct Effort {
    limit: u64,
    spent: AtomicU64,
}

impl Effort {
    pub fn new(limit: u64) -> Self {
        Self { limit, spent: AtomicU64::new(0) }
    }

    /// None once the limit is passed.
    pub fn spend(&self, steps: u64) -> Option<()> {
        (self.spent.fetch_add(steps, Ordering::Relaxed).saturating_add(steps) <= self.limit).then_some(())
    }
}
