//! Reads rules by recursive descent.
//!
//! ```text
//! rules   = rule { ";" rule }
//! rule    = "distinct" "(" list ")" | list "in" sum ".." sum | sum relation sum { relation sum }
//! list    = sum { "," sum }
//! sum     = product { ("+" | "-") product }
//! product = signed { ("*" | "/") signed }
//! signed  = ("+" | "-") signed | primary [ "%" ] [ "^" signed ]
//! primary = number | name | "(" sum ")"
//! ```

use super::tokens::{Mistake, Token, tokens};
use super::{Relation, Rule, Sum};
use crate::numbers::PuzzleError;

/// Brackets and signs within each other. The parser recurses, so this guards the stack.
const MAX_NESTING: usize = 64;
/// Tokens in one rule. A long product nests as deeply as it is long, so this guards the stack too.
const MAX_TOKENS: usize = 1_000;

type Parsed<T> = Result<T, Mistake>;

/// One use of a name in a rule.
pub(in crate::numbers) struct Mention<'a> {
    pub name: &'a str,
    pub column: usize,
    /// Whether the rule gives it a range, as in `x, y in 1..9`.
    pub ranged: bool,
    /// Whether the rule spells it out, as in `area = w*l`.
    pub defined: bool,
}

/// The rules in `text`, which is number `rule` of those given. `resolve` numbers each name, or
/// says what is wrong with it.
pub(in crate::numbers) fn parse<'a>(
    text: &'a str,
    rule: usize,
    resolve: impl FnMut(Mention<'a>) -> Result<usize, String>,
) -> Result<Vec<Rule>, PuzzleError> {
    let parse = |tokens| Parser { tokens, next: 0, start: 0, depth: 0, resolve }.rules();
    tokens(text).and_then(parse).map_err(|Mistake { column, problem }| PuzzleError::Rule {
        rule,
        column,
        problem,
    })
}

struct Parser<'a, Resolve> {
    tokens: Vec<(Token<'a>, usize)>,
    next: usize,
    /// The first token of the rule being read.
    start: usize,
    depth: usize,
    resolve: Resolve,
}

