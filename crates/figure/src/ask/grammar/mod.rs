//! Reads one sentence. Each step takes out the words that it can account for, and what is left is not understood.

mod conditions;
mod context;
mod matches;
mod numbers;
mod subject;

use std::ops::Range;

use super::lexicon::{Meaning, Token};
use super::premise::Premise;
use super::{OtherPuzzle, Query};
use crate::count::{Condition, Shape};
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
