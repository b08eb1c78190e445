//! Limits the work that one count may do, and lets the caller cancel it.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::cancel::Cancel;

/// A limit on work, in steps. One step takes about as long as testing one shape.
///
/// The steps that a search spends do not depend on how threads share it, so the same count is cut short on every
/// machine.
pub(super) struct WorkBudget {
    limit: u64,
    spent: AtomicU64,
    cancel: Cancel,
}

impl WorkBudget {
    pub fn new(limit: u64, cancel: &Cancel) -> Self {
        Self { limit, spent: AtomicU64::new(0), cancel: cancel.clone() }
    }

    /// Records `steps` of work. Returns `None` once the limit is passed or the count is cancelled.
    pub fn spend(&self, steps: u64) -> Option<()> {
        let spent = self.spent.fetch_add(steps, Ordering::Relaxed).saturating_add(steps);
        (spent <= self.limit && !self.cancel.is_cancelled()).then_some(())
    }
}
