//! Looks up the [`Meaning`] of words and phrases, allowing for endings and typos.
//!
//! Each language is one file in `languages`, and `languages/common.txt` describes the format.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use super::meaning::Meaning;
use super::words::{self, Word};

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

/// The lexicon of each language, parsed on first use.
pub static LANGUAGES: LazyLock<[Language; 18]> =
    LazyLock::new(|| FILES.map(|file| Language::parse(file, |_| true)));
/// The words of all languages that may open a question. Most text on a page has none, and need not be parsed.
pub static QUESTION_OPENERS: LazyLock<Language> =
    LazyLock::new(|| Language::parse(&FILES.concat(), Meaning::opens_a_question));

/// Most letters that may follow a stem. With a higher value, `Quadratzahlen` would mean squares; a lower one misses
/// inflected forms.
const MAX_ENDING_LETTERS: usize = 3;
/// Fewest letters in an entry that is recognised with one typo. A lower value confuses short words with each other; a
/// higher one forgives fewer typos.
const MIN_MISSPELT_LENGTH: usize = 6;
/// Fewest letters in an entry that is recognised with two typos. A lower value confuses different words; a higher one
/// forgives fewer typos.
const MIN_TWICE_MISSPELT_LENGTH: usize = 11;

/// One or more words that have a meaning together.
#[derive(Clone, Debug)]
pub struct Token {
    pub meaning: Meaning,
    /// The byte range of the words in the text.
    pub span: Range<usize>,
}

/// One word of an [`Entry`].
struct WordPattern {
    spelling: String,
    /// Whether an ending may follow.
    is_stem: bool,
}

impl WordPattern {
    fn matches(&self, word: &Word) -> bool {
        let ending = word.spelling.strip_prefix(&self.spelling);
        ending
            .is_some_and(|ending| ending.chars().count() <= if self.is_stem { MAX_ENDING_LETTERS } else { 0 })
    }

    /// The fewest letters that must be changed, added, dropped or swapped in `word` to match.
    fn typos(&self, word: &Word) -> usize {
        let (length, own) = (word.spelling.chars().count(), self.spelling.chars().count());
        let ending =
            if self.is_stem { length.saturating_sub(own - 1).min(MAX_ENDING_LETTERS - 1) } else { 0 };
        let stems =
            (0..=ending).map(|ending| word.spelling.chars().take(length - ending).collect::<String>());
        let typos = stems.map(|stem| strsim::osa_distance(&stem, &self.spelling)).min();
        typos.filter(|_| !self.matches(word)).unwrap_or(0)
    }
}

/// A word or phrase of a language, and its meaning.
struct Entry {
    patterns: Vec<WordPattern>,
    meaning: Meaning,
}

impl Entry {
    /// The number of letters in the entry.
    fn length(&self) -> usize {
        self.patterns.iter().map(|pattern| pattern.spelling.chars().count()).sum()
    }

    /// The number of typos with which the entry is still recognised.
    fn max_typos(&self) -> usize {
        [MIN_MISSPELT_LENGTH, MIN_TWICE_MISSPELT_LENGTH]
            .iter()
            .filter(|&&length| self.length() >= length)
            .count()
    }
}

/// The entries of one language, indexed by their first letter.
pub struct Language(HashMap<char, Vec<Entry>>);

impl Language {
    /// Parses `common.txt` and a language's `file`, and keeps the entries whose meaning `is_wanted`.
    fn parse(file: &str, is_wanted: fn(&Meaning) -> bool) -> Self {
        let mut entries: HashMap<char, Vec<Entry>> = HashMap::new();
        let lines = include_str!("languages/common.txt").lines().chain(file.lines());
        for (name, phrases) in
            lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "))
        {
            let meaning = Meaning::from_name(name).expect("the embedded languages name only known meanings");
            for phrase in phrases.split(", ").filter(|_| is_wanted(&meaning)) {
                let pattern = |word: Word| WordPattern {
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

    /// Gives every word a meaning. Where several phrases match, the longest is used.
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

    /// The entries that start with the same letter as `words`, and do not have more words.
    fn candidates(&self, words: &[Word]) -> impl Iterator<Item = &Entry> {
        let entries = words[0].spelling.chars().next().and_then(|initial| self.0.get(&initial));
        entries.into_iter().flatten().filter(|entry| entry.patterns.len() <= words.len())
    }

    /// The longest entry that `words` begin with.
    fn entry(&self, words: &[Word]) -> Option<&Entry> {
        let fits =
            |entry: &&Entry| entry.patterns.iter().zip(words).all(|(pattern, word)| pattern.matches(word));
        let has_no_stem = |entry: &Entry| entry.patterns.iter().all(|pattern| !pattern.is_stem);
        self.candidates(words)
            .filter(fits)
            .max_by_key(|entry| (entry.patterns.len(), entry.length(), has_no_stem(entry)))
    }

    /// The entry that `words` begin with apart from typos. Returns `None` if entries with different meanings are
    /// equally near.
    fn misspelt(&self, words: &[Word]) -> Option<&Entry> {
        // Typos are allowed only in the alphabets that Unicode lists before Hebrew, such as Latin and Cyrillic.
        if !words[0].spelling.starts_with(|letter: char| letter.is_alphabetic() && letter < '\u{590}') {
            return None;
        }
        let near: Vec<_> = self
            .candidates(words)
            .filter_map(|entry| {
                let typos: usize =
                    entry.patterns.iter().zip(words).map(|(pattern, word)| pattern.typos(word)).sum();
                (typos <= entry.max_typos()).then_some((typos, entry))
            })
            .collect();
        let &(fewest, best) = near.iter().min_by_key(|near| near.0)?;
        near.iter().all(|&(typos, entry)| typos > fewest || entry.meaning == best.meaning).then_some(best)
    }
}
