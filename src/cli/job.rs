//! All the work on one input: decode, read, count, and write what was asked for.

use gridcount::{Answer, Card, Error, Picture, Puzzle, Question, Reading};

use super::args::CountArgs;
use super::inputs::Input;
use super::names::Product;
use super::record::{Record, Status};
use super::shelf::Shelf;
use super::{files, text};

const PICTURE_HINT: &str =
    "no figure found: if there is one, try a sharper picture, or point to it with --crop X,Y,W,H";
const FILE_HINT: &str = "no figure found: this figure file has no segments, circles or dots";

/// What is the same for every input of a run.
pub struct Job<'a> {
    pub args: &'a CountArgs,
    pub question: Question,
    pub shelf: Shelf,
}

impl Job<'_> {
    pub fn answer(&self, input: &Input, bytes: Vec<u8>) -> Record {
        let mut record = Record::new(text::name(&input.path), self.args.timings);
        if let Err(cause) = self.work(input, bytes, &mut record) {
            self.record_failure(&mut record, cause);
        }
        record
    }

    pub fn fail(&self, input: &Input, cause: String) -> Record {
        let mut record = Record::new(text::name(&input.path), false);
        self.record_failure(&mut record, cause);
        record
    }

    fn work(&self, input: &Input, bytes: Vec<u8>, record: &mut Record) -> Result<(), String> {
        let answer = match record.timed("decode", move || Puzzle::decode(&bytes)) {
            Ok(Puzzle::Figure(figure)) => {
                record.timed("count", || Answer::from_figure(figure, &self.question))
            }
            Ok(Puzzle::Picture(picture)) => match record.timed("read", || self.read(input, &picture))? {
                Some(reading) => {
                    record.timed("count", || Answer::from_reading(picture, reading, &self.question))
                }
                None => return self.record_no_figure(record, Some(&picture), PICTURE_HINT),
            },
            Err(Error::NoFigure) => return self.record_no_figure(record, None, FILE_HINT),
            Err(error) => return Err(error.to_string()),
        };
        record.take_in(&answer);
        self.write(input, &answer, record)
    }

    fn read(&self, input: &Input, picture: &Picture) -> Result<Option<Reading>, String> {
        let (width, height) = (picture.width(), picture.height());
        if self.args.crop.is_some_and(|[x, y, ..]| x >= width || y >= height) {
            return Err(format!("--crop lies outside the picture, which is {width}×{height} pixels"));
        }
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

    fn write(&self, input: &Input, answer: &Answer, record: &mut Record) -> Result<(), String> {
        let products: [(bool, Product, &dyn Fn() -> Vec<u8>); 4] = [
            (!self.args.no_image, Product::ANSWER, &|| answer.overlay().to_png()),
            (self.args.sheet, Product::SHEET, &|| answer.sheet().to_png()),
            (self.args.gif, Product::GIF, &|| answer.gif()),
            (self.args.save_figure, Product::FIGURE, &|| answer.figure().to_json().into_bytes()),
        ];
        for (_, product, make) in products.into_iter().filter(|&(wanted, ..)| wanted) {
            let stored = record.timed(product.key, || self.shelf.store(input, product, &make()))?;
            record.written.push((product.key, stored.path));
            record.warnings.extend(stored.warning);
        }
        if self.args.report.is_some() {
            let name = text::printable(&record.file);
            record.card = Some(record.timed("report", || Card::answered(&name, answer)));
        }
        Ok(())
    }

    fn record_no_figure(
        &self,
        record: &mut Record,
        picture: Option<&Picture>,
        hint: &str,
    ) -> Result<(), String> {
        record.status = Status::NoFigure;
        record.notes.push(hint.to_owned());
        record.card = self
            .args
            .report
            .is_some()
            .then(|| Card::without_figure(&text::printable(&record.file), picture, hint));
        Ok(())
    }

    fn record_failure(&self, record: &mut Record, cause: String) {
        record.status = Status::Error;
        record.card =
            self.args.report.is_some().then(|| Card::failed(&text::printable(&record.file), &cause));
        record.error = Some(cause);
    }
}
