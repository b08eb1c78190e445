//! The file that `--report` names.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use gridcount::Report;

use super::args::CountArgs;
use super::record::Record;
use crate::cli::answer_files::{AnswerFiles, Claim, Source};
use crate::cli::names::{Product, has_picture_extension};
use crate::cli::stamp::Format;
use crate::cli::{files, terminal, text};

/// Extensions under which a web page would not open.
const OTHER_DOCUMENTS: [&str; 8] = ["pdf", "docx", "odt", "pptx", "xlsx", "csv", "json", "zip"];

/// A report on its way to a file. Once its spool fails it takes no more cards, and the run goes on.
pub struct ReportFile<'a> {
    path: &'a Path,
    answer_files: &'a AnswerFiles,
    sources: Vec<Source>,
    report: io::Result<Report<File>>,
    /// The one that was given, or else the first that was saved with any corrections.
    title: Option<String>,
}

impl<'a> ReportFile<'a> {
    /// Fails now, not after an hour's work, if the report could not be written.
    pub fn start(path: &'a Path, args: &CountArgs, answer_files: &'a AnswerFiles) -> Result<Self, String> {
        if files::is_standard_input(path) {
            return Err("--report cannot go to standard output: give it a name such as report.html".into());
        }
        let corrections = args.mending.unsaved(None);
        let sources: Vec<_> =
            args.inputs.iter().map(|input| Source::new(input, None).corrected(&corrections)).collect();
        // `--report *.png` is a slip, and must not leave the first picture out of the run.
        let is_taken = answer_files
            .claim(&sources, path, Format::Html)
            .is_some_and(|claim| matches!(claim, Claim::Users | Claim::ReadOnly));
        if is_taken || path.is_dir() || Product::names_an_answer(path) {
            return Err(format!(
                "--report would replace {}: give it another name, such as key.html",
                text::name(path)
            ));
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if has_picture_extension(path) || OTHER_DOCUMENTS.iter().any(|&other| extension == other) {
            return Err(format!(
                "--report writes a web page, so name it {}. For a PDF, open that in a browser and print it",
                text::name(&path.with_extension("html"))
            ));
        }
        let report = Ok(Report::new(files::spool_beside(path)?));
        Ok(Self { path, answer_files, sources, report, title: args.title.clone() })
    }

    pub fn add(&mut self, record: &Record) {
        self.title = self.title.take().or_else(|| record.key_title.clone());
        if let Some(card) = &record.card
            && let Ok(Err(error)) = self.report.as_mut().map(|report| report.add(card))
        {
            self.report = Err(error);
        }
    }

    pub fn finish(self) -> Result<(), String> {
        let report = match &self.title {
            Some(title) => self.report.map(|report| report.titled(title)),
            None => self.report,
        };
        let write = |file: &mut File| report?.write(BufWriter::new(file));
        let stored = self.answer_files.store_with(&self.sources, self.path, Format::Html, write)?;
        stored.warning.iter().for_each(|warning| terminal::complain(warning));
        Ok(())
    }
}
