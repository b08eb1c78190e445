//! Parses one sentence of a question.
//!
//! A fixed series of steps rewrites the sentence's tokens. Each step removes those that it can account for, and records
//! what they say in the [`Query`]. The tokens that remain at the end are the unknown words.

mod conditions;
mod context;
mod matches;
mod numbers;
mod subject;

use std::ops::Range;

use super::lexicon::Token;
use super::meaning::Meaning;
use super::premise::Premise;
use super::{OtherPuzzle, Query};
use crate::count::{Condition, Shape};
use Meaning::*;

/// Whether `kind` is a quantity, which is asked for without "how many".
pub fn is_measure(kind: Shape) -> bool {
    matches!(kind, Shape::Shaded | Shape::Area | Shape::Perimeter)
}

/// A sentence that is being parsed.
pub struct Sentence<'a> {
    text: &'a str,
    /// The tokens that are not yet accounted for. A step that accounts for one turns it into [`Filler`], which is
    /// dropped later.
    tokens: Vec<Token>,
    /// Whether the sentence is nothing but a kind and its conditions, as in "2x2 squares".
    is_terse: bool,
    query: Query,
}

impl<'a> Sentence<'a> {
    /// Starts to parse `tokens`. If the text `has_scale`, meaning that it says "1 cm", metric units stand for cells.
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

    /// Parses the sentence as the question.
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

    /// Parses a question that asks for a count or a measure.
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
            // The token is kept, so that no rule takes its two neighbours for a phrase.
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

    /// Removes and returns the capitals that name points, as in "from A to B". In a text that is all capitals, single
    /// letters are taken for words.
    fn take_letters(&mut self) -> Vec<Token> {
        let (text, first) = (self.text, self.tokens.first().map(|token| token.span.start));
        let is_letter = |token: &mut Token| {
            let is_option = text[token.span.end..].starts_with(')');
            latin_capital(&text[token.span.clone()]).is_some_and(|letter| letter != 'I')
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

    /// The meaning of the token at `index`, or [`Filler`] if that is out of range.
    fn meaning(&self, index: usize) -> &Meaning {
        self.tokens.get(index).map_or(&Filler, |token| &token.meaning)
    }

    fn has(&self, meaning: &Meaning) -> bool {
        self.tokens.iter().any(|token| token.meaning == *meaning)
    }

    /// Records that the token at `index` states `premise`, which accounts for that token.
    fn assume(&mut self, premise: Premise, index: usize) {
        self.query.premises.push((premise, self.text[self.tokens[index].span.clone()].to_owned()));
        self.tokens[index].meaning = Filler;
    }

    fn drop_filler(&mut self) {
        self.tokens.retain(|token| token.meaning != Filler);
    }

    /// Removes the tokens whose meaning `is_irrelevant`.
    fn discard(&mut self, is_irrelevant: impl Fn(&Meaning) -> bool) {
        self.replace(|meaning| is_irrelevant(meaning).then_some(Filler));
    }

    /// Changes the meaning of each token for which `replacement` gives one.
    fn replace(&mut self, replacement: impl Fn(&Meaning) -> Option<Meaning>) {
        for token in &mut self.tokens {
            token.meaning = replacement(&token.meaning).unwrap_or(token.meaning.clone());
        }
        self.drop_filler();
    }

    /// Applies `rule` at each position until it no longer matches. The rule is given the meanings from that position
    /// on, and returns how many tokens to merge and the meaning of the merged token.
    fn rewrite(&mut self, rule: impl Fn(&[Meaning]) -> Option<(usize, Meaning)>) {
        self.drop_filler();
        let mut index = 0;
        while index < self.tokens.len() {
            let meanings: Vec<_> = self.tokens[index..].iter().map(|token| token.meaning.clone()).collect();
            let Some((length, meaning)) = rule(&meanings) else {
                index += 1;
                continue;
            };
            let span = self.tokens[index].span.start..self.tokens[index + length - 1].span.end;
            self.tokens.splice(index..index + length, (meaning != Filler).then_some(Token { meaning, span }));
        }
    }

    /// Returns the query, with the remaining tokens as its unknown words. Tokens that touch are reported as one word.
    fn finish(mut self) -> Query {
        self.drop_filler();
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

fn number(meaning: &Meaning) -> Option<f64> {
    match *meaning {
        One => Some(1.0),
        Number(number) => Some(number),
        _ => None,
    }
}

fn whole_number(meaning: &Meaning) -> Option<usize> {
    number(meaning).filter(|number| number.fract() == 0.0).map(|number| number as usize)
}

/// The Latin capital that `word` is, or that it looks like.
fn latin_capital(word: &str) -> Option<char> {
    let letter: char = word.parse().ok()?;
    let mut cyrillic_to_latin = "АВСЕКМНОРТ".chars().zip("ABCEKMHOPT".chars());
    let lookalike = cyrillic_to_latin.find(|&(cyrillic, _)| cyrillic == letter).map(|(_, latin)| latin);
    lookalike.or(letter.is_ascii_uppercase().then_some(letter))
}
