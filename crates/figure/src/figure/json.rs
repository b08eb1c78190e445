//! Reads and writes figure files in JSON, as described in `docs/figure-files.md`.
//!
//! Reading tries strict JSON first, and then JSON5 for files that were typed by hand.

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Figure, FigureError};
use crate::geometry::{Circle, Point, Segment};

/// The version of the file format.
const VERSION: u32 = 1;
/// Longest file, in bytes. A lower value would refuse figures that are within the limit on segments; a higher one would
/// only use more memory.
const MAX_BYTES: usize = 200_000_000;
/// Deepest nesting of lists and objects that is passed to the recursive JSON5 parser. A higher value risks a stack
/// overflow; a lower one refuses files with deeply nested extra keys.
const MAX_NESTING: usize = 128;
/// Precision of written numbers, as a fraction of the figure's tolerance. A higher value could change a count; a lower
/// one writes `2.9999999999` for `3`.
const WRITTEN_PRECISION: f64 = 0.1;

/// The version, which is parsed first because a later version may lay out its lists differently.
#[derive(Deserialize)]
struct Header {
    version: Option<Number>,
}

#[derive(Deserialize)]
struct Lists {
    segments: Option<Vec<[Number; 4]>>,
    circles: Option<Vec<[Number; 3]>>,
    dots: Option<Vec<[Number; 2]>>,
    match_length: Option<Number>,
    #[serde(flatten)]
    other: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
}

/// A finite number, in quotes or not.
#[derive(Clone, Copy)]
struct Number(f64);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor)
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Number, E> {
        if value.is_finite() {
            Ok(Number(value))
        } else {
            Err(E::invalid_value(de::Unexpected::Float(value), &self))
        }
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Number, E> {
        Ok(Number(value as f64))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Number, E> {
        Ok(Number(value as f64))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        let value = text.trim().parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))?;
        self.visit_f64(value)
    }
}

/// Extracts the JSON from `text`, without a title or Markdown code fence around it. Line numbers are preserved. `None`
/// if the text is not JSON.
pub(super) fn extract(text: &str) -> Option<String> {
    let (before, json) = text.split_at(text.find('{')?);
    let (title, indent) = before.rsplit_once(['\n', '\r']).unwrap_or(("", before));
    let blank_lines = "\n".repeat(before.matches('\n').count());
    let is_comment = |line: &str| line.trim_start().starts_with(['/', '#', '*']);
    let is_json =
        indent.trim().is_empty() && title.lines().all(|line| is_comment(line) || !line.contains('['));
    is_json.then(|| [&blank_lines, indent, json.trim_end().trim_end_matches('`')].concat())
}

/// Parses the JSON that [`extract`] returns.
pub(super) fn read(text: &str) -> Result<Figure, FigureError> {
    if text.len() > MAX_BYTES {
        return Err(FigureError::TooLarge { part: "byte", limit: MAX_BYTES });
    }
    let header: Header = parse(text)?;
    if let Some(version) =
        header.version.map(|number| number.0).filter(|&version| version != f64::from(VERSION))
    {
        return Err(FigureError::UnknownVersion(version.to_string()));
    }
    let Lists { segments, circles, dots, match_length, other } = parse(text)?;
    // Unknown keys are allowed beside a figure, but alone they mean a typo or an unrelated JSON file.
    let has_lists = segments.is_some() || circles.is_some() || dots.is_some();
    if !has_lists && other.keys().any(|key| key != "version") {
        let problem = r#"a figure needs a list of "segments", "circles" or "dots""#.to_owned();
        return Err(FigureError::Malformed { line: 1, column: 1, problem });
    }
    let figure = Figure::new(
        &convert(segments, |[x1, y1, x2, y2]| Segment::new(Point::new(x1, y1), Point::new(x2, y2))),
        &convert(circles, |[x, y, radius]| Circle::new(Point::new(x, y), radius)),
        &convert(dots, |[x, y]| Point::new(x, y)),
    )?;
    match match_length {
        Some(Number(length)) if length > 0.0 => Ok(figure.with_match_length(length)),
        Some(_) => Err(FigureError::Malformed {
            line: 1,
            column: 1,
            problem: r#""match_length" must be above 0"#.to_owned(),
        }),
        None => Ok(figure),
    }
}

fn convert<const N: usize, Part>(
    list: Option<Vec<[Number; N]>>,
    part: impl Fn([f64; N]) -> Part,
) -> Vec<Part> {
    list.into_iter().flatten().map(|row| part(row.map(|number| number.0))).collect()
}

/// Reads JSON, or what people type for it: comments, trailing commas, bare keys and single quotes.
fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FigureError> {
    let strict = match serde_json::from_str(text) {
        Ok(parsed) => return Ok(parsed),
        Err(error) => (error.line(), error.column().max(1), error.to_string()),
    };
    let mut depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"[{".contains(&byte))).saturating_sub(b"]}".contains(&byte).into());
        Some(*depth)
    });
    let is_shallow = depths.all(|depth| depth <= MAX_NESTING);
    let lenient = match is_shallow.then(|| json5::from_str(&text.replace('#', "//"))) {
        Some(Ok(parsed)) => return Ok(parsed),
        Some(Err(error)) => error.position().map(|at| (at.line + 1, at.column + 1, error.to_string())),
        None => None,
    };
    // The parser that got further has met the real mistake.
    let (line, column, message) =
        lenient.filter(|other| (other.0, other.1) > (strict.0, strict.1)).unwrap_or(strict);
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem).to_owned();
    Err(FigureError::Malformed { line, column, problem })
}

/// Formats `figure` as strict JSON, with one run, circle or dot per line.
pub(super) fn write(figure: &Figure) -> String {
    let decimals = (-libm::log10(figure.tolerance() * WRITTEN_PRECISION)).ceil().max(0.0) as usize;
    let row = |numbers: &[f64]| {
        let numbers: Vec<_> = numbers.iter().map(|&number| decimal(number, decimals)).collect();
        format!("    [{}]", numbers.join(", "))
    };
    let segments = figure.runs().iter().map(|s| row(&[s.from.x, s.from.y, s.to.x, s.to.y]));
    let circles = figure.circles().iter().map(|c| row(&[c.centre.x, c.centre.y, c.radius]));
    let dots = figure.dots().iter().map(|dot| row(&[dot.x, dot.y]));
    let lists: [(_, Vec<_>); 3] =
        [("segments", segments.collect()), ("circles", circles.collect()), ("dots", dots.collect())];

    let mut entries = vec![format!("  \"version\": {VERSION}")];
    // Merged runs do not show the match length, so it is written unless it equals the shortest side.
    if figure.match_length() < figure.shortest_side() - 2.0 * figure.tolerance() {
        entries.push(format!("  \"match_length\": {}", decimal(figure.match_length(), decimals)));
    }
    for (name, rows) in lists.iter().filter(|(_, rows)| !rows.is_empty()) {
        entries.push(format!("  \"{name}\": [\n{}\n  ]", rows.join(",\n")));
    }
    format!("{{\n{}\n}}\n", entries.join(",\n"))
}

/// Formats `number` with at most `decimals` decimal places, without trailing zeros or a minus sign on zero.
pub fn decimal(number: f64, decimals: usize) -> String {
    let rounded: f64 = format!("{number:.decimals$}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}
