//! Splits text into words, and normalises each so that case and accents make no difference.

use std::ops::Range;

use unicode_normalization::char::decompose_compatible;

/// The symbols that mean something in a question. Others, such as quotation marks and emoji, are ignored.
const SIGNS: &str = "×*%<>=≤≥≠+/°△▲□■★☆⭐";
/// The characters that end a sentence.
const STOPS: &str = ".?!\n。？！؟।";
/// The characters that may end a heading.
const COLONS: &str = ":：";

/// A word, a number or a symbol of the text.
#[derive(Clone, Debug)]
pub struct Word {
    /// The word's byte range in the text.
    pub span: Range<usize>,
    /// The word in lower case, without accents.
    pub spelling: String,
}

impl Word {
    pub fn is_stop(&self) -> bool {
        self.spelling.starts_with(|sign| STOPS.contains(sign))
    }

    pub fn is_colon(&self) -> bool {
        self.spelling.starts_with(|sign| COLONS.contains(sign))
    }
}

/// How a character takes part in words.
#[derive(Clone, Copy, PartialEq)]
enum CharClass {
    Letter,
    Digit,
    /// A sign, or a character of a script that is written without spaces.
    Standalone,
    Space,
}

fn class(character: char) -> CharClass {
    match character {
        '\u{3041}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => CharClass::Standalone,
        _ if [SIGNS, STOPS, COLONS].iter().any(|signs| signs.contains(character)) => CharClass::Standalone,
        _ if character.is_numeric() => CharClass::Digit,
        _ if character.is_alphabetic() || is_accent(character) => CharClass::Letter,
        // The signs that join or alter the consonants of Hindi.
        '\u{93c}' | '\u{94d}' => CharClass::Letter,
        _ => CharClass::Space,
    }
}

/// Whether a character is a combining accent or an Arabic vowel mark, which people often leave out.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}')
}

/// Splits `text` into words. In Chinese, Japanese and Korean, each character is a word.
pub fn split(text: &str) -> Vec<Word> {
    let mut spans: Vec<(Range<usize>, CharClass)> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        let next = text[end..].chars().next();
        let last = spans.last_mut().filter(|last| last.0.end == start);
        let is_decimal_point = character == '.'
            && last.as_ref().is_some_and(|last| last.1 == CharClass::Digit)
            && next.is_some_and(char::is_numeric);
        // A line break before a lower-case letter is only a wrapped line, and ends no sentence.
        let is_wrap = character == '\n' && next.is_some_and(char::is_lowercase);
        let class = if is_decimal_point { CharClass::Digit } else { class(character) };
        match last {
            Some(last) if last.1 == class && class != CharClass::Standalone => last.0.end = end,
            _ if class == CharClass::Space || is_wrap => {}
            _ => spans.push((start..end, class)),
        }
    }
    spans.into_iter().map(|(span, _)| Word { spelling: normalise(&text[span.clone()]), span }).collect()
}

/// Converts a word to lower case, removes its accents, and writes its digits in ASCII.
fn normalise(word: &str) -> String {
    let mut plain = String::new();
    let mut add = |character: char| match character {
        _ if is_accent(character) => {}
        'ı' => plain.push('i'),
        'ł' => plain.push('l'),
        'đ' => plain.push('d'),
        'ß' => plain.push_str("ss"),
        // The digits of Arabic and of Hindi.
        '٠'..='٩' => plain.extend(char::from_digit(character as u32 - '٠' as u32, 10)),
        '०'..='९' => plain.extend(char::from_digit(character as u32 - '०' as u32, 10)),
        _ => plain.push(character),
    };
    word.chars().flat_map(char::to_lowercase).for_each(|character| decompose_compatible(character, &mut add));
    // Arabic joins its article to the word.
    plain.strip_prefix("ال").filter(|rest| rest.chars().count() > 1).map(str::to_owned).unwrap_or(plain)
}
