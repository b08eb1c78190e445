//! Cuts a picture's far surroundings away without cutting through its captions.

use crate::pixels::Pixels;
use gridcount_figure::geometry::{Bounds, Point};
use gridcount_picture::Picture;

/// The longer side of the copy in which print is sought, in pixels. Less blurs small print away.
const SIDE: f64 = 400.0;
/// Pixels that are two apart differ by this many levels at the edge of a letter. A lower value takes grain for print.
const MIN_CONTRAST: u8 = 40;
/// The width of the bare band that a cut needs, as a share of the window. A lower value cuts between two words.
const BAND: f64 = 0.05;
/// The most edges of letters in a bare band. Any picture has a few specks.
const MAX_SPECKS: usize = 3;
/// The least share of the result that the figure spans. Where print would leave it less, the print is left out.
const MIN_FIGURE_SHARE: f64 = 0.3;

/// `window`, with each side moved out within `whole` until it crosses no print. If that would leave the `figure` too
/// small, they are moved in towards it instead.
pub(super) fn uncut(picture: &Picture, window: Bounds, whole: Bounds, figure: Bounds) -> Bounds {
    let scale = (SIDE / whole.longer_side()).min(1.0);
    let Some(copy) = (window != whole).then(|| picture.scaled(whole, scale)).flatten() else { return window };
    let is_print = |(x, y): (u32, u32)| {
        let level = |x: u32, y: u32| copy.get_pixel_checked(x, y).map(|pixel| pixel[1]);
        let differs =
            |other: Option<u8>| level(x, y).zip(other).is_some_and(|(a, b)| a.abs_diff(b) > MIN_CONTRAST);
        differs(level(x + 2, y)) || differs(level(x, y + 2))
    };
    let is_bare = |band: Bounds| {
        let [min, max] = [band.min, band.max].map(|corner| (corner - whole.min) * scale);
        let pixels =
            (min.y as u32..max.y as u32).flat_map(|y| (min.x as u32..max.x as u32).map(move |x| (x, y)));
        pixels.filter(|&pixel| is_print(pixel)).nth(MAX_SPECKS).is_none()
    };
    let reach = BAND * window.longer_side() / 2.0;
    let moved = |limits: Bounds| {
        let mut window = window;
        // Moving one side lengthens two others, so all are tried again.
        while let Some(next) = (0..4).find_map(|side| stepped(window, side, limits, reach, &is_bare)) {
            window = next;
        }
        window
    };
    let wider = moved(whole);
    if figure.longer_side() >= MIN_FIGURE_SHARE * wider.longer_side() {
        wider
    } else {
        moved(figure.within(window))
    }
}

/// `window` with one `side` a step nearer to that of `limits`. None if it is there already, or is bare within `reach`.
fn stepped(
    window: Bounds,
    side: usize,
    limits: Bounds,
    reach: f64,
    is_bare: &impl Fn(Bounds) -> bool,
) -> Option<Bounds> {
    let sides = |Bounds { min, max }: Bounds| [min.x, min.y, max.x, max.y];
    let bounds = |[left, top, right, bottom]: [f64; 4]| Bounds {
        min: Point::new(left, top),
        max: Point::new(right, bottom),
    };
    let (mut own, limit) = (sides(window), sides(limits)[side]);
    let mut band = own;
    (band[side % 2], band[side % 2 + 2]) = (own[side] - reach, own[side] + reach);
    if own[side] == limit || is_bare(bounds(band)) {
        return None;
    }
    own[side] = limit.clamp(own[side] - reach / 2.0, own[side] + reach / 2.0);
    Some(bounds(own))
}
