//! The command line of `gridcount matches`.

use std::path::PathBuf;

use crate::matches::{Change, Task};
use crate::numbers::Limits;
use crate::results::MatchResult;
use crate::{Crop, Edit, Point, Segment, Shape};
use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args, ValueHint, value_parser};

use crate::cli::options::coordinates::{parse_point, parse_segment};
use crate::cli::options::edits::EditOption;
use crate::cli::options::{MILLION, crop};

const EXAMPLES: &str = "\
The matches must lie on a grid of squares or triangles. Shapes of every size count.

Examples:
  gridcount matches photo.jpg --remove 2 --squares 2     also writes photo.answer.png
  gridcount matches photo.jpg --move 4 --triangles 3
  gridcount matches grid.txt --fewest                    remove the fewest that leave no square";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group(ArgGroup::new("change").required(true)), group(ArgGroup::new("leave")))]
pub struct MatchArgs {
    /// A picture, a typed grid, a figure file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: PathBuf,

    /// Take K matches away
    #[arg(long, value_name = "K", group = "change", requires = "leave", help_heading = "The puzzle")]
    remove: Option<usize>,
    /// Put K more matches in empty places
    #[arg(long, value_name = "K", group = "change", requires = "leave", help_heading = "The puzzle")]
    add: Option<usize>,
    /// Move K matches to empty places
    #[arg(long, value_name = "K", group = "change", requires = "leave", help_heading = "The puzzle")]
    r#move: Option<usize>,
    /// Take away as few matches as possible; by default, to leave no shape
    #[arg(long, group = "change", help_heading = "The puzzle")]
    fewest: bool,
    /// Leave exactly N squares
    #[arg(long, value_name = "N", group = "leave", help_heading = "The puzzle")]
    squares: Option<usize>,
    /// Leave exactly N triangles
    #[arg(long, value_name = "N", group = "leave", help_heading = "The puzzle")]
    triangles: Option<usize>,
    /// Allow matches that are part of no shape
    #[arg(long, help_heading = "The puzzle")]
    loose: bool,

    /// Read only this part of the picture, in pixels from its top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop::parse, help_heading = "Fix a misread")]
    pub crop: Option<Crop>,
    /// Treat each match that was found as N matches in a row
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Fix a misread")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    split: usize,
    /// Draw a match that was missed
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = parse_segment, allow_hyphen_values = true, help_heading = "Fix a misread")]
    draw: Vec<Segment>,
    /// Remove the line nearest to this point, from one corner to the next
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true, help_heading = "Fix a misread")]
    drop: Vec<Point>,
    /// Give the other answer to question N, as printed with an unsure result
    #[arg(long, value_name = "N", help_heading = "Fix a misread")]
    flip: Vec<usize>,

    /// The question in words that `gridcount --ask` has passed on
    #[arg(long, hide = true)]
    pub asked: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
    /// Write the answer picture into this folder, not beside the input
    #[arg(short, long, value_name = "FOLDER", value_parser = crate::cli::options::folder(), value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// Do not write photo.answer.png
    #[arg(long)]
    pub no_image: bool,
    /// List and draw at most this many solutions; the rest are still counted [default: 10, or 1000 in JSON]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Give up after this many million steps
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps / MILLION)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    effort: u64,
}

impl MatchArgs {
    pub fn task(&self) -> Task {
        let change =
            self.remove.map(Change::Remove).or(self.add.map(Change::Add)).or(self.r#move.map(Change::Move));
        let leave = self.squares.or(self.triangles).unwrap_or(0);
        let mut task = Task::new(change.unwrap_or(Change::RemoveFewest), leave);
        task.shape = self.squares.map(|_| Shape::Square).or(self.triangles.map(|_| Shape::Triangle));
        task.loose = self.loose;
        task.split = self.split;
        task
    }

    /// How many solutions are printed.
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or(if self.json { MatchResult::DEFAULT_LIMIT } else { 10 })
    }

    /// The search's limits. It keeps at least one solution, for the picture, even if none is printed.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.listed = self.limit().max(1);
        limits.steps = self.effort.saturating_mul(MILLION);
        limits
    }

    /// The corrections. Lines are drawn last, so that a drop never removes part of a new one.
    pub fn edits(&self) -> impl Iterator<Item = EditOption> {
        let flips = self.flip.iter().map(|&number| EditOption { flag: "--flip", edit: Edit::Flip(number) });
        let drops = self.drop.iter().map(|&point| EditOption { flag: "--drop", edit: Edit::Drop(point) });
        let lines = self.draw.iter().map(|&line| EditOption { flag: "--draw", edit: Edit::Add(line) });
        flips.chain(drops).chain(lines)
    }
}
