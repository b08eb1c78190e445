//! Finds what a sentence counts, and accounts for the other shapes that it names in passing.

use super::{Sentence, is_measure, latin_capital};
use crate::ask::lexicon::Token;
use crate::ask::meaning::Meaning::{self, *};
use crate::ask::premise::Premise;
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// The index of the word for what is counted. Among several nouns, it is the first after "how many", or else the
    /// last before it.
    pub(super) fn subject(&self) -> Option<usize> {
        let first = |wanted: Meaning| self.tokens.iter().position(|token| token.meaning == wanted);
        let measure = [Shape::Shaded, Shape::Area, Shape::Perimeter, Shape::Path]
            .into_iter()
            .find_map(|kind| first(Kind(kind)));
        let count = first(Count).unwrap_or(0);
        let is_noun = |&index: &usize| matches!(self.meaning(index), Kind(_) | Cells);
        let is_in_passing = |&index: &usize| {
            *self.meaning(index + 1) == InAfter || matches!(self.meaning(index.wrapping_sub(1)), In | Not)
        };
        let nouns = || (count..self.tokens.len()).chain((0..count).rev()).filter(is_noun);
        let noun = nouns().find(|index| !is_in_passing(index)).or_else(|| nouns().next());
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

    /// Parses a question about paths, and returns whether it is complete. It must ask for the shortest paths, since
    /// only those are counted.
    pub(super) fn read_path(&mut self, letters: &[Token]) -> bool {
        let named: Vec<_> =
            letters.iter().filter_map(|letter| latin_capital(&self.text[letter.span.clone()])).collect();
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

    /// Parses a question about a measure, and returns whether it is complete. A fraction must be of the shaded or the
    /// unshaded part.
    pub(super) fn read_measure(&mut self, kind: Shape) -> bool {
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

    /// Turns "in this square" and "does the big triangle have" into the premise that the figure is such a shape.
    pub(super) fn read_containers(&mut self, subject: Shape) {
        let is_describing = |meaning: &Meaning| match meaning {
            Big | One => true,
            Condition(Condition::Largest) => !is_measure(subject),
            _ => false,
        };
        for index in 0..self.tokens.len() {
            // "in a 4×3 rectangle"
            let size = index.wrapping_sub(1);
            if let (In | One, &Condition(Condition::Size(a, b)), Kind(_)) =
                (self.meaning(size.wrapping_sub(1)), self.meaning(size), self.meaning(index))
            {
                self.assume(Premise::Size(a, b), size);
                self.tokens[size].meaning = Big;
            }
            let start = index
                - self.tokens[..index].iter().rev().take_while(|token| is_describing(&token.meaning)).count();
            let end = index + 1 + usize::from(*self.meaning(index + 1) == Big);
            let is_introduced = matches!(self.meaning(start.wrapping_sub(1)), In | Of)
                || matches!(self.meaning(end), InAfter | With)
                || is_measure(subject);
            match *self.meaning(index) {
                // "How many corners has a square?" is not about the picture.
                Kind(kind) if is_introduced && kind.is_closed() && subject != Shape::Corner => {
                    let is_of_cells = subject == Shape::Shaded && kind == Shape::Square;
                    self.assume(
                        Premise::Outline(if is_of_cells { Shape::Quadrilateral } else { kind }),
                        index,
                    );
                }
                Figure => {}
                _ => continue,
            }
            self.tokens[start..end].iter_mut().for_each(|token| token.meaning = Filler);
            self.tokens[index].meaning = Figure;
        }
        self.drop_filler();
        if let Some(dots) = self.tokens.iter().position(|token| token.meaning == Dots && subject.is_closed())
        {
            self.assume(Premise::Dots, dots);
            self.discard(|meaning| matches!(meaning, Dots | Build | Kind(Shape::Corner)));
        }
    }

    /// Removes words that change nothing in a question about this `kind`, although they would in another.
    pub(super) fn discard_usual_words(&mut self, kind: Shape) {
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
}
