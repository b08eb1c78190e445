//! A way to stop work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Stops reading and counting. Keep a clone of the one in `ReadOptions`, and call it from any
/// thread.
///
/// Reading then ends with `ReadError::Cancelled` after the look in hand, and any count
/// that is still searching is [cut short](crate::count::Counts::cut_short).
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops all work that has a clone of this, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
