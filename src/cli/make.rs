//! `gridcount make`: new puzzles, their keys, and a worksheet of them all.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use crate::make::{Kind, Lesson, Made};
use crate::results::made_json;
use crate::{Query, Shape, Tally};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use serde_json::Value;

use super::answer_files::{AnswerFiles, InputIdentity};
use super::exit::Exit;
use super::stamp::Format;
use super::terminal::{finish, print_json};
use super::{files, terminal, text};

/// The largest `--count`. This many puzzles take a minute or two, and all are held in memory for the worksheet.
const MAX_COUNT: u64 = 200;

const EXAMPLES: &str = "\
Each puzzle gets the files puzzle-01.png, .svg, .figure.json and .answer.png. Print worksheet.html,
which has them all and their key. A terminal shows the answers; a pipe or a file gets JSON.

Examples:
  gridcount make --count 12 -o quiz                      some of each kind
  gridcount make --kind offset --squares 40 -o quiz
  gridcount make --squares 5..30 --graded --choices 4 --count 6 -o quiz
  gridcount make --squares 5..20 --triangles 5..20 --count 6 -o quiz
  gridcount make --kind matches --triangles 13 --seed 7 -o quiz";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MakeArgs {
    /// The kinds of figure, with commas between [default: each in turn]
    #[arg(long, value_parser = kinds(), value_delimiter = ',')]
    kind: Vec<Kind>,
    /// Make puzzles that have N squares; N may be a range, such as 5..30
    #[arg(long, value_name = "N", value_parser = parse_answer_range)]
    squares: Option<[u64; 2]>,
    /// Make puzzles that have N rectangles, squares included
    #[arg(long, value_name = "N", value_parser = parse_answer_range)]
    rectangles: Option<[u64; 2]>,
    /// Make puzzles that have N triangles
    #[arg(long, value_name = "N", value_parser = parse_answer_range)]
    triangles: Option<[u64; 2]>,
    /// Make puzzles that have N straight lines
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    lines: Option<[u64; 2]>,
    /// Make puzzles that have N line segments
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    segments: Option<[u64; 2]>,
    /// Make puzzles that have N angles
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    angles: Option<[u64; 2]>,
    /// Make puzzles that have N corners
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    corners: Option<[u64; 2]>,
    /// Make puzzles that have N regions
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    regions: Option<[u64; 2]>,
    /// Make grids that have N shortest routes from corner to corner
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    paths: Option<[u64; 2]>,
    /// Make stacks of N cubes
    #[arg(long, value_name = "N", value_parser = parse_answer_range, help_heading = "Other questions")]
    cubes: Option<[u64; 2]>,
    /// Shade N pieces, and ask what fraction is shaded
    #[arg(long, value_name = "N", value_parser = parse_answer_range, conflicts_with = "choices", help_heading = "Other questions")]
    shaded: Option<[u64; 2]>,
    /// How many puzzles to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_COUNT))]
    count: usize,
    /// Order the puzzles from easy to hard, with answers spread over the range
    #[arg(long)]
    graded: bool,
    /// Offer N numbers to choose from: the answer, and mistakes that pupils make
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(2..=Lesson::MAX_CHOICES as u64))]
    choices: Option<usize>,
    /// The worksheet's heading
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The question above each puzzle, in any language; the puzzles count the shape that it names
    #[arg(long, value_name = "TEXT")]
    question: Option<String>,
    /// The same seed gives the same puzzles [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the files into this folder
    #[arg(short, long, value_name = "FOLDER", value_parser = crate::cli::options::folder(), value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// Print one line of JSON for each puzzle, even on a terminal
    #[arg(long)]
    json: bool,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let named =
        |name: String| Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("no such kind");
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(named)
}

fn parse_answer_range(text: &str) -> Result<[u64; 2], &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let range = least.trim().parse().ok().zip(most.trim().parse().ok()).filter(|(least, most)| least <= most);
    range.map(Into::into).ok_or("give a number, or a rising range such as 5..30")
}

impl MakeArgs {
    fn lesson(&self) -> Lesson {
        let wanted = [
            (Shape::Square, self.squares),
            (Shape::Rectangle, self.rectangles),
            (Shape::Triangle, self.triangles),
            (Shape::Line, self.lines),
            (Shape::Segment, self.segments),
            (Shape::Angle, self.angles),
            (Shape::Corner, self.corners),
            (Shape::Region, self.regions),
            (Shape::Path, self.paths),
            (Shape::Cube, self.cubes),
            (Shape::Shaded, self.shaded),
        ];
        let mut wanted = wanted.into_iter().filter_map(|(shape, answers)| Some((shape, answers?)));
        let (shape, answers) = wanted.next().unzip();
        let mut lesson = Lesson { more_shapes: wanted.collect(), ..Lesson::default() };
        (lesson.order.answer, lesson.up_to) = answers.map(|[least, most]| (least, most)).unzip();
        lesson.order.shape = shape;
        lesson.order.seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        lesson.order.kind = self.kind.first().copied();
        lesson.more_kinds = self.kind.iter().skip(1).copied().collect();
        lesson.graded = self.graded.then_some(self.count);
        lesson.choices = self.choices.unwrap_or(0);
        lesson.title.clone_from(&self.title);
        lesson.question.clone_from(&self.question);
        lesson
    }
}

