//! The file that `--report` names.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use crate::Report;

use super::args::CountArgs;
use super::record::Record;
use crate::cli::answer_files::{AnswerFiles, InputIdentity, KeepReason};
use crate::cli::names::{OutputKind, has_picture_extension};
use crate::cli::stamp::Format;
use crate::cli::{files, terminal, text};

/// Extensions under which a web page would not open.
const OTHER_DOCUMENTS: [&str; 8] = ["pdf", "docx", "odt", "pptx", "xlsx", "csv", "json", "zip"];

/// The HTML report of a run. Its cards, one for each answer, collect in a temporary file. If writing that fails, the
/// run goes on, and the error is reported at the end.
pub struct ReportFile<'a> {
    path: &'a Path,
    answer_files: &'a AnswerFiles,
    /// What the report is made from. This decides whether it may replace an earlier report at `path`.
    identities: Vec<InputIdentity>,
    /// The report so far, or the first error in writing it.
    report: io::Result<Report<File>>,
    /// The `--title`, or else the first title that was saved with any corrections.
    title: Option<String>,
}

impl<'a> ReportFile<'a> {
    /// Fails now, not after an hour's work, if the report could not be written.
    pub fn start(path: &'a Path, args: &CountArgs, answer_files: &'a AnswerFiles) -> Result<Self, String> {
        // The test is for `-`, which as an output would mean standard output.
        if files::is_standard_input(path) {
            return Err("--report cannot go to standard output: give it a name such as report.html".into());
        }
        // Corrections that are saved nowhere else would be lost if a later run replaced this report.
        let corrections = args.corrections.unsaved(None);
        let identities: Vec<_> = args
            .inputs
            .iter()
            .map(|input| InputIdentity::new(input, None).with_corrections(&corrections))
            .collect();
        // In `--report *.png` the shell makes the first picture the name of the report, so that must be refused.
        // An earlier report that must be kept is no obstacle: the new one then gets a numbered name.
        let is_protected = answer_files
            .reason_to_keep(&identities, path, Format::Html)
            .is_some_and(|reason| matches!(reason, KeepReason::MadeByUser | KeepReason::ReadOnly));
        if is_protected || path.is_dir() || OutputKind::is_answer_name(path) {
            return Err(format!(
                "--report would replace {}: give it another name, such as key.html",
                text::path_name(path)
            ));
        }
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if has_picture_extension(path) || OTHER_DOCUMENTS.iter().any(|&other| extension == other) {
            return Err(format!(
                "--report writes a web page, so name it {}. For a PDF, open that in a browser and print it",
                text::path_name(&path.with_extension("html"))
            ));
        }
        let report = Ok(Report::new(files::temporary_file_beside(path)?));
        Ok(Self { path, answer_files, identities, report, title: args.title.clone() })
    }

    pub fn add(&mut self, record: &Record) {
        self.title = self.title.take().or_else(|| record.key_title.clone());
        if let Some(card) = &record.card
            && let Ok(report) = &mut self.report
            && let Err(error) = report.add(card)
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
        let stored = self.answer_files.store_with(&self.identities, self.path, Format::Html, write)?;
        stored.warning.iter().for_each(|warning| terminal::warn(warning));
        Ok(())
    }
}
