//! The command line of `gridcount matches`.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{ArgGroup, Args, ValueHint, value_parser};
use gridcount::matches::{Change, Task};
use gridcount::numbers::Limits;
use gridcount::{Crop, Edit, Point, Segment, Shape};

use crate::cli::options::{MILLION, crop, mending};

const EXAMPLES: &str = "\
A match is one unit side of a square or triangular lattice. Shapes of every size count.

Examples:
  gridcount matches photo.jpg --remove 2 --squares 2     also writes photo.answer.png
  gridcount matches photo.jpg --move 4 --triangles 3
  gridcount matches grid.txt --fewest                    the fewest that spoil every square";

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
    /// Put K of the matches in empty places
    #[arg(long, value_name = "K", group = "change", requires = "leave", help_heading = "The puzzle")]
    r#move: Option<usize>,
    /// Take away as few as will do; by default, to leave no shape
    #[arg(long, group = "change", help_heading = "The puzzle")]
    fewest: bool,
    /// Leave just N squares
    #[arg(long, value_name = "N", group = "leave", help_heading = "The puzzle")]
    squares: Option<usize>,
    /// Leave just N triangles
    #[arg(long, value_name = "N", group = "leave", help_heading = "The puzzle")]
    triangles: Option<usize>,
    /// Allow matches that are part of no shape
    #[arg(long, help_heading = "The puzzle")]
    loose: bool,

    /// Read only this part of the picture, in pixels from its top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop::parse, help_heading = "Mending")]
    pub crop: Option<Crop>,
    /// Take each match that was found as N in a row
    #[arg(long, value_name = "N", default_value_t = 1, help_heading = "Mending")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    split: usize,
    /// Draw a side that was missed, as --add does in counting
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = mending::side, allow_hyphen_values = true, help_heading = "Mending")]
    draw: Vec<Segment>,
    /// Remove the nearest side, from one corner to the next
    #[arg(long, value_name = "X,Y", value_parser = mending::point, allow_hyphen_values = true, help_heading = "Mending")]
    drop: Vec<Point>,
    /// Take doubt N the other way
    #[arg(long, value_name = "N", help_heading = "Mending")]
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
    /// Cut the search short after this many million steps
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
        (task.loose, task.split) = (self.loose, self.split);
        task
    }

    /// How many solutions are printed.
    pub fn limit(&self) -> usize {
        self.limit.unwrap_or(if self.json { 1000 } else { 10 })
    }

    /// The picture shows a solution even if none is printed.
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.listed, limits.steps) = (self.limit().max(1), self.effort.saturating_mul(MILLION));
        limits
    }

    /// Each correction, and its flag.
    pub fn edits(&self) -> impl Iterator<Item = (&'static str, Edit)> {
        mending::edits(&self.flip, &self.drop, ("--draw", &self.draw))
    }
}
