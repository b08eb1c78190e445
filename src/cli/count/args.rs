//! The main command's options.

use std::convert::Infallible;
use std::path::PathBuf;
use std::time::Duration;

use crate::results::Request;
use crate::{Animation, Condition, Crop, Point, Query, Segment, Shape, Spot};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use clap::{Args, ValueEnum, ValueHint, value_parser};

use crate::cli::options::coordinates::{parse_point, parse_segment};
use crate::cli::options::corrections::CorrectionArgs;
use crate::cli::options::pages::PageRanges;
use crate::cli::options::{MILLION, crop, folder, thread_count};

#[derive(Args)]
pub struct CountArgs {
    /// A picture, a PDF, a folder of pictures, a figure file, or - for standard input
    #[arg(required = true, value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,

    /// The shapes to count, with commas between [default: squares,rectangles,triangles]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = shape_names())]
    #[arg(help_heading = "What to count")]
    shapes: Vec<String>,
    /// The puzzle's question, word for word, in any of 18 languages
    #[arg(long, value_name = "TEXT", value_parser = query, allow_hyphen_values = true, help_heading = "What to count")]
    pub ask: Option<Query>,
    /// Count only the shapes that fit, such as 2x2, side=3, smallest, not-square, right, tilted, up, marked, hidden, …
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        conflicts_with = "ask",
        help_heading = "What to count"
    )]
    only: Vec<Condition>,
    /// Count the shortest routes along the lines between two corners
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = parse_segment, allow_hyphen_values = true, help_heading = "What to count")]
    pub paths: Option<Segment>,
    /// Work out what fraction of the figure is shaded
    #[arg(long, help_heading = "What to count")]
    shaded: bool,
    /// Also count copies of the shape in this picture or figure file
    #[arg(long, value_name = "FILE", help_heading = "What to count")]
    pub like: Option<PathBuf>,
    /// Count only shapes with this point inside, or with the star, dot or shaded cell inside if you write `mark`
    #[arg(long, value_name = "X,Y", value_parser = spot, allow_hyphen_values = true, help_heading = "What to count")]
    pub containing: Vec<Spot>,
    /// Count only shapes without this point, or the `mark`, inside
    #[arg(long, value_name = "X,Y", value_parser = spot, allow_hyphen_values = true, help_heading = "What to count")]
    pub avoiding: Vec<Spot>,
    /// Answer every figure on every page, as is always done for a PDF
    #[arg(long, help_heading = "What to count")]
    each: bool,
    /// Answer every figure on these pages only, such as 2-5,8
    #[arg(long, value_name = "LIST", value_parser = PageRanges::parse, help_heading = "What to count")]
    pub pages: Option<PageRanges>,
    /// Read only this part of the picture, in pixels from its top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop::parse, help_heading = "What to count")]
    pub crop: Option<Crop>,
    /// Do not treat cells that are nearly square as squares
    #[arg(long, help_heading = "What to count")]
    pub exact: bool,

    /// Write answers into this folder, not beside each input
    #[arg(short, long, value_name = "FOLDER", value_parser = folder(), value_hint = ValueHint::DirPath, help_heading = "Answers")]
    pub out: Option<PathBuf>,
    /// Do not write photo.answer.png
    #[arg(long, help_heading = "Answers")]
    pub no_image: bool,
    /// Write photo.sheet.png, with a numbered panel for each shape
    #[arg(long, help_heading = "Answers")]
    pub sheet: bool,
    /// Write photo.answer.gif, which highlights the shapes one by one
    #[arg(long, help_heading = "Answers")]
    pub gif: bool,
    /// The animation's width [default: 480]
    #[arg(long, value_name = "PIXELS", requires = "gif", value_parser = gif_side(), help_heading = "Answers")]
    gif_size: Option<u32>,
    /// How long the animation shows each shape [default: about 15 seconds for all]
    #[arg(long, value_name = "SECONDS", requires = "gif", value_parser = pace, help_heading = "Answers")]
    gif_pace: Option<Duration>,
    /// Write an answer key for all inputs, as a web page that can be printed
    #[arg(long, value_name = "FILE", help_heading = "Answers")]
    pub report: Option<PathBuf>,
    /// The report's heading [default: Answer key]
    #[arg(long, value_name = "TEXT", requires = "report", help_heading = "Answers")]
    pub title: Option<String>,
    /// Print one line of JSON for each input
    #[arg(long, conflicts_with = "csv", help_heading = "Answers")]
    pub json: bool,
    /// Print one row of CSV for each input
    #[arg(long, help_heading = "Answers")]
    pub csv: bool,
    /// How to group the shapes of a kind
    #[arg(long, value_name = "WHAT", default_value = "size", help_heading = "Answers")]
    pub by: Grouping,
    /// Name every shape by letters at its corners
    #[arg(long, help_heading = "Answers")]
    pub list: bool,
    /// Give this letter to the corner nearest to a point; implies --list
    #[arg(long, value_name = "A=X,Y", value_parser = label, help_heading = "Answers")]
    pub label: Vec<(String, Point)>,
    /// Write the lines that were found to photo.figure.json, to edit and count again
    #[arg(long, help_heading = "Answers")]
    pub save_figure: bool,

    #[command(flatten)]
    pub corrections: CorrectionArgs,

    /// Give up on a count after this many million steps
    #[arg(long, value_name = "N", default_value_t = Request::DEFAULT_EFFORT / MILLION, help_heading = "Other options")]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    pub effort: u64,
    /// Use this many threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = thread_count(), help_heading = "Other options")]
    pub jobs: Option<usize>,
    /// Write a picture of each step in finding the lines into this folder
    #[arg(long, value_name = "FOLDER", value_parser = folder(), value_hint = ValueHint::DirPath, help_heading = "Other options")]
    pub debug: Option<PathBuf>,
    /// Say how long each stage took
    #[arg(long, help_heading = "Other options")]
    pub timings: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Grouping {
    /// By the lengths of their sides
    Size,
    /// By how many of the smallest pieces each is made of
    Pieces,
}

