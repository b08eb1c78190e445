//! Reads one sentence. Each step takes out the words that it can account for, and what is left is not understood.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use super::lexicon::{Meaning, Token};
use super::premise::Premise;
use super::{OtherPuzzle, Query};
use crate::count::{Condition, Shape};
use crate::matches::{Change, Task};
use Meaning::*;

/// Whether a question about `kind` needs no "how many".
pub fn is_measure(kind: Shape) -> bool {
    matches!(kind, Shape::Shaded | Shape::Area | Shape::Perimeter)
}

pub struct Sentence<'a> {
    text: &'a str,
    /// Those that are not yet accounted for. A step that accounts for one makes it [`Filler`], and then tidies.
    tokens: Vec<Token>,
    /// Whether there is nothing but a kind and its conditions, as in "2x2 squares".
    is_terse: bool,
    query: Query,
}

impl<'a> Sentence<'a> {
    /// Where the text `has_scale`, a cell is 1 cm.
    pub fn new(text: &'a str, tokens: &[Token], has_scale: bool) -> Self {
        let is_terse =
            tokens.iter().all(|token| matches!(token.meaning, Kind(_) | Condition(_) | Number(_) | By | Not));
        let scaled = |token: &Token| {
            if has_scale && token.meaning == Metric {
                Token { meaning: Cells, ..token.clone() }
            } else {
                token.clone()
            }
        };
        Self { text, tokens: tokens.iter().map(scaled).collect(), is_terse, query: Query::default() }
    }

    pub fn read(mut self) -> Query {
        self.query.is_counting = self.has(&Count);
        let letters = self.take_letters();
        self.discard(|meaning| *meaning == Only);
        self.read_numbers();
        if self.has(&MagicSquare) {
            self.query.puzzle = Some(OtherPuzzle::MagicSquare);
            self.discard(|meaning| matches!(meaning, MagicSquare | Complete | Cells));
        } else if let Some(task) = self.read_match_task() {
            self.query.puzzle = Some(OtherPuzzle::Matches(task));
        } else {
            self.read_count(&letters);
        }
        if self.query.kind != Some(Shape::Path) {
            self.tokens.extend(letters);
        }
        self.discard(|meaning| matches!(meaning, Count | In | Of | InAfter | Is | With | Figure | One | See));
        self.finish()
    }

    /// Adds to `query` what this sentence says of the figure, and its words if they could change the question.
    pub fn add_as_context(mut self, query: &mut Query) {
        self.read_numbers();
        self.read_figure_size();
        let meanings: Vec<_> = self.tokens.iter().map(|token| &token.meaning).collect();
        // "Do not count the tilted ones."
        if let [Not, Count, Condition(condition)] = meanings[..]
            && query.kind.is_some_and(|subject| subject.is_closed() && condition.suits(subject))
            && !matches!(condition, Condition::Shaded | Condition::Unshaded)
        {
            query.conditions.push(condition.clone().negated());
            return;
        }
        if let [Not, Count, Kind(kind)] | [Kind(kind), Not, Count] | [Not | Without, Kind(kind)] =
            meanings[..]
            && query.kind.is_some_and(|subject| Condition::Is(*kind).suits(subject))
        {
            query.conditions.push(Condition::Is(*kind).negated());
            return;
        }
        if gives_the_scale(&meanings) {
            return;
        }
        // "Squares count too" asks nothing, where rectangles are wanted.
        let is_other_kind = |kind: Shape| {
            query.kind.is_some_and(|subject| kind != subject && !Condition::Is(kind).suits(subject))
        };
        let opens_with_count = *self.meaning(0) == Count;
        let is_other_question = |meaning: &Meaning| matches!(*meaning, Kind(kind) if self.has(&Count) && is_other_kind(kind) || opens_with_count && Some(kind) != query.kind);
        let is_about_shapes = self.tokens.iter().any(|token| matches!(token.meaning, Kind(_) | Cells));
        let is_instruction = self.has(&Count) || self.has(&Not) || self.has(&Only);
        let is_so = |condition: &Condition| {
            matches!(condition.positive(), Condition::Shaded | Condition::Unshaded | Condition::Marked)
        };
        let is_shading_told = query.kind == Some(Shape::Shaded) || query.conditions.iter().any(is_so);
        let could_matter = |meaning: &Meaning| match meaning {
            Condition(Condition::Hidden) => query.kind == Some(Shape::Cube),
            Condition(Condition::Shaded) | Mark => !is_shading_told,
            Unsupported | Condition(_) | Move | Remove | Add | Without => true,
            Unknown => is_about_shapes || is_instruction,
            Not | Number(_) => is_about_shapes || self.has(&Count) && *meaning == Not,
            Big | Each | Side => self.has(&Count) && (self.has(&Only) || self.has(&Not)),
            _ => is_other_question(meaning),
        };
        self.tokens = self.tokens.iter().filter(|token| could_matter(&token.meaning)).cloned().collect();
        let own = self.finish();
        query.unknown_words.extend(own.unknown_words);
        query.premises.extend(own.premises);
    }

