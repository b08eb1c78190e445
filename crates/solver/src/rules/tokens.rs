//! Splits the text of a rule into tokens (numbers, names and signs), each with its column.

use num_traits::checked_pow;

use super::expression::Fraction;
use crate::PuzzleError;

/// Each way to write a sign, longest first, and the sign that the parser sees.
#[rustfmt::skip]
const SIGNS: [(&str, &str); 31] = [
    ("..=", ".."), ("..", ".."), ("**", "^"), ("==", "="), ("!=", "!="), ("<>", "!="), ("<=", "<="), (">=", ">="),
    ("≠", "!="), ("≤", "<="), ("≥", ">="), ("×", "*"), ("·", "*"), ("÷", "/"), ("−", "-"), ("–", "-"),
    ("=", "="), ("<", "<"), (">", ">"), ("+", "+"), ("-", "-"), ("*", "*"), ("/", "/"), ("^", "^"), ("%", "%"),
    ("(", "("), (")", ")"), (",", ","), (";", ";"), ("{", "{"), ("}", "}"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(Fraction),
    Name(&'a str),
    Sign(&'static str),
    End,
}

/// What is wrong with a rule, and at which character, counted from 1.
pub(super) struct SyntaxError {
    pub column: usize,
    pub problem: String,
}

impl SyntaxError {
    pub fn in_rule(self, rule: usize) -> PuzzleError {
        PuzzleError::Rule { rule, column: self.column, problem: self.problem }
    }
}

/// Each token and its column. The last is always [`Token::End`].
pub(super) fn tokens(rule: &str) -> Result<Vec<(Token<'_>, usize)>, SyntaxError> {
    let (mut rest, mut column, mut tokens) = (rule, 1, Vec::new());
    while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
        let syntax_error = |problem| SyntaxError { column, problem };
        let (token, length) = if first.is_whitespace() || first == '\u{feff}' {
            (None, first.len_utf8())
        } else if let Some(&(spelling, sign)) = SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling))
        {
            (Some(Token::Sign(sign)), spelling.len())
        } else if first.is_alphabetic() || first == '_' {
            let length = prefix_length(rest, |c| c.is_alphabetic() || c.is_ascii_digit() || c == '_');
            (Some(Token::Name(&rest[..length])), length)
        } else if let length @ 1.. = number_length(rest) {
            let number = number(&rest[..length])
                .ok_or_else(|| syntax_error("overflow: this number is too long".into()))?;
            (Some(Token::Number(number)), length)
        } else {
            return Err(syntax_error(format!("{first:?} has no meaning in a rule")));
        };
        tokens.extend(token.map(|token| (token, column)));
        column += rest[..length].chars().count();
        rest = &rest[length..];
    }
    tokens.push((Token::End, column));
    Ok(tokens)
}

/// The length in bytes of the longest prefix of `text` whose characters all satisfy `predicate`.
fn prefix_length(text: &str, predicate: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(predicate).len()
}

/// The length in bytes of the number that starts `text`. A point belongs to it only if a digit follows, so `1..9` is a
/// range.
fn number_length(text: &str) -> usize {
    let digits = |text| prefix_length(text, |c| c.is_ascii_digit());
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(decimals @ 1..) => whole + 1 + decimals,
        _ => whole,
    }
}

fn number(text: &str) -> Option<Fraction> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    Some(Fraction::new([whole, decimals].concat().parse().ok()?, checked_pow(10, decimals.len())?))
}
