//! What the words of each language mean. A language is one file in `languages`, and `common.txt` describes the format.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::words::{self, Word};
use crate::count::{Condition, Shape};

macro_rules! languages {
    ($($name:literal),*) => { [$(include_str!(concat!("languages/", $name, ".txt"))),*] };
}

const FILES: [&str; 18] = languages![
    "english",
    "spanish",
    "portuguese",
    "french",
    "german",
    "russian",
    "italian",
    "dutch",
    "polish",
    "turkish",
    "indonesian",
    "vietnamese",
    "ukrainian",
    "hindi",
    "arabic",
    "chinese",
    "japanese",
    "korean"
];

pub static LANGUAGES: LazyLock<[Language; 18]> =
    LazyLock::new(|| FILES.map(|file| Language::parse(file, |_| true)));
/// The words of all languages that may open a question. Most of a page's text has none, and needs no closer reading.
pub static OPENERS: LazyLock<Language> =
    LazyLock::new(|| Language::parse(&FILES.concat(), Meaning::opens_a_question));

/// The most letters that follow a stem. With more, `Quadratzahlen` would be squares.
const MAX_ENDING: usize = 3;
/// The fewest letters in an entry that is recognised with one letter wrong. Shorter words are too like each other.
const MIN_MISSPELT_LENGTH: usize = 6;
/// The same for two letters wrong.
const MIN_TWICE_MISSPELT_LENGTH: usize = 11;

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// "how many"
    Count,
    Kind(Shape),
    Condition(Condition),
    /// Changes nothing: "please", "the", "can you find".
    Filler,
    Unknown,
    /// Not understood, and known to change a question even from another sentence: "cut", "red", "next".
    Unsupported,
    Not,
    Cannot,
    Including,
    In,
    /// "on", in a language that also says "2 on 2" for a size.
    InOrBy,
    Of,
    Each,
    Only,
    /// "in", where that follows its noun.
    InAfter,
    Is,
    With,
    Without,
    Or,
    /// "star"
    Mark,
    /// A mark, or what a figure is made of.
    Dots,
    /// "picture", "grid"
    Figure,
    Big,
    /// An article, or the number.
    One,
    Number(f64),
    /// Between the two numbers of a size.
    By,
    /// "side", "size", "length"
    Side,
    Pieces,
    Cells,
    /// "cm", which needs a scale.
    Metric,
    /// Follows a number that is not about the figure: "seconds", "%".
    Trivia,
    See,
    /// "needed", "made of"
    Build,
    Fewest,
    Shortest,
    Move,
    Remove,
    Add,
    Leave,
    MagicSquare,
    /// "complete", "fill in"
    Complete,
    Stop,
    Colon,
}

impl Meaning {
    pub fn opens_a_question(&self) -> bool {
        matches!(
            self,
            Self::Count
                | Self::Kind(Shape::Shaded | Shape::Area | Shape::Perimeter | Shape::Match)
                | Self::MagicSquare
        )
    }

    fn named(name: &str) -> Option<Self> {
        if let Some(kind) = name.strip_prefix("kind ") {
            return Shape::every().find(|shape| shape.singular() == kind).map(Self::Kind);
        }
        if let Some(condition) = name.strip_prefix("only ") {
            return condition.parse().ok().map(Self::Condition);
        }
        Some(match name {
            "count" => Self::Count,
            "filler" => Self::Filler,
            "unsupported" => Self::Unsupported,
            "not" => Self::Not,
            "cannot" => Self::Cannot,
            "including" => Self::Including,
            "in" => Self::In,
            "in or by" => Self::InOrBy,
            "just" => Self::Only,
            "each" => Self::Each,
            "of" => Self::Of,
            "in after" => Self::InAfter,
            "is" => Self::Is,
            "with" => Self::With,
            "without" => Self::Without,
            "or" => Self::Or,
            "mark" => Self::Mark,
            "dots" => Self::Dots,
            "figure" => Self::Figure,
            "big" => Self::Big,
            "one" => Self::One,
            "by" => Self::By,
            "side" => Self::Side,
            "pieces" => Self::Pieces,
            "cells" => Self::Cells,
            "metric" => Self::Metric,
            "trivia" => Self::Trivia,
            "see" => Self::See,
            "build" => Self::Build,
            "fewest" => Self::Fewest,
            "shortest" => Self::Shortest,
            "move" => Self::Move,
            "remove" => Self::Remove,
            "add" => Self::Add,
            "leave" => Self::Leave,
            "magic square" => Self::MagicSquare,
            "complete" => Self::Complete,
            number => Self::Number(number.parse().ok()?),
        })
    }
}

/// One or more words that have a meaning together.
#[derive(Clone, Debug)]
pub struct Token {
    pub meaning: Meaning,
    /// Where they stand in the text.
    pub span: Range<usize>,
}

/// A word of an entry.
struct Pattern {
    spelling: String,
    /// Whether an ending may follow.
    is_stem: bool,
}

