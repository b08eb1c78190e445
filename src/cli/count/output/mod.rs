//! Results on standard output; progress, warnings and the summary on standard error.

mod csv;
mod json;
mod table;

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::Shape;
use crate::Tally;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::args::{CountArgs, Grouping};
use super::record::Record;
use crate::cli::exit::Exit;
use crate::cli::inputs;
use crate::cli::skipped::Skipped;
use crate::cli::terminal::{inform, warn};
use crate::results::Status;

#[derive(Clone, Copy)]
enum Format {
    /// Everything about a single input.
    Details,
    /// A row for each of several figures.
    Table,
    Json,
    Csv,
}

/// Prints records as they come, and adds up their statuses and timings.
pub struct Output {
    format: Format,
    /// The names of the counts.
    columns: Vec<&'static str>,
    is_batch: bool,
    /// Whether inputs may have several figures.
    is_each: bool,
    inputs: u64,
    progress: ProgressBar,
    statuses: BTreeMap<Status, u64>,
    times: Vec<(&'static str, Duration)>,
    started: Instant,
}

impl Output {
    pub fn start(args: &CountArgs) -> Self {
        let is_batch = args.inputs.len() > 1 || args.inputs.iter().any(|path| inputs::is_folder(path));
        let is_each = args.is_each() || args.inputs.iter().any(|path| inputs::is_pdf(path));
        let wants_details = args.list || args.by != Grouping::Size;
        let format = if args.json {
            Format::Json
        } else if args.csv {
            Format::Csv
        } else if is_batch || (is_each && !wants_details) {
            Format::Table
        } else {
            Format::Details
        };
        let like = args.like.is_some().then_some(Tally::LIKE);
        let columns =
            like.into_iter().chain(args.request().counted_shapes().into_iter().map(Shape::name)).collect();
        let progress =
            if is_batch && io::stderr().is_terminal() { progress_bar(args) } else { ProgressBar::hidden() };
        Self {
            format,
            columns,
            is_batch,
            is_each,
            inputs: 0,
            progress,
            statuses: BTreeMap::new(),
            times: Vec::new(),
            started: Instant::now(),
        }
    }

    pub fn print(&mut self, record: &Record) -> io::Result<()> {
        let heading = match self.format {
            Format::Table if self.statuses.is_empty() => table::heading(&self.columns),
            Format::Csv if self.statuses.is_empty() => csv::heading(&self.columns, self.is_each)?,
            _ => String::new(),
        };
        let lines = match self.format {
            Format::Details => table::details(record),
            Format::Table => table::row(record, &self.columns),
            Format::Json => json::line(record),
            Format::Csv => csv::row(record, &self.columns, self.is_each)?,
        };
        self.add_to_totals(record);
        self.progress.set_position(self.inputs);
        self.progress.suspend(|| {
            anstream::stdout().write_all((heading + &lines).as_bytes())?;
            record
                .warnings
                .iter()
                .chain(&record.result.error)
                .for_each(|message| warn(&format!("{}: {message}", record.title())));
            Ok(())
        })
    }

    fn add_to_totals(&mut self, record: &Record) {
        self.inputs += u64::from(record.is_first);
        *self.statuses.entry(record.result.status).or_default() += 1;
        for &(stage, time) in record.timings.iter().flatten() {
            match self.times.iter_mut().find(|(known, _)| *known == stage) {
                Some((_, total)) => *total += time,
                None => self.times.push((stage, time)),
            }
        }
    }

    /// Says how a batch went, and how long each stage took over all inputs.
    pub fn summarise(&self, skipped: &Skipped) {
        self.progress.finish_and_clear();
        if self.is_batch || self.statuses.values().sum::<u64>() > 1 {
            let (inputs, seconds) = (self.inputs, self.started.elapsed().as_secs_f64());
            let parts: Vec<_> = self
                .statuses
                .iter()
                .map(|(status, count)| format!("{count} {}", status.words()))
                .chain(skipped.report("add --each to answer it"))
                .collect();
            inform(&format!(
                "{inputs} input{} in {seconds:.1} s: {}",
                if inputs == 1 { "" } else { "s" },
                parts.join(", ")
            ));
        }
        for (stage, time) in &self.times {
            inform(&format!("{stage:>8} {:9.1} ms", time.as_secs_f64() * 1e3));
        }
    }

    pub fn exit(&self) -> Exit {
        self.statuses.keys().map(|&status| Exit::from(status)).max().unwrap_or(Exit::Answered)
    }
}

fn progress_bar(args: &CountArgs) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::new(inputs::find(&args.inputs, &Default::default(), args.is_each()).count() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
