//! The options that correct a reading.

use clap::{ArgMatches, Args};
use gridcount::{Answer, Concern, Edit, MendError, Point, Segment};

use crate::cli::text::numbers;

const HEADING: &str = "Corrections (on a page, N: before a value names the figure, as in --flip 3:1)";

#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub struct Mending {
    /// Draw a side; each end snaps to a corner or line that is near
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = |text: &str| Aimed::parse(text, side), allow_hyphen_values = true)]
    add: Vec<Aimed<Segment>>,
    /// Remove the nearest side, from one corner to the next
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| Aimed::parse(text, point), allow_hyphen_values = true)]
    drop: Vec<Aimed<Point>>,
    /// Add a dot to a figure of dots
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| Aimed::parse(text, point), allow_hyphen_values = true)]
    dot: Vec<Aimed<Point>>,
    /// Give the other answer to doubt N
    #[arg(long, value_name = "N", value_parser = |text: &str| Aimed::parse(text, doubt))]
    flip: Vec<Aimed<usize>>,
    /// You have looked and the figure is right: its doubts become notes
    #[arg(long)]
    checked: bool,
    /// Leave figure N out of the key and the report
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = figure)]
    skip: Vec<usize>,
    /// Take figure N back into the key, if it was saved as left out
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = figure)]
    unskip: Vec<usize>,
    /// Give a figure this number in the key
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| Aimed::parse(text, words))]
    number: Vec<Aimed<String>>,
    /// Ask a figure its own question
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| Aimed::parse(text, words))]
    question: Vec<Aimed<String>>,
    /// Put your own answer in the key, marked as entered by hand
    #[arg(long, value_name = "N:TEXT", value_parser = |text: &str| Aimed::parse(text, words))]
    answer: Vec<Aimed<String>>,
    /// Keep these corrections in photo.jpg.corrections.json, which later runs apply
    #[arg(long)]
    pub save_corrections: bool,
    /// Do not apply saved corrections
    #[arg(long, conflicts_with = "save_corrections")]
    pub no_corrections: bool,
    /// The options that change lines, in the order in which they are applied.
    #[arg(skip)]
    edits: Vec<Aimed<(&'static str, Edit)>>,
}

/// An option's value, and the figure that it names, if any.
#[derive(Clone)]
struct Aimed<T>(Option<usize>, T);

impl<T: Clone> Aimed<T> {
    fn parse(text: &str, value: fn(&str) -> Result<T, &'static str>) -> Result<Self, &'static str> {
        match text.split_once(':').filter(|(start, _)| !start.contains(char::is_alphabetic)) {
            Some((start, rest)) => Ok(Self(Some(figure(start)?), value(rest)?)),
            None => Ok(Self(None, value(text)?)),
        }
    }

    fn of(all: &[Self], figure: usize) -> impl Iterator<Item = T> {
        all.iter().filter(move |aimed| aimed.0.unwrap_or(1) == figure).map(|aimed| aimed.1.clone())
    }
}

impl Mending {
    /// Puts the edits in the order of the command line, so that a doubt's number means what it did when it was printed.
    /// Between two flips, sides are added last, so that a drop never takes a part of one.
    pub fn put_in_order(&mut self, matches: &ArgMatches) {
        let places = |name| matches.indices_of(name).into_iter().flatten();
        let flips = self.flip.iter().map(|aimed| Aimed(aimed.0, ("--flip", Edit::Flip(aimed.1))));
        let drops = self.drop.iter().map(|aimed| Aimed(aimed.0, ("--drop", Edit::Drop(aimed.1))));
        let sides = self.add.iter().map(|aimed| Aimed(aimed.0, ("--add", Edit::Add(aimed.1))));
        let dots = self.dot.iter().map(|aimed| Aimed(aimed.0, ("--dot", Edit::AddDot(aimed.1))));
        let places_of_all = ["flip", "drop", "add", "dot"].into_iter().flat_map(places);
        let mut edits: Vec<_> = places_of_all.zip(flips.chain(drops).chain(sides).chain(dots)).collect();
        edits.sort_by_cached_key(|(place, _)| places("flip").filter(|flip| flip <= place).count());
        self.edits = edits.into_iter().map(|(_, edit)| edit).collect();
    }

    /// The options that change the lines of one `figure` of an input, in words that tell them from others.
    pub fn edits_of(&self, figure: usize) -> Vec<String> {
        Aimed::of(&self.edits, figure).map(|(flag, edit)| written(flag, edit)).collect()
    }

    /// All the corrections to one `figure` of an input, or to every one.
    pub fn described(&self, figure: Option<usize>) -> Vec<String> {
        let mut figures: Vec<_> =
            figure.map_or_else(|| self.figures().map(|own| own.unwrap_or(1)).collect(), |one| vec![one]);
        figures.sort_unstable();
        figures.dedup();
        let of_one = |figure: usize| {
            let texts =
                [("--number", &self.number), ("--question", &self.question), ("--answer", &self.answer)];
            let texts = texts.into_iter().flat_map(move |(flag, all)| {
                Aimed::of(all, figure).map(move |text| format!("{flag} {text}"))
            });
            let skip = [("--skip", &self.skip), ("--unskip", &self.unskip)]
                .into_iter()
                .filter(move |(_, all)| all.contains(&figure))
                .map(|(flag, _)| flag.to_owned());
            self.edits_of(figure)
                .into_iter()
                .chain(texts)
                .chain(skip)
                .map(move |option| format!("{figure}:{option}"))
        };
        figures.into_iter().flat_map(of_one).chain(self.checked.then(|| "--checked".to_owned())).collect()
    }

