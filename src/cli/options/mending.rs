//! The options that correct a reading.

use std::fmt::Debug;

use clap::Args;
use gridcount::{Answer, Concern, Edit, Point, Segment};

use crate::cli::text::numbers;

const HEADING: &str = "Mending (on a page, N: before a value names the figure, as in --flip 3:1)";

#[derive(Args)]
pub struct Mending {
    /// Draw a side; each end snaps to a corner or line that is near
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = |text: &str| Aimed::parse(text, side), allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    add: Vec<Aimed<Segment>>,
    /// Remove the nearest side, from one corner to the next
    #[arg(long, value_name = "X,Y", value_parser = |text: &str| Aimed::parse(text, point), allow_hyphen_values = true)]
    #[arg(help_heading = HEADING)]
    drop: Vec<Aimed<Point>>,
    /// Take doubt N the other way
    #[arg(long, value_name = "N", value_parser = |text: &str| Aimed::parse(text, doubt), help_heading = HEADING)]
    flip: Vec<Aimed<usize>>,
    /// You have looked and the figure is right: its doubts become notes
    #[arg(long, help_heading = HEADING)]
    checked: bool,
}

/// An option's value, and the figure that it names, if any.
#[derive(Clone)]
struct Aimed<T>(Option<usize>, T);

impl<T: Copy> Aimed<T> {
    fn parse(text: &str, value: fn(&str) -> Result<T, &'static str>) -> Result<Self, &'static str> {
        let Some((figure, rest)) = text.split_once(':') else { return Ok(Self(None, value(text)?)) };
        let figure = figure.trim().parse().ok().filter(|&figure| figure > 0);
        Ok(Self(Some(figure.ok_or("give the figure's number, from 1, before the colon")?), value(rest)?))
    }

    fn at(all: &[Self], figure: usize) -> Vec<T> {
        all.iter().filter(|aimed| aimed.0.unwrap_or(1) == figure).map(|aimed| aimed.1).collect()
    }
}

impl Mending {
    /// The corrections to one `figure` of an input, or to all of them.
    pub fn described(&self, figure: Option<usize>) -> Vec<String> {
        fn of<T: Debug>(all: &[Aimed<T>], figure: Option<usize>) -> impl Iterator<Item = String> {
            let own =
                all.iter().filter(move |aimed| figure.is_none_or(|figure| aimed.0.unwrap_or(1) == figure));
            own.map(|aimed| format!("{}:{:?}", aimed.0.unwrap_or(1), aimed.1))
        }
        let edits = of(&self.flip, figure).chain(of(&self.drop, figure)).chain(of(&self.add, figure));
        edits.chain(self.checked.then(|| "checked".to_owned())).collect()
    }

    pub fn names_a_figure(&self) -> bool {
        self.figures().any(|figure| figure.is_some())
    }

    /// The `answer` for that `figure` of its input, with its corrections.
    pub fn applied(&self, answer: Answer, figure: usize) -> Result<Answer, String> {
        let (flips, drops, sides) =
            (Aimed::at(&self.flip, figure), Aimed::at(&self.drop, figure), Aimed::at(&self.add, figure));
        let answer = apply(answer, edits(&flips, &drops, ("--add", &sides)))?;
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

    fn figures(&self) -> impl Iterator<Item = Option<usize>> {
        let (add, drop) = (self.add.iter().map(|aimed| aimed.0), self.drop.iter().map(|aimed| aimed.0));
        add.chain(drop).chain(self.flip.iter().map(|aimed| aimed.0))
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

pub fn apply(
    answer: Answer,
    mut edits: impl Iterator<Item = (&'static str, Edit)>,
) -> Result<Answer, String> {
    edits.try_fold(answer, |answer, (flag, edit)| {
        answer.mended(edit).map_err(|error| format!("{flag}: {error}"))
    })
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
