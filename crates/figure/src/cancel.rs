//! Cancellation: a shared flag that lets one thread stop the reading and counting on others.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that stops reading and counting. Keep a clone of the one in gridcount's `ReadOptions`, and call
/// [`cancel`](Self::cancel) from any thread.
///
/// Reading then ends with `ReadError::Cancelled` after the current pass over the picture, and any count that is still
/// searching is [cut short](crate::count::Counts::cut_short).
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops all work that has a clone of this, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called on this flag or any clone of it.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
