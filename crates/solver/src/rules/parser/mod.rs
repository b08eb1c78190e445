//! Reads rules by recursive descent.
//!
//! ```text
//! rules     = any { ";" any }
//! any       = all { "or" all }
//! all       = negation { "and" negation }
//! negation  = "not" negation | "(" any ")" | condition
//! condition = test "(" list ")" | list [ "not" ] "in" domain | sum relation sum { relation sum }
//! domain    = sum ".." sum | "{" member { "," member } "}"
//! member    = sum [ ".." sum ]
//! list      = sum { "," sum }
//! sum       = product { ("+" | "-") product }
//! product   = factor { "*" factor | ("/" | "mod") signed }
//! factor    = [ [ "+" | "-" ] number ] signed
//! signed    = ("+" | "-") signed | primary [ "%" ] [ "^" signed ]
//! primary   = number | name | function "(" list ")" | "(" sum ")"
//! ```
//!
//! Only `in` and `distinct` are reserved. Every other word has its meaning only where a name could not stand.

mod conditions;
mod values;

use super::tokens::{Mistake, Token, tokens};
use super::{Rule, Sum};
use crate::PuzzleError;

/// Brackets and signs within each other. The parser recurses, so this guards the stack.
const MAX_NESTING: usize = 64;
/// Tokens in one rule. A long product nests as deeply as it is long, so this guards the stack too.
const MAX_TOKENS: usize = 1_000;

type Parsed<T> = Result<T, Mistake>;
/// Numbers a name, or says what is wrong with it.
pub(crate) type Resolve<'r, 'a> = &'r mut dyn FnMut(Mention<'a>) -> Result<usize, String>;

/// One use of a name in a rule.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub name: &'a str,
    pub column: usize,
    pub role: Role,
}

/// What a rule does with a name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It is a letter of a word, and may be the first of several.
    Digit {
        leads: bool,
    },
    /// It is given a range, as in `x, y in 1..9`.
    Ranged,
    /// It is spelled out, as in `area = w*l`.
    Defined,
    /// It stands elsewhere in an equation.
    Equated,
    Other,
}

/// The rules in `text`, which is number `rule` of those given. With `words`, capital letters are digits.
pub(crate) fn parse<'a>(
    text: &'a str,
    rule: usize,
    words: bool,
    resolve: Resolve<'_, 'a>,
) -> Result<Vec<Rule>, PuzzleError> {
    Parser::new(text, words, resolve).and_then(Parser::rules).map_err(|mistake| mistake.in_rule(rule))
}

/// The same for a lone expression.
pub(super) fn parse_value<'a>(
    text: &'a str,
    rule: usize,
    words: bool,
    resolve: Resolve<'_, 'a>,
) -> Result<Sum, PuzzleError> {
    let whole = |mut parser: Parser| {
        let sum = parser.sum()?;
        if parser.peek() == Token::End { Ok(sum) } else { Err(parser.expected("the end of the expression")) }
    };
    Parser::new(text, words, resolve).and_then(whole).map_err(|mistake| mistake.in_rule(rule))
}

struct Parser<'r, 'a> {
    tokens: Vec<(Token<'a>, usize)>,
    next: usize,
    /// The first token of the rule being read.
    start: usize,
    depth: usize,
    words: bool,
    resolve: Resolve<'r, 'a>,
}

impl<'r, 'a> Parser<'r, 'a> {
    fn new(text: &'a str, words: bool, resolve: Resolve<'r, 'a>) -> Parsed<Self> {
        let tokens = tokens(text)?;
        if let Some(&(_, column)) = tokens.get(MAX_TOKENS + 1) {
            let problem = format!("a rule may have {MAX_TOKENS} names, numbers and signs: split this one");
            return Err(Mistake { column, problem });
        }
        Ok(Self { tokens, next: 0, start: 0, depth: 0, words, resolve })
    }

    /// Reads a part that lies within another.
    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth > MAX_NESTING {
            let problem = format!("nested more than {MAX_NESTING} deep: simplify it");
            return Err(Mistake { column: self.column(), problem });
        }
        self.depth += 1;
        let parsed = part(self);
        self.depth -= 1;
        parsed
    }

    /// One or more parts, with a `separator` between them.
    fn parted<T>(&mut self, separator: Token, part: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.take(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    /// The tokens from number `first` to the end of the rule.
    fn tokens_from(&self, first: usize) -> impl Iterator<Item = Token<'a>> {
        self.tokens[first..].iter().map(|&(token, _)| token).take_while(|&token| token != Token::Sign(";"))
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn peek_second(&self) -> Token<'a> {
        self.tokens.get(self.next + 1).map_or(Token::End, |&(token, _)| token)
    }

    fn column(&self) -> usize {
        self.tokens[self.next].1
    }

    /// Steps over a token, and gives its column.
    fn advance(&mut self) -> usize {
        self.next += 1;
        self.tokens[self.next - 1].1
    }

    fn take(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &'static str, wanted: &str) -> Parsed<()> {
        if self.take(Token::Sign(sign)) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> Mistake {
        Mistake { column: self.column(), problem: format!("expected {wanted}") }
    }
}

/// Blames an error in arithmetic on a column.
fn at<T>(column: usize, result: Result<T, PuzzleError>) -> Parsed<T> {
    result.map_err(|error| Mistake { column, problem: error.to_string() })
}

/// What a word stands for in a table.
fn named<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning)
}