impl CountArgs {
    /// Whether the options ask for every figure, and not only the main one.
    pub fn is_each(&self) -> bool {
        self.each || self.pages.is_some() || self.corrections.names_a_figure()
    }

    /// What the options ask to have counted.
    pub fn request(&self) -> Request {
        Request {
            shapes: self.shapes.iter().flat_map(|name| Request::shapes_named(name)).collect(),
            ask: self.ask.clone(),
            only: self.only.clone(),
            paths: self.paths.map(|ends| [ends.from, ends.to]),
            shaded: self.shaded,
        }
    }

    pub fn animation(&self) -> Animation {
        let mut animation = Animation::default();
        animation.side = self.gif_size.unwrap_or(animation.side);
        animation.pace = self.gif_pace;
        animation
    }

    /// Whether anything is written for each input.
    pub fn writes_files(&self) -> bool {
        !self.no_image || self.sheet || self.gif || self.save_figure || self.corrections.save_corrections
    }
}

fn every_shape() -> impl Iterator<Item = Shape> {
    Shape::every().filter(|&shape| shape != Shape::Shaded)
}

fn query(text: &str) -> Result<Query, Infallible> {
    Ok(Query::parse(text))
}

fn label(text: &str) -> Result<(String, Point), &'static str> {
    let is_name = |name: &str| {
        name.len() <= 3
            && name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_graphic())
    };
    let (name, place) = text
        .split_once('=')
        .filter(|(name, _)| is_name(name))
        .ok_or("give a Latin letter and a point, such as A=120,80")?;
    Ok((name.to_owned(), parse_point(place)?))
}

fn gif_side() -> RangedU64ValueParser<u32> {
    RangedU64ValueParser::new()
        .range(u64::from(*Animation::SIDES.start())..=u64::from(*Animation::SIDES.end()))
}

fn pace(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.03..=60.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give from 0.03 to 60 seconds")
}

fn spot(text: &str) -> Result<Spot, &'static str> {
    if text.eq_ignore_ascii_case("mark") {
        return Ok(Spot::Mark);
    }
    parse_point(text).map(Spot::At).map_err(|_| "give two numbers, such as 120,80, or the word mark")
}

fn shape_names() -> PossibleValuesParser {
    let names = every_shape().map(|shape| {
        clap::builder::PossibleValue::new(shape.name())
            .aliases(Some(shape.singular()).filter(|&singular| singular != shape.name()))
    });
    PossibleValuesParser::new(names.chain(["all".into()]))
}
