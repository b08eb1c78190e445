//! Makes the animated GIF, which highlights the shapes one after another under a running count.

use std::borrow::Cow;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::overlay::annotate;
use super::steps::Section;
use super::viewport::Viewport;
use super::{Answer, wording};
use crate::paint::colours::{DOUBT, GREY_INK, INK, PAPER};
use crate::paint::palette::{Palette, UNCHANGED};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::ask::Query;
use gridcount_figure::count::Shape;
use gridcount_figure::geometry::Point;

/// Largest number of shapes that each get a frame. With a higher value they pass in a blur; a much lower one leaves out
/// the 204 squares of a chessboard.
const MAX_FRAMES: u64 = 400;
/// The height of the caption above a picture of the default size, in pixels.
const CAPTION_HEIGHT_PX: f64 = 84.0;
/// The default width, in pixels. A higher value makes a larger file, of which chat apps show no more; a lower one is
/// hard to read.
const DEFAULT_SIDE_PX: u32 = 480;

/// The length that the animation aims for, in hundredths of a second. With a higher value people stop watching; with a
/// lower one they cannot follow.
const TARGET_DURATION_CS: usize = 1500;
/// Shortest time for one shape, in hundredths of a second. A higher value makes large counts drag on; a lower one is
/// too quick to see.
const MIN_STEP_CS: usize = 3;
/// Longest time for one shape unless the user sets a pace, in hundredths of a second. A higher value is dull; a lower
/// one rushes a small count.
const MAX_STEP_CS: usize = 60;
/// How long the opening question is shown, in hundredths of a second.
const QUESTION_FRAME_CS: u16 = 200;
/// How long the final total is shown, in hundredths of a second.
const TOTAL_FRAME_CS: u16 = 250;

const COUNT: TextStyle = TextStyle::bold(40.0, INK);
const DETAIL: TextStyle = TextStyle::regular(19.0, GREY_INK);

/// How an answer is [animated](Answer::animated).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// Its width in pixels, which is held within [`Animation::SIDES`].
    pub side: u32,
    /// How long each shape is highlighted. By default the whole animation lasts about 15 seconds.
    pub pace: Option<Duration>,
}

impl Animation {
    /// The widths that it can have. A narrower one is unreadable, and a wider one too large to post.
    pub const SIDES: std::ops::RangeInclusive<u32> = 200..=1600;
}

impl Default for Animation {
    fn default() -> Self {
        Self { side: DEFAULT_SIDE_PX, pace: None }
    }
}

pub(super) fn encode(answer: &Answer, animation: Animation) -> Vec<u8> {
    try_encode(answer, animation)
        .expect("the frames fit their palette and size, and memory takes every write")
}

fn try_encode(answer: &Answer, Animation { side, pace }: Animation) -> Result<Vec<u8>, EncodingError> {
    let side = f64::from(side.clamp(*Animation::SIDES.start(), *Animation::SIDES.end()));
    let viewport = Viewport::with_surroundings(&answer.input, &answer.places_in_doubt(), side);
    let mut background = viewport.faded_backdrop();
    let palette = Palette::reduce(&mut background);
    annotate(&mut background, &viewport, answer);
    let mut frames = FrameWriter::new(palette, side, background.height())?;

    let mut allowance = MAX_FRAMES;
    let sections: Vec<_> =
        answer.lead().map(|tally| Section::by_working(answer, tally, &mut allowance)).collect();
    let steps = sections.iter().flat_map(|(section, _)| section.steps()).count();
    let time = step_time(steps, pace);

    let question = opening_question(answer);
    let is_complete = sections.iter().all(|(section, _)| section.is_complete);
    let caveat = if is_complete { "" } else { "Too many to show them all: one of each group" };
    frames.add(&background, &question, (caveat, DETAIL), QUESTION_FRAME_CS)?;
    for (section, _) in &sections {
        for step in section.steps() {
            let mut highlighted = background.clone();
            viewport.highlight(&mut highlighted, &step.outline.parts, step.group.colour);
            let mut count = wording::number(step.reached);
            if sections.len() > 1 {
                count = format!("{count} {}", wording::noun(section.tally.shape(), step.reached));
            }
            let detail = step.group.heading() + if section.is_complete { "" } else { " (one is shown)" };
            frames.add(&highlighted, &count, (&detail, DETAIL), time)?;
        }
    }
    let (detail, style) = match (answer.concerns.first(), &sections[..]) {
        (Some(concern), _) => {
            (format!("Unsure: {}", concern.caption()), TextStyle { colour: DOUBT, ..DETAIL })
        }
        (None, [(_, working)]) if working.has_terms() => (working.to_string(), DETAIL),
        _ => (String::new(), DETAIL),
    };
    let totals: Vec<_> = answer.lead().map(wording::total).collect();
    frames.add(&background, &totals.join(", "), (&detail, style), TOTAL_FRAME_CS)?;
    frames.encoder.into_inner()
}

/// The time for which each of the `steps` is shown, in hundredths of a second.
fn step_time(steps: usize, pace: Option<Duration>) -> u16 {
    let time_for_steps = TARGET_DURATION_CS - usize::from(QUESTION_FRAME_CS + TOTAL_FRAME_CS);
    let time = match pace {
        Some(pace) => (pace.as_secs_f64() * 100.0).round() as usize,
        None => (time_for_steps / steps.max(1)).min(MAX_STEP_CS),
    };
    time.clamp(MIN_STEP_CS, u16::MAX.into()) as u16
}

/// The caption of the first frame, such as `How many squares?`
fn opening_question(answer: &Answer) -> String {
    let is_special =
        answer.reply().is_some_and(|reply| !reply.conditions().is_empty() || reply.area().is_some());
    if is_special && let Some(understood) = answer.query().and_then(Query::understood) {
        format!("Find: {understood}")
    } else if answer.lead == [Some(Shape::Shaded)] {
        "What part is shaded?".to_owned()
    } else {
        let kinds: Vec<_> = answer.lead.iter().map(|&kind| wording::noun(kind, 2)).collect();
        format!("How many {}?", kinds.join(" and "))
    }
}

/// Writes the frames of a GIF, each as its difference from the one before.
struct FrameWriter {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// The palette index of each pixel after the last frame.
    showing: Vec<u8>,
    width: f64,
    /// The width, as a multiple of the default.
    scale: f64,
}

impl FrameWriter {
    fn new(palette: Palette, side: f64, picture_height: f64) -> Result<Self, EncodingError> {
        let scale = side / f64::from(DEFAULT_SIDE_PX);
        let (width, height) = (side as u16, ((CAPTION_HEIGHT_PX * scale).round() + picture_height) as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette.to_bytes())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            palette,
            showing: vec![UNCHANGED; usize::from(width) * usize::from(height)],
            width: side,
            scale,
        })
    }

    /// Adds a frame with `count` and `detail` above the picture. It is shown for `time` hundredths of a second.
    fn add(
        &mut self,
        picture: &Canvas,
        count: &str,
        (detail, style): (&str, TextStyle),
        time: u16,
    ) -> Result<(), EncodingError> {
        let (width, caption) = (self.width, (CAPTION_HEIGHT_PX * self.scale).round());
        let mut canvas = Canvas::new(width, caption + picture.height(), PAPER);
        canvas.paste(picture, Point::new((width - picture.width()) / 2.0, caption));
        for (text, style, share) in [(count, COUNT, 0.35), (detail, style, 0.77)] {
            let style = TextStyle { size: style.size * self.scale, ..style };
            canvas.write_centred(
                text,
                Point::new(width / 2.0, share * caption),
                style.shrunk_to_fit(text, 0.95 * width),
            );
        }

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
