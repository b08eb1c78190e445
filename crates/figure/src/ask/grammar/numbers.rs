//! The numbers in a sentence: sizes, lengths, and those that say nothing of the figure.

use super::is_measure;
use super::{Sentence, number, whole};
use crate::ask::lexicon::Meaning::*;
use crate::ask::premise::Premise;
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// Sizes become conditions. Times, percentages and answer options go.
    pub(super) fn read_numbers(&mut self) {
        self.tidy();
        self.rewrite(|meanings| match meanings {
            [a @ Number(_), InOrBy, b @ Number(_), ..] | [a, By, b, ..] => {
                Some((3, Condition(Condition::Size(number(a)?, number(b)?))))
            }
            [InOrBy, ..] => Some((1, In)),
            // "on the inside"
            [In, In] => Some((2, Unknown)),
            // "Only 1 in 10 gets it right."
            [Number(_) | One, In, Number(_), ..] => Some((3, Filler)),
            [Number(_) | One, Trivia, ..] => Some((2, Filler)),
            [Trivia, ..] => Some((1, Filler)),
            _ => None,
        });
        let options =
            self.tokens.iter().rev().take_while(|token| matches!(token.meaning, Number(_) | Or | One));
        if options.clone().filter(|token| matches!(token.meaning, Number(_))).count() > 1 {
            let first = self.tokens.len() - options.count();
            let follows_a_noun =
                !matches!(self.meaning(first.wrapping_sub(1)), Side | Kind(Shape::Area) | Of | With);
            self.tokens.truncate(if follows_a_noun { first } else { usize::MAX });
        }
    }

    /// "a 4×3 grid", or "a grid of 4×3".
    pub(super) fn read_figure_size(&mut self) {
        for place in 0..self.tokens.len() {
            let &Condition(Condition::Size(a, b)) = self.meaning(place) else { continue };
            let [before, last] = [2, 1].map(|back| self.meaning(place.wrapping_sub(back)));
            let is_before_figure = matches!(
                (self.meaning(place + 1), self.meaning(place + 2)),
                (Figure, _) | (Dots | Kind(Shape::Square), Figure)
            );
            let is_after_figure =
                *before == Figure && *last == Of || *last == Figure && place + 1 == self.tokens.len();
            let gap = self
                .tokens
                .get(place + 1)
                .and_then(|next| self.text.get(self.tokens[place].span.end..next.span.start));
            let is_before_figure =
                is_before_figure && gap.is_some_and(|gap| !gap.contains(char::is_alphabetic));
            if is_before_figure || is_after_figure && !matches!(self.meaning(place + 1), Kind(_)) {
                self.assume(Premise::Size(a, b), place);
            }
        }
        self.tidy();
    }

    /// "of side 3", "with an area of 4 cells", "made of 2 pieces".
    pub(super) fn read_lengths(&mut self) {
        let has_shape =
            self.tokens.iter().any(|token| matches!(token.meaning, Kind(kind) if !is_measure(kind)));
        self.rewrite(|meanings| match meanings {
            [Side, Side | Of | Is, ..] => Some((2, Side)),
            [Kind(Shape::Area), Of | Is, Number(_), ..] => Some((2, Kind(Shape::Area))),
            _ => None,
        });
        self.rewrite(|meanings| {
            let with_unit = |length: usize| length + usize::from(meanings.get(length) == Some(&Cells));
            let (length, condition) = match meanings {
                [
                    Side,
                    Condition(size @ (Condition::Size(..) | Condition::Smallest | Condition::Largest)),
                    ..,
                ]
                | [
                    Condition(size @ (Condition::Size(..) | Condition::Smallest | Condition::Largest)),
                    Side,
                    ..,
                ] => (with_unit(2), size.clone()),
                [Condition(size @ Condition::Size(..)), Cells, ..] if has_shape => (2, size.clone()),
                [Side, Number(side), ..] => (with_unit(2), Condition::Side(*side)),
                [Side, One, Cells, ..] => (3, Condition::Side(1.0)),
                [side, Cells, Side, ..] | [side, Cells, Of, Side, ..] => {
                    (if meanings[2] == Of { 4 } else { 3 }, Condition::Side(number(side)?))
                }
                [Kind(Shape::Area), Number(area), ..] if has_shape => (with_unit(2), Condition::Area(*area)),
                [Number(area), Cells, ..] => (2, Condition::Area(*area)),
                [pieces, Pieces, ..] => (2, Condition::Pieces(whole(pieces)? as u64)),
                [pieces @ Number(_), Condition(Condition::Smallest), Kind(_), ..] => {
                    (3, Condition::Pieces(whole(pieces)? as u64))
                }
                _ => return None,
            };
            Some((length, Condition(condition)))
        });
    }
}
