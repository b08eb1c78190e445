//! Every figure on a page, and every page of a document.

use gridcount::internal::is_damaged;
use gridcount::{Answer, Document, Picture, Reading};
use rayon::prelude::*;

use super::record::Record;
use super::task::{Task, named};
use crate::cli::names::Product;
use crate::cli::status::Status;

pub fn of_document<'a>(task: Task<'a>, document: Document) -> Box<dyn Iterator<Item = Record> + Send + 'a> {
    let (job, count) = (task.job, document.pages());
    if let Some(Err(cause)) = job.args.pages.as_ref().map(|wanted| wanted.check(count)) {
        return Box::new(std::iter::once(job.fail(&task.input, cause)));
    }
    let wanted =
        (1..=count).filter(|&page| job.args.pages.as_ref().is_none_or(|wanted| wanted.contains(page)));
    // A page with no figure is worth a line only if no other page gets one, or if it may have lost its figure.
    let (mut figures, mut blank, mut is_silent) = (0, None, true);
    Box::new(wanted.map(Some).chain([None]).flat_map(move |page| {
        let Some(page) = page else {
            return Vec::from_iter(blank.take().filter(|_| is_silent).or_else(|| unmended(&task, figures)));
        };
        let mut record = task.record(Some(page));
        let picture = record.timed("decode", || document.page(page));
        let flaw = picture.as_ref().ok().and_then(Picture::flaw);
        let records = match &picture {
            Ok(picture) => of_picture(&task, picture, record, figures, count > 1),
            Err(error) => Err(job.with_setback(record, error.to_string().into()).into()),
        };
        let records = records.unwrap_or_else(|record| {
            if let Some(damage) =
                flaw.filter(|_| record.status == Status::NoFigure && picture.as_ref().is_ok_and(is_damaged))
            {
                return vec![
                    job.with_setback(task.record(Some(page)), format!("no figure is left: {damage}").into()),
                ];
            } else if record.status != Status::NoFigure || flaw.is_some() {
                return vec![*record];
            }
            blank.get_or_insert(*record);
            Vec::new()
        });
        figures += records.iter().filter(|record| record.number.is_some()).count();
        is_silent &= records.is_empty();
        records
    }))
}

/// A record of failure, if a correction names none of the input's so many `figures`.
pub fn unmended(task: &Task, figures: usize) -> Option<Record> {
    task.job.args.mending.check(figures).err().map(|cause| task.job.fail(&task.input, cause))
}

/// Answers each figure of a page, numbered on from those `before`. Else gives the `page`'s record of why not.
pub fn of_picture(
    task: &Task,
    picture: &Picture,
    mut page: Record,
    before: usize,
    is_one_of_many: bool,
) -> Result<Vec<Record>, Box<Record>> {
    let (job, name) = (task.job, page.page.filter(|_| is_one_of_many).map(|page| format!("page-{page}")));
    let readings = match task.read(picture, &mut page, name.as_deref(), gridcount::read_each) {
        Ok(readings) => readings,
        Err(setback) => return Err(job.with_setback(page, setback).into()),
    };
    if let Err(cause) = job.args.mending.check_named(before + readings.len()) {
        return Err(job.with_setback(page, cause.into()).into());
    }
    let base = task.input.base(job.args.out.as_deref());
    let answer = |(index, reading): (usize, Reading)| {
        let (mut record, number) = (task.record(page.page), before + index + 1);
        record.number = Some(number);
        let answer = record.timed("count", || Answer::from_reading(picture.clone(), reading, &job.question));
        match job.args.mending.applied(answer, number) {
            Ok(answer) => {
                (task.finish(&answer, record, &base.with_added_extension(number.to_string())), Some(answer))
            }
            Err(cause) => (job.with_setback(record, cause.into()), None),
        }
    };
    let (mut records, answers): (Vec<_>, Vec<_>) = readings.into_par_iter().enumerate().map(answer).unzip();
    // A key that lacked a correction would be taken for right.
    if let Some(answers) = Option::<Vec<_>>::from_iter(answers).filter(|_| !job.args.no_image) {
        let key =
            || gridcount::answer_key(picture, job.args.crop, &Vec::from_iter((before + 1..).zip(&answers)));
        if let Err(cause) = task.store(&mut page, &named(&base, name.as_deref()), Product::KEY, key) {
            (page.status, page.error) = (Status::Error, Some(cause));
        }
    }
    records.iter_mut().for_each(|record| record.written.extend(page.written.iter().cloned()));
    records[0].take_on(page);
    Ok(records)
}
