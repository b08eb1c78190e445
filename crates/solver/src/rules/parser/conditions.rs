//! Parses the parts of a rule that are true or false: comparisons, ranges, sets, tests, `and`, `or` and `not`.

use super::{ParseResult, Parser, at_column, look_up};
use crate::rules::tokens::Token;
use crate::rules::{Expression, Property, Relation, Rule};

/// A member of a set: one value, or the two ends of a range.
type Member = (Expression, Option<Expression>);

impl Parser<'_, '_> {
    pub(super) fn rules(mut self) -> ParseResult<Vec<Rule>> {
        let mut rules = Vec::new();
        while self.peek() != Token::End {
            self.start = self.next;
            rules.extend(self.disjunction()?.into_parts());
            if self.peek() != Token::End {
                self.expect(";", "the end of the rule")?;
            }
        }
        Ok(rules)
    }

    fn disjunction(&mut self) -> ParseResult<Rule> {
        self.separated_by(Token::Name("or"), Self::conjunction).map(Rule::any)
    }

    fn conjunction(&mut self) -> ParseResult<Rule> {
        self.separated_by(Token::Name("and"), Self::negation).map(Rule::all)
    }

    fn negation(&mut self) -> ParseResult<Rule> {
        match (self.peek(), self.peek_second()) {
            // In `not in 1..9` and `not - 1 = x`, it is a name.
            (Token::Name("not"), next @ (Token::Name(_) | Token::Number(_) | Token::Sign("(")))
                if next != Token::Name("in") =>
            {
                let column = self.advance();
                at_column(column, self.nested(Self::negation)?.negated())
            }
            (Token::Sign("("), _) if self.brackets_hold_a_condition() => {
                self.advance();
                let rule = self.nested(Self::disjunction)?;
                self.expect(")", "a closing )").map(|()| rule)
            }
            _ => self.condition(),
        }
    }

    /// Looks ahead to tell `(a < b or c) …` from `(a + b) < c`.
    fn brackets_hold_a_condition(&self) -> bool {
        let (mut depth, mut is_condition) = (0, false);
        for pair in self.tokens_from(self.next).zip(self.tokens_from(self.next + 1).chain([Token::End])) {
            match pair {
                (Token::Sign("("), _) => depth += 1,
                (Token::Sign(")"), _) if depth == 1 => return is_condition,
                (Token::Sign(")"), _) => depth -= 1,
                (Token::Name(word), Token::Sign("(")) if is_test(word) => is_condition = true,
                (token, _) => is_condition |= token == Token::Name("in") || relation(token).is_some(),
            }
        }
        false
    }

    fn condition(&mut self) -> ParseResult<Rule> {
        if self.accept(Token::Name("distinct")) {
            return self.arguments("distinct").map(Rule::Distinct);
        } else if let (Token::Name(word), Token::Sign("(")) = (self.peek(), self.peek_second())
            && let Some(property) = look_up(&Property::BY_NAME, word)
        {
            self.advance();
            return Ok(Rule::all(
                self.arguments(word)?.into_iter().map(|expression| Rule::HasProperty(property, expression)),
            ));
        }
        let list = self.list()?;
        let is_negated = self.peek_second() == Token::Name("in") && self.accept(Token::Name("not"));
        if self.accept(Token::Name("in")) {
            let (column, members) = (self.column(), self.domain()?);
            let rule = |value| {
                membership_rule(value, &members)
                    .and_then(|rule| if is_negated { rule.negated() } else { Ok(rule) })
            };
            return at_column(column, list.iter().map(rule).collect::<Result<Vec<_>, _>>()).map(Rule::all);
        }
        match <[Expression; 1]>::try_from(list) {
            Ok([first]) => self.comparisons(first),
            Err(_) => Err(self.expected("a range, as in 'x, y in 1..9'")),
        }
    }

    fn domain(&mut self) -> ParseResult<Vec<Member>> {
        if self.accept(Token::Sign("{")) {
            let members = self.separated_by(Token::Sign(","), Self::member)?;
            return self.expect("}", "a comma or }").map(|()| members);
        }
        match self.member()? {
            (_, None) => {
                Err(self.expected("a range with two dots, such as 1..9, or a set such as {2, 3, 5}"))
            }
            range => Ok(vec![range]),
        }
    }

    fn member(&mut self) -> ParseResult<Member> {
        Ok((self.expression()?, self.accept(Token::Sign("..")).then(|| self.expression()).transpose()?))
    }

    fn comparisons(&mut self, mut left: Expression) -> ParseResult<Rule> {
        let mut links = Vec::new();
        while let Some((relation, reversed)) = relation(self.peek()) {
            let (column, right) = (self.advance(), self.expression()?);
            let (a, b) = if reversed { (&right, &left) } else { (&left, &right) };
            links.push(at_column(column, Rule::compare(a, relation, b))?);
            left = right;
        }
        if links.is_empty() { Err(self.expected("one of = != < <= > >= in")) } else { Ok(Rule::all(links)) }
    }
}

/// Whether the word, before a bracket, starts a condition.
fn is_test(word: &str) -> bool {
    word == "distinct" || look_up(&Property::BY_NAME, word).is_some()
}

/// The relation that a sign stands for, and whether its two sides must be swapped.
fn relation(token: Token) -> Option<(Relation, bool)> {
    match token {
        Token::Sign("=") => Some((Relation::Equal, false)),
        Token::Sign("!=") => Some((Relation::NotEqual, false)),
        Token::Sign(sign @ ("<" | ">")) => Some((Relation::Less, sign == ">")),
        Token::Sign(sign @ ("<=" | ">=")) => Some((Relation::LessOrEqual, sign == ">=")),
        _ => None,
    }
}

/// The rule that `value` is in the set of `members`.
fn membership_rule(value: &Expression, members: &[Member]) -> crate::error::Result<Rule> {
    let rule = |member: &Member| match member {
        (only, None) => Rule::compare(value, Relation::Equal, only),
        (low, Some(high)) => Rule::range(low, value, high).map(Rule::all),
    };
    members.iter().map(rule).collect::<Result<Vec<_>, _>>().map(Rule::any)
}
