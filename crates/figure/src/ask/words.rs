//! Splits text into words, and spells each so that capitals and accents make no difference.

use std::ops::Range;

use unicode_normalization::char::decompose_compatible;

/// Signs that mean something in a question. Any other is passed over, as quotes and emoji are.
const SIGNS: &str = "×*%<>=≤≥≠+/°△▲□■★☆⭐";
/// Those that end a sentence, and those that may end a heading before one.
const STOPS: &str = ".?!\n。？！؟।";
const COLONS: &str = ":：";

#[derive(Clone, Debug)]
pub struct Word {
    /// Where it stands in the text.
    pub span: Range<usize>,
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

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    /// A sign, or a character of a script that is written without spaces.
    Single,
    Space,
}

fn class(character: char) -> Class {
    match character {
        '\u{3041}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' => Class::Single,
        _ if [SIGNS, STOPS, COLONS].iter().any(|signs| signs.contains(character)) => Class::Single,
        _ if character.is_numeric() => Class::Digit,
        _ if character.is_alphabetic() || is_accent(character) => Class::Letter,
        // The signs that join or alter the consonants of Hindi.
        '\u{93c}' | '\u{94d}' => Class::Letter,
        _ => Class::Space,
    }
}

/// Accents, and the vowel marks of Arabic. People type with them or without.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}')
}

/// In Chinese, Japanese and Korean, each character is a word.
pub fn split(text: &str) -> Vec<Word> {
    let mut spans: Vec<(Range<usize>, Class)> = Vec::new();
    for (start, character) in text.char_indices() {
        let end = start + character.len_utf8();
        let next = text[end..].chars().next();
        let last = spans.last_mut().filter(|last| last.0.end == start);
        let is_decimal_point = character == '.'
            && last.as_ref().is_some_and(|last| last.1 == Class::Digit)
            && next.is_some_and(char::is_numeric);
        // A line that is only too long goes on in small letters.
        let is_wrap = character == '\n' && next.is_some_and(char::is_lowercase);
        let class = if is_decimal_point { Class::Digit } else { class(character) };
        match last {
            Some(last) if last.1 == class && class != Class::Single => last.0.end = end,
            _ if class == Class::Space || is_wrap => {}
            _ => spans.push((start..end, class)),
        }
    }
    spans.into_iter().map(|(span, _)| Word { spelling: spelling(&text[span.clone()]), span }).collect()
}

fn spelling(word: &str) -> String {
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
