//! The binding for one figure's answer. Each correction or new question returns a new value, and leaves the old one as
//! it was.

use std::rc::Rc;

use gridcount::{Answer, Edit, Figure, KeyEntry, Point, Segment};
use wasm_bindgen::prelude::*;

use crate::preview::Preview;
use crate::question::{IN_WORDS, asking, kind_named, question};
use crate::summary::Summary;
use crate::{drawing, json};

/// A counted figure. In its methods, a `kind` is the plural name of a shape, or `?` followed by a question in words.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Counted(Rc<Answer>);

#[wasm_bindgen]
impl Counted {
    /// Counts a figure that the user drew. Each side is four numbers: the x and y of its two ends.
    #[wasm_bindgen(js_name = ofSides)]
    pub fn of_sides(ends: &[f64]) -> Result<Self, JsError> {
        let side = |&[x1, y1, x2, y2]: &[f64; 4]| Segment::new(Point::new(x1, y1), Point::new(x2, y2));
        let sides: Vec<_> = ends.as_chunks().0.iter().map(side).collect();
        Ok(Answer::from_figure(Figure::new(&sides, &[], &[])?, &question()).into())
    }

    /// Adds a line between two points.
    pub fn add(&self, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<Self, JsError> {
        self.mended(Edit::Add(Segment::new(Point::new(x1, y1), Point::new(x2, y2))))
    }

    /// Removes what is at a point.
    pub fn drop(&self, x: f64, y: f64) -> Result<Self, JsError> {
        self.mended(Edit::Drop(Point::new(x, y)))
    }

    #[wasm_bindgen(js_name = addDot)]
    pub fn add_dot(&self, x: f64, y: f64) -> Result<Self, JsError> {
        self.mended(Edit::AddDot(Point::new(x, y)))
    }

    /// Removes the whole figure, so that the user can trace it.
    pub fn clear(&self) -> Result<Self, JsError> {
        self.mended(Edit::Clear)
    }

    /// Sets the figure's entry in the answer key. Without a `kind`, the likeliest kind of shape heads the answer.
    pub fn entered(
        &self,
        number: Option<String>,
        kind: Option<String>,
        answer: Option<String>,
        is_skipped: bool,
    ) -> Self {
        let mut entry = KeyEntry::default();
        entry.question = kind.map(|kind| kind.strip_prefix(IN_WORDS).unwrap_or(&kind).to_owned());
        (entry.number, entry.answer, entry.is_skipped) = (number, answer, is_skipped);
        self.0.with_entry(entry).into()
    }

    /// Answers the doubt with that number: as it was counted, or the other way if `is_flipped`.
    pub fn settle(&self, doubt: usize, is_flipped: bool) -> Result<Self, JsError> {
        self.mended(if is_flipped { Edit::Flip(doubt) } else { Edit::Keep(doubt) })
    }

    /// Counts again with `kind` as the headline, beside the default kinds.
    pub fn asked(&self, kind: &str) -> Self {
        self.0.asked(&asking(kind)).into()
    }

    /// The JSON of a `Summary`.
    pub fn summary(&self) -> String {
        json(&Summary::of(&self.0))
    }

    /// Like `Page::preview`, but for an animation it shows the frame in which this figure was found.
    pub fn preview(&self, longest: u32) -> Option<Preview> {
        Preview::of(self.0.picture()?, longest)
    }

    /// The JSON of a `Drawing`.
    pub fn drawing(&self) -> String {
        json(&drawing::of(&self.0))
    }

    /// The shapes that are shown one by one, as the JSON of a list of `Step`.
    pub fn steps(&self, kind: &str) -> Result<String, JsError> {
        let tally = if kind.starts_with(IN_WORDS) {
            self.0.lead().next()
        } else {
            self.0.counts().get(kind_named(kind)?)
        };
        Ok(json(&tally.map(|tally| drawing::steps(&self.0, tally)).unwrap_or_default()))
    }

    /// The answer picture, as a PNG file. It is for `kind` if one is given, and otherwise for the headline.
    pub fn picture(&self, kind: Option<String>) -> Vec<u8> {
        self.alone(kind).0.overlay()
    }
}

impl Counted {
    /// Counts only `kind`, if one is given.
    pub fn alone(&self, kind: Option<String>) -> Self {
        let Some(kind) = kind else { return self.clone() };
        let mut question = asking(&kind);
        question.shapes.retain(|_| question.query.is_some());
        self.0.asked(&question).into()
    }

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