impl<'a, Resolve: FnMut(Mention<'a>) -> Result<usize, String>> Parser<'a, Resolve> {
    fn rules(mut self) -> Parsed<Vec<Rule>> {
        if let Some(&(_, column)) = self.tokens.get(MAX_TOKENS + 1) {
            let problem = format!("a rule may have {MAX_TOKENS} names, numbers and signs: split this one");
            return Err(Mistake { column, problem });
        }
        let mut rules = Vec::new();
        while self.peek() != Token::End {
            self.start = self.next;
            rules.extend(self.rule()?);
            if self.peek() != Token::End {
                self.expect(";", "the end of the rule")?;
            }
        }
        Ok(rules)
    }

    fn rule(&mut self) -> Parsed<Vec<Rule>> {
        if self.take(Token::Name("distinct")) {
            self.expect("(", "( after distinct")?;
            let list = self.list()?;
            self.expect(")", "a comma or )")?;
            return Ok(vec![Rule::Distinct(list)]);
        }
        let list = self.list()?;
        if self.take(Token::Name("in")) {
            return self.range(&list);
        }
        match <[Sum; 1]>::try_from(list) {
            Ok([first]) => self.comparisons(first),
            Err(_) => Err(self.expected("a range, as in 'x, y in 1..9'")),
        }
    }

    fn range(&mut self, values: &[Sum]) -> Parsed<Vec<Rule>> {
        let (column, low) = (self.column(), self.sum()?);
        self.expect("..", "a range with two dots, such as 1..9")?;
        let high = self.sum()?;
        let ranges = values.iter().map(|value| at(column, Rule::range(&low, value, &high)));
        Ok(ranges.collect::<Parsed<Vec<_>>>()?.concat())
    }

    fn comparisons(&mut self, mut left: Sum) -> Parsed<Vec<Rule>> {
        let mut rules = Vec::new();
        loop {
            let (relation, reversed) = match self.peek() {
                Token::Sign("=") => (Relation::Equal, false),
                Token::Sign("!=") => (Relation::Unequal, false),
                Token::Sign(sign @ ("<" | ">")) => (Relation::Less, sign == ">"),
                Token::Sign(sign @ ("<=" | ">=")) => (Relation::AtMost, sign == ">="),
                _ if rules.is_empty() => return Err(self.expected("one of = != < <= > >= in")),
                _ => return Ok(rules),
            };
            let (column, right) = (self.advance(), self.sum()?);
            let (a, b) = if reversed { (&right, &left) } else { (&left, &right) };
            rules.push(at(column, Rule::compare(a, relation, b))?);
            left = right;
        }
    }

    fn list(&mut self) -> Parsed<Vec<Sum>> {
        let mut list = vec![self.sum()?];
        while self.take(Token::Sign(",")) {
            list.push(self.sum()?);
        }
        Ok(list)
    }

    fn sum(&mut self) -> Parsed<Sum> {
        let mut sum = self.product()?;
        while let Token::Sign(sign @ ("+" | "-")) = self.peek() {
            let (column, term) = (self.advance(), self.product()?);
            sum = at(column, if sign == "+" { sum.plus(term) } else { sum.minus(term) })?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Parsed<Sum> {
        let mut product = self.signed()?;
        while let Token::Sign(sign @ ("*" | "/")) = self.peek() {
            let (column, factor) = (self.advance(), self.signed()?);
            if sign == "/" && factor == Sum::from(0) {
                return Err(Mistake { column, problem: "this divides by zero".into() });
            }
            product = at(column, if sign == "*" { product.times(factor) } else { product.over(factor) })?;
        }
        match self.peek() {
            Token::Name("in") => Ok(product),
            Token::Number(_) | Token::Name(_) | Token::Sign("(") => Err(self.expected("a sign, as in 2*x")),
            _ => Ok(product),
        }
    }

    fn signed(&mut self) -> Parsed<Sum> {
        let column = self.column();
        if self.depth > MAX_NESTING {
            return Err(Mistake {
                column,
                problem: format!("nested more than {MAX_NESTING} deep: simplify it"),
            });
        }
        self.depth += 1;
        let value = if self.take(Token::Sign("-")) {
            at(column, Sum::from(0).minus(self.signed()?))
        } else if self.take(Token::Sign("+")) {
            self.signed()
        } else {
            self.power()
        };
        self.depth -= 1;
        value
    }

    fn power(&mut self) -> Parsed<Sum> {
        let mut base = self.primary()?;
        if self.peek() == Token::Sign("%") {
            base = at(self.advance(), base.over(100.into()))?;
            // `x % 2` would be a remainder to a programmer.
            if matches!(self.peek(), Token::Number(_)) {
                return Err(self.expected("a sign: % means per cent, not a remainder"));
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
            Token::Name(name) if name != "in" && name != "distinct" => self.name(name),
            _ => {
                self.expect("(", "a number, a name or (")?;
                let inner = self.sum()?;
                self.expect(")", "a closing )").map(|()| inner)
            }
        }
    }

    fn name(&mut self, name: &'a str) -> Parsed<Sum> {
        let is_first = self.next == self.start;
        let column = self.advance();
        if self.peek() == Token::Sign("(") {
            let problem =
                format!("unknown function {name}: the only one is distinct; to multiply, write {name}*(…)");
            return Err(Mistake { column, problem });
        }
        let rest = self.tokens[self.next..].iter().map(|&(token, _)| token);
        let ranged =
            rest.take_while(|&token| token != Token::Sign(";")).any(|token| token == Token::Name("in"));
        let defined = is_first && self.peek() == Token::Sign("=");
        let unknown = (self.resolve)(Mention { name, column, ranged, defined });
        unknown.map(Sum::unknown).map_err(|problem| Mistake { column, problem })
    }

    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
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
