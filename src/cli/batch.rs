//! Works through inputs in parallel within a budget of memory, and delivers the results in order.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::sync_channel;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use gridcount::Picture;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::inputs::Input;

/// Memory for all inputs in work, in bytes; a picture that needs more runs alone.
const BUDGET: u64 = 1 << 30;

/// What reading a picture takes at its peak, in bytes, whatever the picture's size.
pub const READING_MEMORY: u64 = 40 << 20;

/// What a pixel costs at the peak, in bytes: decoded with alpha, then turned upright.
const BYTES_PER_PIXEL: u64 = 7;

/// Results per thread that may wait behind a slow input.
const WAITING_PER_THREAD: usize = 32;

/// glibc's allocator gives freed memory back to the system, to fault it in again for the next picture, until it has
/// seen a block this large freed (see M_MMAP_THRESHOLD in mallopt(3)). It ignores blocks over 32 MiB.
const KEPT_BYTES: usize = 16 << 20;

/// Starts the pool, with a thread for each core unless told otherwise.
pub fn use_threads(threads: Option<usize>) -> Result<(), String> {
    // A panic over one input becomes that input's error; only the main thread's is news.
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().name() == Some("main") {
            report_panic(panic);
        }
    }));
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0));
    pool.build_global().map_err(|error| format!("cannot start the threads, so try fewer --jobs: {error}"))
}

/// Reads each input and runs `work` on rayon's threads. `deliver` gets the results on this thread,
/// in order, and may end the batch. An input may have many results, which are made as
/// they are needed. An input that cannot be read, or whose work panics, goes to `fail`.
///
/// `overhead` is the memory that `work` needs beside the input's pixels, in bytes.
pub fn run<T: Send, Results: Iterator<Item = T> + Send>(
    mut inputs: impl Iterator<Item = Input> + Send,
    overhead: u64,
    work: impl Fn(&Input, Vec<u8>) -> Results + Sync,
    fail: impl Fn(&Input, String) -> T + Sync,
    mut deliver: impl FnMut(T) -> ControlFlow<()>,
) {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(KEPT_BYTES)));
    let (threads, budget) = (rayon::current_num_threads(), &Budget::default());
    let first: Vec<_> = inputs.by_ref().take(threads).collect();
    let (workers, apart) = (first.len(), threads > 1 && first.len() == threads);
    let (queue, promises) = sync_channel(WAITING_PER_THREAD * threads);
    let tasks = first.into_iter().chain(inputs).map_while(move |input| {
        let (result, promise) = sync_channel(WAITING_PER_THREAD);
        queue.send(promise).ok()?;
        let bytes = input.read();
        let share = budget.take(overhead + bytes.as_deref().map_or(0, memory_for));
        Some((input, bytes, share, result))
    });
    // The last worker to end drops the queue, which ends the delivery.
    let tasks = Arc::new(Mutex::new(tasks));
    thread::scope(|scope| {
        for tasks in std::iter::repeat_n(tasks, workers) {
            let (work, fail) = (&work, &fail);
            // Workers wait outside the pools, where they cannot hold up the work that they wait for.
            scope.spawn(move || {
                let pool = own_pool(apart);
                let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
                while let Some((input, bytes, _share, result)) = next() {
                    let mut results =
                        attempt(pool.as_ref(), || bytes.map(|bytes| work(&input, bytes))).flatten();
                    // Only the making of each result is in a pool, and not the wait until there is room for it.
                    let mut next = || {
                        results
                            .as_mut()
                            .map_err(|cause| cause.clone())
                            .and_then(|all| attempt(pool.as_ref(), || all.next()))
                    };
                    while let Some(one) = next().transpose() {
                        let has_failed = one.is_err();
                        if result.send(one.unwrap_or_else(|cause| fail(&input, cause))).is_err() || has_failed
                        {
                            break;
                        }
                    }
                }
            });
        }
        let _ = promises.into_iter().flatten().try_for_each(&mut deliver);
    });
}

/// A pool of one thread, if workers are `apart`. With an input for every thread, sharing only stalls: a
/// thread that waits for its helper takes up the next input meanwhile.
fn own_pool(apart: bool) -> Option<ThreadPool> {
    apart.then(|| ThreadPoolBuilder::new().num_threads(1).build().ok())?
}

fn memory_for(bytes: &[u8]) -> u64 {
    bytes.len() as u64 + Picture::measure(bytes).unwrap_or(0) * BYTES_PER_PIXEL
}

/// Runs `work` in a worker's own pool or else the common one, and turns a panic into a cause.
fn attempt<T: Send>(own: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let work = || catch_unwind(AssertUnwindSafe(work));
    let done = match own {
        Some(own) => own.install(work),
        None => rayon::scope(|_| work()),
    };
    done.map_err(|panic| {
        let said =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("a bug in gridcount stopped the work on this file ({})", said.unwrap_or("no details"))
    })
}

#[derive(Default)]
struct Budget {
    spent: Mutex<u64>,
    refunded: Condvar,
}

/// Part of the budget, given back when dropped.
struct Share<'a>(&'a Budget, u64);

impl Budget {
    fn take(&self, bytes: u64) -> Share<'_> {
        let spent = self.spent.lock().unwrap_or_else(PoisonError::into_inner);
        let over = |spent: &mut u64| *spent > 0 && *spent + bytes > BUDGET;
        *self.refunded.wait_while(spent, over).unwrap_or_else(PoisonError::into_inner) += bytes;
        Share(self, bytes)
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        *self.0.spent.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.refunded.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;
    use crate::cli::inputs;

    /// The most of twelve like inputs that were in work at once.
    fn most_at_once(bytes: u64) -> u64 {
        let (budget, in_work, most) = (Budget::default(), AtomicU64::new(0), AtomicU64::new(0));
        thread::scope(|scope| {
            for _ in 0..12 {
                scope.spawn(|| {
                    let _share = budget.take(bytes);
                    most.fetch_max(in_work.fetch_add(1, SeqCst) + 1, SeqCst);
                    // Gives the others every chance to push in.
                    thread::sleep(std::time::Duration::from_millis(5));
                    in_work.fetch_sub(1, SeqCst);
                });
            }
        });
        most.into_inner()
    }

    #[test]
    fn large_inputs_take_turns_and_one_beyond_the_budget_runs_alone() {
        assert!(most_at_once(BUDGET * 2 / 5) <= 2);
        assert_eq!(most_at_once(BUDGET * 3), 1);
    }

    #[test]
    fn a_panic_costs_only_its_input() {
        let paths = ["samples/photo.jpg".into(), "samples/grid.txt".into()];
        let work = |_: &Input, bytes: Vec<u8>| {
            if bytes[0] == b'+' { std::iter::once(Ok(())) } else { panic!("oops") }
        };
        let mut results = Vec::new();
        run(
            inputs::find(&paths, &Default::default(), false),
            0,
            work,
            |_, cause| Err(cause),
            |result| {
                results.push(result);
                ControlFlow::Continue(())
            },
        );
        assert!(matches!(&results[..], [Err(cause), Ok(())] if cause.contains("oops")), "{results:?}");
    }
}
