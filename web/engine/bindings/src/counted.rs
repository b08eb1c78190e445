//! One figure's answer, and the answers that follow from it.

use std::rc::Rc;

use gridcount::{Answer, Edit, Figure, Lead, Point, Query, Question, Segment, Shape, Tally, internal};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::page::Preview;
use crate::{IN_WORDS, drawing, kind_named};

/// The steps after which a count is cut short.
const EFFORT: u64 = 100_000_000;

/// An answer. A `kind` is the plural name of a shape, or a question in words.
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

    /// With `kind` in the lead, beside the usual kinds.
    pub fn asked(&self, kind: &str) -> Result<Self, JsError> {
        Ok(self.0.asked(&asking(kind)?).into())
    }

    /// The JSON of a `Summary`.
    pub fn summary(&self) -> String {
        let Segment { from, to } = self.0.place();
        let names = Shape::every().map(|kind| (kind.name(), kind.singular()));
        let sum = |tally: &Tally| {
            let working = self.0.working(tally);
            working.has_terms().then_some((tally.shape()?.name(), working.to_string()))
        };
        let headline = self.0.query().and_then(Query::text).zip(self.0.lead().next()).map(|(text, tally)| {
            let working = self.0.working(tally);
            json!({
                "kind": format!("{IN_WORDS}{text}"),
                "shape": tally.shape().map(Shape::name),
                "unit": tally.unit(),
                "steps": working.steps,
                "sum": working.has_terms().then(|| working.to_string()),
            })
        });
        json!({
            "answer": *self.0,
            "headline": headline,
            "box": [[from.x, from.y], [to.x, to.y]],
            "sums": Value::from_iter(self.0.counts().tallies().iter().filter_map(sum)),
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
        let tally = if kind.starts_with(IN_WORDS) {
            self.0.lead().next()
        } else {
            self.0.counts().get(kind_named(kind)?)
        };
        Ok(tally.map_or(json!([]), |tally| drawing::steps(&self.0, tally)).to_string())
    }

    /// The `picture`, the `sheet` or the `animation` of one kind, or with none of those that lead.
    pub fn proof(&self, kind: Option<String>, form: &str) -> Result<Vec<u8>, JsError> {
        let alone = |kind: &str| {
            asking(kind).map(|mut question| {
                question.shapes.retain(|_| question.query.is_some());
                self.0.asked(&question)
            })
        };
        let alone = kind.as_deref().map(alone).transpose()?;
        let answer = alone.as_ref().unwrap_or(&self.0);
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

/// Routes go from the top left to the bottom right.
fn asking(kind: &str) -> Result<Question, JsError> {
    const FAR: Point = Point::new(1e5, 1e5);
    let mut question = question();
    match kind.strip_prefix(IN_WORDS) {
        Some(text) => question.query = Some(Query::parse(text)),
        None => (question.lead, question.paths) = (Lead::Kind(kind_named(kind)?), Some([-FAR, FAR])),
    }
    Ok(question)
}
