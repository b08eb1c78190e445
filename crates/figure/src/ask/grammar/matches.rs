//! Parses a sentence that sets a matchstick puzzle.

use super::{Sentence, whole_number};
use crate::ask::meaning::Meaning::*;
use crate::count::Shape;
use crate::matches::{Change, Task};

impl Sentence<'_> {
    /// Parses "Move 2 matches to leave 4 squares", or "How many matches must be removed to leave no square?"
    pub(super) fn read_match_task(&mut self) -> Option<Task> {
        let verb =
            self.tokens.iter().find(|token| matches!(token.meaning, Move | Remove | Add))?.meaning.clone();
        // The index of the first noun of a wanted kind, and the index of the number before it.
        let noun_and_number = |is_wanted: fn(Shape) -> bool| {
            let index = self
                .tokens
                .iter()
                .position(|token| matches!(token.meaning, Kind(kind) if is_wanted(kind)))?;
            let count = (0..index).rev().find(|&count| *self.meaning(count) != Of).unwrap_or(index);
            Some((index, count))
        };
        let (matches, change_number) = noun_and_number(|kind| kind == Shape::Match)?;
        let (shapes, leave_number) = noun_and_number(|kind| matches!(kind, Shape::Square | Shape::Triangle))?;
        let is_none_left = matches!(self.meaning(leave_number), Not | Without);
        let leave = if is_none_left { 0 } else { whole_number(self.meaning(leave_number))? };
        let change = match (&verb, whole_number(self.meaning(change_number))) {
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
        let used = [matches, shapes, leave_number]
            .into_iter()
            .chain((change != Change::RemoveFewest).then_some(change_number));
        used.for_each(|index| self.tokens[index].meaning = Filler);
        self.discard(|meaning| *meaning == verb || matches!(meaning, Leave | Build | Fewest));
        Some(Task { shape, ..Task::new(change, leave) })
    }
}
