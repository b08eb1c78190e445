//! Results as text for a terminal. The colours are removed later if the output goes elsewhere.

use crate::{Named, Shape, Tally};
use clap::builder::styling::{AnsiColor, Style};

use crate::cli::count::record::{Record, TallyDetails, full_name_of};
use crate::cli::text::printable;
use crate::results::{CORRECTIONS_NOTE, Status};
use gridcount_figure::working::amounts;

/// How many sizes are listed on a line; the rest are summed. More would wrap on an ordinary terminal.
const MAX_SIZES_SHOWN: usize = 6;
/// The width of the column of statuses.
const STATUS_WIDTH: usize = "no figure".len();

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// All that is known of one input. A failure is left to standard error.
pub fn details(record: &Record) -> String {
    if record.result.status == Status::Error && record.counts.is_none() {
        return String::new();
    }
    let tallies: Vec<_> = record.tallies.iter().map(|details| &details.tally).collect();
    let widest = tallies.iter().map(|tally| full_name_of(tally).chars().count()).max().unwrap_or(0);
    let digits = tallies.iter().map(|tally| tally.amount().len()).max().unwrap_or(0);
    let counts = record.tallies.iter().map(|TallyDetails { tally, sum, .. }| {
        let row = format!("{:widest$}  {BOLD}{:>digits$}{BOLD:#}", full_name_of(tally), tally.amount());
        match explanation(tally, sum) {
            Some(explanation) => format!("{row}  {DIM}{explanation}{DIM:#}"),
            None => row,
        }
    });
    let remarks = record.remarks().map(|remark| printable(&remark));
    let written = record.written.iter().map(|(_, path)| format!("wrote {}", printable(path)));
    let named = record
        .tallies
        .iter()
        .filter_map(|TallyDetails { tally, named, .. }| Some(names(tally, named.as_ref()?)));
    let question = record.question.iter().map(|question| format!("“{}”", printable(question)));
    let lines =
        question.chain(counts).chain(named.flatten()).chain(doubts(record)).chain(remarks).chain(written);
    format!("{BOLD}{}{BOLD:#}: {}\n{}", record.title(), status(record.result.status, 0), indented(lines))
}

/// A line for each size: `squares, 1×1: ABED BCFE`.
fn names<'a>(tally: &'a Tally, mut named: &'a [Named]) -> impl Iterator<Item = String> {
    tally.sizes().iter().enumerate().map(move |(place, size)| {
        let own = named.split_off(..size.count as usize).unwrap_or_default();
        let names = own.iter().map(|shape| shape.name.as_str()).collect::<Vec<_>>().join(" ");
        format!("{DIM}{}, {}:{DIM:#} {names}", full_name_of(tally), amounts::size_label(tally, place))
    })
}

/// What follows a count: its sizes if the shape has sizes, or else its `sum`, unless that only repeats the count.
fn explanation(tally: &Tally, sum: &str) -> Option<String> {
    let has_sizes = tally.shape().is_none_or(|shape| Shape::ALL.contains(&shape) || shape == Shape::Oblong);
    if tally.total() == 0 {
        None
    } else if has_sizes {
        Some(sizes(tally).unwrap_or_else(|| sum.to_owned()))
    } else {
        (sum != tally.amount()).then(|| sum.to_owned())
    }
}

/// `30 upright, 20 tilted: 16 of 1×1, 9 of 2×2, …`; none if the sizes have decimals.
fn sizes(tally: &Tally) -> Option<String> {
    let sizes =
        amounts::sizes(tally, if tally.sizes()[0].pieces.is_some() { usize::MAX } else { MAX_SIZES_SHOWN })?;
    // Some labels have commas of their own.
    let sizes = sizes.join(if sizes.iter().any(|size| size.contains(", ")) { "; " } else { ", " });
    Some(amounts::tilts(tally).map(|tilts| format!("{tilts}: ")).unwrap_or_default() + &sizes)
}

pub fn heading(columns: &[&str]) -> String {
    let names: String = columns.iter().map(|name| format!("{name:>0$}  ", width(name))).collect();
    format!("{BOLD}{names}{:STATUS_WIDTH$}  file{BOLD:#}\n", "status")
}

/// A row under [`heading`]. The file comes last, since its width is unknown, and then a headline that no column has.
pub fn row(record: &Record, columns: &[&str]) -> String {
    let cell = |name: &str| record.tally_in(name).map_or("-".to_owned(), Tally::amount);
    let totals: String = columns.iter().map(|name| format!("{:>1$}  ", cell(name), width(name))).collect();
    let is_in_a_column = |tally: &&Tally| columns.contains(&full_name_of(tally).as_str());
    let headline = record.headline.as_ref().filter(|tally| !is_in_a_column(tally));
    let headline = headline
        .map(|tally| format!(": {BOLD}{} {}{BOLD:#}", tally.amount(), tally.unit()))
        .unwrap_or_default();
    let changes =
        record.result.notes.iter().filter(|note| note.0 == CORRECTIONS_NOTE).map(|note| printable(&note.1));
    format!(
        "{totals}{}  {}{headline}\n{}",
        status(record.result.status, STATUS_WIDTH),
        record.title(),
        indented(doubts(record).chain(changes))
    )
}

fn width(column: &str) -> usize {
    column.len().max("squares".len())
}

fn doubts(record: &Record) -> impl Iterator<Item = String> {
    let style = style(Status::Unsure);
    record.result.doubts.iter().map(move |doubt| format!("{style}?{style:#} {}", printable(doubt)))
}

fn indented(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("  {line}\n")).collect()
}

fn status(status: Status, width: usize) -> String {
    let style = style(status);
    format!("{style}{:width$}{style:#}", status.words())
}

fn style(status: Status) -> Style {
    match status {
        Status::Sure => AnsiColor::Green.on_default(),
        Status::Unsure | Status::NoFigure => AnsiColor::Yellow.on_default(),
        Status::Error => AnsiColor::Red.on_default(),
    }
}