impl Pattern {
    fn matches(&self, word: &Word) -> bool {
        let ending = word.spelling.strip_prefix(&self.spelling);
        ending.is_some_and(|ending| ending.chars().count() <= if self.is_stem { MAX_ENDING } else { 0 })
    }

    /// The fewest letters that must be changed, added, dropped or swapped in `word` to match.
    fn typos(&self, word: &Word) -> usize {
        let (length, own) = (word.spelling.chars().count(), self.spelling.chars().count());
        let ending = if self.is_stem { length.saturating_sub(own - 1).min(MAX_ENDING - 1) } else { 0 };
        let stems =
            (0..=ending).map(|ending| word.spelling.chars().take(length - ending).collect::<String>());
        let typos = stems.map(|stem| strsim::osa_distance(&stem, &self.spelling)).min();
        typos.filter(|_| !self.matches(word)).unwrap_or(0)
    }
}

struct Entry {
    patterns: Vec<Pattern>,
    meaning: Meaning,
}

impl Entry {
    fn length(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.spelling.chars().count()).sum()
    }
}

/// Its entries, by their first letter.
pub struct Language(HashMap<char, Vec<Entry>>);

impl Language {
    fn parse(file: &str, is_wanted: fn(&Meaning) -> bool) -> Self {
        let mut entries: HashMap<char, Vec<Entry>> = HashMap::new();
        let lines = include_str!("languages/common.txt").lines().chain(file.lines());
        for (name, phrases) in
            lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
        {
            let meaning = Meaning::named(name).expect("the embedded languages name only known meanings");
            for phrase in phrases.split(", ").filter(|_| is_wanted(&meaning)) {
                let pattern = |word: Word| Pattern {
                    is_stem: phrase[word.span.end..].starts_with('~'),
                    spelling: word.spelling,
                };
                let patterns: Vec<_> = words::split(phrase).into_iter().map(pattern).collect();
                let initial = patterns[0].spelling.chars().next().unwrap_or_default();
                entries.entry(initial).or_default().push(Entry { patterns, meaning: meaning.clone() });
            }
        }
        Self(entries)
    }

    /// The meaning of every word. The longest phrase that fits is taken.
    pub fn tokens(&self, mut words: &[Word], allows_typos: bool) -> Vec<Token> {
        let mut tokens = Vec::new();
        while let Some(word) = words.first() {
            let entry = self.entry(words).or_else(|| self.misspelt(words).filter(|_| allows_typos));
            let meaning = match (entry, word.spelling.parse()) {
                (Some(entry), _) => entry.meaning.clone(),
                (_, Ok(number)) if word.spelling.starts_with(char::is_numeric) => Meaning::Number(number),
                _ if word.is_stop() => Meaning::Stop,
                _ if word.is_colon() => Meaning::Colon,
                _ => Meaning::Unknown,
            };
            let (own, rest) = words.split_at(entry.map_or(1, |entry| entry.patterns.len()));
            tokens.push(Token { meaning, span: word.span.start..own[own.len() - 1].span.end });
            words = rest;
        }
        tokens
    }

    /// The entries that have the first letter of `words`, and are no longer.
    fn candidates(&self, words: &[Word]) -> impl Iterator<Item = &Entry> {
        let entries = words[0].spelling.chars().next().and_then(|initial| self.0.get(&initial));
        entries.into_iter().flatten().filter(|entry| entry.patterns.len() <= words.len())
    }

    fn entry(&self, words: &[Word]) -> Option<&Entry> {
        let fits =
            |entry: &&Entry| entry.patterns.iter().zip(words).all(|(pattern, word)| pattern.matches(word));
        let is_whole = |entry: &Entry| entry.patterns.iter().all(|pattern| !pattern.is_stem);
        self.candidates(words)
            .filter(fits)
            .max_by_key(|entry| (entry.patterns.len(), entry.length(), is_whole(entry)))
    }

    /// The entry that `words` nearly begin with, unless entries of different meanings are as near.
    fn misspelt(&self, words: &[Word]) -> Option<&Entry> {
        if !words[0].spelling.starts_with(|letter: char| letter.is_alphabetic() && letter < '\u{590}') {
            return None;
        }
        let near = self.candidates(words).filter_map(|entry| {
            let typos: usize =
                entry.patterns.iter().zip(words).map(|(pattern, word)| pattern.typos(word)).sum();
            let limits = [MIN_MISSPELT_LENGTH, MIN_TWICE_MISSPELT_LENGTH];
            (typos <= limits.iter().filter(|&&length| entry.length() >= length).count())
                .then_some((typos, entry))
        });
        let near: Vec<_> = near.collect();
        let &(fewest, best) = near.iter().min_by_key(|near| near.0)?;
        near.iter().all(|&(typos, entry)| typos > fewest || entry.meaning == best.meaning).then_some(best)
    }
}
