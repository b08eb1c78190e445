//! The settings that all inputs of a run share, and how a figure without an answer is recorded.

use crate::{Card, Error, Picture, Question};

use super::args::CountArgs;
use super::record::Record;
use crate::cli::answer_files::AnswerFiles;
use crate::cli::inputs::Input;
use crate::cli::text;

pub struct Job<'a> {
    pub args: &'a CountArgs,
    pub question: Question,
    pub answer_files: AnswerFiles,
}

/// Why a figure got no answer.
pub enum Failure {
    /// Nothing was found. Holds the picture, unless the input was a figure file.
    NoFigure(Option<Picture>),
    /// Something went wrong. Holds the message for the user.
    Error(String),
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Error(cause)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error == Error::NoFigure { Self::NoFigure(None) } else { Self::Error(error.to_string()) }
    }
}

impl Job<'_> {
    /// The record of an input that could not be read at all.
    pub fn fail(&self, input: &Input, cause: String) -> Record {
        self.record_failure(Record::new(text::path_name(&input.path), false), cause.into())
    }

    /// Puts a failure into a record, with a card for the report if one is being written.
    pub fn record_failure(&self, mut record: Record, failure: Failure) -> Record {
        let card_name = self.args.report.is_some().then(|| record.title());
        match failure {
            Failure::NoFigure(picture) => {
                let hint = record.result.set_no_figure(picture.as_ref());
                let cropped =
                    |whole: Picture| self.args.crop.map_or(Some(whole.clone()), |crop| whole.cropped(crop));
                record.card = card_name
                    .map(|name| Card::without_figure(&name, picture.and_then(cropped).as_ref(), hint));
            }
            Failure::Error(cause) => {
                record.card = card_name.map(|name| Card::failed(&name, &cause));
                record.result.set_error(cause);
            }
        }
        record
    }
}
