//! An input that is a figure file or one picture.

use gridcount::{Answer, Error, Puzzle};

use super::job::Setback;
use super::pages;
use super::record::Record;
use super::task::Task;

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
        Ok(answer) => task.finish(&answer, record, &task.input.base(job.args.out.as_deref())),
        Err(setback) => job.with_setback(record, setback),
    };
    if pages > 1 {
        record.hint(format!("this is the first of {pages} pages; --each answers them all"));
    } else if !record.others.is_empty() {
        record.hint(format!("this picture has {} figures; --each answers them all", record.others.len() + 1));
    }
    vec![record]
}