    fn read_count(&mut self, letters: &[Token]) {
        self.read_figure_size();
        self.read_lengths();
        self.read_marks();
        self.read_right_triangles();
        let Some(subject) = self.subject() else { return };
        let kind = match self.tokens[subject].meaning {
            Kind(kind) => kind,
            Cells => Shape::Region,
            _ => Shape::Shaded,
        };
        self.query.kind = Some(kind);
        let span = self.tokens[subject].span.clone();
        if self.tokens[subject].meaning != Condition(Condition::Shaded) {
            // It stays as a word that parts its neighbours.
            self.tokens[subject].meaning = Count;
        }
        let is_complete = match kind {
            Shape::Path => self.read_path(letters),
            _ if is_measure(kind) => self.read_measure(kind),
            _ => self.query.is_counting || self.is_terse,
        };
        self.read_exceptions(kind);
        self.read_containers(kind);
        self.read_conditions(kind);
        self.discard_usual_words(kind);
        let has_leftovers = self.tokens.iter().any(|token| matches!(token.meaning, Unknown | Unsupported));
        if !is_complete && !has_leftovers {
            self.tokens.push(Token { meaning: Unknown, span });
        }
    }

    /// Capitals that stand alone, as in "from A to B". In a text that is all capitals, they are words.
    fn take_letters(&mut self) -> Vec<Token> {
        let (text, first) = (self.text, self.tokens.first().map(|token| token.span.start));
        let is_letter = |token: &mut Token| {
            let is_option = text[token.span.end..].starts_with(')');
            capital(&text[token.span.clone()]).is_some_and(|letter| letter != 'I')
                && Some(token.span.start) != first
                && !is_option
        };
        let are_words = !text.contains(char::is_lowercase) && !self.has(&Kind(Shape::Path));
        let is_in_size = |tokens: &[Token]| {
            matches!(tokens, [_, Token { meaning: By, .. }, Token { meaning: Number(_), .. }])
        };
        if are_words || self.tokens.windows(3).any(is_in_size) {
            return Vec::new();
        }
        self.tokens.extract_if(.., is_letter).map(|token| Token { meaning: Unknown, ..token }).collect()
    }

