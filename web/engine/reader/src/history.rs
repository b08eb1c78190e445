//! One figure's answers, from the reading to the last correction.

use gridcount::{Answer, Question, Shape};

pub struct History {
    /// Each with the kinds that it counts.
    answers: Vec<(Answer, Vec<Shape>)>,
    now: usize,
}

impl History {
    pub fn new(answer: Answer, question: &Question) -> Self {
        Self { answers: vec![(answer, question.shapes.clone())], now: 0 }
    }

    pub fn answer(&self) -> &Answer {
        &self.answers[self.now].0
    }

    /// How many corrections can be undone, and how many redone.
    pub fn room(&self) -> [usize; 2] {
        [self.now, self.answers.len() - 1 - self.now]
    }

    pub fn push(&mut self, mended: Answer) {
        self.answers.truncate(self.now + 1);
        self.answers.push((mended, self.answers[self.now].1.clone()));
        self.now += 1;
    }

    pub fn travel(&mut self, by: isize) {
        self.now = self.now.saturating_add_signed(by).min(self.answers.len() - 1);
    }

    /// Counts again if the present answer is to another question.
    pub fn ask(&mut self, question: &Question) {
        if self.answers[self.now].1 != question.shapes {
            self.answers[self.now] = (self.answer().asked(question), question.shapes.clone());
        }
    }
}
