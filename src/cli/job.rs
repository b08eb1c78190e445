//! All the work on one input: decode, read, count, and write what was asked for.

use gridcount::{Answer, Card, Error, Picture, Puzzle, Question, ReadError, Reading};

use super::args::CountArgs;
use super::inputs::Input;
use super::names::Product;
use super::record::{Record, Status};
use super::shelf::{Shelf, Source};
use super::{crop, text, trial};

const PICTURE_HINT: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";
const FILE_HINT: &str = "no figure found: this figure file has no segments, circles or dots";

/// What is the same for every input of a run.
pub struct Job<'a> {
    pub args: &'a CountArgs,
    pub question: Question,
    pub shelf: Shelf,
}

/// Why an input got no answer.
enum Setback {
    /// With the picture, if it was one.
    NoFigure(Option<Picture>),
    Failure(String),
}

/// Makes the bytes of one kind of file.
type Maker = fn(&Answer) -> Vec<u8>;

impl From<String> for Setback {
    fn from(cause: String) -> Self {
        Self::Failure(cause)
    }
}

impl Job<'_> {
    pub fn answer(&self, input: &Input, bytes: Vec<u8>) -> Record {
        let mut record = Record::new(text::name(&input.path), self.args.timings);
        let source = Source::new(&input.path, Some(&bytes));
        match self
            .solve(input, &source, bytes, &mut record)
            .and_then(|answer| self.write(input, &source, &answer, &mut record))
        {
            Ok(()) => record,
            Err(setback) => self.with_setback(record, setback),
        }
    }

    pub fn fail(&self, input: &Input, cause: String) -> Record {
        self.with_setback(Record::new(text::name(&input.path), false), cause.into())
    }

    fn solve(
        &self,
        input: &Input,
        source: &Source,
        bytes: Vec<u8>,
        record: &mut Record,
    ) -> Result<Answer, Setback> {
        trial::check(&bytes)?;
        let answer = match record.timed("decode", move || Puzzle::decode(&bytes)) {
            Ok(Puzzle::Figure(figure)) => {
                record.timed("count", || Answer::from_figure(figure, &self.question))
            }
            Ok(Puzzle::Picture(picture)) => {
                record.is_of_a_picture = true;
                let (reading, warnings) = record.timed("read", || self.read(input, source, &picture))?;
                record.warnings.extend(warnings);
                match reading {
                    Ok(reading) => {
                        record.timed("count", || Answer::from_reading(picture, reading, &self.question))
                    }
                    Err(ReadError::NoFigure) => return Err(Setback::NoFigure(Some(picture))),
                    Err(error) => return Err(error.to_string().into()),
                }
            }
            Ok(_) => return Err("this kind of puzzle cannot be counted".to_owned().into()),
            Err(Error::NoFigure) => return Err(Setback::NoFigure(None)),
            Err(error) => return Err(error.to_string().into()),
        };
        record.take_in(&answer);
        Ok(answer)
    }

    /// With the warnings about its stages' files.
    fn read(
        &self,
        input: &Input,
        source: &Source,
        picture: &Picture,
    ) -> Result<(Result<Reading, ReadError>, Vec<String>), String> {
        crop::check(self.args.crop, picture)?;
        let mut warnings = Vec::new();
        if let Some(folder) = &self.args.debug {
            for (number, stage) in (1..).zip(gridcount::read_with_stages(picture, &self.question.reading).1) {
                let (base, word) = (input.base(Some(folder)), format!("{number:02}-{}", stage.name()));
                warnings.extend(
                    self.shelf
                        .store(source, &base, Product::stage(&word), &stage.picture().to_png())?
                        .warning,
                );
            }
        }
        Ok((gridcount::try_read(picture, &self.question.reading), warnings))
    }

    fn write(
        &self,
        input: &Input,
        source: &Source,
        answer: &Answer,
        record: &mut Record,
    ) -> Result<(), Setback> {
        let products: [(bool, Product, Maker); 4] = [
            (!self.args.no_image, Product::ANSWER, Answer::overlay),
            (self.args.sheet, Product::SHEET, Answer::sheet),
            (self.args.gif, Product::GIF, Answer::gif),
            (self.args.save_figure, Product::FIGURE, |answer| answer.figure().to_json().into_bytes()),
        ];
        for (_, product, make) in products.into_iter().filter(|&(wanted, ..)| wanted) {
            let stored = record.timed(product.key, || {
                self.shelf.store(source, &input.base(self.args.out.as_deref()), product, &make(answer))
            })?;
            record.written.push((product.key, stored.path));
            record.warnings.extend(stored.warning);
        }
        if self.args.report.is_some() {
            let name = text::printable(&record.file);
            record.card = Some(record.timed("report", || Card::answered(&name, answer)));
        }
        Ok(())
    }

    fn with_setback(&self, mut record: Record, setback: Setback) -> Record {
        let card_name = self.args.report.is_some().then(|| text::printable(&record.file));
        match setback {
            Setback::NoFigure(picture) => {
                let hint = if picture.is_some() { PICTURE_HINT } else { FILE_HINT };
                record.card = card_name.map(|name| {
                    let shown = picture.and_then(|whole| {
                        self.args.crop.map_or(Some(whole.clone()), |crop| whole.cropped(crop))
                    });
                    Card::without_figure(&name, shown.as_ref(), hint)
                });
                record.status = Status::NoFigure;
                record.notes.push(hint.to_owned());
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
