//! Picks the frames of an animation that are most likely to show the whole figure.
//!
//! Takes the decoded frames in order, and keeps up to four of them in one [`RawImage`].

use std::rc::Rc;

use image::RgbaImage;

use super::{Flaw, Metadata, PictureError, RawImage, flatten};

/// Largest number of pixels decoded over all frames, which takes about a second in a GIF. A higher value makes long
/// animations slow; a lower one cuts off a long screen recording.
const MAX_TOTAL_PIXELS: u64 = 300_000_000;
/// Smallest number of pixels that a frame is charged, to cover the fixed cost of a frame. A higher value cuts off small
/// animations sooner; a lower one lets a file of countless tiny frames take long.
const MIN_FRAME_COST_PIXELS: u64 = 30_000;

/// A composited frame and its duration. The unit only has to be the same throughout one animation.
pub(super) type Frame = (RgbaImage, f64);

/// A frame that may be kept, with the measurements by which it is chosen.
struct Candidate {
    number: usize,
    image: RgbaImage,
    ink: f64,
    duration: f64,
}

/// Returns the frame with the most ink. The longest-lasting, last and first frames, where they differ from it, become
/// its `other_frames`.
pub(super) fn pick_frames(
    mut frames: impl Iterator<Item = Result<Frame, PictureError>>,
    metadata: Metadata,
) -> Result<RawImage, PictureError> {
    let measure = |number, (image, duration): Frame| {
        Rc::new(Candidate { number, ink: flatten::ink_amount(&image), image, duration })
    };
    let first = measure(1, frames.next().ok_or(PictureError::Truncated)??);
    let max_frames = (MAX_TOTAL_PIXELS / (first.image.len() as u64 / 4).max(MIN_FRAME_COST_PIXELS)) as usize;
    let [mut most_ink, mut longest, mut last] = [(); 3].map(|()| first.clone());
    let mut flaw = None;
    for (number, frame) in (2..).zip(frames) {
        let Ok(frame) = frame else {
            flaw = Some(Flaw::Damage("animation whose last frames are damaged or missing"));
            break;
        };
        if number > max_frames {
            flaw = Some(Flaw::Limit("animation too long to read to its end"));
            break;
        }
        last = measure(number, frame);
        if last.ink > most_ink.ink {
            most_ink = last.clone();
        }
        if last.duration > longest.duration {
            longest = last.clone();
        }
    }

    let (frame_count, mut kept) = (last.number, Vec::<Rc<Candidate>>::new());
    for candidate in [most_ink, longest, last, first] {
        if kept.iter().all(|other| other.image != candidate.image) {
            kept.push(candidate);
        }
    }
    let mut images =
        kept.into_iter().filter_map(Rc::into_inner).map(|Candidate { number, image, .. }| RawImage {
            flaw,
            note: (frame_count > 1)
                .then(|| format!("this is frame {number} of an animation of {frame_count}")),
            ..RawImage::new(image, metadata)
        });
    let best = images.next().ok_or(PictureError::Truncated)?;
    Ok(RawImage { other_frames: images.collect(), ..best })
}
