//! Writes a set of puzzles as one HTML page to print, with the answer key on sheets of its own.

use super::Made;
use crate::html::escaped;
use gridcount_figure::working::amounts;

const PAGE: &str = include_str!("worksheet.html");
const TITLE: &str = "Count the shapes";
const ADVICE: &str = "Shapes of every size count, and they may overlap. A square is a rectangle too.";

/// An HTML file that needs no other, with six puzzles to a printed page and then their answers.
pub fn worksheet(puzzles: &[Made]) -> String {
    page(puzzles, None, None)
}

/// Fills in the template. A teacher's own `question` may be in any language, so symbols then replace the page's English
/// words.
pub(super) fn page(puzzles: &[Made], title: Option<&str>, question: Option<&str>) -> String {
    let (title, is_english) = (escaped(title.or(question).unwrap_or(TITLE)), question.is_none());
    let numbered = || (1..).zip(puzzles);
    let questions = String::from_iter(numbered().map(|(number, made)| question_html(number, made, question)));
    let key = String::from_iter(numbered().map(|(number, made)| answer_html(number, made, is_english)));
    let wordless_heading = format!("{title} ✓");
    let [language, name, advice, answers] = if is_english {
        ["en", "Name", if puzzles.iter().any(|made| made.shape.is_closed()) { ADVICE } else { "" }, "Answers"]
    } else {
        ["", "✎", "", &wordless_heading]
    };
    // Every second part names a placeholder. Filling them in one pass keeps the user's text from being taken for one.
    let filled = PAGE.split("%%").enumerate().map(|(place, part)| match part {
        _ if place % 2 == 0 => part,
        "language" => language,
        "title" => &title,
        "name" => name,
        "advice" => advice,
        "questions" => &questions,
        "answers" => answers,
        _ => &key,
    });
    filled.collect()
}

/// The HTML of one puzzle on the question sheets.
fn question_html(number: usize, made: &Made, question: Option<&str>) -> String {
    let (question, svg) = (escaped(question.unwrap_or(&made.question())), &made.svg);
    let choices: String = made.choices.iter().map(|choice| format!("<li>{choice}</li>")).collect();
    let (blank, choices) = match choices.is_empty() {
        true => (r#" <span class="blank"></span>"#, choices),
        false => ("", format!(r#"<ul class="choices">{choices}</ul>"#)),
    };
    format!("<article><h2 dir=\"auto\"><b>{number}.</b> {question}{blank}</h2>\n{svg}{choices}</article>\n")
}

/// The HTML of one puzzle in the answer key.
fn answer_html(number: usize, made: &Made, is_english: bool) -> String {
    let (tally, svg, working) = (&made.counts.tallies()[0], &made.svg, &made.working);
    let (total, is_counted) = (tally.amount(), is_english && tally.share().is_none());
    let noun = if is_counted { amounts::noun(Some(made.shape), tally.total()) } else { "" };
    let steps = working.steps.iter().filter(|_| is_english).map(|step| format!("<li>{step}</li>"));
    let sum = working.has_terms().then(|| format!("<li><b>{working}</b></li>"));
    format!(
        "<article><h2><b>{number}</b> → {total} {noun}</h2>\n{svg}<ul>{}</ul></article>\n",
        String::from_iter(steps.chain(sum))
    )
}
