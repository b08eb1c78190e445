//! One figure's answer, and the answers that follow from it.

use std::rc::Rc;

use gridcount::{Answer, Edit, Figure, Point, Question, Segment, Shape, internal};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::page::Preview;
use crate::{drawing, kind_named, kinds};

/// The steps after which a count is cut short. Fewer refuse large figures; more keep a phone busy for many seconds.
const EFFORT: u64 = 100_000_000;

/// An answer. A `kind` is the plural name of a shape.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Counted(Rc<Answer>);

#[wasm_bindgen]
impl Counted {
    /// Of a drawing, given as four numbers for each side.
    #[wasm_bindgen(js_name = ofSides)]
    pub fn of_sides(ends: &[f64]) -> Result<Self, JsError> {
        let side = |&[x1, y1, x2, y2]: &[f64; 4]| Segment::new(Point::new(x1, y1), Point::new(x2, y2));
        let sides = Vec::from_iter(ends.as_chunks().0.iter().map(side));
        Ok(Answer::from_figure(Figure::new(&sides, &[], &[])?, &question()).into())
    }

    pub fn add(&self, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<Self, JsError> {
        self.mended(Edit::Add(Segment::new(Point::new(x1, y1), Point::new(x2, y2))))
    }

    pub fn drop(&self, x: f64, y: f64) -> Result<Self, JsError> {
        self.mended(Edit::Drop(Point::new(x, y)))
    }

    pub fn settle(&self, doubt: usize, is_flipped: bool) -> Result<Self, JsError> {
        self.mended(if is_flipped { Edit::Flip(doubt) } else { Edit::Keep(doubt) })
    }

    /// With `kind` counted first, and then the usual kinds.
    pub fn asked(&self, kind: &str) -> Result<Self, JsError> {
        let (kind, mut question) = (kind_named(kind)?, question());
        question.shapes.retain(|&usual| usual != kind);
        question.shapes.insert(0, kind);
        Ok(self.0.asked(&question).into())
    }

    /// The JSON of a `Summary`.
    pub fn summary(&self) -> String {
        let Segment { from, to } = self.0.place();
        let names = kinds().map(|kind| (kind.name(), kind.singular()));
        json!({
            "answer": *self.0,
            "box": [[from.x, from.y], [to.x, to.y]],
            "likely": likely_kind(&self.0).name(),
            "singulars": Value::from_iter(names),
        })
        .to_string()
    }

    /// As for its page, but of the frame that it is in.
    pub fn preview(&self, longest: u32) -> Option<Preview> {
        Preview::of(internal::picture_of(&self.0)?, longest)
    }

    /// The JSON of a `Drawing`.
    pub fn drawing(&self) -> String {
        drawing::of(&self.0).to_string()
    }

    /// The shapes that are shown one by one, as the JSON of a list of `Step`.
    pub fn steps(&self, kind: &str) -> Result<String, JsError> {
        Ok(drawing::steps(&self.0, kind_named(kind)?).to_string())
    }

    /// The `picture`, the `sheet` or the `animation` of one kind.
    pub fn proof(&self, kind: &str, form: &str) -> Result<Vec<u8>, JsError> {
        let mut question = question();
        question.shapes = vec![kind_named(kind)?];
        let answer = self.0.asked(&question);
        Ok(match form {
            "sheet" => answer.sheet(),
            "animation" => answer.gif(),
            _ => answer.overlay(),
        })
    }
}

impl Counted {
    pub fn answer(&self) -> &Answer {
        &self.0
    }

    fn mended(&self, edit: Edit) -> Result<Self, JsError> {
        Ok(self.0.mended(edit)?.into())
    }
}

impl From<Answer> for Counted {
    fn from(answer: Answer) -> Self {
        Self(answer.into())
    }
}

pub(crate) fn question() -> Question {
    let mut question = Question::default();
    question.effort = Some(EFFORT);
    question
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
