//! An input that is a figure file or one picture.

use gridcount::{Answer, Error, Puzzle, internal};

use super::job::Setback;
use super::pages;
use super::record::Record;
use super::task::Task;

/// The cells to a side of the magic squares that are set as puzzles. Reading the numbers of larger grids, such as every
/// sudoku, would slow a folder down.
const MAGIC_SIDES: std::ops::RangeInclusive<usize> = 3..=6;

/// A figure file, or the first of a picture's `pages`.
pub fn answer(task: &Task, bytes: Vec<u8>, pages: usize) -> Vec<Record> {
    let (job, mut record) = (task.job, task.record(None));
    let answer = match record.timed("decode", move || Puzzle::decode(&bytes)) {
        _ if let Some(cause) = job.args.pages.as_ref().and_then(|wanted| wanted.check(pages).err()) => {
            Err(cause.into())
        }
        Ok(Puzzle::Picture(picture)) if job.args.is_each() => {
            record.page = Some(1);
            return match pages::of_picture(task, &picture, record, 0, false) {
                Ok(records) => {
                    let unmended = pages::unmended(task, records.len());
                    records.into_iter().chain(unmended).collect()
                }
                Err(record) => vec![*record],
            };
        }
        Ok(Puzzle::Picture(picture)) => task
            .read(&picture, &mut record, None, gridcount::try_read)
            .map(|reading| record.timed("count", || Answer::from_reading(picture, reading, &job.question))),
        Ok(Puzzle::Figure(figure)) => {
            (record.page, record.number) = (job.args.is_each().then_some(1), job.args.is_each().then_some(1));
            Ok(record.timed("count", || Answer::from_figure(figure, &job.question)))
        }
        Ok(_) => Err("this kind of puzzle cannot be counted".to_owned().into()),
        Err(Error::NoFigure) => Err(Setback::NoFigure(None)),
        Err(error) => Err(error.to_string().into()),
    };
    let answer = answer.and_then(|answer| Ok(job.args.mending.applied(answer, 1)?));
    let answer = answer.and_then(|answer| Ok(job.args.mending.check(1).map(|()| answer)?));
    let mut record = match answer {
        Ok(answer) => {
            let mut record = task.finish(&answer, record, &task.input.base(job.args.out.as_deref()));
            if answer.query().is_none() && may_be_magic(&answer) {
                record.hint("this grid has numbers with gaps; `gridcount magic` completes a magic square");
            }
            record
        }
        Err(setback) => job.with_setback(record, setback),
    };
    if pages > 1 {
        record.hint(format!("this is the first of {pages} pages; --each answers them all"));
    } else if !record.others.is_empty() {
        record.hint(format!("this picture has {} figures; --each answers them all", record.others.len() + 1));
    }
    vec![record]
}

/// Whether the figure is a small square grid, with numbers in some cells and not in others.
fn may_be_magic(answer: &Answer) -> bool {
    let (corners, lines) = (answer.figure().corners().len(), answer.figure().runs().len());
    let Some(side) =
        MAGIC_SIDES.into_iter().find(|side| (corners, lines) == ((side + 1).pow(2), 2 * (side + 1)))
    else {
        return false;
    };
    internal::numbers_in(answer).is_some_and(|(numbers, _)| {
        let given = numbers.grid().rows().iter().flatten().flatten().count();
        (side..side * side).contains(&given)
    })
}