    /// Those of them that only the answers will hold. Saved ones can be applied again, so their answers may be replaced.
    pub fn unsaved(&self, figure: Option<usize>) -> Vec<String> {
        if self.save_corrections { Vec::new() } else { self.described(figure) }
    }

    pub fn names_a_figure(&self) -> bool {
        self.figures().any(|figure| figure.is_some())
    }

    /// The `answer` for that `figure` of its input, with its corrections. Those that are `made_already` are left out.
    pub fn applied(
        &self,
        mut answer: Answer,
        figure: usize,
        made_already: &[String],
    ) -> Result<Answer, String> {
        let mut entry = answer.entry().clone();
        let fields = [
            (&mut entry.number, &self.number),
            (&mut entry.question, &self.question),
            (&mut entry.answer, &self.answer),
        ];
        for (field, texts) in fields {
            if let Some(text) = Aimed::of(texts, figure).last() {
                *field = Some(text).filter(|text| !text.is_empty());
            }
        }
        entry.is_skipped = self.skip.contains(&figure) || entry.is_skipped && !self.unskip.contains(&figure);
        if entry != *answer.entry() {
            answer = answer.with_entry(entry);
        }
        let is_new = |&(flag, edit): &(&str, Edit)| !made_already.contains(&written(flag, edit));
        let answer = apply(answer, Aimed::of(&self.edits, figure).filter(is_new))?;
        Ok(if self.checked { answer.checked() } else { answer })
    }

    /// Whether every correction says which figure it is for, if an input has that many `figures` or more.
    pub fn check_named(&self, figures: usize) -> Result<(), String> {
        match figures > 1 && self.figures().any(|figure| figure.is_none()) {
            true => {
                Err("there are several figures: say which one to mend, as in --flip 3:1 or --drop 3:410,220"
                    .to_owned())
            }
            false => Ok(()),
        }
    }

    /// Whether every correction is for one of so many `figures`.
    pub fn check(&self, figures: usize) -> Result<(), String> {
        let beyond = self.figures().flatten().find(|&figure| figure > figures);
        beyond.map_or(Ok(()), |figure| {
            Err(format!("there is no figure {figure} to mend: the last is {figures}"))
        })
    }

    /// Whether the first figure has sides or dots drawn in, which can be done where none is found.
    pub fn draws(&self) -> bool {
        Aimed::of(&self.edits, 1).any(|(_, edit)| matches!(edit, Edit::Add(_) | Edit::AddDot(_)))
    }

    fn figures(&self) -> impl Iterator<Item = Option<usize>> {
        let texts = [&self.number, &self.question, &self.answer].into_iter().flatten().map(|aimed| aimed.0);
        self.edits
            .iter()
            .map(|aimed| aimed.0)
            .chain(texts)
            .chain(self.skip.iter().chain(&self.unskip).copied().map(Some))
    }
}

/// An edit as it is typed.
pub fn written(flag: &str, edit: Edit) -> String {
    match edit {
        Edit::Add(Segment { from, to }) => format!("{flag} {},{},{},{}", from.x, from.y, to.x, to.y),
        Edit::Drop(at) | Edit::AddDot(at) => format!("{flag} {},{}", at.x, at.y),
        Edit::Flip(number) => format!("{flag} {number}"),
        _ => flag.to_owned(),
    }
}

/// A doubt in words, with the flag that takes it the other way in that `figure` of a page.
pub fn with_flag(concern: &Concern, figure: Option<usize>) -> String {
    let figure = figure.map(|figure| format!("{figure}:")).unwrap_or_default();
    match concern.otherwise {
        Some(_) => format!("{concern} (--flip {figure}{})", concern.number),
        None => concern.to_string(),
    }
}

/// Makes the edits in order. A flip waits until its doubt has been raised.
pub fn apply(
    mut answer: Answer,
    edits: impl Iterator<Item = (&'static str, Edit)>,
) -> Result<Answer, String> {
    let mut waiting: Vec<_> = edits.collect();
    let mut next = 0;
    while let Some(&(flag, edit)) = waiting.get(next).or(waiting.first()) {
        match answer.mended(edit) {
            Ok(mended) => {
                waiting.remove(next.min(waiting.len() - 1));
                (answer, next) = (mended, 0);
            }
            Err(MendError::NoSuchDoubt(_)) if next < waiting.len() => next += 1,
            Err(error) => return Err(format!("{flag}: {error}")),
        }
    }
    Ok(answer)
}

/// Each edit and its flag. Sides are added last, so that a drop never takes a part of one.
pub fn edits(
    flips: &[usize],
    drops: &[Point],
    (flag, sides): (&'static str, &[Segment]),
) -> impl Iterator<Item = (&'static str, Edit)> {
    let flips = flips.iter().map(|&number| ("--flip", Edit::Flip(number)));
    let drops = drops.iter().map(|&place| ("--drop", Edit::Drop(place)));
    flips.chain(drops).chain(sides.iter().map(move |&side| (flag, Edit::Add(side))))
}

fn figure(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().ok().filter(|&figure| figure > 0).ok_or("give the figure's number, from 1")
}

fn words(text: &str) -> Result<String, &'static str> {
    Ok(text.trim().to_owned())
}

fn doubt(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "give a doubt's number, such as 1")
}

pub fn point(text: &str) -> Result<Point, &'static str> {
    numbers(text).map(|[x, y]| Point::new(x, y)).ok_or("give two numbers, such as 412,230")
}

pub fn side(text: &str) -> Result<Segment, &'static str> {
    let ends = numbers(text).map(|[x1, y1, x2, y2]| Segment::new(Point::new(x1, y1), Point::new(x2, y2)));
    ends.ok_or("give four numbers, such as 100,50,100,200")
}
