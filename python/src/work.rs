//! Runs Rust code without the GIL, in a way that Ctrl-C can interrupt.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gridcount::Cancel;
use gridcount_calls::CallError;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyType;
use rayon::ThreadPoolBuilder;

/// How often a waiting thread checks for Ctrl-C. Each check takes the GIL, so a shorter time slows other Python
/// threads; a longer one makes Ctrl-C feel slow.
const SIGNAL_CHECK_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on all cores, and waits for it. On Ctrl-C it is left to finish in the background.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> Result<T, CallError> + Send + 'static,
) -> PyResult<T> {
    run_cancellable(py, 0, &Cancel::default(), work)
}

/// Runs `work` on that many `threads`, or on all cores for 0, and waits for it. Ctrl-C sets `cancel` and raises
/// `KeyboardInterrupt` at once.
pub fn run_cancellable<T: Send + 'static>(
    py: Python,
    threads: usize,
    cancel: &Cancel,
    work: impl FnOnce() -> Result<T, CallError> + Send + 'static,
) -> PyResult<T> {
    // Each call has its own pool. A shared one would have lost its threads in a child that `multiprocessing` forks.
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        // After Ctrl-C no one is listening.
        let _ = sender.send(pool.install(work));
    })?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_CHECK_INTERVAL)) {
            Ok(result) => {
                return result.map_err(|error| exception(py, error.class_name(), error.to_string()));
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals().inspect_err(|_| cancel.cancel())?,
            // The work panicked, and its message has gone to standard error.
            Err(RecvTimeoutError::Disconnected) => {
                return Err(exception(
                    py,
                    "GridcountError",
                    "a bug in gridcount stopped the work".to_owned(),
                ));
            }
        }
    }
}

/// An exception of one of the classes in `gridcount/_errors.py`.
fn exception(py: Python, class_name: &str, message: String) -> PyErr {
    let class = py
        .import("gridcount._errors")
        .and_then(|errors| Ok(errors.getattr(class_name)?.cast_into::<PyType>()?));
    class.map_or_else(|error| error, |class| PyErr::from_type(class, message))
}
