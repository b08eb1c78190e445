//! All the work on one input: decode, read, count, and write what was asked for.

use gridcount::{Answer, Card, Error, Picture, Puzzle, Question, Reading};

use super::args::CountArgs;
use super::inputs::Input;
use super::names::Product;
use super::record::{Record, Status};
use super::shelf::Shelf;
use super::{crop, files, text};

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
        match self.solve(input, bytes, &mut record).and_then(|answer| self.write(input, &answer, &mut record))
        {
            Ok(()) => record,
            Err(setback) => self.with_setback(record, setback),
        }
    }

    pub fn fail(&self, input: &Input, cause: String) -> Record {
        self.with_setback(Record::new(text::name(&input.path), false), cause.into())
    }

    fn solve(&self, input: &Input, bytes: Vec<u8>, record: &mut Record) -> Result<Answer, Setback> {
        let answer = match record.timed("decode", move || Puzzle::decode(&bytes)) {
            Ok(Puzzle::Figure(figure)) => {
                record.timed("count", || Answer::from_figure(figure, &self.question))
            }
            Ok(Puzzle::Picture(picture)) => match record.timed("read", || self.read(input, &picture))? {
                Some(reading) => {
                    record.timed("count", || Answer::from_reading(picture, reading, &self.question))
                }
                None => return Err(Setback::NoFigure(Some(picture))),
            },
            Ok(_) => return Err("this kind of puzzle cannot be counted".to_owned().into()),
            Err(Error::NoFigure) => return Err(Setback::NoFigure(None)),
            Err(error) => return Err(error.to_string().into()),
        };
        record.take_in(&answer);
        Ok(answer)
    }

    fn read(&self, input: &Input, picture: &Picture) -> Result<Option<Reading>, String> {
        crop::check(self.args.crop, picture)?;
        let Some(folder) = &self.args.debug else {
            return Ok(gridcount::read(picture, &self.question.reading));
        };
        let (reading, stages) = gridcount::read_with_stages(picture, &self.question.reading);
        for (number, stage) in (1..).zip(stages) {
            let path =
                input.base(Some(folder)).with_added_extension(format!("{number:02}-{}.png", stage.name()));
            files::write(&path, &stage.picture().to_png())?;
        }
        Ok(reading)
    }

    fn write(&self, input: &Input, answer: &Answer, record: &mut Record) -> Result<(), Setback> {
        let products: [(bool, Product, Maker); 4] = [
            (!self.args.no_image, Product::ANSWER, Answer::overlay),
            (self.args.sheet, Product::SHEET, Answer::sheet),
            (self.args.gif, Product::GIF, Answer::gif),
            (self.args.save_figure, Product::FIGURE, |answer| answer.figure().to_json().into_bytes()),
        ];
        for (_, product, make) in products.into_iter().filter(|&(wanted, ..)| wanted) {
            let stored = record.timed(product.key, || self.shelf.store(input, product, &make(answer)))?;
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
                record.card = card_name.map(|name| Card::without_figure(&name, picture.as_ref(), hint));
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
