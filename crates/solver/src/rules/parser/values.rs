//! Parses the arithmetic in a rule: numbers, names, operators, function calls, and words whose letters are digits.

use super::{NameUse, ParseResult, Parser, Role, at_column, look_up};
use crate::rules::tokens::{SyntaxError, Token};
use crate::rules::{Expression, Function, Property};

/// The words that may follow a value.
const OPERATOR_WORDS: [&str; 5] = ["in", "not", "and", "or", "mod"];

impl<'a> Parser<'_, 'a> {
    pub(super) fn list(&mut self) -> ParseResult<Vec<Expression>> {
        self.separated_by(Token::Sign(","), Self::expression)
    }

    /// The list in brackets that follows `word`.
    pub(super) fn arguments(&mut self, word: &str) -> ParseResult<Vec<Expression>> {
        self.expect("(", &format!("( after {word}"))?;
        let list = self.list()?;
        self.expect(")", "a comma or )").map(|()| list)
    }

    pub(super) fn expression(&mut self) -> ParseResult<Expression> {
        let mut expression = self.product()?;
        while let Token::Sign(sign @ ("+" | "-")) = self.peek() {
            let (column, term) = (self.advance(), self.product()?);
            expression =
                at_column(column, if sign == "+" { expression.plus(term) } else { expression.minus(term) })?;
        }
        Ok(expression)
    }

    fn product(&mut self) -> ParseResult<Expression> {
        let mut product = self.factor()?;
        while let Token::Sign(sign @ ("*" | "/")) | Token::Name(sign @ "mod") = self.peek() {
            let column = self.advance();
            // A divisor takes no coefficient, because people read `1/2x` in two ways.
            let factor = if sign == "*" { self.factor()? } else { self.signed()? };
            product = match sign {
                "*" => at_column(column, product.times(factor))?,
                _ if factor == Expression::from(0) => {
                    return Err(SyntaxError { column, problem: "this divides by zero".into() });
                }
                "/" => at_column(column, product.divided_by(factor))?,
                _ => Expression::call(Function::Mod, vec![product, factor]),
            };
        }
        match self.peek() {
            Token::Name(name) if OPERATOR_WORDS.contains(&name) => Ok(product),
            Token::Number(_) | Token::Name(_) | Token::Sign("(") => Err(self.expected("a sign, as in 2*x")),
            _ => Ok(product),
        }
    }

    /// A value, perhaps with a number before it that multiplies it, as in `2s` or `-3(x + 1)`.
    fn factor(&mut self) -> ParseResult<Expression> {
        let start = self.next;
        let value = self.signed()?;
        let is_plain_number = self.tokens[start..self.next]
            .iter()
            .all(|(token, _)| matches!(token, Token::Number(_) | Token::Sign("+" | "-")));
        if !(is_plain_number && self.can_take_coefficient()) {
            return Ok(value);
        }
        let (column, multiplied) = (self.column(), self.signed()?);
        at_column(column, value.times(multiplied))
    }

    /// Whether a number just before the next token can only mean a multiplication.
    fn can_take_coefficient(&self) -> bool {
        let Token::Name(name) = self.peek() else { return self.peek() == Token::Sign("(") };
        // `1e5`, `3x4` and `1_000` may be meant as numbers, and in a word sum the 2 of `2AB` as a digit.
        let is_digits = |rest: &str| !rest.is_empty() && rest.chars().all(|c| c.is_ascii_digit());
        let may_be_number =
            name.strip_prefix(['e', 'E', 'x', 'X']).is_some_and(is_digits) || name.starts_with('_');
        !(may_be_number || self.is_word(name) || OPERATOR_WORDS.contains(&name))
    }

    /// Whether each letter of `name` stands for a digit, as in SEND + MORE = MONEY.
    fn is_word(&self, name: &str) -> bool {
        self.words && name.chars().all(|c| c.is_uppercase() || c.is_ascii_digit())
    }

    fn signed(&mut self) -> ParseResult<Expression> {
        self.nested(|parser| {
            let column = parser.column();
            if parser.accept(Token::Sign("-")) {
                at_column(column, Expression::from(0).minus(parser.signed()?))
            } else if parser.accept(Token::Sign("+")) {
                parser.signed()
            } else {
                parser.power()
            }
        })
    }

    fn power(&mut self) -> ParseResult<Expression> {
        let mut base = self.primary()?;
        if self.peek() == Token::Sign("%") {
            base = at_column(self.advance(), base.divided_by(100.into()))?;
            // `x % 2` would be a remainder to a programmer.
            if matches!(self.peek(), Token::Number(_)) {
                return Err(
                    self.expected("a sign: % means per cent, not a remainder, which is written x mod 2")
                );
            }
        }
        if self.peek() != Token::Sign("^") {
            return Ok(base);
        }
        let (column, exponent) = (self.advance(), self.signed()?);
        at_column(column, base.pow(exponent))
    }

    fn primary(&mut self) -> ParseResult<Expression> {
        match self.peek() {
            Token::Number(number) => {
                self.advance();
                Ok(number.into())
            }
            Token::Name(name) if name != "in" && name != "distinct" => {
                if self.peek_second() == Token::Sign("(") {
                    self.call(name)
                } else if self.is_word(name) {
                    self.word(name)
                } else {
                    self.name(name)
                }
            }
            _ => {
                self.expect("(", "a number, a name or (")?;
                let inner = self.expression()?;
                self.expect(")", "a closing )").map(|()| inner)
            }
        }
    }

    fn call(&mut self, name: &str) -> ParseResult<Expression> {
        let column = self.advance();
        let function = look_up(&Function::BY_NAME, name)
            .ok_or_else(|| SyntaxError { column, problem: unknown_function_message(name) })?;
        let arguments = self.arguments(name)?;
        match function.arity().filter(|&wanted| wanted != arguments.len()) {
            Some(1) => Err(SyntaxError { column, problem: format!("{name} takes one value") }),
            Some(wanted) => Err(SyntaxError { column, problem: format!("{name} takes {wanted} values") }),
            None => Ok(Expression::call(function, arguments)),
        }
    }

    /// Parses a word such as `SEND` as the number that has its letters as digits.
    fn word(&mut self, word: &'a str) -> ParseResult<Expression> {
        let (start, mut number) = (self.advance(), Expression::from(0));
        for (column, (offset, letter)) in (start..).zip(word.char_indices()) {
            let name = &word[offset..][..letter.len_utf8()];
            let role = Role::Digit { is_leading: offset == 0 && name != word };
            let digit = match letter.to_digit(10) {
                Some(digit) => i64::from(digit).into(),
                None => self.unknown(NameUse { name, column, role })?,
            };
            number = at_column(start, number.times(10.into()).and_then(|shifted| shifted.plus(digit)))?;
        }
        Ok(number)
    }

    /// Parses the name of an unknown, and works out its [`Role`] from the surrounding tokens.
    fn name(&mut self, name: &'a str) -> ParseResult<Expression> {
        let role = if self.tokens_from(self.next).any(|token| token == Token::Name("in")) {
            Role::Ranged
        } else if self.next == self.start && self.peek_second() == Token::Sign("=") {
            Role::Defined
        } else if self.tokens_from(self.start).any(|token| token == Token::Sign("=")) {
            Role::Equated
        } else {
            Role::Other
        };
        let column = self.advance();
        self.unknown(NameUse { name, column, role })
    }

    fn unknown(&mut self, name_use: NameUse<'a>) -> ParseResult<Expression> {
        (self.resolve)(name_use)
            .map(Expression::unknown)
            .map_err(|problem| SyntaxError { column: name_use.column, problem })
    }
}

/// The error message for `name(…)` where `name` is not a function.
fn unknown_function_message(name: &str) -> String {
    match look_up(&Property::BY_NAME, name) {
        Some(Property::Power(exponent)) => {
            format!("{name}(…) is true or false: for the power, write x^{exponent}")
        }
        Some(Property::Prime) => format!("{name}(…) is true or false, so it cannot stand for a number"),
        None => {
            let functions = Function::BY_NAME.map(|(name, _)| name).join(", ");
            let properties = Property::BY_NAME.map(|(name, _)| name).join(", ");
            format!(
                "unknown function {name}: use {functions}, {properties} or distinct; to multiply, write {name}*(…)"
            )
        }
    }
}
