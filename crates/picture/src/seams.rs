//! Removes anti-aliasing seams from a rendered PDF page or SVG, in place.
//!
//! Where two patches of one colour meet within a pixel, each is blended with the page in turn, so a little of the page
//! shows through as a line that nobody drew.

use image::{ImageBuffer, Pixel};

/// Largest fraction of the page's colour that shows through in a seam. It is a quarter where two patches meet, and more
/// at a corner of four. A higher value erases fine white lines; a lower one leaves seams.
const MAX_LEAK_FRACTION: f32 = 0.33;
/// Tolerance for rounding, in levels of 255. A lower value leaves seams in pale patches; a higher one erases faint real
/// lines.
const TOLERANCE_PER_ROUNDING_ERROR: f32 = 2.0;

/// Gives each pixel of a seam the colour on both sides of it. The page is white or transparent.
pub(super) fn close<P: Pixel<Subpixel = u8> + PartialEq>(image: &mut ImageBuffer<P, Vec<u8>>) {
    for y in 1..image.height().saturating_sub(1) {
        for x in 1..image.width().saturating_sub(1) {
            // Whatever a seam's direction, one of the two diagonals crosses it.
            for (left, right) in [((x - 1, y - 1), (x + 1, y + 1)), ((x - 1, y + 1), (x + 1, y - 1))] {
                let (value, neighbour) = (image[(x, y)], image[left]);
                if value != neighbour && neighbour == image[right] && is_leak(value, neighbour) {
                    image[(x, y)] = neighbour;
                }
            }
        }
    }
}

/// Whether `pixel` is the colour `patch` with a little of the page showing through.
fn is_leak<P: Pixel<Subpixel = u8>>(pixel: P, patch: P) -> bool {
    const PAGE: [f32; 4] = [255.0, 255.0, 255.0, 0.0];
    pixel.channels().iter().zip(patch.channels()).zip(PAGE).all(|((&value, &patch), page)| {
        let (value, patch) = (f32::from(value), f32::from(patch));
        let limit = patch + MAX_LEAK_FRACTION * (page - patch);
        (patch.min(limit) - TOLERANCE_PER_ROUNDING_ERROR..=patch.max(limit) + TOLERANCE_PER_ROUNDING_ERROR)
            .contains(&value)
    })
}
