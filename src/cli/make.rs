//! `gridcount make`: new puzzles, their keys, and a worksheet of them all.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, ValueHint};
use gridcount::Shape;
use gridcount::make::{Kind, Made, Order, puzzles, worksheet};
use serde_json::{Map, Value, json};

use super::answer_files::{AnswerFiles, Source};
use super::numbers::{finish, print_json};
use super::stamp::Format;
use super::{Exit, files, output, text};

/// The most puzzles in a set, which take a minute or two.
const MAX_COUNT: u64 = 200;

const EXAMPLES: &str = "\
Each puzzle gets a line of JSON, and the files puzzle-01.png, .svg, .figure.json and .answer.png.
worksheet.html has them all, and their key.

Examples:
  gridcount make --count 12 -o quiz                      some of each kind
  gridcount make --kind offset --squares 40 -o quiz
  gridcount make --kind matches --triangles 13 --seed 7 -o quiz";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MakeArgs {
    /// The kind of figure [default: each in turn]
    #[arg(long, value_parser = kinds())]
    kind: Option<Kind>,
    /// Make puzzles that have N squares
    #[arg(long, value_name = "N", group = "answer")]
    squares: Option<u64>,
    /// Make puzzles that have N rectangles, squares included
    #[arg(long, value_name = "N", group = "answer")]
    rectangles: Option<u64>,
    /// Make puzzles that have N triangles
    #[arg(long, value_name = "N", group = "answer")]
    triangles: Option<u64>,
    /// How many puzzles to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_COUNT))]
    count: usize,
    /// The same seed gives the same puzzles [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the files into this folder
    #[arg(short, long, value_name = "FOLDER", value_parser = crate::cli::files::folder(), value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// This command always prints JSON, but scripts may pass the flag to every command
    #[arg(long, hide = true)]
    json: bool,
}

fn kinds() -> impl TypedValueParser<Value = Kind> {
    let named =
        |name: String| Kind::ALL.iter().copied().find(|kind| kind.name() == name).ok_or("no such kind");
    PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(named)
}

impl MakeArgs {
    fn order(&self) -> Order {
        let wanted = [
            (Shape::Square, self.squares),
            (Shape::Rectangle, self.rectangles),
            (Shape::Triangle, self.triangles),
        ];
        let mut order = Order::default();
        (order.shape, order.answer) =
            wanted.into_iter().find_map(|(shape, answer)| Some((shape, answer?))).unzip();
        (order.kind, order.seed) = (self.kind, self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)));
        order
    }
}

pub fn run(args: &MakeArgs) -> Result<Exit, String> {
    let order = args.order();
    let puzzles = puzzles(order).map_err(|error| error.to_string())?;
    files::finish_writes_on_interrupt();
    let (set, mut made, mut printed) = (Set::new(&args.out, order), Vec::new(), Ok(()));
    for (number, puzzle) in (1..).zip(puzzles.take(args.count)) {
        let line = set.write(number, &puzzle)?;
        printed = printed.and_then(|()| print_json(&line));
        made.push(puzzle);
    }
    if !made.is_empty() {
        let path = set.store(&set.worksheet(), Format::Html, worksheet(&made).as_bytes())?;
        let puzzles = if made.len() == 1 { "puzzle" } else { "puzzles" };
        output::say(&format!("{} {puzzles} from --seed {}; to print: {path}", made.len(), order.seed));
    }
    if made.len() < args.count {
        let found = if made.is_empty() { "no puzzle" } else { "no further puzzle" };
        output::complain(&format!(
            "{found} with that answer was found: try another answer, --kind or --seed"
        ));
    }
    finish(printed, if made.len() < args.count { Exit::NothingFound } else { Exit::Answered })
}

/// The files of one order. Each further order in a folder has a number in its names, as in `puzzle2-01.png`.
struct Set<'a> {
    folder: &'a Path,
    suffix: String,
    seed: u64,
    answer_files: AnswerFiles,
    /// The order stands in for an input, so that only the same order replaces these files.
    source: [Source; 1],
}

impl<'a> Set<'a> {
    fn new(folder: &'a Path, order: Order) -> Self {
        let (kind, shape) = (order.kind.map_or("", Kind::name), order.shape.map_or("", Shape::name));
        let name = format!("{kind} {shape} {} {}", order.answer.unwrap_or(0), order.seed);
        let source = [Source::new(name.as_ref(), None)];
        let mut set = Self {
            folder,
            suffix: String::new(),
            seed: order.seed,
            answer_files: AnswerFiles::new("make", []),
            source,
        };
        for number in 2_u64.. {
            let firsts = [(set.worksheet(), Format::Html), (set.path(1, "png"), Format::Png)];
            if firsts
                .iter()
                .all(|(path, format)| set.answer_files.claim(&set.source, path, *format, None).is_none())
            {
                break;
            }
            set.suffix = number.to_string();
        }
        set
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
        let tallies = puzzle.counts.tallies().iter();
        let counts =
            tallies.filter_map(|tally| Some((tally.shape()?.name().to_owned(), tally.total().into())));
        Ok(json!({
            "number": number,
            "kind": puzzle.kind.name(),
            "shape": puzzle.shape.name(),
            "counts": Map::from_iter(counts),
            "seed": self.seed,
            "question": store("png", Format::Png, &puzzle.png)?,
            "svg": store("svg", Format::Svg, puzzle.svg.as_bytes())?,
            "figure": store("figure.json", Format::Json, puzzle.figure_file.as_bytes())?,
            "answer": store("answer.png", Format::Png, &puzzle.key)?,
            "worksheet": text::name(&self.worksheet()),
        }))
    }

    fn store(&self, path: &Path, format: Format, bytes: &[u8]) -> Result<String, String> {
        let stored = self
            .answer_files
            .store_with(&self.source, path, format, Some(bytes), |file| file.write_all(bytes))?;
        stored.warning.iter().for_each(|warning| output::complain(warning));
        Ok(stored.path)
    }
}
