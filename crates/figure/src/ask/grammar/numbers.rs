//! Parses the numbers in a sentence: sizes, lengths, and numbers that are not about the figure.

use super::is_measure;
use super::{Sentence, number, whole_number};
use crate::ask::meaning::Meaning::*;
use crate::ask::premise::Premise;
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// Turns sizes such as "2 by 3" into conditions, and removes times, percentages and answer options.
    pub(super) fn read_numbers(&mut self) {
        self.drop_filler();
        self.rewrite(|meanings| match meanings {
            [a @ Number(_), InOrBy, b @ Number(_), ..] | [a, By, b, ..] => {
                Some((3, Condition(Condition::Size(number(a)?, number(b)?))))
            }
            [InOrBy, ..] => Some((1, In)),
            // "on the inside"
            [In, In] => Some((2, Unknown)),
            // "Only 1 in 10 gets it right."
            [Number(_) | One, In, Number(_), ..] => Some((3, Filler)),
            [Number(_) | One, OtherUnit, ..] => Some((2, Filler)),
            [OtherUnit, ..] => Some((1, Filler)),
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

    /// Turns the size in "a 4×3 grid" or "a grid of 4×3" into a premise.
    pub(super) fn read_figure_size(&mut self) {
        for index in 0..self.tokens.len() {
            let &Condition(Condition::Size(a, b)) = self.meaning(index) else { continue };
            let [before, last] = [2, 1].map(|back| self.meaning(index.wrapping_sub(back)));
            let is_before_figure = matches!(
                (self.meaning(index + 1), self.meaning(index + 2)),
                (Figure, _) | (Dots | Kind(Shape::Square), Figure)
            );
            let is_last = index + 1 == self.tokens.len();
            let is_after_figure = (*before == Figure && *last == Of) || (*last == Figure && is_last);
            // Filler has been dropped, so only the text shows whether the next token is the next word.
            let next = self.tokens.get(index + 1);
            let gap = next.and_then(|next| self.text.get(self.tokens[index].span.end..next.span.start));
            let is_next_adjacent = gap.is_some_and(|gap| !gap.contains(char::is_alphabetic));
            let is_before_shape = matches!(self.meaning(index + 1), Kind(_));
            if (is_before_figure && is_next_adjacent) || (is_after_figure && !is_before_shape) {
                self.assume(Premise::Size(a, b), index);
            }
        }
        self.drop_filler();
    }

    /// Turns "of side 3", "with an area of 4 cells" and "made of 2 pieces" into conditions.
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
                [pieces, Pieces, ..] => (2, Condition::Pieces(whole_number(pieces)? as u64)),
                [pieces @ Number(_), Condition(Condition::Smallest), Kind(_), ..] => {
                    (3, Condition::Pieces(whole_number(pieces)? as u64))
                }
                _ => return None,
            };
            Some((length, Condition(condition)))
        });
    }
}
