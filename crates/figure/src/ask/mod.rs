//! A question in the user's own words, read so that every word is accounted for.
//!
//! ```text
//! words      the text as words, whatever their capitals and accents
//! lexicon    the meaning of each, in each language
//! sentence   which sentence asks, and whether the others could change it
//! grammar    its kind of shape and its conditions; whatever is left over is not understood
//! premise    what it takes for granted about the figure
//! ```

mod grammar;
mod lexicon;
mod premise;
mod sentence;
mod words;

use crate::count::{Condition, Shape, condition};
use crate::figure::Figure;
use crate::matches::Task;
use lexicon::{LANGUAGES, Meaning, OPENERS, Token};
use premise::Premise;

/// The languages that know most of a text's words are tried. More cost time, and find false friends.
const MAX_LANGUAGES: usize = 3;
/// A text of more words is no question, and is not read beyond them.
const MAX_WORDS: usize = 300;

/// One thing to count: a kind of shape, and what it must be like.
///
/// ```
/// # use gridcount_figure::{ask::Query, count::{Condition, Shape}};
/// let query = Query::parse("¿Cuántos cuadrados de 2×2 hay?");
/// assert_eq!((query.kind(), query.conditions()), (Some(Shape::Square), &[Condition::Size(2.0, 2.0)][..]));
/// assert_eq!(Query::parse("How many squares will the tenth figure have?").unknown_words(), ["will", "tenth"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Query {
    text: Option<String>,
    kind: Option<Shape>,
    conditions: Vec<Condition>,
    puzzle: Option<OtherPuzzle>,
    unknown_words: Vec<String>,
    /// Each with the words that state it.
    premises: Vec<(Premise, String)>,
    /// Whether it has words such as "how many".
    is_counting: bool,
}

/// A question that is for another solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OtherPuzzle {
    /// "Move 2 matches to leave 4 squares", which `Answer::matches` solves.
    Matches(Task),
    /// "Complete the magic square", which `complete_magic` does.
    MagicSquare,
}

impl Query {
    /// The shapes of one `kind` that meet all the `conditions`. None if one of those does not [suit](Condition::suits) it.
    pub fn new(kind: Shape, mut conditions: Vec<Condition>) -> Option<Self> {
        conditions.dedup();
        let has_one_part =
            conditions.len() <= 1 || !matches!(kind, Shape::Shaded | Shape::Area | Shape::Perimeter);
        let is_suited = has_one_part && conditions.iter().all(|condition| condition.suits(kind));
        is_suited.then(|| Self { kind: Some(kind), conditions, ..Self::default() })
    }

    /// Reads a question in any of 18 languages. Small typos are allowed for.
    pub fn parse(text: &str) -> Self {
        let text = &text.replace(|character: char| character.is_control() && character != '\n', " ");
        let mut words = words::split(text);
        let unread = words.get(MAX_WORDS).map(|word| text[word.span.clone()].to_owned());
        words.truncate(MAX_WORDS);
        let mut languages: Vec<_> = LANGUAGES
            .iter()
            .map(|language| (unknown_length(&language.tokens(&words, false)), language))
            .collect();
        languages.sort_by_cached_key(|language| language.0);
        let readings = languages.iter().take(MAX_LANGUAGES).map(|&(unknown, language)| {
            // A word of the likeliest language is no typo in another.
            let tokens = language.tokens(&words, unknown == languages[0].0);
            (unknown_length(&tokens), sentence::read(text, tokens))
        });
        let best =
            readings.min_by_key(|(unknown, query)| (query.is_empty(), *unknown, !query.is_understood()));
        let mut query = best.map(|best| best.1).unwrap_or_default();
        query.unknown_words.extend(unread);
        Self { text: Some(text.split_whitespace().collect::<Vec<_>>().join(" ")), ..query }
    }

    /// The question as it was put, if it was put in words.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The kind of shape that it is about, even if the rest is not understood.
    pub fn kind(&self) -> Option<Shape> {
        self.kind
    }

    /// What those shapes must be like.
    pub fn conditions(&self) -> &[Condition] {
        &self.conditions
    }

    /// The puzzle that it sets, if it asks for no count.
    pub fn puzzle(&self) -> Option<OtherPuzzle> {
        self.puzzle
    }

    /// The words that were not understood, and that could change its meaning.
    pub fn unknown_words(&self) -> &[String] {
        &self.unknown_words
    }

    /// Whether it names nothing that gridcount can count or solve.
    pub fn is_empty(&self) -> bool {
        self.kind.is_none() && self.puzzle.is_none()
    }

    /// Whether it names something, and has no [unknown words](Self::unknown_words).
    pub fn is_understood(&self) -> bool {
        !self.is_empty() && self.unknown_words.is_empty()
    }

    /// What is counted for it, such as `2×2 squares`. None unless it is understood, and asks for a count.
    pub fn understood(&self) -> Option<String> {
        let kind = self.kind.filter(|_| self.is_understood() && self.puzzle.is_none())?;
        Some(condition::title(kind, &self.conditions))
    }

    /// What any `text` on a page asks, if it has words such as "how many", or asks for a measure.
    pub fn found_in(text: &str) -> Option<Self> {
        let openers = OPENERS.tokens(&words::split(text), false);
        let query =
            openers.iter().any(|token| token.meaning.opens_a_question()).then(|| Self::parse(text))?;
        let is_measure =
            query.kind.is_some_and(grammar::is_measure) && (query.is_understood() || text.contains('?'));
        (query.is_counting && !query.is_empty()
            || is_measure
            || query.puzzle.is_some() && query.is_understood())
        .then_some(query)
    }

    /// The same, but with no kind unless it is understood. Prose on a page names many shapes in passing.
    pub fn or_without_kind(self) -> Self {
        Self { kind: self.kind.filter(|_| self.unknown_words.is_empty()), ..self }
    }

    /// The same, but words that `figure` belies are not understood, as "8×8 board" is for a smaller one.
    pub fn about(&self, figure: &Figure) -> Self {
        let belied = self.premises.iter().filter(|(premise, _)| !premise.holds(figure));
        let unknown_words =
            self.unknown_words.iter().chain(belied.map(|premise| &premise.1)).cloned().collect();
        Self { unknown_words, premises: Vec::new(), ..self.clone() }
    }
}

/// In bytes.
fn unknown_length(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.meaning == Meaning::Unknown).map(|token| token.span.len()).sum()
}

impl Shape {
    /// The kind that a question is about; none if it names no kind. [`Query::parse`] reads the rest of it too.
    ///
    /// ```
    /// # use gridcount_figure::count::Shape;
    /// assert_eq!(Shape::asked_in("How many triangles are in this square?"), Some(Shape::Triangle));
    /// assert_eq!(Shape::asked_in("この正方形の中に三角形はいくつありますか"), Some(Shape::Triangle));
    /// assert_eq!(Shape::asked_in("What is the time?"), None);
    /// ```
    pub fn asked_in(question: &str) -> Option<Self> {
        Query::parse(question).kind
    }
}