pub fn run(args: &MakeArgs) -> Result<Exit, String> {
    let lesson = args.lesson();
    let puzzles = lesson.puzzles().map_err(|error| error.to_string())?;
    let query = args.question.as_deref().map(Query::parse).filter(|query| !query.is_understood());
    if let Some(query) = query {
        let counted = query
            .kind()
            .or(lesson.order.shape)
            .map_or("squares or triangles, as each figure suits", Shape::name);
        terminal::warn(&format!(
            "not every word of --question was understood; check that it asks for all the {counted}"
        ));
    }
    files::finish_writes_on_interrupt();
    let wants_json = args.json || !io::stdout().is_terminal();
    let (set, mut made, mut printed) = (OutputSet::new(&args.out, &lesson), Vec::new(), Ok(()));
    for (number, puzzle) in (1..).zip(puzzles.take(args.count)) {
        let line = set.write(number, &puzzle)?;
        printed = printed.and_then(|()| match wants_json {
            true => print_json(&line),
            false => terminal::print(&[summary(&set.path(number, "png"), &puzzle)]),
        });
        made.push(puzzle);
    }
    if !made.is_empty() {
        let path = set.store(&set.worksheet(), Format::Html, lesson.worksheet(&made).as_bytes())?;
        let puzzles = if made.len() == 1 { "puzzle" } else { "puzzles" };
        terminal::inform(&format!(
            "{} {puzzles} from --seed {}; to print: {path}",
            made.len(),
            lesson.order.seed
        ));
    }
    if made.len() < args.count {
        let found = if made.is_empty() { "no puzzle" } else { "no further puzzle" };
        let near = if made.is_empty() { lesson.near_answers() } else { Vec::new() };
        let near: Vec<_> = near.iter().map(u64::to_string).collect();
        let answer = if near.is_empty() { "another answer".to_owned() } else { near.join(" or ") };
        terminal::warn(&format!(
            "{found} with that answer was found: try {answer}, or another --kind or --seed"
        ));
    }
    finish(printed, if made.len() < args.count { Exit::NothingFound } else { Exit::Answered })
}

/// One line about a puzzle, such as `quiz/puzzle-01.png  How many squares? 14`.
fn summary(picture: &Path, puzzle: &Made) -> String {
    let answer = puzzle.counts.get(puzzle.shape).map(Tally::amount).unwrap_or_default();
    format!("{}  {} {answer}", text::path_name(picture), puzzle.question())
}

/// The files of one run. If the folder holds a different set, the new names get a number, as in `puzzle2-01.png`.
struct OutputSet<'a> {
    folder: &'a Path,
    suffix: String,
    seed: u64,
    answer_files: AnswerFiles,
    /// The options take the place of an input, so that only a run with the same options replaces these files.
    identity: [InputIdentity; 1],
}

impl<'a> OutputSet<'a> {
    fn new(folder: &'a Path, lesson: &Lesson) -> Self {
        let mut set = Self {
            folder,
            suffix: String::new(),
            seed: lesson.order.seed,
            answer_files: AnswerFiles::new("make", []),
            identity: [InputIdentity::new(describe_options(lesson).as_ref(), None)],
        };
        let mut number = 1_u64;
        while !set.has_free_names() {
            number += 1;
            set.suffix = number.to_string();
        }
        set
    }

    /// Whether the worksheet and the first puzzle can be written under their present names.
    fn has_free_names(&self) -> bool {
        let is_free =
            |path: PathBuf, format| self.answer_files.reason_to_keep(&self.identity, &path, format).is_none();
        is_free(self.worksheet(), Format::Html) && is_free(self.path(1, "png"), Format::Png)
    }

    fn worksheet(&self) -> PathBuf {
        self.folder.join(format!("worksheet{}.html", self.suffix))
    }

    fn path(&self, number: usize, ending: &str) -> PathBuf {
        self.folder.join(format!("puzzle{}-{number:02}.{ending}", self.suffix))
    }

    /// Writes a puzzle's files, and gives its line of JSON.
    fn write(&self, number: usize, puzzle: &Made) -> Result<Value, String> {
        let store = |ending, format, bytes: &[u8]| self.store(&self.path(number, ending), format, bytes);
        let mut line = made_json(puzzle, number, self.seed);
        line["question"] = store("png", Format::Png, &puzzle.png)?.into();
        line["svg"] = store("svg", Format::Svg, puzzle.svg.as_bytes())?.into();
        line["figure"] = store("figure.json", Format::Json, puzzle.figure_file.as_bytes())?.into();
        line["answer"] = store("answer.png", Format::Png, &puzzle.key)?.into();
        line["worksheet"] = text::path_name(&self.worksheet()).into();
        Ok(line)
    }

    fn store(&self, path: &Path, format: Format, bytes: &[u8]) -> Result<String, String> {
        let stored =
            self.answer_files.store_with(&self.identity, path, format, |file| file.write_all(bytes))?;
        stored.warning.iter().for_each(|warning| terminal::warn(warning));
        Ok(stored.path)
    }
}

/// The options that decide which puzzles are made. File stamps hold a checksum of this text, so it must not change.
fn describe_options(lesson: &Lesson) -> String {
    let Lesson { order, more_kinds, up_to, graded, more_shapes, question, .. } = lesson;
    let (kind, shape) = (order.kind.map_or("", Kind::name), order.shape.map_or("", Shape::name));
    let mut text = format!("{kind} {shape} {} {}", order.answer.unwrap_or(0), order.seed);
    if !more_kinds.is_empty() || *up_to != order.answer || graded.is_some() {
        text += &format!(" {more_kinds:?} {up_to:?} {graded:?}");
    }
    if order.shape.is_none()
        && let Some(asked) = question.as_deref().and_then(Shape::asked_in)
    {
        text += &format!(" {}", asked.name());
    }
    for more in more_shapes {
        text += &format!(" {more:?}");
    }
    text
}
