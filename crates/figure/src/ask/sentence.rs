//! Finds the sentence that asks. The others are passed over, as "99% fail!" is, unless they could change the question.

use super::Query;
use super::grammar::{self, Sentence};
use super::lexicon::{Meaning, Token};
use crate::count::Condition;

/// What the `tokens` of a `text` ask.
pub fn read(text: &str, tokens: Vec<Token>) -> Query {
    let has_scale = tokens.windows(2).any(is_scale);
    let mut sentences = split(text, tokens);
    if !sentences.iter().any(|sentence| asks(sentence)) {
        // "Look at the triangles. How many are there?"
        let parts =
            sentences.extract_if(.., |sentence| has(sentence, names_a_subject) || has(sentence, is_count));
        let joined = parts.flatten().collect();
        sentences.insert(0, joined);
    }
    let readings =
        sentences.iter().map(|sentence| Sentence::new(text, sentence, has_scale).read()).enumerate();
    let best = readings.min_by_key(|(place, query)| {
        (!asks(&sentences[*place]), query.is_empty(), query.unknown_words.len())
    });
    let Some((place, mut query)) = best else { return Query::default() };
    sentences.remove(place);
    for sentence in &sentences {
        Sentence::new(text, sentence, has_scale).add_as_context(&mut query);
    }
    query
}

fn has(sentence: &[Token], is_wanted: fn(&Meaning) -> bool) -> bool {
    sentence.iter().any(|token| is_wanted(&token.meaning))
}

fn is_count(meaning: &Meaning) -> bool {
    *meaning == Meaning::Count
}

fn names_a_subject(meaning: &Meaning) -> bool {
    matches!(
        meaning,
        Meaning::Kind(_) | Meaning::Cells | Meaning::MagicSquare | Meaning::Condition(Condition::Shaded)
    )
}

fn asks(sentence: &[Token]) -> bool {
    let sets_a_task = |meaning: &Meaning| match meaning {
        Meaning::Kind(kind) => grammar::is_measure(*kind),
        _ => matches!(meaning, Meaning::MagicSquare | Meaning::Move | Meaning::Remove | Meaning::Add),
    };
    has(sentence, names_a_subject) && (has(sentence, is_count) || has(sentence, sets_a_task))
}

/// "1 cm", which makes a cell the unit that the question uses.
fn is_scale(pair: &[Token]) -> bool {
    matches!(pair[0].meaning, Meaning::One | Meaning::Number(1.0)) && pair[1].meaning == Meaning::Metric
}

/// A colon ends only a heading, such as "Puzzle:". After a question it goes on to answer options, or to a condition.
fn split(text: &str, tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let (mut sentences, mut open) = (Vec::new(), Vec::new());
    for token in tokens {
        let is_numbering =
            matches!(token.meaning, Meaning::Number(_)) && text[token.span.end..].starts_with(')');
        match token.meaning {
            Meaning::Colon if has(&open, is_count) => {}
            Meaning::Stop | Meaning::Colon => sentences.push(std::mem::take(&mut open)),
            _ if is_numbering => {}
            _ => open.push(token),
        }
    }
    sentences.push(open);
    sentences
}
