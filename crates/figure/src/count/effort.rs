//! The work that one count may take.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::cancel::Cancel;

/// Steps, each about as long as one test of a shape. A search's steps do not depend on the threads that share it,
/// so neither does whether it is cut short.
pub(super) struct Effort {
    limit: u64,
    spent: AtomicU64,
    cancel: Cancel,
}

impl Effort {
    pub fn new(limit: u64, cancel: &Cancel) -> Self {
        Self { limit, spent: AtomicU64::new(0), cancel: cancel.clone() }
    }

    /// None once the limit is passed.
    pub fn spend(&self, steps: u64) -> Option<()> {
        (self.spent.fetch_add(steps, Ordering::Relaxed).saturating_add(steps) <= self.limit
            && !self.cancel.is_cancelled())
        .then_some(())
    }
}
