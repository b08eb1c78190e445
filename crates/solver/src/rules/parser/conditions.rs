//! The parts of a rule that are true or false.

use super::{Parsed, Parser, at, named};
use crate::rules::tokens::Token;
use crate::rules::{Property, Relation, Rule, Sum};

/// One value, or the two ends of a range.
type Member = (Sum, Option<Sum>);

impl Parser<'_, '_> {
    pub(super) fn rules(mut self) -> Parsed<Vec<Rule>> {
        let mut rules = Vec::new();
        while self.peek() != Token::End {
            self.start = self.next;
            rules.extend(self.any()?.into_parts());
            if self.peek() != Token::End {
                self.expect(";", "the end of the rule")?;
            }
        }
        Ok(rules)
    }

    fn any(&mut self) -> Parsed<Rule> {
        self.parted(Token::Name("or"), Self::all).map(Rule::any)
    }

    fn all(&mut self) -> Parsed<Rule> {
        self.parted(Token::Name("and"), Self::negation).map(Rule::all)
    }

    fn negation(&mut self) -> Parsed<Rule> {
        match (self.peek(), self.peek_second()) {
            // In `not in 1..9` and `not - 1 = x`, it is a name.
            (Token::Name("not"), next @ (Token::Name(_) | Token::Number(_) | Token::Sign("(")))
                if next != Token::Name("in") =>
            {
                let column = self.advance();
                at(column, self.nested(Self::negation)?.negated())
            }
            (Token::Sign("("), _) if self.brackets_hold_a_condition() => {
                self.advance();
                let rule = self.nested(Self::any)?;
                self.expect(")", "a closing )").map(|()| rule)
            }
            _ => self.condition(),
        }
    }

    /// Tells `(a < b or c) …` from `(a + b) < c`.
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

    fn condition(&mut self) -> Parsed<Rule> {
        if self.take(Token::Name("distinct")) {
            return self.arguments("distinct").map(Rule::Distinct);
        } else if let (Token::Name(word), Token::Sign("(")) = (self.peek(), self.peek_second())
            && let Some(property) = named(&Property::NAMED, word)
        {
            self.advance();
            return Ok(Rule::all(self.arguments(word)?.into_iter().map(|sum| Rule::Is(property, sum))));
        }
        let list = self.list()?;
        let is_negated = self.peek_second() == Token::Name("in") && self.take(Token::Name("not"));
        if self.take(Token::Name("in")) {
            let (column, members) = (self.column(), self.domain()?);
            let rule = |value| {
                among(value, &members).and_then(|rule| if is_negated { rule.negated() } else { Ok(rule) })
            };
            return at(column, list.iter().map(rule).collect::<Result<Vec<_>, _>>()).map(Rule::all);
        }
        match <[Sum; 1]>::try_from(list) {
            Ok([first]) => self.comparisons(first),
            Err(_) => Err(self.expected("a range, as in 'x, y in 1..9'")),
        }
    }

    fn domain(&mut self) -> Parsed<Vec<Member>> {
        if self.take(Token::Sign("{")) {
            let members = self.parted(Token::Sign(","), Self::member)?;
            return self.expect("}", "a comma or }").map(|()| members);
        }
        match self.member()? {
            (_, None) => {
                Err(self.expected("a range with two dots, such as 1..9, or a set such as {2, 3, 5}"))
            }
            range => Ok(vec![range]),
        }
    }

    fn member(&mut self) -> Parsed<Member> {
        Ok((self.sum()?, self.take(Token::Sign("..")).then(|| self.sum()).transpose()?))
    }

    fn comparisons(&mut self, mut left: Sum) -> Parsed<Rule> {
        let mut links = Vec::new();
        while let Some((relation, reversed)) = relation(self.peek()) {
            let (column, right) = (self.advance(), self.sum()?);
            let (a, b) = if reversed { (&right, &left) } else { (&left, &right) };
            links.push(at(column, Rule::compare(a, relation, b))?);
            left = right;
        }
        if links.is_empty() { Err(self.expected("one of = != < <= > >= in")) } else { Ok(Rule::all(links)) }
    }
}

/// Whether the word, before a bracket, starts a condition.
fn is_test(word: &str) -> bool {
    word == "distinct" || named(&Property::NAMED, word).is_some()
}

/// The relation that a sign stands for, and whether its sides change places.
fn relation(token: Token) -> Option<(Relation, bool)> {
    match token {
        Token::Sign("=") => Some((Relation::Equal, false)),
        Token::Sign("!=") => Some((Relation::Unequal, false)),
        Token::Sign(sign @ ("<" | ">")) => Some((Relation::Less, sign == ">")),
        Token::Sign(sign @ ("<=" | ">=")) => Some((Relation::AtMost, sign == ">=")),
        _ => None,
    }
}

fn among(value: &Sum, members: &[Member]) -> crate::error::Result<Rule> {
    let rule = |member: &Member| match member {
        (only, None) => Rule::compare(value, Relation::Equal, only),
        (low, Some(high)) => Rule::range(low, value, high).map(Rule::all),
    };
    members.iter().map(rule).collect::<Result<Vec<_>, _>>().map(Rule::any)
}
