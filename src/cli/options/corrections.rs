//! The main command's options that correct a misread figure, or change its entry in the answer key.

use std::collections::BTreeSet;

use crate::{Answer, Edit, Point, Segment};
use clap::{ArgMatches, Args};

use super::coordinates::{parse_point, parse_segment};
use super::edits::{self, EditOption};

const HEADING: &str = "Fix a misread (on a worksheet, put the figure's number first, as in --flip 3:1)";

#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct CorrectionArgs {
    /// Give the other answer to question N, as printed with an unsure count
    #[arg(long, value_name = "N", value_parser = |text: &str| ForFigure::parse(text, parse_doubt_number))]
    flip: Vec<ForFigure<usize>>,
    /// Draw a line that was missed; each end snaps to a nearby corner or line
    #[arg(long, value_name = "X1,Y1,X2,Y2", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| ForFigure::parse(text, parse_segment))]
    add: Vec<ForFigure<Segment>>,
    /// Remove the line nearest to this point, from one corner to the next
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| ForFigure::parse(text, parse_point))]
    drop: Vec<ForFigure<Point>>,
    /// Add a dot that was missed in a puzzle made of dots
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    #[arg(value_parser = |text: &str| ForFigure::parse(text, parse_point))]
    dot: Vec<ForFigure<Point>>,
    /// Say that you have checked the lines and they are right; any doubts become notes
    #[arg(long)]
    checked: bool,
    /// Leave figure N out of the key and the report
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_figure_number)]
    skip: Vec<usize>,
    /// Put figure N back into the key, if it was saved as left out
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = parse_figure_number)]
    unskip: Vec<usize>,
    /// Give figure N this number in the key
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| ForFigure::parse(text, parse_text))]
    number: Vec<ForFigure<String>>,
    /// Ask figure N its own question
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| ForFigure::parse(text, parse_text))]
    question: Vec<ForFigure<String>>,
    /// Put your own answer for figure N in the key, marked as entered by hand
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| ForFigure::parse(text, parse_text))]
    answer: Vec<ForFigure<String>>,
    /// Save these corrections in photo.jpg.corrections.json, so that later runs apply them
    #[arg(long)]
    pub save_corrections: bool,
    /// Ignore saved corrections
    #[arg(long, conflicts_with = "save_corrections")]
    pub no_corrections: bool,
    /// The values of `flip`, `add`, `drop` and `dot`, in the order in which they are applied.
    #[arg(skip)]
    edits: Vec<ForFigure<EditOption>>,
}

/// An option's value, and the figure that it names, as in `3:410,220`.
#[derive(Clone)]
struct ForFigure<T> {
    /// The figure's number, from 1. Without one, the option is for the first figure.
    figure: Option<usize>,
    value: T,
}

impl<T: Clone> ForFigure<T> {
    fn parse(text: &str, parse_value: fn(&str) -> Result<T, &'static str>) -> Result<Self, &'static str> {
        let numbered = text.split_once(':').filter(|(prefix, _)| !prefix.contains(char::is_alphabetic));
        Ok(match numbered {
            Some((prefix, rest)) => {
                Self { figure: Some(parse_figure_number(prefix)?), value: parse_value(rest)? }
            }
            None => Self { figure: None, value: parse_value(text)? },
        })
    }

    fn to_edit(&self, flag: &'static str, edit: fn(T) -> Edit) -> ForFigure<EditOption> {
        ForFigure { figure: self.figure, value: EditOption { flag, edit: edit(self.value.clone()) } }
    }
}

/// The values of those `options` that are for one `figure`.
fn values_for<T: Clone>(options: &[ForFigure<T>], figure: usize) -> impl Iterator<Item = T> {
    let own = options.iter().filter(move |option| option.figure.unwrap_or(1) == figure);
    own.map(|option| option.value.clone())
}

impl CorrectionArgs {
    /// Orders the edits as on the command line, so that a doubt's number means what it did when it was printed.
    ///
    /// Between two flips, lines are dropped before any are added, so that a drop never removes part of a new line.
    pub fn order_edits(&mut self, matches: &ArgMatches) {
        let flips = self.flip.iter().map(|option| option.to_edit("--flip", Edit::Flip));
        let drops = self.drop.iter().map(|option| option.to_edit("--drop", Edit::Drop));
        let lines = self.add.iter().map(|option| option.to_edit("--add", Edit::Add));
        let dots = self.dot.iter().map(|option| option.to_edit("--dot", Edit::AddDot));

        let positions_of = |name| matches.indices_of(name).into_iter().flatten();
        let positions = ["flip", "drop", "add", "dot"].into_iter().flat_map(positions_of);
        let mut edits: Vec<_> = positions.zip(flips.chain(drops).chain(lines).chain(dots)).collect();
        let flips_up_to = |position: usize| positions_of("flip").filter(|&flip| flip <= position).count();
        edits.sort_by_cached_key(|&(position, _)| flips_up_to(position));
        self.edits = edits.into_iter().map(|(_, edit)| edit).collect();
    }

