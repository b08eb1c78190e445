//! The words that narrow a count: marks, forms, exceptions and adjectives.

use std::mem::{Discriminant, discriminant};

use super::Sentence;
use crate::ask::lexicon::Meaning::{self, *};
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// "that contain the star", "without the shaded cell".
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

    /// "right angle triangles", "triangles with a right angle", "triángulos rectángulos".
    pub(super) fn read_right_triangles(&mut self) {
        let first_kind = self.tokens.iter().find(|token| matches!(token.meaning, Kind(_)));
        let is_of_triangles = first_kind.is_some_and(|token| token.meaning == Kind(Shape::Triangle));
        for place in 1..self.tokens.len() {
            let (last, own) = (&self.tokens[place - 1], &self.tokens[place]);
            let between = self.text.get(last.span.end..own.span.start);
            // The word for a rectangle, or in Russian for a straight line, is then the adjective.
            let is_adjective = match (&last.meaning, &own.meaning) {
                (Kind(Shape::Triangle), Kind(Shape::Rectangle)) => Some(place),
                (Kind(Shape::Line), Kind(Shape::Angle)) => {
                    Some(place - 1).filter(|_| !self.text[last.span.clone()].is_ascii())
                }
                _ => None,
            };
            if let Some(adjective) = is_adjective.filter(|_| between == Some(" ")) {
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

    /// "that are not squares" becomes a condition, and "including squares" says nothing new.
    pub(super) fn read_exceptions(&mut self, subject: Shape) {
        let is_among = |kind: Shape| Condition::Is(kind).suits(subject);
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
            [Including, Kind(kind), ..] if is_among(*kind) => Some((2, Filler)),
            [Including, Big | Condition(_), Kind(kind), ..] if *kind == subject => Some((3, Filler)),
            [Including, Big | Condition(_), ..] => Some((2, Filler)),
            [Not | Without, Kind(kind), ..] if is_among(*kind) => {
                Some((2, Condition(Condition::Is(*kind).negated())))
            }
            [Is, Kind(kind), ..] if is_among(*kind) => Some((2, Condition(Condition::Is(*kind)))),
            [Not | Without, Condition(condition), ..] => Some((2, Condition(condition.clone().negated()))),
            _ => None,
        });
    }

    /// Takes each condition that suits the kind, unless another of its sort may be meant as an alternative to it.
    pub(super) fn read_conditions(&mut self, kind: Shape) {
        for place in 0..self.tokens.len() {
            let Condition(condition) = self.meaning(place).clone() else { continue };
            let condition = match (kind, condition) {
                (Shape::Triangle, upright) if upright == Condition::Tilted.negated() => Condition::PointingUp,
                (Shape::Triangle, Condition::Size(1.0, 1.0)) => Condition::Side(1.0),
                (_, condition) => condition,
            };
            // "On the right" and "in the shaded part" are places.
            let is_place = *self.meaning(place.wrapping_sub(1)) == In && *self.meaning(place + 1) != Count;
            let rival = self.query.conditions.iter().find(|other| sort(other) == sort(&condition));
            // Memes hide their triangles in plain view.
            let is_idle = kind != Shape::Cube && *condition.positive() == Condition::Hidden;
            if is_idle || rival == Some(&condition) {
                self.tokens[place].meaning = Filler;
            } else if condition.suits(kind) && rival.is_none() && !is_place {
                self.query.conditions.push(condition);
                self.tokens[place].meaning = Filler;
            }
        }
        let conditions = &mut self.query.conditions;
        let has_sort =
            |wanted: Condition| conditions.iter().any(|condition| sort(condition) == sort(&wanted));
        // The black squares of a chessboard are its cells.
        if kind.is_closed()
            && has_sort(Condition::Shaded)
            && !has_sort(Condition::Side(1.0))
            && !has_sort(Condition::Smallest)
        {
            conditions.push(Condition::Pieces(1));
        }
        conditions.retain(|condition| kind != Shape::Shaded || *condition != Condition::Shaded);
    }
}

/// Conditions of one sort exclude each other, so "acute and obtuse angles" cannot mean both at once.
fn sort(condition: &Condition) -> Discriminant<Condition> {
    use Condition::*;
    discriminant(match condition.positive() {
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
