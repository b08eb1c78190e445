//! The command lines of the number puzzles.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::Crop;
use crate::numbers::{Goal, Limits};
use crate::results::MagicResult;
use clap::{Args, Subcommand, ValueHint, value_parser};

use crate::cli::options::{MILLION, crop, thread_count};

const MAGIC_EXAMPLES: &str = "\
Examples:
  gridcount magic photo.jpg                        also writes photo.answer.png
  gridcount magic square.txt --normal              the cells are 1 to n², once each
  gridcount magic square.txt --where 'a1 < b2'     a1 is the top left cell; b2 is row 2, column 2";

const SOLVE_EXAMPLES: &str = "\
Values may use + - * / ^ mod, brackets, decimals, percentages, abs(x), min(…), max(…),
gcd(…), lcm(…), digitsum(x) and reverse(x). Conditions are = != < <= > >=, ranges
(x, y in 1..9), sets (x in {2, 3, 5}), distinct(…), prime(x), square(x) and cube(x),
joined by and, or and not. Put each rule in quotes.

Examples:
  gridcount solve 'a, b, c in 1..30' 'a < b' 'a^2 + b^2 = c^2'
  gridcount solve 's, w, l in 10..99' 'w <= l' 'l = 2*s' 's*s = 38% * w*l'
  gridcount solve 'n > 1' 'n mod 7 = 3' 'prime(n) and prime(reverse(n))' --minimize n
  gridcount solve --words 'SEND + MORE = MONEY'";

/// Spells the hyphen that starts a rule such as `-5 < x` as a minus sign, so that it is not taken for an option.
pub fn escape_leading_minus(mut args: Vec<OsString>) -> Vec<OsString> {
    if args.get(1).is_some_and(|command| command == "solve") {
        for arg in &mut args {
            let rest = arg.to_str().and_then(|arg| arg.strip_prefix('-')).unwrap_or_default();
            let looks_like_rule = rest.contains(['=', '<', '>', '≤', '≥', '≠']) || rest.contains(" in ");
            let is_option_with_value = rest.starts_with('-') || rest.starts_with("f=");
            if looks_like_rule && !is_option_with_value {
                *arg = format!("−{rest}").into();
            }
        }
    }
    args
}

#[derive(Subcommand)]
pub enum PuzzleCommand {
    /// Read the numbers in the cells of a grid
    Numbers(NumbersArgs),
    /// Complete a magic square, from a picture or from text
    #[command(after_help = MAGIC_EXAMPLES)]
    Magic(MagicArgs),
    /// Find every whole-number solution of some rules
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve(SolveArgs),
}

#[derive(Args)]
pub struct NumbersArgs {
    /// A picture, a folder of pictures, or - for standard input
    #[arg(required = true, value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub inputs: Vec<PathBuf>,
    /// Print one line of JSON for each input
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print the grid as CSV; with several inputs, each row starts with its file, status and number
    #[arg(long)]
    pub csv: bool,
    /// Read only this part of the picture, in pixels from its top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop::parse)]
    pub crop: Option<Crop>,
    /// Use this many threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = thread_count())]
    pub jobs: Option<usize>,
    /// This command writes no picture, but scripts may pass the flag to every command
    #[arg(long, hide = true)]
    no_image: bool,
}

#[derive(Args)]
pub struct MagicArgs {
    /// A picture, a text file with a dot for each blank, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    pub input: PathBuf,
    /// Add a rule over `sum` and the cells a1, a2, …; see `gridcount solve --help`
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true)]
    pub rules: Vec<String>,
    /// The sum of each line
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub sum: Option<i64>,
    /// The cells are 1 to n², once each
    #[arg(long)]
    pub normal: bool,
    /// No two cells are equal
    #[arg(long)]
    pub distinct: bool,
    /// In a typed grid, one letter stands for one value, and rules may use it
    #[arg(long)]
    pub letters: bool,
    /// Only the rows and columns share the sum
    #[arg(long)]
    pub no_diagonals: bool,
    /// Read only this part of the picture, in pixels from its top left
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop::parse)]
    pub crop: Option<Crop>,
    /// Write the answer picture into this folder, not beside the input
    #[arg(short, long, value_name = "FOLDER", value_parser = crate::cli::options::folder(), value_hint = ValueHint::DirPath)]
    pub out: Option<PathBuf>,
    /// Do not write photo.answer.png
    #[arg(long)]
    pub no_image: bool,
    /// The question in words that `gridcount --ask` has passed on
    #[arg(long, hide = true)]
    pub asked: Option<String>,
    /// List at most this many solutions; the rest are still counted
    #[arg(long, value_name = "N", default_value_t = MagicResult::DEFAULT_LIMIT)]
    pub limit: usize,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    /// A rule, such as 'x in 1..9' or '2*x + 1 = y'
    #[arg(value_name = "RULE", required_unless_present = "file")]
    pub rules: Vec<String>,
    /// Read rules from this file, one on each line, or from standard input for -
    #[arg(short, long, value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Each capital letter is a different digit, as in 'SEND + MORE = MONEY'
    #[arg(long)]
    pub words: bool,
    /// List at most this many solutions; the rest are still counted
    #[arg(long, value_name = "N", default_value_t = 1000)]
    pub limit: usize,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct SearchArgs {
    /// Keep only the solutions in which this is least
    #[arg(
        long,
        alias = "minimise",
        value_name = "EXPR",
        allow_hyphen_values = true,
        conflicts_with = "maximize"
    )]
    minimize: Option<String>,
    /// Keep only the solutions in which this is greatest
    #[arg(long, alias = "maximise", value_name = "EXPR", allow_hyphen_values = true)]
    maximize: Option<String>,
    /// Give up after this many million steps
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps / MILLION)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    effort: u64,
    /// Print one line of JSON
    #[arg(long)]
    pub json: bool,
}

impl SearchArgs {
    pub fn goal(&self) -> Option<Goal> {
        self.minimize.clone().map(Goal::Minimize).or(self.maximize.clone().map(Goal::Maximize))
    }

    pub fn limits(&self, listed: usize) -> Limits {
        let mut limits = Limits::default();
        limits.listed = listed;
        limits.steps = self.effort.saturating_mul(MILLION);
        limits
    }
}
