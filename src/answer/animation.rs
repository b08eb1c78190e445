//! The animated answer: shapes lit one after another under a running count.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use super::overlay::annotate;
use super::paint::colours::{DOUBT, INK, PAPER, QUIET_INK};
use super::paint::{Canvas, Lettering};
use super::palette::{Palette, UNCHANGED};
use super::steps::Chapter;
use super::viewport::Viewport;
use super::{Answer, wording};
use crate::geometry::Point;
use crate::internal::MAKERS_MARK;

/// The most shapes of the first kind that get a frame of their own. More are a blur; fewer would leave out the 204
/// squares of a chessboard.
const MOST_FRAMES: u64 = 400;
/// Later kinds are shown whole only while there are at most so many shapes in all. More rush the first kind.
const UNHURRIED: u64 = 60;
/// The picture's longer side and the height of the caption above it, in pixels. The file's size
/// grows with the square of the side, and chat apps show little more than this.
const SIDE: f64 = 480.0;
const CAPTION: f64 = 84.0;

/// Times, in hundredths of a second. The whole aims to last `WHOLE_TIME`, which people will watch in a chat, as far as
/// steps can be slow enough to see and quick enough not to bore.
const WHOLE_TIME: usize = 1500;
const QUICKEST_STEP: usize = 3;
const SLOWEST_STEP: usize = 60;
const QUESTION_TIME: u16 = 80;
const TOTAL_TIME: u16 = 200;

const COUNT: Lettering = Lettering::bold(40.0, INK);
const DETAIL: Lettering = Lettering::regular(19.0, QUIET_INK);

pub(super) fn encode(answer: &Answer) -> Vec<u8> {
    film(answer).expect("the frames fit their palette and size, and memory takes every write")
}

fn film(answer: &Answer) -> Result<Vec<u8>, EncodingError> {
    let view = Viewport::with_surroundings(&answer.scene, &answer.places_in_doubt(), SIDE);
    let mut stage = view.stage();
    let palette = Palette::reduce(&mut stage);
    annotate(&mut stage, &view, answer);
    let mut reel = Reel::new(palette, stage.height())?;
    let verdict = |sure: &str| match answer.concerns.first() {
        Some(concern) => (format!("Unsure: {concern}"), Lettering { colour: DOUBT, ..DETAIL }),
        None => (sure.to_owned(), DETAIL),
    };

    let chapters = chapters(answer);
    let (steps, pauses) =
        (chapters.iter().flat_map(Chapter::steps).count(), usize::from(QUESTION_TIME + TOTAL_TIME));
    let time = WHOLE_TIME.saturating_sub(pauses * chapters.len()) / steps.max(1);
    let time = time.clamp(QUICKEST_STEP, SLOWEST_STEP) as u16;
    for chapter in &chapters {
        let question = format!("How many {}?", wording::noun(chapter.tally.shape(), 2));
        let caveat = if chapter.is_complete { "" } else { "Too many to show each: one frame for a size" };
        reel.add(&stage, &question, (caveat, DETAIL), QUESTION_TIME)?;
        for step in chapter.steps() {
            let mut lit = stage.clone();
            view.light(&mut lit, step.outline, step.group.colour);
            let size = wording::size(step.group.size);
            let detail = if chapter.is_complete { size } else { format!("{size} (one is shown)") };
            reel.add(&lit, &wording::number(step.reached), (&detail, DETAIL), time)?;
        }
        let rest = chapter.left_out().map(|rest| format!("with {rest}, not shown"));
        let sum = chapter.sum().filter(|sum| DETAIL.width(sum) < 1.2 * SIDE);
        let (detail, lettering) = verdict(&rest.or(sum).unwrap_or_default());
        reel.add(&stage, &wording::total(chapter.tally), (&detail, lettering), TOTAL_TIME)?;
    }
    if chapters.is_empty() {
        let (detail, lettering) = verdict("");
        reel.add(&stage, &answer.summary(), (&detail, lettering), TOTAL_TIME)?;
    }
    reel.encoder.into_inner()
}

fn chapters(answer: &Answer) -> Vec<Chapter<'_>> {
    let mut found = answer.counts.tallies().iter().filter(|tally| tally.total() > 0);
    let first = found.next().map(|tally| Chapter::within(tally, &mut { MOST_FRAMES }));
    let mut room = UNHURRIED.saturating_sub(first.iter().flat_map(Chapter::steps).count() as u64);
    first.into_iter().chain(found.map(|tally| Chapter::within(tally, &mut room))).collect()
}

/// Writes frames, each as its difference from the one before.
struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// What the viewer sees after the last frame.
    showing: Vec<u8>,
}

impl Reel {
    fn new(palette: Palette, picture_height: f64) -> Result<Self, EncodingError> {
        let (width, height) = (SIDE as u16, (CAPTION + picture_height) as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.to_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        encoder.write_raw_extension(Extension::Comment.into(), &[MAKERS_MARK.as_bytes()])?;
        Ok(Self { encoder, palette, showing: vec![UNCHANGED; usize::from(width) * usize::from(height)] })
    }

    fn add(
        &mut self,
        picture: &Canvas,
        count: &str,
        (detail, lettering): (&str, Lettering),
        time: u16,
    ) -> Result<(), EncodingError> {
        let mut canvas = Canvas::new(SIDE, CAPTION + picture.height(), PAPER);
        canvas.paste(picture, Point::new((SIDE - picture.width()) / 2.0, CAPTION));
        canvas.write_centred(
            count,
            Point::new(SIDE / 2.0, 0.35 * CAPTION),
            COUNT.fitting(count, 0.95 * SIDE),
        );
        canvas.write_centred(
            detail,
            Point::new(SIDE / 2.0, 0.77 * CAPTION),
            lettering.fitting(detail, 0.95 * SIDE),
        );

        let mut indices = self.palette.indices(&canvas);
        for (index, shown) in indices.iter_mut().zip(&mut self.showing) {
            if std::mem::replace(shown, *index) == *index {
                *index = UNCHANGED;
            }
        }
        self.encoder.write_frame(&Frame {
            width: canvas.width() as u16,
            height: canvas.height() as u16,
            delay: time,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(indices),
            ..Frame::default()
        })
    }
}
