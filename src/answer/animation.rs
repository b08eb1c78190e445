//! The animated answer: shapes lit one after another under a running count.

use std::borrow::Cow;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::overlay::annotate;
use super::steps::Chapter;
use super::viewport::Viewport;
use super::{Answer, wording};
use crate::paint::colours::{DOUBT, GREY_INK, INK, PAPER};
use crate::paint::palette::{Palette, UNCHANGED};
use crate::paint::{Canvas, TextStyle};
use gridcount_figure::ask::Query;
use gridcount_figure::count::Shape;
use gridcount_figure::geometry::Point;

/// The most shapes that get a frame of their own. More are a blur; fewer would leave out the 204
/// squares of a chessboard.
const MOST_FRAMES: u64 = 400;
/// The height of the caption above a picture of the usual size, in pixels. The file's size grows with the square of the
/// side, and chat apps show little more than the usual.
const CAPTION: f64 = 84.0;
const USUAL_SIDE: u32 = 480;

/// Times, in hundredths of a second. The whole aims to last `WHOLE_TIME`, which people will watch in a chat, as far as
/// steps can be slow enough to see and quick enough not to bore.
const WHOLE_TIME: usize = 1500;
const QUICKEST_STEP: usize = 3;
const SLOWEST_STEP: usize = 60;
const QUESTION_TIME: u16 = 200;
const TOTAL_TIME: u16 = 250;

const COUNT: TextStyle = TextStyle::bold(40.0, INK);
const DETAIL: TextStyle = TextStyle::regular(19.0, GREY_INK);

/// How an answer is [animated](Answer::animated).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Animation {
    /// Its width in pixels, which is held within [`Animation::SIDES`].
    pub side: u32,
    /// How long each shape is lit. By default the whole lasts about 15 seconds.
    pub pace: Option<Duration>,
}

impl Animation {
    /// The widths that it can have. A narrower one is unreadable, and a wider one too large to post.
    pub const SIDES: std::ops::RangeInclusive<u32> = 200..=1600;
}

impl Default for Animation {
    fn default() -> Self {
        Self { side: USUAL_SIDE, pace: None }
    }
}

pub(super) fn encode(answer: &Answer, animation: Animation) -> Vec<u8> {
    film(answer, animation).expect("the frames fit their palette and size, and memory takes every write")
}

fn film(answer: &Answer, Animation { side, pace }: Animation) -> Result<Vec<u8>, EncodingError> {
    let side = f64::from(side.clamp(*Animation::SIDES.start(), *Animation::SIDES.end()));
    let viewport = Viewport::with_surroundings(&answer.scene, &answer.places_in_doubt(), side);
    let mut stage = viewport.stage();
    let palette = Palette::reduce(&mut stage);
    annotate(&mut stage, &viewport, answer);
    let mut reel = Reel::new(palette, side, stage.height())?;

    let mut room = MOST_FRAMES;
    let chapters = Vec::from_iter(answer.lead().map(|tally| Chapter::worked(answer, tally, &mut room)));
    let steps = chapters.iter().flat_map(|(chapter, _)| chapter.steps()).count();
    let time = (WHOLE_TIME - usize::from(QUESTION_TIME + TOTAL_TIME)) / steps.max(1);
    let time = pace.map_or(time.min(SLOWEST_STEP), |pace| (pace.as_secs_f64() * 100.0).round() as usize);
    let time = time.clamp(QUICKEST_STEP, u16::MAX.into()) as u16;

    let kinds = Vec::from_iter(answer.lead.iter().map(|&kind| wording::noun(kind, 2)));
    let is_of_a_share = answer.lead == [Some(Shape::Shaded)];
    let question = if let Some(understood) = answer
        .reply()
        .filter(|reply| !reply.conditions().is_empty() || reply.area().is_some())
        .and(answer.query())
        .and_then(Query::understood)
    {
        format!("Count: {understood}")
    } else if is_of_a_share {
        "What part is shaded?".to_owned()
    } else {
        format!("How many {}?", kinds.join(" and "))
    };
    let is_complete = chapters.iter().all(|(chapter, _)| chapter.is_complete);
    let caveat = if is_complete { "" } else { "Too many to show them all: one of each group" };
    reel.add(&stage, &question, (caveat, DETAIL), QUESTION_TIME)?;
    for (chapter, _) in &chapters {
        for step in chapter.steps() {
            let mut lit = stage.clone();
            viewport.light(&mut lit, &step.outline.parts, step.group.colour);
            let kind = (chapters.len() > 1)
                .then(|| format!(" {}", wording::noun(chapter.tally.shape(), step.reached)));
            let detail = step.group.heading() + if chapter.is_complete { "" } else { " (one is shown)" };
            reel.add(
                &lit,
                &(wording::number(step.reached) + &kind.unwrap_or_default()),
                (&detail, DETAIL),
                time,
            )?;
        }
    }
    let (detail, style) = match (answer.concerns.first(), &chapters[..]) {
        (Some(concern), _) => {
            (format!("Unsure: {}", concern.caption()), TextStyle { colour: DOUBT, ..DETAIL })
        }
        (None, [(_, working)]) if working.has_terms() => (working.to_string(), DETAIL),
        _ => (String::new(), DETAIL),
    };
    let totals = Vec::from_iter(answer.lead().map(wording::total));
    reel.add(&stage, &totals.join(", "), (&detail, style), TOTAL_TIME)?;
    reel.encoder.into_inner()
}

/// Writes frames, each as its difference from the one before.
struct Reel {
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// What the viewer sees after the last frame.
    showing: Vec<u8>,
    width: f64,
    /// How many times the usual size it is.
    scale: f64,
}

impl Reel {
    fn new(palette: Palette, side: f64, picture_height: f64) -> Result<Self, EncodingError> {
        let scale = side / f64::from(USUAL_SIDE);
        let (width, height) = (side as u16, ((CAPTION * scale).round() + picture_height) as u16);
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

    fn add(
        &mut self,
        picture: &Canvas,
        count: &str,
        (detail, style): (&str, TextStyle),
        time: u16,
    ) -> Result<(), EncodingError> {
        let (width, caption) = (self.width, (CAPTION * self.scale).round());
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
