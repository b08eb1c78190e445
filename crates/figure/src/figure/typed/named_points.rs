//! Parses a list of named points, and the pairs of them that are joined, into a [`Figure`]. Lines of text that neither
//! define nor join points are skipped as titles.
//!
//! ```text
//! A 0 0
//! B (4, 0)
//! C = 2, 3
//! AB BC C-A
//! ```

use std::collections::BTreeMap;

use super::lines;
use crate::figure::{Figure, FigureError};
use crate::geometry::{Point, Segment};

/// Most named points. Listing shapes compares every corner with every name, so a higher value is slow; a lower one
/// refuses larger files.
const MAX_POINTS: usize = 1_000;
/// Characters besides white space that separate words.
const SEPARATORS: &str = ",;:=()[]|\"";
/// Words that are ignored, such as bullets.
const FILLERS: [&str; 4] = ["and", "&", "*", "•"];
/// Characters that serve as a minus sign or join two names.
const DASHES: [char; 4] = ['-', '–', '—', '−'];

/// A word, with its position in the file for error messages.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: u32,
    column: usize,
}

type Points<'a> = BTreeMap<&'a str, Point>;

/// Parses `text`, or returns [`FigureError::NotAFigure`] if it is not in this style.
pub(super) fn read(text: &str) -> Result<Figure, FigureError> {
    let lines = || lines(text).map(|(text, line)| words(text, line));
    let named: Vec<_> = lines().filter_map(|words| named(&words)).flatten().take(MAX_POINTS + 1).collect();
    let position =
        |numbers: &[f64]| numbers.first_chunk().map_or(Point::default(), |&[x, y]| Point::new(x, y));
    let points = Points::from_iter(named.iter().rev().map(|(name, numbers)| (name.text, position(numbers))));
    let other_lines = || lines().filter(|words| self::named(words).is_none());
    if points.len() < 2 || !other_lines().any(|words| is_list_of_sides(&words, &points)) {
        return Err(FigureError::NotAFigure);
    } else if named.len() > MAX_POINTS {
        return Err(FigureError::TooLarge { part: "named point", limit: MAX_POINTS });
    }
    for (name, numbers) in &named {
        if numbers.len() != 2 {
            return Err(name.error("needs two numbers, with a point for decimals, as in A 0.5 2"));
        } else if position(numbers) != points[name.text] {
            return Err(name.error("is named twice, for different points"));
        }
    }

    let mut segments = Vec::new();
    for words in other_lines() {
        match words[..] {
            [from, to] if let Some((&from, &to)) = points.get(from.text).zip(points.get(to.text)) => {
                segments.push(Segment::new(from, to));
            }
            _ if is_list_of_sides(&words, &points) => {
                words.iter().try_for_each(|word| word.sides(&points).map(|sides| segments.extend(sides)))?;
            }
            [name, next, ..] if is_one_name(name.text) && next.text.contains(char::is_numeric) => {
                return Err(name.error("needs two plain numbers, as in A 0.5 2"));
            }
            _ => {}
        }
    }
    let names = points.into_iter().map(|(name, point)| (name.to_owned(), point)).collect();
    Ok(Figure::new(&segments, &[], &[])?.with(|figure| figure.names = names))
}

/// The words of a line, without its comment, its bullet, and a heading such as `Lines:`.
fn words(text: &str, line: u32) -> Vec<Word<'_>> {
    let text = &text[..[text.find('#'), text.find("//")].into_iter().flatten().min().unwrap_or(text.len())];
    let heading = text.split_once(':').map(|(heading, _)| heading);
    let heading = heading.filter(|heading| {
        heading.matches(char::is_lowercase).count() > 2 && named(&words(heading, line)).is_none()
    });
    let (start, mut next) = (heading.map_or(0, |heading| heading.chars().count()), 1);
    let words =
        text.split(|symbol: char| symbol.is_whitespace() || SEPARATORS.contains(symbol)).map(|text| {
            let column = next;
            next += text.chars().count() + 1;
            Word { text: text.strip_suffix('.').unwrap_or(text), line, column }
        });
    let is_filler = |text: &str| text.trim_matches(DASHES).is_empty() || FILLERS.contains(&text);
    words.filter(|word| word.column > start && !is_filler(word.text)).collect()
}

/// The names on a line, each with the numbers after it. `None` unless the line holds only names and numbers.
fn named<'a>(words: &[Word<'a>]) -> Option<Vec<(Word<'a>, Vec<f64>)>> {
    let mut points: Vec<(Word, Vec<f64>)> = Vec::new();
    for &word in words {
        if is_one_name(word.text) {
            points.push((word, Vec::new()));
        } else {
            let number: f64 = word.text.replace(DASHES, "-").parse().ok()?;
            if !number.is_finite() {
                return None;
            }
            points.last_mut()?.1.push(number);
        }
    }
    points.iter().any(|(_, numbers)| !numbers.is_empty()).then_some(points)
}

/// Whether a line is meant to join points. A title may mention "the triangle ABC", but not a pair such as AB.
fn is_list_of_sides(words: &[Word], points: &Points) -> bool {
    let is_point = |name: &&str| points.contains_key(name);
    let is_pair = |word: &Word| {
        names(word.text).is_some_and(|names| {
            names.iter().all(is_point) && (names.len() == 2 || names.len() > 2 && word.text.contains(DASHES))
        })
    };
    // A typo in a pair must give an error, rather than make the line pass for a title.
    let is_mistyped_pair = |word: &Word| {
        let is_point_ignoring_case =
            |name: &&str| points.keys().any(|point| point.eq_ignore_ascii_case(name));
        names(word.text).is_some_and(|names| {
            names.iter().all(is_point_ignoring_case) || names.len() == 2 && names.iter().any(is_point)
        })
    };
    words.iter().any(is_pair) || !words.is_empty() && words.iter().all(is_mistyped_pair)
}

impl Word<'_> {
    /// The segments that this word names: a pair, or a path such as `A-B-C` or `ABCA`.
    fn sides(self, points: &Points) -> Result<Vec<Segment>, FigureError> {
        let path = names(self.text).filter(|names| names.len() > 1);
        let path = path.ok_or_else(|| self.error("is not a pair of points, such as AB"))?;
        if let Some(name) = path.iter().find(|name| !points.contains_key(*name)) {
            return Err(self.error(&format!("needs a point {name}, as in {name} 0 0")));
        } else if path.len() > 2 && path.first() != path.last() && !self.text.contains(DASHES) {
            return Err(self.error("may be open or closed: give pairs, as in AB BC CA"));
        }
        Ok(path.windows(2).map(|pair| Segment::new(points[pair[0]], points[pair[1]])).collect())
    }

    fn error(self, problem: &str) -> FigureError {
        FigureError::Malformed {
            line: self.line as usize,
            column: self.column,
            problem: format!("{:?} {problem}", self.text),
        }
    }
}

fn is_one_name(word: &str) -> bool {
    names(word).is_some_and(|names| names.len() == 1)
}

/// Splits a word into point names, each a letter followed by any digits or primes. `None` if it holds anything else.
fn names(word: &str) -> Option<Vec<&str>> {
    let (mut names, mut rest) = (Vec::new(), word);
    while !rest.is_empty() {
        let after = rest
            .strip_prefix(char::is_alphabetic)?
            .trim_start_matches(|symbol: char| symbol.is_numeric() || "'’′_".contains(symbol));
        names.push(&rest[..rest.len() - after.len()]);
        rest = after.trim_start_matches(DASHES);
    }
    Some(names)
}
