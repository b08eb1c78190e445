//! The options that correct a reading.

use clap::Args;
use gridcount::{Answer, Edit, Point, Segment};

use super::text::numbers;

#[derive(Args)]
#[group(conflicts_with_all = ["each", "pages"])]
pub struct Mending {
    /// Draw a side; each end snaps to a corner or line that is near
    #[arg(long, value_name = "X1,Y1,X2,Y2", value_parser = side, allow_hyphen_values = true, help_heading = "Mending")]
    add: Vec<Segment>,
    /// Remove the nearest side, from one corner to the next
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, help_heading = "Mending")]
    drop: Vec<Point>,
    /// Take doubt N the other way
    #[arg(long, value_name = "N", help_heading = "Mending")]
    flip: Vec<usize>,
}

impl Mending {
    pub fn is_wanted(&self) -> bool {
        self.edits().next().is_some()
    }

    pub fn applied(&self, answer: Answer) -> Result<Answer, String> {
        apply(answer, self.edits())
    }

    fn edits(&self) -> impl Iterator<Item = (&'static str, Edit)> {
        edits(&self.flip, &self.drop, ("--add", &self.add))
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

pub fn point(text: &str) -> Result<Point, &'static str> {
    numbers(text).map(|[x, y]| Point::new(x, y)).ok_or("give two numbers, such as 412,230")
}

pub fn side(text: &str) -> Result<Segment, &'static str> {
    let ends = numbers(text).map(|[x1, y1, x2, y2]| Segment::new(Point::new(x1, y1), Point::new(x2, y2)));
    ends.ok_or("give four numbers, such as 100,50,100,200")
}
