//! The library as the page's worker calls it. Nothing here decodes a file, which keeps the module small.

mod history;
mod snapshot;

use gridcount::{
    Answer, Concern, Crop, Edit, Error, Figure, MendError, Picture, Point, Question, ReadError, Reading,
    Segment, Shape,
};
use history::History;
use wasm_bindgen::prelude::*;

/// The steps after which a count is cut short. Fewer refuse large figures; more keep a phone busy for many seconds.
const EFFORT: u64 = 100_000_000;

/// A picture to read.
#[wasm_bindgen]
pub struct Pixels(Picture);

#[wasm_bindgen]
impl Pixels {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, JsError> {
        Ok(Self(Picture::from_rgba(width, height, rgba)?))
    }

    /// Rows of red, green and blue bytes, with the backdrop that transparent parts were given.
    pub fn opaque(&self) -> Vec<u8> {
        self.0.pixels().to_vec()
    }

    /// Reads the part within `crop`, which is X, Y, width and height, or empty for all. None if there is no figure.
    pub fn read(&self, crop: &[u32]) -> Result<Option<Desk>, JsError> {
        let mut question = question();
        question.reading.crop =
            crop.first_chunk().map(|&[x, y, width, height]| Crop::new(x, y, width, height));
        let main = match gridcount::try_read(&self.0, &question.reading) {
            Err(ReadError::NoFigure) => return Ok(None),
            reading => reading?,
        };
        let answer = |reading: &Reading| Answer::from_reading(self.0.clone(), reading.clone(), &question);
        let first = without_rival_figures(answer(&main))?;
        // The first answer is about one of the others if the main figure has nothing to count.
        let mut answers = Vec::from_iter(main.others().iter().map(answer));
        answers.retain(|other| other.place() != first.place());
        let place = first.place();
        answers.push(first);
        let rows = Vec::from_iter(answers.iter().map(Answer::place));
        answers.sort_by_key(|answer| reading_order(answer.place(), &rows));
        let chosen = answers.iter().position(|answer| answer.place() == place).unwrap_or(0);
        Ok(Some(Desk::new(answers, chosen)))
    }
}

/// The figures of one picture, each with its corrections. One of them is in hand.
#[wasm_bindgen]
pub struct Desk {
    figures: Vec<History>,
    chosen: usize,
    /// What is counted, and the kind among them that is shown.
    question: Question,
    kind: Shape,
}

#[wasm_bindgen]
impl Desk {
    /// For drawing on.
    pub fn blank() -> Result<Self, JsError> {
        Ok(Self::new(vec![Answer::from_figure(Figure::new(&[], &[], &[])?, &question())], 0))
    }

    /// From the text of a figure file.
    pub fn parse(text: &str) -> Result<Self, JsError> {
        Ok(Self::new(vec![Answer::from_figure(Figure::parse(text).map_err(Error::from)?, &question())], 0))
    }

    pub fn add(&mut self, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<(), JsError> {
        self.mend(Edit::Add(Segment::new(Point::new(x1, y1), Point::new(x2, y2))))
    }

    pub fn drop(&mut self, x: f64, y: f64) -> Result<(), JsError> {
        self.mend(Edit::Drop(Point::new(x, y)))
    }

    pub fn settle(&mut self, doubt: usize, is_flipped: bool) -> Result<(), JsError> {
        self.mend(if is_flipped { Edit::Flip(doubt) } else { Edit::Keep(doubt) })
    }

    /// Goes back through the corrections, or forward.
    pub fn travel(&mut self, by: isize) {
        self.figures[self.chosen].travel(by);
    }

    pub fn choose(&mut self, figure: usize) {
        self.chosen = figure.min(self.figures.len() - 1);
        if self.answer().counts().total(self.kind) == Some(0) {
            self.show(likely_kind(self.answer()));
        }
    }

    /// Shows the kind of shape with that plural name.
    pub fn ask(&mut self, kind: &str) -> Result<(), JsError> {
        let known = kinds().find(|known| known.name() == kind);
        self.show(known.ok_or_else(|| JsError::new("there is no such kind of shape"))?);
        Ok(())
    }

    /// All that the page shows, as the JSON of a `Snapshot`.
    pub fn snapshot(&mut self) -> String {
        self.figures[self.chosen].ask(&self.question);
        snapshot::of(self).to_string()
    }

    /// The shapes that are shown one by one, as the JSON of a list of `Step`.
    pub fn steps(&self) -> String {
        snapshot::steps(self.answer(), self.kind).to_string()
    }

    /// The `picture`, the `sheet` or the `animation`, of the kind that is shown.
    pub fn proof(&self, form: &str) -> Vec<u8> {
        let mut question = question();
        question.shapes = vec![self.kind];
        let answer = self.answer().asked(&question);
        match form {
            "sheet" => answer.sheet(),
            "animation" => answer.gif(),
            _ => answer.overlay(),
        }
    }
}

impl Desk {
    fn new(answers: Vec<Answer>, chosen: usize) -> Self {
        let figures = answers.into_iter().map(|answer| History::new(answer, &question())).collect();
        let mut desk = Self { figures, chosen, question: question(), kind: Shape::Square };
        desk.show(likely_kind(desk.answer()));
        desk
    }

    fn answer(&self) -> &Answer {
        self.figures[self.chosen].answer()
    }

    fn show(&mut self, kind: Shape) {
        (self.kind, self.question) = (kind, question());
        if !self.question.shapes.contains(&kind) {
            self.question.shapes.push(kind);
        }
    }

    fn mend(&mut self, edit: Edit) -> Result<(), JsError> {
        let mended = self.answer().mended(edit)?;
        self.figures[self.chosen].push(mended);
        Ok(())
    }
}

fn question() -> Question {
    let mut question = Question::default();
    question.effort = Some(EFFORT);
    question
}

/// The page shows every figure and lets the user pick, so which one is meant is no doubt there.
fn without_rival_figures(answer: Answer) -> Result<Answer, MendError> {
    let is_of_another = |concern: &&Concern| {
        let middles = answer.others().iter().map(|other| (other.place.from + other.place.to) / 2.0);
        middles.map(|middle| middle - concern.place.from).any(|apart| apart.x.hypot(apart.y) < 1.0)
    };
    let numbers =
        Vec::from_iter(answer.concerns().iter().filter(is_of_another).map(|concern| concern.number));
    numbers.into_iter().try_fold(answer, |answer, number| answer.mended(Edit::Keep(number)))
}

/// By the top of the highest figure that is abreast of `place`, and then from the left.
fn reading_order(place: Segment, all: &[Segment]) -> [i64; 2] {
    let level = (place.from.y + place.to.y) / 2.0;
    let abreast = all.iter().filter(|other| (other.from.y..=other.to.y).contains(&level));
    [abreast.map(|other| other.from.y as i64).min().unwrap_or(0), place.from.x as i64]
}

fn kinds() -> impl Iterator<Item = Shape> {
    Shape::ALL.iter().copied().chain([Shape::Oblong])
}

/// What a puzzle with this figure is likely to ask for.
fn likely_kind(answer: &Answer) -> Shape {
    let total = |shape| answer.counts().total(shape).unwrap_or(0);
    if total(Shape::Triangle) > total(Shape::Square) && answer.figure().dots().is_empty() {
        Shape::Triangle
    } else if total(Shape::Square) == 0 && total(Shape::Rectangle) > 0 {
        Shape::Rectangle
    } else if total(Shape::Square) == 0 && !answer.figure().circles().is_empty() {
        Shape::Circle
    } else {
        Shape::Square
    }
}
