//! `gridcount._native`: passes values between Python and [`gridcount_calls`]. Its types are in `gridcount/_native.pyi`,
//! and the package's public interface is written in Python on top of it.

mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use gridcount_calls::{
        self as calls, CallError, CountAnswer, Input, InputData, MadePuzzle, PuzzleMaker, Solved,
    };
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;

    use crate::work::{run, run_cancellable};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A line of JSON, and a PNG file if there is an answer picture.
    type SolvedPair = (String, Option<Vec<u8>>);

    /// A file's bytes, or a width, a height and RGBA pixels.
    #[derive(FromPyObject)]
    enum Data {
        File(PyBackedBytes),
        Pixels(u32, u32, PyBackedBytes),
    }

    impl Data {
        /// Copies the bytes, so that the work needs nothing from Python.
        fn to_input(&self, name: String, cancel: &gridcount::Cancel) -> Input {
            let data = match self {
                Self::File(bytes) => InputData::File(bytes.to_vec()),
                Self::Pixels(width, height, rgba) => {
                    InputData::Pixels { width: *width, height: *height, rgba: rgba.to_vec() }
                }
            };
            Input { name, data, cancel: cancel.clone() }
        }
    }

    /// Refuses a file that would crash its decoder, and with it the interpreter.
    fn checked(input: Input) -> Result<Input, CallError> {
        if let InputData::File(bytes) = &input.data {
            gridcount::cli::check_avif(bytes).map_err(CallError::Input)?;
        }
        Ok(input)
    }

    fn pair(solved: Solved) -> SolvedPair {
        (solved.json, solved.png)
    }

    #[pyclass(frozen)]
    struct Cancel(gridcount::Cancel);

    #[pymethods]
    impl Cancel {
        #[new]
        fn new() -> Self {
            Self(gridcount::Cancel::default())
        }

        fn cancel(&self) {
            self.0.cancel();
        }
    }

    #[pyclass(frozen)]
    struct Answer(CountAnswer);

    #[pymethods]
    impl Answer {
        fn json(&self) -> String {
            self.0.json()
        }

        fn summary(&self) -> Option<String> {
            self.0.summary()
        }

        fn render(&self, py: Python, kind: String) -> PyResult<Option<Vec<u8>>> {
            let answer = self.0.clone();
            run(py, move || Ok(answer.render(&kind)))
        }

        fn corrected(&self, py: Python, correction: String) -> PyResult<Self> {
            let answer = self.0.clone();
            run(py, move || answer.corrected(&correction)).map(Self)
        }

        fn matches(&self, py: Python, options: String) -> PyResult<SolvedPair> {
            let answer = self.0.clone();
            run(py, move || calls::matches(&answer, &options)).map(pair)
        }
    }

    #[pyfunction]
    fn count(
        py: Python,
        name: String,
        data: Data,
        options: String,
        threads: usize,
        cancel: &Cancel,
    ) -> PyResult<Vec<Answer>> {
        let input = data.to_input(name, &cancel.0);
        let answers =
            run_cancellable(py, threads, &cancel.0, move || calls::count(checked(input)?, &options))?;
        Ok(answers.into_iter().map(Answer).collect())
    }

    #[pyfunction]
    fn corrections_json(py: Python, answers: Vec<PyRef<Answer>>) -> PyResult<String> {
        let answers: Vec<_> = answers.iter().map(|answer| answer.0.clone()).collect();
        run(py, move || calls::corrections_json(&answers))
    }

    #[pyfunction]
    fn magic(py: Python, name: String, data: Data, options: String) -> PyResult<SolvedPair> {
        let cancel = gridcount::Cancel::default();
        let input = data.to_input(name, &cancel);
        run_cancellable(py, 0, &cancel, move || calls::magic(checked(input)?, &options)).map(pair)
    }

    /// It is empty while it works, and stays so after an error or Ctrl-C.
    #[pyclass]
    struct Maker(Option<PuzzleMaker>);

    #[pymethods]
    impl Maker {
        #[new]
        fn new(py: Python, options: String) -> PyResult<Self> {
            run(py, move || PuzzleMaker::new(&options)).map(Some).map(Self)
        }

        fn make_next(&mut self, py: Python) -> PyResult<Option<Puzzle>> {
            let Some(mut maker) = self.0.take() else { return Ok(None) };
            let (puzzle, maker) = run(py, move || Ok((maker.make_next()?, maker)))?;
            self.0 = Some(maker);
            Ok(puzzle.map(Puzzle))
        }
    }

    #[pyclass(frozen)]
    struct Puzzle(MadePuzzle);

    #[pymethods]
    impl Puzzle {
        fn json(&self) -> String {
            self.0.json()
        }

        fn question(&self) -> String {
            self.0.question()
        }

        fn answer(&self) -> String {
            self.0.answer()
        }

        fn png(&self) -> &[u8] {
            &self.0.files().png
        }

        fn key(&self) -> &[u8] {
            &self.0.files().key
        }

        fn svg(&self) -> &str {
            &self.0.files().svg
        }

        fn figure(&self) -> &str {
            &self.0.files().figure_file
        }
    }

    #[pyfunction]
    fn worksheet(py: Python, puzzles: Vec<PyRef<Puzzle>>, title: Option<String>) -> PyResult<String> {
        let puzzles: Vec<_> = puzzles.iter().map(|puzzle| puzzle.0.clone()).collect();
        run(py, move || Ok(calls::worksheet(&puzzles, title)))
    }

    #[pyfunction]
    fn set_child_command(program: OsString, arguments: Vec<OsString>) {
        gridcount::cli::set_child_command(program, arguments);
    }

    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| gridcount::cli::run(arguments))
    }
}