    /// The options that edit the lines of one `figure`, as they are typed.
    pub fn typed_edits(&self, figure: usize) -> Vec<String> {
        values_for(&self.edits, figure).map(|edit| edit.to_string()).collect()
    }

    /// All the corrections to one `figure`, or to every figure, as text that tells different corrections apart.
    pub fn describe(&self, figure: Option<usize>) -> Vec<String> {
        let figures: BTreeSet<usize> = match figure {
            Some(figure) => [figure].into(),
            None => self.figures().map(|figure| figure.unwrap_or(1)).collect(),
        };
        let mut described = Vec::new();
        for figure in figures {
            let mut options = self.typed_edits(figure);
            for (flag, texts) in
                [("--number", &self.number), ("--question", &self.question), ("--answer", &self.answer)]
            {
                options.extend(values_for(texts, figure).map(|text| format!("{flag} {text}")));
            }
            for (flag, numbers) in [("--skip", &self.skip), ("--unskip", &self.unskip)] {
                if numbers.contains(&figure) {
                    options.push(flag.to_owned());
                }
            }
            described.extend(options.iter().map(|option| format!("{figure}:{option}")));
        }
        if self.checked {
            described.push("--checked".to_owned());
        }
        described
    }

    /// The corrections that would be lost if the answer files were replaced. Saved ones can be applied again.
    pub fn unsaved(&self, figure: Option<usize>) -> Vec<String> {
        if self.save_corrections { Vec::new() } else { self.describe(figure) }
    }

    pub fn names_a_figure(&self) -> bool {
        self.figures().any(|figure| figure.is_some())
    }

    /// Applies one `figure`'s corrections to its answer, except for the edits that are `already_applied`.
    pub fn apply(
        &self,
        mut answer: Answer,
        figure: usize,
        already_applied: &[String],
    ) -> Result<Answer, String> {
        let mut entry = answer.entry().clone();
        let fields = [
            (&mut entry.number, &self.number),
            (&mut entry.question, &self.question),
            (&mut entry.answer, &self.answer),
        ];
        for (field, texts) in fields {
            if let Some(text) = values_for(texts, figure).last() {
                *field = Some(text).filter(|text| !text.is_empty());
            }
        }
        let stays_skipped = entry.is_skipped && !self.unskip.contains(&figure);
        entry.is_skipped = stays_skipped || self.skip.contains(&figure);
        if entry != *answer.entry() {
            answer = answer.with_entry(entry);
        }

        let is_new = |edit: &EditOption| !already_applied.contains(&edit.to_string());
        let answer = edits::apply(answer, values_for(&self.edits, figure).filter(is_new))?;
        Ok(if self.checked { answer.checked() } else { answer })
    }

    /// Refuses a correction that names no figure, if the input has several.
    pub fn check_figures_are_named(&self, figure_count: usize) -> Result<(), String> {
        if figure_count > 1 && self.figures().any(|figure| figure.is_none()) {
            let advice = "say which one to correct, as in --flip 3:1 or --drop 3:410,220";
            return Err(format!("there are several figures: {advice}"));
        }
        Ok(())
    }

    /// Refuses a correction to a figure that the input does not have.
    pub fn check_figures_exist(&self, figure_count: usize) -> Result<(), String> {
        match self.figures().flatten().find(|&figure| figure > figure_count) {
            Some(figure) => {
                Err(format!("there is no figure {figure} to correct: the last is {figure_count}"))
            }
            None => Ok(()),
        }
    }

    /// Whether lines or dots are added to the first figure. That also works on a picture in which none is found.
    pub fn draws(&self) -> bool {
        values_for(&self.edits, 1).any(|option| matches!(option.edit, Edit::Add(_) | Edit::AddDot(_)))
    }

    /// The figure that each option names, if it names one.
    fn figures(&self) -> impl Iterator<Item = Option<usize>> {
        let edited = self.edits.iter().map(|option| option.figure);
        let texts = [&self.number, &self.question, &self.answer].into_iter().flatten();
        let skipped = self.skip.iter().chain(&self.unskip).copied().map(Some);
        edited.chain(texts.map(|option| option.figure)).chain(skipped)
    }
}

fn parse_figure_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().ok().filter(|&figure| figure > 0).ok_or("give the figure's number, from 1")
}

fn parse_text(text: &str) -> Result<String, &'static str> {
    Ok(text.trim().to_owned())
}

fn parse_doubt_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "give a doubt's number, such as 1")
}
