//! The parts of a rule that are numbers.

use super::{Mention, Parsed, Parser, Role, at, named};
use crate::rules::tokens::{Mistake, Token};
use crate::rules::{Function, Property, Sum};

/// The words that may follow a value.
const OPERATOR_WORDS: [&str; 5] = ["in", "not", "and", "or", "mod"];

impl<'a> Parser<'_, 'a> {
    pub(super) fn list(&mut self) -> Parsed<Vec<Sum>> {
        self.parted(Token::Sign(","), Self::sum)
    }

    /// The list in brackets that follows `word`.
    pub(super) fn arguments(&mut self, word: &str) -> Parsed<Vec<Sum>> {
        self.expect("(", &format!("( after {word}"))?;
        let list = self.list()?;
        self.expect(")", "a comma or )").map(|()| list)
    }

    pub(super) fn sum(&mut self) -> Parsed<Sum> {
        let mut sum = self.product()?;
        while let Token::Sign(sign @ ("+" | "-")) = self.peek() {
            let (column, term) = (self.advance(), self.product()?);
            sum = at(column, if sign == "+" { sum.plus(term) } else { sum.minus(term) })?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<Sum> {
        let mut product = self.factor()?;
        while let Token::Sign(sign @ ("*" | "/")) | Token::Name(sign @ "mod") = self.peek() {
            let column = self.advance();
            // A divisor takes no coefficient, because people read `1/2x` in two ways.
            let factor = if sign == "*" { self.factor()? } else { self.signed()? };
            product = match sign {
                "*" => at(column, product.times(factor))?,
                _ if factor == Sum::from(0) => {
                    return Err(Mistake { column, problem: "this divides by zero".into() });
                }
                "/" => at(column, product.over(factor))?,
                _ => Sum::call(Function::Mod, vec![product, factor]),
            };
        }
        match self.peek() {
            Token::Name(name) if OPERATOR_WORDS.contains(&name) => Ok(product),
            Token::Number(_) | Token::Name(_) | Token::Sign("(") => Err(self.expected("a sign, as in 2*x")),
            _ => Ok(product),
        }
    }

    /// A value, perhaps with a number before it that multiplies it, as in `2s` or `-3(x + 1)`.
    fn factor(&mut self) -> Parsed<Sum> {
        let start = self.next;
        let value = self.signed()?;
        let is_plain_number = self.tokens[start..self.next]
            .iter()
            .all(|(token, _)| matches!(token, Token::Number(_) | Token::Sign("+" | "-")));
        if !(is_plain_number && self.can_take_coefficient()) {
            return Ok(value);
        }
        let (column, multiplied) = (self.column(), self.signed()?);
        at(column, value.times(multiplied))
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

    fn signed(&mut self) -> Parsed<Sum> {
        self.nested(|parser| {
            let column = parser.column();
            if parser.take(Token::Sign("-")) {
                at(column, Sum::from(0).minus(parser.signed()?))
            } else if parser.take(Token::Sign("+")) {
                parser.signed()
            } else {
                parser.power()
            }
        })
    }

    fn power(&mut self) -> Parsed<Sum> {
        let mut base = self.primary()?;
        if self.peek() == Token::Sign("%") {
            base = at(self.advance(), base.over(100.into()))?;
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
        at(column, base.raised_to(exponent))
    }

    fn primary(&mut self) -> Parsed<Sum> {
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
                let inner = self.sum()?;
                self.expect(")", "a closing )").map(|()| inner)
            }
        }
    }

    fn call(&mut self, name: &str) -> Parsed<Sum> {
        let column = self.advance();
        let function =
            named(&Function::NAMED, name).ok_or_else(|| Mistake { column, problem: no_function(name) })?;
        let arguments = self.arguments(name)?;
        match function.arity().filter(|&wanted| wanted != arguments.len()) {
            Some(1) => Err(Mistake { column, problem: format!("{name} takes one value") }),
            Some(wanted) => Err(Mistake { column, problem: format!("{name} takes {wanted} values") }),
            None => Ok(Sum::call(function, arguments)),
        }
    }

    /// The number whose digits the letters are.
    fn word(&mut self, word: &'a str) -> Parsed<Sum> {
        let (start, mut number) = (self.advance(), Sum::from(0));
        for (column, (place, letter)) in (start..).zip(word.char_indices()) {
            let name = &word[place..][..letter.len_utf8()];
            let role = Role::Digit { leads: place == 0 && name != word };
            let digit = match letter.to_digit(10) {
                Some(digit) => i64::from(digit).into(),
                None => self.unknown(Mention { name, column, role })?,
            };
            number = at(start, number.times(10.into()).and_then(|shifted| shifted.plus(digit)))?;
        }
        Ok(number)
    }

    fn name(&mut self, name: &'a str) -> Parsed<Sum> {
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
        self.unknown(Mention { name, column, role })
    }

    fn unknown(&mut self, mention: Mention<'a>) -> Parsed<Sum> {
        (self.resolve)(mention)
            .map(Sum::unknown)
            .map_err(|problem| Mistake { column: mention.column, problem })
    }
}

/// Why `name(…)` is no value.
fn no_function(name: &str) -> String {
    match named(&Property::NAMED, name) {
        Some(Property::Power(times)) => format!("{name}(…) is true or false: for the power, write x^{times}"),
        Some(Property::Prime) => format!("{name}(…) is true or false, so it cannot stand for a number"),
        None => {
            let functions = Function::NAMED.map(|(name, _)| name).join(", ");
            let properties = Property::NAMED.map(|(name, _)| name).join(", ");
            format!(
                "unknown function {name}: use {functions}, {properties} or distinct; to multiply, write {name}*(…)"
            )
        }
    }
}
