//! Picks the frames of an animation that may show the whole figure.

use std::rc::Rc;

use image::RgbaImage;

use super::{Flaw, PictureError, Stored, Tags, flatten};

/// The pixels of all the frames that are looked at, which take about a second in a GIF. Fewer cut off a long screen
/// recording.
const MOST_PIXELS: u64 = 300_000_000;
/// A smaller frame counts as this many pixels, for the work that any frame takes.
const SMALLEST_FRAME: u64 = 30_000;

/// What is on the screen, and for how long, in any unit.
pub(super) type Frame = (RgbaImage, f64);

struct Still {
    number: usize,
    image: RgbaImage,
    ink: f64,
    time: f64,
}

/// The frame with the most ink. The first, the last and the one that stays longest go with it.
pub(super) fn stills(
    mut frames: impl Iterator<Item = Result<Frame, PictureError>>,
    tags: Tags,
) -> Result<Stored, PictureError> {
    let still =
        |number, (image, time): Frame| Rc::new(Still { number, ink: flatten::ink(&image), image, time });
    let first = still(1, frames.next().ok_or(PictureError::Truncated)??);
    let most = (MOST_PIXELS / (first.image.len() as u64 / 4).max(SMALLEST_FRAME)) as usize;
    let [mut inkiest, mut longest, mut last] = [(); 3].map(|()| first.clone());
    let mut flaw = None;
    for (number, frame) in (2..).zip(frames) {
        let frame = match frame {
            Ok(frame) if number <= most => frame,
            frame => {
                flaw = Some(if frame.is_ok() {
                    Flaw::Limit("animation too long to see whole")
                } else {
                    Flaw::Damage("animation that breaks off")
                });
                break;
            }
        };
        last = still(number, frame);
        if last.ink > inkiest.ink {
            inkiest = last.clone();
        }
        if last.time > longest.time {
            longest = last.clone();
        }
    }

    let (count, mut kept) = (last.number, Vec::<Rc<Still>>::new());
    for still in [inkiest, longest, last, first] {
        if kept.iter().all(|other| other.image != still.image) {
            kept.push(still);
        }
    }
    let mut stored = kept.into_iter().filter_map(Rc::into_inner).map(|Still { number, image, .. }| Stored {
        flaw,
        note: (count > 1).then(|| format!("this is frame {number} of an animation of {count}")),
        ..Stored::new(image, tags)
    });
    let best = stored.next().ok_or(PictureError::Truncated)?;
    Ok(Stored { stills: stored.collect(), ..best })
}
