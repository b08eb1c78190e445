//! A set of puzzles as one page to print, with the key on sheets of its own.

use super::Made;
use crate::internal::{MAKERS_MARK, amounts};

const PAGE: &str = include_str!("worksheet.html");
/// The most sizes that the key spells out for one puzzle. More overflow its place.
const MOST_SIZES: usize = 6;

/// An HTML file that needs no other, with six puzzles to a printed page and then their answers.
pub fn worksheet(puzzles: &[Made]) -> String {
    let each = |article: fn(usize, &Made) -> String| {
        String::from_iter((1..).zip(puzzles).map(|(n, made)| article(n, made)))
    };
    PAGE.replace("{{maker}}", MAKERS_MARK)
        .replace("{{questions}}", &each(question))
        .replace("{{key}}", &each(answer))
}

fn question(number: usize, made: &Made) -> String {
    let (question, svg) = (made.question(), &made.svg);
    format!("<article><h2><b>{number}.</b> {question} <span class=\"blank\"></span></h2>\n{svg}</article>\n")
}

fn answer(number: usize, made: &Made) -> String {
    let (tally, svg) = (&made.counts.tallies()[0], &made.svg);
    let noun = if tally.total() == 1 { made.shape.singular() } else { made.shape.name() };
    let sizes = amounts::sizes(tally, MOST_SIZES).into_iter().map(|size| format!("<li>{size}</li>"));
    format!(
        "<article><h2><b>{number}.</b> {} {noun}</h2>\n{svg}<ul>{}</ul></article>\n",
        tally.total(),
        String::from_iter(sizes)
    )
}
