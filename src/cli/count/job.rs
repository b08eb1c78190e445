//! What is the same for every input of a run, and what is recorded of one that gets no answer.

use gridcount::{Card, Picture, Question};

use super::args::CountArgs;
use super::record::Record;
use crate::cli::answer_files::AnswerFiles;
use crate::cli::inputs::Input;
use crate::cli::status::Status;
use crate::cli::text;

const PICTURE_HINT: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";
const FILE_HINT: &str = "no figure found: this figure file has no segments, circles or dots";

pub struct Job<'a> {
    pub args: &'a CountArgs,
    pub question: Question,
    pub answer_files: AnswerFiles,
}

/// Why a figure got no answer.
pub enum Setback {
    /// With the picture, if it was one.
    NoFigure(Option<Picture>),
    Failure(String),
}

impl From<String> for Setback {
    fn from(cause: String) -> Self {
        Self::Failure(cause)
    }
}

impl Job<'_> {
    pub fn fail(&self, input: &Input, cause: String) -> Record {
        self.with_setback(Record::new(text::name(&input.path), false), cause.into())
    }

    pub fn with_setback(&self, mut record: Record, setback: Setback) -> Record {
        let card_name = self.args.report.is_some().then(|| record.title());
        match setback {
            Setback::NoFigure(picture) => {
                let hint = if picture.is_some() { PICTURE_HINT } else { FILE_HINT };
                let flaw = picture.as_ref().and_then(Picture::flaw);
                flaw.into_iter().for_each(|flaw| record.hint(format!("a figure may be missing: {flaw}")));
                let shown =
                    |whole: Picture| self.args.crop.map_or(Some(whole.clone()), |crop| whole.cropped(crop));
                record.card =
                    card_name.map(|name| Card::without_figure(&name, picture.and_then(shown).as_ref(), hint));
                record.status = Status::NoFigure;
                record.hint(hint);
            }
            Setback::Failure(cause) => {
                record.card = card_name.map(|name| Card::failed(&name, &cause));
                record.status = Status::Error;
                record.error = Some(cause);
            }
        }
        record
    }
}
