//! Parses a question in words, such as "How many 2×2 squares?", into a [`Query`].
//!
//! Every word must be accounted for. A word that is left over and could change the meaning is reported as unknown,
//! because no answer is better than the answer to another question.
//!
//! | Module | Job |
//! |---|---|
//! | `words` | Splits the text into words, and normalises their case and accents |
//! | `lexicon` | Looks up the meaning of each word or phrase in one language |
//! | `sentence` | Finds the sentence that asks the question |
//! | `grammar` | Finds the kind of shape and the conditions in a sentence |
//! | `premise` | Checks what the question assumes about the figure |

mod grammar;
mod lexicon;
mod meaning;
mod premise;
mod sentence;
mod words;

use crate::count::{Condition, Shape, condition};
use crate::figure::Figure;
use crate::matches::Task;
use lexicon::{LANGUAGES, QUESTION_OPENERS, Token};
use meaning::Meaning;
use premise::Premise;

/// Most languages that a text is parsed in, starting with the one that knows most of its words. A higher value is
/// slower and finds false friends; a lower one may miss the language of a question with typos.
const MAX_LANGUAGES: usize = 3;
/// Most words of a text that are read. The next one is reported as unknown. A higher value is slower on pages of prose;
/// a lower one refuses long questions.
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
    /// What the question assumes about the figure, each with the words that state it.
    premises: Vec<(Premise, String)>,
    /// Whether the question has words such as "how many".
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
    /// A query for the shapes of one `kind` that meet all the `conditions`. Returns `None` if a condition does not
    /// [suit](Condition::suits) the kind, or if a share, area or perimeter has more than one.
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
        let candidates = languages.iter().take(MAX_LANGUAGES).map(|&(unknown, language)| {
            // A word of the likeliest language is no typo in another.
            let tokens = language.tokens(&words, unknown == languages[0].0);
            (unknown_length(&tokens), sentence::read(text, tokens))
        });
        let best =
            candidates.min_by_key(|(unknown, query)| (query.is_empty(), *unknown, !query.is_understood()));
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

    /// The [kind](Self::kind) that gets a count even if the question is not understood. Routes then get none, since
    /// they cannot be counted without knowing their ends.
    #[doc(hidden)]
    pub fn countable_kind(&self) -> Option<Shape> {
        self.kind().filter(|&kind| kind != Shape::Path || self.is_understood())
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

    /// Looks for a question in `text` from a page. The text must have words such as "how many", ask for a measure, or
    /// set another puzzle.
    #[doc(hidden)]
    pub fn found_in(text: &str) -> Option<Self> {
        let openers = QUESTION_OPENERS.tokens(&words::split(text), false);
        let query =
            openers.iter().any(|token| token.meaning.opens_a_question()).then(|| Self::parse(text))?;
        let is_measure =
            query.kind.is_some_and(grammar::is_measure) && (query.is_understood() || text.contains('?'));
        let is_count = query.is_counting && !query.is_empty();
        let is_other_puzzle = query.puzzle.is_some() && query.is_understood();
        (is_count || is_measure || is_other_puzzle).then_some(query)
    }

    /// Drops the kind of shape unless the query is understood, because prose on a page names many shapes in passing.
    #[doc(hidden)]
    pub fn without_uncertain_kind(self) -> Self {
        Self { kind: self.kind.filter(|_| self.unknown_words.is_empty()), ..self }
    }

    /// Checks the query's premises against `figure`. The words of a false one become unknown words, as "8×8" does for a
    /// smaller board.
    #[doc(hidden)]
    pub fn checked_against(&self, figure: &Figure) -> Self {
        let contradicted = self.premises.iter().filter(|(premise, _)| !premise.holds(figure));
        let unknown_words =
            self.unknown_words.iter().chain(contradicted.map(|premise| &premise.1)).cloned().collect();
        Self { unknown_words, premises: Vec::new(), ..self.clone() }
    }
}

/// The total length of the unknown words, in bytes.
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
