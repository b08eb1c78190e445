//! Parses the text of a rule into [`Rule`]s by recursive descent, with this grammar:
//!
//! ```text
//! rules       = disjunction { ";" disjunction }
//! disjunction = conjunction { "or" conjunction }
//! conjunction = negation { "and" negation }
//! negation    = "not" negation | "(" disjunction ")" | condition
//! condition   = test "(" list ")" | list [ "not" ] "in" domain | comparisons
//! comparisons = expression relation expression { relation expression }
//! domain      = expression ".." expression | "{" member { "," member } "}"
//! member      = expression [ ".." expression ]
//! list        = expression { "," expression }
//! expression  = product { ("+" | "-") product }
//! product     = factor { "*" factor | ("/" | "mod") signed }
//! factor      = [ [ "+" | "-" ] number ] signed
//! signed      = ("+" | "-") signed | primary [ "%" ] [ "^" signed ]
//! primary     = number | name | function "(" list ")" | "(" expression ")"
//! ```
//!
//! Only `in` and `distinct` are reserved. Every other word has its meaning only where a name could not stand.

mod conditions;
mod values;

use super::tokens::{SyntaxError, Token, tokens};
use super::{Expression, Rule};
use crate::PuzzleError;

/// Deepest nesting of brackets and signs. The parser recurses, so a higher value risks overflowing the stack; a lower
/// one refuses valid rules.
const MAX_NESTING: usize = 64;
/// Largest number of tokens in one rule. A product nests as deeply as it is long, so a higher value risks overflowing
/// the stack; a lower one refuses long sums and sets.
const MAX_TOKENS: usize = 1_000;

type ParseResult<T> = Result<T, SyntaxError>;
/// A callback that returns the index of the unknown for a name, or an error message.
pub(crate) type Resolve<'r, 'a> = &'r mut dyn FnMut(NameUse<'a>) -> Result<usize, String>;

/// One use of a name in a rule.
#[derive(Clone, Copy)]
pub(crate) struct NameUse<'a> {
    pub name: &'a str,
    pub column: usize,
    pub role: Role,
}

/// How a name is used in a rule.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// It is a letter of a word, and may be the first of several.
    Digit {
        is_leading: bool,
    },
    /// It is given a range, as in `x, y in 1..9`.
    Ranged,
    /// It is defined by an equation, as in `area = w*l`.
    Defined,
    /// It stands elsewhere in an equation.
    Equated,
    Other,
}

/// Parses `text`, which has index `rule` among the given rules. With `words`, capital letters stand for digits.
pub(crate) fn parse<'a>(
    text: &'a str,
    rule: usize,
    words: bool,
    resolve: Resolve<'_, 'a>,
) -> Result<Vec<Rule>, PuzzleError> {
    Parser::new(text, words, resolve)
        .and_then(Parser::rules)
        .map_err(|syntax_error| syntax_error.in_rule(rule))
}

/// Like [`parse`], but for a single expression.
pub(super) fn parse_value<'a>(
    text: &'a str,
    rule: usize,
    words: bool,
    resolve: Resolve<'_, 'a>,
) -> Result<Expression, PuzzleError> {
    let parse_to_end = |mut parser: Parser| {
        let expression = parser.expression()?;
        if parser.peek() == Token::End {
            Ok(expression)
        } else {
            Err(parser.expected("the end of the expression"))
        }
    };
    Parser::new(text, words, resolve)
        .and_then(parse_to_end)
        .map_err(|syntax_error| syntax_error.in_rule(rule))
}

struct Parser<'r, 'a> {
    /// Each token and its column.
    tokens: Vec<(Token<'a>, usize)>,
    next: usize,
    /// The first token of the rule being read.
    start: usize,
    depth: usize,
    words: bool,
    resolve: Resolve<'r, 'a>,
}

impl<'r, 'a> Parser<'r, 'a> {
    fn new(text: &'a str, words: bool, resolve: Resolve<'r, 'a>) -> ParseResult<Self> {
        let tokens = tokens(text)?;
        if let Some(&(_, column)) = tokens.get(MAX_TOKENS + 1) {
            let problem = format!("a rule may have {MAX_TOKENS} names, numbers and signs: split this one");
            return Err(SyntaxError { column, problem });
        }
        Ok(Self { tokens, next: 0, start: 0, depth: 0, words, resolve })
    }

    /// Runs `part` one level deeper, failing beyond [`MAX_NESTING`].
    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth > MAX_NESTING {
            let problem = format!("nested more than {MAX_NESTING} deep: simplify it");
            return Err(SyntaxError { column: self.column(), problem });
        }
        self.depth += 1;
        let parsed = part(self);
        self.depth -= 1;
        parsed
    }

    /// One or more parts, with a `separator` between them.
    fn separated_by<T>(
        &mut self,
        separator: Token,
        part: impl Fn(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<Vec<T>> {
        let mut parts = vec![part(self)?];
        while self.accept(separator) {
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

    /// Consumes the next token if it is `token`, and returns whether it was.
    fn accept(&mut self, token: Token) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, sign: &'static str, wanted: &str) -> ParseResult<()> {
        if self.accept(Token::Sign(sign)) { Ok(()) } else { Err(self.expected(wanted)) }
    }

    fn expected(&self, wanted: &str) -> SyntaxError {
        SyntaxError { column: self.column(), problem: format!("expected {wanted}") }
    }
}

/// Reports an arithmetic error as a syntax error at `column`.
fn at_column<T>(column: usize, result: Result<T, PuzzleError>) -> ParseResult<T> {
    result.map_err(|error| SyntaxError { column, problem: error.to_string() })
}

/// What a word stands for in a table.
fn look_up<T: Copy>(table: &[(&str, T)], word: &str) -> Option<T> {
    table.iter().find(|(name, _)| *name == word).map(|&(_, meaning)| meaning)
}