    /// Sizes become conditions. Times, percentages and answer options go.
    fn read_numbers(&mut self) {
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
    fn read_figure_size(&mut self) {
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
    fn read_lengths(&mut self) {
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

    /// "that contain the star", "without the shaded cell".
    fn read_marks(&mut self) {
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
    fn read_right_triangles(&mut self) {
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

    /// The place of the word for what is counted. Of several kinds it is the first after "how many", or the last before.
    fn subject(&self) -> Option<usize> {
        let first = |wanted: Meaning| self.tokens.iter().position(|token| token.meaning == wanted);
        let measure = [Shape::Shaded, Shape::Area, Shape::Perimeter, Shape::Path]
            .into_iter()
            .find_map(|kind| first(Kind(kind)));
        let count = first(Count).unwrap_or(0);
        let is_noun = |&place: &usize| matches!(self.meaning(place), Kind(_) | Cells);
        let is_aside = |&place: &usize| {
            *self.meaning(place + 1) == InAfter || matches!(self.meaning(place.wrapping_sub(1)), In | Not)
        };
        let nouns = || (count..self.tokens.len()).chain((0..count).rev()).filter(is_noun);
        let noun = nouns().find(|place| !is_aside(place)).or_else(|| nouns().next());
        // "How many rectangles have an even area?" asks for no area.
        let is_counted_first = |&measure: &usize| {
            let is_shape =
                |noun: usize| noun < measure && matches!(self.meaning(noun), Kind(kind) if kind.is_closed());
            self.has(&Count) && noun.is_some_and(|noun| count < noun && is_shape(noun))
        };
        measure
            .filter(|measure| !is_counted_first(measure))
            .or(noun)
            .or_else(|| first(Condition(Condition::Shaded)))
    }

    /// Whether it says which paths are meant. Not every way from one corner to another is counted, only the shortest.
    fn read_path(&mut self, letters: &[Token]) -> bool {
        let named: Vec<_> =
            letters.iter().filter_map(|letter| capital(&self.text[letter.span.clone()])).collect();
        match named[..] {
            [from, to] => self.query.conditions.push(Condition::Between(from, to)),
            _ => self.tokens.extend(letters.iter().cloned()),
        }
        let is_shortest =
            self.has(&Shortest) || self.has(&Fewest) || self.has(&Condition(Condition::Stepwise));
        let has_ends =
            self.has(&Condition(Condition::FromTopLeft)) || self.has(&Condition(Condition::FromBottomLeft));
        if has_ends || named.len() == 2 {
            self.discard(|meaning| *meaning == Condition(Condition::Across));
        }
        self.discard(|meaning| {
            matches!(
                meaning,
                Shortest
                    | Fewest
                    | Move
                    | By
                    | Dots
                    | Side
                    | In
                    | Kind(Shape::Corner | Shape::Line | Shape::Path)
            )
        });
        is_shortest && (self.query.is_counting || self.is_terse)
    }

    /// Whether it says what is measured. A fraction must be of the shaded or the unshaded part.
    fn read_measure(&mut self, kind: Shape) -> bool {
        self.rewrite(|meanings| match meanings {
            [Condition(Condition::Size(1.0, 1.0)), Kind(Shape::Square), ..] => Some((2, Cells)),
            [In, Kind(Shape::Square), ..] if kind != Shape::Shaded => Some((2, Cells)),
            [Condition(shading @ (Condition::Shaded | Condition::Unshaded)), Kind(_) | Figure, ..]
            | [Kind(_) | Figure, Condition(shading @ (Condition::Shaded | Condition::Unshaded)), ..] => {
                Some((2, Condition(shading.clone())))
            }
            [Kind(Shape::Area), ..] if kind == Shape::Shaded => Some((1, Filler)),
            _ => None,
        });
        self.discard(|meaning| matches!(meaning, Cells | Pieces | Leave | Big));
        kind != Shape::Shaded
            || self.has(&Condition(Condition::Shaded))
            || self.has(&Condition(Condition::Unshaded))
    }

    /// "in this square", "does the big triangle have". The figure must then be such a shape.
    fn read_containers(&mut self, subject: Shape) {
        let is_describing = |meaning: &Meaning| match meaning {
            Big | One => true,
            Condition(Condition::Largest) => !is_measure(subject),
            _ => false,
        };
        for place in 0..self.tokens.len() {
            // "in a 4×3 rectangle"
            let size = place.wrapping_sub(1);
            if let (In | One, &Condition(Condition::Size(a, b)), Kind(_)) =
                (self.meaning(size.wrapping_sub(1)), self.meaning(size), self.meaning(place))
            {
                self.assume(Premise::Size(a, b), size);
                self.tokens[size].meaning = Big;
            }
            let start = place
                - self.tokens[..place].iter().rev().take_while(|token| is_describing(&token.meaning)).count();
            let end = place + 1 + usize::from(*self.meaning(place + 1) == Big);
            let is_introduced = matches!(self.meaning(start.wrapping_sub(1)), In | Of)
                || matches!(self.meaning(end), InAfter | With)
                || is_measure(subject);
            match *self.meaning(place) {
                // "How many corners has a square?" is not about the picture.
                Kind(kind) if is_introduced && kind.is_closed() && subject != Shape::Corner => {
                    let is_of_cells = subject == Shape::Shaded && kind == Shape::Square;
                    self.assume(
                        Premise::Outline(if is_of_cells { Shape::Quadrilateral } else { kind }),
                        place,
                    );
                }
                Figure => {}
                _ => continue,
            }
            self.tokens[start..end].iter_mut().for_each(|token| token.meaning = Filler);
            self.tokens[place].meaning = Figure;
        }
        self.tidy();
        if let Some(dots) = self.tokens.iter().position(|token| token.meaning == Dots && subject.is_closed())
        {
            self.assume(Premise::Dots, dots);
            self.discard(|meaning| matches!(meaning, Dots | Build | Kind(Shape::Corner)));
        }
    }

    /// "that are not squares" becomes a condition, and "including squares" says nothing new.
    fn read_exceptions(&mut self, subject: Shape) {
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
    fn read_conditions(&mut self, kind: Shape) {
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

    /// Words that change nothing in a question about this `kind`, though they would in another.
    fn discard_usual_words(&mut self, kind: Shape) {
        let is_of_parts = self.query.conditions.iter().any(|condition| {
            matches!(
                condition,
                Condition::Pieces(_)
                    | Condition::Area(_)
                    | Condition::Smallest
                    | Condition::Size(1.0, 1.0)
                    | Condition::Side(1.0)
            )
        });
        let is_material = matches!(kind, Shape::Match | Shape::Cube | Shape::Line | Shape::Region);
        self.replace(|meaning| match meaning {
            Build if is_material || is_of_parts => Some(Filler),
            Fewest if matches!(kind, Shape::Cube | Shape::Line) => Some(Filler),
            Condition(Condition::Smallest | Condition::Size(1.0, 1.0))
                if matches!(kind, Shape::Cube | Shape::Region) =>
            {
                Some(Filler)
            }
            // The cubes that one can see may be all that one can tell are there, or only those in view.
            See if kind == Shape::Cube => Some(Unknown),
            _ => None,
        });
    }

    /// "Move 2 matches to leave 4 squares", or "How many matches must be removed to leave no square?"
    fn read_match_task(&mut self) -> Option<Task> {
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

    /// Filler beyond either end.
    fn meaning(&self, place: usize) -> &Meaning {
        self.tokens.get(place).map_or(&Filler, |token| &token.meaning)
    }

    fn has(&self, meaning: &Meaning) -> bool {
        self.tokens.iter().any(|token| token.meaning == *meaning)
    }

    fn assume(&mut self, premise: Premise, place: usize) {
        self.query.premises.push((premise, self.text[self.tokens[place].span.clone()].to_owned()));
        self.tokens[place].meaning = Filler;
    }

    fn tidy(&mut self) {
        self.tokens.retain(|token| token.meaning != Filler);
    }

    fn discard(&mut self, is_idle: impl Fn(&Meaning) -> bool) {
        self.replace(|meaning| is_idle(meaning).then_some(Filler));
    }

    fn replace(&mut self, new: impl Fn(&Meaning) -> Option<Meaning>) {
        for token in &mut self.tokens {
            token.meaning = new(&token.meaning).unwrap_or(token.meaning.clone());
        }
        self.tidy();
    }

    /// Tries a `rule` at each place. Given the meanings from there on, it may say how many make one token, and what that means.
    fn rewrite(&mut self, rule: impl Fn(&[Meaning]) -> Option<(usize, Meaning)>) {
        self.tidy();
        let mut place = 0;
        while place < self.tokens.len() {
            let meanings: Vec<_> = self.tokens[place..].iter().map(|token| token.meaning.clone()).collect();
            let Some((length, meaning)) = rule(&meanings) else {
                place += 1;
                continue;
            };
            let span = self.tokens[place].span.start..self.tokens[place + length - 1].span.end;
            self.tokens.splice(place..place + length, (meaning != Filler).then_some(Token { meaning, span }));
        }
    }

    /// The query, with the words that are left as its unknown ones. Characters that stand together make one.
    fn finish(mut self) -> Query {
        self.tidy();
        self.tokens.sort_by_cached_key(|token| token.span.start);
        let mut spans: Vec<Range<usize>> = Vec::new();
        for Token { span, .. } in self.tokens {
            match spans.last_mut() {
                Some(last) if last.end >= span.start => last.end = last.end.max(span.end),
                _ => spans.push(span),
            }
        }
        Query {
            unknown_words: spans.into_iter().map(|span| self.text[span].replace('\n', " ")).collect(),
            ..self.query
        }
    }
}

/// Whether a sentence says no more than "each small square is 1 unit long", which is taken for granted.
fn gives_the_scale(meanings: &[&Meaning]) -> bool {
    let is_plain = |meaning: &&Meaning| match meaning {
        Kind(kind) => {
            matches!(kind, Shape::Square | Shape::Triangle | Shape::Area | Shape::Match | Shape::Segment)
        }
        Condition(condition) => matches!(condition, Condition::Smallest | Condition::Size(1.0, 1.0)),
        _ => matches!(
            meaning,
            Each | By | Cells | Side | One | Number(1.0) | Is | With | Of | In | Figure | Build
        ),
    };
    meanings.iter().any(|meaning| matches!(meaning, One | Number(1.0) | Each))
        && meanings.iter().all(is_plain)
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

fn number(meaning: &Meaning) -> Option<f64> {
    match *meaning {
        One => Some(1.0),
        Number(number) => Some(number),
        _ => None,
    }
}

fn whole(meaning: &Meaning) -> Option<usize> {
    number(meaning).filter(|number| number.fract() == 0.0).map(|number| number as usize)
}

/// The Latin capital that `word` is, or that it looks like.
fn capital(word: &str) -> Option<char> {
    let letter: char = word.parse().ok()?;
    let twins = "АВСЕКМНОРТ".chars().zip("ABCEKMHOPT".chars());
    twins
        .into_iter()
        .find(|twins| twins.0 == letter)
        .map(|twins| twins.1)
        .or(letter.is_ascii_uppercase().then_some(letter))
}
