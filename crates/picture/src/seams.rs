//! Closes the seams in a rendered drawing. Where two patches of one colour meet within a pixel, each is blended with
//! the page in turn, so a little of the page shows through as a line that nobody drew.

use image::{ImageBuffer, Pixel};

/// The largest share of the page that shows in a seam. It is a quarter where two patches meet, and more at a corner
/// of four. A higher value would erase fine white lines.
const MAX_LEAK: f32 = 0.33;
/// What rounding adds to that, in levels of 255.
const ROUNDING: f32 = 2.0;

/// Gives each pixel of a seam the colour on both sides of it. The page is white or transparent.
pub(super) fn close<P: Pixel<Subpixel = u8> + PartialEq>(image: &mut ImageBuffer<P, Vec<u8>>) {
    for y in 1..image.height().saturating_sub(1) {
        for x in 1..image.width().saturating_sub(1) {
            // Whatever a seam's direction, one of the two diagonals crosses it.
            for (left, right) in [((x - 1, y - 1), (x + 1, y + 1)), ((x - 1, y + 1), (x + 1, y - 1))] {
                let (own, beside) = (image[(x, y)], image[left]);
                if own != beside && beside == image[right] && is_leak(own, beside) {
                    image[(x, y)] = beside;
                }
            }
        }
    }
}

fn is_leak<P: Pixel<Subpixel = u8>>(pixel: P, patch: P) -> bool {
    const PAGE: [f32; 4] = [255.0, 255.0, 255.0, 0.0];
    pixel.channels().iter().zip(patch.channels()).zip(PAGE).all(|((&own, &patch), page)| {
        let (own, patch) = (f32::from(own), f32::from(patch));
        let limit = patch + MAX_LEAK * (page - patch);
        (patch.min(limit) - ROUNDING..=patch.max(limit) + ROUNDING).contains(&own)
    })
}
