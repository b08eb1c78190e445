//! Figure files in JSON.

use serde::Deserialize;

use super::{Figure, FigureError};
use crate::geometry::{Circle, Point, Segment};

const VERSION: u32 = 1;
/// Room for the most segments that a figure may have. A longer file would only use up memory.
const MAX_BYTES: usize = 200_000_000;
/// Numbers are written to this share of the figure's tolerance: fine enough to change no count, and
/// coarse enough that `2.9999999999` reads `3`.
const WRITTEN_PRECISION: f64 = 0.1;

/// Read on its own, because a later version may shape its lists differently.
#[derive(Deserialize)]
struct Header {
    version: Option<f64>,
}

#[derive(Deserialize)]
struct Lists {
    segments: Option<Vec<[f64; 4]>>,
    circles: Option<Vec<[f64; 3]>>,
    dots: Option<Vec<[f64; 2]>>,
    #[serde(flatten)]
    other: std::collections::BTreeMap<String, serde::de::IgnoredAny>,
}

/// The JSON in a text, without the title or code fence that a chat puts around it. Its lines keep
/// their numbers.
pub(super) fn within(text: &str) -> Option<String> {
    let (before, json) = text.split_at(text.find('{')?);
    let (title, indent) = before.rsplit_once(['\n', '\r']).unwrap_or(("", before));
    let blank_lines = "\n".repeat(before.matches('\n').count());
    let is_json = indent.trim().is_empty() && !title.contains('[');
    is_json.then(|| [&blank_lines, indent, json.trim_end().trim_end_matches('`')].concat())
}

pub(super) fn read(text: &str) -> Result<Figure, FigureError> {
    if text.len() > MAX_BYTES {
        return Err(FigureError::TooLarge { part: "byte", limit: MAX_BYTES });
    }
    let header: Header = serde_json::from_str(text).map_err(malformed)?;
    if let Some(version) = header.version.filter(|&version| version != f64::from(VERSION)) {
        return Err(FigureError::UnknownVersion(version.to_string()));
    }
    let Lists { segments, circles, dots, other } = serde_json::from_str(text).map_err(malformed)?;
    // Other keys are welcome beside a figure, but alone they mean a typo or some other JSON file.
    let has_lists = segments.is_some() || circles.is_some() || dots.is_some();
    if !has_lists && other.keys().any(|key| key != "version") {
        let problem = r#"a figure needs a list of "segments", "circles" or "dots""#.to_owned();
        return Err(FigureError::Malformed { line: 1, column: 1, problem });
    }
    Figure::new(
        &convert(segments, |[x1, y1, x2, y2]| Segment::new(Point::new(x1, y1), Point::new(x2, y2))),
        &convert(circles, |[x, y, radius]| Circle::new(Point::new(x, y), radius)),
        &convert(dots, |[x, y]| Point::new(x, y)),
    )
}

fn convert<Row, Part>(list: Option<Vec<Row>>, part: impl Fn(Row) -> Part) -> Vec<Part> {
    list.into_iter().flatten().map(part).collect()
}

fn malformed(error: serde_json::Error) -> FigureError {
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let problem = message.trim_end_matches(&format!(" at line {line} column {column}"));
    let problem = problem.replace("f64", "a number");
    FigureError::Malformed { line, column: column.max(1), problem }
}

pub(super) fn write(figure: &Figure) -> String {
    let decimals = (-(figure.tolerance() * WRITTEN_PRECISION).log10()).ceil().max(0.0) as usize;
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
    for (name, rows) in lists.iter().filter(|(_, rows)| !rows.is_empty()) {
        entries.push(format!("  \"{name}\": [\n{}\n  ]", rows.join(",\n")));
    }
    format!("{{\n{}\n}}\n", entries.join(",\n"))
}

/// A number with at most so many decimals, and no needless zero or sign.
pub(crate) fn decimal(number: f64, decimals: usize) -> String {
    let rounded: f64 = format!("{number:.decimals$}").parse().unwrap_or(number);
    (rounded + 0.0).to_string()
}
