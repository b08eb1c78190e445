//! A sentence that sets a matchstick puzzle.

use super::{Sentence, whole};
use crate::ask::lexicon::Meaning::*;
use crate::count::Shape;
use crate::matches::{Change, Task};

impl Sentence<'_> {
    /// "Move 2 matches to leave 4 squares", or "How many matches must be removed to leave no square?"
    pub(super) fn read_match_task(&mut self) -> Option<Task> {
        let verb =
            self.tokens.iter().find(|token| matches!(token.meaning, Move | Remove | Add))?.meaning.clone();
        let before = |is_wanted: fn(Shape) -> bool| {
            let place = self
                .tokens
                .iter()
                .position(|token| matches!(token.meaning, Kind(kind) if is_wanted(kind)))?;
            let count = (0..place).rev().find(|&count| *self.meaning(count) != Of).unwrap_or(place);
            Some((place, count))
        };
        let ((matches, moved), (shapes, left)) = (
            before(|kind| kind == Shape::Match)?,
            before(|kind| matches!(kind, Shape::Square | Shape::Triangle))?,
        );
        let is_none_left = matches!(self.meaning(left), Not | Without);
        let leave = if is_none_left { 0 } else { whole(self.meaning(left))? };
        let change = match (&verb, whole(self.meaning(moved))) {
            (Move, Some(count)) => Change::Move(count),
            (Add, Some(count)) => Change::Add(count),
            (Remove, Some(count)) => Change::Remove(count),
            (Remove, None) if self.has(&Fewest) || self.has(&Count) => Change::RemoveFewest,
            _ => return None,
        };
        // "In how many ways" and "how many squares after" ask something else.
        if self.has(&Count) && change != Change::RemoveFewest {
            return None;
        }
        let shape = if let Kind(kind) = *self.meaning(shapes) { Some(kind) } else { None };
        let used =
            [matches, shapes, left].into_iter().chain((change != Change::RemoveFewest).then_some(moved));
        used.for_each(|place| self.tokens[place].meaning = Filler);
        self.discard(|meaning| *meaning == verb || matches!(meaning, Leave | Build | Fewest));
        Some(Task { shape, ..Task::new(change, leave) })
    }
}
