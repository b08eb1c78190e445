//! Reads each of the frames that were kept of an animation, and takes the one that shows most. A still picture has
//! a single frame.

use super::debug_images::{Stage, StageRecorder};
use super::{ReadContext, ReadError, ReadOptions};
use crate::reading::Reading;
use gridcount_picture::Picture;

/// The readings of one frame, of which there is at least one, and its stages if they were wanted.
pub type FrameResult = (Result<Vec<Reading>, ReadError>, Vec<Stage>);

/// Calls `read` on each frame, and returns the result with the most runs, circles and dots. The earlier frame wins
/// a tie.
pub fn read_best_frame(
    picture: &Picture,
    options: &ReadOptions,
    with_stages: bool,
    read: impl Fn(&Picture, ReadContext, &StageRecorder) -> Result<Vec<Reading>, ReadError>,
) -> FrameResult {
    let outcome = |frame: &Picture| {
        let recorder = StageRecorder::new(with_stages);
        (ReadContext::run(frame, options, |context| read(frame, context, &recorder)), recorder.into_stages())
    };
    let mut best = outcome(picture);
    for frame in picture.other_frames().iter().take_while(|_| !options.cancel.is_cancelled()) {
        let mut other = outcome(frame);
        if count_elements(&other) > count_elements(&best) {
            other.0.iter_mut().flatten().for_each(|reading| reading.frame = Some(frame.clone()));
            best = other;
        }
    }
    if options.cancel.is_cancelled() { (Err(ReadError::Cancelled), Vec::new()) } else { best }
}

/// The number of runs, circles and dots in all the readings.
fn count_elements((readings, _): &FrameResult) -> usize {
    let figures = readings.iter().flatten().map(Reading::figure);
    figures.map(|figure| figure.runs().len() + figure.circles().len() + figure.dots().len()).sum()
}
