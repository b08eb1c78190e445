//! Parses the words that restrict a count: marks, right angles, exceptions and adjectives.

use std::mem::{Discriminant, discriminant};

use super::Sentence;
use crate::ask::meaning::Meaning::{self, *};
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// Turns "that contain the star" and "without the shaded cell" into conditions.
    pub(super) fn read_marks(&mut self) {
        self.rewrite(|meanings| match meanings {
            [With, One, Figure, ..] => Some((3, Unknown)),
            [With | Without, One, ..] => Some((2, meanings[0].clone())),
            [Not, With, ..] | [With, Not, ..] => Some((2, Without)),
            [Condition(Condition::Shaded), Mark | Dots, ..]
            | [Mark | Dots, Condition(Condition::Shaded), ..] => Some((2, Mark)),
            _ => None,
        });
        self.rewrite(|meanings| {
            let is_piece = |meaning: &Meaning| {
                matches!(meaning, Cells | Kind(Shape::Square | Shape::Triangle | Shape::Region))
            };
            let length = match meanings {
                [With | Without, Mark | Dots, ..] => 2,
                [With | Without, Condition(Condition::Shaded), piece, ..]
                | [With | Without, piece, Condition(Condition::Shaded), ..]
                    if is_piece(piece) =>
                {
                    3
                }
                _ => return None,
            };
            // German puts its "not" last.
            let is_denied = meanings[length..] == [Not];
            let is_inside = (meanings[0] == With) != is_denied;
            Some((
                length + usize::from(is_denied),
                Condition(if is_inside { Condition::Marked } else { Condition::Marked.negated() }),
            ))
        });
    }

    /// Turns "right angle triangles", "triangles with a right angle" and "triángulos rectángulos" into conditions.
    pub(super) fn read_right_triangles(&mut self) {
        let first_kind = self.tokens.iter().find(|token| matches!(token.meaning, Kind(_)));
        let is_of_triangles = first_kind.is_some_and(|token| token.meaning == Kind(Shape::Triangle));
        for index in 1..self.tokens.len() {
            let (last, own) = (&self.tokens[index - 1], &self.tokens[index]);
            let between = self.text.get(last.span.end..own.span.start);
            // The word for a rectangle, or in Russian for a straight line, is then the adjective.
            let adjective_index = match (&last.meaning, &own.meaning) {
                (Kind(Shape::Triangle), Kind(Shape::Rectangle)) => Some(index),
                (Kind(Shape::Line), Kind(Shape::Angle)) => {
                    Some(index - 1).filter(|_| !self.text[last.span.clone()].is_ascii())
                }
                _ => None,
            };
            if let Some(adjective) = adjective_index.filter(|_| between == Some(" ")) {
                self.tokens[adjective].meaning = Condition(Condition::Right);
            }
        }
        self.rewrite(|meanings| match meanings {
            [Condition(form), Kind(Shape::Angle), Kind(Shape::Triangle), ..] => {
                Some((2, Condition(form.clone())))
            }
            [With, Condition(form @ (Condition::Right | Condition::Obtuse)), Kind(Shape::Angle), ..]
            | [With, Kind(Shape::Angle), Condition(form @ (Condition::Right | Condition::Obtuse)), ..]
                if is_of_triangles =>
            {
                Some((3, Condition(form.clone())))
            }
            _ => None,
        });
    }

    /// Turns "that are not squares" into a condition, and removes "including squares", which says nothing new.
    pub(super) fn read_exceptions(&mut self, subject: Shape) {
        let is_special_case = |kind: Shape| Condition::Is(kind).suits(subject);
        self.rewrite(|meanings| match meanings {
            [Not, Is | One | Of, ..] | [Is, Not, ..] => Some((2, Not)),
            [word @ (Cannot | Without), Is, ..] => Some((2, word.clone())),
            [Including, One | Of, ..] => Some((2, Including)),
            [Not | Cannot, See, ..] => {
                Some((2, Condition(Condition::Hidden))).filter(|_| subject == Shape::Cube)
            }
            [Cannot, Count, ..] => Some((1, Filler)),
            // "How many of the triangles are right triangles?"
            [Is, Condition(condition), Kind(kind), ..] | [Is, Kind(kind), Condition(condition), ..]
                if *kind == subject =>
            {
                Some((3, Condition(condition.clone())))
            }
            _ => None,
        });
        self.rewrite(|meanings| match meanings {
            [Including, Kind(kind), ..] if is_special_case(*kind) => Some((2, Filler)),
            [Including, Big | Condition(_), Kind(kind), ..] if *kind == subject => Some((3, Filler)),
            [Including, Big | Condition(_), ..] => Some((2, Filler)),
            [Not | Without, Kind(kind), ..] if is_special_case(*kind) => {
                Some((2, Condition(Condition::Is(*kind).negated())))
            }
            [Is, Kind(kind), ..] if is_special_case(*kind) => Some((2, Condition(Condition::Is(*kind)))),
            [Not | Without, Condition(condition), ..] => Some((2, Condition(condition.clone().negated()))),
            _ => None,
        });
    }

    /// Moves each condition that suits `kind` into the query. A second one of the same [`category`] is left as unknown,
    /// because it may be meant as an alternative.
    pub(super) fn read_conditions(&mut self, kind: Shape) {
        for index in 0..self.tokens.len() {
            let Condition(condition) = self.meaning(index).clone() else { continue };
            let condition = match (kind, condition) {
                (Shape::Triangle, upright) if upright == Condition::Tilted.negated() => Condition::PointingUp,
                (Shape::Triangle, Condition::Size(1.0, 1.0)) => Condition::Side(1.0),
                (_, condition) => condition,
            };
            // "On the right" and "in the shaded part" are places.
            let is_location = *self.meaning(index.wrapping_sub(1)) == In && *self.meaning(index + 1) != Count;
            let conflicting =
                self.query.conditions.iter().find(|other| category(other) == category(&condition));
            // "Hidden triangles" are just triangles. Only cubes can really be hidden.
            let is_irrelevant = kind != Shape::Cube && *condition.without_negation() == Condition::Hidden;
            if is_irrelevant || conflicting == Some(&condition) {
                self.tokens[index].meaning = Filler;
            } else if condition.suits(kind) && conflicting.is_none() && !is_location {
                self.query.conditions.push(condition);
                self.tokens[index].meaning = Filler;
            }
        }
        let conditions = &mut self.query.conditions;
        let has_category =
            |wanted: Condition| conditions.iter().any(|condition| category(condition) == category(&wanted));
        // The black squares of a chessboard are its cells.
        let has_size = has_category(Condition::Side(1.0)) || has_category(Condition::Smallest);
        if kind.is_closed() && has_category(Condition::Shaded) && !has_size {
            conditions.push(Condition::Pieces(1));
        }
        conditions.retain(|condition| kind != Shape::Shaded || *condition != Condition::Shaded);
    }
}

/// The group of mutually exclusive conditions that `condition` belongs to. For example, "acute and obtuse angles"
/// cannot mean both at once.
fn category(condition: &Condition) -> Discriminant<Condition> {
    use Condition::*;
    discriminant(match condition.without_negation() {
        Size(..) | Side(_) | Area(_) | Pieces(_) => &Pieces(1),
        Smallest | Largest => &Smallest,
        Right | Acute | Obtuse => &Right,
        Isosceles | Equilateral | Scalene => &Isosceles,
        Tilted | Horizontal | Vertical | PointingUp | PointingDown => &Tilted,
        Shaded | Unshaded => &Shaded,
        FromTopLeft | FromBottomLeft | Between(..) | Across => &Across,
        other => other,
    })
}
