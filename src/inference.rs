//! Runs an embedded network with rten.

use std::sync::Arc;

use rten::{Model, ModelOptions, OpRegistry, RunOptions, ThreadPool, Value};

pub(crate) struct Runner {
    model: Model,
    options: RunOptions,
}

impl Runner {
    /// Loads `onnx` and runs `work` with it, on as many threads as the caller's pool has.
    ///
    /// It is loaded afresh, which is quick. Behind a lock it could deadlock: a rayon thread that waits
    /// for the loading takes up other work meanwhile, and that work would wait for the lock.
    pub fn with<T: Send>(
        onnx: &'static [u8],
        operators: fn() -> OpRegistry,
        work: impl FnOnce(Self) -> T + Send,
    ) -> T {
        // rten runs only in a pool of its own kind, and its default one takes every core.
        let pool = Arc::new(ThreadPool::with_num_threads(rayon::current_num_threads()));
        let options = RunOptions::default().with_thread_pool(Some(pool.clone()));
        pool.run(|| {
            let model = ModelOptions::with_ops(operators()).load_static_slice(onnx);
            work(Self { model: model.expect("the embedded model is valid"), options })
        })
    }

    /// The shape and the values of the output.
    pub fn run(&self, input: Value) -> ([usize; 4], Vec<f32>) {
        let output = self.model.run_one(input.into(), Some(self.options.clone()));
        output.expect("the model takes inputs of any size").into_shape_vec().expect("the model gives scores")
    }
}
