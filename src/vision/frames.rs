//! Chooses among the frames that were kept of an animation.

use super::stages::{Album, Stage};
use super::{ReadError, ReadOptions, Setting};
use crate::reading::Reading;
use gridcount_picture::Picture;

/// At least one reading, and the stages if they were wanted.
pub type Outcome = (Result<Vec<Reading>, ReadError>, Vec<Stage>);

/// What `read` finds in the frame where it finds most. Of equals, the earlier is taken.
pub fn richest(
    picture: &Picture,
    options: &ReadOptions,
    with_stages: bool,
    read: impl Fn(&Picture, Setting, &Album) -> Result<Vec<Reading>, ReadError>,
) -> Outcome {
    let outcome = |frame: &Picture| {
        let album = Album::new(with_stages);
        (Setting::with(frame, options, |setting| read(frame, setting, &album)), album.into_stages())
    };
    let mut best = outcome(picture);
    for frame in picture.other_frames().iter().take_while(|_| !options.cancel.is_cancelled()) {
        let mut other = outcome(frame);
        if parts(&other) > parts(&best) {
            other.0.iter_mut().flatten().for_each(|reading| reading.frame = Some(frame.clone()));
            best = other;
        }
    }
    if options.cancel.is_cancelled() { (Err(ReadError::Cancelled), Vec::new()) } else { best }
}

fn parts((readings, _): &Outcome) -> usize {
    let figures = readings.iter().flatten().map(Reading::figure);
    figures.map(|figure| figure.runs().len() + figure.circles().len() + figure.dots().len()).sum()
}
