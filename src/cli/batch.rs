//! Works through inputs in parallel within a budget of memory, and delivers the results in order.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

use crate::Picture;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::inputs::Input;

/// Memory for all inputs in progress, in bytes. A picture that needs more runs alone.
/// A higher value risks swapping on a small machine; a lower one leaves cores idle on large photos.
const MEMORY_BUDGET: u64 = 1 << 30;

/// Peak memory for reading a picture, in bytes, not counting the picture's own pixels.
pub const READING_MEMORY: u64 = 40 << 20;

/// Peak memory per pixel, in bytes: four as decoded with alpha, and three for the upright copy.
const BYTES_PER_PIXEL: u64 = 7;

/// How many finished results per thread may wait for a slow input before them.
/// A higher value holds more in memory; a lower one stalls the other threads sooner.
const WAITING_PER_THREAD: usize = 32;

/// The size of a block that is allocated and freed at the start. After that, glibc reuses freed blocks up to this size,
/// and does not map fresh pages for each picture (see M_MMAP_THRESHOLD in mallopt(3)). It ignores blocks over 32 MiB.
const ALLOCATOR_WARM_UP_BYTES: usize = 16 << 20;

/// Starts the pool, with a thread for each core unless told otherwise.
pub fn use_threads(threads: Option<usize>) -> Result<(), String> {
    // A panic in a worker is reported as that input's error, so only the main thread prints its panics.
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
    drop(std::hint::black_box(Vec::<u8>::with_capacity(ALLOCATOR_WARM_UP_BYTES)));
    let (threads, budget) = (rayon::current_num_threads(), &MemoryBudget::default());
    let first_inputs: Vec<_> = inputs.by_ref().take(threads).collect();
    let worker_count = first_inputs.len();
    let has_input_per_thread = threads > 1 && worker_count == threads;

    // Each input gets a channel for its results. The channels are queued in input order, which is the order of delivery.
    let (queue, receivers) = sync_channel(WAITING_PER_THREAD * threads);
    let tasks = first_inputs.into_iter().chain(inputs).map_while(move |input| {
        let (sender, receiver) = sync_channel(WAITING_PER_THREAD);
        queue.send(receiver).ok()?;
        let bytes = input.read();
        let reservation = budget.reserve(overhead + bytes.as_deref().map_or(0, memory_for));
        Some((input, bytes, reservation, sender))
    });
    // The last worker to end drops the queue, which ends the delivery.
    let tasks = Arc::new(Mutex::new(tasks));
    thread::scope(|scope| {
        for tasks in std::iter::repeat_n(tasks, worker_count) {
            let (work, fail) = (&work, &fail);
            // Workers are plain threads. If one blocked inside a rayon pool, it could hold up the work it waits for.
            scope.spawn(move || {
                let pool = has_input_per_thread.then(single_thread_pool).flatten();
                let next_task = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
                while let Some((input, bytes, _reservation, sender)) = next_task() {
                    let results = bytes.and_then(|bytes| run_caught(pool.as_ref(), || work(&input, bytes)));
                    if let Err(cause) = results.and_then(|results| send_all(results, pool.as_ref(), &sender))
                    {
                        // If no one is listening, the batch has been ended.
                        let _ = sender.send(fail(&input, cause));
                    }
                }
            });
        }
        let _ = receivers.into_iter().flatten().try_for_each(&mut deliver);
    });
}

/// Computes and sends one input's results, until they end or the batch does. Only the computing runs in the pool.
fn send_all<T: Send>(
    mut results: impl Iterator<Item = T> + Send,
    pool: Option<&ThreadPool>,
    sender: &SyncSender<T>,
) -> Result<(), String> {
    while let Some(result) = run_caught(pool, || results.next())? {
        if sender.send(result).is_err() {
            break;
        }
    }
    Ok(())
}

/// A private pool for one worker. When every thread has an input, a shared pool is slower: a thread that waits for
/// part of its own work starts on another's, and delays both.
fn single_thread_pool() -> Option<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(1).build().ok()
}

fn memory_for(bytes: &[u8]) -> u64 {
    bytes.len() as u64 + Picture::measure(bytes).unwrap_or(0) * BYTES_PER_PIXEL
}

/// Runs `work` in a worker's own pool or else the global one, and turns a panic into an error message.
fn run_caught<T: Send>(own: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let work = || catch_unwind(AssertUnwindSafe(work));
    let done = match own {
        Some(own) => own.install(work),
        None => rayon::scope(|_| work()),
    };
    done.map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("a bug in gridcount stopped the work on this file ({})", message.unwrap_or("no details"))
    })
}

#[derive(Default)]
struct MemoryBudget {
    used: Mutex<u64>,
    released: Condvar,
}

/// Part of the budget, which is released when this is dropped.
struct Reservation<'a>(&'a MemoryBudget, u64);

impl MemoryBudget {
    /// Waits until `bytes` fit into the budget, or nothing else is running.
    fn reserve(&self, bytes: u64) -> Reservation<'_> {
        let used = self.used.lock().unwrap_or_else(PoisonError::into_inner);
        let over = |used: &mut u64| *used > 0 && *used + bytes > MEMORY_BUDGET;
        *self.released.wait_while(used, over).unwrap_or_else(PoisonError::into_inner) += bytes;
        Reservation(self, bytes)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        *self.0.used.lock().unwrap_or_else(PoisonError::into_inner) -= self.1;
        self.0.released.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

    use super::*;
    use crate::cli::inputs;

    /// Runs twelve inputs of this size, and returns how many were in progress at once.
    fn peak_concurrency(bytes: u64) -> u64 {
        let (budget, in_work, most) = (MemoryBudget::default(), AtomicU64::new(0), AtomicU64::new(0));
        thread::scope(|scope| {
            for _ in 0..12 {
                scope.spawn(|| {
                    let _reservation = budget.reserve(bytes);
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
        assert!(peak_concurrency(MEMORY_BUDGET * 2 / 5) <= 2);
        assert_eq!(peak_concurrency(MEMORY_BUDGET * 3), 1);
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
