//! Parses the sentences around the question. They are ignored unless they could change what is asked.

use super::Sentence;
use crate::ask::Query;
use crate::ask::meaning::Meaning::{self, *};
use crate::count::{Condition, Shape};

impl Sentence<'_> {
    /// Adds this sentence's conditions and premises to `query`. Other words that could change the question become
    /// unknown words.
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
        let is_other_question = |kind: Shape| match self.meaning(0) {
            Count => Some(kind) != query.kind,
            _ => self.has(&Count) && is_other_kind(kind),
        };
        let is_about_shapes = self.tokens.iter().any(|token| matches!(token.meaning, Kind(_) | Cells));
        let is_instruction = self.has(&Count) || self.has(&Not) || self.has(&Only);
        let is_about_shading = |condition: &Condition| {
            matches!(
                condition.without_negation(),
                Condition::Shaded | Condition::Unshaded | Condition::Marked
            )
        };
        let is_shading_expected =
            query.kind == Some(Shape::Shaded) || query.conditions.iter().any(is_about_shading);
        let could_matter = |meaning: &Meaning| match meaning {
            Condition(Condition::Hidden) => query.kind == Some(Shape::Cube),
            Condition(Condition::Shaded) | Mark => !is_shading_expected,
            Unsupported | Condition(_) | Move | Remove | Add | Without => true,
            Unknown => is_about_shapes || is_instruction,
            Not | Number(_) => is_about_shapes || (self.has(&Count) && *meaning == Not),
            Big | Each | Side => self.has(&Count) && (self.has(&Only) || self.has(&Not)),
            Kind(kind) => is_other_question(*kind),
            _ => false,
        };
        self.tokens = self.tokens.iter().filter(|token| could_matter(&token.meaning)).cloned().collect();
        let own = self.finish();
        query.unknown_words.extend(own.unknown_words);
        query.premises.extend(own.premises);
    }
}

/// Whether a sentence says no more than "each small square is 1 unit long", which is taken for granted.
fn gives_the_scale(meanings: &[&Meaning]) -> bool {
    let fits_a_scale = |meaning: &&Meaning| match meaning {
        Kind(kind) => {
            matches!(kind, Shape::Square | Shape::Triangle | Shape::Area | Shape::Match | Shape::Segment)
        }
        Condition(condition) => matches!(condition, Condition::Smallest | Condition::Size(1.0, 1.0)),
        _ => matches!(
            meaning,
            Each | By | Cells | Side | One | Number(1.0) | Is | With | Of | In | Figure | Build
        ),
    };
    let is_of_the_whole = meanings.windows(2).any(|pair| matches!(pair, [Of, Figure]));
    !is_of_the_whole
        && meanings.iter().any(|meaning| matches!(meaning, One | Number(1.0) | Each))
        && meanings.iter().all(fits_a_scale)
}
