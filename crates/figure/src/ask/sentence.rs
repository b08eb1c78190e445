//! Finds the sentence that asks the question. Other sentences, such as "99% fail!", are ignored unless they could
//! change it.

use super::Query;
use super::grammar::{self, Sentence};
use super::lexicon::Token;
use super::meaning::Meaning;
use crate::count::Condition;

/// Parses the question in the `tokens` of `text`.
pub fn read(text: &str, tokens: Vec<Token>) -> Query {
    let has_scale = tokens.windows(2).any(is_scale);
    let mut sentences = split(text, tokens);
    if !sentences.iter().any(|sentence| is_question(sentence)) {
        // "Look at the triangles. How many are there?"
        let parts =
            sentences.extract_if(.., |sentence| has(sentence, names_a_subject) || has(sentence, is_count));
        let joined = parts.flatten().collect();
        sentences.insert(0, joined);
    }
    let candidates =
        sentences.iter().map(|sentence| Sentence::new(text, sentence, has_scale).read()).enumerate();
    let best = candidates.min_by_key(|(index, query)| {
        (!is_question(&sentences[*index]), query.is_empty(), query.unknown_words.len())
    });
    let Some((index, mut query)) = best else { return Query::default() };
    sentences.remove(index);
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

/// Whether a sentence names something to count, and also asks for a count or sets a task.
fn is_question(sentence: &[Token]) -> bool {
    let sets_a_task = |meaning: &Meaning| match meaning {
        Meaning::Kind(kind) => grammar::is_measure(*kind),
        _ => matches!(meaning, Meaning::MagicSquare | Meaning::Move | Meaning::Remove | Meaning::Add),
    };
    has(sentence, names_a_subject) && (has(sentence, is_count) || has(sentence, sets_a_task))
}

/// Whether two tokens say "1 cm", which is taken to mean that a cell is one centimetre.
fn is_scale(pair: &[Token]) -> bool {
    matches!(pair[0].meaning, Meaning::One | Meaning::Number(1.0)) && pair[1].meaning == Meaning::Metric
}

/// Splits tokens into sentences. A colon ends a heading such as "Puzzle:", but not a question, where answer options or
/// a condition may follow it.
fn split(text: &str, tokens: Vec<Token>) -> Vec<Vec<Token>> {
    let (mut sentences, mut current) = (Vec::new(), Vec::new());
    for token in tokens {
        let is_numbering =
            matches!(token.meaning, Meaning::Number(_)) && text[token.span.end..].starts_with(')');
        match token.meaning {
            Meaning::Colon if has(&current, is_count) => {}
            Meaning::Stop | Meaning::Colon => sentences.push(std::mem::take(&mut current)),
            _ if is_numbering => {}
            _ => current.push(token),
        }
    }
    sentences.push(current);
    sentences
}
